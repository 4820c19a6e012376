//! What grids and mazes take alike.

use crate::convert::{self, check_room};
use crate::error::Result;
use motionlab_base::Error;
use motionlab_grid::Numbers;
use serde::Deserialize;
use wasm_bindgen::JsValue;

/// A width and a height, for which the memory has room at one byte a cell.
pub fn size(width: f64, height: f64) -> Result<[usize; 2]> {
    let size = [convert::count("width", width)?, convert::count("height", height)?];
    // Sizes past the limit are left to the core, which names them.
    let cells = size[0].saturating_mul(size[1]);
    check_room("width × height", if cells > motionlab_grid::MAX_CELLS { 0 } else { cells })?;
    Ok(size)
}

/// What the options `walls`, `open` and `costs` say of a table's numbers.
pub fn numbers(options: JsValue) -> Result<Numbers> {
    #[derive(Deserialize)]
    struct Options {
        walls: Option<Vec<f64>>,
        open: Option<Vec<f64>>,
        #[serde(default)]
        costs: bool,
    }
    let Options { walls, open, costs } = convert::options(options)?;
    match (walls, open, costs) {
        (None, None, false) => Ok(Numbers::Unstated),
        (None, None, true) => Ok(Numbers::Costs),
        (Some(walls), None, false) => Ok(Numbers::Walls(walls)),
        (None, Some(open), false) => Ok(Numbers::Open(open)),
        _ => Err(Error::invalid("options", "must have only one of walls, open and costs").into()),
    }
}
