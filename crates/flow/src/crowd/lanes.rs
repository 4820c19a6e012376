//! Helpers of the inner loops, most of which read four agents' values at once.

use super::columns::LANES;
use wide::bytemuck::{Pod, cast, cast_slice, pod_read_unaligned};
use wide::{f32x4, i8x16, i32x4, u8x16, u32x4};

/// 2²³. Adding it to a smaller number leaves the nearest integer in the low bits, and is quicker than a conversion.
pub const SHIFT: f32 = 8_388_608.0;

#[inline]
pub fn load(column: &[f32], first: usize) -> f32x4 {
    load_as(column, first)
}

#[inline]
pub fn load_as<T: Pod, V: Pod>(column: &[T], first: usize) -> V {
    // Reading the four values as bytes compiles to one unaligned load.
    pod_read_unaligned(cast_slice(&column[first..first + LANES]))
}

#[inline]
pub fn store<T>(column: &mut [T], first: usize, values: [T; LANES]) {
    column[first..first + LANES].as_chunks_mut().0[0] = values;
}

#[inline]
pub fn gather<T: Copy>(column: &[T], [a, b, c, d]: [u32; LANES]) -> [T; LANES] {
    [column[a as usize], column[b as usize], column[c as usize], column[d as usize]]
}

/// The set of the first `count` lanes.
#[inline]
pub fn first_lanes(count: usize) -> u32 {
    (1 << count.min(LANES)) - 1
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

/// One bit for each lane of four masks.
#[inline]
pub fn bits([a, b, c, d]: [i32x4; 4]) -> u32 {
    // Every byte of a mask's lane is the same, so one instruction can halve both 32-bit and 16-bit lanes.
    let narrow = |masks: [i32x4; 2]| -> i32x4 { cast(i8x16::from_i16x16_saturate(cast(masks))) };
    cast::<_, i8x16>(narrow([narrow([a, b]), narrow([c, d])])).to_bitmask()
}

/// For each set of four lanes, the numbers of their bytes, packed to the front.
static PACKED_BYTES: [[u8; 16]; 16] = {
    let mut table = [[0; 16]; 16];
    let mut i = 0;
    while i < 256 {
        table[i / 16][i % 16] = 4 * PACKED[i / 16][i % 16 / 4] as u8 + i as u8 % 4;
        i += 1;
    }
    table
};

/// The values of the lanes in `set`, packed to the front.
#[inline]
pub fn compress(values: i32x4, set: u32) -> [i32; LANES] {
    cast(cast::<_, u8x16>(values).shuffle(PACKED_BYTES[set as usize & 15].into()))
}

/// A constant for a hot loop. V8 rebuilds a SIMD literal in every iteration, but only loads this one.
#[inline]
pub fn hoisted(value: f32) -> f32x4 {
    std::hint::black_box(f32x4::splat(value))
}

/// See [`hoisted`].
#[inline]
pub fn hoisted_int(value: i32) -> i32x4 {
    std::hint::black_box(i32x4::splat(value))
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
