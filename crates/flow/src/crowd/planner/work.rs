//! The planner's work in a substep: it takes agents from the queue, searches, and moves the rallies' waves on.

use super::{Rally, barrier, is_clear, size_class};
use crate::crowd::motive::{Detour, Motive, Need, Task};
use crate::crowd::step::Guide;
use crate::crowd::{Agents, narrow, walk};
use glam::Vec2;
use motionlab_base::Result;
use motionlab_grid::{AnyAngleOptions, AnyAnglePath, AnyAngleSearch, Grid};

/// The work of searching in one second of simulated time, and the most in one substep, in the search's units.
const SEARCH_RATE: f32 = 9e6;
const MOST_SEARCH: f32 = 300_000.0;
/// The work of taking an agent from the queue.
const TURN_WORK: usize = 8;
/// A cell of a field's wave costs about this many of the search's units.
const CELL_WORK: usize = 4;
/// A way round fixed bodies must end within this many cells and a body's width of where the direct way does.
const NEAR_ENOUGH: f32 = 2.0;
/// A body that overlaps a wall looks for room within this many cells and its width.
const ROOM_WITHIN: f64 = 16.0;

/// Starts a search on `map`, which may have more walls than `grid`. A body that overlaps one starts from where it fits,
/// if that is near and in sight. Returns the work of finding that place.
fn begin(
    search: &mut AnyAngleSearch,
    [grid, map]: [&Grid; 2],
    at: Vec2,
    target: Vec2,
    radius: f32,
) -> Result<usize> {
    let (mut start, mut radius, mut work) = (at.as_dvec2(), f64::from(radius.max(walk::MARGINS[0])), 0);
    for tried in [radius, radius.min(walk::MARGINS[1].into())] {
        radius = tried;
        let fit = map.nearest_fit_within(start, radius, ROOM_WITHIN + 2.0 * radius, &mut work)?;
        if let Some(fit) = fit.filter(|&fit| grid.is_clear(start, fit, 0.0) == Ok(true)) {
            start = fit;
            break;
        }
    }
    search.begin(map, start, target.as_dvec2(), AnyAngleOptions::default().radius(radius).nearest(true))?;
    Ok(work)
}

impl Agents {
    /// Plans for a substep of `dt`. Returns the work done.
    pub(in crate::crowd) fn plan(&mut self, grid: &Grid, guides: &[Option<Guide>], dt: f32) -> Result<usize> {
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
                budget = budget.saturating_sub(TURN_WORK + self.serve(grid, guides, id)?);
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
            if motive.has_own_way()
                && let Some(order) = motive.order.as_deref_mut()
            {
                self.planner.request(id, order, if only_walls { Need::Check } else { Need::Mend });
            }
        }
    }

    /// Drops the entries that cancelled orders have left in the queue, once they outnumber the agents.
    pub(in crate::crowd) fn tidy_queue(&mut self) {
        if self.planner.queue.len() > 2 * self.agents.count + 1024 {
            let has_need =
                |motive: &Motive| motive.order.as_ref().is_some_and(|order| order.need != Need::Nothing);
            let waiting =
                self.agents.motives.iter().zip(&self.agents.id.0).filter(|(motive, _)| has_need(motive));
            self.planner.queue = waiting.map(|(_, &id)| id).collect();
        }
    }

    /// Meets the need of one agent, or starts its search. Returns the work done.
    fn serve(&mut self, grid: &Grid, guides: &[Option<Guide>], id: u32) -> Result<usize> {
        let Some(slot) = self.slot_of(id) else { return Ok(0) };
        let (at, radius) = (Vec2::from(self.agents.position(slot)), self.agents.radius.floats()[slot]);
        let Some(order) = self.agents.motives[slot].order.as_deref_mut() else { return Ok(0) };
        let need = std::mem::take(&mut order.need);
        let length = order.way.last().map_or(0.0, |&(point, beyond)| beyond + point.distance(at));
        let mut work = if need == Need::Check { (length * (1.0 + radius)) as usize } else { 0 };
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
        let (mut target, avoids_bodies) = (order.target, order.detour != Detour::None);
        if let Some(guide) = self.agents.group(slot).and_then(|group| guides[group].as_ref()) {
            let mut cells = 0;
            let point = barrier::rejoin(guide.field, grid, &self.agents, at, radius, &mut cells);
            work += CELL_WORK * cells;
            let order = &mut self.agents.motives[slot].order;
            let Some((point, order)) = point.zip(order.as_deref_mut()) else {
                *order = None;
                return Ok(work);
            };
            (order.target, target) = (point, point);
        }
        let map =
            if avoids_bodies { self.planner.barred_map.update(grid, &self.agents, &mut work) } else { grid };
        work += begin(&mut self.planner.search, [grid, map], at, target, radius)?;
        self.planner.searching = Some(id);
        Ok(work)
    }

    fn deliver(&mut self, grid: &Grid, id: u32, mut path: AnyAnglePath) -> Result<()> {
        let Some(slot) = self.slot_of(id) else { return Ok(()) };
        let (at, radius) = (Vec2::from(self.agents.position(slot)), self.agents.radius.floats()[slot]);
        let motive = &mut self.agents.motives[slot];
        let Some(order) =
            motive.order.as_deref_mut().filter(|_| matches!(motive.task, Task::Go | Task::Follow))
        else {
            return Ok(());
        };
        if order.detour != Detour::None {
            let (target, slack) = (order.target, NEAR_ENOUGH + 2.0 * radius);
            let direct = order
                .way
                .first()
                .filter(|_| motive.task == Task::Go)
                .map_or(0.0, |end| end.0.distance(target));
            let end = path.points.last().map(|&end| Vec2::from(narrow(end)));
            let Some(end) = end.filter(|end| end.distance(target) <= direct + slack) else {
                // There is no way round, so the agent goes back to its direct way, or to its field.
                order.detour = Detour::None;
                match motive.task {
                    Task::Go => self.planner.request(id, order, Need::Mend),
                    _ => motive.order = None,
                }
                return Ok(());
            };
            // The target may be in a cell that a fixed body only touches.
            if end != target && end.distance(target) <= slack && is_clear(grid, end, target, 0.98 * radius) {
                path.points.push(target.as_dvec2());
            }
            order.detour = Detour::Found;
        }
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
