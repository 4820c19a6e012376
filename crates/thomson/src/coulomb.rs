//! The energy of unit charges on the unit sphere, and the forces along its surface.

use crate::field::{Block, Field, dots, splat, total};
use glam::DVec3;
use wide::f32x4;

/// Where the spare lanes of the last block sit: too far to be felt, too near to underflow.
const FAR: f32 = 1e10;
/// Added to squared distances, so that charges which coincide give finite numbers.
/// It is lost in rounding at any ordinary distance.
const SOFTENING: f32 = 1e-12;
/// For each lane, 1 in the lanes after it. This counts each pair within a block once.
const LATER: [[f32; 4]; 4] = [[0.0, 1.0, 1.0, 1.0], [0.0, 0.0, 1.0, 1.0], [0.0, 0.0, 0.0, 1.0], [0.0; 4]];

/// The sum of 1/d over all pairs. It is infinite when two points coincide.
///
/// ```
/// use glam::DVec3;
/// assert_eq!(motionlab_thomson::energy(&[DVec3::Z, DVec3::NEG_Z]), 0.5);
/// ```
pub fn energy(points: &[DVec3]) -> f64 {
    let mut sum = 0.0;
    for (i, a) in points.iter().enumerate() {
        sum += points[i + 1..].iter().fold(0.0, |row, &b| row + 1.0 / a.distance(b));
    }
    sum
}

/// How exactly forces are computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// Four pairs at a time in `f32`: enough to tell minima apart.
    Coarse,
    /// In `f64`. The energy has the same bits as [`energy`].
    Fine,
}

/// Working space for evaluating the forces on `n` charges.
#[derive(Clone, Debug)]
pub struct Coulomb {
    positions: Field,
    sums: Vec<DVec3>,
}

impl Coulomb {
    pub fn new(n: usize) -> Self {
        Self { positions: Field(vec![[f32x4::splat(FAR); 3]; n.div_ceil(4)]), sums: vec![DVec3::ZERO; n] }
    }

    /// Returns the energy, and writes the part of each force that is tangent to the sphere.
    pub fn evaluate(&mut self, precision: Precision, points: &[DVec3], forces: &mut Field) -> f64 {
        match precision {
            Precision::Coarse => self.coarse(points, forces),
            Precision::Fine => self.fine(points, forces),
        }
    }

    fn coarse(&mut self, points: &[DVec3], forces: &mut Field) -> f64 {
        for (i, &point) in points.iter().enumerate() {
            self.positions.set(i, point);
        }
        forces.0.fill([f32x4::ZERO; 3]);
        // Engines would build a constant anew in each turn of the inner loop.
        let (one, softening) = std::hint::black_box((f32x4::ONE, f32x4::splat(SOFTENING)));
        let mut energy = 0.0;
        for (i, point) in points.iter().enumerate() {
            let (block, lane) = (i / 4, i % 4);
            let at = splat(*point);
            let mut charges = f32x4::from_array(LATER[lane]);
            let mut potential = f32x4::ZERO;
            let mut force = [f32x4::ZERO; 3];
            for (other, reaction) in self.positions.0[block..].iter().zip(&mut forces.0[block..]) {
                let offset: Block = [at[0] - other[0], at[1] - other[1], at[2] - other[2]];
                let inverse = charges / (dots(&offset, &offset) + softening).sqrt();
                let cube = inverse * inverse * inverse;
                potential += inverse;
                let [x, y, z] = [offset[0] * cube, offset[1] * cube, offset[2] * cube];
                force = [force[0] + x, force[1] + y, force[2] + z];
                *reaction = [reaction[0] - x, reaction[1] - y, reaction[2] - z];
                charges = one;
            }
            energy += f64::from(total(potential));
            self.sums[i] = DVec3::new(total(force[0]).into(), total(force[1]).into(), total(force[2]).into());
        }
        for (i, &point) in points.iter().enumerate() {
            forces.set(i, (forces.get(i) + self.sums[i]).reject_from_normalized(point));
        }
        for spare in points.len()..4 * forces.0.len() {
            forces.set(spare, DVec3::ZERO);
        }
        energy
    }

    fn fine(&mut self, points: &[DVec3], forces: &mut Field) -> f64 {
        self.sums.fill(DVec3::ZERO);
        let mut energy = 0.0;
        for (i, &point) in points.iter().enumerate() {
            let mut potential = 0.0;
            let mut force = self.sums[i];
            for (&other, reaction) in points[i + 1..].iter().zip(&mut self.sums[i + 1..]) {
                let inverse = 1.0 / point.distance(other);
                let push = (point - other) * (inverse * inverse * inverse);
                potential += inverse;
                force += push;
                *reaction -= push;
            }
            energy += potential;
            // The radial part is large and never vanishes, so it goes before the force is rounded.
            forces.set(i, force.reject_from_normalized(point));
        }
        energy
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use motionlab_base::Random;

    #[test]
    fn forces_match_finite_differences_of_the_energy() {
        let mut random = Random::new(1);
        for n in [1, 2, 3, 4, 5, 14, 31] {
            let points: Vec<_> = (0..n).map(|_| random.direction()).collect();
            for (precision, tolerance) in [(Precision::Coarse, 1e-4), (Precision::Fine, 1e-6)] {
                let mut forces = Field::zero(n);
                let found = Coulomb::new(n).evaluate(precision, &points, &mut forces);
                assert!((found - energy(&points)).abs() <= 1e-6 * (1.0 + found));
                for (i, axis) in (0..n).flat_map(|i| DVec3::AXES.map(|axis| (i, axis))) {
                    let moved = |by: f64| {
                        let mut points = points.clone();
                        points[i] = (points[i] + by * axis).normalize();
                        energy(&points)
                    };
                    let slope = (moved(1e-6) - moved(-1e-6)) / 2e-6;
                    let force = forces.get(i);
                    assert!((force.dot(axis) + slope).abs() < tolerance * (1.0 + force.length()), "{n}: {i}");
                }
            }
        }
    }

    #[test]
    fn coincident_charges_stay_finite_in_a_coarse_evaluation() {
        let mut forces = Field::zero(3);
        let energy =
            Coulomb::new(3).evaluate(Precision::Coarse, &[DVec3::X, DVec3::X, DVec3::Y], &mut forces);
        assert!(energy.is_finite() && forces.dot(&forces).is_finite());
    }
}
