//! The allocator of a shared memory, which any thread may grow.

#![expect(unsafe_code, reason = "an allocator's interface is unsafe")]

use std::alloc::{GlobalAlloc, Layout};
use std::arch::wasm32::{memory_grow, memory_size};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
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

/// The allocator of the other modules, behind a lock. The lock spins, because a page's main thread may not sleep.
/// Nothing here may be thread-local, since a thread's own storage comes from it.
struct SharedHeap {
    is_locked: AtomicBool,
    heap: Heap,
}

#[global_allocator]
static ALLOCATOR: SharedHeap =
    SharedHeap { is_locked: AtomicBool::new(false), heap: Heap::new(WasmGrowAndExtend::new()) };

impl SharedHeap {
    fn locked<T>(&self, call: impl FnOnce(&Heap) -> T) -> T {
        while self.is_locked.swap(true, Ordering::Acquire) {
            while self.is_locked.load(Ordering::Relaxed) {
                std::hint::spin_loop();
            }
        }
        catch_up();
        let result = call(&self.heap);
        PAGES.fetch_max(memory_size::<0>(), Ordering::Relaxed);
        self.is_locked.store(false, Ordering::Release);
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
