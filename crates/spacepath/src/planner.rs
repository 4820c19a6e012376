use crate::heuristic::{Heuristic, Progress};
use crate::lattice::State;
use crate::memory::{Full, Memory};
use crate::search::{AStar, Aim, BreadthFirst, Outcome, Tally};
use crate::{Action, Algorithm, Footprint, Options, Result, Rules, Scene, ShipState};

/// Expansions after which A* builds the costly tables and starts again. The tables' cost grows with the
/// arena, so from 100 × 100 up a search for the fewest steps waits longer, in proportion to the area.
const PATIENCE: (u64, u64) = (1000, 30_000);
/// Set aside from the memory cap for what the crate's limits keep small: the rules, the footprint, the plan.
const FIXED_BYTES: u64 = 384 << 10;
/// Under `max_expanded`, tables may take this much work, and [`TABLE_WORK_PER_EXPANSION`] more for each
/// expansion allowed.
const FREE_TABLE_WORK: u64 = 4096;
const TABLE_WORK_PER_EXPANSION: u64 = 64;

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
    /// `max_expanded` or `max_memory` ran out first, or the allocator refused.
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
    /// The proven limit on steps ÷ fewest steps. It is never more than a weight that was given, and means nothing until a plan is found.
    pub bound: f64,
    /// States taken from the open list and expanded.
    pub expanded: u64,
    /// Entries computed for the heuristic's tables.
    pub precomputed: u64,
}

/// Runs a search to its end.
pub fn plan(scene: &Scene, options: &Options) -> Result<Plan> {
    let mut planner = Planner::new(scene, options)?;
    while planner.step(u64::MAX) == Status::Searching {}
    Ok(planner.plan)
}

#[derive(Clone, Debug)]
enum Phase {
    Begin,
    /// `last` is set once the heuristic is as strong as it will be.
    Tables {
        heuristic: Box<Heuristic>,
        last: bool,
    },
    AStar {
        heuristic: Box<Heuristic>,
        last: bool,
        search: Box<AStar>,
    },
    BreadthFirst(Box<BreadthFirst>),
    Done,
}

/// A search that runs in slices. However it is sliced, the result is the same.
///
/// ```
/// use motionlab_spacepath::{Options, Planner, Scene, Status, plan};
///
/// let (scene, options) = (Scene::random(2), Options::default());
/// let mut planner = Planner::new(&scene, &options)?;
/// while planner.step(100) == Status::Searching {
///     // Look at a clock here, or draw `planner.footprint()`.
/// }
/// assert_eq!(planner.plan(), &plan(&scene, &options)?);
/// # Ok::<(), motionlab_spacepath::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Planner {
    rules: Rules,
    algorithm: Algorithm,
    aim: Aim,
    memory: Memory,
    tally: Tally,
    patience: u64,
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
        let aim = options.aim()?;
        let rules = Rules::new(scene, options.model)?;
        let limit = options.max_expanded.unwrap_or(u64::MAX);
        let area_in_tens = (scene.width * scene.height / 10.0) as u64;
        Ok(Self {
            algorithm: options.algorithm,
            aim,
            memory: Memory::new(options.max_memory - FIXED_BYTES),
            tally: Tally { expanded: 0, limit, footprint: Footprint::new(&rules) },
            patience: if aim.is_relaxed() { PATIENCE.0 } else { area_in_tens.clamp(PATIENCE.0, PATIENCE.1) },
            table_work_left: limit.saturating_mul(TABLE_WORK_PER_EXPANSION).saturating_add(FREE_TABLE_WORK),
            debt: 0,
            depth: 0,
            phase: Phase::Begin,
            plan: Plan {
                status: Status::Searching,
                actions: Vec::new(),
                states: Vec::new(),
                bound: aim.weight,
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
            match self.advance(&mut budget) {
                Ok(None) => {}
                Ok(Some(outcome)) => self.finish(outcome),
                Err(Full) => self.finish(Outcome::BudgetSpent),
            }
        }
        self.plan.expanded = self.tally.expanded;
        self.plan.status
    }

    /// The result so far.
    pub fn plan(&self) -> &Plan {
        &self.plan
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

    /// Works within the current phase, and takes the work from `budget`.
    fn advance(&mut self, budget: &mut u64) -> std::result::Result<Option<Outcome>, Full> {
        let Self { rules, tally, memory, .. } = self;
        match std::mem::replace(&mut self.phase, Phase::Done) {
            Phase::Begin => return self.begin(),
            Phase::Tables { mut heuristic, last } => {
                let progress = heuristic.advance(rules, memory)?;
                self.plan.precomputed = heuristic.precomputed();
                self.phase = match progress {
                    Progress::Hopeless => return Ok(Some(Outcome::NoPath)),
                    Progress::Worked(work) => {
                        self.table_work_left = self.table_work_left.checked_sub(work).ok_or(Full)?;
                        (*budget, self.debt) = (budget.saturating_sub(work), work.saturating_sub(*budget));
                        Phase::Tables { heuristic, last }
                    }
                    Progress::Ready => {
                        let scouted = last && self.aim.is_relaxed();
                        let search = AStar::new(rules, &heuristic, self.aim, scouted, memory)?;
                        Phase::AStar { heuristic, last, search: Box::new(search) }
                    }
                };
            }
            Phase::AStar { mut heuristic, last, mut search } => {
                let patience = if last { u64::MAX } else { self.patience };
                while *budget > 0 && tally.expanded < patience {
                    *budget -= 1;
                    match search.advance(rules, &heuristic, tally, memory) {
                        Ok(None) => {}
                        Err(Full) => return search.settle(rules).map(Some).ok_or(Full),
                        outcome => return outcome,
                    }
                }
                self.phase = if tally.expanded < patience {
                    Phase::AStar { heuristic, last, search }
                } else {
                    search.free(memory);
                    heuristic.strengthen(rules, self.aim.is_relaxed(), memory);
                    Phase::Tables { heuristic, last: true }
                };
            }
            Phase::BreadthFirst(mut search) => {
                let outcome = search.advance(rules, std::mem::take(budget), tally, memory);
                self.depth = search.depth;
                self.phase = Phase::BreadthFirst(search);
                return outcome;
            }
            Phase::Done => {}
        }
        Ok(None)
    }

    fn begin(&mut self) -> std::result::Result<Option<Outcome>, Full> {
        let (rules, start) = (&self.rules, self.rules.start);
        if !rules.is_clear(start.position, [0, 0]) {
            self.plan.status = Status::StartBlocked;
            return Ok(None);
        }
        if rules.is_goal(start) {
            return Ok(Some(Outcome::Found { actions: Vec::new(), bound: 1.0 }));
        }
        // No arena has room to brake from half the speed that a key holds, or to double it.
        if start.velocity.iter().any(|c| c.abs() > State::MAX_SPEED / 2) {
            return Ok(Some(Outcome::NoPath));
        }
        self.phase = match self.algorithm {
            Algorithm::BreadthFirst => {
                Phase::BreadthFirst(Box::new(BreadthFirst::new(rules, &mut self.memory)?))
            }
            Algorithm::AStar if !rules.is_clear(start.position, start.velocity) => {
                return Ok(Some(Outcome::NoPath));
            }
            Algorithm::AStar => Phase::Tables { heuristic: Box::new(Heuristic::new(rules)), last: false },
        };
        Ok(None)
    }

    fn finish(&mut self, outcome: Outcome) {
        self.phase = Phase::Done;
        self.plan.status = match outcome {
            Outcome::NoPath => Status::NoPath,
            Outcome::BudgetSpent => Status::BudgetSpent,
            Outcome::Found { actions, bound } => {
                let dynamics = &self.rules.dynamics;
                let mut remaining = actions.iter();
                let states = std::iter::successors(Some(self.rules.start), |&state| {
                    dynamics.after(state, *remaining.next()?)
                });
                self.plan.states = states.map(|state| dynamics.to_scene(state)).collect();
                (self.plan.actions, self.plan.bound) = (actions, bound);
                Status::Found
            }
        };
    }
}
