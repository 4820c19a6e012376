//! What grids and mazes take alike.

use crate::convert::{self, check_room};
use crate::error::Result;

/// A width and a height, for which the memory has room at one byte a cell.
pub fn size(width: f64, height: f64) -> Result<[usize; 2]> {
    let size = [convert::count("width", width)?, convert::count("height", height)?];
    // Sizes past the limit are left to the core, which names them.
    let cells = size[0].saturating_mul(size[1]);
    check_room("width × height", if cells > motionlab_grid::MAX_CELLS { 0 } else { cells })?;
    Ok(size)
}
