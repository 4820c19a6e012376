//! Agents that follow fields or orders, and keep apart.
//!
//! A crowd that only follows fields takes the `plain` step, which handles four agents at a time, on every thread.
//! Any other takes the step of the `pilot`, which costs several times as much for each agent.
//!
//! The passes of a substep are never inlined. A wasm engine optimises a function only for its next call, so one
//! large function would run unoptimised through a long first step.

mod bins;
mod change;
mod columns;
mod detour;
mod edge;
mod floor;
mod groups;
mod ids;
mod lanes;
mod look_ahead;
mod motive;
mod options;
mod pairs;
mod parts;
mod pilot;
mod places;
mod plain;
mod planner;
mod query;
mod reorder;
pub(crate) mod snapshot;
mod sort;
mod spawn;
mod steer;
mod step;
mod strips;
mod sweep;
mod walk;

use crate::{MAX_TIME_GAP, NO_GROUP, check_size, room};
use columns::{Column, Columns};
use glam::DVec2;
use motionlab_base::{Error, Random, Result, check};
use motionlab_grid::Grid;
pub use options::{Agent, AgentOptions, CrowdOptions, Edit, OnArrive};
use options::{check_radius, check_speed};
pub use query::Nearest;
use std::collections::VecDeque;
use std::fmt::Display;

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
/// let in_range = creeps.within(DVec2::new(3.0, 0.0), 2.5, None)?;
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
    is_solid: bool,
    time_gap: f32,
    random: Random,
    agents: Columns,
    groups: groups::Groups,
    bins: bins::Bins,
    ids: ids::Ids,
    next_id: u32,
    /// `None` after agents were added or changed, until the next step measures them.
    extremes: Option<step::Extremes>,
    steering: Box<steer::Steering>,
    /// Which agents of a plain crowd look ahead next.
    turn: usize,
    pilot: pilot::Pilot,
    /// Whether the last step was the pilot's.
    was_piloted: bool,
    planner: planner::Planner,
    floor: floor::Floor,
    index: query::Index,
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
            is_solid: false,
            time_gap: 0.0,
            turn: 0,
            pilot: pilot::Pilot::new(),
            was_piloted: false,
            planner: Default::default(),
            floor: Default::default(),
            index: Default::default(),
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

    /// Makes bodies keep their whole radius from walls, and never squeeze through each other. It is off at first.
    pub fn set_solid(&mut self, solid: bool) {
        self.is_solid = solid;
    }

    /// Makes each agent slow to stay this many seconds behind the one ahead, as people do. It is 0 at first.
    pub fn set_time_gap(&mut self, seconds: f64) -> Result<()> {
        self.time_gap = check::within("time_gap", seconds, 0.0, MAX_TIME_GAP)? as f32;
        Ok(())
    }

    pub(crate) fn check_grid(&self, grid: &Grid) -> Result<()> {
        check_size("grid", [grid.width(), grid.height()], self.size)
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
        self.agents.group(slot).into_iter().for_each(|group| self.groups.leave(group));
        self.index.has_gaps = true;
        self.agents.swap_remove(slot);
        self.ids.insert(self.agents.id.0[slot], slot);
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

    /// The ids that have arrived since the last call, oldest first. Only the latest [`MAX_AGENTS`](crate::MAX_AGENTS) are kept.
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

    /// The team of each agent.
    pub fn each_team(&self) -> impl Iterator<Item = u8> {
        (0..self.count()).map(|slot| self.agents.team(slot))
    }

    /// The number of each agent's group, or [`NO_GROUP`] if it follows no field.
    pub fn each_group(&self) -> impl Iterator<Item = u16> {
        (0..self.count()).map(|slot| self.agents.group(slot).map_or(NO_GROUP, |group| group as u16))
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
