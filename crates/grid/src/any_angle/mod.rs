//! Euclidean shortest paths between any two points, for a point or a round body.

mod bitmap;
mod cone;
mod corners;
mod flood;
mod nearest;
mod query;
mod round;
mod search;
mod sight;
mod strip;

use crate::{DVec2, Grid, MAX_SIDE, PathStatus, Result, Workspace};
use motionlab_base::check;
pub use query::AnyAngleSearch;
pub use query::snapshot::StoredSearch;

/// A smaller radius than this, unless it is 0, could not be told from rounding errors, and is raised to it.
const LEAST_RADIUS: f64 = 1e-7;

/// How [`Grid::find_any_angle_path`] searches.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct AnyAngleOptions {
    /// The way keeps this far from walls and from the rim. A gap of exactly twice this can be passed.
    pub radius: f64,
    /// If the goal cannot be reached, go to the reachable point that is nearest to it in a straight line.
    pub nearest: bool,
}

impl AnyAngleOptions {
    /// These options, with another [`radius`](Self#structfield.radius).
    pub fn radius(self, radius: f64) -> Self {
        Self { radius, ..self }
    }

    /// These options, with another [`nearest`](Self#structfield.nearest).
    pub fn nearest(self, nearest: bool) -> Self {
        Self { nearest, ..self }
    }
}

/// The answer of [`Grid::find_any_angle_path`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AnyAnglePath {
    /// How the search ended.
    pub status: PathStatus,
    /// The ends and the bends. A round body's arc round a corner has a bend for every 15°. Empty without a path.
    pub points: Vec<DVec2>,
    /// The length of the line through `points`. Infinity without a path.
    pub length: f64,
}

impl AnyAnglePath {
    fn none(status: PathStatus) -> Self {
        Self { status, points: Vec::new(), length: f64::INFINITY }
    }

    fn through(status: PathStatus, points: Vec<DVec2>) -> Self {
        let length = points.windows(2).fold(0.0, |sum, leg| sum + leg[0].distance(leg[1]));
        Self { status, points, length }
    }
}

pub(crate) fn check_radius(radius: f64) -> Result<f64> {
    check::within("radius", radius, 0.0, MAX_SIDE as f64)?;
    Ok(if radius > 0.0 { radius.max(LEAST_RADIUS) } else { 0.0 })
}

/// A point on the grid or on its rim.
pub(crate) fn check_point(grid: &Grid, name: &str, point: DVec2) -> Result<DVec2> {
    check::within(format_args!("{name}.x"), point.x, 0.0, grid.width() as f64)?;
    check::within(format_args!("{name}.y"), point.y, 0.0, grid.height() as f64)?;
    // Adding zero turns -0 into 0, whose bits sort rightly.
    Ok(point + 0.0)
}

impl Workspace {
    /// [`Grid::find_any_angle_path`], in this workspace.
    pub fn find_any_angle_path(
        &mut self,
        grid: &Grid,
        start: DVec2,
        goal: DVec2,
        options: AnyAngleOptions,
    ) -> Result<AnyAnglePath> {
        self.any_angle.find(grid, start, goal, options)
    }
}

impl Grid {
    /// The shortest way from `start` to `goal`, at any angle. (0.5, 0.5) is the middle of the first cell.
    ///
    /// Every open cell counts alike. The way may touch a wall, but not pass between two that meet at a corner. With a
    /// radius, it is at most 0.6% longer than the shortest way that keeps that clearance.
    ///
    /// ```
    /// use motionlab_grid::{AnyAngleOptions, DVec2, Grid};
    ///
    /// let grid = Grid::parse("...#....\n...#....\n...#....\n...#....\n........")?;
    /// let path = grid.find_any_angle_path(DVec2::ZERO, DVec2::new(7.0, 0.0), AnyAngleOptions::default())?;
    /// assert_eq!((path.points[1], path.length), (DVec2::new(3.0, 4.0), 11.0));
    /// # Ok::<(), motionlab_grid::Error>(())
    /// ```
    pub fn find_any_angle_path(
        &self,
        start: DVec2,
        goal: DVec2,
        options: AnyAngleOptions,
    ) -> Result<AnyAnglePath> {
        self.with_workspace(|workspace| workspace.find_any_angle_path(self, start, goal, options))
    }

    /// Whether a body can go straight from one point to another, by the rules of
    /// [`find_any_angle_path`](Self::find_any_angle_path). With the same point twice, whether it fits there.
    pub fn is_clear(&self, from: DVec2, to: DVec2, radius: f64) -> Result<bool> {
        self.with_workspace(|workspace| workspace.any_angle.is_clear(self, from, to, radius))
    }

    /// The nearest place to `point` at which a body fits, if there is any. It may be beyond a wall.
    pub fn nearest_fit(&self, point: DVec2, radius: f64) -> Result<Option<DVec2>> {
        self.nearest_fit_within(point, radius, f64::INFINITY, &mut 0)
    }

    /// The same within `reach` of `point`. It adds to `work`, in the units of [`AnyAngleSearch::advance`].
    #[doc(hidden)]
    pub fn nearest_fit_within(
        &self,
        point: DVec2,
        radius: f64,
        reach: f64,
        work: &mut usize,
    ) -> Result<Option<DVec2>> {
        self.with_workspace(|workspace| workspace.any_angle.nearest_fit(self, point, radius, reach, work))
    }
}
