//! Sums over single charges.

use super::cells::Point;
use glam::DVec3;
use motionlab_base::parallel;
use wide::{f32x4, f64x2};

/// Added to a squared distance. It is lost in any real one, and gives a charge no force on itself.
pub const GUARD: f32 = 1e-24;
/// No weight is larger than the number of charges. Divided by this, it is at most 1, so that it stays within the range
/// of f32 when it is divided by the cubed distance of a charge from itself. A power of two changes no digit.
const HEAVIEST: f32 = crate::MAX_SPHERES.next_power_of_two() as f32;
/// How many pairs are worth another thread.
const PART: usize = 60_000;

/// What a unit charge feels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Field {
    pub force: DVec3,
    pub potential: f64,
}

/// The field at each target, in double precision.
pub fn exact(targets: &[Point], sources: &[Point]) -> Vec<Field> {
    let mut fields = vec![Field::default(); targets.len()];
    let part = 2 * PART.div_ceil(sources.len());
    parallel::for_each(targets.chunks(part).zip(fields.chunks_mut(part)), |(targets, fields)| {
        let guard = std::hint::black_box(f64x2::splat(GUARD.into()));
        for (two, fields) in targets.chunks(2).zip(fields.chunks_mut(2)) {
            let (p, q) = (two[0].position, two[two.len() - 1].position);
            let (x, y, z) =
                (f64x2::from_array([p.x, q.x]), f64x2::from_array([p.y, q.y]), f64x2::from_array([p.z, q.z]));
            let [mut fx, mut fy, mut fz, mut potential] = [f64x2::ZERO; 4];
            for Point { position, weight, .. } in sources {
                let (dx, dy, dz) = (x - position.x, y - position.y, z - position.z);
                let d2 = dx * dx + dy * dy + dz * dz;
                let s = f64::from(*weight) / ((d2 + guard) * (d2 + guard).sqrt());
                (fx, fy, fz, potential) = (fx + dx * s, fy + dy * s, fz + dz * s, potential + d2 * s);
            }
            let [x, y, z, potential] = [fx, fy, fz, potential].map(f64x2::to_array);
            for (lane, field) in fields.iter_mut().enumerate() {
                *field = Field { force: DVec3::new(x[lane], y[lane], z[lane]), potential: potential[lane] };
            }
        }
    });
    fields
}

/// The charges near a cell, with positions from its centre so that f32 is precise enough.
#[derive(Default)]
pub struct Neighbours {
    origin: DVec3,
    /// x, y, z, and the weight divided by [`HEAVIEST`].
    sources: Vec<[f32; 4]>,
}

impl Neighbours {
    pub fn begin(&mut self, origin: DVec3) {
        self.origin = origin;
        self.sources.clear();
    }

    pub fn extend(&mut self, points: &[Point]) {
        let origin = self.origin;
        self.sources.extend(points.iter().map(|point| {
            let offset = point.position - origin;
            [offset.x as f32, offset.y as f32, offset.z as f32, point.weight / HEAVIEST]
        }));
    }

    /// Adds to the field at each target, four at a time.
    pub fn act_on(&self, targets: &[Point], fields: &mut [Field]) {
        // Engines would build a constant anew in each turn of the loop.
        let guard = std::hint::black_box(f32x4::splat(GUARD));
        for (four, fields) in targets.chunks(4).zip(fields.chunks_mut(4)) {
            let offset = |lane: usize| four[lane.min(four.len() - 1)].position - self.origin;
            let (p, q, r, s) = (offset(0), offset(1), offset(2), offset(3));
            let lanes = |axis: usize| {
                f32x4::from_array([p[axis] as f32, q[axis] as f32, r[axis] as f32, s[axis] as f32])
            };
            let (x, y, z) = (lanes(0), lanes(1), lanes(2));
            let [mut fx, mut fy, mut fz, mut potential] = [f32x4::ZERO; 4];
            for source in &self.sources {
                let at = |index: usize| f32x4::splat(source[index]);
                let (dx, dy, dz) = (x - at(0), y - at(1), z - at(2));
                let d2 = dx * dx + dy * dy + dz * dz;
                let s = at(3) / ((d2 + guard) * (d2 + guard).sqrt());
                (fx, fy, fz, potential) = (fx + dx * s, fy + dy * s, fz + dz * s, potential + d2 * s);
            }
            let (x, y, z, potential) = (fx.to_array(), fy.to_array(), fz.to_array(), potential.to_array());
            for (lane, field) in fields.iter_mut().enumerate() {
                field.force +=
                    DVec3::new(x[lane].into(), y[lane].into(), z[lane].into()) * f64::from(HEAVIEST);
                field.potential += f64::from(potential[lane]) * f64::from(HEAVIEST);
            }
        }
    }
}
