//! A short route in 3D, sought in ever finer octrees.
//!
//! After each search that fails, a flood through all cells that are not solid may prove that no finer one can succeed.

use super::flood::{Flood, Rule};
use super::octree::{MAX_CELLS, Octree};
use super::theta::Theta;
use crate::geometry::polyline_length;
use crate::route::{Outcome, Request, Search};
use crate::scene::Survey;
use glam::DVec3;

/// Cells along the longest side of the scene, for each search in turn.
pub(super) const RESOLUTIONS: [f64; 4] = [16.0, 32.0, 64.0, 128.0];

#[derive(Clone, Debug, Default)]
pub(super) enum Stage {
    #[default]
    Starting,
    Searching(Theta),
    /// With the cells that the failed search has closed.
    Proving(Flood, Vec<bool>),
}

#[derive(Clone, Debug)]
pub struct Refinement {
    /// Its limit and its budget shrink once a route is known.
    pub(super) request: Request<DVec3>,
    pub(super) level: usize,
    pub(super) stage: Stage,
    pub(super) best: Option<Vec<DVec3>>,
    /// A search that fails floods all that it can reach, so each starts from the end that was cheaper so far.
    /// These are the costs from the start and from the target, for each cell of a cross-section.
    pub(super) floods: [u64; 2],
    pub(super) is_reversed: bool,
    pub(super) spent: u64,
    pub(super) spent_before_level: u64,
}

impl Search<DVec3> for Refinement {
    fn new(request: Request<DVec3>) -> Self {
        let stage = Stage::Starting;
        Self {
            request,
            level: 0,
            stage,
            best: None,
            floods: [0; 2],
            is_reversed: false,
            spent: 0,
            spent_before_level: 0,
        }
    }

    fn advance(&mut self, survey: &mut Survey<'_, DVec3>, pause: u64) -> Option<Outcome<DVec3>> {
        while survey.work < pause {
            let before = survey.work;
            let barrier = self.step(survey);
            self.spent += survey.work - before;
            if let Some(flood) = barrier {
                return Some(Outcome::Blocked(flood));
            } else if self.level == RESOLUTIONS.len() || self.spent >= self.request.budget {
                return Some(self.best.take().map_or(Outcome::NotFound, Outcome::Found));
            }
        }
        None
    }
}

impl Refinement {
    pub(super) fn ends(&self) -> [DVec3; 2] {
        let Request { from, to, .. } = self.request;
        if self.is_reversed { [to, from] } else { [from, to] }
    }

    /// Returns the barrier, if the search ends with one.
    fn step(&mut self, survey: &mut Survey<'_, DVec3>) -> Option<Flood> {
        match &mut self.stage {
            Stage::Starting => {
                (self.is_reversed, self.spent_before_level) = (self.floods[1] < self.floods[0], self.spent);
                let [from, to] = self.ends();
                let tree = Octree::new(survey, [from, to], RESOLUTIONS[self.level]);
                self.stage = Stage::Searching(Theta::new(tree, from, to, self.request.limit));
                None
            }
            Stage::Searching(theta) if theta.tree.cells.len() > MAX_CELLS => {
                self.level = RESOLUTIONS.len();
                None
            }
            Stage::Searching(theta) => {
                let route = theta.step(survey)?;
                self.end_search(survey, route);
                None
            }
            Stage::Proving(flood, _) => {
                let is_proven = flood.step(survey)?;
                let Stage::Proving(flood, closed) = std::mem::take(&mut self.stage) else { return None };
                self.level += 1;
                if is_proven {
                    Some(flood)
                } else {
                    (self.level == RESOLUTIONS.len()).then(|| flood.with_rule(survey, Rule::InSight, closed))
                }
            }
        }
    }

    fn end_search(&mut self, survey: &mut Survey<'_, DVec3>, route: Option<Vec<DVec3>>) {
        let section = (RESOLUTIONS[self.level] * RESOLUTIONS[self.level]) as u64;
        self.floods[usize::from(self.is_reversed)] = (self.spent - self.spent_before_level) / section + 1;
        match (route, std::mem::take(&mut self.stage)) {
            (Some(mut route), _) => {
                if self.is_reversed {
                    route.reverse();
                }
                if self.best.is_none() {
                    self.request.budget = self.request.budget.min(self.spent + self.request.refinement);
                }
                self.request.limit = 0.995 * polyline_length(&route);
                (self.best, self.level) = (Some(route), self.level + 1);
            }
            (None, Stage::Searching(theta)) if self.request.limit.is_infinite() => {
                let closed = theta.closed();
                let flood =
                    Flood::new(survey, theta.tree, Rule::NotSolid, self.ends(), self.is_reversed, vec![]);
                self.stage = Stage::Proving(flood, closed);
            }
            (None, _) => self.level += 1,
        }
    }
}
