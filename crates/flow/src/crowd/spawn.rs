//! Adding agents.

use super::columns::State;
use super::groups::check_group;
use super::motive::{Motive, Task};
use super::options::{check_radius, check_speed};
use super::places::Places;
use super::{AgentOptions, Agents, check_position, narrow};
use crate::field::reach::Reach;
use crate::{Field, MAX_AGENTS, check_size};
use glam::{DVec2, Vec2};
use motionlab_base::{Error, Result};
use motionlab_grid::Grid;
use std::collections::BTreeMap;
use std::ops::Range;

/// How many random places a solid body tries. The number halves with each body that finds none, as the map fills.
const TRIES: usize = 64;

/// Finds random places where solid bodies overlap neither a wall nor each other.
pub struct Vacancies {
    largest: f32,
    tries: usize,
    /// The bodies placed so far, by square tiles as wide as the largest body.
    placed: BTreeMap<[i32; 2], Vec<(Vec2, f32)>>,
}

impl Vacancies {
    pub fn new(largest: f32) -> Self {
        Self { largest, tries: TRIES, placed: BTreeMap::new() }
    }

    /// The first of the `random` places that is free, or else one of them.
    pub fn find(
        &mut self,
        crowd: &Agents,
        grid: &Grid,
        radius: f32,
        mut random: impl FnMut() -> [f32; 2],
    ) -> [f32; 2] {
        if !crowd.is_solid {
            return random();
        }
        let free =
            (0..self.tries).map(|_| Vec2::from(random())).find(|&at| self.is_free(crowd, grid, at, radius));
        self.tries = if free.is_some() { (2 * self.tries).min(TRIES) } else { (self.tries / 2).max(4) };
        free.inspect(|&at| self.placed.entry(self.tile(at)).or_default().push((at, radius)))
            .map_or_else(random, Vec2::into)
    }

    fn tile(&self, at: Vec2) -> [i32; 2] {
        (at / (2.0 * self.largest)).to_array().map(|part| part as i32)
    }

    fn is_free(&self, crowd: &Agents, grid: &Grid, at: Vec2, radius: f32) -> bool {
        let [x, y] = self.tile(at);
        let mut nearby = (x - 1..=x + 1)
            .flat_map(|x| self.placed.range([x, y - 1]..=[x, y + 1]))
            .flat_map(|(_, bodies)| bodies);
        if grid.is_clear(at.as_dvec2(), at.as_dvec2(), radius.into()) != Ok(true)
            || nearby.any(|&(other, its_radius)| other.distance(at) < radius + its_radius)
        {
            return false;
        }
        let (mut is_free, reach) = (true, f64::from(radius + self.largest));
        crowd.visit(at.as_dvec2(), reach * reach, None, |id, squared| {
            is_free &= crowd.get(id).is_none_or(|other| squared.sqrt() >= f64::from(radius) + other.radius);
            if is_free { reach * reach } else { -1.0 }
        });
        is_free
    }
}

/// What new agents have in common.
struct Admission {
    group: Option<usize>,
    speed: f32,
    radius: f32,
}

impl Agents {
    /// Adds `count` agents to a group, on random cells from which its field leads to a goal. Without a group they
    /// stand on any open cells. Solid bodies are put where they fit, while there is room. Returns their ids.
    pub fn spawn<'a>(
        &mut self,
        grid: &Grid,
        group: impl Into<Option<(usize, &'a Field)>>,
        count: usize,
        options: AgentOptions,
    ) -> Result<Range<u32>> {
        let (group, field) = group.into().unzip();
        let admission = self.admit(grid, group, count, options)?;
        field.map(|field| check_size("field", field.size(), self.size)).transpose()?;
        let (mut places, mut random) = (Places::default(), self.random.clone());
        let reach = field.map(Reach::exact).transpose()?;
        let mut place = || match &reach {
            Some(reach) => places.random_in(reach, &mut random),
            None => places.random_open(grid, &mut random),
        };
        if count > 0 && place().is_none() {
            return Err(match field {
                Some(_) => Error::invalid("field", "has no goal on open ground, so no cell can reach one"),
                None => Error::invalid("agents", "have nowhere to stand, since every cell is a wall"),
            });
        }
        let ids = if self.is_solid {
            let mut vacancies = Vacancies::new(self.radii().iter().copied().fold(admission.radius, f32::max));
            let find = |_| vacancies.find(self, grid, admission.radius, || place().unwrap_or_default());
            let found: Vec<_> = (0..count).map(find).collect();
            self.add(grid, count, admission, |i| found[i])
        } else {
            self.add(grid, count, admission, |_| place().unwrap_or_default())
        };
        self.random = random;
        Ok(ids)
    }

    /// Adds an agent at each position, which must be on open ground. Without a group they stand. Returns their ids.
    pub fn spawn_at(
        &mut self,
        grid: &Grid,
        group: impl Into<Option<usize>>,
        agents: &[impl Into<DVec2> + Copy],
        options: AgentOptions,
    ) -> Result<Range<u32>> {
        let admission = self.admit(grid, group.into(), agents.len(), options)?;
        for (i, &position) in agents.iter().enumerate() {
            check_position(grid, format_args!("agents[{i}]"), position.into())?;
        }
        Ok(self.add(grid, agents.len(), admission, |i| narrow(agents[i].into())))
    }

    /// Checks that `count` more agents may join.
    fn admit(
        &self,
        grid: &Grid,
        group: Option<usize>,
        count: usize,
        options: AgentOptions,
    ) -> Result<Admission> {
        self.check_grid(grid)?;
        if count > MAX_AGENTS - self.agents.count {
            return Err(Error::limit("agents", format_args!("would take the crowd past {MAX_AGENTS}")));
        }
        if self.next_id.checked_add(count as u32).is_none() {
            return Err(Error::limit("agents", "would use up this crowd's ids; make a new crowd"));
        }
        Ok(Admission {
            speed: check_speed(options.speed.unwrap_or(self.options.speed))?,
            group: group.map(check_group).transpose()?,
            radius: check_radius(options.radius.unwrap_or(self.options.radius))?,
        })
    }

    fn add(
        &mut self,
        grid: &Grid,
        count: usize,
        Admission { group, speed, radius }: Admission,
        mut position: impl FnMut(usize) -> [f32; 2],
    ) -> Range<u32> {
        let (first_slot, first_id, agents) = (self.count(), self.next_id, &mut self.agents);
        agents.resize(first_slot + count);
        for (i, slot) in (first_slot..agents.count).enumerate() {
            agents.place(slot, position(i));
            (agents.speed.floats_mut()[slot], agents.radius.floats_mut()[slot]) = (speed, radius);
            (agents.id.0[slot], agents.state.0[slot]) = (self.next_id, State::fresh(group.unwrap_or(0)).0);
            match group {
                Some(group) => self.groups.join(group),
                None => *agents.motive(slot) = Motive::new(Task::Stand(agents.position(slot).into())),
            }
            self.ids.insert(self.next_id, slot);
            self.next_id += 1;
        }
        self.floor.add_open_cells(grid);
        (self.extremes, self.index) = Default::default();
        first_id..self.next_id
    }
}
