//! The time of impact on a curved path, by conservative advancement.
//!
//! A gap has a lower bound that is quadratic in time. Nothing can touch before that bound reaches zero, so the search
//! goes there and makes a new bound. It never overshoots, so nothing tunnels, and it converges as Newton's method does.

use glam::DVec3;

/// A search that has not ended by then reports the time that it has reached, at which nothing may touch.
const MOST_ADVANCES: usize = 48;

/// Motion at a constant acceleration.
#[derive(Clone, Copy, Debug)]
pub struct Path {
    pub position: DVec3,
    pub velocity: DVec3,
    pub acceleration: DVec3,
}

impl Path {
    #[inline]
    pub fn after(&self, time: f64) -> Self {
        let gain = self.acceleration * time;
        let position = self.position + (self.velocity + 0.5 * gain) * time;
        Self { position, velocity: self.velocity + gain, acceleration: self.acceleration }
    }

    pub fn relative_to(&self, other: &Self) -> Self {
        Self {
            position: self.position - other.position,
            velocity: self.velocity - other.velocity,
            acceleration: self.acceleration - other.acceleration,
        }
    }

    /// When the path first comes within `radius` of the origin. One that starts there must be heading in.
    pub fn enters_ball(&self, radius: f64, horizon: f64) -> Option<f64> {
        first_contact(horizon, 1e-10 * radius * radius, |time| {
            let Self { position, velocity, acceleration } = self.after(time);
            // The squared distance is a quartic. Its last term is positive, and its cubic one is bounded here.
            let cubic = velocity.dot(acceleration) * (horizon - time);
            Gap {
                size: position.length_squared() - radius * radius,
                rate: 2.0 * position.dot(velocity),
                bend: velocity.length_squared()
                    + position.dot(acceleration)
                    + if cubic < 0.0 { cubic } else { 0.0 },
            }
        })
    }

    /// When the path first goes farther than `radius` from the origin.
    pub fn leaves_ball(&self, radius: f64, horizon: f64) -> Option<f64> {
        first_contact(horizon, 1e-13 * radius * radius, |time| {
            let (Self { position, velocity, acceleration }, left) = (self.after(time), horizon - time);
            let higher = (velocity + 0.25 * acceleration * left).dot(acceleration) * left;
            Gap {
                size: radius * radius - position.length_squared(),
                rate: -2.0 * position.dot(velocity),
                bend: -(velocity.length_squared()
                    + position.dot(acceleration)
                    + if higher > 0.0 { higher } else { 0.0 }),
            }
        })
    }
}

/// After a time t, the gap is at least `size + rate t + bend t²`.
#[derive(Clone, Copy, Debug)]
pub struct Gap {
    pub size: f64,
    pub rate: f64,
    pub bend: f64,
}

impl Gap {
    /// When the bound falls through zero. A gap that is negative already counts as zero.
    pub fn closes(self) -> f64 {
        let Self { size, rate, bend } = self;
        let size = if size > 0.0 { size } else { 0.0 };
        let discriminant = rate * rate - 4.0 * bend * size;
        // Of the two forms of the root, each case takes the one that does not cancel.
        if rate < 0.0 && discriminant >= 0.0 {
            2.0 * size / (discriminant.sqrt() - rate)
        } else if rate >= 0.0 && bend < 0.0 {
            // A bend that is only rounding would make the discriminant underflow, and the gap seem to close at once.
            let to_peak = rate / (-2.0 * bend);
            to_peak + (to_peak * to_peak - size / bend).sqrt()
        } else {
            f64::INFINITY
        }
    }
}

/// The first time within `horizon` at which a gap is closing and under `tolerance`.
pub fn first_contact(horizon: f64, tolerance: f64, gap_at: impl Fn(f64) -> Gap) -> Option<f64> {
    let mut time = 0.0;
    for _ in 0..MOST_ADVANCES {
        let gap = gap_at(time);
        time += gap.closes();
        if time > horizon {
            return None;
        }
        if gap.size <= tolerance && gap.rate <= 0.0 {
            break;
        }
    }
    Some(time)
}
