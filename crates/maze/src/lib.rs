//! A maze that reports what can be seen in it, and a bot that finds its way from those reports alone.
//!
//! The bot moves to any of 8 neighbours, and a diagonal move needs both side cells open.
//!
//! ```
//! use motionlab_maze::{Bot, Cell, Maze, Origin, Status, Strategy};
//!
//! let maze = Maze::from_text("--x--\n--x--\n-----", Origin::TopLeft)?;
//! let mut bot = Bot::new(Cell::new(0, 0), Cell::new(4, 0), Strategy::Replan)?;
//! while bot.status() == Status::Exploring {
//!     bot.run_round(&maze.surroundings(bot.position(), 2.0)?)?;
//! }
//! assert_eq!(bot.status(), Status::Arrived);
//! # Ok::<(), motionlab_maze::Error>(())
//! ```

mod bot;
mod maze;
mod rendered;
mod sight;

pub use bot::{Bot, Knowledge, Status, Strategy};
pub use maze::{Context, Maze, Origin};
pub use motionlab_base::{Error, ErrorKind, Result};
pub use motionlab_grid::{Cell, Grid, MapKind};

/// The most cells that one context may hold.
pub const MAX_CONTEXT_CELLS: usize = 2048 * 2048;
