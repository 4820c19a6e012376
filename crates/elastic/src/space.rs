//! What a band needs to know about its dimension. Everything else is written once.

use crate::geometry::{Bounds, Segment, Vector};
use crate::route::{Barrier, Search};
use crate::snapshot::Storage;
use motionlab_base::Result;
use std::fmt::{Debug, Display};
use std::ops::{Add, Mul};

/// The points of a band: [`DVec2`](crate::DVec2) or [`DVec3`](crate::DVec3). No other type can implement it.
pub trait Space: Vector {
    /// [`Obstacle2`](crate::Obstacle2) or [`Obstacle3`](crate::Obstacle3).
    type Obstacle: Shape<Self>;
    /// [`Pose2`](crate::Pose2) or [`Pose3`](crate::Pose3).
    type Pose: Copy;
    #[doc(hidden)]
    type Piece: Piece<Self>;
    #[doc(hidden)]
    type Stiffness: Stiffness<Self>;
    #[doc(hidden)]
    type Search: Search<Self>;
    #[doc(hidden)]
    type Barrier: Barrier<Self>;
    #[doc(hidden)]
    type Storage: Storage<Self>;
}

/// Which points a closed surface holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interior {
    /// The pieces are the whole obstacle.
    None,
    /// Those that the surface winds around.
    Winding,
    /// Those behind an odd number of faces, for a surface whose faces point either way.
    Parity,
}

/// An obstacle as the caller describes it.
pub trait Shape<V: Space> {
    /// The quick form of [`Shape::check`], for lists that arrive in every frame. It may refuse too much.
    fn is_plainly_valid(&self) -> bool;
    fn check(&self, name: &dyn Display) -> Result<()>;
    fn piece_count(&self) -> usize;
    fn piece(&self, index: usize) -> V::Piece;
    fn interior(&self) -> Interior;
}

/// A convex part of an obstacle: all points within a radius of a core.
pub trait Piece<V: Space>: Copy + Debug + PartialEq {
    /// A pose, checked and ready to apply.
    type Motion: Copy + Debug;

    /// The direction of the ray of [`Piece::crossing`].
    const RAY: V;

    fn motion(pose: V::Pose) -> Result<Self::Motion>;
    /// A shift without a turn.
    fn shift(by: V) -> Self::Motion;
    fn moved(&self, motion: &Self::Motion) -> Self;
    /// The same as [`Piece::moved`] with a shift, but quicker.
    fn shifted(&self, by: V) -> Self {
        self.moved(&Self::shift(by))
    }
    /// The piece, shifted and [padded](Piece::padded), and its [travel](Piece::travel) from `before`, which is the same
    /// piece in some other pose.
    fn shifted_from(&self, before: &Self, by: V, clearance: f64) -> (Self, f64) {
        let now = self.shifted(by).padded(clearance);
        (now, now.travel(before))
    }
    /// Wider by `clearance` and by [`rounding`].
    fn padded(&self, clearance: f64) -> Self;
    fn radius(&self) -> f64;
    fn bounds(&self) -> Bounds<V>;
    /// The shortest vector from the core to `segment`.
    fn offset(&self, segment: &Segment<V>) -> V;
    /// How far `point` is above the plane that touches the piece and has the unit vector `normal`.
    fn height(&self, normal: V, point: V) -> f64;
    /// No point of this piece is farther than this from `earlier`.
    fn travel(&self, earlier: &Self) -> f64;
    /// Where the rigid motion from `earlier` to this piece has brought `point` from.
    fn rewind(&self, earlier: &Self, point: V) -> V;
    /// 1 or -1, by orientation, if a ray from `point` along [`Piece::RAY`] crosses the core; otherwise 0.
    fn crossing(&self, point: V) -> i32;

    /// The gap to `segment`, the normal of the plane that best separates them, and the height above that
    /// plane at which the segment begins.
    fn separate(&self, segment: &Segment<V>) -> (f64, V, f64) {
        separate(self, segment)
    }

    /// The free distance to `segment`. At zero or below they touch.
    fn gap(&self, segment: &Segment<V>) -> f64 {
        self.offset(segment).norm() - self.radius()
    }
}

/// [`Piece::separate`] for any piece, so that an override can fall back on it.
pub fn separate<V: Space>(piece: &impl Piece<V>, segment: &Segment<V>) -> (f64, V, f64) {
    let (distance, normal) = piece.offset(segment).polar();
    (distance - piece.radius(), normal, piece.height(normal, segment.from))
}

/// A tolerance above the rounding errors in numbers of this size. Padding pieces by it closes the seams between
/// obstacles that touch, and ensures that a gap computed as positive is a real one.
#[inline]
pub fn rounding(magnitude: f64) -> f64 {
    1e-12 * magnitude + 1e-100
}

/// One diagonal block of the stiffness matrix: how the force on a particle grows with its displacement.
pub trait Stiffness<V>: Copy + Debug + Add<Output = Self> + Mul<f64, Output = Self> {
    fn uniform(value: f64) -> Self;
    fn along(normal: V, value: f64) -> Self;
    /// The part that acts at right angles to `tangent`.
    fn across(self, tangent: V) -> Self;
    fn inverted(self) -> Self;
    fn apply(self, vector: V) -> V;
}
