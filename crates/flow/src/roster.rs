use crate::{Agents, MAX_GROUPS};
use motionlab_base::{Error, Result};
use std::rc::Rc;

/// Gives group numbers to shared fields, for callers that name a field by its handle.
///
/// A group keeps its number, and keeps its field alive, while it has members.
#[derive(Debug)]
pub struct Roster<F>(Vec<Option<Rc<F>>>);

impl<F> Default for Roster<F> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<F> Roster<F> {
    /// A roster with this field for each group.
    pub fn of(fields: Vec<Option<Rc<F>>>, agents: &Agents) -> Self {
        let mut roster = Self(fields);
        roster.prune(agents);
        roster
    }

    /// The field of each group.
    pub fn fields(&self) -> &[Option<Rc<F>>] {
        &self.0
    }

    /// The number of the group that follows `field`.
    pub fn find(&self, field: &Rc<F>) -> Option<usize> {
        self.0.iter().position(|held| held.as_ref().is_some_and(|held| Rc::ptr_eq(held, field)))
    }

    /// The number that the group of `field` has, or else the lowest free one.
    pub fn number_for(&self, field: &Rc<F>) -> Result<usize> {
        let number =
            self.find(field).or_else(|| self.0.iter().position(Option::is_none)).unwrap_or(self.0.len());
        if number == MAX_GROUPS {
            return Err(Error::limit("field", format_args!("would take the crowd past {MAX_GROUPS} fields")));
        }
        Ok(number)
    }

    /// Records the field of a group that agents may just have joined.
    pub fn enter(&mut self, number: usize, field: &Rc<F>, agents: &Agents) {
        self.0.resize(self.0.len().max(number + 1), None);
        self.0[number] = Some(field.clone());
        self.prune(agents);
    }

    /// Lets go of the fields that nobody follows.
    pub fn prune(&mut self, agents: &Agents) {
        for (number, field) in self.0.iter_mut().enumerate() {
            field.take_if(|_| agents.members(number) == 0);
        }
        while self.0.pop_if(|field| field.is_none()).is_some() {}
    }
}
