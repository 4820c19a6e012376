//! Keeps a field up to date with its grid and its goals.

use super::congestion::Congestion;
use super::gradual::{Answers, Gradual};
use super::layer::{Damage, Ground};
use super::{Field, heading, nearest};
use crate::check_size;
use motionlab_base::Result;
use motionlab_grid::{Cell, GOAL, Grid, WALL};
use std::ops::Range;

fn digest(goals: &[usize]) -> u64 {
    goals
        .iter()
        .fold(0, |hash: u64, &goal| (hash.rotate_left(23) ^ goal as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

impl Field {
    /// Replaces the goals. With none, no cell has a way.
    pub fn set_goals(&mut self, grid: &Grid, goals: &[Cell]) -> Result<()> {
        check_size("grid", [grid.width(), grid.height()], self.size())?;
        grid.check_all("goals", goals)?;
        let are_new = self.replace_goals(Some(goals.to_vec()));
        self.read(grid, are_new);
        Ok(())
    }

    /// Returns whether the goals are new, and must be [read](Self::read).
    pub(super) fn replace_goals(&mut self, goals: Option<Vec<Cell>>) -> bool {
        let are_new = self.goals != goals;
        self.goals = goals;
        self.goals_revision += u64::from(are_new);
        are_new
    }

    /// Forgets where the crowds were. Only their steps make congestion fade, so call it when none follows the field any more.
    pub fn clear_congestion(&mut self, grid: &Grid) -> Result<()> {
        check_size("grid", [grid.width(), grid.height()], self.size())?;
        if let Some(overlay) = self.overlay.as_mut().filter(|overlay| overlay.congestion.is_some()) {
            overlay.replace_congestion(grid, Congestion::default());
            self.read(grid, false);
        }
        Ok(())
    }

    /// Repairs the field after edits to its grid, and finishes the work of a gradual one.
    pub fn update(&mut self, grid: &Grid) -> Result<()> {
        self.catch_up(grid)?;
        if !self.is_finished() {
            self.with_gradual(grid, |gradual, answers, map, goals| gradual.finish(answers, map, goals));
            self.revision += 1;
        }
        Ok(())
    }

    /// The same as [`update`](Self::update), except that a gradual field is made right only near its goals.
    pub fn catch_up(&mut self, grid: &Grid) -> Result<()> {
        check_size("grid", [grid.width(), grid.height()], self.size())?;
        if self.grid_revision != grid.revision() {
            self.read(grid, false);
        }
        Ok(())
    }

    /// Takes the wave of a gradual field further, by about `work` cells.
    pub(crate) fn advance(&mut self, grid: &Grid, work: usize) {
        self.revision += u64::from(!self.is_finished());
        self.with_gradual(grid, |gradual, answers, map, goals| gradual.advance(answers, map, goals, work));
    }

    /// Lets `dt` seconds pass for a field with congestion, which calls `sample` if it is time to.
    pub(crate) fn congest(
        &mut self,
        grid: &Grid,
        dt: f64,
        sample: impl FnOnce(&mut Congestion) -> Vec<[Range<i32>; 2]>,
    ) {
        let Some(overlay) = &mut self.overlay else { return };
        let Some(congestion) = &mut overlay.congestion else { return };
        if congestion.is_due(dt) {
            sample(congestion).into_iter().for_each(|[xs, ys]| overlay.reprice(grid, xs, ys));
            self.read(grid, false);
        }
    }

    fn with_gradual(&mut self, grid: &Grid, work: impl FnOnce(&mut Gradual, &mut Answers, &Grid, &[usize])) {
        let Self { terrain, headings, exact, overlay, sources, settings, gradual: Some(gradual), .. } = self
        else {
            return;
        };
        let mut answers = Answers { terrain, neighbors: settings.neighbors, costs: &mut exact.0, headings };
        work(gradual, &mut answers, overlay.as_ref().map_or(grid, |overlay| &overlay.grid), sources);
    }

    /// Takes in whatever has changed in the grid or the overlay, and the goals if they `are_new`.
    pub(super) fn read(&mut self, grid: &Grid, are_new: bool) {
        let mut overlay = self.overlay.take();
        overlay.iter_mut().for_each(|overlay| overlay.sync(grid));
        let map = overlay.as_ref().map_or(grid, |overlay| &overlay.grid);
        let is_edited = std::mem::replace(&mut self.grid_revision, grid.revision()) != grid.revision();
        if are_new || is_edited || self.terrain.revision() != map.revision() {
            if are_new || self.settings.nearest || self.settings.gradual {
                let changed = self.terrain.sync(map);
                self.absorb(grid, changed);
            } else {
                let damage = self.assess(map);
                self.mend(map, damage);
            }
        }
        self.overlay = overlay;
    }

    /// Finds the goals afresh, after the cost of the `changed` cells has changed, or with `None` that of any.
    pub(super) fn absorb(&mut self, grid: &Grid, changed: Option<Vec<usize>>) {
        if !(self.settings.nearest || self.settings.gradual) {
            self.digest_marked_goals(grid);
            return self.mend(grid, None);
        }
        let goals = self.open_goals(grid);
        let old = std::mem::replace(&mut self.sources, goals);
        let have_moved = old != self.sources;
        self.goals_digest = digest(&self.sources);
        if self.settings.gradual {
            self.revision += 1;
            self.regions.note(&self.terrain, changed.as_deref());
            self.with_gradual(grid, |gradual, answers, _, goals| {
                gradual.disturb(answers, changed.as_deref(), [&old, goals])
            });
        } else {
            let damage = changed.filter(|_| !have_moved);
            self.mend(grid, damage.map(|changed| Damage { changed, old_goals: Vec::new(), goals: old }));
        }
    }

    /// Brings the terrain up to date. `None` means that anything may have changed.
    fn assess(&mut self, grid: &Grid) -> Option<Damage> {
        let edits = grid.changes_since(self.terrain.revision());
        let changed = self.terrain.sync(grid);
        let (Some(mut changed), Some(edits)) = (changed, edits) else {
            self.digest_marked_goals(grid);
            return None;
        };
        if self.goals.is_some() {
            return Some(Damage { changed, old_goals: Vec::new(), goals: self.open_goals(grid) });
        }
        // The terrain stores cost 0 as 1, so it does not report every cell that became or ceased to be a goal.
        changed.extend(edits.map(|cell| self.terrain.index(cell)));
        let (mut old_goals, mut goals) = (Vec::new(), Vec::new());
        for &index in &changed {
            let marked =
                self.terrain.costs()[index] != WALL && grid.get(self.terrain.cell(index)) == Ok(GOAL);
            match (self.is_goal(index), marked) {
                (true, false) => old_goals.push(index),
                (false, true) => goals.push(index),
                _ => {}
            }
        }
        if old_goals.len() + goals.len() > 0 {
            self.digest_marked_goals(grid);
        }
        Some(Damage { changed, old_goals, goals })
    }

    /// For a field that keeps no list of sources, whose goals depend on the map only if they are the cells that cost 0.
    fn digest_marked_goals(&mut self, grid: &Grid) {
        self.goals_digest = if self.goals.is_none() { digest(&self.open_goals(grid)) } else { 0 };
    }

    fn open_goals(&self, grid: &Grid) -> Vec<usize> {
        let mut goals: Vec<_> = self.goals.iter().flatten().map(|&goal| self.terrain.index(goal)).collect();
        if self.goals.is_none() {
            for (y, row) in
                (0..).zip(grid.costs().chunks(grid.width())).filter(|(_, row)| row.contains(&GOAL))
            {
                let cells = (self.terrain.index(Cell::new(0, y))..).zip(row);
                goals.extend(cells.filter(|&(_, &cost)| cost == GOAL).map(|(index, _)| index));
            }
        }
        if self.settings.nearest {
            nearest::move_to_open(&self.terrain, &mut goals);
        }
        goals.retain(|&goal| self.terrain.costs()[goal] != WALL);
        goals
    }

    /// Repairs each layer, or rebuilds it where that fails or the damage is unknown.
    fn mend(&mut self, grid: &Grid, damage: Option<Damage>) {
        self.revision += 1;
        let ground = Ground::new(&self.terrain, self.settings.neighbors);
        let damage = damage.as_ref();
        if !damage.is_some_and(|damage| self.exact.repair(&ground, damage, &mut self.headings.0)) {
            self.exact.rebuild(&ground, &self.open_goals(grid));
            heading::fill(&mut self.headings.0, heading::UNKNOWN);
        }
        if let Some(mut smooth) = self.smooth.take() {
            if !damage.is_some_and(|damage| smooth.repair(&ground, damage, &mut self.headings.0)) {
                smooth.rebuild(&ground, &self.open_goals(grid));
                heading::fill(&mut self.headings.0, heading::UNKNOWN);
            }
            self.smooth = Some(smooth);
        }
    }
}
