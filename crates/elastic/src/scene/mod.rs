//! The obstacles of a band, cut into convex pieces and widened by the clearance.

mod changes;
mod snapshot;
mod survey;
mod tree;

pub use changes::{Drift, Footprints};
pub use survey::Survey;
pub use tree::{Branch, Probe};

use crate::geometry::{Bounds, max};
use crate::space::{Interior, Piece, Shape, Space};
use crate::{MAX_OBSTACLES, MAX_PIECES};
use motionlab_base::{Error, Result, check};
use std::ops::Range;
use tree::Tree;

pub type Motion<V> = <<V as Space>::Piece as Piece<V>>::Motion;

/// One obstacle.
#[derive(Clone, Debug)]
pub struct Body<V: Space> {
    pub id: u32,
    first: usize,
    count: usize,
    interior: Interior,
    motion: Motion<V>,
    /// The BVH of its pieces, if there are several.
    pub tree: Option<Box<Tree<V>>>,
    /// How far it has moved during `epoch`.
    travel: f64,
    epoch: u64,
    /// The step of time in which it was last placed, or 0 if never.
    pub tick: u64,
}

impl<V: Space> Body<V> {
    pub fn range(&self) -> Range<usize> {
        self.first..self.first + self.count
    }

    /// Adds to its travel, and returns all that it has gone in this epoch.
    fn go(&mut self, travel: f64, epoch: u64) -> f64 {
        (self.travel, self.epoch) = (if self.epoch == epoch { self.travel + travel } else { travel }, epoch);
        self.travel
    }

    fn fit(&mut self, pieces: &[V::Piece]) {
        if let Some(tree) = &mut self.tree {
            tree.update(self.count, |i| pieces[self.first + i].bounds());
        }
    }
}

#[derive(Clone, Debug)]
pub struct Scene<V: Space> {
    pub clearance: f64,
    /// Where the traveller's centre may be.
    pub room: Option<Bounds<V>>,
    /// The pieces of all bodies, at their poses and widened by the clearance.
    pub pieces: Vec<V::Piece>,
    /// Each piece before the last step in which it was placed. That tells its velocity, and from which side it has
    /// hit a band.
    pub earlier: Vec<V::Piece>,
    /// Each piece as the caller gave it, but for the sign of a zero. So the pose that moves nothing changes no bit.
    given: Vec<V::Piece>,
    /// Sorted by id.
    bodies: Vec<Body<V>>,
    next_id: u32,
    /// Whether any body has an interior.
    has_solids: bool,
    tree: Tree<V>,
    tree_is_stale: bool,
    /// The stale tree that the band's own work has left, while a query has refitted `tree`. The shape of a tree
    /// depends on when it was refitted, and decides the order of sums, so a query must not have a say in it.
    set_aside: Option<Tree<V>>,
    /// The farthest that any body has moved in this epoch; infinite if pieces have come or gone.
    travel: f64,
    /// It counts the times that the band has caught up with the scene.
    epoch: u64,
    /// It counts steps of time, from 1.
    tick: u64,
}

impl<V: Space> Scene<V> {
    pub fn new(clearance: f64, bounds: Option<Bounds<V>>) -> Self {
        Self {
            clearance,
            room: bounds.map(|bounds| bounds.grown(-clearance)),
            pieces: vec![],
            earlier: vec![],
            given: vec![],
            bodies: vec![],
            next_id: 0,
            has_solids: false,
            tree: Tree::default(),
            tree_is_stale: false,
            set_aside: None,
            travel: 0.0,
            epoch: 0,
            tick: 1,
        }
    }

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

    pub fn bodies(&self) -> &[Body<V>] {
        &self.bodies
    }

    /// The BVH of the bodies. It is up to date while there is a [`Survey`].
    pub fn tree(&self) -> &Tree<V> {
        &self.tree
    }

    /// The body that a piece belongs to.
    pub fn owner(&self, piece: usize) -> &Body<V> {
        &self.bodies[self.bodies.partition_point(|body| body.first <= piece) - 1]
    }

    pub fn bounds_of(&self, body: &Body<V>) -> Bounds<V> {
        body.tree.as_ref().map_or_else(|| self.pieces[body.first].bounds(), |tree| tree.bounds())
    }

    pub fn obstacle_count(&self) -> usize {
        self.bodies.len()
    }

    /// Replaces all obstacles. A list with the same make-up as the last counts as a move, which keeps
    /// the hierarchies and the band's lists of neighbours.
    pub fn set(&mut self, obstacles: &[V::Obstacle]) -> Result<()> {
        check::count("obstacles.length", obstacles.len(), 0, MAX_OBSTACLES)?;
        let (mut total, mut alike) = (0, obstacles.len() == self.bodies.len());
        for (i, obstacle) in obstacles.iter().enumerate() {
            let count = obstacle.piece_count();
            total = check_total("obstacles", total, count)?;
            if !obstacle.is_plainly_valid() {
                obstacle.check(&format_args!("obstacles[{i}]"))?;
            }
            alike = alike && self.bodies[i].count == count;
        }
        self.next_id = self.next_id.max(obstacles.len() as u32);
        if alike {
            obstacles.iter().enumerate().for_each(|(i, obstacle)| self.reshape(i, obstacle));
            if self.travel.is_infinite() {
                self.look_for_solids();
            }
        } else {
            let Self { room, next_id, epoch, tick, .. } = *self;
            let empty = Self { room, next_id, epoch, tick, ..Self::new(self.clearance, None) };
            let old = std::mem::replace(self, empty);
            self.travel = f64::INFINITY;
            obstacles.iter().enumerate().for_each(|(i, obstacle)| self.push(i as u32, obstacle));
            // A body with the same place in the list and as many pieces is taken to be the same, so it has a velocity.
            for (body, was) in self.bodies.iter_mut().zip(&old.bodies).filter(|(a, b)| a.count == b.count) {
                let before = if was.tick == tick { &old.earlier } else { &old.pieces };
                self.earlier[body.range()].copy_from_slice(&before[was.range()]);
                body.tick = tick;
            }
        }
        Ok(())
    }

    pub fn add(&mut self, obstacle: &V::Obstacle) -> Result<u32> {
        check::count("obstacles.length", self.bodies.len() + 1, 0, MAX_OBSTACLES)?;
        check_total("obstacle", self.pieces.len(), obstacle.piece_count())?;
        obstacle.check(&"obstacle")?;
        let id = self.next_id;
        self.next_id = id.checked_add(1).ok_or_else(|| Error::limit("obstacle", "has no id left to take"))?;
        self.push(id, obstacle);
        Ok(id)
    }

    pub fn remove(&mut self, id: u32) -> Result<()> {
        let index = self.find(id)?;
        let body = self.bodies.remove(index);
        for pieces in [&mut self.pieces, &mut self.earlier, &mut self.given] {
            pieces.drain(body.range());
        }
        self.bodies[index..].iter_mut().for_each(|later| later.first -= body.count);
        self.look_for_solids();
        (self.travel, self.tree_is_stale) = (f64::INFINITY, true);
        Ok(())
    }

    fn look_for_solids(&mut self) {
        self.has_solids = self.bodies.iter().any(|body| body.interior != Interior::None);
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
                let (before, now) = (pieces[body.first], given[body.first].shifted(by).padded(clearance));
                if std::mem::replace(&mut body.tick, tick) != tick {
                    earlier[body.first] = before;
                }
                (pieces[body.first], body.motion) = (now, V::Piece::shift(by));
                let travel = now.travel(&before);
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

    fn index_of(&self, id: u32) -> Option<usize> {
        self.bodies.binary_search_by_key(&id, |body| body.id).ok()
    }

    fn find(&self, id: u32) -> Result<usize> {
        self.index_of(id).ok_or_else(|| unknown(id))
    }

    fn push(&mut self, id: u32, obstacle: &V::Obstacle) {
        let (first, count, interior) = (self.pieces.len(), obstacle.piece_count(), obstacle.interior());
        self.given.extend((0..count).map(|i| obstacle.piece(i).shifted(V::ZERO)));
        self.pieces.extend(self.given[first..].iter().map(|piece| piece.padded(self.clearance)));
        self.earlier.extend_from_slice(&self.pieces[first..]);
        let tree = (count > 1).then(|| Box::new(Tree::new(V::AXES == 2)));
        let mut body = Body {
            id,
            first,
            count,
            interior,
            motion: V::Piece::shift(V::ZERO),
            tree,
            travel: 0.0,
            epoch: self.epoch,
            tick: 0,
        };
        body.fit(&self.pieces);
        self.bodies.push(body);
        self.has_solids |= interior != Interior::None;
        (self.travel, self.tree_is_stale) = (f64::INFINITY, true);
    }

    fn reshape(&mut self, index: usize, obstacle: &V::Obstacle) {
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

    pub fn in_room(&self, point: V) -> bool {
        self.room.is_none_or(|room| room.contains(point))
    }

    /// The nearest point in the room, which must not be empty.
    pub fn confined(&self, point: V) -> V {
        self.room.map_or(point, |room| room.clamp(point))
    }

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

fn check_total(name: &str, before: usize, more: usize) -> Result<usize> {
    if more > MAX_PIECES - before {
        let problem =
            format_args!("would give the scene over {MAX_PIECES} edges, triangles and other pieces");
        return Err(Error::limit(name, problem));
    }
    Ok(before + more)
}

fn unknown(id: u32) -> Error {
    Error::invalid("id", format_args!("must name an obstacle, and {id} does not"))
}
