//! Weighted A* that reopens states, so that the bound needs only an admissible heuristic.

use super::queue::Queue;
use super::scout::Scout;
use super::store::Store;
use super::{Outcome, Tally, trace};
use crate::Rules;
use crate::heuristic::Heuristic;
use crate::lattice::{Key, State, add};
use crate::memory::{Full, Memory};

/// Expansions after which a search that may settle stops improving its plan.
const EFFORT: u64 = 150_000;
/// Of this many expansions, the scout chooses all but one.
const SCOUT_TURNS: u64 = 8;
/// A greater weight hardly changes the order of the open list, and would spread it over many more levels.
const MAX_GREED: f64 = 8.0;

/// How good a plan must be.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    pub weight: f64,
    /// Whether the best plan after [`EFFORT`] expansions will do, even if it is not proven within the weight.
    pub settles: bool,
}

impl Aim {
    /// Whether a plan other than the shortest can be of use.
    pub fn is_relaxed(self) -> bool {
        self.settles || self.weight > 1.0
    }
}

#[derive(Clone, Debug)]
pub struct AStar {
    aim: Aim,
    store: Store,
    /// By depth + ⌊weight × steps left⌋, and then deepest first.
    open: Queue,
    scout: Option<Scout>,
    /// A lower bound on the steps of every plan.
    fewest: u32,
    /// The nearest goal state that has been generated, and its depth.
    best: Option<(State, u32)>,
}

impl AStar {
    /// The start must be able to make its first move.
    pub fn new(
        rules: &Rules,
        heuristic: &Heuristic,
        aim: Aim,
        scouted: bool,
        memory: &mut Memory,
    ) -> Result<Self, Full> {
        let scout = if scouted { Some(Scout::new(rules, memory)?) } else { None };
        let mut search =
            Self { aim, store: Store::new(memory)?, open: Queue::new(), scout, fewest: 0, best: None };
        if let Some(left) = heuristic.steps(rules.start, 1) {
            search.fewest = left;
            search.reach(rules, heuristic, rules.start, [0, left], 0, memory)?;
        }
        Ok(search)
    }

    /// Returns the memory of a search without a scout.
    pub fn free(self, memory: &mut Memory) {
        self.store.free(memory);
        self.open.free(memory);
    }

    /// Takes one state from an open list.
    pub fn advance(
        &mut self,
        rules: &Rules,
        heuristic: &Heuristic,
        tally: &mut Tally,
        memory: &mut Memory,
    ) -> Result<Option<Outcome>, Full> {
        if self.is_good_enough(self.fewest) {
            return Ok(Some(self.outcome(rules, self.aim.weight)));
        }
        if tally.expanded >= EFFORT
            && let Some(outcome) = self.settle(rules)
        {
            return Ok(Some(outcome));
        }
        let scout = self.scout.as_mut().filter(|_| !tally.expanded.is_multiple_of(SCOUT_TURNS));
        let Some(key) = scout.and_then(Scout::pop).or_else(|| self.pop_open()) else {
            return Ok(Some(self.outcome(rules, self.aim.weight)));
        };
        let (state, node) = (State::from_key(key), self.store.get(key));
        let (depth, left) = (node.depth, u32::from(node.left));
        if rules.is_goal(state) {
            return Ok(Some(self.outcome(rules, self.aim.weight)));
        }
        if std::mem::replace(&mut node.expanded, true) || self.is_good_enough(depth + left) {
            return Ok(None);
        }
        tally.admit(state)?;
        let (position, attitude) = (add(state.position, state.velocity), rules.dynamics.of(state));
        // Equal entries leave the queue in reverse, so the preferred action goes in last.
        for (first_action, velocity) in [(3, add(state.velocity, attitude.thrust)), (0, state.velocity)] {
            // No action changes where the next step goes, so a state whose step collides is never queued.
            if !rules.is_clear(position, velocity) {
                continue;
            }
            for turn in (0..3).rev() {
                let Some(attitude) = attitude.next[usize::from(turn)] else { continue };
                let next = State { position, velocity, attitude };
                if let Some(left) = heuristic.steps(next, left.saturating_sub(1)) {
                    self.reach(rules, heuristic, next, [depth + 1, left], first_action + turn, memory)?;
                }
            }
        }
        Ok(None)
    }

    fn pop_open(&mut self) -> Option<Key> {
        let (priority, key) = self.open.pop()?;
        // Without a weight, some state of a shortest plan is always open at no more than that plan's length.
        if self.aim.weight == 1.0 {
            self.fewest = self.fewest.max(priority);
        }
        Some(key)
    }

    /// Whether the best plan so far is within the weight of any plan that takes `steps` or more.
    fn is_good_enough(&self, steps: u32) -> bool {
        self.best.is_some_and(|(_, depth)| f64::from(depth) <= self.aim.weight * f64::from(steps))
    }

    fn reach(
        &mut self,
        rules: &Rules,
        heuristic: &Heuristic,
        state: State,
        [depth, left]: [u32; 2],
        action: u8,
        memory: &mut Memory,
    ) -> Result<(), Full> {
        let key = state.key();
        let node = self.store.entry(key, memory)?;
        if node.depth <= depth {
            return Ok(());
        }
        (node.depth, node.left, node.action, node.expanded) = (depth, left as u16, action, false);
        if rules.is_goal(state) {
            if self.best.is_none_or(|(_, best)| depth <= best) {
                self.best = Some((state, depth));
            }
        } else if let Some(scout) = &mut self.scout {
            scout.push(rules, heuristic, state, [depth, left], memory)?;
        }
        let priority = depth + (self.aim.weight.min(MAX_GREED) * f64::from(left)) as u32;
        self.open.push(priority, left, key, memory)
    }

    /// The best plan so far, if there is one and the aim allows it.
    pub fn settle(&mut self, rules: &Rules) -> Option<Outcome> {
        (self.aim.settles && self.best.is_some()).then(|| self.outcome(rules, f64::INFINITY))
    }

    /// The best plan, which the search has `proven` to be within that factor of the fewest steps.
    fn outcome(&mut self, rules: &Rules, proven: f64) -> Outcome {
        let Some((goal, _)) = self.best else { return Outcome::NoPath };
        let actions = trace(rules, goal, |state| self.store.get(state.key()).action);
        let (steps, fewest) = (actions.len() as f64, f64::from(self.fewest));
        let ratio = steps / fewest;
        let ratio = if ratio * fewest < steps { ratio.next_up() } else { ratio };
        Outcome::Found { actions, bound: ratio.min(proven) }
    }
}
