//! Paths that behave like elastic: springs pull them taut and obstacles push them aside.
//!
//! A [`Band`], in 2D or 3D, starts from a global route and never touches an obstacle.
//! A [`Traveller`] moves along one, and keeps out of the way of obstacles that move.
//! A [`Chain`] feels only local forces and promises nothing.
//!
//! ```
//! use motionlab_elastic::{Band2, BandSettings, DVec2, Obstacle2, Status};
//!
//! let rock = Obstacle2::circle(DVec2::new(5.0, 0.0), 1.0);
//! let settings = BandSettings { clearance: 0.2, ..Default::default() };
//! let mut band = Band2::new(DVec2::ZERO, DVec2::new(10.0, 0.0), &[rock], settings)?;
//!
//! // The rock drifts away, and the band stays clear of it in every frame.
//! for frame in 0..60 {
//!     let center = DVec2::new(5.0, f64::from(frame) / 10.0);
//!     band.move_obstacle(0, DVec2::new(0.0, center.y).into())?;
//!     band.step(1);
//!     assert!(band.path().iter().all(|point| point.distance(center) > 1.2));
//! }
//! assert_eq!(band.settle(), Status::Settled);
//! assert!(band.length() < 10.001);
//! # Ok::<(), motionlab_elastic::Error>(())
//! ```

mod band;
mod chain;
mod geometry;
mod plane;
mod queue;
mod route;
mod scene;
mod snapshot;
mod space;
mod strand;
mod traveller;
mod volume;

pub use band::{Band, Band2, Band3, BandSettings, Cut, Forces, Hit, MAX_SETTLING_STEPS, Status};
pub use chain::{Chain, ChainSettings, Circle, ForceFrom, Particle};
pub use geometry::Bounds;
pub use glam::{DQuat, DVec2, DVec3};
pub use motionlab_base::{Error, ErrorKind, Result};
pub use plane::{Obstacle2, Pose2};
pub use space::Space;
pub use traveller::{Activity, Traveller, TravellerSettings};
pub use volume::{Cube, Obstacle3, Pose3, SearchTrace};

/// The most obstacles in a scene.
pub const MAX_OBSTACLES: usize = 10_000;
/// The most circles, edges, spheres, boxes and triangles that a band's obstacles may have in all.
pub const MAX_PIECES: usize = 200_000;
/// The most particles in a path.
pub const MAX_PARTICLES: usize = 10_000;
/// The largest size of a coordinate or a length.
pub const MAX_COORDINATE: f64 = 1e12;
