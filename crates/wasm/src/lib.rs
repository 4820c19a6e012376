//! Private bindings, which `www/api` turns into the public classes. Each cargo feature is one wasm module.
//!
//! The TypeScript checks types and shapes, and the cores check values. Whole numbers cross as `f64`,
//! because wasm-bindgen would silently turn -1 or 2.5 into some `u32`.

// A module with one engine uses only some of the shared helpers.
#![cfg_attr(not(feature = "default"), allow(dead_code, unused_macros, unused_imports))]

mod clock;
mod convert;
mod error;
mod guard;

#[cfg(any(feature = "grid", feature = "maze"))]
mod cells;
#[cfg(feature = "elastic")]
mod elastic;
#[cfg(feature = "flow")]
mod flow;
#[cfg(feature = "grid")]
mod grid;
#[cfg(feature = "maze")]
mod maze;
#[cfg(feature = "spacepath")]
mod spacepath;
#[cfg(feature = "spheres")]
mod spheres;
#[cfg(feature = "spheres")]
mod thomson;
#[cfg(all(feature = "threads", target_family = "wasm"))]
mod threads;

/// It is faster than the default allocator, and wastes less of a memory that can only grow.
#[cfg(all(target_family = "wasm", not(feature = "threads")))]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
