//! The points of the triangular lattice, as Eisenstein integers.

use std::ops::{Add, Sub};

/// `self.0 + self.1 ω`, where ω is a turn of 60°.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Eisenstein(pub i32, pub i32);

impl Eisenstein {
    /// Turned anticlockwise by this many sixths of a circle.
    pub fn turned(self, sixths: usize) -> Self {
        (0..sixths).fold(self, |Self(a, b), _| Self(-b, a + b))
    }

    /// The squared length.
    pub fn norm(self) -> i32 {
        self.0 * self.0 + self.0 * self.1 + self.1 * self.1
    }

    /// The signed area of the triangle between the two, in triangles of the lattice.
    pub fn cross(self, other: Self) -> i32 {
        self.0 * other.1 - self.1 * other.0
    }
}

impl Add for Eisenstein {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Eisenstein {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}
