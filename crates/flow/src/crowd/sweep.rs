//! Finds the pairs within a strip, by testing four agents at a time against their successors.
//!
//! A branch on each hit would be mispredicted. So the sweep only notes its hits as bits, which a second pass turns
//! into pairs.

use super::bins::Layout;
use super::columns::LANES;
use super::lanes::{SHIFT, bits, compress, hoisted, hoisted_int, load, load_as, store};
use super::pairs::{CHUNK, Found, MAX_LIMIT, NOTICE, ROOM, Search};
use super::steer::Bodies;
use std::ops::Range;
use wide::bytemuck::cast;
use wide::{f32x4, i16x8, i32x4};

/// Agents are tested against this many successors, before the sweep sees whether it has gone far enough.
pub const STRIDE: usize = 8;
/// The most fixed-point units in a cell, or in the width of a bin.
const UNITS: f32 = SHIFT / motionlab_grid::MAX_SIDE as f32;
/// The most by which a distance in fixed point exceeds the true one, with a margin.
const ROUNDING: f32 = 1.5;
/// The most notes that wait to become pairs.
const NOTES: usize = ROOM / 2;

/// The low half of a note has a bit for each of four successors of each of four agents, with the agent changing
/// fastest. Above it are the block of those agents in the chunk, and the blocks of successors that came before.
const BLOCK_SHIFT: u32 = 16;
const PASSED_SHIFT: u32 = 24;
const _: () = assert!(CHUNK / LANES <= 1 << 8 && MAX_LIMIT / LANES < 1 << 7);

/// The working space for a chunk of slots, and for enough of their successors.
pub struct Sweep {
    search: Search,
    /// The fixed-point units in a cell. It is a power of two, so that scaling is exact.
    scale: f32,
    /// x and y in 16-bit fixed point, so that one dot product gives four squared distances. They wrap, which can only
    /// make a far pair seem near. The top bit is flipped in every other strip, so that no pair is found across strips.
    points: Vec<i32>,
    keys: Vec<i32>,
    /// Each agent's share of the distance at which a pair is near, in the same units. Empty if all are of one size.
    shares: Vec<f32>,
    notes: [i32; NOTES + LANES],
}

impl Sweep {
    /// For chunks of at most `len` slots.
    pub fn new(search: Search, len: usize) -> Self {
        let len = len + search.limit + 3 * LANES;
        Self {
            search,
            scale: ((UNITS / search.spacing.width.max(1.0)) as u32).next_power_of_two() as f32,
            points: vec![0; len],
            keys: vec![0; len],
            shares: vec![0.0; if search.has_mixed_sizes { len } else { 0 }],
            notes: [0; _],
        }
    }

    pub fn run(&mut self, layout: Layout, bodies: Bodies, slots: Range<usize>, found: &mut Found) {
        self.read(layout, bodies, slots.clone());
        let test = if self.search.has_mixed_sizes { Self::test::<true> } else { Self::test::<false> };
        let mut rest = 0..slots.len();
        while !rest.is_empty() {
            let mut notes = test(self, &mut rest);
            while notes > 0 {
                found.make_room();
                notes = self.take_lowest(notes, slots.start, found);
            }
        }
    }

    #[inline(never)]
    fn read(&mut self, layout: Layout, Bodies { x, y, radius, .. }: Bodies, slots: Range<usize>) {
        let wanted = slots.len() + self.search.limit + 2 * LANES;
        let len = wanted.min(x.len() - LANES - slots.start);
        let source = slots.start..slots.start + len.next_multiple_of(LANES);
        let places = x[source.clone()].as_chunks().0.iter().zip(y[source].as_chunks().0);
        let copies = self.points.as_chunks_mut().0.iter_mut().zip(self.keys.as_chunks_mut().0);
        let (keyer, scale, shift, low) =
            (layout.keyer(), hoisted(self.scale), hoisted(SHIFT), hoisted_int(0xffff));
        for ((&x, &y), (points, keys)) in places.zip(copies) {
            let (x, y) = (f32x4::from(x), f32x4::from(y));
            let (rows, fixed) = (keyer.rows(y), |at: f32x4| -> i32x4 { cast(at * scale + shift) });
            *points = (fixed(x) & low | (fixed(y) << 16_u32) ^ (rows << 31_u32)).to_array();
            *keys = keyer.keys(x, rows).to_array();
        }
        let shares = self.shares.iter_mut().zip(&radius[slots.start..][..len]);
        shares.for_each(|(share, radius)| *share = radius * (NOTICE * self.scale) + 0.5 * ROUNDING);
        // Past the last agent come keys that end the sweep.
        for i in len..wanted.min(len + STRIDE + 2 * LANES) {
            self.keys[i] = i32::MAX / 2 + i as i32;
        }
    }

    /// Takes agents off the front of `rest` while there is room for their notes, and returns the number of those.
    #[inline(never)]
    fn test<const MIXED: bool>(&mut self, rest: &mut Range<usize>) -> usize {
        const SPAN: usize = STRIDE + LANES + 1;
        let (points, keys, limit) = (&self.points[..], &self.keys[..self.points.len()], self.search.limit);
        let reach = self.search.reach * self.scale + ROUNDING;
        let (bound, one) = (hoisted_int((reach * reach) as i32), hoisted_int(1));
        let (Range { start: mut first, end }, mut len) = (rest.clone(), 0);
        while first < end && len <= NOTES - MAX_LIMIT / LANES {
            let (own, own_keys): (i16x8, i32x4) = (load_as(points, first), load_as(keys, first));
            let share = if MIXED { load(&self.shares, first) } else { f32x4::ZERO };
            let mut passed = 0;
            loop {
                let span = first + passed..first + passed + SPAN;
                let shares = if MIXED { &self.shares[span.clone()] } else { &[] };
                let (points, keys) = (&points[span.clone()], &keys[span]);
                let test = |ahead: usize| -> i32x4 {
                    let offset = load_as::<_, i16x8>(points, ahead) - own;
                    if !MIXED {
                        return offset.dot(offset).simd_lt(bound);
                    }
                    let reach = load(shares, ahead) + share;
                    cast(offset.dot(offset).round_float().simd_lt(reach * reach))
                };
                for i in [0, LANES] {
                    let hits = bits([test(i + 1), test(i + 2), test(i + 3), test(i + 4)]);
                    let place = (first << BLOCK_SHIFT) / LANES + ((passed + i) << (PASSED_SHIFT - 2));
                    self.notes[len % NOTES] = (hits | place as u32) as i32;
                    len += usize::from(hits != 0);
                }
                passed += STRIDE;
                if (load_as::<_, i32x4>(keys, STRIDE + 1) - own_keys).simd_gt(one).all() || passed >= limit {
                    break;
                }
            }
            first += LANES;
        }
        rest.start = first;
        len
    }

    /// Turns the lowest bit of each of `len` notes into a pair, and returns how many notes have bits left.
    #[inline(never)]
    fn take_lowest(&mut self, len: usize, first_slot: usize, found: &mut Found) -> usize {
        let [low, one, three, blocks, first_slot, count] =
            [0xffff, 1, 3, 0xff * LANES, first_slot, found.count].map(|value| hoisted_int(value as i32));
        let (bias, mut kept) = (hoisted_int(127), 0);
        store(&mut self.notes, len, [0; LANES]);
        for first in (0..len).step_by(LANES) {
            let notes: i32x4 = load_as(&self.notes, first % NOTES);
            let rest = notes & (notes - one);
            // The exponent of a power of two is the number of its bit.
            let bit = (cast::<_, i32x4>((notes ^ rest).round_float()) >> 23_u32) - bias;
            let slot = first_slot + (notes >> (BLOCK_SHIFT - 2) & blocks) + (bit & three);
            let other = slot + (notes >> PASSED_SHIFT << 2_u32) + (bit >> 2_u32) + one;
            // The last agents may have met the padding.
            let slot = other.simd_lt(count).select(slot, count);
            store(&mut found.slots[0], (found.len + first) % ROOM, cast(slot));
            store(&mut found.slots[1], (found.len + first) % ROOM, cast(other.min(count)));
            let unfinished = (rest & low).simd_gt(i32x4::ZERO).to_bitmask();
            store(&mut self.notes, kept % NOTES, compress(rest, unfinished));
            kept += unfinished.count_ones() as usize;
        }
        found.len += len;
        kept
    }
}
