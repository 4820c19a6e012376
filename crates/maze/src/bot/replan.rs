//! D* Lite (Koenig and Likhachev, 2002).
//!
//! The search runs from the destination toward the bot, so what it found stays true as the bot moves, and
//! news only repairs the costs that it touches. Unknown cells are taken as open, but a wary bot counts them
//! as dearer, the more so beside a block, since walls tend to go on.

use super::memory::{Knowledge, Memory, table};
use super::queue::{Entry, Queue};
use crate::{Cell, Result};
use motionlab_grid::Neighbors;
use motionlab_grid::moves::{self, NO_MOVE, STEPS};

/// The cost where no way is known. Sums with it do not overflow.
const FAR: u64 = 1 << 62;
/// The weight of a cell that is known to be open.
const PLAIN: u8 = 8;
/// What a wary bot adds for an unknown cell, and for each block or rim that such a cell shares a side with.
const UNSEEN: u8 = 2;
const BESIDE_BLOCK: u8 = 4;
/// A bot is wary while fewer than this many in a hundred of the cells that it has seen are blocks. Among
/// rooms and caves that shortens its walk. In narrow corridors, where half are blocks, it lengthens it.
const WARY_BELOW: u64 = 45;

#[derive(Clone, Copy, Debug)]
struct Node {
    /// The cost to the destination when the cell was last expanded.
    g: u64,
    /// The cost by way of the best neighbour's `g`. The cell is queued while the two differ.
    rhs: u64,
}

const UNREACHED: Node = Node { g: FAR, rhs: FAR };

#[derive(Clone, Debug)]
pub(super) struct Replan {
    nodes: Vec<Node>,
    /// The move that gives each cell its `rhs`.
    best: Vec<u8>,
    /// The set of hopeful moves from each cell.
    legal: Vec<u8>,
    /// A move costs its length times the weight of the cell that it leaves.
    weights: Vec<u8>,
    queue: Queue,
    /// Where the bot was when keys were last made.
    focus: Cell,
    /// How far the focus has moved. Adding it to new keys keeps the old ones lower bounds.
    drift: u64,
    /// `None` when the search must start afresh.
    goal: Option<usize>,
    is_wary: bool,
    /// Wariness changes every weight, so it is reviewed only when the discovered cells have doubled to this.
    next_review: u64,
    /// How many cells have been taken from the queue.
    expanded: u64,
}

fn weigh(is_wary: bool, cell: Knowledge, legal: u8) -> u8 {
    let extra = UNSEEN + BESIDE_BLOCK * (!legal & 15).count_ones() as u8;
    PLAIN + if is_wary & (cell == Knowledge::Unknown) { extra } else { 0 }
}

fn estimate(from: Cell, to: Cell) -> u64 {
    Neighbors::Eight.distance(from, to) * u64::from(PLAIN)
}

impl Replan {
    pub fn new(memory: &Memory) -> Result<Self> {
        let len = memory.cells.len();
        Ok(Self {
            nodes: table(len, UNREACHED)?,
            best: table(len, NO_MOVE as u8)?,
            legal: table(len, 0)?,
            weights: table(len, PLAIN)?,
            queue: Queue::new(len)?,
            focus: Cell::default(),
            drift: 0,
            goal: None,
            is_wary: false,
            next_review: 0,
            expanded: 0,
        })
    }

    pub fn start_over(&mut self) {
        self.goal = None;
    }

    fn begin(&mut self, memory: &Memory, destination: Cell) {
        memory.all_hopeful_moves(&mut self.legal);
        for ((weight, &legal), &cell) in self.weights.iter_mut().zip(&self.legal).zip(&memory.cells) {
            *weight = weigh(self.is_wary, cell, legal);
        }
        let goal = memory.index(destination);
        self.nodes.fill(UNREACHED);
        self.best.fill(NO_MOVE as u8);
        self.queue.clear();
        (self.goal, self.drift, self.nodes[goal].rhs) = (Some(goal), 0, 0);
        self.requeue(goal, destination);
    }

    /// Catches up with the round's news.
    pub fn learn(&mut self, memory: &Memory, position: Cell) {
        self.drift += estimate(std::mem::replace(&mut self.focus, position), position);
        // A wary search floods the map, so it waits until the journey has cost a good part of that anyway.
        if memory.discovered >= self.next_review && self.expanded > self.nodes.len() as u64 / 2 {
            self.next_review = 2 * memory.discovered;
            let is_wary = 100 * memory.discovered_blocks < WARY_BELOW * memory.discovered;
            if std::mem::replace(&mut self.is_wary, is_wary) != is_wary {
                self.start_over();
            }
        }
        let (Some(news), Some(_)) = (&memory.news, self.goal) else { return self.start_over() };
        for &(index, was) in news {
            let index = index as usize;
            self.reread(memory, index);
            if was == Knowledge::Block || memory.cells[index] == Knowledge::Block {
                (0..8).for_each(|step| self.reread(memory, memory.beside(index, step)));
            }
        }
    }

    fn reread(&mut self, memory: &Memory, index: usize) {
        let legal = memory.hopeful_moves(index);
        let now = (legal, weigh(self.is_wary, memory.cells[index], legal));
        if now != (self.legal[index], self.weights[index]) {
            (self.legal[index], self.weights[index]) = now;
            self.choose_best(memory, index, memory.cell(index));
        }
    }

    fn cost(&self, index: usize, step: usize) -> u64 {
        moves::length(step) * u64::from(self.weights[index])
    }

    fn choose_best(&mut self, memory: &Memory, index: usize, cell: Cell) {
        if self.goal == Some(index) {
            return;
        }
        let mut best = (FAR, NO_MOVE);
        for step in moves::each(self.legal[index]) {
            let cost = self.nodes[memory.beside(index, step)].g + self.cost(index, step);
            if cost < best.0 {
                best = (cost, step);
            }
        }
        self.best[index] = best.1 as u8;
        if std::mem::replace(&mut self.nodes[index].rhs, best.0) != best.0 {
            self.requeue(index, cell);
        }
    }

    /// Among equal keys, costs that have risen come first, since the route may rest on them. The others go
    /// nearest first, so that open ground, where very many routes tie, is crossed and not flooded.
    fn entry(&self, index: usize, cell: Cell) -> Entry {
        let (Node { g, rhs }, ahead) = (self.nodes[index], estimate(self.focus, cell));
        let tie = if g < rhs { 0 } else { 1 + (ahead >> 20) as u32 };
        Entry { key: g.min(rhs) + ahead + self.drift, tie, index: index as u32 }
    }

    fn requeue(&mut self, index: usize, cell: Cell) {
        if self.nodes[index].g == self.nodes[index].rhs {
            self.queue.remove(index);
        } else {
            self.queue.set(self.entry(index, cell));
        }
    }

    fn search(&mut self, memory: &Memory, start: usize) {
        while let Some(first) = self.queue.first()
            && first.key + u64::from(first.tie > 0) <= self.nodes[start].rhs + self.drift
        {
            let (index, cell) = (first.index as usize, memory.cell(first.index as usize));
            let fresh = self.entry(index, cell);
            self.expanded += 1;
            if first.key < fresh.key {
                self.queue.set(fresh);
                continue;
            }
            let Node { g, rhs } = self.nodes[index];
            self.nodes[index].g = if rhs < g { rhs } else { FAR };
            self.requeue(index, cell);
            for step in moves::each(self.legal[index]) {
                let (other, back) = (memory.beside(index, step), step ^ 2);
                let place = Cell::new(cell.x + STEPS[step].0, cell.y + STEPS[step].1);
                if rhs < g {
                    let cost = rhs + self.cost(other, back);
                    if cost < self.nodes[other].rhs {
                        (self.nodes[other].rhs, self.best[other]) = (cost, back as u8);
                        self.requeue(other, place);
                    }
                } else if usize::from(self.best[other]) == back {
                    self.choose_best(memory, other, place);
                }
            }
        }
    }

    /// The first move of the cheapest hopeful route, if there is one.
    pub fn next_move(&mut self, memory: &Memory, position: Cell, destination: Cell) -> Option<usize> {
        if memory.cells[memory.index(destination)] == Knowledge::Block {
            return None;
        }
        if self.goal.is_none() {
            self.begin(memory, destination);
        }
        let start = memory.index(position);
        self.search(memory, start);
        self.best_move(start)
    }

    fn best_move(&self, index: usize) -> Option<usize> {
        Some(usize::from(self.best[index])).filter(|&step| step != NO_MOVE && self.goal.is_some())
    }

    /// The cells after `position` on the route that was last found.
    pub fn route(&self, memory: &Memory, position: Cell) -> Vec<Cell> {
        let next = |&index: &usize| Some(memory.beside(index, self.best_move(index)?));
        let indices = std::iter::successors(Some(memory.index(position)), next);
        indices.skip(1).take(self.best.len()).map(|index| memory.cell(index)).collect()
    }

    /// What a move out of a cell costs for each unit of its length.
    pub fn weight(&self, memory: &Memory, index: usize) -> f64 {
        f64::from(weigh(self.is_wary, memory.cells[index], memory.hopeful_moves(index))) / f64::from(PLAIN)
    }

    /// The cost from a cell to the destination, in plain moves, as far as the search has settled it.
    pub fn cost_to_go(&self, index: usize) -> Option<f64> {
        let Node { g, rhs } = self.nodes[index];
        (self.goal.is_some() && g == rhs && g < FAR).then(|| moves::in_cells(g) / f64::from(PLAIN))
    }
}
