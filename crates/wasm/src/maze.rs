use crate::cells;
use crate::convert::{self, Out, Writer};
use crate::error::Result;
use motionlab_base::check;
use motionlab_grid::{MAX_SIDE, PathOptions};
use motionlab_maze::{Bot, Cell, Grid, MAX_CONTEXT_CELLS, MapKind, Maze, Origin, Strategy};
use wasm_bindgen::prelude::*;

// A choice crosses as its index in one of these.
const ORIGINS: [Origin; 2] = [Origin::TopLeft, Origin::BottomLeft];
const STRATEGIES: [Strategy; 2] = [Strategy::Replan, Strategy::Heuristic];

/// A cell crosses as x in the low 15 bits and y in the next 15.
#[derive(Clone, Copy)]
struct Packed(u32);

/// The bit that marks a block in a context.
const BLOCK: u32 = 1 << 30;

impl From<Packed> for Cell {
    fn from(Packed(bits): Packed) -> Self {
        Self::new((bits & 0x7fff) as i32, (bits >> 15) as i32)
    }
}

fn pack(Cell { x, y }: Cell) -> u32 {
    (y << 15 | x) as u32
}

/// A cell of a maze of this size. The errors name `{prefix}x` or `{prefix}y`.
fn cell(prefix: &str, x: f64, y: f64, size: Option<(usize, usize)>) -> Result<Cell> {
    let (width, height) = size.unwrap_or((MAX_SIDE, MAX_SIDE));
    let x = check::whole(format_args!("{prefix}x"), x, 0.0, (width - 1) as f64)?;
    let y = check::whole(format_args!("{prefix}y"), y, 0.0, (height - 1) as f64)?;
    Ok(Cell::new(x as i32, y as i32))
}

/// Writes a value for each cell, row by row.
fn fill(out: &Out, (width, height): (usize, usize), value: &dyn Fn(Cell) -> f64) {
    let mut writer = Writer::new(out);
    for i in 0..width * height {
        writer.push(&[value(Cell::new((i % width) as i32, (i / width) as i32))]);
    }
}

#[wasm_bindgen]
pub struct RawMaze(Maze);

#[wasm_bindgen]
impl RawMaze {
    #[wasm_bindgen(constructor)]
    pub fn new(width: f64, height: f64) -> Result<RawMaze> {
        let [width, height] = cells::size(width, height)?;
        Ok(Self(Maze::new(width, height)?))
    }

    #[wasm_bindgen(js_name = fromText)]
    pub fn from_text(input: &str, origin: usize) -> Result<RawMaze> {
        let mut grid: Grid = input.parse()?;
        if ORIGINS[origin] == Origin::BottomLeft {
            grid.flip_rows();
        }
        Ok(Self(grid.into()))
    }

    /// `kind` is 0 for corridors, 1 for rooms, 2 for caves and 3 for scattered blocks.
    pub fn generate(
        width: f64,
        height: f64,
        kind: u8,
        size: f64,
        loops: f64,
        density: f64,
        seed: f64,
    ) -> Result<RawMaze> {
        let size = check::whole("size", size, 1.0, MAX_SIDE as f64)? as usize;
        let kind = match kind {
            0 => MapKind::Maze { corridor: size, loops },
            1 => MapKind::Rooms { size, door: 1 },
            2 => MapKind::Caves { size },
            _ => MapKind::Scatter { density, size },
        };
        let [width, height] = cells::size(width, height)?;
        Ok(Self(Grid::generate(width, height, kind, convert::seed(seed)?)?.into()))
    }

    pub fn width(&self) -> usize {
        self.0.grid().width()
    }

    pub fn height(&self) -> usize {
        self.0.grid().height()
    }

    #[wasm_bindgen(js_name = setBlock)]
    pub fn set_block(&mut self, x: f64, y: f64, is_block: bool) -> Result<()> {
        let cell = cell("", x, y, Some((self.width(), self.height())))?;
        Ok(if is_block { self.0.add_block(cell) } else { self.0.remove_block(cell) }?)
    }

    #[wasm_bindgen(js_name = isBlock)]
    pub fn is_block(&self, x: f64, y: f64) -> Result<bool> {
        Ok(!self.0.grid().is_open(self.0.grid().cell_at("", x, y)?))
    }

    pub fn cells(&self, out: &Out) {
        fill(out, (self.width(), self.height()), &|cell| f64::from(!self.0.grid().is_open(cell)));
    }

    pub fn surroundings(&self, x: f64, y: f64, view_range: f64) -> Result<Vec<u32>> {
        let (position, mut seen) = (self.0.grid().cell_at("position", x, y)?, Vec::with_capacity(128));
        let report = &mut |cell, is_open| seen.push(pack(cell) | if is_open { 0 } else { BLOCK });
        self.0.look(position, view_range, report)?;
        Ok(seen)
    }

    #[wasm_bindgen(js_name = fullContext)]
    pub fn full_context(&self) -> Result<Vec<u32>> {
        let cells = self.width() * self.height();
        let mut seen = Vec::with_capacity(if cells <= MAX_CONTEXT_CELLS { cells } else { 0 });
        self.0.look_everywhere(|cell, is_open| seen.push(pack(cell) | if is_open { 0 } else { BLOCK }))?;
        Ok(seen)
    }

    #[wasm_bindgen(js_name = shortestDistance)]
    pub fn shortest_distance(&self, from_x: f64, from_y: f64, to_x: f64, to_y: f64) -> Result<f64> {
        let grid = self.0.grid();
        let (from, to) = (grid.cell_at("from", from_x, from_y)?, grid.cell_at("to", to_x, to_y)?);
        Ok(grid.find_path(from, to, PathOptions::default())?.cost)
    }

    #[wasm_bindgen(js_name = toText)]
    pub fn to_text(&self, origin: usize) -> String {
        self.0.to_text(ORIGINS[origin])
    }
}

#[wasm_bindgen]
pub struct RawBot(Bot);

#[wasm_bindgen]
impl RawBot {
    #[wasm_bindgen(constructor)]
    pub fn new(x: f64, y: f64, to_x: f64, to_y: f64, strategy: usize) -> Result<RawBot> {
        let (position, destination) =
            (cell("position.", x, y, None)?, cell("destination.", to_x, to_y, None)?);
        Ok(Self(Bot::new(position, destination, STRATEGIES[strategy])?))
    }

    /// The first `open` of `cells` are the surroundings, and the rest are blocks.
    #[wasm_bindgen(js_name = runRound)]
    pub fn run_round(&mut self, width: f64, height: f64, cells: Vec<u32>, open: usize) -> Result<u32> {
        let size = (convert::count("context.width", width)?, convert::count("context.height", height)?);
        let cells: Vec<Packed> = cells.into_iter().map(Packed).collect();
        Ok(pack(self.0.run_round_on(size, &cells[..open], &cells[open..])?))
    }

    #[wasm_bindgen(js_name = setDestination)]
    pub fn set_destination(&mut self, x: f64, y: f64) -> Result<()> {
        Ok(self.0.set_destination(cell("destination.", x, y, self.0.size())?)?)
    }

    pub fn position(&self) -> u32 {
        pack(self.0.position())
    }

    pub fn destination(&self) -> u32 {
        pack(self.0.destination())
    }

    pub fn status(&self) -> u8 {
        self.0.status() as u8
    }

    pub fn distance(&self) -> f64 {
        self.0.distance()
    }

    pub fn aim(&self) -> Option<u32> {
        self.0.aim().map(pack)
    }

    pub fn route(&self) -> Vec<u32> {
        self.0.route().into_iter().map(pack).collect()
    }

    #[wasm_bindgen(js_name = cellCount)]
    pub fn cell_count(&self) -> usize {
        self.0.size().map_or(0, |(width, height)| width * height)
    }

    /// `layer` is 0 for knowledge, 1 for static scores, 2 for dynamic scores and 3 for costs to go.
    pub fn layer(&self, layer: u8, out: &Out) {
        let value = |cell| match layer {
            0 => Some(f64::from(self.0.knowledge(cell) as u8)),
            1 => self.0.static_score(cell),
            2 => self.0.dynamic_score(cell),
            _ => self.0.cost_to_go(cell),
        };
        fill(out, self.0.size().unwrap_or_default(), &|cell| value(cell).unwrap_or(f64::INFINITY));
    }
}
