//! Steps without inertia, each of which takes a strand as far toward its rest as it can.

use super::{Strand, Tuning};
use crate::geometry::min;
use crate::scene::Scene;
use crate::space::Space;

/// The work of a step for each particle, in 2D and in 3D.
const PARTICLE_WORK: [u64; 2] = [30, 60];
/// A strand that is pulled taut is thinned to this many particles, where its bends allow.
const PULLED_PARTICLES: usize = 30;

impl Tuning {
    fn massless(self) -> Self {
        Self { density: 0.0, damping: 1.0, ..self }
    }
}

impl<V: Space> Strand<V> {
    /// Takes up to `steps` steps without inertia, and then stands still.
    pub fn relax(&mut self, scene: &mut Scene<V>, steps: u32) {
        let tuning = self.tuning;
        self.retune(tuning.massless());
        for _ in 0..steps {
            if self.measure(scene) {
                self.advance(scene, 1.0);
            }
        }
        self.retune(tuning);
        self.halt();
    }
}

/// A strand that is being pulled taut, to learn the length of its way.
#[derive(Clone, Debug)]
pub struct Pull<V: Space> {
    pub(super) strand: Strand<V>,
    /// The pull ends once the strand is shorter than this.
    pub goal: f64,
    pub(super) steps: u32,
    pub(super) most_steps: u32,
    pub(super) length: f64,
    /// The length at the last check for progress.
    pub(super) earlier: f64,
}

impl<V: Space> Pull<V> {
    pub fn new(mut strand: Strand<V>, most_steps: u32, goal: f64) -> Self {
        let min_particles = strand.tuning.min_particles.min(PULLED_PARTICLES);
        strand.retune(Tuning { min_particles, ..strand.tuning.taut().massless() });
        Self { length: strand.length(), strand, goal, steps: 0, most_steps, earlier: f64::INFINITY }
    }

    pub fn obstacles_moved(&mut self, travel: f64) {
        self.strand.obstacles_moved(travel);
    }

    /// Ends the pull now, or after `steps` in all if it has taken fewer.
    pub fn cut_short(&mut self, steps: u32) {
        self.most_steps = self.most_steps.min(self.steps.max(steps));
    }

    /// Pulls until `work` reaches `pause`. Returns the length once the strand is under the goal, or has stopped gaining.
    pub fn advance(&mut self, scene: &mut Scene<V>, work: &mut u64, pause: u64) -> Option<f64> {
        while *work < pause {
            if self.length < self.goal || self.steps == self.most_steps || !self.strand.shove(scene) {
                return Some(self.length);
            }
            self.strand.advance(scene, 1.0);
            (self.steps, self.length) = (self.steps + 1, min(self.length, self.strand.length()));
            *work += PARTICLE_WORK[V::AXES - 2] * self.strand.points.len() as u64;
            if self.steps.is_multiple_of(4) {
                self.strand.respace(scene, self.length);
            }
            if self.steps.is_multiple_of(12)
                && std::mem::replace(&mut self.earlier, self.length) < 1.0005 * self.length
            {
                return Some(self.length);
            }
        }
        None
    }

    pub fn finish(mut self, scene: &mut Scene<V>, work: &mut u64) -> f64 {
        self.advance(scene, work, u64::MAX).unwrap_or(self.length)
    }
}
