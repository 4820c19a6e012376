//! What a snapshot of a band or a traveller holds. It is a stored format: a change here needs a new version.
//!
//! The types serve both dimensions, so that only one reader is compiled. A field means what the field of the same name
//! means in the live type. Whatever can be worked out again to the bit is left out: the pieces at their poses, all boxes,
//! the planes and forces, and the insides of a search in 2D.

use crate::strand::{CAPACITY, MAX_POINTS};
use crate::{MAX_OBSTACLES, MAX_PIECES};
use motionlab_base::snapshot::Bounded;
use serde::{Deserialize, Serialize};

/// Room for the cells of a full octree.
const CELLS: usize = 1 << 20;

/// In the plane, z is 0.
pub type Point = [f64; 3];
pub type Corners = [Point; 2];
pub type Route = Bounded<Point, { 2 * MAX_POINTS }>;
pub type Pieces = Bounded<Piece, MAX_PIECES>;
/// Costs and cells, in rising order. A cell may be queued once for each of its neighbours.
pub type Queue = Bounded<(f64, u32), { 16 * CELLS }>;

#[derive(Serialize, Deserialize)]
pub struct Band {
    pub settings: Settings,
    pub ends: [Point; 2],
    pub scene: Scene,
    pub path: Path,
    pub is_behind: bool,
    pub is_fresh: bool,
    pub steps: u32,
    pub rest: Rest,
    pub review: Review,
    pub obstruction: Option<Obstruction>,
}

#[derive(Serialize, Deserialize)]
pub struct Settings {
    pub num_particles: u32,
    pub stiffness: f64,
    pub damping: f64,
    pub repulsion_radius: Option<f64>,
    pub repulsion_strength: f64,
    pub clearance: f64,
    pub bounds: Option<Corners>,
}

#[derive(Serialize, Deserialize)]
pub struct Scene {
    pub bodies: Bounded<Body, MAX_OBSTACLES>,
    /// The pieces of all bodies, as they were given.
    pub given: Pieces,
    /// The pieces of the bodies that have moved, as they were before that.
    pub earlier: Pieces,
    /// The shapes of the hierarchies of all meshes, end to end. A shape decides the order of sums.
    pub mesh_shapes: Bounded<u32, { 2 * MAX_PIECES }>,
    /// The shape of the hierarchy of the bodies.
    pub shape: Bounded<u32, { 2 * MAX_OBSTACLES }>,
    pub built_size: f64,
    pub tree_is_stale: bool,
    pub next_id: u32,
    /// The farthest that anything has moved since the band caught up.
    pub travel: f64,
    pub tick: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Body {
    pub id: u32,
    pub count: u32,
    pub interior: Interior,
    pub pose: Pose,
    pub has_moved: bool,
    /// How far it has moved since the band caught up, if it has.
    pub travel: Option<f64>,
    pub tick: u64,
    /// Given for a mesh of several triangles.
    pub built_size: Option<f64>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Interior {
    None,
    Winding,
    Parity,
}

#[derive(Serialize, Deserialize)]
pub enum Pose {
    AsGiven,
    Plane { turn: [f64; 2], shift: [f64; 2] },
    Space { turn: [f64; 9], shift: Point },
}

#[derive(Serialize, Deserialize)]
pub enum Piece {
    Circle {
        center: [f64; 2],
        radius: f64,
    },
    Edge {
        ends: [[f64; 2]; 2],
        radius: f64,
    },
    /// An edge that begins where the last piece ends, and is as wide.
    EdgeTo([f64; 2]),
    Sphere {
        center: Point,
        radius: f64,
    },
    Triangle {
        corners: [Point; 3],
        radius: f64,
    },
    Box {
        center: Point,
        half: Point,
        axes: Option<Box<[f64; 9]>>,
        radius: f64,
    },
}

#[derive(Serialize, Deserialize)]
pub enum Path {
    Settling(Strand),
    Settled(Strand),
    Missing,
    StartBlocked,
    TargetBlocked,
}

#[derive(Serialize, Deserialize)]
pub struct Strand {
    pub particles: Bounded<Particle, MAX_POINTS>,
    pub scale: f64,
    pub radius: f64,
    pub strength: f64,
    pub density: f64,
    pub damping: f64,
    pub min_particles: u32,
    pub is_measured: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Particle {
    pub position: Point,
    pub velocity: Point,
    /// The Verlet list of its link. Which pieces that holds, and in what order, decides the bits of a step.
    pub neighbours: Option<Neighbours>,
}

#[derive(Serialize, Deserialize)]
pub struct Neighbours {
    pub drift: f64,
    pub horizon: f64,
    pub list: Bounded<Neighbour, CAPACITY>,
}

#[derive(Serialize, Deserialize)]
pub struct Neighbour {
    pub piece: u32,
    pub gap: f64,
    pub has_plane: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Rest {
    pub steps: u32,
    pub calm: u32,
    pub first_motion: f64,
    pub brake: f64,
    pub length: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Review {
    pub task: Option<Task>,
    pub is_wanted: bool,
    pub is_rough: bool,
    pub wait: u64,
    pub cleared: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Task {
    pub occasion: Occasion,
    pub stage: Stage,
    pub spent: u64,
}

#[derive(Serialize, Deserialize)]
pub enum Occasion {
    Overstretched,
    Routine,
    AtRest,
}

#[derive(Serialize, Deserialize)]
pub enum Stage {
    Searching(Search),
    PullingRoute(Route, Pull),
    PullingBand(Route, Pull),
    Laying(Route),
}

#[derive(Serialize, Deserialize)]
pub struct Pull {
    pub strand: Strand,
    pub goal: f64,
    pub steps: u32,
    pub most_steps: u32,
    pub length: f64,
    pub earlier: f64,
}

#[derive(Serialize, Deserialize)]
pub enum Obstruction {
    Barrier(Barrier),
    Unknown,
    Retrying { search: Search, is_outdated: bool },
}

#[derive(Serialize, Deserialize)]
pub enum Barrier {
    Ring(Bounded<Link, { MAX_PIECES + 4 }>),
    Flood(Box<Flood>),
}

#[derive(Serialize, Deserialize)]
pub enum Link {
    Pieces { first: u32, count: u32 },
    Side(u8),
}

#[derive(Serialize, Deserialize)]
pub enum Search {
    Plane(Box<Rounds>),
    Space(Box<Refinement>),
}

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub ends: [Point; 2],
    pub limit: f64,
    pub budget: u64,
    pub refinement: u64,
    pub spent: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Rounds {
    pub request: Request,
    pub round: u8,
    pub stage: RoundStage,
    pub chart: Chart,
    pub coarseness: f64,
    pub has_sought_ring: bool,
    pub blockers: Option<Bounded<u32, { 16 * MAX_OBSTACLES }>>,
}

/// A stage sees only the chart, so the work that it has done is enough to bring it to the same place again.
#[derive(Serialize, Deserialize)]
pub enum RoundStage {
    Charting,
    Ringing { work: u64 },
    Routing { bound: f64, margin: f64, work: u64 },
}

#[derive(Serialize, Deserialize)]
pub struct Chart {
    pub pieces: Pieces,
    pub sources: Bounded<Source, MAX_PIECES>,
    pub nodes: Bounded<ChartNode, { 2 * MAX_PIECES }>,
    pub room: Option<Corners>,
    pub is_whole: bool,
    pub is_simplified: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Source {
    pub first: u32,
    pub count: u32,
    /// `None` stands for 0.
    pub error: Option<f64>,
}

#[derive(Serialize, Deserialize)]
pub enum ChartNode {
    /// It holds this many of the next pieces.
    Leaf(u32),
    Parent([u32; 2]),
}

#[derive(Serialize, Deserialize)]
pub struct Refinement {
    pub request: Request,
    pub level: u8,
    pub stage: LevelStage,
    pub best: Option<Route>,
    pub floods: [u64; 2],
    pub is_reversed: bool,
    pub spent_before_level: u64,
}

/// These stages have seen the scene at many times, so they are stored whole.
#[derive(Serialize, Deserialize)]
pub enum LevelStage {
    Starting,
    Searching(Theta),
    Proving { flood: Flood, closed: Bounded<bool, CELLS> },
}

#[derive(Serialize, Deserialize)]
pub struct Octree {
    pub region: Corners,
    pub ends: [Point; 2],
    pub resolution: f64,
    /// The cells that have been split, in that order. Each adds eight cells.
    pub splits: Bounded<u32, { CELLS / 8 }>,
    /// For each cell, what is known of it if it is a leaf.
    pub leaves: Bounded<Option<Leaf>, CELLS>,
}

#[derive(Serialize, Deserialize)]
pub struct Leaf {
    /// `None` stands for 0.
    pub gap: Option<f64>,
    pub is_solid: Option<bool>,
}

#[derive(Serialize, Deserialize)]
pub struct Theta {
    pub tree: Octree,
    pub visits: Bounded<Option<Visit>, CELLS>,
    pub queue: Queue,
    pub current: Option<u32>,
}

/// In place of a cell, `None` is the start.
#[derive(Serialize, Deserialize)]
pub struct Visit {
    pub cost: f64,
    pub parent: Option<u32>,
    pub via: Option<u32>,
    pub is_closed: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Flood {
    pub tree: Octree,
    pub is_by_sight: bool,
    pub ends: [Point; 2],
    pub is_reversed: bool,
    pub reached: Bounded<bool, CELLS>,
    pub queue: Queue,
    pub footprints: Footprints,
}

/// Boxes, each with its obstacle unless that has moved or gone.
pub type Footprints = Bounded<(Option<u32>, Corners), MAX_OBSTACLES>;

#[derive(Serialize, Deserialize)]
pub struct Traveller {
    pub band: Band,
    pub speed: f64,
    pub top_speed: Option<f64>,
    pub turn_rate: f64,
    pub up: Option<Point>,
    pub activity: Activity,
    pub velocity: Point,
    pub heading: Point,
    pub turning: Point,
    pub tick: u64,
    /// Obstacles by rising id, with their speeds.
    pub sightings: Bounded<(u32, f64), MAX_OBSTACLES>,
    pub stalled: f64,
    pub approach: Approach,
}

#[derive(Serialize, Deserialize)]
pub enum Activity {
    Moving,
    Hurrying,
    Waiting,
    Evading,
    Arrived,
    Touched,
}

#[derive(Serialize, Deserialize)]
pub struct Approach {
    pub route: Option<Route>,
    pub search: Option<Search>,
    pub wait: u32,
    pub failures: u32,
}
