//! What a snapshot of a world holds.
//!
//! This is a stored format: postcard writes fields and variants by position, so none may be added, removed or moved
//! without a new version. Lists that have an entry for each sphere are all in the same order, which is that of the slots.

use crate::{MAX_KINDS, MAX_SCENERY_PIECES, MAX_SPHERES};
use motionlab_base::snapshot::Bounded;
use serde::{Deserialize, Serialize};

/// The most entries in a list of contacts. A world that records or remembers all it can has fewer.
const MOST_CONTACTS: usize = 1 << 23;

type Vector = [f64; 3];
type Quaternion = [f64; 4];
pub type ForEachSphere<T> = Bounded<T, MAX_SPHERES>;

#[derive(Serialize, Deserialize)]
pub struct StoredWorld {
    pub container: StoredContainer,
    pub laws: StoredLaws,
    pub spheres: ForEachSphere<StoredSphere>,
    /// `None` if the world has never had friction or a spin.
    pub spins: Option<ForEachSphere<StoredSpin>>,
    /// Those of the first sphere, then those of the second, and so on.
    pub warm_starts: Bounded<StoredWarmStart, MOST_CONTACTS>,
    pub scenery: StoredScenery,
    pub next_id: u32,
    pub collisions: u64,
    pub is_recording: bool,
    pub contacts: Bounded<StoredContact, MOST_CONTACTS>,
    /// The volume of the spheres that can move, with the rounding of its running sum.
    pub filled: f64,
    pub progress: StoredProgress,
}

#[derive(Serialize, Deserialize)]
pub enum StoredContainer {
    Box(Vector),
    Sphere(f64),
}

#[derive(Serialize, Deserialize)]
pub struct StoredLaws {
    pub restitution: f64,
    pub wall_restitution: f64,
    pub drag: f64,
    pub friction: f64,
    pub gravity: Vector,
    pub coupling: Bounded<Bounded<f64, MAX_KINDS>, MAX_KINDS>,
    pub forces: StoredForceMethod,
    pub is_naive: bool,
}

#[derive(Serialize, Deserialize)]
pub enum StoredForceMethod {
    Exact,
    Fast,
    Tree,
}

#[derive(Serialize, Deserialize)]
pub struct StoredSphere {
    pub id: u32,
    pub position: Vector,
    pub velocity: Vector,
    pub radius: f64,
    /// `None` for the radius cubed.
    pub mass: Option<f64>,
    pub kind: u8,
    pub rest: StoredRest,
    pub is_asleep: bool,
    /// How long it has been nearly at rest, in units of √(r / g).
    pub quiet: f32,
    /// How many of the world's warm starts are its own.
    pub warm_starts: u8,
}

/// What a sphere lies on.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum StoredRest {
    Nothing,
    Surface,
    Pile,
}

#[derive(Serialize, Deserialize)]
pub struct StoredSpin {
    pub velocity: Vector,
    pub orientation: Quaternion,
}

/// A contact of a pile that pushed in the last step.
#[derive(Serialize, Deserialize)]
pub struct StoredWarmStart {
    /// The other sphere's id, or a number for the surface.
    pub key: u32,
    pub acceleration: [f32; 3],
}

/// A recorded impact that has not been taken.
#[derive(Serialize, Deserialize)]
pub struct StoredContact {
    pub sphere: u32,
    pub other: StoredOther,
    pub impulse: f64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum StoredOther {
    Wall,
    Sphere(u32),
    Scenery(u32),
}

#[derive(Serialize, Deserialize)]
pub struct StoredScenery {
    /// In order of id.
    pub items: Bounded<StoredItem, MAX_SCENERY_PIECES>,
    /// The ids of each sphere and item that ignore each other until they have parted, in order.
    pub passing: Bounded<[u32; 2], MOST_CONTACTS>,
    pub next_id: u32,
}

#[derive(Serialize, Deserialize)]
pub struct StoredItem {
    pub id: u32,
    pub shape: StoredShape,
    pub pose: StoredPose,
    /// Where it is to be at the end of the next step.
    pub target: Option<StoredPose>,
    pub has_ever_moved: bool,
    pub moved_in_last_step: bool,
}

#[derive(Serialize, Deserialize)]
pub enum StoredShape {
    Box {
        min: Vector,
        max: Vector,
    },
    Capsule {
        from: Vector,
        to: Vector,
        radius: f64,
    },
    Mesh {
        vertices: Bounded<Vector, { 3 * MAX_SCENERY_PIECES }>,
        triangles: Bounded<[u32; 3], MAX_SCENERY_PIECES>,
    },
}

#[derive(Serialize, Deserialize)]
pub struct StoredPose {
    pub translation: Vector,
    pub rotation: Quaternion,
}

/// How far the engine has got with its own bookkeeping. This decides only how the next steps round, so a release that
/// steps in another way can read it and leave it aside.
#[derive(Serialize, Deserialize)]
pub struct StoredProgress {
    pub neighbors: StoredNeighbors,
    pub renewals_per_sort: u8,
    /// The next event of each sphere of a plain gas, or none.
    pub predictions: ForEachSphere<StoredPrediction>,
    /// The sum of the forces that the last step ended with, unless an edit has outdated it.
    pub forces: Option<StoredForces>,
}

/// The Verlet lists follow from these bounding spheres.
#[derive(Serialize, Deserialize)]
pub struct StoredNeighbors {
    /// The centre and the skin.
    pub bounds: ForEachSphere<(Vector, f64)>,
    pub even_bound: f64,
    pub typical_radius: f64,
    pub typical_bound: f64,
    pub renewals: u32,
}

#[derive(Serialize, Deserialize)]
pub struct StoredPrediction {
    pub delay: f64,
    pub event: StoredEvent,
}

/// Spheres are named by their places in the list.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum StoredEvent {
    ListExpiry,
    Wall(u8),
    Sphere(u32),
    /// An impact with a sphere that has since changed course.
    Stale(u32),
}

#[derive(Serialize, Deserialize)]
pub struct StoredForces {
    pub accelerations: ForEachSphere<Vector>,
    pub potential_energy: f64,
}
