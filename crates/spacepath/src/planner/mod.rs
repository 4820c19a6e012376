//! A search as its caller sees it: its budgets, its slices and its result.

mod phases;

use crate::memory::{Full, Memory};
use crate::search::{Record, Tally};
use crate::{Action, Footprint, Options, Result, Rules, Scene, ShipState};
use phases::{End, Phase};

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
