//! Contacts that last: a sphere lying on the floor, sliding round the wall, or held in a clump.
//!
//! These are constraints on the leapfrog step, as in the RATTLE method. After the first kick, impulses make the
//! coming flight end without overlap. After the second, they stop touching spheres from approaching. Anything
//! fast enough to bounce is left to the flight, which also catches whatever these impulses miss.

use crate::bodies::{Bodies, Motion};
use crate::container::Wall;
use crate::drift::{Drift, GIVE, Scene};
use glam::DVec3;

/// Overlap, in radii, that is left alone, so that a tight pack is not pushed against itself for ever.
const SLOP: f64 = 0.002;
/// The share of a deeper overlap that one step undoes.
const RECOVERY: f64 = 0.2;
/// A gap, in radii, that counts as touching.
const TOUCHING: f64 = 0.004;
/// Impulses are good enough when a sweep changes no flight by more than this, in radii.
const TOLERANCE: f64 = 1e-7;
/// After this many visits to a contact, the rougher tolerance below will do.
const VISITS: usize = 40_000;
/// Stopping any sooner would leave the rest to the flight, where each contact costs fifty times as much.
const ROUGH: f64 = 0.001;
const MOST_SWEEPS: usize = 400;
/// A wall's side is added to this to stand for a sphere's id.
const WALL_ID: u32 = u32::MAX - 3;

#[derive(Clone, Copy, Debug)]
struct Row {
    /// From `a` toward `b`.
    normal: DVec3,
    /// The reduced mass of the two.
    mass: f64,
    /// The least speed of parting.
    target: f64,
    impulse: f64,
    /// The least impulse.
    floor: f64,
    /// What the last sweep added to the impulse.
    change: f64,
    /// The direction of the conjugate gradient search.
    trend: f64,
    a: u32,
    /// A slot, or for a wall one past the last slot.
    b: u32,
}

/// What a row needs between sweeps.
#[derive(Clone, Copy, Debug)]
struct Note {
    /// The other sphere's id, or the wall's.
    other: u32,
    /// The force of the step before.
    force: f64,
    first_impulse: f64,
    /// It is new, and the two were closing.
    lands: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Mover {
    velocity: DVec3,
    inverse_mass: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Resting {
    rows: Vec<Row>,
    notes: Vec<Note>,
    movers: Vec<Mover>,
    /// The other party and the force of each contact of the last step, grouped by the sphere that holds it.
    /// Starting from these is what lets a tall pile come to rest with few sweeps in a step.
    memory: Vec<(u32, f64)>,
    smallest_radius: f64,
    pub work: u64,
}

impl Resting {
    fn remembered(&self, bodies: &Bodies, slot: usize, other: u32) -> Option<f64> {
        let [start, end] = bodies.properties[slot].held;
        self.memory[start as usize..end as usize].iter().find(|(id, _)| *id == other).map(|&(_, force)| force)
    }

    /// Chooses the contacts for a step of `h`, from the velocities before the kick.
    pub fn gather(&mut self, scene: &Scene, h: f64) {
        self.rows.clear();
        self.notes.clear();
        self.smallest_radius = f64::INFINITY;
        for a in 0..scene.bodies.len() {
            let radius = scene.bodies.motions[a].radius;
            self.smallest_radius = self.smallest_radius.min(radius);
            for &b in scene.neighbors.of(a) {
                // The smaller sphere holds the contact, so that none holds more than a dozen.
                if (radius, a) < (scene.bodies.motions[b as usize].radius, b as usize) {
                    self.consider_pair(scene, a, b as usize, h);
                }
            }
            if !scene.bodies.properties[a].is_fixed() {
                (0..scene.container.sides()).for_each(|side| self.consider_wall(scene, a, side, h));
            }
            self.work += 8 + scene.neighbors.of(a).len() as u64;
        }
    }

    fn consider_pair(&mut self, scene: &Scene, a: usize, b: usize, h: f64) {
        let Bodies { motions, properties, .. } = &*scene.bodies;
        let (normal, gap) = line_of_centers(&motions[a], &motions[b]);
        let approach = (motions[a].velocity - motions[b].velocity).dot(normal);
        let (pull_a, pull_b) = (scene.acceleration(a), scene.acceleration(b));
        let pull = pull_a.abs().max(pull_b.abs()).max_element();
        let give = GIVE * motions[a].radius;
        if gap > give + h * (approach.max(0.0) + 2.0 * pull * h) {
            return;
        }
        let crowded = properties[a].crowded || properties[b].crowded || gap < -1e-9 * motions[a].radius;
        // What holds one of them up turns its weight against the other.
        let pressing = match properties[a].supported || properties[b].supported {
            true => pull_a.dot(normal).abs() + pull_b.dot(normal).abs(),
            false => (pull_a - pull_b).dot(normal).max(0.0),
        };
        // Spheres of one size may have changed places in the order, and so as to which holds the contact.
        let force = self.remembered(scene.bodies, a, properties[b].id).or_else(|| {
            (motions[a].radius == motions[b].radius)
                .then(|| self.remembered(scene.bodies, b, properties[a].id))?
        });
        let gentle = 2.0 * pressing * h + if crowded { give / h } else { 0.0 };
        // A pile takes a blow as one body. Passing it on from pair to pair would end the same way, slowly.
        let packed = properties[a].crowded && properties[b].crowded && scene.physics.restitution < 1.0;
        let sticks =
            packed || (crowded && scene.physics.restitution == 0.0 && gap < 0.25 * motions[a].radius);
        if sticks || approach <= gentle * if force.is_some() { 2.0 } else { 1.0 } {
            let mass = 1.0 / (properties[a].inverse_mass + properties[b].inverse_mass);
            let lands = force.is_none() && approach * h > TOUCHING * motions[a].radius;
            self.push(a, b, normal, mass, Note::new(properties[b].id, force, lands));
        }
    }

    fn consider_wall(&mut self, scene: &Scene, a: usize, side: usize, h: f64) {
        let (Motion { position, velocity, radius, .. }, properties) =
            (scene.bodies.motions[a], &scene.bodies.properties[a]);
        let Wall { normal, gap, play } = scene.container.wall(side, position, radius);
        let (approach, pull) = (velocity.dot(normal), scene.acceleration(a));
        let mut pressing = pull.dot(normal).max(0.0);
        if scene.container.is_curved() {
            // One that crosses much of the container in a step is not sliding.
            if velocity.length() * h >= 0.5 * play {
                return;
            }
            pressing += velocity.length_squared() / play;
        }
        let give = GIVE * radius;
        let gentle = 2.0 * pressing * h + if properties.crowded { give / h } else { 0.0 };
        let near = gap <= give + h * (approach.max(0.0) + 2.0 * h * pressing.max(pull.abs().max_element()));
        if near && (approach <= gentle || (properties.crowded && scene.physics.restitution < 1.0)) {
            let id = WALL_ID + side as u32;
            let force = self.remembered(scene.bodies, a, id);
            let lands = force.is_none() && approach * h > TOUCHING * radius;
            self.push(a, scene.bodies.len(), normal, properties.mass, Note::new(id, force, lands));
        }
    }

    fn push(&mut self, a: usize, b: usize, normal: DVec3, mass: f64, note: Note) {
        let (a, b) = (a as u32, b as u32);
        self.rows.push(Row {
            normal,
            mass,
            target: 0.0,
            impulse: 0.0,
            floor: 0.0,
            change: 0.0,
            trend: 0.0,
            a,
            b,
        });
        self.notes.push(note);
    }

    /// Changes the kicked velocities so that a flight of `h` presses nothing into anything.
    pub fn before_flight(&mut self, scene: &mut Scene, h: f64) {
        let Bodies { motions, properties, .. } = &mut *scene.bodies;
        for (row, note) in self.rows.iter_mut().zip(&self.notes) {
            let this = &motions[row.a as usize];
            let room = match motions.get(row.b as usize) {
                Some(other) => match line_of_centers(this, other).1 {
                    gap if gap >= 0.0 => gap,
                    gap => RECOVERY * (gap + SLOP * this.radius).min(0.0),
                },
                None => {
                    let wall = scene.container.wall(note.side(), this.position, this.radius);
                    let sideways = this.velocity.reject_from_normalized(wall.normal).length_squared() * h * h;
                    let bend = match scene.container.is_curved() {
                        true => sideways / (wall.play + (wall.play * wall.play - sideways).max(0.0).sqrt()),
                        false => 0.0,
                    };
                    // Stopping a hair short keeps rounding from turning the arrival into a bounce.
                    wall.gap - bend.min(wall.play) - 1e-11 * this.radius - 1e-15 * wall.play
                }
            };
            (row.target, row.impulse) = (-room / h, 0.5 * h * note.force);
        }
        properties
            .iter_mut()
            .for_each(|properties| (properties.supported, properties.crowded) = (false, false));
        self.solve(scene.bodies, h);

        let properties = &mut scene.bodies.properties;
        for (row, note) in self.rows.iter().zip(&mut self.notes) {
            note.first_impulse = row.impulse;
            let (a, b) = (row.a as usize, row.b as usize);
            if row.impulse > 0.0 {
                properties[a].supported = true;
                if b < properties.len() {
                    (properties[a].crowded, properties[b].crowded, properties[b].supported) =
                        (true, true, true);
                }
            }
        }
    }

    /// Takes the approach out of contacts that touch at the end of the step, and remembers their forces.
    pub fn after_flight(&mut self, scene: &mut Scene, drift: &Drift, h: f64) {
        let motions = &scene.bodies.motions;
        for (row, note) in self.rows.iter_mut().zip(&self.notes) {
            let (a, b) = (row.a as usize, row.b as usize);
            let gap;
            (row.normal, gap) = match motions.get(b) {
                Some(other) => line_of_centers(&motions[a], other),
                None => {
                    let wall = scene.container.wall(note.side(), motions[a].position, motions[a].radius);
                    (wall.normal, wall.gap)
                }
            };
            let touches = gap <= TOUCHING * motions[a].radius;
            // The first impulse may be taken back, so that undoing an overlap leaves no speed behind.
            // After an impact, that would glue the two together.
            let hit = drift.was_hit(a) || (b < motions.len() && drift.was_hit(b));
            row.floor = if touches && !hit { -note.first_impulse } else { 0.0 };
            (row.target, row.impulse) = if touches { (0.0, note.first_impulse) } else { (f64::MIN, 0.0) };
        }
        self.solve(scene.bodies, h);

        self.memory.clear();
        scene.bodies.properties.iter_mut().for_each(|properties| properties.held = [0, 0]);
        for (row, note) in self.rows.iter().zip(&self.notes) {
            let (a, b, impulse) = (row.a as usize, row.b as usize, note.first_impulse + row.impulse);
            if impulse > 0.0 {
                let (held, index) = (&mut scene.bodies.properties[a].held, self.memory.len() as u32);
                *held = [if held[1] == 0 { index } else { held[0] }, index + 1];
                self.memory.push((note.other, impulse / h));
                if note.lands {
                    scene.record(a, (b < scene.bodies.len()).then_some(b), impulse);
                }
            }
        }
    }

    /// Projected Gauss-Seidel, sped up by taking its sweeps as the gradients of a conjugate gradient search.
    fn solve(&mut self, bodies: &mut Bodies, h: f64) {
        if self.rows.is_empty() {
            return;
        }
        let states = bodies.motions.iter().zip(&bodies.properties);
        self.movers.clear();
        self.movers.extend(states.map(|(m, t)| Mover { velocity: m.velocity, inverse_mass: t.inverse_mass }));
        self.movers.push(Mover::default());
        let movers = &mut self.movers[..];
        for row in &mut self.rows {
            row.trend = 0.0;
            row.apply(movers, row.impulse);
        }

        let sweeps = (VISITS / self.rows.len()).max(20);
        let mut previous = 0.0;
        for sweep in 1.. {
            let (mut progress, mut largest) = (0.0, 0.0_f64);
            interleaved(&mut self.rows, |row| {
                let speed = row.relax(movers);
                progress += speed * row.change;
                largest = if speed.abs() > largest { speed.abs() } else { largest };
            });
            self.work += 2 * self.rows.len() as u64;
            let error = largest * h / self.smallest_radius;
            if error < TOLERANCE || (sweep >= sweeps && error < ROUGH) || sweep == MOST_SWEEPS {
                break;
            }
            let share = if progress < previous { progress / previous } else { 0.0 };
            previous = progress;
            interleaved(&mut self.rows, |row| {
                let extra = row.allow(share * row.trend);
                row.trend = extra + row.change;
                row.impulse += extra;
                row.apply(movers, extra);
            });
        }
        // Walls have no give, so they have the last word.
        for row in self.rows.iter_mut().filter(|row| row.b as usize == bodies.len()) {
            row.relax(movers);
        }
        bodies.motions.iter_mut().zip(movers).for_each(|(motion, mover)| motion.velocity = mover.velocity);
    }
}

impl Note {
    fn new(other: u32, force: Option<f64>, lands: bool) -> Self {
        Self { other, force: force.unwrap_or(0.0), first_impulse: 0.0, lands }
    }

    fn side(&self) -> usize {
        (self.other - WALL_ID) as usize
    }
}

/// Visits every row, taking them in turn from four parts of the list. Rows that follow each other share
/// a sphere, and the processor would have to finish one before it could start the next.
fn interleaved(rows: &mut [Row], mut visit: impl FnMut(&mut Row)) {
    let part = rows.len().div_ceil(4);
    for first in 0..part {
        let mut index = first;
        while let Some(row) = rows.get_mut(index) {
            visit(row);
            index += part;
        }
    }
}

impl Row {
    /// As much of a change as keeps the impulse above its floor. `f64::max` is slow in wasm.
    fn allow(&self, change: f64) -> f64 {
        let least = self.floor - self.impulse;
        if change > least { change } else { least }
    }

    fn apply(&self, movers: &mut [Mover], impulse: f64) {
        for (slot, push) in [(self.a, -impulse), (self.b, impulse)] {
            let mover = &mut movers[slot as usize];
            mover.velocity += self.normal * (push * mover.inverse_mass);
        }
    }

    /// Gives this contact the impulse that it needs by itself, and returns the speed that this added.
    fn relax(&mut self, movers: &mut [Mover]) -> f64 {
        let (a, b) = (movers[self.a as usize], movers[self.b as usize]);
        let shortfall = self.target - (b.velocity - a.velocity).dot(self.normal);
        self.change = self.allow(shortfall * self.mass);
        self.impulse += self.change;
        self.apply(movers, self.change);
        self.change * (a.inverse_mass + b.inverse_mass)
    }
}

/// The direction from one sphere to another, and the gap between their surfaces.
pub fn line_of_centers(from: &Motion, to: &Motion) -> (DVec3, f64) {
    let offset = to.position - from.position;
    let distance = offset.length();
    let normal = if distance > 0.0 { offset * (1.0 / distance) } else { DVec3::X };
    (normal, distance - from.radius - to.radius)
}
