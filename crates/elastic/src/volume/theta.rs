//! One search of one octree: Lazy Theta* (Nash, Koenig and Tovey).

use super::octree::Octree;
use crate::geometry::{Bounds, polyline_length};
use crate::queue::Queue;
use crate::scene::Survey;
use glam::DVec3;

/// The parent of a cell that the start sees.
pub(super) const START: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Visit {
    pub(super) cost: f64,
    /// The last corner on the way here. It is taken on trust until the cell is closed.
    pub(super) parent: u32,
    /// The neighbour that queued this cell, and is known to see it.
    pub(super) via: u32,
    pub(super) is_closed: bool,
}

pub(super) const UNVISITED: Visit =
    Visit { cost: f64::INFINITY, parent: START, via: START, is_closed: false };

#[derive(Clone, Debug)]
pub struct Theta {
    pub tree: Octree,
    pub(super) from: DVec3,
    pub(super) to: DVec3,
    pub(super) limit: f64,
    pub(super) visits: Vec<Visit>,
    pub(super) queue: Queue,
    /// The cell that was closed last.
    pub(super) current: u32,
    pub(super) near: Vec<usize>,
}

impl Theta {
    pub fn new(tree: Octree, from: DVec3, to: DVec3, limit: f64) -> Self {
        Self { tree, from, to, limit, visits: vec![], queue: Queue::default(), current: START, near: vec![] }
    }

    /// For each cell, whether the search has reached it.
    pub fn closed(&self) -> Vec<bool> {
        self.visits.iter().map(|visit| visit.is_closed).collect()
    }

    /// The point of a cell or of the start, and the cost of the way to it.
    fn place(&self, cell: u32) -> (DVec3, f64) {
        match self.visits.get(cell as usize) {
            Some(visit) => (self.tree.cells[cell as usize].point, visit.cost),
            None => (self.from, 0.0),
        }
    }

    /// Closes one cell. Once the search has ended, returns the route if there is one.
    pub fn step(&mut self, survey: &mut Survey<'_, DVec3>) -> Option<Option<Vec<DVec3>>> {
        self.expand(survey);
        let Some(index) =
            std::iter::from_fn(|| self.queue.pop()).find(|&index| !self.visits[index].is_closed)
        else {
            return Some(None);
        };
        let (cell, mut visit) = (&self.tree.cells[index], self.visits[index]);
        if !survey.is_clear(self.place(visit.parent).0, cell.point) {
            let (point, cost) = self.place(visit.via);
            (visit.parent, visit.cost) = (visit.via, cost + point.distance(cell.point));
        }
        (self.visits[index], self.current) = (Visit { is_closed: true, ..visit }, index as u32);
        if !cell.leads_to(survey, self.to) {
            return None;
        }
        let mut next =
            if survey.is_clear(self.place(visit.parent).0, self.to) { visit.parent } else { self.current };
        let mut route = vec![self.to];
        while let Some(visit) = self.visits.get(next as usize) {
            route.push(self.tree.cells[next as usize].point);
            next = visit.parent;
        }
        route.push(self.from);
        route.reverse();
        Some((polyline_length(&route) < self.limit).then_some(route))
    }

    /// Queues the neighbours of the current cell.
    fn expand(&mut self, survey: &mut Survey<'_, DVec3>) {
        let (around, gap, parent): (Bounds<DVec3>, _, _) = match self.visits.get(self.current as usize) {
            Some(visit) => {
                let cell = &self.tree.cells[self.current as usize];
                (cell.cube, cell.gap, visit.parent)
            }
            None => (self.tree.surroundings(survey, self.from), 0.0, START),
        };
        self.tree.leaves(survey, &around, &mut self.near);
        self.visits.resize(self.tree.cells.len(), UNVISITED);
        let ((here, _), (corner, so_far)) = (self.place(self.current), self.place(parent));
        for &next in &self.near {
            let (cell, visit) = (&self.tree.cells[next], &mut self.visits[next]);
            if visit.is_closed || cell.gap <= 0.0 {
                continue;
            }
            let cost = so_far + corner.distance(cell.point);
            let estimate = cost + cell.point.distance(self.to);
            if cost < visit.cost
                && estimate < self.limit
                && (here.distance(cell.point) < 0.99 * (gap + cell.gap) || survey.is_clear(here, cell.point))
            {
                *visit = Visit { cost, parent, via: self.current, is_closed: false };
                self.queue.push(estimate, next);
            }
        }
    }
}
