use super::{FlowField, SharedGrid};
use crate::{Agent, AgentOptions, Agents, CrowdOptions, Edit, Field, OnArrive, Recall, Roster, Snapshot};
use glam::DVec2;
use motionlab_base::{Error, Result};
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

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
    recall: RefCell<Recall<RefCell<Field>>>,
}

motionlab_base::serde_as_snapshot!(Crowd);

fn read_all<T>(fields: &[Option<Rc<RefCell<Field>>>], read: impl FnOnce(&[Option<&Field>]) -> T) -> T {
    let borrowed: Vec<_> = fields.iter().map(|field| field.as_ref().map(|field| field.borrow())).collect();
    read(&Vec::from_iter(borrowed.iter().map(Option::as_deref)))
}

impl Crowd {
    /// An empty crowd.
    pub fn new(grid: &SharedGrid, options: CrowdOptions) -> Result<Self> {
        Ok(Self {
            grid: grid.clone(),
            agents: Agents::new(&grid.read(), options)?,
            roster: Roster::default(),
            recall: RefCell::default(),
        })
    }

    /// The grid that the crowd is on.
    pub fn grid(&self) -> &SharedGrid {
        &self.grid
    }

    /// The fields that it follows, by group number.
    pub fn fields(&self) -> Vec<Option<FlowField>> {
        let handle = |field| FlowField { grid: self.grid.clone(), field };
        self.roster.fields().iter().map(|field| field.clone().map(handle)).collect()
    }

    /// See [`CrowdWorld::snapshot`](crate::CrowdWorld::snapshot).
    pub fn snapshot(&self) -> Vec<u8> {
        let bytes = read_all(self.roster.fields(), |fields| self.agents.snapshot(&self.grid.read(), fields))
            .expect("the roster has a field on the crowd's grid for every group");
        self.recall.borrow_mut().note_snapshot(&bytes, self.roster.fields());
        bytes
    }

    /// A new crowd, with a grid and fields of its own.
    pub fn from_snapshot(snapshot: &[u8]) -> Result<Self> {
        let opened = Snapshot::open(snapshot)?;
        let mut crowd = Self::new(&SharedGrid::new(opened.build_grid()?), CrowdOptions::default())?;
        crowd.rewind(snapshot, &opened).map(|()| crowd)
    }

    /// Rewinds the crowd, and its grid and its fields in place. The grid must be of the snapshot's size.
    pub fn restore(&mut self, snapshot: &[u8]) -> Result<()> {
        self.rewind(snapshot, &Snapshot::open(snapshot)?)
    }

    fn rewind(&mut self, bytes: &[u8], snapshot: &Snapshot) -> Result<()> {
        snapshot.rewind_grid(&mut self.grid.0.borrow_mut())?;
        let (grid, recall) = (self.grid.read(), self.recall.get_mut());
        let mut fields = recall.choose((bytes, snapshot), self.roster.fields(), |stored, field| {
            stored.likeness(&field.borrow())
        });
        for (field, stored) in fields.iter_mut().zip(snapshot.fields()) {
            match (field, stored) {
                (Some(field), Some(stored)) => stored.rewind(&mut field.borrow_mut(), &grid)?,
                (field, Some(stored)) => *field = Some(Rc::new(RefCell::new(stored.build(&grid)?))),
                (_, None) => {}
            }
        }
        read_all(&fields, |fields| snapshot.rewind_agents(&mut self.agents, &grid, fields))?;
        recall.note_restore(bytes, &fields);
        self.roster = Roster::of(fields, &self.agents);
        Ok(())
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
        self.recall.borrow_mut().note_field(&field.field);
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
