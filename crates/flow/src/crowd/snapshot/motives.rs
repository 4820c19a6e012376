//! What agents have been told, as a snapshot stores it.

use crate::MAX_SPEED;
use crate::crowd::motive::{Claim, Detour, Motive, Need, Order, Task};
use glam::Vec2;
use motionlab_base::Result;
use motionlab_base::snapshot::require;
use serde::{Deserialize, Serialize};

/// A claim's direction is a unit vector, but for rounding, which a very slow walker magnifies.
const MAX_DIRECTION: f32 = 1e6;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum StoredTask {
    Follow,
    Stand([f32; 2]),
    Go,
    Drive([f32; 2]),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum StoredNeed {
    Nothing,
    Check,
    Mend,
    Search,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct StoredMotive {
    task: StoredTask,
    is_held: bool,
    is_coasting: bool,
    side: i8,
    pause: u8,
    direction: [f32; 2],
    /// The hops, the rank and the party of a claim that it passes on.
    passed_on: Option<(u8, u32, u32)>,
    order: Option<Box<StoredOrder>>,
}

#[derive(Debug, Serialize, Deserialize)]
struct StoredOrder {
    target: [f32; 2],
    party: u32,
    spread: f32,
    must_report: bool,
    may_share: bool,
    awaits_path: bool,
    /// Whether the way round fixed bodies has been found, if one is sought.
    detour: Option<bool>,
    need: StoredNeed,
    rally: Option<u32>,
    from: [f32; 2],
    /// The points still to pass, last first.
    way: Vec<[f32; 2]>,
}

impl StoredMotive {
    pub fn of(motive: &Motive) -> Self {
        let Claim { direction, rank, party, hops } = motive.claim;
        Self {
            task: match motive.task {
                Task::Follow => StoredTask::Follow,
                Task::Stand(home) => StoredTask::Stand(home.into()),
                Task::Go => StoredTask::Go,
                Task::Drive(velocity) => StoredTask::Drive(velocity.into()),
            },
            is_held: motive.is_held,
            is_coasting: motive.is_coasting,
            side: motive.side,
            pause: motive.pause,
            // Adding zero turns -0 into 0.
            direction: (direction + 0.0).into(),
            passed_on: (hops > 0).then_some((hops, rank, party)),
            order: motive.order.as_deref().map(|order| Box::new(StoredOrder::of(order))),
        }
    }

    pub fn follows_field(&self) -> bool {
        matches!(self.task, StoredTask::Follow)
    }

    pub fn check(&self, [width, height]: [usize; 2]) -> Result<()> {
        let is_on_grid =
            |&[x, y]: &[f32; 2]| (0.0..=width as f32).contains(&x) && (0.0..=height as f32).contains(&y);
        let is_within = |[x, y]: [f32; 2], most: f32| x.abs() <= most && y.abs() <= most;
        let has_sound_task = match self.task {
            StoredTask::Stand(home) => is_on_grid(&home),
            StoredTask::Drive(velocity) => is_within(velocity, MAX_SPEED as f32),
            StoredTask::Follow | StoredTask::Go => true,
        };
        let is_sound = |order: &StoredOrder| {
            order.spread >= 0.0 && [order.target, order.from].iter().chain(&order.way).all(is_on_grid)
        };
        require(
            has_sound_task
                && self.order.as_deref().is_none_or(is_sound)
                && (-1..=1).contains(&self.side)
                && is_within(self.direction, MAX_DIRECTION),
            "an agent's order is out of range",
        )
    }

    pub fn build(&self) -> Motive {
        let (hops, rank, party) = self.passed_on.unwrap_or_default();
        Motive {
            task: match self.task {
                StoredTask::Follow => Task::Follow,
                StoredTask::Stand(home) => Task::Stand(home.into()),
                StoredTask::Go => Task::Go,
                StoredTask::Drive(velocity) => Task::Drive(velocity.into()),
            },
            is_held: self.is_held,
            is_coasting: self.is_coasting,
            side: self.side,
            pause: self.pause,
            claim: Claim { direction: self.direction.into(), rank, party, hops },
            order: self.order.as_deref().map(|order| Box::new(order.build())),
        }
    }
}

impl StoredOrder {
    fn of(order: &Order) -> Self {
        Self {
            target: order.target.into(),
            party: order.party,
            spread: order.spread,
            must_report: order.must_report,
            may_share: order.may_share,
            awaits_path: order.awaits_path,
            detour: (order.detour != Detour::None).then_some(order.detour == Detour::Found),
            need: match order.need {
                Need::Nothing => StoredNeed::Nothing,
                Need::Check => StoredNeed::Check,
                Need::Mend => StoredNeed::Mend,
                Need::Search => StoredNeed::Search,
            },
            rally: order.rally,
            from: order.from.into(),
            way: order.way.iter().map(|&(point, _)| point.into()).collect(),
        }
    }

    fn build(&self) -> Order {
        let mut order = Order {
            target: self.target.into(),
            party: self.party,
            spread: self.spread,
            must_report: self.must_report,
            may_share: self.may_share,
            awaits_path: self.awaits_path,
            detour: self
                .detour
                .map_or(Detour::None, |is_found| if is_found { Detour::Found } else { Detour::Sought }),
            need: match self.need {
                StoredNeed::Nothing => Need::Nothing,
                StoredNeed::Check => Need::Check,
                StoredNeed::Mend => Need::Mend,
                StoredNeed::Search => Need::Search,
            },
            rally: self.rally,
            from: self.from.into(),
            way: Vec::new(),
        };
        order.set_way(self.way.iter().copied().map(Vec2::from));
        order
    }
}
