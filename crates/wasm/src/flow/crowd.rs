use super::field::{FieldHandle, Following, Place, SharedField};
use super::options::{self, Change, Newcomers, Options};
use super::register;
use crate::convert::{self, Out};
use crate::error::Result;
use crate::grid::CostGrid;
use crate::guard::{Guarded, releases};
use motionlab_flow::{
    AgentOptions, Agents, DVec2, Edit, Error, Grid, MAX_AGENTS, Nearest, Roster, SnapshotLog,
};
use std::ops::Range;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// Agents pass to JavaScript this many at a time, so reading a crowd allocates nothing.
const BATCH: usize = 2048;
/// The bytes that a new agent needs at once.
pub const AGENT_BYTES: usize = 44;

pub struct Crowd {
    pub agents: Agents,
    pub roster: Roster<Following>,
}

impl Crowd {
    /// The field of each group.
    pub fn fields(&self) -> Vec<Option<Rc<SharedField>>> {
        followed(&self.roster).map(|field| field.cloned()).collect()
    }
}

/// The field of each group, borrowed. A trap would leak a clone.
fn followed(roster: &Roster<Following>) -> impl Iterator<Item = Option<&Rc<SharedField>>> {
    roster.fields().iter().map(|following| following.as_ref().map(|following| &following.field))
}

#[wasm_bindgen]
pub struct CrowdHandle {
    pub(super) grid: Guarded<Rc<Guarded<Grid>>>,
    pub(super) crowd: Guarded<Crowd>,
    pub(super) snapshots: Guarded<SnapshotLog<Place>>,
    /// Tells it from every other crowd.
    pub(super) name: u64,
}
releases!(CrowdHandle: grid, crowd, snapshots);

impl CrowdHandle {
    pub(super) fn of(agents: Agents, grid: Rc<Guarded<Grid>>) -> Self {
        Self {
            grid: Guarded::new(grid),
            crowd: Guarded::new(Crowd { agents, roster: Roster::default() }),
            snapshots: Guarded::new(SnapshotLog::default()),
            name: register::tick(),
        }
    }

    /// Makes a change that needs the grid, and lets go of the fields that it leaves without followers.
    fn edit<T>(&self, edit: impl FnOnce(&mut Crowd, &Grid) -> motionlab_base::Result<T>) -> Result<T> {
        let crowd = &mut *self.crowd.write()?;
        let result = edit(crowd, &*self.grid.read()?.read()?)?;
        crowd.roster.prune(&crowd.agents);
        Ok(result)
    }

    /// Checks the count and the options of new agents, whom `spawn` adds. Returns the first of their ids.
    fn admit(
        &self,
        count: f64,
        options: &JsValue,
        spawn: impl FnOnce(&mut Crowd, &Grid, usize, AgentOptions) -> motionlab_base::Result<Range<u32>>,
    ) -> Result<u32> {
        let (count, (options, team)) =
            (convert::count("agents", count)?, convert::options::<Newcomers>(options)?.split()?);
        convert::check_room("agents", if count > MAX_AGENTS { 0 } else { AGENT_BYTES * count })?;
        self.edit(|crowd, grid| {
            let ids = spawn(crowd, grid, count, options)?;
            team.map(|team| crowd.agents.change(grid, &Vec::from_iter(ids.clone()), &[Edit::Team(team)]))
                .transpose()?;
            Ok(ids.start)
        })
    }

    fn group_for(&self, field: &Rc<SharedField>) -> Result<usize> {
        if !Rc::ptr_eq(&field.grid, &*self.grid.read()?) {
            return Err(Error::invalid("field", "must be on the same grid as the crowd").into());
        }
        field.record.note_follower(self.name);
        Ok(self.crowd.read()?.roster.number_for(&Following::of(field))?)
    }

    fn write_pairs([xs, ys]: [&[f32]; 2], out: &Out) {
        let mut buffer = [[0.0; 2]; BATCH];
        for (batch, (xs, ys)) in xs.chunks(BATCH).zip(ys.chunks(BATCH)).enumerate() {
            buffer.iter_mut().zip(xs.iter().zip(ys)).for_each(|(pair, (&x, &y))| *pair = [x, y]);
            out.singles(buffer[..xs.len()].as_flattened(), 2 * BATCH * batch);
        }
    }
}

#[wasm_bindgen]
impl CrowdHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(
        on: &CostGrid,
        #[wasm_bindgen(unchecked_param_type = "object")] options: &JsValue,
    ) -> Result<CrowdHandle> {
        let agents = on.read(|grid| convert::options::<Options>(options)?.create(grid))?;
        Ok(Self::of(agents, on.shared()?))
    }

    pub fn configure(
        &self,
        #[wasm_bindgen(unchecked_param_type = "object")] options: &JsValue,
    ) -> Result<()> {
        convert::options::<Options>(options)?.configure(&mut self.crowd.write()?.agents)
    }

    /// Adds `count` agents, at the x, y pairs of `places` if there are any. Returns the first of their ids.
    pub fn spawn(
        &self,
        field: &FieldHandle,
        count: f64,
        places: &[f64],
        #[wasm_bindgen(unchecked_param_type = "object")] options: &JsValue,
    ) -> Result<u32> {
        let shared = field.shared()?;
        let group = self.group_for(&shared)?;
        shared.catch_up()?;
        let cell = shared.cell()?;
        let field = cell.read()?;
        self.admit(count, options, |Crowd { agents, roster }, grid, count, options| {
            let ids = match places.as_chunks::<2>().0 {
                [] => agents.spawn(grid, (group, &*field), count, options),
                places => agents.spawn_at(grid, group, places, options),
            };
            ids.inspect(|_| roster.enter(group, &Following::of(&shared), agents))
        })
    }

    /// The same for agents without a field.
    #[wasm_bindgen(js_name = spawnStanding)]
    pub fn spawn_standing(
        &self,
        count: f64,
        places: &[f64],
        #[wasm_bindgen(unchecked_param_type = "object")] options: &JsValue,
    ) -> Result<u32> {
        self.admit(count, options, |crowd, grid, count, options| match places.as_chunks::<2>().0 {
            [] => crowd.agents.spawn(grid, None, count, options),
            places => crowd.agents.spawn_at(grid, None, places, options),
        })
    }

    #[wasm_bindgen(js_name = moveTo)]
    pub fn move_to(&self, ids: &[u32], x: f64, y: f64) -> Result<()> {
        self.edit(|crowd, grid| crowd.agents.move_to(grid, ids, DVec2::new(x, y)))
    }

    /// `to` holds x, y pairs.
    #[wasm_bindgen(js_name = moveEachTo)]
    pub fn move_each_to(&self, ids: &[u32], to: &[f64]) -> Result<()> {
        self.edit(|crowd, grid| crowd.agents.move_each_to(grid, ids, to.as_chunks::<2>().0))
    }

    pub fn remove(&self, ids: &[u32]) -> Result<()> {
        let Crowd { agents, roster } = &mut *self.crowd.write()?;
        agents.remove(ids);
        roster.prune(agents);
        Ok(())
    }

    pub fn change(
        &self,
        ids: &[u32],
        #[wasm_bindgen(unchecked_param_type = "object")] change: &JsValue,
    ) -> Result<()> {
        let edits = convert::options::<Change>(change)?.edits(None)?;
        self.edit(|crowd, grid| crowd.agents.change(grid, ids, &edits))
    }

    /// wasm-bindgen cannot borrow an optional argument, so a change of field has a call of its own.
    #[wasm_bindgen(js_name = changeWithField)]
    pub fn change_with_field(
        &self,
        ids: &[u32],
        field: &FieldHandle,
        #[wasm_bindgen(unchecked_param_type = "object")] change: &JsValue,
    ) -> Result<()> {
        let shared = field.shared()?;
        let group = self.group_for(&shared)?;
        let edits = convert::options::<Change>(change)?.edits(Some(group))?;
        self.edit(|Crowd { agents, roster }, grid| {
            agents.change(grid, ids, &edits).map(|()| roster.enter(group, &Following::of(&shared), agents))
        })
    }

    /// The fields are repaired while the crowd is only read, and the crowd moves while the fields are only read.
    /// So a trap loses at most one of them.
    pub fn step(&self, dt: f64) -> Result<f64> {
        for Following { field: shared } in self.crowd.read()?.roster.fields().iter().flatten().map(Rc::as_ref)
        {
            self.crowd.read()?.agents.tend(&*shared.grid.read()?, &mut *shared.cell()?.write()?, dt)?;
        }
        let Crowd { agents, roster } = &mut *self.crowd.write()?;
        let done = SharedField::read_all(followed(roster), |fields| {
            Ok(agents.advance(&*self.grid.read()?.read()?, fields, dt)?)
        })?;
        roster.prune(agents);
        Ok(done)
    }

    pub fn count(&self) -> Result<usize> {
        Ok(self.crowd.read()?.agents.count())
    }

    pub fn arrived(&self) -> Result<f64> {
        Ok(self.crowd.read()?.agents.arrived() as f64)
    }

    #[wasm_bindgen(js_name = takeArrivals)]
    pub fn take_arrivals(&self) -> Result<Vec<u32>> {
        Ok(self.crowd.write()?.agents.take_arrivals())
    }

    pub fn within(&self, x: f64, y: f64, radius: f64, team: Option<f64>) -> Result<Vec<u32>> {
        Ok(self.crowd.read()?.agents.within(DVec2::new(x, y), radius, options::team(team)?)?)
    }

    pub fn nearest(
        &self,
        x: f64,
        y: f64,
        team: Option<f64>,
        count: f64,
        within: Option<f64>,
    ) -> Result<Vec<u32>> {
        let mut sought = Nearest::default();
        sought.team = options::team(team)?;
        sought.count = if count == f64::INFINITY { usize::MAX } else { convert::count("count", count)? };
        sought.within = within.unwrap_or(sought.within);
        Ok(self.crowd.read()?.agents.nearest(DVec2::new(x, y), sought)?)
    }

    /// The id of the one nearest agent, -1 if there is none, or -2 if `nearest` would throw. Returning an array or a
    /// `Result` from wasm allocates, which would take about as long as the search.
    #[wasm_bindgen(js_name = nearestOne)]
    pub fn nearest_one(&self, x: f64, y: f64, team: Option<f64>, within: Option<f64>) -> f64 {
        let (Ok(crowd), Ok(team)) = (self.crowd.read(), options::team(team)) else { return -2.0 };
        let within = within.unwrap_or(Nearest::default().within);
        crowd.agents.nearest_one(DVec2::new(x, y), team, within).map_or(-2.0, |id| id.map_or(-1.0, f64::from))
    }

    /// Writes x, y, vx and vy, if the agent is present.
    pub fn get(&self, id: f64, out: &Out) -> Result<bool> {
        let Some(agent) = self.crowd.read()?.agents.get(convert::id(id)?) else { return Ok(false) };
        out.doubles(&[agent.position.x, agent.position.y, agent.velocity.x, agent.velocity.y], 0);
        Ok(true)
    }

    pub fn positions(&self, out: &Out) -> Result<()> {
        self.crowd.read().map(|crowd| Self::write_pairs(crowd.agents.position_columns(), out))
    }

    pub fn velocities(&self, out: &Out) -> Result<()> {
        self.crowd.read().map(|crowd| Self::write_pairs(crowd.agents.velocity_columns(), out))
    }

    pub fn ids(&self, out: &Out) -> Result<()> {
        self.crowd.read().map(|crowd| out.words(crowd.agents.ids(), 0))
    }

    pub fn radii(&self, out: &Out) -> Result<()> {
        self.crowd.read().map(|crowd| out.singles(crowd.agents.radii(), 0))
    }

    pub fn teams(&self, out: &Out) -> Result<()> {
        self.crowd.read().map(|crowd| out.bytes(&Vec::from_iter(crowd.agents.each_team()), 0))
    }

    pub fn groups(&self, out: &Out) -> Result<()> {
        let agents = &self.crowd.read()?.agents;
        let (mut buffer, mut groups) = ([0; BATCH], agents.each_group());
        for first in (0..agents.count()).step_by(BATCH) {
            let batch = &mut buffer[..BATCH.min(agents.count() - first)];
            batch.iter_mut().zip(&mut groups).for_each(|(place, group)| *place = group);
            out.shorts(batch, first);
        }
        Ok(())
    }

    #[wasm_bindgen(js_name = groupOf)]
    pub fn group_of(&self, field: &FieldHandle) -> Result<Option<usize>> {
        Ok(self.crowd.read()?.roster.find(&Following::of(&*field.shared()?)))
    }
}
