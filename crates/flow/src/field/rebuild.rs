//! Builds a layer from nothing, by Dijkstra's algorithm with no branch that depends on the map.
//!
//! Which moves a cell tries, and which of them lower a neighbour, cannot be predicted. So each batch of cells goes
//! through three short loops, which list the moves, make them, and queue the cells that they lower. A repair and
//! a gradual wave go a cell at a time, and reach the same distances.

use super::layer::{Distance, Ground, Layer};
use super::queue::{Entry, Queue};
use wide::bytemuck::cast;
use wide::u32x4;

/// The most cells in a batch.
const BATCH: usize = 64;
/// The most moves that they can try.
const MOVES: usize = 8 * BATCH;

/// The moves in each set, packed to the front.
static PACKED: [[u32; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut i = 0;
    while i < 256 * 8 {
        let (set, step) = (i / 8, i % 8);
        table[set][(set % (1 << step)).count_ones() as usize] = step as u32;
        i += 1;
    }
    table
};

/// The most buckets by which a ray may run ahead, besides its first move and its last.
pub const RAY_BUCKETS: u64 = 32;
/// The size of the queue's ring, on uniform ground and on any. No move or ray spans more buckets.
const RINGS: [usize; 2] = [64, 2048];

/// A distance whose rule is taken apart into single moves. With `UNIFORM`, all open cells cost 1.
pub trait Relax: Distance {
    /// What a cell has worked out for its moves.
    type Offers: Copy + Default;

    /// A bucket is this many low bits of a distance.
    const BUCKET_BITS: u32;

    fn to_bits(self) -> u64;

    /// The moves that may lower a neighbour of a cell whose distance is final.
    fn survey<const UNIFORM: bool>(ground: &Ground, all: &[Self], entry: Entry) -> (u8, Self::Offers);

    /// What one of those moves offers the neighbour, which has this `cost`.
    fn offer(offers: &Self::Offers, step: usize, cost: u8) -> Self;

    /// Whether [`cast_ray`](Self::cast_ray) pays on this ground. It changes no distance.
    fn suits_rays(_: &Ground) -> bool {
        false
    }

    /// A move may go on at once, as a ray over cells that would each only repeat it. This sets
    /// their distances, and returns the cell at the end and what it is offered.
    #[inline]
    fn cast_ray<const UNIFORM: bool>(
        _: &Ground,
        _: &mut [Self],
        next: usize,
        _step: usize,
        offer: Self,
    ) -> (usize, Self) {
        (next, offer)
    }
}

impl<D: Relax> Layer<D> {
    pub fn rebuild(&mut self, ground: &Ground, goals: &[usize]) {
        self.0.clear();
        self.0.resize(ground.terrain.costs().len(), D::UNREACHED);
        if ground.terrain.is_uniform() && ground.terrain.cheapest() == 1 {
            flood::<D, true, { RINGS[0] }>(ground, &mut self.0, goals);
        } else {
            flood::<D, false, { RINGS[1] }>(ground, &mut self.0, goals);
        }
    }
}

fn flood<D: Relax, const UNIFORM: bool, const RING: usize>(ground: &Ground, all: &mut [D], goals: &[usize]) {
    let (mut queue, mut cells) = (Queue::<RING>::new(), Vec::new());
    for &goal in goals {
        if std::mem::replace(&mut all[goal], D::ZERO) != D::ZERO {
            queue.seed(0, goal);
        }
    }
    let casts_rays = D::suits_rays(ground);
    let relax = if casts_rays { Batch::relax::<UNIFORM, true> } else { Batch::relax::<UNIFORM, false> };
    let mut batch = Batch::<D> {
        moves: [0; _],
        len: 0,
        cells: [Default::default(); _],
        lowered: [Default::default(); _],
    };
    while let Some(bucket) = queue.pop(&mut cells) {
        if !UNIFORM {
            keep_due(&mut cells, all, bucket << D::BUCKET_BITS);
        }
        for cells in cells.chunks(BATCH) {
            batch.list::<UNIFORM>(ground, all, cells);
            queue.extend(relax(&mut batch, ground, all));
        }
    }
}

/// Drops the cells that have since been lowered below `least`, into an earlier bucket. They would do no harm, and on
/// uniform ground are too few to look for.
#[inline(never)]
fn keep_due<D: Relax>(cells: &mut Vec<Entry>, all: &[D], least: u64) {
    let (entries, mut kept) = (&mut cells[..], 0);
    for i in 0..entries.len() {
        let entry = entries[i];
        entries[kept] = entry;
        kept += usize::from(all[entry.index()].to_bits() >= least);
    }
    cells.truncate(kept);
}

/// The moves of some cells of one bucket.
struct Batch<D: Relax> {
    /// For each move, eight times the number of its cell in the batch, plus its step.
    moves: [u32; MOVES + 8],
    len: usize,
    /// The index of each cell, and its offers.
    cells: [(usize, D::Offers); BATCH],
    lowered: [(u32, Entry); MOVES],
}

impl<D: Relax> Batch<D> {
    #[inline(never)]
    fn list<const UNIFORM: bool>(&mut self, ground: &Ground, all: &[D], cells: &[Entry]) {
        let mut len = 0;
        for (number, (&entry, cell)) in (0..).zip(cells.iter().zip(&mut self.cells)) {
            let (set, offers) = D::survey::<UNIFORM>(ground, all, entry);
            *cell = (entry.index(), offers);
            let (steps, number): ([u32x4; 2], _) = (cast(PACKED[usize::from(set)]), u32x4::splat(8 * number));
            let places = self.moves[len % MOVES..][..8].as_chunks_mut().0;
            (places[0], places[1]) = ((steps[0] | number).to_array(), (steps[1] | number).to_array());
            len += set.count_ones() as usize;
        }
        self.len = len;
    }

    /// Makes the moves, and returns the bucket and the entry of each cell that one lowers.
    #[inline(never)]
    fn relax<const UNIFORM: bool, const RAYS: bool>(
        &mut self,
        ground: &Ground,
        all: &mut [D],
    ) -> &[(u32, Entry)] {
        let (costs, mut len) = (&ground.terrain.costs()[..all.len()], 0);
        for &made in &self.moves[..self.len] {
            let ((index, offers), step) = (&self.cells[made as usize / 8 % BATCH], made as usize % 8);
            let next = ground.beside(*index, step);
            let offer = D::offer(offers, step, if UNIFORM { 1 } else { costs[next] });
            let (next, offer) =
                if RAYS { D::cast_ray::<UNIFORM>(ground, all, next, step, offer) } else { (next, offer) };
            let old = all[next];
            all[next] = old.min(offer);
            self.lowered[len % MOVES] = ((offer.to_bits() >> D::BUCKET_BITS) as u32, Entry::new(next, step));
            len += usize::from(offer < old);
        }
        &self.lowered[..len]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::field::{exact::Exact, smooth::Smooth};
    use motionlab_base::Random;
    use motionlab_grid::{Cell, Grid, Neighbors, Terrain, WALL};
    use std::fmt::Debug;

    /// A rule has one fixed point, so distances that every cell agrees with are the right ones.
    fn check<D: Relax + Debug>(ground: &Ground, goals: &[usize], round: usize) {
        let mut layer = Layer::<D>(Vec::new());
        layer.rebuild(ground, goals);
        for (index, &distance) in layer.0.iter().enumerate() {
            let expected = match ground.terrain.costs()[index] {
                WALL => D::UNREACHED,
                _ if goals.contains(&index) => D::ZERO,
                _ => D::derive(ground, &layer.0, index),
            };
            assert_eq!(distance, expected, "round {round}, {:?}", ground.terrain.cell(index));
        }
    }

    #[test]
    fn every_cell_has_the_distance_that_its_neighbours_give() {
        let (mut random, mut with_rays) = (Random::new(1), [0; 2]);
        for round in 0..400 {
            let [width, height] = [0; 2].map(|_| 1 + random.below(100));
            let palette: &[u8] =
                [&[1, WALL][..], &[1, 2, 5, WALL], &[254, 1, 253, WALL], &[7, WALL], &[1, 254]][round % 5];
            let mut grid = Grid::from_costs(width, height, vec![palette[0]; width * height]).unwrap();
            let cell =
                |random: &mut Random| Cell::new(random.below(width) as i32, random.below(height) as i32);
            // A few large patches leave room for rays, and many small ones leave none.
            let (patches, size) = [(6, 30), (30, 4), (width * height / 3, 1)][round % 3];
            for _ in 0..patches {
                let corner = cell(&mut random);
                let opposite = corner.offset(random.below(size) as i32, random.below(size) as i32);
                grid.fill(corner, opposite, palette[random.below(palette.len())]);
            }
            let terrain = Terrain::new(&grid, 1).unwrap();
            let mut goals: Vec<_> = (0..1 + round % 4).map(|_| terrain.index(cell(&mut random))).collect();
            goals.retain(|&goal| terrain.costs()[goal] != WALL);
            let ground =
                Ground::new(&terrain, if round % 7 == 0 { Neighbors::Four } else { Neighbors::Eight });
            with_rays[usize::from(terrain.is_uniform())] += usize::from(Exact::suits_rays(&ground));
            check::<Exact>(&ground, &goals, round);
            check::<Smooth>(&ground, &goals, round);
        }
        assert!(with_rays.iter().all(|&rounds| rounds > 30), "{with_rays:?}");
    }
}
