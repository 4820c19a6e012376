//! Breadth-first search over time on the whole-number lattice, 64 states to a machine word.
//!
//! Among moving obstacles no table that ignores time can tell A* how long the ship must wait, and so A* would try
//! every way of passing that time. This search holds all the states of one moment as bitmaps of positions, one for
//! each velocity and attitude, and moves them all with a few shifts and unions. It is exact.

use crate::bitmap::{Bitmap, Rows, columns};
use crate::disc::{Capsule, real};
use crate::heuristic::{Heuristic, speed_limit};
use crate::lattice::{State, Vector, dot, sub};
use crate::memory::{Full, Memory};
use crate::{Action, Rules};

/// Past layers are kept for tracing the plan back, up to this many bytes. Those that are dropped are computed
/// again from an earlier one when the trace needs them.
const HISTORY_BYTES: u64 = 48 << 20;
/// The first layer, the last, the one being built, and one to save recomputing.
const FEWEST_LAYERS: usize = 4;

/// Where the bitmap of one velocity and attitude is in its layer. It holds its `rows` of each strip in turn.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Plane {
    rows: Rows,
    offset: u32,
}

/// The ships that survive the step that begins at `time`. Each has its position after the step, but the velocity
/// and the attitude of before, since the action has no say in where the step ends.
#[derive(Clone, Debug, Default)]
struct Layer {
    time: u32,
    planes: Vec<Plane>,
    words: Vec<u64>,
}

impl Layer {
    fn strip(&self, plane: usize, strip: usize) -> &[u64] {
        let Plane { rows, offset } = self.planes[plane];
        &self.words[offset as usize + strip * rows.len()..][..rows.len()]
    }

    fn contains(&self, plane: usize, [x, y]: Vector) -> bool {
        let row = usize::try_from(y - self.planes[plane].rows.begin).ok();
        row.and_then(|row| self.strip(plane, x as usize / 64).get(row))
            .is_some_and(|word| word >> (x % 64) & 1 == 1)
    }

    fn bytes(&self) -> u64 {
        (self.words.capacity() * size_of::<u64>() + self.planes.capacity() * size_of::<Plane>()) as u64
    }

    fn free(self, memory: &mut Memory) {
        memory.free(self.planes);
        memory.free(self.words);
    }
}

/// A plan that is being traced back from the goal.
#[derive(Clone, Debug)]
struct Trace {
    state: State,
    time: u32,
    /// The actions from `state` on, last first.
    actions: Vec<Action>,
}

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

    /// The planes of the last layer from which an action gives this velocity and attitude.
    fn source_planes(&self, rules: &Rules, velocity: Vector, attitude: usize) -> [Option<usize>; 6] {
        let mut planes = [None; 6];
        for (plane, &(source, action)) in planes.iter_mut().zip(&self.sources[attitude]) {
            let thrust =
                if action.burn { rules.dynamics.attitudes[usize::from(source)].thrust } else { [0, 0] };
            *plane = self.plane(sub(velocity, thrust), source);
        }
        planes
    }

    /// Builds the planes of one velocity, or traces the plan back by one step.
    pub fn advance(
        &mut self,
        rules: &Rules,
        heuristic: &Heuristic,
        memory: &mut Memory,
    ) -> Result<Advance, Full> {
        if self.next.planes.is_empty() {
            if let Some(trace) = &mut self.trace {
                if trace.time == 0 {
                    return Ok(Advance::Found(trace.actions.iter().rev().copied().collect()));
                }
                if self.history.last().is_some_and(|layer| layer.time + 1 == trace.time) {
                    self.step_back(rules, memory);
                    return Ok(Advance::Worked(1));
                }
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

    fn add_velocity(
        &mut self,
        rules: &Rules,
        heuristic: &Heuristic,
        velocity: Vector,
        memory: &mut Memory,
    ) -> Result<u64, Full> {
        let (mut all_rows, mut all_columns) = (Rows::NONE, [i32::MAX, i32::MIN]);
        self.windows.clear();
        for attitude in 0..self.sources.len() {
            let (rows, columns) = self.window(rules, heuristic, velocity, attitude);
            if rows.len() > 0 {
                all_rows = all_rows.hull(rows);
                all_columns = [all_columns[0].min(columns[0]), all_columns[1].max(columns[1])];
            }
            self.windows.push((rows, columns));
        }
        let painted = self.mark_clear(rules, velocity, all_rows, all_columns);
        let mut words = 0;
        for attitude in 0..self.sources.len() {
            let (rows, columns) = self.windows[attitude];
            let mut plane = Plane { rows: Rows::NONE, offset: 0 };
            if rows.len() > 0 {
                self.gather(rules, velocity, attitude, rows);
                if velocity == [0, 0] && self.trace.is_none() {
                    self.look_for_goal(rules, attitude, rows);
                }
                plane = self.fly(velocity, rows, columns, memory)?;
                words += 16 + self.strips() * rows.len();
            }
            self.next.planes.push(plane);
        }
        Ok(1 + self.sources.len() as u64 / 16 + painted / 16 + words as u64 / 64)
    }

    /// The rows and the columns in which ships of this velocity and attitude have arrived and can still stop in
    /// the goal in time. The shadows know the walls, so a step from there stays in the arena.
    fn window(
        &self,
        rules: &Rules,
        heuristic: &Heuristic,
        velocity: Vector,
        attitude: usize,
    ) -> (Rows, [i32; 2]) {
        let start = rules.start;
        let arrived = match self.history.last() {
            Some(last) => (self.source_planes(rules, velocity, attitude).into_iter().flatten())
                .fold(Rows::NONE, |rows, plane| rows.hull(last.planes[plane].rows)),
            None if (velocity, attitude) == (start.velocity, start.attitude.into()) => {
                Rows { begin: start.position[1], end: start.position[1] + 1 }
            }
            None => Rows::NONE,
        };
        if arrived.len() == 0 {
            return (Rows::NONE, [0, -1]);
        }
        let steps = self.deadline.map_or(u32::MAX, |deadline| deadline - self.next.time);
        let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
            let [low, high] = heuristic.stopping_range(axis, velocity, attitude, steps);
            [
                low.max(0).max(-velocity[axis]),
                high.min(rules.size[axis]).min(rules.size[axis] - velocity[axis]),
            ]
        });
        let rows =
            if left <= right { arrived.within(Rows { begin: top, end: bottom + 1 }) } else { Rows::NONE };
        (rows, [left, right])
    }

    /// Fills `rows` of [`clear`](Self::clear). Gives the work done, in rows of obstacles.
    fn mark_clear(&mut self, rules: &Rules, velocity: Vector, rows: Rows, columns: [i32; 2]) -> u64 {
        if rows.len() == 0 {
            return 0;
        }
        for strip in self.clear.chunks_mut(self.size[1] as usize) {
            strip[rows.begin as usize..rows.end as usize].fill(!0);
        }
        let mut clear = Bitmap { words: &mut self.clear, size: self.size };
        let standing = rules.obstacles.discs.iter().map(|&disc| Capsule::new(disc, real(velocity)));
        let moving = rules.asteroids.iter().map(|asteroid| asteroid.capsule(velocity, self.next.time));
        standing
            .chain(moving)
            .map(|capsule| 1 + clear.clear_capsule(capsule, [columns, [rows.begin, rows.end - 1]]))
            .sum()
    }

    /// Fills `rows` of [`arrived`](Self::arrived).
    fn gather(&mut self, rules: &Rules, velocity: Vector, attitude: usize, rows: Rows) {
        let (height, planes) = (self.size[1] as usize, self.source_planes(rules, velocity, attitude));
        for strip in 0..self.strips() {
            let arrived = &mut self.arrived[(strip + 1) * height..][..height];
            arrived[rows.begin as usize..rows.end as usize].fill(0);
            let Some(last) = self.history.last() else {
                let [x, y] = rules.start.position;
                arrived[y as usize] = columns(strip as i32, [x, x]);
                continue;
            };
            for plane in planes.into_iter().flatten() {
                let (held, common) = (last.planes[plane].rows, last.planes[plane].rows.within(rows));
                if common.len() > 0 {
                    let source =
                        &last.strip(plane, strip)[(common.begin - held.begin) as usize..][..common.len()];
                    arrived[common.begin as usize..]
                        .iter_mut()
                        .zip(source)
                        .for_each(|(word, source)| *word |= source);
                }
            }
        }
    }

    /// Begins the trace if one of the ships at rest is in the goal.
    fn look_for_goal(&mut self, rules: &Rules, attitude: usize, rows: Rows) {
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

    /// Moves the ships of [`arrived`](Self::arrived) by one step, and adds those that survive to the new layer.
    fn fly(
        &mut self,
        [vx, vy]: Vector,
        mut rows: Rows,
        window: [i32; 2],
        memory: &mut Memory,
    ) -> Result<Plane, Full> {
        let (strips, height) = (self.strips(), self.size[1] as usize);
        let mut count = 0;
        for strip in 0..strips {
            let (mask, begin) = (columns(strip as i32, window), strip * height + rows.begin as usize);
            for (word, clear) in
                self.arrived[begin + height..][..rows.len()].iter_mut().zip(&self.clear[begin..])
            {
                *word &= clear & mask;
                count += u64::from(word.count_ones());
            }
        }
        if count == 0 {
            return Ok(Plane { rows: Rows::NONE, offset: 0 });
        }
        self.reached += count;
        let is_blank = |y: i32| (1..=strips).all(|strip| self.arrived[strip * height + y as usize] == 0);
        while is_blank(rows.begin) {
            rows.begin += 1;
        }
        while is_blank(rows.end - 1) {
            rows.end -= 1;
        }

        let words = &mut self.next.words;
        let offset = u32::try_from(words.len()).map_err(|_| Full)?;
        memory.fit_closely(words, words.len() + strips * rows.len())?;
        // A strip's new word is cut from the pair of words that lay `vx` columns back.
        let (first, shift) = (usize::from(vx <= 0), (-vx).rem_euclid(64));
        for strip in first..first + strips {
            let part = |strip: usize| &self.arrived[strip * height + rows.begin as usize..][..rows.len()];
            words.extend(
                part(strip)
                    .iter()
                    .zip(part(strip + 1))
                    .map(|(low, high)| low >> shift | high << 1 << (63 - shift)),
            );
        }
        Ok(Plane { rows: Rows { begin: rows.begin + vy, end: rows.end + vy }, offset })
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
