//! Advancing a crowd through time.

use super::columns::{Columns, LANES};
use super::lanes::{least, most};
use super::motive::{Motive, Task};
use super::parts::Parts;
use super::places::Places;
use super::spawn::Vacancies;
use super::steer::{self, TOP_SPEED};
use super::{Agents, OnArrive, walk};
use crate::MAX_AGENTS;
use crate::field::congestion::Sample;
use crate::field::{Field, heading};
use motionlab_base::{Result, check};
use motionlab_grid::{Cell, Grid};
use std::ops::Range;
use wide::f32x4;

/// With separation, the share of its turning distance that an agent may walk in a substep.
const MAX_BLEND: f32 = 0.26;
/// The same for a step that can then go undivided, such as a frame at 30 Hz, at the price of softer springs.
const MAX_SINGLE_BLEND: f32 = 0.42;
/// The impatience at which an arrived agent stops closing up.
pub const SETTLE: f32 = 0.2;
/// A step stops after this much work, in which an agent or a pair counts as one for each substep.
const BUDGET: usize = 1 << 26;

/// The work of a gradual field in each step, in cells, and the agents that add one more.
const WAVE_WORK: [usize; 2] = [12_000, 8];
/// On a map of more cells than this, which do not fit the caches, a wave does only one in so many parts of that work.
const LARGE_MAP: [usize; 2] = [1 << 20, 3];
/// The farthest that the pilot moves an agent in a substep, in cells, when it is thrown or driven beyond its speed.
const MAX_THROW: f32 = 1.0;

/// The extremes among the agents, which set the substep and the bins.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extremes {
    pub speed: f32,
    /// Turning distances a second.
    pub pace: f32,
    pub smallest: f32,
    pub largest: f32,
    /// Whether any agent has a speed of 0.
    pub has_fixed: bool,
}

impl Extremes {
    fn of(agents: &Columns) -> Self {
        let parts = Parts::new(agents.count);
        let none = Self { smallest: f32::MAX, ..Self::default() };
        parts.map(parts.slots(), |slots| Self::of_part(agents, slots)).into_iter().fold(none, |all, part| {
            Self {
                speed: most(all.speed, part.speed),
                pace: most(all.pace, part.pace),
                smallest: least(all.smallest, part.smallest),
                largest: most(all.largest, part.largest),
                has_fixed: all.has_fixed || part.has_fixed,
            }
        })
    }

    #[inline(never)]
    fn of_part(agents: &Columns, slots: Range<usize>) -> Self {
        let [speeds, radii] = [&agents.speed, &agents.radius].map(|column| &column.floats()[slots.clone()]);
        // The last block is filled up with the first agent, which changes no extreme.
        let [last_speeds, last_radii] = [speeds, radii]
            .map(|all| std::array::from_fn(|lane| *all.as_chunks::<LANES>().1.get(lane).unwrap_or(&all[0])));
        let [mut speed, mut slowest, mut smallest, mut largest] =
            [last_speeds, last_speeds, last_radii, last_radii].map(f32x4::from);
        let turning_distance = steer::turning_distances();
        let mut pace = speed / turning_distance(largest);
        for (&speeds, &radii) in speeds.as_chunks().0.iter().zip(radii.as_chunks().0) {
            let (speeds, radii) = (f32x4::from(speeds), f32x4::from(radii));
            (speed, slowest) = (speed.fast_max(speeds), slowest.fast_min(speeds));
            (largest, smallest) = (largest.fast_max(radii), smallest.fast_min(radii));
            pace = pace.fast_max(speeds / turning_distance(radii));
        }
        let [speed, pace, largest] = [speed, pace, largest].map(f32x4::fast_reduce_max);
        Self {
            speed,
            pace,
            largest,
            smallest: smallest.fast_reduce_min(),
            has_fixed: slowest.fast_reduce_min() == 0.0,
        }
    }

    /// The most small agents that take the room of one large one.
    pub fn size_ratio(self) -> f32 {
        let ratio = self.largest.max(0.05) / self.smallest;
        ratio * ratio
    }

    /// The most agents that the pilot looks at in a row of bins. Only a heap, or very unequal sizes, have more.
    #[inline]
    pub fn crowding(self, height: f32) -> usize {
        let fit = 2.0 * height * height / (self.smallest * self.smallest);
        (fit as usize).clamp(64, 4096)
    }
}

/// A group's field, for the length of a step.
pub struct Guide<'a> {
    pub field: &'a Field,
    places: Places,
}

impl Agents {
    /// Repairs the fields, and advances by `dt` seconds, in substeps short enough that nobody crosses a wall.
    /// `fields` gives the field of each group in turn, and may give `None` for a group without members.
    ///
    /// Returns the time simulated, which is less than `dt` only if the limit on the work of a call was reached.
    pub fn step<'a>(
        &mut self,
        grid: &Grid,
        fields: impl IntoIterator<Item = impl Into<Option<&'a mut Field>>>,
        dt: f64,
    ) -> Result<f64> {
        self.check_step(grid, dt)?;
        let mut ready = Vec::new();
        for field in fields {
            let mut field = field.into();
            field.as_deref_mut().map(|field| self.tend(grid, field, dt)).transpose()?;
            ready.push(field.map(|field| &*field));
        }
        self.advance(grid, &ready, dt)
    }

    fn check_step(&self, grid: &Grid, dt: f64) -> Result<()> {
        check::within("dt", dt, 0.0, f64::MAX)?;
        self.check_grid(grid)
    }

    /// The part of a [step](Self::step) that changes a field: its repair, its wave and its congestion.
    #[doc(hidden)]
    pub fn tend(&self, grid: &Grid, field: &mut Field, dt: f64) -> Result<()> {
        self.check_step(grid, dt)?;
        field.catch_up(grid)?;
        let count = self.count();
        field.congest(grid, dt, |congestion| {
            let [radii, speeds] =
                [&self.agents.radius, &self.agents.speed].map(|column| &column.floats()[..count]);
            let means = [radii, speeds]
                .map(|all| (all.iter().copied().map(f64::from).sum::<f64>() / count.max(1) as f64) as f32);
            let sample = |slot: usize| {
                let freedom = self.agents.velocity(slot).length() / (speeds[slot] + 1e-20);
                Sample { position: self.agents.position(slot), radius: radii[slot], freedom }
            };
            congestion.sample(self.size, means, (0..count).map(sample))
        });
        let parts = if grid.costs().len() > LARGE_MAP[0] { LARGE_MAP[1] } else { 1 };
        field.advance(grid, (WAVE_WORK[0] + count / WAVE_WORK[1]) / parts);
        Ok(())
    }

    /// The part of a [step](Self::step) that only reads the fields, which must be up to date.
    #[doc(hidden)]
    pub fn advance(&mut self, grid: &Grid, fields: &[Option<&Field>], dt: f64) -> Result<f64> {
        self.check_step(grid, dt)?;
        let field_of = |number: usize| fields.get(number).copied().flatten();
        self.groups.check_fields(fields)?;
        let mut guides = Vec::with_capacity(self.groups.0.len());
        let mut is_stale = self.extremes.is_none();
        for (number, group) in self.groups.0.iter_mut().enumerate() {
            guides.push(field_of(number).map(|field| {
                let (has_new_answers, has_new_goals) = group.read(field);
                is_stale |= has_new_answers;
                if has_new_goals && self.options.on_arrive == OnArrive::Gather {
                    self.agents.release(|of| of == number);
                }
                Guide { field, places: Places::default() }
            }));
        }
        let has_wide_field = guides.iter().flatten().any(|guide| guide.field.settings.radius > 0.0);
        let is_piloted = self.is_solid
            || self.time_gap > 0.0
            || has_wide_field
            || !self.agents.motives.iter().all(Motive::is_plain);
        if std::mem::replace(&mut self.was_piloted, is_piloted) && !is_piloted {
            (is_stale, self.planner) = (true, Default::default());
        }
        let extremes = *self.extremes.get_or_insert_with(|| Extremes::of(&self.agents));
        let count = self.count();
        if is_piloted {
            self.agents.add_motives();
            self.pilot.read(grid)?;
            // Agents that respawn look for room, and must not see more or less because of earlier queries.
            self.index = Default::default();
            self.read_each_cell(grid, &mut guides, extremes);
        } else if is_stale {
            self.read_fields(grid, &mut guides);
        }
        self.floor.reset(grid);

        // The bound keeps the number of substeps finite. The work limit ends any step long before it.
        let span = dt.min(1e12);
        let substeps = (span * self.substep_rate(extremes, dt as f32)).ceil();
        let (mut done, mut work, part) = (0.0, 0, (span / substeps) as f32);
        while done < substeps && self.agents.count > 0 {
            if work >= BUDGET {
                break;
            }
            work += 64 + self.agents.count + self.groups.0.len();
            if !is_piloted {
                work += self.plain_substep(grid, &mut guides, extremes, part);
            } else if part > 1e-12 {
                work += self.plan(grid, &guides, part)?;
                work += self.pilot_substep(grid, &guides, extremes, part);
                self.forget_slots();
                self.read_each_cell(grid, &mut guides, extremes);
            }
            done += 1.0;
        }
        self.forget_slots();
        // The extremes must follow from the agents that are left, as they do in a restored crowd.
        if self.count() < count {
            self.extremes = self.extremes.map(|_| Extremes::of(&self.agents));
        }
        Ok(if work >= BUDGET && done < substeps { span * done / substeps } else { dt })
    }

    /// Drops the tables that moving and sorting the agents has put out of date.
    fn forget_slots(&mut self) {
        self.ids.forget();
        self.index = Default::default();
    }

    /// The least number of substeps a second, for a step of `dt`.
    fn substep_rate(&self, extremes: Extremes, dt: f32) -> f64 {
        let blend = if dt * extremes.pace <= MAX_SINGLE_BLEND { MAX_SINGLE_BLEND } else { MAX_BLEND };
        let for_springs =
            if self.options.separation || self.was_piloted { extremes.pace / blend } else { 0.0 };
        let thrown = self.agents.motives.iter().enumerate().map(|(slot, motive)| match motive.task {
            Task::Drive(velocity) => {
                (TOP_SPEED * velocity.length()).max(self.agents.velocity(slot).length()).max(10.0)
            }
            _ if motive.is_coasting => self.agents.velocity(slot).length().max(10.0),
            _ if self.was_piloted => self.agents.velocity(slot).length(),
            _ => 0.0,
        });
        let for_walls = thrown
            .fold(extremes.speed * TOP_SPEED / walk::MAX_STRIDE, |rate, speed| most(rate, speed / MAX_THROW));
        f64::from(for_springs.max(for_walls)).max(1e-3)
    }

    /// For the pilot: frees agents from new walls, and sees who has reached a goal of their field.
    fn read_each_cell(&mut self, grid: &Grid, guides: &mut [Option<Guide>], extremes: Extremes) {
        let (mut places, mut vacancies) = (Places::default(), Vacancies::new(extremes.largest));
        for slot in (0..self.agents.count).rev() {
            let at @ [x, y] = self.agents.position(slot);
            if !grid.is_open(Cell::new(x as i32, y as i32))
                && let Some(exit) =
                    self.pilot.terrain().and_then(|terrain| places.exit(grid, &self.floor, terrain, at))
            {
                self.agents.place(slot, exit);
                self.start_again(slot);
            }
            if let Some(guide) = self.agents.group(slot).and_then(|group| guides[group].as_mut()) {
                let [x, y] = self.agents.position(slot);
                if !heading::is_direction(
                    guide.field.heading(guide.field.terrain.index(Cell::new(x as i32, y as i32))),
                ) {
                    self.read_special_cell(grid, slot, guide, &mut vacancies);
                }
            }
        }
    }

    /// Deals with an agent that is in a wall, on a goal, or on a cell whose heading is not yet known.
    pub(super) fn read_special_cell(
        &mut self,
        grid: &Grid,
        slot: usize,
        Guide { field, places }: &mut Guide,
        vacancies: &mut Vacancies,
    ) {
        let old = self.agents.state(slot);
        let read = |field: &Field, [x, y]: [f32; 2]| {
            let index = field.terrain.index(Cell::new(x as i32, y as i32));
            old.with(field.heading(index), field.terrain.legal()[index])
        };
        let mut state = read(field, self.agents.position(slot));
        // A field with a radius also closes cells in which an agent can be, and from which the pilot walks it out.
        if state.heading() == heading::BLOCKED
            && field.settings.radius == 0.0
            && let Some(exit) = places.exit(grid, &self.floor, &field.terrain, self.agents.position(slot))
        {
            self.agents.place(slot, exit);
            state = read(field, exit);
        }
        if old.heading() == heading::SETTLED || (old.has_arrived() && state.heading() == heading::GOAL) {
            state = state.settled();
        } else if state.heading() == heading::GOAL {
            self.record_arrival(slot);
            match self.options.on_arrive {
                OnArrive::Leave => return self.remove_slot(slot),
                OnArrive::Gather => state = state.settled(),
                OnArrive::Respawn => {
                    let (mut random, here) = (self.random.clone(), self.agents.position(slot));
                    let radius = self.agents.radius.floats()[slot];
                    let start = vacancies
                        .find(self, grid, radius, || places.random(field, &mut random).unwrap_or(here));
                    self.agents.place(slot, start);
                    self.start_again(slot);
                    (self.random, state) = (random, read(field, start));
                    // It arrives again at the next reading, so the next step must begin with one, as after a restore.
                    self.extremes.take_if(|_| state.heading() == heading::GOAL);
                }
            }
        }
        // An agent of speed 0 has no direction, so that others treat it as standing.
        if self.agents.speed.0[slot] == 0 && heading::is_direction(state.heading()) {
            state = state.with(heading::LOST, state.0 as u8);
        }
        self.agents.state.0[slot] = state.0;
    }

    pub(super) fn record_arrival(&mut self, slot: usize) {
        if self.arrivals.len() == MAX_AGENTS {
            self.arrivals.pop_front();
        }
        self.arrivals.push_back(self.agents.id.0[slot]);
        self.arrived += 1;
    }
}
