//! Breadth-first search, one state at a time, with no knowledge of where the goal is.

use super::store::Store;
use super::{Record, Tally, trace};
use crate::Rules;
use crate::lattice::{Key, State, Vector, add};
use crate::memory::{Full, Memory};

const BUCKETS: usize = 1024;

/// States of one velocity are expanded together, because their successors' marks then stay in the cache.
fn bucket([vx, vy]: Vector) -> usize {
    ((vy & 31) * 32 + (vx & 31)) as usize
}

/// Four bits for every state: zero if it is unseen, and otherwise one more than the action that led to it.
#[derive(Clone, Debug)]
struct Marks {
    max_speed: Vector,
    columns: usize,
    /// Words for each position.
    stride: usize,
    page_len: usize,
    /// One for each velocity, allocated when it is first met.
    pages: Vec<Vec<u32>>,
}

impl Marks {
    /// `None` when the marks of all velocities might not fit, or when states differ by their time.
    fn new(rules: &Rules, memory: &mut Memory) -> Option<Self> {
        // A speed of v + 1 takes a step at v, so v (v + 1) / 2 is at most the side plus what the start had.
        let max_speed = [0, 1].map(|axis| {
            let initial = i64::from(rules.start.velocity[axis]);
            ((initial * initial + 2 * i64::from(rules.size[axis])) as f64).sqrt() as i32 + 1
        });
        let (columns, stride) = (rules.size[0] as usize + 1, rules.dynamics.attitudes.len() / 8);
        let page_len = (columns * stride) as u64 * (rules.size[1] as u64 + 1);
        let pages = (2 * max_speed[0] as u64 + 1) * (2 * max_speed[1] as u64 + 1);
        if rules.dynamics.scale != 1 || rules.horizon > 0 || pages * (4 * page_len + 40) > memory.left() / 2 {
            return None;
        }
        let pages = memory.filled(usize::try_from(pages).ok()?, Vec::new()).ok()?;
        Some(Self { max_speed, columns, stride, page_len: page_len as usize, pages })
    }

    /// The marks of all attitudes at one position and velocity.
    fn at(&mut self, [x, y]: Vector, velocity: Vector, memory: &mut Memory) -> Result<&mut [u32], Full> {
        let [column, row] = add(velocity, self.max_speed);
        let page = &mut self.pages[(row * (2 * self.max_speed[0] + 1) + column) as usize];
        if page.is_empty() {
            *page = memory.filled(self.page_len, 0)?;
        }
        Ok(&mut page[(y as usize * self.columns + x as usize) * self.stride..])
    }
}

#[derive(Clone, Debug)]
enum Seen {
    Dense(Marks),
    Sparse(Store),
}

impl Seen {
    /// Records the states at `position` and `velocity` with each of `attitudes`, as the results of
    /// `first_action` and the two after it, at `depth`. Gives a bit for each that is new.
    fn insert(
        &mut self,
        [position, velocity]: [Vector; 2],
        attitudes: [Option<u8>; 3],
        first_action: u8,
        depth: u32,
        memory: &mut Memory,
    ) -> Result<u32, Full> {
        let mut new = 0;
        match self {
            Self::Dense(marks) => {
                let words = marks.at(position, velocity, memory)?;
                for turn in 0..3 {
                    let Some(attitude) = attitudes[usize::from(turn)] else { continue };
                    // Whether a state is new is too random to branch on.
                    let (word, shift) = (&mut words[usize::from(attitude / 8)], attitude % 8 * 4);
                    let unseen = u32::from(*word >> shift & 15 == 0);
                    *word |= (unseen * u32::from(first_action + turn + 1)) << shift;
                    new |= unseen << turn;
                }
            }
            Self::Sparse(store) => {
                for turn in 0..3 {
                    let Some(attitude) = attitudes[usize::from(turn)] else { continue };
                    let key = State { position, velocity, attitude }.key();
                    if let Some(node) = store.reach(key, depth, memory)? {
                        node.action = first_action + turn;
                        new |= 1 << turn;
                    }
                }
            }
        }
        Ok(new)
    }

    fn action(&mut self, state: State, depth: u32, memory: &mut Memory) -> u8 {
        match self {
            Self::Dense(marks) => marks.at(state.position, state.velocity, memory).map_or(0, |words| {
                (words[usize::from(state.attitude / 8)] >> (state.attitude % 8 * 4) & 15) as u8 - 1
            }),
            Self::Sparse(store) => store.get(state.key(), depth).action,
        }
    }
}

#[derive(Clone, Debug)]
pub struct BreadthFirst {
    seen: Seen,
    /// The states of one depth, in [buckets](bucket).
    layer: Vec<Vec<Key>>,
    next_layer: Vec<Vec<Key>>,
    /// The bucket being emptied.
    cursor: usize,
    goal: Option<State>,
    /// The depth of the layer being expanded.
    pub depth: u32,
}

impl BreadthFirst {
    /// The start's speed must fit a key.
    pub fn new(rules: &Rules, memory: &mut Memory) -> Result<Self, Full> {
        let mut seen = match Marks::new(rules, memory) {
            Some(marks) => Seen::Dense(marks),
            None => Seen::Sparse(Store::new(rules.horizon, memory)?),
        };
        let State { position, velocity, attitude } = rules.start;
        seen.insert([position, velocity], [Some(attitude), None, None], 0, 0, memory)?;
        let mut layer = memory.filled(BUCKETS, Vec::new())?;
        memory.push(&mut layer[0], rules.start.key())?;
        Ok(Self {
            seen,
            layer,
            next_layer: memory.filled(BUCKETS, Vec::new())?,
            cursor: 0,
            goal: None,
            depth: 0,
        })
    }

    /// Expands `count` states, or fewer if the search ends. Gives false if it has ended.
    pub fn advance(
        &mut self,
        rules: &Rules,
        count: u64,
        record: &mut Record,
        tally: &mut Tally,
        memory: &mut Memory,
    ) -> Result<bool, Full> {
        for _ in 0..count {
            let key = loop {
                if let Some(key) = self.layer[self.cursor].pop() {
                    break key;
                }
                if !self.next_bucket(rules, record, memory)? {
                    return Ok(false);
                }
            };
            let state = State::from_key(key);
            tally.admit(state)?;
            if rules.is_clear(state.position, state.velocity, self.depth) {
                self.expand(rules, state, memory)?;
            }
        }
        Ok(true)
    }

    fn expand(&mut self, rules: &Rules, state: State, memory: &mut Memory) -> Result<(), Full> {
        let (position, attitude) = (add(state.position, state.velocity), rules.dynamics.of(state));
        for (first_action, velocity) in [(0, state.velocity), (3, add(state.velocity, attitude.thrust))] {
            let mut new = self.seen.insert(
                [position, velocity],
                attitude.next,
                first_action,
                self.depth + 1,
                memory,
            )?;
            while new != 0 {
                let attitude = attitude.next[new.trailing_zeros() as usize].unwrap_or_default();
                let next = State { position, velocity, attitude };
                memory.push(&mut self.next_layer[bucket(velocity)], next.key())?;
                if rules.is_goal(next) {
                    self.goal.get_or_insert(next);
                }
                new &= new - 1;
            }
        }
        Ok(())
    }

    /// The search ends only between layers, so its count does not depend on the order within one.
    fn next_bucket(&mut self, rules: &Rules, record: &mut Record, memory: &mut Memory) -> Result<bool, Full> {
        self.cursor = (self.cursor + 1) % BUCKETS;
        if self.cursor > 0 {
            return Ok(true);
        }
        if let Some(goal) = self.goal {
            record.offer(trace(rules, goal, self.depth + 1, |state, depth| {
                (depth, self.seen.action(state, depth, memory))
            }));
            record.raise(self.depth + 1);
            return Ok(false);
        }
        if self.next_layer.iter().all(Vec::is_empty) {
            return Ok(false);
        }
        if rules.is_too_late(self.depth + 1) {
            return Err(Full);
        }
        std::mem::swap(&mut self.layer, &mut self.next_layer);
        self.depth += 1;
        Ok(true)
    }
}
