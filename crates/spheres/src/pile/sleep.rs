//! Spheres that have come to rest are left out of the steps until something disturbs them.
//!
//! An *island* of spheres that touch falls asleep when nearly all of them are quiet. In a pile of thousands one is
//! nearly always slipping into a hollow, so those few stay awake, and lean on the sleepers as if these were fixed. A weak
//! disturbance wakes a patch round itself, and a strong one the whole island.
//!
//! A sphere that spins like a top, with nothing to slow it, goes on spinning in its sleep.

use super::solver::Solver;
use super::{Members, may_meet};
use crate::bodies::{Motion, State, line_of_centers};
use crate::context::Context;
use glam::DVec3;

/// A sphere in a pile is quiet below this share of √(g r), which is about the speed of a fall through its radius.
const QUIET_IN_A_PILE: f64 = 0.02;
/// A sphere on its own could glide for ever, so it is quiet only when its motion is rounding.
const QUIET_ALONE: f64 = 1e-9;
/// A sphere may sleep after it has been quiet for this many times √(r / g).
const QUIET_TIME: f32 = 4.0;
/// Waking spreads across gaps of up to this many radii.
const WAKING_GAP: f64 = 0.1;
/// A spinning sphere may be rubbing on whatever is within this many radii.
const RUBBING_GAP: f64 = 1e-3;
/// How many spheres a weak disturbance wakes.
const PATCH: usize = 16;
/// An island may fall asleep with one restless sphere in this many.
const QUIET_FOR_EACH_RESTLESS: i32 = 50;

impl Context<'_> {
    fn quiet_speed2(&self, radius: f64, limit: f64) -> f64 {
        limit * limit * self.physics.gravity.length() * radius
    }

    /// Counts a step of `h` at a speed toward a sphere's time of quiet, and returns whether that is long enough.
    fn stays_quiet(&mut self, slot: usize, speed2: f64, limit: f64, h: f64) -> bool {
        let (gravity, radius) = (self.physics.gravity.length(), self.bodies.motions[slot].radius);
        let quiet_speed2 = self.quiet_speed2(radius, limit);
        let quiet = &mut self.bodies.properties[slot].quiet;
        *quiet = if speed2 <= quiet_speed2 {
            *quiet + (h * (gravity / radius).sqrt()).min(1.0) as f32
        } else {
            0.0
        };
        *quiet >= QUIET_TIME
    }

    /// Puts a quiet sphere to sleep, unless it has a spin above `limit` that friction or drag is still taking away.
    fn try_to_sleep(&mut self, slot: usize, limit: f64) -> bool {
        let radius = self.bodies.motions[slot].radius;
        let (rim, quiet2) = (self.bodies.spin(slot) * radius, self.quiet_speed2(radius, limit));
        if rim.length_squared() > quiet2 {
            if self.physics.drag > 0.0 || (self.friction > 0.0 && self.rubs(slot, rim, quiet2)) {
                return false;
            }
        } else if let Some(spin) = self.bodies.spins.get_mut(slot) {
            spin.velocity = DVec3::ZERO;
        }
        self.bodies.properties[slot].is_asleep = true;
        self.bodies.motions[slot].velocity = DVec3::ZERO;
        true
    }

    /// Whether a spin moves a sphere's skin, where it touches anything, at more than the root of `speed2`.
    fn rubs(&mut self, slot: usize, rim: DVec3, speed2: f64) -> bool {
        let (this, mut touches) = (self.bodies.motions[slot], vec![]);
        let margin = RUBBING_GAP * this.radius;
        self.find_touches(slot, margin, 0.0, &mut touches);
        let others = self.neighbors.of(slot).iter().map(|&other| &self.bodies.motions[other as usize]);
        others
            .map(|other| line_of_centers(&this, other))
            .chain(touches.iter().map(|touch| (touch.normal, touch.gap)))
            .any(|(normal, gap)| gap <= margin && rim.cross(normal).length_squared() > speed2)
    }

    /// Wakes a sphere, and the islands that it touches.
    pub fn wake_around(&mut self, slot: usize) {
        self.wake_nearest(slot, usize::MAX);
    }

    /// Wakes the islands that a sphere touched before it was moved away.
    pub fn wake_near(&mut self, old: &Motion) {
        for slot in self.neighbors.near(old.position, (1.0 + WAKING_GAP) * old.radius).0.to_vec() {
            let slot = slot as usize;
            if self.bodies.properties[slot].is_asleep && is_in_waking_reach(old, &self.bodies.motions[slot]) {
                self.wake_around(slot);
            }
        }
    }

    /// Wakes a sleeper that another sphere is disturbing. The disturbance is strong if that sphere has the momentum
    /// to lift the sleeper by about its radius.
    pub fn disturb(&mut self, sleeper: usize, by: usize) {
        let (motions, properties) = (&self.bodies.motions, &self.bodies.properties);
        let speed = motions[by].velocity.length() * properties[by].mass * properties[sleeper].inverse_mass;
        let is_strong = speed * speed > self.physics.gravity.length() * motions[sleeper].radius;
        self.wake_nearest(sleeper, if is_strong { usize::MAX } else { PATCH });
    }

    /// Wakes about `count` spheres, breadth first from `slot`.
    fn wake_nearest(&mut self, slot: usize, count: usize) {
        let (motions, properties) = (&self.bodies.motions, &mut self.bodies.properties);
        properties[slot].wake();
        let (mut woken, mut next) = (vec![slot as u32], 0);
        while next < woken.len() && woken.len() < count {
            let a = woken[next] as usize;
            for b in self.neighbors.of(a).iter().map(|&b| b as usize) {
                if properties[b].is_asleep && is_in_waking_reach(&motions[a], &motions[b]) {
                    properties[b].wake();
                    woken.push(b as u32);
                }
            }
            self.work += 4 + self.neighbors.of(a).len() as u64;
            next += 1;
        }
    }
}

fn is_in_waking_reach(a: &Motion, b: &Motion) -> bool {
    let reach = a.radius + b.radius + WAKING_GAP * a.radius.min(b.radius);
    a.position.distance_squared(b.position) <= reach * reach
}

/// Wakes the spheres that moving scenery touches, or may within a step of `h`.
pub fn wake_the_stirred(context: &mut Context, h: f64) {
    if context.scenery.top_speed == 0.0 {
        return;
    }
    for slot in 0..context.bodies.len() {
        let (Motion { position, radius, .. }, properties) =
            (context.bodies.motions[slot], &context.bodies.properties[slot]);
        let range = (1.0 + WAKING_GAP) * radius;
        if properties.is_asleep && context.scenery.may_stir(position, range) {
            let (scenery, mut is_near) = (&*context.scenery, false);
            scenery.near(properties.id, position, range + scenery.top_speed * h, 0.0, |item, _, _| {
                is_near |= scenery.items[item].is_moving()
            });
            if is_near {
                context.wake_around(slot);
            }
        }
    }
}

/// Has each restless sphere of a pile disturb the sleepers that it touches, or may meet in a step of `h`.
pub(super) fn wake_neighbors_of_the_restless(context: &mut Context, h: f64) {
    let is_restless = |slot: &usize| {
        let (Motion { velocity, radius, .. }, properties) =
            (context.bodies.motions[*slot], &context.bodies.properties[*slot]);
        properties.is_piled_and_awake()
            && velocity.length_squared() > context.quiet_speed2(radius, QUIET_IN_A_PILE)
    };
    for a in (0..context.bodies.len()).filter(is_restless).collect::<Vec<_>>() {
        for index in 0..context.neighbors.of(a).len() {
            let (b, motions) = (context.neighbors.of(a)[index] as usize, &context.bodies.motions);
            if context.bodies.properties[b].is_asleep
                && may_meet(&motions[a], &motions[b], context.contact_margin(a, h), h).1
            {
                context.disturb(b, a);
            }
        }
    }
}

/// Puts to sleep the quiet spheres of each island of a solve that has very few others.
pub(super) fn settle_islands(context: &mut Context, members: &Members, solver: &Solver, h: f64) {
    if !context.physics.lets_sleep(context.friction) {
        return;
    }
    let mut is_quiet = vec![false];
    for slot in members.slots.iter().map(|&slot| slot as usize) {
        let speed2 = context.bodies.motions[slot].velocity.length_squared();
        is_quiet.push(context.stays_quiet(slot, speed2, QUIET_IN_A_PILE, h));
    }
    if !is_quiet.contains(&true) {
        return;
    }
    // The islands are a forest of disjoint sets of bodies, in which the lowest number is the root. Moving scenery
    // joins an island to body 0, which keeps it awake.
    let mut parents: Vec<u32> = (0..is_quiet.len() as u32).collect();
    let root = |parents: &mut [u32], mut body: usize| {
        while parents[body] as usize != body {
            parents[body] = parents[parents[body] as usize];
            body = parents[body] as usize;
        }
        body
    };
    solver.for_each_row(|a, b, _| {
        let b = match members.touch(b).map(|index| members.surfaces[index]) {
            None => b,
            Some((_, true)) => 0,
            Some((_, false)) => return,
        };
        let (a, b) = (root(&mut parents, a), root(&mut parents, b));
        parents[a.max(b)] = a.min(b) as u32;
    });
    let mut votes = vec![0; parents.len()];
    for body in 1..parents.len() {
        votes[root(&mut parents, body)] += if is_quiet[body] { 1 } else { -QUIET_FOR_EACH_RESTLESS };
    }
    for body in (1..parents.len()).filter(|&body| is_quiet[body]) {
        let island = root(&mut parents, body);
        if island != 0 && votes[island] > 0 && context.try_to_sleep(members.slot(body), QUIET_IN_A_PILE) {
            context.bodies.properties[members.slot(body)].state = State::Piled;
        }
    }
}

/// Puts to sleep each sphere that has been lying on a surface by itself, after a step of `h`.
pub fn settle_lone_spheres(context: &mut Context, h: f64) {
    if !context.physics.lets_sleep(context.friction) {
        return;
    }
    for slot in 0..context.bodies.len() {
        let (Motion { position, velocity, radius, .. }, properties) =
            (context.bodies.motions[slot], &mut context.bodies.properties[slot]);
        match properties.state {
            _ if properties.is_asleep => {}
            State::Supported if !context.scenery.may_stir(position, 2.0 * radius) => {
                // One that is loose in a hollow of a sleeping pile has nowhere to go, and counts as part of it.
                let is_in_pile = context.neighbors.of(slot).iter().any(|&other| {
                    let other = &context.bodies.properties[other as usize];
                    other.is_asleep && other.state == State::Piled
                });
                let limit = if is_in_pile { QUIET_IN_A_PILE } else { QUIET_ALONE };
                if context.stays_quiet(slot, velocity.length_squared(), limit, h) {
                    context.try_to_sleep(slot, limit);
                }
            }
            State::Piled => {}
            _ => properties.quiet = 0.0,
        }
    }
}
