//! The cost of the cheapest path from cell to cell, in the integer lengths of [`moves`].

use super::heading;
use super::layer::{Distance, Ground};
use super::queue::{Entry, Queue};
use super::rebuild::{RAY_BUCKETS, Relax};
use motionlab_grid::{Neighbors, moves};

/// One cell in this many is looked at, to judge how open a map is. It is a prime, so as to miss no column.
const SAMPLE_GAP: usize = 61;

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

impl Relax for Exact {
    /// The cell's own distance.
    type Offers = u64;

    const BUCKET_BITS: u32 = moves::STRAIGHT.ilog2();

    #[inline]
    fn to_bits(self) -> u64 {
        self.0
    }

    #[inline]
    fn survey<const UNIFORM: bool>(ground: &Ground, all: &[Self], entry: Entry) -> (u8, u64) {
        let (index, costs) = (entry.index(), ground.terrain.costs());
        let (here, legal) = (all[index].0, ground.terrain.legal()[index]);
        if UNIFORM || ground.terrain.is_level(index) {
            // With four neighbours no move can be left out.
            let onward = moves::ONWARD[entry.arrival()][usize::from(legal)];
            return (if ground.neighbors == Neighbors::Eight { onward } else { legal & 0x0f }, here);
        }
        let (all, costs) = (ground.terrain.around(all, index), ground.terrain.around(costs, index));
        let lowers = |step: usize| Self::offer(&here, step, costs[step]) < all[step];
        (
            (0..8).fold(0, |set, step| set | u8::from(lowers(step)) << step)
                & legal
                & ground.neighbors.moves(),
            here,
        )
    }

    #[inline]
    fn offer(here: &u64, step: usize, cost: u8) -> Self {
        Self(here + u64::from(cost) * moves::length(step))
    }

    /// Among many obstacles most rays would be short, and not worth the mispredicted branch that ends each.
    fn suits_rays(ground: &Ground) -> bool {
        let legal = ground.terrain.legal();
        let open = || (0..legal.len()).step_by(SAMPLE_GAP).filter(|&index| legal[index] != 0);
        let clear = open().filter(|&index| ground.terrain.is_level(index));
        ground.neighbors == Neighbors::Eight && 3 * clear.count() > 2 * open().count()
    }

    /// These are the jumps of canonical Dijkstra (Sturtevant and Rabin). A ray may run ahead of a cheaper path, which
    /// then lowers its cells again, so its length is bounded.
    #[inline]
    fn cast_ray<const UNIFORM: bool>(
        ground: &Ground,
        all: &mut [Self],
        mut next: usize,
        step: usize,
        mut offer: Self,
    ) -> (usize, Self) {
        let (legal, offset) = (&ground.terrain.legal()[..all.len()], ground.offsets[step]);
        let length = if UNIFORM { 1 } else { u64::from(ground.terrain.costs()[next]) } * moves::STRAIGHT;
        let end = Self(offer.0 + if step < 4 { RAY_BUCKETS << Self::BUCKET_BITS } else { 0 });
        while offer < end
            && offer < all[next]
            && if UNIFORM { legal[next] == 0xff } else { ground.terrain.is_level(next) }
        {
            all[next] = offer;
            (next, offer) = (next.wrapping_add(offset), Self(offer.0 + length));
        }
        (next, offer)
    }
}
