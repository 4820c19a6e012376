//! Scenery in a snapshot. Its hierarchies are built again from the shapes and poses.

use super::{Item, Pose, Scenery, Shape};
use crate::stored::{StoredItem, StoredPose, StoredScenery, StoredShape};
use glam::{DQuat, DVec3};
use motionlab_base::Result;
use motionlab_base::snapshot::{Bounded, require};

impl Scenery {
    pub fn store(&self) -> StoredScenery {
        let item = |item: &Item| StoredItem {
            id: item.id,
            shape: store_shape(&item.shape),
            pose: store_pose(item.pose),
            target: item.target.map(store_pose),
            has_ever_moved: item.has_ever_moved,
            moved_in_last_step: item.moved_in_last_step,
        };
        StoredScenery {
            items: self.items.iter().map(item).collect(),
            passing: self.passing.iter().map(|&pair| pair.into()).collect(),
            next_id: self.next_id,
        }
    }

    /// A shape that `old` has under the same id keeps its hierarchy.
    pub fn from_stored(stored: StoredScenery, old: Option<&Self>) -> Result<Self> {
        let mut scenery = Self::default();
        for given in stored.items.0 {
            require(
                (scenery.next_id..stored.next_id).contains(&given.id),
                "its scenery's ids are out of order",
            )?;
            require(given.has_ever_moved || !given.moved_in_last_step, "scenery has both moved and not")?;
            scenery.next_id = given.id;
            let shape = open_shape(given.shape);
            let twin =
                old.and_then(|old| old.items.get(old.index(given.id).ok()?)).filter(|old| old.shape == shape);
            let item = scenery.add(shape, open_pose(given.pose)?, twin)?;
            item.target = given.target.map(open_pose).transpose()?;
            (item.has_ever_moved, item.moved_in_last_step) = (given.has_ever_moved, given.moved_in_last_step);
        }
        scenery.next_id = stored.next_id;
        for [sphere, item] in stored.passing.0 {
            scenery.index(item)?;
            require(scenery.passing.last() < Some(&(sphere, item)), "its passing spheres are out of order")?;
            scenery.passing.insert((sphere, item));
        }
        Ok(scenery)
    }
}

fn store_pose(Pose { translation, rotation }: Pose) -> StoredPose {
    StoredPose { translation: translation.to_array(), rotation: rotation.to_array() }
}

fn open_pose(StoredPose { translation, rotation }: StoredPose) -> Result<Pose> {
    let pose = Pose { translation: translation.into(), rotation: DQuat::from_array(rotation) };
    // Normalizing it once more could change its last bits.
    pose.checked()?;
    require((pose.rotation.length_squared() - 1.0).abs() < 1e-9, "a rotation is not of unit length")?;
    Ok(pose)
}

fn store_shape(shape: &Shape) -> StoredShape {
    match *shape {
        Shape::Box { min, max } => StoredShape::Box { min: min.into(), max: max.into() },
        Shape::Capsule { from, to, radius } => {
            StoredShape::Capsule { from: from.into(), to: to.into(), radius }
        }
        Shape::Mesh { ref vertices, ref triangles } => StoredShape::Mesh {
            vertices: vertices.iter().map(|vertex| vertex.to_array()).collect(),
            triangles: Bounded(triangles.clone()),
        },
    }
}

fn open_shape(shape: StoredShape) -> Shape {
    match shape {
        StoredShape::Box { min, max } => Shape::Box { min: min.into(), max: max.into() },
        StoredShape::Capsule { from, to, radius } => {
            Shape::Capsule { from: from.into(), to: to.into(), radius }
        }
        StoredShape::Mesh { vertices, triangles } => Shape::Mesh {
            vertices: vertices.0.into_iter().map(DVec3::from).collect(),
            triangles: triangles.0,
        },
    }
}
