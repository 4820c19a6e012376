//! The loop of A*, which labels cells until the target's label is final.
//!
//! On rough ground no processor can predict which cells are out of date, or which moves lower a neighbour. So a batch of
//! cells from one bucket goes through short loops that count instead of branching: they keep the cells that are due,
//! list their moves, make those, and queue the cells that were lowered. The `inline` attributes keep those loops apart,
//! which saves up to a tenth of a search's time in wasm.

use super::{Query, SPARSE, UNREACHED, WAITING};
use crate::moves::{self, NO_MOVE, Neighbors, STEPS};
use crate::search::buckets::{Buckets, WIDTH_BITS};
use crate::trace::Recorder;
use crate::{Cell, Result, Terrain, memory};

/// The most cells in a batch. With this many, a move and the number of its cell fit one byte.
const BATCH: usize = 32;
const MOVES: usize = 8 * BATCH;
/// The most that a run may cost. The cell on which it ends must still fall within the queue's ring of buckets.
const RUN_COST: u64 = 64 * moves::STRAIGHT;

/// For each arrival, the moves that turn by at most a right angle. Whatever the costs, the others lead to cells that the
/// previous one reaches more cheaply by itself.
const AHEAD: [u8; NO_MOVE + 1] = {
    let (mut sets, mut i) = ([0xff; NO_MOVE + 1], 0);
    while i < 8 * 8 {
        let (arrival, step) = (STEPS[i / 8], STEPS[i % 8]);
        if arrival.0 * step.0 + arrival.1 * step.1 < 0 {
            sets[i / 8] &= !(1 << (i % 8));
        }
        i += 1;
    }
    sets
};

/// The moves in each set, a byte for each, from the lowest byte.
static LISTED: [u64; 256] = {
    let (mut table, mut set) = ([0; 256], 1);
    while set < 256 {
        table[set] = table[set & (set - 1)] << 8 | set.trailing_zeros() as u64;
        set += 1;
    }
    table
};

/// A cell and the move that reached it, in 14 + 14 + 4 bits.
#[derive(Clone, Copy, Default)]
pub(super) struct Item(pub u32);

impl Item {
    /// What each move adds to an item that has no arrival.
    const STEPS: [u32; 8] = {
        let (mut table, mut step) = ([0; 8], 0);
        while step < 8 {
            table[step] = ((STEPS[step].1 << 18) + (STEPS[step].0 << 4) + step as i32) as u32;
            step += 1;
        }
        table
    };

    fn at(cell: Cell) -> Self {
        Self((cell.y as u32) << 18 | (cell.x as u32) << 4 | NO_MOVE as u32)
    }

    fn moved(self, step: usize) -> Self {
        Self((self.0 & !15).wrapping_add(Self::STEPS[step]))
    }

    pub fn cell(self) -> Cell {
        Cell::new((self.0 >> 4 & 0x3fff) as i32, (self.0 >> 18) as i32)
    }

    fn arrival(self) -> usize {
        (self.0 as usize & 15).min(NO_MOVE)
    }
}

/// A cell with its index in the terrain, and its label when it was met.
#[derive(Clone, Copy, Default)]
struct Visit {
    item: Item,
    index: u32,
    label: u64,
}

pub(super) struct Wave<'a> {
    terrain: &'a Terrain,
    query: Query,
    offsets: [usize; 8],
    labels: &'a mut [u64],
    touched: &'a mut Vec<u32>,
    queue: &'a mut Buckets,
}

impl<'a> Wave<'a> {
    pub fn new(
        terrain: &'a Terrain,
        query: Query,
        labels: &'a mut [u64],
        touched: &'a mut Vec<u32>,
        queue: &'a mut Buckets,
    ) -> Self {
        Self { terrain, query, offsets: terrain.offsets(), labels, touched, queue }
    }

    pub fn spread(&mut self, recorder: &mut Recorder) -> Result<()> {
        let (source, end) = (Item::at(self.query.source), self.terrain.index(self.query.target));
        self.labels[self.terrain.index(source.cell())] = WAITING;
        self.queue.start_at(self.bound(source, 0) >> WIDTH_BITS);
        self.queue.push(self.queue.current(), source.0)?;
        let (mut cells, mut listed) = ([Visit::default(); BATCH], [0; MOVES + 8]);
        let (mut lowered, mut has_ties) = ([(Item::default(), 0); MOVES], false);
        while let Some(first) = self.queue.pop() {
            // Taking the newest of the cells that tie, by itself, crosses open ground without flooding it.
            let mut count = self.take(Item(first), &mut cells[..if has_ties { 1 } else { BATCH }])?;
            if self.labels[end] != UNREACHED {
                let best = self.labels[end] >> 1;
                if self.queue.current() > best >> WIDTH_BITS {
                    break;
                }
                count = self.keep_below(best, &mut cells[..count]);
            }
            if recorder.is_on() {
                cells[..count].iter().try_for_each(|visit| record(recorder, visit.item))?;
            }
            let count = self.list_moves(&mut cells[..count], &mut listed)?;
            let count = self.make_moves(&cells, &listed[..count], &mut lowered);
            has_ties = false;
            for &(item, label) in &lowered[..count] {
                let bucket = self.bound(item, label) >> WIDTH_BITS;
                has_ties |= bucket == self.queue.current();
                self.queue.push(bucket, item.0)?;
            }
        }
        Ok(())
    }

    /// The cost of a cell with this label, plus the estimate of the rest.
    fn bound(&self, item: Item, label: u64) -> u64 {
        let Query { target, neighbors, least_cost, .. } = self.query;
        (label >> 1) + neighbors.distance(item.cell(), target) * u64::from(least_cost)
    }

    /// Fills `cells` from the current bucket, marks them as expanded, and returns their number.
    #[inline(never)]
    fn take(&mut self, first: Item, cells: &mut [Visit]) -> Result<usize> {
        let (mut next, mut count) = (Some(first), 0);
        while let Some(item) = next {
            let index = self.terrain.index(item.cell());
            let label = self.labels[index];
            self.labels[index] = label & !WAITING;
            cells[count] = Visit { item, index: index as u32, label };
            // A cell's newest entry is in its lowest bucket, and so is met first. The others are out of date.
            count += (label & WAITING) as usize;
            next = if count < cells.len() { self.queue.pop_current().map(Item) } else { None };
        }
        cells[..count].iter().try_for_each(|visit| self.note_touched(visit.index))?;
        Ok(count)
    }

    fn note_touched(&mut self, index: u32) -> Result<()> {
        if self.touched.len() < self.labels.len() / SPARSE {
            memory::push(self.touched, index)
        } else {
            Ok(())
        }
    }

    /// Moves the cells that may lead to a way cheaper than `best` to the front, and returns their number.
    fn keep_below(&self, best: u64, cells: &mut [Visit]) -> usize {
        let mut kept = 0;
        for i in 0..cells.len() {
            cells[kept] = cells[i];
            kept += usize::from(self.bound(cells[i].item, cells[i].label) < best);
        }
        kept
    }

    /// Where a move leads. The new label is marked as waiting, so it is below another only if its cost is.
    fn beside(&self, from: Visit, step: usize) -> Visit {
        let index = (from.index as usize).wrapping_add(self.offsets[step]);
        let label = from.label + 2 * moves::length(step) * u64::from(self.terrain.costs()[index]);
        Visit { item: from.item.moved(step), index: index as u32, label }
    }

    /// Goes on at once while there is only one move to make, as along a corridor or across level ground. A cheaper way
    /// that comes later lowers these cells again. Returns the moves of the cell on which the run ends.
    #[inline(never)]
    fn run(&mut self, visit: &mut Visit, mut set: u8) -> Result<u8> {
        let (mut here, last) = (*visit, visit.label + 2 * RUN_COST);
        while set.is_power_of_two() {
            let next = self.beside(here, set.trailing_zeros() as usize & 7);
            if next.label > last || next.label >= self.labels[next.index as usize] {
                break;
            }
            self.labels[next.index as usize] = next.label & !WAITING;
            self.note_touched(next.index)?;
            (here, set) = (next, onward(self.terrain, self.query.neighbors, next));
        }
        *visit = here;
        Ok(set)
    }

    /// Lists the moves to try, each as eight times the number of its cell plus its step, and returns their number.
    #[inline(never)]
    fn list_moves(&mut self, cells: &mut [Visit], listed: &mut [u8; MOVES + 8]) -> Result<usize> {
        let (terrain, neighbors, mut count) = (self.terrain, self.query.neighbors, 0);
        for (number, visit) in (0..).zip(cells) {
            let mut set = onward(terrain, neighbors, *visit);
            if set.count_ones() > 3 {
                set &= lowering_moves(terrain, self.labels, *visit);
            } else if set.is_power_of_two() && !terrain.is_uniform() {
                // Uniform ground is searched only to be watched, and a run would hide the order of A*.
                set = self.run(visit, set)?;
            }
            let bytes = LISTED[usize::from(set)] | (number * 0x0808_0808_0808_0808);
            listed[count % MOVES..][..8].copy_from_slice(&bytes.to_le_bytes());
            count += set.count_ones() as usize;
        }
        Ok(count)
    }

    /// Makes the moves, lists the cells that they lower with their labels, and returns their number.
    #[inline(never)]
    fn make_moves(
        &mut self,
        cells: &[Visit; BATCH],
        listed: &[u8],
        lowered: &mut [(Item, u64); MOVES],
    ) -> usize {
        let mut count = 0;
        for &made in listed {
            let Visit { item, index, label } =
                self.beside(cells[usize::from(made / 8)], usize::from(made % 8));
            let known = self.labels[index as usize];
            self.labels[index as usize] = known.min(label);
            lowered[count % MOVES] = (item, label);
            count += usize::from(label < known);
        }
        count
    }
}

#[inline(always)]
fn onward(terrain: &Terrain, neighbors: Neighbors, Visit { item, index, .. }: Visit) -> u8 {
    terrain.onward(index as usize, item.arrival(), neighbors) & AHEAD[item.arrival()]
}

/// The moves that would lower a label, legal or not. Where there are many to try, all eight are tested at once.
#[inline(always)]
fn lowering_moves(terrain: &Terrain, labels: &[u64], Visit { index, label, .. }: Visit) -> u8 {
    let costs = terrain.around(&terrain.costs()[..labels.len()], index as usize);
    let labels = terrain.around(labels, index as usize);
    let lowers = |step| label + 2 * moves::length(step) * u64::from(costs[step]) < labels[step];
    (0..8).fold(0, |set, step| set | u8::from(lowers(step)) << step)
}

fn record(recorder: &mut Recorder, item: Item) -> Result<()> {
    let (dx, dy) = STEPS.get(item.arrival()).copied().unwrap_or_default();
    recorder.step(item.cell().centre(), item.cell().offset(-dx, -dy).centre())
}
