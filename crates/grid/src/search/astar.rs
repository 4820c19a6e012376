//! A* for grids whose costs vary.
//!
//! Where costs vary much, the estimate says little and the search covers most of the map. So it is built like a flow
//! field: it has a bucket queue in the place of a heap, and a flat array of costs. A bucket is not sorted, and a run may
//! get ahead of the queue, so a cell is now and then expanded again when a cheaper way to it turns up.

mod wave;

use super::buckets::Buckets;
use super::{Path, PathStatus};
use crate::moves::{self, Neighbors, STEPS};
use crate::trace::Recorder;
use crate::{Cell, Result, Terrain, memory};
use wave::{Item, Wave};

/// The label of a cell that has not been reached.
const UNREACHED: u64 = u64::MAX;
/// The lowest bit of a label is set until the cell has been expanded at that cost.
const WAITING: u64 = 1;
/// A search that labels more than one cell in this many clears all labels, which is quicker than finding its own.
const SPARSE: usize = 16;
/// After such a search, an array of more labels than this is given back.
const KEPT_LABELS: usize = 1 << 23;
/// A query. The search runs from `source`, and a move pays for the cell that it enters.
#[derive(Clone, Copy)]
pub(super) struct Query {
    pub source: Cell,
    pub target: Cell,
    pub neighbors: Neighbors,
    /// What the estimate takes each cell to cost. With 0 the search is Dijkstra's.
    pub least_cost: u8,
}

#[derive(Clone, Debug, Default)]
pub(super) struct AStar {
    /// For each index of the terrain, twice the cost of the best known way, plus [`WAITING`].
    labels: Vec<u64>,
    /// The indices that have been labelled, as long as they are few.
    touched: Vec<u32>,
    queue: Option<Buckets>,
}

impl AStar {
    /// A cheapest path, listed from the target to the source. After an error, the search must not be used again.
    pub fn find(&mut self, terrain: &Terrain, query: Query, recorder: &mut Recorder) -> Result<Option<Path>> {
        memory::resize(&mut self.labels, terrain.costs().len(), UNREACHED)?;
        let mut queue = self.queue.take().unwrap_or_else(Buckets::new);
        let Self { labels, touched, .. } = self;
        Wave::new(terrain, query, labels, touched, &mut queue).spread(recorder)?;
        let path = self.trace(terrain, query)?;
        while let Some(item) = queue.pop() {
            self.labels[terrain.index(Item(item).cell())] = UNREACHED;
        }
        if self.touched.len() < self.labels.len() / SPARSE {
            self.touched.iter().for_each(|&index| self.labels[index as usize] = UNREACHED);
        } else if self.labels.len() <= KEPT_LABELS {
            self.labels.fill(UNREACHED);
        } else {
            self.labels = Vec::new();
        }
        self.touched.clear();
        self.queue = Some(queue);
        Ok(path)
    }

    /// Walks down the labels from the target. They are exact integers, so a parent is known by its label alone.
    fn trace(&self, terrain: &Terrain, query: Query) -> Result<Option<Path>> {
        let (mut cell, offsets) = (query.target, terrain.offsets());
        let total = self.labels[terrain.index(cell)];
        if total == UNREACHED {
            return Ok(None);
        }
        let mut cells = vec![cell];
        loop {
            let index = terrain.index(cell);
            let is_parent = |&step: &usize| {
                let price = moves::length(step) * u64::from(terrain.costs()[index]);
                (self.labels[index.wrapping_add(offsets[step])] >> 1) + price == self.labels[index] >> 1
            };
            // Only the source, whose label is 0, has no parent.
            let Some(step) = moves::each(terrain.legal()[index] & query.neighbors.moves()).find(is_parent)
            else {
                return Ok(Some(Path {
                    status: PathStatus::Found,
                    cells,
                    cost: moves::in_cells(total >> 1),
                }));
            };
            cell = cell.offset(STEPS[step].0, STEPS[step].1);
            memory::push(&mut cells, cell)?;
        }
    }
}
