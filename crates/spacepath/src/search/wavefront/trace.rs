//! Tracing a plan back from the goal, through the layers.

use super::{Advance, Wavefront};
use crate::bitmap::{Rows, columns};
use crate::lattice::{State, dot};
use crate::memory::Memory;
use crate::{Action, Rules};

/// A plan that is being traced back from the goal.
#[derive(Clone, Debug)]
pub struct Trace {
    state: State,
    pub time: u32,
    /// The actions from `state` on, last first.
    actions: Vec<Action>,
}

impl Wavefront {
    /// Begins the trace if one of the ships at rest is in the goal.
    pub(super) fn look_for_goal(&mut self, rules: &Rules, attitude: usize, rows: Rows) {
        if rules.dynamics.attitudes[attitude].spinning {
            return;
        }
        let goal = (rows.begin..rows.end).find_map(|y| {
            let run = rules.goal.row(y)?;
            (0..self.strips() as i32).find_map(|strip| {
                let word = self.arrived[((strip + 1) * self.size[1] + y) as usize] & columns(strip, run);
                (word != 0).then(|| [64 * strip + word.trailing_zeros() as i32, y])
            })
        });
        self.trace = goal.map(|position| Trace {
            state: State { position, velocity: [0, 0], attitude: attitude as u8 },
            time: self.next.time,
            actions: Vec::new(),
        });
    }

    /// Takes the trace back in time. Gives nothing if there is no trace yet, or if it needs a layer that was dropped.
    pub(super) fn trace_back(&mut self, rules: &Rules, memory: &mut Memory) -> Option<Advance> {
        let trace = self.trace.as_ref()?;
        if trace.time == 0 {
            return Some(Advance::Found(trace.actions.iter().rev().copied().collect()));
        }
        if self.history.last()?.time + 1 == trace.time {
            self.step_back(rules, memory);
            return Some(Advance::Worked(1));
        }
        self.wait_back(rules, memory).map(|steps| Advance::Worked(steps.into()))
    }

    /// Takes the trace back to the last layer in one go, if the ship can have lain at rest since then. That spares a long
    /// wait the layers that were dropped. Gives the steps of the wait.
    fn wait_back(&mut self, rules: &Rules, memory: &mut Memory) -> Option<u32> {
        let (layer, &Trace { state, time, .. }) = (self.history.last()?, self.trace.as_ref()?);
        let has_waited = rules.dynamics.after(state, Action::default()) == Some(state)
            && layer.contains(self.plane(state.velocity, state.attitude)?, state.position)
            && (layer.time + 1..time).all(|time| rules.is_clear(state.position, state.velocity, time));
        let (layer, trace) = (self.history.pop_if(|_| has_waited)?, self.trace.as_mut()?);
        let steps = time - layer.time;
        trace.actions.extend((0..steps).map(|_| Action::default()));
        trace.time = layer.time;
        layer.free(memory);
        Some(steps)
    }

    /// Takes the trace back through the last layer, which is then of no more use.
    fn step_back(&mut self, rules: &Rules, memory: &mut Memory) {
        let (Some(layer), Some(mut trace)) = (self.history.pop(), self.trace.take()) else { return };
        let candidates = self.sources[usize::from(trace.state.attitude)].iter().filter_map(|&(_, action)| {
            let before = rules.dynamics.before(trace.state, action);
            layer
                .contains(self.plane(before.velocity, before.attitude)?, trace.state.position)
                .then_some((before, action))
        });
        // Of equally good ways, a ship with time to spare takes the one that waits at rest and then sets off. So
        // the trace prefers slow states, and then those whose engine can have given them their speed.
        let haste = |&(state, _): &(State, Action)| {
            let State { velocity, .. } = state;
            let attitude = rules.dynamics.of(state);
            (dot(velocity, velocity), -dot(velocity, attitude.thrust), attitude.spinning)
        };
        let (before, action) =
            candidates.min_by_key(haste).expect("each state of a layer comes from the layer before");
        trace.actions.push(action);
        self.trace = Some(Trace { state: before, time: layer.time, ..trace });
        layer.free(memory);
    }
}
