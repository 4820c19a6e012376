//! Moves spheres that were put on top of each other until none overlap.

use crate::Container;
use crate::bodies::{Bodies, Motion, line_of_centers};
use crate::neighbors::{Bound, Neighbors};
use crate::scenery::Scenery;
use glam::DVec3;
use motionlab_base::Random;
use std::cmp::Reverse;

/// Overlap, in radii, that is only the rounding of spheres that touch.
pub const ROUNDING: f64 = 1e-9;
/// A sphere that is this deep in several others is put elsewhere. Pushing would be slow, and its
/// neighbour lists would grow with the square of the heap.
const DEEP: f64 = 0.5;
/// Fixed spheres may overlap, to build shapes, but not this many in one place.
const FIXED_HEAP: usize = 64;
/// Relaxation gives up when this many rounds have not cut the overlap by a tenth.
const PATIENCE: usize = 150;
/// After an edit, spheres that are still stuck against what was put there are moved elsewhere every so many rounds.
/// Pushing would take thousands to squeeze one out from between a large sphere and the floor.
const EVICTION_ROUNDS: usize = 16;
/// The overlap, in radii, at which a sphere counts as stuck.
const STUCK: f64 = 0.05;

/// What a relaxation is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    /// It separates the spheres as they were given.
    All,
    /// It makes room for the sphere in this slot, which moves only as a last resort.
    RoomFor(usize),
    /// It makes room for scenery.
    RoomForScenery,
}

/// There was no room. The spheres and their lists are as they were, except after [`Separator::insert_all`].
pub struct NoRoom;

pub struct Separator<'a> {
    bodies: &'a mut Bodies,
    neighbors: &'a mut Neighbors,
    scenery: &'a Scenery,
    container: Container,
    /// Overlap, in radii, that is left alone.
    tolerance: f64,
    random: Random,
    work: usize,
    /// The count of renewed lists at the start.
    renewals: u32,
    /// Whether the last relaxation moved a sphere.
    pub has_pushed: bool,
}

impl<'a> Separator<'a> {
    pub fn new(
        bodies: &'a mut Bodies,
        neighbors: &'a mut Neighbors,
        scenery: &'a Scenery,
        container: Container,
        tolerance: f64,
    ) -> Self {
        let (random, renewals) = (Random::new(bodies.len() as u64), neighbors.renewals);
        Self {
            bodies,
            neighbors,
            scenery,
            container,
            tolerance,
            random,
            work: 0,
            renewals,
            has_pushed: false,
        }
    }

    fn is_spent(&self) -> bool {
        self.work > 100_000_000 + 1500 * self.bodies.len()
    }

    /// Gives every sphere its first Verlet list and a place of its own.
    pub fn insert_all(&mut self) -> Result<(), NoRoom> {
        // Fixed spheres go first and then large ones, because those are the hardest to find room for.
        // Radii within a factor of two stay in slot order, which suits the cache.
        let rank = |slot: usize| {
            (self.bodies.properties[slot].is_fixed(), self.bodies.motions[slot].radius.to_bits() >> 52)
        };
        let mut order: Vec<u32> = (0..self.bodies.len() as u32).collect();
        order.sort_by_key(|&slot| Reverse(rank(slot as usize)));
        for &slot in &order {
            self.insert(slot as usize)?;
        }
        self.neighbors.finish_inserting();
        self.relax(order, Aim::All)
    }

    /// Gives a sphere its first Verlet list, away from any heap that it was put in.
    pub fn insert(&mut self, slot: usize) -> Result<(), NoRoom> {
        let (wish, radius) = (self.bodies.motions[slot].position, self.bodies.motions[slot].radius);
        if self.bodies.properties[slot].is_fixed() {
            if self.overlaps(wish, radius, DEEP, true) >= FIXED_HEAP {
                return Err(NoRoom);
            }
        } else {
            self.bodies.motions[slot].position = self.find_room(slot, wish)?;
        }
        self.work += self.neighbors.insert(self.bodies, slot);
        Ok(())
    }

    /// How many spheres reach more than `depth` radii into a ball, of those at least half its size.
    fn overlaps(&mut self, center: DVec3, radius: f64, depth: f64, only_fixed: bool) -> usize {
        let (near, work) = self.neighbors.near(center, radius);
        self.work += 10 + work + near.len();
        let counts = |&&other: &&u32| {
            let (motion, properties) =
                (&self.bodies.motions[other as usize], &self.bodies.properties[other as usize]);
            motion.position.distance(center) < motion.radius + (1.0 - depth) * radius
                && 2.0 * motion.radius >= radius
                && (properties.is_fixed() || !only_fixed)
        };
        near.iter().filter(counts).count()
    }

    /// A place near `wish` where a sphere is inside the container and clear of the scenery, if a few pushes reach one.
    fn confine(&mut self, slot: usize, wish: DVec3) -> Option<DVec3> {
        let (radius, id) = (self.bodies.motions[slot].radius, self.bodies.properties[slot].id);
        let wish = self.container.clamp(wish, radius);
        let mut place = wish;
        if self.scenery.is_empty() {
            return Some(place);
        }
        // Each push clears the scenery wholly, or the next step would lift the sphere out and so give it energy.
        for _ in 0..8 {
            self.work += 20;
            let Some((_, nearest)) = self.scenery.deepest(id, place, radius, ROUNDING * radius, 0.0) else {
                return Some(place);
            };
            place = self.container.clamp(place + nearest.normal * (radius - nearest.distance), radius);
        }
        // In a tight fit the pushes go from side to side, and the wish itself may be the only place within the tolerance.
        let fits =
            |&place: &DVec3| self.scenery.deepest(id, place, radius, self.tolerance * radius, 0.0).is_none();
        [place, wish].into_iter().find(fits)
    }

    /// A place for a sphere at or near `wish` that is clear of the scenery.
    pub fn find_clear_place(&mut self, slot: usize, wish: DVec3) -> Result<DVec3, NoRoom> {
        self.confine(slot, wish).map_or_else(|| self.search(slot, wish), Ok)
    }

    /// Moves spheres out of new scenery, and others out of their way.
    pub fn displace(&mut self, slots: &[usize]) -> Result<(), NoRoom> {
        let mut moves = Moves::default();
        for &slot in slots {
            let Ok(place) = self.find_room(slot, self.bodies.motions[slot].position) else {
                return self.undo(moves);
            };
            self.put(slot, place, &mut moves);
        }
        self.relax_after(moves.take_recent(), Aim::RoomForScenery, moves)
    }

    fn put(&mut self, slot: usize, place: DVec3, moves: &mut Moves) {
        moves.note(slot, self.bodies, self.neighbors);
        self.bodies.motions[slot].position = place;
        self.work += self.neighbors.follow(self.bodies, slot);
    }

    fn undo(&mut self, moves: Moves) -> Result<(), NoRoom> {
        for (slot, position, bound) in moves.origins {
            self.bodies.motions[slot as usize].position = position;
            self.neighbors.put_back(self.bodies, slot as usize, bound);
        }
        self.neighbors.renewals = self.renewals;
        Err(NoRoom)
    }

    fn find_room(&mut self, slot: usize, wish: DVec3) -> Result<DVec3, NoRoom> {
        match self.confine(slot, wish) {
            Some(place) if self.overlaps(place, self.bodies.motions[slot].radius, DEEP, false) < 3 => {
                Ok(place)
            }
            _ => self.search(slot, wish),
        }
    }

    /// Looks ever farther for a free place. Once the whole container has been tried, a tight one will do.
    fn search(&mut self, slot: usize, wish: DVec3) -> Result<DVec3, NoRoom> {
        let radius = self.bodies.motions[slot].radius;
        let (mut spread, mut tries_everywhere) = (2.0 * radius, 0);
        let half = self.container.half_size() - radius;
        while tries_everywhere < 200 && !self.is_spent() {
            let (low, high) = ((wish - spread).clamp(-half, half), (wish + spread).clamp(-half, half));
            let place = low.midpoint(high) + 0.5 * (high - low) * self.random.in_cube();
            let (depth, most) = if tries_everywhere < 8 { (0.0, 0) } else { (DEEP, 2) };
            if let Some(place) = self.confine(slot, place)
                && self.overlaps(place, radius, depth, false) <= most
            {
                return Ok(place);
            }
            spread *= 1.2;
            tries_everywhere += usize::from(spread > 2.0 * half.max_element());
        }
        Err(NoRoom)
    }

    /// Pushes apart the `suspects` and whatever they are pushed into.
    pub fn relax(&mut self, suspects: Vec<u32>, aim: Aim) -> Result<(), NoRoom> {
        self.relax_after(suspects, aim, Moves::default())
    }

    fn relax_after(&mut self, mut suspects: Vec<u32>, aim: Aim, mut moves: Moves) -> Result<(), NoRoom> {
        let held = if let Aim::RoomFor(slot) = aim { Some(slot) } else { None };
        let (mut least, mut least_before) = (f64::INFINITY, f64::INFINITY);
        for round in 1.. {
            let mut total = 0.0;
            for &slot in &suspects {
                total += self.push_neighbors(slot as usize, held.filter(|_| round < 40), round, &mut moves);
            }
            if total == 0.0 {
                self.has_pushed = !moves.origins.is_empty();
                return Ok(());
            }
            least = least.min(total);
            if self.is_spent() || (round % PATIENCE == 0 && least > 0.9 * least_before) {
                break;
            }
            if round % PATIENCE == 0 {
                least_before = least;
            }
            if aim != Aim::All && round % EVICTION_ROUNDS == 0 {
                self.evict(&suspects, held, &mut moves);
            }
            suspects = moves.take_recent();
        }
        self.undo(moves)
    }

    /// Finds another place for each suspect that is still well inside another sphere.
    fn evict(&mut self, suspects: &[u32], held: Option<usize>, moves: &mut Moves) {
        for slot in suspects.iter().map(|&slot| slot as usize).filter(|&slot| held != Some(slot)) {
            let (motions, this) = (&self.bodies.motions, self.bodies.motions[slot]);
            let is_stuck =
                |&other: &u32| line_of_centers(&this, &motions[other as usize]).1 < -STUCK * this.radius;
            if !self.bodies.properties[slot].is_fixed()
                && self.neighbors.of(slot).iter().any(is_stuck)
                && let Ok(place) = self.search(slot, this.position)
            {
                self.put(slot, place, moves);
            }
        }
    }

    /// Returns the overlap that it found, in radii.
    fn push_neighbors(&mut self, a: usize, held: Option<usize>, round: usize, moves: &mut Moves) -> f64 {
        self.work += 4 + self.neighbors.follow(self.bodies, a) + self.neighbors.of(a).len();
        let mut total = 0.0;
        for index in 0..self.neighbors.of(a).len() {
            let (Bodies { motions, properties, .. }, b) =
                (&*self.bodies, self.neighbors.of(a)[index] as usize);
            let offset = motions[b].position - motions[a].position;
            let smaller = motions[a].radius.min(motions[b].radius);
            let depth = motions[a].radius + motions[b].radius - offset.length();
            if depth <= self.tolerance * smaller + 1e-15 * motions[a].position.abs().max_element() {
                continue;
            }
            total += depth / smaller;
            self.work += 8;
            // Spheres in an exact row or plane would stay in it, though there is room beside it.
            let shake = if round > 8 || offset == DVec3::ZERO { 0.05 * depth } else { 0.0 };
            let normal = (offset + self.random.in_cube() * shake).normalize_or(DVec3::X);
            // Going a little too far ends the work in a finite number of rounds.
            let push = depth + (0.7 * depth).min(0.02 * smaller);
            let ease = |slot: usize| match motions[slot].radius {
                _ if properties[slot].is_fixed() => 0.0,
                radius if held == Some(slot) => 1e-30 / radius,
                radius => 1.0 / radius,
            };
            let share = ease(a) / (ease(a) + ease(b));
            for (slot, share) in [(a, -share), (b, 1.0 - share)] {
                if share != 0.0 {
                    let Motion { position, radius, .. } = self.bodies.motions[slot];
                    moves.note(slot, self.bodies, self.neighbors);
                    // A push of less than a radius cannot take a centre through a mesh.
                    let most = if self.scenery.is_empty() { f64::INFINITY } else { 0.5 * radius };
                    let wish = position + normal * (push * share).clamp(-most, most);
                    self.bodies.motions[slot].position = self.confine(slot, wish).unwrap_or(position);
                }
            }
        }
        total
    }
}

/// Which spheres have been pushed, and from where.
#[derive(Default)]
struct Moves {
    origins: Vec<(u32, DVec3, Bound)>,
    recent: Vec<u32>,
    /// By slot: `None` if it never moved, else whether it is in `recent`.
    states: Vec<Option<bool>>,
}

impl Moves {
    fn note(&mut self, slot: usize, bodies: &Bodies, neighbors: &Neighbors) {
        self.states.resize(bodies.len(), None);
        let state = self.states[slot].replace(true);
        if state.is_none() {
            self.origins.push((slot as u32, bodies.motions[slot].position, neighbors.bound(slot)));
        }
        if state != Some(true) {
            self.recent.push(slot as u32);
        }
    }

    fn take_recent(&mut self) -> Vec<u32> {
        self.recent.iter().for_each(|&slot| self.states[slot as usize] = Some(false));
        std::mem::take(&mut self.recent)
    }
}
