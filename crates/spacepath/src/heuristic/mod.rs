//! Lower bounds on the steps that are left. Each is the answer to an easier problem, so their maximum is
//! admissible. They hold for the states that can be reached from the start. They ignore obstacles that move.
//!
//! The shadows cost microseconds and settle most scenes. The two sweeps cost milliseconds, and are built
//! only for a search that has shown that it needs them.

mod braking;
pub mod delays;
mod detours;
mod enclosure;
mod estimate;
mod goal;
pub mod reeb;
mod shadows;
mod sweep;
pub mod switchbacks;
#[cfg(test)]
mod tests;

use crate::Rules;
use crate::disc::Disc;
use crate::lattice::{State, Vector};
use crate::memory::{Full, Memory};
use braking::Braking;
use detours::Detours;
use enclosure::{Enclosure, MAX_TARGETS};
use goal::{GoalRuns, Run};
use shadows::{DIRECTIONS, Shadows};

/// A table that gives only guesses is scaled down to this area, which keeps it quick to build.
const MAX_MODEL_AREA: i32 = 40_000;

/// The highest speed along a line of `length` that a ship with at most `thrust` can reach from a velocity of
/// `initial`, and then lose again.
pub fn speed_limit(length: i32, thrust: i32, initial: i32) -> i32 {
    // speed + (speed − thrust) + … over the terms above `floor`.
    let distance = |speed: i32, floor: i32| {
        let terms = (speed - floor + thrust - 1).max(0) / thrust;
        terms * speed - thrust * terms * (terms - 1) / 2
    };
    let fits = |speed: i32| distance(speed, 0) + distance(speed - thrust, initial.abs()) <= length;
    (1..).take_while(|&speed| fits(speed)).count() as i32
}

/// What [`Heuristic::advance`] did.
pub enum Progress {
    /// This much work, in units that each take about as long as an expansion.
    Worked(u64),
    /// Nothing: the tables are ready.
    Ready,
    /// It proved that there is no plan.
    Hopeless,
}

#[derive(Clone, Debug)]
enum Stage {
    Goal(Survey),
    Enclosure(Enclosure),
    Shadows,
    Sweeps,
}

/// What the walk over the goal has found so far.
#[derive(Clone, Debug)]
struct Survey {
    runs: GoalRuns,
    /// The runs of this row and the last.
    recent: Vec<Run>,
    /// A point of each connected part, until there are too many.
    parts: Vec<Vector>,
}

#[derive(Clone, Debug)]
pub struct Heuristic {
    stage: Stage,
    extents: [[i32; 2]; DIRECTIONS.len()],
    shadows: Shadows,
    shadow_entries: u64,
    braking: Option<Braking>,
    detours: Option<Detours>,
    /// Whether `detours` is on the ship's own lattice and has no part of an asteroid, which makes it a bound.
    is_exact: bool,
}

impl Heuristic {
    pub fn new(rules: &Rules) -> Self {
        Self {
            stage: Stage::Goal(Survey { runs: GoalRuns::new(rules), recent: Vec::new(), parts: Vec::new() }),
            extents: [[i32::MAX, i32::MIN]; DIRECTIONS.len()],
            shadows: Shadows::default(),
            shadow_entries: 0,
            braking: None,
            detours: None,
            is_exact: false,
        }
    }

    /// The entries of all the tables.
    pub fn precomputed(&self) -> u64 {
        self.shadow_entries
            + self.braking.as_ref().map_or(0, |table| table.sweep.reached)
            + self.detours.as_ref().map_or(0, |table| table.sweep.reached)
    }

    /// Does one small piece of the construction.
    pub fn advance(&mut self, rules: &Rules, memory: &mut Memory) -> Result<Progress, Full> {
        let work = match &mut self.stage {
            Stage::Goal(survey) if survey.runs.is_finished() => {
                let parts = std::mem::take(&mut survey.parts);
                self.stage = match parts.len() {
                    0 => return Ok(Progress::Hopeless),
                    1..=MAX_TARGETS => Stage::Enclosure(Enclosure::new(rules, parts)),
                    _ => Stage::Shadows,
                };
                self.shadows = Shadows::new(rules, &self.extents);
                Some(1)
            }
            Stage::Goal(survey) => {
                if let Some(run) = survey.runs.advance(rules) {
                    for (extent, direction) in self.extents.iter_mut().zip(DIRECTIONS) {
                        let [low, high] = run.extent(direction);
                        *extent = [extent[0].min(low), extent[1].max(high)];
                    }
                    survey.recent.retain(|above| above.y + 1 >= run.y);
                    if survey.parts.len() <= MAX_TARGETS
                        && !survey.recent.iter().any(|above| above.adjoins(&run, rules))
                    {
                        survey.parts.push([run.first, run.y]);
                    }
                    survey.recent.push(run);
                }
                Some(1 + rules.obstacles.discs.len() as u64 / 64)
            }
            Stage::Enclosure(enclosure) if enclosure.is_sealed() => return Ok(Progress::Hopeless),
            Stage::Enclosure(enclosure) => enclosure.advance(rules).or_else(|| {
                self.stage = Stage::Shadows;
                Some(1)
            }),
            Stage::Shadows => self.shadows.advance(rules, memory)?.map(|entries| {
                self.shadow_entries += entries;
                1 + entries / 128
            }),
            Stage::Sweeps => (self.braking.as_mut().and_then(Braking::advance))
                .or_else(|| self.detours.as_mut().and_then(Detours::advance)),
        };
        Ok(work.map_or(Progress::Ready, Progress::Worked))
    }

    /// Begins the sweeps that fit in memory. The heuristic must be advanced again before it is used.
    ///
    /// A scale model of `guessed_discs`, if there are any, gives [guesses](Self::guess) where there is no exact table.
    pub fn strengthen(&mut self, rules: &Rules, guessed_discs: &[Disc], memory: &mut Memory) {
        let standing = &rules.obstacles.discs;
        self.braking = Braking::new(rules, memory).ok();
        // Among asteroids the wavefront, if it fits, needs the memory more.
        let mut suits = rules.dynamics.scale == 1 && !standing.is_empty();
        suits &= rules.horizon == 0 || rules.area() <= MAX_MODEL_AREA;
        self.detours = if suits { Detours::new(rules, standing, 1, memory).ok() } else { None };
        self.is_exact = self.detours.is_some();
        if !self.is_exact && !guessed_discs.is_empty() {
            let pace = (1..3).find(|&pace: &i32| rules.area() / pace.pow(4) <= MAX_MODEL_AREA).unwrap_or(3);
            self.detours = Detours::new(rules, guessed_discs, pace, memory).ok();
        }
        self.stage = Stage::Sweeps;
    }

    pub fn is_strengthened(&self) -> bool {
        matches!(self.stage, Stage::Sweeps)
    }

    /// Whether its bounds take every obstacle into account.
    pub fn knows_obstacles(&self, rules: &Rules) -> bool {
        rules.horizon == 0 && (self.is_exact || rules.obstacles.discs.is_empty())
    }

    /// A range that holds the coordinates along `axis` from which the ship can stop in the goal within `steps`.
    pub fn stopping_range(&self, axis: usize, velocity: Vector, attitude: usize, steps: u32) -> [i32; 2] {
        self.shadows.stopping_range(axis, velocity, attitude, steps)
    }

    /// A lower bound on the steps from `state` to the goal, given that `at_least` is one; `None` when the
    /// goal is out of reach.
    pub fn steps(&self, state: State, mut at_least: u32) -> Option<u32> {
        if let Some(detours) = self.detours.as_ref().filter(|_| self.is_exact) {
            at_least = at_least.max(detours.steps(state)?);
        }
        if let Some(braking) = &self.braking {
            at_least = at_least.max(braking.steps(state)?);
        }
        self.shadows.steps(state, at_least)
    }

    /// A guess at the steps left that knows the obstacles in every model, but is no bound. `left` is one.
    pub fn guess(&self, rules: &Rules, state: State, left: u32) -> u32 {
        let Some(detours) = &self.detours else { return left };
        // A scale model rounds the state, so it may see a crash where there is only a near miss. Such a state
        // ranks a little behind one at rest in the same place.
        let at_rest = || detours.guess(rules, State { velocity: [0, 0], ..state }).unwrap_or(2 * left) + 4;
        detours.guess(rules, state).unwrap_or_else(at_rest)
    }
}
