//! Storing a scene. Epochs are not stored, but only whether each body has moved since those that matter.

use super::{Body, Footprints, Scene, Tree};
use crate::MAX_COORDINATE;
use crate::geometry::Bounds;
use crate::snapshot::{FAR, MAX_COUNT, Storage, count, load_bounds, number, store_bounds, stored};
use crate::space::{Interior, Piece, Space};
use motionlab_base::Result;
use motionlab_base::snapshot::{Bounded, damaged, require};

/// The epoch of a scene that has just been loaded. Bodies that the band has caught up with are of the one before.
const EPOCH: u64 = 1;

fn take<'a, T>(list: &mut &'a [T], count: usize) -> Result<&'a [T]> {
    list.split_off(..count).ok_or_else(|| damaged("an obstacle lacks some of its pieces"))
}

impl<V: Space> Scene<V> {
    /// The farthest that anything has moved since the band caught up.
    pub fn pending_travel(&self) -> f64 {
        self.travel
    }

    pub fn store(&self) -> stored::Scene {
        let (mut earlier, mut mesh_shapes) = (vec![], vec![]);
        let store_body = |body: &Body<V>| {
            let has_moved = self.earlier[body.range()] != self.pieces[body.range()];
            if has_moved {
                earlier.extend_from_slice(&self.earlier[body.range()]);
            }
            // In the plane, the shape of a body's tree follows from the number of its pieces.
            let tree = body.tree.as_deref().filter(|_| V::AXES == 3);
            mesh_shapes.extend(tree.into_iter().flat_map(Tree::shape));
            stored::Body {
                id: body.id,
                count: body.count as u32,
                interior: match body.interior {
                    Interior::None => stored::Interior::None,
                    Interior::Winding => stored::Interior::Winding,
                    Interior::Parity => stored::Interior::Parity,
                },
                pose: V::Storage::store_pose(&body.motion),
                has_moved,
                travel: (body.epoch == self.epoch && body.travel > 0.0).then_some(body.travel),
                tick: body.tick,
                built_size: tree.map(|tree| tree.built_size),
            }
        };
        let bodies = self.bodies.iter().map(store_body).collect();
        let tree = self.set_aside.as_ref().unwrap_or(&self.tree);
        stored::Scene {
            bodies,
            given: V::Storage::store_pieces(&self.given),
            earlier: V::Storage::store_pieces(&earlier),
            mesh_shapes: Bounded(mesh_shapes),
            shape: tree.shape().collect(),
            built_size: tree.built_size,
            tree_is_stale: self.tree_is_stale || self.set_aside.is_some(),
            next_id: self.next_id,
            travel: self.travel,
            tick: self.tick,
        }
    }

    pub fn load(stored: &stored::Scene, clearance: f64, bounds: Option<Bounds<V>>) -> Result<Self> {
        let mut scene = Self {
            given: V::Storage::load_pieces(&stored.given, MAX_COORDINATE)?,
            next_id: stored.next_id,
            tree_is_stale: stored.tree_is_stale,
            travel: number("the obstacles' travel", stored.travel, 0.0, f64::INFINITY)?,
            epoch: EPOCH,
            tick: count("the time", stored.tick, MAX_COUNT)?,
            ..Self::new(clearance, bounds)
        };
        let earlier = V::Storage::load_pieces(&stored.earlier, FAR)?;
        let (mut earlier, mut shapes) = (&earlier[..], &stored.mesh_shapes[..]);
        for body in stored.bodies.iter() {
            scene.load_body(body, &mut earlier, &mut shapes)?;
        }
        let is_all_used = scene.pieces.len() == scene.given.len() && earlier.is_empty() && shapes.is_empty();
        require(is_all_used, "some pieces belong to no obstacle")?;
        scene.look_for_solids();
        let mut tree = Tree::with_shape(&stored.shape, stored.built_size)?;
        if !scene.tree_is_stale {
            let is_complete = stored.shape.len().div_ceil(2) == scene.bodies.len();
            require(is_complete, "a hierarchy of boxes does not match the obstacles")?;
            tree.refit(&|body| scene.bounds_of(&scene.bodies[body]));
        }
        Ok(Self { tree, ..scene })
    }

    fn load_body(
        &mut self,
        body: &stored::Body,
        earlier: &mut &[V::Piece],
        shapes: &mut &[u32],
    ) -> Result<()> {
        let is_in_order = self.bodies.last().is_none_or(|last| last.id < body.id) && body.id < self.next_id;
        require(is_in_order, "the obstacles' ids are out of order")?;
        require(body.count > 0 && body.tick <= self.tick, "an obstacle is empty, or of a later time")?;
        let (first, count, motion) =
            (self.pieces.len(), body.count as usize, V::Storage::load_pose(&body.pose)?);
        let given = take(&mut &self.given[first..], count)?;
        self.pieces.extend(given.iter().map(|piece| piece.moved(&motion).padded(self.clearance)));
        let pieces = &self.pieces[first..];
        self.earlier.extend_from_slice(if body.has_moved { take(earlier, count)? } else { pieces });
        let tree = (count > 1).then(|| {
            let bounds = |piece: usize| pieces[piece].bounds();
            let mut tree = Tree::new(V::AXES == 2);
            match body.built_size {
                Some(size) if V::AXES == 3 => {
                    tree = Tree::with_shape(take(shapes, 2 * count - 1)?, size)?;
                    tree.refit(&bounds);
                }
                _ => tree.update(count, bounds),
            }
            Ok(Box::new(tree))
        });
        self.bodies.push(Body {
            id: body.id,
            first,
            count,
            interior: match body.interior {
                stored::Interior::None => Interior::None,
                stored::Interior::Winding => Interior::Winding,
                stored::Interior::Parity => Interior::Parity,
            },
            motion,
            tree: tree.transpose()?,
            travel: number("an obstacle's travel", body.travel.unwrap_or(0.0), 0.0, f64::INFINITY)?,
            epoch: if body.travel.is_some() { EPOCH } else { EPOCH - 1 },
            tick: body.tick,
        });
        Ok(())
    }
}

impl<V: Space> Footprints<V> {
    pub fn store(&self, scene: &Scene<V>) -> stored::Footprints {
        let store =
            |&(id, bounds)| (Option::filter(id, |_| scene.has_stayed(id, self.epoch)), store_bounds(bounds));
        self.boxes.iter().map(store).collect()
    }

    pub fn load(stored: &stored::Footprints) -> Result<Self> {
        let boxes = stored.iter().map(|(id, corners)| Ok((*id, load_bounds(corners)?)));
        Ok(Self { epoch: EPOCH, boxes: boxes.collect::<Result<_>>()? })
    }
}
