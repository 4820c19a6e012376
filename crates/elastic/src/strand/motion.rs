//! One step of a measured strand.
//!
//! The step is implicit: the springs and the repulsion enter a tridiagonal system, solved by the Thomas algorithm.
//! So it is stable at any stiffness, and a band of many particles settles in as few steps as one of few.

use super::{Node, Plane, Strand, Tuning};
use crate::geometry::{max, min, positive};
use crate::scene::Scene;
use crate::space::{Space, Stiffness, rounding};

/// The share of its distance to an obstacle that a particle may cover in a step.
const APPROACH: f64 = 0.7;
/// The push that is left without repulsion, as a share of the mean link. It is a logarithmic barrier, so it
/// lengthens the band by at most about this share.
const CUSHION: f64 = 1.5e-3;

/// Turns the sums that a measure leaves in a node into forces.
struct Gain {
    per_length: f64,
    cushion: f64,
}

impl Gain {
    /// The pull of the springs on a particle, its repulsion, and the stiffness of that.
    fn forces<V: Space>(&self, arriving: V, length_before: f64, node: &Node<V>) -> (V, V, V::Stiffness) {
        if node.pushes[0] == 0.0 {
            return (node.direction - arriving, V::ZERO, Stiffness::uniform(0.0));
        }
        // Pushes are averaged, with the larger counting more, so a surface pushes alike however finely it is
        // cut.
        let [sum, squares] = node.pushes;
        let weight =
            (self.per_length * (length_before + node.length) + self.cushion) * squares / (sum * sum + 1e-250);
        // The tangential part is removed, because it would slide particles away from the bends that need them.
        let tangent = arriving + node.direction;
        let lengthwise = tangent * (tangent.dot(node.repulsion) / (tangent.square() + 1e-12));
        (
            node.direction - arriving,
            (node.repulsion - lengthwise) * weight,
            node.stiffness.across(tangent) * weight,
        )
    }
}

impl<V: Space> Strand<V> {
    fn gain(&self) -> Gain {
        let Tuning { radius, strength, scale, .. } = self.tuning;
        let (unit, mean_link) = (1.0 / (radius * radius), scale / (self.nodes.len() - 1) as f64);
        Gain { per_length: 0.5 * strength * unit, cushion: CUSHION * mean_link * unit }
    }

    /// The spring force and the repulsion on a particle of a measured strand. The ends feel none.
    pub fn forces(&self, index: usize) -> (V, V) {
        if index == 0 || index + 1 == self.nodes.len() {
            return (V::ZERO, V::ZERO);
        }
        let before = &self.nodes[index - 1];
        let (spring, repulsion, _) = self.gain().forces(before.direction, before.length, &self.nodes[index]);
        (spring, repulsion)
    }

    /// Moves a clear, measured strand by `pace` times a full step, and keeps it clear.
    /// Returns the farthest that a particle has moved.
    pub fn advance(&mut self, scene: &Scene<V>, pace: f64) -> f64 {
        self.eliminate(scene);
        let (room, spare) = (scene.room, 1e-9 * self.tuning.scale);
        let (points, nodes) = (&mut self.points[..], &mut self.nodes[..]);
        let (mut solved, mut moved_after, mut farthest) = (V::ZERO, 0.0, 0.0);
        // This is the back substitution. Particles that may hit something are moved in a second pass.
        let mut is_any_risky = false;
        for i in (1..nodes.len() - 1).rev() {
            let (gap_before, node) = (nodes[i - 1].gap, &mut nodes[i]);
            solved = node.velocity + node.stiffness.apply(solved * node.inverse_length);
            node.velocity = solved * pace;
            let (moved, to) = (node.velocity.norm(), points[i] + node.velocity);
            let needed = moved * (1.0 / APPROACH) + spare;
            let is_safe =
                (needed < gap_before) & (needed < node.gap) && room.is_none_or(|room| room.contains(to));
            node.is_risky = !is_safe;
            if is_safe {
                points[i] = to;
                node.neighbours.drift += moved + positive(moved_after - moved);
                (moved_after, farthest) = (moved, farthest + positive(moved - farthest));
            } else {
                node.neighbours.drift += moved_after;
                (moved_after, is_any_risky) = (0.0, true);
            }
        }
        nodes[0].neighbours.drift += moved_after;
        self.is_measured = false;
        if is_any_risky { max(farthest, self.advance_risky(scene)) } else { farthest }
    }

    fn advance_risky(&mut self, scene: &Scene<V>) -> f64 {
        let mut farthest = 0.0;
        for i in 1..self.nodes.len() - 1 {
            if self.nodes[i].is_risky {
                let step = self.restrain(scene, i, self.nodes[i].velocity);
                self.displace(i, scene.confined(self.points[i] + step));
                (self.nodes[i].velocity, farthest) = (step, max(farthest, step.norm()));
            }
        }
        farthest
    }

    /// The forward sweep. It leaves each node with the inverse of its pivot as its stiffness, and with the
    /// step that it would take if the next particle stood still as its velocity.
    fn eliminate(&mut self, scene: &Scene<V>) {
        let (gain, density, drag) = (self.gain(), 0.5 * self.tuning.density, 1.0 / self.tuning.damping);
        let (mut inverse, mut partial) = (V::Stiffness::uniform(0.0), V::ZERO);
        let [first, inner @ .., _] = &mut self.nodes[..] else { return };
        let (mut direction, mut length, mut coupling) = (first.direction, first.length, first.inverse_length);
        for (node, point) in inner.iter_mut().zip(&self.points[1..]) {
            let (spring, repulsion, stiffness) = gain.forces(direction, length, node);
            let (mass, mut force) = (density * (length + node.length), spring + repulsion);
            let mut pivot = stiffness + Stiffness::uniform(mass * drag + coupling + node.inverse_length);
            if let Some(room) = &scene.room {
                // A side of the room takes up the force that presses a particle against it.
                for axis in 0..V::AXES {
                    if (point[axis] == room.min[axis] && force[axis] < -1e-9)
                        || (point[axis] == room.max[axis] && force[axis] > 1e-9)
                    {
                        let mut normal = V::ZERO;
                        (normal[axis], force[axis]) = (1.0, 0.0);
                        pivot = pivot + Stiffness::along(normal, 100.0 * coupling);
                    }
                }
            }
            inverse = (pivot + inverse * -(coupling * coupling)).inverted();
            partial = inverse.apply(force + node.velocity * mass + partial * coupling);
            (node.stiffness, node.velocity) = (inverse, partial);
            (direction, length, coupling) = (node.direction, node.length, node.inverse_length);
        }
    }

    /// As much of `step` as keeps a particle in the room and above the planes of both its links.
    fn restrain(&self, scene: &Scene<V>, i: usize, mut step: V) -> V {
        let (before, node, point) = (&self.nodes[i - 1], &self.nodes[i], self.points[i]);
        let (reach, wanted) = (APPROACH * min(before.room, node.room), step.norm());
        // Within rounding of a surface a plane may not separate anything, so the link stays as it is.
        if min(before.gap, node.gap) <= 0.0 || !wanted.is_finite() {
            return V::ZERO;
        }
        if wanted > reach {
            step = step * (reach / wanted);
        }
        let first = if i > 1 { self.nodes[i - 2].planes_end } else { 0 };
        let floor = 1e-9 * self.tuning.scale + rounding(point.magnitude());
        let slack = |index: usize| {
            let Plane { normal, heights, .. } = self.planes[index];
            (normal, APPROACH * max(heights[usize::from(index < before.planes_end)] - floor, 0.0))
        };
        // The step is first projected along the planes, which keeps most of it, and then shortened until it is safe.
        for (normal, slack) in (first..node.planes_end).map(slack) {
            step -= normal * min(normal.dot(step) + 0.9 * slack, 0.0);
        }
        if let Some(room) = &scene.room {
            step = room.clamp(point + step) - point;
        }
        for (normal, slack) in (first..node.planes_end).map(slack) {
            let approach = -normal.dot(step);
            if approach > slack {
                step = step * (slack / approach);
            }
        }
        step
    }
}
