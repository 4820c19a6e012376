//! Spheres that lie on each other.
//!
//! Inelastic spheres can collide infinitely often in a finite time. Those that are about to therefore join a *pile*,
//! which takes a semi-implicit Euler step: the spheres are given the whole step's acceleration, and then the impulses
//! with which a straight flight presses nothing into anything (speculative contacts). Flight catches whatever fast
//! impacts those miss, and `overlap` undoes the slow remainder.

mod gather;
pub mod overlap;
pub mod sleep;
mod solver;

use crate::bodies::{Bodies, Motion, Properties, State, line_of_centers};
use crate::context::Context;
use crate::stored::StoredWarmStart;
use crate::surfaces::{Surface, Touch};
use glam::DVec3;
use motionlab_base::Result;
use motionlab_base::snapshot::require;
use solver::{Effort, Row, Solver};

/// Overlap, in radii, that is left alone, so that a tight pack is not pushed against itself for ever.
const SLOP: f64 = 0.002;
/// The share of a deeper overlap that one step undoes.
const RECOVERY: f64 = 0.2;
/// A gap, in radii, across which spheres at rest are still given a contact.
const NEAR: f64 = 0.008;

/// What a contact of the last step is remembered by. Starting from its force (warm starting) is what lets a tall pile
/// stand with few sweeps in a step.
#[derive(Clone, Copy, Debug, Default)]
struct Remembered {
    /// The other sphere's id, or a number for the surface.
    key: u32,
    /// The relative acceleration that the contact gave.
    acceleration: [f32; 3],
}

/// What lasts from one step to the next.
#[derive(Clone, Debug, Default)]
pub struct Pile {
    /// Grouped by the sphere that holds each: see `Properties::held`.
    memory: Vec<Remembered>,
}

/// The spheres and surfaces of one solve. The solver's bodies are the spheres, from 1, and then a body for each touch.
struct Members {
    slots: Vec<u32>,
    /// The surface of each touch, and whether it is moving.
    surfaces: Vec<(Surface, bool)>,
    /// The smallest radius.
    unit: f64,
}

/// What a body of the solver stands for.
#[derive(Clone, Copy)]
enum Member {
    Sphere(usize),
    Surface(Surface),
}

impl Members {
    fn slot(&self, body: usize) -> usize {
        self.slots[body - 1] as usize
    }

    /// The index of the touch that a body stands for, unless it is a sphere.
    fn touch(&self, body: usize) -> Option<usize> {
        body.checked_sub(1 + self.slots.len())
    }

    fn get(&self, body: usize) -> Member {
        match self.touch(body) {
            None => Member::Sphere(self.slot(body)),
            Some(index) => Member::Surface(self.surfaces[index].0),
        }
    }
}

impl Context<'_> {
    /// A sphere in a pile that would rebound at up to this speed, in a step of `h`, is only settling, and does not bounce.
    pub fn pile_speed(&self, slot: usize, h: f64) -> f64 {
        2.0 * self.pull(slot).abs().max_element() * h + NEAR * self.bodies.motions[slot].radius / h
    }

    /// The gap that a sphere may close in a step of `h`, beyond what its present approach will.
    fn contact_margin(&self, slot: usize, h: f64) -> f64 {
        self.pull(slot).abs().max_element() * h * h + NEAR * self.bodies.motions[slot].radius
    }

    /// Two numbers are alike only by chance, and then the worst result is a poor first guess.
    fn surface_key(&self, surface: Surface) -> u32 {
        match surface {
            Surface::Wall(wall) => !u32::from(wall),
            Surface::Fixed(slot) => self.bodies.properties[slot as usize].id,
            Surface::Scenery(item, piece) => {
                let id = self.scenery.items[item as usize].id;
                !(6 + (id.wrapping_mul(0x9e37_79b1).wrapping_add(piece) & 0x3fff_ffff))
            }
        }
    }
}

/// How well to solve the piles of a world with `count` spheres. A small one can afford many sweeps, which heavy spheres
/// on light ones need.
fn effort(count: usize) -> Effort {
    Effort { tolerance: (5e-7 * count as f32).min(1e-3), most_sweeps: (40_000 / count).clamp(20, 400) }
}

/// Two spheres' speed of approach times their distance, and whether they may come within `margin` in a step of `h`.
fn may_meet(this: &Motion, other: &Motion, margin: f64, h: f64) -> (f64, bool) {
    let (offset, relative) = (other.position - this.position, this.velocity - other.velocity);
    let (distance2, closing) = (offset.length_squared(), offset.dot(relative));
    // The squared distance falls by at most twice `closing` for each unit of time.
    let reach = this.radius + other.radius + margin;
    (closing, distance2 - (closing + closing.abs()) * h <= reach * reach)
}

impl Pile {
    pub fn store(&self, bodies: &Bodies) -> Vec<StoredWarmStart> {
        let held = bodies.properties.iter().flat_map(|properties| &self.memory[properties.held()]);
        held.map(|&Remembered { key, acceleration }| StoredWarmStart { key, acceleration }).collect()
    }

    /// Each sphere already says which of `stored` it holds.
    pub fn from_stored(stored: Vec<StoredWarmStart>, bodies: &Bodies) -> Result<Self> {
        let held = bodies.properties.last().map_or(0, |properties| properties.held().end);
        require(stored.len() == held, "its warm starts are not those of its spheres")?;
        let are_finite = stored.iter().flat_map(|start| start.acceleration).all(f32::is_finite);
        require(are_finite, "a warm start is not finite")?;
        let remembered = |StoredWarmStart { key, acceleration }| Remembered { key, acceleration };
        Ok(Self { memory: stored.into_iter().map(remembered).collect() })
    }

    /// Gives the piled spheres their velocities for a straight flight of `h`. `kick` gives one the step's forces.
    pub fn solve(&mut self, context: &mut Context, h: f64, kick: impl Fn(&mut Context, usize)) {
        if !context.bodies.properties.iter().any(Properties::is_piled_and_awake) {
            return;
        }
        let has_sleepers = context.bodies.properties.iter().any(|properties| properties.is_asleep);
        if has_sleepers {
            sleep::wake_neighbors_of_the_restless(context, h);
        }
        let properties = &context.bodies.properties;
        let slots: Vec<u32> = (0..properties.len() as u32)
            .filter(|&slot| properties[slot as usize].is_piled_and_awake())
            .collect();
        let unit = slots
            .iter()
            .map(|&slot| context.bodies.motions[slot as usize].radius)
            .fold(f64::INFINITY, f64::min);
        let (pairs, touches) = gather::gather(self, context, &slots, has_sleepers, h);
        let surfaces = touches.iter().map(|touch| (touch.surface, touch.velocity != DVec3::ZERO)).collect();
        let members = Members { slots, surfaces, unit };
        members.slots.iter().for_each(|&slot| kick(context, slot as usize));

        let (bodies, scale) = (&*context.bodies, h / unit);
        let spheres = members.slots.iter().map(|&slot| {
            let Motion { velocity, radius, .. } = bodies.motions[slot as usize];
            [velocity * scale, bodies.spin(slot as usize) * (radius * scale)]
        });
        let surfaces = touches.iter().map(|touch| [touch.velocity * scale, DVec3::ZERO]);
        let rows = pairs.len();
        let mut solver = Solver::new(pairs, spheres.chain(surfaces), |a, b| {
            self.row(context, &members, &touches, [a, b], h)
        });
        // A world's memory peaks in the sweeps. Only a recording still needs to know which contacts are new.
        drop(touches);
        if context.contacts.is_none() {
            self.forget_the_awake(context.bodies);
        }
        let sweeps = solver.solve(context.friction, &effort(context.bodies.len()));
        context.work += (rows * (8 + sweeps / 2)) as u64;

        let counts = self.apply(context, &members, &solver, h);
        if context.contacts.is_some() {
            self.forget_the_awake(context.bodies);
        }
        self.remember(context, &members, &solver, &counts, h);
        sleep::settle_islands(context, &members, &solver, h);
    }

    fn remembered(&self, bodies: &Bodies, slot: usize, key: u32) -> Option<DVec3> {
        let found = self.memory[bodies.properties[slot].held()].iter().find(|contact| contact.key == key);
        found.map(|contact| DVec3::from(contact.acceleration.map(f64::from)))
    }

    /// The acceleration that the contact between a sphere and a member gave in the last step.
    fn last_acceleration(&self, context: &Context, a: usize, other: Member) -> Option<DVec3> {
        let bodies = &*context.bodies;
        let b = match other {
            Member::Sphere(b) => b,
            Member::Surface(Surface::Fixed(b)) => b as usize,
            Member::Surface(surface) => return self.remembered(bodies, a, context.surface_key(surface)),
        };
        // The other sphere held the contact if one of them has slept since, or if they have changed places in the order.
        let held_by_other = || self.remembered(bodies, b, bodies.properties[a].id).map(|found| -found);
        self.remembered(bodies, a, bodies.properties[b].id).or_else(held_by_other)
    }

    fn row(
        &self,
        context: &Context,
        members: &Members,
        touches: &[Touch],
        [a, b]: [usize; 2],
        h: f64,
    ) -> Row {
        let Bodies { motions, properties, .. } = &*context.bodies;
        let (a, other, touch) =
            (members.slot(a), members.get(b), members.touch(b).map(|index| &touches[index]));
        let (normal, gap, share) = match touch {
            None => {
                let b = members.slot(b);
                let (normal, gap) = line_of_centers(&motions[a], &motions[b]);
                (
                    normal,
                    gap,
                    properties[a].inverse_mass / (properties[a].inverse_mass + properties[b].inverse_mass),
                )
            }
            Some(touch) => (-touch.normal, touch.gap, 1.0),
        };
        let mut room = if gap >= 0.0 { gap } else { RECOVERY * (gap + SLOP * motions[a].radius).min(0.0) };
        if let Some(touch) = touch {
            room -= touch.bend(motions[a].velocity * h);
        }
        let impulse = self.last_acceleration(context, a, other).unwrap_or_default() * (h * h / members.unit);
        Row { normal, share, target: -room / members.unit, impulse }
    }

    /// Applies the impulses in double precision, which conserves momentum to its rounding. Spheres that no other holds
    /// then leave the pile. Returns how many contacts that push each body holds.
    fn apply(&self, context: &mut Context, members: &Members, solver: &Solver, h: f64) -> Vec<u8> {
        let speed = members.unit / h;
        let mut counts = vec![0_u8; members.slots.len() + 1];
        // A sphere stays in the pile if another pushes it, which scores 2, or if two are near it, which score 1 each.
        let mut scores = counts.clone();
        solver.for_each_row(|body, other, impulse| {
            let (a, member, pushes) = (members.slot(body), members.get(other), impulse != DVec3::ZERO);
            let held: &[usize] = match member {
                Member::Sphere(_) => &[body, other],
                Member::Surface(Surface::Fixed(slot))
                    if context.bodies.properties[slot as usize].is_asleep =>
                {
                    &[body]
                }
                Member::Surface(_) => &[],
            };
            held.iter().for_each(|&body| scores[body] = scores[body].saturating_add(1 + u8::from(pushes)));
            if !pushes {
                return;
            }
            counts[body] = counts[body].saturating_add(1);
            let Bodies { motions, properties, .. } = &mut *context.bodies;
            let mut momentum = impulse * (speed * properties[a].mass);
            if let Member::Sphere(b) = member {
                momentum = impulse * (speed / (properties[a].inverse_mass + properties[b].inverse_mass));
                motions[b].velocity += momentum * properties[b].inverse_mass;
            }
            motions[a].velocity -= momentum * properties[a].inverse_mass;
            if context.contacts.is_some()
                && impulse.length() * speed > context.pile_speed(a, h)
                && self.last_acceleration(context, a, member).is_none()
            {
                match member {
                    Member::Sphere(b) => context.record_pair(a, b, momentum.length()),
                    Member::Surface(surface) => context.record_surface(a, surface, momentum.length()),
                }
            }
        });
        for (body, slot) in (1..).zip(members.slots.iter().map(|&slot| slot as usize)) {
            if scores[body] < 2 {
                context.bodies.properties[slot].state = State::Leaving;
            }
            if context.friction > 0.0 {
                context.bodies.spins[slot].velocity =
                    solver.rim(body) * (speed / context.bodies.motions[slot].radius);
            }
        }
        counts
    }

    /// Frees the forces of the last solve. A sleeping pile keeps its own, so that it stands when it wakes.
    fn forget_the_awake(&mut self, bodies: &mut Bodies) {
        let mut kept = vec![];
        for properties in &mut bodies.properties {
            let held = if properties.is_asleep { properties.held() } else { 0..0 };
            (properties.first_held, properties.held_count) = (kept.len() as u32, held.len() as u8);
            kept.extend_from_slice(&self.memory[held]);
        }
        self.memory = kept;
    }

    /// Keeps the forces of a solve for the next, after `forget_the_awake`. `counts` is what `apply` returned.
    fn remember(&mut self, context: &mut Context, members: &Members, solver: &Solver, counts: &[u8], h: f64) {
        let mut total = self.memory.len();
        for (&slot, &count) in members.slots.iter().zip(&counts[1..]) {
            context.bodies.properties[slot as usize].first_held = total as u32;
            total += usize::from(count);
        }
        self.memory.reserve_exact(total - self.memory.len());
        self.memory.resize(total, Remembered::default());
        solver.for_each_row(|body, other, impulse| {
            let a = members.slot(body);
            if impulse != DVec3::ZERO && context.bodies.properties[a].held_count < u8::MAX {
                let key = match members.get(other) {
                    Member::Sphere(b) => context.bodies.properties[b].id,
                    Member::Surface(surface) => context.surface_key(surface),
                };
                let acceleration = (impulse * (members.unit / (h * h)))
                    .to_array()
                    .map(|part| part.clamp(-1e38, 1e38) as f32);
                self.memory[context.bodies.properties[a].held().end] = Remembered { key, acceleration };
                context.bodies.properties[a].held_count += 1;
            }
        });
    }
}
