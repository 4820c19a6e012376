use super::register::{Record, Register};
use crate::convert::{self, Out};
use crate::error::Result;
use crate::grid::{self, CostGrid};
use crate::guard::Guarded;
use motionlab_flow::{Cell, Field, FieldSettings, Grid, Likeness, StoredField};
use serde::Deserialize;
use std::cell::{Ref, RefCell};
use std::rc::{Rc, Weak};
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

/// Stands for a field in the snapshots that crowds remember. If the field is dropped and one of them makes it again,
/// the new one takes its place for them all.
pub type Place = RefCell<Weak<SharedField>>;

/// A field, as its binding and the crowds that follow it share it.
///
/// A trap in a repair would lose the field for all of them, so its goals and settings are kept to make it again.
pub struct SharedField {
    pub grid: Rc<Guarded<Grid>>,
    pub settings: FieldSettings,
    pub place: Rc<Place>,
    pub record: Record,
    register: Rc<Register>,
    goals: Guarded<Option<Vec<Cell>>>,
    /// The outer cell is written only to replace an inner one that was lost.
    field: Guarded<Guarded<Field>>,
    following: std::cell::Cell<Weak<Following>>,
    /// Its last follower has left since it was last used.
    is_deserted: std::cell::Cell<bool>,
    /// What JavaScript has noted of the object that stands for it.
    owner: Guarded<JsValue>,
}

/// The hold that crowds have on a field. They all share one, so it is dropped when the last follower leaves.
pub struct Following {
    pub field: Rc<SharedField>,
}

impl Following {
    pub fn of(field: &Rc<SharedField>) -> Rc<Self> {
        let following =
            field.following.take().upgrade().unwrap_or_else(|| Rc::new(Self { field: field.clone() }));
        field.following.set(Rc::downgrade(&following));
        following
    }
}

/// The field may be in use at this point, so its congestion is cleared at its next use.
impl Drop for Following {
    fn drop(&mut self) {
        self.field.is_deserted.set(true);
    }
}

impl Drop for SharedField {
    fn drop(&mut self) {
        self.register.note_dropped(&self.record);
    }
}

impl SharedField {
    fn new(grid: Rc<Guarded<Grid>>, field: Field, place: Rc<Place>) -> Rc<Self> {
        let record = Record::default();
        record.note_goals(field.settings(), field.goals());
        let shared = Rc::new(Self {
            register: Register::of(&grid),
            grid,
            settings: field.settings(),
            place,
            record,
            goals: Guarded::new(field.goals().map(<[Cell]>::to_vec)),
            field: Guarded::new(Guarded::new(field)),
            following: Default::default(),
            is_deserted: Default::default(),
            owner: Guarded::new(JsValue::UNDEFINED),
        });
        shared.place.replace(Rc::downgrade(&shared));
        shared
    }

    /// A new field from a snapshot. It takes `place`, if that is vacant.
    pub fn build(
        grid: &Rc<Guarded<Grid>>,
        stored: &StoredField,
        place: Option<Rc<Place>>,
    ) -> Result<Rc<Self>> {
        let field = stored.build(&*grid.read()?)?;
        let place = place.filter(|place| place.borrow().strong_count() == 0).unwrap_or_default();
        let shared = Self::new(grid.clone(), field, place);
        shared.register.add_restored(&shared);
        Ok(shared)
    }

    fn note_goals(&self, goals: Option<Vec<Cell>>) -> Result<()> {
        self.record.note_goals(self.settings, goals.as_deref());
        *self.goals.write()? = goals;
        Ok(())
    }

    pub fn likeness(&self, stored: &StoredField) -> Likeness {
        self.goals
            .read()
            .map_or(Likeness::Unlike, |goals| stored.likeness_of(self.settings, goals.as_deref()))
    }

    pub fn rewind(&self, stored: &StoredField) -> Result<()> {
        let cell = self.cell()?;
        stored.rewind(&mut *cell.write()?, &*self.grid.read()?)?;
        self.note_goals(stored.goals())
    }

    /// Reads several fields at once.
    pub fn read_all<'a, T>(
        fields: impl Iterator<Item = Option<&'a Rc<Self>>>,
        read: impl FnOnce(&[Option<&Field>]) -> Result<T>,
    ) -> Result<T> {
        let cells = fields.map(|shared| shared.map(|shared| shared.cell()).transpose());
        let cells = cells.collect::<Result<Vec<_>>>()?;
        let fields = cells.iter().map(|cell| cell.as_ref().map(|cell| cell.read()).transpose());
        let fields = fields.collect::<Result<Vec<_>>>()?;
        read(&Vec::from_iter(fields.iter().map(Option::as_deref)))
    }

    fn make(grid: &Grid, goals: Option<&[Cell]>, settings: FieldSettings) -> Result<Field> {
        convert::check_room("grid", settings.memory([grid.width(), grid.height()]))?;
        Ok(Field::new(grid, goals, settings)?)
    }

    /// The cell that holds the field, which is made again if it was lost.
    pub fn cell(&self) -> Result<Ref<'_, Guarded<Field>>> {
        if self.field.read()?.read().is_err() {
            self.field.read()?.release();
            let field = Self::make(&*self.grid.read()?, self.goals.read()?.as_deref(), self.settings)?;
            *self.field.write()? = Guarded::new(field);
        }
        if self.is_deserted.take() && self.settings.congestion {
            self.field.read()?.write()?.clear_congestion(&*self.grid.read()?)?;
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
pub struct FieldHandle {
    field: Guarded<Rc<SharedField>>,
    /// The program made the field with this binding.
    is_original: bool,
}

impl From<Rc<SharedField>> for FieldHandle {
    fn from(field: Rc<SharedField>) -> Self {
        Self { field: Guarded::new(field), is_original: false }
    }
}

impl FieldHandle {
    pub fn shared(&self) -> Result<Ref<'_, Rc<SharedField>>> {
        self.field.read()
    }
}

#[wasm_bindgen]
impl FieldHandle {
    /// `goals` holds x, y pairs.
    #[wasm_bindgen(constructor)]
    pub fn new(
        on: &CostGrid,
        goals: Option<Vec<f64>>,
        #[wasm_bindgen(unchecked_param_type = "object")] options: &JsValue,
    ) -> Result<FieldHandle> {
        let field = on.read(|grid| {
            let goals = goals.map(|pairs| grid::cells(grid, "goals", &pairs)).transpose()?;
            SharedField::make(grid, goals.as_deref(), convert::options::<Options>(options)?.settings()?)
        })?;
        let shared = SharedField::new(on.shared()?, field, Rc::default());
        shared.register.add_held(&shared);
        Ok(Self { field: Guarded::new(shared), is_original: true })
    }

    /// `Owned.free` calls this, and the garbage collector does not.
    pub fn release(&self) {
        if let Ok(shared) = self.shared()
            && self.is_original
        {
            shared.record.note_freed();
        }
        self.field.release();
    }

    pub fn owner(&self) -> Result<JsValue> {
        Ok(self.shared()?.owner.read()?.clone())
    }

    #[wasm_bindgen(js_name = setOwner)]
    pub fn set_owner(&self, owner: JsValue) -> Result<()> {
        *self.shared()?.owner.write()? = owner;
        Ok(())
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
        shared.note_goals(Some(goals))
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
