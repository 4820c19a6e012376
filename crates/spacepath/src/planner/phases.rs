//! The order in which tables are built and searches are run.

use super::Planner;
use crate::disc::Disc;
use crate::heuristic::delays::Delays;
use crate::heuristic::reeb::View;
use crate::heuristic::switchbacks::{self, Switchbacks};
use crate::heuristic::{Heuristic, Progress};
use crate::lattice::State;
use crate::memory::Full;
use crate::schedule::Schedule;
use crate::search::wavefront::{self, Wavefront};
use crate::search::{AStar, BreadthFirst, Workspace};
use crate::{Algorithm, MAX_STEPS};

/// The wavefront first looks for a plan within this many steps of the lower bound.
const NEAR_DEADLINE: u32 = 6;

/// The stages of a search, in their order.
#[derive(Clone, Debug)]
pub enum Phase {
    Begin,
    BreadthFirst(Box<BreadthFirst>),
    /// It comes twice: for the cheap tables, and after `Switchbacks` for the costly ones.
    Tables(Box<Heuristic>),
    /// It follows each `Tables`, and itself after a trial.
    AStar(Box<Heuristic>, Box<AStar>, Schedule),
    Switchbacks(Box<Heuristic>, Box<Switchbacks>),
    Delays(Box<Heuristic>, Box<Delays>),
    Wavefront(Box<Heuristic>, Box<Wavefront>),
    Done(End),
}

/// Why a search ended.
#[derive(Clone, Copy, Debug)]
pub enum End {
    /// The record's plan is within the weight, or else there is no plan.
    Proof,
    Budget,
    StartBlocked,
}

impl Planner {
    fn workspace<'a>(&'a mut self, heuristic: &'a Heuristic) -> Workspace<'a> {
        let Self { rules, record, tally, memory, .. } = self;
        Workspace { rules, heuristic, record, tally, memory }
    }

    /// Takes work other than expansions from `budget` and from the limit on all such work.
    fn pay(&mut self, work: u64, budget: &mut u64) -> Result<(), Full> {
        self.table_work_left = self.table_work_left.checked_sub(work).ok_or(Full)?;
        (*budget, self.debt) = (budget.saturating_sub(work), work.saturating_sub(*budget));
        Ok(())
    }

    /// Works within `phase`, takes the work from `budget`, and gives the phase to go on with.
    pub(super) fn advance(&mut self, phase: Phase, budget: &mut u64) -> Result<Phase, Full> {
        Ok(match phase {
            Phase::Begin => self.begin()?,
            Phase::BreadthFirst(mut search) => {
                let Self { rules, record, tally, memory, .. } = self;
                let goes_on = search.advance(rules, std::mem::take(budget), record, tally, memory);
                self.depth = search.depth;
                if goes_on? { Phase::BreadthFirst(search) } else { Phase::Done(End::Proof) }
            }
            Phase::Tables(mut heuristic) => {
                let progress = heuristic.advance(&self.rules, &mut self.memory)?;
                self.plan.precomputed = heuristic.precomputed();
                match progress {
                    Progress::Worked(work) => self.pay(work, budget).map(|()| Phase::Tables(heuristic))?,
                    Progress::Ready => self.begin_a_star(heuristic, None)?,
                    Progress::Hopeless => Phase::Done(End::Proof),
                }
            }
            Phase::AStar(heuristic, mut search, schedule) => {
                let work = &mut self.workspace(&heuristic);
                while *budget > 0 && !schedule.is_over(work.tally.expanded, work.record) {
                    *budget -= 1;
                    if !search.advance(work)? || work.record.is_settled() {
                        return Ok(Phase::Done(End::Proof));
                    }
                    if let Some(best) = work.record.steps()
                        && schedule.is_effort_spent(work.tally.expanded, best.saturating_sub(search.level))
                    {
                        return Ok(Phase::Done(End::Budget));
                    }
                }
                if !schedule.is_over(self.tally.expanded, &self.record) {
                    return Ok(Phase::AStar(heuristic, search, schedule));
                }
                search.free(&mut self.memory);
                if schedule.is_trial() {
                    self.begin_a_star(heuristic, Some(schedule))?
                } else {
                    self.after_a_star(heuristic)?
                }
            }
            Phase::Switchbacks(heuristic, mut bound) => match bound.advance(&self.rules, &mut self.memory) {
                Ok(switchbacks::Advance::Worked(work)) => {
                    self.pay(work, budget).map(|()| Phase::Switchbacks(heuristic, bound))?
                }
                Ok(switchbacks::Advance::Sealed) if self.rules.horizon <= MAX_STEPS => {
                    Phase::Done(End::Proof)
                }
                // A slow asteroid may open the way in the end, but later than any plan can last.
                Ok(switchbacks::Advance::Sealed) => Phase::Done(End::Budget),
                Ok(switchbacks::Advance::Bound(steps)) => {
                    self.record.raise(steps.min(MAX_STEPS));
                    bound.free(&mut self.memory);
                    if self.rules.horizon > 0 {
                        Phase::Delays(heuristic, Box::new(Delays::new(&self.rules, self.record.fewest())))
                    } else {
                        self.strengthen(heuristic, None)
                    }
                }
                Err(Full) => {
                    bound.free(&mut self.memory);
                    self.strengthen(heuristic, None)
                }
            },
            Phase::Delays(heuristic, mut bound) => {
                let work = bound.advance(&self.rules, &mut self.memory).unwrap_or(None);
                self.record.raise(bound.fewest);
                if let Some(work) = work {
                    return self.pay(work, budget).map(|()| Phase::Delays(heuristic, bound));
                }
                let discs = bound.discs_in_the_way(&self.rules);
                bound.free(&mut self.memory);
                self.strengthen(heuristic, discs)
            }
            Phase::Wavefront(heuristic, mut search) => {
                let advance = search.advance(&self.rules, &heuristic, &mut self.memory)?;
                self.plan.precomputed += std::mem::take(&mut search.reached);
                self.record.raise(search.fewest);
                match advance {
                    wavefront::Advance::Worked(work) => {
                        self.pay(work, budget).map(|()| Phase::Wavefront(heuristic, search))?
                    }
                    wavefront::Advance::Found(actions) => {
                        self.record.offer(actions);
                        Phase::Done(End::Proof)
                    }
                    wavefront::Advance::Exhausted => {
                        let Some(deadline) = search.deadline else { return Ok(Phase::Done(End::Proof)) };
                        self.record.raise(deadline + 1);
                        search.free(&mut self.memory);
                        self.begin_wavefront(heuristic, self.record.deadline())?
                    }
                }
            }
            done @ Phase::Done(_) => done,
        })
    }

    fn begin(&mut self) -> Result<Phase, Full> {
        let (rules, start) = (&self.rules, self.rules.start);
        if rules.is_start_blocked() {
            return Ok(Phase::Done(End::StartBlocked));
        }
        if rules.is_goal(start) {
            self.record.offer(Vec::new());
            return Ok(Phase::Done(End::Proof));
        }
        // No arena has room to brake from half the speed that a key holds, or to double it.
        if start.velocity.iter().any(|c| c.abs() > State::MAX_SPEED / 2) {
            return Ok(Phase::Done(End::Proof));
        }
        Ok(match self.options.algorithm {
            Algorithm::BreadthFirst => {
                Phase::BreadthFirst(Box::new(BreadthFirst::new(rules, &mut self.memory)?))
            }
            Algorithm::AStar if !rules.is_clear(start.position, start.velocity, 0) => Phase::Done(End::Proof),
            Algorithm::AStar => Phase::Tables(Box::new(Heuristic::new(rules))),
        })
    }

    fn begin_a_star(&mut self, heuristic: Box<Heuristic>, last: Option<Schedule>) -> Result<Phase, Full> {
        let schedule = if heuristic.is_strengthened() {
            Schedule::second(
                &self.rules,
                &self.options,
                &heuristic,
                &self.record,
                last,
                [self.tally.expanded, self.memory.left()],
            )
        } else {
            Schedule::first(&self.rules, &self.options)
        };
        let search = AStar::new(&mut self.workspace(&heuristic), schedule.scouting, schedule.aim)?;
        Ok(Phase::AStar(heuristic, Box::new(search), schedule))
    }

    fn after_a_star(&mut self, heuristic: Box<Heuristic>) -> Result<Phase, Full> {
        if !heuristic.is_strengthened() {
            return Ok(Phase::Switchbacks(
                heuristic,
                Box::new(Switchbacks::new(View::lasting(&self.rules), &mut self.memory)?),
            ));
        }
        // A deadline drops no state of a long wait but the last few, so one that is missed would only double the work.
        if heuristic.steps(self.rules.start, 1).is_some_and(|flight| self.record.fewest() > 2 * flight) {
            return self.begin_wavefront(heuristic, self.record.deadline());
        }
        // A near deadline makes the wavefront several times cheaper, and most scenes meet one.
        let near = self.record.fewest() + NEAR_DEADLINE;
        let deadline = self.record.deadline().filter(|&deadline| deadline <= near + 2).unwrap_or(near);
        self.begin_wavefront(heuristic, Some(deadline))
    }

    fn begin_wavefront(&mut self, heuristic: Box<Heuristic>, deadline: Option<u32>) -> Result<Phase, Full> {
        Ok(Phase::Wavefront(heuristic, Box::new(Wavefront::new(&self.rules, deadline, &mut self.memory)?)))
    }

    fn strengthen(&mut self, mut heuristic: Box<Heuristic>, in_the_way: Option<Vec<Disc>>) -> Phase {
        let guesses = self.options.weight != Some(1.0);
        let cores = || self.rules.discs_throughout(2 * self.record.fewest());
        let discs = if guesses { in_the_way.unwrap_or_else(cores) } else { vec![] };
        heuristic.strengthen(&self.rules, &discs, &mut self.memory);
        Phase::Tables(heuristic)
    }
}
