//! Breadth-first search over time on the whole-number lattice, 64 states to a machine word.
//!
//! Among moving obstacles no table that ignores time can tell A* how long the ship must wait, and so A* would try
//! every way of passing that time. This search holds all the states of one moment as bitmaps of positions, one for
//! each velocity and attitude, and moves them all with a few shifts and unions. It is exact.

mod flight;
mod layer;
mod trace;

use crate::bitmap::Rows;
use crate::heuristic::{Heuristic, speed_limit};
use crate::lattice::{State, Vector, sub};
use crate::memory::{Full, Memory};
use crate::{Action, Rules};
use layer::{Layer, Plane};
use trace::Trace;

/// Past layers are kept for tracing the plan back, up to this many bytes. Those that are dropped are computed
/// again from an earlier one when the trace needs them.
const HISTORY_BYTES: u64 = 48 << 20;
/// The first layer, the last, the one being built, and one to save recomputing.
const FEWEST_LAYERS: usize = 4;

/// What [`Wavefront::advance`] did.
pub enum Advance {
    /// This much work, in units that each take about as long as an expansion.
    Worked(u64),
    /// It found a plan of the fewest steps.
    Found(Vec<Action>),
    /// It proved that no plan arrives by the deadline.
    Exhausted,
}

#[derive(Clone, Debug)]
pub struct Wavefront {
    /// Lattice points along each axis.
    size: Vector,
    max_speed: Vector,
    /// Only plans of at most this many steps are sought. States that cannot arrive by then are dropped.
    pub deadline: Option<u32>,
    /// For each attitude, the attitudes and actions that lead to it.
    sources: Vec<Vec<(u8, Action)>>,
    /// In order of time, with gaps.
    history: Vec<Layer>,
    history_limit: u64,
    /// The layer after the last of `history`, as far as it has been built.
    next: Layer,
    trace: Option<Trace>,
    /// The positions from which a step at the current velocity touches nothing.
    clear: Vec<u64>,
    /// The positions of the current velocity and attitude, with a blank strip on either side.
    arrived: Vec<u64>,
    /// The rows that `arrived` needs, and its columns, for each attitude.
    windows: Vec<(Rows, [i32; 2])>,
    /// A lower bound on the steps of every plan.
    pub fewest: u32,
    /// The states that have been reached since this was last taken, each counted once for each moment.
    pub reached: u64,
}

fn max_speed(rules: &Rules) -> Vector {
    [0, 1].map(|axis| speed_limit(rules.size[axis], 1, rules.start.velocity[axis]))
}

impl Wavefront {
    /// Whether the search suits the model, and its layers fit in `bytes` when the ship can be anywhere.
    pub fn fits(rules: &Rules, bytes: u64) -> bool {
        let velocities: u64 = max_speed(rules).map(|speed| 2 * speed as u64 + 1).iter().product();
        let words = (rules.size[0] as u64 / 64 + 1) * (rules.size[1] as u64 + 1);
        // A fast ship needs room to have gained its speed and to lose it, which leaves about half of the rows.
        let layer =
            velocities * rules.dynamics.attitudes.len() as u64 * (4 * words + size_of::<Plane>() as u64);
        rules.dynamics.scale == 1 && layer * FEWEST_LAYERS as u64 <= bytes
    }

    pub fn new(rules: &Rules, deadline: Option<u32>, memory: &mut Memory) -> Result<Self, Full> {
        let attitudes = &rules.dynamics.attitudes;
        let mut sources = vec![Vec::new(); attitudes.len()];
        for action in Action::ALL {
            for attitude in 0..attitudes.len() as u8 {
                if let Some(next) = rules.dynamics.after(State { attitude, ..rules.start }, action) {
                    sources[usize::from(next.attitude)].push((attitude, action));
                }
            }
        }
        let size = rules.size.map(|side| side + 1);
        let (strips, height) = ((size[0] as usize).div_ceil(64), size[1] as usize);
        Ok(Self {
            size,
            max_speed: max_speed(rules),
            deadline,
            sources,
            history: Vec::new(),
            history_limit: HISTORY_BYTES.min(memory.left() / 3),
            next: Layer::default(),
            trace: None,
            clear: memory.filled(strips * height, 0)?,
            arrived: memory.filled((strips + 2) * height, 0)?,
            windows: Vec::new(),
            fewest: 0,
            reached: 0,
        })
    }

    pub fn free(mut self, memory: &mut Memory) {
        self.history.drain(..).chain([self.next]).for_each(|layer| layer.free(memory));
        memory.free(self.history);
        memory.free(self.clear);
        memory.free(self.arrived);
    }

    fn strips(&self) -> usize {
        (self.size[0] as usize).div_ceil(64)
    }

    fn plane_count(&self) -> usize {
        self.max_speed.map(|speed| 2 * speed as usize + 1).iter().product::<usize>() * self.sources.len()
    }

    fn plane(&self, [vx, vy]: Vector, attitude: u8) -> Option<usize> {
        let [x, y] = self.max_speed;
        (vx.abs() <= x && vy.abs() <= y)
            .then(|| ((vy + y) * (2 * x + 1) + vx + x) as usize * self.sources.len() + usize::from(attitude))
    }

    /// Builds the planes of one velocity, or traces the plan back by one step.
    pub fn advance(
        &mut self,
        rules: &Rules,
        heuristic: &Heuristic,
        memory: &mut Memory,
    ) -> Result<Advance, Full> {
        if self.next.planes.is_empty() {
            if let Some(advance) = self.trace_back(rules, memory) {
                return Ok(advance);
            }
            self.begin_layer(memory)?;
        }
        let index = (self.next.planes.len() / self.sources.len()) as i32;
        let across = 2 * self.max_speed[0] + 1;
        let work = self.add_velocity(
            rules,
            heuristic,
            sub([index % across, index / across], self.max_speed),
            memory,
        )?;
        if self.trace.as_ref().is_some_and(|trace| trace.time == self.next.time) {
            std::mem::take(&mut self.next).free(memory);
        } else if self.next.planes.len() == self.plane_count() {
            let layer = std::mem::take(&mut self.next);
            if self.trace.is_none() {
                self.fewest = layer.time + 1;
                // Once nothing moves, a layer that repeats the last one will repeat for ever.
                let repeats = |last: &Layer| last.planes == layer.planes && last.words == layer.words;
                if layer.words.is_empty()
                    || Some(layer.time) == self.deadline
                    || (layer.time >= rules.horizon && self.history.last().is_some_and(repeats))
                {
                    return Ok(Advance::Exhausted);
                }
                if rules.is_too_late(layer.time) {
                    return Err(Full);
                }
            }
            memory.push(&mut self.history, layer)?;
        }
        Ok(Advance::Worked(work))
    }

    /// Makes room for a layer by dropping those that lie closest between their neighbours in time.
    fn begin_layer(&mut self, memory: &mut Memory) -> Result<(), Full> {
        while self.history.len() >= FEWEST_LAYERS
            && self.history.iter().map(Layer::bytes).sum::<u64>() > self.history_limit
        {
            let gap = |&i: &usize| self.history[i + 1].time - self.history[i - 1].time;
            let Some(closest) = (1..self.history.len() - 1).min_by_key(gap) else { break };
            self.history.remove(closest).free(memory);
        }
        let (time, words) =
            self.history.last().map_or((0, 0), |last| (last.time + 1, last.words.len() as u64));
        self.next =
            Layer { time, planes: memory.room(self.plane_count() as u64)?, words: memory.room(words)? };
        Ok(())
    }
}
