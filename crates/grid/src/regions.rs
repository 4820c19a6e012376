//! Which cells are connected, and which open cell is nearest.

use crate::search::RegionForest;
use crate::{Cell, DVec2, Error, Grid, Result, Terrain, WALL, memory};
use motionlab_base::check;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The most cells that [`NearestOptions::except`] may hold. Each costs a little in every row that is searched.
const MAX_EXCEPTIONS: usize = 16_384;

/// The connected parts of a grid. They are the same for four and eight neighbours, since no move cuts a corner.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Regions {
    /// The region of each cell, row by row. Region 0 is the cells on which the unit does not fit. The others are
    /// numbered from 1, the largest first, and among equals in the order of their first cells.
    pub labels: Vec<u32>,
    /// The number of cells in each region, region 0 included.
    pub sizes: Vec<u32>,
}

/// Which cells [`Grid::nearest_open`] may choose.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NearestOptions {
    /// Only cells on which a unit of this size fits, with its top-left corner. 1 by default.
    pub unit_size: usize,
    /// Only cells of this region, as [`Grid::regions`] numbers them. 1 is the largest.
    pub region: Option<u32>,
    /// Cells to pass over.
    pub except: Vec<Cell>,
    /// Cells within this distance of one in `except` are passed over too.
    pub gap: f64,
}

impl Default for NearestOptions {
    fn default() -> Self {
        Self { unit_size: 1, region: None, except: Vec::new(), gap: 0.0 }
    }
}

impl Grid {
    /// The connected parts of the grid, for a unit that covers `unit_size` cells each way.
    ///
    /// ```
    /// let regions = motionlab_grid::Grid::parse(".#..")?.regions(1)?;
    /// assert_eq!((regions.labels, regions.sizes), (vec![2, 0, 1, 1], vec![1, 2, 1]));
    /// # Ok::<(), motionlab_grid::Error>(())
    /// ```
    pub fn regions(&self, unit_size: usize) -> Result<Regions> {
        let terrain = Terrain::new(self, unit_size)?;
        let forest = RegionForest::new(terrain.costs(), terrain.stride())?;
        let mut labels = memory::filled(self.costs().len(), 0)?;
        let mut counts = memory::filled(forest.label_count(), 0u32)?;
        for (y, row) in (0..).zip(labels.chunks_mut(self.width())) {
            for (index, label) in (terrain.index(Cell::new(0, y))..).zip(row) {
                *label = forest.of(index).unwrap_or(0) as u32;
                counts[*label as usize] += 1;
            }
        }
        // A root is the lowest label of its tree, so roots are in the order of their first cells.
        let mut roots = BinaryHeap::new();
        for (root, &count) in (0u32..).zip(&counts).skip(1).filter(|(_, count)| **count > 0) {
            memory::enqueue(&mut roots, (count, Reverse(root)))?;
        }
        let mut sizes = memory::filled(1 + roots.len(), counts[0])?;
        let mut ranks = counts;
        ranks[0] = 0;
        for (rank, (count, Reverse(root))) in (1..).zip(std::iter::from_fn(|| roots.pop())) {
            (ranks[root as usize], sizes[rank as usize]) = (rank, count);
        }
        labels.iter_mut().for_each(|label| *label = ranks[*label as usize]);
        Ok(Regions { labels, sizes })
    }

    /// The open cell on which a unit's centre is nearest to a point, which may be off the grid. Among equals it is
    /// the first, row by row.
    pub fn nearest_open(&self, to: DVec2, options: &NearestOptions) -> Result<Option<Cell>> {
        check::vector2("to", to, 1e9)?;
        check::within("gap", options.gap, 0.0, 1e9)?;
        check::count("except.length", options.except.len(), 0, MAX_EXCEPTIONS)?;
        self.check_all("except", &options.except)?;
        if options.region == Some(0) {
            return Err(Error::invalid("region", "must be at least 1, since region 0 is the walls"));
        }
        let needs_labels = options.region.is_some() || options.unit_size != 1;
        let labels = if needs_labels { self.regions(options.unit_size)?.labels } else { Vec::new() };
        let to = to - (options.unit_size - 1) as f64 / 2.0;
        let (width, height) = (self.width() as i32, self.height() as i32);
        let own_row = (to.y as i32).clamp(0, height - 1);
        let mut best = (f64::INFINITY, 0, 0);
        // For each column, where the longest stretch of excepted cells that starts there ends.
        let mut stretches = memory::filled(self.width(), 0)?;
        for rows in [&mut (own_row..height) as &mut dyn Iterator<Item = i32>, &mut (0..own_row).rev()] {
            for y in rows {
                let dy = f64::from(y) + 0.5 - to.y;
                if dy * dy > best.0 {
                    break;
                }
                stretches.fill(0);
                for cell in &options.except {
                    let room = options.gap * options.gap - f64::from((cell.y - y).pow(2));
                    if room >= 0.0 {
                        let reach = room.sqrt() as i32;
                        let end = &mut stretches[(cell.x - reach).max(0) as usize];
                        *end = (cell.x + reach + 1).max(*end);
                    }
                }
                let mut excepted_until = 0;
                for (x, &end) in (0..).zip(&stretches) {
                    excepted_until = excepted_until.max(end);
                    let (index, dx) = ((y * width + x) as usize, f64::from(x) + 0.5 - to.x);
                    let candidate = (dx * dx + dy * dy, y, x);
                    if candidate < best
                        && x >= excepted_until
                        && self.costs()[index] != WALL
                        && labels.get(index).is_none_or(|&label| {
                            label != 0 && options.region.is_none_or(|only| label == only)
                        })
                    {
                        best = candidate;
                    }
                }
            }
        }
        Ok(best.0.is_finite().then_some(Cell::new(best.2, best.1)))
    }

    /// Whether, with walls on `cells`, some start would have no path to any goal. Changes nothing.
    ///
    /// The answer is the same for four and eight neighbours, since no move cuts a corner.
    pub fn would_block(&self, cells: &[Cell], starts: &[Cell], goals: &[Cell]) -> Result<bool> {
        self.check_all("cells", cells)?;
        self.check_all("starts", starts)?;
        self.check_all("goals", goals)?;
        let terrain = Terrain::new(self, 1)?;
        let mut costs = memory::filled(terrain.costs().len(), 0)?;
        costs.copy_from_slice(terrain.costs());
        cells.iter().for_each(|&cell| costs[terrain.index(cell)] = WALL);
        let forest = RegionForest::new(&costs, terrain.stride())?;
        let region = |&cell: &Cell| forest.of(terrain.index(cell));
        let mut has_goal = memory::filled(forest.label_count(), false)?;
        goals.iter().filter_map(region).for_each(|label| has_goal[label] = true);
        Ok(starts.iter().any(|start| region(start).is_none_or(|label| !has_goal[label])))
    }
}
