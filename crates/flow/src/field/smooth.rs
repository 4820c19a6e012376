//! Distances along any angle, by fast marching on Tsitsiklis's eight-neighbour stencil.
//!
//! A cell may head for any point between a straight neighbour and a diagonal one next to it, where the distance
//! is interpolated. Only legal moves take part, so no direction leads into a wall.

use super::heading::{self, FULL_LEAN};
use super::layer::{Distance, Ground};
use super::queue::{Entry, Queue};
use motionlab_grid::moves;
use std::f64::consts::FRAC_1_SQRT_2;

/// The distance across a cell of cost 1. Four bytes then reach about four million.
const UNIT: u32 = 1024;
/// No cell of cost 1 is nearer than this to a neighbour that it relies on.
const LEAST_GAIN: u32 = (UNIT as f64 * FRAC_1_SQRT_2) as u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Smooth(u32);

impl Smooth {
    /// The distance of a cell of `cost` by way of a straight and a diagonal neighbour.
    #[inline]
    fn between(straight: Self, diagonal: Self, cost: u8) -> Self {
        let (side, gain) = (f64::from(u32::from(cost) * UNIT), u32::from(cost) * LEAST_GAIN);
        // Past this slope the best point is the diagonal neighbour itself.
        let slope = straight.0.saturating_sub(diagonal.0).min(gain);
        let rise = (side * side - f64::from(slope) * f64::from(slope)).sqrt() + 0.5;
        Self(straight.0.min(diagonal.0.saturating_add(gain)).saturating_add(rise as i32 as u32))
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
