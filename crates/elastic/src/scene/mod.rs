//! The obstacles of a band, cut into convex pieces and widened by the clearance.

mod changes;
mod placing;
mod snapshot;
mod survey;
mod tree;

pub use changes::{Drift, Footprints};
pub use survey::Survey;
pub use tree::{Branch, Probe};

use crate::geometry::Bounds;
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

    pub fn in_room(&self, point: V) -> bool {
        self.room.is_none_or(|room| room.contains(point))
    }

    /// The nearest point in the room, which must not be empty.
    pub fn confined(&self, point: V) -> V {
        self.room.map_or(point, |room| room.clamp(point))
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
