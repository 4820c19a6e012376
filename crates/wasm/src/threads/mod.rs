//! A rayon pool whose threads are the caller and some JavaScript workers, which share this module's memory.
//!
//! `www/api/threads` calls [`set_up_thread`] in every instance. When the workers are ready, it calls [`start_pool`],
//! and then has each of them call [`run_worker`]. rayon hands work to no thread, but lets idle ones steal it, so a
//! worker that never arrives holds nothing up.

mod memory;
mod traps;

use motionlab_base::parallel::{self, Executor};
use rayon::{ThreadBuilder, ThreadPoolBuilder};
use std::sync::atomic::{AtomicUsize, Ordering};
use wasm_bindgen::prelude::*;
use wasm_sync::Mutex;

/// rayon cannot be asked before the pool starts, since it would then settle on one thread for good.
static THREADS: AtomicUsize = AtomicUsize::new(1);
/// The pool's places that no worker has taken yet.
static PLACES: Mutex<Vec<ThreadBuilder>> = Mutex::new(Vec::new());

/// Called once in each instance, the caller's first.
#[wasm_bindgen(js_name = setUpThread)]
pub fn set_up_thread() {
    parallel::set_executor(Executor { threads: thread_count, run: traps::run_job });
    // Each of these allocates on its first use in a thread. Inside rayon, a full memory could not be recovered from.
    drop(crossbeam_epoch::pin());
    drop(PLACES.lock());
    crate::guard::swap_panic(None);
}

/// Makes a pool of `count` threads, of which the caller is one. Only the first call has an effect.
#[wasm_bindgen(js_name = startPool)]
pub fn start_pool(count: usize) {
    let pool = ThreadPoolBuilder::new().num_threads(count).use_current_thread().spawn_handler(|place| {
        PLACES.lock().expect("a panic does not unwind, and so poisons no lock").push(place);
        Ok(())
    });
    // `build_global` would wait for every worker. Jobs find this pool all the same, since their caller is in it.
    if let Ok(pool) = pool.build() {
        std::mem::forget(pool);
        THREADS.store(count, Ordering::Relaxed);
    }
}

/// Takes a place in the pool, and never returns. The thread sleeps whenever there is no work.
#[wasm_bindgen(js_name = runWorker)]
pub fn run_worker() {
    memory::catch_up();
    let place = PLACES.lock().ok().and_then(|mut places| places.pop());
    if let Some(place) = place {
        place.run();
    }
}

/// How many threads take parts of a job, the caller's included.
#[wasm_bindgen(js_name = threadCount)]
pub fn thread_count() -> usize {
    THREADS.load(Ordering::Relaxed)
}
