//! The distance from every cell to the nearest goal in any metric, and its repair.

use super::heading;
use super::queue::{Entry, Queue};
use motionlab_grid::{Neighbors, Terrain};
use std::sync::atomic::AtomicU8;

/// The ground as a wave sees it.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub terrain: &'a Terrain,
    pub neighbors: Neighbors,
    pub offsets: [usize; 8],
}

impl<'a> Ground<'a> {
    pub fn new(terrain: &'a Terrain, neighbors: Neighbors) -> Self {
        Self { terrain, neighbors, offsets: terrain.offsets() }
    }

    #[inline]
    pub fn beside(&self, index: usize, step: usize) -> usize {
        index.wrapping_add(self.offsets[step])
    }
}

/// A distance, with the rule that derives it from a cell's neighbours.
///
/// The rule must be monotone, and give at least a bucket more than any neighbour that it relies on. Then it has
/// one fixed point, which is why a repair gives the same bits as a rebuild.
pub trait Distance: Copy + Ord {
    const ZERO: Self;
    const UNREACHED: Self;

    fn bucket(self) -> u64;

    /// What the neighbours give a cell.
    fn derive(ground: &Ground, all: &[Self], index: usize) -> Self;

    /// Lowers and queues the neighbours of a cell whose distance is final.
    fn spread(ground: &Ground, all: &mut [Self], entry: Entry, queue: &mut Queue);
}

/// What has happened to a field since it was last right.
pub struct Damage {
    /// The cells whose cost changed, or that became or ceased to be goals.
    pub changed: Vec<usize>,
    /// Those that ceased to be goals.
    pub old_goals: Vec<usize>,
    /// Goals on open ground, which include all new ones.
    pub goals: Vec<usize>,
}

/// A distance for each cell.
#[derive(Clone, Debug)]
pub struct Layer<D>(pub Vec<D>);

impl<D: Distance> Layer<D> {
    /// Forgets the distances that have lost their support, then floods from the edge of that hole (after
    /// Ramalingam and Reps). Marks in `stale` each cell near one that changed.
    ///
    /// Returns false, and needs a rebuild, if the hole grows so large that a rebuild is quicker.
    pub fn repair(&mut self, ground: &Ground, damage: &Damage, stale: &mut [AtomicU8]) -> bool {
        let (all, terrain) = (&mut self.0[..], ground.terrain);
        let is_open = |index: &usize| terrain.costs()[*index] != motionlab_grid::WALL;
        // A wall also decides the diagonals that pass it, so its neighbours are in doubt too.
        let mut hole = damage.changed.clone();
        hole.extend(
            damage
                .changed
                .iter()
                .flat_map(|&index| (0..8).map(move |step| ground.beside(index, step)))
                .filter(is_open),
        );
        let limit = hole.len() + 256 + terrain.open_cells() / 32;
        let mut doubts = hole.clone();
        for &index in &damage.old_goals {
            all[index] = D::UNREACHED;
        }
        while let Some(index) = doubts.pop() {
            let old = all[index];
            if old == D::UNREACHED
                || (old == D::ZERO && is_open(&index))
                || D::derive(ground, all, index) <= old
            {
                continue;
            }
            if hole.len() == limit {
                return false;
            }
            all[index] = D::UNREACHED;
            hole.push(index);
            let around =
                motionlab_grid::moves::each(terrain.legal()[index]).map(|step| ground.beside(index, step));
            doubts.extend(around.filter(|&next| all[next] > old && all[next] != D::UNREACHED));
        }
        let mut queue = Queue::new();
        let derived: Vec<_> = hole.iter().map(|&index| D::derive(ground, all, index)).collect();
        for (&index, distance) in hole.iter().zip(derived) {
            mark_around(stale, index, terrain.stride());
            if distance < all[index] {
                all[index] = distance;
                queue.seed(distance.bucket(), index);
            }
        }
        self.flood(ground, &damage.goals, queue, stale);
        true
    }

    /// Dijkstra's algorithm, from `goals` and from what is already in `queue`.
    #[inline(never)]
    fn flood(&mut self, ground: &Ground, goals: &[usize], mut queue: Queue, stale: &mut [AtomicU8]) {
        let all = &mut self.0[..];
        for &goal in goals {
            if std::mem::replace(&mut all[goal], D::ZERO) != D::ZERO {
                queue.seed(0, goal);
            }
        }
        let mut batch = Vec::new();
        while let Some(bucket) = queue.pop(&mut batch) {
            for &entry in &batch {
                // An entry is out of date if its cell has since been lowered into an earlier bucket.
                if all[entry.index()].bucket() == bucket {
                    D::spread(ground, all, entry, &mut queue);
                }
            }
            batch.iter().for_each(|entry| mark_around(stale, entry.index(), ground.terrain.stride()));
        }
    }
}

fn mark_around(headings: &mut [AtomicU8], index: usize, stride: usize) {
    for middle in [index - stride, index, index + stride] {
        heading::fill(&mut headings[middle - 1..middle + 2], heading::UNKNOWN);
    }
}
