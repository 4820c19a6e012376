//! Cuts a crowd into parts, which are runs of slots that threads take one at a time.
//!
//! The cut depends on the number of agents alone, and a part writes only to its own slots. The bits are therefore
//! the same on any number of threads.

use motionlab_base::parallel;
use std::ops::Range;

/// The length of every part but the last is a multiple of this.
pub const UNIT: usize = 1024;
/// The least and the most units in a part. A part's working space must fit a core's own cache.
const UNITS: [usize; 2] = [4, 16];
/// A crowd is cut into about this many parts, within those bounds, so that threads finish together.
const PARTS: usize = 12;
/// A smaller crowd stays on the caller's thread, since waking the others would take longer than it saves.
const LEAST_SHARED: usize = 1 << 15;

#[derive(Clone, Copy)]
pub struct Parts {
    count: usize,
    /// The number of slots in each part but the last.
    pub length: usize,
}

impl Parts {
    pub fn new(count: usize) -> Self {
        Self { count, length: UNIT * (count / (PARTS * UNIT)).clamp(UNITS[0], UNITS[1]) }
    }

    /// The slots of each part.
    pub fn slots(self) -> impl Iterator<Item = Range<usize>> {
        (0..self.count).step_by(self.length).map(move |first| first..self.count.min(first + self.length))
    }

    /// The number of threads that work on this crowd.
    pub fn threads(self) -> usize {
        if self.count < LEAST_SHARED { 1 } else { parallel::threads() }
    }

    pub fn for_each<T: Send>(self, jobs: impl Iterator<Item = T>, work: impl Fn(T) + Sync) {
        if self.threads() > 1 { parallel::for_each(jobs, work) } else { jobs.for_each(work) }
    }

    /// The result of each job, in order.
    pub fn map<T: Send, R: Send + Default>(
        self,
        jobs: impl Iterator<Item = T>,
        work: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        if self.threads() == 1 {
            return jobs.map(work).collect();
        }
        let jobs: Vec<T> = jobs.collect();
        let mut results: Vec<R> = jobs.iter().map(|_| R::default()).collect();
        parallel::for_each(jobs.into_iter().zip(&mut results), |(job, result)| *result = work(job));
        results
    }
}

/// Takes the first `len` values off each column, or all that are left.
pub fn take<'a, T, const N: usize>(columns: &mut [&'a mut [T]; N], len: usize) -> [&'a mut [T]; N] {
    columns.each_mut().map(|column| column.split_off_mut(..len.min(column.len())).unwrap_or_default())
}
