//! Remembers where agents could stand, so that one under a new wall leaves on its own side of the old walls.

use motionlab_grid::{Cell, Grid, Terrain, WALL, moves};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// Searches for ways out may see this many cells in all, and one more for each so many in the grid. By then they have
/// taken about as long as a table for all cells does.
const SEARCHED_CELLS: [usize; 2] = [1 << 14, 16];
const NO_EXIT: u32 = u32::MAX;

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

    /// The first cell that is open in `terrain`, in a breadth-first search of the floor, and the number of cells seen.
    /// It gives up when those reach `limit`.
    fn way_out(&self, grid: &Grid, terrain: &Terrain, from: Cell, limit: usize) -> (Option<Cell>, usize) {
        let (mut queue, mut seen) = (VecDeque::from([from]), BTreeSet::from([from]));
        while let Some(cell) = queue.pop_front().filter(|_| seen.len() < limit) {
            if terrain.costs()[terrain.index(cell)] != WALL {
                return (Some(cell), seen.len());
            }
            queue.extend(beside(cell).filter(|&next| self.has(grid, next) && seen.insert(next)));
        }
        (None, seen.len())
    }

    /// The way out for each index of `terrain`, by one search of the floor from all open cells at once.
    fn all_ways_out(&self, grid: &Grid, terrain: &Terrain) -> Vec<u32> {
        let mut exits: Vec<_> = (0..)
            .zip(terrain.costs())
            .map(|(index, &cost)| if cost == WALL { NO_EXIT } else { index })
            .collect();
        let mut queue: VecDeque<_> = exits.iter().copied().filter(|&exit| exit != NO_EXIT).collect();
        while let Some(index) = queue.pop_front().map(|index| index as usize) {
            for cell in beside(terrain.cell(index)) {
                let next = terrain.index(cell);
                if exits[next] == NO_EXIT {
                    exits[next] = exits[index];
                    queue.extend(self.has(grid, cell).then_some(next as u32));
                }
            }
        }
        exits
    }
}

fn beside(cell: Cell) -> impl Iterator<Item = Cell> {
    moves::STEPS[..4].iter().map(move |&(dx, dy)| cell.offset(dx, dy))
}

/// Finds where the floor leads out of new walls, for one state of a floor and a terrain.
#[derive(Default)]
pub struct WaysOut {
    found: BTreeMap<Cell, Option<Cell>>,
    searched: usize,
    table: Option<Vec<u32>>,
}

impl WaysOut {
    pub fn find(&mut self, floor: &Floor, grid: &Grid, terrain: &Terrain, from: Cell) -> Option<Cell> {
        if let Some(&exit) = self.found.get(&from) {
            return exit;
        }
        let limit =
            (SEARCHED_CELLS[0] + grid.costs().len() / SEARCHED_CELLS[1]).saturating_sub(self.searched);
        if limit > 0 {
            let (exit, seen) = floor.way_out(grid, terrain, from, limit);
            self.searched += seen;
            if seen < limit {
                self.found.insert(from, exit);
                return exit;
            }
        }
        let exit = self.table.get_or_insert_with(|| floor.all_ways_out(grid, terrain))[terrain.index(from)];
        (exit != NO_EXIT).then(|| terrain.cell(exit as usize))
    }
}
