//! Local expansions: the potential of distant cells, as a Taylor series of the fourth order about a cell's centre.

use super::cells::Cell;
use super::direct::{Field, GUARD};
use super::terms::{ORDER, TERMS, complete, each_term, free_index, index};
use glam::DVec3;
use wide::f32x4;

/// For one to four cells, 1 in the lanes that hold them.
const USED: [f32x4; 4] = [
    f32x4::from_array([1.0, 0.0, 0.0, 0.0]),
    f32x4::from_array([1.0, 1.0, 0.0, 0.0]),
    f32x4::from_array([1.0, 1.0, 1.0, 0.0]),
    f32x4::ONE,
];

/// The derivatives of 1/r at four unit vectors.
#[inline(always)]
fn derivatives(x: f32x4, y: f32x4, z: f32x4) -> [f32x4; TERMS] {
    let (xx, yy, xy) = (x * x, y * y, x * y);
    let (x3, y3) = (3.0 - xx * 15.0, 3.0 - yy * 15.0);
    let (x4, y4) = (xx * 105.0 - 15.0, yy * 105.0 - 15.0);
    let (x5, y5) = (x4 - 30.0, y4 - 30.0);
    let mut terms = [f32x4::ZERO; TERMS];
    each_term!(|a, b, c| {
        terms[index(a, b, c)] = match (a, b, c) {
            (0, 0, 0) => f32x4::ONE,
            (1, 0, 0) => -x,
            (0, 1, 0) => -y,
            (0, 0, 1) => -z,
            (2, 0, 0) => xx * 3.0 - 1.0,
            (0, 2, 0) => yy * 3.0 - 1.0,
            (1, 1, 0) => xy * 3.0,
            (1, 0, 1) => x * (z * 3.0),
            (0, 1, 1) => y * (z * 3.0),
            (3, 0, 0) => x * (x3 + 6.0),
            (0, 3, 0) => y * (y3 + 6.0),
            (2, 1, 0) => y * x3,
            (2, 0, 1) => z * x3,
            (1, 2, 0) => x * y3,
            (0, 2, 1) => z * y3,
            (1, 1, 1) => xy * z * -15.0,
            (4, 0, 0) => xx * x5 + x3 * 3.0,
            (0, 4, 0) => yy * y5 + y3 * 3.0,
            (3, 1, 0) => xy * x5,
            (3, 0, 1) => x * z * x5,
            (1, 3, 0) => xy * y5,
            (0, 3, 1) => y * z * y5,
            (2, 2, 0) => yy * x4 + x3,
            (2, 1, 1) => y * z * x4,
            (1, 2, 1) => x * z * y4,
            _ => f32x4::ZERO,
        }
    });
    complete(&mut terms);
    terms
}

/// A derivative of the potential of the free multipole moments of one order.
#[inline(always)]
fn contract<const N: usize>(moments: &[f32x4; 16], terms: &[f32x4; TERMS], [a, b, c]: [usize; 3]) -> f32x4 {
    let product =
        |i: usize, j: usize, k: usize| moments[free_index(i, j, k)] * terms[index(a + i, b + j, c + k)];
    let mut sum = product(N, 0, 0);
    for j in 0..N {
        sum += product(N - 1 - j, j + 1, 0) + product(N - 1 - j, j, 1);
    }
    sum
}

/// The derivatives of a potential at a point.
#[derive(Clone, Copy, Debug)]
pub struct Series([f64; TERMS]);

impl Series {
    pub const ZERO: Self = Self([0.0; TERMS]);

    /// The same series about a point that is this far off, by Horner's rule along each axis.
    #[inline(always)]
    pub fn shifted(mut self, by: DVec3) -> Self {
        self.shift::<1, 0, 0>(by.x);
        self.shift::<0, 1, 0>(by.y);
        self.shift::<0, 0, 1>(by.z);
        self
    }

    #[inline(always)]
    fn shift<const X: usize, const Y: usize, const Z: usize>(&mut self, by: f64) {
        let steps = [by, by * 0.5, by * (1.0 / 3.0), by * 0.25];
        each_term!(|a, b, c| {
            let higher = ORDER - (a + b + c);
            let mut sum = self.0[index(a + X * higher, b + Y * higher, c + Z * higher)];
            for k in (0..higher).rev() {
                sum = self.0[index(a + X * k, b + Y * k, c + Z * k)] + sum * steps[k];
            }
            self.0[index(a, b, c)] = sum;
        });
    }

    pub fn field_at(&self, offset: DVec3) -> Field {
        let [potential, x, y, z, ..] = self.shifted(offset).0;
        Field { force: -DVec3::new(x, y, z), potential }
    }

    /// Adds the potential of some cells about the centre of the target, four cells at a time.
    /// Where all the charges have one sign, cells have no dipoles.
    pub fn add(&mut self, target: &Cell, cells: &[Cell], distant: &[u32], has_dipoles: bool) {
        // A derivative of order k > 1 is summed times radius^(k - 1), which keeps it within the range of f32.
        let radius = target.radius as f32;
        let mut sums = [f32x4::ZERO; TERMS];
        for four in distant.chunks(4) {
            let cell = |lane: usize| &cells[four[lane.min(four.len() - 1)] as usize];
            let (p, q, r, s) = (cell(0), cell(1), cell(2), cell(3));
            let place = |cell: &Cell| {
                let offset = target.center - cell.center;
                f32x4::from_array([offset.x as f32, offset.y as f32, offset.z as f32, cell.radius as f32])
            };
            let [x, y, z, size] = f32x4::transpose([place(p), place(q), place(r), place(s)]);
            let mut moments = [f32x4::ZERO; 16];
            for (i, moments) in moments.as_chunks_mut().0.iter_mut().enumerate() {
                *moments = f32x4::transpose([p.moments[i], q.moments[i], r.moments[i], s.moments[i]]);
            }
            let inverse = f32x4::ONE / ((x * x + y * y) + (z * z + GUARD)).sqrt();
            let terms = derivatives(x * inverse, y * inverse, z * inverse);
            let (first, ratio, size) = (inverse * USED[four.len() - 1], inverse * radius, inverse * size);
            let (second, squared) = (first * inverse, size * size);
            let scales =
                [first, second, second * ratio, second * ratio * ratio, second * ratio * ratio * ratio];
            moments[4..9].iter_mut().for_each(|moment| *moment *= squared);
            each_term!(|a, b, c| if c < 2 {
                let mut sum = contract::<0>(&moments, &terms, [a, b, c]);
                if a + b + c + 2 <= ORDER {
                    sum += contract::<2>(&moments, &terms, [a, b, c]);
                }
                if a + b + c + 3 <= ORDER {
                    sum += contract::<3>(&moments, &terms, [a, b, c]) * (squared * size);
                }
                sums[index(a, b, c)] += sum * scales[a + b + c];
            });
            if has_dipoles {
                each_term!(|a, b, c| if c < 2 && a + b + c < ORDER {
                    sums[index(a, b, c)] +=
                        contract::<1>(&moments, &terms, [a, b, c]) * (scales[a + b + c] * size);
                });
            }
        }
        let inverse = if radius > 0.0 { 1.0 / f64::from(radius) } else { 0.0 };
        let scales = [1.0, 1.0, inverse, inverse * inverse, inverse * inverse * inverse];
        each_term!(|a, b, c| if c < 2 {
            let [p, q, r, s] = sums[index(a, b, c)].to_array();
            self.0[index(a, b, c)] += f64::from((p + q) + (r + s)) * scales[a + b + c];
        });
        complete(&mut self.0);
    }
}

#[cfg(test)]
mod tests {
    use super::super::cells::{Point, build};
    use super::super::direct::exact;
    use super::*;
    use motionlab_base::Random;

    /// A wrong coefficient would leave an error of a lower order.
    #[test]
    fn the_error_falls_as_the_fourth_power_of_the_sizes_of_the_cells() {
        let error = |source: f64, target: f64| {
            let mut random = Random::new(1);
            let point = |index| {
                let weight = random.between(-1.0, 2.0) as f32;
                Point { position: random.in_ball() * source, weight, index }
            };
            let mut sources: Vec<_> = (0..50).map(point).collect();
            let (cells, mut series) = (build(&mut sources, 8), Series::ZERO);
            let center = DVec3::new(0.6, -0.5, 0.7);
            let mut cell = Cell::default();
            (cell.center, cell.radius) = (center, target);
            series.add(&cell, &cells, &[0], true);
            let (first, second) = (random.in_ball() * target, random.in_ball() * target);
            let point = Point { position: center + first + second, ..sources[0] };
            series.shifted(first).field_at(second).force.distance(exact(&[point], &sources)[0].force)
        };
        for (source, target) in [(0.1, 0.0), (0.0, 0.1), (0.1, 0.1)] {
            let ratio = error(2.0 * source, 2.0 * target) / error(source, target);
            assert!((13.0..20.0).contains(&ratio), "{source} {target}: {ratio}");
        }
    }
}
