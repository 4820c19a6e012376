//! The two searches, and what they share.

mod astar;
mod breadth_first;
mod queue;
mod scout;
mod store;

pub use astar::{AStar, Aim};
pub use breadth_first::BreadthFirst;

use crate::lattice::State;
use crate::memory::Full;
use crate::{Action, Footprint, Rules};

/// How a search ended.
pub enum Outcome {
    /// `bound` is the proven limit on steps ÷ fewest steps.
    Found {
        actions: Vec<Action>,
        bound: f64,
    },
    NoPath,
    BudgetSpent,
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

/// The actions from the start to `state`, given the index of the action that led to each state.
fn trace(rules: &Rules, mut state: State, mut last_action: impl FnMut(State) -> u8) -> Vec<Action> {
    let mut actions = Vec::new();
    while state != rules.start {
        let action = Action::ALL[usize::from(last_action(state))];
        actions.push(action);
        state = rules.dynamics.before(state, action);
    }
    actions.reverse();
    actions
}
