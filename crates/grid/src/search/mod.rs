//! Searches from cell to cell.

mod astar;
mod bits;
mod buckets;
mod forest;
mod frontier;
mod jump;
mod pages;
mod reach;
mod tables;

use crate::moves::Neighbors;
use crate::{Cell, Grid, Result, Workspace};
pub use forest::RegionForest;
pub(crate) use reach::Reach;
pub use reach::ReachOptions;
pub(crate) use tables::CellSearch;

/// How [`Grid::find_path`] searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PathOptions {
    /// Eight by default.
    pub neighbors: Neighbors,
    /// If the goal cannot be reached, go to the reachable cell that is nearest to it in a straight line.
    pub nearest: bool,
    /// The unit covers this many cells each way from its top-left cell, which the path follows and pays for.
    pub unit_size: usize,
}

impl Default for PathOptions {
    fn default() -> Self {
        Self { neighbors: Neighbors::Eight, nearest: false, unit_size: 1 }
    }
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathStatus {
    /// The path ends on the goal.
    Found,
    /// The path ends as near to the goal as the unit can get.
    Partial,
    /// Walls part the start from the goal.
    NoPath,
    /// The unit does not fit on the start.
    StartBlocked,
    /// The unit does not fit on the goal.
    GoalBlocked,
}

/// The answer of [`Grid::find_path`].
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    /// How the search ended.
    pub status: PathStatus,
    /// Every cell, both ends included. Empty without a path.
    pub cells: Vec<Cell>,
    /// Infinity without a path.
    pub cost: f64,
}

impl Path {
    fn none(status: PathStatus) -> Self {
        Self { status, cells: Vec::new(), cost: f64::INFINITY }
    }
}

impl Workspace {
    /// [`Grid::find_path`], in this workspace.
    pub fn find_path(&mut self, grid: &Grid, start: Cell, goal: Cell, options: PathOptions) -> Result<Path> {
        grid.check("start", start)?;
        grid.check("goal", goal)?;
        self.cells.find(grid, start, goal, options)
    }
}

impl Grid {
    /// A cheapest path from `start` to `goal`.
    ///
    /// ```
    /// use motionlab_grid::{Cell, Grid, PathOptions, PathStatus};
    ///
    /// let options = PathOptions { nearest: true, ..PathOptions::default() };
    /// let path = Grid::parse("..#")?.find_path(Cell::new(0, 0), Cell::new(2, 0), options)?;
    /// assert_eq!(path.status, PathStatus::Partial);
    /// assert_eq!(path.cells, [Cell::new(0, 0), Cell::new(1, 0)]);
    /// # Ok::<(), motionlab_grid::Error>(())
    /// ```
    pub fn find_path(&self, start: Cell, goal: Cell, options: PathOptions) -> Result<Path> {
        self.with_workspace(|workspace| workspace.find_path(self, start, goal, options))
    }
}
