//! The band's world in 3D.

mod convex;
mod flood;
mod mesh;
mod obj;
mod octree;
mod route;
mod snapshot;
mod theta;
mod trace;

pub use trace::{Cube, SearchTrace, trace};

use crate::MAX_COORDINATE;
use crate::geometry::{Bounds, Vector};
use crate::space::{Interior, Shape, Space, Stiffness};
use convex::{Convex, Core};
use glam::{DMat3, DQuat, DVec3};
use motionlab_base::{Result, check};
use std::fmt::Display;

/// Something that a [`Band3`](crate::Band3) keeps away from. Obstacles may overlap.
#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle3 {
    /// A solid ball.
    Sphere {
        /// Where it is.
        center: DVec3,
        /// Zero makes it a point.
        radius: f64,
    },
    /// A solid box, which may be flat. A [`Pose3`] can turn it.
    Box(Bounds<DVec3>),
    /// Triangles, which block from both sides. A closed mesh is solid.
    Mesh {
        /// x, y and z of each vertex.
        vertices: Vec<f64>,
        /// Three vertex indices for each triangle, of which there is at least one.
        triangles: Vec<u32>,
    },
}

/// Where an obstacle is: its given coordinates are turned about the origin, then shifted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose3 {
    /// The shift.
    pub translation: DVec3,
    /// Of any length but zero.
    pub rotation: DQuat,
}

impl From<DVec3> for Pose3 {
    fn from(translation: DVec3) -> Self {
        Self { translation, rotation: DQuat::IDENTITY }
    }
}

impl Shape<DVec3> for Obstacle3 {
    fn is_plainly_valid(&self) -> bool {
        let Self::Sphere { center, radius } = self else { return false };
        center.in_range() && (0.0..=MAX_COORDINATE).contains(radius)
    }

    fn check(&self, name: &dyn Display) -> Result<()> {
        match self {
            Self::Sphere { center, radius } => {
                center.check(name)?;
                check::within(format_args!("{name}.radius"), *radius, 0.0, MAX_COORDINATE).map(drop)
            }
            Self::Box(bounds) => bounds.check(name),
            Self::Mesh { vertices, triangles } => mesh::check(name, vertices, triangles),
        }
    }

    fn piece_count(&self) -> usize {
        if let Self::Mesh { triangles, .. } = self { triangles.len() / 3 } else { 1 }
    }

    fn piece(&self, index: usize) -> Convex {
        let (core, radius) = match self {
            Self::Sphere { center, radius } => (Core::Point(*center), *radius),
            Self::Box(b) => {
                (Core::Box { center: b.center(), half: b.size() / 2.0, axes: DMat3::IDENTITY }, 0.0)
            }
            Self::Mesh { vertices, triangles } => {
                (Core::Triangle(mesh::corners(vertices, triangles, index)), 0.0)
            }
        };
        Convex { core, radius }
    }

    fn interior(&self) -> Interior {
        match self {
            Self::Mesh { vertices, triangles } => mesh::interior(vertices, triangles),
            _ => Interior::None,
        }
    }
}

impl Space for DVec3 {
    type Obstacle = Obstacle3;
    type Pose = Pose3;
    type Piece = Convex;
    type Stiffness = DMat3;
    type Search = route::Refinement;
    type Barrier = flood::Flood;
    type Storage = snapshot::InSpace;
}

/// A matrix, so that a band pressed on a surface still slides freely along it.
impl Stiffness<DVec3> for DMat3 {
    fn uniform(value: f64) -> Self {
        Self::from_diagonal(DVec3::splat(value))
    }

    fn along(normal: DVec3, value: f64) -> Self {
        let scaled = normal * value;
        Self::from_cols(scaled * normal.x, scaled * normal.y, scaled * normal.z)
    }

    fn across(self, tangent: DVec3) -> Self {
        let projection = Self::IDENTITY - Self::along(tangent, 1.0 / (tangent.square() + 1e-12));
        // The small uniform part keeps the result far enough from singular to invert.
        projection * self * projection + Self::uniform(1e-6 * (self.x_axis.x + self.y_axis.y + self.z_axis.z))
    }

    fn inverted(self) -> Self {
        self.inverse()
    }

    fn apply(self, vector: DVec3) -> DVec3 {
        self * vector
    }
}
