//! Saving a world as bytes, and opening bytes that anyone may have written.

use super::{LAST_ID, MOST_FRICTION, World, step::RENEWALS_PER_SORT};
use crate::bodies::{Bodies, Spin, State};
use crate::events::Calendar;
use crate::forces::Forces;
use crate::neighbors::Neighbors;
use crate::pile::Pile;
use crate::scenery::Scenery;
use crate::stored::*;
use crate::{Contact, ContactEvent, Container, ForceMethod, Physics, Sphere, Stepper};
use glam::{DQuat, DVec3};
use motionlab_base::snapshot::{self, Bounded, Class, damaged, require};
use motionlab_base::{ErrorKind, Result, check};

/// Steps can take a speed, a spin or an acceleration past what a caller may give. Up to this, its square is finite.
const FASTEST: f64 = 1e100;

motionlab_base::serde_as_snapshot!(World);

impl World {
    /// All that decides what happens next, as bytes. Equal states give equal bytes on every target.
    ///
    /// ```
    /// let mut world = motionlab_spheres::presets::collisions(50, 1)?;
    /// let start = world.snapshot();
    /// world.step(3.0)?;
    /// let end = world.snapshot();
    ///
    /// world.restore(&start)?;
    /// world.step(3.0)?;
    /// assert_eq!(world.snapshot(), end);
    /// # Ok::<(), motionlab_spheres::Error>(())
    /// ```
    pub fn snapshot(&self) -> Vec<u8> {
        let forces = self.carries_forces.then(|| StoredForces {
            accelerations: self.forces.accelerations.iter().map(|pull| pull.to_array()).collect(),
            potential_energy: self.forces.potential_energy,
        });
        let spin = |spin: &Spin| StoredSpin {
            velocity: spin.velocity.to_array(),
            orientation: spin.orientation.to_array(),
        };
        let stored = StoredWorld {
            container: match self.container {
                Container::Box(half) => StoredContainer::Box(half.to_array()),
                Container::Sphere(radius) => StoredContainer::Sphere(radius),
            },
            laws: store_laws(&self.physics, self.friction),
            spheres: (0..self.len()).map(|slot| store_sphere(&self.bodies, slot)).collect(),
            spins: self.bodies.can_spin().then(|| self.bodies.spins.iter().map(spin).collect()),
            warm_starts: Bounded(self.pile.store(&self.bodies)),
            scenery: self.scenery.store(),
            next_id: self.next_id,
            collisions: self.collisions,
            is_recording: self.recording,
            contacts: self.contacts.iter().map(store_contact).collect(),
            filled: self.filled,
            progress: StoredProgress {
                neighbors: self.neighbors.store(),
                renewals_per_sort: self.renewals_per_sort as u8,
                predictions: Bounded(self.calendar.store()),
                forces,
            },
        };
        snapshot::encode(Class::SphereWorld, &stored)
    }

    /// A new world, whose steps give the same bits as those that followed the snapshot. Bytes that are cut short,
    /// damaged, of another class or from a newer release are an [`ErrorKind::Snapshot`].
    pub fn from_snapshot(bytes: &[u8]) -> Result<Self> {
        Self::open(bytes, None)
    }

    /// Rewinds this world to a snapshot, which may be of any world. A refusal changes nothing.
    ///
    /// Going back a few steps is faster than [`World::from_snapshot`], since the lookups that still hold are kept.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<()> {
        *self = Self::open(bytes, Some(self))?;
        Ok(())
    }

    /// Unless it fails, this may leave `old` without its neighbours.
    fn open(bytes: &[u8], old: Option<&mut Self>) -> Result<Self> {
        Self::from_stored(snapshot::decode(Class::SphereWorld, bytes)?, old)
            .map_err(|error| if error.kind() == ErrorKind::Snapshot { error } else { damaged(error) })
    }

    fn from_stored(stored: StoredWorld, old: Option<&mut Self>) -> Result<Self> {
        let StoredWorld { next_id, collisions, filled, progress, .. } = stored;
        let container = match stored.container {
            StoredContainer::Box(half) => Container::Box(half.into()),
            StoredContainer::Sphere(radius) => Container::Sphere(radius),
        };
        container.check()?;
        let (physics, friction) = open_laws(stored.laws)?;
        physics.check_count(stored.spheres.0.len())?;
        require(next_id <= LAST_ID + 1 && collisions < 1 << 63, "a counter is too high")?;
        require(filled.abs() <= 2.0 * container.volume(), "its spheres do not fit")?;

        let mut bodies = open_spheres(stored.spheres.0, container, &physics, friction, next_id)?;
        match stored.spins {
            Some(spins) => open_spins(spins.0, &mut bodies)?,
            None => require(friction == 0.0, "it has friction, and no spins")?,
        }
        let renewals_per_sort = usize::from(progress.renewals_per_sort);
        require(RENEWALS_PER_SORT.contains(&renewals_per_sort), "its sorting is out of range")?;
        let calendar = Calendar::from_stored(&progress.predictions.0, &bodies, container)?;
        Ok(Self {
            pile: Pile::from_stored(stored.warm_starts.0, &bodies)?,
            carries_forces: progress.forces.is_some(),
            forces: progress
                .forces
                .map_or(Ok(Forces::default()), |sum| open_forces(sum, &bodies, &physics))?,
            contacts: stored.contacts.0.iter().map(open_contact).collect::<Result<_>>()?,
            scenery: Scenery::from_stored(stored.scenery, old.as_ref().map(|old| &old.scenery))?,
            // Nothing may fail after this.
            neighbors: Neighbors::from_stored(
                progress.neighbors,
                &bodies,
                &calendar,
                container,
                old.map(|old| (&mut old.neighbors, &old.bodies)),
            )?,
            recording: stored.is_recording,
            container,
            physics,
            bodies,
            calendar,
            friction,
            collisions,
            next_id,
            filled,
            renewals_per_sort,
        })
    }
}

fn store_laws(physics: &Physics, friction: f64) -> StoredLaws {
    StoredLaws {
        restitution: physics.restitution,
        wall_restitution: physics.wall_restitution,
        drag: physics.drag,
        friction,
        gravity: physics.gravity.to_array(),
        coupling: physics.coupling.iter().cloned().map(Bounded).collect(),
        forces: match physics.forces {
            ForceMethod::Exact => StoredForceMethod::Exact,
            ForceMethod::Fast => StoredForceMethod::Fast,
            ForceMethod::Tree => StoredForceMethod::Tree,
        },
        is_naive: physics.stepper == Stepper::Naive,
    }
}

fn open_laws(laws: StoredLaws) -> Result<(Physics, f64)> {
    let physics = Physics {
        restitution: laws.restitution,
        wall_restitution: laws.wall_restitution,
        drag: laws.drag,
        gravity: laws.gravity.into(),
        coupling: laws.coupling.0.into_iter().map(|row| row.0).collect(),
        forces: match laws.forces {
            StoredForceMethod::Exact => ForceMethod::Exact,
            StoredForceMethod::Fast => ForceMethod::Fast,
            StoredForceMethod::Tree => ForceMethod::Tree,
        },
        stepper: if laws.is_naive { Stepper::Naive } else { Stepper::Careful },
    };
    physics.check()?;
    Ok((physics, check::within("friction", laws.friction, 0.0, MOST_FRICTION)?))
}

fn store_sphere(bodies: &Bodies, slot: usize) -> StoredSphere {
    let (Sphere { position, velocity, radius, mass, .. }, properties) =
        (bodies.sphere(slot), &bodies.properties[slot]);
    StoredSphere {
        id: properties.id,
        position: position.to_array(),
        velocity: velocity.to_array(),
        radius,
        mass: (mass != Sphere::new(position, radius).mass).then_some(mass),
        kind: properties.kind,
        rest: match properties.state {
            State::Free | State::Leaving => StoredRest::Nothing,
            State::Supported => StoredRest::Surface,
            State::Piled => StoredRest::Pile,
        },
        is_asleep: properties.is_asleep,
        quiet: properties.quiet,
        warm_starts: properties.held_count,
    }
}

fn open_spheres(
    spheres: Vec<StoredSphere>,
    container: Container,
    physics: &Physics,
    friction: f64,
    next_id: u32,
) -> Result<Bodies> {
    let can_pile = physics.dissipates(friction) && physics.stepper == Stepper::Careful;
    let can_sleep = can_pile && physics.lets_sleep(friction);
    let (mut bodies, mut first_held) = (Bodies::with_capacity(spheres.len()), 0);
    for (slot, stored) in spheres.into_iter().enumerate() {
        let plain = Sphere::new(stored.position.into(), stored.radius);
        let sphere = Sphere { mass: stored.mass.unwrap_or(plain.mass), kind: stored.kind.into(), ..plain };
        sphere.check(container, physics.kinds(), Some(slot))?;
        let velocity = DVec3::from(stored.velocity);
        let state = match stored.rest {
            StoredRest::Nothing => State::Free,
            StoredRest::Surface => State::Supported,
            StoredRest::Pile => State::Piled,
        };
        let (is_fixed, is_asleep) = (sphere.mass.is_infinite(), stored.is_asleep);
        require(stored.id < next_id, "a sphere has an id that has not been given out")?;
        require(is_in_range(velocity), "a velocity is out of range")?;
        require(velocity == DVec3::ZERO || !(is_fixed || is_asleep), "a fixed or sleeping sphere is moving")?;
        require(
            stored.quiet >= 0.0
                && (can_pile || state != State::Piled)
                && (!is_asleep || (can_sleep && state != State::Free))
                && (!is_fixed || state == State::Free),
            "a sphere rests in a way that it cannot",
        )?;
        bodies.push(stored.id, &sphere);
        bodies.motions[slot].velocity = velocity;
        let properties = &mut bodies.properties[slot];
        (properties.state, properties.is_asleep, properties.quiet) = (state, is_asleep, stored.quiet);
        (properties.first_held, properties.held_count) = (first_held, stored.warm_starts);
        first_held += u32::from(stored.warm_starts);
    }
    require(bodies.index_ids(), "two spheres have one id")?;
    Ok(bodies)
}

fn open_spins(spins: Vec<StoredSpin>, bodies: &mut Bodies) -> Result<()> {
    require(spins.len() == bodies.len(), "it has not one spin for each sphere")?;
    bodies.allow_spin();
    for (spin, stored) in bodies.spins.iter_mut().zip(spins) {
        *spin = Spin { velocity: stored.velocity.into(), orientation: DQuat::from_array(stored.orientation) };
        require(is_in_range(spin.velocity), "a spin is out of range")?;
        require(
            (spin.orientation.length_squared() - 1.0).abs() < 1e-9,
            "an orientation is not of unit length",
        )?;
    }
    Ok(())
}

fn open_forces(sum: StoredForces, bodies: &Bodies, physics: &Physics) -> Result<Forces> {
    let mut forces = Forces::default();
    forces.accelerations.extend(sum.accelerations.0.into_iter().map(DVec3::from));
    (forces.potential_energy, forces.fresh) = (sum.potential_energy, true);
    let count = if bodies.len() > 1 { bodies.len() } else { 0 };
    require(
        physics.is_coupled() && forces.accelerations.len() == count,
        "its forces do not suit its spheres",
    )?;
    let are_in_range = forces.accelerations.iter().all(|&pull| is_in_range(pull));
    require(are_in_range && forces.potential_energy.is_finite(), "a force is out of range")?;
    Ok(forces)
}

fn is_in_range(rate: DVec3) -> bool {
    rate.abs().cmple(DVec3::splat(FASTEST)).all()
}

fn store_contact(&ContactEvent { contact, scenery }: &ContactEvent) -> StoredContact {
    let other = contact.b.map(StoredOther::Sphere).or(scenery.map(StoredOther::Scenery));
    StoredContact { sphere: contact.a, other: other.unwrap_or(StoredOther::Wall), impulse: contact.impulse }
}

fn open_contact(&StoredContact { sphere, other, impulse }: &StoredContact) -> Result<ContactEvent> {
    require(impulse.is_finite(), "an impulse is not finite")?;
    let (b, scenery) = match other {
        StoredOther::Wall => (None, None),
        StoredOther::Sphere(id) => (Some(id), None),
        StoredOther::Scenery(id) => (None, Some(id)),
    };
    Ok(ContactEvent { contact: Contact { a: sphere, b, impulse }, scenery })
}
