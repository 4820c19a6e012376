//! Time budgets. The cores have no clock: they work in small slices, and the time is checked between those.

use motionlab_base::{Result, check};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// `performance` is a global in pages, in Workers and in Node alike.
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

pub struct Deadline(f64);

impl Deadline {
    /// Infinity never passes.
    pub fn after(milliseconds: f64) -> Result<Self> {
        let milliseconds = check::within("milliseconds", milliseconds, 0.0, f64::INFINITY)?;
        Ok(Self(now() + milliseconds))
    }

    pub fn has_passed(&self) -> bool {
        now() >= self.0
    }
}
