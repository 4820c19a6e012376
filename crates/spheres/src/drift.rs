//! Straight flight from one collision to the next, each at its true time.
//!
//! Every sphere knows its own next event. Only those that fall within the step enter the queue, which so stays
//! small enough for the cache. An event whose partner has since changed course is dropped when its turn comes.

use crate::bodies::{Bodies, Motion};
use crate::container::Wall;
use crate::impact::{Impact, on_course};
use crate::neighbors::Neighbors;
use crate::{Contact, Container, Physics};
use glam::DVec3;
use std::cmp::Ordering;
use std::collections::BinaryHeap;

/// Spheres in a crowd may sink this far into each other, in radii of the smaller, before it is an impact.
/// Without that, inelastic spheres collide infinitely often in a finite time.
pub const GIVE: f64 = 0.008;
/// A sphere is in a crowd after this many impacts in one step.
const CROWDED_HITS: u32 = 8;
/// The flattest angle, in radians, at which a sphere leaves a curved wall. Flatter would never end.
const FLATTEST: f64 = 1e-4;

const LIST_EXPIRY: u32 = u32::MAX;
/// A wall's side is added to this.
const WALL: u32 = u32::MAX - 3;

#[derive(Clone, Copy, Debug, Default)]
struct Plan {
    /// A slot, a wall, or the expiry of its Verlet list.
    partner: u32,
    /// The partner's `hits` when this was planned.
    partner_hits: u32,
    /// Changes of course since everything was last planned.
    hits: u32,
}

/// An entry of the queue. The earliest is the greatest.
#[derive(Clone, Copy, Debug, Eq)]
struct Due {
    /// Times are never negative, so their bits sort as they do.
    time: u64,
    slot: u32,
}

impl Ord for Due {
    fn cmp(&self, other: &Self) -> Ordering {
        other.time.cmp(&self.time)
    }
}

impl PartialOrd for Due {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Due {
    fn eq(&self, other: &Self) -> bool {
        self.time == other.time
    }
}

/// What a flight moves and reads.
pub struct Scene<'a> {
    pub bodies: &'a mut Bodies,
    pub neighbors: &'a mut Neighbors,
    pub container: Container,
    pub physics: &'a Physics,
    /// By slot. Empty without forces.
    pub accelerations: &'a [DVec3],
    pub contacts: Option<&'a mut Vec<Contact>>,
}

impl Scene<'_> {
    pub fn acceleration(&self, slot: usize) -> DVec3 {
        self.accelerations.get(slot).copied().unwrap_or_default()
    }

    pub fn record(&mut self, a: usize, b: Option<usize>, impulse: f64) {
        if let Some(contacts) = &mut self.contacts {
            let id = |slot: usize| self.bodies.properties[slot].id;
            contacts.push(Contact::new(id(a), b.map(id), impulse));
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Drift {
    /// By slot, from the start of the step. Empty when everything must be planned afresh.
    times: Vec<f64>,
    plans: Vec<Plan>,
    queue: BinaryHeap<Due>,
    now: f64,
    end: f64,
    /// Whether crowded spheres may overlap a little. That depends on the step, so such plans last for one step only.
    giving: bool,
    /// In tests of a pair, or the like.
    pub work: u64,
    /// Impacts between spheres, ever.
    pub collisions: u64,
}

impl Drift {
    /// Call after any change to the spheres from outside.
    pub fn forget_plans(&mut self) {
        self.times.clear();
    }

    /// Whether a sphere met anything in the last flight that was planned afresh.
    pub fn was_hit(&self, slot: usize) -> bool {
        self.plans[slot].hits > 0
    }

    /// Flies for `duration`, or until `self.work` passes `work_limit`. Returns the time flown.
    pub fn run(&mut self, scene: &mut Scene, duration: f64, work_limit: u64) -> f64 {
        let count = scene.bodies.len();
        (self.now, self.end, self.giving) = (0.0, duration, scene.physics.can_rest());
        if self.times.is_empty() {
            self.times.resize(count, 0.0);
            self.plans.clear();
            self.plans.resize(count, Plan::default());
            (0..count).for_each(|slot| self.plan(scene, slot));
        }
        self.handle_virtual_events(scene);
        self.refill_queue();

        let mut flown = duration;
        while let Some(Due { time, slot }) = self.queue.pop() {
            let slot = slot as usize;
            if self.times[slot].to_bits() != time {
                continue;
            }
            self.now = self.times[slot];
            if self.work > work_limit {
                flown = self.now;
                break;
            }
            self.handle(scene, slot);
            if self.queue.len() > 2 * count + 1024 {
                self.refill_queue();
            }
        }

        for (motion, time) in scene.bodies.motions.iter_mut().zip(&mut self.times) {
            (motion.position, motion.time) = (motion.at(flown), 0.0);
            *time -= flown;
        }
        flown
    }

    /// Most events change no course: they renew a Verlet list, or drop a plan that is out of date. Doing those of
    /// this step early, in the order of memory, spares the queue and the cache.
    fn handle_virtual_events(&mut self, scene: &mut Scene) {
        for slot in 0..self.times.len() {
            if self.times[slot] > self.end {
                continue;
            }
            let Plan { partner, partner_hits, .. } = self.plans[slot];
            match partner {
                LIST_EXPIRY => self.renew(scene, slot),
                WALL.. => continue,
                _ if self.plans[partner as usize].hits == partner_hits => continue,
                _ => {}
            }
            self.plan(scene, slot);
        }
    }

    fn renew(&mut self, scene: &mut Scene, slot: usize) {
        self.work += 20 + scene.neighbors.renew(scene.bodies, slot) as u64;
    }

    fn refill_queue(&mut self) {
        let mut entries = std::mem::take(&mut self.queue).into_vec();
        entries.clear();
        let due = self.times.iter().enumerate().filter(|(_, time)| **time <= self.end);
        entries.extend(due.map(|(slot, time)| Due { time: time.to_bits(), slot: slot as u32 }));
        self.queue = entries.into();
    }

    fn handle(&mut self, scene: &mut Scene, slot: usize) {
        scene.bodies.motions[slot].advance_to(self.now);
        let Plan { partner, partner_hits, .. } = self.plans[slot];
        match partner {
            LIST_EXPIRY => self.renew(scene, slot),
            WALL.. => self.hit_wall(scene, slot, (partner - WALL) as usize),
            _ if self.plans[partner as usize].hits == partner_hits => {
                self.collide(scene, slot, partner as usize);
                self.schedule(scene, partner as usize);
            }
            _ => {}
        }
        self.schedule(scene, slot);
    }

    fn schedule(&mut self, scene: &Scene, slot: usize) {
        self.plan(scene, slot);
        if self.times[slot] <= self.end {
            self.queue.push(Due { time: self.times[slot].to_bits(), slot: slot as u32 });
        }
    }

    /// Finds the next event of a sphere whose time is now.
    fn plan(&mut self, scene: &Scene, slot: usize) {
        let motions = &scene.bodies.motions[..];
        let this = &motions[slot];
        if scene.bodies.properties[slot].is_fixed() {
            // Whatever is going to hit it has planned that.
            self.times[slot] = f64::INFINITY;
            return;
        }
        let (mut soonest, mut partner) = (scene.neighbors.time_to_expiry(slot, this), LIST_EXPIRY);
        // The container is convex, so a flight that ends inside it meets no wall.
        if !scene.container.surely_holds(this.position + this.velocity * soonest, this.radius) {
            let (time, side) = scene.container.next_hit(this.position, this.velocity, this.radius);
            if time <= soonest {
                (soonest, partner) = (time, WALL + side as u32);
            }
        }
        let neighbors = scene.neighbors.of(slot);
        for some in neighbors.chunks(32) {
            let mut candidates = on_course(this, motions, some);
            while candidates != 0 {
                let other = some[candidates.trailing_zeros() as usize];
                candidates &= candidates - 1;
                if let Some(impact) = Impact::of(this, &motions[other as usize])
                    && impact.delay < soonest
                    && !(self.giving && self.gives(scene.bodies, slot, other as usize, &impact))
                {
                    (soonest, partner) = (impact.delay, other);
                }
            }
        }
        self.work += 12 + neighbors.len() as u64;

        let partner_hits = self.plans.get(partner as usize).map_or(0, |plan| plan.hits);
        self.plans[slot] = Plan { partner, partner_hits, ..self.plans[slot] };
        self.times[slot] = self.now + soonest;
    }

    /// Whether an impact is gentle enough to be left to the resting contacts of the next step.
    fn gives(&self, bodies: &Bodies, a: usize, b: usize, impact: &Impact) -> bool {
        let crowded = |slot: usize| bodies.properties[slot].crowded || self.plans[slot].hits >= CROWDED_HITS;
        let give = GIVE * bodies.motions[a].radius.min(bodies.motions[b].radius);
        // Half of what is left, so that no number of steps uses it up, but never so little that time stops.
        let allowed = (0.5 * (give - impact.depth)).max(give / 4096.0);
        impact.speed * (self.end - self.now - impact.delay) < allowed && (crowded(a) || crowded(b))
    }

    /// Leapfrog flies at the velocity of mid-step. This is what the true velocity now has on top of that.
    /// Bouncing the true one keeps the energy exactly under uniform gravity.
    fn lag(&self, scene: &Scene, slot: usize) -> DVec3 {
        match scene.accelerations.get(slot) {
            Some(&a) if !scene.bodies.properties[slot].supported => a * (self.now - 0.5 * self.end),
            _ => DVec3::ZERO,
        }
    }

    fn collide(&mut self, scene: &mut Scene, a: usize, b: usize) {
        let lag = self.lag(scene, a) - self.lag(scene, b);
        let Bodies { motions, properties, .. } = &mut *scene.bodies;
        motions[b].advance_to(self.now);
        let normal = (motions[b].position - motions[a].position).normalize_or(DVec3::X);
        let approach = (motions[a].velocity - motions[b].velocity).dot(normal);
        let change = approach + rebound(approach, lag.dot(normal), scene.physics.restitution);
        let impulse = change / (properties[a].inverse_mass + properties[b].inverse_mass);
        for (slot, push) in [(a, -impulse), (b, impulse)] {
            if !properties[slot].is_fixed() {
                motions[slot].velocity += normal * (push * properties[slot].inverse_mass);
                self.plans[slot].hits = self.plans[slot].hits.wrapping_add(1);
            }
        }
        self.collisions += 1;
        scene.record(a, Some(b), impulse);
    }

    fn hit_wall(&mut self, scene: &mut Scene, slot: usize, side: usize) {
        let lag = self.lag(scene, slot);
        let Motion { position, velocity, radius, .. } = &mut scene.bodies.motions[slot];
        *position = scene.container.clamp(*position, *radius);
        let Wall { normal, play, .. } = scene.container.wall(side, *position, *radius);
        let (before, approach) = (*velocity, velocity.dot(normal));
        let mut along = before - normal * approach;
        let mut away = rebound(approach, lag.dot(normal), scene.physics.wall_restitution);
        if play <= 1e-9 * *radius {
            // It is wedged between this wall and the one opposite.
            away = 0.0;
            along *= f64::from(!scene.container.is_curved());
        } else if scene.container.is_curved() {
            let speed = (along.length_squared() + away * away).sqrt();
            // A sphere that may slide takes a chord that lasts the step out.
            let chord = (0.501 * speed * (self.end - self.now) / play).clamp(1e-7, 0.05);
            let angle = if self.giving { chord } else { FLATTEST };
            if away < angle * speed {
                away = angle * speed;
                along = along.normalize_or_zero() * speed * (1.0 - angle * angle).sqrt();
            }
        }
        *velocity = along - normal * away;
        let impulse = velocity.distance(before) * scene.bodies.properties[slot].mass;
        self.plans[slot].hits = self.plans[slot].hits.wrapping_add(1);
        scene.record(slot, None, impulse);
    }
}

/// The flight speed of parting, for a flight speed of `approach` whose true speed is `lag` more.
fn rebound(approach: f64, lag: f64, restitution: f64) -> f64 {
    (restitution * (approach + lag) + lag).max(0.0)
}
