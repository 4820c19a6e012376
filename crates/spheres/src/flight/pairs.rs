//! Impacts between two spheres that can move.

use super::{Flying, Mode, PILE_GIVE};
use crate::bodies::{Bodies, Motion, SLIP_GAIN, SPIN_GAIN, State, line_of_centers};
use crate::events::Dynamics;
use crate::impact::Impact;
use crate::timing::Path;

/// An impact is gentle if the forces would end the bounce within this height, in radii of the smaller sphere.
const GENTLE_HOP: f64 = 1e-3;
/// The deepest that elastic spheres sink into each other, in the same radii.
const ELASTIC_GIVE: f64 = 0.008;
/// After so many rattles, elastic spheres may sink so far into each other. The second is for those that a pile has
/// left overlapping already.
const JAMS: [(u16, f64); 2] = [(32, 0.5 * ELASTIC_GIVE), (256, 0.0095)];
/// After this many rattles, a sphere in a pile is taken to be as heavy as whatever hits it. A light sphere would
/// otherwise need thousands of impacts to pass a heavy one's momentum on to the floor.
const PINNED: u16 = 48;

impl Flying<'_, '_> {
    /// When sphere `a`, which is on `path`, hits `b`, if that is within `horizon`.
    pub(super) fn time_to_sphere(
        &self,
        a: usize,
        b: usize,
        path: &Path,
        now: f64,
        horizon: f64,
    ) -> Option<f64> {
        let (this, other) = (&self.context.bodies.motions[a], &self.context.bodies.motions[b]);
        let others = self.path(b, now);
        let (relative, smaller) =
            (others.relative_to(path), if this.radius < other.radius { this.radius } else { other.radius });
        let radius = other.radius - self.room_for_jam(a, b) * smaller;
        if others.acceleration == path.acceleration {
            // Spheres that fall alike meet as they would in straight flight.
            let other =
                Motion { position: others.position, velocity: others.velocity, radius, time: this.time };
            let impact = Impact::of(this, &other).filter(|impact| impact.delay <= horizon)?;
            return (!self.pile_gives(a, b, &impact, smaller, now)).then_some(impact.delay);
        }
        let reach = this.radius + other.radius;
        let time = relative.enters_ball(this.radius + radius, horizon)?;
        if self.can_pile {
            return Some(time);
        }
        // An elastic sphere that lies on another would bounce infinitely often. So a gentle impact is put off until
        // they have sunk a little and gathered speed. The bounce is still elastic, and no energy is lost.
        let contact = relative.after(time);
        let (distance, pressing) = (contact.position.length(), relative.acceleration.length());
        let speed = contact.velocity.dot(contact.position) / distance;
        if speed * speed > 2.0 * pressing * GENTLE_HOP * smaller {
            return Some(time);
        }
        let give = ELASTIC_GIVE * smaller;
        let sink = (0.5 * (give - (reach - distance))).max(give / 4096.0);
        relative.enters_ball(distance - sink, horizon)
    }

    /// Elastic spheres that exactly fill the space between two walls would pass a blow to and fro infinitely fast.
    /// So those that rattle are given this much room, in radii of the smaller.
    fn room_for_jam(&self, a: usize, b: usize) -> f64 {
        let (rattles, physics) =
            (self.flights.courses[a].rattles.max(self.flights.courses[b].rattles), self.context.physics);
        match JAMS.iter().rfind(|(least, _)| rattles >= *least) {
            Some(&(_, room)) if physics.restitution == 1.0 && (self.can_pile || physics.has_forces()) => room,
            _ => 0.0,
        }
    }

    /// Whether an impact within a pile is mild enough to be left to the end of the step.
    fn pile_gives(&self, a: usize, b: usize, impact: &Impact, smaller: f64, now: f64) -> bool {
        if self.mode(a) != Mode::Piled || self.mode(b) != Mode::Piled {
            return false;
        }
        let (give, end) = (PILE_GIVE * smaller, self.flights.end);
        // The floor under the allowance ends an inelastic collapse in a finite number of impacts.
        let allowed = (give - impact.depth).max(0.1 * give);
        impact.speed * (end - now - impact.delay) < allowed
            && self.context.physics.restitution * impact.speed <= self.context.pile_speed(a, end)
    }

    pub(super) fn collide(&mut self, a: usize, b: usize, now: f64) {
        self.advance(b, now);
        let pressing = self.acceleration(a).distance(self.acceleration(b));
        let motions = &self.context.bodies.motions;
        let smaller = motions[a].radius.min(motions[b].radius);
        if pressing > 0.0 && line_of_centers(&motions[a], &motions[b]).1 > GENTLE_HOP * smaller {
            // The search for the time of impact gave up early.
            return;
        }
        if self.context.bodies.properties[b].is_asleep {
            self.context.disturb(b, a);
        }
        let were_supported = [a, b].map(|slot| self.release(slot, now));
        let approach = self.exchange_momentum(a, b);
        for slot in [a, b] {
            self.count_impact(slot, now, approach);
            self.flights.courses[slot].wedged = 0;
        }
        let piles = self.can_pile && self.will_lie_together(a, b, approach, pressing * smaller);
        for (slot, was_supported) in [a, b].into_iter().zip(were_supported) {
            if piles {
                self.join_pile(slot, now);
            } else if was_supported {
                self.land(slot, now, true);
            }
        }
    }

    /// Applies the impulse of an impact, and returns the speed of approach before it.
    fn exchange_momentum(&mut self, a: usize, b: usize) -> f64 {
        let is_pinned =
            |slot: usize| self.mode(slot) == Mode::Piled && self.flights.courses[slot].rattles > PINNED;
        let pinned = [a, b].map(is_pinned);
        let (restitution, friction) = (self.context.physics.restitution, self.context.friction);
        let Bodies { motions, properties, spins, .. } = &mut *self.context.bodies;
        let (normal, _) = line_of_centers(&motions[a], &motions[b]);
        let relative = motions[a].velocity - motions[b].velocity;
        let approach = relative.dot(normal);
        if approach <= 0.0 {
            return 0.0;
        }
        let mut inverses = [a, b].map(|slot| properties[slot].inverse_mass);
        let heavier = inverses[0].min(inverses[1]);
        inverses
            .iter_mut()
            .zip(pinned)
            .filter(|(_, pinned)| *pinned && restitution < 1.0)
            .for_each(|(inverse, _)| *inverse = heavier);

        let push = (1.0 + restitution) * approach;
        let mut change = normal * push;
        if friction > 0.0 {
            let rims = spins[a].velocity * motions[a].radius + spins[b].velocity * motions[b].radius;
            let slip = relative - normal * approach + rims.cross(normal);
            change += (slip / SLIP_GAIN).clamp_length_max(friction * push);
        }
        let impulse = change / (inverses[0] + inverses[1]);
        for (slot, inverse, sign) in [(a, inverses[0], -1.0), (b, inverses[1], 1.0)] {
            motions[slot].velocity += impulse * (sign * inverse);
            if friction > 0.0 {
                spins[slot].velocity -= normal.cross(impulse) * (SPIN_GAIN * inverse / motions[slot].radius);
            }
        }
        self.context.record_pair(a, b, impulse.length());
        approach
    }

    /// Whether two spheres that have just met are about to meet again and again.
    /// `pressing` is their relative acceleration times the smaller radius.
    fn will_lie_together(&self, a: usize, b: usize, approach: f64, pressing: f64) -> bool {
        let restitution = self.context.physics.restitution;
        let rebound = restitution * approach;
        let rattles = f64::from(self.flights.courses[a].rattles.max(self.flights.courses[b].rattles));
        let is_slow = rebound <= self.context.pile_speed(a, self.flights.end);
        (pressing > 0.0 && rebound * rebound <= 2.0 * pressing * GENTLE_HOP)
            || (is_slow && (self.mode(a) == Mode::Piled || self.mode(b) == Mode::Piled))
            // Inelastic collapse, in which impacts come infinitely fast, takes about this many to set in.
            || (rattles - 3.0) * (1.0 - restitution) >= 2.0
    }

    fn join_pile(&mut self, slot: usize, now: f64) {
        if self.mode(slot) != Mode::Piled {
            let kick = self.pull(slot) * (self.flights.end - now);
            self.context.bodies.motions[slot].velocity += kick;
            self.flights.courses[slot].mode = Mode::Piled;
        }
        self.context.bodies.properties[slot].state = State::Piled;
    }
}
