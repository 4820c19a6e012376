//! A proof that two points are walled off from each other, found without searching for a route.
//!
//! They are exactly when some ring of touching pieces crosses the segment between them an odd number of times. A
//! breadth-first search from the pieces on that segment carries the parity of the crossings, and so notices such a ring.

use super::capsule::Capsule;
use super::chart::{Chart, chord};
use crate::geometry::{Bounds, Segment, Vector};
use crate::route::Barrier;
use crate::scene::{Probe, Survey};
use crate::space::{Piece, rounding};
use glam::DVec2;
use std::ops::Range;

const UNSEEN: u32 = u32::MAX;

/// The sides of the room. Their cores are just outside it, since an end may lie on its edge.
fn sides(room: Option<Bounds<DVec2>>) -> Vec<Capsule> {
    let Some(room) = room else { return vec![] };
    let radius = rounding(room.min.magnitude() + room.max.magnitude());
    let Bounds { min, max } = room.grown(radius);
    let corners = [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y), min];
    corners.windows(2).map(|pair| Capsule { a: pair[0], b: pair[1], radius }).collect()
}

/// The part of a chord's capsule that its edges are sure to cover. Its radius may be negative.
fn thinned(piece: Capsule, error: f64) -> Capsule {
    Capsule { radius: piece.radius - 2.0 * error, ..piece }
}

/// A point on each core, such that the two pieces cover the segment between them.
fn bridge(first: &Capsule, second: &Capsule) -> Option<[DVec2; 2]> {
    if let Some(joint) = [first.a, first.b].into_iter().find(|&end| end == second.a || end == second.b) {
        return Some([joint; 2]);
    }
    let (one, two) = (Segment::new(first.a, first.b), Segment::new(second.a, second.b));
    let (before, after) = (two.along.perp_dot(first.a - second.a), two.along.perp_dot(first.b - second.a));
    let meeting = if (before < 0.0) != (after < 0.0) { one.at(before / (before - after)) } else { first.a };
    let from_first = [meeting, first.a, first.b].map(|p| [p, p + two.offset_from(p)]);
    let from_second = [second.a, second.b].map(|q| [q + one.offset_from(q), q]);
    from_first.into_iter().chain(from_second).find(|[p, q]| p.distance(*q) <= first.radius + second.radius)
}

/// If two pieces touch, whether the way through them from one's `a` end to the other's crosses the segment between
/// the `ends` an odd number of times.
fn parity([from, to]: [DVec2; 2], first: &Capsule, second: &Capsule) -> Option<bool> {
    let crosses = |a: DVec2, b: DVec2| {
        let line = to - from;
        let (side_a, side_b) = (line.perp_dot(a - from), line.perp_dot(b - from));
        (side_a < 0.0) != (side_b < 0.0) && {
            let meeting = a + (b - a) * (side_a / (side_a - side_b));
            (0.0..line.square()).contains(&line.dot(meeting - from))
        }
    };
    bridge(first, second).map(|[p, q]| crosses(first.a, p) ^ crosses(p, q) ^ crosses(q, second.a))
}

#[derive(Clone, Debug)]
pub enum Link {
    /// Consecutive pieces of the scene.
    Pieces(Range<usize>),
    Side(usize),
}

/// Links that each touch the next, all the way round one of the ends.
#[derive(Clone, Debug)]
pub struct Ring(pub Vec<Link>);

impl Barrier<DVec2> for Ring {
    /// It checks the geometry anew, so it is sound even if the indices have come to name other pieces.
    fn holds(&mut self, survey: &mut Survey<'_, DVec2>, from: DVec2, to: DVec2) -> bool {
        let (scene, sides) = (survey.scene, sides(survey.scene.room));
        let capsule = |link: &Link| match link {
            Link::Side(side) => sides.get(*side).copied(),
            Link::Pieces(range) => {
                let edges = scene.pieces.get(range.clone())?;
                let is_next = |pair: &[Capsule]| {
                    pair[0].b == pair[1].a
                        && (pair[0].radius - pair[1].radius).abs() <= 1e-9 * pair[0].b.magnitude()
                };
                let (piece, error) = chord(edges, f64::INFINITY, [from, to])?;
                edges.windows(2).all(is_next).then(|| thinned(piece, error))
            }
        };
        let Some(ring) = self.0.iter().map(capsule).collect::<Option<Vec<_>>>() else { return false };
        let mut joints = ring.iter().zip(ring.iter().cycle().skip(1));
        joints.try_fold(false, |odd, (first, second)| Some(odd ^ parity([from, to], first, second)?))
            == Some(true)
    }

    fn is_proof(&self) -> bool {
        true
    }
}

/// The search for a [`Ring`] on a chart. Its items are the chart's pieces, and then the sides of the room.
#[derive(Clone, Debug)]
pub struct RingSearch {
    ends: [DVec2; 2],
    sides: Vec<Capsule>,
    seeds: Vec<usize>,
    /// Each item's parent in the search tree, and the parity of the way to it from the root.
    parents: Vec<(u32, bool)>,
    /// The items in the order in which they were reached, of which `done` have been expanded.
    order: Vec<u32>,
    done: usize,
    /// Whether each item belongs to a tree that is complete.
    is_settled: Vec<bool>,
    /// Where in the order the present tree begins.
    root: usize,
    pub work: u64,
}

impl RingSearch {
    pub fn new(chart: &Chart, from: DVec2, to: DVec2) -> Self {
        let (sides, segment, mut seeds, mut work) = (sides(chart.room), Segment::new(from, to), vec![], 0);
        chart.find(&Probe::line(from, to), 0.0, &mut work, |piece| {
            seeds.extend((chart.pieces[piece].gap(&segment) <= 0.0).then_some(piece));
            false
        });
        let parents = vec![(UNSEEN, false); chart.pieces.len() + sides.len()];
        let is_settled = vec![false; parents.len()];
        Self { ends: [from, to], sides, seeds, parents, order: vec![], done: 0, is_settled, root: 0, work }
    }

    /// Expands one item. Once the search has ended, returns the ring if there is one.
    pub fn step(&mut self, chart: &Chart) -> Option<Option<Ring>> {
        while self.done == self.order.len() {
            self.order[self.root..].iter().for_each(|&item| self.is_settled[item as usize] = true);
            self.root = self.done;
            let Some(seed) = self.seeds.pop() else { return Some(None) };
            if self.parents[seed].0 == UNSEEN {
                self.parents[seed].0 = seed as u32;
                self.order.push(seed as u32);
            }
        }
        let (item, count, mut work) = (self.order[self.done] as usize, chart.pieces.len(), 10);
        let piece = self.capsule(chart, item);
        let probe = Probe::line(piece.a, piece.b);
        let closing = chart
            .find(&probe, piece.radius.abs(), &mut work, |other| self.closes(chart, (item, &piece), other))
            .or_else(|| (count..self.parents.len()).find(|&side| self.closes(chart, (item, &piece), side)));
        (self.done, self.work) = (self.done + 1, self.work + 2 * work);
        closing.map(|other| Some(self.ring(chart, item, other)))
    }

    fn capsule(&self, chart: &Chart, item: usize) -> Capsule {
        match chart.pieces.get(item) {
            Some(&piece) => thinned(piece, chart.sources[item].error),
            None => self.sides[item - chart.pieces.len()],
        }
    }

    /// Reaches `other` if it touches `item`. Returns whether that closes a ring between the ends.
    fn closes(&mut self, chart: &Chart, (item, piece): (usize, &Capsule), other: usize) -> bool {
        let capsule = self.capsule(chart, other);
        let reach = piece.radius.abs() + capsule.radius.abs();
        let [one, two] = [piece, &capsule].map(|piece| Bounds::around(piece.a, piece.b));
        // Rounding can make two pieces touch as seen from one only. Parities in different trees do not compare.
        if other == item || self.is_settled[other] || one.distance_squared(&two) > reach * reach {
            return false;
        }
        let Some(odd) = parity(self.ends, piece, &capsule) else { return false };
        let odd = odd ^ self.parents[item].1;
        if self.parents[other].0 == UNSEEN {
            self.parents[other] = (item as u32, odd);
            self.order.push(other as u32);
        }
        self.parents[other].1 != odd
    }

    /// The ring from the nearest common ancestor of two touching items, through both and back.
    fn ring(&self, chart: &Chart, first: usize, second: usize) -> Ring {
        let parent = |&item: &usize| Some(self.parents[item].0 as usize).filter(|&parent| parent != item);
        let [mut down, up] =
            [first, second].map(|item| Vec::from_iter(std::iter::successors(Some(item), parent)));
        let shared = down.iter().rev().zip(up.iter().rev()).take_while(|(a, b)| a == b).count();
        down.truncate(down.len() + 1 - shared);
        let link = |&item: &usize| match chart.sources.get(item) {
            Some(source) => Link::Pieces(source.pieces.clone()),
            None => Link::Side(item - chart.pieces.len()),
        };
        Ring(down.iter().rev().chain(&up[..up.len() - shared]).map(link).collect())
    }
}
