//! The ship without its position: the number of steps to stop moving and spinning.
//!
//! On the fine lattice few sequences of burns cancel a velocity exactly, which no shadow can see.

use super::speed_limit;
use super::sweep::{Graph, Sweep};
use crate::Rules;
use crate::bitmap::Bitmap;
use crate::lattice::{Attitude, State, Vector, add};
use crate::memory::{Full, Memory};

/// The table ends at this speed, in lattice units. Faster ships have time to get their velocity right.
const MAX_SPEED: i32 = 127;

/// A plane for each attitude, and a pixel for each velocity.
#[derive(Clone, Debug)]
struct Velocities {
    attitudes: Vec<Attitude>,
    /// The pixel of velocity zero.
    rest: Vector,
    thrust: i32,
    /// Whether the ship can be faster than the table's edge.
    is_cropped: bool,
}

impl Graph for Velocities {
    fn forbid(&self, _: usize, _: &mut Bitmap) -> u64 {
        0
    }

    fn last_seeded(&self) -> u32 {
        if self.is_cropped { (MAX_SPEED / self.thrust) as u32 } else { 0 }
    }

    /// A way to stop might leave a cropped table and come back. So the states within one burn of its edge count
    /// as no farther than the burns that their speed needs.
    fn seed(&self, plane: usize, depth: u32, states: &mut Bitmap) -> bool {
        if depth == 0 {
            states.paint(self.rest[1], [self.rest[0]; 2], !self.attitudes[plane].spinning);
        } else if depth == self.last_seeded() {
            let ([x, y], inner) = (self.rest, MAX_SPEED - self.thrust);
            for row in 0..=2 * y {
                let inner = if (row - y).abs() > inner { -1 } else { inner };
                states.paint(row, [0, x - inner - 1], true);
                states.paint(row, [x + inner + 1, 2 * x], true);
            }
        }
        depth == 0 || depth == self.last_seeded()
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
        let thrust = rules.dynamics.scale;
        let limits = [0, 1].map(|axis| speed_limit(rules.size[axis], thrust, rules.start.velocity[axis]));
        let rest = limits.map(|speed| speed.min(MAX_SPEED));
        let attitudes = rules.dynamics.attitudes.clone();
        let sweep = Sweep::new(rest.map(|speed| 2 * speed + 1), attitudes.len(), memory)?;
        Ok(Self { graph: Velocities { attitudes, rest, thrust, is_cropped: rest != limits }, sweep })
    }

    pub fn advance(&mut self) -> Option<u64> {
        self.sweep.advance(&self.graph)
    }

    pub fn steps(&self, state: State) -> Option<u32> {
        if self.graph.is_cropped && state.velocity.iter().any(|speed| speed.abs() > MAX_SPEED) {
            return Some(0);
        }
        self.sweep.steps(state.attitude.into(), add(state.velocity, self.graph.rest))
    }
}
