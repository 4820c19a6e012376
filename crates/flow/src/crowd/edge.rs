//! Finds the pairs across two strips. Each agent at the edge of one tests the three bins that face it in the other.

use super::bins::Bins;
use super::columns::LANES;
use super::lanes::{bits, chosen_lanes, gather, hoisted, load, store};
use super::pairs::{CHUNK, Found, MAX_LIMIT, NOTICE, ROOM, Search};
use super::steer::Bodies;
use std::ops::Range;
use wide::bytemuck::cast;
use wide::{f32x4, i32x4};

/// The candidates that are tested at once. Most runs are no longer, so the branch for more is well predicted.
const ROUND: usize = 3 * LANES;
/// A run is three bins, where the sweep covers one and a half, so its limit is this many times the sweep's.
const LIMITS: usize = 2;
const _: () = assert!(LIMITS * MAX_LIMIT < ROOM / 2);

/// The working space for a chunk of slots.
pub struct Edge<'a> {
    search: Search,
    bins: &'a Bins,
    bodies: Bodies<'a>,
    /// The agents at the edge, and the start and the end of the run of slots that faces each.
    slots: [u32; CHUNK + LANES],
    runs: Vec<[u32; 2]>,
}

impl<'a> Edge<'a> {
    pub fn new(search: Search, bins: &'a Bins, bodies: Bodies<'a>) -> Self {
        Self {
            search,
            bins,
            bodies,
            slots: [0; _],
            runs: Vec::with_capacity(CHUNK.min(bodies.x.len()) + LANES),
        }
    }

    /// Finds the pairs that the agents in `slots` form with those of the strip below.
    pub fn look_down(&mut self, slots: Range<usize>, found: &mut Found) {
        self.list::<1>(slots);
        self.test_all(found);
    }

    /// Finds the pairs that they form with those of the strip above, apart from those within the slots `own`.
    pub fn look_up(&mut self, slots: Range<usize>, own: &Range<usize>, found: &mut Found) {
        self.list::<-1>(slots);
        for (&slot, [first, end]) in self.slots.iter().zip(&mut self.runs) {
            if *first <= slot {
                *end = (own.start as u32).clamp(*first, *end);
            } else {
                *first = (own.end as u32).clamp(*first, *end);
            }
        }
        self.test_all(found);
    }

    /// Lists the agents at the lower edge of their strips, or with a `SIDE` of -1 at the upper edge.
    #[inline(never)]
    fn list<const SIDE: i32>(&mut self, slots: Range<usize>) {
        let (layout, Bodies { x, y, .. }) = (self.bins.layout, self.bodies);
        // An edge is as high as a bin is wide. The first strip has nothing above it.
        let margin = layout.rows_per_cell / layout.columns_per_cell;
        let [rows_per_cell, upper, lower, one] =
            [layout.rows_per_cell, margin, 1.0 - margin, 1.0].map(hoisted);
        let (ys, mut len) = (y[slots.start..][..slots.len().next_multiple_of(LANES)].as_chunks().0, 0);
        for (block, &y) in ys.iter().enumerate() {
            let row = f32x4::from(y) * rows_per_cell;
            let depth = row - row.floor();
            let chosen =
                if SIDE > 0 { depth.simd_ge(lower) } else { depth.simd_le(upper) & row.simd_ge(one) };
            store(
                &mut self.slots,
                len % CHUNK,
                chosen_lanes(chosen.to_bitmask(), (slots.start + LANES * block) as u32),
            );
            len += chosen.to_bitmask().count_ones() as usize;
        }
        let len = self.slots[..len]
            .iter()
            .rposition(|&slot| (slot as usize) < slots.end)
            .map_or(0, |last| last + 1);
        let (keyer, padding) = (layout.keyer(), [self.slots[0]; LANES]);
        store(&mut self.slots, len, padding);
        self.runs.resize(len.next_multiple_of(LANES), [0; 2]);
        for (&slots, runs) in self.slots.as_chunks().0.iter().zip(self.runs.as_chunks_mut::<LANES>().0) {
            let keys = keyer.keys(gather(x, slots).into(), keyer.rows(gather(y, slots).into()) + SIDE);
            for (key, run) in keys.to_array().into_iter().zip(runs) {
                let slots = self.bins.slots(key as usize - 1..key as usize + 2);
                *run = [slots.start as u32, slots.end as u32];
            }
        }
        self.runs.truncate(len);
    }

    fn test_all(&self, found: &mut Found) {
        let test = if self.search.has_mixed_sizes { Self::test::<true> } else { Self::test::<false> };
        let mut done = 0;
        while done < self.runs.len() {
            found.make_room();
            done = test(self, done, found);
        }
    }

    /// Tests the agents from number `first` on, while there is room. Returns the number of the next.
    #[inline(never)]
    fn test<const MIXED: bool>(&self, first: usize, found: &mut Found) -> usize {
        let Bodies { x: xs, y: ys, radius: radii, .. } = self.bodies;
        let (ys, radii) = (&ys[..xs.len()], &radii[..xs.len()]);
        let (squared, limit) = (hoisted(self.search.reach * self.search.reach), LIMITS * self.search.limit);
        let (mut done, mut len) = (first, found.len);
        for (&slot, &[first, end]) in self.slots[first..].iter().zip(&self.runs[first..]) {
            if len >= ROOM - LIMITS * MAX_LIMIT {
                break;
            }
            let (x, y) = (f32x4::splat(xs[slot as usize]), f32x4::splat(ys[slot as usize]));
            let (mut first, end) = (first as usize, (end as usize).min(first as usize + limit));
            loop {
                let (its_xs, its_ys) = (round_from(xs, first), round_from(ys, first));
                let test = |i: usize| -> i32x4 {
                    let (dx, dy) = (its_xs[i] - x, its_ys[i] - y);
                    let reach = || (round_from(radii, first)[i] + radii[slot as usize]) * NOTICE;
                    cast((dx * dx + dy * dy).simd_lt(if MIXED { reach() * reach() } else { squared }))
                };
                let hits = bits([test(0), test(1), test(2), i32x4::ZERO]);
                let mut hits = hits & ((1 << (end - first).min(ROUND)) - 1);
                // The first hit is kept without a branch, and few agents have a second.
                loop {
                    found.slots[0][len % ROOM] = slot;
                    found.slots[1][len % ROOM] = first as u32 + hits.trailing_zeros();
                    len += usize::from(hits != 0);
                    hits &= hits.wrapping_sub(1);
                    if hits == 0 {
                        break;
                    }
                }
                first += ROUND;
                if first >= end {
                    break;
                }
            }
            done += 1;
        }
        found.len = len;
        done
    }
}

/// The values of a round of candidates. Any beyond the end of the column are arbitrary.
#[inline]
fn round_from(column: &[f32], first: usize) -> [f32x4; ROUND / LANES] {
    match column.get(first..first + ROUND) {
        Some(values) => std::array::from_fn(|i| load(values, i * LANES)),
        None => std::array::from_fn(|i| load(column, (first + i * LANES).min(column.len() - LANES))),
    }
}
