use super::SharedGrid;
use crate::{Field, FieldOptions};
use glam::DVec2;
use motionlab_base::Result;
use motionlab_grid::Cell;
use std::cell::{RefCell, RefMut};
use std::rc::Rc;

/// A handle to a [`Field`] and its grid. A clone is the same field. Queries first repair it if the grid has changed.
#[deprecated(note = "use `Field`, which is `Send` and `Sync`")]
#[derive(Clone, Debug)]
pub struct FlowField {
    pub(super) grid: SharedGrid,
    pub(super) field: Rc<RefCell<Field>>,
}

impl FlowField {
    /// See [`Field::new`].
    pub fn new(grid: &SharedGrid, goals: Option<&[Cell]>, options: FieldOptions) -> Result<Self> {
        let field = Field::new(&grid.read(), goals, options)?;
        Ok(Self { grid: grid.clone(), field: Rc::new(RefCell::new(field)) })
    }

    /// The grid that the field follows.
    pub fn grid(&self) -> &SharedGrid {
        &self.grid
    }

    /// See [`Field::set_goals`].
    pub fn set_goals(&self, goals: &[Cell]) -> Result<()> {
        self.field.borrow_mut().set_goals(&self.grid.read(), goals)
    }

    /// Repairs the field now, which the next query would do anyway.
    pub fn update(&self) {
        self.current();
    }

    /// See [`Field::cost_at`].
    pub fn cost_at(&self, cell: Cell) -> Result<f64> {
        self.current().cost_at(cell)
    }

    /// See [`Field::next_closest_tile`].
    pub fn next_closest_tile(&self, cell: Cell) -> Result<Option<Cell>> {
        self.current().next_closest_tile(cell)
    }

    /// See [`Field::direction_at`].
    pub fn direction_at(&self, cell: Cell) -> Result<DVec2> {
        self.current().direction_at(cell)
    }

    /// See [`Field::integration`].
    pub fn integration(&self, out: &mut [f64]) -> Result<()> {
        self.current().integration(out)
    }

    /// See [`Field::directions`].
    pub fn directions(&self, out: &mut [f32]) -> Result<()> {
        self.current().directions(out)
    }

    /// See [`Field::revision`].
    pub fn revision(&self) -> u64 {
        self.current().revision()
    }

    pub(super) fn current(&self) -> RefMut<'_, Field> {
        let mut field = self.field.borrow_mut();
        field.update(&self.grid.read()).expect("a shared grid keeps its size");
        field
    }
}
