//! Vectors, boxes and segments, in either dimension.
//!
//! A band is generic, so its loops are compiled in the caller's crate. The small functions that they call are marked
//! `#[inline]`, here and in `plane`, without which a step takes over twice as long unless the build uses LTO.

use crate::MAX_COORDINATE;
use glam::{DVec2, DVec3};
use motionlab_base::{Result, check};
use std::fmt::{Debug, Display};
use std::ops::{Add, AddAssign, Index, IndexMut, Mul, Neg, Sub, SubAssign};

/// The smaller number. `f64::min` has rules for NaN that make it a library call in wasm.
#[inline]
pub fn min(a: f64, b: f64) -> f64 {
    if b < a { b } else { a }
}

/// The larger number; see [`min`].
#[inline]
pub fn max(a: f64, b: f64) -> f64 {
    if a < b { b } else { a }
}

/// `max(value, 0.0)`, without the branch that engines make of a choice between floats.
#[inline]
pub fn positive(value: f64) -> f64 {
    0.5 * (value + value.abs())
}

/// What `DVec2` and `DVec3` have in common.
pub trait Vector:
    Copy
    + Debug
    + Default
    + Send
    + Sync
    + PartialEq
    + Add<Output = Self>
    + Sub<Output = Self>
    + Neg<Output = Self>
    + Mul<f64, Output = Self>
    + AddAssign
    + SubAssign
    + Index<usize, Output = f64>
    + IndexMut<usize>
{
    const AXES: usize;
    const ZERO: Self;
    fn splat(value: f64) -> Self;
    fn dot(self, other: Self) -> f64;
    fn lower(self, other: Self) -> Self;
    fn upper(self, other: Self) -> Self;
    /// The size of the largest component.
    fn magnitude(self) -> f64;
    /// Whether every component is a number within [`MAX_COORDINATE`].
    fn in_range(self) -> bool;
    fn check(self, name: &dyn Display) -> Result<Self>;

    fn axis(index: usize) -> Self {
        let mut axis = Self::ZERO;
        axis[index] = 1.0;
        axis
    }

    #[inline]
    fn square(self) -> f64 {
        self.dot(self)
    }

    #[inline]
    fn norm(self) -> f64 {
        self.square().sqrt()
    }

    /// The length, and the direction or zero.
    #[inline]
    fn polar(self) -> (f64, Self) {
        let norm = self.norm();
        (norm, self * (1.0 / (norm + 1e-250)))
    }

    fn unit(self) -> Option<Self> {
        let norm = self.norm();
        (norm > 1e-140).then(|| self * (1.0 / norm))
    }
}

macro_rules! vector {
    ($type:ty, $axes:literal, $check:path) => {
        impl Vector for $type {
            const AXES: usize = $axes;
            const ZERO: Self = <$type>::ZERO;
            #[inline]
            fn splat(value: f64) -> Self {
                <$type>::splat(value)
            }
            #[inline]
            fn dot(self, other: Self) -> f64 {
                <$type>::dot(self, other)
            }
            #[inline]
            fn lower(self, other: Self) -> Self {
                self.min(other)
            }
            #[inline]
            fn upper(self, other: Self) -> Self {
                self.max(other)
            }
            #[inline]
            fn magnitude(self) -> f64 {
                self.abs().max_element()
            }
            #[inline]
            fn in_range(self) -> bool {
                self.abs().cmple(<$type>::splat(MAX_COORDINATE)).all()
            }
            fn check(self, name: &dyn Display) -> Result<Self> {
                $check(name, self, MAX_COORDINATE)
            }
        }
    };
}
vector!(DVec2, 2, check::vector2);
vector!(DVec3, 3, check::vector3);

/// Checks `points`, which the error calls `name`.
pub fn check_points<V: Vector>(name: &dyn Display, points: &[V]) -> Result<()> {
    match points.iter().position(|point| !point.in_range()) {
        Some(i) => points[i].check(&format_args!("{name}[{i}]")).map(drop),
        None => Ok(()),
    }
}

pub fn polyline_length<V: Vector>(points: &[V]) -> f64 {
    points.windows(2).fold(0.0, |sum, pair| sum + (pair[1] - pair[0]).norm())
}

/// The link that is `distance` along a polyline, and the share of it that is behind. The polyline must have a point.
pub fn link_at<V: Vector>(points: &[V], mut distance: f64) -> (Segment<V>, f64) {
    let mut found = ([points[0]; 2], 0.0);
    for pair in points.windows(2) {
        let length = (pair[1] - pair[0]).norm();
        if length > 0.0 {
            found = ([pair[0], pair[1]], min(distance / length, 1.0));
            distance -= length;
            if distance <= 0.0 {
                break;
            }
        }
    }
    (Segment::new(found.0[0], found.0[1]), found.1)
}

pub fn point_along<V: Vector>(points: &[V], distance: f64) -> V {
    let (link, share) = link_at(points, distance);
    link.at(share)
}

/// A box with its sides along the axes. Its surface belongs to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds<V> {
    /// The corner with the smallest coordinates.
    pub min: V,
    /// The opposite corner.
    pub max: V,
}

impl<V: Vector> Bounds<V> {
    pub(crate) fn empty() -> Self {
        Self { min: V::splat(f64::INFINITY), max: V::splat(f64::NEG_INFINITY) }
    }

    pub(crate) fn around(a: V, b: V) -> Self {
        Self { min: a.lower(b), max: a.upper(b) }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.lower(other.min), max: self.max.upper(other.max) }
    }

    pub(crate) fn grown(self, by: f64) -> Self {
        Self { min: self.min - V::splat(by), max: self.max + V::splat(by) }
    }

    pub(crate) fn center(&self) -> V {
        (self.min + self.max) * 0.5
    }

    pub(crate) fn size(&self) -> V {
        self.max - self.min
    }

    pub(crate) fn contains(&self, point: V) -> bool {
        (0..V::AXES).all(|axis| self.min[axis] <= point[axis] && point[axis] <= self.max[axis])
    }

    pub(crate) fn clamp(&self, point: V) -> V {
        point.upper(self.min).lower(self.max)
    }

    pub(crate) fn distance_squared(&self, other: &Self) -> f64 {
        (self.min - other.max).upper(other.min - self.max).upper(V::ZERO).square()
    }

    pub(crate) fn distance_to(&self, point: V) -> f64 {
        (self.clamp(point) - point).norm()
    }

    pub(crate) fn check(&self, name: &dyn Display) -> Result<()> {
        self.min.check(&format_args!("{name}.min"))?;
        for (axis, letter) in ["x", "y", "z"].iter().enumerate().take(V::AXES) {
            check::within(
                format_args!("{name}.max.{letter}"),
                self.max[axis],
                self.min[axis],
                MAX_COORDINATE,
            )?;
        }
        Ok(())
    }
}

/// A straight piece of path, prepared for many distance queries. It may be a single point.
#[derive(Clone, Copy, Debug)]
pub struct Segment<V> {
    pub from: V,
    pub along: V,
    /// 1 / length², which is finite even for a point.
    pub inverse_square: f64,
}

impl<V: Vector> Segment<V> {
    #[inline]
    pub fn new(from: V, to: V) -> Self {
        let along = to - from;
        Self { from, along, inverse_square: 1.0 / (along.square() + 1e-250) }
    }

    #[inline]
    pub fn at(&self, t: f64) -> V {
        self.from + self.along * t
    }

    /// The shortest vector from `point` to the segment.
    #[inline]
    pub fn offset_from(&self, point: V) -> V {
        let to_start = self.from - point;
        let t = -to_start.dot(self.along) * self.inverse_square;
        to_start + self.along * positive(1.0 - positive(1.0 - t))
    }
}

pub fn shorter<V: Vector>(a: V, b: V) -> V {
    if b.square() < a.square() { b } else { a }
}
