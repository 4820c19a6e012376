//! Seeded maps.

use crate::grid::check_size;
use crate::search::RegionForest;
use crate::{Cell, Grid, Result, Terrain, WALL, memory};
use motionlab_base::{Random, check};

/// The style of a generated map. In each, every open cell can reach every other, and there is at least one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MapKind {
    /// Square blocks strewn over open ground.
    Scatter {
        /// The share of the map that the blocks cover, from 0 to 0.9. Pockets that they enclose are filled too.
        density: f64,
        /// The largest side of a block.
        size: usize,
    },
    /// Rooms with thin walls and a door in each dividing wall.
    Rooms {
        /// The least side of a room.
        size: usize,
        /// The width of a door.
        door: usize,
    },
    /// Winding caverns.
    Caves {
        /// The rough width of a cavern.
        size: usize,
    },
    /// Corridors between walls one cell thick.
    Maze {
        /// The width of a corridor.
        corridor: usize,
        /// The chance, from 0 to 1, that a wall is opened to make a loop. At 0 there is one way to anywhere.
        loops: f64,
    },
    /// Hills of cost, without walls.
    Rough {
        /// The rough width of a hill.
        size: usize,
        /// The cost of the highest ground, from 1 to 254.
        max_cost: u8,
    },
}

impl MapKind {
    fn check(self) -> Result<()> {
        let length = |name, value| check::count(name, value, 1, crate::MAX_SIDE).map(drop);
        match self {
            Self::Scatter { density, size } => {
                check::within("density", density, 0.0, 0.9).and(length("size", size))
            }
            Self::Rooms { size, door } => length("size", size).and(length("door", door)),
            Self::Caves { size } => length("size", size),
            Self::Maze { corridor, loops } => {
                check::within("loops", loops, 0.0, 1.0).and(length("corridor", corridor))
            }
            Self::Rough { size, max_cost } => {
                check::whole("max_cost", max_cost.into(), 1.0, 254.0).and(length("size", size))
            }
        }
    }
}

impl Grid {
    /// A map that depends only on the arguments.
    ///
    /// ```
    /// use motionlab_grid::{Cell, Grid, MapKind};
    ///
    /// let maze = Grid::generate(21, 11, MapKind::Maze { corridor: 1, loops: 0.0 }, 7)?;
    /// assert!(maze.is_open(Cell::new(0, 0)) && maze.is_open(Cell::new(20, 10)));
    /// # Ok::<(), motionlab_grid::Error>(())
    /// ```
    pub fn generate(width: usize, height: usize, kind: MapKind, seed: u64) -> Result<Self> {
        let cells = check_size(width, height)?;
        kind.check()?;
        let mut map = Canvas { width, height, costs: memory::filled(cells, 1)?, random: Random::new(seed) };
        match kind {
            MapKind::Scatter { density, size } => map.scatter(density, size),
            MapKind::Rooms { size, door } => map.rooms(size, door)?,
            // Ground near the middle height forms bands that wind and join up.
            MapKind::Caves { size } => map.hills(2 * size, |level| if level.abs() < 0.22 { 1 } else { WALL }),
            MapKind::Maze { corridor, loops } => map.maze(corridor, loops)?,
            MapKind::Rough { size, max_cost } => {
                map.hills(size, |level| 1 + ((1.5 * level).clamp(0.0, 1.0) * f64::from(max_cost - 1)) as u8);
            }
        }
        keep_largest_region(Self::from_costs(width, height, map.costs)?)
    }
}

struct Canvas {
    width: usize,
    height: usize,
    costs: Vec<u8>,
    random: Random,
}

impl Canvas {
    /// Paints what is on the map of a rectangle, and returns how many cells changed.
    fn paint(&mut self, [x, y]: [usize; 2], [width, height]: [usize; 2], cost: u8) -> usize {
        let mut changed = 0;
        for row in self.costs.chunks_mut(self.width).skip(y).take(height) {
            for cell in row.iter_mut().skip(x).take(width) {
                changed += usize::from(std::mem::replace(cell, cost) != cost);
            }
        }
        changed
    }

    fn scatter(&mut self, density: f64, size: usize) {
        let mut left = (density * self.costs.len() as f64) as usize;
        while left > 0 {
            let side = 1 + self.random.below(size.min(left.isqrt()).min(self.width).min(self.height));
            let corner = [self.random.below(self.width), self.random.below(self.height)];
            left -= self.paint(corner, [side; 2], WALL);
        }
    }

    /// Recursive division. Doors are cut last, and three cells deep, so that no later wall stands in one.
    fn rooms(&mut self, size: usize, door: usize) -> Result<()> {
        let mut rooms = vec![([0, 0], [self.width, self.height])];
        let mut doors = Vec::new();
        while let Some((corner, extent)) = rooms.pop() {
            let (cut, along) = if extent[0] >= extent[1] { (0, 1) } else { (1, 0) };
            if extent[cut] <= 2 * size {
                continue;
            }
            let before = size + self.random.below(extent[cut] - 2 * size);
            let with = |mut pair: [usize; 2], axis: usize, value| {
                pair[axis] = value;
                pair
            };
            let wall = with(corner, cut, corner[cut] + before);
            self.paint(wall, with(extent, cut, 1), WALL);
            let gap = door.min(extent[along]);
            let gap_at = with(wall, along, corner[along] + self.random.below(extent[along] - gap + 1));
            memory::push(&mut doors, (with(gap_at, cut, wall[cut] - 1), with([3; 2], along, gap)))?;
            rooms.push((corner, with(extent, cut, before)));
            rooms.push((with(wall, cut, wall[cut] + 1), with(extent, cut, extent[cut] - before - 1)));
        }
        for (corner, extent) in doors {
            self.paint(corner, extent, 1);
        }
        Ok(())
    }

    /// The recursive backtracker: a depth-first walk over junctions, which leaves long dead ends.
    fn maze(&mut self, corridor: usize, loops: f64) -> Result<()> {
        self.costs.fill(WALL);
        let pitch = corridor + 1;
        let (columns, rows) = (self.width.div_ceil(pitch), self.height.div_ceil(pitch));
        let mut trail = vec![(0, 0)];
        self.paint([0, 0], [corridor; 2], 1);
        while let Some(&(x, y)) = trail.last() {
            let mut ways = [(0, 0); 4];
            let mut count = 0;
            for (x, y) in
                [(x + 1, y), (x, y + 1), (usize::wrapping_sub(x, 1), y), (x, usize::wrapping_sub(y, 1))]
            {
                if x < columns && y < rows && self.costs[(y * self.width + x) * pitch] == WALL {
                    ways[count] = (x, y);
                    count += 1;
                }
            }
            if count > 0 {
                let next = ways[self.random.below(count)];
                self.dig((x, y), next, corridor);
                memory::push(&mut trail, next)?;
                continue;
            }
            for next in [(x + 1, y), (x, y + 1)] {
                if next.0 < columns && next.1 < rows && self.random.unit() < loops {
                    self.dig((x, y), next, corridor);
                }
            }
            trail.pop();
        }
        Ok(())
    }

    fn dig(&mut self, a: (usize, usize), b: (usize, usize), corridor: usize) {
        let pitch = corridor + 1;
        let extent = [corridor + a.0.abs_diff(b.0) * pitch, corridor + a.1.abs_diff(b.1) * pitch];
        self.paint([a.0.min(b.0) * pitch, a.1.min(b.1) * pitch], extent, 1);
    }

    /// Sets each cell from two octaves of value noise, whose level is between -1 and 1.
    fn hills(&mut self, size: usize, cost_at: impl Fn(f64) -> u8) {
        const TILE: usize = 128;
        let heights: Vec<f64> = (0..TILE * TILE).map(|_| self.random.between(-1.0, 1.0)).collect();
        let noise = |x: f64, y: f64| {
            let at =
                |dx: usize, dy: usize| heights[(y as usize + dy) % TILE * TILE + (x as usize + dx) % TILE];
            let blend = |a: f64, b: f64, t: f64| a + (b - a) * t * t * (3.0 - 2.0 * t);
            let row = |dy| blend(at(0, dy), at(1, dy), x.fract());
            blend(row(0), row(1), y.fract())
        };
        for (index, cost) in self.costs.iter_mut().enumerate() {
            let (x, y) =
                ((index % self.width) as f64 / size as f64, (index / self.width) as f64 / size as f64);
            *cost = cost_at(0.75 * noise(x, y) + 0.25 * noise(2.7 * y + 40.5, 2.7 * x + 70.5));
        }
    }
}

/// Fills every region but the largest with walls. Of equal ones the last is kept, which seeded maps depend on.
fn keep_largest_region(grid: Grid) -> Result<Grid> {
    let terrain = Terrain::new(&grid, 1)?;
    let forest = RegionForest::new(terrain.costs(), terrain.stride())?;
    let mut sizes = memory::filled(forest.label_count(), 0u32)?;
    (0..terrain.costs().len()).filter_map(|index| forest.of(index)).for_each(|label| sizes[label] += 1);
    let largest = (0..sizes.len()).max_by_key(|&label| sizes[label]);
    let (width, height, mut costs) = (grid.width(), grid.height(), grid.into_costs());
    for (y, row) in (0..).zip(costs.chunks_mut(width)) {
        for (index, cost) in (terrain.index(Cell::new(0, y))..).zip(row) {
            if forest.of(index) != largest {
                *cost = WALL;
            }
        }
    }
    if terrain.open_cells() == 0 {
        costs[0] = 1;
    }
    Grid::from_costs(width, height, costs)
}
