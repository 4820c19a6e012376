//! D* Lite (Koenig and Likhachev, 2002).
//!
//! The search runs from the destination toward the bot, so what it found stays true as the bot moves, and
//! news only repairs the costs that it touches. Unknown cells are taken as open, but a wary bot counts them
//! as dearer, the more so beside a block, since walls tend to go on.

use super::Decision;
use super::memory::{Knowledge, Memory};
use super::paged::Paged;
use super::queue::{Entry, Queue};
use super::work::{EXPANSION, PAGE_FILL, Resumable, VISIT, Work};
use crate::{Cell, Result};
use motionlab_grid::Neighbors;
use motionlab_grid::moves::{self, NO_MOVE, STEPS};
use std::collections::VecDeque;

/// The cost where no way is known. Sums with it do not overflow.
pub(super) const FAR: u64 = 1 << 62;
/// The weight of a cell that is known to be open.
pub(super) const PLAIN: u8 = 8;
/// What a wary bot adds for an unknown cell, and for each block or rim that such a cell shares a side with.
const UNSEEN: u8 = 2;
const BESIDE_BLOCK: u8 = 4;
/// A bot is wary while fewer than this many in a hundred of the cells that it has seen are blocks. Among
/// rooms and caves that shortens its walk. In narrow corridors, where half are blocks, it lengthens it.
const WARY_BELOW: u64 = 45;
/// A repair takes a cell from the queue at most three times: to renew its key, to raise its cost and to lower it. Only
/// the costs of a forged snapshot can take longer, and the search then begins afresh.
const MOST_TURNS: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Node {
    /// The cost to the destination when the cell was last expanded.
    pub g: u64,
    /// The cost by way of the best neighbour's `g`. The cell is queued while the two differ.
    pub rhs: u64,
    /// The move that gives the cell its `rhs`.
    pub best: u8,
    /// The set of optimistic moves from the cell.
    pub legal: u8,
    /// A move costs its length times the weight of the cell that it leaves. It is zero until the search has
    /// read this and `legal` from the bot's memory.
    pub weight: u8,
}

impl Node {
    /// It is kept out of the search's loop, which meets most cells many times.
    #[cold]
    fn read(&mut self, memory: &Memory, index: usize, is_wary: bool) {
        self.legal = memory.optimistic_moves(index);
        self.weight = weigh(is_wary, memory.cells[index], self.legal);
    }
}

const UNREACHED: Node = Node { g: FAR, rhs: FAR, best: NO_MOVE as u8, legal: 0, weight: 0 };

#[derive(Clone, Debug)]
pub(super) struct Replan {
    pub nodes: Paged<Node>,
    /// The cells whose change the nodes do not show yet, each with what it was before.
    pub news: VecDeque<(u32, Knowledge)>,
    pub queue: Queue,
    /// Where the bot was when keys were last made.
    pub focus: Cell,
    /// The key modifier: how far the focus has moved. Adding it to new keys keeps the old ones lower bounds.
    pub key_modifier: u64,
    /// `None` when the search must start afresh.
    pub goal: Option<usize>,
    pub is_wary: bool,
    /// Wariness changes every weight, so it is reviewed only when the discovered cells have doubled to this.
    pub next_review: u64,
    /// How many cells have been taken from the queue.
    pub expanded: u64,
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
            nodes: Paged::new(len, UNREACHED)?,
            news: VecDeque::new(),
            queue: Queue::new(len)?,
            focus: Cell::default(),
            key_modifier: 0,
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
        let goal = memory.index(destination);
        self.nodes.clear();
        self.news.clear();
        self.queue.clear();
        (self.goal, self.key_modifier) = (Some(goal), 0);
        self.node(memory, goal).rhs = 0;
        self.requeue(goal, destination, *self.nodes.get(goal));
    }

    /// The node of a cell, with its moves and its weight.
    #[inline]
    fn node(&mut self, memory: &Memory, index: usize) -> &mut Node {
        let node = self.nodes.get_mut(index);
        if node.weight == 0 {
            node.read(memory, index, self.is_wary);
        }
        node
    }

    /// Takes note of the round's news. `is_resuming` says that the last round left a search unfinished.
    pub fn learn(&mut self, memory: &Memory, position: Cell, is_resuming: bool) {
        self.key_modifier += estimate(std::mem::replace(&mut self.focus, position), position);
        // A wary search floods the map, so it waits until the journey has cost a good part of that anyway.
        let is_due = memory.discovered >= self.next_review && self.expanded > memory.cells.len() as u64 / 2;
        if is_due && !is_resuming {
            self.next_review = 2 * memory.discovered;
            let is_wary = 100 * memory.discovered_blocks < WARY_BELOW * memory.discovered;
            if std::mem::replace(&mut self.is_wary, is_wary) != is_wary {
                self.start_over();
            }
        }
        match (&memory.news, self.goal) {
            (Some(news), Some(_)) if self.news.len() < memory.max_news() => self.news.extend(news),
            _ => self.start_over(),
        }
    }

    /// Brings the nodes up to date with the news.
    fn catch_up(&mut self, memory: &Memory, work: &mut Work) -> Resumable<()> {
        while let Some(&(index, was)) = self.news.front() {
            let index = index as usize;
            let changes_moves = was == Knowledge::Block || memory.cells[index] == Knowledge::Block;
            work.spend(if changes_moves { 2 * EXPANSION } else { 2 * VISIT })?;
            self.news.pop_front();
            self.reread(memory, index);
            if changes_moves {
                (0..8).for_each(|step| self.reread(memory, memory.beside(index, step)));
            }
        }
        Ok(())
    }

    fn reread(&mut self, memory: &Memory, index: usize) {
        let legal = memory.optimistic_moves(index);
        let now = (legal, weigh(self.is_wary, memory.cells[index], legal));
        let node = self.nodes.get_mut(index);
        if now != (node.legal, node.weight) {
            (node.legal, node.weight) = now;
            self.choose_best(memory, index, memory.cell(index));
        }
    }

    fn choose_best(&mut self, memory: &Memory, index: usize, cell: Cell) {
        if self.goal == Some(index) {
            return;
        }
        let Node { legal, weight, .. } = *self.nodes.get(index);
        let mut best = (FAR, NO_MOVE);
        for step in moves::each(legal) {
            let cost = self.nodes.get(memory.beside(index, step)).g + moves::length(step) * u64::from(weight);
            if cost < best.0 {
                best = (cost, step);
            }
        }
        let node = self.nodes.get_mut(index);
        node.best = best.1 as u8;
        if std::mem::replace(&mut node.rhs, best.0) != best.0 {
            let node = *node;
            self.requeue(index, cell, node);
        }
    }

    /// Among equal keys, costs that have risen come first, since the route may rest on them. The others go
    /// nearest first, so that open ground, where very many routes tie, is crossed and not flooded.
    pub fn entry(&self, index: usize, cell: Cell, Node { g, rhs, .. }: Node) -> Entry {
        let ahead = estimate(self.focus, cell);
        let tie = if g < rhs { 0 } else { 1 + (ahead >> 20) as u32 };
        Entry { key: g.min(rhs) + ahead + self.key_modifier, tie, index: index as u32 }
    }

    fn requeue(&mut self, index: usize, cell: Cell, node: Node) {
        if node.g == node.rhs {
            self.queue.remove(index);
        } else {
            self.queue.set(self.entry(index, cell, node));
        }
    }

    fn search(&mut self, memory: &Memory, start: usize, work: &mut Work) -> Resumable<()> {
        let too_many = self.expanded + MOST_TURNS * memory.cells.len() as u64;
        while let Some(first) = self.queue.first()
            && first.key + u64::from(first.tie > 0) <= self.nodes.get(start).rhs + self.key_modifier
        {
            work.spend(EXPANSION)?;
            self.expanded += 1;
            if self.expanded == too_many {
                self.begin(memory, memory.cell(self.goal.unwrap_or(start)));
                continue;
            }
            let (index, cell) = (first.index as usize, memory.cell(first.index as usize));
            let fresh = self.entry(index, cell, *self.nodes.get(index));
            if first.key < fresh.key {
                self.queue.set_first(fresh);
            } else {
                let pages = self.nodes.page_count();
                self.expand(memory, index, cell);
                work.charge(PAGE_FILL * (self.nodes.page_count() - pages) as u64);
            }
        }
        Ok(())
    }

    /// Expands the first cell of the queue.
    fn expand(&mut self, memory: &Memory, index: usize, cell: Cell) {
        let node = self.nodes.get_mut(index);
        let Node { g, rhs, legal, .. } = *node;
        node.g = if rhs < g { rhs } else { FAR };
        let node = *node;
        if node.g == rhs {
            self.queue.remove_first();
        } else {
            self.queue.set_first(self.entry(index, cell, node));
        }
        for step in moves::each(legal) {
            let (other, back) = (memory.beside(index, step), step ^ 2);
            let place = Cell::new(cell.x + STEPS[step].0, cell.y + STEPS[step].1);
            let node = self.node(memory, other);
            if rhs < g {
                let cost = rhs + moves::length(back) * u64::from(node.weight);
                if cost < node.rhs {
                    (node.rhs, node.best) = (cost, back as u8);
                    let node = *node;
                    self.requeue(other, place, node);
                }
            } else if usize::from(node.best) == back {
                self.choose_best(memory, other, place);
            }
        }
    }

    /// The first move of the cheapest optimistic route.
    pub fn decide(
        &mut self,
        memory: &Memory,
        position: Cell,
        destination: Cell,
        work: &mut Work,
    ) -> Resumable<Decision> {
        if memory.cells[memory.index(destination)] == Knowledge::Block {
            return Ok(Decision::NoWay);
        }
        if self.goal.is_none() {
            self.begin(memory, destination);
        }
        let start = memory.index(position);
        self.catch_up(memory, work)?;
        self.search(memory, start, work)?;
        let Some(step) = self.best_move(start) else { return Ok(Decision::NoWay) };
        // The caller's own context may leave a diagonal move unknown. One of its two straight parts still helps.
        let [a, b] = if step < 4 { [step; 2] } else { moves::sides(step) };
        Ok([step, a, b]
            .into_iter()
            .find(|&step| memory.is_safe(start, step))
            .map_or(Decision::Wait, Decision::Move))
    }

    fn best_move(&self, index: usize) -> Option<usize> {
        Some(usize::from(self.nodes.get(index).best)).filter(|&step| step != NO_MOVE && self.goal.is_some())
    }

    /// The cells after `position` on the route that was last found.
    pub fn route(&self, memory: &Memory, position: Cell) -> Vec<Cell> {
        let next = |&index: &usize| Some(memory.beside(index, self.best_move(index)?));
        let indices = std::iter::successors(Some(memory.index(position)), next);
        indices.skip(1).take(memory.cells.len()).map(|index| memory.cell(index)).collect()
    }

    /// What a move out of a cell costs for each unit of its length.
    pub fn weight(&self, memory: &Memory, index: usize) -> f64 {
        f64::from(weigh(self.is_wary, memory.cells[index], memory.optimistic_moves(index))) / f64::from(PLAIN)
    }

    /// The cost from a cell to the destination, in plain moves, as far as the search has settled it.
    pub fn cost_to_go(&self, index: usize) -> Option<f64> {
        let Node { g, rhs, .. } = *self.nodes.get(index);
        (self.goal.is_some() && g == rhs && g < FAR).then(|| moves::in_cells(g) / f64::from(PLAIN))
    }
}
