//! Hard spheres in a container, with exact collisions, gravity, inverse-square forces, friction and moving scenery.
//!
//! ```
//! use motionlab_spheres::{Container, DVec3, Physics, Sphere, World};
//!
//! let ball = |x: f64| Sphere { velocity: DVec3::X * -40.0 * x, ..Sphere::new(DVec3::X * x, 0.5) };
//! let mut world = World::new(Container::cube(10.0), Physics::default(), [ball(-3.0), ball(3.0)])?;
//! world.step(2.0 / 60.0)?;
//!
//! // They closed 8 radii a frame, and still bounced.
//! assert_eq!(world.spheres().next().unwrap().1.velocity.x, -120.0);
//! # Ok::<(), motionlab_spheres::Error>(())
//! ```

mod bodies;
mod container;
mod context;
mod events;
mod flight;
mod forces;
mod gas;
mod impact;
mod naive;
mod neighbors;
mod physics;
mod pile;
pub mod presets;
mod scenery;
mod separate;
mod sphere;
mod stored;
mod surfaces;
mod timing;
mod trapped;
mod world;

pub use container::Container;
pub use forces::ForceSource;
pub use glam::{DQuat, DVec3};
pub use motionlab_base::{Error, ErrorKind, Result};
pub use motionlab_thomson as thomson;
pub use physics::{ForceMethod, Physics, Stepper};
pub use scenery::{Pose, Shape};
pub use sphere::{Change, Contact, ContactEvent, Sphere};
pub use world::{RayHit, Target, World};

/// The most spheres in a world.
pub const MAX_SPHERES: usize = 200_000;
/// The most spheres whose forces are summed over all pairs. [`ForceMethod::Tree`] has no such limit.
pub const MAX_ALL_PAIRS: usize = 50_000;
/// The most kinds of sphere.
pub const MAX_KINDS: usize = 64;
/// The most boxes, capsules and triangles in the scenery of a world.
pub const MAX_SCENERY_PIECES: usize = 200_000;
/// The greatest angular velocity about each axis that a sphere can be given.
pub const MAX_SPIN: f64 = LARGEST;
/// A world refuses to step while this many recorded contacts wait to be taken.
pub const MAX_PENDING_CONTACTS: usize = 1_000_000;

// These two ranges admit atoms and planets in SI units, and keep every product in a step finite.
const SMALLEST_LENGTH: f64 = 1e-15;
const LARGEST: f64 = 1e18;
