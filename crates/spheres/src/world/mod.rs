//! A world: how it is made, edited and read. `step` advances it.

mod scenery;
mod snapshot;
mod step;

pub use scenery::{RayHit, Target};

use crate::bodies::{Bodies, SPIN_GAIN, State, line_of_centers};
use crate::container::ball_volume;
use crate::context::Context;
use crate::events::Calendar;
use crate::forces::{self, ForceSource, Forces};
use crate::neighbors::Neighbors;
use crate::pile::{Pile, overlap};
use crate::scenery::Scenery;
use crate::separate::{Aim, NoRoom, ROUNDING, Separator};
use crate::sphere::check_position;
use crate::{
    Change, Contact, ContactEvent, Container, LARGEST, MAX_SPHERES, MAX_SPIN, Physics, Sphere, Stepper,
};
use glam::{DQuat, DVec3};
use motionlab_base::{Error, Result, check};

const LAST_ID: u32 = u32::MAX - 4;
/// The highest coefficient of friction. Rubber on concrete has about 1.
const MOST_FRICTION: f64 = 1e6;

/// Spheres in a container. They never overlap by more than 1% of a radius, and without forces or inelastic
/// contacts by no more than 1e-6. They never leave the container, and pass through no scenery unless it is
/// crushing them.
///
/// The same spheres give the same bits on every target, in whatever order they are listed.
#[derive(Clone, Debug)]
pub struct World {
    container: Container,
    physics: Physics,
    bodies: Bodies,
    neighbors: Neighbors,
    forces: Forces,
    /// Whether `forces` holds the sum that the last step ended with. That step went on to set spheres exactly on their
    /// surfaces, so a new sum would differ slightly.
    carries_forces: bool,
    friction: f64,
    scenery: Scenery,
    /// The predictions of a plain gas, which last from step to step.
    calendar: Calendar,
    pile: Pile,
    collisions: u64,
    contacts: Vec<ContactEvent>,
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
        let scenery = Scenery::default();
        Separator::new(&mut bodies, &mut neighbors, &scenery, container, ROUNDING)
            .insert_all()
            .map_err(|NoRoom| full())?;
        Ok(Self {
            container,
            physics,
            bodies,
            neighbors,
            forces: Forces::default(),
            carries_forces: false,
            friction: 0.0,
            scenery,
            calendar: Calendar::default(),
            pile: Pile::default(),
            collisions: 0,
            contacts: vec![],
            recording: false,
            next_id: count as u32,
            filled,
            renewals_per_sort: *step::RENEWALS_PER_SORT.start(),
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
        self.configure_with_friction(physics, self.friction)
    }

    /// Coulomb's coefficient for all contacts. It starts at 0.
    pub fn friction(&self) -> f64 {
        self.friction
    }

    /// Sets Coulomb's coefficient for all contacts. Spheres spin as solid balls.
    ///
    /// ```
    /// use motionlab_spheres::{Container, DVec3, Physics, Sphere, World};
    ///
    /// let sliding = Sphere { velocity: DVec3::X * 7.0, ..Sphere::new(DVec3::Z * -49.0, 1.0) };
    /// let physics = Physics { gravity: DVec3::Z * -9.8, ..Physics::default() };
    /// let mut world = World::new(Container::cube(50.0), physics, [sliding])?;
    /// world.set_friction(0.5)?;
    /// world.step(1.0)?;
    ///
    /// // It rolls, at five sevenths of its speed.
    /// assert!((world.get(0).unwrap().velocity.x - 5.0).abs() < 1e-9);
    /// # Ok::<(), motionlab_spheres::Error>(())
    /// ```
    pub fn set_friction(&mut self, friction: f64) -> Result<()> {
        self.configure_with_friction(self.physics.clone(), friction)
    }

    /// Changes the laws and the friction together, or neither.
    pub fn configure_with_friction(&mut self, physics: Physics, friction: f64) -> Result<()> {
        check::within("friction", friction, 0.0, MOST_FRICTION)?;
        physics.check()?;
        physics.check_count(self.len())?;
        if physics == self.physics && friction == self.friction {
            return Ok(());
        }
        if let Some(properties) =
            self.bodies.properties.iter().find(|t| usize::from(t.kind) >= physics.kinds())
        {
            return Err(Error::invalid("coupling", format_args!("has no row for kind {}", properties.kind)));
        }
        // Each of these allows more overlap than the next.
        let looseness = |world: &Self| {
            (
                world.physics.stepper == Stepper::Naive,
                world.physics.dissipates(world.friction),
                world.physics.has_forces(),
            )
        };
        let before = looseness(self);
        (self.physics, self.friction) = (physics, friction);
        if friction > 0.0 {
            self.bodies.allow_spin();
        }
        let after @ (is_naive, can_pile, _) = looseness(self);
        if after < before {
            // If a jam keeps the overlap from being undone, it at least grows no deeper.
            self.scenery.refresh();
            self.neighbors.keep_order();
            let (all, tolerance) =
                ((0..self.len() as u32).collect(), if can_pile { overlap::DEEPEST } else { ROUNDING });
            let _ = Separator::new(
                &mut self.bodies,
                &mut self.neighbors,
                &self.scenery,
                self.container,
                tolerance,
            )
            .relax(all, Aim::All);
        }
        if is_naive || !can_pile {
            self.bodies.properties.iter_mut().for_each(|properties| properties.state = State::Free);
        }
        self.wake_all();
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
                self.neighbors.put_back(&mut self.bodies, slot, bound);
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

    fn wake_all(&mut self) {
        self.bodies.properties.iter_mut().for_each(|properties| properties.wake());
    }

    fn context(&mut self, work: u64) -> Context<'_> {
        Context {
            bodies: &mut self.bodies,
            neighbors: &mut self.neighbors,
            scenery: &mut self.scenery,
            container: self.container,
            physics: &self.physics,
            friction: self.friction,
            accelerations: &self.forces.accelerations,
            contacts: self.recording.then_some(&mut self.contacts),
            collisions: &mut self.collisions,
            work,
        }
    }

    fn separator(&mut self) -> Separator<'_> {
        // Spheres that lie on each other overlap a little, and an edit must not set off a search through them all.
        let can_rest = self.physics.has_forces() || self.physics.dissipates(self.friction);
        let tolerance = if can_rest { overlap::DEEPEST } else { ROUNDING };
        self.scenery.refresh();
        self.neighbors.keep_order();
        Separator::new(&mut self.bodies, &mut self.neighbors, &self.scenery, self.container, tolerance)
    }

    fn moved(&mut self) {
        self.calendar.clear();
        (self.forces.fresh, self.carries_forces) = (false, false);
    }

    /// Starts or stops recording impacts for [`World::take_contacts`].
    pub fn record_contacts(&mut self, on: bool) {
        self.recording = on;
    }

    /// The impacts recorded since the last call. A contact that lasts is reported when it lands.
    pub fn take_contacts(&mut self) -> Vec<Contact> {
        self.take_contact_events().into_iter().map(|event| event.contact).collect()
    }

    /// [`World::take_contacts`], which also tells scenery from the container's walls.
    pub fn take_contact_events(&mut self) -> Vec<ContactEvent> {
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

fn movable_volume(sphere: &Sphere) -> f64 {
    if sphere.mass.is_finite() { ball_volume(sphere.radius) } else { 0.0 }
}

fn no_room(name: &str, problem: &str, filled: f64, container: Container) -> Error {
    let share = (100.0 * filled / container.volume()).round() as u64;
    Error::invalid(name, format_args!("{problem}: no room was found, with the container {share}% full"))
}
