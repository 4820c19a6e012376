//! Runs the parts of a job on rayon's threads with the `parallel` feature, and in turn without it.
//!
//! A result must not depend on the number of threads. So each part writes only what it owns, and a job whose sums
//! cross its parts is cut by its size alone, and added up in order. A part never waits for another, nor takes a lock
//! that another may hold: one thread may run them all, and a page's main thread may not block.

#[cfg(feature = "parallel")]
pub use executor::{Executor, RAYON, set_executor};

/// How many threads take parts, the caller's included.
pub fn threads() -> usize {
    #[cfg(feature = "parallel")]
    return (executor::current().threads)();
    #[cfg(not(feature = "parallel"))]
    1
}

/// Calls `work` on every part. A job of one part stays on the caller's thread.
pub fn for_each<T: Send>(parts: impl IntoIterator<Item = T>, work: impl Fn(T) + Sync) {
    #[cfg(feature = "parallel")]
    if threads() > 1 {
        return executor::share(parts, work);
    }
    parts.into_iter().for_each(work);
}

#[cfg(feature = "parallel")]
mod executor {
    use rayon::prelude::*;
    use std::sync::{Mutex, OnceLock};

    /// What runs the parts of a job.
    #[derive(Clone, Copy, Debug)]
    pub struct Executor {
        /// How many threads take parts, the caller's included.
        pub threads: fn() -> usize,
        /// Calls the function once with each number below the count, and returns when all those calls have.
        pub run: fn(usize, &(dyn Fn(usize) + Sync)),
    }

    /// The default: the rayon pool that the caller is in, or else the global one.
    pub const RAYON: Executor = Executor {
        threads: rayon::current_num_threads,
        run: |count, part| (0..count).into_par_iter().with_max_len(1).for_each(part),
    };

    static CHOSEN: OnceLock<Executor> = OnceLock::new();

    /// Replaces [`RAYON`] for good, as a host must whose panics do not unwind. Only the first call has an effect.
    pub fn set_executor(executor: Executor) {
        _ = CHOSEN.set(executor);
    }

    pub(super) fn current() -> &'static Executor {
        CHOSEN.get().unwrap_or(&RAYON)
    }

    pub(super) fn share<T: Send>(parts: impl IntoIterator<Item = T>, work: impl Fn(T) + Sync) {
        // Each lock is taken once, so nothing ever waits for one.
        let slots: Vec<_> = parts.into_iter().map(|part| Mutex::new(Some(part))).collect();
        let run = |index: usize| {
            let part = slots[index].lock().ok().and_then(|mut slot| slot.take());
            work(part.expect("an executor runs each part once"));
        };
        match slots.len() {
            0 => {}
            1 => run(0),
            count => (current().run)(count, &run),
        }
    }
}
