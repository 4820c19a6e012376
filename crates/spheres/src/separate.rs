//! Moves spheres that were put on top of each other until none overlap.

use crate::Container;
use crate::bodies::Bodies;
use crate::neighbors::Neighbors;
use glam::DVec3;
use motionlab_base::Random;
use std::cmp::Reverse;

/// Overlap, in radii, that is only the rounding of spheres that touch.
const ROUNDING: f64 = 1e-9;
/// A sphere that is this deep in several others is put elsewhere. Pushing would be slow, and its
/// neighbour lists would grow with the square of the heap.
const DEEP: f64 = 0.5;
/// Fixed spheres may overlap, to build shapes, but not this many in one place.
const FIXED_HEAP: usize = 64;
/// Relaxation gives up when this many rounds have not cut the overlap by a tenth.
const PATIENCE: usize = 150;

/// There was no room. The spheres are where they were, except after [`Separator::insert_all`].
pub struct NoRoom;

pub struct Separator<'a> {
    bodies: &'a mut Bodies,
    neighbors: &'a mut Neighbors,
    container: Container,
    random: Random,
    work: usize,
}

impl<'a> Separator<'a> {
    pub fn new(bodies: &'a mut Bodies, neighbors: &'a mut Neighbors, container: Container) -> Self {
        let random = Random::new(bodies.len() as u64);
        Self { bodies, neighbors, container, random, work: 0 }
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
        self.relax(order, None)
    }

    /// Gives a sphere its first Verlet list, away from any heap that it was put in.
    pub fn insert(&mut self, slot: usize) -> Result<(), NoRoom> {
        let (wish, radius) = (self.bodies.motions[slot].position, self.bodies.motions[slot].radius);
        if self.bodies.properties[slot].is_fixed() {
            if self.overlaps(wish, radius, DEEP, true) >= FIXED_HEAP {
                return Err(NoRoom);
            }
        } else {
            self.bodies.motions[slot].position = self.find_room(wish, radius)?;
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

    fn find_room(&mut self, wish: DVec3, radius: f64) -> Result<DVec3, NoRoom> {
        let place = self.container.clamp(wish, radius);
        if self.overlaps(place, radius, DEEP, false) < 3 {
            return Ok(place);
        }
        // Look ever farther for a free place. Once the whole container has been tried, settle for a tight one.
        let (mut spread, mut tries_everywhere) = (2.0 * radius, 0);
        let half = self.container.half_size() - radius;
        while tries_everywhere < 200 && !self.is_spent() {
            let (low, high) = ((wish - spread).clamp(-half, half), (wish + spread).clamp(-half, half));
            let place = low.midpoint(high) + 0.5 * (high - low) * self.random.in_cube();
            let place = self.container.clamp(place, radius);
            let (depth, most) = if tries_everywhere < 8 { (0.0, 0) } else { (DEEP, 2) };
            if self.overlaps(place, radius, depth, false) <= most {
                return Ok(place);
            }
            spread *= 1.2;
            tries_everywhere += usize::from(spread > 2.0 * half.max_element());
        }
        Err(NoRoom)
    }

    /// Pushes apart the `suspects` and whatever they are pushed into. `held` moves only as a last resort.
    pub fn relax(&mut self, mut suspects: Vec<u32>, held: Option<usize>) -> Result<(), NoRoom> {
        let mut moves = Moves::default();
        let (mut least, mut least_before) = (f64::INFINITY, f64::INFINITY);
        for round in 1.. {
            let mut total = 0.0;
            for &slot in &suspects {
                total += self.push_neighbors(slot as usize, held.filter(|_| round < 40), round, &mut moves);
            }
            if total == 0.0 {
                return Ok(());
            }
            least = least.min(total);
            if self.is_spent() || (round % PATIENCE == 0 && least > 0.9 * least_before) {
                break;
            }
            if round % PATIENCE == 0 {
                least_before = least;
            }
            suspects = moves.take_recent();
        }
        for &(slot, position) in &moves.origins {
            self.bodies.motions[slot as usize].position = position;
            self.neighbors.follow(self.bodies, slot as usize);
        }
        Err(NoRoom)
    }

    /// Returns the overlap that it found, in radii.
    fn push_neighbors(&mut self, a: usize, held: Option<usize>, round: usize, moves: &mut Moves) -> f64 {
        self.work += 4 + self.neighbors.follow(self.bodies, a) + self.neighbors.of(a).len();
        let Bodies { motions, properties, .. } = &mut *self.bodies;
        let mut total = 0.0;
        for b in self.neighbors.of(a).iter().map(|&b| b as usize) {
            let offset = motions[b].position - motions[a].position;
            let smaller = motions[a].radius.min(motions[b].radius);
            let depth = motions[a].radius + motions[b].radius - offset.length();
            if depth <= ROUNDING * smaller + 1e-15 * motions[a].position.abs().max_element() {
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
                    moves.note(slot, motions[slot].position, motions.len());
                    let moved = motions[slot].position + normal * (push * share);
                    motions[slot].position = self.container.clamp(moved, motions[slot].radius);
                }
            }
        }
        total
    }
}

/// Which spheres have been pushed, and from where.
#[derive(Default)]
struct Moves {
    origins: Vec<(u32, DVec3)>,
    recent: Vec<u32>,
    /// By slot: `None` if it never moved, else whether it is in `recent`.
    states: Vec<Option<bool>>,
}

impl Moves {
    fn note(&mut self, slot: usize, position: DVec3, count: usize) {
        self.states.resize(count, None);
        let state = self.states[slot].replace(true);
        if state.is_none() {
            self.origins.push((slot as u32, position));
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
