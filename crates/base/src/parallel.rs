//! Runs the parts of a job on rayon's threads with the `parallel` feature, and in turn without it.
//!
//! A result must not depend on the number of threads. So each part writes only what it owns, and a job whose sums
//! cross its parts is cut by its size alone, and added up in order.

/// How many threads take parts, the caller's included.
pub fn threads() -> usize {
    #[cfg(feature = "parallel")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "parallel"))]
    1
}

/// Calls `work` on every part. A job of one part stays on the caller's thread.
pub fn for_each<T: Send>(parts: impl IntoIterator<Item = T>, work: impl Fn(T) + Sync) {
    #[cfg(feature = "parallel")]
    if threads() > 1 {
        use rayon::prelude::*;
        let parts: Vec<T> = parts.into_iter().collect();
        if parts.len() > 1 {
            return parts.into_par_iter().with_max_len(1).for_each(&work);
        }
        return parts.into_iter().for_each(work);
    }
    parts.into_iter().for_each(work);
}
