//! Random layouts with a rotational symmetry.
//!
//! Forces share the symmetry of their layout, so a descent keeps it and explores a far smaller space.

use crate::spacing;
use glam::{DMat3, DVec3};
use motionlab_base::Random;
use std::f64::consts::PI;

/// Directions or matrix columns with a larger dot product than this are the same.
const SAME: f64 = 1.0 - 1e-9;
/// The radius of the patch that a hop shakes, in spacings. It holds about 28 charges.
const PATCH: f64 = 3.0;

/// An end of a rotation axis, and how many turns about it make a full circle.
type Pole = (DVec3, u8);

/// The sine and cosine of up to half a turn. Right angles are exact, so that a half turn maps a layout exactly onto
/// itself. The search is chaotic, and a seed would otherwise give another layout than it always has.
fn sin_cos(half_turns: f64) -> (f64, f64) {
    let right_angles = (2.0 * half_turns).round();
    let (sin, cos) = libm::sincos(PI * (half_turns - 0.5 * right_angles));
    match right_angles as u8 {
        0 => (sin, cos),
        1 => (cos, -sin),
        _ => (-sin, -cos),
    }
}

/// The rotation about a pole. glam's own constructor would call the platform's sine, whose bits vary.
fn turn(&(axis, order): &Pole) -> DMat3 {
    let (sin, cos) = sin_cos(2.0 / f64::from(order));
    let turn = |v: DVec3| v * cos + axis.cross(v) * sin + axis * (axis.dot(v) * (1.0 - cos));
    DMat3::from_cols(turn(DVec3::X), turn(DVec3::Y), turn(DVec3::Z))
}

/// Axes of orders 2, `p` and `q` at the corners of a spherical triangle with angles π/2, π/p and π/q.
/// (2, q) generates a dihedral group, (3, 3) the tetrahedral and (3, 5) the icosahedral.
fn triangle(p: u8, q: u8) -> [Pole; 3] {
    let (sin_p, cos_p) = sin_cos(1.0 / f64::from(p));
    let (sin_q, cos_q) = sin_cos(1.0 / f64::from(q));
    let corner = |toward: DVec3, cos: f64| toward * (1.0 - cos * cos).sqrt() + DVec3::Z * cos;
    [(DVec3::Z, 2), (corner(DVec3::X, cos_q / sin_p), p), (corner(DVec3::Y, cos_p / sin_q), q)]
}

/// A finite group of rotations, with a choice of which of its axes carry charges.
///
/// A layout lists the charges on the axes first, then whole orbits in the order of the rotations.
#[derive(Clone, Debug)]
pub struct Symmetry {
    rotations: Vec<DMat3>,
    on_axes: Vec<DVec3>,
}

impl Symmetry {
    /// The symmetries worth trying that `n` charges can have. The first is no symmetry at all.
    /// The rest go from large groups to small, because a large group is the quickest to rule in or out.
    pub fn candidates(n: usize) -> Vec<Self> {
        let mut found = vec![];
        Self::collect(&[], n, &mut found);
        for (p, q) in [(3, 5), (3, 3), (2, 5), (2, 3), (2, 2)] {
            Self::collect(&triangle(p, q), n, &mut found);
        }
        for order in [3, 2] {
            Self::collect(&[(DVec3::Z, order), (DVec3::NEG_Z, order)], n, &mut found);
        }
        found
    }

    /// Adds each way of filling the poles that leaves a whole number of orbits.
    fn collect(poles: &[Pole], n: usize, found: &mut Vec<Self>) {
        let rotations = generate(poles);
        for choice in 0..1_usize << poles.len() {
            let filled = |i: usize| choice >> i & 1 == 1;
            let mut on_axes = vec![];
            let mut wanted = true;
            for (i, &(pole, order)) in poles.iter().enumerate() {
                if filled(i) {
                    on_axes.extend(orbit(&rotations, pole));
                    // Poles of one order are interchangeable, so they are filled first to last.
                    wanted &= i == 0 || filled(i - 1) || poles[i - 1].1 != order;
                } else {
                    // A ring of five round an empty pole is never a good packing.
                    wanted &= order < 5;
                }
            }
            if wanted && on_axes.len() <= n && (n - on_axes.len()).is_multiple_of(rotations.len()) {
                found.push(Self { rotations: rotations.clone(), on_axes });
            }
        }
    }

    /// Overwrites the points with a random layout that has this symmetry.
    pub fn scatter(&self, points: &mut [DVec3], random: &mut Random) {
        let (on_axes, orbits) = points.split_at_mut(self.on_axes.len());
        on_axes.copy_from_slice(&self.on_axes);
        for orbit in orbits.chunks_mut(self.rotations.len()) {
            self.place(orbit, random.direction());
        }
    }

    /// Disturbs a layout that has this symmetry, and keeps the symmetry. It either moves one orbit to
    /// a random spot, which leaves a vacancy, or shakes the charges round that spot.
    pub fn hop(&self, points: &mut [DVec3], random: &mut Random) {
        let spacing = spacing(points.len());
        let orbits = &mut points[self.on_axes.len()..];
        let spot = random.direction();
        let moved = (random.unit() < 0.5).then(|| random.below(orbits.len() / self.rotations.len()));
        for (i, orbit) in orbits.chunks_mut(self.rotations.len()).enumerate() {
            let first = match moved {
                Some(moved) if moved == i => spot,
                None if orbit.iter().any(|point| point.distance(spot) < PATCH * spacing) => {
                    (orbit[0] + random.in_ball() * spacing).normalize_or(spot)
                }
                _ => orbit[0],
            };
            self.place(orbit, first);
        }
    }

    fn place(&self, orbit: &mut [DVec3], first: DVec3) {
        for (point, rotation) in orbit.iter_mut().zip(&self.rotations) {
            *point = *rotation * first;
        }
    }
}

/// Every product of turns about the poles.
fn generate(poles: &[Pole]) -> Vec<DMat3> {
    let turns: Vec<_> = poles.iter().map(turn).collect();
    let mut group = vec![DMat3::IDENTITY];
    let mut next = 0;
    while let Some(&known) = group.get(next) {
        for &turn in &turns {
            let new = turn * known;
            if !group.iter().any(|old| old.x_axis.dot(new.x_axis) > SAME && old.y_axis.dot(new.y_axis) > SAME)
            {
                group.push(new);
            }
        }
        next += 1;
    }
    group
}

/// The distinct images of a point.
fn orbit(rotations: &[DMat3], point: DVec3) -> Vec<DVec3> {
    let mut images: Vec<DVec3> = vec![];
    for rotation in rotations {
        let image = *rotation * point;
        if images.iter().all(|old| old.dot(image) <= SAME) {
            images.push(image);
        }
    }
    images
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_groups_have_their_textbook_orders() {
        for (p, q, order) in [(2, 2, 4), (2, 3, 6), (2, 5, 10), (3, 3, 12), (3, 5, 60)] {
            assert_eq!(generate(&triangle(p, q)).len(), order);
        }
    }

    #[test]
    fn scattering_and_hopping_keep_the_symmetry() {
        let mut random = Random::new(3);
        for n in 1..=72 {
            for symmetry in Symmetry::candidates(n) {
                let mut points = vec![DVec3::ZERO; n];
                symmetry.scatter(&mut points, &mut random);
                for _ in 0..3 {
                    for rotation in &symmetry.rotations {
                        assert!(points.iter().all(|&a| points.iter().any(|b| b.dot(*rotation * a) > SAME)));
                    }
                    symmetry.hop(&mut points, &mut random);
                }
            }
        }
    }
}
