//! The cells that one end can reach, kept up to date while it cannot reach the other.
//!
//! The flood only ever grows. When an obstacle moves, the cells that it has left are tried again, and cells that it has
//! entered stay in the flood. So a move costs about the obstacle's surface, and no way that opens is missed.

use super::octree::{MAX_CELLS, Octree};
use crate::geometry::Bounds;
use crate::queue::Queue;
use crate::route::Barrier;
use crate::scene::{Footprints, Survey};
use glam::DVec3;

/// Which cells a flood enters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// Those whose points are in sight of a neighbour's, as a route does. It may miss a narrow way.
    InSight,
    /// All that are not wholly inside an obstacle. It misses no way, but may leak through a thin wall.
    NotSolid,
}

#[derive(Clone, Debug)]
pub struct Flood {
    pub(super) tree: Octree,
    pub(super) rule: Rule,
    /// The end that it spreads from and the one that it spreads toward, and whether the first is the band's target.
    pub(super) source: DVec3,
    pub(super) goal: DVec3,
    pub(super) is_reversed: bool,
    pub(super) reached: Vec<bool>,
    /// The cells that have yet to be expanded, nearest to the goal first.
    pub(super) queue: Queue,
    pub(super) footprints: Footprints<DVec3>,
    pub(super) near: Vec<usize>,
}

impl Flood {
    /// `reached` marks the cells that are known to be in the flood, and have been expanded.
    pub fn new(
        survey: &mut Survey<'_, DVec3>,
        tree: Octree,
        rule: Rule,
        [source, goal]: [DVec3; 2],
        is_reversed: bool,
        reached: Vec<bool>,
    ) -> Self {
        let (queue, footprints) = (Queue::default(), survey.scene.footprints());
        let mut flood =
            Self { tree, rule, source, goal, is_reversed, reached, queue, footprints, near: vec![] };
        flood.spring(survey);
        flood
    }

    /// The same octree and ends, with another flood.
    pub fn with_rule(self, survey: &mut Survey<'_, DVec3>, rule: Rule, reached: Vec<bool>) -> Self {
        let footprints = self.footprints;
        let flood = Self::new(survey, self.tree, rule, [self.source, self.goal], self.is_reversed, reached);
        Self { footprints, ..flood }
    }

    /// Expands one cell. Once the flood has stopped, returns whether it has kept from the goal.
    pub fn step(&mut self, survey: &mut Survey<'_, DVec3>) -> Option<bool> {
        let Some(index) = self.queue.pop() else { return Some(true) };
        if self.touches_goal(survey, index) || self.tree.cells.len() > MAX_CELLS {
            return Some(false);
        }
        let (point, cube) = (self.tree.cells[index].point, self.tree.cells[index].cube);
        self.enter(survey, point, &cube);
        None
    }

    fn touches_goal(&self, survey: &mut Survey<'_, DVec3>, index: usize) -> bool {
        let cell = &self.tree.cells[index];
        match self.rule {
            Rule::InSight => cell.leads_to(survey, self.goal),
            Rule::NotSolid => cell.cube.contains(self.goal),
        }
    }

    /// Floods the cells next to the source.
    fn spring(&mut self, survey: &mut Survey<'_, DVec3>) {
        let around = match self.rule {
            Rule::InSight => self.tree.surroundings(survey, self.source),
            Rule::NotSolid => Bounds::around(self.source, self.source),
        };
        self.enter(survey, self.source, &around);
    }

    /// Floods the leaves that touch `around` and can be entered from `point`.
    fn enter(&mut self, survey: &mut Survey<'_, DVec3>, point: DVec3, around: &Bounds<DVec3>) {
        let near = self.leaves(survey, around);
        for &next in &near {
            if !self.reached[next] && self.is_open(survey, next) && self.is_in_sight(survey, point, next) {
                self.reach(next);
            }
        }
        self.near = near;
    }

    fn leaves(&mut self, survey: &mut Survey<'_, DVec3>, around: &Bounds<DVec3>) -> Vec<usize> {
        let mut near = std::mem::take(&mut self.near);
        self.tree.leaves(survey, around, &mut near);
        self.reached.resize(self.tree.cells.len(), false);
        near
    }

    fn reach(&mut self, index: usize) {
        self.reached[index] = true;
        self.queue.push(self.tree.cells[index].point.distance(self.goal), index);
    }

    fn is_open(&mut self, survey: &mut Survey<'_, DVec3>, index: usize) -> bool {
        self.tree.cells[index].gap > 0.0
            || (self.rule == Rule::NotSolid && !self.tree.is_solid(survey, index))
    }

    fn is_in_sight(&self, survey: &mut Survey<'_, DVec3>, point: DVec3, index: usize) -> bool {
        self.rule == Rule::NotSolid || survey.is_clear(point, self.tree.cells[index].point)
    }

    /// Tries again the cells on the edge of the flood that an obstacle in `vacated` may have held back.
    fn reopen(&mut self, survey: &mut Survey<'_, DVec3>, vacated: &Bounds<DVec3>) {
        for index in self.tree.known_leaves(survey, vacated) {
            if self.reached[index] {
                continue;
            }
            self.tree.remeasure(survey, index);
            if self.is_open(survey, index) {
                let cube = self.tree.cells[index].cube;
                let near = self.leaves(survey, &cube);
                let cells = &self.tree.cells;
                if near.iter().any(|&n| self.reached[n] && self.is_in_sight(survey, cells[n].point, index)) {
                    self.reach(index);
                }
                self.near = near;
            }
        }
    }
}

impl Barrier<DVec3> for Flood {
    fn holds(&mut self, survey: &mut Survey<'_, DVec3>, from: DVec3, to: DVec3) -> bool {
        if !self.tree.covers(from) || !self.tree.covers(to) {
            return false;
        }
        (self.source, self.goal) = if self.is_reversed { (to, from) } else { (from, to) };
        for vacated in survey.scene.take_vacated(&mut self.footprints) {
            self.reopen(survey, &vacated);
        }
        self.spring(survey);
        let around = self.tree.surroundings(survey, self.goal);
        let near = self.leaves(survey, &around);
        !near.iter().any(|&index| self.reached[index] && self.touches_goal(survey, index))
            && std::iter::repeat_with(|| self.step(survey)).flatten().next() == Some(true)
    }

    fn is_proof(&self) -> bool {
        self.rule == Rule::NotSolid
    }
}
