//! A second order in which to expand states, for finding some plan soon.
//!
//! On a fine lattice a ship that is bound to crash has millions of close variants, and weighted A* tries them
//! all. The scout is a greedy best-first search with a novelty penalty: it ranks a state lower the more states
//! like it have been seen, and so moves on.

use super::queue::{Entry, Queue};
use super::store::hash;
use crate::Rules;
use crate::heuristic::Heuristic;
use crate::lattice::State;
use crate::memory::{Full, Memory};

/// States are of one kind when they agree in the steps left, in their cell of the arena, to 1 in velocity,
/// and to an eighth of a turn. While obstacles move, they must also agree in time.
const CELLS_ACROSS: i32 = 25;

/// When and how a scout tries to arrive, among moving obstacles.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    pub time: u32,
    /// Whether it waits as near to the goal as it can get, from where it can creep through a narrow gap. If not, it waits
    /// where it is, and gets a running start.
    pub waits_ahead: bool,
}

#[derive(Clone, Debug)]
pub struct Scout {
    /// It prefers earlier states, and so finds short plans.
    hasty: Queue,
    /// It brings the ship to rest until it is time to set off, so as to arrive as `aim` says, and so finds plans that
    /// wait. It is empty in a scene that stands still.
    patient: Queue,
    aim: Aim,
    /// The guess at the steps from the start, which is the first state to be queued.
    flight: Option<u32>,
    is_patients_turn: bool,
    /// How many states of each kind have been queued. Kinds that collide share a count.
    counts: Vec<u8>,
    cell_size: i32,
}

impl Scout {
    /// It tells about `kinds` kinds of state apart, which must be a power of two.
    pub fn new(rules: &Rules, kinds: usize, aim: Aim, memory: &mut Memory) -> Result<Self, Full> {
        let cell_size = (rules.size[0].max(rules.size[1]) / rules.dynamics.scale / CELLS_ACROSS).max(2);
        let counts = memory.filled(kinds, 0)?;
        Ok(Self {
            hasty: Queue::new(),
            patient: Queue::new(),
            aim,
            flight: None,
            is_patients_turn: false,
            counts,
            cell_size,
        })
    }

    pub fn free(self, memory: &mut Memory) {
        self.hasty.free(memory);
        self.patient.free(memory);
        memory.free(self.counts);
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
        let kind = hash(kind.key().wrapping_mul(31).wrapping_add(left.into()), depth.min(rules.horizon));
        let slot = (u64::from(kind) * self.counts.len() as u64) >> 32;
        let count = &mut self.counts[slot as usize];
        let guess = heuristic.guess(rules, state, left);
        let seen = u32::from(std::mem::replace(count, count.saturating_add(1)));
        let rank = 2 * left.max(guess) + guess + seen;
        let entry = Entry { key: state.key(), depth };
        if rules.horizon > 0 {
            let flight = *self.flight.get_or_insert(left.max(guess));
            let priority = match (depth + left.max(guess)).checked_sub(self.aim.time) {
                Some(lateness) => lateness + rank,
                // A ship at rest passes a step for one expansion, where one that flies about takes dozens.
                None => {
                    let speed = (state.velocity[0].abs() + state.velocity[1].abs() + scale - 1) / scale;
                    let unrest = speed as u32 + u32::from(rules.dynamics.of(state).spinning);
                    let ahead = if self.aim.waits_ahead { left.max(guess) } else { flight };
                    self.aim.time - depth + 3 * ahead + if unrest > 0 { 2 * unrest + seen } else { 0 }
                }
            };
            self.patient.push(priority, left, entry, memory)?;
        }
        self.hasty.push(depth + rank, left, entry, memory)
    }

    pub fn pop(&mut self) -> Option<Entry> {
        self.is_patients_turn = !self.is_patients_turn;
        let patient = if self.is_patients_turn { self.patient.pop() } else { None };
        patient.or_else(|| self.hasty.pop()).map(|(_, entry)| entry)
    }
}
