//! Agents that follow fields and keep apart.
//!
//! The passes of a substep are never inlined. A wasm engine optimises a function only for its next call, so one
//! large function would run unoptimised through a long first step.

mod bins;
mod columns;
mod groups;
mod ids;
mod lanes;
mod options;
mod places;
mod steer;
mod step;
mod walk;

use crate::{Field, MAX_AGENTS, check_size, room};
use columns::{Column, Columns, State};
use glam::DVec2;
use groups::check_group;
use motionlab_base::{Error, Random, Result, check};
use motionlab_grid::Grid;
pub use options::{Agent, AgentOptions, CrowdOptions, Edit, OnArrive};
use options::{check_radius, check_speed};
use std::collections::VecDeque;
use std::fmt::Display;
use std::ops::Range;

/// A crowd of agents on one grid, which every call that takes a grid must be given.
///
/// ```
/// use motionlab_flow::{AgentOptions, Agents, Cell, CrowdOptions, DVec2, Field, FieldOptions, Grid};
///
/// let grid = Grid::new(20, 3)?;
/// let mut base = Field::new(&grid, Some(&[Cell::new(19, 1)]), FieldOptions::default())?;
/// let mut creeps = Agents::new(&grid, CrowdOptions::default())?;
/// creeps.spawn_at(&grid, 0, &[[0.5, 1.5], [12.5, 1.5]], AgentOptions::default())?;
/// creeps.step(&grid, [&mut base], 1.0)?;
///
/// let in_range = creeps.within(DVec2::new(3.0, 0.0), 2.5)?;
/// creeps.remove(&in_range);
/// creeps.step(&grid, [&mut base], 2.0)?;
/// assert_eq!((in_range, creeps.take_arrivals()), (vec![0], vec![1]));
/// # Ok::<(), motionlab_flow::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Agents {
    /// The width and the height of the grid.
    size: [usize; 2],
    options: CrowdOptions,
    random: Random,
    agents: Columns,
    groups: groups::Groups,
    bins: bins::Bins,
    ids: ids::Ids,
    next_id: u32,
    /// `None` after agents were added or changed, until the next step measures them.
    extremes: Option<step::Extremes>,
    steering: Box<steer::Steering>,
    arrivals: VecDeque<u32>,
    arrived: u64,
}

impl Agents {
    /// An empty crowd.
    pub fn new(grid: &Grid, options: CrowdOptions) -> Result<Self> {
        check_radius(options.radius)?;
        check_speed(options.speed)?;
        Ok(Self {
            size: [grid.width(), grid.height()],
            options,
            random: Random::new(options.seed),
            agents: Columns::default(),
            groups: groups::Groups::default(),
            bins: bins::Bins::default(),
            ids: ids::Ids::default(),
            next_id: 0,
            extremes: None,
            steering: steer::Steering::new(),
            arrivals: VecDeque::new(),
            arrived: 0,
        })
    }

    /// Turns separation on or off.
    pub fn set_separation(&mut self, separation: bool) {
        self.options.separation = separation;
    }

    /// Sets what arriving does from now on. Agents that have gathered walk again.
    pub fn set_on_arrive(&mut self, on_arrive: OnArrive) {
        if std::mem::replace(&mut self.options.on_arrive, on_arrive) != on_arrive {
            self.agents.release(|_| true);
            self.extremes = None;
        }
    }

    /// Adds `count` agents to a group, on random cells from which its field leads to a goal. Returns their ids.
    pub fn spawn(
        &mut self,
        grid: &Grid,
        (group, field): (usize, &Field),
        count: usize,
        options: AgentOptions,
    ) -> Result<Range<u32>> {
        let admission = self.admit(grid, group, count, options)?;
        check_size("field", field.size(), self.size)?;
        let (mut places, mut random) = (places::Places::default(), self.random.clone());
        if count > 0 && places.random(field, &mut random).is_none() {
            return Err(Error::invalid("field", "has no goal on open ground, so no cell can reach one"));
        }
        let ids = self.add(count, admission, |_| places.random(field, &mut random).unwrap_or_default());
        self.random = random;
        Ok(ids)
    }

    /// Adds an agent to a group at each position, which must be on open ground. Returns their ids.
    pub fn spawn_at(
        &mut self,
        grid: &Grid,
        group: usize,
        agents: &[impl Into<DVec2> + Copy],
        options: AgentOptions,
    ) -> Result<Range<u32>> {
        let admission = self.admit(grid, group, agents.len(), options)?;
        for (i, &position) in agents.iter().enumerate() {
            check_position(grid, format_args!("agents[{i}]"), position.into())?;
        }
        Ok(self.add(agents.len(), admission, |i| narrow(agents[i].into())))
    }

    /// Checks that `count` more agents may join, and returns their group, speed and radius.
    fn admit(
        &self,
        grid: &Grid,
        group: usize,
        count: usize,
        options: AgentOptions,
    ) -> Result<(usize, f32, f32)> {
        self.check_grid(grid)?;
        if count > MAX_AGENTS - self.agents.count {
            return Err(Error::limit("agents", format_args!("would take the crowd past {MAX_AGENTS}")));
        }
        if self.next_id.checked_add(count as u32).is_none() {
            return Err(Error::limit("agents", "would use up this crowd's ids; make a new crowd"));
        }
        let speed = check_speed(options.speed.unwrap_or(self.options.speed))?;
        Ok((check_group(group)?, speed, check_radius(options.radius.unwrap_or(self.options.radius))?))
    }

    fn check_grid(&self, grid: &Grid) -> Result<()> {
        check_size("grid", [grid.width(), grid.height()], self.size)
    }

    fn add(
        &mut self,
        count: usize,
        (group, speed, radius): (usize, f32, f32),
        mut position: impl FnMut(usize) -> [f32; 2],
    ) -> Range<u32> {
        let (first_slot, first_id, agents) = (self.count(), self.next_id, &mut self.agents);
        agents.resize(first_slot + count);
        for (i, slot) in (first_slot..agents.count).enumerate() {
            agents.place(slot, position(i));
            (agents.speed.floats_mut()[slot], agents.radius.floats_mut()[slot]) = (speed, radius);
            (agents.id.0[slot], agents.state.0[slot]) = (self.next_id, State::fresh(group).0);
            self.groups.join(group);
            self.ids.insert(self.next_id, slot);
            self.next_id += 1;
        }
        self.extremes = None;
        first_id..self.next_id
    }

    /// Removes agents. Ids that are already gone are ignored.
    pub fn remove(&mut self, ids: &[u32]) {
        for &id in ids {
            if let Some(slot) = self.slot_of(id) {
                self.remove_slot(slot);
            }
        }
        self.extremes = None;
    }

    fn remove_slot(&mut self, slot: usize) {
        self.groups.leave(self.agents.state(slot).group());
        self.agents.swap_remove(slot);
        self.ids.insert(self.agents.id.0[slot], slot);
    }

    /// Makes the edits in turn to each agent. Ids that are gone are ignored. With another group or a position, a
    /// gathered agent walks again.
    pub fn change(&mut self, grid: &Grid, ids: &[u32], edits: &[Edit]) -> Result<()> {
        self.check_grid(grid)?;
        for &edit in edits {
            match edit {
                Edit::Group(group) => _ = check_group(group)?,
                Edit::Speed(speed) => _ = check_speed(speed)?,
                Edit::Position(position) => check_position(grid, "position", position)?,
            }
        }
        for &id in ids {
            if let Some(slot) = self.slot_of(id) {
                edits.iter().for_each(|&edit| self.edit(slot, edit));
            }
        }
        self.extremes = None;
        Ok(())
    }

    fn edit(&mut self, slot: usize, edit: Edit) {
        let (old, agents) = (self.agents.state(slot).group(), &mut self.agents);
        match edit {
            Edit::Group(group) if group == old => {}
            Edit::Group(group) => {
                self.groups.join(group);
                self.groups.leave(old);
                agents.state.0[slot] = State::fresh(group).0;
            }
            Edit::Position(position) => {
                agents.place(slot, narrow(position));
                agents.state.0[slot] = State::fresh(old).0;
            }
            Edit::Speed(speed) => {
                // Adding zero turns -0 into 0.
                let speed = speed as f32 + 0.0;
                let before = std::mem::replace(&mut agents.speed.floats_mut()[slot], speed);
                let scale = if speed < before { speed / before } else { 1.0 };
                agents.vx.floats_mut()[slot] *= scale;
                agents.vy.floats_mut()[slot] *= scale;
            }
        }
    }

    fn slot_of(&self, id: u32) -> Option<usize> {
        self.ids.find(self.ids(), id)
    }

    /// The number of agents present.
    pub fn count(&self) -> usize {
        self.agents.count
    }

    /// The number of arrivals so far.
    pub fn arrived(&self) -> u64 {
        self.arrived
    }

    /// The ids that have arrived since the last call, oldest first. Only the latest [`MAX_AGENTS`] are kept.
    pub fn take_arrivals(&mut self) -> Vec<u32> {
        std::mem::take(&mut self.arrivals).into()
    }

    /// The agent with this id, if it is present.
    pub fn get(&self, id: u32) -> Option<Agent> {
        let (agents, slot) = (&self.agents, self.slot_of(id)?);
        let read = |column: &Column| f64::from(column.floats()[slot]);
        Some(Agent {
            position: DVec2::new(read(&agents.x), read(&agents.y)),
            velocity: DVec2::new(read(&agents.vx), read(&agents.vy)),
            speed: read(&agents.speed),
            radius: read(&agents.radius),
        })
    }

    /// The ids of the agents whose centres are at most `radius` from `center`.
    pub fn within(&self, center: DVec2, radius: f64) -> Result<Vec<u32>> {
        check::vector2("center", center, 1e30)?;
        check::within("radius", radius, 0.0, 1e30)?;
        let positions = self.agents.x.floats().iter().zip(self.agents.y.floats());
        let is_near = |(&x, &y): (&f32, &f32)| {
            DVec2::new(x.into(), y.into()).distance_squared(center) <= radius * radius
        };
        Ok(self
            .ids()
            .iter()
            .zip(positions)
            .filter(|&(_, position)| is_near(position))
            .map(|(&id, _)| id)
            .collect())
    }

    /// The agents present. Every list of agents has this order, which a step or a removal may change.
    pub fn ids(&self) -> &[u32] {
        &self.agents.id.0[..self.count()]
    }

    /// The radius of each agent.
    pub fn radii(&self) -> &[f32] {
        &self.agents.radius.floats()[..self.count()]
    }

    /// Every agent's x, and every agent's y.
    pub fn position_columns(&self) -> [&[f32]; 2] {
        [&self.agents.x, &self.agents.y].map(|column| &column.floats()[..self.count()])
    }

    /// Every agent's velocity along x, and along y.
    pub fn velocity_columns(&self) -> [&[f32]; 2] {
        [&self.agents.vx, &self.agents.vy].map(|column| &column.floats()[..self.count()])
    }

    /// Writes x, y pairs to the start of `out`.
    pub fn positions(&self, out: &mut [f32]) -> Result<()> {
        write_pairs(self.position_columns(), out)
    }

    /// Writes x, y pairs to the start of `out`.
    pub fn velocities(&self, out: &mut [f32]) -> Result<()> {
        write_pairs(self.velocity_columns(), out)
    }

    /// The number of each agent's group.
    pub fn each_group(&self) -> impl Iterator<Item = u16> {
        self.agents.state.0[..self.count()].iter().map(|&state| State(state).group() as u16)
    }

    /// Writes the number of each agent's group to the start of `out`.
    pub fn groups(&self, out: &mut [u16]) -> Result<()> {
        room(out, self.count())?.iter_mut().zip(self.each_group()).for_each(|(place, group)| *place = group);
        Ok(())
    }

    /// The number of agents in a group.
    pub fn members(&self, group: usize) -> usize {
        self.groups.0.get(group).map_or(0, |group| group.members)
    }
}

fn check_position(grid: &Grid, name: impl Display, position: DVec2) -> Result<()> {
    let cell = grid.cell_at(&name, position.x, position.y)?;
    if grid.is_open(cell) {
        return Ok(());
    }
    Err(Error::invalid(
        name,
        format_args!("must be on open ground, but cell ({}, {}) is a wall", cell.x, cell.y),
    ))
}

fn write_pairs([x, y]: [&[f32]; 2], out: &mut [f32]) -> Result<()> {
    let pairs = room(out, 2 * x.len())?.as_chunks_mut().0;
    pairs.iter_mut().zip(x.iter().zip(y)).for_each(|(pair, (&x, &y))| *pair = [x, y]);
    Ok(())
}

/// A position in single precision, which rounding must not carry into the next cell.
fn narrow(position: DVec2) -> [f32; 2] {
    position.to_array().map(|at| (at as f32).min((at.floor() as f32 + 1.0).next_down()) + 0.0)
}
