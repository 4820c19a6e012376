//! A* for grids whose costs vary.
//!
//! Where costs vary much, the estimate says little and the search covers most of the map. So it is built like a flow
//! field: it has a bucket queue in the place of a heap, and a flat array of costs. A bucket is not sorted, so a cell is
//! now and then expanded again when a cheaper way to it turns up in the same bucket.

use super::buckets::{Buckets, WIDTH_BITS};
use super::{Path, PathStatus};
use crate::moves::{self, NO_MOVE, Neighbors, STEPS};
use crate::trace::Recorder;
use crate::{Cell, Result, Terrain, memory};

/// The label of a cell that has not been reached.
const UNREACHED: u64 = u64::MAX;
/// A search that labels more than one cell in this many clears all labels, which is quicker than finding its own.
const SPARSE: usize = 16;
/// After such a search, an array of more labels than this is given back.
const KEPT_LABELS: usize = 1 << 23;
/// For each arrival, all moves but the one that undoes it. That leaves one move in a corridor, and no branch to guess.
const NOT_BACK: [u8; NO_MOVE + 1] = {
    let (mut sets, mut step) = ([0xff; NO_MOVE + 1], 0);
    while step < NO_MOVE {
        sets[step] = !(1 << (step ^ 2));
        step += 1;
    }
    sets
};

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
    /// For each index of the terrain, twice the cost of the best known way, plus 1 once that has been expanded.
    labels: Vec<u64>,
    /// The indices that have been labelled, as long as they are few.
    touched: Vec<u32>,
    queue: Option<Buckets>,
}

/// A cell and the move that reached it, in 14 + 14 + 4 bits.
fn pack(cell: Cell, arrival: usize) -> u32 {
    (cell.y as u32) << 18 | (cell.x as u32) << 4 | arrival as u32
}

fn unpack(item: u32) -> (Cell, usize) {
    (Cell::new((item >> 4 & 0x3fff) as i32, (item >> 18) as i32), (item as usize & 15).min(NO_MOVE))
}

/// The moves from `index` that would lower a label, legal or not. On rough ground no processor can predict which
/// those are, so all eight are tried without a branch.
fn improving_moves(terrain: &Terrain, labels: &[u64], index: usize) -> u8 {
    // The cell is being expanded, so its label is odd, and a sum is below another label only if its cost is lower.
    let here = labels[index];
    let (labels, costs) = (terrain.around(labels, index), terrain.around(terrain.costs(), index));
    let lowers = |step: usize| here + 2 * moves::length(step) * u64::from(costs[step]) < labels[step];
    (0..8).fold(0, |set, step| set | u8::from(lowers(step)) << step)
}

impl AStar {
    /// A cheapest path, listed from the target to the source. After an error, the search must not be used again.
    pub fn find(&mut self, terrain: &Terrain, query: Query, recorder: &mut Recorder) -> Result<Option<Path>> {
        memory::resize(&mut self.labels, terrain.costs().len(), UNREACHED)?;
        let mut queue = self.queue.take().unwrap_or_else(Buckets::new);
        self.search(terrain, query, &mut queue, recorder)?;
        let path = self.trace(terrain, query)?;
        while let Some(item) = queue.pop() {
            self.labels[terrain.index(unpack(item).0)] = UNREACHED;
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

    fn search(
        &mut self,
        terrain: &Terrain,
        query: Query,
        queue: &mut Buckets,
        recorder: &mut Recorder,
    ) -> Result<()> {
        let Query { source, target, neighbors, least_cost } = query;
        let estimate = |cell| neighbors.distance(cell, target) * u64::from(least_cost);
        let (labels, costs, offsets) = (&mut self.labels[..], terrain.costs(), terrain.offsets());
        let (end, most_touched) = (terrain.index(target), labels.len() / SPARSE);
        labels[terrain.index(source)] = 0;
        queue.start_at(estimate(source) >> WIDTH_BITS);
        queue.push(queue.current(), pack(source, NO_MOVE))?;
        while let Some(item) = queue.pop() {
            let (cell, arrival) = unpack(item);
            let index = terrain.index(cell);
            // A cell's newest entry is in its lowest bucket, and so is met first. The others are out of date.
            if labels[index] & 1 != 0 {
                continue;
            }
            labels[index] |= 1;
            if self.touched.len() < most_touched {
                memory::push(&mut self.touched, index as u32)?;
            }
            let (cost, best) = (labels[index] >> 1, labels[end] >> 1);
            if labels[end] != UNREACHED && cost + estimate(cell) >= best {
                if queue.current() > best >> WIDTH_BITS {
                    break;
                }
                continue;
            }
            if recorder.is_on() {
                let (dx, dy) = STEPS.get(arrival).copied().unwrap_or_default();
                recorder.step(cell.centre(), cell.offset(-dx, -dy).centre())?;
            }
            let mut onward = terrain.onward(index, arrival, neighbors) & NOT_BACK[arrival];
            if onward.count_ones() > 3 {
                onward &= improving_moves(terrain, labels, index);
            }
            for step in moves::each(onward) {
                let next = index.wrapping_add(offsets[step]);
                let offer = cost + moves::length(step) * u64::from(costs[next]);
                if offer < labels[next] >> 1 {
                    labels[next] = offer << 1;
                    let next = Cell::new(cell.x + STEPS[step].0, cell.y + STEPS[step].1);
                    queue.push((offer + estimate(next)) >> WIDTH_BITS, pack(next, step))?;
                }
            }
        }
        Ok(())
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
