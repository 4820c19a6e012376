//! The ship without its position: the exact number of steps to stop moving and spinning.
//!
//! On the fine lattice few sequences of burns cancel a velocity exactly, which no shadow can see.

use super::speed_limit;
use super::sweep::{Bitmap, Graph, Sweep};
use crate::Rules;
use crate::lattice::{Attitude, State, Vector, add};
use crate::memory::{Full, Memory};

/// A plane for each attitude, and a pixel for each velocity.
#[derive(Clone, Debug)]
struct Velocities {
    attitudes: Vec<Attitude>,
    /// The pixel of velocity zero.
    rest: Vector,
}

impl Graph for Velocities {
    fn forbid(&self, _: usize, _: &mut Bitmap) -> u64 {
        0
    }

    fn seed(&self, plane: usize, goals: &mut Bitmap) {
        goals.paint(self.rest[1], [self.rest[0]; 2], !self.attitudes[plane].spinning);
    }

    fn moves(&self, plane: usize, mut visit: impl FnMut(Vector, &[usize])) {
        let Attitude { thrust, next, .. } = self.attitudes[plane];
        let targets = next.map(|target| usize::from(target.or(next[0]).unwrap_or_default()));
        visit([0, 0], &targets);
        visit(thrust, &targets);
    }
}

#[derive(Clone, Debug)]
pub struct Braking {
    graph: Velocities,
    pub sweep: Sweep,
}

impl Braking {
    pub fn new(rules: &Rules, memory: &mut Memory) -> Result<Self, Full> {
        let rest = [0, 1].map(|i| speed_limit(rules.size[i], rules.dynamics.scale, rules.start.velocity[i]));
        let attitudes = rules.dynamics.attitudes.clone();
        let sweep = Sweep::new(rest.map(|speed| 2 * speed + 1), attitudes.len(), memory)?;
        Ok(Self { graph: Velocities { attitudes, rest }, sweep })
    }

    pub fn advance(&mut self) -> Option<u64> {
        self.sweep.advance(&self.graph)
    }

    pub fn steps(&self, state: State) -> Option<u32> {
        self.sweep.steps(state.attitude.into(), add(state.velocity, self.graph.rest))
    }
}
