use crate::moves::{self, STEPS};
use crate::{Cell, Grid, MAX_SIDE, Result, WALL, memory};
use motionlab_base::check;
use std::ops::Range;
use wide::bytemuck::pod_read_unaligned;
use wide::u8x16;

const _: () = assert!(MAX_SIDE + 2 <= u16::MAX as usize);

/// The number of cells in one SIMD vector.
const LANES: usize = 16;

/// A grid as a unit of one size meets it, laid out for searches.
///
/// A cell is a wall here if the unit does not fit with its top-left corner on it. Cells are addressed by
/// index, inside a border of walls, so every open cell has eight neighbours. The methods that take an
/// index or a cell panic if it is out of range, as slices do.
#[derive(Clone, Debug)]
pub struct Terrain {
    width: usize,
    height: usize,
    unit_size: usize,
    costs: Vec<u8>,
    legal: Vec<u8>,
    revision: u64,
    open: usize,
    cheapest: u8,
    at_cheapest: usize,
}

impl Terrain {
    /// The present state of `grid`, for a unit that covers `unit_size` × `unit_size` cells.
    pub fn new(grid: &Grid, unit_size: usize) -> Result<Self> {
        check::count("unit_size", unit_size, 1, MAX_SIDE)?;
        let (width, height) = (grid.width(), grid.height());
        // A tiny grid gets more rows of wall, so that one whole vector fits between its first and last rows.
        let len = (width + 2) * (height.max((LANES + 2).div_ceil(width + 2)) + 2);
        let (costs, legal) = (memory::filled(len, WALL)?, memory::filled(len, 0)?);
        let mut terrain = Self {
            width,
            height,
            unit_size,
            costs,
            legal,
            revision: 0,
            open: 0,
            cheapest: 1,
            at_cheapest: 0,
        };
        terrain.read_all(grid);
        Ok(terrain)
    }

    /// Catches up with the grid that it was made from. Returns the indices whose cost changed, or `None`
    /// if there were so many edits that everything was read again.
    pub fn sync(&mut self, grid: &Grid) -> Option<Vec<usize>> {
        let size = self.unit_size;
        let affordable = (1024 + grid.costs().len() / 16) / (size * size);
        let mut changed = Vec::new();
        let edits = grid.changes_since(self.revision).filter(|edits| {
            edits.len() <= affordable && memory::reserve(&mut changed, edits.len() * size * size).is_ok()
        });
        let Some(edits) = edits else {
            self.read_all(grid);
            return None;
        };
        for edit in edits {
            let covering = |at: i32| (at as usize + 1).saturating_sub(size)..at as usize + 1;
            let (columns, rows) = (covering(edit.x), covering(edit.y));
            fit(grid, size, columns.clone(), rows.clone(), |index, cost| {
                let old = std::mem::replace(&mut self.costs[index], cost);
                if old != cost {
                    self.tally(old, cost);
                    changed.push(index);
                }
            });
            for y in rows.start.max(1)..(rows.end + 2).min(self.height + 1) {
                let row = y * self.stride();
                self.find_moves(row + columns.start.max(1)..row + (columns.end + 2).min(self.width + 1));
            }
        }
        if self.at_cheapest == 0 && !changed.is_empty() {
            self.count();
        }
        self.revision = grid.revision();
        Some(changed)
    }

    fn read_all(&mut self, grid: &Grid) {
        if self.unit_size == 1 {
            self.set_costs(grid.costs());
        } else {
            fit(grid, self.unit_size, 0..self.width, 0..self.height, |index, cost| self.costs[index] = cost);
            self.derive_all();
        }
        self.revision = grid.revision();
    }

    /// Replaces the cost that the unit meets on each cell, row by row. The next [`sync`](Self::sync) reads the whole grid.
    pub fn set_costs(&mut self, costs: &[u8]) {
        let stride = self.stride();
        for (row, source) in self.costs[stride + 1..].chunks_mut(stride).zip(costs.chunks(self.width)) {
            row[..source.len()].copy_from_slice(source);
        }
        for run in runs(0..self.costs.len(), self.costs.len()) {
            let costs = lanes(&self.costs, run).max(u8x16::splat(1));
            self.costs[run..run + LANES].copy_from_slice(costs.as_array());
        }
        self.derive_all();
        self.revision = u64::MAX;
    }

    fn derive_all(&mut self) {
        self.find_moves(self.stride() + 1..self.costs.len() - self.stride() - 1);
        self.count();
    }

    /// Sets the legal moves of `cells`. It works on whole SIMD vectors, so it may also renew a few cells beside them.
    fn find_moves(&mut self, cells: Range<usize>) {
        let (offsets, bit) = (self.offsets(), u8x16::splat);
        for run in runs(cells, self.costs.len() - self.stride() - 1) {
            let open = |offset: usize| !lanes(&self.costs, run.wrapping_add(offset)).simd_eq(bit(WALL));
            let (e, s, w, n) = (open(offsets[0]), open(offsets[1]), open(offsets[2]), open(offsets[3]));
            let straight = e & bit(1) | s & bit(2) | w & bit(4) | n & bit(8);
            let below = s & (e & open(offsets[4]) & bit(16) | w & open(offsets[5]) & bit(32));
            let above = n & (w & open(offsets[6]) & bit(64) | e & open(offsets[7]) & bit(128));
            self.legal[run..run + LANES].copy_from_slice((open(0) & (straight | below | above)).as_array());
        }
    }

    /// Finds the cheapest cost, and counts the open cells and the cheapest ones.
    fn count(&mut self) {
        let (whole, rest) = self.costs.as_chunks::<LANES>();
        let mut last = [WALL; LANES];
        last[..rest.len()].copy_from_slice(rest);
        let least = whole.iter().fold(u8x16::from(last), |least, &costs| least.min(costs.into()));
        self.cheapest = least.as_array().iter().fold(WALL - 1, |least, &cost| least.min(cost));
        let count = |cost: u8| -> usize {
            let among =
                |costs: [u8; LANES]| u8x16::from(costs).simd_eq(u8x16::splat(cost)).to_bitmask().count_ones();
            whole.iter().fold(among(last), |sum, &costs| sum + among(costs)) as usize
        };
        (self.open, self.at_cheapest) = (LANES * (whole.len() + 1) - count(WALL), count(self.cheapest));
    }

    /// Keeps the counts right when one cell's cost changes.
    fn tally(&mut self, old: u8, new: u8) {
        self.open = self.open + usize::from(old == WALL) - usize::from(new == WALL);
        self.at_cheapest -= usize::from(old == self.cheapest);
        if new < self.cheapest {
            (self.cheapest, self.at_cheapest) = (new, 0);
        }
        self.at_cheapest += usize::from(new == self.cheapest);
    }

    /// The grid's width.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The grid's height.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The side of the unit.
    pub fn unit_size(&self) -> usize {
        self.unit_size
    }

    /// The grid's revision when it was last read.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The difference in index from one row to the next.
    pub fn stride(&self) -> usize {
        self.width + 2
    }

    /// The index of a cell.
    pub fn index(&self, cell: Cell) -> usize {
        (cell.y + 1) as usize * self.stride() + (cell.x + 1) as usize
    }

    /// The cell at an index.
    pub fn cell(&self, index: usize) -> Cell {
        Cell::new((index % self.stride()) as i32 - 1, (index / self.stride()) as i32 - 1)
    }

    /// What each move adds to an index, with wrapping.
    pub fn offsets(&self) -> [usize; 8] {
        STEPS.map(|(dx, dy)| (dy * self.stride() as i32 + dx) as usize)
    }

    /// The cost at each index, from 1 to [`WALL`].
    pub fn costs(&self) -> &[u8] {
        &self.costs
    }

    /// The set of legal moves from each index. A wall has none.
    pub fn legal(&self) -> &[u8] {
        &self.legal
    }

    /// The number of cells on which the unit fits.
    pub fn open_cells(&self) -> usize {
        self.open
    }

    /// The least cost of an open cell.
    pub fn cheapest(&self) -> u8 {
        self.cheapest
    }

    /// Whether all open cells cost the same.
    pub fn is_uniform(&self) -> bool {
        self.at_cheapest == self.open
    }

    /// The moves that a cheapest-first search must try from `index`, which it reached by move `arrival`.
    #[inline(always)]
    pub fn onward(&self, index: usize, arrival: usize, neighbors: moves::Neighbors) -> u8 {
        let legal = self.legal[index];
        // A cell beside a wall is not level, which is known without reading the rows above and below it.
        let is_level = || legal == 0xff && self.is_level(index);
        if neighbors == moves::Neighbors::Eight && (self.is_uniform() || is_level()) {
            moves::ONWARD[arrival][usize::from(legal)]
        } else {
            legal & neighbors.moves()
        }
    }

    /// Whether an open cell and its eight neighbours all cost the same.
    #[inline(always)]
    pub fn is_level(&self, index: usize) -> bool {
        let (costs, stride) = self.window(&self.costs, index);
        let level = u32::from(costs[stride + 1]) * 0x0101_0101;
        // Each row is read as one word, whose fourth byte is shifted out.
        let row = |first: usize| u32::from_le(pod_read_unaligned(&costs[first..][..4])) ^ level;
        (row(0) | row(stride)) << 8 | row(2 * stride - 1) >> 8 == 0
    }

    /// The value of the neighbour at each step from an open cell.
    #[inline]
    pub fn around<T: Copy>(&self, values: &[T], index: usize) -> [T; 8] {
        let (above, stride) = self.window(values, index);
        let (level, below) = (&above[stride..], &above[2 * stride..]);
        [level[2], below[1], level[0], above[1], below[2], below[0], above[0], above[2]]
    }

    /// The values from the first of an open cell's neighbours to the last, and the stride.
    #[inline]
    fn window<'v, T>(&self, values: &'v [T], index: usize) -> (&'v [T], usize) {
        // A stride fits 16 bits. With that known, one bounds check serves all three rows.
        let stride = usize::from(self.stride() as u16);
        (&values[index - stride - 1..][..2 * stride + 3], stride)
    }

    /// Of the cells within `range` columns and rows of `center`, the one with the lowest score.
    ///
    /// `score` is given a cell and its index. It returns `None` to pass the cell over, or else a pair whose
    /// first part is at least the squared number of whole cells between it and `center`. That bound lets the
    /// search, which goes outward ring by ring, stop early.
    pub fn nearest(
        &self,
        center: Cell,
        range: usize,
        score: &impl Fn(Cell, usize) -> Option<(f64, u64)>,
    ) -> Option<Cell> {
        let mut best: Option<((f64, u64), Cell)> = None;
        let (right, bottom) = (self.width as i32 - 1, self.height as i32 - 1);
        for ring in 0..=range.min(self.width.max(self.height)) as i32 {
            if best.is_some_and(|((least, _), _)| least < f64::from((ring - 1) * (ring - 1))) {
                break;
            }
            for y in (center.y - ring).max(0)..=(center.y + ring).min(bottom) {
                let (first, last) = (center.x - ring, center.x + ring);
                let on_edge = (y - center.y).abs() == ring;
                let (first, gap) = if on_edge { (first.max(0), 1) } else { (first, 2 * ring as usize) };
                for x in (first..=last.min(right)).step_by(gap).filter(|&x| x >= 0) {
                    let cell = Cell::new(x, y);
                    if let Some(score) = score(cell, self.index(cell))
                        && best.is_none_or(|(least, _)| score < least)
                    {
                        best = Some((score, cell));
                    }
                }
            }
        }
        best.map(|(_, cell)| cell)
    }
}

/// Reports the terrain's index and cost for each cell of a rectangle, in time that grows with its area
/// plus the unit's, not their product.
fn fit(
    grid: &Grid,
    size: usize,
    columns: Range<usize>,
    rows: Range<usize>,
    mut report: impl FnMut(usize, u8),
) {
    let right = (columns.end + size - 1).min(grid.width());
    // For each column, how many rows from here down have `size` open cells in a run.
    let mut clear_rows = vec![0; right - columns.start];
    for y in (rows.start..(rows.end + size - 1).min(grid.height())).rev() {
        let mut run = 0;
        for (x, clear) in (columns.start..right).zip(&mut clear_rows).rev() {
            let cost = grid.costs()[y * grid.width() + x];
            run = if cost == WALL { 0 } else { run + 1 };
            *clear = if run >= size { *clear + 1 } else { 0 };
            if x < columns.end && y < rows.end {
                report((y + 1) * (grid.width() + 2) + x + 1, if *clear >= size { cost.max(1) } else { WALL });
            }
        }
    }
}

fn lanes(costs: &[u8], first: usize) -> u8x16 {
    pod_read_unaligned(&costs[first..first + LANES])
}

/// The first indices of the vectors that cover `cells`, and do not pass `end`.
fn runs(cells: Range<usize>, end: usize) -> impl Iterator<Item = usize> {
    (0..cells.len().div_ceil(LANES)).map(move |run| (cells.start + LANES * run).min(end - LANES))
}
