//! How long each of the two runs of A* goes on, and how much of it is spent on finding plans rather than on proof.

use crate::heuristic::Heuristic;
use crate::search::Scouting;
use crate::search::wavefront::Wavefront;
use crate::{Model, Options, Rules};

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

#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub scouting: Scouting,
    /// The run gives way to the next phase when this many states have been expanded in all.
    pub until: u64,
    /// The expansions after which the best plan will do, when a proof is far off and when it is near.
    effort: [u64; 2],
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
        Self { scouting: Scouting::FirstPlan, until, effort: [u64::MAX; 2] }
    }

    /// For the run with all the tables, which begins after `expanded` expansions with `bytes` to spare.
    pub fn second(
        rules: &Rules,
        options: &Options,
        heuristic: &Heuristic,
        expanded: u64,
        bytes: u64,
    ) -> Self {
        let has_wavefront = rules.horizon > 0 && Wavefront::fits(rules, bytes);
        let (is_relaxed, knows_obstacles) = (is_relaxed(options), heuristic.knows_obstacles(rules));
        let effort = match options.weight {
            Some(_) => None,
            None if is_relaxed => Some(EFFORT),
            None if has_wavefront || knows_obstacles || options.max_expanded.is_some() => None,
            None => Some(PLAIN_EFFORT),
        };
        let until = match has_wavefront {
            true if Wavefront::fits(rules, CHEAP_WAVEFRONT_BYTES) => expanded + BEFORE_WAVEFRONT.0,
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
        Self { scouting, until, effort: effort.map_or([u64::MAX; 2], |effort| [least(effort), effort]) }
    }

    /// Whether the best plan will do, when the open list must still rise by `rise` steps to prove it the shortest.
    pub fn is_effort_spent(&self, expanded: u64, rise: u32) -> bool {
        expanded >= self.effort[usize::from(rise <= MAX_RISE)]
    }
}
