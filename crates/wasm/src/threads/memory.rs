//! The allocator of a shared memory, which any thread may grow.

#![expect(unsafe_code, reason = "an allocator's interface is unsafe")]

use std::alloc::{GlobalAlloc, Layout};
use std::arch::wasm32::{memory_grow, memory_size};
use std::sync::atomic::{AtomicU8, AtomicUsize, Ordering};
use talc::cell::TalcCell;
use talc::wasm::{WasmBinning, WasmGrowAndExtend};

type Heap = TalcCell<WasmGrowAndExtend, WasmBinning>;

/// The greatest size that any thread has given the memory.
static PAGES: AtomicUsize = AtomicUsize::new(0);

/// Makes sure that this thread may use all that others have allocated.
///
/// V8 keeps the memory's size for each thread, and tells the others of a growth by an interrupt. Until a thread has
/// handled that, its copies and atomics in the new pages trap. Growing by nothing updates the size at once.
pub fn catch_up() {
    if memory_size::<0>() < PAGES.load(Ordering::Relaxed) {
        memory_grow::<0>(0);
    }
}

/// Gives up the allocator's lock, if a call on this thread was cut short while it held it.
pub fn unlock_after_trap() {
    ALLOCATOR.locked(|_| ());
}

/// Who holds the allocator's lock.
const NOBODY: u8 = 0;
const CALLER: u8 = 1;
const WORKER: u8 = 2;

/// The linker puts the caller's stack below the statics, and a worker's stack is allocated above them. Nothing
/// thread-local can tell the two apart here, since a thread's own storage comes from the allocator.
fn this_thread() -> u8 {
    let local = 0_u8;
    if (&raw const local).addr() < (&raw const PAGES).addr() { CALLER } else { WORKER }
}

/// The allocator of the other modules, behind a lock. The lock spins, because a page's main thread may not sleep.
struct SharedHeap {
    holder: AtomicU8,
    heap: Heap,
}

#[global_allocator]
static ALLOCATOR: SharedHeap =
    SharedHeap { holder: AtomicU8::new(NOBODY), heap: Heap::new(WasmGrowAndExtend::new()) };

impl SharedHeap {
    /// A program that overflows its JavaScript stack can end a call inside the allocator. The heap never calls itself,
    /// so a caller that finds the lock in its own name knows that this has happened, and takes it again.
    #[inline(never)]
    fn lock(&self) {
        let me = this_thread();
        loop {
            let holder = self.holder.load(Ordering::Relaxed);
            if (holder == NOBODY || (holder, me) == (CALLER, CALLER))
                && self.holder.compare_exchange(holder, me, Ordering::Acquire, Ordering::Relaxed).is_ok()
            {
                return;
            }
            std::hint::spin_loop();
        }
    }

    fn locked<T>(&self, call: impl FnOnce(&Heap) -> T) -> T {
        self.lock();
        catch_up();
        let result = call(&self.heap);
        PAGES.fetch_max(memory_size::<0>(), Ordering::Relaxed);
        self.holder.store(NOBODY, Ordering::Release);
        result
    }
}

// SAFETY: The heap is reached only through `locked`, and so by one thread at a time.
unsafe impl Sync for SharedHeap {}

// SAFETY: Each call is passed on unchanged to an allocator with the same contract.
unsafe impl GlobalAlloc for SharedHeap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.locked(|heap| unsafe { heap.alloc(layout) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        self.locked(|heap| unsafe { heap.dealloc(block, layout) });
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        self.locked(|heap| unsafe { heap.realloc(block, layout, size) })
    }
}
