use crate::convert::{self, Out};
use crate::error::Result;
use crate::grid::{self, CostGrid};
use crate::guard::{Guarded, releases};
use motionlab_flow::{Cell, Field, FieldSettings, Grid};
use serde::Deserialize;
use std::cell::Ref;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Options {
    neighbors: Option<f64>,
    smooth: Option<bool>,
    unit_size: Option<f64>,
    nearest: Option<bool>,
    radius: Option<f64>,
    gradual: Option<bool>,
    congestion: Option<bool>,
}

impl Options {
    fn settings(self) -> Result<FieldSettings> {
        let mut settings = FieldSettings::default();
        settings.neighbors = self.neighbors.map_or(Ok(settings.neighbors), grid::neighbors)?;
        settings.unit_size =
            self.unit_size.map_or(Ok(settings.unit_size), |size| convert::count("unit_size", size))?;
        settings.smooth = self.smooth.unwrap_or(settings.smooth);
        settings.nearest = self.nearest.unwrap_or(settings.nearest);
        settings.radius = self.radius.unwrap_or(settings.radius);
        settings.gradual = self.gradual.unwrap_or(settings.gradual);
        settings.congestion = self.congestion.unwrap_or(settings.congestion);
        Ok(settings)
    }
}

/// A field, as its binding and the crowds that follow it share it.
///
/// A trap in a repair would lose the field for all of them, so its goals and settings are kept to make it again.
pub struct SharedField {
    pub grid: Rc<Guarded<Grid>>,
    settings: FieldSettings,
    goals: Guarded<Option<Vec<Cell>>>,
    /// The outer cell is written only to replace an inner one that was lost.
    field: Guarded<Guarded<Field>>,
}

impl SharedField {
    fn make(grid: &Grid, goals: Option<&[Cell]>, settings: FieldSettings) -> Result<Guarded<Field>> {
        let cells = (grid.width() + 2) * (grid.height() + 2);
        let parts = [
            (true, 11),
            (settings.smooth, 4),
            (settings.gradual, 11),
            (settings.radius > 0.0 || settings.congestion, 1),
        ];
        convert::check_room(
            "grid",
            parts.map(|(is_used, bytes)| usize::from(is_used) * bytes * cells).iter().sum(),
        )?;
        Ok(Guarded::new(Field::new(grid, goals, settings)?))
    }

    /// The cell that holds the field, which is made again if it was lost.
    pub fn cell(&self) -> Result<Ref<'_, Guarded<Field>>> {
        if self.field.read()?.read().is_err() {
            self.field.read()?.release();
            let field = Self::make(&*self.grid.read()?, self.goals.read()?.as_deref(), self.settings)?;
            *self.field.write()? = field;
        }
        self.field.read()
    }

    pub fn catch_up(&self) -> Result<()> {
        self.query(|_, _| Ok(()))
    }

    /// Answers a query from the field, once that has caught up with the grid.
    pub fn query<T>(&self, query: impl FnOnce(&Field, &Grid) -> motionlab_base::Result<T>) -> Result<T> {
        let (cell, grid) = (self.cell()?, self.grid.read()?);
        cell.write()?.catch_up(&grid)?;
        Ok(query(&*cell.read()?, &grid)?)
    }
}

#[wasm_bindgen]
pub struct FieldHandle(Guarded<Rc<SharedField>>);
releases!(FieldHandle: 0);

impl FieldHandle {
    pub fn shared(&self) -> Result<Ref<'_, Rc<SharedField>>> {
        self.0.read()
    }
}

#[wasm_bindgen]
impl FieldHandle {
    /// `goals` holds x, y pairs.
    #[wasm_bindgen(constructor)]
    pub fn new(
        on: &CostGrid,
        goals: Option<Vec<f64>>,
        #[wasm_bindgen(unchecked_param_type = "object")] options: JsValue,
    ) -> Result<FieldHandle> {
        let grid = on.shared()?;
        let goals = goals.map(|pairs| grid::cells(&*grid.read()?, "goals", &pairs)).transpose()?;
        let settings = convert::options::<Options>(options)?.settings()?;
        let field = Guarded::new(SharedField::make(&*grid.read()?, goals.as_deref(), settings)?);
        Ok(Self(Guarded::new(Rc::new(SharedField { grid, settings, goals: Guarded::new(goals), field }))))
    }

    #[wasm_bindgen(js_name = cellCount)]
    pub fn cell_count(&self) -> Result<usize> {
        Ok(self.shared()?.grid.read()?.costs().len())
    }

    #[wasm_bindgen(js_name = setGoals)]
    pub fn set_goals(&self, goals: &[f64]) -> Result<()> {
        let shared = self.shared()?;
        let grid = shared.grid.read()?;
        let goals = grid::cells(&grid, "goals", goals)?;
        shared.cell()?.write()?.set_goals(&grid, &goals)?;
        *shared.goals.write()? = Some(goals);
        Ok(())
    }

    pub fn update(&self) -> Result<()> {
        let shared = self.shared()?;
        Ok(shared.cell()?.write()?.update(&*shared.grid.read()?)?)
    }

    #[wasm_bindgen(js_name = isFinished)]
    pub fn is_finished(&self) -> Result<bool> {
        self.shared()?.query(|field, _| Ok(field.is_finished()))
    }

    pub fn revision(&self) -> Result<f64> {
        self.shared()?.query(|field, _| Ok(field.revision() as f64))
    }

    #[wasm_bindgen(js_name = costAt)]
    pub fn cost_at(&self, x: f64, y: f64) -> Result<f64> {
        self.shared()?.query(|field, grid| field.cost_at(grid.cell_at("", x, y)?))
    }

    /// Writes the cell's x and y, if there is one.
    #[wasm_bindgen(js_name = nextClosestTile)]
    pub fn next_closest_tile(&self, x: f64, y: f64, out: &Out) -> Result<bool> {
        let next = self.shared()?.query(|field, grid| field.next_closest_tile(grid.cell_at("", x, y)?))?;
        Ok(next.map(|cell| out.doubles(&[cell.x.into(), cell.y.into()], 0)).is_some())
    }

    /// Writes the direction's x and y.
    #[wasm_bindgen(js_name = directionAt)]
    pub fn direction_at(&self, x: f64, y: f64, out: &Out) -> Result<()> {
        let direction = self.shared()?.query(|field, grid| field.direction_at(grid.cell_at("", x, y)?))?;
        out.doubles(&direction.to_array(), 0);
        Ok(())
    }

    pub fn integration(&self, out: &Out) -> Result<()> {
        self.shared()?.query(|field, _| {
            field.cost_rows(|y, row| out.doubles(row, y * row.len()));
            Ok(())
        })
    }

    pub fn directions(&self, out: &Out) -> Result<()> {
        self.shared()?.query(|field, _| {
            field.direction_rows(|y, row| out.singles(row, y * row.len()));
            Ok(())
        })
    }
}
