//! Maps as text.

use super::CostGrid;
use crate::error::Result;
use motionlab_grid::{Grid, Scenario};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = parseGrid)]
pub fn parse_grid(input: &str) -> Result<CostGrid> {
    Ok(input.parse::<Grid>()?.into())
}

/// A line for each scenario, with tabs between its fields. The map's name comes last.
#[wasm_bindgen(js_name = parseScenarios)]
pub fn parse_scenarios(input: &str) -> Result<String> {
    let mut text = String::new();
    for Scenario { bucket, map, width, height, start, goal, optimal } in Scenario::parse_str(input)? {
        let (x, y, u, v) = (start.x, start.y, goal.x, goal.y);
        text += &format!("{bucket}\t{width}\t{height}\t{x}\t{y}\t{u}\t{v}\t{optimal}\t{map}\n");
    }
    Ok(text)
}
