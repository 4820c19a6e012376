//! Multipole moments, up to the octupole.

use super::cells::Point;
use super::terms::{ORDER, each_term, free_index, index};
use glam::DVec3;
use wide::f32x4;

/// The terms below the fourth order.
const TERMS: usize = 20;

/// Some charges as they look from afar.
#[derive(Clone, Copy, Default)]
pub struct Moments {
    /// The mean of their places, weighted by their sizes.
    pub center: DVec3,
    /// No charge is further than this from the centre.
    pub radius: f64,
    /// The sum of the sizes of their weights.
    pub size: f64,
    /// Their potential is the sum of each of these times its derivative of 1/r.
    terms: [f64; TERMS],
}

/// The powers of a number, each over its factorial.
#[inline(always)]
fn powers(x: f64) -> [f64; ORDER + 1] {
    [1.0, x, x * x * 0.5, x * x * x * (1.0 / 6.0), x * x * x * x * (1.0 / 24.0)]
}

impl Moments {
    pub fn of(points: &[Point]) -> Self {
        let (mut sum, mut size) = (DVec3::ZERO, 0.0);
        for point in points {
            let weight = f64::from(point.weight.abs());
            (sum, size) = (sum + point.position * weight, size + weight);
        }
        let (center, mut farthest, mut terms) = (sum / size, 0.0, [0.0; TERMS]);
        for point in points {
            let (offset, weight) = (center - point.position, f64::from(point.weight));
            let (x, y, z) = (powers(offset.x), powers(offset.y), powers(offset.z));
            each_term!(|a, b, c| if a + b + c < ORDER {
                terms[index(a, b, c)] += weight * x[a] * y[b] * z[c];
            });
            if offset.length_squared() > farthest {
                farthest = offset.length_squared();
            }
        }
        Self { center, radius: farthest.sqrt(), size, terms }
    }

    pub fn join([first, second]: [Self; 2]) -> Self {
        let size = first.size + second.size;
        let center = (first.center * first.size + second.center * second.size) / size;
        let mut whole = Self { center, size, ..Self::default() };
        for mut part in [first, second] {
            let offset = center - part.center;
            part.shift::<1, 0, 0>(offset.x);
            part.shift::<0, 1, 0>(offset.y);
            part.shift::<0, 0, 1>(offset.z);
            whole.terms.iter_mut().zip(part.terms).for_each(|(sum, term)| *sum += term);
            whole.radius = whole.radius.max(offset.length() + part.radius);
        }
        whole
    }

    /// Takes the terms about a point that is this far off along one axis.
    #[inline(always)]
    fn shift<const X: usize, const Y: usize, const Z: usize>(&mut self, by: f64) {
        let (old, powers) = (self.terms, powers(by));
        each_term!(|a, b, c| if a + b + c < ORDER {
            for k in 1..1 + a * X + b * Y + c * Z {
                self.terms[index(a, b, c)] += old[index(a - X * k, b - Y * k, c - Z * k)] * powers[k];
            }
        });
    }

    /// The free terms that give the same potential. Lengths are in radii, which keeps them within the range of f32.
    pub fn free(&self) -> [f32x4; 4] {
        let mut terms = self.terms;
        each_term!(|a, b, c| if let (Some(less), true) = (c.checked_sub(2), a + b + c < ORDER) {
            terms[index(a + 2, b, less)] -= terms[index(a, b, c)];
            terms[index(a, b + 2, less)] -= terms[index(a, b, c)];
        });
        let inverse = 1.0 / self.radius.max(f32::MIN_POSITIVE.into());
        let (scales, mut free) =
            ([1.0, inverse, inverse * inverse, inverse * inverse * inverse, 0.0], [[0.0; 4]; 4]);
        each_term!(|a, b, c| if c < 2 && a + b + c < ORDER {
            free.as_flattened_mut()[free_index(a, b, c)] = (terms[index(a, b, c)] * scales[a + b + c]) as f32;
        });
        free.map(f32x4::from_array)
    }
}
