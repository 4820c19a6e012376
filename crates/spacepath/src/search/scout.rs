//! A second order in which to expand states, for finding some plan soon.
//!
//! On a fine lattice a ship that is bound to crash has millions of close variants, and weighted A* tries them
//! all. The scout ranks a state lower the more states like it have been seen, so it moves on.

use super::queue::Queue;
use super::store::hash;
use crate::Rules;
use crate::heuristic::Heuristic;
use crate::lattice::{Key, State};
use crate::memory::{Full, Memory};

const CROWD_BITS: u32 = 18;
/// States are of one kind when they agree in the steps left, in their cell of the arena, to 1 in velocity,
/// and to an eighth of a turn.
const CELLS_ACROSS: i32 = 25;

#[derive(Clone, Debug)]
pub struct Scout {
    queue: Queue,
    /// How many states of each coarse kind have been queued. Kinds that collide share a count.
    crowds: Vec<u8>,
    cell_size: i32,
}

impl Scout {
    pub fn new(rules: &Rules, memory: &mut Memory) -> Result<Self, Full> {
        let cell_size = (rules.size[0].max(rules.size[1]) / rules.dynamics.scale / CELLS_ACROSS).max(2);
        Ok(Self { queue: Queue::new(), crowds: memory.filled(1 << CROWD_BITS, 0)?, cell_size })
    }

    pub fn push(
        &mut self,
        rules: &Rules,
        heuristic: &Heuristic,
        state: State,
        [depth, left]: [u32; 2],
        memory: &mut Memory,
    ) -> Result<(), Full> {
        let scale = rules.dynamics.scale;
        // Close to the goal small differences matter, so the cells shrink.
        let cell = (left as i32 + 1).min(self.cell_size) * scale;
        let kind = State {
            position: state.position.map(|c| c / cell),
            velocity: state.velocity.map(|c| c.div_euclid(scale)),
            attitude: state.attitude / (rules.dynamics.model.headings.count() / 8) as u8,
        };
        let kind = hash(kind.key().wrapping_mul(31).wrapping_add(left.into()));
        let crowd = &mut self.crowds[(kind >> (32 - CROWD_BITS)) as usize];
        // A guess rounds the state, so it may see a crash where there is only a near miss. Such a state
        // ranks a little behind one at rest in the same place.
        let at_rest = || heuristic.guess(State { velocity: [0, 0], ..state }).unwrap_or(2 * left) + 4;
        let guess = heuristic.guess(state).unwrap_or_else(at_rest);
        let priority = depth + 2 * left.max(guess) + guess + u32::from(*crowd);
        *crowd = crowd.saturating_add(1);
        self.queue.push(priority, left, state.key(), memory)
    }

    pub fn pop(&mut self) -> Option<Key> {
        self.queue.pop().map(|(_, key)| key)
    }
}
