//! The one kind of piece in 2D.

use super::Pose2;
use crate::MAX_COORDINATE;
use crate::geometry::{Bounds, Segment, Vector, max, positive, shorter};
use crate::space::{Piece, rounding, separate};
use glam::DVec2;
use motionlab_base::{Result, check};

/// All points within `radius` of the segment from `a` to `b`: a circle, an edge or a stretch of wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    pub a: DVec2,
    pub b: DVec2,
    pub radius: f64,
}

impl Capsule {
    fn edge_offset(&self, segment: &Segment<DVec2>) -> DVec2 {
        let (core, to) = (Segment::new(self.a, self.b), segment.at(1.0));
        let (before, after) = (core.along.perp_dot(segment.from - self.a), core.along.perp_dot(to - self.a));
        if (before < 0.0) != (after < 0.0) {
            // The meeting point is checked too, because signs alone report crossings between collinear segments.
            let meeting = segment.at(before / (before - after));
            if (0.0..=1.0).contains(&((meeting - self.a).dot(core.along) * core.inverse_square)) {
                return DVec2::ZERO;
            }
        }
        let from_corners = shorter(segment.offset_from(self.a), segment.offset_from(self.b));
        shorter(from_corners, -shorter(core.offset_from(segment.from), core.offset_from(to)))
    }
}

impl Piece<DVec2> for Capsule {
    /// The cosine and sine of the turn, and the shift.
    type Motion = (DVec2, DVec2);

    const RAY: DVec2 = DVec2::X;

    #[inline]
    fn shift(by: DVec2) -> Self::Motion {
        (DVec2::X, by)
    }

    #[inline]
    fn shifted(&self, by: DVec2) -> Self {
        Self { a: self.a + by, b: self.b + by, radius: self.radius }
    }

    #[inline]
    fn shifted_from(&self, before: &Self, by: DVec2, clearance: f64) -> (Self, f64) {
        let place = |given: Self, before: Self| {
            let now = given.shifted(by).padded(clearance);
            (now, now.travel(&before))
        };
        // The compiler halves the work for a circle, once it is told that the two ends are one.
        if self.a == self.b {
            place(Self { b: self.a, ..*self }, Self { b: before.a, ..*before })
        } else {
            place(*self, *before)
        }
    }

    fn motion(Pose2 { translation, rotation }: Pose2) -> Result<Self::Motion> {
        translation.check(&"pose.translation")?;
        check::within("pose.rotation", rotation, -MAX_COORDINATE, MAX_COORDINATE)?;
        let (sin, cos) = libm::sincos(rotation);
        Ok((DVec2::new(cos, sin), translation))
    }

    #[inline]
    fn moved(&self, &(turn, shift): &Self::Motion) -> Self {
        Self { a: turn.rotate(self.a) + shift, b: turn.rotate(self.b) + shift, radius: self.radius }
    }

    #[inline]
    fn padded(&self, clearance: f64) -> Self {
        let radius = self.radius + clearance;
        Self { radius: radius + rounding((self.a.abs() + self.b.abs()).element_sum() + radius), ..*self }
    }

    fn radius(&self) -> f64 {
        self.radius
    }

    #[inline]
    fn bounds(&self) -> Bounds<DVec2> {
        Bounds::around(self.a, self.b).grown(self.radius)
    }

    #[inline]
    fn offset(&self, segment: &Segment<DVec2>) -> DVec2 {
        if self.a == self.b { segment.offset_from(self.a) } else { self.edge_offset(segment) }
    }

    #[inline]
    fn height(&self, normal: DVec2, point: DVec2) -> f64 {
        normal.dot(point - self.a) - positive(normal.dot(self.b - self.a)) - self.radius
    }

    #[inline]
    fn separate(&self, segment: &Segment<DVec2>) -> (f64, DVec2, f64) {
        if self.a != self.b {
            return separate(self, segment);
        }
        let (distance, normal) = segment.offset_from(self.a).polar();
        (distance - self.radius, normal, normal.dot(segment.from - self.a) - self.radius)
    }

    #[inline]
    fn travel(&self, earlier: &Self) -> f64 {
        let square = max((self.a - earlier.a).square(), (self.b - earlier.b).square());
        square.sqrt() + (self.radius - earlier.radius).abs()
    }

    fn rewind(&self, earlier: &Self, point: DVec2) -> DVec2 {
        let (now, then) = (self.b - self.a, earlier.b - earlier.a);
        let turn = DVec2::new(now.dot(then), now.perp_dot(then)).unit().unwrap_or(DVec2::X);
        earlier.a.midpoint(earlier.b) + turn.rotate(point - self.a.midpoint(self.b))
    }

    fn crossing(&self, point: DVec2) -> i32 {
        let (a, b) = (self.a - point, self.b - point);
        match (a.y <= 0.0, b.y <= 0.0) {
            (true, false) => i32::from(a.perp_dot(b) > 0.0),
            (false, true) => -i32::from(a.perp_dot(b) < 0.0),
            _ => 0,
        }
    }
}
