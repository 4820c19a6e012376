//! Brings a field up to date by a bounded amount of work at a time.
//!
//! Two waves do it, and each publishes a cell's cost and heading as it reaches the cell. The near wave runs at once
//! after every change, over a fixed number of cells. The far wave covers the map over many steps, for the goals and
//! the terrain with which it began. It is never restarted, so a goal that moves in every frame cannot starve it,
//! and it passes over the cells that a near wave has published since.
//!
//! Every heading therefore points to a cell of the same wave or of a later one, and no way runs in a circle.
//!
//! A query runs the near wave early, but must not change the run. So until the next step, the near wave is only a
//! draft, which a further change takes back.

pub(super) mod snapshot;
mod wave;

use super::exact::Exact;
use super::heading::{self, Headings};
use super::layer::{Distance, Ground};
use super::smooth::Smooth;
use motionlab_grid::{Grid, Neighbors, Terrain, WALL};
use wave::{BitSet, Front, Wave};

/// The cells that a near wave covers, besides the goals.
const NEAR_CELLS: usize = 1500;
/// A unit of work is one cell of a plain wave. A cell of a smooth one costs this many.
const SMOOTH_WORK: usize = 4;
/// A cell costs one unit more for each this many cells in the wavefront, which then no longer fits the cache.
const CACHED_FRONT: usize = 2500;
/// The cells that are swept, or cleared, for one unit of work.
const SWEPT_PER_UNIT: usize = 16;

/// What a field answers from.
pub struct Answers<'a> {
    pub terrain: &'a Terrain,
    pub neighbors: Neighbors,
    pub costs: &'a mut [Exact],
    pub headings: &'a Headings,
}

impl Answers<'_> {
    fn clear(&mut self, index: usize) {
        self.costs[index] = Exact::UNREACHED;
        self.headings.set(index, heading::without_way(self.terrain.costs()[index]));
    }
}

/// What a cell said before a draft.
#[derive(Clone, Copy, Debug)]
struct Overwritten {
    index: u32,
    cost: Exact,
    heading: u8,
    was_newer: bool,
}

/// What it takes to undo the changes since the last step.
#[derive(Clone, Debug)]
struct Draft {
    /// Oldest first.
    overwritten: Vec<Overwritten>,
    /// The goals at the last step.
    goals: Vec<usize>,
    was_behind: bool,
}

impl Draft {
    #[inline]
    fn save(&mut self, answers: &Answers, newer: &BitSet, index: usize) {
        let (cost, heading, was_newer) =
            (answers.costs[index], answers.headings.get(index), newer.contains(index));
        self.overwritten.push(Overwritten { index: index as u32, cost, heading, was_newer });
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Idle,
    Flood,
    /// The cells from this index on have yet to be checked for whether the far wave missed them.
    Sweep(usize),
    /// The working distances from this index on have yet to be cleared.
    Clear(usize),
}

#[derive(Clone, Debug)]
pub struct Gradual {
    /// The terrain and the goals when the far wave began.
    frozen: Terrain,
    far_goals: Vec<usize>,
    exact: Wave<Exact>,
    smooth: Option<Wave<Smooth>>,
    /// The cells that have been published for a later state than the far wave's.
    newer: BitSet,
    borrowed: BitSet,
    phase: Phase,
    /// Whether anything has changed since the far wave began.
    is_behind: bool,
    draft: Option<Draft>,
    /// Its answers have come from a snapshot, where they cannot be checked, so no later restore may rely on them.
    has_stored_answers: bool,
}

impl Gradual {
    pub fn new(terrain: &Terrain, smooth: bool) -> Self {
        let len = terrain.costs().len();
        Self {
            frozen: terrain.clone(),
            far_goals: Vec::new(),
            exact: Wave::new(len),
            smooth: smooth.then(|| Wave::new(len)),
            newer: BitSet(vec![0; len.div_ceil(32)]),
            borrowed: BitSet(vec![0; len.div_ceil(32)]),
            phase: Phase::Idle,
            is_behind: true,
            draft: None,
            has_stored_answers: false,
        }
    }

    /// Whether every answer is final.
    pub fn is_finished(&self) -> bool {
        !self.is_behind && matches!(self.phase, Phase::Idle | Phase::Clear(_))
    }

    /// Takes in a change: the cells whose cost `changed`, or with `None` any, and the goals before and after.
    pub fn disturb(&mut self, answers: &mut Answers, changed: Option<&[usize]>, [old, goals]: [&[usize]; 2]) {
        let was_behind = std::mem::replace(&mut self.is_behind, true);
        let new_draft = || Draft { overwritten: Vec::new(), goals: old.to_vec(), was_behind };
        let draft = self.draft.get_or_insert_with(new_draft);
        let undone = std::mem::take(&mut draft.overwritten);
        for &Overwritten { index, cost, heading, was_newer } in undone.iter().rev() {
            answers.costs[index as usize] = cost;
            answers.headings.set(index as usize, heading);
            self.newer.set(index as usize, was_newer);
        }

        let mut check = |index: usize| {
            if (answers.headings.get(index) == heading::BLOCKED) != (answers.terrain.costs()[index] == WALL) {
                draft.save(answers, &self.newer, index);
                answers.clear(index);
            }
        };
        undone.iter().for_each(|old| check(old.index as usize));
        match changed {
            Some(changed) => changed.iter().copied().for_each(&mut check),
            None => (0..self.exact.all.len()).for_each(&mut check),
        }
        for goal in draft.goals.clone() {
            draft.save(answers, &self.newer, goal);
            answers.clear(goal);
            self.newer.set(goal, true);
        }

        let (ground, is_plain) = (Ground::new(answers.terrain, answers.neighbors), self.smooth.is_none());
        // The two metrics cover different shapes, so the costs go further than smooth headings do.
        let cells = if is_plain { NEAR_CELLS } else { NEAR_CELLS * 3 / 2 };
        self.exact.run_near(&ground, goals, cells, &mut self.borrowed, |all, index| {
            draft.save(answers, &self.newer, index);
            answers.costs[index] = all[index];
            if is_plain {
                answers.headings.set(index, Exact::heading(&ground, all, index));
                self.newer.set(index, true);
            }
        });
        if let Some(smooth) = &mut self.smooth {
            smooth.run_near(&ground, goals, NEAR_CELLS, &mut self.borrowed, |all, index| {
                draft.save(answers, &self.newer, index);
                answers.headings.set(index, smooth_heading(&ground, all, index));
                self.newer.set(index, true);
            });
        }
    }

    /// Finishes all the work. A far wave that is out of date is dropped.
    pub fn finish(&mut self, answers: &mut Answers, map: &Grid, goals: &[usize]) {
        if self.is_behind && self.phase != Phase::Idle {
            self.phase = Phase::Clear(0);
        }
        self.advance(answers, map, goals, usize::MAX);
    }

    /// Does about `work` units of what is left.
    pub fn advance(&mut self, answers: &mut Answers, map: &Grid, goals: &[usize], mut work: usize) {
        let len = self.exact.all.len();
        self.draft = None;
        while work > 0 {
            let end = |start: usize| len.min(start.saturating_add(work.saturating_mul(SWEPT_PER_UNIT)));
            let spent = match self.phase {
                Phase::Idle if !self.is_behind => return,
                Phase::Idle => self.begin(map, goals),
                Phase::Flood => self.flood(answers, work),
                Phase::Sweep(start) => {
                    let end = end(start);
                    self.sweep(answers, start, end);
                    self.phase = if end == len { Phase::Clear(0) } else { Phase::Sweep(end) };
                    (end - start).div_ceil(SWEPT_PER_UNIT)
                }
                Phase::Clear(start) => {
                    let end = end(start);
                    self.exact.all[start..end].fill(Exact::UNREACHED);
                    self.smooth.iter_mut().for_each(|smooth| smooth.all[start..end].fill(Smooth::UNREACHED));
                    self.phase = if end == len { Phase::Idle } else { Phase::Clear(end) };
                    (end - start).div_ceil(SWEPT_PER_UNIT)
                }
            };
            work = work.saturating_sub(spent);
        }
    }

    fn begin(&mut self, map: &Grid, goals: &[usize]) -> usize {
        self.frozen.sync(map);
        self.far_goals = goals.to_vec();
        self.newer.0.fill(0);
        self.exact.far = Some(Front::new(&mut self.exact.all, goals));
        if let Some(smooth) = &mut self.smooth {
            smooth.far = Some(Front::new(&mut smooth.all, goals));
        }
        (self.phase, self.is_behind) = (Phase::Flood, false);
        goals.len() + self.newer.0.len() / (4 * SWEPT_PER_UNIT)
    }

    fn flood(&mut self, answers: &mut Answers, work: usize) -> usize {
        let (ground, is_plain) = (Ground::new(&self.frozen, answers.neighbors), self.smooth.is_none());
        let width = self
            .smooth
            .iter()
            .flat_map(|smooth| &smooth.far)
            .chain(&self.exact.far)
            .map(|front| front.width)
            .max();
        let price = 1 + width.unwrap_or(0).min(4 * CACHED_FRONT) / CACHED_FRONT;
        let cells = work.div_ceil(if is_plain { price } else { price * (1 + SMOOTH_WORK) });
        // A cell that has become a wall since the wave began already says so.
        let is_due = |index| !self.newer.contains(index) && answers.headings.get(index) != heading::BLOCKED;
        let mut spent = self.exact.advance(&ground, cells, |all, index| {
            if is_due(index) {
                answers.costs[index] = all[index];
                if is_plain {
                    answers.headings.set(index, Exact::heading(&ground, all, index));
                }
            }
        });
        if let Some(smooth) = &mut self.smooth {
            spent += SMOOTH_WORK
                * smooth.advance(&ground, cells, |all, index| {
                    if is_due(index) {
                        answers.headings.set(index, smooth_heading(&ground, all, index));
                    }
                });
        }
        if self.exact.far.is_none() && self.smooth.as_ref().is_none_or(|smooth| smooth.far.is_none()) {
            self.phase = Phase::Sweep(0);
        }
        spent * price
    }

    /// Publishes the cells that have no way, and those that are beyond the range of smooth distances.
    fn sweep(&self, answers: &mut Answers, start: usize, end: usize) {
        let ground = Ground::new(&self.frozen, answers.neighbors);
        for index in start..end {
            if self.exact.all[index] == Exact::UNREACHED {
                if !self.newer.contains(index) {
                    answers.clear(index);
                }
            } else if self.smooth.as_ref().is_some_and(|smooth| smooth.all[index] == Smooth::UNREACHED)
                && !self.newer.contains(index)
                && answers.terrain.costs()[index] != WALL
            {
                answers.headings.set(index, Exact::heading(&ground, &self.exact.all, index));
            }
        }
    }
}

fn smooth_heading(ground: &Ground, all: &[Smooth], index: usize) -> u8 {
    if all[index] == Smooth::ZERO {
        return heading::GOAL;
    }
    Smooth::heading(ground, all, index).unwrap_or(heading::LOST)
}
