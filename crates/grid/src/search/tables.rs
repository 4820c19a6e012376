//! What is prepared for searches from cell to cell, and the choice among them.

use super::astar::{AStar, Query};
use super::bits::Walls;
use super::frontier::Frontier;
use super::{Path, PathOptions, PathStatus, RegionForest, jump};
use crate::any_angle::{check_point, check_radius};
use crate::moves::{self, Neighbors};
use crate::trace::Recorder;
use crate::{Cell, DVec2, Error, Grid, MAX_SIDE, Result, SearchMethod, Terrain, TraceOptions, WALL, memory};
use motionlab_base::check;

/// How many unit sizes keep their tables between queries.
const KEPT_SIZES: usize = 4;

/// The part of a [`Workspace`](crate::Workspace) for searches from cell to cell.
#[derive(Clone, Debug, Default)]
pub(crate) struct CellSearch {
    /// The identity of the grid that `tables` were made from.
    grid: u64,
    /// The most recently used is last.
    tables: Vec<Tables>,
    lists: OpenLists,
}

/// The working memory of each method.
#[derive(Clone, Debug, Default)]
struct OpenLists {
    jump: Frontier,
    a_star: AStar,
}

impl CellSearch {
    /// The ends must be on the grid.
    pub fn find(&mut self, grid: &Grid, start: Cell, goal: Cell, options: PathOptions) -> Result<Path> {
        self.run(grid, options.unit_size, |tables, lists| tables.find(lists, start, goal, options))
    }

    /// The grid as a unit of this size meets it now.
    pub fn terrain(&mut self, grid: &Grid, unit_size: usize) -> Result<&Terrain> {
        self.run(grid, unit_size, |_, _| Ok(()))?;
        Ok(&self.tables[self.tables.len() - 1].terrain)
    }

    /// The status, points and cost for [`Grid::trace_search`].
    pub fn trace(
        &mut self,
        grid: &Grid,
        [start, goal]: [DVec2; 2],
        options: TraceOptions,
        recorder: &mut Recorder,
    ) -> Result<(PathStatus, Vec<DVec2>, f64)> {
        let side = (2.0 * check_radius(options.radius)?).ceil().clamp(1.0, MAX_SIDE as f64);
        recorder.offset = DVec2::splat((side - 1.0) / 2.0);
        let last = DVec2::new(grid.width() as f64, grid.height() as f64) - side;
        let [start, goal] =
            [check_point(grid, "start", start)?, check_point(grid, "goal", goal)?].map(|end| {
                let corner = (end - recorder.offset).min(last);
                Cell::new(corner.x.max(0.0) as i32, corner.y.max(0.0) as i32)
            });
        // The search runs from the start, as a reader expects, so costs that vary would be paid for the wrong cells.
        if !self.terrain(grid, side as usize)?.is_uniform() {
            return Err(Error::invalid(
                "method",
                "needs a grid whose open cells all cost the same, unless it is the any-angle search",
            ));
        }
        let mut path = self.run(grid, side as usize, |tables, lists| {
            Ok(match [start, goal].map(|end| tables.is_blocked(end)) {
                [true, _] => Path::none(PathStatus::StartBlocked),
                [_, true] => Path::none(PathStatus::GoalBlocked),
                _ => (tables.search(lists, options.method, [start, goal], Neighbors::Eight, recorder)?)
                    .unwrap_or(Path::none(PathStatus::NoPath)),
            })
        })?;
        path.cells.reverse();
        let mut points = Vec::new();
        memory::reserve(&mut points, path.cells.len())?;
        points.extend(path.cells.iter().map(|cell| cell.centre() + recorder.offset));
        Ok((path.status, points, path.cost))
    }

    /// Runs `query` with tables that are up to date.
    fn run<T>(
        &mut self,
        grid: &Grid,
        unit_size: usize,
        query: impl FnOnce(&mut Tables, &mut OpenLists) -> Result<T>,
    ) -> Result<T> {
        check::count("unit_size", unit_size, 1, MAX_SIDE)?;
        let answer =
            self.prepare(grid, unit_size).and_then(|last| query(&mut self.tables[last], &mut self.lists));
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
            self.tables.push(Tables { terrain: Terrain::new(grid, unit_size)?, walls: None, regions: None });
        }
        Ok(self.tables.len() - 1)
    }
}

/// What is prepared for one unit size.
#[derive(Clone, Debug)]
struct Tables {
    terrain: Terrain,
    /// Made for the first jump point search.
    walls: Option<Walls>,
    /// Made when a search first fails.
    regions: Option<RegionForest>,
}

impl Tables {
    fn sync(&mut self, grid: &Grid) -> Result<()> {
        let Some(changed) = self.terrain.sync(grid) else {
            (self.walls, self.regions) = (None, None);
            return Ok(());
        };
        for index in changed {
            let is_wall = self.terrain.costs()[index] == WALL;
            if let Some(walls) = &mut self.walls {
                walls.set(self.terrain.cell(index), is_wall);
            }
            if !is_wall && let Some(regions) = &mut self.regions {
                regions.open(index)?;
            }
        }
        Ok(())
    }

    fn is_blocked(&self, cell: Cell) -> bool {
        self.terrain.costs()[self.terrain.index(cell)] == WALL
    }

    fn label_regions(&self) -> Result<RegionForest> {
        RegionForest::new(self.terrain.costs(), self.terrain.stride())
    }

    /// A cheapest path between open cells, listed from the target. A move pays for the cell that is nearer to that.
    fn search(
        &mut self,
        lists: &mut OpenLists,
        method: SearchMethod,
        [source, target]: [Cell; 2],
        neighbors: Neighbors,
        recorder: &mut Recorder,
    ) -> Result<Option<Path>> {
        let terrain = &self.terrain;
        if method != SearchMethod::JumpPoint {
            let least_cost = if method == SearchMethod::Dijkstra { 0 } else { terrain.cheapest() };
            return lists.a_star.find(terrain, Query { source, target, neighbors, least_cost }, recorder);
        }
        let walls = match &mut self.walls {
            Some(walls) => walls,
            none => none.insert(Walls::new(terrain)?),
        };
        let found = jump::search(terrain, walls, &mut lists.jump, source, target, neighbors, recorder)?;
        let path = found.map(|node| {
            let cells = lists.jump.trace(node, neighbors == Neighbors::Eight)?;
            Ok(Path {
                status: PathStatus::Found,
                cells,
                cost: moves::in_cells(node.cost * u64::from(terrain.cheapest())),
            })
        });
        lists.jump.trim();
        path.transpose()
    }

    /// A cheapest path between open cells. A failure labels the regions anew, so the next such query needs no search.
    fn connect(
        &mut self,
        lists: &mut OpenLists,
        start: Cell,
        end: Cell,
        neighbors: Neighbors,
    ) -> Result<Option<Path>> {
        let [from, to] = [start, end].map(|cell| self.terrain.index(cell));
        if self.regions.as_ref().is_some_and(|regions| regions.of(from) != regions.of(to)) {
            return Ok(None);
        }
        let method = if self.terrain.is_uniform() { SearchMethod::JumpPoint } else { SearchMethod::AStar };
        let path = self.search(lists, method, [end, start], neighbors, &mut Recorder::default())?;
        if path.is_none() {
            self.regions = None;
            self.regions = Some(self.label_regions()?);
        }
        Ok(path)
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

    fn find(&mut self, lists: &mut OpenLists, start: Cell, goal: Cell, options: PathOptions) -> Result<Path> {
        let [start_blocked, goal_blocked] = [start, goal].map(|end| self.is_blocked(end));
        if start_blocked {
            return Ok(Path::none(PathStatus::StartBlocked));
        }
        if !goal_blocked && let Some(path) = self.connect(lists, start, goal, options.neighbors)? {
            return Ok(path);
        }
        if !options.nearest {
            return Ok(Path::none(if goal_blocked { PathStatus::GoalBlocked } else { PathStatus::NoPath }));
        }
        // New walls may have split the region. One failure makes the labels exact, so this runs at most twice.
        loop {
            let end = self.nearest(start, goal, options.neighbors)?;
            if let Some(path) = self.connect(lists, start, end, options.neighbors)? {
                return Ok(Path { status: PathStatus::Partial, ..path });
            }
        }
    }
}
