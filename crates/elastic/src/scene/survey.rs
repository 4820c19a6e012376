//! Questions about free space.

use super::{Body, Probe, Scene, Tree};
use crate::geometry::{Bounds, Segment, max, min};
use crate::space::{Interior, Piece, Space};

/// A scene whose hierarchy is up to date, with a count of the work spent on it.
pub struct Survey<'a, V: Space> {
    pub scene: &'a Scene<V>,
    /// Boxes opened and pieces tested. Searches are budgeted in this unit, since there is no clock.
    pub work: u64,
}

impl<V: Space> Scene<V> {
    /// Whether `point` is inside a polygon or a closed mesh.
    pub fn encloses(&self, point: V) -> bool {
        if !self.has_solids || self.tree_is_stale {
            return self.has_solids && self.bodies.iter().any(|body| self.is_inside(body, point));
        }
        let mut reach = 0.0;
        self.tree.search(&Probe::Near(Bounds::around(point, point)), &mut reach, |body, reach| {
            if self.is_inside(&self.bodies[body], point) {
                *reach = -1.0;
            }
        });
        reach < 0.0
    }

    /// Whether `point` is in the interior that the surface of a body encloses.
    pub fn is_inside(&self, body: &Body<V>, point: V) -> bool {
        let is_near = |tree: &&Tree<V>| body.interior != Interior::None && tree.bounds().contains(point);
        let Some(tree) = body.tree.as_deref().filter(is_near) else { return false };
        let (far, mut turns) = (point + V::Piece::RAY * (2.0 * tree.bounds().size().norm()), 0);
        tree.search(&Probe::line(point, far), &mut 0.0, |i, _| {
            turns += self.pieces[body.first + i].crossing(point)
        });
        if body.interior == Interior::Winding { turns != 0 } else { turns % 2 != 0 }
    }

    /// Refits the BVH for queries. That is put off until here, because most steps make none.
    pub fn survey(&mut self) -> Survey<'_, V> {
        if let Some(tree) = self.set_aside.take() {
            (self.tree, self.tree_is_stale) = (tree, true);
        }
        self.refit();
        Survey { scene: self, work: 0 }
    }

    /// A survey for a caller's query, which leaves no trace in later steps.
    pub fn peek(&mut self) -> Survey<'_, V> {
        if self.tree_is_stale && self.set_aside.is_none() {
            self.set_aside = Some(self.tree.clone());
        }
        self.refit();
        Survey { scene: self, work: 0 }
    }

    /// Runs a caller's query that makes surveys of its own, and leaves no trace of them in later steps.
    pub fn peeking(&mut self, query: impl FnOnce(&mut Self)) {
        self.peek();
        let set_aside = self.set_aside.take();
        query(self);
        self.set_aside = set_aside;
    }

    fn refit(&mut self) {
        if std::mem::take(&mut self.tree_is_stale) {
            self.tree.update(self.bodies.len(), |i| match &self.bodies[i].tree {
                Some(tree) => tree.bounds(),
                None => self.pieces[self.bodies[i].first].bounds(),
            });
        }
    }
}

impl<V: Space> Survey<'_, V> {
    /// Calls `visit` with the index of each piece that may be within `reach` of `probe`. It may lower the
    /// reach, and a negative reach ends the search.
    pub fn search(&mut self, probe: &Probe<V>, mut reach: f64, mut visit: impl FnMut(usize, &mut f64)) {
        let (bodies, mut inner) = (&self.scene.bodies, 0);
        let outer = self.scene.tree.search(probe, &mut reach, |body, reach| {
            let body = &bodies[body];
            match &body.tree {
                Some(tree) => inner += tree.search(probe, reach, |i, reach| visit(body.first + i, reach)),
                None => visit(body.first, reach),
            }
        });
        self.work += 1 + outer + inner;
    }

    /// A piece that the segment touches.
    pub fn blocker(&mut self, from: V, to: V) -> Option<usize> {
        let (segment, pieces, mut found) = (Segment::new(from, to), &self.scene.pieces, None);
        self.search(&Probe::line(from, to), 0.0, |piece, reach| {
            if pieces[piece].gap(&segment) <= 0.0 {
                (found, *reach) = (Some(piece), -1.0);
            }
        });
        found
    }

    /// Whether the segment is in the room and touches no piece.
    pub fn is_clear(&mut self, from: V, to: V) -> bool {
        self.scene.in_room(from) && self.scene.in_room(to) && self.blocker(from, to).is_none()
    }

    /// Whether the traveller can stand at `point`.
    pub fn is_free(&mut self, point: V) -> bool {
        self.is_clear(point, point) && !self.scene.encloses(point)
    }

    /// [`Scene::encloses`], with its cost counted.
    pub fn is_enclosed(&mut self, point: V) -> bool {
        self.work += if self.scene.has_solids { self.scene.pieces.len() as u64 / 16 } else { 0 };
        self.scene.encloses(point)
    }

    /// The free distance around a segment, from 0 to `limit`.
    pub fn gap(&mut self, from: V, to: V, limit: f64) -> f64 {
        let (segment, pieces, mut least) = (Segment::new(from, to), &self.scene.pieces, limit);
        self.search(&Probe::Near(Bounds::around(from, to)), limit, |piece, reach| {
            least = min(least, pieces[piece].gap(&segment));
            *reach = least;
        });
        max(least, 0.0)
    }

    /// A box around all obstacles and two more points.
    pub fn extent(&self, a: V, b: V) -> Bounds<V> {
        let ends = Bounds::around(a, b);
        if self.scene.bodies.is_empty() { ends } else { ends.union(self.scene.tree.bounds()) }
    }
}
