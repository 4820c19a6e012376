//! What the snapshots of all parts share. Each part has a `snapshot` module that stores it, and loads and checks it.

pub mod stored;

use crate::geometry::{Bounds, Vector};
use crate::queue::Queue;
use crate::route::{MAX_BUDGET, Request};
use crate::scene::{Motion, Scene};
use crate::space::Space;
use motionlab_base::snapshot::{Class, damaged, require};
use motionlab_base::{Error, Result, check};

/// The largest size of a length that follows from others, such as that of a path. Its fourth power is still finite.
pub const FAR: f64 = 1e24;
/// The largest count of steps or of work. Sums of such counts do not overflow.
pub const MAX_COUNT: u64 = 1 << 60;

/// How the parts that differ between the dimensions are stored. Whatever is loaded is checked.
pub trait Storage<V: Space> {
    const BAND: Class;
    const TRAVELLER: Class;

    fn store_pieces(pieces: &[V::Piece]) -> stored::Pieces;
    /// No number may be larger than `most`.
    fn load_pieces(pieces: &[stored::Piece], most: f64) -> Result<Vec<V::Piece>>;
    fn store_pose(motion: &Motion<V>) -> stored::Pose;
    fn load_pose(pose: &stored::Pose) -> Result<Motion<V>>;
    fn store_search(search: &V::Search, scene: &Scene<V>) -> stored::Search;
    fn load_search(search: &stored::Search) -> Result<V::Search>;
    fn store_barrier(barrier: &V::Barrier, scene: &Scene<V>) -> stored::Barrier;
    fn load_barrier(barrier: &stored::Barrier) -> Result<V::Barrier>;
}

pub fn of_other_dimension() -> Error {
    damaged("it mixes two dimensions with three")
}

/// A stored number from `min` to `max`.
pub fn number(name: &str, value: f64, min: f64, max: f64) -> Result<f64> {
    check::within(name, value, min, max).map_err(damaged)
}

/// A stored count of at most `max`.
pub fn count(name: &str, value: u64, max: u64) -> Result<u64> {
    if value <= max {
        Ok(value)
    } else {
        Err(damaged(format_args!("{name} is {value}, which is over {max}")))
    }
}

pub fn store_point<V: Vector>(point: V) -> stored::Point {
    std::array::from_fn(|axis| if axis < V::AXES { point[axis] } else { 0.0 })
}

/// A point with no coordinate larger than `most`.
pub fn load_point<V: Vector>(coordinates: &[f64], most: f64) -> Result<V> {
    let mut point = V::ZERO;
    for (axis, &value) in coordinates.iter().enumerate() {
        if axis < V::AXES {
            point[axis] = number("a coordinate", value, -most, most)?;
        } else if value != 0.0 {
            return Err(of_other_dimension());
        }
    }
    Ok(point)
}

pub fn load_pair<V: Vector>([first, second]: &[stored::Point; 2], most: f64) -> Result<[V; 2]> {
    Ok([load_point(first, most)?, load_point(second, most)?])
}

pub fn store_bounds<V: Vector>(bounds: Bounds<V>) -> stored::Corners {
    [bounds.min, bounds.max].map(store_point)
}

pub fn load_bounds<V: Vector>(corners: &stored::Corners) -> Result<Bounds<V>> {
    let [min, max] = load_pair(corners, FAR)?;
    let bounds = Bounds { min, max };
    require(bounds.contains(min), "a box is inside out").map(|()| bounds)
}

pub fn store_route<V: Vector>(route: &[V]) -> stored::Route {
    route.iter().copied().map(store_point).collect()
}

pub fn load_route<V: Vector>(route: &stored::Route) -> Result<Vec<V>> {
    require(route.len() >= 2, "a route lacks an end")?;
    route.iter().map(|point| load_point(point, FAR)).collect()
}

pub fn store_request<V: Vector>(request: &Request<V>, spent: u64) -> stored::Request {
    let &Request { from, to, limit, budget, refinement } = request;
    stored::Request { ends: [from, to].map(store_point), limit, budget, refinement, spent }
}

/// The request of an unfinished search, and the work that it has spent.
pub fn load_request<V: Vector>(request: &stored::Request) -> Result<(Request<V>, u64)> {
    let [from, to] = load_pair(&request.ends, FAR)?;
    let limit = number("a search's limit", request.limit, 0.0, f64::INFINITY)?;
    let budget = count("a search's budget", request.budget, MAX_BUDGET)?;
    let refinement = count("a search's refinement", request.refinement, MAX_BUDGET)?;
    Ok((Request { from, to, limit, budget, refinement }, count("a search's work", request.spent, budget)?))
}

/// A queue of indices below `len`.
pub fn load_queue(entries: &stored::Queue, len: usize) -> Result<Queue> {
    let mut queue = Queue::default();
    for &(cost, index) in entries.iter() {
        require((index as usize) < len, "a queue holds a cell that does not exist")?;
        queue.push(number("a queued cost", cost, 0.0, f64::INFINITY)?, index as usize);
    }
    Ok(queue)
}

/// Leaves a zero out, which saves seven bytes.
pub fn unless_zero(value: f64) -> Option<f64> {
    (value != 0.0).then_some(value)
}
