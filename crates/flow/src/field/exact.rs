//! The cost of the cheapest path from cell to cell, in the integer lengths of [`moves`].

use super::heading;
use super::layer::{Distance, Ground};
use super::queue::{Entry, Queue};
use motionlab_grid::moves;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Exact(pub(super) u64);

impl Exact {
    pub fn in_cells(self) -> f64 {
        if self == Self::UNREACHED { f64::INFINITY } else { moves::in_cells(self.0) }
    }

    #[inline]
    pub fn roughly(self) -> f32 {
        self.0 as i64 as f32 / moves::STRAIGHT as f32
    }

    /// The heading of a cell that is not a wall.
    #[inline]
    pub fn heading(ground: &Ground, all: &[Self], index: usize) -> u8 {
        match all[index] {
            Self::ZERO => heading::GOAL,
            Self::UNREACHED => heading::LOST,
            _ => Self::best_move(ground, all, index).1.map_or(heading::LOST, heading::of_step),
        }
    }

    /// The cheapest move from a cell, and the cost by way of it. Among equals a straight move wins.
    #[inline]
    pub fn best_move(ground: &Ground, all: &[Self], index: usize) -> (Self, Option<usize>) {
        let cost = u64::from(ground.terrain.costs()[index]);
        let legal = ground.terrain.legal()[index] & ground.neighbors.moves();
        // With the move in the low bits one minimum finds both, and an illegal move is all ones.
        let best = (0..8).fold(u64::MAX, |best, step| {
            let offer = (all[ground.beside(index, step)].0 + cost * moves::length(step)) << 3 | step as u64;
            best.min(offer | u64::from(legal >> step & 1).wrapping_sub(1))
        });
        if Self(best >> 3) < Self::UNREACHED {
            (Self(best >> 3), Some(best as usize & 7))
        } else {
            (Self::UNREACHED, None)
        }
    }
}

impl Distance for Exact {
    const ZERO: Self = Self(0);
    const UNREACHED: Self = Self(1 << 60);

    #[inline]
    fn bucket(self) -> u64 {
        self.0 >> moves::STRAIGHT.ilog2()
    }

    fn derive(ground: &Ground, all: &[Self], index: usize) -> Self {
        Self::best_move(ground, all, index).0
    }

    #[inline]
    fn spread(ground: &Ground, all: &mut [Self], entry: Entry, queue: &mut Queue) {
        let (index, terrain) = (entry.index(), ground.terrain);
        let here = all[index].0;
        for step in moves::each(terrain.onward(index, entry.arrival(), ground.neighbors)) {
            let next = ground.beside(index, step);
            let offer = Self(here + u64::from(terrain.costs()[next]) * moves::length(step));
            if offer < all[next] {
                all[next] = offer;
                queue.push(offer.bucket(), next, step);
            }
        }
    }
}
