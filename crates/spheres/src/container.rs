use crate::{LARGEST, SMALLEST_LENGTH};
use glam::DVec3;
use motionlab_base::{Result, check};
use std::f64::consts::PI;

/// The walls of a world, centred on the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Container {
    /// A box with these half sides.
    Box(DVec3),
    /// A sphere of this radius.
    Sphere(f64),
}

/// A wall as one sphere sees it.
#[derive(Clone, Copy)]
pub(crate) struct Wall {
    /// Points out of the container.
    pub normal: DVec3,
    /// From the sphere's surface to the wall.
    pub gap: f64,
    /// How far the sphere's centre can get from the origin toward this wall.
    pub play: f64,
}

pub(crate) fn ball_volume(radius: f64) -> f64 {
    4.0 / 3.0 * PI * radius * radius * radius
}

/// `libm::cbrt` rounds differently, and a gas is chaotic, so it would change every seeded run within seconds.
pub(crate) fn cube_root(value: f64) -> f64 {
    libm::exp(libm::log(value) / 3.0)
}

/// The same as `value.max(0.0)`, which is a library call in wasm.
fn positive_part(value: f64) -> f64 {
    if value > 0.0 { value } else { 0.0 }
}

/// When a point at `offset` from the centre of a ball of `radius` leaves it. At once if it is already leaving.
pub(crate) fn exit_time(offset: DVec3, velocity: DVec3, radius: f64) -> f64 {
    let (speed2, outward) = (velocity.length_squared(), offset.dot(velocity));
    if speed2 == 0.0 {
        return f64::INFINITY;
    }
    let room = positive_part(radius * radius - offset.length_squared());
    let root = (outward * outward + speed2 * room).sqrt();
    // Of the two forms of the root, take the one that does not cancel.
    if outward > 0.0 { room / (root + outward) } else { (root - outward) / speed2 }
}

impl Container {
    /// A cube with this half side.
    pub fn cube(half_side: f64) -> Self {
        Self::Box(DVec3::splat(half_side))
    }

    /// The half sides of the box that holds it.
    pub fn half_size(self) -> DVec3 {
        match self {
            Self::Box(half) => half,
            Self::Sphere(radius) => DVec3::splat(radius),
        }
    }

    /// The space inside.
    pub fn volume(self) -> f64 {
        match self {
            Self::Box(half) => 8.0 * half.element_product(),
            Self::Sphere(radius) => ball_volume(radius),
        }
    }

    pub(crate) fn check(self) -> Result<()> {
        for size in self.half_size().to_array() {
            check::within("container size", size, SMALLEST_LENGTH, LARGEST)?;
        }
        Ok(())
    }

    pub(crate) fn is_curved(self) -> bool {
        matches!(self, Self::Sphere(_))
    }

    /// The nearest place to `position` where a sphere of `radius` is wholly inside.
    pub(crate) fn clamp(self, position: DVec3, radius: f64) -> DVec3 {
        match self {
            Self::Box(half) => position.clamp(radius - half, half - radius),
            Self::Sphere(size) => position.clamp_length_max(size - radius),
        }
    }

    pub(crate) fn wall(self, side: usize, position: DVec3, radius: f64) -> Wall {
        let (normal, size) = match self {
            Self::Box(half) => (DVec3::AXES[side] * position[side].signum(), half[side]),
            Self::Sphere(size) => (position.normalize_or(DVec3::X), size),
        };
        let play = size - radius;
        Wall { normal, gap: play - position.dot(normal), play }
    }

    /// Whether a sphere is inside, with more than rounding to spare. It is not if `position` is NaN.
    pub(crate) fn surely_holds(self, position: DVec3, radius: f64) -> bool {
        match self {
            Self::Box(half) => {
                let room = half * 0.999_999 - position.abs();
                (room.x > radius) & (room.y > radius) & (room.z > radius)
            }
            Self::Sphere(size) => position.length() + radius < size * 0.999_999,
        }
    }

    /// When a sphere next meets a wall, and on which side.
    pub(crate) fn next_hit(self, position: DVec3, velocity: DVec3, radius: f64) -> (f64, usize) {
        match self {
            Self::Sphere(size) => (exit_time(position, velocity, size - radius), 0),
            Self::Box(half) => {
                let mut first = (f64::INFINITY, 0);
                for side in 0..3 {
                    let room = positive_part(
                        half[side] - radius - position[side] * 1.0_f64.copysign(velocity[side]),
                    );
                    // Without motion this is infinite or NaN, and so never first.
                    let time = room / velocity[side].abs();
                    if time < first.0 {
                        first = (time, side);
                    }
                }
                first
            }
        }
    }
}
