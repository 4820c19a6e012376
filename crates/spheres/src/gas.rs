//! The plain gas: elastic spheres in straight flight, with no forces, friction or scenery.
//!
//! Nothing in it depends on the length of a step, so a prediction holds from one step to the next.

use crate::bodies::{Bodies, Motion};
use crate::container::Wall;
use crate::context::Context;
use crate::events::{Calendar, Dynamics, Event};
use crate::impact::{Impact, on_course};
use glam::DVec3;

/// The flattest angle, in radians, at which a sphere leaves a curved wall. One that only grazed the wall would
/// hit it again at once, for ever.
const FLATTEST: f64 = 1e-4;
/// Up to this many spheres, prefetching costs more than it saves.
const FIT_IN_CACHE: usize = 16_000;

/// Flies for `duration`, or until the work passes `work_limit`. Returns the time flown.
pub fn step(context: &mut Context, calendar: &mut Calendar, duration: f64, work_limit: u64) -> f64 {
    let count = context.bodies.len();
    context.neighbors.neglect_order();
    let gas = &mut Gas(context);
    calendar.fill(gas, count);
    calendar.handle_virtual_events(gas, duration);
    let flown = calendar.run(gas, duration, work_limit);
    for motion in &mut context.bodies.motions {
        (motion.position, motion.time) = (motion.at(flown), 0.0);
    }
    flown
}

struct Gas<'a, 'w>(&'a mut Context<'w>);

impl Dynamics for Gas<'_, '_> {
    fn predict(&mut self, slot: usize, _now: f64) -> (f64, Event) {
        if self.is_fixed(slot) {
            // Whatever is going to hit it has predicted that.
            return (f64::INFINITY, Event::ListExpiry);
        }
        let Context { bodies, neighbors, container, work, .. } = &mut *self.0;
        let motions = &bodies.motions[..];
        let this = &motions[slot];
        let (mut soonest, mut event) = (neighbors.time_to_expiry(slot, this), Event::ListExpiry);
        // The container is convex, so a flight that ends inside it meets no wall.
        if !container.surely_holds(this.position + this.velocity * soonest, this.radius) {
            let (time, side) = container.next_hit(this.position, this.velocity, this.radius);
            if time <= soonest {
                (soonest, event) = (time, Event::Surface(side as u8));
            }
        }
        let others = neighbors.of(slot);
        for some in others.chunks(32) {
            let mut candidates = on_course(this, motions, some);
            while candidates != 0 {
                let other = some[candidates.trailing_zeros() as usize];
                candidates &= candidates - 1;
                if let Some(impact) = Impact::of(this, &motions[other as usize])
                    // The list is in no order, so a tie goes to the lower slot.
                    && (impact.delay < soonest
                        || impact.delay == soonest && matches!(event, Event::Sphere(rival) if other < rival))
                {
                    (soonest, event) = (impact.delay, Event::Sphere(other));
                }
            }
        }
        *work += 12 + others.len() as u64;
        (soonest, event)
    }

    fn advance(&mut self, slot: usize, now: f64) {
        self.0.bodies.motions[slot].advance_to(now);
    }

    fn handle(&mut self, slot: usize, event: Event, now: f64) {
        match event {
            Event::Sphere(other) => self.collide(slot, other as usize, now),
            Event::Surface(side) => self.hit_wall(slot, side.into()),
            Event::ListExpiry | Event::ArcEnd => self.0.renew_list(slot),
        }
    }

    /// Events come in no order of place, so in a large gas each would wait for one load after another. Wasm has no
    /// prefetch instruction, but the processor overlaps loads that do not depend on each other.
    fn prefetch(&self, slots: &[u32]) {
        let (Bodies { motions, properties, .. }, neighbors) = (&*self.0.bodies, &*self.0.neighbors);
        if motions.len() <= FIT_IN_CACHE {
            return;
        }
        let (slots, mut sink) = (slots.iter().map(|&slot| slot as usize), 0);
        for slot in slots.clone() {
            sink ^= motions[slot].time.to_bits() ^ properties[slot].inverse_mass.to_bits();
            sink ^= neighbors.bound(slot).skin.to_bits() ^ neighbors.of(slot).len() as u64;
        }
        for others in slots.clone().map(|slot| neighbors.of(slot)) {
            sink ^= u64::from(others.first().unwrap_or(&0) ^ others.last().unwrap_or(&0));
        }
        for slot in slots {
            neighbors.of(slot).iter().for_each(|&other| sink ^= motions[other as usize].time.to_bits());
        }
        std::hint::black_box(sink);
    }

    fn is_fixed(&self, slot: usize) -> bool {
        self.0.bodies.properties[slot].is_fixed()
    }

    fn work(&self) -> u64 {
        self.0.work
    }
}

impl Gas<'_, '_> {
    fn collide(&mut self, a: usize, b: usize, now: f64) {
        let Bodies { motions, properties, .. } = &mut *self.0.bodies;
        motions[b].advance_to(now);
        let normal = (motions[b].position - motions[a].position).normalize_or(DVec3::X);
        let approach = (motions[a].velocity - motions[b].velocity).dot(normal);
        let impulse =
            (approach + approach.max(0.0)) / (properties[a].inverse_mass + properties[b].inverse_mass);
        for (slot, push) in [(a, -impulse), (b, impulse)] {
            if !properties[slot].is_fixed() {
                motions[slot].velocity += normal * (push * properties[slot].inverse_mass);
            }
        }
        self.0.record_pair(a, b, impulse);
    }

    fn hit_wall(&mut self, slot: usize, side: usize) {
        let container = self.0.container;
        let Motion { position, velocity, radius, .. } = &mut self.0.bodies.motions[slot];
        *position = container.clamp(*position, *radius);
        let Wall { normal, play, .. } = container.wall(side, *position, *radius);
        let (before, approach) = (*velocity, velocity.dot(normal));
        let (mut along, mut away) = (before - normal * approach, approach.max(0.0));
        if play <= 1e-9 * *radius {
            // The sphere is wedged between this wall and the one opposite.
            away = 0.0;
            along *= f64::from(!container.is_curved());
        } else if container.is_curved() {
            let speed = (along.length_squared() + away * away).sqrt();
            if away < FLATTEST * speed {
                away = FLATTEST * speed;
                along = along.normalize_or_zero() * speed * (1.0 - FLATTEST * FLATTEST).sqrt();
            }
        }
        *velocity = along - normal * away;
        let impulse = velocity.distance(before) * self.0.bodies.properties[slot].mass;
        self.0.record_wall(slot, None, impulse);
    }
}
