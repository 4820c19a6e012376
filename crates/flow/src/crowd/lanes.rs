//! Helpers of the inner loops, most of which read four agents' values at once.

use super::columns::LANES;
use wide::bytemuck::{cast_slice, pod_read_unaligned};
use wide::{f32x4, u32x4};

#[inline]
pub fn load(column: &[f32], first: usize) -> f32x4 {
    // Reading the four values as bytes compiles to one unaligned load.
    pod_read_unaligned(cast_slice(&column[first..first + LANES]))
}

#[inline]
pub fn gather<T: Copy>(column: &[T], [a, b, c, d]: [u32; LANES]) -> [T; LANES] {
    [column[a as usize], column[b as usize], column[c as usize], column[d as usize]]
}

/// For each set of four lanes, their numbers, packed to the front.
static PACKED: [[u32; LANES]; 16] = {
    let mut table = [[0; LANES]; 16];
    let mut i = 0;
    while i < 16 * LANES {
        let (set, lane) = (i / LANES, i % LANES);
        table[set][(set % (1 << lane)).count_ones() as usize] = lane as u32;
        i += 1;
    }
    table
};

/// `first` plus the number of each lane in `set`, packed to the front.
#[inline]
pub fn chosen_lanes(set: u32, first: u32) -> [u32; LANES] {
    (u32x4::from(PACKED[set as usize & 15]) + u32x4::splat(first)).to_array()
}

/// A constant for a hot loop. V8 rebuilds a SIMD literal in every iteration, but only loads this one.
#[inline]
pub fn hoisted(value: f32) -> f32x4 {
    std::hint::black_box(f32x4::splat(value))
}

/// The lesser of two numbers. `f32::min` treats NaN specially, which makes it a function call in wasm.
#[inline]
pub fn least(a: f32, b: f32) -> f32 {
    if b < a { b } else { a }
}

/// The greater of two numbers. See [`least`].
#[inline]
pub fn most(a: f32, b: f32) -> f32 {
    if b > a { b } else { a }
}
