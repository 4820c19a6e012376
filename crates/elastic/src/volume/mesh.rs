//! Checking a triangle mesh, and telling whether it is closed.

use crate::geometry::max;
use crate::space::Interior;
use crate::{MAX_COORDINATE, MAX_PIECES};
use glam::DVec3;
use motionlab_base::{Error, Result, check};
use std::fmt::Display;

pub fn check(name: &dyn Display, vertices: &[f64], triangles: &[u32]) -> Result<()> {
    for (field, length) in [("vertices", vertices.len()), ("triangles", triangles.len())] {
        let name = format_args!("{name}.{field}.length");
        if !check::count(name, length, 3, 9 * MAX_PIECES)?.is_multiple_of(3) {
            return Err(Error::invalid(name, format_args!("must be a multiple of 3, not {length}")));
        }
    }
    for (i, &value) in vertices.iter().enumerate() {
        check::within(format_args!("{name}.vertices[{i}]"), value, -MAX_COORDINATE, MAX_COORDINATE)?;
    }
    let last = (vertices.len() / 3 - 1) as f64;
    for (i, &index) in triangles.iter().enumerate() {
        check::whole(format_args!("{name}.triangles[{i}]"), f64::from(index), 0.0, last)?;
    }
    Ok(())
}

pub fn corners(vertices: &[f64], triangles: &[u32], index: usize) -> [DVec3; 3] {
    [0, 1, 2].map(|corner| DVec3::from_slice(&vertices[3 * triangles[3 * index + corner] as usize..]))
}

/// A mesh is closed if its edges pair up. Their hashes then cancel, which needs neither sorting nor memory.
pub fn interior(vertices: &[f64], triangles: &[u32]) -> Interior {
    // Vertices are matched by rounded position, since exporters repeat them along seams.
    let origin = DVec3::from_slice(vertices);
    let size = vertices.iter().enumerate().fold(1e-100, |size, (i, v)| max(size, (v - origin[i % 3]).abs()));
    let key = |point: DVec3| {
        let cell = ((point - origin) * (1e6 / size) + 0.381_966).floor();
        cell.to_array().iter().fold(0, |hash, &part| mix(hash ^ part as i64 as u64))
    };
    let (mut directed, mut undirected) = (0u64, 0u64);
    for index in 0..triangles.len() / 3 {
        let [a, b, c] = corners(vertices, triangles, index).map(key);
        for (from, to) in [(a, b), (b, c), (c, a)] {
            let (forward, backward) = (mix(mix(from) ^ to), mix(mix(to) ^ from));
            directed = directed.wrapping_add(forward).wrapping_sub(backward);
            undirected ^= forward ^ backward;
        }
    }
    match (directed, undirected) {
        (0, _) => Interior::Winding,
        (_, 0) => Interior::Parity,
        _ => Interior::None,
    }
}

/// One round of SplitMix64.
fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}
