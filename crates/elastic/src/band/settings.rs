//! What a caller can set, and the constants that follow from it at the scene's scale.

use crate::geometry::{Bounds, max, min};
use crate::scene::Scene;
use crate::space::Space;
use crate::strand::Tuning;
use crate::{MAX_COORDINATE, MAX_PARTICLES};
use motionlab_base::{Result, check};

/// Turns repulsion ÷ stiffness into the strand's strength, which is 0.3 with the defaults.
const STRENGTH_UNIT: f64 = 0.3 * 0.15 / 4000.0;
/// The band's mass times its length. With the defaults, a plucked band swings just past its rest once.
const INERTIA: f64 = 50.0;

/// The constants of a [`Band`](crate::Band). Time is counted in steps.
///
/// The defaults are those of a [`Chain`](crate::Chain), but they mean the same in metres as in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BandSettings<V> {
    /// The fewest particles, both ends included. The band adds more where its shape needs them.
    pub num_particles: usize,
    /// The tension. A stiffer band moves faster and passes closer to obstacles.
    pub stiffness: f64,
    /// The share of its velocity that a particle keeps in a step.
    pub damping: f64,
    /// How far beyond the clearance obstacles push. `None` follows the scale of the scene.
    pub repulsion_radius: Option<f64>,
    /// How hard obstacles push. Zero lets the band pull taut.
    pub repulsion_strength: f64,
    /// The traveller's radius. The path keeps more than this from every obstacle.
    pub clearance: f64,
    /// The room that holds the whole traveller, so the path keeps the clearance from its sides.
    pub bounds: Option<Bounds<V>>,
}

impl<V> Default for BandSettings<V> {
    fn default() -> Self {
        Self {
            num_particles: 30,
            stiffness: 0.15,
            damping: 0.82,
            repulsion_radius: None,
            repulsion_strength: 4000.0,
            clearance: 0.0,
            bounds: None,
        }
    }
}

impl<V: Space> BandSettings<V> {
    pub(super) fn check(&self) -> Result<()> {
        check::count("num_particles", self.num_particles, 2, MAX_PARTICLES)?;
        for (name, value, most) in [
            ("stiffness", self.stiffness, 1e6),
            ("damping", self.damping, 1.0),
            ("repulsion_radius", self.repulsion_radius.unwrap_or(0.0), MAX_COORDINATE),
            ("repulsion_strength", self.repulsion_strength, 1e30),
            ("clearance", self.clearance, MAX_COORDINATE),
        ] {
            check::within(name, value, 0.0, most)?;
        }
        self.bounds.map_or(Ok(()), |bounds| bounds.check(&"bounds"))
    }

    /// The constants for a band of this length.
    pub(super) fn tuning(&self, scene: &mut Scene<V>, start: V, target: V, length: f64) -> Tuning {
        let scale = max(length, 1e-9 * start.magnitude() + 1e-30);
        let radius = self.repulsion_radius.unwrap_or_else(|| {
            let count = scene.obstacle_count() as f64;
            let across = if V::AXES == 2 { count.sqrt() } else { libm::cbrt(count) };
            let spacing = scene.survey().extent(start, target).size().norm() / max(across, 1.0);
            min(0.06 * max((target - start).norm(), 0.5 * scale), 0.2 * spacing)
        });
        let stiffness = max(self.stiffness, 1e-6);
        let tuning = Tuning {
            scale,
            radius: min(radius, 1e6 * scale),
            strength: min(STRENGTH_UNIT * self.repulsion_strength / stiffness, 1e3),
            density: INERTIA / (stiffness * scale * scale),
            damping: max(self.damping, 1e-6),
            min_particles: self.num_particles,
        };
        if tuning.strength > 0.0 && radius > 1e-6 * scale { tuning } else { tuning.taut() }
    }
}
