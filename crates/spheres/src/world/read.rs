//! Reading a world's spheres, and the sums over them.

use super::World;
use crate::Sphere;
use crate::bodies::{SPIN_GAIN, line_of_centers};
use crate::forces::{self, ForceSource};
use glam::{DQuat, DVec3};
use motionlab_base::Result;

impl World {
    /// The number of spheres.
    pub fn len(&self) -> usize {
        self.bodies.len()
    }

    /// Whether there are no spheres.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// One sphere.
    pub fn get(&self, id: u32) -> Option<Sphere> {
        self.bodies.slot(id).ok().map(|slot| self.bodies.sphere(slot))
    }

    /// The ids and the spheres, in order of id.
    pub fn spheres(&self) -> impl ExactSizeIterator<Item = (u32, Sphere)> {
        self.bodies.slots_by_id().map(|slot| (self.bodies.properties[slot].id, self.bodies.sphere(slot)))
    }

    /// The centres, in order of id. This reads less memory than [`World::spheres`], which suits drawing every frame.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = DVec3> {
        self.bodies.slots_by_id().map(|slot| self.bodies.motions[slot].position)
    }

    /// The angular velocities, in order of id.
    pub fn spins(&self) -> impl ExactSizeIterator<Item = DVec3> {
        self.bodies.slots_by_id().map(|slot| self.bodies.spin(slot))
    }

    /// How each sphere has turned since it was added, in order of id.
    pub fn orientations(&self) -> impl ExactSizeIterator<Item = DQuat> {
        self.bodies
            .slots_by_id()
            .map(|slot| self.bodies.spins.get(slot).map_or(DQuat::IDENTITY, |spin| spin.orientation))
    }

    fn movable(&self) -> impl Iterator<Item = Sphere> {
        (0..self.len()).map(|slot| self.bodies.sphere(slot)).filter(|sphere| sphere.mass.is_finite())
    }

    /// The sum of ½ m v², and of ⅕ m r² ω² for the spin.
    pub fn kinetic_energy(&self) -> f64 {
        let energy = |slot: usize| {
            let Sphere { velocity, radius, mass, .. } = self.bodies.sphere(slot);
            let rim = self.bodies.spin(slot) * radius;
            0.5 * mass * (velocity.length_squared() + rim.length_squared() / SPIN_GAIN)
        };
        (0..self.len())
            .filter(|&slot| !self.bodies.properties[slot].is_fixed())
            .fold(0.0, |sum, slot| sum + energy(slot))
    }

    /// The sum of coupling / d over pairs, and of −m g·x. After an edit, this sums the forces for the next step.
    pub fn potential_energy(&mut self) -> f64 {
        self.forces.refresh(&self.bodies, &self.physics);
        self.forces.potential_energy
    }

    /// The clumps and the single spheres whose forces [`ForceMethod::Tree`](crate::ForceMethod::Tree) would sum for
    /// a sphere now. Each other sphere that it is coupled to is in exactly one. This builds a tree, and keeps nothing.
    pub fn force_sources(&self, id: u32) -> Result<Vec<ForceSource>> {
        Ok(forces::sources(&self.bodies, &self.physics, self.bodies.slot(id)?))
    }

    /// The sum of m v.
    pub fn momentum(&self) -> DVec3 {
        self.movable().map(|sphere| sphere.mass * sphere.velocity).sum()
    }

    /// The impacts between spheres so far.
    pub fn collisions(&self) -> u64 {
        self.collisions
    }

    /// The deepest overlap, in radii of the smaller sphere.
    pub fn max_overlap(&self) -> f64 {
        let motions = &self.bodies.motions;
        let mut deepest = 0.0_f64;
        for (slot, this) in motions.iter().enumerate() {
            for other in self.neighbors.of(slot).iter().filter(|&&other| other as usize > slot) {
                let other = &motions[*other as usize];
                deepest = deepest.max(-line_of_centers(this, other).1 / this.radius.min(other.radius));
            }
        }
        deepest
    }
}
