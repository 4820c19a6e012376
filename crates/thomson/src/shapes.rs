//! Layouts given by a formula, to compare with those that a search finds.

use glam::DVec3;
use std::f64::consts::TAU;

const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;

/// `n` points on a spiral from pole to pole, at equal steps of height and a golden angle apart.
///
/// ```
/// use motionlab_thomson::{energy, fibonacci};
/// // The best known is 4448.35.
/// assert!(energy(&fibonacci(100)) < 4460.0);
/// ```
pub fn fibonacci(n: usize) -> Vec<DVec3> {
    let point = |i: usize| {
        let z = 1.0 - (2.0 * i as f64 + 1.0) / n as f64;
        let radius = (1.0 - z * z).sqrt();
        let (sin, cos) = libm::sincos(TAU * (i as f64 / GOLDEN_RATIO).fract());
        DVec3::new(radius * cos, radius * sin, z)
    };
    (0..n).map(point).collect()
}

/// The corners of the Platonic solid that has `n`: the tetrahedron (4), octahedron (6), cube (8),
/// icosahedron (12) or dodecahedron (20). The cube and the dodecahedron are not minima of the energy.
///
/// ```
/// use motionlab_thomson::platonic;
/// assert_eq!(platonic(12).unwrap().len(), 12);
/// assert_eq!(platonic(7), None);
/// ```
pub fn platonic(n: usize) -> Option<Vec<DVec3>> {
    let corners: &[DVec3] = match n {
        4 | 8 => &[DVec3::ONE],
        6 => &[DVec3::X],
        12 => &[DVec3::new(0.0, 1.0, GOLDEN_RATIO)],
        20 => &[DVec3::ONE, DVec3::new(0.0, GOLDEN_RATIO - 1.0, GOLDEN_RATIO)],
        _ => return None,
    };
    // The other corners differ only in signs and in the order of coordinates, so no rounding tells them apart.
    let mut points = vec![];
    for corner in corners {
        let DVec3 { x, y, z } = corner.normalize();
        for cycled in [DVec3::new(x, y, z), DVec3::new(y, z, x), DVec3::new(z, x, y)] {
            for flips in 0..8_u32 {
                let sign = |axis: u32| if flips >> axis & 1 == 1 { -1.0 } else { 1.0 };
                let point = cycled * DVec3::new(sign(0), sign(1), sign(2));
                // A tetrahedron is every other corner of a cube.
                if (n != 4 || flips.count_ones().is_multiple_of(2)) && !points.contains(&point) {
                    points.push(point);
                }
            }
        }
    }
    Some(points)
}
