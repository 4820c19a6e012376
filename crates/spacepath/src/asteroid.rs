//! Obstacles that move.

use crate::disc::{Capsule, Disc, Real};
use crate::lattice::Vector;

/// A disc that moves steadily along a straight line.
#[derive(Clone, Copy, Debug)]
pub struct Asteroid {
    /// Where it is at time 0.
    pub disc: Disc,
    pub velocity: Real,
}

impl Asteroid {
    pub fn at(&self, time: f64) -> Disc {
        Disc { center: [0, 1].map(|axis| self.disc.center[axis] + self.velocity[axis] * time), ..self.disc }
    }

    /// Seen from the asteroid, a step of the ship is a straight segment too: this one.
    fn relative(&self, velocity: Vector) -> Real {
        [0, 1].map(|axis| f64::from(velocity[axis]) - self.velocity[axis])
    }

    /// Whether it meets a ship that leaves `position` at `time`, during that step.
    pub fn meets(&self, position: Vector, velocity: Vector, time: u32) -> bool {
        self.at(time.into()).meets(position, self.relative(velocity))
    }

    /// The positions for which [`meets`](Self::meets) holds.
    pub fn capsule(&self, velocity: Vector, time: u32) -> Capsule {
        Capsule::new(self.at(time.into()), self.relative(velocity))
    }

    /// A time from which it stays clear of an arena of `size`. It is 0 if it never comes near.
    pub fn departure(&self, size: Vector) -> u32 {
        let (mut enters, mut leaves) = (0.0_f64, f64::INFINITY);
        // A whole unit is added, so that rounding cannot hide a graze.
        let reach = self.disc.radius + 1.0;
        for ((center, speed), side) in self.disc.center.into_iter().zip(self.velocity).zip(size) {
            let (near, far) = (-reach - center, f64::from(side) + reach - center);
            if speed != 0.0 {
                enters = enters.max((near / speed).min(far / speed));
                leaves = leaves.min((near / speed).max(far / speed));
            } else if near > 0.0 || far < 0.0 {
                return 0;
            }
        }
        if enters <= leaves { leaves.ceil() as u32 } else { 0 }
    }

    /// A disc that it covers all through the first `steps` steps, if it is so slow.
    pub fn core(&self, steps: u32) -> Option<Disc> {
        if self.velocity == [0.0; 2] {
            return Some(self.disc);
        }
        let ([vx, vy], half) = (self.velocity, f64::from(steps) / 2.0);
        let radius = self.disc.radius - half * (vx * vx + vy * vy).sqrt() - 1e-6;
        (radius >= 0.0).then(|| Disc { radius, ..self.at(half) })
    }
}
