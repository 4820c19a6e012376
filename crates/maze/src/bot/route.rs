//! The two searches of the heuristic strategy. Both can stop when the round's work is used up, and go on later.

use super::memory::{Knowledge, Memory};
use super::paged::Paged;
use super::work::{EXPANSION, PAGE_FILL, Resumable, VISIT, Work};
use crate::{Cell, Result};
use motionlab_grid::Neighbors;
use motionlab_grid::moves::{self, NO_MOVE, ONWARD};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Node {
    pub cost: u64,
    /// The last move of the cheapest way found.
    pub arrival: u8,
}

/// A* through the cells that are known to be open.
///
/// It tries only the moves of canonical paths, which go diagonally first (Sturtevant and Rabin, 2016).
#[derive(Clone, Debug)]
pub(super) struct RouteSearch {
    pub nodes: Paged<Node>,
    /// The estimate of the whole way, the estimate of what is left, and the cell.
    pub open: BinaryHeap<Reverse<(u64, u64, u32)>>,
    pub end: Cell,
}

impl RouteSearch {
    pub fn new(memory: &Memory) -> Result<Self> {
        let nodes = Paged::new(memory.cells.len(), Node { cost: u64::MAX, arrival: NO_MOVE as u8 })?;
        Ok(Self { nodes, open: BinaryHeap::new(), end: Cell::default() })
    }

    pub fn begin(&mut self, memory: &Memory, start: Cell, end: Cell) {
        self.nodes.clear();
        self.open.clear();
        self.end = end;
        self.reach(memory, memory.index(start), 0, NO_MOVE);
    }

    fn reach(&mut self, memory: &Memory, index: usize, cost: u64, arrival: usize) {
        let node = self.nodes.get_mut(index);
        if cost < node.cost {
            *node = Node { cost, arrival: arrival as u8 };
            let left = Neighbors::Eight.distance(memory.cell(index), self.end);
            self.open.push(Reverse((cost + left, left, index as u32)));
        }
    }

    /// The cells after the start, from the last to the first; empty if there is no way.
    pub fn advance(&mut self, memory: &Memory, work: &mut Work) -> Resumable<Vec<Cell>> {
        loop {
            work.spend(EXPANSION)?;
            let Some(Reverse((whole, left, index))) = self.open.pop() else { return Ok(Vec::new()) };
            let (index, pages) = (index as usize, self.nodes.page_count());
            let Node { cost, arrival } = *self.nodes.get(index);
            if left == 0 {
                return Ok(self.trace(memory, index));
            }
            // An entry is stale if a cheaper way to its cell has been found since.
            if whole == cost + left {
                let legal = memory.safe_moves(index);
                for step in moves::each(ONWARD[usize::from(arrival)][usize::from(legal)]) {
                    self.reach(memory, memory.beside(index, step), cost + moves::length(step), step);
                }
            }
            work.charge(PAGE_FILL * (self.nodes.page_count() - pages) as u64);
        }
    }

    fn trace(&self, memory: &Memory, mut index: usize) -> Vec<Cell> {
        let mut cells = Vec::new();
        while let arrival @ ..NO_MOVE = usize::from(self.nodes.get(index).arrival) {
            cells.push(memory.cell(index));
            index = memory.beside(index, arrival ^ 2);
        }
        cells
    }
}

/// A flood from the bot through all cells but known blocks, which tells whether any way can exist.
///
/// It goes depth first and toward the destination, so it usually gets there without filling the maze.
#[derive(Clone, Debug)]
pub(super) struct Flood {
    pub reached: Paged<bool>,
    pub stack: Vec<u32>,
}

impl Flood {
    pub fn new(memory: &Memory) -> Result<Self> {
        Ok(Self { reached: Paged::new(memory.cells.len(), false)?, stack: Vec::new() })
    }

    pub fn begin(&mut self, start: usize) {
        self.reached.clear();
        self.stack.clear();
        self.reach(start);
    }

    fn reach(&mut self, index: usize) {
        if !std::mem::replace(self.reached.get_mut(index), true) {
            self.stack.push(index as u32);
        }
    }

    /// Lets the flood through a cell that was a block when it came by.
    pub fn reopen(&mut self, memory: &Memory, index: usize) {
        if (0..4).any(|step| *self.reached.get(memory.beside(index, step))) {
            self.reach(index);
        }
    }

    /// Whether the flood gets to `end`. Without corner cutting, straight moves reach all that diagonal ones do.
    pub fn reaches(&mut self, memory: &Memory, end: Cell, work: &mut Work) -> Resumable<bool> {
        while !self.reached.get(memory.index(end)) {
            work.spend(VISIT)?;
            let Some(index) = self.stack.pop() else { return Ok(false) };
            let cell = memory.cell(index as usize);
            let (dx, dy) = (end.x - cell.x, end.y - cell.y);
            let (across, down) = (if dx < 0 { 2 } else { 0 }, if dy < 0 { 3 } else { 1 });
            let (best, second) = if dx.abs() > dy.abs() { (across, down) } else { (down, across) };
            for step in [best ^ 2, second ^ 2, second, best] {
                let next = memory.beside(index as usize, step);
                if memory.cells[next] != Knowledge::Block {
                    self.reach(next);
                }
            }
        }
        Ok(true)
    }
}
