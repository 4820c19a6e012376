use super::field::{FieldHandle, SharedField};
use crate::convert::{self, Out};
use crate::error::Result;
use crate::grid::CostGrid;
use crate::guard::{Guarded, releases};
use motionlab_flow::{
    AgentOptions, Agents, CrowdOptions, DVec2, Edit, Error, Grid, MAX_AGENTS, OnArrive, Roster,
};
use serde::Deserialize;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// Agents pass to JavaScript this many at a time, so reading a crowd allocates nothing.
const BATCH: usize = 2048;
/// The bytes that a new agent needs at once.
const AGENT_BYTES: usize = 44;
/// The seed of a JavaScript crowd that is given none. Saved scenes depend on it, and Rust's default is 0.
const USUAL_SEED: u64 = 1;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Arrival {
    Leave,
    Gather,
    Respawn,
}

impl From<Arrival> for OnArrive {
    fn from(arrival: Arrival) -> Self {
        match arrival {
            Arrival::Leave => Self::Leave,
            Arrival::Gather => Self::Gather,
            Arrival::Respawn => Self::Respawn,
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Options {
    radius: Option<f64>,
    speed: Option<f64>,
    separation: Option<bool>,
    on_arrive: Option<Arrival>,
    seed: Option<f64>,
}

#[derive(Deserialize)]
struct Newcomers {
    speed: Option<f64>,
    radius: Option<f64>,
}

#[derive(Deserialize)]
struct Point {
    x: f64,
    y: f64,
}

impl From<Point> for DVec2 {
    fn from(Point { x, y }: Point) -> Self {
        Self::new(x, y)
    }
}

#[derive(Deserialize)]
struct Change {
    speed: Option<f64>,
    position: Option<Point>,
}

impl Change {
    fn edits(self, group: Option<usize>) -> Result<Vec<Edit>> {
        let edits = [
            group.map(Edit::Group),
            self.speed.map(Edit::Speed),
            self.position.map(|point| Edit::Position(point.into())),
        ];
        Ok(edits.into_iter().flatten().collect())
    }
}

struct Crowd {
    agents: Agents,
    roster: Roster<SharedField>,
}

#[wasm_bindgen]
pub struct CrowdHandle {
    grid: Guarded<Rc<Guarded<Grid>>>,
    crowd: Guarded<Crowd>,
}
releases!(CrowdHandle: grid, crowd);

impl CrowdHandle {
    /// Makes a change that needs the grid.
    fn edit<T>(&self, edit: impl FnOnce(&mut Crowd, &Grid) -> motionlab_base::Result<T>) -> Result<T> {
        Ok(edit(&mut *self.crowd.write()?, &*self.grid.read()?.read()?)?)
    }

    fn group_for(&self, field: &Rc<SharedField>) -> Result<usize> {
        if !Rc::ptr_eq(&field.grid, &*self.grid.read()?) {
            return Err(Error::invalid("field", "must be on the same grid as the crowd").into());
        }
        Ok(self.crowd.read()?.roster.number_for(field)?)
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
        #[wasm_bindgen(unchecked_param_type = "object")] options: JsValue,
    ) -> Result<CrowdHandle> {
        let (given, usual) = (convert::options::<Options>(options)?, CrowdOptions::default());
        let options = CrowdOptions {
            radius: given.radius.unwrap_or(usual.radius),
            speed: given.speed.unwrap_or(usual.speed),
            separation: given.separation.unwrap_or(usual.separation),
            on_arrive: given.on_arrive.map_or(usual.on_arrive, OnArrive::from),
            seed: given.seed.map_or(Ok(USUAL_SEED), convert::seed)?,
        };
        let grid = on.shared()?;
        let agents = Agents::new(&*grid.read()?, options)?;
        Ok(Self {
            grid: Guarded::new(grid),
            crowd: Guarded::new(Crowd { agents, roster: Roster::default() }),
        })
    }

    pub fn configure(&self, #[wasm_bindgen(unchecked_param_type = "object")] options: JsValue) -> Result<()> {
        let given = convert::options::<Options>(options)?;
        let agents = &mut self.crowd.write()?.agents;
        given.separation.into_iter().for_each(|separation| agents.set_separation(separation));
        given.on_arrive.into_iter().for_each(|arrival| agents.set_on_arrive(arrival.into()));
        Ok(())
    }

    /// Adds `count` agents, at the x, y pairs of `places` if there are any. Returns the first of their ids.
    pub fn spawn(
        &self,
        field: &FieldHandle,
        count: f64,
        places: &[f64],
        #[wasm_bindgen(unchecked_param_type = "object")] options: JsValue,
    ) -> Result<u32> {
        let (count, Newcomers { speed, radius }) =
            (convert::count("agents", count)?, convert::options(options)?);
        convert::check_room("agents", if count > MAX_AGENTS { 0 } else { AGENT_BYTES * count })?;
        let (shared, options) = (field.shared()?, AgentOptions { speed, radius });
        let group = self.group_for(&shared)?;
        shared.catch_up()?;
        let Crowd { agents, roster } = &mut *self.crowd.write()?;
        let ids = shared.query(|field, grid| match places.as_chunks::<2>().0 {
            [] => agents.spawn(grid, (group, field), count, options),
            places => agents.spawn_at(grid, group, places, options),
        })?;
        roster.enter(group, &shared, agents);
        Ok(ids.start)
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
        #[wasm_bindgen(unchecked_param_type = "object")] change: JsValue,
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
        #[wasm_bindgen(unchecked_param_type = "object")] change: JsValue,
    ) -> Result<()> {
        let shared = field.shared()?;
        let group = self.group_for(&shared)?;
        let edits = convert::options::<Change>(change)?.edits(Some(group))?;
        self.edit(|Crowd { agents, roster }, grid| {
            agents.change(grid, ids, &edits).map(|()| roster.enter(group, &shared, agents))
        })
    }

    /// The fields are repaired while the crowd is only read, and the crowd moves while the fields are only read.
    /// So a trap loses at most one of them.
    pub fn step(&self, dt: f64) -> Result<f64> {
        for shared in self.crowd.read()?.roster.fields().iter().flatten() {
            shared.catch_up()?;
        }
        let Crowd { agents, roster } = &mut *self.crowd.write()?;
        let done = {
            let cells =
                roster.fields().iter().map(|shared| shared.as_ref().map(|shared| shared.cell()).transpose());
            let cells = cells.collect::<Result<Vec<_>>>()?;
            let fields = cells.iter().map(|cell| cell.as_ref().map(|cell| cell.read()).transpose());
            let fields = fields.collect::<Result<Vec<_>>>()?;
            agents.advance(
                &*self.grid.read()?.read()?,
                &Vec::from_iter(fields.iter().map(Option::as_deref)),
                dt,
            )?
        };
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

    pub fn within(&self, x: f64, y: f64, radius: f64) -> Result<Vec<u32>> {
        Ok(self.crowd.read()?.agents.within(DVec2::new(x, y), radius)?)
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
        Ok(self.crowd.read()?.roster.find(&*field.shared()?))
    }
}
