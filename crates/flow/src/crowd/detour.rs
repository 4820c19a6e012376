//! Steering round the bodies ahead, along the edges of their velocity obstacles.
//!
//! A velocity obstacle is the cone of velocities that would hit a body. Overlapping cones count as one, so a walker
//! goes round two that stand shoulder to shoulder, where a push from each would lead it between them.

use super::lanes::least;
use glam::Vec2;

/// A walker looks this far past touching, in multiples of the distance at which two bodies touch.
pub const LOOK_AHEAD: f32 = 3.0;
/// The sharpest turn round bodies that may move, and round those that will not, as 1 - cos(angle).
pub const NARROW: f32 = 0.5;
pub const WIDE: f32 = 1.9;
/// The most cones that are passed on one side.
const MOST_CONES: usize = 8;
/// The sharpest turn when no way is free.
const SIDESTEP: Vec2 = Vec2::new(0.8, 0.6);
/// In a sidestep, walkers pass on the right unless the other is this far to their right, as a share of its clearance.
const KEEP_RIGHT: f32 = 0.5;

/// A body as a walker sees it.
#[derive(Clone, Copy, Debug)]
pub struct Obstacle {
    offset: Vec2,
    velocity: Vec2,
    distance: f32,
    /// The distance to keep between the centres. It is less than the present distance.
    clearance: f32,
    pub is_fixed: bool,
}

impl Obstacle {
    #[inline]
    pub fn new(offset: Vec2, distance: f32, velocity: Vec2, clearance: f32, is_fixed: bool) -> Self {
        Self { offset, velocity, distance, clearance: least(clearance, 0.9999 * distance), is_fixed }
    }

    /// Whether a walker at `velocity` would hit it within `time`.
    #[inline]
    fn blocks(&self, velocity: Vec2, time: f32) -> bool {
        let relative = velocity - self.velocity;
        let (along, across, squared) =
            (relative.dot(self.offset), relative.perp_dot(self.offset), relative.length_squared());
        // The factor keeps a velocity on the cone's edge outside it, whatever the rounding.
        let depth = 0.995 * self.clearance * self.clearance * squared - across * across;
        along > 0.0 && depth > 0.0 && along - depth.sqrt() < time * squared
    }

    /// The direction in which a walker at `speed` would just graze it, passing on `side`.
    fn edge(&self, speed: f32, side: f32) -> Option<Vec2> {
        let sine = self.clearance / self.distance;
        let tangent = Vec2::new((1.0 - sine * sine).sqrt(), side * sine).rotate(self.offset / self.distance);
        let across = tangent.perp_dot(self.velocity);
        let closing = (speed * speed - across * across).sqrt() - tangent.dot(self.velocity);
        // A body that is too fast to pass on this side gives NaN, which fails the test.
        (closing > 0.0).then(|| (self.velocity + tangent * closing) / speed)
    }
}

/// A walker, and what is in its way. A side is 1 for the right and -1 for the left.
pub struct Outlook<'a, F> {
    pub aim: Vec2,
    pub speed: f32,
    /// Bodies that it would not hit within this many seconds are ignored.
    pub time: f32,
    pub obstacles: &'a [Obstacle],
    /// Whether the walker fits at this offset from where it is.
    pub fits: F,
}

impl<F: Fn(Vec2) -> bool> Outlook<'_, F> {
    /// A body that the walker would hit in `direction`.
    #[inline]
    pub fn blocker(&self, direction: Vec2) -> Option<&Obstacle> {
        self.obstacles.iter().find(|obstacle| obstacle.blocks(direction * self.speed, self.time))
    }

    /// The first free direction on one side, if it is a turn of at most `limit`.
    pub fn pass(&self, side: f32, limit: f32) -> Option<Vec2> {
        let (mut direction, mut last) = (self.aim, None::<&Obstacle>);
        for _ in 0..=MOST_CONES {
            let Some(blocker) = self.blocker(direction) else {
                let has_room =
                    |body: &Obstacle| (self.fits)(body.offset + direction.perp() * side * body.clearance);
                return last.filter(|body| body.is_fixed).is_none_or(has_room).then_some(direction);
            };
            (direction, last) = (blocker.edge(self.speed, side)?, Some(blocker));
            if side * self.aim.perp_dot(direction) < 0.0 || 1.0 - self.aim.dot(direction) > limit {
                return None;
            }
        }
        None
    }

    /// The lesser turn that is free, and its side. A walker that `leans` to a side tends to keep to it.
    pub fn best_pass(&self, leans: f32, limit: f32) -> Option<(Vec2, f32)> {
        let turn = |(direction, side): (Vec2, f32)| {
            (1.0 - self.aim.dot(direction)) * (1.0 - side * (0.1 + 0.5 * leans))
        };
        match [1.0, -1.0].map(|side| self.pass(side, limit).map(|direction| (direction, side))) {
            [Some(right), Some(left)] => Some(if turn(left) < turn(right) { left } else { right }),
            [right, left] => right.or(left),
        }
    }

    /// A step aside from the nearest oncoming walker, for when no way is free. In a dense crowd it forms lanes.
    pub fn sidestep(&self) -> Vec2 {
        let oncoming = self.obstacles.iter().filter(|body| {
            body.velocity.dot(self.aim) <= 0.0
                && body.velocity != Vec2::ZERO
                && body.blocks(self.aim * self.speed, self.time)
        });
        let Some(nearest) = oncoming.min_by(|a, b| a.distance.total_cmp(&b.distance)) else {
            return self.aim;
        };
        let side =
            if self.aim.perp_dot(nearest.offset) > KEEP_RIGHT * nearest.clearance { -1.0 } else { 1.0 };
        let sharpest = (SIDESTEP * Vec2::new(1.0, side)).rotate(self.aim);
        nearest.edge(self.speed, side).filter(|edge| edge.dot(self.aim) > SIDESTEP.x).unwrap_or(sharpest)
    }
}
