use crate::cells;
use crate::convert::{self, Out, Writer};
use crate::error::{Result, Thrown};
use crate::guard::{Guarded, releases};
use motionlab_base::{Error, ErrorKind, check};
use motionlab_grid::{MAX_SIDE, PathOptions, WALL};
use motionlab_maze::{Bot, Cell, Grid, MAX_CONTEXT_CELLS, MapKind, Maze, Origin, Status, Strategy};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

/// A cell crosses as one word, with x in the low 15 bits and y in the next 15, since a context holds thousands.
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

fn pack_seen(cell: Cell, is_open: bool) -> u32 {
    pack(cell) | if is_open { 0 } else { BLOCK }
}

/// A cell of a maze of this size. The errors name `{prefix}x` or `{prefix}y`.
fn cell(prefix: &str, x: f64, y: f64, size: Option<(usize, usize)>) -> Result<Cell> {
    let (width, height) = size.unwrap_or((MAX_SIDE, MAX_SIDE));
    let x = check::whole(format_args!("{prefix}x"), x, 0.0, (width - 1) as f64)?;
    let y = check::whole(format_args!("{prefix}y"), y, 0.0, (height - 1) as f64)?;
    Ok(Cell::new(x as i32, y as i32))
}

/// A limit's message may advise another method, which JavaScript knows by another name.
fn rename_advice(error: Error, [rust, javascript]: [&str; 2]) -> Thrown {
    if error.kind() != ErrorKind::Limit {
        return error.into();
    }
    let problem = error.to_string()[error.name().len()..].trim_start().replace(rust, javascript);
    Error::limit(error.name(), problem).into()
}

#[derive(Deserialize)]
#[serde(remote = "Origin", rename_all = "kebab-case")]
enum OriginByName {
    TopLeft,
    BottomLeft,
}

#[derive(Deserialize)]
struct TextOptions {
    #[serde(default, with = "OriginByName")]
    origin: Origin,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    #[default]
    Maze,
    Rooms,
    Caves,
    Scatter,
}

#[derive(Deserialize)]
#[serde(default)]
struct GenerateOptions {
    kind: Kind,
    size: Option<f64>,
    loops: f64,
    density: f64,
    seed: f64,
}

impl Default for GenerateOptions {
    fn default() -> Self {
        Self { kind: Kind::default(), size: None, loops: 0.0, density: 0.25, seed: 1.0 }
    }
}

#[wasm_bindgen]
pub struct RawMaze(Guarded<Maze>);
releases!(RawMaze: 0);

#[wasm_bindgen]
impl RawMaze {
    #[wasm_bindgen(constructor)]
    pub fn new(width: f64, height: f64) -> Result<RawMaze> {
        let [width, height] = cells::size(width, height)?;
        Ok(Self(Guarded::new(Maze::new(width, height)?)))
    }

    #[wasm_bindgen(js_name = fromText)]
    pub fn from_text(input: &str, options: &JsValue) -> Result<RawMaze> {
        let TextOptions { origin } = convert::options(options)?;
        let mut grid = cells::read_map(input, options)?.grid;
        if origin == Origin::BottomLeft {
            grid.flip_rows();
        }
        Ok(Self(Guarded::new(grid.into())))
    }

    #[wasm_bindgen(js_name = fromJson)]
    pub fn from_json(json: &str) -> Result<RawMaze> {
        Ok(Self(Guarded::new(Maze::from_json(json)?)))
    }

    pub fn generate(width: f64, height: f64, options: &JsValue) -> Result<RawMaze> {
        let GenerateOptions { kind, size, loops, density, seed } = convert::options(options)?;
        let size = size.map(|size| check::whole("size", size, 1.0, MAX_SIDE as f64)).transpose()?;
        let size_or = |default: usize| size.map_or(default, |size| size as usize);
        let kind = match kind {
            Kind::Maze => MapKind::Maze { corridor: size_or(1), loops },
            Kind::Rooms => MapKind::Rooms { size: size_or(6), door: 1 },
            Kind::Caves => MapKind::Caves { size: size_or(6) },
            Kind::Scatter => MapKind::Scatter { density, size: size_or(1) },
        };
        let [width, height] = cells::size(width, height)?;
        Ok(Self(Guarded::new(Grid::generate(width, height, kind, convert::seed(seed)?)?.into())))
    }

    pub fn width(&self) -> Result<usize> {
        Ok(self.0.read()?.grid().width())
    }

    pub fn height(&self) -> Result<usize> {
        Ok(self.0.read()?.grid().height())
    }

    #[wasm_bindgen(js_name = addBlock)]
    pub fn add_block(&self, x: f64, y: f64) -> Result<()> {
        let cell = cell("", x, y, Some((self.width()?, self.height()?)))?;
        Ok(self.0.write()?.add_block(cell)?)
    }

    #[wasm_bindgen(js_name = removeBlock)]
    pub fn remove_block(&self, x: f64, y: f64) -> Result<()> {
        let cell = cell("", x, y, Some((self.width()?, self.height()?)))?;
        Ok(self.0.write()?.remove_block(cell)?)
    }

    #[wasm_bindgen(js_name = isBlock)]
    pub fn is_block(&self, x: f64, y: f64) -> Result<bool> {
        let maze = self.0.read()?;
        Ok(!maze.grid().is_open(maze.grid().cell_at("", x, y)?))
    }

    pub fn cells(&self, out: &Out) -> Result<()> {
        let mut writer = Writer::new(out);
        self.0.read()?.grid().costs().iter().for_each(|&cost| writer.push(&[f64::from(cost == WALL)]));
        Ok(())
    }

    pub fn surroundings(&self, x: f64, y: f64, view_range: f64) -> Result<Vec<u32>> {
        let (maze, mut seen) = (self.0.read()?, Vec::with_capacity(128));
        let position = maze.grid().cell_at("position", x, y)?;
        maze.look(position, view_range, |cell, is_open| seen.push(pack_seen(cell, is_open)))?;
        Ok(seen)
    }

    #[wasm_bindgen(js_name = fullContext)]
    pub fn full_context(&self) -> Result<Vec<u32>> {
        let maze = self.0.read()?;
        let cells = maze.grid().costs().len();
        let mut seen = Vec::with_capacity(if cells <= MAX_CONTEXT_CELLS { cells } else { 0 });
        maze.look_everywhere(|cell, is_open| seen.push(pack_seen(cell, is_open)))
            .map_err(|error| rename_advice(error, ["surroundings", "getSurroundings"]))?;
        Ok(seen)
    }

    #[wasm_bindgen(js_name = shortestDistance)]
    pub fn shortest_distance(&self, from_x: f64, from_y: f64, to_x: f64, to_y: f64) -> Result<f64> {
        let maze = self.0.read()?;
        let grid = maze.grid();
        let (from, to) = (grid.cell_at("from", from_x, from_y)?, grid.cell_at("to", to_x, to_y)?);
        Ok(grid.find_path(from, to, PathOptions::default())?.cost)
    }

    /// Two cells, or none.
    #[wasm_bindgen(js_name = farEnds)]
    pub fn far_ends(&self, x: f64, y: f64) -> Result<Vec<u32>> {
        Ok(self.0.read()?.far_ends([x, y])?.into_iter().flatten().map(pack).collect())
    }

    #[wasm_bindgen(js_name = toText)]
    pub fn to_text(&self, options: &JsValue) -> Result<String> {
        Ok(self.0.read()?.to_text(convert::options::<TextOptions>(options)?.origin))
    }

    #[wasm_bindgen(js_name = renderToJson)]
    pub fn render_to_json(&self, view_range: f64) -> Result<String> {
        self.0.read()?.render_to_json(view_range).map_err(|error| rename_advice(error, ["to_text", "toText"]))
    }
}

#[derive(Deserialize)]
#[serde(remote = "Strategy", rename_all = "lowercase")]
enum StrategyByName {
    Replan,
    Heuristic,
}

#[derive(Deserialize)]
struct BotOptions {
    #[serde(default, with = "StrategyByName")]
    strategy: Strategy,
}

#[wasm_bindgen]
pub struct RawBot(Guarded<Bot>);
releases!(RawBot: 0);

#[wasm_bindgen]
pub enum RawBotStatus {
    Exploring = "exploring",
    Arrived = "arrived",
    Unreachable = "unreachable",
}

impl RawBot {
    /// Writes a value for each cell, row by row, with Infinity where there is none.
    fn write_map(&self, out: &Out, value: impl Fn(&Bot, Cell) -> Option<f64>) -> Result<()> {
        let (bot, mut writer) = (self.0.read()?, Writer::new(out));
        let (width, height) = bot.size().unwrap_or_default();
        for y in 0..height as i32 {
            for x in 0..width as i32 {
                writer.push(&[value(&bot, Cell::new(x, y)).unwrap_or(f64::INFINITY)]);
            }
        }
        Ok(())
    }
}

#[wasm_bindgen]
impl RawBot {
    #[wasm_bindgen(constructor)]
    pub fn new(x: f64, y: f64, to_x: f64, to_y: f64, options: &JsValue) -> Result<RawBot> {
        let BotOptions { strategy } = convert::options(options)?;
        let (position, destination) =
            (cell("position.", x, y, None)?, cell("destination.", to_x, to_y, None)?);
        Ok(Self(Guarded::new(Bot::new(position, destination, strategy)?)))
    }

    #[wasm_bindgen(js_name = fromSnapshot)]
    pub fn from_snapshot(snapshot: &[u8]) -> Result<RawBot> {
        Ok(Self(Guarded::new(Bot::from_snapshot(snapshot)?)))
    }

    pub fn snapshot(&self) -> Result<Vec<u8>> {
        Ok(self.0.read()?.snapshot())
    }

    /// The first `open` of `cells` are the surroundings, and the rest are blocks.
    #[wasm_bindgen(js_name = runRound)]
    pub fn run_round(&self, width: f64, height: f64, cells: Vec<u32>, open: usize) -> Result<u32> {
        let size = (convert::count("context.width", width)?, convert::count("context.height", height)?);
        let cells: Vec<Packed> = cells.into_iter().map(Packed).collect();
        Ok(pack(self.0.write()?.run_round_on(size, &cells[..open], &cells[open..])?))
    }

    #[wasm_bindgen(js_name = setDestination)]
    pub fn set_destination(&self, x: f64, y: f64) -> Result<()> {
        let destination = cell("destination.", x, y, self.0.read()?.size())?;
        Ok(self.0.write()?.set_destination(destination)?)
    }

    pub fn position(&self) -> Result<u32> {
        Ok(pack(self.0.read()?.position()))
    }

    pub fn destination(&self) -> Result<u32> {
        Ok(pack(self.0.read()?.destination()))
    }

    pub fn status(&self) -> Result<RawBotStatus> {
        Ok(match self.0.read()?.status() {
            Status::Exploring => RawBotStatus::Exploring,
            Status::Arrived => RawBotStatus::Arrived,
            Status::Unreachable => RawBotStatus::Unreachable,
        })
    }

    #[wasm_bindgen(js_name = isThinking)]
    pub fn is_thinking(&self) -> Result<bool> {
        Ok(self.0.read()?.is_thinking())
    }

    pub fn distance(&self) -> Result<f64> {
        Ok(self.0.read()?.distance())
    }

    pub fn aim(&self) -> Result<Option<u32>> {
        Ok(self.0.read()?.aim().map(pack))
    }

    pub fn route(&self) -> Result<Vec<u32>> {
        Ok(self.0.read()?.route().into_iter().map(pack).collect())
    }

    #[wasm_bindgen(js_name = cellCount)]
    pub fn cell_count(&self) -> Result<usize> {
        Ok(self.0.read()?.size().map_or(0, |(width, height)| width * height))
    }

    #[wasm_bindgen(js_name = knownCells)]
    pub fn known_cells(&self, out: &Out) -> Result<()> {
        self.write_map(out, |bot, cell| Some(f64::from(bot.knowledge(cell) as u8)))
    }

    #[wasm_bindgen(js_name = staticScores)]
    pub fn static_scores(&self, out: &Out) -> Result<()> {
        self.write_map(out, Bot::static_score)
    }

    #[wasm_bindgen(js_name = dynamicScores)]
    pub fn dynamic_scores(&self, out: &Out) -> Result<()> {
        self.write_map(out, Bot::dynamic_score)
    }

    #[wasm_bindgen(js_name = costsToGo)]
    pub fn costs_to_go(&self, out: &Out) -> Result<()> {
        self.write_map(out, Bot::cost_to_go)
    }
}
