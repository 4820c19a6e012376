//! Seeded maps.

use super::CostGrid;
use crate::cells::size;
use crate::convert;
use crate::error::Result;
use motionlab_base::check;
use motionlab_grid::{Grid, MapKind};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Kind {
    #[default]
    Scatter,
    Rooms,
    Caves,
    Maze,
    Rough,
}

/// The settings of every kind. Each kind reads its own.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct MapOptions {
    kind: Option<Kind>,
    seed: Option<f64>,
    size: Option<f64>,
    density: Option<f64>,
    door: Option<f64>,
    corridor: Option<f64>,
    loops: Option<f64>,
    max_cost: Option<f64>,
}

#[wasm_bindgen(js_name = generateGrid)]
pub fn generate_grid(
    width: f64,
    height: f64,
    #[wasm_bindgen(unchecked_param_type = "object")] options: &JsValue,
) -> Result<CostGrid> {
    let [width, height] = size(width, height)?;
    let given: MapOptions = convert::options(options)?;
    let size = |default| convert::count("size", given.size.unwrap_or(default));
    let kind = match given.kind.unwrap_or_default() {
        Kind::Scatter => MapKind::Scatter { size: size(4.0)?, density: given.density.unwrap_or(0.2) },
        Kind::Rooms => {
            MapKind::Rooms { size: size(12.0)?, door: convert::count("door", given.door.unwrap_or(3.0))? }
        }
        Kind::Caves => MapKind::Caves { size: size(10.0)? },
        Kind::Maze => MapKind::Maze {
            corridor: convert::count("corridor", given.corridor.unwrap_or(1.0))?,
            loops: given.loops.unwrap_or(0.0),
        },
        Kind::Rough => MapKind::Rough {
            size: size(16.0)?,
            max_cost: check::whole("max_cost", given.max_cost.unwrap_or(9.0), 1.0, 254.0)? as u8,
        },
    };
    Ok(Grid::generate(width, height, kind, convert::seed(given.seed.unwrap_or(1.0))?)?.into())
}
