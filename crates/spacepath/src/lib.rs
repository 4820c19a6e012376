//! Time-optimal plans for a spaceship that has inertia and one engine, among round obstacles that may move.
//!
//! [`plan`] answers at once, a [`Planner`] does the same work in slices, and [`Rules`] flies single moves.
//!
//! ```
//! use motionlab_spacepath::{Options, Rules, Scene, Status, plan};
//!
//! let (scene, options) = (Scene::random(1), Options::default());
//! let plan = plan(&scene, &options)?;
//! assert_eq!((plan.status, plan.bound), (Status::Found, 1.0));
//!
//! let rules = Rules::new(&scene, options.model)?;
//! let mut ship = scene.start;
//! for &action in &plan.actions {
//!     ship = rules.step(&ship, action)?.expect("every move of a plan is legal");
//! }
//! assert!(rules.has_arrived(&ship)?);
//! # Ok::<(), motionlab_spacepath::Error>(())
//! ```

mod asteroid;
mod bitmap;
mod disc;
mod footprint;
mod heuristic;
mod lattice;
mod memory;
mod model;
mod obstacles;
mod options;
mod planner;
mod rules;
mod scene;
mod schedule;
mod search;

pub use footprint::Footprint;
pub use model::{Action, Headings, Model, Turn};
pub use motionlab_base::{Error, ErrorKind, Result};
pub use options::{Algorithm, Options};
pub use planner::{Plan, Planner, Status, plan, plan_moving};
pub use rules::Rules;
pub use scene::{Circle, Scene, ShipState};

/// The largest width or height of an arena.
pub const MAX_SIDE: usize = 1000;
/// The most obstacles in a scene.
pub const MAX_OBSTACLES: usize = 1000;
/// The largest size of a circle's coordinate or radius, and of a component of a velocity.
pub const MAX_COORDINATE: f64 = 10_000.0;
/// The most steps that are searched while obstacles still move.
pub const MAX_STEPS: u32 = 10_000;
/// The fastest spin, in headings for each step. A turn that would exceed it is not legal.
pub const MAX_SPIN: i32 = 3;
