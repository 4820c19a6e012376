//! Point-to-point queries.

mod astar;
mod bits;
mod forest;
mod frontier;
mod jump;

use crate::moves::{self, Neighbors};
use crate::{Cell, Grid, MAX_SIDE, Result, Terrain, WALL, Workspace};
use bits::Walls;
pub(crate) use forest::RegionForest;
use frontier::Frontier;
use motionlab_base::check;

/// How many unit sizes keep their tables between queries.
const KEPT_SIZES: usize = 4;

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

/// The part of a [`Workspace`] for searches from cell to cell.
#[derive(Clone, Debug, Default)]
pub(crate) struct CellSearch {
    /// The identity of the grid that `tables` were made from.
    grid: u64,
    /// The most recently used is last.
    tables: Vec<Tables>,
    frontier: Frontier,
}

impl CellSearch {
    /// Runs `query` with tables that are up to date.
    fn run<T>(
        &mut self,
        grid: &Grid,
        unit_size: usize,
        query: impl FnOnce(&mut Tables, &mut Frontier) -> Result<T>,
    ) -> Result<T> {
        check::count("unit_size", unit_size, 1, MAX_SIDE)?;
        let answer =
            self.prepare(grid, unit_size).and_then(|last| query(&mut self.tables[last], &mut self.frontier));
        if answer.is_err() {
            // Memory ran out, perhaps in the middle of a patch, so the tables are given up.
            *self = Self::default();
        }
        answer
    }

    /// Moves the tables for `unit_size` to the end of the list, patched or new, and returns their place.
    fn prepare(&mut self, grid: &Grid, unit_size: usize) -> Result<usize> {
        if std::mem::replace(&mut self.grid, grid.identity) != grid.identity {
            self.tables.clear();
        }
        if let Some(place) = self.tables.iter().position(|kept| kept.terrain.unit_size() == unit_size) {
            self.tables[place].sync(grid)?;
            self.tables[place..].rotate_left(1);
        } else {
            if self.tables.len() == KEPT_SIZES {
                self.tables.remove(0);
            }
            let terrain = Terrain::new(grid, unit_size)?;
            self.tables.push(Tables { walls: Walls::new(&terrain)?, terrain, regions: None });
        }
        Ok(self.tables.len() - 1)
    }
}

/// What is prepared for one unit size.
#[derive(Clone, Debug)]
struct Tables {
    terrain: Terrain,
    walls: Walls,
    /// Made when a search first fails.
    regions: Option<RegionForest>,
}

impl Tables {
    fn sync(&mut self, grid: &Grid) -> Result<()> {
        let Some(changed) = self.terrain.sync(grid) else {
            (self.walls, self.regions) = (Walls::new(&self.terrain)?, None);
            return Ok(());
        };
        for index in changed {
            let is_wall = self.terrain.costs()[index] == WALL;
            self.walls.set(self.terrain.cell(index), is_wall);
            if !is_wall && let Some(regions) = &mut self.regions {
                regions.open(index)?;
            }
        }
        Ok(())
    }

    fn label_regions(&self) -> Result<RegionForest> {
        RegionForest::new(self.terrain.costs(), self.terrain.stride())
    }

    /// A cheapest path between open cells. A failure labels the regions anew, so the next such query needs no search.
    fn connect(
        &mut self,
        frontier: &mut Frontier,
        start: Cell,
        end: Cell,
        neighbors: Neighbors,
    ) -> Result<Option<Path>> {
        let terrain = &self.terrain;
        if self.regions.as_ref().is_some_and(|all| all.of(terrain.index(start)) != all.of(terrain.index(end)))
        {
            return Ok(None);
        }
        // Searching from the end makes the chain of parents run from the start.
        let found = if terrain.is_uniform() {
            jump::search(terrain, &self.walls, frontier, end, start, neighbors)?
        } else {
            astar::search(terrain, frontier, end, start, neighbors)?
        };
        let path = found.map(|node| {
            let scale = if terrain.is_uniform() { terrain.cheapest().into() } else { 1 };
            let cells = frontier.trace(node, neighbors == Neighbors::Eight)?;
            Ok(Path { status: PathStatus::Found, cells, cost: moves::in_cells(node.cost * scale) })
        });
        frontier.trim();
        if path.is_none() {
            self.regions = None;
            self.regions = Some(self.label_regions()?);
        }
        path.transpose()
    }

    /// The cell of the start's region that is nearest to the goal, and among equals to the start.
    fn nearest(&mut self, start: Cell, goal: Cell, neighbors: Neighbors) -> Result<Cell> {
        let regions = self.regions.take().map_or_else(|| self.label_regions(), Ok)?;
        let home = regions.of(self.terrain.index(start));
        let nearest = self.terrain.nearest(goal, MAX_SIDE, &|cell, index| {
            let (dx, dy) = (cell.x - goal.x, cell.y - goal.y);
            (self.terrain.costs()[index] != WALL && regions.of(index) == home)
                .then(|| (f64::from(dx * dx + dy * dy), neighbors.distance(start, cell)))
        });
        self.regions = Some(regions);
        Ok(nearest.unwrap_or(start))
    }

    fn find(
        &mut self,
        frontier: &mut Frontier,
        start: Cell,
        goal: Cell,
        options: PathOptions,
    ) -> Result<Path> {
        let [start_blocked, goal_blocked] =
            [start, goal].map(|at| self.terrain.costs()[self.terrain.index(at)] == WALL);
        if start_blocked {
            return Ok(Path::none(PathStatus::StartBlocked));
        }
        if !goal_blocked && let Some(path) = self.connect(frontier, start, goal, options.neighbors)? {
            return Ok(path);
        }
        if !options.nearest {
            return Ok(Path::none(if goal_blocked { PathStatus::GoalBlocked } else { PathStatus::NoPath }));
        }
        // New walls may have split the region. One failure makes the labels exact, so this runs at most twice.
        loop {
            let end = self.nearest(start, goal, options.neighbors)?;
            if let Some(path) = self.connect(frontier, start, end, options.neighbors)? {
                return Ok(Path { status: PathStatus::Partial, ..path });
            }
        }
    }
}

impl Workspace {
    /// [`Grid::find_path`], in this workspace.
    pub fn find_path(&mut self, grid: &Grid, start: Cell, goal: Cell, options: PathOptions) -> Result<Path> {
        grid.check("start", start)?;
        grid.check("goal", goal)?;
        self.cells
            .run(grid, options.unit_size, |tables, frontier| tables.find(frontier, start, goal, options))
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
