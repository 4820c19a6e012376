//! Stopping times of the ship's shadows on a few lines through the arena.
//!
//! A shadow is a ship in one dimension: it has the real heading and spin, and the part of each thrust that
//! lies along its line. It knows the walls but no obstacles, and the ship cannot stop sooner than any of
//! its shadows. For each velocity and attitude, the positions from which a shadow can stop in the goal
//! within k steps are kept as the one span that holds them all, so a table's size does not depend on the
//! number of positions. A ship and its mirror image in the line cast the same shadow, so they share a row.

use super::speed_limit;
use crate::Rules;
use crate::lattice::{State, Vector};
use crate::memory::{Full, Memory};
use std::mem::take;

/// The lines, as whole-number directions, with the axes first. With these, every product with a position fits an `i16`.
pub const DIRECTIONS: [Vector; 4] = [[1, 0], [0, 1], [1, 1], [1, -1]];

/// If the table of an axis is larger than this, the diagonals' would take longer to build than they save.
const MAX_AXIS_BYTES: u64 = 12 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Span {
    low: i16,
    high: i16,
}

impl Span {
    const EMPTY: Self = Self { low: i16::MAX, high: i16::MIN };

    fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    fn contains(self, position: i32) -> bool {
        i32::from(self.low) <= position && position <= i32::from(self.high)
    }

    /// The positions in `walls` that a step at `velocity` takes into this span.
    fn before(self, velocity: i16, walls: Self) -> Self {
        let low = self.low.wrapping_sub(velocity).max(walls.low);
        let high = self.high.wrapping_sub(velocity).min(walls.high);
        if (self.low <= self.high) & (low <= high) { Self { low, high } } else { Self::EMPTY }
    }
}

fn along(direction: Vector, vector: Vector) -> i32 {
    direction[0] * vector[0] + direction[1] * vector[1]
}

#[derive(Clone, Debug)]
struct Shadow {
    direction: Vector,
    walls: Span,
    goal: Span,
    max_speed: i32,
    max_thrust: usize,
    /// Velocities in a row: from −`max_speed`, and padded to whole vector registers.
    row_len: usize,
    /// For each attitude, its row in a layer.
    rows: Vec<u8>,
    /// For each row, one of its attitudes.
    attitudes: Vec<u8>,
    /// Layer k holds, for each attitude, a row of the spans that can stop within k steps.
    layers: Vec<Vec<Span>>,
}

impl Shadow {
    fn new(rules: &Rules, direction: Vector, [low, high]: [i32; 2]) -> Self {
        let corners = [0, 1].map(|axis| direction[axis] * rules.size[axis]);
        let (near, far) = (corners[0].min(0) + corners[1].min(0), corners[0].max(0) + corners[1].max(0));
        let thrust = rules.dynamics.attitudes.iter().fold(1, |most, a| most.max(along(direction, a.thrust)));
        let max_speed = speed_limit(far - near, thrust, along(direction, rules.start.velocity));
        let (mut rows, mut attitudes) = (Vec::new(), Vec::new());
        for attitude in 0..rules.dynamics.attitudes.len() as u8 {
            let twin = rows.get(usize::from(rules.dynamics.mirrored(attitude, direction))).copied();
            rows.push(twin.unwrap_or(attitudes.len() as u8));
            attitudes.extend(twin.is_none().then_some(attitude));
        }
        Self {
            rows,
            attitudes,
            direction,
            walls: Span { low: near as i16, high: far as i16 },
            goal: Span { low: low as i16, high: high as i16 },
            max_speed,
            max_thrust: thrust as usize,
            row_len: (2 * max_speed as usize + 1).next_multiple_of(8),
            layers: Vec::new(),
        }
    }

    /// Appends the next row to the layer being built. `turned` is scratch.
    fn add_row(&self, rules: &Rules, layer: &mut Vec<Span>, turned: &mut Vec<Span>) {
        let (len, margin, begin) = (self.row_len, self.max_thrust, layer.len());
        let attitude = rules.dynamics.attitudes[usize::from(self.attitudes[begin / len])];
        layer.resize(begin + len, Span::EMPTY);
        let row = &mut layer[begin..];
        let Some(previous) = self.layers.last() else {
            if !attitude.spinning {
                row[self.max_speed as usize] = self.goal;
            }
            return;
        };
        // The margins stay empty, and stand for burns to speeds outside the table.
        turned.resize(len + 2 * margin, Span::EMPTY);
        let [a, b, c] = attitude.next.map(|next| {
            let next = next.or(attitude.next[0]).unwrap_or_default();
            &previous[usize::from(self.rows[usize::from(next)]) * len..][..len]
        });
        for (((span, a), b), c) in turned[margin..][..len].iter_mut().zip(a).zip(b).zip(c) {
            *span = a.hull(*b).hull(*c);
        }
        let burned = &turned[(margin as i32 + along(self.direction, attitude.thrust)) as usize..][..len];
        let mut velocity = -self.max_speed as i16;
        for ((span, cruised), burned) in row.iter_mut().zip(&turned[margin..][..len]).zip(burned) {
            *span = cruised.hull(*burned).before(velocity, self.walls);
            velocity = velocity.wrapping_add(1);
        }
    }

    /// Where a layer holds the span for a velocity and an attitude.
    fn index(&self, velocity: Vector, attitude: usize) -> Option<usize> {
        let column = (along(self.direction, velocity) + self.max_speed) as usize;
        (column < self.row_len).then(|| usize::from(self.rows[attitude]) * self.row_len + column)
    }

    /// The greater of `at_least` and the shadow's stopping time.
    fn steps(&self, state: State, at_least: usize) -> Option<usize> {
        let index = self.index(state.velocity, state.attitude.into())?;
        let position = along(self.direction, state.position);
        let stops_within = |steps: usize| self.layers[steps][index].contains(position);
        let last = self.layers.len() - 1;
        if stops_within(at_least.min(last)) {
            Some(at_least)
        } else if stops_within(last) {
            (at_least + 1..=last).find(|&steps| stops_within(steps))
        } else {
            None
        }
    }
}

/// The tables of all the shadows, and the state of their construction.
#[derive(Clone, Debug, Default)]
pub struct Shadows {
    shadows: Vec<Shadow>,
    finished: usize,
    layer: Vec<Span>,
    layer_grew: bool,
    scratch: Vec<Span>,
}

impl Shadows {
    /// `extents` is the reach of the goal along each of [`DIRECTIONS`].
    pub fn new(rules: &Rules, extents: &[[i32; 2]]) -> Self {
        let shadows =
            DIRECTIONS.into_iter().zip(extents).map(|(line, &goal)| Shadow::new(rules, line, goal)).collect();
        Self { shadows, ..Self::default() }
    }

    /// Builds a few rows. Gives the number of entries made, or `None` when the tables are complete.
    pub fn advance(&mut self, rules: &Rules, memory: &mut Memory) -> Result<Option<u64>, Full> {
        let Some(shadow) = self.shadows.get_mut(self.finished) else { return Ok(None) };
        let layer_len = shadow.row_len * shadow.attitudes.len();
        let begin = self.layer.len();
        if begin == 0 {
            self.layer = memory.room(layer_len as u64)?;
        }
        // Several rows at a time, because a row of the plain model is too short to be worth a call.
        for _ in 0..8.min((layer_len - begin) / shadow.row_len) {
            shadow.add_row(rules, &mut self.layer, &mut self.scratch);
        }
        let rows = &self.layer[begin..];
        let made = rows.len() as u64;
        self.layer_grew =
            self.layer_grew || shadow.layers.last().is_none_or(|last| last[begin..][..rows.len()] != *rows);
        if self.layer.len() == layer_len {
            if take(&mut self.layer_grew) {
                memory.push(&mut shadow.layers, take(&mut self.layer))?;
            } else {
                memory.free(take(&mut self.layer));
                self.scratch.clear();
                self.finished += 1;
                // Each shadow is a bound by itself, so in a large arena the later ones give way to the search.
                let bytes = shadow.layers.len() as u64 * (layer_len * size_of::<Span>()) as u64;
                if memory.left() / 4 < bytes || (self.finished == 2 && bytes > MAX_AXIS_BYTES) {
                    self.shadows.truncate(self.finished);
                }
            }
        }
        Ok(Some(made))
    }

    /// A range that holds the coordinates along `axis` from which the ship can stop in the goal within `steps`.
    pub fn stopping_range(&self, axis: usize, velocity: Vector, attitude: usize, steps: u32) -> [i32; 2] {
        let Some(shadow) = self.shadows.get(axis) else { return [0, i32::MAX] };
        let layer = &shadow.layers[(steps as usize).min(shadow.layers.len() - 1)];
        let Span { low, high } = shadow.index(velocity, attitude).map_or(Span::EMPTY, |index| layer[index]);
        [low.into(), high.into()]
    }

    /// The greatest of `at_least` and the stopping times; `None` when a shadow cannot stop in the goal.
    pub fn steps(&self, state: State, at_least: u32) -> Option<u32> {
        let steps =
            self.shadows.iter().try_fold(at_least as usize, |steps, shadow| shadow.steps(state, steps));
        steps.map(|steps| steps as u32)
    }
}
