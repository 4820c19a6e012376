//! Scenery as the caller gives it.

use super::piece::Piece;
use super::tree::Aabb;
use crate::{LARGEST, MAX_SCENERY_PIECES};
use glam::{DQuat, DVec3};
use motionlab_base::{Error, Result, check};

/// Something solid that spheres bounce off and rest on, but cannot move. It may reach outside the container.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A box with its sides along the axes, until it is turned by a [`Pose`].
    Box {
        /// The corner with the lowest coordinates.
        min: DVec3,
        /// The opposite corner.
        max: DVec3,
    },
    /// All that is within `radius` of a line segment.
    Capsule {
        /// One end of the segment.
        from: DVec3,
        /// The other end.
        to: DVec3,
        /// It may be zero, for a wire.
        radius: f64,
    },
    /// A surface without thickness, which is solid from both sides and need not be closed.
    Mesh {
        /// The corners of the triangles.
        vertices: Vec<DVec3>,
        /// Three indices into `vertices` for each triangle, in either order.
        triangles: Vec<[u32; 3]>,
    },
}

/// Places a [`Shape`]: it is turned about the origin as it was given, and then moved.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// Where the shape's origin goes.
    pub translation: DVec3,
    /// It need not be of unit length.
    pub rotation: DQuat,
}

impl Pose {
    pub(crate) fn checked(self) -> Result<Self> {
        check::vector3("pose.translation", self.translation, LARGEST)?;
        for (i, part) in self.rotation.to_array().into_iter().enumerate() {
            check::within(format_args!("pose.rotation[{i}]"), part, -LARGEST, LARGEST)?;
        }
        if self.rotation.length_squared() < 1e-200 {
            return Err(Error::invalid("pose.rotation", "must be a quaternion other than zero"));
        }
        Ok(Self { rotation: self.rotation.normalize(), ..self })
    }

    pub(crate) fn to_local(self, point: DVec3) -> DVec3 {
        self.rotation.conjugate() * (point - self.translation)
    }
}

impl Shape {
    pub(crate) fn check(&self) -> Result<()> {
        match self {
            &Self::Box { min, max } => {
                check::vector3("shape.min", min, LARGEST)?;
                check::vector3("shape.max", max, LARGEST)?;
                if let Some(axis) = (0..3).find(|&axis| max[axis] < min[axis]) {
                    let axis = ["x", "y", "z"][axis];
                    return Err(Error::invalid(
                        format_args!("shape.max.{axis}"),
                        format_args!("must be at least min.{axis}"),
                    ));
                }
            }
            &Self::Capsule { from, to, radius } => {
                check::vector3("shape.from", from, LARGEST)?;
                check::vector3("shape.to", to, LARGEST)?;
                check::within("shape.radius", radius, 0.0, LARGEST)?;
            }
            Self::Mesh { vertices, triangles } => {
                if triangles.is_empty() {
                    let name = if vertices.is_empty() { "shape.vertices" } else { "shape.triangles" };
                    return Err(Error::invalid(name, "must hold at least one triangle"));
                }
                check::count("shape.vertices.length", vertices.len(), 0, 3 * MAX_SCENERY_PIECES)?;
                for (i, &vertex) in vertices.iter().enumerate() {
                    check::vector3(format_args!("shape.vertices[{i}]"), vertex, LARGEST)?;
                }
                let indices = triangles.as_flattened();
                if let Some(at) = indices.iter().position(|&index| index as usize >= vertices.len()) {
                    let problem =
                        format!("is {}, but there are only {} vertices", indices[at], vertices.len());
                    return Err(Error::invalid(format_args!("shape.triangles[{at}]"), problem));
                }
            }
        }
        Ok(())
    }

    pub(crate) fn pieces(&self) -> usize {
        if let Self::Mesh { triangles, .. } = self { triangles.len() } else { 1 }
    }

    pub(crate) fn piece(&self, index: usize) -> Piece {
        match *self {
            Self::Box { min, max } => Piece::Box { min, max },
            Self::Capsule { from, to, radius } => Piece::Capsule { from, to, radius },
            Self::Mesh { ref vertices, ref triangles } => {
                Piece::Triangle(triangles[index].map(|corner| vertices[corner as usize]))
            }
        }
    }

    pub(crate) fn piece_bounds(&self, index: usize) -> Aabb {
        match self.piece(index) {
            Piece::Box { min, max } => Aabb::around([min, max]),
            Piece::Capsule { from, to, radius } => Aabb::around([from, to]).padded(radius),
            Piece::Triangle(corners) => Aabb::around(corners),
        }
    }
}
