//! How the strand feels obstacles.
//!
//! A piece is convex, so a plane separates it from a link that is clear of it. The link stays clear as long
//! as both its ends stay above that plane, and each end is repelled according to its height.

use super::neighbours::CAPACITY;
use super::{Node, Strand, Tuning};
use crate::geometry::{Segment, max, min};
use crate::scene::Scene;
use crate::space::{Piece, Space, Stiffness};
use wide::f64x2;

/// The weight of the steep part of the repulsion.
const CORE: f64 = 0.2;
/// Rounds of pushing particles out of obstacles before the strand counts as cut.
const SHOVES: usize = 5;
/// The first of them puts a particle this many of the obstacle's steps ahead of it. A step widens a small gap only by
/// half, so from any nearer the obstacle would catch it again, and the band would stick to the surface.
const LEAD: f64 = 3.0;

/// What separates a link from one piece.
#[derive(Clone, Copy, Debug, Default)]
pub struct Plane<V> {
    pub normal: V,
    /// The heights of the link's two particles above the plane.
    pub heights: [f64; 2],
    /// The link times [`CAPACITY`], plus the piece's place among its neighbours.
    pub pair: usize,
}

impl<V: Space> Node<V> {
    fn take_push(&mut self, normal: V, push: f64, square: f64, slope: f64) {
        self.repulsion += normal * push;
        self.stiffness = self.stiffness + Stiffness::along(normal, slope);
        self.pushes = [self.pushes[0] + push, self.pushes[1] + square];
    }
}

impl<V: Space> Strand<V> {
    /// Finds the planes and the forces. Returns whether every link is clear.
    ///
    /// It runs as several flat loops with hardly a branch, which takes half the time of one nested loop.
    pub fn measure(&mut self, scene: &mut Scene<V>) -> bool {
        if !std::mem::replace(&mut self.is_measured, true) {
            let cutoff = self.tuning.cutoff();
            let (mut count, is_stale) = self.list_planes(cutoff);
            if is_stale {
                self.find_neighbours(scene, cutoff);
                count = self.list_planes(cutoff).0;
            }
            self.place_planes(&scene.pieces, count);
            self.repel(count);
        }
        self.touches.is_empty()
    }

    /// Repeats a measure that gave planes to these [pairs](Plane::pair), in rising order. A new measure could choose
    /// fewer, since the last has sharpened the bounds of the gaps.
    pub(super) fn measure_again(&mut self, pieces: &[V::Piece], pairs: &[usize]) {
        self.list_planes(self.tuning.cutoff());
        self.planes.iter_mut().zip(pairs).for_each(|(plane, &pair)| plane.pair = pair);
        for (link, node) in self.nodes.iter_mut().enumerate() {
            node.planes_end = pairs.partition_point(|pair| pair / CAPACITY <= link);
        }
        self.place_planes(pieces, pairs.len());
        self.repel(pairs.len());
        self.is_measured = true;
    }

    /// Renews the stale Verlet lists, and those that are nearly stale, so that they share one refit of the BVH.
    fn find_neighbours(&mut self, scene: &mut Scene<V>, cutoff: f64) {
        let mut survey = scene.survey();
        for (node, pair) in self.nodes.iter_mut().zip(self.points.windows(2)) {
            if node.neighbours.is_stale::<V>(1.5 * cutoff) {
                node.neighbours.search(&mut survey, pair[0], pair[1], cutoff);
            }
        }
    }

    /// Measures the links, and lists the neighbours that may be within `cutoff`. Returns their number, and
    /// whether any link has to look for its neighbours again.
    fn list_planes(&mut self, cutoff: f64) -> (usize, bool) {
        let (floor, mut count, mut is_stale) = (self.tuning.floor(), 0, false);
        if self.planes.len() < CAPACITY * self.nodes.len() {
            self.planes.resize(CAPACITY * self.nodes.len(), Plane::default());
        }
        let planes = &mut self.planes[..];
        for (link, (node, pair)) in self.nodes.iter_mut().zip(self.points.windows(2)).enumerate() {
            let (along, near) = (pair[1] - pair[0], &node.neighbours);
            node.length = max(along.norm(), floor);
            node.inverse_length = 1.0 / node.length;
            node.direction = along * node.inverse_length;
            let limit = cutoff + near.drift;
            for (slot, &gap) in near.gaps[..near.count].iter().enumerate() {
                planes[count].pair = link * CAPACITY + slot;
                count += usize::from(gap < limit);
            }
            node.room = cutoff;
            if near.known() < cutoff {
                (node.room, is_stale) = (near.known(), is_stale || near.is_stale::<V>(cutoff));
            }
            (node.gap, node.planes_end) = (node.room, count);
            (node.repulsion, node.stiffness, node.pushes) = (V::ZERO, Stiffness::uniform(0.0), [0.0; 2]);
        }
        (count, is_stale)
    }

    fn place_planes(&mut self, pieces: &[V::Piece], count: usize) {
        self.touches.clear();
        let (points, nodes) = (&self.points[..], &mut self.nodes[..]);
        for plane in &mut self.planes[..count] {
            let (link, slot) = (plane.pair / CAPACITY, plane.pair % CAPACITY);
            let (node, from, to) = (&mut nodes[link], points[link], points[link + 1]);
            let (along, index) = (to - from, node.neighbours.pieces[slot] as usize);
            let segment = Segment { from, along, inverse_square: node.inverse_length * node.inverse_length };
            let (gap, normal, height) = pieces[index].separate(&segment);
            (plane.normal, plane.heights) = (normal, [height, height + normal.dot(along)]);
            node.neighbours.gaps[slot] = gap + node.neighbours.drift;
            if gap <= 0.0 {
                self.touches.push((link, index));
            }
        }
    }

    /// A plane pushes a particle by (radius − height)² / height, which fades out smoothly at the radius.
    /// A steeper term, in 1 / height², keeps room around the sharpest corner.
    fn repel(&mut self, count: usize) {
        let Tuning { radius, strength, .. } = self.tuning;
        let core = if strength > 0.0 { CORE } else { 0.0 };
        let [floor, range, steep, steep_slope] =
            [self.tuning.floor(), radius, core * radius, 2.0 * core].map(f64x2::splat);
        let nodes = &mut self.nodes[..];
        for plane in &self.planes[..count] {
            let height = f64x2::from(plane.heights).fast_max(floor);
            let depth = (range - height).fast_max(f64x2::ZERO);
            let ratio = depth / height;
            let (above, push) = (ratio + f64x2::ONE, ratio * (depth + steep * ratio));
            let slope = (ratio * (above + f64x2::ONE + steep_slope * above * above)).to_array();
            let (push, squares) = (push.to_array(), (push * push).to_array());
            let ends = &mut nodes[plane.pair / CAPACITY..][..2];
            let lowest =
                f64x2::from(plane.heights).fast_min(f64x2::from([plane.heights[1], plane.heights[0]]));
            ends[0].gap = lowest.fast_min(f64x2::splat(ends[0].gap)).to_array()[0];
            ends[0].take_push(plane.normal, push[0], squares[0], slope[0]);
            ends[1].take_push(plane.normal, push[1], squares[1], slope[1]);
        }
    }

    /// Lets obstacles that have run into the strand shove it along. Returns whether it is then clear.
    pub fn shove(&mut self, scene: &mut Scene<V>) -> bool {
        let (last, mut spare) = (self.points.len() - 1, 2e-4 * self.tuning.scale);
        let mut lead = LEAD;
        for _ in 0..SHOVES {
            if self.measure(scene) {
                return true;
            }
            for touch in 0..self.touches.len() {
                let (link, index) = self.touches[touch];
                let (piece, segment) =
                    (&scene.pieces[index], Segment::new(self.points[link], self.points[link + 1]));
                // A link through the core has no nearest side, so it goes back to the side it was on.
                let offset =
                    Some(piece.offset(&segment)).filter(|offset| offset.norm() > 1e-3 * piece.radius());
                let Some(normal) = offset.unwrap_or_else(|| scene.earlier[index].offset(&segment)).unit()
                else {
                    continue;
                };
                let spare = spare + lead * min(piece.travel(&scene.earlier[index]), 0.1 * self.tuning.radius);
                for i in link.max(1)..last.min(link + 2) {
                    let depth = spare - piece.height(normal, self.points[i]);
                    if depth > 0.0 && depth < 0.1 * self.tuning.scale {
                        let to = self.points[i] + normal * depth;
                        self.displace(i, scene.confined(to));
                    }
                }
            }
            (spare, lead) = (0.5 * spare, 0.0);
        }
        self.measure(scene)
    }

    /// The links of a measured strand that touch something, in order.
    pub fn cut_links(&self) -> Vec<usize> {
        self.touches.iter().map(|&(link, _)| link).collect()
    }

    /// Whether the first link or the last is among them.
    pub fn cuts_an_end(&self) -> bool {
        self.touches.iter().any(|&(link, _)| link == 0 || link + 2 == self.points.len())
    }
}
