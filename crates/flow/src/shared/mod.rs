//! Handles that share one grid through `Rc<RefCell<_>>`. Each wraps a plain type, which does the work.
#![allow(deprecated)]

mod crowd;
mod field;

pub use crowd::{Change, Crowd};
pub use field::FlowField;
use motionlab_base::Result;
use motionlab_grid::{Cell, Grid};
use std::cell::{Ref, RefCell};
use std::rc::Rc;

/// A handle to a grid that fields and crowds follow. A clone is the same grid.
///
/// Its cells can change, but not its size.
#[deprecated(note = "use `Grid` itself, with `Field` and `Agents`")]
#[derive(Clone, Debug)]
pub struct SharedGrid(Rc<RefCell<Grid>>);

impl SharedGrid {
    /// Takes over `grid`.
    pub fn new(grid: Grid) -> Self {
        Self(Rc::new(RefCell::new(grid)))
    }

    /// The grid, for queries. An edit panics while the result is held.
    pub fn read(&self) -> Ref<'_, Grid> {
        self.0.borrow()
    }

    /// See [`Grid::set`].
    pub fn set(&self, cell: Cell, cost: u8) -> Result<()> {
        self.0.borrow_mut().set(cell, cost)
    }

    /// See [`Grid::fill`].
    pub fn fill(&self, from: Cell, to: Cell, cost: u8) {
        self.0.borrow_mut().fill(from, to, cost);
    }

    /// See [`Grid::set_costs`].
    pub fn set_costs(&self, costs: &[u8]) -> Result<()> {
        self.0.borrow_mut().set_costs(costs)
    }

    fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}
