use super::{FlowField, SharedGrid};
use crate::{Agent, AgentOptions, Agents, CrowdOptions, Edit, Field, OnArrive, Roster};
use glam::DVec2;
use motionlab_base::{Error, Result};
use std::cell::RefCell;
use std::ops::Range;

/// What [`Crowd::change`] replaces.
#[deprecated(note = "use `Edit`, with `Agents::change`")]
#[derive(Clone, Copy, Debug, Default)]
pub struct Change<'a> {
    /// The field to follow from now on.
    pub field: Option<&'a FlowField>,
    /// In cells a second.
    pub speed: Option<f64>,
    /// A place on open ground, where the agents are put at rest.
    pub position: Option<DVec2>,
}

/// [`Agents`], with handles to their grid and to the fields that they follow.
#[deprecated(note = "use `Agents`, which is `Send`, `Sync` and `Clone`")]
#[derive(Debug)]
pub struct Crowd {
    grid: SharedGrid,
    agents: Agents,
    roster: Roster<RefCell<Field>>,
}

impl Crowd {
    /// An empty crowd.
    pub fn new(grid: &SharedGrid, options: CrowdOptions) -> Result<Self> {
        Ok(Self {
            grid: grid.clone(),
            agents: Agents::new(&grid.read(), options)?,
            roster: Roster::default(),
        })
    }

    /// See [`Agents::set_separation`].
    pub fn set_separation(&mut self, separation: bool) {
        self.agents.set_separation(separation);
    }

    /// See [`Agents::set_on_arrive`].
    pub fn set_on_arrive(&mut self, on_arrive: OnArrive) {
        self.agents.set_on_arrive(on_arrive);
    }

    /// See [`Agents::spawn`].
    pub fn spawn(&mut self, field: &FlowField, count: usize, options: AgentOptions) -> Result<Range<u32>> {
        let group = self.group_for(field)?;
        let ids = self.agents.spawn(&self.grid.read(), (group, &*field.current()), count, options)?;
        self.roster.enter(group, &field.field, &self.agents);
        Ok(ids)
    }

    /// See [`Agents::spawn_at`].
    pub fn spawn_at(
        &mut self,
        field: &FlowField,
        agents: &[impl Into<DVec2> + Copy],
        options: AgentOptions,
    ) -> Result<Range<u32>> {
        let group = self.group_for(field)?;
        let ids = self.agents.spawn_at(&self.grid.read(), group, agents, options)?;
        self.roster.enter(group, &field.field, &self.agents);
        Ok(ids)
    }

    fn group_for(&self, field: &FlowField) -> Result<usize> {
        if !field.grid().is(&self.grid) {
            return Err(Error::invalid("field", "must be on the same grid as the crowd"));
        }
        self.roster.number_for(&field.field)
    }

    /// See [`Agents::remove`].
    pub fn remove(&mut self, ids: &[u32]) {
        self.agents.remove(ids);
        self.roster.prune(&self.agents);
    }

    /// See [`Agents::change`].
    pub fn change(&mut self, ids: &[u32], change: Change) -> Result<()> {
        let group = change.field.map(|field| self.group_for(field)).transpose()?;
        let edits = [
            group.map(Some).map(Edit::Group),
            change.speed.map(Edit::Speed),
            change.position.map(Edit::Position),
        ];
        self.agents.change(&self.grid.read(), ids, &Vec::from_iter(edits.into_iter().flatten()))?;
        if let Some((group, field)) = group.zip(change.field) {
            self.roster.enter(group, &field.field, &self.agents);
        }
        Ok(())
    }

    /// See [`Agents::step`].
    pub fn step(&mut self, dt: f64) -> Result<f64> {
        let mut fields: Vec<_> =
            self.roster.fields().iter().map(|field| field.as_ref().map(|field| field.borrow_mut())).collect();
        let done = self.agents.step(&self.grid.read(), fields.iter_mut().map(Option::as_deref_mut), dt);
        drop(fields);
        self.roster.prune(&self.agents);
        done
    }

    /// See [`Agents::count`].
    pub fn count(&self) -> usize {
        self.agents.count()
    }

    /// See [`Agents::arrived`].
    pub fn arrived(&self) -> u64 {
        self.agents.arrived()
    }

    /// See [`Agents::take_arrivals`].
    pub fn take_arrivals(&mut self) -> Vec<u32> {
        self.agents.take_arrivals()
    }

    /// See [`Agents::get`].
    pub fn get(&self, id: u32) -> Option<Agent> {
        self.agents.get(id)
    }

    /// See [`Agents::within`].
    pub fn within(&self, center: DVec2, radius: f64) -> Result<Vec<u32>> {
        self.agents.within(center, radius, None)
    }

    /// See [`Agents::ids`].
    pub fn ids(&self) -> &[u32] {
        self.agents.ids()
    }

    /// See [`Agents::radii`].
    pub fn radii(&self) -> &[f32] {
        self.agents.radii()
    }

    /// See [`Agents::positions`].
    pub fn positions(&self, out: &mut [f32]) -> Result<()> {
        self.agents.positions(out)
    }

    /// See [`Agents::velocities`].
    pub fn velocities(&self, out: &mut [f32]) -> Result<()> {
        self.agents.velocities(out)
    }

    /// See [`Agents::groups`].
    pub fn groups(&self, out: &mut [u16]) -> Result<()> {
        self.agents.groups(out)
    }

    /// The number of the group that follows `field`, which stays the same while it has members.
    /// A new group takes the lowest free number.
    pub fn group_of(&self, field: &FlowField) -> Option<usize> {
        self.roster.find(&field.field)
    }
}
