//! How much work a search does.
//!
//! Work is counted rather than timed, so that a seed gives the same answer on every machine.
//! The unit is one pair of charges in a coarse evaluation, which takes roughly a nanosecond.

use crate::coulomb::Precision;
use crate::starts::{LATTICE_STARTS, WINDOW};

/// One call of `Search::advance`.
pub const SLICE: u64 = 500_000;
/// Trying every move from one net of a lattice.
pub const EXPANSION: u64 = 35_000;
/// What the default number of starts may cost.
const DEFAULT: u64 = 2_400_000_000;
/// More starts than this seldom find anything lower.
const ENOUGH: usize = 1600;
/// What a call that cannot be interrupted may cost.
const BLOCKING: u64 = 60_000_000_000;

/// The work of one step of a descent.
pub fn evaluation(n: usize, precision: Precision) -> u64 {
    let n = n as u64;
    let per_pair = match precision {
        Precision::Coarse => 1,
        Precision::Fine => 4,
    };
    per_pair * n * n / 2 + 30 * n + 200
}

/// About how many steps a whole descent takes.
pub fn typical_evaluations(n: usize) -> usize {
    30 + n / 3
}

fn start(n: usize) -> u64 {
    evaluation(n, Precision::Coarse) * typical_evaluations(n) as u64
}

/// More charges have more minima and get more starts, until the cost of each start forces the number down.
pub fn default_starts(n: usize) -> usize {
    // The first starts have no energy to beat, and run to the end. Later ones are given up, those from lattices soonest.
    let phases = [(WINDOW, typical_evaluations(n)), (LATTICE_STARTS, 20 + n / 11), (ENOUGH, 25 + n / 6)];
    let (mut starts, mut left) = (0, DEFAULT);
    for (end, evaluations) in phases {
        let each = evaluation(n, Precision::Coarse) * evaluations as u64;
        let affordable = (left / each).min((end - starts) as u64);
        (starts, left) = (starts + affordable as usize, left - affordable * each);
        if starts < end {
            break;
        }
    }
    starts.min(60 + n * n / 16).max(1)
}

/// The most starts that `solve` accepts.
pub fn blocking_starts(n: usize) -> usize {
    (BLOCKING / start(n)) as usize
}
