//! The leapfrog step: half a kick, a flight with its collisions, new forces, half a kick.

use super::World;
use crate::bodies::Bodies;
use crate::drift::Scene;
use crate::{LARGEST, MAX_PENDING_CONTACTS, Stepper, naive};
use glam::DVec3;
use motionlab_base::{Error, Result, check};

/// The work that one call may do, in tests of a pair: so much, and so much more for each sphere.
const WORK: (u64, u64) = (40_000_000, 1500);
/// A step is split when a typical acceleration × dt² is more than this share of the container.
const LONGEST_FALL: f64 = 0.25;
/// It is also split when, for spheres that lie on each other, that is more than this share of their radius.
const LONGEST_SAG: f64 = 0.03;
const MOST_PIECES_FOR_A_PILE: f64 = 15.5;
/// Shorter steps than this are not taken. Dividing by one would overflow.
const SHORTEST_STEP: f64 = 1e-100;
const MOST_RENEWALS_PER_SORT: usize = 64;

/// A macro, where a method would borrow all of the world.
macro_rules! scene {
    ($world:ident) => {
        Scene {
            bodies: &mut $world.bodies,
            neighbors: &mut $world.neighbors,
            container: $world.container,
            physics: &$world.physics,
            accelerations: &$world.forces.accelerations,
            contacts: $world.recording.then_some(&mut $world.contacts),
        }
    };
}

impl World {
    /// Advances by `dt`, and returns the time simulated. That is less than `dt` only when the limit on the
    /// work in one call was reached: at an enormous speed or `dt`, or in a jam with no room to move.
    ///
    /// With forces this is one leapfrog step, whose error grows as `dt`². It is split only if spheres would
    /// fall across much of the container in it, or if a pile would sink far into itself.
    pub fn step(&mut self, dt: f64) -> Result<f64> {
        check::within("dt", dt, 0.0, LARGEST)?;
        if self.recording && self.contacts.len() >= MAX_PENDING_CONTACTS {
            let problem =
                format!("has recorded {MAX_PENDING_CONTACTS} contacts: take them before the next step");
            return Err(Error::limit("record_contacts", problem));
        }
        if dt < SHORTEST_STEP || self.is_empty() {
            return Ok(dt);
        }
        self.sort_when_due();
        self.forces.refresh(&self.bodies, &self.physics);
        (self.drift.work, self.resting.work, self.forces.work) = (0, 0, 0);
        let limit = WORK.0 + WORK.1 * self.len() as u64;
        if self.physics.stepper == Stepper::Naive {
            self.drift.collisions += naive::step(&mut scene!(self), dt);
            self.moved();
            return Ok(dt);
        }
        if !self.physics.can_rest() && self.physics.drag == 0.0 {
            return Ok(self.drift.run(&mut scene!(self), dt, limit));
        }

        let mut done = 0.0;
        while self.drift.work + self.resting.work + self.forces.work < limit {
            let pieces = ((dt - done) / self.longest_step(dt)).ceil().max(1.0);
            let h = (dt - done) / pieces;
            match self.leapfrog(h, limit) {
                Ok(()) if pieces == 1.0 => return Ok(dt),
                Ok(()) => done += h,
                Err(_) if done > 0.0 => break,
                Err(flown) => return Ok(self.shorter_leapfrog(flown, limit)),
            }
        }
        Ok(done)
    }

    /// Spheres wander away from those beside them in memory. Sorting again also refits the neighbour lookup.
    fn sort_when_due(&mut self) {
        if self.neighbors.renewals > self.renewals_per_sort * self.len() {
            self.renewals_per_sort = MOST_RENEWALS_PER_SORT.min(4 * self.renewals_per_sort);
            self.bodies.sort();
            self.neighbors.rebuild(&mut self.bodies, self.container);
            self.moved();
        }
    }

    fn longest_step(&self, dt: f64) -> f64 {
        let (mut pull, mut squeeze, mut piled) = (0.0, 0.0, 0.0);
        for (slot, acceleration) in self.forces.accelerations.iter().enumerate() {
            let size = acceleration.abs().max_element();
            pull += size / self.len() as f64;
            if self.bodies.properties[slot].crowded {
                (squeeze, piled) = (squeeze + size / self.bodies.motions[slot].radius, piled + 1.0);
            }
        }
        let for_fall = (LONGEST_FALL * self.container.half_size().max_element() / pull).sqrt();
        let for_pile = if squeeze > 0.0 { (LONGEST_SAG * piled / squeeze).sqrt() } else { f64::INFINITY };
        for_fall.min(for_pile.max(dt / MOST_PIECES_FOR_A_PILE))
    }

    /// Takes a step that fits the limit, given that a longer one got as far as `flown`. Returns its length.
    fn shorter_leapfrog(&mut self, mut flown: f64, limit: u64) -> f64 {
        for _ in 0..2 {
            let h = 0.25 * flown;
            if h < SHORTEST_STEP {
                break;
            }
            self.drift.work = 0;
            match self.leapfrog(h, limit / 2) {
                Ok(()) => return h,
                Err(less) => flown = less,
            }
        }
        0.0
    }

    /// The first kick is made for the whole of `h`, so a flight that is cut short must be undone.
    /// The error is how far it got.
    fn leapfrog(&mut self, h: f64, limit: u64) -> std::result::Result<(), f64> {
        let (can_rest, drag) = (self.physics.can_rest(), self.physics.drag);
        self.checkpoint.clone_from(&self.bodies.motions);
        let (recorded, collisions) = (self.contacts.len(), self.drift.collisions);

        if can_rest {
            self.resting.gather(&scene!(self), h);
        }
        kick(&mut self.bodies, &self.forces.accelerations, drag, 0.5 * h);
        if can_rest {
            self.resting.before_flight(&mut scene!(self), h);
        }
        self.drift.forget_plans();
        let flown = self.drift.run(&mut scene!(self), h, limit);
        if flown < h {
            self.bodies.motions.clone_from(&self.checkpoint);
            self.neighbors.rebuild(&mut self.bodies, self.container);
            self.contacts.truncate(recorded);
            self.drift.collisions = collisions;
            return Err(flown);
        }
        self.forces.fresh = false;
        self.forces.refresh(&self.bodies, &self.physics);
        kick(&mut self.bodies, &self.forces.accelerations, drag, 0.5 * h);
        if can_rest {
            self.resting.after_flight(&mut scene!(self), &self.drift, h);
        }
        Ok(())
    }
}

/// Solves dv/dt = a − drag v exactly, so that any drag is stable and gives the true terminal speed.
fn kick(bodies: &mut Bodies, accelerations: &[DVec3], drag: f64, time: f64) {
    let lost = -libm::expm1(-drag * time);
    let gained = if lost > 0.0 { lost / drag } else { time };
    for (slot, motion) in bodies.motions.iter_mut().enumerate() {
        let velocity =
            motion.velocity * (1.0 - lost) + accelerations.get(slot).map_or(DVec3::ZERO, |a| a * gained);
        // A speed that decays for ever would reach the subnormal numbers, which are slow and imprecise.
        motion.velocity = if velocity.abs().max_element() < 1e-60 { DVec3::ZERO } else { velocity };
    }
}
