//! The map as a field with a radius or with congestion sees it.

use super::congestion::Congestion;
use super::erosion::{MARGIN, erode};
use motionlab_base::Result;
use motionlab_grid::{Cell, GOAL, Grid, WALL};
use std::ops::Range;

/// Erosion works on this many rows at a time, which bounds its working memory.
const BAND: usize = 256;

/// A copy of a grid that follows its edits, with more walls and other costs.
#[derive(Clone, Debug)]
pub struct Overlay {
    pub grid: Grid,
    pub congestion: Option<Congestion>,
    radius: f64,
    /// Whether every open cell costs 1, as it does for an any-angle path.
    is_level: bool,
    /// The revision of the source that has been copied.
    revision: u64,
}

impl Overlay {
    pub fn new(source: &Grid, radius: f64, congestion: bool, is_level: bool) -> Result<Self> {
        let (grid, congestion) =
            (Grid::new(source.width(), source.height())?, congestion.then(Congestion::default));
        let mut overlay = Self { grid, congestion, radius, is_level, revision: source.revision() };
        overlay.copy(source, 0..i32::MAX, 0..i32::MAX);
        Ok(overlay)
    }

    pub fn sync(&mut self, source: &Grid) {
        let since = std::mem::replace(&mut self.revision, source.revision());
        let Some(edits) = source.changes_since(since) else {
            return self.copy(source, 0..i32::MAX, 0..i32::MAX);
        };
        let reach = if self.erodes() { self.radius.ceil() as i32 + MARGIN } else { 0 };
        let around = |low: i32, high: i32| low - reach..high + reach + 1;
        let bounds = edits.clone().map(|cell| (cell, cell)).reduce(|(low, high), (cell, _)| {
            (
                Cell::new(low.x.min(cell.x), low.y.min(cell.y)),
                Cell::new(high.x.max(cell.x), high.y.max(cell.y)),
            )
        });
        let Some((low, high)) = bounds else { return };
        let (xs, ys) = (around(low.x, high.x), around(low.y, high.y));
        if edits.len().saturating_mul(4 * around(0, 0).len().pow(2)) > xs.len() * ys.len() {
            self.copy(source, xs, ys);
        } else {
            edits.for_each(|cell| self.copy(source, around(cell.x, cell.x), around(cell.y, cell.y)));
        }
    }

    /// Writes the costs of a rectangle again, after its congestion has changed.
    pub fn reprice(&mut self, source: &Grid, xs: Range<i32>, ys: Range<i32>) {
        for cell in ys.flat_map(|y| xs.clone().map(move |x| Cell::new(x, y))) {
            self.write(source, cell, self.grid.is_open(cell));
        }
    }

    /// Puts other congestion in the place of what it has, and writes the costs that differ.
    pub fn replace_congestion(&mut self, source: &Grid, new: Congestion) {
        self.sync(source);
        let changed = self.congestion.as_ref().map_or_else(Vec::new, |old| old.differences(&new));
        self.congestion = Some(new);
        changed.into_iter().for_each(|[xs, ys]| self.reprice(source, xs, ys));
    }

    /// A body that is no wider than a cell fits on the centre of any open cell.
    fn erodes(&self) -> bool {
        self.radius > 0.5
    }

    fn copy(&mut self, source: &Grid, xs: Range<i32>, ys: Range<i32>) {
        let clip = |range: Range<i32>, size: usize| range.start.max(0)..range.end.min(size as i32);
        let (xs, ys) = (clip(xs, source.width()), clip(ys, source.height()));
        if !self.erodes() {
            return ys.for_each(|y| xs.clone().for_each(|x| self.write(source, Cell::new(x, y), true)));
        }
        for top in ys.clone().step_by(BAND) {
            let band = top..ys.end.min(top + BAND as i32);
            erode(source, self.radius, xs.clone(), band, |cell, is_open| self.write(source, cell, is_open));
        }
    }

    fn write(&mut self, source: &Grid, cell: Cell, is_open: bool) {
        let Some(index) = source.index(cell) else { return };
        let cost = match source.costs()[index] {
            _ if !is_open => WALL,
            WALL => WALL,
            _ if self.is_level => 1,
            GOAL => GOAL,
            cost => {
                let factor = self.congestion.as_ref().map_or(1, |congestion| congestion.factor(cell));
                cost.saturating_mul(factor).min(WALL - 1)
            }
        };
        if self.grid.costs()[index] != cost {
            self.grid.fill(cell, cell, cost);
        }
    }
}
