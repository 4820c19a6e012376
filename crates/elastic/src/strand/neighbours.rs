//! A Verlet list of the pieces near one link. It reaches past the cutoff by a skin, so that most steps need no search.

use crate::geometry::{Bounds, Segment, max, min};
use crate::scene::{Probe, Survey};
use crate::space::{Piece, Space};

/// A link keeps only its nearest pieces, which bounds the cost of a step beside a fine mesh.
pub const CAPACITY: usize = 16;
/// The skin, as a multiple of the cutoff.
const SKIN: f64 = 2.0;

#[derive(Clone, Copy, Debug)]
pub struct Neighbours {
    /// The link and the pieces have come no more than this much closer since the search.
    pub drift: f64,
    /// At the search, every piece left out was at least this far away.
    pub(super) horizon: f64,
    pub count: usize,
    pub pieces: [u32; CAPACITY],
    /// Each of these, minus the drift, is a lower bound of the gap to its piece.
    pub gaps: [f64; CAPACITY],
}

impl Neighbours {
    pub const UNKNOWN: Self =
        Self { drift: f64::INFINITY, horizon: 0.0, count: 0, pieces: [0; CAPACITY], gaps: [0.0; CAPACITY] };

    /// Every piece nearer than this is listed.
    pub fn known(&self) -> f64 {
        self.horizon - self.drift
    }

    pub fn is_stale<V: Space>(&self, cutoff: f64) -> bool {
        let known = self.known();
        // A full list is kept for longer, because a new one would not reach the cutoff either. In 3D it is
        // renewed sooner, or the listed patch of a mesh would act as a bump that the band slides off.
        let kept = if V::AXES == 2 { 0.5 } else { 0.97 };
        known < cutoff && (known <= kept * self.horizon || self.count < CAPACITY)
    }

    pub fn search<V: Space>(&mut self, survey: &mut Survey<'_, V>, from: V, to: V, cutoff: f64) {
        let (segment, pieces) = (Segment::new(from, to), &survey.scene.pieces);
        (self.drift, self.horizon, self.count) = (0.0, (1.0 + SKIN) * cutoff, 0);
        survey.search(&Probe::Near(Bounds::around(from, to)), self.horizon, |piece, reach| {
            let gap = pieces[piece].gap(&segment);
            if gap >= self.horizon {
                return;
            }
            let mut slot = self.count;
            if slot == CAPACITY {
                slot = (1..CAPACITY).fold(0, |far, i| if self.gaps[i] > self.gaps[far] { i } else { far });
                self.horizon = min(self.horizon, max(gap, self.gaps[slot]));
                *reach = self.horizon;
                if gap >= self.gaps[slot] {
                    return;
                }
            } else {
                self.count += 1;
            }
            (self.pieces[slot], self.gaps[slot]) = (piece as u32, gap);
        });
    }
}
