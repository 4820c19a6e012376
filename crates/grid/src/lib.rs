//! Grids of costs and walls: optimal paths by cells or at any angle, movement ranges, regions, sight lines,
//! file formats and seeded maps.
//!
//! A move costs its length times the cost of the cell that it leaves, and a diagonal move needs both
//! side cells open.
//!
//! ```
//! use motionlab_grid::{Cell, Grid, PathOptions, PathStatus};
//!
//! let grid = Grid::parse("....\n.#..\n....")?;
//! let path = grid.find_path(Cell::new(0, 0), Cell::new(3, 2), PathOptions::default())?;
//! assert_eq!(path.status, PathStatus::Found);
//! assert!((path.cost - 4.414).abs() < 0.001);
//! # Ok::<(), motionlab_grid::Error>(())
//! ```

mod any_angle;
mod cell;
mod generate;
mod grid;
mod memory;
#[doc(hidden)]
pub mod moves;
#[doc(hidden)]
pub mod packing;
mod regions;
mod search;
mod sight;
mod terrain;
mod text;
mod trace;
mod workspace;

pub use any_angle::{AnyAngleOptions, AnyAnglePath, AnyAngleSearch};
pub use cell::Cell;
pub use generate::MapKind;
pub use glam::DVec2;
pub use grid::Grid;
pub use motionlab_base::{Error, ErrorKind, Result};
pub use moves::Neighbors;
pub use regions::{NearestOptions, Regions};
pub use search::{Path, PathOptions, PathStatus, ReachOptions};
pub use text::{Format, Numbers, Scenario, TextMap};
pub use trace::{Area, SearchMethod, SearchStep, SearchTrace, TraceOptions};
pub use workspace::Workspace;
// For the crates that build on this one, and not part of its public interface.
#[doc(hidden)]
pub use {any_angle::StoredSearch, search::RegionForest, terrain::Terrain};

/// The cost of a cell that nothing enters.
pub const WALL: u8 = 255;
/// The cost that marks a goal for a flow field. Leaving such a cell costs 1.
pub const GOAL: u8 = 0;
/// The most cells in a grid.
pub const MAX_CELLS: usize = 4096 * 4096;
/// The most cells that [`Grid::reachable`] lists.
pub const MAX_REACHED: usize = 2048 * 2048;
/// The largest width, height or unit size.
pub const MAX_SIDE: usize = 16_384;
/// The longest text that is read, which holds the largest cost table in UTF-16.
pub const MAX_TEXT_BYTES: usize = 9 * MAX_CELLS;
