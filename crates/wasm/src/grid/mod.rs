mod maps;

use crate::cells::size;
use crate::convert::{self, Out};
use crate::error::Result;
use crate::guard::Guarded;
use motionlab_base::{Error, check};
use motionlab_grid::{Cell, Format, Grid, MapKind, Neighbors, PathOptions};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

pub fn neighbors(count: f64) -> Result<Neighbors> {
    match count {
        4.0 => Ok(Neighbors::Four),
        8.0 => Ok(Neighbors::Eight),
        _ => {
            Err(Error::invalid("neighbors", format_args!("must be 4 or 8, not {}", check::Number(count)))
                .into())
        }
    }
}

/// The cells that hold these x, y pairs.
pub fn cells(grid: &Grid, name: &str, pairs: &[f64]) -> Result<Vec<Cell>> {
    let mut cells = Vec::with_capacity(pairs.len() / 2);
    for (i, &[x, y]) in pairs.as_chunks().0.iter().enumerate() {
        cells.push(grid.cell_at(format_args!("{name}[{i}]"), x, y)?);
    }
    Ok(cells)
}

fn cost(value: f64) -> Result<u8> {
    Ok(check::whole("cost", value, 0.0, 255.0)? as u8)
}

#[wasm_bindgen]
pub struct CostGrid {
    grid: Rc<Guarded<Grid>>,
    /// The latest path, until it has been read.
    path: Vec<Cell>,
    cost: f64,
    /// The revision that the grid had in the module that it came from.
    first_revision: f64,
}

impl From<Grid> for CostGrid {
    fn from(grid: Grid) -> Self {
        Self { grid: Rc::new(Guarded::new(grid)), path: Vec::new(), cost: 0.0, first_revision: 0.0 }
    }
}

#[cfg(feature = "flow")]
impl CostGrid {
    pub fn shared(&self) -> Result<Rc<Guarded<Grid>>> {
        Ok(self.grid.clone())
    }
}

#[wasm_bindgen]
impl CostGrid {
    #[wasm_bindgen(constructor)]
    pub fn new(width: f64, height: f64, costs: Option<Vec<u8>>) -> Result<CostGrid> {
        let [width, height] = size(width, height)?;
        Ok(match costs {
            Some(costs) => Grid::from_costs(width, height, costs)?,
            None => Grid::new(width, height)?,
        }
        .into())
    }

    /// `kind` counts in the order of `MapKind`. `scale` is its size or corridor, and `setting` its other field.
    pub fn generate(
        width: f64,
        height: f64,
        kind: u8,
        scale: f64,
        setting: f64,
        seed: f64,
    ) -> Result<CostGrid> {
        let [width, height] = size(width, height)?;
        let size = convert::count(if kind == 3 { "corridor" } else { "size" }, scale)?;
        let kind = match kind {
            0 => MapKind::Scatter { density: setting, size },
            1 => MapKind::Rooms { size, door: convert::count("door", setting)? },
            2 => MapKind::Caves { size },
            3 => MapKind::Maze { corridor: size, loops: setting },
            _ => MapKind::Rough { size, max_cost: check::whole("max_cost", setting, 1.0, 254.0)? as u8 },
        };
        Ok(Grid::generate(width, height, kind, convert::seed(seed)?)?.into())
    }

    #[wasm_bindgen(js_name = toText)]
    pub fn to_text(&self, format: usize) -> Result<String> {
        Ok(self.grid.read()?.to_text([Format::Table, Format::Maze, Format::MovingAi][format % 3]))
    }

    pub fn width(&self) -> Result<usize> {
        Ok(self.grid.read()?.width())
    }

    pub fn height(&self) -> Result<usize> {
        Ok(self.grid.read()?.height())
    }

    pub fn revision(&self) -> Result<f64> {
        Ok(self.first_revision + self.grid.read()?.revision() as f64)
    }

    /// A copy of a grid in another module, whose revisions go on from that one's.
    pub fn moved(width: f64, height: f64, costs: Vec<u8>, revision: f64) -> Result<CostGrid> {
        Ok(Self { first_revision: revision, ..Self::new(width, height, Some(costs))? })
    }

    pub fn get(&self, x: f64, y: f64) -> Result<u8> {
        let grid = self.grid.read()?;
        Ok(grid.get(grid.cell_at("", x, y)?)?)
    }

    pub fn set(&self, x: f64, y: f64, value: f64) -> Result<()> {
        let x = check::whole("x", x, 0.0, (self.width()? - 1) as f64)?;
        let y = check::whole("y", y, 0.0, (self.height()? - 1) as f64)?;
        Ok(self.grid.write()?.set(Cell::new(x as i32, y as i32), cost(value)?)?)
    }

    pub fn fill(&self, x0: f64, y0: f64, x1: f64, y1: f64, value: f64) -> Result<()> {
        let whole = |name, at| check::whole(name, at, -1e9, 1e9).map(|at| at as i32);
        let from = Cell::new(whole("from.x", x0)?, whole("from.y", y0)?);
        self.grid.write()?.fill(from, Cell::new(whole("to.x", x1)?, whole("to.y", y1)?), cost(value)?);
        Ok(())
    }

    pub fn costs(&self, out: &Out) -> Result<()> {
        self.grid.read().map(|grid| out.bytes(grid.costs(), 0))
    }

    #[wasm_bindgen(js_name = setCosts)]
    pub fn set_costs(&self, costs: &[u8]) -> Result<()> {
        Ok(self.grid.write()?.set_costs(costs)?)
    }

    #[wasm_bindgen(js_name = lineOfSight)]
    pub fn line_of_sight(&self, x0: f64, y0: f64, x1: f64, y1: f64) -> Result<bool> {
        let grid = self.grid.read()?;
        Ok(grid.line_of_sight(grid.cell_at("from", x0, y0)?, grid.cell_at("to", x1, y1)?)?)
    }

    /// Each list holds x, y pairs.
    #[wasm_bindgen(js_name = wouldBlock)]
    pub fn would_block(&self, walls: &[f64], starts: &[f64], goals: &[f64]) -> Result<bool> {
        let read = |name, pairs| cells(&*self.grid.read()?, name, pairs);
        let (walls, starts, goals) = (read("cells", walls)?, read("starts", starts)?, read("goals", goals)?);
        Ok(self.grid.read()?.would_block(&walls, &starts, &goals)?)
    }

    /// Returns eight times the number of cells, plus the status in the order of `PathStatus`.
    #[wasm_bindgen(js_name = findPath)]
    #[expect(clippy::too_many_arguments, reason = "an array would cost a short query a third of its time")]
    pub fn find_path(
        &mut self,
        x0: f64,
        y0: f64,
        x1: f64,
        y1: f64,
        neighbor_count: f64,
        nearest: bool,
        unit_size: f64,
    ) -> Result<usize> {
        let (grid, unit_size) = (self.grid.read()?, convert::count("unit_size", unit_size)?);
        let options = PathOptions { neighbors: neighbors(neighbor_count)?, nearest, unit_size };
        let path = grid.find_path(grid.cell_at("start", x0, y0)?, grid.cell_at("goal", x1, y1)?, options)?;
        (self.path, self.cost) = (path.cells, path.cost);
        Ok(8 * self.path.len() + path.status as usize)
    }

    /// Writes the cells of the latest path, each as y × 65,536 + x, and returns its cost.
    #[wasm_bindgen(js_name = takePath)]
    pub fn take_path(&mut self, out: &Out) -> f64 {
        let packed: Vec<_> = self.path.iter().map(|cell| (cell.y << 16 | cell.x) as u32).collect();
        out.words(&packed, 0);
        self.path = Vec::new();
        self.cost
    }
}
