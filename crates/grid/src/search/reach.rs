//! Movement ranges: Dijkstra's search, whose memory follows the cells that it reaches and not the map.

use super::pages::Pages;
use crate::moves::{self, Neighbors, STEPS};
use crate::{Cell, Error, Grid, MAX_REACHED, Result, WALL, Workspace, memory};
use motionlab_base::check;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A search whose pages hold more cells than this gives its memory back.
const KEPT_CELLS: usize = 1 << 18;

/// How [`Grid::reachable`] moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReachOptions {
    /// Eight by default.
    pub neighbors: Neighbors,
    /// As in [`PathOptions`](crate::PathOptions).
    pub unit_size: usize,
}

impl Default for ReachOptions {
    fn default() -> Self {
        Self { neighbors: Neighbors::Eight, unit_size: 1 }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Reach {
    labels: Pages<u64>,
}

impl Reach {
    /// `cost_at` gives [`WALL`] where the unit does not fit, which includes one cell all round the map.
    fn search(
        &mut self,
        grid: &Grid,
        start: Cell,
        max_cost: f64,
        neighbors: Neighbors,
        cost_at: impl Fn(Cell) -> u8,
    ) -> Result<Vec<(Cell, f64)>> {
        self.labels.clear();
        self.labels.cover(grid.width(), grid.height())?;
        let (mut reached, mut open) = (Vec::new(), BinaryHeap::new());
        if cost_at(start) != WALL {
            *self.labels.get(start, u64::MAX)? = 0;
            open.push(Reverse((0, start.y, start.x)));
        }
        while let Some(Reverse((cost, y, x))) = open.pop() {
            let cell = Cell::new(x, y);
            if cost > *self.labels.get(cell, u64::MAX)? {
                continue;
            }
            if reached.len() == MAX_REACHED {
                return Err(Error::limit("max_cost", format_args!("reaches more than {MAX_REACHED} cells")));
            }
            memory::push(&mut reached, (cell, moves::in_cells(cost)))?;
            let price = u64::from(cost_at(cell).max(1));
            let mut open_moves = 0;
            for step in moves::each(neighbors.moves()) {
                let (next, offer) =
                    (cell.offset(STEPS[step].0, STEPS[step].1), cost + price * moves::length(step));
                let cuts_corner =
                    step >= 4 && moves::sides(step).iter().any(|side| open_moves >> side & 1 == 0);
                if cuts_corner || cost_at(next) == WALL {
                    continue;
                }
                open_moves |= 1 << step;
                let label = self.labels.get(next, u64::MAX)?;
                if offer < *label && moves::in_cells(offer) <= max_cost {
                    *label = offer;
                    memory::enqueue(&mut open, Reverse((offer, next.y, next.x)))?;
                }
            }
        }
        Ok(reached)
    }
}

impl Workspace {
    /// [`Grid::reachable`], in this workspace.
    pub fn reachable(
        &mut self,
        grid: &Grid,
        start: Cell,
        max_cost: f64,
        options: ReachOptions,
    ) -> Result<Vec<(Cell, f64)>> {
        grid.check("start", start)?;
        check::within("max_cost", max_cost, 0.0, f64::INFINITY)?;
        let Self { cells, reach, .. } = self;
        let terrain =
            if options.unit_size == 1 { None } else { Some(cells.terrain(grid, options.unit_size)?) };
        let cost_at = |cell| match terrain {
            Some(terrain) => terrain.costs()[terrain.index(cell)],
            None => grid.index(cell).map_or(WALL, |index| grid.costs()[index]),
        };
        let reached = reach.search(grid, start, max_cost, options.neighbors, cost_at);
        if reached.is_err() || reach.labels.size() > KEPT_CELLS {
            *reach = Reach::default();
        }
        reached
    }
}

impl Grid {
    /// The cells that can be reached from `start` for at most `max_cost`, each with the cost that
    /// [`find_path`](Self::find_path) gives. The cheapest is first, and equal ones are listed row by row. If the unit
    /// does not fit on the start, there are none.
    ///
    /// ```
    /// use motionlab_grid::{Cell, Grid, ReachOptions};
    ///
    /// let range = Grid::parse("1,3,1,1")?.reachable(Cell::new(0, 0), 4.0, ReachOptions::default())?;
    /// assert_eq!(range, [(Cell::new(0, 0), 0.0), (Cell::new(1, 0), 1.0), (Cell::new(2, 0), 4.0)]);
    /// # Ok::<(), motionlab_grid::Error>(())
    /// ```
    pub fn reachable(&self, start: Cell, max_cost: f64, options: ReachOptions) -> Result<Vec<(Cell, f64)>> {
        self.with_workspace(|workspace| workspace.reachable(self, start, max_cost, options))
    }
}
