//! Looking for a shorter way while the band has a clear one. Each step does a bounded share of the work.
//!
//! Repulsion lengthens the band but not a route, so a route is compared with a copy of the band that is pulled taut.

use super::Band;
use super::routing::REFINING_WORK;
use crate::geometry::polyline_length;
use crate::route::{self, Outcome, Request, Search};
use crate::space::Space;
use crate::strand::{Pull, Strand};
use std::ops::Range;

/// The work that one step spends on a review, which takes about a millisecond.
pub const SLICE: u64 = 40_000;
/// While things move, the band changes sides only if its way is this many times as long as another.
const MOVING_HYSTERESIS: f64 = 1.05;
/// Once they have stopped it cannot flip back, so a smaller gain will do.
const RESTING_HYSTERESIS: f64 = 1.02;
const TAUT_RESTING_HYSTERESIS: f64 = 1.007;
/// A band that may be this many times as long as a route is overstretched, and is reviewed at once.
const OVERSTRETCH: f64 = 1.2;
/// Steps between checks for that.
const CHECK_EVERY: u32 = 3;
/// Steps between routine reviews while things move. Costly ones are spaced farther apart.
const ROUTINE_EVERY: Range<u64> = 30..120;
const ROUTINE_WORK_PER_STEP: u64 = 10;
/// The work allowed for a search in 2D, where it ends by itself, and in 3D, where it could always go on finer.
const SEARCH_WORK: [u64; 2] = [6_000_000, 150_000];
/// The most steps spent on pulling a strand taut.
pub(super) const PULL_STEPS: u32 = 96;
/// An overstretched band is pulled with this much work at once, before a fast obstacle can jump across the taut copy.
/// That ends the pull, unless the band has so many particles that it has had fewer than `FEWEST_PULL_STEPS`.
const URGENT_PULL_WORK: u64 = 2 * SLICE;
const FEWEST_PULL_STEPS: u32 = 16;
/// The steps without inertia by which a band that lags behind its own way catches up.
const CATCH_UP_STEPS: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Occasion {
    Overstretched,
    Routine,
    AtRest,
}

#[derive(Clone, Debug)]
pub(super) enum Stage<V: Space> {
    Searching(V::Search),
    /// A route in 3D keeps to a lattice, so at rest it is pulled taut too.
    PullingRoute(Vec<V>, Pull<V>),
    /// The route is taken if the copy of the band stays longer than the pull's goal.
    PullingBand(Vec<V>, Pull<V>),
    Laying(Vec<V>),
}

#[derive(Clone, Debug)]
pub(super) struct Task<V: Space> {
    pub(super) occasion: Occasion,
    pub(super) stage: Stage<V>,
    pub(super) spent: u64,
}

/// The review in progress, and when the next is due.
#[derive(Clone, Debug, Default)]
pub struct Review<V: Space> {
    pub(super) task: Option<Box<Task<V>>>,
    /// Whether anything has changed since the route was found, or last reviewed at rest.
    pub(super) is_wanted: bool,
    /// Whether the route is the first that a search in 3D found, and has not been improved.
    pub(super) is_rough: bool,
    /// Steps until the next routine review.
    pub(super) wait: u64,
    /// Up to this length, the band is known not to be overstretched.
    pub(super) cleared: f64,
}

impl<V: Space> Review<V> {
    pub fn note_route(&mut self, is_shortest: bool, is_refined: bool) {
        let is_rough = !is_shortest && !is_refined;
        *self = Self { is_wanted: !is_shortest, is_rough, wait: ROUTINE_EVERY.start, ..Self::default() };
    }

    /// Takes note that the obstacles have moved by up to `travel`, and the ends by up to `jump`.
    pub fn note_change(&mut self, travel: f64, jump: f64) {
        self.is_wanted = true;
        self.cleared = if travel > 0.0 { 0.0 } else { self.cleared - 2.0 * OVERSTRETCH * jump };
        let Some(task) = &mut self.task else { return };
        if task.occasion == Occasion::AtRest {
            // Its margin is too small for a scene that moves.
            self.task = None;
        } else if let Stage::PullingBand(_, pull) | Stage::PullingRoute(_, pull) = &mut task.stage {
            pull.obstacles_moved(travel);
        }
    }

    /// Whether the band may come to rest.
    pub fn is_done(&self) -> bool {
        self.task.is_none() && !self.is_wanted
    }

    /// Forgets what is known of the scene, after a change of settings.
    pub fn start_over(&mut self) {
        (self.task, self.cleared) = (None, 0.0);
    }
}

impl<V: Space> Band<V> {
    /// Does this step's share of reviewing.
    pub(super) fn review_if_due(&mut self) {
        self.review.wait = self.review.wait.saturating_sub(1);
        if self.review.is_done() {
            return;
        }
        if self.rest.is_late() {
            (self.review.task, self.review.is_wanted) = (None, false);
            return;
        }
        let mut work = 0;
        let mut task = self.review.task.take().or_else(|| self.begin_review(&mut work));
        // A stage may take a whole slice, so the next begins in the same step only after little work.
        while work < SLICE / 4
            && let Some(current) = task.take()
        {
            task = self.advance_review(current, &mut work);
        }
        self.review.task = task;
    }

    fn hysteresis(&self, occasion: Occasion) -> f64 {
        match occasion {
            Occasion::AtRest if self.strand.tuning.strength == 0.0 => TAUT_RESTING_HYSTERESIS,
            Occasion::AtRest => RESTING_HYSTERESIS,
            _ => MOVING_HYSTERESIS,
        }
    }

    fn begin_review(&mut self, work: &mut u64) -> Option<Box<Task<V>>> {
        let occasion = if self.rest.is_reached() || !self.rest.is_early() {
            self.review.is_wanted = false;
            Occasion::AtRest
        } else if self.steps.is_multiple_of(CHECK_EVERY) && self.review.wait > 0 {
            Occasion::Overstretched
        } else if self.review.wait == 0 {
            self.review.wait = ROUTINE_EVERY.start;
            if u64::from(self.rest.steps) <= ROUTINE_EVERY.start {
                Occasion::Routine
            } else {
                Occasion::Overstretched
            }
        } else {
            return None;
        };
        let (length, direct, hysteresis) =
            (self.strand.length(), (self.target - self.start).norm(), self.hysteresis(occasion));
        let mut request =
            Request::shorter(self.start, self.target, length / OVERSTRETCH, SEARCH_WORK[V::AXES - 2]);
        if occasion == Occasion::Overstretched {
            if length <= self.review.cleared {
                return None;
            }
            self.review.cleared = 1.03 * length;
        } else if length > hysteresis * direct {
            let taut = Pull::new(self.strand.clone(), 3, hysteresis * direct).finish(&mut self.scene, work);
            // A route in 3D keeps to a lattice, so it may be worth having even if it looks longer.
            let allowance = if V::AXES == 3 && occasion == Occasion::AtRest { 1.05 } else { 1.0 };
            request.limit = allowance * taut / hysteresis;
            if occasion == Occasion::AtRest && std::mem::take(&mut self.review.is_rough) {
                request.budget = REFINING_WORK;
            }
            request.refinement = request.budget;
        }
        if request.limit <= direct {
            return None;
        }
        let stage = if self.scene.survey().is_clear(self.start, self.target) {
            self.compare(occasion, vec![self.start, self.target], direct)
        } else {
            Stage::Searching(Search::new(request))
        };
        Some(Box::new(Task { occasion, stage, spent: 0 }))
    }

    /// The stage that decides between the band and a route whose taut length is `length`.
    fn compare(&self, occasion: Occasion, route: Vec<V>, length: f64) -> Stage<V> {
        let goal = self.hysteresis(occasion) * length;
        // A band that is meant to be taut is judged as it lies, in case it has snagged.
        if occasion == Occasion::AtRest && self.strand.tuning.strength == 0.0 && self.strand.length() > goal {
            Stage::Laying(route)
        } else {
            Stage::PullingBand(route, Pull::new(self.strand.clone(), PULL_STEPS, goal))
        }
    }

    /// Works on one stage. Returns the task unless it has ended.
    fn advance_review(&mut self, mut task: Box<Task<V>>, work: &mut u64) -> Option<Box<Task<V>>> {
        let occasion = task.occasion;
        task.stage = match task.stage {
            Stage::Searching(mut search) => {
                let mut survey = self.scene.survey();
                let outcome = search.advance(&mut survey, SLICE);
                (*work, task.spent) = (*work + survey.work, task.spent + survey.work);
                if occasion == Occasion::Routine {
                    let wait = task.spent / ROUTINE_WORK_PER_STEP;
                    self.review.wait = wait.clamp(ROUTINE_EVERY.start, ROUTINE_EVERY.end);
                }
                match outcome {
                    None => Stage::Searching(search),
                    Some(Outcome::Found(route)) if V::AXES == 3 && occasion == Occasion::AtRest => {
                        let mut rival = Strand::new(route.clone(), self.strand.tuning);
                        rival.fill();
                        Stage::PullingRoute(route, Pull::new(rival, PULL_STEPS, 0.0))
                    }
                    Some(Outcome::Found(route)) => {
                        let length = polyline_length(&route);
                        self.compare(occasion, route, length)
                    }
                    Some(_) => return None,
                }
            }
            Stage::PullingRoute(route, mut pull) => match pull.advance(&mut self.scene, work, SLICE) {
                Some(length) => self.compare(occasion, route, length),
                None => Stage::PullingRoute(route, pull),
            },
            Stage::PullingBand(route, mut pull) => {
                let is_urgent = occasion == Occasion::Overstretched;
                let length =
                    pull.advance(&mut self.scene, work, if is_urgent { URGENT_PULL_WORK } else { SLICE });
                if is_urgent {
                    pull.cut_short(FEWEST_PULL_STEPS);
                }
                match length {
                    Some(length) if length > pull.goal => Stage::Laying(route),
                    Some(_) => {
                        if is_urgent {
                            self.catch_up_with_way();
                        }
                        return None;
                    }
                    None => Stage::PullingBand(route, pull),
                }
            }
            Stage::Laying(route) => {
                let route = self.renewed(route);
                // The band may have found a better way by itself while the review went on.
                if let Some(strand) =
                    self.lay(route).filter(|strand| strand.length() < 1.1 * self.strand.length())
                {
                    self.strand = strand;
                    self.rest.resume();
                }
                return None;
            }
        };
        Some(task)
    }

    /// The route as a slice of work finds it now, if an end has moved during the review or an obstacle has crossed it.
    fn renewed(&mut self, route: Vec<V>) -> Vec<V> {
        let (mut survey, ends) = (self.scene.survey(), [self.start, self.target]);
        if [route[0], route[route.len() - 1]] == ends && route.windows(2).all(|p| survey.is_clear(p[0], p[1]))
        {
            return route;
        }
        match route::find(&mut survey, Request::shorter(ends[0], ends[1], self.strand.length(), SLICE)) {
            Outcome::Found(fresh) => fresh,
            _ => route,
        }
    }

    /// Takes up the slack of a band that is on the right way, but has been flung out or left behind.
    fn catch_up_with_way(&mut self) {
        self.strand.relax(&mut self.scene, CATCH_UP_STEPS);
        if !self.strand.measure(&mut self.scene) {
            self.mend();
        }
    }
}
