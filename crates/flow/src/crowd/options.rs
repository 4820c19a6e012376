use crate::{MAX_RADIUS, MAX_SPEED, MIN_RADIUS};
use glam::DVec2;
use motionlab_base::{Result, check};

/// What becomes of an agent that reaches a goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OnArrive {
    /// It is removed.
    #[default]
    Leave,
    /// It stays until the goals change, and whoever of its group touches it has arrived too.
    Gather,
    /// It starts again from a random cell, with the same id.
    Respawn,
}

/// The settings of a crowd of [`Agents`](crate::Agents).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CrowdOptions {
    /// In cells, for agents that are given none.
    pub radius: f64,
    /// In cells a second, for agents that are given none.
    pub speed: f64,
    /// Whether agents keep apart.
    pub separation: bool,
    /// What arriving does.
    pub on_arrive: OnArrive,
    /// Fixes the random places.
    pub seed: u64,
}

impl Default for CrowdOptions {
    fn default() -> Self {
        Self { radius: 0.25, speed: 3.0, separation: true, on_arrive: OnArrive::Leave, seed: 0 }
    }
}

/// How new agents differ from the crowd's defaults.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AgentOptions {
    /// In cells a second. At 0 an agent stands still, and cannot be pushed.
    pub speed: Option<f64>,
    /// In cells.
    pub radius: Option<f64>,
}

/// One thing that [`Agents::change`](crate::Agents::change) does to agents.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Edit {
    /// They follow the field of this group, or with `None` stand where they are. It ends an order or a hold.
    Group(Option<usize>),
    /// In cells a second.
    Speed(f64),
    /// They are put at rest on this point, which must be on open ground.
    Position(DVec2),
    /// In cells.
    Radius(f64),
    /// A label for queries, 0 at first.
    Team(u8),
    /// While it is true they stand, and cannot be pushed. Afterwards they go on with what they were doing.
    Hold(bool),
    /// They leave their groups, and try to move at this velocity until their next order. It ends a hold.
    Velocity(DVec2),
    /// It is added to their velocity once, beyond their top speed if need be, and dies away. In the open it carries them
    /// as far as it would in a fifth of a second. It does not move those that are held, or whose speed is 0.
    Impulse(DVec2),
}

/// One agent as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Agent {
    /// In cells.
    pub position: DVec2,
    /// In cells a second.
    pub velocity: DVec2,
    /// The speed at which it walks when nothing is in its way.
    pub speed: f64,
    /// In cells.
    pub radius: f64,
}

pub(super) fn check_speed(speed: f64) -> Result<f32> {
    // Adding zero turns -0 into 0.
    check::within("speed", speed, 0.0, MAX_SPEED).map(|speed| speed as f32 + 0.0)
}

pub(super) fn check_radius(radius: f64) -> Result<f32> {
    check::within("radius", radius, MIN_RADIUS, MAX_RADIUS).map(|radius| radius as f32)
}
