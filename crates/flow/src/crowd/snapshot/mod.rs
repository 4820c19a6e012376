//! The snapshot of a crowd, with its grid and its fields.
//!
//! Callers hold those three in different ways, so they drive a restore themselves: [`Snapshot::open`] checks
//! everything, and then the grid, each field and the agents are rewound in that order.

mod columns;
mod motives;
mod plain;

use super::groups::{Group, Groups};
use super::options::{check_radius, check_speed};
use super::planner::snapshot::StoredPlanner;
use super::{Agents, CrowdOptions, OnArrive};
use crate::field::snapshot::StoredField;
use crate::{Field, MAX_AGENTS, MAX_GROUPS, MAX_SNAPSHOT_MEMORY, MAX_TIME_GAP, check_size};
use columns::StoredColumns;
use motionlab_base::snapshot::{self, Bounded, Class, damaged, require};
use motionlab_base::{Error, Random, Result, check};
use motionlab_grid::{GOAL, Grid, MAX_CELLS, MAX_SIDE, packing};
use plain::StoredPlain;
use serde::{Deserialize, Serialize};
use std::cell::LazyCell;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum StoredArrival {
    Leave,
    Gather,
    Respawn,
}

#[derive(Debug, Serialize, Deserialize)]
struct StoredGroup {
    field: StoredField,
    /// See [`Group::goals_seen`].
    goals_seen: Option<u64>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Stored<'a> {
    size: [u16; 2],
    /// They are [packed](packing).
    #[serde(with = "serde_bytes")]
    costs: &'a [u8],
    groups: Bounded<Option<Box<StoredGroup>>, MAX_GROUPS>,
    radius: f64,
    speed: f64,
    separation: bool,
    on_arrive: StoredArrival,
    is_solid: bool,
    time_gap: f32,
    random: Random,
    next_id: u32,
    arrived: u64,
    arrivals: Vec<u32>,
    #[serde(borrow)]
    agents: StoredColumns<'a>,
    /// See [`Floor::store`](super::floor::Floor::store).
    floor: Option<Vec<u32>>,
    was_piloted: bool,
    planner: StoredPlanner,
    plain: StoredPlain,
}

impl Agents {
    /// The snapshot of these agents, their grid and the field of each group.
    #[doc(hidden)]
    pub fn snapshot(&self, grid: &Grid, fields: &[Option<&Field>]) -> Result<Vec<u8>> {
        self.check_grid(grid)?;
        self.groups.check_fields(fields)?;
        fields.iter().flatten().try_for_each(|field| check_size("fields", field.size(), self.size))?;
        let count = fields.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        check::count("fields.length", count, 0, MAX_GROUPS)?;
        let group = |(number, field): (usize, &Option<&Field>)| {
            field.map(|field| {
                Box::new(StoredGroup {
                    field: StoredField::of(field, grid),
                    goals_seen: self.groups.0.get(number).and_then(|group| group.goals_seen(field)),
                })
            })
        };
        let stored = Stored {
            size: self.size.map(|side| side as u16),
            costs: grid.packed_costs(),
            groups: fields[..count].iter().enumerate().map(group).collect(),
            radius: self.options.radius,
            speed: self.options.speed + 0.0,
            separation: self.options.separation,
            on_arrive: match self.options.on_arrive {
                OnArrive::Leave => StoredArrival::Leave,
                OnArrive::Gather => StoredArrival::Gather,
                OnArrive::Respawn => StoredArrival::Respawn,
            },
            is_solid: self.is_solid,
            time_gap: self.time_gap + 0.0,
            random: self.random.clone(),
            next_id: self.next_id,
            arrived: self.arrived,
            arrivals: self.arrivals.iter().copied().collect(),
            agents: StoredColumns::of(&self.agents),
            floor: self.floor.store(grid),
            was_piloted: self.was_piloted,
            planner: StoredPlanner::of(&self.planner, grid, &self.agents.motives),
            plain: StoredPlain::of(self),
        };
        Ok(snapshot::encode(Class::Crowd, &stored))
    }
}

/// A crowd's snapshot, every value of which has been checked. Only a want of memory can fail after that.
#[derive(Debug)]
pub struct Snapshot<'a> {
    stored: Stored<'a>,
    size: [usize; 2],
    /// The number of agents in each group.
    members: Vec<usize>,
}

impl<'a> Snapshot<'a> {
    /// Reads and checks the bytes. It allocates only in proportion to their number, and for one byte a cell.
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let stored: Stored = snapshot::decode(Class::Crowd, bytes)?;
        let size @ [width, height] = stored.size.map(usize::from);
        let is_a_size = size.iter().all(|side| (1..=MAX_SIDE).contains(side)) && width * height <= MAX_CELLS;
        require(is_a_size, "its grid has an impossible size")?;
        require(packing::holds(stored.costs, width * height), "its costs do not fit its grid")?;
        check_radius(stored.radius).and(check_speed(stored.speed)).map_err(damaged)?;
        check::within("its time gap", stored.time_gap.into(), 0.0, MAX_TIME_GAP).map_err(damaged)?;
        require(
            stored.arrivals.len() <= MAX_AGENTS
                && (stored.arrivals.len() as u64..1 << 63).contains(&stored.arrived)
                && stored.arrivals.iter().all(|&id| id < stored.next_id),
            "its arrivals are impossible",
        )?;
        let is_cell = |&index: &u32| (index as usize) < width * height;
        require(stored.floor.iter().flatten().all(is_cell), "its new walls are off the grid")?;

        let members = stored.agents.check(size, stored.next_id, stored.groups.len())?;
        let is_led = |(group, &members): (&Option<Box<StoredGroup>>, &usize)| group.is_some() || members == 0;
        require(stored.groups.iter().zip(&members).all(is_led), "a group has no field")?;
        let fields =
            || stored.groups.iter().flatten().map(|group| &group.field).chain(stored.planner.fields());
        let marked = LazyCell::new(|| {
            packing::unpack(stored.costs, width * height).iter().filter(|&&cost| cost == GOAL).count()
        });
        if fields().map(|field| field.memory(size, || *marked)).sum::<u64>() > MAX_SNAPSHOT_MEMORY {
            return Err(Error::limit("snapshot", "has fields that would take more than 2 GiB"));
        }
        fields().try_for_each(|field| field.check(size))?;
        stored.planner.check(size)?;
        stored.plain.check()?;
        Ok(Self { stored, size, members })
    }

    /// The width and the height of its grid.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// The number of agents.
    pub fn count(&self) -> usize {
        self.stored.agents.count()
    }

    /// The field of each group.
    pub fn fields(&self) -> impl ExactSizeIterator<Item = Option<&StoredField>> {
        self.stored.groups.iter().map(|group| group.as_ref().map(|group| &group.field))
    }

    /// Refuses a grid that cannot be rewound, since what else follows it relies on its size.
    pub fn check_grid(&self, grid: &Grid) -> Result<()> {
        let ([width, height], own @ [own_width, own_height]) = (self.size, [grid.width(), grid.height()]);
        if own == self.size {
            return Ok(());
        }
        let problem = format_args!(
            "has a grid of {width} × {height}, and this crowd's is {own_width} × {own_height}; make a new crowd from it"
        );
        Err(Error::invalid("snapshot", problem))
    }

    /// A new grid with the stored costs.
    pub fn build_grid(&self) -> Result<Grid> {
        let [width, height] = self.size;
        Grid::from_costs(width, height, packing::unpack(self.stored.costs, width * height).into())
    }

    /// Whether a grid of the stored size is known to need no rewinding.
    pub fn has_costs_of(&self, grid: &Grid) -> bool {
        grid.packed_costs() == self.stored.costs
    }

    /// Edits the cells that differ, in a grid of the stored size.
    pub fn rewind_grid(&self, grid: &mut Grid) -> Result<()> {
        self.check_grid(grid)?;
        if self.has_costs_of(grid) {
            return Ok(());
        }
        grid.set_costs(&packing::unpack(self.stored.costs, grid.costs().len()))
    }

    /// Puts a crowd in the stored state. Its grid and `fields` are in theirs by now.
    pub fn rewind_agents(&self, crowd: &mut Agents, grid: &Grid, fields: &[Option<&Field>]) -> Result<()> {
        let stored = &self.stored;
        crowd.check_grid(grid)?;
        stored.planner.apply(&mut crowd.planner, grid)?;
        crowd.options = CrowdOptions {
            radius: stored.radius,
            speed: stored.speed,
            separation: stored.separation,
            on_arrive: match stored.on_arrive {
                StoredArrival::Leave => OnArrive::Leave,
                StoredArrival::Gather => OnArrive::Gather,
                StoredArrival::Respawn => OnArrive::Respawn,
            },
            ..crowd.options
        };
        (crowd.is_solid, crowd.time_gap, crowd.was_piloted) =
            (stored.is_solid, stored.time_gap, stored.was_piloted);
        (crowd.random, crowd.next_id) = (stored.random.clone(), stored.next_id);
        (crowd.arrivals, crowd.arrived) = (stored.arrivals.iter().copied().collect(), stored.arrived);
        let groups =
            self.members.iter().zip(stored.groups.iter()).zip(fields).map(|((&members, group), field)| {
                Group::restored(members, field.zip(group.as_ref().and_then(|group| group.goals_seen)))
            });
        crowd.groups = Groups::of(groups.collect());
        stored.agents.apply(&mut crowd.agents);
        crowd.floor.rewind(grid, stored.floor.as_deref());
        (crowd.ids, crowd.index, crowd.extremes) = Default::default();
        stored.plain.apply(crowd);
        Ok(())
    }
}
