//! Circles in lattice units, and the swept collision test.
//!
//! The tests divide by nothing and take no root. So they are exact for whole numbers and for binary fractions
//! such as halves, and otherwise right to rounding.

use crate::Circle;
use crate::lattice::Vector;

/// A position or a velocity in lattice units, which need not be on the lattice.
pub type Real = [f64; 2];

/// Row limits are computed for a disc this much larger, which outweighs all their rounding.
const MARGIN: f64 = 1e-6;

pub fn real(vector: Vector) -> Real {
    vector.map(f64::from)
}

/// A length of the scene in lattice units. Tenths are not exact in binary, so on the fine lattice a product
/// that is within rounding of a whole number is taken as that number.
pub fn to_lattice(length: f64, scale: i32) -> f64 {
    let scaled = length * f64::from(scale);
    let is_tenths = scale > 1 && (scaled - scaled.round()).abs() <= 4.0 * f64::EPSILON * scaled.abs();
    if is_tenths { scaled.round() } else { scaled }
}

/// A [`Circle`] in lattice units. Its rim belongs to it.
#[derive(Clone, Copy, Debug)]
pub struct Disc {
    pub center: Real,
    pub radius: f64,
}

impl Disc {
    pub fn new(circle: &Circle, scale: i32) -> Self {
        Self {
            center: [circle.x, circle.y].map(|c| to_lattice(c, scale)),
            radius: to_lattice(circle.radius, scale),
        }
    }

    pub fn contains(&self, point: Vector) -> bool {
        self.meets(point, [0.0; 2])
    }

    /// Whether the disc meets the segment that goes from `from` by `step`.
    pub fn meets(&self, from: Vector, [dx, dy]: Real) -> bool {
        let [x, y] = [self.center[0] - f64::from(from[0]), self.center[1] - f64::from(from[1])];
        let (along, length_squared, radius_squared) =
            (x * dx + y * dy, dx * dx + dy * dy, self.radius * self.radius);
        if along <= 0.0 {
            x * x + y * y <= radius_squared
        } else if along >= length_squared {
            (x - dx) * (x - dx) + (y - dy) * (y - dy) <= radius_squared
        } else {
            let across = dx * y - dy * x;
            across * across <= radius_squared * length_squared
        }
    }

    /// The first and the last lattice point of the disc in row `y`.
    pub fn row(&self, y: i32) -> Option<[i32; 2]> {
        Capsule::new(*self, [0.0; 2]).row(y, [i32::MIN / 2, i32::MAX / 2])
    }

    /// The range of rows or columns that holds the disc.
    pub fn extent(&self, axis: usize) -> [i32; 2] {
        Capsule::new(*self, [0.0; 2]).extent(axis)
    }
}

/// The points from which a step meets a disc: the disc, the disc moved back by the step, and all between.
#[derive(Clone, Copy, Debug)]
pub struct Capsule {
    disc: Disc,
    step: Real,
}

impl Capsule {
    pub fn new(disc: Disc, step: Real) -> Self {
        Self { disc, step }
    }

    /// The range of rows or columns that holds the capsule.
    pub fn extent(&self, axis: usize) -> [i32; 2] {
        let (center, step, radius) = (self.disc.center[axis], self.step[axis], self.disc.radius + MARGIN);
        [(center - step.max(0.0) - radius).ceil() as i32, (center - step.min(0.0) + radius).floor() as i32]
    }

    /// The first and the last lattice point in row `y`, from `left` to `right`, for which [`Disc::meets`] holds.
    pub fn row(&self, y: i32, [left, right]: [i32; 2]) -> Option<[i32; 2]> {
        let (Disc { center, radius }, [dx, dy]) = (self.disc, self.step);
        let (radius, below) = (radius + MARGIN, f64::from(y) - center[1]);
        // The row is cut from the discs along the step. The chord that reaches farthest to one side is that of
        // the disc whose tangent there is parallel to the step, or else of the nearer end of the step.
        let tangent = if dy == 0.0 { 0.0 } else { radius * dx * dy.signum() / (dx * dx + dy * dy).sqrt() };
        let end = |side: f64| {
            let time = if dy == 0.0 { f64::from(side * dx < 0.0) } else { (-side * tangent - below) / dy };
            let time = time.clamp(0.0, 1.0);
            let rise = below + time * dy;
            center[0] - time * dx + side * (radius * radius - rise * rise).max(0.0).sqrt()
        };
        let (mut first, mut last) =
            ((end(-1.0).ceil() as i32).max(left), (end(1.0).floor() as i32).min(right));
        // The exact test has the last word, so that tables and single steps agree on every point.
        while first <= last && !self.disc.meets([first, y], self.step) {
            first += 1;
        }
        while first < last && !self.disc.meets([last, y], self.step) {
            last -= 1;
        }
        (first <= last).then_some([first, last])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    /// Whole numbers, quarters, tenths and any others, since each kind has its own ties.
    fn number(limit: i32) -> impl Strategy<Value = f64> {
        let parts =
            |parts: i32| (-limit * parts..=limit * parts).prop_map(move |n| f64::from(n) / f64::from(parts));
        prop_oneof![Just(0.0), parts(1), parts(4), parts(10), parts(1_000_003)]
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 3000, failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_capsule_holds_the_points_whose_step_meets_its_disc(
            center in [number(5), number(5)], radius in number(6), step in [number(9), number(9)],
        ) {
            let disc = Disc { center, radius: radius.abs() };
            let capsule = Capsule::new(disc, step);
            for y in -22..=22 {
                let hits: Vec<i32> = (-22..=22).filter(|&x| disc.meets([x, y], step)).collect();
                let expected = hits.first().zip(hits.last()).map(|(&first, &last)| [first, last]);
                prop_assert_eq!(capsule.row(y, [-22, 22]), expected);
                let [top, bottom] = capsule.extent(1);
                prop_assert!(expected.is_none() || (top..=bottom).contains(&y));
            }
        }
    }
}
