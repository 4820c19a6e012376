//! Runs a chosen search and records what it looks at, for teaching and for debugging.

use crate::{AnyAngleOptions, DVec2, Error, Grid, PathStatus, Result, memory};

/// The most cells in a grid whose searches can be recorded.
const MAX_RECORDED_CELLS: usize = 2048 * 2048;

/// Scans among many small walls overlap without end, so only this many areas are recorded.
const MAX_AREAS: usize = 250_000;

/// A way to find a shortest path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SearchMethod {
    /// From cell to cell with eight neighbours, in order of cost.
    Dijkstra,
    /// The same, in order of cost plus an estimate of the rest. [`Grid::find_path`] uses it where costs vary.
    AStar,
    /// Jump point search, which [`Grid::find_path`] uses where they do not.
    JumpPoint,
    /// The search of [`Grid::find_any_angle_path`].
    #[default]
    AnyAngle,
}

/// How [`Grid::trace_search`] searches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TraceOptions {
    /// The any-angle search by default.
    pub method: SearchMethod,
    /// The body's radius. The searches from cell to cell move the least square of whole cells that holds the body.
    pub radius: f64,
    /// True by default. Without it, the search runs at its full speed, and only the path is given.
    pub record: bool,
}

impl Default for TraceOptions {
    fn default() -> Self {
        Self { method: SearchMethod::default(), radius: 0.0, record: true }
    }
}

/// A node that a search has taken from its open list and expanded.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SearchStep {
    /// The middle of the unit, or a wall's corner.
    pub at: DVec2,
    /// The node that it was reached from. The start is its own.
    pub from: DVec2,
    /// How many areas had been scanned before this step.
    pub areas_before: usize,
}

/// A piece of ground that a search has scanned without queueing its cells: a trapezoid with level top and bottom.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Area {
    /// Clockwise on the screen, from the top left.
    pub corners: [DVec2; 4],
}

impl Area {
    /// The area between two level edges, whose ends may come in any order.
    pub(crate) fn between(first: [DVec2; 2], second: [DVec2; 2]) -> Self {
        let ([a, b], [c, d]) = if first[0].y <= second[0].y { (first, second) } else { (second, first) };
        Self { corners: [a.min(b), a.max(b), c.max(d), c.min(d)] }
    }
}

/// The answer of [`Grid::trace_search`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SearchTrace {
    /// How the search ended.
    pub status: PathStatus,
    /// The places that the body's middle goes through. Empty without a path.
    pub points: Vec<DVec2>,
    /// The path's cost, which is its length where every cell costs 1. Infinity without a path.
    pub cost: f64,
    /// In the order in which they were taken.
    pub steps: Vec<SearchStep>,
    /// In the order in which they were scanned, up to the first 250,000.
    pub areas: Vec<Area>,
}

/// What a search writes its steps to. By default it is off.
#[derive(Clone, Debug, Default)]
pub(crate) struct Recorder {
    is_on: bool,
    /// Added to every point.
    pub offset: DVec2,
    steps: Vec<SearchStep>,
    areas: Vec<Area>,
}

impl Recorder {
    pub fn is_on(&self) -> bool {
        self.is_on
    }

    #[cold]
    pub fn step(&mut self, at: DVec2, from: DVec2) -> Result<()> {
        let step =
            SearchStep { at: at + self.offset, from: from + self.offset, areas_before: self.areas.len() };
        memory::push(&mut self.steps, step)
    }

    #[cold]
    pub fn area(&mut self, area: Area) -> Result<()> {
        if self.areas.len() == MAX_AREAS {
            return Ok(());
        }
        memory::push(&mut self.areas, Area { corners: area.corners.map(|corner| corner + self.offset) })
    }
}

impl Grid {
    /// Finds a shortest path by a chosen method, and records each step of the search. The methods that go from cell
    /// to cell need a grid whose open cells all cost the same.
    ///
    /// ```
    /// use motionlab_grid::{DVec2, Grid, SearchMethod, TraceOptions};
    ///
    /// let (grid, mut options) = (Grid::new(30, 30)?, TraceOptions::default());
    /// let [dijkstra, a_star] = [SearchMethod::Dijkstra, SearchMethod::AStar].map(|method| {
    ///     options.method = method;
    ///     grid.trace_search(DVec2::splat(0.5), DVec2::splat(20.5), options).unwrap()
    /// });
    /// assert!(dijkstra.cost == a_star.cost && dijkstra.steps.len() > 20 * a_star.steps.len());
    /// # Ok::<(), motionlab_grid::Error>(())
    /// ```
    pub fn trace_search(&self, start: DVec2, goal: DVec2, options: TraceOptions) -> Result<SearchTrace> {
        let TraceOptions { method, radius, record } = options;
        if record && self.costs().len() > MAX_RECORDED_CELLS {
            return Err(Error::limit(
                "grid",
                format_args!("must have at most {MAX_RECORDED_CELLS} cells to be recorded"),
            ));
        }
        self.with_workspace(|workspace| {
            let mut recorder = Recorder { is_on: record, ..Recorder::default() };
            let (status, points, cost) = if method == SearchMethod::AnyAngle {
                let search = &mut workspace.any_angle;
                *search.recorder() = recorder;
                let path = search.find(self, start, goal, AnyAngleOptions::default().radius(radius));
                recorder = std::mem::take(search.recorder());
                path.map(|path| (path.status, path.points, path.length))?
            } else {
                workspace.cells.trace(self, [start, goal], options, &mut recorder)?
            };
            Ok(SearchTrace { status, points, cost, steps: recorder.steps, areas: recorder.areas })
        })
    }
}
