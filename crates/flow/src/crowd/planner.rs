//! Finds and mends the ways of agents that have been sent to a point, by a counted amount of work in each substep.
//!
//! An agent has its own any-angle way. Where many have one target, the first one's search tells how near to it they
//! can get, and the rest follow a field to there, called a rally.

pub(super) mod snapshot;

use super::motive::{Motive, NO_PARTY, Need, Order, Task};
use super::pilot::Course;
use super::{Agents, walk};
use crate::field::{Field, FieldSettings};
use glam::Vec2;
use motionlab_base::Result;
use motionlab_grid::{AnyAngleOptions, AnyAnglePath, AnyAngleSearch, Cell, Grid};
use std::collections::VecDeque;

/// The work of searching in one second of simulated time, and the most in one substep, in the search's units.
const SEARCH_RATE: f32 = 9e6;
const MOST_SEARCH: f32 = 300_000.0;
/// The work of taking an agent from the queue.
const TURN_WORK: usize = 8;
/// A cell of a field's wave costs about this many of the search's units.
const CELL_WORK: usize = 4;
/// The most cells in all of a crowd's rallies, unless there is only one.
const RALLY_CELLS: usize = 1 << 21;
/// An agent that has left its leg looks for walls in the way once in this many substeps.
const SIGHT_PERIOD: u32 = 16;
/// One that is stuck at a wall searches again once in this many.
const RETRY_PERIOD: u32 = 128;

/// Whether a field is cheaper than this many searches.
pub fn is_many(count: usize, [width, height]: [usize; 2]) -> bool {
    count >= 48 + width * height / 2048
}

/// The radius of a rally that serves a body. Bodies that pass the same doors share one.
pub fn size_class(radius: f32) -> u32 {
    (2.0 * radius).ceil() as u32
}

fn rally_settings(class: u32) -> FieldSettings {
    let radius = f64::from(class) / 2.0;
    FieldSettings { smooth: true, nearest: true, gradual: true, radius, ..FieldSettings::default() }
}

#[derive(Clone, Debug)]
struct Rally {
    serial: u32,
    party: u32,
    class: u32,
    field: Field,
    /// Its members have been given a new target, to which it does not lead yet.
    is_stale: bool,
    /// The agents that followed it in the last substep.
    members: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Planner {
    /// The ids of the agents whose orders have a [`Need`].
    queue: VecDeque<u32>,
    search: AnyAngleSearch,
    /// The agent for which the search is running.
    searching: Option<u32>,
    rallies: Vec<Rally>,
    next_serial: u32,
    /// The revision of the grid for which the ways have been queued.
    revision: u64,
    /// The edits from before that revision which a restored crowd has yet to read, unless they are too many to list.
    backlog: Vec<Cell>,
    has_lost_count: bool,
    tick: u32,
}

impl Order {
    /// Whether the way leads to the present target.
    pub fn is_current(&self) -> bool {
        self.need != Need::Search && !self.awaits_path
    }

    /// Drops the way. Returns whether the arrival must be reported.
    pub fn finish(&mut self) -> bool {
        (self.way, self.rally, self.need) = (Vec::new(), None, Need::Nothing);
        self.awaits_path = false;
        std::mem::take(&mut self.must_report)
    }

    /// The last point comes first.
    pub fn set_way(&mut self, points: impl ExactSizeIterator<Item = Vec2>) {
        self.way = Vec::with_capacity(points.len());
        for point in points {
            let beyond = self.way.last().map_or(0.0, |&(next, beyond)| beyond + next.distance(point));
            self.way.push((point, beyond));
        }
    }

    fn take_path(&mut self, points: &[glam::DVec2], position: Vec2) {
        self.set_way(points.iter().rev().map(|&point| super::narrow(point).into()));
        // The agent is at the first point, or has walked on from it. With no path, it has arrived where it is.
        if self.way.len() > 1 {
            self.way.pop();
        } else if self.way.is_empty() {
            self.way.push((position, 0.0));
        }
        (self.from, self.rally) = (position, None);
    }

    /// Whether no wall crosses the way. The way grazes corners, so it is tested with a slightly thinner body.
    fn is_open(&self, grid: &Grid, radius: f32) -> bool {
        let points = self.way.iter().map(|&(point, _)| point);
        let legs = points.clone().zip(points.skip(1).chain([self.from]));
        legs.into_iter().all(|(to, from)| is_clear(grid, from, to, 0.98 * radius - 1e-3))
    }
}

fn is_clear(grid: &Grid, from: Vec2, to: Vec2, radius: f32) -> bool {
    grid.is_clear(from.as_dvec2(), to.as_dvec2(), radius.max(0.0).into()) == Ok(true)
}

impl Planner {
    /// The cells that have been edited since the ways were queued, or `None` if they are more than the grid is sure to list.
    fn edits(&self, grid: &Grid) -> Option<Vec<Cell>> {
        let latest = grid.changes_since(self.revision).filter(|_| !self.has_lost_count)?;
        (self.backlog.len() + latest.len() <= Grid::edits_kept(grid.costs().len()))
            .then(|| self.backlog.iter().copied().chain(latest).collect())
    }

    pub fn request(&mut self, id: u32, order: &mut Order, need: Need) {
        if order.need == Need::Nothing {
            self.queue.push_back(id);
        }
        order.need = order.need.max(need);
    }

    pub fn mend_now_and_then(&mut self, id: u32, order: &mut Order) {
        if self.tick.wrapping_add(id).is_multiple_of(RETRY_PERIOD) {
            order.may_share = false;
            self.request(id, order, Need::Mend);
        }
    }

    /// Gives an agent that cannot walk straight back to its home a way there. That arrival is not reported.
    pub fn send_home(&mut self, id: u32, motive: &mut Motive, home: Vec2) {
        let alone = || Box::new(Order { party: NO_PARTY, ..Order::default() });
        let order = motive.order.get_or_insert_with(alone);
        (motive.task, order.target, order.may_share) = (Task::Go, home, false);
        self.request(id, order, Need::Search);
    }

    /// Hands each rally all of whose members are among `serials` to their new party, which saves making another.
    pub fn hand_over(&mut self, serials: &[u32], party: u32) {
        for rally in self.rallies.iter_mut().filter(|rally| rally.party != party) {
            if serials.iter().filter(|&&serial| serial == rally.serial).count() >= rally.members {
                (rally.party, rally.is_stale) = (party, true);
            }
        }
    }

    /// The course of an agent under orders, or `None` while it has no way.
    #[inline]
    pub fn course(
        &mut self,
        grid: &Grid,
        vectors: &[Vec2; 256],
        id: u32,
        order: &mut Order,
        at: Vec2,
        radius: f32,
    ) -> Option<Course> {
        if let Some(serial) = order.rally {
            let rally = self.rallies.iter_mut().find(|rally| rally.serial == serial);
            let (course, is_coming) = rally.map_or((None, false), |rally| {
                rally.members += 1;
                let is_coming = !rally.field.is_finished() && !rally.field.is_on_goal(at.x, at.y);
                (Course::on_field(&rally.field, grid, vectors, at), is_coming)
            });
            // A field leads only to a cell, so the last stretch needs a way. So does an agent that it does not reach.
            let needs_way =
                course.as_ref().map_or(!is_coming, |course| course.remaining < 2.0 + 2.0 * radius);
            if needs_way && std::mem::take(&mut order.may_share) {
                self.request(id, order, Need::Mend);
            }
            return course;
        }
        while let [.., (next, _), (point, _)] = order.way[..] {
            let (past, leg) = (at - point, next - point);
            let distance = past.length();
            let sees_on =
                || distance < 1.0 || is_clear(grid, at, point + leg.clamp_length_max(2.0 * distance), 0.0);
            if distance > 0.5 * radius && !(past.dot(leg) > 0.0 && sees_on()) {
                break;
            }
            order.way.pop();
            order.from = point;
        }
        let &(point, beyond) = order.way.last()?;
        if self.tick.wrapping_add(id).is_multiple_of(SIGHT_PERIOD) {
            let leg = (point - order.from).normalize_or_zero();
            if leg.perp_dot(at - point).abs() > radius && !is_clear(grid, at, point, 0.0) {
                self.request(id, order, Need::Mend);
            }
        }
        let Course { aim, remaining, .. } = Course::straight(point - at);
        Some(Course { aim, remaining: remaining + beyond, stops: true })
    }

    /// Starts the search for an agent. A body that overlaps a wall starts from where it fits, if that is in sight.
    fn begin(&mut self, grid: &Grid, at: Vec2, target: Vec2, radius: f32) -> Result<()> {
        let (mut start, mut radius) = (at.as_dvec2(), f64::from(radius.max(walk::MARGINS[0])));
        for tried in [radius, radius.min(walk::MARGINS[1].into())] {
            radius = tried;
            if let Some(fit) =
                grid.nearest_fit(start, radius)?.filter(|&fit| grid.is_clear(start, fit, 0.0) == Ok(true))
            {
                start = fit;
                break;
            }
        }
        self.search.begin(
            grid,
            start,
            target.as_dvec2(),
            AnyAngleOptions::default().radius(radius).nearest(true),
        )
    }

    /// Leads the rally of a party to `end`, and makes one if there is none and memory allows.
    fn rally_to(&mut self, grid: &Grid, party: u32, class: u32, end: Vec2) -> Result<Option<u32>> {
        let goals = [Cell::new(end.x as i32, end.y as i32)];
        if let Some(rally) =
            self.rallies.iter_mut().find(|rally| (rally.party, rally.class) == (party, class))
        {
            rally.is_stale = false;
            return rally.field.set_goals(grid, &goals).map(|()| Some(rally.serial));
        }
        if !self.rallies.is_empty() && (self.rallies.len() + 1) * grid.costs().len() > RALLY_CELLS {
            return Ok(None);
        }
        let (serial, field) =
            (self.next_serial, Field::begin(grid, Some(&goals), rally_settings(class), true)?);
        self.next_serial = serial.wrapping_add(1);
        self.rallies.push(Rally { serial, party, class, field, is_stale: false, members: 0 });
        Ok(Some(serial))
    }
}

impl Agents {
    /// Plans for a substep of `dt`. Returns the work done.
    pub(super) fn plan(&mut self, grid: &Grid, dt: f32) -> Result<usize> {
        let planner = &mut self.planner;
        planner.tick = planner.tick.wrapping_add(1);
        if planner.queue.is_empty() && planner.searching.is_none() {
            planner.rallies.retain(|rally| rally.members > 0);
        }
        self.doubt_ways(grid);
        let allowed = (SEARCH_RATE * dt).clamp(2_000.0, MOST_SEARCH) as usize;
        let mut budget = allowed;
        while budget > 0 {
            if let Some(id) = self.planner.searching {
                let Some(path) = self.planner.search.advance(&mut budget)? else { break };
                self.planner.searching = None;
                self.deliver(grid, id, path)?;
            } else if let Some(id) = self.planner.queue.pop_front() {
                budget = budget.saturating_sub(TURN_WORK + self.serve(grid, id)?);
            } else {
                break;
            }
        }
        let (rallies, mut work) = (&mut self.planner.rallies, allowed - budget);
        rallies.iter_mut().try_for_each(|rally| rally.field.catch_up(grid))?;
        let share =
            allowed / CELL_WORK / rallies.iter().filter(|rally| !rally.field.is_finished()).count().max(1);
        for rally in rallies {
            rally.members = 0;
            if !rally.field.is_finished() {
                rally.field.advance(grid, share);
                work += share * CELL_WORK;
            }
        }
        Ok(work)
    }

    /// Queues every way after the map has changed: for a check, or for a search if any cell may have opened.
    fn doubt_ways(&mut self, grid: &Grid) {
        let (edits, planner) = (self.planner.edits(grid), &mut self.planner);
        (planner.revision, planner.backlog, planner.has_lost_count) = (grid.revision(), Vec::new(), false);
        if edits.as_ref().is_some_and(Vec::is_empty) {
            return;
        }
        let only_walls = edits.is_some_and(|cells| cells.iter().all(|&cell| !grid.is_open(cell)));
        for (motive, &id) in self.agents.motives.iter_mut().zip(&self.agents.id.0) {
            if let Some(order) =
                motive.order.as_deref_mut().filter(|order| motive.task == Task::Go && order.rally.is_none())
            {
                self.planner.request(id, order, if only_walls { Need::Check } else { Need::Mend });
            }
        }
    }

    /// Drops the entries that cancelled orders have left in the queue, once they outnumber the agents.
    pub(super) fn tidy_queue(&mut self) {
        if self.planner.queue.len() > 2 * self.agents.count + 1024 {
            let has_need =
                |motive: &Motive| motive.order.as_ref().is_some_and(|order| order.need != Need::Nothing);
            let waiting =
                self.agents.motives.iter().zip(&self.agents.id.0).filter(|(motive, _)| has_need(motive));
            self.planner.queue = waiting.map(|(_, &id)| id).collect();
        }
    }

    /// Meets the need of one agent, or starts its search. Returns the work done.
    fn serve(&mut self, grid: &Grid, id: u32) -> Result<usize> {
        let Some(slot) = self.slot_of(id) else { return Ok(0) };
        let (at, radius) = (Vec2::from(self.agents.position(slot)), self.agents.radius.floats()[slot]);
        let Some(order) = self.agents.motives[slot].order.as_deref_mut() else { return Ok(0) };
        let need = std::mem::take(&mut order.need);
        let length = order.way.last().map_or(0.0, |&(point, beyond)| beyond + point.distance(at));
        let work = if need == Need::Check { (length * (1.0 + radius)) as usize } else { 0 };
        if need == Need::Nothing || (need == Need::Check && order.is_open(grid, radius)) {
            return Ok(work);
        }
        let is_ready = |rally: &&Rally| {
            (rally.party, rally.class, rally.is_stale) == (order.party, size_class(radius), false)
        };
        if let Some(rally) = self.planner.rallies.iter().find(is_ready).filter(|_| order.may_share) {
            (order.rally, order.way, order.awaits_path) = (Some(rally.serial), Vec::new(), false);
            return Ok(work);
        }
        order.awaits_path |= need == Need::Search;
        self.planner.begin(grid, at, order.target, radius)?;
        self.planner.searching = Some(id);
        Ok(work)
    }

    fn deliver(&mut self, grid: &Grid, id: u32, path: AnyAnglePath) -> Result<()> {
        let Some(slot) = self.slot_of(id) else { return Ok(()) };
        let (at, radius) = (Vec2::from(self.agents.position(slot)), self.agents.radius.floats()[slot]);
        let motive = &mut self.agents.motives[slot];
        let Some(order) = motive.order.as_deref_mut().filter(|_| motive.task == Task::Go) else {
            return Ok(());
        };
        order.take_path(&path.points, at);
        order.awaits_path = false;
        // If a newer order has come meanwhile, this path leads to an old target, and must not gather the party there.
        if order.may_share && order.is_current() {
            self.planner.rally_to(grid, order.party, size_class(radius), order.way[0].0)?;
            order.may_share = false;
        }
        Ok(())
    }
}
