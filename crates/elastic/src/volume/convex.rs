//! The pieces in 3D, and their exact distances to a segment.

use super::Pose3;
use crate::MAX_COORDINATE;
use crate::geometry::{Bounds, Segment, Vector, max, min, shorter};
use crate::space::{Piece, rounding};
use glam::{DMat3, DVec3};
use motionlab_base::{Error, Result, check};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Core {
    Point(DVec3),
    Triangle([DVec3; 3]),
    Box { center: DVec3, half: DVec3, axes: DMat3 },
}

impl Core {
    /// An origin that moves with the core, and orthonormal axes that turn with it, if it has a shape to tell them by.
    fn frame(&self) -> (DVec3, Option<DMat3>) {
        match *self {
            Self::Point(point) => (point, None),
            Self::Box { center, axes, .. } => (center, Some(axes)),
            Self::Triangle([a, b, c]) => {
                let edge_and_normal = (b - a).unit().zip((b - a).cross(c - a).unit());
                (a, edge_and_normal.map(|(x, z)| DMat3::from_cols(x, z.cross(x), z)))
            }
        }
    }
}

/// All points within `radius` of `core`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Convex {
    pub core: Core,
    pub radius: f64,
}

impl Piece<DVec3> for Convex {
    type Motion = (DMat3, DVec3);

    /// No modeller's edge is likely to lie along it.
    const RAY: DVec3 = DVec3::new(0.537_618_942_7, 0.693_582_413_9, 0.479_173_856_1);

    fn shift(by: DVec3) -> Self::Motion {
        (DMat3::IDENTITY, by)
    }

    fn motion(Pose3 { translation, rotation }: Pose3) -> Result<Self::Motion> {
        translation.check(&"pose.translation")?;
        for (i, part) in rotation.to_array().into_iter().enumerate() {
            check::within(format_args!("pose.rotation[{i}]"), part, -MAX_COORDINATE, MAX_COORDINATE)?;
        }
        if rotation.length_squared() < 1e-200 {
            return Err(Error::invalid("pose.rotation", "must be a quaternion other than zero"));
        }
        Ok((DMat3::from_quat(rotation.normalize()), translation))
    }

    fn moved(&self, &(turn, shift): &Self::Motion) -> Self {
        let core = match self.core {
            Core::Point(point) => Core::Point(turn * point + shift),
            Core::Triangle(corners) => Core::Triangle(corners.map(|corner| turn * corner + shift)),
            // Poses apply to the box as it was given, along the axes.
            Core::Box { center, half, .. } => Core::Box { center: turn * center + shift, half, axes: turn },
        };
        Self { core, ..*self }
    }

    fn padded(&self, clearance: f64) -> Self {
        let Bounds { min, max } = self.bounds();
        Self {
            radius: self.radius + clearance + rounding(min.magnitude() + max.magnitude() + clearance),
            ..*self
        }
    }

    fn radius(&self) -> f64 {
        self.radius
    }

    fn bounds(&self) -> Bounds<DVec3> {
        let core = match self.core {
            Core::Point(point) => Bounds { min: point, max: point },
            Core::Triangle([a, b, c]) => Bounds { min: a.min(b).min(c), max: a.max(b).max(c) },
            Core::Box { center, half, axes } => {
                let reach = axes.abs() * half;
                Bounds { min: center - reach, max: center + reach }
            }
        };
        core.grown(self.radius)
    }

    fn offset(&self, segment: &Segment<DVec3>) -> DVec3 {
        match &self.core {
            Core::Point(point) => segment.offset_from(*point),
            Core::Triangle(corners) => triangle_offset(corners, segment),
            Core::Box { center, half, axes } => {
                let to_local = axes.transpose();
                *axes * box_offset(*half, to_local * (segment.from - *center), to_local * segment.along)
            }
        }
    }

    fn height(&self, normal: DVec3, point: DVec3) -> f64 {
        let above = |other: DVec3| normal.dot(point - other);
        let above_core = match self.core {
            Core::Point(center) => above(center),
            Core::Triangle([a, b, c]) => min(min(above(a), above(b)), above(c)),
            Core::Box { center, half, axes } => above(center) - (axes.transpose() * normal).abs().dot(half),
        };
        above_core - self.radius
    }

    fn travel(&self, earlier: &Self) -> f64 {
        let core = match (&self.core, &earlier.core) {
            (Core::Point(now), Core::Point(then)) => now.distance(*then),
            (Core::Triangle(now), Core::Triangle(then)) => {
                (0..3).fold(0.0, |most, i| max(most, now[i].distance_squared(then[i]))).sqrt()
            }
            (Core::Box { center, half, axes }, Core::Box { center: from, half: size, axes: turn }) => {
                let swing = |i: usize| (axes.col(i) * half[i]).distance(turn.col(i) * size[i]);
                (0..3).fold(center.distance(*from), |sum, i| sum + swing(i))
            }
            _ => f64::INFINITY,
        };
        core + (self.radius - earlier.radius).abs()
    }

    fn rewind(&self, earlier: &Self, point: DVec3) -> DVec3 {
        let ((origin, axes), (earlier_origin, earlier_axes)) = (self.core.frame(), earlier.core.frame());
        match axes.zip(earlier_axes) {
            Some((axes, earlier_axes)) => {
                earlier_origin + earlier_axes * (axes.transpose() * (point - origin))
            }
            None => earlier_origin + (point - origin),
        }
    }

    fn crossing(&self, point: DVec3) -> i32 {
        let Core::Triangle(corners) = self.core else { return 0 };
        let [a, b, c] = corners.map(|corner| corner - point);
        let volumes = [
            Self::RAY.dot(a.cross(b)),
            Self::RAY.dot(b.cross(c)),
            Self::RAY.dot(c.cross(a)),
            a.dot((b - a).cross(c - a)),
        ];
        i32::from(volumes.iter().all(|&v| v > 0.0)) - i32::from(volumes.iter().all(|&v| v < 0.0))
    }
}

/// The shortest vector from the box within ±`half` to a segment.
///
/// The slope of the squared distance rises along the segment, and is linear between the places where the
/// segment crosses the plane of a face. So two such places bracket its zero, and interpolation finds it.
fn box_offset(half: DVec3, from: DVec3, along: DVec3) -> DVec3 {
    let offset = |t: f64| {
        let point = from + along * t;
        point - point.max(-half).min(half)
    };
    let sample = |t: f64| (t, offset(t).dot(along));
    let (mut low, mut high) = (sample(0.0), sample(1.0));
    if low.1 >= 0.0 || high.1 <= 0.0 {
        return offset(if low.1 >= 0.0 { 0.0 } else { 1.0 });
    }
    for face in 0..6 {
        let (axis, side) = (face / 2, if face % 2 == 0 { 1.0 } else { -1.0 });
        let t = (side * half[axis] - from[axis]) / along[axis];
        if low.0 < t && t < high.0 {
            let inner = sample(t);
            *(if inner.1 < 0.0 { &mut low } else { &mut high }) = inner;
        }
    }
    offset(low.0 + (high.0 - low.0) * low.1 / (low.1 - high.1))
}

/// The shortest vector from a triangle to a segment. The nearest point is on an edge, or under an end of the
/// segment, or where the segment pierces the face.
fn triangle_offset(corners: &[DVec3; 3], segment: &Segment<DVec3>) -> DVec3 {
    let edges = [0, 1, 2].map(|i| Segment::new(corners[i], corners[(i + 1) % 3]));
    let mut best = DVec3::splat(1e100);
    if let Some(normal) = edges[0].along.cross(edges[1].along).unit() {
        // The normal of a sliver is mostly rounding error, hence the test that the point is beside an edge.
        let is_over = |point: DVec3| {
            edges.iter().all(|edge| edge.along.cross(point - edge.from).dot(normal) >= 0.0)
                && edges
                    .iter()
                    .any(|e| (0.0..=1.0).contains(&((point - e.from).dot(e.along) * e.inverse_square)))
        };
        let [before, after] = [0.0, 1.0].map(|t| normal.dot(segment.at(t) - corners[0]));
        let crosses = (before < 0.0) != (after < 0.0);
        if crosses && is_over(segment.at(before / (before - after))) {
            return DVec3::ZERO;
        }
        for (t, height) in [(0.0, before), (1.0, after)] {
            if is_over(segment.at(t)) {
                best = shorter(best, normal * height);
            }
        }
    }
    edges.iter().fold(best, |best, edge| shorter(best, edge_offset(edge, segment)))
}

/// The shortest vector from one segment to another.
fn edge_offset(edge: &Segment<DVec3>, segment: &Segment<DVec3>) -> DVec3 {
    // Cross products keep their precision for nearly parallel lines, where the usual dot products cancel.
    let normal = edge.along.cross(segment.along);
    let on_line = (segment.from - edge.from).cross(segment.along).dot(normal) / (normal.square() + 1e-250);
    let first = edge.at(on_line.clamp(0.0, 1.0));
    -edge.offset_from(first + segment.offset_from(first))
}
