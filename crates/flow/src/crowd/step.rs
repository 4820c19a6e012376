//! Advancing a crowd through time.

use super::columns::{Columns, LANES, State};
use super::lanes::{chosen_lanes, load};
use super::places::Places;
use super::steer::{self, Contact, TOP_SPEED};
use super::{Agents, OnArrive, walk};
use crate::MAX_AGENTS;
use crate::field::{Field, heading};
use motionlab_base::{Error, Result, check};
use motionlab_grid::{Cell, Grid};
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use wide::bytemuck::cast;
use wide::f32x4;

/// With separation, the share of its turning distance that an agent may walk in a substep.
const MAX_BLEND: f32 = 0.26;
/// The same for a step that can then go undivided, such as a frame at 30 Hz, at the price of softer springs.
const MAX_SINGLE_BLEND: f32 = 0.42;
/// The impatience at which an arrived agent stops closing up.
const SETTLE: f32 = 0.2;
/// A step stops after this much work, in which an agent or a pair counts as one for each substep.
const BUDGET: usize = 1 << 26;
/// The most candidates that an agent looks at in each of its two runs, if all agents are of one size.
const CANDIDATES: usize = 24;

/// The extremes among the agents, which set the substep and the bins.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extremes {
    speed: f32,
    /// Turning distances a second.
    pace: f32,
    smallest: f32,
    largest: f32,
}

impl Extremes {
    fn of(agents: &Columns) -> Self {
        let [mut speed, mut pace, mut largest] = [f32x4::ZERO; 3];
        let mut smallest = f32x4::splat(f32::MAX);
        for first in (0..agents.count).step_by(LANES) {
            let (speeds, radii) = (load(agents.speed.floats(), first), load(agents.radius.floats(), first));
            speed = speed.fast_max(speeds);
            pace = pace.fast_max(speeds / steer::turning_distance(radii));
            largest = largest.fast_max(radii);
            smallest = radii.simd_gt(f32x4::ZERO).select(smallest.fast_min(radii), smallest);
        }
        let [speed, pace, largest] =
            [speed, pace, largest].map(|lanes| lanes.to_array().into_iter().fold(0.0, f32::max));
        Self { speed, pace, largest, smallest: smallest.to_array().into_iter().fold(f32::MAX, f32::min) }
    }
}

/// A group's field, for the length of a step.
struct Guide<'a> {
    field: &'a Field,
    places: Places,
}

/// What agents read of a field.
#[derive(Default)]
struct View<'a> {
    headings: &'a [AtomicU8],
    legal: &'a [u8],
}

impl<'a> View<'a> {
    fn of(guide: &Guide<'a>) -> Self {
        Self { headings: &guide.field.headings.0, legal: guide.field.terrain.legal() }
    }
}

/// Updates agents' states from their cells, and returns the slots of those that need more than that.
/// Unless `all` must, only those without a direction read their cells.
#[inline(never)]
fn read_cells(agents: &mut Columns, views: &[View], stride: usize, all: bool) -> Vec<u32> {
    let Columns { count, x, y, speed, state, spare: [slots, _], .. } = agents;
    // The slots are listed first, without a branch, since a branch on each agent would be mispredicted.
    let mut listed = 0;
    for (block, &states) in state.0.as_chunks::<LANES>().0[..count.div_ceil(LANES)].iter().enumerate() {
        let chosen = if all { 15 } else { !State::have_directions(cast(states)).to_bitmask() & 15 };
        slots.0[listed..listed + LANES].copy_from_slice(&chosen_lanes(chosen, (LANES * block) as u32));
        listed += chosen.count_ones() as usize;
    }
    let (x, y, mut unusual) = (x.floats(), y.floats(), Vec::new());
    for slot in slots.0[..listed].iter().map(|&slot| slot as usize).take_while(|slot| slot < count) {
        let (old, cell) = (State(state.0[slot]), (y[slot] as usize + 1) * stride + x[slot] as usize + 1);
        let view = &views[old.group()];
        let mut found = view.headings[cell].load(Relaxed);
        if !heading::is_direction(found) || old.heading() == heading::SETTLED || speed.0[slot] == 0 {
            if !heading::is_direction(found) && found != heading::LOST {
                unusual.push(slot as u32);
            }
            found = if old.heading() == heading::SETTLED { heading::SETTLED } else { heading::LOST };
        }
        state.0[slot] = old.with(found, view.legal[cell]).0;
    }
    unusual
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
            field.as_deref_mut().map(|field| field.update(grid)).transpose()?;
            ready.push(field.map(|field| &*field));
        }
        self.advance(grid, &ready, dt)
    }

    fn check_step(&self, grid: &Grid, dt: f64) -> Result<()> {
        check::within("dt", dt, 0.0, f64::MAX)?;
        self.check_grid(grid)
    }

    /// The part of a [step](Self::step) that only reads the fields, which must be up to date.
    #[doc(hidden)]
    pub fn advance(&mut self, grid: &Grid, fields: &[Option<&Field>], dt: f64) -> Result<f64> {
        self.check_step(grid, dt)?;
        let field_of = |number: usize| fields.get(number).copied().flatten();
        if let Some(number) = (0..self.groups.0.len()).find(|&n| self.members(n) > 0 && field_of(n).is_none())
        {
            return Err(Error::invalid("fields", format_args!("must hold a field for group {number}")));
        }
        self.ids.forget();
        let mut guides = Vec::with_capacity(self.groups.0.len());
        let mut is_stale = self.extremes.is_none();
        for (number, group) in self.groups.0.iter_mut().enumerate() {
            guides.push(field_of(number).map(|field| {
                is_stale |= std::mem::replace(&mut group.revision, field.revision()) != field.revision();
                if std::mem::replace(&mut group.goals_revision, field.goals_revision) != field.goals_revision
                    && self.options.on_arrive == OnArrive::Gather
                {
                    self.agents.release(|of| of == number);
                }
                Guide { field, places: Places::default() }
            }));
        }
        if is_stale {
            self.read_fields(&mut guides, true);
        }

        let extremes = *self.extremes.get_or_insert_with(|| Extremes::of(&self.agents));
        let blend = if dt as f32 * extremes.pace <= MAX_SINGLE_BLEND { MAX_SINGLE_BLEND } else { MAX_BLEND };
        let for_springs = if self.options.separation { extremes.pace / blend } else { 0.0 };
        let rate = f64::from(for_springs.max(extremes.speed * TOP_SPEED / walk::MAX_STRIDE)).max(1e-3);
        // The bound keeps the number of substeps finite. The work limit ends any step long before it.
        let span = dt.min(1e12);
        let substeps = (span * rate).ceil();
        let (mut done, mut work) = (0.0, 0);
        while done < substeps && self.agents.count > 0 {
            if work >= BUDGET {
                return Ok(span * done / substeps);
            }
            work += self.substep(extremes, (span / substeps) as f32);
            self.read_fields(&mut guides, false);
            done += 1.0;
        }
        Ok(dt)
    }

    /// Returns the work done.
    fn substep(&mut self, extremes: Extremes, dt: f32) -> usize {
        let mut work = 64 + self.agents.count + self.groups.0.len();
        let (separates, gathers) = (self.options.separation, self.options.on_arrive == OnArrive::Gather);
        if separates || gathers {
            self.bins.sort(&mut self.agents, [extremes.smallest, extremes.largest], self.size);
        }
        self.steering.clear(&mut self.agents);
        if separates || gathers {
            // Bins are sized for the largest agent, so they hold more of the smaller ones.
            let ratio = extremes.largest.max(0.05) / extremes.smallest;
            let limit = (CANDIDATES as f32 * ratio * ratio) as usize;
            let contact = Contact { blend: extremes.pace * dt, limit, separates, gathers };
            work += self.steering.sum_forces(&mut self.agents, &self.bins, contact);
        }
        if gathers {
            self.gather();
        }
        self.steering.accelerate(&mut self.agents, dt);
        walk::walk(&mut self.agents, dt);
        work
    }

    /// Gives agents the headings of their cells: `all` of them, or those that have changed cell.
    fn read_fields(&mut self, guides: &mut [Option<Guide>], all: bool) {
        let views: Vec<_> =
            guides.iter().map(|guide| guide.as_ref().map_or_else(View::default, View::of)).collect();
        let unusual = read_cells(&mut self.agents, &views, self.size[0] + 2, all);
        // The slots are taken from the back, since an agent that leaves hands its slot to the last one.
        for slot in unusual.into_iter().rev().map(|slot| slot as usize) {
            if let Some(guide) = &mut guides[self.agents.state(slot).group()] {
                self.read_special_cell(slot, guide);
            }
        }
    }

    /// Deals with an agent that is in a wall, on a goal, or on a cell whose heading is not yet known.
    fn read_special_cell(&mut self, slot: usize, Guide { field, places, .. }: &mut Guide) {
        let old = self.agents.state(slot);
        let read = |field: &Field, [x, y]: [f32; 2]| {
            let index = field.terrain.index(Cell::new(x as i32, y as i32));
            old.with(field.heading(index), field.terrain.legal()[index])
        };
        let mut state = read(field, self.agents.position(slot));
        if state.heading() == heading::BLOCKED
            && let Some(exit) = places.exit(&field.terrain, self.agents.position(slot))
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
                    if let Some(start) = places.random(field, &mut self.random) {
                        self.agents.place(slot, start);
                        state = read(field, start);
                    }
                }
            }
        }
        // An agent of speed 0 has no direction, so that others treat it as standing.
        if self.agents.speed.0[slot] == 0 && heading::is_direction(state.heading()) {
            state = state.with(heading::LOST, state.0 as u8);
        }
        self.agents.state.0[slot] = state.0;
    }

    /// Whoever touches an arrived agent has arrived, but closes up until stuck. Stopping at once would freeze
    /// each queue into a string.
    fn gather(&mut self) {
        for slot in 0..self.agents.count {
            let state = self.agents.state(slot);
            if self.steering.joins(slot) {
                self.record_arrival(slot);
                self.agents.state.0[slot] = state.arrived().0;
            } else if state.has_arrived() && self.agents.impatience.floats()[slot] > SETTLE {
                self.agents.state.0[slot] = state.settled().0;
            }
        }
    }

    fn record_arrival(&mut self, slot: usize) {
        if self.arrivals.len() == MAX_AGENTS {
            self.arrivals.pop_front();
        }
        self.arrivals.push_back(self.agents.id.0[slot]);
        self.arrived += 1;
    }
}
