//! The substep of a crowd that only follows fields. It sorts, steers and walks, and each pass runs on every thread.

use super::columns::{Columns, LANES, State};
use super::lanes::{chosen_lanes, store};
use super::look_ahead::Turns;
use super::pairs::Search;
use super::parts::{Parts, UNIT, take};
use super::spawn::Vacancies;
use super::steer::{self, Bodies, Pushes};
use super::step::{Extremes, Guide, SETTLE};
use super::{Agents, OnArrive, walk};
use crate::field::heading;
use motionlab_grid::Grid;
use std::ops::Range;
use wide::bytemuck::{cast, cast_slice};

/// The work of setting up the passes, which is much of a tiny crowd's.
const SET_UP: usize = 64;

impl Agents {
    /// Returns the work done.
    pub(super) fn plain_substep(
        &mut self,
        grid: &Grid,
        guides: &mut [Option<Guide>],
        extremes: Extremes,
        dt: f32,
    ) -> usize {
        let (search, mut work) = (Search::new(extremes), SET_UP);
        if self.options.separation || self.options.on_arrive == OnArrive::Gather {
            self.bins.sort(&mut self.agents, search.spacing, self.size);
            work += self.bins.count() / 16;
        }
        // Agents that all follow one field never meet head-on.
        let may_meet =
            extremes.has_fixed || self.groups.0.iter().filter(|group| group.members > 0).nth(1).is_some();
        let turns = if self.options.separation && may_meet {
            self.look_ahead(grid, extremes, dt)
        } else {
            Vec::new()
        };
        work += turns.iter().map(|turns| turns.work).sum::<usize>();
        for (its_work, joiners) in self.steer_parts(grid, search, &turns, extremes.pace * dt, dt) {
            work += its_work;
            for slot in joiners {
                self.record_arrival(slot);
                self.agents.state.0[slot] = self.agents.state(slot).arrived().0;
            }
        }
        self.walk_and_read(grid, guides, Some(dt));
        work
    }

    /// Gives every agent the heading of its cell.
    pub(super) fn read_fields(&mut self, grid: &Grid, guides: &mut [Option<Guide>]) {
        self.walk_and_read(grid, guides, None);
    }

    /// Updates the velocities. Returns each part's work, and the slots of its agents that have joined a gathering.
    fn steer_parts(
        &mut self,
        grid: &Grid,
        search: Search,
        turns: &[Turns],
        blend: f32,
        dt: f32,
    ) -> Vec<(usize, Vec<usize>)> {
        let (separates, gathers) = (self.options.separation, self.options.on_arrive == OnArrive::Gather);
        let (steering, bins, stiffness) = (&self.steering, &self.bins, steer::stiffness(blend));
        let Columns { count, x, y, vx, vy, speed, radius, impatience, state, .. } = &mut self.agents;
        let bodies = Bodies {
            x: x.floats(),
            y: y.floats(),
            radius: radius.floats(),
            speed: speed.floats(),
            state: &state.0,
        };
        let (parts, mut rest) = (Parts::new(*count), [vx, vy, impatience].map(|column| column.floats_mut()));
        let jobs =
            parts.slots().enumerate().map(|(i, slots)| (slots, take(&mut rest, parts.length), turns.get(i)));
        parts.map(jobs, |(slots, own, turns)| {
            let (mut pushes, mut work) = (Pushes::new(slots.clone()), 0);
            if separates || gathers {
                work = search.pairs(bins, bodies, slots, &mut |pairs| {
                    if separates && search.has_mixed_sizes {
                        steering.push_apart::<true>(bodies, pairs, stiffness, &mut pushes);
                    } else if separates {
                        steering.push_apart::<false>(bodies, pairs, stiffness, &mut pushes);
                    }
                    if gathers {
                        pushes.find_joiners(grid, bodies, pairs);
                    }
                });
            }
            turns.iter().flat_map(|turns| &turns.pushes).for_each(|&(slot, push)| pushes.add(slot, push));
            steering.accelerate(bodies, &pushes, own, dt);
            (work, if gathers { pushes.joiners() } else { Vec::new() })
        })
    }

    /// Moves the agents for `dt`, and gives those that change cell their new headings. With `None` all stay, and read.
    fn walk_and_read(&mut self, grid: &Grid, guides: &mut [Option<Guide>], dt: Option<f32>) {
        let gathers = self.options.on_arrive == OnArrive::Gather;
        let Columns { count, x, y, vx, vy, speed, radius, impatience, state, .. } = &mut self.agents;
        let (parts, padded) = (Parts::new(*count), count.next_multiple_of(LANES));
        let reader = Reader { guides, speeds: &speed.0, stride: self.size[0] + 2, reads_all: dt.is_none() };
        let mut rest = [x, y, vx, vy, state].map(|column| &mut column.0[..padded]);
        let jobs = parts.slots().map(|slots| (slots, take(&mut rest, parts.length)));
        let unusual = parts.map(jobs, |(slots, mut rest)| {
            let mut unusual = Vec::new();
            // A short run is still in the nearest cache when it reads its cells.
            for first in slots.clone().step_by(UNIT) {
                let [x, y, vx, vy, states] = take(&mut rest, UNIT);
                if let Some(dt) = dt {
                    if gathers {
                        settle(states, &impatience.floats()[first..]);
                    }
                    walk::walk([x, y, vx, vy, states], &radius.floats()[first..], dt);
                }
                reader.read(first..slots.end, [cast_slice(x), cast_slice(y)], states, &mut unusual);
            }
            unusual
        });
        // The slots are taken from the back, since an agent that leaves hands its slot to the last one.
        for slot in unusual.into_iter().flatten().rev().map(|slot| slot as usize) {
            if let Some(guide) = &mut guides[self.agents.state(slot).group()] {
                self.read_special_cell(grid, slot, guide, &mut Vacancies::new(0.0));
            }
        }
    }
}

/// Whoever touches an arrived agent has arrived, but closes up until stuck. Stopping at once would freeze each queue
/// into a string.
fn settle(states: &mut [u32], impatiences: &[f32]) {
    for (state, &impatience) in states.iter_mut().zip(impatiences) {
        if State(*state).has_arrived() && impatience > SETTLE {
            *state = State(*state).settled().0;
        }
    }
}

/// Updates agents' states from their cells.
struct Reader<'a, 'f> {
    guides: &'a [Option<Guide<'f>>],
    speeds: &'a [u32],
    stride: usize,
    /// Otherwise only the agents without a direction read their cells.
    reads_all: bool,
}

impl Reader<'_, '_> {
    /// Reads for a run of at most [`UNIT`] agents at the start of `slots`, and adds to `unusual` the slots of those
    /// that need more than a heading.
    #[inline(never)]
    fn read(&self, slots: Range<usize>, [x, y]: [&[f32]; 2], states: &mut [u32], unusual: &mut Vec<u32>) {
        // The agents are listed first, without a branch, since a branch on each agent would be mispredicted.
        let (mut list, mut listed) = ([0; UNIT + LANES], 0);
        for (block, &states) in states.as_chunks::<LANES>().0.iter().enumerate() {
            let chosen =
                if self.reads_all { 15 } else { !State::have_directions(cast(states)).to_bitmask() & 15 };
            store(&mut list, listed % UNIT, chosen_lanes(chosen, (LANES * block) as u32));
            listed += chosen.count_ones() as usize;
        }
        for i in list[..listed].iter().map(|&i| i as usize).take_while(|&i| i < slots.len()) {
            let (old, cell) = (State(states[i]), (y[i] as usize + 1) * self.stride + x[i] as usize + 1);
            let Some(Guide { field, .. }) = &self.guides[old.group()] else { continue };
            let known = field.headings.get(cell);
            let mut found = if known == heading::UNKNOWN { field.heading(cell) } else { known };
            if !heading::is_direction(found)
                || old.heading() == heading::SETTLED
                || self.speeds[slots.start + i] == 0
            {
                if !heading::is_direction(found) && found != heading::LOST {
                    unusual.push((slots.start + i) as u32);
                }
                found = if old.heading() == heading::SETTLED { heading::SETTLED } else { heading::LOST };
            }
            states[i] = old.with(found, field.terrain.legal()[cell]).0;
        }
    }
}
