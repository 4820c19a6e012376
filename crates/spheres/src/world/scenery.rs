//! A world's scenery, and rays.

use super::World;
use crate::LARGEST;
use crate::bodies::Motion;
use crate::scenery::{Pose, Shape, enter_ball};
use glam::DVec3;
use motionlab_base::{Error, Result, check};

/// A sphere that is less deep in scenery than this, in radii, only touches it.
const TOUCHING: f64 = 1e-6;

/// What a ray has hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// The sphere with this id.
    Sphere(u32),
    /// The scenery with this id.
    Scenery(u32),
}

/// Where a ray first meets something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// What it meets.
    pub target: Target,
    /// From the ray's origin, in the world's units.
    pub distance: f64,
    /// The unit normal of the surface, on the side that the ray comes from.
    pub normal: DVec3,
}

impl World {
    /// Adds scenery, and returns its id. Those ids are counted apart from the spheres'. Spheres in the way are moved
    /// out of it, and one that finds no room passes through it until the two have parted.
    ///
    /// ```
    /// use motionlab_spheres::{Container, DVec3, Physics, Pose, Shape, Sphere, World};
    ///
    /// let mut world = World::new(Container::cube(50.0), Physics::default(), [Sphere::new(DVec3::X * 2.0, 0.5)])?;
    /// let bat = world.add_scenery(Shape::Box { min: DVec3::NEG_ONE, max: DVec3::ONE })?;
    /// world.move_scenery(bat, Pose { translation: DVec3::X, ..Pose::default() })?;
    /// world.step(0.25)?;
    ///
    /// // The bat moved at 4, and the ball leaves at twice that.
    /// assert_eq!(world.get(0).unwrap().velocity, DVec3::X * 8.0);
    /// # Ok::<(), motionlab_spheres::Error>(())
    /// ```
    pub fn add_scenery(&mut self, shape: Shape) -> Result<u32> {
        self.add_scenery_at(shape, Pose::default())
    }

    /// [`World::add_scenery`] in a pose. It appears there at rest, and sweeps through nothing on the way.
    pub fn add_scenery_at(&mut self, shape: Shape, pose: Pose) -> Result<u32> {
        let item = self.scenery.add(shape, pose.checked()?, None)?;
        let is_in_the_way = |&slot: &usize| {
            let (Motion { position, radius, .. }, mut overlaps) = (self.bodies.motions[slot], false);
            item.near(position, (1.0 - TOUCHING) * radius, 0.0, |_, _| overlaps = true);
            overlaps && !self.bodies.properties[slot].is_fixed()
        };
        let (id, in_the_way): (_, Vec<_>) = (item.id, (0..self.bodies.len()).filter(is_in_the_way).collect());
        if !in_the_way.is_empty() {
            self.moved();
            self.wake_all();
            if self.separator().displace(&in_the_way).is_err() {
                in_the_way.into_iter().for_each(|slot| self.pass_through_scenery(slot));
            }
        }
        Ok(id)
    }

    /// Has scenery move steadily to a pose during the next step. Spheres feel its velocity.
    pub fn move_scenery(&mut self, id: u32, pose: Pose) -> Result<()> {
        self.scenery.set_target(id, pose)
    }

    /// Removes scenery. Its id is never used again.
    pub fn remove_scenery(&mut self, id: u32) -> Result<()> {
        self.scenery.remove(id)?;
        self.wake_all();
        Ok(())
    }

    /// Lets a sphere ignore the scenery that it is in, until they have parted.
    pub(super) fn pass_through_scenery(&mut self, slot: usize) {
        let (Motion { position, radius, .. }, id) =
            (self.bodies.motions[slot], self.bodies.properties[slot].id);
        while let Some((item, _)) = self.scenery.deepest(id, position, radius, 0.01 * radius, 0.0) {
            self.scenery.let_pass(id, item);
        }
    }

    /// The first sphere or scenery on a ray. The container is not hit, nor is a solid that the ray starts inside.
    /// `direction` may have any length but zero.
    pub fn raycast(&self, origin: DVec3, direction: DVec3) -> Result<Option<RayHit>> {
        check::vector3("origin", origin, LARGEST)?;
        check::vector3("direction", direction, f64::MAX)?;
        // Scaling first keeps the squared length from overflowing or vanishing.
        let direction = (direction / direction.abs().max_element()).try_normalize();
        let direction = direction.ok_or_else(|| Error::invalid("direction", "must not be zero"))?;
        let spheres =
            self.bodies.motions.iter().zip(&self.bodies.properties).filter_map(|(motion, properties)| {
                let distance = enter_ball(origin - motion.position, direction, motion.radius)?;
                let normal = (origin - motion.position + direction * distance).normalize_or(-direction);
                Some(RayHit { target: Target::Sphere(properties.id), distance, normal })
            });
        let scenery = self.scenery.items.iter().filter_map(|item| {
            let (distance, normal) = item.raycast(origin, direction)?;
            Some(RayHit { target: Target::Scenery(item.id), distance, normal })
        });
        Ok(spheres.chain(scenery).min_by(|a, b| a.distance.total_cmp(&b.distance)))
    }
}
