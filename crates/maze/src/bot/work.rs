//! The bound on what a bot does in one round.

/// A round's allowance on a large maze. A unit takes about as long as looking at one cell in a list.
const PER_ROUND: u64 = 96_000;
/// Up to this many cells, a bot always finishes its search within the round.
const SMALL_MAZE: usize = 256 * 256;

/// The cost of visiting a cell in a flood.
pub(super) const VISIT: u64 = 3;
/// The cost of taking a cell from a heap and updating its neighbours.
pub(super) const EXPANSION: u64 = 16;
/// The cost of filling a page of search nodes in memory that has never been touched.
pub(super) const PAGE_FILL: u64 = 64;

/// The round's work is used up. Whatever returns this has kept its place, and goes on when it is called again.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unfinished;

pub(super) type Resumable<T> = Result<T, Unfinished>;

/// The work that is left in this round. It is counted and not timed, so that a run is the same everywhere.
#[derive(Debug)]
pub(super) struct Work(u64);

impl Work {
    pub fn for_maze(cells: usize, must_finish: bool) -> Self {
        Self(if must_finish || cells <= SMALL_MAZE { u64::MAX } else { PER_ROUND })
    }

    /// Pays for a piece of work before it is done.
    pub fn spend(&mut self, units: u64) -> Resumable<()> {
        self.0 = self.0.checked_sub(units).ok_or(Unfinished)?;
        Ok(())
    }

    /// Pays for a piece of work that has been done already.
    pub fn charge(&mut self, units: u64) {
        self.0 = self.0.saturating_sub(units);
    }
}
