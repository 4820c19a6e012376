//! Boxes, capsules and meshes that stand still or are moved by the caller.
//!
//! The hierarchy has two levels. Each item keeps a tree of its pieces in its own frame, which a move leaves as it is.
//! Over those are two trees of items, so that one moving paddle does not have a thousand pegs sorted again.

mod item;
mod piece;
mod shape;
mod snapshot;
mod tree;

pub use piece::{Nearest, enter_ball};
pub use shape::{Pose, Shape};

use crate::MAX_SCENERY_PIECES;
use crate::timing::{Gap, Path};
use glam::DVec3;
use item::Item;
use motionlab_base::{Error, Result};
use std::collections::BTreeSet;
use tree::{Aabb, Sweep, Tree};

/// A sphere that is passing through an item has left it when their gap is this many radii.
const CLEAR: f64 = 0.1;

#[derive(Clone, Debug, Default)]
pub struct Scenery {
    /// In order of id.
    pub items: Vec<Item>,
    /// The items that have never moved. `None` when the tree must be built again.
    standing: Option<Tree>,
    /// The same for the other items.
    moved: Option<Tree>,
    /// The ids of each sphere and item that ignore each other until they have parted, because the sphere had no room.
    passing: BTreeSet<(u32, u32)>,
    /// The greatest speed of any point of the scenery in this step.
    pub top_speed: f64,
    pieces: usize,
    next_id: u32,
}

impl Scenery {
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    fn index(&self, id: u32) -> Result<usize> {
        let found = self.items.binary_search_by_key(&id, |item| item.id);
        found.map_err(|_| Error::invalid("id", format_args!("{id} is not scenery of this world")))
    }

    /// `pose` has been checked. `twin` has the same shape, and spares the building of a tree.
    pub fn add(&mut self, shape: Shape, pose: Pose, twin: Option<&Item>) -> Result<&mut Item> {
        if self.pieces + shape.pieces() > MAX_SCENERY_PIECES || self.next_id == u32::MAX {
            let problem =
                format!("cannot be added: a world holds {MAX_SCENERY_PIECES} boxes, capsules and triangles");
            return Err(Error::limit("shape", problem));
        }
        shape.check()?;
        let build = || {
            let boxes: Vec<_> =
                (0..shape.pieces()).map(|index| (index as u32, shape.piece_bounds(index))).collect();
            (Aabb::around(boxes.iter().flat_map(|(_, aabb)| aabb.corners())), Tree::new(boxes))
        };
        let (bounds, pieces) = twin.map_or_else(build, |twin| (twin.bounds, twin.pieces.clone()));
        self.pieces += shape.pieces();
        self.items.push(Item {
            id: self.next_id,
            has_ever_moved: false,
            moved_in_last_step: false,
            shape,
            pieces,
            bounds,
            pose,
            target: None,
            velocity: DVec3::ZERO,
            spin: DVec3::ZERO,
            swept: bounds,
        });
        self.next_id += 1;
        self.standing = None;
        let item = self.items.last_mut().expect("one was just added");
        item.swept = item.bounds_at(pose);
        Ok(item)
    }

    pub fn remove(&mut self, id: u32) -> Result<()> {
        self.pieces -= self.items.remove(self.index(id)?).shape.pieces();
        self.passing.retain(|&(_, item)| item != id);
        (self.standing, self.moved) = (None, None);
        Ok(())
    }

    pub fn set_target(&mut self, id: u32, pose: Pose) -> Result<()> {
        let (index, pose) = (self.index(id)?, pose.checked()?);
        let item = &mut self.items[index];
        item.target = (pose != item.pose).then_some(pose);
        Ok(())
    }

    /// Brings the trees of items up to date. Queries need this after an item has been added, moved or removed.
    pub fn refresh(&mut self) {
        if self.standing.is_none() {
            self.standing = Some(self.tree_of(false));
        }
        if self.moved.is_none() {
            self.moved = Some(self.tree_of(true));
        }
    }

    fn tree_of(&self, has_ever_moved: bool) -> Tree {
        let items = self.items.iter().enumerate().filter(|(_, item)| item.has_ever_moved == has_ever_moved);
        Tree::new(items.map(|(index, item)| (index as u32, item.swept)).collect())
    }

    /// Sets each item off toward its target, which it will reach after `dt`.
    pub fn start_step(&mut self, dt: f64) {
        for item in &mut self.items {
            let Some(target) = item.target else { continue };
            // Of the two quaternions for the turn, the one with a positive real part goes the shorter way round.
            let turn = target.rotation * item.pose.rotation.conjugate();
            let (axis, cosine) = (turn.xyz() * turn.w.signum(), turn.w.abs());
            let angle = if target.rotation == item.pose.rotation {
                0.0
            } else {
                2.0 * libm::atan2(axis.length(), cosine)
            };
            item.velocity = (target.translation - item.pose.translation) / dt;
            item.spin = axis.normalize_or_zero() * (angle / dt);
            let arm = item.bounds.center.length() + item.bounds.half.length();
            let ends = [item.pose, target].map(|pose| item.bounds_at(pose).corners());
            item.swept = Aabb::around(ends.into_iter().flatten()).padded(0.125 * arm * angle * angle);
            self.top_speed = self.top_speed.max(item.velocity.length() + arm * angle / dt);
            self.moved = None;
            if !std::mem::replace(&mut item.has_ever_moved, true) {
                self.standing = None;
            }
        }
        self.refresh();
    }

    /// Moves the items on by a part of the step.
    pub fn advance(&mut self, time: f64) {
        for item in self.items.iter_mut().filter(|item| item.is_moving()) {
            item.pose = item.pose_at(time);
        }
    }

    /// Stops the items. After a step that was cut short, they keep their targets for the next.
    pub fn end_step(&mut self, is_whole: bool) {
        for item in &mut self.items {
            item.moved_in_last_step = item.is_moving();
            (item.velocity, item.spin) = (DVec3::ZERO, DVec3::ZERO);
            let Some(target) = item.target else { continue };
            if is_whole {
                (item.pose, item.target) = (target, None);
            }
            (item.swept, self.moved) = (item.bounds_at(item.pose), None);
        }
        self.top_speed = 0.0;
    }

    /// Has a sphere ignore an item until the two have parted.
    pub fn let_pass(&mut self, sphere_id: u32, index: usize) {
        self.passing.insert((sphere_id, self.items[index].id));
    }

    /// Ends the passing of spheres that are clear. `find` gives the centre and radius for a sphere's id.
    pub fn end_passing(&mut self, find: impl Fn(u32) -> Option<(DVec3, f64)>) {
        let mut passing = std::mem::take(&mut self.passing);
        passing.retain(|&(sphere, item)| {
            let (Some((center, radius)), Ok(index)) = (find(sphere), self.index(item)) else { return false };
            let mut is_near = false;
            self.items[index].near(center, (1.0 + CLEAR) * radius, 0.0, |_, _| is_near = true);
            is_near
        });
        self.passing = passing;
    }

    /// Visits the items in a sweep that a sphere does not ignore. Those that have never moved come last.
    fn visit(&self, sphere_id: u32, sweep: &Sweep, mut visit: impl FnMut(usize, &Item) -> u64) -> u64 {
        let mut work = 0;
        for tree in self.moved.iter().chain(&self.standing) {
            let mut within = 0;
            work += tree.visit(sweep, |index| {
                let item = &self.items[index];
                if item.swept.meets(sweep) && !self.passing.contains(&(sphere_id, item.id)) {
                    within += visit(index, item);
                }
            });
            work += within;
        }
        work
    }

    /// Visits each piece within `range` of a sphere's centre, with its item's index and its own. Returns the work done.
    pub fn near(
        &self,
        sphere_id: u32,
        center: DVec3,
        range: f64,
        time: f64,
        mut visit: impl FnMut(usize, usize, Nearest),
    ) -> u64 {
        self.visit(sphere_id, &Sweep::new(center, center, range), |index, item| {
            item.near(center, range, time, |piece, nearest| visit(index, piece, nearest))
        })
    }

    /// [`Item::along`] for all the scenery. Returns the work done.
    pub fn along(
        &self,
        sphere_id: u32,
        path: &Path,
        radius: f64,
        now: f64,
        horizon: f64,
        mut visit: impl FnMut(&dyn Fn(f64) -> Gap),
    ) -> u64 {
        let sag = 0.125 * path.acceleration.length() * horizon * horizon;
        let sweep = Sweep::new(path.position, path.after(horizon).position, radius + sag);
        self.visit(sphere_id, &sweep, |_, item| 3 * item.along(path, radius, now, horizon, &mut visit))
    }

    /// The index of the item that a sphere is deepest in, and the nearest part of it, if that is deeper than `depth`.
    pub fn deepest(
        &self,
        sphere_id: u32,
        center: DVec3,
        radius: f64,
        depth: f64,
        time: f64,
    ) -> Option<(usize, Nearest)> {
        let mut deepest: Option<(usize, Nearest)> = None;
        self.near(sphere_id, center, radius - depth, time, |index, _, nearest| {
            if deepest.is_none_or(|(_, old)| nearest.distance < old.distance) {
                deepest = Some((index, nearest));
            }
        });
        deepest
    }

    /// Whether a ball may be touched by scenery that moves in this step.
    pub fn may_stir(&self, center: DVec3, radius: f64) -> bool {
        let (sweep, mut found) = (Sweep::new(center, center, radius), false);
        if let Some(moved) = &self.moved {
            moved.visit(&sweep, |index| {
                found |= self.items[index].is_moving() && self.items[index].swept.meets(&sweep)
            });
        }
        found
    }
}
