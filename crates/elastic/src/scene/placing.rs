//! Moving the bodies of a scene, and keeping count of how far they have gone.

use super::{Body, Motion, Scene};
use crate::geometry::{Bounds, max};
use crate::space::{Piece, Shape, Space};
use motionlab_base::Result;

impl<V: Space> Body<V> {
    /// Adds to its travel, and returns all that it has gone in this epoch.
    fn go(&mut self, travel: f64, epoch: u64) -> f64 {
        (self.travel, self.epoch) = (if self.epoch == epoch { self.travel + travel } else { travel }, epoch);
        self.travel
    }
}

impl<V: Space> Scene<V> {
    /// Changes the traveller's size and the room.
    pub fn confine(&mut self, clearance: f64, bounds: Option<Bounds<V>>) {
        self.room = bounds.map(|bounds| bounds.grown(-clearance));
        if clearance != self.clearance {
            self.clearance = clearance;
            for index in 0..self.bodies.len() {
                self.arrange(index, self.bodies[index].motion);
            }
        }
    }

    pub fn pose(&mut self, id: u32, pose: V::Pose) -> Result<()> {
        let index = self.find(id)?;
        self.arrange(index, V::Piece::motion(pose)?);
        Ok(())
    }

    /// Applies translations. Bodies of one piece have their own loop, since it dominates a step among many circles.
    pub fn shift(&mut self, moves: impl Iterator<Item = (u32, V)>) {
        let mut moves = moves.filter(|(_, by)| by.in_range());
        loop {
            let (bodies, given, clearance, epoch, tick) =
                (&mut self.bodies[..], &self.given[..], self.clearance, self.epoch, self.tick);
            let (pieces, earlier) = (&mut self.pieces[..given.len()], &mut self.earlier[..given.len()]);
            let (mut farthest, mut other) = (0, None);
            for (id, by) in &mut moves {
                let Some(body) = bodies.get_mut(id as usize).filter(|body| body.id == id && body.count == 1)
                else {
                    other = Some((id, by));
                    break;
                };
                let (first, piece) = (body.first, &mut pieces[body.first]);
                if std::mem::replace(&mut body.tick, tick) != tick {
                    earlier[first] = *piece;
                }
                let (now, travel) = given[first].shifted_from(piece, by, clearance);
                (*piece, body.motion) = (now, V::Piece::shift(by));
                if travel > 0.0 {
                    // Distances order as their bits do, and a choice between integers takes no branch.
                    farthest = farthest.max(body.go(travel, epoch).to_bits());
                }
            }
            self.record(f64::from_bits(farthest));
            let Some((id, by)) = other else { return };
            if let Some(index) = self.index_of(id) {
                self.arrange(index, V::Piece::shift(by));
            }
        }
    }

    /// Puts the pieces of a body where `motion` takes them.
    fn arrange(&mut self, index: usize, motion: Motion<V>) {
        let mut travel = 0.0;
        self.remember(index);
        for i in self.bodies[index].range() {
            travel = max(travel, self.place(i, self.given[i].moved(&motion)));
        }
        self.bodies[index].motion = motion;
        self.note_move(index, travel);
    }

    /// Takes note that the pieces of a body have moved this far.
    fn note_move(&mut self, index: usize, travel: f64) {
        if travel > 0.0 {
            let body = &mut self.bodies[index];
            if body.count > 1 {
                body.fit(&self.pieces);
            }
            let travel = body.go(travel, self.epoch);
            self.record(travel);
        }
    }

    /// Gives a body the pieces of another obstacle, which has as many. Its index becomes its id.
    pub(super) fn reshape(&mut self, index: usize, obstacle: &V::Obstacle) {
        let (mut travel, interior) = (0.0, obstacle.interior());
        self.remember(index);
        for (k, i) in self.bodies[index].range().enumerate() {
            let piece = obstacle.piece(k).shifted(V::ZERO);
            self.given[i] = piece;
            travel = max(travel, self.place(i, piece));
        }
        let body = &mut self.bodies[index];
        if body.id != index as u32 {
            // What is known of the obstacle that had this id does not hold for this one.
            body.go(0.0, self.epoch);
        }
        (body.id, body.motion) = (index as u32, V::Piece::shift(V::ZERO));
        if body.interior != interior {
            (body.interior, travel) = (interior, f64::INFINITY);
        }
        self.note_move(index, travel);
    }

    /// Keeps the pieces of a body as they are, before its first move in this step.
    fn remember(&mut self, index: usize) {
        let body = &mut self.bodies[index];
        if std::mem::replace(&mut body.tick, self.tick) != self.tick {
            body.range().for_each(|i| self.earlier[i] = self.pieces[i]);
        }
    }

    /// Returns how far the piece has moved.
    fn place(&mut self, index: usize, piece: V::Piece) -> f64 {
        let piece = piece.padded(self.clearance);
        piece.travel(&std::mem::replace(&mut self.pieces[index], piece))
    }

    fn record(&mut self, travel: f64) {
        self.travel = max(self.travel, travel);
        self.tree_is_stale |= travel > 0.0;
    }

    /// The farthest that anything has moved since the last call.
    pub fn take_travel(&mut self) -> f64 {
        self.epoch += 1;
        std::mem::take(&mut self.travel)
    }
}
