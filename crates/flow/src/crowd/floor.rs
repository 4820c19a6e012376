//! Remembers where agents could stand, so that one under a new wall leaves on its own side of the old walls.

use motionlab_grid::{Cell, Grid, Terrain, WALL, moves};
use std::collections::{BTreeSet, VecDeque};

/// The most cells that are searched for a way out.
const MOST_CELLS: usize = 1 << 14;

/// One bit for each cell that was open at the last step, or when an agent was placed since.
#[derive(Clone, Debug, Default)]
pub struct Floor {
    bits: Vec<u64>,
    /// The revision of the grid at the last step, and the latest whose open cells have been added.
    at_step: Option<u64>,
    added: Option<u64>,
}

impl Floor {
    pub fn add_open_cells(&mut self, grid: &Grid) {
        if self.bits.is_empty() {
            self.reset(grid);
        } else {
            self.read(grid, self.added, u64::MAX);
        }
    }

    /// The cells in which it differs from the grid, or `None` if it has never been read.
    pub fn store(&self, grid: &Grid) -> Option<Vec<u32>> {
        if self.bits.is_empty() {
            return None;
        }
        let differs = |&index: &usize| self.bit(index) == (grid.costs()[index] == WALL);
        let mut cells: Vec<_> = match self.at_step.and_then(|since| grid.changes_since(since)) {
            Some(edits) => {
                edits.filter_map(|cell| grid.index(cell)).filter(differs).map(|index| index as u32).collect()
            }
            None => (0..grid.costs().len()).filter(differs).map(|index| index as u32).collect(),
        };
        cells.sort_unstable();
        cells.dedup();
        Some(cells)
    }

    /// Goes back to what [`store`](Self::store) gave.
    pub fn rewind(&mut self, grid: &Grid, stored: Option<&[u32]>) {
        let Some(cells) = stored else { return *self = Self::default() };
        self.reset(grid);
        for &index in cells {
            self.bits[index as usize / 64] ^= 1 << (index % 64);
            (self.at_step, self.added) = (None, None);
        }
    }

    fn bit(&self, index: usize) -> bool {
        self.bits[index / 64] >> (index % 64) & 1 != 0
    }

    /// Call it once every agent is on open ground.
    pub fn reset(&mut self, grid: &Grid) {
        self.read(grid, self.at_step, 0);
        self.at_step = self.added;
    }

    /// Reads the cells that have changed `since` a revision. Of their old bits, it keeps those in `kept`.
    fn read(&mut self, grid: &Grid, since: Option<u64>, kept: u64) {
        self.added = Some(grid.revision());
        if let Some(cells) = since.and_then(|since| grid.changes_since(since)) {
            for index in cells.filter_map(|cell| grid.index(cell)) {
                let (word, bit) = (&mut self.bits[index / 64], 1 << (index % 64));
                *word = if grid.costs()[index] == WALL { *word & (!bit | kept) } else { *word | bit };
            }
            return;
        }
        self.bits.resize(grid.costs().len().div_ceil(64), 0);
        for (word, costs) in self.bits.iter_mut().zip(grid.costs().chunks(64)) {
            *word =
                *word & kept | costs.iter().rev().fold(0, |bits, &cost| bits << 1 | u64::from(cost != WALL));
        }
    }

    fn has(&self, grid: &Grid, cell: Cell) -> bool {
        grid.index(cell).is_some_and(|index| self.bit(index) || grid.costs()[index] != WALL)
    }

    /// Whether an agent could have walked between two cells, by straight moves along the line between them.
    pub fn joins(&self, grid: &Grid, from: Cell, to: Cell) -> bool {
        let (dx, dy, mut at) = (i64::from(to.x - from.x), i64::from(to.y - from.y), from);
        while at != to && self.has(grid, at) {
            let (left_x, left_y) = (i64::from(to.x - at.x), i64::from(to.y - at.y));
            let across = left_x != 0 && (left_x * dy).abs() >= (left_y * dx).abs();
            at = if across { at.offset(dx.signum() as i32, 0) } else { at.offset(0, dy.signum() as i32) };
        }
        at == to
    }

    /// The first cell that is open in `terrain`, in a breadth-first search of the floor.
    pub fn way_out(&self, grid: &Grid, terrain: &Terrain, from: Cell) -> Option<Cell> {
        let (mut queue, mut seen) = (VecDeque::from([from]), BTreeSet::from([from]));
        while let Some(cell) = queue.pop_front().filter(|_| seen.len() < MOST_CELLS) {
            if terrain.costs()[terrain.index(cell)] != WALL {
                return Some(cell);
            }
            let around = moves::STEPS[..4].iter().map(|&(dx, dy)| cell.offset(dx, dy));
            queue.extend(around.filter(|&next| self.has(grid, next) && seen.insert(next)));
        }
        None
    }
}
