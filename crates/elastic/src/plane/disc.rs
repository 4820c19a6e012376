//! The round corners that a shortest path bends at, with their tangents and arcs.

use super::capsule::Capsule;
use super::chart::Chart;
use crate::geometry::{Vector, max};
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

    /// The disc at one end of a piece, wider by `margin`. Its `corner` is twice the piece's index, plus 1 for the far end.
    /// Where consecutive pieces meet, only the wider has one.
    pub fn at_corner(pieces: &[Capsule], corner: usize, margin: f64) -> Option<Self> {
        let (index, tolerance) = (corner / 2, margin / 2.0);
        let Capsule { a, b, radius } = pieces[index];
        let disc = |center, edges| Self { center, radius: radius + margin, edges };
        if corner % 2 == 1 {
            let is_covered = |next: &Capsule| next.a == b && next.radius >= radius - tolerance;
            return (a != b && !pieces.get(index + 1).is_some_and(is_covered))
                .then(|| disc(b, [a - b, DVec2::ZERO]));
        }
        match pieces[..index].last().filter(|previous| previous.b == a) {
            Some(previous) if radius < previous.radius - tolerance => None,
            Some(previous) if previous.radius >= radius - tolerance => Some(disc(a, [b - a, previous.a - a])),
            _ => Some(disc(a, [b - a, DVec2::ZERO])),
        }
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
    pub fn trace(&self, chart: &Chart, arc: Arc, depth: u32, work: &mut u64, out: &mut Vec<DVec2>) -> bool {
        let Arc { from, to, spin } = arc;
        let (cosine, is_minor) = (from.dot(to), spin * from.perp_dot(to) >= -1e-12);
        if is_minor && cosine >= DRAWN_COSINE {
            let corner = self.at((from + to) / (1.0 + cosine));
            if chart.is_clear(self.at(from), corner, work) && chart.is_clear(corner, self.at(to), work) {
                out.push(corner);
                return true;
            }
        }
        let middle = if is_minor && cosine > 0.0 { from + to } else { (from - to).perp() * spin };
        let Some(middle) = middle.unit() else { return false };
        depth < ARC_DEPTH
            && chart.is_clear(self.at(middle), self.at(middle), work)
            && self.trace(chart, Arc { to: middle, ..arc }, depth + 1, work, out)
            && self.trace(chart, Arc { from: middle, ..arc }, depth + 1, work, out)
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

    /// A pseudo-angle from 0 to 4, which is whole at each quarter turn. It sorts as the angle does, and is far cheaper.
    pub fn quarters(&self) -> f64 {
        let (cosine, sine) = (self.from.dot(self.to), self.spin * self.from.perp_dot(self.to));
        let share = sine / (cosine.abs() + sine.abs());
        if cosine < 0.0 {
            2.0 - share
        } else if sine < -1e-12 {
            4.0 + share
        } else {
            max(share, 0.0)
        }
    }

    /// At most [`Arc::angle`], and far cheaper.
    pub fn least_angle(&self) -> f64 {
        let sine = self.spin * self.from.perp_dot(self.to);
        if sine < -1e-12 { 4.0 + self.from.dot(self.to) } else { max(sine, 1.0 - self.from.dot(self.to)) }
    }
}
