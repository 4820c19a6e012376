//! A world: how it is made, and its laws.

mod edit;
mod read;
mod scenery;
mod snapshot;
mod step;

pub use scenery::{RayHit, Target};

use crate::bodies::{Bodies, State};
use crate::container::ball_volume;
use crate::context::Context;
use crate::events::Calendar;
use crate::forces::Forces;
use crate::neighbors::Neighbors;
use crate::pile::{Pile, overlap};
use crate::scenery::Scenery;
use crate::separate::{Aim, NoRoom, ROUNDING, Separator};
use crate::{Contact, ContactEvent, Container, MAX_SPHERES, Physics, Sphere, Stepper};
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
}

fn movable_volume(sphere: &Sphere) -> f64 {
    if sphere.mass.is_finite() { ball_volume(sphere.radius) } else { 0.0 }
}

fn no_room(name: &str, problem: &str, filled: f64, container: Container) -> Error {
    let share = (100.0 * filled / container.volume()).round() as u64;
    Error::invalid(name, format_args!("{problem}: no room was found, with the container {share}% full"))
}
