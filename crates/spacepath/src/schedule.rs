//! How long each run of A* goes on, and how much of it is spent on finding plans rather than on proof.

use crate::heuristic::Heuristic;
use crate::search::wavefront::Wavefront;
use crate::search::{Aim, Record, Scouting};
use crate::{MAX_STEPS, Model, Options, Rules};

/// Expansions after which A* builds the costly tables and starts again. The tables' cost grows with the
/// arena, so from 100 × 100 up a search for the fewest steps waits longer, in proportion to the area.
const PATIENCE: (u64, u64) = (1000, 30_000);
/// Expansions that A* spends on a better plan before the wavefront takes over, if that is cheap and if it is not.
/// A good plan gives the wavefront a near deadline, which saves most of its work.
const BEFORE_WAVEFRONT: (u64, u64) = (2000, 40_000);
/// A wavefront is cheap if it fits in this much memory, as that of the plain model does in 100 × 100.
const CHEAP_WAVEFRONT_BYTES: u64 = 16 << 20;
/// Without a weight, a search whose tables give little hope of a proof ends with its best plan after this many
/// expansions.
const EFFORT: u64 = 150_000;
/// The same in the plain model, which has the fewest states to rule out.
const PLAIN_EFFORT: u64 = 600_000;
/// Above this area, each step by which the open list must still rise multiplies the work so much that a search
/// with more than [`MAX_RISE`] to go ends after [`LEAST_EFFORT`].
const LARGE_AREA: i32 = 320 * 320;
const MAX_RISE: u32 = 4;
const LEAST_EFFORT: u64 = 50_000;
/// The expansions of a trial, beside those that pass the time. They grow by half after each aim that leaves the search without a plan.
const TRIAL: u64 = 6000;
/// The aim of the first run, which is made before much is known of the scene.
const FIRST_AIM: Aim = Aim { time: 40, waits_ahead: true };
/// Trials end when they have placed the shortest wait to this many steps, or to this part of it.
const TRIAL_PRECISION: (u32, u32) = (2, 64);

/// A short run of A* whose scout aims at one time of arrival.
///
/// No table tells how long a ship must wait. A scout that aims too early finds nothing, and one that aims too late finds
/// a plan that takes about as long as it was told to. So trials raise their aim by half until there is a plan, and then bisect.
#[derive(Clone, Copy, Debug)]
struct Trial {
    /// The latest aim that has failed before, and the earliest that has given a better plan.
    missed: u32,
    hit: u32,
    /// Whether its time has just failed with the other way of waiting.
    is_second_try: bool,
    expansions: u64,
    /// The steps of the best plan when it began.
    best: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub scouting: Scouting,
    /// The run gives way to the next phase when this many states have been expanded in all.
    until: u64,
    /// The expansions after which the best plan will do, when a proof is far off and when it is near.
    effort: [u64; 2],
    pub aim: Aim,
    trial: Option<Trial>,
}

/// Whether the search expects to end on a plan other than the shortest.
fn is_relaxed(options: &Options) -> bool {
    options.weight.map_or(options.model != Model::default(), |weight| weight > 1.0)
}

impl Schedule {
    /// For the run with the cheap tables.
    pub fn first(rules: &Rules, options: &Options) -> Self {
        let until = if is_relaxed(options) || rules.horizon > 0 {
            PATIENCE.0
        } else {
            (rules.area() as u64 / 10).clamp(PATIENCE.0, PATIENCE.1)
        };
        Self { scouting: Scouting::FirstPlan, until, effort: [u64::MAX; 2], aim: FIRST_AIM, trial: None }
    }

    /// For a run with all the tables, which begins after `expanded` expansions with `bytes` to spare, and follows the run
    /// of `last`, if that was a trial.
    pub fn second(
        rules: &Rules,
        options: &Options,
        heuristic: &Heuristic,
        record: &Record,
        last: Option<Self>,
        [expanded, bytes]: [u64; 2],
    ) -> Self {
        let has_wavefront = rules.horizon > 0 && Wavefront::fits(rules, bytes);
        let (is_relaxed, knows_obstacles) = (is_relaxed(options), heuristic.knows_obstacles(rules));
        let effort = match options.weight {
            Some(_) => None,
            None if is_relaxed => Some(EFFORT),
            None if has_wavefront || knows_obstacles || options.max_expanded.is_some() => None,
            None => Some(PLAIN_EFFORT),
        };
        let is_wavefront_cheap = has_wavefront && Wavefront::fits(rules, CHEAP_WAVEFRONT_BYTES);
        if !is_wavefront_cheap && let Some((aim, trial)) = Self::next_trial(rules, record, last) {
            // To have some plan matters more than to have a short one.
            let expansions = trial.expansions * if trial.best.is_none() { 4 } else { 1 };
            let (until, effort) =
                (expanded + expansions + 3 * u64::from(aim.time), [effort.unwrap_or(u64::MAX); 2]);
            return Self { scouting: Scouting::Mostly, until, effort, aim, trial: Some(trial) };
        }
        let time = match record.steps() {
            _ if is_wavefront_cheap => record.fewest() + record.fewest() / 2,
            Some(best) => record.fewest().midpoint(best),
            None => rules.horizon.min(MAX_STEPS),
        };
        let until = match has_wavefront {
            true if is_wavefront_cheap => expanded + BEFORE_WAVEFRONT.0,
            true => effort.unwrap_or(expanded + BEFORE_WAVEFRONT.1),
            false => u64::MAX,
        };
        let scouting = if is_relaxed || has_wavefront {
            Scouting::Mostly
        } else if options.weight.is_none() && !knows_obstacles {
            Scouting::Half
        } else {
            Scouting::FirstPlan
        };
        let least = |effort: u64| if rules.area() > LARGE_AREA { LEAST_EFFORT } else { effort };
        Self {
            scouting,
            until,
            effort: effort.map_or([u64::MAX; 2], |effort| [least(effort), effort]),
            aim: Aim { time, waits_ahead: true },
            trial: None,
        }
    }

    /// The aim of the next trial, if one is worth making.
    fn next_trial(rules: &Rules, record: &Record, last: Option<Self>) -> Option<(Aim, Trial)> {
        let best = record.steps();
        let mut trial = Trial { missed: 0, hit: u32::MAX, is_second_try: false, expansions: TRIAL, best };
        let mut waits_ahead = true;
        if let Some(Self { aim, trial: Some(before), .. }) = last {
            (trial, waits_ahead) = (Trial { best, is_second_try: false, ..before }, aim.waits_ahead);
            if best != before.best {
                trial.hit = aim.time;
            } else if !before.is_second_try {
                return Some((
                    Aim { waits_ahead: !waits_ahead, ..aim },
                    Trial { is_second_try: true, ..trial },
                ));
            } else {
                trial.missed = aim.time;
                trial.expansions += if best.is_none() { before.expansions / 2 } else { 0 };
            }
        }
        // Once the asteroids have left, there is nothing to wait for.
        if trial.missed >= rules.horizon.min(MAX_STEPS) {
            return None;
        }
        let (early, late) = (trial.missed.max(record.fewest()), trial.hit.min(best.unwrap_or(u32::MAX)));
        let is_open = late > early + TRIAL_PRECISION.0.max(early / TRIAL_PRECISION.1);
        let time = early.midpoint(late).min(early + early / 2 + 1).min(MAX_STEPS);
        is_open.then_some((Aim { time, waits_ahead }, trial))
    }

    pub fn is_trial(&self) -> bool {
        self.trial.is_some()
    }

    /// Whether the run is over. A trial that began without a plan has done its job once there is one.
    pub fn is_over(&self, expanded: u64, record: &Record) -> bool {
        expanded >= self.until
            || (self.trial.is_some_and(|trial| trial.best.is_none()) && record.steps().is_some())
    }

    /// Whether the best plan will do, when the open list must still rise by `rise` steps to prove it the shortest.
    pub fn is_effort_spent(&self, expanded: u64, rise: u32) -> bool {
        expanded >= self.effort[usize::from(rise <= MAX_RISE)]
    }
}
