//! The round corners that a shortest path bends at, with their tangents and arcs.

use super::capsule::Capsule;
use crate::geometry::{Vector, max};
use crate::scene::Survey;
use glam::DVec2;
use std::f64::consts::TAU;

/// An arc is drawn in turns of under 0.4 radians, which lengthens it by at most 1.4%.
const DRAWN_COSINE: f64 = 0.92;
/// Halvings of an arc, enough to pass the narrowest gap that a tangent passes.
const ARC_DEPTH: u32 = 16;

/// A circle, a corner of a polygon or a wall, or (without a radius) an end of the route.
#[derive(Clone, Copy, Debug)]
pub struct Disc {
    pub center: DVec2,
    pub radius: f64,
    /// The edges that leave this corner, or zero. Only normals that face away from both are exposed.
    edges: [DVec2; 2],
}

/// A straight run from one disc to another.
#[derive(Clone, Copy, Debug)]
pub struct Tangent {
    /// To the right of the direction of travel, where y points up.
    pub right: DVec2,
    pub length: f64,
}

impl Disc {
    pub fn point(center: DVec2) -> Self {
        Self { center, radius: 0.0, edges: [DVec2::ZERO; 2] }
    }

    /// The discs at the ends of `pieces[index]`, wider by `margin`. Consecutive pieces share one at their
    /// joint.
    pub fn corners(pieces: &[Capsule], index: usize, margin: f64) -> [Option<Self>; 2] {
        let Capsule { a, b, radius } = pieces[index];
        let joined = |first: &Capsule, second: &Capsule| {
            first.b == second.a && second.a != second.b && (first.radius - second.radius).abs() < margin / 2.0
        };
        let previous = pieces[..index].last().filter(|previous| joined(previous, &pieces[index]));
        let is_last = a != b && pieces.get(index + 1).is_none_or(|next| !joined(&pieces[index], next));
        let back = previous.map_or(DVec2::ZERO, |previous| previous.a - a);
        let disc = |center, edges| Self { center, radius: radius + margin, edges };
        [Some(disc(a, [b - a, back])), is_last.then(|| disc(b, [a - b, DVec2::ZERO]))]
    }

    pub fn at(&self, normal: DVec2) -> DVec2 {
        self.center + normal * self.radius
    }

    pub fn exposes(&self, normal: DVec2) -> bool {
        self.edges.iter().all(|edge| normal.dot(*edge) <= 1e-6 * edge.magnitude())
    }

    /// The run that leaves this disc, circled in the sense `spin` (1 or -1), and joins `other` in
    /// `other_spin`. The normals at its two ends are `right` times the spins.
    pub fn tangent(&self, spin: f64, other: &Self, other_spin: f64) -> Option<Tangent> {
        let between = other.center - self.center;
        let (square, step) = (between.square(), other_spin * other.radius - spin * self.radius);
        // An end of the route is clear, but it may lie in the margin of a disc.
        let is_end = self.radius == 0.0 || other.radius == 0.0;
        if square == 0.0 || (square <= step * step && !is_end) {
            return None;
        }
        let length = max(square - step * step, 0.0).sqrt();
        let scale = if length > 0.0 { 1.0 / square } else { 1.0 / (square.sqrt() * step.abs()) };
        Some(Tangent { right: (between * step + between.perp() * length) * -scale, length })
    }

    /// Appends the corners of a clear polyline around the arc between two normals, or returns false.
    /// Its sides are tangents, so it continues the runs at both ends without a corner.
    pub fn trace(&self, survey: &mut Survey<'_, DVec2>, arc: Arc, depth: u32, out: &mut Vec<DVec2>) -> bool {
        let Arc { from, to, spin } = arc;
        let (cosine, is_minor) = (from.dot(to), spin * from.perp_dot(to) >= -1e-12);
        if is_minor && cosine >= DRAWN_COSINE {
            let corner = self.at((from + to) / (1.0 + cosine));
            if survey.is_clear(self.at(from), corner) && survey.is_clear(corner, self.at(to)) {
                out.push(corner);
                return true;
            }
        }
        let middle = if is_minor && cosine > 0.0 { from + to } else { (from - to).perp() * spin };
        let Some(middle) = middle.unit() else { return false };
        depth < ARC_DEPTH
            && survey.is_clear(self.at(middle), self.at(middle))
            && self.trace(survey, Arc { to: middle, ..arc }, depth + 1, out)
            && self.trace(survey, Arc { from: middle, ..arc }, depth + 1, out)
    }
}

/// A way around a disc, from one unit normal to another.
#[derive(Clone, Copy, Debug)]
pub struct Arc {
    pub from: DVec2,
    pub to: DVec2,
    pub spin: f64,
}

impl Arc {
    /// From 0 to 2π.
    pub fn angle(&self) -> f64 {
        let angle = libm::atan2(self.spin * self.from.perp_dot(self.to), self.from.dot(self.to));
        if angle < -1e-12 { angle + TAU } else { angle.abs() }
    }

    /// At most [`Arc::angle`], and far cheaper.
    pub fn least_angle(&self) -> f64 {
        let sine = self.spin * self.from.perp_dot(self.to);
        if sine < -1e-12 { 4.0 + self.from.dot(self.to) } else { max(sine, 1.0 - self.from.dot(self.to)) }
    }
}
