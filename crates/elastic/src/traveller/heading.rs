//! A direction that turns with a bounded rate, and eases into and out of each turn.

use crate::geometry::{Vector, min};

/// The share of the angle that is left which it wants to turn in a step.
const GAIN: f64 = 0.1;
/// The share of the change of rate that it makes in a step. Four times the gain damps it about critically.
const EASE: f64 = 0.35;
/// A wish whose cosine to the heading is below this is behind it.
const BEHIND: f64 = -0.3;

#[derive(Clone, Debug)]
pub struct Heading<V> {
    pub direction: V,
    /// At right angles to the direction, in radians a step.
    pub turning: V,
}

impl<V: Vector> Heading<V> {
    pub fn new(direction: V) -> Self {
        Self { direction, turning: V::ZERO }
    }

    /// Without a wish, the turn dies away.
    pub fn turn_toward(&mut self, wish: Option<V>, most: f64, up: Option<V>) {
        let wanted = wish.map_or(V::ZERO, |wish| {
            let (cosine, across) = (wish.dot(self.direction), reject(wish, self.direction));
            let side = if cosine < BEHIND { self.side_to_turn(across, up) } else { across.polar().1 };
            side * min(GAIN * libm::atan2(across.norm(), cosine), most)
        });
        let (rate, side) = reject(self.turning + (wanted - self.turning) * EASE, self.direction).polar();
        let (rate, (sine, cosine)) = (min(rate, most), libm::sincos(min(rate, most)));
        self.turning = (side * cosine - self.direction * sine) * rate;
        self.direction = (self.direction * cosine + side * sine).unit().unwrap_or(self.direction);
    }

    /// The side by which to face about. It is level, since the shortest turn in 3D may lead over the top.
    fn side_to_turn(&self, across: V, up: Option<V>) -> V {
        let level = |vector: V| {
            if V::AXES == 2 {
                return vector;
            }
            let flattest =
                (0..3).rev().min_by(|&a, &b| self.direction[a].abs().total_cmp(&self.direction[b].abs()));
            let up = up.unwrap_or(V::axis(flattest.unwrap_or(2)));
            reject(vector, reject(up, self.direction).polar().1)
        };
        // A turn that has begun goes on the same way. With nothing to choose by, any side will do.
        let axes = (0..V::AXES).map(|axis| reject(V::axis(axis), self.direction));
        let mut sides = [across + self.turning * 10.0].into_iter().chain(axes).map(level);
        sides.find(|side| side.norm() > 1e-6).map_or(V::ZERO, |side| side.polar().1)
    }
}

/// The part of `vector` at right angles to a unit vector.
fn reject<V: Vector>(vector: V, unit: V) -> V {
    vector - unit * vector.dot(unit)
}
