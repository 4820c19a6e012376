use crate::clock::Deadline;
use crate::convert;
use crate::error::Result;
use crate::guard::{Guarded, releases};
use motionlab_base::Error;
use motionlab_spheres::thomson::{self, DVec3, Layout, Options, Search};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

pub const DEFAULT_SEED: f64 = 1.0;

#[derive(Deserialize)]
struct GivenOptions {
    seed: Option<f64>,
    starts: Option<f64>,
}

fn read_options(options: &JsValue) -> Result<Options> {
    let GivenOptions { seed, starts } = convert::options(options)?;
    let starts = starts.map(|starts| convert::count("starts", starts)).transpose()?;
    Ok(Options { seed: convert::seed(seed.unwrap_or(DEFAULT_SEED))?, starts })
}

/// A plain object with `positions`, as x, y, z triples, and `energy`.
fn write_layout(layout: &Layout) -> JsValue {
    let positions: Vec<f64> = layout.points.iter().flat_map(DVec3::to_array).collect();
    let object = js_sys::Object::new();
    for (name, value) in [("positions", JsValue::from(positions)), ("energy", layout.energy.into())] {
        js_sys::Reflect::set(&object, &name.into(), &value).expect("a new object takes any property");
    }
    object.into()
}

#[wasm_bindgen]
pub struct Thomson(Guarded<Search>);

releases!(Thomson: 0);

#[wasm_bindgen]
impl Thomson {
    #[wasm_bindgen(constructor)]
    pub fn new(
        n: f64,
        #[wasm_bindgen(unchecked_param_type = "object")] options: &JsValue,
    ) -> Result<Thomson> {
        Ok(Self(Guarded::new(Search::new(convert::count("n", n)?, read_options(options)?)?)))
    }

    pub fn solve(
        n: f64,
        #[wasm_bindgen(unchecked_param_type = "object")] options: &JsValue,
    ) -> Result<JsValue> {
        Ok(write_layout(&thomson::solve(convert::count("n", n)?, read_options(options)?)?))
    }

    #[wasm_bindgen(js_name = hullEdges)]
    pub fn hull_edges(positions: &[f64]) -> Result<Vec<u32>> {
        let (points, []) = positions.as_chunks::<3>() else {
            return Err(Error::invalid("positions", "must hold x, y, z triples").into());
        };
        let points: Vec<_> = points.iter().copied().map(DVec3::from).collect();
        Ok(thomson::hull_edges(&points)?.into_flattened())
    }

    /// Returns whether the search has ended.
    pub fn advance(&self, milliseconds: f64) -> Result<bool> {
        let deadline = Deadline::after(milliseconds)?;
        let mut search = self.0.write()?;
        while !search.advance() {
            if deadline.has_passed() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn progress(&self) -> Result<f64> {
        Ok(self.0.read()?.progress())
    }

    #[wasm_bindgen(js_name = startsDone)]
    pub fn starts_done(&self) -> Result<usize> {
        Ok(self.0.read()?.starts_done())
    }

    pub fn best(&self) -> Result<JsValue> {
        Ok(write_layout(self.0.read()?.best()))
    }
}
