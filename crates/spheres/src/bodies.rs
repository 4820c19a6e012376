//! The spheres as the engine stores them.
//!
//! A sphere lives in a *slot*. Slots are sorted along a space-filling curve, which keeps neighbours close in
//! memory, and makes every sum and sweep independent of the order in which the spheres were given.

use crate::Sphere;
use glam::{DQuat, DVec3};
use motionlab_base::{Error, Result};
use std::ops::Range;
use wide::f64x2;

/// How many spheres are in each part of a loop that threads share.
pub const PART: usize = 4096;

/// The part of a sphere that a collision test reads, which fills one cache line.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Motion {
    pub position: DVec3,
    /// When the sphere was at `position`, from the start of the step. Zero between steps.
    pub time: f64,
    pub velocity: DVec3,
    pub radius: f64,
}

impl Motion {
    pub fn at(&self, time: f64) -> DVec3 {
        self.position + self.velocity * (time - self.time)
    }

    pub fn advance_to(&mut self, time: f64) {
        (self.position, self.time) = (self.at(time), time);
    }
}

/// The rest of a sphere.
#[derive(Clone, Copy, Debug)]
pub struct Properties {
    pub mass: f64,
    /// Zero for a fixed sphere.
    pub inverse_mass: f64,
    pub id: u32,
    /// Where the contacts that it holds begin in the pile's memory, and how many they are.
    pub first_held: u32,
    pub held_count: u8,
    pub kind: u8,
    pub state: State,
    pub is_asleep: bool,
    /// How long it has been nearly at rest, in units of √(r / g).
    pub quiet: f32,
}

/// What a sphere lies on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Free,
    /// It lies on a wall, a fixed sphere or scenery, and on no sphere that can move.
    Supported,
    /// It is part of a pile.
    Piled,
    /// It is part of a pile until the end of this step, because no other sphere holds it any more.
    Leaving,
}

impl Properties {
    pub fn is_fixed(&self) -> bool {
        self.inverse_mass == 0.0
    }

    pub fn is_piled_and_awake(&self) -> bool {
        self.state == State::Piled && !self.is_asleep
    }

    pub fn held(&self) -> Range<usize> {
        self.first_held as usize..self.first_held as usize + usize::from(self.held_count)
    }

    pub fn wake(&mut self) {
        (self.is_asleep, self.quiet) = (false, 0.0);
    }
}

/// A solid ball's moment of inertia is ⅖ m r². So an impulse along its surface changes its angular velocity times its
/// radius by this many times the change in its velocity.
pub const SPIN_GAIN: f64 = 2.5;
/// The speed of its surface at that point changes by the sum of the two.
pub const SLIP_GAIN: f64 = 1.0 + SPIN_GAIN;

#[derive(Clone, Copy, Debug, Default)]
pub struct Spin {
    /// The angular velocity.
    pub velocity: DVec3,
    pub orientation: DQuat,
}

/// An orientation after a further turn, whose axis and angle are the direction and length of `turn`.
pub fn turned(orientation: DQuat, turn: DVec3) -> DQuat {
    let angle2 = turn.length_squared();
    if angle2 == 0.0 {
        return orientation;
    }
    let (sin, cos) = libm::sincos(0.5 * angle2.sqrt());
    (DQuat::from_vec4((turn * (sin / angle2.sqrt())).extend(cos)) * orientation).normalize()
}

/// Scales a sphere's velocity and spin by `decay`, and then adds `kick` to its velocity.
#[inline]
pub fn damp(motion: &mut Motion, spin: Option<&mut Spin>, decay: f64, kick: DVec3) {
    // A speed that decays for ever would reach the subnormal numbers, which are slow and imprecise.
    let flushed = |value: DVec3| {
        let is_tiny = |part: f64| part.abs() < 1e-60;
        if is_tiny(value.x) && is_tiny(value.y) && is_tiny(value.z) { DVec3::ZERO } else { value }
    };
    motion.velocity = flushed(motion.velocity * decay + kick);
    if let Some(spin) = spin.filter(|_| decay < 1.0) {
        spin.velocity = flushed(spin.velocity * decay);
    }
}

/// The direction from one sphere to another, and the gap between their surfaces.
pub fn line_of_centers(from: &Motion, to: &Motion) -> (DVec3, f64) {
    let offset = to.position - from.position;
    let distance = offset.length();
    let normal = if distance > 0.0 { offset * (1.0 / distance) } else { DVec3::X };
    (normal, distance - from.radius - to.radius)
}

#[derive(Clone, Debug, Default)]
pub struct Bodies {
    pub motions: Vec<Motion>,
    pub properties: Vec<Properties>,
    /// Empty until `allow_spin`.
    pub spins: Vec<Spin>,
    can_spin: bool,
    /// How many spheres are fixed.
    pub fixed: usize,
    /// The slots, in order of id.
    by_id: Vec<u32>,
}

/// The lowest and the highest corner of the box around `points`.
pub fn bounds(points: impl Iterator<Item = DVec3>) -> (DVec3, DVec3) {
    // Engines compare single numbers with a branch, and pairs without. `fast_min` would choose between 0 and −0
    // differently on each target.
    let (mut low, mut high) = ([f64x2::splat(f64::INFINITY); 2], [f64x2::splat(f64::NEG_INFINITY); 2]);
    for DVec3 { x, y, z } in points {
        for (half, value) in [(0, f64x2::from([x, y])), (1, f64x2::splat(z))] {
            low[half] = low[half].simd_lt(value).select(low[half], value);
            high[half] = value.simd_lt(high[half]).select(high[half], value);
        }
    }
    let corner = |[xy, z]: [f64x2; 2]| DVec3::new(xy.as_array()[0], xy.as_array()[1], z.as_array()[0]);
    (corner(low), corner(high))
}

impl Bodies {
    pub fn with_capacity(count: usize) -> Self {
        Self {
            motions: Vec::with_capacity(count),
            properties: Vec::with_capacity(count),
            by_id: Vec::with_capacity(count),
            ..Self::default()
        }
    }

    pub fn len(&self) -> usize {
        self.motions.len()
    }

    /// Adds a sphere in the last slot. Unless `id` is higher than any before, `index_ids` must follow.
    pub fn push(&mut self, id: u32, sphere: &Sphere) {
        let &Sphere { position, velocity, radius, mass, kind } = sphere;
        let velocity = if mass.is_finite() { velocity } else { DVec3::ZERO };
        self.by_id.push(self.len() as u32);
        self.motions.push(Motion { position, time: 0.0, velocity, radius });
        self.properties.push(Properties {
            mass,
            inverse_mass: 1.0 / mass,
            id,
            first_held: 0,
            held_count: 0,
            kind: kind as u8,
            state: State::Free,
            is_asleep: false,
            quiet: 0.0,
        });
        self.fixed += usize::from(mass.is_infinite());
        if self.can_spin {
            self.spins.push(Spin::default());
        }
    }

    /// Orders the index of ids, and returns whether they all differ.
    pub fn index_ids(&mut self) -> bool {
        let ids: Vec<u32> = self.properties.iter().map(|properties| properties.id).collect();
        // Until a sphere is removed, an id is its own rank, and no sort is needed.
        if ids.iter().all(|&id| (id as usize) < ids.len()) {
            ids.iter().zip(0..).for_each(|(&id, slot)| self.by_id[id as usize] = slot);
        } else {
            self.by_id.sort_unstable_by_key(|&slot| ids[slot as usize]);
        }
        self.by_id.is_sorted_by(|&a, &b| ids[a as usize] < ids[b as usize])
    }

    pub fn can_spin(&self) -> bool {
        self.can_spin
    }

    /// Makes room for spins. A world that has never had friction or a spin goes without.
    pub fn allow_spin(&mut self) {
        self.can_spin = true;
        self.spins.resize(self.len(), Spin::default());
    }

    pub fn spin(&self, slot: usize) -> DVec3 {
        self.spins.get(slot).map_or(DVec3::ZERO, |spin| spin.velocity)
    }

    /// Removes a sphere. The last one takes its slot.
    pub fn swap_remove(&mut self, slot: usize) {
        let rank = |slot: usize| self.rank(self.properties[slot].id);
        let (gone, last) = (rank(slot), rank(self.len() - 1));
        self.by_id[last] = slot as u32;
        self.by_id.remove(gone);
        self.motions.swap_remove(slot);
        self.fixed -= usize::from(self.properties.swap_remove(slot).is_fixed());
        if self.can_spin {
            self.spins.swap_remove(slot);
        }
    }

    fn rank(&self, id: u32) -> usize {
        self.by_id.partition_point(|&slot| self.properties[slot as usize].id < id)
    }

    pub fn slot(&self, id: u32) -> Result<usize> {
        match self.by_id.get(self.rank(id)) {
            Some(&slot) if self.properties[slot as usize].id == id => Ok(slot as usize),
            _ => Err(Error::invalid("id", format_args!("{id} is not a sphere of this world"))),
        }
    }

    pub fn slots_by_id(&self) -> impl ExactSizeIterator<Item = usize> {
        self.by_id.iter().map(|&slot| slot as usize)
    }

    pub fn sphere(&self, slot: usize) -> Sphere {
        let (Motion { position, velocity, radius, .. }, properties) =
            (self.motions[slot], &self.properties[slot]);
        Sphere { position, velocity, radius, mass: properties.mass, kind: properties.kind.into() }
    }

    pub fn bounds(&self) -> (DVec3, DVec3) {
        bounds(self.motions.iter().map(|motion| motion.position))
    }

    /// Puts the slots in Morton order. Ties go by the spheres' own numbers, never by their ids.
    /// Returns the new slot for each old one.
    pub fn sort(&mut self) -> Vec<u32> {
        let (low, high) = self.bounds();
        let scale = 1023.0 / (high - low).max_element().max(f64::MIN_POSITIVE * 1e4);
        let keys: Vec<u32> = self.motions.iter().map(|m| morton((m.position - low) * scale)).collect();
        let numbers = |slot: usize| {
            let Sphere { position: p, velocity: v, radius, mass, kind } = self.sphere(slot);
            [p.x, p.y, p.z, v.x, v.y, v.z, radius, mass, kind as f64].map(f64::to_bits)
        };
        let mut order: Vec<u32> = (0..self.len() as u32).collect();
        order.sort_by(|&a, &b| {
            let (a, b) = (a as usize, b as usize);
            keys[a].cmp(&keys[b]).then_with(|| numbers(a).cmp(&numbers(b)))
        });

        let mut moved_to = keys;
        for (new, &old) in order.iter().enumerate() {
            moved_to[old as usize] = new as u32;
        }
        self.by_id.iter_mut().for_each(|slot| *slot = moved_to[*slot as usize]);
        // Follow each cycle of the permutation, so that no second copy of the spheres is needed.
        for first in 0..order.len() {
            let mut slot = first;
            loop {
                let source = std::mem::replace(&mut order[slot], slot as u32) as usize;
                if source == first {
                    break;
                }
                self.motions.swap(slot, source);
                self.properties.swap(slot, source);
                if self.can_spin {
                    self.spins.swap(slot, source);
                }
                slot = source;
            }
        }
        moved_to
    }
}

/// Interleaves the ten low bits of three coordinates.
fn morton(cell: DVec3) -> u32 {
    let spread = |value: f64| {
        [(16, 0x0300_00ff), (8, 0x0300_f00f), (4, 0x030c_30c3), (2, 0x0924_9249)]
            .iter()
            .fold(value as u32, |bits, (shift, mask)| (bits | bits << shift) & mask)
    };
    spread(cell.x) | spread(cell.y) << 1 | spread(cell.z) << 2
}
