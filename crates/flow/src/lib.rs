//! Flow fields, which lead from every cell of a grid to the nearest goal, and crowds that follow them.
//!
//! A [`Field`] and a crowd of [`Agents`] are plain data, and are given their [`Grid`] in each call that needs it.
//! Those that follow one field are a group, whose number is the field's place in the list given to a step.
//!
//! ```
//! use motionlab_flow::{AgentOptions, Agents, Cell, CrowdOptions, Field, FieldOptions, Grid};
//!
//! let mut grid = Grid::parse("....\n.##.\n....")?;
//! let mut fields = [Field::new(&grid, Some(&[Cell::new(3, 2)]), FieldOptions::default())?];
//! let mut crowd = Agents::new(&grid, CrowdOptions::default())?;
//! crowd.spawn(&grid, (0, &fields[0]), 10, AgentOptions::default())?;
//! grid.set(Cell::new(3, 1), 255)?; // The step repairs the field.
//! crowd.step(&grid, &mut fields, 10.0)?;
//! assert_eq!((crowd.count(), crowd.arrived()), (0, 10));
//! # Ok::<(), motionlab_flow::Error>(())
//! ```

// The helpers of the inner loops are `#[inline]`, which makes a build without LTO about twice as fast.

mod crowd;
mod field;
mod recall;
mod roster;
mod shared;
mod world;

pub use crowd::{Agent, AgentOptions, Agents, CrowdOptions, Edit, Nearest, OnArrive};
pub use field::{Field, FieldOptions, FieldSettings};
pub use glam::DVec2;
pub use motionlab_base::{Error, ErrorKind, Result};
pub use motionlab_grid::{Cell, Grid, Neighbors};
#[allow(deprecated)]
pub use shared::{Change, Crowd, FlowField, SharedGrid};
pub use world::CrowdWorld;
// For callers that share grids and fields through handles, and not part of the public interface.
#[doc(hidden)]
pub use {
    crowd::snapshot::Snapshot,
    field::snapshot::{Likeness, StoredField},
    recall::{Recall, SnapshotLog},
    roster::Roster,
};

/// The most agents in a crowd at one time.
pub const MAX_AGENTS: usize = 2_000_000;
/// The most fields that a crowd follows at one time.
pub const MAX_GROUPS: usize = 1 << 15;
/// The smallest radius of an agent, in cells.
pub const MIN_RADIUS: f64 = 0.001;
/// The largest radius of an agent, in cells.
pub const MAX_RADIUS: f64 = 64.0;
/// The highest speed of an agent, in cells a second.
pub const MAX_SPEED: f64 = 10_000.0;
/// The longest time gap, in seconds.
pub const MAX_TIME_GAP: f64 = 10.0;
/// The most bytes of memory that the fields of a snapshot may need.
pub const MAX_SNAPSHOT_MEMORY: u64 = 1 << 31;
/// The group number of an agent that follows no field.
pub const NO_GROUP: u16 = u16::MAX;

/// The first `len` places of an output array.
fn room<T>(out: &mut [T], len: usize) -> Result<&mut [T]> {
    let given = out.len();
    out.get_mut(..len)
        .ok_or_else(|| Error::invalid("out", format_args!("must hold {len} values, not {given}")))
}

/// Refuses a grid or a field that cannot be the one for which something of `size` was made.
fn check_size(name: &str, given: [usize; 2], size @ [width, height]: [usize; 2]) -> Result<()> {
    if given == size {
        return Ok(());
    }
    Err(Error::invalid(name, format_args!("must be {width} × {height}, not {} × {}", given[0], given[1])))
}
