//! Aiming at the known cell with the best score, and walking there through known cells.

use super::Decision;
use super::memory::{Knowledge, Memory};
use super::paged::Paged;
use super::route::{Flood, RouteSearch};
use super::work::{Resumable, VISIT, Work};
use crate::{Cell, Result};
use motionlab_grid::moves::STEPS;
use std::collections::VecDeque;

/// The straight distance.
pub(super) fn distance(a: Cell, b: Cell) -> f64 {
    f64::from((a.x - b.x).pow(2) + (a.y - b.y).pow(2)).sqrt()
}

pub(super) fn dynamic_score(cell: Cell, position: Cell, destination: Cell, visits: u16) -> f64 {
    // The cap keeps the score finite in single precision too.
    let penalty = (0..visits.min(800)).fold(1.0, |penalty, _| 1.1 * penalty);
    (distance(cell, destination) + distance(cell, position)) * penalty
}

/// What the bot is working out. A task may take several rounds, during which the bot stands still.
#[derive(Clone, Copy, Debug)]
pub(super) enum Task {
    /// It follows its route, or begins to look for an aim.
    Walk,
    /// It tests whether the known blocks leave any way. `has_aims` is false if it has nowhere left to explore.
    Flood { has_aims: bool },
    /// It has scored the candidates before `next`, and moved the `kept` ones to the front.
    Score { next: usize, kept: usize, lowest: f64 },
    /// It searches for a route to its aim.
    Route,
}

#[derive(Clone, Debug)]
pub(super) struct Heuristic {
    pub task: Task,
    /// The cells that known open cells join to the bot. A new block may have cut some of them off, which the
    /// bot finds out when it has no route to one.
    pub joined: Paged<bool>,
    /// Joined cells whose neighbours have not been looked at.
    pub frontier: VecDeque<u32>,
    /// Cells that have changed, and have not been looked at.
    pub news: VecDeque<u32>,
    /// The cells that the bot has stood on, from which there is no more to be seen.
    pub travelled: Paged<bool>,
    /// Every joined cell that is untravelled, among some that no longer are.
    pub candidates: Vec<Cell>,
    pub flood: Flood,
    /// The rounds until the next flood, which spreads their cost.
    pub until_flood: usize,
    pub search: RouteSearch,
    /// Whether the maze has changed since the route was found.
    pub is_route_stale: bool,
    /// The waypoints, with the aim first and the next move last.
    pub route: Vec<Cell>,
    pub aim: Option<Cell>,
}

impl Heuristic {
    pub fn new(memory: &Memory) -> Result<Self> {
        Ok(Self {
            task: Task::Walk,
            joined: Paged::new(memory.cells.len(), false)?,
            frontier: VecDeque::new(),
            news: VecDeque::new(),
            travelled: Paged::new(memory.cells.len(), false)?,
            candidates: Vec::new(),
            flood: Flood::new(memory)?,
            until_flood: 0,
            search: RouteSearch::new(memory)?,
            is_route_stale: false,
            route: Vec::new(),
            aim: None,
        })
    }

    /// Takes note of the round's news.
    pub fn learn(&mut self, memory: &Memory, position: Cell) {
        let here = memory.index(position);
        *self.travelled.get_mut(here) = true;
        self.until_flood = self.until_flood.saturating_sub(1);
        self.is_route_stale |= memory.is_surprised();
        match &memory.news {
            Some(news) if *self.joined.get(here) && self.news.len() < memory.max_news() => {
                self.news.extend(news.iter().map(|&(index, _)| index))
            }
            _ => self.start_over(memory, position),
        }
    }

    /// Beside a forgotten block there is something to see again.
    pub fn forget(&mut self, memory: &Memory, blocks: &[u32], position: Cell) {
        for &index in blocks {
            (0..4).for_each(|step| *self.travelled.get_mut(memory.beside(index as usize, step)) = false);
        }
        *self.travelled.get_mut(memory.index(position)) = true;
        self.start_over(memory, position);
    }

    /// Works out afresh which cells are joined to the bot.
    fn start_over(&mut self, memory: &Memory, position: Cell) {
        self.joined.clear();
        self.frontier.clear();
        self.news.clear();
        self.candidates.clear();
        self.task = Task::Walk;
        self.join(memory, memory.index(position));
        self.drop_route();
    }

    pub fn drop_route(&mut self) {
        if let Task::Score { next, kept, .. } = self.task {
            self.candidates.drain(kept..next);
        }
        self.route.clear();
        (self.task, self.aim, self.until_flood) = (Task::Walk, None, 0);
    }

    fn join(&mut self, memory: &Memory, index: usize) {
        if memory.cells[index] == Knowledge::Open && !self.joined.get(index) {
            *self.joined.get_mut(index) = true;
            self.candidates.push(memory.cell(index));
            self.frontier.push_back(index as u32);
        }
    }

    /// Joins the cells that the news has brought within reach.
    fn catch_up(&mut self, memory: &Memory, work: &mut Work) -> Resumable<()> {
        loop {
            work.spend(VISIT)?;
            if let Some(index) = self.frontier.pop_front() {
                (0..4).for_each(|step| self.join(memory, memory.beside(index as usize, step)));
                continue;
            }
            let Some(index) = self.news.pop_front().map(|index| index as usize) else { return Ok(()) };
            if memory.cells[index] == Knowledge::Block {
                *self.joined.get_mut(index) = false;
                continue;
            }
            if matches!(self.task, Task::Flood { .. }) {
                self.flood.reopen(memory, index);
            }
            if (0..4).any(|step| *self.joined.get(memory.beside(index, step))) {
                self.join(memory, index);
            }
        }
    }

    pub fn decide(
        &mut self,
        memory: &Memory,
        position: Cell,
        destination: Cell,
        work: &mut Work,
    ) -> Resumable<Decision> {
        const SCORING: Task = Task::Score { next: 0, kept: 0, lowest: f64::INFINITY };
        if memory.cells[memory.index(destination)] == Knowledge::Block {
            self.drop_route();
            return Ok(Decision::NoWay);
        }
        loop {
            self.catch_up(memory, work)?;
            match self.task {
                Task::Walk if self.is_route_stale => {
                    self.is_route_stale = false;
                    self.drop_route();
                }
                Task::Walk => match self.route.pop() {
                    Some(next) => {
                        let step = STEPS.iter().position(|&(dx, dy)| position.offset(dx, dy) == next);
                        match step.filter(|&step| memory.is_safe(memory.index(position), step)) {
                            Some(step) => return Ok(Decision::Move(step)),
                            None => self.drop_route(),
                        }
                    }
                    None if *self.joined.get(memory.index(destination)) => {
                        self.aim_at(memory, position, destination);
                    }
                    None if self.until_flood == 0 => self.begin_flood(memory, position, true),
                    None => (self.task, self.aim) = (SCORING, None),
                },
                Task::Flood { has_aims } => {
                    // The task stays, so that a block that opens later can let the flood go on.
                    if !self.flood.reaches(memory, destination, work)? {
                        return Ok(Decision::NoWay);
                    }
                    (self.task, self.is_route_stale) = (Task::Walk, false);
                    self.until_flood = 1 + memory.cells.len() / 256;
                    if !has_aims && !self.candidates.iter().any(|&cell| self.is_aim(memory.index(cell))) {
                        return Ok(Decision::Wait);
                    }
                }
                Task::Score { .. } => {
                    self.score(memory, position, destination, work)?;
                    match self.aim {
                        Some(aim) => self.aim_at(memory, position, aim),
                        None => self.begin_flood(memory, position, false),
                    }
                }
                Task::Route => {
                    // Changes during the search are passed over, or a door that never rests would hold the bot
                    // for ever. Each move is checked before it is made.
                    self.route = self.search.advance(memory, work)?;
                    (self.task, self.is_route_stale) = (Task::Walk, false);
                    if self.route.is_empty() {
                        self.start_over(memory, position);
                    }
                }
            }
        }
    }

    fn is_aim(&self, index: usize) -> bool {
        *self.joined.get(index) && !self.travelled.get(index)
    }

    fn aim_at(&mut self, memory: &Memory, position: Cell, aim: Cell) {
        self.search.begin(memory, position, aim);
        (self.task, self.aim) = (Task::Route, Some(aim));
    }

    fn begin_flood(&mut self, memory: &Memory, position: Cell, has_aims: bool) {
        self.flood.begin(memory.index(position));
        (self.task, self.aim) = (Task::Flood { has_aims }, None);
    }

    /// Makes the candidate of lowest dynamic score the aim, and drops some that are no longer candidates.
    fn score(
        &mut self,
        memory: &Memory,
        position: Cell,
        destination: Cell,
        work: &mut Work,
    ) -> Resumable<()> {
        let Task::Score { mut next, mut kept, mut lowest } = self.task else { return Ok(()) };
        while let Some(&cell) = self.candidates.get(next) {
            work.spend(1).inspect_err(|_| self.task = Task::Score { next, kept, lowest })?;
            next += 1;
            // Visits only raise a score, so nothing need be looked up for a cell that loses without them.
            if dynamic_score(cell, position, destination, 0) < lowest {
                let index = memory.index(cell);
                if !self.is_aim(index) {
                    continue;
                }
                let score = dynamic_score(cell, position, destination, *memory.visits.get(index));
                if score < lowest {
                    (lowest, self.aim) = (score, Some(cell));
                }
            }
            self.candidates[kept] = cell;
            kept += 1;
        }
        self.candidates.truncate(kept);
        Ok(())
    }
}
