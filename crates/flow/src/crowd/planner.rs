//! Finds and mends the ways of agents that have been sent to a point, by a counted amount of work in each substep.
//!
//! An agent has its own any-angle way. Where many have one target, the first one's search tells how near to it they
//! can get, and the rest follow a field to there, called a rally.

mod barrier;
pub(super) mod snapshot;
mod work;

use super::motive::{Detour, Motive, NO_PARTY, Need, Order, Task};
use super::pilot::Course;
use crate::field::{Field, FieldSettings};
use glam::Vec2;
use motionlab_base::Result;
use motionlab_grid::{AnyAngleSearch, Cell, Grid};
use std::collections::VecDeque;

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

fn most_rallies(cells: usize) -> usize {
    (RALLY_CELLS / cells).clamp(1, crate::MAX_GROUPS)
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
    barred_map: barrier::BarredMap,
    next_serial: u32,
    /// The revision of the grid for which the ways have been queued.
    revision: u64,
    /// The edits from before that revision which a restored crowd has yet to read, unless they are too many to list.
    backlog: Vec<Cell>,
    has_lost_count: bool,
    tick: u32,
}

impl Order {
    fn alone() -> Box<Self> {
        Box::new(Self { party: NO_PARTY, ..Self::default() })
    }

    /// Whether the way leads to the present target.
    pub fn is_current(&self) -> bool {
        self.need != Need::Search && !self.awaits_path
    }

    /// Whether it has found a way round fixed bodies.
    pub fn is_going_round(&self) -> bool {
        self.detour == Detour::Found
    }

    /// Drops the way. Returns whether the arrival must be reported.
    pub fn finish(&mut self) -> bool {
        (self.way, self.rally, self.need) = (Vec::new(), None, Need::Nothing);
        (self.awaits_path, self.detour) = (false, Detour::None);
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

    /// Asks for a way round the fixed bodies that bar a walker's way, unless it has asked lately.
    pub fn go_round(&mut self, id: u32, motive: &mut Motive) {
        if motive.pause == 0 {
            motive.pause = RETRY_PERIOD as u8;
            let order = motive.order.get_or_insert_with(Order::alone);
            (order.detour, order.may_share) = (Detour::Sought, false);
            self.request(id, order, Need::Mend);
        }
    }

    /// Gives an agent that cannot walk straight back to its home a way there. That arrival is not reported.
    pub fn send_home(&mut self, id: u32, motive: &mut Motive, home: Vec2) {
        let order = motive.order.get_or_insert_with(Order::alone);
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

    /// Leads the rally of a party to `end`, and makes one if there is none and memory allows.
    fn rally_to(&mut self, grid: &Grid, party: u32, class: u32, end: Vec2) -> Result<Option<u32>> {
        let goals = [Cell::new(end.x as i32, end.y as i32)];
        if let Some(rally) =
            self.rallies.iter_mut().find(|rally| (rally.party, rally.class) == (party, class))
        {
            rally.is_stale = false;
            return rally.field.set_goals(grid, &goals).map(|()| Some(rally.serial));
        }
        if self.rallies.len() >= most_rallies(grid.costs().len()) {
            return Ok(None);
        }
        let (serial, field) =
            (self.next_serial, Field::begin(grid, Some(&goals), rally_settings(class), true)?);
        self.next_serial = serial.wrapping_add(1);
        self.rallies.push(Rally { serial, party, class, field, is_stale: false, members: 0 });
        Ok(Some(serial))
    }
}
