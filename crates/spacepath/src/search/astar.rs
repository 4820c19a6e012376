//! Weighted A* that reopens states, so that the bound needs only an admissible heuristic.
//!
//! It is an anytime search. Each plan that it meets goes into the [`Record`], and it goes on with the states that
//! could still give a better one.

use super::queue::{Entry, Queue};
use super::scout::{Aim, Scout};
use super::store::Store;
use super::{Record, Tally, trace};
use crate::Rules;
use crate::heuristic::Heuristic;
use crate::lattice::{State, add};
use crate::memory::{Full, Memory};

/// A greater weight hardly changes the order of the open list, and would spread it over many more levels.
const MAX_GREED: f64 = 8.0;

/// How much the [`Scout`] is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scouting {
    /// It chooses every other state until there is a plan, which is all that a search needs if its tables are good.
    FirstPlan,
    /// It chooses seven states in eight, to the end.
    Mostly,
    /// It chooses every other state, to the end.
    Half,
}

/// What a search shares with its caller.
pub struct Workspace<'a> {
    pub rules: &'a Rules,
    pub heuristic: &'a Heuristic,
    pub record: &'a mut Record,
    pub tally: &'a mut Tally,
    pub memory: &'a mut Memory,
}

#[derive(Clone, Debug)]
pub struct AStar {
    store: Store,
    /// By depth + ⌊weight × steps left⌋, and then deepest first.
    open: Queue,
    scout: Option<Scout>,
    scouting: Scouting,
    /// The highest priority that has been taken from the open list.
    pub level: u32,
    /// Whether a state has been passed over because a plan through it would be too long to hold.
    is_cut_short: bool,
}

impl AStar {
    /// The start must be able to make its first move.
    pub fn new(work: &mut Workspace<'_>, scouting: Scouting, aim: Aim) -> Result<Self, Full> {
        let scout = match scouting {
            Scouting::FirstPlan if work.record.steps().is_some() => None,
            Scouting::FirstPlan => Some(Scout::new(work.rules, 1 << 14, aim, work.memory)?),
            Scouting::Mostly | Scouting::Half => Some(Scout::new(work.rules, 1 << 18, aim, work.memory)?),
        };
        let store = Store::new(work.rules.horizon, work.memory)?;
        let mut search = Self { store, open: Queue::new(), scout, scouting, level: 0, is_cut_short: false };
        if let Some(left) = work.heuristic.steps(work.rules.start, 1) {
            work.record.raise(left);
            search.reach(work, work.rules.start, [0, left], 0)?;
        }
        Ok(search)
    }

    pub fn free(self, memory: &mut Memory) {
        self.store.free(memory);
        self.open.free(memory);
        self.scout.into_iter().for_each(|scout| scout.free(memory));
    }

    /// Takes one state from an open list. Gives false once it has proven the record's plan to be within the
    /// weight, or that there is no plan.
    pub fn advance(&mut self, work: &mut Workspace<'_>) -> Result<bool, Full> {
        let turns = if self.scouting == Scouting::Mostly { 8 } else { 2 };
        let scout = self.scout.as_mut().filter(|_| !work.tally.expanded.is_multiple_of(turns));
        let Some(Entry { key, depth }) = scout.and_then(Scout::pop).or_else(|| self.pop_open(work.record))
        else {
            return if self.is_cut_short { Err(Full) } else { Ok(false) };
        };
        let (rules, state, node) = (work.rules, State::from_key(key), self.store.get(key, depth));
        let (depth, left) = (node.depth, u32::from(node.left));
        if rules.is_goal(state) {
            return Ok(false);
        }
        if std::mem::replace(&mut node.expanded, true) || work.record.is_within_weight_of(depth + left) {
            return Ok(true);
        }
        if rules.is_too_late(depth) {
            self.is_cut_short = true;
            return Ok(true);
        }
        work.tally.admit(state)?;
        let (position, attitude) = (add(state.position, state.velocity), rules.dynamics.of(state));
        // Equal entries leave the queue in reverse, so the preferred action goes in last.
        for (first_action, velocity) in [(3, add(state.velocity, attitude.thrust)), (0, state.velocity)] {
            // No action changes where the next step goes, so a state whose step collides is never queued. The
            // exception is a ship that has arrived, since it flies no further step.
            let is_clear = rules.is_clear(position, velocity, depth + 1);
            if !is_clear && velocity != [0, 0] {
                continue;
            }
            for turn in (0..3).rev() {
                let Some(attitude) = attitude.next[usize::from(turn)] else { continue };
                let next = State { position, velocity, attitude };
                if (is_clear || rules.is_goal(next))
                    && let Some(left) = work.heuristic.steps(next, left.saturating_sub(1))
                {
                    self.reach(work, next, [depth + 1, left], first_action + turn)?;
                }
            }
        }
        Ok(true)
    }

    fn pop_open(&mut self, record: &mut Record) -> Option<Entry> {
        let (priority, entry) = self.open.pop()?;
        self.level = self.level.max(priority);
        // Without a weight, some state of a shortest plan is always open at no more than that plan's length.
        if record.weight == 1.0 {
            record.raise(priority);
        }
        Some(entry)
    }

    fn reach(
        &mut self,
        work: &mut Workspace<'_>,
        state: State,
        [depth, left]: [u32; 2],
        action: u8,
    ) -> Result<(), Full> {
        let (rules, entry) = (work.rules, Entry { key: state.key(), depth });
        let is_goal = rules.is_goal(state);
        if !is_goal && work.record.is_within_weight_of(depth + left) {
            return Ok(());
        }
        let Some(node) = self.store.reach(entry.key, depth, work.memory)? else { return Ok(()) };
        (node.left, node.action) = (left as u16, action);
        if is_goal {
            work.record.offer(trace(rules, state, depth, |state, depth| {
                let node = self.store.get(state.key(), depth);
                (node.depth, node.action)
            }));
            if let Some(scout) = self.scout.take_if(|_| self.scouting == Scouting::FirstPlan) {
                scout.free(work.memory);
            }
        } else if let Some(scout) = &mut self.scout {
            scout.push(rules, work.heuristic, state, [depth, left], work.memory)?;
        }
        let priority = depth + (work.record.weight.min(MAX_GREED) * f64::from(left)) as u32;
        self.open.push(priority, left, entry, work.memory)
    }
}
