//! The broad phase: a spatial hash, by which the agents are sorted in every substep.

use super::columns::{Columns, LANES};
use super::lanes::{SHIFT, chosen_lanes, first_lanes, hoisted, hoisted_int, load};
use super::sort;
use glam::Vec2;
use std::ops::Range;
use wide::bytemuck::cast;
use wide::{f32x4, i32x4};

/// The least side of a bin. Smaller bins would be mostly empty, and a row of them very long.
pub const MIN_SIDE: f32 = 0.125;

/// The shape of the bins.
#[derive(Clone, Copy)]
pub struct Spacing {
    pub width: f32,
    pub height: f32,
    /// This many rows in succession share no bin, so a query over them meets no agent twice.
    pub rows: usize,
}

impl Spacing {
    /// For calls of [`Bins::near`] whose reach is about `height`.
    pub fn for_queries(height: f32) -> Self {
        let height = height.max(MIN_SIDE);
        Self { width: 2.0 * height, height, rows: 8 }
    }
}

/// Which bin a point is in. A bin's key is the start of its row plus its column.
///
/// The rows wrap round a table whose size follows the number of agents, not the area. Agents from far apart may
/// then share a bin, which costs only a distance test.
#[derive(Clone, Copy, Debug, Default)]
pub struct Layout {
    pub columns_per_cell: f32,
    pub rows_per_cell: f32,
    /// The bins in a row, with an empty one at each end.
    pub columns: i32,
    wrap: i32,
}

impl Layout {
    #[inline]
    pub fn keyer(self) -> Keyer {
        Keyer {
            columns_per_cell: hoisted(self.columns_per_cell),
            rows_per_cell: hoisted(self.rows_per_cell),
            columns: hoisted_int(self.columns),
            wrap: hoisted_int(self.wrap),
            one: hoisted(1.0),
            shift: hoisted(SHIFT),
        }
    }
}

/// A [`Layout`] for a hot loop, which finds four keys at a time.
#[derive(Clone, Copy)]
pub struct Keyer {
    columns_per_cell: f32x4,
    rows_per_cell: f32x4,
    columns: i32x4,
    wrap: i32x4,
    one: f32x4,
    shift: f32x4,
}

impl Keyer {
    #[inline]
    fn whole_parts(&self, values: f32x4) -> i32x4 {
        cast((values.floor() + self.shift) ^ self.shift)
    }

    #[inline]
    pub fn rows(&self, y: f32x4) -> i32x4 {
        self.whole_parts(y * self.rows_per_cell)
    }

    #[inline]
    pub fn keys(&self, x: f32x4, rows: i32x4) -> i32x4 {
        ((rows * self.columns) & self.wrap) + self.whole_parts(x * self.columns_per_cell + self.one)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Bins {
    /// The first slot of each bin.
    starts: Vec<u32>,
    pub layout: Layout,
    size: Vec2,
}

impl Bins {
    /// Sorts the agents by their bins' keys. The sort is stable.
    pub fn sort(&mut self, agents: &mut Columns, spacing: Spacing, size @ [width, height]: [usize; 2]) {
        let (columns_per_cell, rows_per_cell) = (1.0 / spacing.width, 1.0 / spacing.height);
        let columns = ((width + 1).next_multiple_of(2) as f32 * columns_per_cell) as usize + 3;
        let rows = (height as f32 * rows_per_cell) as usize + 3;
        let table = (agents.count + agents.count / 4).max(spacing.rows * columns).next_power_of_two();
        self.layout =
            Layout { columns_per_cell, rows_per_cell, columns: columns as i32, wrap: table as i32 - 1 };
        self.size = size.map(|side| side as f32).into();
        let len = table.min(columns.saturating_mul(rows)) + columns + 2;
        self.starts.reserve_exact(len.saturating_sub(self.starts.len()));
        self.starts.resize(len, 0);
        sort::sort(agents, self.layout, &mut self.starts);
    }

    /// The number of bins.
    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The slots of the agents in a range of bins.
    #[inline]
    pub fn slots(&self, keys: Range<usize>) -> Range<usize> {
        self.starts[keys.start] as usize..self.starts[keys.end] as usize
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
        let Layout { columns_per_cell, rows_per_cell, columns, wrap } = self.layout;
        let [low, high] = [centre - reach, centre + reach].map(|at| at.clamp(Vec2::ZERO, self.size));
        // One conversion of four lanes is much quicker in wasm than four single ones.
        let [low, high] =
            [low, high].map(|at| Vec2::new(at.x * columns_per_cell + 1.0, at.y * rows_per_cell));
        let [left, top, right, bottom] = f32x4::from([low.x, low.y, high.x, high.y]).trunc_int().to_array();
        let (xs, ys, mut len, mut work) = (agents.x.floats(), agents.y.floats(), 0, 0);
        let (x, y, squared) = (f32x4::splat(centre.x), f32x4::splat(centre.y), f32x4::splat(reach * reach));
        found.clear();
        for row in top..bottom + 1 {
            let start = (row.wrapping_mul(columns) & wrap) as usize;
            let (mut first, mut end) = (
                self.starts[start + left as usize] as usize,
                self.starts[start + right as usize + 1] as usize,
            );
            if end - first > limit {
                // Each agent takes another part of the run, so that all of a heap is pushed apart.
                first += (centre.x.to_bits() ^ centre.y.to_bits()) as usize % (end - first - limit + 1);
                end = first + limit;
            }
            work += 1 + (end - first) / LANES;
            while first < end {
                let (dx, dy) = (load(xs, first) - x, load(ys, first) - y);
                let hits = (dx * dx + dy * dy).simd_lt(squared).to_bitmask() & first_lanes(end - first);
                found.extend_from_slice(&chosen_lanes(hits, first as u32));
                len += hits.count_ones() as usize;
                found.truncate(len);
                first += LANES;
            }
        }
        work + len / 2
    }
}
