//! The searches, and what they share.

mod astar;
mod breadth_first;
mod queue;
mod scout;
mod store;
pub mod wavefront;

pub use astar::{AStar, Scouting, Workspace};
pub use breadth_first::BreadthFirst;
pub use scout::Aim;

use crate::lattice::State;
use crate::memory::Full;
use crate::{Action, Footprint, Rules};

/// The best plan so far, and what has been proven about all plans. It outlives each search that adds to it.
#[derive(Clone, Debug)]
pub struct Record {
    /// A plan of at most this many times the fewest steps ends the search.
    pub weight: f64,
    pub best: Option<Vec<Action>>,
    /// A lower bound on the steps of every plan.
    fewest: u32,
}

impl Record {
    pub fn new(weight: f64) -> Self {
        Self { weight, best: None, fewest: 0 }
    }

    pub fn steps(&self) -> Option<u32> {
        self.best.as_ref().map(|actions| actions.len() as u32)
    }

    pub fn fewest(&self) -> u32 {
        self.fewest
    }

    /// Keeps a plan unless there is a shorter one.
    pub fn offer(&mut self, actions: Vec<Action>) {
        if self.best.as_ref().is_none_or(|best| actions.len() <= best.len()) {
            self.best = Some(actions);
        }
    }

    /// Notes that no plan is shorter than `steps`, unless it is the best plan.
    pub fn raise(&mut self, steps: u32) {
        self.fewest = self.fewest.max(steps.min(self.steps().unwrap_or(steps)));
    }

    /// Whether the best plan is within the weight of any plan that takes `steps` or more.
    pub fn is_within_weight_of(&self, steps: u32) -> bool {
        self.steps().is_some_and(|best| f64::from(best) <= self.weight * f64::from(steps))
    }

    /// The most steps of a plan that would show the best one to be outside the weight.
    pub fn deadline(&self) -> Option<u32> {
        (0..self.steps()?).rfind(|&steps| !self.is_within_weight_of(steps))
    }

    /// Whether the best plan is proven to be within the weight.
    pub fn is_settled(&self) -> bool {
        self.is_within_weight_of(self.fewest)
    }

    /// The best plan's steps ÷ the lower bound, rounded up so that the product is never too small.
    pub fn bound(&self) -> f64 {
        let (steps, fewest) = (f64::from(self.steps().unwrap_or(0).max(1)), f64::from(self.fewest.max(1)));
        let ratio = steps / fewest;
        if ratio * fewest < steps { ratio.next_up() } else { ratio }
    }
}

/// The count of expansions, and its limit.
#[derive(Clone, Debug)]
pub struct Tally {
    pub expanded: u64,
    pub limit: u64,
    pub footprint: Footprint,
}

impl Tally {
    /// Counts an expansion of `state`, unless that would pass the limit.
    fn admit(&mut self, state: State) -> Result<(), Full> {
        if self.expanded == self.limit {
            return Err(Full);
        }
        self.expanded += 1;
        self.footprint.record(state.position);
        Ok(())
    }
}

/// The actions from the start to `state`, which has been reached in `depth` steps. Given a state and such a
/// depth, `look_up` gives the least depth now known for it, and the index of the action that led to it.
fn trace(
    rules: &Rules,
    mut state: State,
    mut depth: u32,
    mut look_up: impl FnMut(State, u32) -> (u32, u8),
) -> Vec<Action> {
    let mut actions = Vec::new();
    while let (least @ 1.., action) = look_up(state, depth) {
        let action = Action::ALL[usize::from(action)];
        actions.push(action);
        (state, depth) = (rules.dynamics.before(state, action), least - 1);
    }
    actions.reverse();
    actions
}
