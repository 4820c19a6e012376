//! One single-precision vector for each charge, stored four charges to a SIMD block.
//!
//! Only +, −, ×, ÷ and square roots are used on lanes. They are correctly rounded on every target.

use glam::DVec3;
use wide::f32x4;

/// The x, y and z of four charges.
pub type Block = [f32x4; 3];

/// Adds the lanes in a fixed order, which `reduce_add` does not promise across targets.
pub fn total(lanes: f32x4) -> f32 {
    let [a, b, c, d] = lanes.to_array();
    (a + b) + (c + d)
}

/// One point in every lane.
pub fn splat(point: DVec3) -> Block {
    [f32x4::splat(point.x as f32), f32x4::splat(point.y as f32), f32x4::splat(point.z as f32)]
}

/// Four dot products.
pub fn dots(a: &Block, b: &Block) -> f32x4 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// A position, force or move for each charge. In forces and moves, lanes past the last charge hold zero.
#[derive(Clone, Debug)]
pub struct Field(pub Vec<Block>);

impl Field {
    pub fn zero(n: usize) -> Self {
        Self(vec![[f32x4::ZERO; 3]; n.div_ceil(4)])
    }

    pub fn get(&self, i: usize) -> DVec3 {
        let [x, y, z] = &self.0[i / 4];
        let lane = |axis: &f32x4| f64::from(axis.as_array()[i % 4]);
        DVec3::new(lane(x), lane(y), lane(z))
    }

    pub fn set(&mut self, i: usize, value: DVec3) {
        let [x, y, z] = &mut self.0[i / 4];
        let lane = i % 4;
        (x.as_mut_array()[lane], y.as_mut_array()[lane], z.as_mut_array()[lane]) =
            (value.x as f32, value.y as f32, value.z as f32);
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.0.copy_from_slice(&other.0);
    }

    pub fn dot(&self, other: &Self) -> f32 {
        total(self.0.iter().zip(&other.0).fold(f32x4::ZERO, |sum, (a, b)| sum + dots(a, b)))
    }

    /// The length of the longest vector.
    pub fn longest(&self) -> f32 {
        let squares = self.0.iter().flat_map(|block| dots(block, block).to_array());
        squares.fold(0.0, |most, square| if square > most { square } else { most }).sqrt()
    }

    /// Writes the indices of all the unit vectors within `range` of `center`.
    /// It may add some that are a rounding error further, and spare lanes.
    pub fn find_near(&self, center: DVec3, range: f64, found: &mut Vec<usize>) {
        let center = splat(center);
        let range = range as f32 + 1e-5;
        found.clear();
        for (index, block) in self.0.iter().enumerate() {
            let offset = [block[0] - center[0], block[1] - center[1], block[2] - center[2]];
            let mut lanes = dots(&offset, &offset).simd_le(f32x4::splat(range * range)).to_bitmask();
            while lanes != 0 {
                found.push(4 * index + lanes.trailing_zeros() as usize);
                lanes &= lanes - 1;
            }
        }
    }

    pub fn scale(&mut self, factor: f32) {
        let factor = f32x4::splat(factor);
        for block in &mut self.0 {
            *block = [block[0] * factor, block[1] * factor, block[2] * factor];
        }
    }

    pub fn add_scaled(&mut self, factor: f32, other: &Self) {
        let factor = f32x4::splat(factor);
        for (a, b) in self.0.iter_mut().zip(&other.0) {
            *a = [a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2]];
        }
    }
}
