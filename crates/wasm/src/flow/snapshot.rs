//! Snapshots of a crowd, and the grid and the fields that go with it.

use super::crowd::{AGENT_BYTES, Crowd, CrowdHandle};
use super::field::{FieldHandle, Following, Place, SharedField};
use super::register::{Fields, Register};
use crate::convert;
use crate::error::Result;
use crate::grid::CostGrid;
use crate::guard::Guarded;
use motionlab_flow::{Agents, CrowdOptions, Likeness, Roster, Snapshot};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

fn places_of(fields: &Fields) -> Vec<Option<Rc<Place>>> {
    fields.iter().map(|field| field.as_ref().map(|field| field.place.clone())).collect()
}

impl CrowdHandle {
    /// Rewinds the grid, then each field, and then the agents, once there is known to be room for all that is new.
    fn rewind(&self, bytes: &[u8], snapshot: &Snapshot) -> Result<()> {
        let grid = self.grid.read()?;
        snapshot.check_grid(&*grid.read()?)?;
        let (current, count) = self.crowd.read().map(|crowd| (crowd.fields(), crowd.agents.count()))?;
        let places = self.snapshots.read()?.get(bytes);
        let place_of = |group: usize| places.as_ref()?.get(group)?.clone();
        let mut fields: Fields = if places.is_some() {
            let remembered = snapshot.fields().enumerate().map(|(group, stored)| {
                let field = place_of(group)?.borrow().upgrade()?;
                (field.likeness(stored?) != Likeness::Unlike).then_some(field)
            });
            remembered.collect()
        } else {
            Register::of(&grid).choose(snapshot, self.name, &current)
        };
        let new_fields =
            snapshot.fields().zip(&fields).filter_map(|(stored, field)| stored.filter(|_| field.is_none()));
        let room = new_fields.fold(AGENT_BYTES * snapshot.count().saturating_sub(count), |sum, stored| {
            sum.saturating_add(stored.settings().memory(snapshot.size()))
        });
        convert::check_room("snapshot", room)?;

        if !snapshot.has_costs_of(&*grid.read()?) {
            snapshot.rewind_grid(&mut *grid.write()?)?;
        }
        for (group, (field, stored)) in fields.iter_mut().zip(snapshot.fields()).enumerate() {
            match (field, stored) {
                (Some(field), Some(stored)) => field.rewind(stored)?,
                (field, Some(stored)) => *field = Some(SharedField::build(&grid, stored, place_of(group))?),
                (_, None) => {}
            }
        }
        let Crowd { agents, roster } = &mut *self.crowd.write()?;
        SharedField::read_all(fields.iter().map(Option::as_ref), |fields| {
            Ok(snapshot.rewind_agents(agents, &*grid.read()?, fields)?)
        })?;
        fields.iter().flatten().for_each(|field| field.record.note_follower(self.name));
        if places.is_none() {
            self.snapshots.write()?.note(bytes, places_of(&fields));
        }
        *roster = Roster::of(fields.iter().map(|field| field.as_ref().map(Following::of)).collect(), agents);
        Ok(())
    }

    fn field_of(&self, group: usize) -> Result<Option<Rc<SharedField>>> {
        let crowd = self.crowd.read()?;
        Ok(crowd.roster.fields().get(group).and_then(Option::as_ref).map(|following| following.field.clone()))
    }
}

#[wasm_bindgen]
impl CrowdHandle {
    pub fn snapshot(&self) -> Result<Vec<u8>> {
        let (crowd, grid) = (self.crowd.read()?, self.grid.read()?);
        let fields = crowd.fields();
        let bytes = SharedField::read_all(fields.iter().map(Option::as_ref), |fields| {
            Ok(crowd.agents.snapshot(&*grid.read()?, fields)?)
        })?;
        self.snapshots.write()?.note(&bytes, places_of(&fields));
        Ok(bytes)
    }

    pub fn restore(&self, bytes: &[u8]) -> Result<()> {
        self.rewind(bytes, &Snapshot::open(bytes)?)
    }

    #[wasm_bindgen(js_name = fromSnapshot)]
    pub fn from_snapshot(bytes: &[u8]) -> Result<CrowdHandle> {
        let snapshot = Snapshot::open(bytes)?;
        convert::check_room("snapshot", snapshot.size().iter().product())?;
        let grid = snapshot.build_grid()?;
        let agents = Agents::new(&grid, CrowdOptions::default())?;
        let crowd = Self::of(agents, Rc::new(Guarded::new(grid)));
        crowd.rewind(bytes, &snapshot).map(|()| crowd)
    }

    /// A new binding of the crowd's grid.
    pub fn grid(&self) -> Result<CostGrid> {
        Ok(self.grid.read()?.clone().into())
    }

    /// One more than the highest group number in use.
    #[wasm_bindgen(js_name = groupCount)]
    pub fn group_count(&self) -> Result<usize> {
        Ok(self.crowd.read()?.roster.fields().len())
    }

    /// A new binding of a group's field.
    pub fn field(&self, group: usize) -> Result<Option<FieldHandle>> {
        Ok(self.field_of(group)?.map(FieldHandle::from))
    }
}
