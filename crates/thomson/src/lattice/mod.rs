//! Triangular lattices on the sphere with twelve disclinations, listed from the least strained on.
//!
//! There are far too many to list in full. A best-first search spreads from the regular nets, a little further
//! with each net that is asked for.

mod eisenstein;
mod net;

use eisenstein::Eisenstein;
use glam::DVec3;
use motionlab_base::parallel;
use net::{Icosahedron, Move, Net};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

/// The most points that a net may have too many.
const MAX_SURPLUS: usize = 8;
/// What each of them adds to its strain.
const VACANCY: f32 = 0.03;
/// The search also passes through nets whose counts are out of range. This, times the square of how far, is
/// added to their strain.
const MISCOUNT: f32 = 0.02;
/// A net that costs this much more than the one that it was reached from is left for another to reach.
const MAX_RISE: f32 = 0.6;
/// How many nets are expanded at once, whatever the number of threads.
const BATCH: usize = 4;
/// How many batches the search expands for each net that it gives. A good net can lie behind bad ones, so the search
/// hurries until it has expanded `SURVEY` nets, and it stops at `MOST`.
const PACE: (usize, usize) = (10, 1);
const SURVEY: usize = 2000;
const MOST: usize = 6000;
/// Costs are rounded to this, so that they can be sorted.
const COST_UNIT: f32 = 1e-5;

/// A net, as the index of an expanded one and of a move from it. The cheapest sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    cost: i32,
    from: u16,
    by: Option<u8>,
}

#[derive(Clone, Debug, Default)]
struct Queue {
    entries: BinaryHeap<Reverse<Entry>>,
    /// The fingerprints of the nets that have left it.
    taken: HashSet<u64>,
}

/// Which nets to choose from.
#[derive(Clone, Copy, Debug)]
pub enum Fit {
    /// Those of exactly `n` points.
    Exact,
    /// Those of a few more.
    Surplus,
}

/// The queue of the nets to expand. Each [`Fit`] has one before it.
const OPEN: usize = 2;

/// The nets of about `n` points.
#[derive(Clone, Debug)]
pub struct Lattices {
    n: usize,
    shape: Icosahedron,
    moves: Vec<Move>,
    nets: Vec<Net>,
    queues: [Queue; 3],
}

impl Lattices {
    pub fn new(n: usize) -> Self {
        let shape = Icosahedron::new();
        let mut lattices = Self { n, moves: shape.moves(), shape, nets: vec![], queues: Default::default() };
        // A regular net has 10 (h² + hk + k²) + 2 points.
        for h in 1..=(n / 10).isqrt() as i32 + 1 {
            for k in 0..=h {
                lattices.nets.push(Net::regular(Eisenstein(h, k)));
                if let Some(found) = lattices.judge(lattices.nets.len() as u16 - 1, None, f32::INFINITY) {
                    lattices.queue(found);
                }
            }
        }
        lattices
    }

    /// The points of the best net that has not been given yet. The twelve disclinations come first.
    pub fn next(&mut self, fit: Fit) -> Option<Vec<DVec3>> {
        for _ in 1..if self.nets.len() < SURVEY { PACE.0 } else { PACE.1 } {
            self.expand();
        }
        loop {
            let has_grown = self.expand();
            match self.take(fit as usize) {
                Some((net, _)) => return Some(net.points(&self.shape)),
                None if has_grown => {}
                None => return None,
            }
        }
    }

    /// How many nets the search has expanded.
    pub fn expanded(&self) -> usize {
        self.nets.len()
    }

    fn net(&self, from: u16, by: Option<u8>) -> Net {
        let net = self.nets[usize::from(from)];
        by.map_or(net, |by| net.moved(&self.moves[usize::from(by)]))
    }

    fn take(&mut self, queue: usize) -> Option<(Net, f32)> {
        loop {
            let Reverse(Entry { cost, from, by }) = self.queues[queue].entries.pop()?;
            let net = self.net(from, by);
            if self.queues[queue].taken.insert(net.fingerprint(&self.shape)) {
                return Some((net, cost as f32 * COST_UNIT));
            }
        }
    }

    /// Queues the neighbours of the cheapest open nets. Returns false when the search is over.
    fn expand(&mut self) -> bool {
        let mut batch = vec![];
        while batch.len() < BATCH
            && self.nets.len() < MOST
            && let Some((net, cost)) = self.take(OPEN)
        {
            batch.push((self.nets.len() as u16, cost + MAX_RISE, Vec::with_capacity(self.moves.len())));
            self.nets.push(net);
        }
        parallel::for_each(&mut batch, |(from, limit, found)| {
            found.extend((0..self.moves.len() as u8).filter_map(|by| self.judge(*from, Some(by), *limit)));
        });
        batch.iter().flat_map(|(_, _, found)| found).for_each(|&found| self.queue(found));
        !batch.is_empty()
    }

    /// The entry of a net that costs less than the limit, and how it fits, if it does.
    fn judge(&self, from: u16, by: Option<u8>, limit: f32) -> Option<(Entry, Option<Fit>)> {
        let net = self.net(from, by);
        let count = net.count(&self.shape)?;
        let usable = count.clamp(self.n, self.n + MAX_SURPLUS);
        let (surplus, miscount) = ((usable - self.n) as f32, count.abs_diff(usable) as f32);
        let penalty = VACANCY * surplus + MISCOUNT * miscount * miscount;
        if penalty >= limit {
            return None;
        }
        let cost = net.strain(&self.shape) + penalty;
        let fit = (count == usable).then_some(if count == self.n { Fit::Exact } else { Fit::Surplus });
        (cost < limit).then_some((Entry { cost: (cost / COST_UNIT) as i32, from, by }, fit))
    }

    fn queue(&mut self, (entry, fit): (Entry, Option<Fit>)) {
        self.queues[OPEN].entries.push(Reverse(entry));
        if let Some(fit) = fit {
            self.queues[fit as usize].entries.push(Reverse(entry));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{hull_edges, spacing};

    #[test]
    fn nets_have_the_count_that_was_asked_for_and_no_two_points_near_each_other() {
        for n in (121..400).step_by(31).chain([2000]) {
            let mut lattices = Lattices::new(n);
            for (fit, counts) in [(Fit::Exact, n..=n), (Fit::Surplus, n + 1..=n + MAX_SURPLUS)] {
                let points = lattices.next(fit).unwrap();
                assert!(counts.contains(&points.len()), "{n}");
                for (i, a) in points.iter().enumerate() {
                    assert!(points[..i].iter().all(|b| a.distance(*b) > 0.4 * spacing(n)), "{n}");
                }
            }
        }
    }

    #[test]
    fn only_the_corners_of_a_regular_net_have_five_neighbours() {
        let points = Net::regular(Eisenstein(4, 2)).points(&Icosahedron::new());
        let mut neighbours = vec![0; points.len()];
        hull_edges(&points).unwrap().into_iter().flatten().for_each(|end| neighbours[end as usize] += 1);
        assert_eq!(neighbours, [vec![5; 12], vec![6; 270]].concat());
    }

    #[test]
    fn every_move_leaves_every_face_closed() {
        let shape = Icosahedron::new();
        for changes in shape.moves() {
            let Net(edges) = Net::regular(Eisenstein(3, 1)).moved(&changes);
            for (_, [a, b, c]) in &shape.faces {
                assert_eq!(edges[*a] + edges[*b].turned(2) + edges[*c].turned(4), Eisenstein(0, 0));
            }
        }
    }
}
