//! The groups of a crowd. A group is all the agents that follow one field.

use crate::MAX_GROUPS;
use motionlab_base::{Result, check};

#[derive(Clone, Debug, Default)]
pub struct Group {
    pub members: usize,
    /// The field's revisions when the members last read it.
    pub revision: u64,
    pub goals_revision: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Groups(pub Vec<Group>);

impl Groups {
    pub fn join(&mut self, number: usize) {
        if number >= self.0.len() {
            self.0.resize(number + 1, Group::default());
        }
        self.0[number].members += 1;
    }

    pub fn leave(&mut self, number: usize) {
        self.0[number].members -= 1;
    }
}

pub fn check_group(number: usize) -> Result<usize> {
    check::count("group", number, 0, MAX_GROUPS - 1)
}
