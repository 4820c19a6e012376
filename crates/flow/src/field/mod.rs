//! The cost from every cell to the nearest goal, and the way there.

pub(crate) mod congestion;
mod erosion;
mod exact;
mod gradual;
pub(crate) mod heading;
mod layer;
pub(crate) mod nearest;
mod overlay;
mod queue;
pub(crate) mod reach;
mod rebuild;
mod settings;
mod smooth;
pub(crate) mod snapshot;
mod upkeep;

use crate::room;
use exact::Exact;
use glam::DVec2;
use gradual::Gradual;
use heading::Headings;
use layer::{Distance, Ground, Layer};
use motionlab_base::{Error, Result};
use motionlab_grid::{Cell, Grid, Neighbors, Terrain, WALL, moves};
use overlay::Overlay;
pub use settings::{FieldOptions, FieldSettings};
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
    /// Changes when the field is given other goals.
    pub(crate) goals_revision: u64,
    /// A hash of the goals that depend on the map. Unlike a count of changes, it does not depend on when edits were read.
    pub(crate) goals_digest: u64,
    pub(crate) settings: FieldSettings,
    /// The revision of the grid that has been read.
    grid_revision: u64,
    /// `None` stands for the cells that cost 0.
    goals: Option<Vec<Cell>>,
    /// The cells that count as goals. They are kept only with `nearest` or `gradual`.
    sources: Vec<usize>,
    exact: Layer<Exact>,
    /// A gradual field has none, since it works out every heading as its wave passes.
    smooth: Option<Layer<Smooth>>,
    overlay: Option<Box<Overlay>>,
    gradual: Option<Box<Gradual>>,
    regions: reach::Regions,
}

impl Field {
    /// A field toward `goals`, or with `None` toward whichever cells cost 0.
    ///
    /// Without `nearest`, a goal on which the unit does not fit counts only once it does.
    pub fn new(grid: &Grid, goals: Option<&[Cell]>, settings: impl Into<FieldSettings>) -> Result<Self> {
        let mut field = Self::begin(grid, goals, settings.into(), false)?;
        field.update(grid)?;
        Ok(field)
    }

    /// A field that, if it is gradual, is right only near its goals so far. If it `is_level`, open cells cost 1.
    pub(crate) fn begin(
        grid: &Grid,
        goals: Option<&[Cell]>,
        settings: FieldSettings,
        is_level: bool,
    ) -> Result<Self> {
        grid.check_all("goals", goals.unwrap_or_default())?;
        settings.check()?;
        let FieldSettings { radius, congestion, smooth, gradual, .. } = settings;
        let has_overlay = radius > 0.0 || congestion || is_level;
        let overlay = has_overlay
            .then(|| Overlay::new(grid, radius, congestion, is_level).map(Box::new))
            .transpose()?;
        let terrain =
            Terrain::new(overlay.as_ref().map_or(grid, |overlay| &overlay.grid), settings.unit_size)?;
        let mut field = Self {
            headings: if gradual { Headings::lost(&terrain) } else { Headings::new(terrain.costs().len()) },
            revision: 0,
            goals_revision: 0,
            goals_digest: 0,
            settings,
            grid_revision: grid.revision(),
            goals: goals.map(<[Cell]>::to_vec),
            sources: Vec::new(),
            exact: Layer(vec![Exact::UNREACHED; if gradual { terrain.costs().len() } else { 0 }]),
            smooth: (smooth && !gradual).then(|| Layer(Vec::new())),
            overlay,
            gradual: gradual.then(|| Box::new(Gradual::new(&terrain, smooth))),
            regions: reach::Regions::default(),
            terrain,
        };
        field.absorb(grid, None);
        Ok(field)
    }

    /// Whether every answer is final, as it always is unless the field is gradual.
    pub fn is_finished(&self) -> bool {
        self.gradual.as_ref().is_none_or(|gradual| gradual.is_finished())
    }

    /// The goals that it was given, or `None` if they are whichever cells cost 0.
    pub fn goals(&self) -> Option<&[Cell]> {
        self.goals.as_deref()
    }

    /// The settings with which it was made.
    pub fn settings(&self) -> FieldSettings {
        self.settings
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

    /// The cost in single precision, which is quicker to find.
    #[inline]
    pub(crate) fn rough_cost(&self, index: usize) -> f32 {
        self.exact.0[index].roughly()
    }

    pub(crate) fn is_on_goal(&self, x: f32, y: f32) -> bool {
        self.is_goal(self.terrain.index(Cell::new(x as i32, y as i32)))
    }

    /// Whether a cell leads to a goal and is not one.
    pub(crate) fn leads_on(&self, index: usize) -> bool {
        ![Exact::ZERO, Exact::UNREACHED].contains(&self.exact.0[index])
    }

    pub(crate) fn is_goal(&self, index: usize) -> bool {
        self.exact.0[index] == Exact::ZERO
    }

    pub(crate) fn next_step(&self, index: usize) -> Option<usize> {
        if !self.is_finished() {
            // Neighbouring costs may come from different waves, and then cannot be compared.
            let step = Some(self.heading(index))
                .filter(|&found| heading::is_direction(found))
                .map(heading::nearest_step)?;
            let step = if self.settings.neighbors == Neighbors::Four { step & 3 } else { step };
            return (self.terrain.legal()[index] >> step & 1 != 0).then_some(step);
        }
        let ground = Ground::new(&self.terrain, self.settings.neighbors);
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
        let ground = Ground::new(&self.terrain, self.settings.neighbors);
        (self.smooth.as_ref().and_then(|smooth| Smooth::heading(&ground, &smooth.0, index)))
            .unwrap_or_else(|| Exact::heading(&ground, &self.exact.0, index))
    }
}
