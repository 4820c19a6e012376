//! The binding of a grid: making, reading and editing it.

mod generate;
mod maps;
mod queries;

use crate::cells::size;
use crate::convert::Out;
use crate::error::Result;
use crate::guard::{Guarded, releases};
use motionlab_base::{Error, check};
use motionlab_grid::{Cell, Format, Grid, Neighbors};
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

fn cost(value: f64) -> motionlab_base::Result<u8> {
    Ok(check::whole("cost", value, 0.0, 255.0)? as u8)
}

#[wasm_bindgen]
pub enum GridFormat {
    Table = "table",
    Maze = "maze",
    MovingAi = "movingai",
}

#[wasm_bindgen]
pub struct CostGrid {
    /// Fields and crowds hold the inner cell too, so freeing the binding lets go of it and does not empty it.
    handle: Guarded<Rc<Guarded<Grid>>>,
    /// The revision that the grid had in the module that it came from.
    first_revision: f64,
}

releases!(CostGrid: handle);

impl From<Grid> for CostGrid {
    fn from(grid: Grid) -> Self {
        Rc::new(Guarded::new(grid)).into()
    }
}

impl From<Rc<Guarded<Grid>>> for CostGrid {
    fn from(grid: Rc<Guarded<Grid>>) -> Self {
        Self { handle: Guarded::new(grid), first_revision: 0.0 }
    }
}

impl CostGrid {
    /// The grid, for a field or a crowd to follow. A trap does not drop it, so take it after all that could trap.
    pub fn shared(&self) -> Result<Rc<Guarded<Grid>>> {
        Ok(self.handle.read()?.clone())
    }

    pub fn read<T>(&self, query: impl FnOnce(&Grid) -> Result<T>) -> Result<T> {
        query(&*self.handle.read()?.read()?)
    }

    fn edit(&self, edit: impl FnOnce(&mut Grid) -> motionlab_base::Result<()>) -> Result<()> {
        Ok(edit(&mut *self.handle.read()?.write()?)?)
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

    /// A copy of a grid in another module, whose revisions go on from that one's.
    pub fn moved(width: f64, height: f64, costs: Vec<u8>, revision: f64) -> Result<CostGrid> {
        Ok(Self { first_revision: revision, ..Self::new(width, height, Some(costs))? })
    }

    #[wasm_bindgen(js_name = toText)]
    pub fn to_text(&self, format: GridFormat) -> Result<String> {
        let format = match format {
            GridFormat::Maze => Format::Maze,
            GridFormat::MovingAi => Format::MovingAi,
            _ => Format::Table,
        };
        self.read(|grid| Ok(grid.to_text(format)))
    }

    pub fn width(&self) -> Result<usize> {
        self.read(|grid| Ok(grid.width()))
    }

    pub fn height(&self) -> Result<usize> {
        self.read(|grid| Ok(grid.height()))
    }

    pub fn revision(&self) -> Result<f64> {
        self.read(|grid| Ok(self.first_revision + grid.revision() as f64))
    }

    pub fn get(&self, x: f64, y: f64) -> Result<u8> {
        self.read(|grid| Ok(grid.get(grid.cell_at("", x, y)?)?))
    }

    pub fn set(&self, x: f64, y: f64, value: f64) -> Result<()> {
        self.edit(|grid| {
            let x = check::whole("x", x, 0.0, (grid.width() - 1) as f64)?;
            let y = check::whole("y", y, 0.0, (grid.height() - 1) as f64)?;
            grid.set(Cell::new(x as i32, y as i32), cost(value)?)
        })
    }

    pub fn fill(&self, from_x: f64, from_y: f64, to_x: f64, to_y: f64, value: f64) -> Result<()> {
        let whole = |name, at| check::whole(name, at, -1e9, 1e9).map(|at| at as i32);
        let from = Cell::new(whole("from.x", from_x)?, whole("from.y", from_y)?);
        let to = Cell::new(whole("to.x", to_x)?, whole("to.y", to_y)?);
        self.edit(|grid| cost(value).map(|cost| grid.fill(from, to, cost)))
    }

    pub fn costs(&self, out: &Out) -> Result<()> {
        self.read(|grid| {
            out.bytes(grid.costs(), 0);
            Ok(())
        })
    }

    #[wasm_bindgen(js_name = setCosts)]
    pub fn set_costs(&self, costs: &[u8]) -> Result<()> {
        self.edit(|grid| grid.set_costs(costs))
    }
}
