//! The memory that a field and a crowd hold, counted by the allocator.
#![allow(deprecated, reason = "the handles keep a grid and its fields together, and wrap the plain types")]
#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use motionlab_flow::{AgentOptions, Cell, Crowd, CrowdOptions, FieldOptions, FlowField, Grid, SharedGrid};
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

struct Counting;

static LIVE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

// SAFETY: every call is passed to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(LIVE.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The result, and the most bytes that were in use for it.
fn measure<T>(make: impl FnOnce() -> T) -> (T, usize) {
    let before = LIVE.load(Relaxed);
    PEAK.store(before, Relaxed);
    (make(), PEAK.load(Relaxed) - before)
}

#[test]
fn a_cell_takes_at_most_16_bytes_and_an_agent_64() {
    let grid = SharedGrid::new(Grid::new(512, 512).unwrap());
    let fields = [false, true].map(|smooth| {
        let options = FieldOptions { smooth, ..FieldOptions::default() };
        let (field, bytes) =
            measure(|| FlowField::new(&grid, Some(&[Cell::new(256, 256)]), options).unwrap());
        println!("smooth {smooth}: {:.1} bytes a cell", bytes as f64 / (512.0 * 512.0));
        assert!(bytes <= 16 * 512 * 512);
        field
    });
    // The table of bins doubles just below the second count.
    for count in [100_000, 105_000] {
        let (_, bytes) = measure(|| {
            let mut crowd = Crowd::new(&grid, CrowdOptions::default()).unwrap();
            for field in &fields {
                crowd.spawn(field, count / 2, AgentOptions::default()).unwrap();
            }
            crowd.step(0.05).unwrap();
            crowd.get(0)
        });
        println!("{count} agents: {:.1} bytes each", bytes as f64 / count as f64);
        assert!(bytes <= 64 * count);
    }
}
