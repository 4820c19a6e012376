//! Finds the near pairs of a sorted crowd, by a sweep along each row of bins.
//!
//! A bin is as wide as the reach and several times as high, so a row is a strip, sorted from left to right. Most
//! pairs lie within a strip, a few slots apart, and four agents are tested against their successors with no gather.
//! Only those at a strip's lower edge also look up a run of slots in the next strip.

use super::bins::{Bins, MIN_SIDE, Spacing};
use super::columns::LANES;
use super::edge::Edge;
use super::lanes::store;
use super::steer::Bodies;
use super::step::Extremes;
use super::sweep::{STRIDE, Sweep};
use std::ops::Range;

/// Agents notice each other within this multiple of the distance at which they touch.
pub const NOTICE: f32 = 1.25;
/// A bin is this much wider than the reach, which covers the rounding at the far side of the largest grid.
const SLACK: f32 = 1.04;
/// The least and the most height of a strip, in widths of a bin. Lower strips suit more agents to a bin.
const HEIGHTS: [f32; 2] = [2.0, 8.0];
/// The most successors that an agent is tested against, for each width in the height, if all are of one size.
const CANDIDATES: f32 = 8.0;
/// The same for any sizes and heights.
pub const MAX_LIMIT: usize = 384;
/// Agents are swept this many at a time, which keeps them in the nearest cache.
pub const CHUNK: usize = 1024;
/// The most pairs in one report.
pub const ROOM: usize = 2048;

/// The slots of four pairs at a time. Unused lanes pair the slot after the last agent with itself.
#[derive(Clone, Copy)]
pub struct Pairs<'a>([&'a [[u32; LANES]]; 2]);

impl Pairs<'_> {
    #[inline]
    pub fn slots(self) -> impl Iterator<Item = [[u32; LANES]; 2]> {
        self.0[0].iter().zip(self.0[1]).map(|(&a, &b)| [a, b])
    }

    /// The same pairs, at most `len` fours at a time.
    pub fn batches(self, len: usize) -> impl Iterator<Item = Self> {
        self.0[0].chunks(len).zip(self.0[1].chunks(len)).map(|(a, b)| Self([a, b]))
    }
}

/// How a crowd is searched.
#[derive(Clone, Copy)]
pub struct Search {
    pub spacing: Spacing,
    pub has_mixed_sizes: bool,
    pub reach: f32,
    /// The most successors that an agent is tested against, which bounds the work in a heap of agents.
    pub limit: usize,
}

impl Search {
    pub fn new(extremes: Extremes) -> Self {
        // Bins are sized for the largest agent, so they hold more of the smaller ones.
        let (reach, ratio) = (2.0 * NOTICE * extremes.largest, extremes.size_ratio());
        let (width, height) = (SLACK * reach.max(MIN_SIDE), (HEIGHTS[1] / ratio.sqrt()).max(HEIGHTS[0]));
        Self {
            spacing: Spacing { width, height: height * width, rows: 3 },
            has_mixed_sizes: extremes.smallest < extremes.largest,
            reach,
            limit: ((CANDIDATES * height * ratio) as usize).min(MAX_LIMIT).next_multiple_of(STRIDE),
        }
    }

    /// Reports once each pair of agents that notice each other, if either is in the slots `own`. It may report a
    /// few other pairs too. Returns a measure of the work.
    pub fn pairs(
        self,
        bins: &Bins,
        bodies: Bodies,
        own: Range<usize>,
        report: &mut dyn FnMut(Pairs),
    ) -> usize {
        let mut found =
            Found { slots: [[0; _]; 2], len: 0, count: bodies.x.len() - LANES, reported: 0, report };
        let (layout, keyer) = (bins.layout, bins.layout.keyer());
        let [x, y] = [bodies.x, bodies.y].map(|column| column[own.start].into());
        let first_key = keyer.keys(x, keyer.rows(y)).to_array()[0] as usize;
        // Earlier slots may have successors here.
        let first = bins.slots(first_key - 1..first_key).start.max(own.start.saturating_sub(self.limit));
        let (mut sweep, mut edge) =
            (Sweep::new(self, CHUNK.min(own.end - first)), Edge::new(self, bins, bodies));
        for start in (first..own.end).step_by(CHUNK) {
            let end = own.end.min(start + CHUNK);
            sweep.run(layout, bodies, start..end, &mut found);
            edge.look_down(start.max(own.start)..end, &mut found);
        }
        // The strip above the first one here lies outside these slots: before them, or after them where the table wraps.
        if own.len() < found.count {
            let columns = layout.columns as usize;
            let end = bins.slots(0..bins.count().min(first_key.max(columns) + columns + 2)).end.min(own.end);
            for start in (own.start..end).step_by(CHUNK) {
                edge.look_up(start..end.min(start + CHUNK), &own, &mut found);
            }
        }
        found.flush();
        // The work includes candidates that are not near, since they take time too.
        found.reported + own.len() * (self.limit / 128)
    }
}

/// Gathers pairs, and reports them in batches.
pub struct Found<'a> {
    pub slots: [[u32; ROOM + LANES]; 2],
    pub len: usize,
    /// The number of agents.
    pub count: usize,
    reported: usize,
    report: &'a mut dyn FnMut(Pairs),
}

impl Found<'_> {
    /// Makes room for half of [`ROOM`].
    #[inline]
    pub fn make_room(&mut self) {
        if self.len > ROOM / 2 {
            self.flush();
        }
    }

    #[inline(never)]
    fn flush(&mut self) {
        let Self { slots, len, count, .. } = self;
        slots.iter_mut().for_each(|slots| store(slots, *len, [*count as u32; LANES]));
        (self.report)(Pairs(slots.each_ref().map(|slots| &slots.as_chunks().0[..len.div_ceil(LANES)])));
        self.reported += std::mem::take(len);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::crowd::columns::Columns;
    use motionlab_base::Random;

    #[test]
    fn each_part_is_told_once_of_each_near_pair_that_it_has_a_share_in() {
        let mut random = Random::new(1);
        for round in 0..300 {
            let area = [1 + random.below(40), 1 + random.below(40)];
            // A crowd in the far corner of the largest grid has the coarsest coordinates.
            let corner = [0, 0, motionlab_grid::MAX_SIDE - 40][round % 3];
            let radii = [[0.25, 0.25], [0.02, 0.02], [0.05, 0.05], [0.1, 1.5], [9.0, 9.0]][round % 5];
            let (mut agents, mut bins) = (Columns::default(), Bins::default());
            agents.resize(1 + random.below(if round % 25 == 0 { 3000 } else { 300 }));
            let count = agents.count;
            for slot in 0..count {
                agents.place(
                    slot,
                    area.map(|side| corner as f32 + random.between(0.0, side as f64 - 0.01) as f32),
                );
                agents.radius.floats_mut()[slot] = radii[slot % 2];
            }
            let mut extremes = Extremes::default();
            [extremes.smallest, extremes.largest] = radii;
            let search = Search { limit: MAX_LIMIT, ..Search::new(extremes) };
            bins.sort(&mut agents, search.spacing, area.map(|side| corner + side));

            let [x, y, radius, speed] =
                [&agents.x, &agents.y, &agents.radius, &agents.speed].map(|column| column.floats());
            let bodies = Bodies { x, y, radius, speed, state: &agents.state.0 };
            let is_near = |&(a, b): &(usize, usize)| {
                let (dx, dy, reach) = (x[a] - x[b], y[a] - y[b], NOTICE * (radius[a] + radius[b]));
                dx * dx + dy * dy < reach * reach
            };
            let near: Vec<_> =
                (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b))).filter(is_near).collect();
            let length = 1 + random.below(count + count / 2);
            for own in (0..count).step_by(length).map(|first| first..count.min(first + length)) {
                let is_shared = |(a, b): &(usize, usize)| own.contains(a) || own.contains(b);
                let mut found = Vec::new();
                search.pairs(&bins, bodies, own.clone(), &mut |pairs| {
                    let all = pairs.slots().flat_map(|[a, b]| a.into_iter().zip(b));
                    found.extend(
                        all.map(|(a, b)| (a.min(b) as usize, a.max(b) as usize))
                            .filter(|pair| is_shared(pair) && is_near(pair)),
                    );
                });
                found.sort_unstable();
                assert!(
                    found.into_iter().eq(near.iter().copied().filter(is_shared)),
                    "round {round}, {own:?}"
                );
            }
        }
    }
}
