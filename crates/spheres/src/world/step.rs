//! A step: the impulses of the piles, a flight with its impacts, new forces, and a kick for their change.

use super::World;
use crate::bodies::{Bodies, State, damp, turned};
use crate::context::Context;
use crate::flight::Flights;
use crate::pile::{overlap, sleep};
use crate::{LARGEST, MAX_PENDING_CONTACTS, Stepper, gas, naive};
use glam::DVec3;
use motionlab_base::{Error, Result, check};
use std::ops::RangeInclusive;

/// The work that one call may do, in tests of a pair.
const WORK: u64 = 42_000_000;
/// A step is split when a typical acceleration × dt² is more than this share of the container.
const LONGEST_FALL: f64 = 0.25;
/// It is also split when, for spheres that may lie on each other, that is more than this share of their radius.
const LONGEST_SAG: f64 = 0.03;
/// The most pieces that a step is split into for that reason, before there is a pile and after.
const MOST_PIECES: (f64, f64) = (15.5, 63.5);
/// The most radians that scenery turns in one piece. A longer turn bends each path, as the scenery sees it, so far
/// that the hierarchy would rule out none of a mesh.
const LONGEST_TURN: f64 = 0.1;
/// Shorter steps than this are not taken. Dividing by one would overflow.
const SHORTEST_STEP: f64 = 1e-100;
/// How often each Verlet list is renewed, on average, before the first sort and between the last ones.
pub(super) const RENEWALS_PER_SORT: RangeInclusive<usize> = 4..=64;

/// How drag and a constant acceleration act over a step. Splitting them like this is exact for the velocity, so any
/// drag is stable and gives the true terminal speed.
struct Drag {
    /// What is left of a velocity after half of the step.
    decay: f64,
    /// The velocity that a unit of acceleration gives in half of the step.
    gain: f64,
    /// The share of the acceleration that bends the flight.
    in_flight: f64,
    /// The velocity that a unit of acceleration must still give after the flight.
    remainder: f64,
}

impl Drag {
    fn new(rate: f64, h: f64) -> Self {
        let lost = -libm::expm1(-0.5 * rate * h);
        let gain = if lost > 0.0 { lost / rate } else { 0.5 * h };
        Self { decay: 1.0 - lost, gain, in_flight: gain / (0.5 * h), remainder: lost * gain }
    }
}

impl World {
    /// Advances by `dt`, and returns the time simulated. That is less than `dt` only when the limit on the
    /// work in one call was reached: at an enormous speed or `dt`, or in a jam with no room to move.
    ///
    /// Flight under uniform gravity is exact. With other forces this is one step of velocity Verlet, whose error grows
    /// as `dt`². It is split only if spheres would fall across much of the container, or a pile sink far into itself.
    pub fn step(&mut self, dt: f64) -> Result<f64> {
        check::within("dt", dt, 0.0, LARGEST)?;
        if self.recording && self.contacts.len() >= MAX_PENDING_CONTACTS {
            let problem =
                format!("has recorded {MAX_PENDING_CONTACTS} contacts: take them before the next step");
            return Err(Error::limit("record_contacts", problem));
        }
        if dt < SHORTEST_STEP {
            return Ok(dt);
        }
        self.sort_when_due();
        let bodies = &self.bodies;
        self.scenery.end_passing(|id| {
            bodies.slot(id).ok().map(|slot| (bodies.motions[slot].position, bodies.motions[slot].radius))
        });
        self.scenery.start_step(dt);
        let done = if self.is_empty() { dt } else { self.move_spheres(dt) };
        self.scenery.end_step(done == dt);
        Ok(done)
    }

    fn move_spheres(&mut self, dt: f64) -> f64 {
        let physics = &self.physics;
        let is_plain_gas =
            !physics.has_forces() && !physics.dissipates(self.friction) && self.scenery.is_empty();
        if is_plain_gas && physics.stepper == Stepper::Careful {
            let mut calendar = std::mem::take(&mut self.calendar);
            let flown = gas::step(&mut self.context(0), &mut calendar, dt, WORK);
            self.calendar = calendar;
            self.turn(|_| flown);
            return flown;
        }
        if self.scenery.top_speed == 0.0 && self.bodies.properties.iter().all(|p| p.is_asleep || p.is_fixed())
        {
            self.turn(|_| dt);
            return dt;
        }
        self.calendar = Default::default();
        self.neighbors.keep_order();
        self.refresh_coupling();
        self.forces.work = 0;
        if self.physics.stepper == Stepper::Naive {
            naive::step(&mut self.context(0), dt);
            self.turn(|_| dt);
            self.moved();
            return dt;
        }

        let fastest_turn = self.scenery.items.iter().map(|item| item.turn_rate()).fold(0.0, f64::max);
        let (mut done, mut work) = (0.0, 0);
        while work + self.forces.work < WORK {
            let pieces =
                ((dt - done) / self.longest_step(dt).min(LONGEST_TURN / fastest_turn)).ceil().max(1.0);
            let h = (dt - done) / pieces;
            let flown = self.substep(h, &mut work);
            if flown < h {
                return done + flown;
            } else if pieces == 1.0 {
                return dt;
            }
            done += h;
        }
        done
    }

    /// Spheres wander away from those beside them in memory. Sorting again also refits the neighbour lookup.
    fn sort_when_due(&mut self) {
        if self.neighbors.renewals as usize > self.renewals_per_sort * self.len() {
            self.renewals_per_sort = (4 * self.renewals_per_sort).min(*RENEWALS_PER_SORT.end());
            self.neighbors.sort(&mut self.bodies, self.container);
            self.moved();
        }
    }

    /// Uniform gravity needs no sum, and only its potential energy goes stale.
    fn refresh_coupling(&mut self) {
        if self.physics.is_coupled() || !self.forces.accelerations.is_empty() {
            self.forces.refresh(&self.bodies, &self.physics);
        }
    }

    fn longest_step(&self, dt: f64) -> f64 {
        let (accelerations, gravity) = (&self.forces.accelerations, self.physics.gravity);
        let is_coupled = !accelerations.is_empty();
        if !is_coupled && (gravity == DVec3::ZERO || !self.physics.dissipates(self.friction)) {
            return f64::INFINITY;
        }
        let (mut pull, mut squeeze, mut squeezed, mut has_pile) = (0.0, 0.0, 0.0, false);
        for (slot, properties) in
            self.bodies.properties.iter().enumerate().filter(|(_, properties)| !properties.is_fixed())
        {
            let size = accelerations.get(slot).unwrap_or(&gravity).abs().max_element();
            pull += size;
            has_pile |= properties.is_piled_and_awake();
            // Each piece costs a sum of the forces, so with coupling only the spheres that are in a pile count.
            if properties.state == State::Piled || !is_coupled {
                (squeeze, squeezed) = (squeeze + size / self.bodies.motions[slot].radius, squeezed + 1.0);
            }
        }
        let room = LONGEST_FALL * self.container.half_size().max_element();
        let for_fall = if is_coupled { (room * self.len() as f64 / pull).sqrt() } else { f64::INFINITY };
        let for_pile = if squeeze > 0.0 { (LONGEST_SAG * squeezed / squeeze).sqrt() } else { f64::INFINITY };
        for_fall.min(for_pile.max(dt / if has_pile { MOST_PIECES.1 } else { MOST_PIECES.0 }))
    }

    /// Advances by `h`, or until `work` passes its limit, and returns the time simulated.
    fn substep(&mut self, h: f64, work: &mut u64) -> f64 {
        let drag = Drag::new(self.physics.drag, h);
        let mut pile = std::mem::take(&mut self.pile);
        let context = &mut self.context(*work);
        sleep::wake_the_stirred(context, h);
        pile.solve(context, h, |context, slot| {
            let pull = context.pull(slot) * (drag.gain * (1.0 + drag.decay));
            let Bodies { motions, spins, .. } = &mut *context.bodies;
            damp(&mut motions[slot], spins.get_mut(slot), drag.decay * drag.decay, pull);
        });
        let was_piled: Vec<bool> = context
            .bodies
            .properties
            .iter()
            .map(|p| matches!(p.state, State::Piled | State::Leaving))
            .collect();
        if drag.decay < 1.0 {
            let Bodies { motions, spins, .. } = &mut *context.bodies;
            for slot in (0..was_piled.len()).filter(|&slot| !was_piled[slot]) {
                damp(&mut motions[slot], spins.get_mut(slot), drag.decay, DVec3::ZERO);
            }
        }
        // A pile spins steadily through the step. Other spheres turn by the mean of their spins at its two ends.
        turn(context, |slot| if was_piled[slot] { 0.0 } else { 0.5 * h });

        let mut flights = Flights::new(context, h, drag.in_flight);
        let flown = flights.run(context, WORK.max(context.work + WORK / 2));
        let is_loose = |slot: &u32| {
            flights.is_piled(*slot as usize) && !context.bodies.properties[*slot as usize].is_asleep
        };
        let piled = (0..was_piled.len() as u32).filter(is_loose).collect();
        overlap::undo(context, piled, flown);

        // Velocity Verlet's last kick: the flight had the old forces throughout, and half of that is exchanged.
        let exchanged = if context.accelerations.is_empty() { 0.0 } else { drag.gain * flown / h };
        if exchanged > 0.0 || drag.decay < 1.0 {
            context.damp_each(|slot, properties| {
                let (decay, remainder) =
                    if was_piled[slot] { (1.0, 0.0) } else { (drag.decay, drag.remainder) };
                (!flights.is_still(slot) && !properties.is_asleep).then_some((decay, remainder - exchanged))
            });
        }
        *work = context.work;
        self.pile = pile;
        self.forces.fresh = false;
        self.refresh_coupling();
        self.carries_forces = self.physics.is_coupled();
        let context = &mut self.context(*work);
        if exchanged > 0.0 {
            context.damp_each(|slot, _| (!flights.is_still(slot)).then_some((1.0, exchanged)));
        }

        flights.finish(context, flown);
        turn(context, |slot| if was_piled[slot] { flown } else { flown - 0.5 * h });
        sleep::settle_lone_spheres(context, flown);
        context.scenery.advance(flown);
        *work = context.work;
        flown
    }

    fn turn(&mut self, time: impl Fn(usize) -> f64) {
        turn(&mut self.context(0), time);
    }
}

/// Turns each sphere by its spin, for the time that is given for its slot.
fn turn(context: &mut Context, time: impl Fn(usize) -> f64) {
    for (slot, spin) in context.bodies.spins.iter_mut().enumerate() {
        spin.orientation = turned(spin.orientation, spin.velocity * time(slot));
    }
}
