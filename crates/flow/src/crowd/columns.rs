//! The agents as a structure of arrays: one column for each property.

use super::motive::{Motive, Task};
use super::reorder;
use crate::field::heading;
use glam::Vec2;
use wide::bytemuck::{cast_slice, cast_slice_mut};
use wide::i32x4;

/// Agents are handled this many at a time.
pub const LANES: usize = 4;

/// Four bytes for each agent. All columns have one type so that a single spare one can reorder any of them.
#[derive(Clone, Debug, Default)]
pub struct Column(pub Vec<u32>);

impl Column {
    #[inline]
    pub fn floats(&self) -> &[f32] {
        cast_slice(&self.0)
    }

    #[inline]
    pub fn floats_mut(&mut self) -> &mut [f32] {
        cast_slice_mut(&mut self.0)
    }

    /// Grows by a sixteenth, where doubling could waste as much as is used.
    fn resize(&mut self, len: usize) {
        if len > self.0.capacity() {
            self.0.reserve_exact(len.max(self.0.len() + self.0.len() / 16) - self.0.len());
        }
        self.0.resize(len, 0);
    }
}

/// From the top: one bit for having arrived, the agent's group, its heading, and its cell's legal moves.
#[derive(Clone, Copy)]
pub struct State(pub u32);

impl State {
    const ARRIVED: u32 = 1 << 31;

    pub fn fresh(group: usize) -> Self {
        Self((group as u32) << 16).with(heading::LOST, 0)
    }

    #[inline]
    pub fn with(self, heading: u8, legal: u8) -> Self {
        Self(self.0 & !0xffff | u32::from(heading) << 8 | u32::from(legal))
    }

    #[inline]
    pub fn group(self) -> usize {
        (self.0 & !Self::ARRIVED) as usize >> 16
    }

    #[inline]
    pub fn heading(self) -> u8 {
        (self.0 >> 8) as u8
    }

    /// Whether the agent has arrived and stayed, which happens only in a gathering crowd.
    pub fn has_arrived(self) -> bool {
        self.0 & Self::ARRIVED != 0
    }

    /// Which of four states hold a direction.
    #[inline]
    pub fn have_directions(states: i32x4) -> i32x4 {
        let none = i32x4::splat(i32::from(heading::NO_DIRECTION) << 8);
        !(states & none).simd_eq(none)
    }

    /// Makes the directions of the `chosen` unknown. The reasons for having none are kept.
    #[inline]
    pub fn forget_directions(states: i32x4, chosen: i32x4) -> i32x4 {
        let unknown = states & i32x4::splat(!0xff00) | i32x4::splat(i32::from(heading::UNKNOWN) << 8);
        (chosen & Self::have_directions(states)).select(unknown, states)
    }

    pub fn arrived(self) -> Self {
        Self(self.0 | Self::ARRIVED)
    }

    pub fn settled(self) -> Self {
        self.arrived().with(heading::SETTLED, self.0 as u8)
    }
}

/// Each column runs [`LANES`] places past the last agent, with finite values that nothing depends on.
#[derive(Clone, Debug, Default)]
pub struct Columns {
    pub count: usize,
    pub x: Column,
    pub y: Column,
    pub vx: Column,
    pub vy: Column,
    pub speed: Column,
    pub radius: Column,
    /// From 0 to 1: how much of its neighbours' push an agent ignores, after being stuck.
    pub impatience: Column,
    pub id: Column,
    pub state: Column,
    /// Empty while every agent is of team 0.
    pub teams: Vec<u8>,
    /// Empty until an agent needs one.
    pub motives: Vec<Motive>,
    /// Working room for sorting.
    pub spare: [Column; 2],
}

impl Columns {
    fn columns(&mut self) -> ([&mut Column; 9], &mut [Column; 2]) {
        let Self { x, y, vx, vy, speed, radius, impatience, id, state, spare, .. } = self;
        ([x, y, vx, vy, speed, radius, impatience, id, state], spare)
    }

    /// Changes the number of agents. Every property of a new one is zero.
    pub fn resize(&mut self, count: usize) {
        let kept = self.count.min(count);
        let (columns, spare) = self.columns();
        for column in columns.into_iter().chain(spare) {
            column.0.truncate(kept);
            column.resize(count + LANES);
        }
        self.teams.resize(if self.teams.is_empty() { 0 } else { count }, 0);
        self.motives.resize_with(if self.motives.is_empty() { 0 } else { count }, Motive::default);
        self.count = count;
    }

    /// Removes an agent, and moves the last one into its slot.
    pub fn swap_remove(&mut self, slot: usize) {
        let last = self.count - 1;
        self.columns().0.into_iter().for_each(|column| column.0[slot] = column.0[last]);
        if !self.teams.is_empty() {
            self.teams.swap(slot, last);
        }
        if !self.motives.is_empty() {
            self.motives.swap(slot, last);
        }
        self.resize(last);
    }

    /// Puts in each slot the agent whose present slot the first spare column gives.
    pub fn reorder(&mut self) {
        permute(&mut self.teams, &self.spare[0].0);
        permute(&mut self.motives, &self.spare[0].0);
        let count = self.count;
        let (columns, spare) = self.columns();
        reorder::reorder(columns, spare, count);
    }

    pub fn state(&self, slot: usize) -> State {
        State(self.state.0[slot])
    }

    pub fn position(&self, slot: usize) -> [f32; 2] {
        [self.x.floats()[slot], self.y.floats()[slot]]
    }

    #[inline]
    pub fn velocity(&self, slot: usize) -> Vec2 {
        Vec2::new(self.vx.floats()[slot], self.vy.floats()[slot])
    }

    /// Adding zero turns -0 into 0.
    #[inline]
    pub fn set_velocity(&mut self, slot: usize, velocity: Vec2) {
        (self.vx.floats_mut()[slot], self.vy.floats_mut()[slot]) = (velocity + 0.0).into();
    }

    #[inline]
    pub fn team(&self, slot: usize) -> u8 {
        self.teams.get(slot).copied().unwrap_or(0)
    }

    pub fn set_team(&mut self, slot: usize, team: u8) {
        if team != self.team(slot) {
            self.teams.resize(self.count, 0);
            self.teams[slot] = team;
        }
    }

    /// Gives every agent a motive, if they have none yet.
    pub fn add_motives(&mut self) {
        self.motives.resize_with(self.count, Motive::default);
    }

    pub fn motive(&mut self, slot: usize) -> &mut Motive {
        self.add_motives();
        &mut self.motives[slot]
    }

    #[inline]
    pub fn task(&self, slot: usize) -> Task {
        self.motives.get(slot).map_or(Task::Follow, |motive| motive.task)
    }

    /// Whether nothing can push the agent: it is held, or its speed is 0 and it is not driven.
    pub fn is_fixed(&self, slot: usize) -> bool {
        self.motives.get(slot).is_some_and(|motive| motive.is_held)
            || (self.speed.0[slot] == 0 && !matches!(self.task(slot), Task::Drive(_)))
    }

    /// The agent's group, if it follows a field.
    #[inline]
    pub fn group(&self, slot: usize) -> Option<usize> {
        (self.task(slot) == Task::Follow).then(|| self.state(slot).group())
    }

    /// Makes the gathered agents of the chosen groups walk again, once they have read their cells.
    pub fn release(&mut self, is_chosen: impl Fn(usize) -> bool) {
        for state in self.state.0.iter_mut().filter(|state| State(**state).has_arrived()) {
            if is_chosen(State(*state).group()) {
                *state = State::fresh(State(*state).group()).0;
            }
        }
    }

    /// Moves an agent, and leaves it at rest.
    pub fn place(&mut self, slot: usize, [x, y]: [f32; 2]) {
        (self.x.floats_mut()[slot], self.y.floats_mut()[slot]) = (x, y);
        (self.vx.0[slot], self.vy.0[slot], self.impatience.0[slot]) = (0, 0, 0);
    }
}

fn permute<T: Default>(values: &mut Vec<T>, order: &[u32]) {
    *values = order[..values.len()].iter().map(|&from| std::mem::take(&mut values[from as usize])).collect();
}
