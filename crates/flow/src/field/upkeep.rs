//! Keeps a field up to date with its grid and its goals.

use super::exact::Exact;
use super::layer::{Damage, Distance, Ground};
use super::{Field, heading};
use crate::check_size;
use motionlab_base::Result;
use motionlab_grid::{Cell, GOAL, Grid, WALL};

impl Field {
    /// Replaces the goals. With none, no cell has a way.
    pub fn set_goals(&mut self, grid: &Grid, goals: &[Cell]) -> Result<()> {
        check_size("grid", [grid.width(), grid.height()], self.size())?;
        grid.check_all("goals", goals)?;
        if self.goals.as_deref() == Some(goals) {
            return self.update(grid);
        }
        self.goals = Some(goals.to_vec());
        self.goals_revision += 1;
        self.terrain.sync(grid);
        self.mend(grid, None);
        Ok(())
    }

    /// Repairs the field after edits to its grid. A crowd's step does so too.
    pub fn update(&mut self, grid: &Grid) -> Result<()> {
        check_size("grid", [grid.width(), grid.height()], self.size())?;
        if self.terrain.revision() != grid.revision() {
            let damage = self.assess(grid);
            self.mend(grid, damage);
        }
        Ok(())
    }

    /// Brings the terrain up to date. `None` means that anything may have changed.
    fn assess(&mut self, grid: &Grid) -> Option<Damage> {
        let edits = grid.changes_since(self.terrain.revision());
        let changed = self.terrain.sync(grid);
        let is_goal = |index: usize| self.exact.0[index] == Exact::ZERO;
        let (Some(mut changed), Some(edits)) = (changed, edits) else {
            if self.goals.is_none() {
                let (goals, count) =
                    (self.open_goals(grid), (0..self.exact.0.len()).filter(|&i| is_goal(i)).count());
                self.goals_revision += u64::from(goals.len() != count || !goals.into_iter().all(is_goal));
            }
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
            match (is_goal(index), marked) {
                (true, false) => old_goals.push(index),
                (false, true) => goals.push(index),
                _ => {}
            }
        }
        self.goals_revision += u64::from(old_goals.len() + goals.len() > 0);
        Some(Damage { changed, old_goals, goals })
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
        goals.retain(|&goal| self.terrain.costs()[goal] != WALL);
        goals
    }

    /// Repairs each layer, or rebuilds it where that fails or the damage is unknown.
    pub(super) fn mend(&mut self, grid: &Grid, damage: Option<Damage>) {
        self.revision += 1;
        let ground = Ground::new(&self.terrain, self.neighbors);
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
