//! What has become of the obstacles since some earlier time: the space that they have left, and their velocities.

use super::{Body, Probe, Scene};
use crate::geometry::{Bounds, Segment, max, min};
use crate::space::{Piece, Space};

/// The box of each obstacle, by id, as it was in some epoch.
#[derive(Clone, Debug)]
pub struct Footprints<V> {
    pub(super) epoch: u64,
    /// The id is left out where the obstacle is known to have moved or gone.
    pub(super) boxes: Vec<(Option<u32>, Bounds<V>)>,
}

/// The rigid motion of a body in its last step.
#[derive(Clone, Copy, Debug)]
pub struct Drift<V> {
    pub center: V,
    pub velocity: V,
    /// The columns of the rotation that undoes its turn.
    pub unturn: [V; 3],
    /// The speed of its fastest point near the place that was asked about.
    pub speed: f64,
}

impl<V: Space> Scene<V> {
    pub fn footprints(&self) -> Footprints<V> {
        let boxes = self.bodies.iter().map(|body| (Some(body.id), self.bounds_of(body))).collect();
        Footprints { epoch: self.epoch, boxes }
    }

    /// The old boxes of the obstacles that have moved or gone since `footprints` were taken. It takes them anew.
    pub fn take_vacated(&self, footprints: &mut Footprints<V>) -> Vec<Bounds<V>> {
        let Footprints { epoch, boxes } = std::mem::replace(footprints, self.footprints());
        boxes.into_iter().filter(|&(id, _)| !self.has_stayed(id, epoch)).map(|(_, bounds)| bounds).collect()
    }

    pub(super) fn has_stayed(&self, id: Option<u32>, since: u64) -> bool {
        id.and_then(|id| self.index_of(id)).is_some_and(|index| self.bodies[index].epoch < since)
    }

    /// Ends a step of time, so that later moves count toward the next velocity. Returns the number of the new step.
    pub fn tick(&mut self) -> u64 {
        self.tick += 1;
        self.tick
    }

    /// The piece of a body that is nearest to a segment, with the gap between them, if that is under `limit`.
    pub fn nearest_of(&self, body: &Body<V>, from: V, to: V, limit: f64) -> Option<(usize, f64)> {
        let (segment, mut nearest) = (Segment::new(from, to), None);
        let mut visit = |index: usize, reach: &mut f64| {
            let gap = self.pieces[body.first + index].gap(&segment);
            if gap < *reach {
                (nearest, *reach) = (Some((body.first + index, gap)), min(*reach, gap));
            }
        };
        let probe = || if from == to { Probe::Near(Bounds::around(from, to)) } else { Probe::line(from, to) };
        match &body.tree {
            Some(tree) => _ = tree.search(&probe(), &mut { limit }, visit),
            None => visit(0, &mut { limit }),
        }
        nearest
    }

    /// How a body has moved in its last step, as told by one of its pieces.
    pub fn drift(&self, body: &Body<V>, piece: usize) -> Drift<V> {
        let (now, then, bounds) = (&self.pieces[piece], &self.earlier[piece], self.bounds_of(body));
        let (center, arm) = (bounds.center(), max(bounds.size().magnitude(), 1e-100));
        let (before, mut unturn) = (now.rewind(then, center), [V::ZERO; 3]);
        for (axis, column) in unturn.iter_mut().enumerate().take(V::AXES) {
            column[axis] = 1.0;
            *column = (now.rewind(then, center + *column * arm) - before).unit().unwrap_or(*column);
        }
        Drift { center, velocity: center - before, unturn, speed: now.travel(then) }
    }

    /// A rough speed of a body in its last step, from two of its pieces.
    pub fn rough_speed(&self, body: &Body<V>) -> f64 {
        let speed = |piece: usize| self.pieces[piece].travel(&self.earlier[piece]);
        max(speed(body.first), speed(body.first + body.count / 2))
    }
}
