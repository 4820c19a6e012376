//! What the plain step keeps from one step to the next, beyond the agents' columns.

use crate::MAX_AGENTS;
use crate::crowd::Agents;
use motionlab_base::Result;
use motionlab_base::snapshot::require;
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub struct StoredPlain {
    turn: u32,
}

impl StoredPlain {
    pub fn of(crowd: &Agents) -> Self {
        Self { turn: crowd.turn as u32 }
    }

    pub fn check(&self) -> Result<()> {
        require(self.turn as usize <= MAX_AGENTS, "its turn to look ahead is out of range")
    }

    /// The crowd has its stored columns by now.
    pub fn apply(&self, crowd: &mut Agents) {
        crowd.turn = self.turn as usize;
    }
}
