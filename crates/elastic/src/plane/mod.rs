//! The band's world in 2D.

mod capsule;
mod chart;
mod disc;
mod graph;
mod rim;
mod ring;
mod route;
mod snapshot;
mod sweep;

use crate::geometry::{Vector, check_points};
use crate::space::{Interior, Shape, Space, Stiffness};
use crate::{Circle, MAX_COORDINATE};
use capsule::Capsule;
use glam::DVec2;
use motionlab_base::{Result, check};
use std::fmt::Display;

/// Something that a [`Band2`](crate::Band2) keeps away from. Obstacles may overlap.
#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle2 {
    /// A solid disc.
    Circle(Circle),
    /// A solid polygon of three or more corners, in either order. It may be concave, or cross itself.
    Polygon(Vec<DVec2>),
    /// An open line with round ends and joints.
    Wall {
        /// Two or more. Errors call them `wall`.
        points: Vec<DVec2>,
        /// The full width, which may be zero.
        thickness: f64,
    },
}

impl Obstacle2 {
    /// A solid disc.
    pub fn circle(center: DVec2, radius: f64) -> Self {
        Self::Circle(Circle { center, radius })
    }
}

/// Where an obstacle is: its given coordinates are turned about the origin, then shifted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose2 {
    /// The shift.
    pub translation: DVec2,
    /// In radians, from the x axis toward the y axis.
    pub rotation: f64,
}

impl From<DVec2> for Pose2 {
    fn from(translation: DVec2) -> Self {
        Self { translation, rotation: 0.0 }
    }
}

impl Shape<DVec2> for Obstacle2 {
    #[inline]
    fn is_plainly_valid(&self) -> bool {
        matches!(self, Self::Circle(c) if c.center.in_range() && (0.0..=MAX_COORDINATE).contains(&c.radius))
    }

    fn check(&self, name: &dyn Display) -> Result<()> {
        let outline = |field: &str, points: &[DVec2], least: usize| {
            check::count(format_args!("{name}.{field}.length"), points.len(), least, usize::MAX)?;
            check_points(&format_args!("{name}.{field}"), points)
        };
        let (field, size) = match self {
            Self::Circle(circle) => circle.center.check(name).map(|_| ("radius", circle.radius))?,
            Self::Polygon(points) => return outline("polygon", points, 3),
            Self::Wall { points, thickness } => {
                outline("wall", points, 2).map(|()| ("thickness", *thickness))?
            }
        };
        check::within(format_args!("{name}.{field}"), size, 0.0, MAX_COORDINATE).map(drop)
    }

    #[inline]
    fn piece_count(&self) -> usize {
        match self {
            Self::Circle(_) => 1,
            Self::Polygon(points) => points.len(),
            Self::Wall { points, .. } => points.len().saturating_sub(1),
        }
    }

    #[inline]
    fn piece(&self, i: usize) -> Capsule {
        match self {
            Self::Circle(circle) => Capsule { a: circle.center, b: circle.center, radius: circle.radius },
            Self::Polygon(points) => Capsule { a: points[i], b: points[(i + 1) % points.len()], radius: 0.0 },
            Self::Wall { points, thickness } => {
                Capsule { a: points[i], b: points[i + 1], radius: thickness / 2.0 }
            }
        }
    }

    #[inline]
    fn interior(&self) -> Interior {
        if matches!(self, Self::Polygon(_)) { Interior::Winding } else { Interior::None }
    }
}

impl Space for DVec2 {
    type Obstacle = Obstacle2;
    type Pose = Pose2;
    type Piece = Capsule;
    type Stiffness = f64;
    type Search = route::Rounds;
    type Barrier = ring::Ring;
    type Storage = snapshot::InPlane;
}

/// In the plane there is only one direction across the band, so one number is enough.
impl Stiffness<DVec2> for f64 {
    #[inline]
    fn uniform(value: f64) -> Self {
        value
    }

    #[inline]
    fn along(_: DVec2, value: f64) -> Self {
        value
    }

    #[inline]
    fn across(self, _: DVec2) -> Self {
        self
    }

    #[inline]
    fn inverted(self) -> Self {
        1.0 / self
    }

    #[inline]
    fn apply(self, vector: DVec2) -> DVec2 {
        vector * self
    }
}
