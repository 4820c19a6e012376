//! The order in which tables are built and searches are run, and the budgets that end them.

use crate::disc::Disc;
use crate::heuristic::delays::Delays;
use crate::heuristic::switchbacks::{self, Switchbacks, View};
use crate::heuristic::{Heuristic, Progress};
use crate::lattice::State;
use crate::memory::{Full, Memory};
use crate::schedule::Schedule;
use crate::search::wavefront::{self, Wavefront};
use crate::search::{AStar, BreadthFirst, Record, Tally, Workspace};
use crate::{Action, Algorithm, Footprint, MAX_STEPS, Options, Result, Rules, Scene, ShipState};

/// The wavefront first looks for a plan within this many steps of the lower bound.
const NEAR_DEADLINE: u32 = 6;
/// Set aside from the memory cap for what the crate's limits keep small: the rules, the footprint, the plan.
const FIXED_BYTES: u64 = 384 << 10;
/// Under `max_expanded`, tables may take this much work, and [`TABLE_WORK_PER_EXPANSION`] more for each
/// expansion allowed.
const FREE_TABLE_WORK: u64 = 4096;
const TABLE_WORK_PER_EXPANSION: u64 = 64;
/// The same without `max_expanded`. The wavefront reuses its memory, so `max_memory` alone would not end it.
const DEFAULT_TABLE_WORK: u64 = 40_000_000;

/// Where a search stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It needs more steps.
    Searching,
    /// The plan is ready.
    Found,
    /// It is proven that no plan exists.
    NoPath,
    /// The start touches an obstacle.
    StartBlocked,
    /// A budget ran out, or the allocator refused, before there was a plan or before one was proven to be within
    /// the weight that was given.
    BudgetSpent,
}

/// The result of a search, so far.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// Where the search stands.
    pub status: Status,
    /// One for each step. Empty unless a plan is found.
    pub actions: Vec<Action>,
    /// The start, and the state after each action. Empty unless a plan is found.
    pub states: Vec<ShipState>,
    /// The proven limit on steps ÷ fewest steps. It is never more than a weight that was given, and means nothing
    /// until a plan is found.
    pub bound: f64,
    /// States taken from the open list and expanded.
    pub expanded: u64,
    /// Entries computed for the heuristic's tables, and states swept by the search over time.
    pub precomputed: u64,
}

/// Runs a search to its end.
pub fn plan(scene: &Scene, options: &Options) -> Result<Plan> {
    plan_moving(scene, &[], options)
}

/// Runs a search among moving obstacles to its end. See [`Rules::with_velocities`].
///
/// ```
/// use motionlab_spacepath::{Circle, Options, Scene, plan_moving};
///
/// // A rock lies on the goal, and drifts off it. The ship has to wait.
/// let mut scene = Scene::random(0);
/// scene.obstacles = vec![Circle { radius: 12.5, ..scene.goal }];
/// let plan = plan_moving(&scene, &[[0.25, 0.0]], &Options::default())?;
/// assert_eq!((plan.actions.len(), plan.bound), (27, 1.0));
/// # Ok::<(), motionlab_spacepath::Error>(())
/// ```
pub fn plan_moving(scene: &Scene, velocities: &[[f64; 2]], options: &Options) -> Result<Plan> {
    let mut planner = Planner::with_velocities(scene, velocities, options)?;
    while planner.step(u64::MAX) == Status::Searching {}
    Ok(planner.plan)
}

/// The stages of a search, in their order.
#[derive(Clone, Debug)]
enum Phase {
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
enum End {
    /// The record's plan is within the weight, or else there is no plan.
    Proof,
    Budget,
    StartBlocked,
}

/// A search that runs in slices. However it is sliced, the result is the same.
///
/// ```
/// use motionlab_spacepath::{Options, Planner, Scene, Status, plan};
///
/// let (scene, options) = (Scene::random(2), Options::default());
/// let mut planner = Planner::new(&scene, &options)?;
/// while planner.step(100) == Status::Searching {
///     // Look at a clock here, or draw `planner.footprint()` and `planner.best_so_far()`.
/// }
/// assert_eq!(planner.plan(), &plan(&scene, &options)?);
/// # Ok::<(), motionlab_spacepath::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Planner {
    rules: Rules,
    options: Options,
    memory: Memory,
    tally: Tally,
    record: Record,
    table_work_left: u64,
    /// Work by which the last piece of a table overran its slice. The next slices pay it back.
    debt: u64,
    depth: u32,
    phase: Phase,
    plan: Plan,
}

impl Planner {
    /// Checks its arguments. All other work is left to [`step`](Self::step).
    pub fn new(scene: &Scene, options: &Options) -> Result<Self> {
        Self::with_velocities(scene, &[], options)
    }

    /// A search among moving obstacles. See [`Rules::with_velocities`].
    pub fn with_velocities(scene: &Scene, velocities: &[[f64; 2]], options: &Options) -> Result<Self> {
        let weight = options.checked_weight()?;
        let rules = Rules::with_velocities(scene, velocities, options.model)?;
        let table_work =
            |limit: u64| limit.saturating_mul(TABLE_WORK_PER_EXPANSION).saturating_add(FREE_TABLE_WORK);
        let limit = options.max_expanded.unwrap_or(u64::MAX);
        Ok(Self {
            options: *options,
            memory: Memory::new(options.max_memory - FIXED_BYTES),
            tally: Tally { expanded: 0, limit, footprint: Footprint::new(&rules) },
            record: Record::new(weight),
            table_work_left: options.max_expanded.map_or(DEFAULT_TABLE_WORK, table_work),
            debt: 0,
            depth: 0,
            phase: Phase::Begin,
            plan: Plan {
                status: Status::Searching,
                actions: Vec::new(),
                states: Vec::new(),
                bound: weight,
                expanded: 0,
                precomputed: 0,
            },
            rules,
        })
    }

    /// Does up to `budget` units of work. A unit is one expansion, or as much table building as takes about
    /// as long. To hold a budget in time, call this with a few hundred units between looks at a clock.
    ///
    /// A search that ends frees its tables, and further steps change nothing.
    pub fn step(&mut self, mut budget: u64) -> Status {
        let repaid = budget.min(self.debt);
        (budget, self.debt) = (budget - repaid, self.debt - repaid);
        while budget > 0 && self.plan.status == Status::Searching {
            let phase = std::mem::replace(&mut self.phase, Phase::Done(End::Budget));
            self.phase = match self.advance(phase, &mut budget) {
                _ if self.record.is_settled() => Phase::Done(End::Proof),
                Ok(phase) => phase,
                Err(Full) => Phase::Done(End::Budget),
            };
            if let Phase::Done(end) = self.phase {
                self.finish(end);
            }
        }
        self.plan.expanded = self.tally.expanded;
        self.plan.status
    }

    /// The result so far.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The shortest plan that the search has met, with the status [`Status::Found`] and the bound that is proven
    /// so far. It may be outside the weight, and so is there even when the search has ended without a plan.
    pub fn best_so_far(&self) -> Option<Plan> {
        if self.plan.status == Status::Found {
            return Some(self.plan.clone());
        }
        let actions = self.record.best.clone()?;
        let (dynamics, mut remaining) = (&self.rules.dynamics, actions.iter());
        let states =
            std::iter::successors(Some(self.rules.start), |&state| dynamics.after(state, *remaining.next()?));
        let states = states.map(|state| dynamics.to_scene(state)).collect();
        Some(Plan { status: Status::Found, actions, states, bound: self.record.bound(), ..self.plan })
    }

    /// Where the search has been.
    pub fn footprint(&self) -> &Footprint {
        &self.tally.footprint
    }

    /// The depth that breadth-first search is expanding, as a measure of its progress. Zero for A*.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// The laws of flight in this scene.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    fn workspace<'a>(&'a mut self, heuristic: &'a Heuristic) -> Workspace<'a> {
        let Self { rules, record, tally, memory, .. } = self;
        Workspace { rules, heuristic, record, tally, memory }
    }

    /// Takes work other than expansions from `budget` and from the limit on all such work.
    fn pay(&mut self, work: u64, budget: &mut u64) -> std::result::Result<(), Full> {
        self.table_work_left = self.table_work_left.checked_sub(work).ok_or(Full)?;
        (*budget, self.debt) = (budget.saturating_sub(work), work.saturating_sub(*budget));
        Ok(())
    }

    /// Works within `phase`, takes the work from `budget`, and gives the phase to go on with.
    fn advance(&mut self, phase: Phase, budget: &mut u64) -> std::result::Result<Phase, Full> {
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

    fn begin(&mut self) -> std::result::Result<Phase, Full> {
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

    fn begin_a_star(
        &mut self,
        heuristic: Box<Heuristic>,
        last: Option<Schedule>,
    ) -> std::result::Result<Phase, Full> {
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

    fn after_a_star(&mut self, heuristic: Box<Heuristic>) -> std::result::Result<Phase, Full> {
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

    fn begin_wavefront(
        &mut self,
        heuristic: Box<Heuristic>,
        deadline: Option<u32>,
    ) -> std::result::Result<Phase, Full> {
        Ok(Phase::Wavefront(heuristic, Box::new(Wavefront::new(&self.rules, deadline, &mut self.memory)?)))
    }

    fn strengthen(&mut self, mut heuristic: Box<Heuristic>, in_the_way: Option<Vec<Disc>>) -> Phase {
        let guesses = self.options.weight != Some(1.0);
        let cores = || self.rules.discs_throughout(2 * self.record.fewest());
        let discs = if guesses { in_the_way.unwrap_or_else(cores) } else { vec![] };
        heuristic.strengthen(&self.rules, &discs, &mut self.memory);
        Phase::Tables(heuristic)
    }

    fn finish(&mut self, end: End) {
        self.plan.status = match (end, self.best_so_far()) {
            (End::StartBlocked, _) => Status::StartBlocked,
            (End::Proof, None) => Status::NoPath,
            (End::Proof, Some(plan)) => {
                self.plan = Plan { bound: plan.bound.min(self.record.weight), ..plan };
                Status::Found
            }
            (End::Budget, Some(plan)) if self.options.weight.is_none() => {
                self.plan = plan;
                Status::Found
            }
            (End::Budget, _) => Status::BudgetSpent,
        };
    }
}
