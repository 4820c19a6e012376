//! Which pieces can be seen along the tangents that leave a disc.
//!
//! The chart's BVH is walked from near to far. Each piece that is passed shades the directions that it blocks, and a box
//! is opened only if it meets a wedge of directions that are still lit. So the cost follows what is visible, and not the
//! size of the scene. The culling is conservative: it never hides a tangent that is clear.

use super::capsule::Capsule;
use super::chart::{Chart, Content};
use super::disc::{Arc, Disc};
use crate::geometry::{Bounds, Segment, Vector, max, min};
use crate::queue::Queue;
use crate::space::Piece;
use glam::DVec2;

/// A shadow that would split the light into more wedges than this is ignored, since every box is tested against each.
const MAX_WEDGES: usize = 24;
/// A long piece casts its shadow in parts, each of which reaches this many times as far as the last.
const GROWTH: f64 = 3.0;
/// Marks a shadow in the queue. Anything else there is a node.
const SHADOW: usize = 1 << 31;

/// A tangent, by the disc's normal where it leaves and the [`Arc::quarters`] from the first normal to that.
#[derive(Clone, Copy, Debug)]
struct Ray {
    quarters: f64,
    normal: DVec2,
}

/// The tangents between two rays, at most a quarter turn apart.
type Wedge = [Ray; 2];

/// The lit directions around a disc.
#[derive(Clone, Debug, Default)]
pub struct Light {
    center: DVec2,
    radius: f64,
    spin: f64,
    first: DVec2,
    /// How far a disc reaches beyond its piece.
    margin: f64,
    wedges: Vec<Wedge>,
}

impl Light {
    fn ray(&self, normal: DVec2) -> Ray {
        Ray { quarters: Arc { from: self.first, to: normal, spin: self.spin }.quarters(), normal }
    }

    /// Whether the tangent that leaves at `normal` is lit.
    pub fn shines_at(&self, normal: DVec2) -> bool {
        let quarters = self.ray(normal).quarters;
        self.wedges.iter().any(|[low, high]| low.quarters <= quarters && quarters <= high.quarters)
    }

    /// False only if no lit tangent meets the box. A wedge lies within three half-planes.
    fn reaches(&self, bounds: &Bounds<DVec2>) -> bool {
        let (middle, half) = (bounds.center() - self.center, bounds.size() / 2.0 + 2.0 * self.margin);
        let support = |direction: DVec2| direction.dot(middle) + direction.abs().dot(half);
        self.wedges.iter().any(|[low, high]| {
            support(-low.normal) >= -self.radius
                && support(high.normal) >= self.radius * low.normal.dot(high.normal)
                && support((low.normal + high.normal).perp() * self.spin) >= -self.radius
        })
    }

    /// The normal of the tangent whose line leaves `point` this far from the centre, measured along that normal.
    fn normal_past(&self, point: DVec2, offset: f64) -> DVec2 {
        let (to, square) = (point - self.center, point.distance_squared(self.center));
        if offset * offset >= square {
            return to / square.sqrt();
        }
        (to * offset - to.perp() * (self.spin * (square - offset * offset).sqrt())) / square
    }

    /// Shades the tangents that hit a piece, whose core must stay outside the circle of the difference of the radii.
    fn shade(&mut self, piece: &Capsule) {
        let (inner, outer, spin) = (self.radius - piece.radius, self.radius + piece.radius, self.spin);
        let [a, b] = [piece.a, piece.b].map(|end| self.normal_past(end, inner));
        let side = spin * a.perp_dot(b);
        if side.abs() < 1e-9 && a.dot(b) < 0.0 {
            // Seen from so close, rounding decides on which side the piece lies.
            return;
        }
        let from = if side >= 0.0 { a } else { b };
        let [a, b] = [piece.a, piece.b].map(|end| Arc { from, to: self.normal_past(end, outer), spin });
        let (low, high) = (self.ray(from), self.ray(if a.quarters() >= b.quarters() { a.to } else { b.to }));
        if low.quarters < high.quarters {
            self.darken(low, high);
        } else if low.quarters > high.quarters + 1e-9 {
            self.darken(low, Ray { quarters: 5.0, ..high });
            self.darken(Ray { quarters: -1.0, ..low }, high);
        }
    }

    fn darken(&mut self, low: Ray, high: Ray) {
        for i in (0..self.wedges.len()).rev() {
            let [from, to] = self.wedges[i];
            if high.quarters <= from.quarters || low.quarters >= to.quarters {
                continue;
            }
            match (low.quarters > from.quarters, high.quarters < to.quarters) {
                (false, false) => _ = self.wedges.swap_remove(i),
                (true, false) => self.wedges[i][1] = low,
                (false, true) => self.wedges[i][0] = high,
                (true, true) if self.wedges.len() < MAX_WEDGES => {
                    self.wedges[i][1] = low;
                    self.wedges.push([high, to]);
                }
                (true, true) => {}
            }
        }
    }
}

/// The working space of a sweep.
#[derive(Clone, Debug, Default)]
pub struct Sweep {
    light: Light,
    /// Nodes and shadows, by the square of the distance at which they begin.
    queue: Queue,
    /// Each piece that waits to cast a shadow, and the distance up to which it does.
    shadows: Vec<(usize, f64)>,
}

impl Sweep {
    /// Lights the tangents that leave `disc` along `arc`, or all round it if the arc is not `is_partial`.
    pub fn begin(&mut self, disc: &Disc, arc: Arc, is_partial: bool, margin: f64) {
        let light = &mut self.light;
        (light.center, light.radius, light.margin) = (disc.center, disc.radius, margin);
        (light.spin, light.first) = (arc.spin, arc.from);
        let last = if is_partial { light.ray(arc.to) } else { Ray { quarters: 4.0, normal: arc.from } };
        let mut low = Ray { quarters: 0.0, normal: arc.from };
        light.wedges.clear();
        while low.quarters + 1.0 < last.quarters {
            let high = Ray { quarters: low.quarters + 1.0, normal: low.normal.perp() * arc.spin };
            light.wedges.push([std::mem::replace(&mut low, high), high]);
        }
        light.wedges.push([low, last]);
    }

    /// Calls `visit` with each piece that may be lit, in a box that `is_wanted` accepts. Returns the work done.
    pub fn run(
        &mut self,
        chart: &Chart,
        mut is_wanted: impl FnMut(&Bounds<DVec2>) -> bool,
        mut visit: impl FnMut(usize, &Light),
    ) -> u64 {
        let (mut next, mut work) = (chart.root(), 0);
        let center = Bounds::around(self.light.center, self.light.center);
        self.queue.clear();
        self.shadows.clear();
        while let Some(item) = next.take().or_else(|| self.queue.pop()) {
            work += 1 + self.light.wedges.len() as u64 / 4;
            if item & SHADOW != 0 {
                self.cast(chart, item ^ SHADOW);
                if self.light.wedges.is_empty() {
                    break;
                }
                work += 2;
                continue;
            }
            let node = &chart.nodes[item];
            if !self.light.reaches(&node.bounds) || !is_wanted(&node.bounds) {
                continue;
            }
            match &node.content {
                Content::Children(children) => {
                    for child in children.map(|child| child as usize) {
                        let bounds = &chart.nodes[child].bounds;
                        let square = bounds.grown(2.0 * self.light.margin).distance_squared(&center);
                        if next.is_none() && square == 0.0 {
                            next = Some(child);
                        } else if self.light.reaches(bounds) {
                            self.queue.push(square, child);
                        }
                    }
                }
                Content::Pieces(pieces) => {
                    for piece in pieces.clone().map(|piece| piece as usize) {
                        if pieces.len() == 1 || self.light.reaches(&chart.pieces[piece].bounds()) {
                            visit(piece, &self.light);
                            self.add_shadow(&chart.pieces[piece], piece);
                        }
                        work += 3;
                    }
                }
            }
        }
        work
    }

    fn add_shadow(&mut self, piece: &Capsule, index: usize) {
        let Light { center, radius, margin, .. } = self.light;
        let near = Segment::new(piece.a, piece.b).offset_from(center).norm();
        if near > (radius - piece.radius).abs() + margin / 2.0 {
            let far = self.farthest(piece);
            self.shadows.push((index, min(far, GROWTH * max(near, 1e-3 * far))));
            self.queue_shadow(self.shadows.len() - 1);
        }
    }

    fn farthest(&self, piece: &Capsule) -> f64 {
        max(piece.a.distance_squared(self.light.center), piece.b.distance_squared(self.light.center)).sqrt()
    }

    /// A tangent that hits the part of a piece within some distance does so within that distance of leaving the disc.
    fn queue_shadow(&mut self, shadow: usize) {
        let (distance, radius) = (self.shadows[shadow].1, self.light.radius);
        self.queue.push(distance * distance + radius * radius, shadow | SHADOW);
    }

    fn cast(&mut self, chart: &Chart, shadow: usize) {
        let (index, distance) = self.shadows[shadow];
        let (piece, far) = (&chart.pieces[index], self.farthest(&chart.pieces[index]));
        if distance >= far {
            return self.light.shade(piece);
        }
        let core = Segment::new(piece.a, piece.b);
        let foot = (self.light.center - core.from).dot(core.along) * core.inverse_square;
        let half_square = distance * distance - core.at(foot).distance_squared(self.light.center);
        let half = (max(half_square, 0.0) * core.inverse_square).sqrt();
        let [a, b] = [foot - half, foot + half].map(|t| core.at(t.clamp(0.0, 1.0)));
        self.light.shade(&Capsule { a, b, radius: piece.radius });
        self.shadows[shadow].1 = min(far, GROWTH * distance);
        self.queue_shadow(shadow);
    }
}
