//! The Thomson problem: where `n` equal charges on a sphere have the least energy.
//!
//! [`solve`] searches in one call and [`Search`] in slices. Neither holds any known answer.
//! `docs/thomson.md` describes the method and how often it succeeds.
//!
//! ```
//! use motionlab_thomson::{Options, energy, hull_edges, platonic, solve};
//!
//! // Eight charges prefer a square antiprism to a cube.
//! let best = solve(8, Options::default())?;
//! assert!(best.energy < energy(&platonic(8).unwrap()));
//! assert_eq!(hull_edges(&best.points)?.len(), 16);
//! # Ok::<(), motionlab_thomson::Error>(())
//! ```

mod budget;
mod coulomb;
mod crystals;
mod descent;
mod families;
mod field;
mod hull;
mod lattice;
mod search;
mod shapes;
mod starts;
mod symmetry;

pub use coulomb::energy;
pub use glam::DVec3;
pub use hull::hull_edges;
pub use motionlab_base::{Error, ErrorKind, Result};
pub use search::{Layout, Options, Search, solve};
pub use shapes::{fibonacci, platonic};

/// The most charges that a search or a hull takes.
pub const MAX_CHARGES: usize = 2000;

/// The most local minimisations that a search takes.
pub const MAX_STARTS: usize = 10_000_000;

/// Energies closer than this, relatively, cannot be told apart by a coarse evaluation.
const TIE: f64 = 2e-8;

/// The side of a square with one charge's share of the unit sphere: about the distance between neighbours.
fn spacing(n: usize) -> f64 {
    (4.0 * std::f64::consts::PI / n as f64).sqrt()
}
