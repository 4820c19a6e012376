use crate::{LARGEST, MAX_ALL_PAIRS, MAX_KINDS};
use glam::DVec3;
use motionlab_base::{Error, Result, check};

/// How the forces between spheres are summed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ForceMethod {
    /// Every pair, in f64.
    #[default]
    Exact,
    /// Every pair, in f32.
    Fast,
    /// A tree, by the fast multipole method, with an rms error below 1%.
    Tree,
}

/// How a world advances.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stepper {
    /// Velocity Verlet, with each collision at its true time.
    #[default]
    Careful,
    /// Euler's method, with overlaps mended afterwards. It is there to be compared with, and keeps
    /// no promise about overlap or energy.
    Naive,
}

/// The laws of a [`World`](crate::World).
#[derive(Clone, Debug, PartialEq)]
pub struct Physics {
    /// The share of their approach speed with which two spheres part.
    pub restitution: f64,
    /// The same for a sphere and a wall.
    pub wall_restitution: f64,
    /// Velocities decay as exp(−drag × time).
    pub drag: f64,
    /// A uniform acceleration.
    pub gravity: DVec3,
    /// Spheres of kinds a and b push each other apart with force `coupling[a][b]` / d².
    /// Negative attracts. It is symmetric, or empty for no forces.
    pub coupling: Vec<Vec<f64>>,
    /// How those forces are summed.
    pub forces: ForceMethod,
    /// How time advances.
    pub stepper: Stepper,
}

impl Default for Physics {
    fn default() -> Self {
        Self {
            restitution: 1.0,
            wall_restitution: 1.0,
            drag: 0.0,
            gravity: DVec3::ZERO,
            coupling: vec![],
            forces: ForceMethod::Exact,
            stepper: Stepper::Careful,
        }
    }
}

impl Physics {
    pub(crate) fn check(&self) -> Result<()> {
        check::within("restitution", self.restitution, 0.0, 1.0)?;
        check::within("wall_restitution", self.wall_restitution, 0.0, 1.0)?;
        check::within("drag", self.drag, 0.0, LARGEST)?;
        check::vector3("gravity", self.gravity, LARGEST)?;
        let kinds = check::count("coupling.length", self.coupling.len(), 0, MAX_KINDS)?;
        for (a, row) in self.coupling.iter().enumerate() {
            if row.len() != kinds {
                let problem =
                    format!("has {} numbers, but must have one for each of {kinds} rows", row.len());
                return Err(Error::invalid(format_args!("coupling[{a}]"), problem));
            }
            for (b, &value) in row.iter().enumerate() {
                check::within(format_args!("coupling[{a}][{b}]"), value, -1e80, 1e80)?;
                // The tolerance lets in a product such as G·m·M that was rounded in two orders.
                if b < a && (value - self.coupling[b][a]).abs() > 1e-12 * value.abs() {
                    let problem = format!("must equal coupling[{b}][{a}]: forces are equal and opposite");
                    return Err(Error::invalid(format_args!("coupling[{a}][{b}]"), problem));
                }
            }
        }
        Ok(())
    }

    pub(crate) fn check_count(&self, count: usize) -> Result<()> {
        if count > MAX_ALL_PAIRS && self.is_coupled() && self.forces != ForceMethod::Tree {
            let problem = format!("over all pairs can take at most {MAX_ALL_PAIRS} spheres; use 'tree'");
            return Err(Error::limit("forces", problem));
        }
        Ok(())
    }

    pub(crate) fn kinds(&self) -> usize {
        if self.coupling.is_empty() { MAX_KINDS } else { self.coupling.len() }
    }

    pub(crate) fn is_coupled(&self) -> bool {
        self.coupling.iter().flatten().any(|&value| value != 0.0)
    }

    pub(crate) fn has_forces(&self) -> bool {
        self.gravity != DVec3::ZERO || self.is_coupled()
    }

    /// Whether contacts or drag can take energy away.
    pub(crate) fn dissipates(&self, friction: f64) -> bool {
        self.restitution < 1.0 || self.wall_restitution < 1.0 || self.drag > 0.0 || friction > 0.0
    }

    /// Only uniform gravity lets spheres sleep, since other forces change from afar, and only a world that loses
    /// energy, since sleep takes away the last of it.
    pub(crate) fn lets_sleep(&self, friction: f64) -> bool {
        self.gravity != DVec3::ZERO && self.dissipates(friction) && !self.is_coupled()
    }
}
