//! Adding, removing and changing single spheres between steps.

use super::{LAST_ID, World, movable_volume, no_room};
use crate::separate::{Aim, NoRoom};
use crate::sphere::check_position;
use crate::{Change, LARGEST, MAX_SPHERES, MAX_SPIN, Sphere};
use glam::DVec3;
use motionlab_base::{Error, Result, check};

impl World {
    /// Adds a sphere, making room for it if need be, and returns its id.
    pub fn add(&mut self, sphere: Sphere) -> Result<u32> {
        sphere.check(self.container, self.physics.kinds(), None)?;
        let slot = self.len();
        if slot >= MAX_SPHERES || self.next_id > LAST_ID {
            let problem =
                format!("cannot be added: a world holds {MAX_SPHERES} at once, and {LAST_ID} in all");
            return Err(Error::limit("sphere", problem));
        }
        self.physics.check_count(slot + 1)?;
        let (filled, container) = (self.filled + movable_volume(&sphere), self.container);
        let full = || no_room("sphere", "does not fit at that position", filled, container);
        if filled > container.volume() {
            return Err(full());
        }
        self.bodies.push(self.next_id, &sphere);
        if self.separator().insert(slot).is_err() {
            self.bodies.swap_remove(slot);
            return Err(full());
        }
        if self.make_room_for(slot).is_err() {
            self.neighbors.swap_remove(&mut self.bodies, slot);
            return Err(full());
        }
        // A new sphere takes the last slot. Counting it as renewals brings on a sort before half are out of order.
        self.neighbors.renewals = self.neighbors.renewals.saturating_add(2 * self.renewals_per_sort as u32);
        self.filled = filled;
        self.next_id += 1;
        Ok(self.next_id - 1)
    }

    /// Removes a sphere. Its id is never used again.
    pub fn remove(&mut self, id: u32) -> Result<()> {
        let slot = self.bodies.slot(id)?;
        self.context(0).wake_around(slot);
        self.filled -= movable_volume(&self.bodies.sphere(slot));
        self.neighbors.swap_remove(&mut self.bodies, slot);
        self.moved();
        Ok(())
    }

    /// Moves or pushes a sphere. A fixed one can be moved, but takes no velocity.
    pub fn change(&mut self, id: u32, change: Change) -> Result<()> {
        let slot = self.bodies.slot(id)?;
        let (old, properties) = (self.bodies.motions[slot], self.bodies.properties[slot]);
        let velocity =
            change.velocity.map_or(Ok(old.velocity), |v| check::vector3("velocity", v, LARGEST))?;
        let impulse = change.impulse.unwrap_or_default();
        check::vector3("impulse", impulse, LARGEST * properties.mass.min(1e60))?;
        if let Some(position) = change.position {
            check_position("position", position, self.container)?;
            let no_room = || Error::invalid("position", "has no room for the sphere");
            let place = if properties.is_fixed() {
                Ok(position)
            } else {
                self.separator().find_clear_place(slot, position)
            };
            let place = place.map_err(|NoRoom| no_room())?;
            let bound = self.neighbors.bound(slot);
            self.bodies.motions[slot].position = place;
            if self.make_room_for(slot).is_err() {
                self.bodies.motions[slot].position = old.position;
                self.neighbors.put_back(&self.bodies, slot, bound);
                return Err(no_room());
            }
            self.context(0).wake_near(&old);
        }
        if !properties.is_fixed() {
            self.bodies.motions[slot].velocity = velocity + impulse * properties.inverse_mass;
            self.calendar.clear();
            self.context(0).wake_around(slot);
        }
        Ok(())
    }

    /// Sets a sphere's angular velocity, in radians for each unit of time. A fixed sphere takes none.
    pub fn set_spin(&mut self, id: u32, spin: DVec3) -> Result<()> {
        let slot = self.bodies.slot(id)?;
        check::vector3("spin", spin, MAX_SPIN)?;
        if !self.bodies.properties[slot].is_fixed() {
            self.bodies.allow_spin();
            self.bodies.spins[slot].velocity = spin;
            self.context(0).wake_around(slot);
        }
        Ok(())
    }

    fn make_room_for(&mut self, slot: usize) -> std::result::Result<(), NoRoom> {
        let mut separator = self.separator();
        separator.relax(vec![slot as u32], Aim::RoomFor(slot))?;
        if separator.has_pushed {
            self.wake_all();
        }
        self.moved();
        Ok(())
    }
}
