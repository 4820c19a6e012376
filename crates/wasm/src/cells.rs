//! What grids and mazes take alike.

use crate::convert::{self, check_room};
use crate::error::Result;
use motionlab_base::Error;
use motionlab_base::check::Number;
use motionlab_grid::{Numbers, TextMap};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

/// A width and a height, for which the memory has room at one byte a cell.
pub fn size(width: f64, height: f64) -> Result<[usize; 2]> {
    let size = [convert::count("width", width)?, convert::count("height", height)?];
    // Sizes past the limit are left to the core, which names them.
    let cells = size[0].saturating_mul(size[1]);
    check_room("width × height", if cells > motionlab_grid::MAX_CELLS { 0 } else { cells })?;
    Ok(size)
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn warn(message: &str);
}

/// Reads a map by the options `walls`, `open` and `costs`. A number that is in no cell gets a warning and no error, since
/// one list may serve many maps.
pub fn read_map(input: &str, options: &JsValue) -> Result<TextMap> {
    let numbers = numbers(options)?;
    let map = TextMap::read(input, &numbers)?;
    if let [first, rest @ ..] = &map.unused[..] {
        let name = if matches!(numbers, Numbers::Walls(_)) { "walls" } else { "open" };
        let more =
            if rest.is_empty() { String::new() } else { format!(", nor do {} more of them", rest.len()) };
        warn(&format!("motionlab: {} in {name} appears in no cell of the table{more}", Number(*first)));
    }
    if let Some(doubt) = map.doubt {
        warn(&format!("motionlab: {doubt}"));
    }
    Ok(map)
}

/// What the options `walls`, `open` and `costs` say of a table's numbers.
pub fn numbers(options: &JsValue) -> Result<Numbers> {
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
