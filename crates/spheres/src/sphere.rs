use crate::{Container, LARGEST, SMALLEST_LENGTH};
use glam::DVec3;
use motionlab_base::{Error, Result, check};
use std::fmt::Display;

/// Below this share of the container, a sphere's size would be lost in the rounding of its position.
const SMALLEST_SHARE: f64 = 1e-12;

/// One sphere of a [`World`](crate::World).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sphere {
    /// Its centre.
    pub position: DVec3,
    /// Ignored when the sphere is fixed.
    pub velocity: DVec3,
    /// Its size.
    pub radius: f64,
    /// Infinity fixes it in place.
    pub mass: f64,
    /// Its row in [`Physics::coupling`](crate::Physics::coupling).
    pub kind: usize,
}

impl Sphere {
    /// A sphere of kind 0 at rest, whose mass is its radius cubed.
    pub fn new(position: DVec3, radius: f64) -> Self {
        Self { position, velocity: DVec3::ZERO, radius, mass: radius * radius * radius, kind: 0 }
    }

    /// `index` is the sphere's place in a list, if it came in one.
    pub(crate) fn check(&self, container: Container, kinds: usize, index: Option<usize>) -> Result<()> {
        let name = |one, many| Field { one, many, index };
        let half = container.half_size();
        let smallest = SMALLEST_LENGTH.max(SMALLEST_SHARE * half.max_element());
        if self.radius.is_finite() && self.radius > half.min_element() {
            let problem = format!("is {}, which does not fit in the container", check::Number(self.radius));
            return Err(Error::invalid(name("radius", "radii"), problem));
        }
        check::within(name("radius", "radii"), self.radius, smallest, half.min_element())?;
        check_position(name("position", "positions"), self.position, container)?;
        check::vector3(name("velocity", "velocities"), self.velocity, LARGEST)?;
        if self.mass != f64::INFINITY {
            check::within(name("mass", "masses"), self.mass, 1e-50, 1e60)?;
        }
        if self.kind >= kinds {
            let problem = format!("must be less than {kinds}, the number of kinds that coupling allows");
            return Err(Error::invalid(name("kind", "kinds"), problem));
        }
        Ok(())
    }
}

/// A sphere that pokes through a wall is moved in, but a centre outside is surely a mistake.
pub(crate) fn check_position(name: impl Display, position: DVec3, container: Container) -> Result<()> {
    check::vector3(&name, position, LARGEST)?;
    if container.clamp(position, 0.0).distance(position) > 1e-6 * position.length() {
        return Err(Error::invalid(name, "is outside the container"));
    }
    Ok(())
}

struct Field {
    one: &'static str,
    many: &'static str,
    index: Option<usize>,
}

impl Display for Field {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.index {
            Some(index) => write!(f, "{}[{index}]", self.many),
            None => f.write_str(self.one),
        }
    }
}

/// An edit to one sphere. What is `None` stays as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Change {
    /// Moves it. Spheres in the way are pushed aside.
    pub position: Option<DVec3>,
    /// Replaces its velocity.
    pub velocity: Option<DVec3>,
    /// Adds momentum, after any new velocity.
    pub impulse: Option<DVec3>,
}

/// A recorded impact.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// The id of a sphere; of two, the lower.
    pub a: u32,
    /// The id of the other sphere, or `None` for a wall.
    pub b: Option<u32>,
    /// The size of the momentum that passed between them.
    pub impulse: f64,
}

/// A [`Contact`], and the scenery that it was with, if any.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactEvent {
    /// Its `b` is `None` for scenery, as for a wall.
    pub contact: Contact,
    /// The scenery's id.
    pub scenery: Option<u32>,
}
