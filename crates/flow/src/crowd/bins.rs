//! The broad phase: a spatial hash, by which a counting sort orders the agents, and the near pairs in it.
//!
//! A bin is as high as the reach and twice as wide. All of an agent's later neighbours are then in two runs of
//! slots: the rest of its own row, as far as one more bin, and two bins of the row below.

use super::columns::{Columns, LANES};
use super::lanes::{chosen_lanes, load};
use glam::Vec2;
use wide::bytemuck::cast;
use wide::{f32x4, i32x4, u32x4};

/// Agents notice each other within this multiple of the distance at which they touch.
pub const NOTICE: f32 = 1.25;
/// The least height of a bin. Lower bins would be mostly empty, and a row of them very long.
const MIN_HEIGHT: f32 = 0.125;
/// Agents are handled this many at a time, which keeps their pairs in the nearest cache.
const CHUNK: usize = 512;
/// The most pairs in one report.
const ROOM: usize = 2048;
/// The most candidates that an agent ever looks at in a run. It is a multiple of [`LANES`].
const MAX_LIMIT: usize = 384;
const SLOT_BITS: u32 = 21;
const _: () = assert!(crate::MAX_AGENTS + LANES < 1 << SLOT_BITS && CHUNK <= 1 << (32 - SLOT_BITS));

/// The set of the first so many lanes.
static FIRST_LANES: [u32; LANES + 1] = [0, 1, 3, 7, 15];

/// Pairs of agents. Each is one word: the first's slot counted from `base`, above the second's slot.
#[derive(Clone, Copy)]
pub struct Pairs<'a> {
    base: u32,
    packed: &'a [[u32; LANES]],
}

impl Pairs<'_> {
    /// The slots of four pairs at a time. Unused lanes pair the slot `count` with itself.
    #[inline]
    pub fn slots(self, count: usize) -> impl Iterator<Item = [[u32; LANES]; 2]> {
        self.packed.iter().map(move |&packed| {
            let packed = u32x4::from(packed);
            let (first, second) = (
                (packed >> SLOT_BITS) + u32x4::splat(self.base),
                packed & u32x4::splat((1 << SLOT_BITS) - 1),
            );
            [second.simd_eq(u32x4::splat(count as u32)).select(second, first).to_array(), second.to_array()]
        })
    }
}

#[derive(Clone, Copy)]
pub struct Spacing {
    /// The height of a bin, which is the reach of [`Bins::pairs`].
    pub height: f32,
    /// This many rows in succession share no bin, so a query over them meets no agent twice.
    pub rows: usize,
    pub has_mixed_sizes: bool,
}

impl Spacing {
    /// For the pairs of agents whose radii lie between these two.
    pub fn for_pairs([smallest, largest]: [f32; 2]) -> Self {
        Self { height: 2.0 * NOTICE * largest, rows: 2, has_mixed_sizes: smallest < largest }
    }
}

/// The rows of bins wrap round a table whose size follows the number of agents, not the area. Agents from
/// far apart may then share a bin, which costs only a distance test.
#[derive(Clone, Debug, Default)]
pub struct Bins {
    /// The first slot of each bin.
    starts: Vec<u32>,
    reach: f32,
    has_mixed_sizes: bool,
    rows_per_cell: f32,
    columns: i32,
    wrap: i32,
    size: Vec2,
}

impl Bins {
    /// Sorts the agents. The sort is stable.
    #[inline(never)]
    pub fn sort(&mut self, agents: &mut Columns, spacing: Spacing, size @ [width, height]: [usize; 2]) {
        let count = agents.count;
        (self.reach, self.has_mixed_sizes) = (spacing.height, spacing.has_mixed_sizes);
        (self.rows_per_cell, self.size) =
            (1.0 / self.reach.max(MIN_HEIGHT), size.map(|side| side as f32).into());
        let [columns, rows] =
            [width / 2 + 1, height].map(|side| (side as f32 * self.rows_per_cell) as usize + 3);
        let table = (count + count / 4).max(spacing.rows * columns).next_power_of_two();
        (self.columns, self.wrap) = (columns as i32, table as i32 - 1);
        let len = table.min(columns.saturating_mul(rows)) + columns + 2;
        self.starts.reserve_exact(len.saturating_sub(self.starts.len()));
        self.starts.resize(len, 0);
        self.starts.fill(0);

        let [order, keys] = &mut agents.spare;
        let places = agents.x.floats().as_chunks().0.iter().zip(agents.y.floats().as_chunks().0);
        for (keys, (&x, &y)) in keys.0.as_chunks_mut::<LANES>().0.iter_mut().zip(places) {
            *keys = cast(self.row_start(y.into(), 0) + self.column(x.into(), 1.0));
        }
        // Each count is stored in the next bin's entry, so that handing out the slots advances that entry to its start.
        let (keys, late) = (&keys.0[..count], &mut self.starts[1..]);
        keys.iter().for_each(|&key| late[key as usize] += 1);
        let mut total = 0;
        for start in late.iter_mut() {
            total += std::mem::replace(start, total);
        }
        for (slot, &key) in (0..).zip(keys) {
            let next = &mut late[key as usize];
            order.0[*next as usize] = slot;
            *next += 1;
        }
        order.0[count..].fill(0);
        agents.reorder();
    }

    #[inline]
    fn column(&self, x: f32x4, shift: f32) -> i32x4 {
        whole_parts(x * (0.5 * self.rows_per_cell) + shift)
    }

    #[inline]
    fn row_start(&self, y: f32x4, below: i32) -> i32x4 {
        let row = whole_parts(y * self.rows_per_cell) + i32x4::splat(below);
        (row * i32x4::splat(self.columns)) & i32x4::splat(self.wrap)
    }

    /// Lists the slots of the agents within `reach` of `centre`, and returns a measure of the work.
    ///
    /// It looks at no more than `limit` in each row of bins, which bounds the work in a heap of agents.
    #[inline]
    pub fn near(
        &self,
        agents: &Columns,
        centre: Vec2,
        reach: f32,
        limit: usize,
        found: &mut Vec<u32>,
    ) -> usize {
        let [low, high] = [centre - reach, centre + reach].map(|at| at.clamp(Vec2::ZERO, self.size));
        let [left, right] = [low.x, high.x].map(|x| (x * (0.5 * self.rows_per_cell) + 1.0) as usize);
        let (xs, ys, mut len, mut work) = (agents.x.floats(), agents.y.floats(), 0, 0);
        let (x, y, squared) = (f32x4::splat(centre.x), f32x4::splat(centre.y), f32x4::splat(reach * reach));
        for row in (low.y * self.rows_per_cell) as i32..(high.y * self.rows_per_cell) as i32 + 1 {
            let start = (row.wrapping_mul(self.columns) & self.wrap) as usize;
            let (mut first, mut end) =
                (self.starts[start + left] as usize, self.starts[start + right + 1] as usize);
            if end - first > limit {
                // Each agent takes another part of the run, so that all of a heap is pushed apart.
                first += (centre.x.to_bits() ^ centre.y.to_bits()) as usize % (end - first - limit + 1);
                end = first + limit;
            }
            found.resize(found.len().max(len + end - first + LANES), 0);
            work += 1 + (end - first) / LANES;
            while first < end {
                let (dx, dy) = (load(xs, first) - x, load(ys, first) - y);
                let hits =
                    (dx * dx + dy * dy).simd_lt(squared).to_bitmask() & FIRST_LANES[(end - first).min(LANES)];
                found[len..len + LANES].copy_from_slice(&chosen_lanes(hits, first as u32));
                len += hits.count_ones() as usize;
                first += LANES;
            }
        }
        found.truncate(len);
        work + len / 2
    }

    /// Reports once each pair of agents that notice each other, and returns a measure of the work.
    ///
    /// An agent looks at no more than `limit` others in each run, which bounds the work in a heap of agents.
    pub fn pairs(
        &self,
        bodies @ [xs, ys, _]: [&[f32]; 3],
        limit: usize,
        mut report: impl FnMut(Pairs),
    ) -> usize {
        let (count, limit) = (xs.len() - LANES, limit.min(MAX_LIMIT));
        let scan = if self.has_mixed_sizes { Self::scan::<true> } else { Self::scan::<false> };
        // The work includes empty bins and candidates that are not near, since they take time too.
        let mut work = self.starts.len() / 16 + count * (limit / 128);
        let mut found = [0; ROOM + LANES];
        let (mut own_keys, mut lower_keys) = ([0; CHUNK], [0; CHUNK]);
        for chunk in (0..count).step_by(CHUNK) {
            let len = CHUNK.min(count - chunk);
            let keys = own_keys.as_chunks_mut().0.iter_mut().zip(lower_keys.as_chunks_mut().0);
            for (first, (own, lower)) in (chunk..chunk + len).step_by(LANES).zip(keys) {
                let (left, y) = (self.column(load(xs, first), 0.5), load(ys, first));
                (*own, *lower) =
                    ((self.row_start(y, 0) + left).to_array(), (self.row_start(y, 1) + left).to_array());
            }
            let mut base = chunk;
            while base < chunk + len {
                let keys = [&own_keys[base - chunk..len], &lower_keys[base - chunk..len]];
                let (agents, pairs) = scan(self, bodies, base, keys, limit, &mut found);
                // The last lanes are padded with the slot after the last agent, which `Pairs::slots` pairs with itself.
                let padded = pairs.next_multiple_of(LANES);
                found[pairs..padded].fill(count as u32);
                report(Pairs { base: base as u32, packed: found[..padded].as_chunks().0 });
                base += agents;
                work += pairs;
            }
        }
        work
    }

    /// Lists the pairs of the agents from slot `base` on, while there is room. Returns how many agents and pairs.
    #[inline(never)]
    fn scan<const MIXED: bool>(
        &self,
        [xs, ys, radii]: [&[f32]; 3],
        base: usize,
        [own_keys, lower_keys]: [&[i32]; 2],
        limit: usize,
        found: &mut [u32; ROOM + LANES],
    ) -> (usize, usize) {
        let (ys, radii, starts) = (&ys[..xs.len()], &radii[..xs.len()], &self.starts[..]);
        let reach = f32x4::splat(self.reach);
        let mut pairs = 0;
        let agents = own_keys.iter().zip(lower_keys).zip(xs[base..].iter().zip(&ys[base..]));
        for (i, ((&own, &lower), (&x, &y))) in agents.enumerate() {
            if pairs > ROOM - 2 * MAX_LIMIT {
                return (i, pairs);
            }
            let (x, y) = (f32x4::splat(x), f32x4::splat(y));
            // Hits are kept without a branch, and the first four are tested even if the run is empty.
            let mut test = |first: usize, left: usize| {
                let (dx, dy) = (load(xs, first) - x, load(ys, first) - y);
                let reach = if MIXED { (load(radii, first) + radii[base + i]) * NOTICE } else { reach };
                let hits =
                    (dx * dx + dy * dy).simd_lt(reach * reach).to_bitmask() & FIRST_LANES[left.min(LANES)];
                let packed = chosen_lanes(hits, (i << SLOT_BITS | first) as u32);
                found[pairs % ROOM..][..LANES].copy_from_slice(&packed);
                pairs += hits.count_ones() as usize;
            };
            let (beside, below) = (base + i + 1, starts[lower as usize] as usize);
            let (end_beside, end_below) =
                (starts[own as usize + 2] as usize, starts[lower as usize + 2] as usize);
            let (mut done, longest) = (0, (end_beside - beside).max(end_below - below).min(limit));
            test(beside, end_beside - beside);
            test(below, end_below - below);
            while done + LANES < longest {
                done += LANES;
                let (beside, below) = (end_beside.min(beside + done), end_below.min(below + done));
                test(beside, end_beside - beside);
                test(below, end_below - below);
            }
        }
        (own_keys.len(), pairs)
    }
}

/// The whole parts of numbers from 0 to 2²³. Adding 2²³ leaves them in the low bits, and is quicker than a conversion.
#[inline]
fn whole_parts(values: f32x4) -> i32x4 {
    let shift = f32x4::splat(8_388_608.0);
    cast((values.floor() + shift) ^ shift)
}

#[cfg(test)]
mod tests {
    use super::*;
    use motionlab_base::Random;

    #[test]
    fn each_near_pair_is_reported_once() {
        let mut random = Random::new(1);
        for round in 0..200 {
            let size = [1 + random.below(40), 1 + random.below(40)];
            let radii = [[0.25, 0.25], [0.02, 0.02], [0.1, 1.5], [9.0, 9.0]][round % 4];
            let (mut agents, mut bins) = (Columns::default(), Bins::default());
            agents.resize(1 + random.below(300));
            let count = agents.count;
            for slot in 0..count {
                agents.place(slot, size.map(|side| random.between(0.0, side as f64 - 0.001) as f32));
                agents.radius.floats_mut()[slot] = radii[slot % 2];
            }
            bins.sort(&mut agents, Spacing::for_pairs(radii), size);

            let bodies @ [x, y, radius] =
                [&agents.x, &agents.y, &agents.radius].map(|column| column.floats());
            let mut found = Vec::new();
            bins.pairs(bodies, MAX_LIMIT, |pairs| {
                let all = pairs.slots(count).flat_map(|[a, b]| a.into_iter().zip(b));
                found
                    .extend(all.filter(|(a, b)| a != b).map(|(a, b)| (a.min(b) as usize, a.max(b) as usize)));
            });
            found.sort_unstable();
            let is_near = |&(a, b): &(usize, usize)| {
                let (dx, dy, reach) = (x[a] - x[b], y[a] - y[b], NOTICE * (radius[a] + radius[b]));
                dx * dx + dy * dy < reach * reach
            };
            let all = (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b)));
            assert!(found.into_iter().eq(all.filter(is_near)), "round {round}");
        }
    }
}
