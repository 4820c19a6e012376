//! The cost from every cell to the nearest goal, and the way there.

mod exact;
pub(crate) mod heading;
mod layer;
mod queue;
mod settings;
mod smooth;
mod upkeep;

use crate::room;
use exact::Exact;
use glam::DVec2;
use heading::Headings;
use layer::{Distance, Ground, Layer};
use motionlab_base::{Error, Result};
use motionlab_grid::{Cell, Grid, Neighbors, Terrain, WALL, moves};
pub use settings::FieldOptions;
use smooth::Smooth;

/// A flow field: the way from every cell of a grid to the nearest goal.
///
/// Every call that takes a grid must be given the one for which the field was made. Queries answer for that grid
/// as the last such call saw it.
///
/// ```
/// use motionlab_flow::{Cell, Field, FieldOptions, Grid};
///
/// let mut grid = Grid::parse("1,1,1,1,0")?;
/// let mut field = Field::new(&grid, None, FieldOptions::default())?;
/// assert_eq!(field.cost_at(Cell::new(0, 0))?, 4.0);
/// grid.set(Cell::new(1, 0), 5)?;
/// field.update(&grid)?;
/// assert_eq!(field.cost_at(Cell::new(0, 0))?, 8.0);
/// # Ok::<(), motionlab_flow::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Field {
    /// Cells are addressed by the terrain's indices.
    pub(crate) terrain: Terrain,
    pub(crate) headings: Headings,
    revision: u64,
    /// Changes when the goals do.
    pub(crate) goals_revision: u64,
    neighbors: Neighbors,
    /// `None` stands for the cells that cost 0.
    goals: Option<Vec<Cell>>,
    exact: Layer<Exact>,
    smooth: Option<Layer<Smooth>>,
}

impl Field {
    /// A field toward `goals`, or with `None` toward whichever cells cost 0.
    ///
    /// A goal on which the unit does not fit counts only once it does.
    pub fn new(grid: &Grid, goals: Option<&[Cell]>, options: FieldOptions) -> Result<Self> {
        grid.check_all("goals", goals.unwrap_or_default())?;
        let terrain = Terrain::new(grid, options.unit_size)?;
        let mut field = Self {
            headings: Headings::new(terrain.costs().len()),
            terrain,
            revision: 0,
            goals_revision: 0,
            neighbors: options.neighbors,
            goals: goals.map(<[Cell]>::to_vec),
            exact: Layer(Vec::new()),
            smooth: options.smooth.then(|| Layer(Vec::new())),
        };
        field.mend(grid, None);
        Ok(field)
    }

    /// The width and the height of the grid.
    pub fn size(&self) -> [usize; 2] {
        [self.terrain.width(), self.terrain.height()]
    }

    /// A number that changes whenever the answers may have, so that a picture of them is redrawn only then.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The cost of a cheapest path to a goal. Infinity on walls and where there is none.
    pub fn cost_at(&self, cell: Cell) -> Result<f64> {
        self.index(cell).map(|index| self.cost(index))
    }

    /// The next cell of a cheapest path. `None` on a goal, on a wall, and where there is no path.
    pub fn next_closest_tile(&self, cell: Cell) -> Result<Option<Cell>> {
        let step = self.next_step(self.index(cell)?);
        Ok(step.map(|step| moves::STEPS[step]).map(|(dx, dy)| cell.offset(dx, dy)))
    }

    /// The unit vector along which agents leave `cell`, or zero where there is no next tile.
    pub fn direction_at(&self, cell: Cell) -> Result<DVec2> {
        self.index(cell).map(|index| heading::vector(self.heading(index)))
    }

    /// Writes every [cost](Self::cost_at), row by row, to the start of `out`.
    pub fn integration(&self, out: &mut [f64]) -> Result<()> {
        let out = room(out, self.terrain.width() * self.terrain.height())?;
        self.cost_rows(|y, row| out[y * row.len()..][..row.len()].copy_from_slice(row));
        Ok(())
    }

    /// Gives each row's number and its costs to `visit`.
    pub fn cost_rows(&self, mut visit: impl FnMut(usize, &[f64])) {
        let mut row = vec![0.0; self.terrain.width()];
        for y in 0..self.terrain.height() {
            let first = self.terrain.index(Cell::new(0, y as i32));
            (first..).zip(&mut row).for_each(|(index, cost)| *cost = self.cost(index));
            visit(y, &row);
        }
    }

    /// Writes every [direction](Self::direction_at) as an x, y pair, row by row, to the start of `out`.
    pub fn directions(&self, out: &mut [f32]) -> Result<()> {
        let out = room(out, 2 * self.terrain.width() * self.terrain.height())?;
        self.direction_rows(|y, row| out[y * row.len()..][..row.len()].copy_from_slice(row));
        Ok(())
    }

    /// Gives each row's number and its directions, as x, y pairs, to `visit`.
    pub fn direction_rows(&self, mut visit: impl FnMut(usize, &[f32])) {
        let vectors = heading::vectors();
        let mut row = vec![[0.0; 2]; self.terrain.width()];
        for y in 0..self.terrain.height() {
            let first = self.terrain.index(Cell::new(0, y as i32));
            (first..)
                .zip(&mut row)
                .for_each(|(index, pair)| *pair = vectors[usize::from(self.heading(index))]);
            visit(y, row.as_flattened());
        }
    }

    fn index(&self, cell: Cell) -> Result<usize> {
        for (axis, at, size) in [("x", cell.x, self.terrain.width()), ("y", cell.y, self.terrain.height())] {
            if at as usize >= size {
                return Err(Error::invalid(
                    axis,
                    format_args!("must be at least 0 and less than {size}, not {at}"),
                ));
            }
        }
        Ok(self.terrain.index(cell))
    }

    pub(crate) fn cost(&self, index: usize) -> f64 {
        self.exact.0[index].in_cells()
    }

    /// Whether a cell leads to a goal and is not one.
    pub(crate) fn leads_on(&self, index: usize) -> bool {
        ![Exact::ZERO, Exact::UNREACHED].contains(&self.exact.0[index])
    }

    pub(crate) fn is_goal(&self, index: usize) -> bool {
        self.exact.0[index] == Exact::ZERO
    }

    fn next_step(&self, index: usize) -> Option<usize> {
        let ground = Ground::new(&self.terrain, self.neighbors);
        self.leads_on(index).then(|| Exact::best_move(&ground, &self.exact.0, index).1)?
    }

    pub(crate) fn heading(&self, index: usize) -> u8 {
        if self.headings.get(index) == heading::UNKNOWN {
            self.headings.set(index, self.find_heading(index));
        }
        self.headings.get(index)
    }

    fn find_heading(&self, index: usize) -> u8 {
        if self.terrain.costs()[index] == WALL {
            return heading::BLOCKED;
        }
        if self.is_goal(index) {
            return heading::GOAL;
        }
        let ground = Ground::new(&self.terrain, self.neighbors);
        (self.smooth.as_ref().and_then(|smooth| Smooth::heading(&ground, &smooth.0, index)))
            .or_else(|| self.next_step(index).map(heading::of_step))
            .unwrap_or(heading::LOST)
    }
}
