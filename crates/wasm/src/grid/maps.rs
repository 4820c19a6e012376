//! Maps as text.

use super::CostGrid;
use crate::error::Result;
use crate::{cells, convert};
use motionlab_grid::{Cell, Scenario, TextMap};
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[derive(Serialize)]
struct Point {
    x: i32,
    y: i32,
}

impl From<Cell> for Point {
    fn from(Cell { x, y }: Cell) -> Self {
        Self { x, y }
    }
}

#[wasm_bindgen(js_name = parseGrid)]
pub fn parse_grid(input: &str, options: &JsValue) -> Result<CostGrid> {
    Ok(cells::read_map(input, options)?.grid.into())
}

#[wasm_bindgen(js_name = parseEnds, unchecked_return_type = "{ start: { x: number; y: number } | null; goals: { x: number; y: number }[] }")]
pub fn parse_ends(input: &str, options: &JsValue) -> Result<JsValue> {
    #[derive(Serialize)]
    struct Ends {
        start: Option<Point>,
        goals: Vec<Point>,
    }
    let map = TextMap::read(input, &cells::numbers(options)?)?;
    Ok(convert::object(&Ends {
        start: map.start.map(Point::from),
        goals: map.goals.into_iter().map(Point::from).collect(),
    }))
}

#[wasm_bindgen(js_name = parseNumbers, unchecked_return_type = "{ value: number; count: number }[]")]
pub fn parse_numbers(input: &str) -> Result<JsValue> {
    #[derive(Serialize)]
    struct Count {
        value: f64,
        count: u32,
    }
    let counts =
        TextMap::count_numbers(input)?.into_iter().map(|(value, count)| Count { value, count: count as u32 });
    Ok(convert::object(&counts.collect::<Vec<_>>()))
}

#[wasm_bindgen(js_name = parseScenarios)]
pub fn parse_scenarios(input: &str) -> Result<JsValue> {
    #[derive(Serialize)]
    struct Query {
        bucket: u32,
        map: String,
        width: u32,
        height: u32,
        start: Point,
        goal: Point,
        optimal: f64,
    }
    let queries = Scenario::parse_str(input)?.into_iter().map(|scenario| Query {
        bucket: scenario.bucket as u32,
        map: scenario.map,
        width: scenario.width as u32,
        height: scenario.height as u32,
        start: scenario.start.into(),
        goal: scenario.goal.into(),
        optimal: scenario.optimal,
    });
    Ok(convert::object(&queries.collect::<Vec<_>>()))
}
