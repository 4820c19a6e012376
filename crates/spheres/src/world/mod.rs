//! A world: how it is made, edited and read. `step` advances it.

mod step;

use crate::bodies::{Bodies, Motion};
use crate::container::ball_volume;
use crate::drift::Drift;
use crate::forces::Forces;
use crate::neighbors::Neighbors;
use crate::resting::{Resting, line_of_centers};
use crate::separate::{NoRoom, Separator};
use crate::sphere::check_position;
use crate::{Change, Contact, Container, LARGEST, MAX_SPHERES, Physics, Sphere, Stepper};
use glam::DVec3;
use motionlab_base::{Error, Result, check};

/// Ids stop short of the numbers that stand for walls.
const LAST_ID: u32 = u32::MAX - 4;

/// Spheres in a container. They never overlap by more than 1% of a radius, and without forces or inelastic
/// contacts by no more than 1e-6. They never leave the container.
///
/// The same spheres give the same bits on every target, in whatever order they are listed.
#[derive(Clone, Debug)]
pub struct World {
    container: Container,
    physics: Physics,
    bodies: Bodies,
    neighbors: Neighbors,
    forces: Forces,
    drift: Drift,
    resting: Resting,
    /// The state at the start of a step, to return to if the step proves too much work.
    checkpoint: Vec<Motion>,
    contacts: Vec<Contact>,
    recording: bool,
    next_id: u32,
    /// The volume of the spheres that can move.
    filled: f64,
    /// How often each Verlet list is renewed, on average, before the slots are sorted again.
    renewals_per_sort: usize,
}

impl World {
    /// The spheres get ids from 0, in order. Those that overlap, or poke through a wall, are moved until they
    /// do not. Fixed spheres stay where they are put, and may overlap each other.
    pub fn new(
        container: Container,
        physics: Physics,
        spheres: impl IntoIterator<Item = Sphere, IntoIter: ExactSizeIterator>,
    ) -> Result<Self> {
        let spheres = spheres.into_iter();
        container.check()?;
        physics.check()?;
        let count = check::count("radii.length", spheres.len(), 0, MAX_SPHERES)?;
        physics.check_count(count)?;
        let (mut bodies, mut filled) = (Bodies::with_capacity(count), 0.0);
        for (index, sphere) in spheres.enumerate() {
            sphere.check(container, physics.kinds(), Some(index))?;
            bodies.push(index as u32, &sphere);
            filled += movable_volume(&sphere);
        }
        let full = || no_room("radii", "are too many or too large to fit", filled, container);
        if filled > container.volume() {
            return Err(full());
        }
        bodies.sort();
        let mut neighbors = Neighbors::new(&bodies, container);
        Separator::new(&mut bodies, &mut neighbors, container).insert_all().map_err(|NoRoom| full())?;
        Ok(Self {
            container,
            physics,
            bodies,
            neighbors,
            forces: Forces::default(),
            drift: Drift::default(),
            resting: Resting::default(),
            checkpoint: vec![],
            contacts: vec![],
            recording: false,
            next_id: count as u32,
            filled,
            renewals_per_sort: 4,
        })
    }

    /// The walls.
    pub fn container(&self) -> Container {
        self.container
    }

    /// The laws in force.
    pub fn physics(&self) -> &Physics {
        &self.physics
    }

    /// Changes the laws.
    pub fn configure(&mut self, physics: Physics) -> Result<()> {
        physics.check()?;
        physics.check_count(self.len())?;
        if physics == self.physics {
            return Ok(());
        }
        if let Some(properties) =
            self.bodies.properties.iter().find(|t| usize::from(t.kind) >= physics.kinds())
        {
            return Err(Error::invalid("coupling", format_args!("has no row for kind {}", properties.kind)));
        }
        let looseness = |physics: &Physics| (physics.stepper == Stepper::Naive, physics.can_rest());
        if looseness(&physics) < looseness(&self.physics) {
            // If a jam keeps the overlap from being undone, it at least grows no deeper.
            let all = (0..self.len() as u32).collect();
            let _ = self.separator().relax(all, None);
        }
        self.physics = physics;
        self.moved();
        Ok(())
    }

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
        self.moved();
        if self.separator().relax(vec![slot as u32], Some(slot)).is_err() {
            self.neighbors.swap_remove(&mut self.bodies, slot);
            return Err(full());
        }
        // A new sphere takes the last slot. Counting it as renewals brings on a sort before half are out of order.
        self.neighbors.renewals += 2 * self.renewals_per_sort;
        self.filled = filled;
        self.next_id += 1;
        Ok(self.next_id - 1)
    }

    /// Removes a sphere. Its id is never used again.
    pub fn remove(&mut self, id: u32) -> Result<()> {
        let slot = self.bodies.slot(id)?;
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
            self.bodies.motions[slot].position =
                if properties.is_fixed() { position } else { self.container.clamp(position, old.radius) };
            self.moved();
            if self.separator().relax(vec![slot as u32], Some(slot)).is_err() {
                self.bodies.motions[slot].position = old.position;
                self.neighbors.follow(&mut self.bodies, slot);
                return Err(Error::invalid("position", "has no room for the sphere"));
            }
        }
        if !properties.is_fixed() {
            self.bodies.motions[slot].velocity = velocity + impulse * properties.inverse_mass;
            self.drift.forget_plans();
        }
        Ok(())
    }

    fn separator(&mut self) -> Separator<'_> {
        Separator::new(&mut self.bodies, &mut self.neighbors, self.container)
    }

    fn moved(&mut self) {
        self.drift.forget_plans();
        self.forces.fresh = false;
    }

    /// Starts or stops recording impacts for [`World::take_contacts`].
    pub fn record_contacts(&mut self, on: bool) {
        self.recording = on;
    }

    /// The impacts recorded since the last call. A contact that lasts is reported when it lands.
    pub fn take_contacts(&mut self) -> Vec<Contact> {
        std::mem::take(&mut self.contacts)
    }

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

    fn movable(&self) -> impl Iterator<Item = Sphere> {
        (0..self.len()).map(|slot| self.bodies.sphere(slot)).filter(|sphere| sphere.mass.is_finite())
    }

    /// The sum of ½ m v².
    pub fn kinetic_energy(&self) -> f64 {
        self.movable().fold(0.0, |sum, sphere| sum + 0.5 * sphere.mass * sphere.velocity.length_squared())
    }

    /// The sum of coupling / d over pairs, and of −m g·x. After an edit, this sums the forces for the next step.
    pub fn potential_energy(&mut self) -> f64 {
        self.forces.refresh(&self.bodies, &self.physics);
        self.forces.potential_energy
    }

    /// The sum of m v.
    pub fn momentum(&self) -> DVec3 {
        self.movable().map(|sphere| sphere.mass * sphere.velocity).sum()
    }

    /// The impacts between spheres so far.
    pub fn collisions(&self) -> u64 {
        self.drift.collisions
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

fn movable_volume(sphere: &Sphere) -> f64 {
    if sphere.mass.is_finite() { ball_volume(sphere.radius) } else { 0.0 }
}

fn no_room(name: &str, problem: &str, filled: f64, container: Container) -> Error {
    let share = (100.0 * filled / container.volume()).round() as u64;
    Error::invalid(name, format_args!("{problem}: no room was found, with the container {share}% full"))
}
