//! Paths, ranges and regions.
//!
//! Points and options cross as plain arguments, since reading an object would take as long as a short search. An
//! option that is left out takes the core's default.

#![expect(clippy::too_many_arguments, reason = "points and options cross as plain arguments")]

use super::{CostGrid, cells, neighbors};
use crate::convert;
use crate::error::Result;
use motionlab_base::{Error, check};
use motionlab_grid::{
    AnyAngleOptions, DVec2, NearestOptions, PathOptions, PathStatus, ReachOptions, SearchMethod, TraceOptions,
};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub enum GridPathStatus {
    Found = "found",
    Partial = "partial",
    NoPath = "no-path",
    StartBlocked = "start-blocked",
    GoalBlocked = "goal-blocked",
}

impl From<PathStatus> for GridPathStatus {
    fn from(status: PathStatus) -> Self {
        match status {
            PathStatus::Found => Self::Found,
            PathStatus::Partial => Self::Partial,
            PathStatus::NoPath => Self::NoPath,
            PathStatus::StartBlocked => Self::StartBlocked,
            PathStatus::GoalBlocked => Self::GoalBlocked,
        }
    }
}

#[wasm_bindgen]
pub enum GridSearchMethod {
    Dijkstra = "dijkstra",
    AStar = "a-star",
    JumpPoint = "jump-point",
    AnyAngle = "any-angle",
}

#[wasm_bindgen]
extern "C" {
    /// Makes the objects that queries return. Each list is a view of the wasm memory, which lasts only for the call,
    /// and points are x, y pairs.
    #[wasm_bindgen(typescript_type = "object")]
    pub type Answers;

    #[wasm_bindgen(method, js_name = gridPath)]
    fn grid_path(this: &Answers, status: GridPathStatus, cells: &[i32], cost: f64) -> JsValue;
    #[wasm_bindgen(method, js_name = anyAnglePath)]
    fn any_angle_path(this: &Answers, status: GridPathStatus, points: &[f64], length: f64) -> JsValue;
    #[wasm_bindgen(method)]
    fn range(this: &Answers, cells: &[i32], costs: &[f64]) -> JsValue;
    #[wasm_bindgen(method)]
    fn regions(this: &Answers, labels: &[u32], sizes: &[u32]) -> JsValue;
    #[wasm_bindgen(method)]
    fn point(this: &Answers, x: f64, y: f64) -> JsValue;
    #[wasm_bindgen(method)]
    fn trace(
        this: &Answers,
        status: GridPathStatus,
        points: &[f64],
        cost: f64,
        steps: &[f32],
        areas_before: &[u32],
        areas: &[f32],
    ) -> JsValue;
}

/// The numbers of each item, end to end.
fn flatten<T, N, const COUNT: usize>(items: &[T], numbers: impl Fn(&T) -> [N; COUNT]) -> Result<Vec<N>> {
    let mut flat = Vec::new();
    (flat.try_reserve_exact(items.len()))
        .map_err(|_| Error::limit("grid", "needs more memory than is left; free something first"))?;
    flat.extend(items.iter().map(numbers));
    Ok(flat.into_flattened())
}

fn unit_size(given: Option<f64>, default: usize) -> Result<usize> {
    Ok(given.map_or(Ok(default), |size| convert::count("unit_size", size))?)
}

#[wasm_bindgen]
impl CostGrid {
    #[wasm_bindgen(js_name = lineOfSight)]
    pub fn line_of_sight(&self, from_x: f64, from_y: f64, to_x: f64, to_y: f64) -> Result<bool> {
        self.read(|grid| {
            Ok(grid.line_of_sight(grid.cell_at("from", from_x, from_y)?, grid.cell_at("to", to_x, to_y)?)?)
        })
    }

    /// Each list holds x, y pairs.
    #[wasm_bindgen(js_name = wouldBlock)]
    pub fn would_block(&self, walls: &[f64], starts: &[f64], goals: &[f64]) -> Result<bool> {
        self.read(|grid| {
            let list = |name, pairs| cells(grid, name, pairs);
            Ok(grid.would_block(&list("cells", walls)?, &list("starts", starts)?, &list("goals", goals)?)?)
        })
    }

    #[wasm_bindgen(js_name = findPath)]
    pub fn find_path(
        &self,
        start_x: f64,
        start_y: f64,
        goal_x: f64,
        goal_y: f64,
        neighbor_count: Option<f64>,
        nearest: Option<bool>,
        size: Option<f64>,
        answers: &Answers,
    ) -> Result<JsValue> {
        let default = PathOptions::default();
        let options = PathOptions {
            unit_size: unit_size(size, default.unit_size)?,
            neighbors: neighbor_count.map_or(Ok(default.neighbors), neighbors)?,
            nearest: nearest.unwrap_or(default.nearest),
        };
        let path = self.read(|grid| {
            let (start, goal) =
                (grid.cell_at("start", start_x, start_y)?, grid.cell_at("goal", goal_x, goal_y)?);
            Ok(grid.find_path(start, goal, options)?)
        })?;
        Ok(answers.grid_path(path.status.into(), &flatten(&path.cells, |cell| [cell.x, cell.y])?, path.cost))
    }

    #[wasm_bindgen(js_name = findAnyAnglePath)]
    pub fn find_any_angle_path(
        &self,
        start_x: f64,
        start_y: f64,
        goal_x: f64,
        goal_y: f64,
        radius: Option<f64>,
        nearest: Option<bool>,
        answers: &Answers,
    ) -> Result<JsValue> {
        let default = AnyAngleOptions::default();
        let options =
            default.radius(radius.unwrap_or(default.radius)).nearest(nearest.unwrap_or(default.nearest));
        let (start, goal) = (DVec2::new(start_x, start_y), DVec2::new(goal_x, goal_y));
        let path = self.read(|grid| Ok(grid.find_any_angle_path(start, goal, options)?))?;
        Ok(answers.any_angle_path(path.status.into(), &flatten(&path.points, DVec2::to_array)?, path.length))
    }

    #[wasm_bindgen(js_name = isClear)]
    pub fn is_clear(
        &self,
        from_x: f64,
        from_y: f64,
        to_x: f64,
        to_y: f64,
        radius: Option<f64>,
    ) -> Result<bool> {
        let radius = radius.unwrap_or(AnyAngleOptions::default().radius);
        self.read(|grid| Ok(grid.is_clear(DVec2::new(from_x, from_y), DVec2::new(to_x, to_y), radius)?))
    }

    #[wasm_bindgen(js_name = nearestFit)]
    pub fn nearest_fit(&self, x: f64, y: f64, radius: Option<f64>, answers: &Answers) -> Result<JsValue> {
        let radius = radius.unwrap_or(AnyAngleOptions::default().radius);
        let place = self.read(|grid| Ok(grid.nearest_fit(DVec2::new(x, y), radius)?))?;
        Ok(place.map_or(JsValue::NULL, |place| answers.point(place.x, place.y)))
    }

    pub fn reachable(
        &self,
        x: f64,
        y: f64,
        max_cost: f64,
        neighbor_count: Option<f64>,
        size: Option<f64>,
        answers: &Answers,
    ) -> Result<JsValue> {
        let mut options = ReachOptions::default();
        options.neighbors = neighbor_count.map_or(Ok(options.neighbors), neighbors)?;
        options.unit_size = unit_size(size, options.unit_size)?;
        let range =
            self.read(|grid| Ok(grid.reachable(grid.cell_at("start", x, y)?, max_cost, options)?))?;
        Ok(answers
            .range(&flatten(&range, |(cell, _)| [cell.x, cell.y])?, &flatten(&range, |&(_, cost)| [cost])?))
    }

    pub fn regions(&self, size: Option<f64>, answers: &Answers) -> Result<JsValue> {
        let size = unit_size(size, PathOptions::default().unit_size)?;
        let regions = self.read(|grid| Ok(grid.regions(size)?))?;
        Ok(answers.regions(&regions.labels, &regions.sizes))
    }

    /// `except` holds x, y pairs.
    #[wasm_bindgen(js_name = nearestOpen)]
    pub fn nearest_open(
        &self,
        x: f64,
        y: f64,
        size: Option<f64>,
        region: Option<f64>,
        except: Option<Vec<f64>>,
        gap: Option<f64>,
        answers: &Answers,
    ) -> Result<JsValue> {
        let mut options = NearestOptions::default();
        options.unit_size = unit_size(size, options.unit_size)?;
        let whole = |region| check::whole("region", region, 0.0, u32::MAX.into()).map(|region| region as u32);
        (options.region, options.gap) = (region.map(whole).transpose()?, gap.unwrap_or(options.gap));
        let cell = self.read(|grid| {
            options.except = cells(grid, "except", &except.unwrap_or_default())?;
            Ok(grid.nearest_open(DVec2::new(x, y), &options)?)
        })?;
        Ok(cell.map_or(JsValue::NULL, |cell| answers.point(cell.x.into(), cell.y.into())))
    }

    #[wasm_bindgen(js_name = traceSearch)]
    pub fn trace_search(
        &self,
        start_x: f64,
        start_y: f64,
        goal_x: f64,
        goal_y: f64,
        method: Option<GridSearchMethod>,
        radius: Option<f64>,
        record: Option<bool>,
        answers: &Answers,
    ) -> Result<JsValue> {
        let mut options = TraceOptions::default();
        options.method = match method {
            Some(GridSearchMethod::Dijkstra) => SearchMethod::Dijkstra,
            Some(GridSearchMethod::AStar) => SearchMethod::AStar,
            Some(GridSearchMethod::JumpPoint) => SearchMethod::JumpPoint,
            Some(GridSearchMethod::AnyAngle) => SearchMethod::AnyAngle,
            _ => options.method,
        };
        (options.radius, options.record) =
            (radius.unwrap_or(options.radius), record.unwrap_or(options.record));
        let (start, goal) = (DVec2::new(start_x, start_y), DVec2::new(goal_x, goal_y));
        let trace = self.read(|grid| Ok(grid.trace_search(start, goal, options)?))?;
        let singles = |point: DVec2| [point.x as f32, point.y as f32];
        Ok(answers.trace(
            trace.status.into(),
            &flatten(&trace.points, DVec2::to_array)?,
            trace.cost,
            flatten(&trace.steps, |step| [step.at, step.from].map(singles))?.as_flattened(),
            &flatten(&trace.steps, |step| [step.areas_before as u32])?,
            flatten(&trace.areas, |area| area.corners.map(singles))?.as_flattened(),
        ))
    }
}
