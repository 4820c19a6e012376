//! The groups of a crowd. A group is all the agents that follow one field.

use crate::{Field, MAX_GROUPS};
use motionlab_base::{Error, Result, check};

#[derive(Clone, Debug, Default)]
pub struct Group {
    pub members: usize,
    /// The field's revision, and the revision and the digest of its goals, when the members last read it.
    revision: u64,
    goals: Option<[u64; 2]>,
}

impl Group {
    /// Notes that the members read `field` now. Returns whether its answers may be new to them, and whether its goals are.
    pub fn read(&mut self, field: &Field) -> (bool, bool) {
        let goals = [field.goals_revision, field.goals_digest];
        let has_new_goals = self.goals.replace(goals) != Some(goals);
        (std::mem::replace(&mut self.revision, field.revision()) != field.revision(), has_new_goals)
    }

    /// The digest of the goals that the members last read, unless `field` has been given others since.
    pub fn goals_seen(&self, field: &Field) -> Option<u64> {
        let [revision, digest] = self.goals.filter(|_| self.members > 0)?;
        (revision == field.goals_revision).then_some(digest)
    }

    /// A group whose field has this [`goals_seen`](Self::goals_seen).
    pub fn restored(members: usize, seen: Option<(&Field, u64)>) -> Self {
        Self { members, revision: 0, goals: seen.map(|(field, digest)| [field.goals_revision, digest]) }
    }
}

/// The groups by number. The last one has members.
#[derive(Clone, Debug, Default)]
pub struct Groups(pub Vec<Group>);

impl Groups {
    pub fn of(groups: Vec<Group>) -> Self {
        let mut groups = Self(groups);
        groups.trim();
        groups
    }

    pub fn join(&mut self, number: usize) {
        if number >= self.0.len() {
            self.0.resize(number + 1, Group::default());
        }
        let group = &mut self.0[number];
        group.goals.take_if(|_| group.members == 0);
        group.members += 1;
    }

    pub fn leave(&mut self, number: usize) {
        self.0[number].members -= 1;
        self.trim();
    }

    fn trim(&mut self) {
        while self.0.pop_if(|group| group.members == 0).is_some() {}
    }

    /// Refuses a list of fields that has none for a group with members.
    pub fn check_fields(&self, fields: &[Option<&Field>]) -> Result<()> {
        let is_unled =
            |&number: &usize| self.0[number].members > 0 && fields.get(number).is_none_or(Option::is_none);
        match (0..self.0.len()).find(is_unled) {
            Some(number) => {
                Err(Error::invalid("fields", format_args!("must hold a field for group {number}")))
            }
            None => Ok(()),
        }
    }
}

pub fn check_group(number: usize) -> Result<usize> {
    check::count("group", number, 0, MAX_GROUPS - 1)
}
