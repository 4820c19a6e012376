//! The rendered format of reritom's Pathfinder: JSON with a maze's blocks, its wall edges, and the view from
//! every open cell.

use crate::sight::{self, Range};
use crate::{Cell, Error, Maze, Result};
use serde::Deserialize;
use serde_json::value::RawValue;
use std::collections::BTreeMap;
use std::fmt::Write;

/// The most that a rendered maze may list: its cells, times the cells of the square round one view.
const MAX_LISTED_CELLS: u64 = 16_000_000;
/// An error quotes at most this many characters of a value.
const QUOTED_CHARS: usize = 40;

/// The members of a JSON object, each left as text so that the views, which are not needed, take no memory.
/// Of two members with one name the last counts, as in JavaScript.
type Members<'a> = BTreeMap<String, &'a RawValue>;

/// A part of a JSON document, with the name that errors give it.
struct Field<'a> {
    document: &'a str,
    name: &'a str,
    /// A slice of `document`; `None` if the member is missing.
    text: Option<&'a str>,
}

impl<'a> Field<'a> {
    fn member(&self, members: &Members<'a>, name: &'a str) -> Self {
        let key = name.rsplit('.').next().unwrap_or(name);
        Self { document: self.document, name, text: members.get(key).map(|value| value.get()) }
    }

    fn read<T: Deserialize<'a>>(&self) -> Option<T> {
        serde_json::from_str(self.text?).ok()
    }

    fn object(&self) -> Result<Members<'a>> {
        self.read().ok_or_else(|| self.refusal("an object"))
    }

    /// The standard library reads numbers exactly, which serde_json does only with large tables of its own.
    fn number(&self) -> Option<f64> {
        self.text?.parse().ok()
    }

    fn pair(&self) -> Option<[f64; 2]> {
        let [x, y] = self.read::<[&RawValue; 2]>()?.map(|item| item.get().parse().ok());
        Some([x?, y?])
    }

    fn side(&self) -> Result<usize> {
        let side = self.number().filter(|&side| side >= 1.0 && side.fract() == 0.0);
        side.map(|side| side as usize).ok_or_else(|| self.refusal("a whole number, 1 or more"))
    }

    fn refusal(&self, wanted: &str) -> Error {
        let Some(text) = self.text else {
            return Error::invalid(self.name, format_args!("must be {wanted}, but is missing"))
                .found_at(1, 1);
        };
        let quoted: String = text.chars().filter(|c| !c.is_control()).take(QUOTED_CHARS).collect();
        let before = &self.document[..text.as_ptr().addr() - self.document.as_ptr().addr()];
        let column = 1 + before.chars().rev().take_while(|&c| c != '\n').count();
        Error::invalid(self.name, format_args!("must be {wanted}, not {quoted}"))
            .found_at(1 + before.matches('\n').count(), column)
    }
}

fn syntax_error(json: &str, error: &serde_json::Error) -> Error {
    // serde_json counts columns in bytes, and ends its message with the place.
    let line = json.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
    let column = line.char_indices().take_while(|&(at, _)| at < error.column()).count();
    let message = error.to_string();
    let problem = message.split(" at line ").next().unwrap_or_default();
    Error::parse(error.line(), column.max(1), format_args!("json is not valid JSON ({problem})"))
}

/// Appends `item` to the JSON list or object that `json` leaves open.
fn append(json: &mut String, item: std::fmt::Arguments<'_>) {
    if !json.ends_with(['[', '{']) {
        json.push(',');
    }
    // Writing to a string cannot fail.
    _ = json.write_fmt(item);
}

impl Maze {
    /// Reads a rendered maze. Only its size and its blocks count: views are worked out when they are asked
    /// for, so that an edit leaves none stale.
    ///
    /// ```
    /// use motionlab_maze::{Maze, Origin};
    ///
    /// let maze = Maze::from_json(r#"{"dimensions": {"x": 3, "y": 2}, "blocks": [[1, 0]]}"#)?;
    /// assert_eq!(maze.to_text(Origin::TopLeft), "-x-\n---\n");
    /// assert_eq!(Maze::from_json(&maze.render_to_json(2.0)?)?, maze);
    /// # Ok::<(), motionlab_maze::Error>(())
    /// ```
    pub fn from_json(json: &str) -> Result<Self> {
        let whole: &RawValue = serde_json::from_str(json).map_err(|error| syntax_error(json, &error))?;
        let root = Field { document: json, name: "json", text: Some(whole.get()) };
        let members = root.object()?;
        let dimensions = root.member(&members, "json.dimensions").object()?;
        let width = root.member(&dimensions, "json.dimensions.x").side()?;
        let height = root.member(&dimensions, "json.dimensions.y").side()?;
        let blocks = root.member(&members, "json.blocks");
        let blocks: Vec<&RawValue> = blocks.read().ok_or_else(|| blocks.refusal("an array"))?;

        let mut maze = Self::new(width, height)?;
        let is_index = |value: f64, last: usize| value.fract() == 0.0 && (0.0..=last as f64).contains(&value);
        for (i, block) in blocks.into_iter().enumerate() {
            let block = Field { text: Some(block.get()), ..root };
            match block.pair() {
                // The original writes a text maze's first line one row past its last, where its bot never goes.
                Some([x, y]) if is_index(x, width - 1) && y == height as f64 => {}
                Some([x, y]) if is_index(x, width - 1) && is_index(y, height - 1) => {
                    maze.add_block(Cell::new(x as i32, y as i32))?;
                }
                _ => {
                    let named = Field { name: &format!("json.blocks[{i}]"), ..block };
                    return Err(named.refusal(&format!("an [x, y] pair inside the {width} × {height} maze")));
                }
            }
        }
        Ok(maze)
    }

    /// Writes a rendered maze: the size, the blocks, the open cells seen from each open cell, and the wall edges.
    pub fn render_to_json(&self, view_range: f64) -> Result<String> {
        let (grid, range) = (self.grid(), Range::new(view_range)?);
        if grid.costs().len() as u64 * range.window(grid) as u64 > MAX_LISTED_CELLS {
            let problem = format_args!(
                "could list more than {MAX_LISTED_CELLS} cells for this maze; use a shorter range, or to_text"
            );
            return Err(Error::limit("view_range", problem));
        }
        let (width, height) = (grid.width() as i32, grid.height() as i32);
        let cells = || (0..height).flat_map(|y| (0..width).map(move |x| Cell::new(x, y)));

        let mut json =
            format!(r#"{{"dimensions":{{"x":{width},"y":{height}}},"range":{},"blocks":["#, range.radius);
        for Cell { x, y } in cells().filter(|&cell| !grid.is_open(cell)) {
            append(&mut json, format_args!("[{x},{y}]"));
        }
        json.push_str(r#"],"positions":{"#);
        for eye in cells().filter(|&cell| grid.is_open(cell)) {
            append(&mut json, format_args!(r#""{},{}":["#, eye.x, eye.y));
            sight::look(grid, eye, range, |Cell { x, y }, is_open| {
                if is_open {
                    append(&mut json, format_args!("[{x},{y}]"));
                }
            });
            json.push(']');
        }
        json.push_str(r#"},"lines":["#);
        let level = self.wall_edges(height, width, |y, x| Cell::new(x, y));
        for [a, b] in level.into_iter().chain(self.wall_edges(width, height, Cell::new)) {
            append(&mut json, format_args!(r#"{{"a":[{},{}],"b":[{},{}]}}"#, a.x, a.y, b.x, b.y));
        }
        json.push_str("]}");
        Ok(json)
    }

    /// The longest straight runs of cell edges that have an open cell on just one side, along one family of grid
    /// lines. `corner` takes a line's number and a distance along it.
    fn wall_edges(&self, lines: i32, length: i32, corner: impl Fn(i32, i32) -> Cell) -> Vec<[Cell; 2]> {
        let mut runs = Vec::new();
        for line in 0..=lines {
            let mut start = None;
            for along in 0..=length {
                let end = corner(line, along);
                if self.grid().is_open(end) != self.grid().is_open(corner(line - 1, along)) {
                    start.get_or_insert(end);
                } else if let Some(start) = start.take() {
                    runs.push([start, end]);
                }
            }
        }
        runs
    }
}
