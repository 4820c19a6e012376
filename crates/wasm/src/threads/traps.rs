//! Carries a trap in one part of a job back to the job's caller.
//!
//! A trap discards every wasm frame down to the nearest JavaScript one. rayon could not survive that: a worker would
//! leave the caller waiting for ever, and the caller would leave workers using its stack. So each part is called
//! through JavaScript, which catches the trap, much as `catch_unwind` would. The parts that have not begun are then
//! skipped, and the caller traps in turn once every thread has left the job. The pool stays whole.

#![expect(unsafe_code, reason = "a closure crosses JavaScript as its address")]

use super::memory;
use crate::guard::swap_panic;
use motionlab_base::parallel::RAYON;
use std::ffi::c_void;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

/// How a part ended. `www/api/threads/link.ts` has the same numbers, and one more for every other trap.
const FINISHED: u32 = 0;
const ABORTED: u32 = 1;

type Part<'a> = &'a dyn Fn();

// `attempt` and `run_part` bypass wasm-bindgen, whose `catch` allocates, and so fails when the memory is full.
#[link(wasm_import_module = "threads")]
unsafe extern "C" {
    /// Calls [`run_part`] on this thread, and returns how it ended.
    fn attempt(part: *const c_void) -> u32;
}

/// # Safety
///
/// `part` must be what `attempt` was given, in a call that has not returned.
#[unsafe(no_mangle)]
unsafe extern "C" fn run_part(part: *const c_void) {
    // SAFETY: The caller of `attempt` keeps the closure alive.
    unsafe { (*part.cast::<Part>())() }
}

pub fn run_job(count: usize, part: &(dyn Fn(usize) + Sync)) {
    let has_failed = AtomicBool::new(false);
    let failure = OnceLock::new();
    (RAYON.run)(count, &|index| {
        if has_failed.load(Ordering::Relaxed) {
            return;
        }
        memory::catch_up();
        let call: Part = &|| part(index);
        // SAFETY: JavaScript only passes the address on. A trap leaks what the part owned, and what it was changing
        // belongs to an object that `Guarded` will refuse from now on.
        let ending = unsafe { attempt((&raw const call).cast()) };
        if ending != FINISHED {
            memory::unlock_after_trap();
            let panic = swap_panic(None);
            // Only the first to fail sets it, so none blocks.
            if !has_failed.swap(true, Ordering::Relaxed) {
                _ = failure.set((ending, panic));
            }
        }
    });
    memory::catch_up();
    match failure.into_inner() {
        None => {}
        // A panic with its message, or a failed allocation with none, as if it had happened on this thread.
        Some((ABORTED, panic)) => {
            swap_panic(panic);
            std::process::abort();
        }
        Some(_) => panic!("a part of a parallel job trapped"),
    }
}
