//! Distances along any angle, by fast marching on Tsitsiklis's eight-neighbour stencil.
//!
//! A cell may head for any point between a straight neighbour and a diagonal one next to it, where the distance
//! is interpolated. Only legal moves take part, so no direction leads into a wall.

use super::heading::{self, FULL_LEAN};
use super::layer::{Distance, Ground};
use super::queue::{Entry, Queue};
use super::rebuild::Relax;
use motionlab_grid::moves;
use std::f64::consts::FRAC_1_SQRT_2;
use wide::bytemuck::cast;
use wide::{f32x4, f64x2, i32x4, u32x4};

/// The distance across a cell of cost 1. Four bytes then reach about four million.
const UNIT: u32 = 1024;
/// No cell of cost 1 is nearer than this to a neighbour that it relies on.
const LEAST_GAIN: u32 = (UNIT as f64 * FRAC_1_SQRT_2) as u32;
/// Adding 2⁵² leaves the nearest integer in the low bits, and is quicker than a conversion.
const ROUNDER: f64 = (1u64 << 52) as f64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Smooth(u32);

impl Smooth {
    /// The distance of a cell of `cost` by way of a straight and a diagonal neighbour.
    #[inline]
    fn between(straight: Self, diagonal: Self, cost: u8) -> Self {
        let (side, gain) = (f64::from(u32::from(cost) * UNIT), u32::from(cost) * LEAST_GAIN);
        // Past this slope the best point is the diagonal neighbour itself.
        let slope = straight.0.saturating_sub(diagonal.0).min(gain);
        let rise = (side * side - f64::from(slope as i32) * f64::from(slope as i32)).sqrt();
        let rise = (rise + ROUNDER).to_bits() as u32;
        Self(straight.0.min(diagonal.0.saturating_add(gain)).saturating_add(rise))
    }

    /// The lower of the legal diagonal neighbours beside straight move `axis`, and which of the two it is.
    #[inline]
    fn diagonal(ground: &Ground, all: &[Self], index: usize, axis: usize) -> (Self, usize) {
        let legal = ground.terrain.legal()[index];
        let value = |(_, step): (usize, usize)| {
            Self(all[ground.beside(index, step)].0 | u32::from(legal >> step & 1).wrapping_sub(1))
        };
        let (first, second) = (value(moves::turns(axis)[0]), value(moves::turns(axis)[1]));
        (first.min(second), usize::from(second < first))
    }

    /// The least distance that the neighbours give, and the straight move beside which it lies.
    fn best_axis(ground: &Ground, all: &[Self], index: usize) -> (Self, usize) {
        let offers = moves::each(ground.terrain.legal()[index] & 0x0f).map(|axis| {
            let (straight, diagonal) =
                (all[ground.beside(index, axis)], Self::diagonal(ground, all, index, axis).0);
            (Self::between(straight, diagonal, ground.terrain.costs()[index]), axis)
        });
        offers.min().unwrap_or((Self::UNREACHED, 0))
    }

    /// The direction from a cell that is not a goal. `None` if it is too far away for four bytes.
    pub fn heading(ground: &Ground, all: &[Self], index: usize) -> Option<u8> {
        let (distance, axis) = Self::best_axis(ground, all, index);
        let (diagonal, side) = Self::diagonal(ground, all, index, axis);
        let gain = u32::from(ground.terrain.costs()[index]) * LEAST_GAIN;
        let slope = all[ground.beside(index, axis)].0.saturating_sub(diagonal.0).min(gain);
        let lean = (slope * u32::from(FULL_LEAN) + gain / 2) / gain;
        (distance != Self::UNREACHED).then(|| heading::leaning(axis, side, lean as u8))
    }
}

impl Distance for Smooth {
    const ZERO: Self = Self(0);
    const UNREACHED: Self = Self(u32::MAX);

    #[inline]
    fn bucket(self) -> u64 {
        (self.0 >> LEAST_GAIN.ilog2()).into()
    }

    fn derive(ground: &Ground, all: &[Self], index: usize) -> Self {
        Self::best_axis(ground, all, index).0
    }

    #[inline]
    fn spread(ground: &Ground, all: &mut [Self], entry: Entry, queue: &mut Queue) {
        let index = entry.index();
        let here = all[index];
        let least = Self(here.0.saturating_add(LEAST_GAIN));
        let higher =
            (0..8).fold(0, |set, step| set | u8::from(all[ground.beside(index, step)] > least) << step);
        for step in moves::each(ground.terrain.legal()[index] & higher) {
            let next = ground.beside(index, step);
            let (straight, diagonal) = if step < 4 {
                (here, Self::diagonal(ground, all, next, step ^ 2).0)
            } else {
                let [a, b] = moves::sides(step);
                (all[ground.beside(index, a)].min(all[ground.beside(index, b)]), here)
            };
            let offer = Self::between(straight, diagonal, ground.terrain.costs()[next]);
            if offer < all[next] {
                all[next] = offer;
                queue.push(offer.bucket(), next, step);
            }
        }
    }
}

/// Where a cell relies on two neighbours, the diagonal one is the lower, so a straight move from the other finds both
/// final. A diagonal move need then offer only its own length.
///
/// Even that is needless where the straight neighbour is sure to be in an earlier bucket than the cell. On uniform
/// ground it is at most 1 above the diagonal one, and so √2 - 1 below the cell, which is more than a bucket.
impl Relax for Smooth {
    type Offers = [u32; 8];

    const BUCKET_BITS: u32 = (2 * LEAST_GAIN - UNIT).ilog2();

    #[inline]
    fn to_bits(self) -> u64 {
        self.0.into()
    }

    #[inline]
    fn survey<const UNIFORM: bool>(ground: &Ground, all: &[Self], entry: Entry) -> (u8, [u32; 8]) {
        let (index, terrain) = (entry.index(), ground.terrain);
        let (here, legal) = (u32x4::splat(all[index].0), terrain.legal()[index]);
        let [straights, diagonals]: [u32x4; 2] = cast(terrain.around(all, index).map(|distance| distance.0));

        // A straight neighbour's diagonals lead to the cells on either side of this one, and are legal when the
        // diagonals beside the move are.
        let barred = u32x4::from(BARRED[usize::from(legal >> 4)]);
        let sides = (next_lanes(straights) | barred).min(previous_lanes(straights | barred));
        if UNIFORM {
            let offers = between(here, sides, u32x4::splat(1), unit_rise);
            return (offers.simd_lt(straights).to_bitmask() as u8 & legal, cast([offers; 2]));
        }
        let [straight_costs, diagonal_costs]: [u32x4; 2] =
            cast(terrain.around(terrain.costs(), index).map(u32::from));
        let offers = between(here, sides, straight_costs, rise);
        let lowered = offers.simd_lt(straights).to_bitmask() as u8;
        let far_offers = between(u32x4::splat(u32::MAX), here, diagonal_costs, rise);
        let is_late = straight_costs.min(next_lanes(straight_costs)).simd_gt(diagonal_costs);
        let far_lowered = (far_offers.simd_lt(diagonals) & is_late).to_bitmask() as u8;
        ((lowered | far_lowered << 4) & legal, cast([offers, far_offers]))
    }

    #[inline]
    fn offer(offers: &[u32; 8], step: usize, _: u8) -> Self {
        Self(offers[step])
    }
}

/// For each set of four moves, all ones in the lanes of the others.
static BARRED: [[u32; 4]; 16] = {
    let mut table = [[0; 4]; 16];
    let mut i = 0;
    while i < 16 * 4 {
        table[i / 4][i % 4] = ((i as u32 / 4) >> (i % 4) & 1).wrapping_sub(1);
        i += 1;
    }
    table
};

#[inline]
fn next_lanes(values: u32x4) -> u32x4 {
    values.shuffle_consts::<1, 2, 3, 0>()
}

#[inline]
fn previous_lanes(values: u32x4) -> u32x4 {
    values.shuffle_consts::<3, 0, 1, 2>()
}

/// [`Smooth::between`] for four cells.
#[inline]
fn between(straight: u32x4, diagonal: u32x4, cost: u32x4, rise: impl Fn(u32x4, u32x4) -> u32x4) -> u32x4 {
    let (side, gain) = (cost << UNIT.ilog2(), cost * u32x4::splat(LEAST_GAIN));
    let slope = (straight - straight.min(diagonal)).min(gain);
    let saturating_add = |a: u32x4, b: u32x4| a.min(!b) + b;
    saturating_add(straight.min(saturating_add(diagonal, gain)), rise(side, slope))
}

/// The nearest integer to √(side² - slope²).
#[inline]
fn rise(side: u32x4, slope: u32x4) -> u32x4 {
    let lower = |side: u32x4, slope: u32x4| -> [u64; 2] {
        let [side, slope] = [side, slope].map(|lanes| f64x2::from_i32x4_lower2(cast(lanes)));
        cast(((side - slope) * (side + slope)).sqrt() + ROUNDER)
    };
    let upper = |values: u32x4| values.shuffle_consts::<2, 3, 2, 3>();
    let ([a, b], [c, d]) = (lower(side, slope), lower(upper(side), upper(slope)));
    u32x4::from([a, b, c, d].map(|bits| bits as u32))
}

/// The same for a side of one [`UNIT`], for which single precision is enough.
#[inline]
fn unit_rise(_: u32x4, slope: u32x4) -> u32x4 {
    let (slope, shift) = (cast::<_, i32x4>(slope).round_float(), f32x4::splat(8_388_608.0));
    cast((((UNIT * UNIT) as f32 - slope * slope).sqrt() + shift) ^ shift)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn four_cells_at_once_get_the_distances_of_one_at_a_time() {
        for cost in [1, 2, 7, 254] {
            for straight in [200_000, u32::MAX - 1000, u32::MAX] {
                for diagonal in (straight - u32::from(cost) * LEAST_GAIN - 3..=straight).chain([0, u32::MAX])
                {
                    let expected = u32x4::splat(Smooth::between(Smooth(straight), Smooth(diagonal), cost).0);
                    let [straight, diagonal, costs] = [straight, diagonal, cost.into()].map(u32x4::splat);
                    assert_eq!(between(straight, diagonal, costs, rise), expected);
                    assert!(cost > 1 || between(straight, diagonal, costs, unit_rise) == expected);
                }
            }
        }
    }
}
