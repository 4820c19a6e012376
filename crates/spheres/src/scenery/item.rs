//! One shape in its pose, and how it moves during a step.

use super::tree::{Aabb, Sweep, Tree};
use super::{Nearest, Pose, Shape};
use crate::bodies::turned;
use crate::timing::{Gap, Path};
use glam::{DMat3, DVec3};

#[derive(Clone, Debug)]
pub struct Item {
    pub id: u32,
    /// Decides which of the two trees it is in.
    pub(super) has_ever_moved: bool,
    pub(super) moved_in_last_step: bool,
    pub(super) shape: Shape,
    pub(super) pieces: Tree,
    /// In the item's own frame.
    pub(super) bounds: Aabb,
    /// At the start of the step.
    pub(super) pose: Pose,
    /// Where it is to be at the end of the next step.
    pub(super) target: Option<Pose>,
    /// The velocity of its origin, and its angular velocity, during this step.
    pub(super) velocity: DVec3,
    pub(super) spin: DVec3,
    /// Holds it throughout the step, and between steps where it stands.
    pub(super) swept: Aabb,
}

impl Item {
    pub fn is_moving(&self) -> bool {
        self.velocity != DVec3::ZERO || self.spin != DVec3::ZERO
    }

    /// Only a move leaves a sphere no room. The step after it counts too, since the squeeze may have come at its end.
    pub fn can_crush(&self) -> bool {
        self.is_moving() || self.moved_in_last_step
    }

    /// In radians for each unit of time.
    pub fn turn_rate(&self) -> f64 {
        self.spin.length()
    }

    pub fn velocity_at(&self, point: DVec3, time: f64) -> DVec3 {
        self.velocity + self.spin.cross(point - self.pose.translation - self.velocity * time)
    }

    pub(super) fn pose_at(&self, time: f64) -> Pose {
        let Pose { translation, rotation } = self.pose;
        Pose { translation: translation + self.velocity * time, rotation: turned(rotation, self.spin * time) }
    }

    pub(super) fn bounds_at(&self, Pose { translation, rotation }: Pose) -> Aabb {
        let half = DMat3::from_quat(rotation).abs() * self.bounds.half;
        Aabb { center: rotation * self.bounds.center + translation, half }
    }

    /// Visits each piece that may be within `range` of a point, with its index, and returns the work done.
    pub fn near(&self, point: DVec3, range: f64, time: f64, mut visit: impl FnMut(usize, Nearest)) -> u64 {
        if !self.swept.meets(&Sweep::new(point, point, range)) {
            return 1;
        }
        let pose = self.pose_at(time);
        let local = pose.to_local(point);
        self.pieces.visit(&Sweep::new(local, local, range), |index| {
            let nearest = self.shape.piece(index).nearest(local);
            if nearest.distance <= range {
                visit(index, Nearest { normal: pose.rotation * nearest.normal, ..nearest });
            }
        })
    }

    /// Visits each piece that a sphere may meet within `horizon` of `now`, with a function that bounds their gap
    /// from any later moment on. A piece is convex, so its tangent plane gives such a bound.
    pub(super) fn along(
        &self,
        path: &Path,
        radius: f64,
        now: f64,
        horizon: f64,
        visit: &mut impl FnMut(&dyn Fn(f64) -> Gap),
    ) -> u64 {
        // As seen from a turning item, the sphere has Coriolis and centrifugal accelerations, and its own turns too.
        let (rate, pull) = (self.turn_rate(), path.acceleration.length());
        let apparent = if rate > 0.0 {
            let speed = path.velocity.distance(self.velocity) + pull * horizon;
            let arm = path.position.distance(self.pose.translation + self.velocity * now) + speed * horizon;
            rate * (2.0 * speed + rate * arm + pull * horizon)
        } else {
            0.0
        };
        let [from, to] =
            [0.0, horizon].map(|delay| self.pose_at(now + delay).to_local(path.after(delay).position));
        let sag = 0.125 * (pull + apparent) * horizon * horizon;
        self.pieces.visit(&Sweep::new(from, to, radius + sag), |index| {
            let piece = self.shape.piece(index);
            visit(&|delay| {
                let (path, pose) = (path.after(delay), self.pose_at(now + delay));
                let nearest = piece.nearest(pose.to_local(path.position));
                let normal = pose.rotation * nearest.normal;
                Gap {
                    size: nearest.distance - radius,
                    rate: (path.velocity - self.velocity_at(path.position, now + delay)).dot(normal),
                    bend: 0.5 * (path.acceleration.dot(normal) - apparent),
                }
            });
        })
    }

    /// How far along a unit `direction` a ray first meets the item, and the normal there.
    pub fn raycast(&self, origin: DVec3, direction: DVec3) -> Option<(f64, DVec3)> {
        let (origin, direction) = (self.pose.to_local(origin), self.pose.rotation.conjugate() * direction);
        let far = origin.distance(self.bounds.center) + self.bounds.half.length();
        let mut first: Option<(f64, DVec3)> = None;
        self.pieces.visit(&Sweep::new(origin, origin + direction * far, 1e-12 * far), |index| {
            if let Some(hit) = self.shape.piece(index).raycast(origin, direction)
                && first.is_none_or(|first| hit.0 < first.0)
            {
                first = Some(hit);
            }
        });
        first.map(|(distance, normal)| (distance, self.pose.rotation * normal))
    }
}
