//! A search that is under way, stored as its arguments and its work. Doing that work again gives the same state.

use super::AnyAngleSearch;
use crate::{AnyAngleOptions, Cell, Grid, Result, WALL};
use motionlab_base::snapshot::require;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// See [`AnyAngleSearch::store`].
#[derive(Debug, Serialize, Deserialize)]
pub struct StoredSearch {
    start: [f64; 2],
    goal: [f64; 2],
    radius: f64,
    nearest: bool,
    work: u32,
    /// The cells that have become walls, or ceased to be, since the search began.
    flipped: Vec<u32>,
}

impl StoredSearch {
    /// Refuses a search that cannot be on a grid of this size, or is for a body whose radius is not among `radii`.
    pub fn check(&self, [width, height]: [usize; 2], radii: RangeInclusive<f64>) -> Result<()> {
        let is_on_grid =
            |[x, y]: [f64; 2]| (0.0..=width as f64).contains(&x) && (0.0..=height as f64).contains(&y);
        require(
            is_on_grid(self.start)
                && is_on_grid(self.goal)
                && radii.contains(&self.radius)
                && self.flipped.iter().all(|&index| (index as usize) < width * height),
            "a search is out of range",
        )
    }
}

fn cell_of(grid: &Grid, index: u32) -> Cell {
    Cell::new((index % grid.width() as u32) as i32, (index / grid.width() as u32) as i32)
}

impl AnyAngleSearch {
    /// The search that is under way on `grid`, for a snapshot.
    #[doc(hidden)]
    pub fn store(&self, grid: &Grid) -> StoredSearch {
        let mut flipped = Vec::new();
        if !self.walls.is_in_step_with(grid) {
            for (y, costs) in grid.costs().chunks(grid.width()).enumerate() {
                let row = self.walls.plain().row(y as i32);
                let columns = (0..costs.len()).filter(|&x| row.is_wall(x as i32) != (costs[x] == WALL));
                flipped.extend(columns.map(|x| (y * costs.len() + x) as u32));
            }
        }
        StoredSearch {
            start: self.start.into(),
            goal: self.goal.into(),
            radius: self.options.radius,
            nearest: self.options.nearest,
            work: u32::try_from(self.charged).unwrap_or(u32::MAX),
            flipped,
        }
    }

    /// Takes up a stored search, which has been checked, where it was.
    #[doc(hidden)]
    pub fn resume(&mut self, grid: &Grid, stored: &StoredSearch) -> Result<()> {
        let mut earlier = None;
        for cell in stored.flipped.iter().map(|&index| cell_of(grid, index)) {
            earlier
                .get_or_insert_with(|| grid.clone())
                .set(cell, if grid.is_open(cell) { WALL } else { 1 })?;
        }
        let options = AnyAngleOptions::default().radius(stored.radius).nearest(stored.nearest);
        let begin = |search: &mut Self| {
            search.begin(earlier.as_ref().unwrap_or(grid), stored.start.into(), stored.goal.into(), options)
        };
        begin(self)?;
        // Another release may have counted the work otherwise. The search must still be under way, so it starts again.
        if self.advance(&mut (stored.work as usize))?.is_some() {
            begin(self)?;
        }
        Ok(())
    }
}
