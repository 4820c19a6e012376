//! Reading and writing grids as text.

mod brackets;
mod drawing;
mod foreign;
mod lattice;
mod lines;
mod map;
mod moving_ai;
mod rows;
mod scenario;
mod symbols;
mod table;

use crate::{Error, Grid, Result, WALL};
use lines::decode;
pub use map::{Numbers, TextMap};
pub use scenario::Scenario;
use std::fmt::Write;
use std::str::FromStr;

/// A way to write a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A Moving AI `.map`, with `.` and `@`. It keeps only the walls.
    MovingAi,
    /// A text maze, with `-` and `x`. It keeps only the walls.
    Maze,
    /// Costs with commas between them. It keeps everything.
    Table,
}

impl Grid {
    /// Reads a Moving AI map, a text maze or a table of costs, told apart by content. The first row is y = 0.
    /// [`TextMap::read`] also takes tables whose numbers are not costs.
    ///
    /// ```
    /// use motionlab_grid::Grid;
    ///
    /// assert_eq!(Grid::parse("Level one\r\n1;255\r\n5;0\r\n")?.costs(), [1, 255, 5, 0]);
    /// let error = Grid::parse("--x\n-?-").unwrap_err();
    /// assert!(error.to_string().starts_with("line 2, column 2:"));
    /// # Ok::<(), motionlab_grid::Error>(())
    /// ```
    pub fn parse(input: impl AsRef<[u8]>) -> Result<Self> {
        decode(input.as_ref())?.parse()
    }

    /// The grid as text that [`parse`](Self::parse) reads.
    pub fn to_text(&self, format: Format) -> String {
        let mut text = match format {
            Format::MovingAi => {
                format!("type octile\nheight {}\nwidth {}\nmap\n", self.height(), self.width())
            }
            Format::Table if table::is_ambiguous(self.width(), self.costs()) => {
                format!("{}\n", table::COSTS_TITLE)
            }
            Format::Maze | Format::Table => String::new(),
        };
        for row in self.costs().chunks(self.width()) {
            for &cost in row {
                match format {
                    Format::MovingAi => text.push(if cost == WALL { '@' } else { '.' }),
                    Format::Maze => text.push(if cost == WALL { 'x' } else { '-' }),
                    Format::Table => _ = write!(text, "{cost},"),
                }
            }
            // A lone column keeps its comma, or `101` could be taken for three cells.
            if format == Format::Table && row.len() > 1 {
                text.pop();
            }
            text.push('\n');
        }
        text
    }
}

/// [`Grid::parse`] for text that has been decoded already.
impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(TextMap::read(text, &Numbers::Unstated)?.grid)
    }
}
