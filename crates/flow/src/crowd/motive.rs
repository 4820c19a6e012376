//! What an agent has been told, beyond following a field. A crowd that has been told nothing stores none of it.

use glam::Vec2;

/// The party of an agent that shares its destination with nobody.
pub const NO_PARTY: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Task {
    /// It follows its group's field.
    #[default]
    Follow,
    /// It stands on this home point, and goes back there after stepping aside.
    Stand(Vec2),
    /// It walks its way to its target.
    Go,
    /// It tries to move at this velocity.
    Drive(Vec2),
}

/// An agent's claim on the space ahead of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Claim {
    /// The unit vector along which it moves, or zero.
    pub direction: Vec2,
    /// A lower rank has the right of way.
    pub rank: u32,
    /// The party of the agent that made the claim first.
    pub party: u32,
    /// How many times it has been passed on.
    pub hops: u8,
}

#[derive(Clone, Debug, Default)]
pub struct Motive {
    pub task: Task,
    pub is_held: bool,
    /// It is still moving from an impulse.
    pub is_coasting: bool,
    /// The side on which it is going round fixed bodies: 1 for the right, -1 for the left, or 0.
    pub side: i8,
    /// The substeps until it may ask again for a way round fixed bodies.
    pub pause: u8,
    pub claim: Claim,
    /// One that follows a field has an order only for a way round fixed bodies.
    pub order: Option<Box<Order>>,
}

impl Motive {
    pub fn new(task: Task) -> Self {
        Self { task, ..Self::default() }
    }

    /// Whether the plain step could move this agent.
    pub fn is_plain(&self) -> bool {
        self.task == Task::Follow && !self.is_held && !self.is_coasting && self.order.is_none()
    }

    /// Whether it walks a way of its own, or is waiting for one.
    pub fn has_own_way(&self) -> bool {
        matches!(self.task, Task::Go | Task::Follow)
            && self.order.as_ref().is_some_and(|order| order.rally.is_none())
    }

    /// Whether it says no more than having no motive does.
    pub fn is_blank(&self) -> bool {
        self.is_plain() && self.side == 0 && self.pause == 0 && self.claim == Claim::default()
    }
}

/// An order to go to a point. It is kept after the arrival, since later arrivals gather round the earlier ones.
#[derive(Clone, Debug, Default)]
pub struct Order {
    pub target: Vec2,
    /// All that were sent to one point are a party.
    pub party: u32,
    /// The radius of the disc that the party would fill.
    pub spread: f32,
    /// Whether its arrival has yet to be reported.
    pub must_report: bool,
    /// Whether enough agents have this target to pay for a shared field.
    pub may_share: bool,
    /// The serial number of the shared field that it follows.
    pub rally: Option<u32>,
    /// The points still to pass, last first, each with the length of the way beyond it.
    pub way: Vec<(Vec2, f32)>,
    /// The start of the leg that it is on.
    pub from: Vec2,
    /// What it is in the planner's queue for.
    pub need: Need,
    /// Its search for the present target has begun, and it keeps to its old way meanwhile.
    pub awaits_path: bool,
    pub detour: Detour,
}

/// Whether fixed bodies have barred an agent's way, so that its searches go round them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detour {
    #[default]
    None,
    Sought,
    Found,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    #[default]
    Nothing,
    /// The map has gained walls, which may cross the way.
    Check,
    /// The way may no longer be the best, or the agent has been pushed off it.
    Mend,
    /// The way, if there is one, leads to an earlier target.
    Search,
}

/// The party of those sent to `target`. Its top bit sets it apart from the groups, which are parties too.
pub fn party_of(target: Vec2) -> u32 {
    let bits = u64::from(target.x.to_bits()) << 32 | u64::from(target.y.to_bits());
    let mixed = (bits ^ bits >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed >> 33) as u32 % (NO_PARTY >> 1) + (1 << 31)
}
