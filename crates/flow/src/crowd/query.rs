//! Finding the agents near a point.
//!
//! A few queries scan every agent. Many queries between two steps share an index, which gives the same answers.

use super::Agents;
use super::strips::{Point, Strips};
use glam::DVec2;
use motionlab_base::{Result, check, once};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The index is built after this many scans, which cost about as much as it does.
const SCANS: usize = 16;
/// No agent has this id.
const NOBODY: u32 = u32::MAX;

/// What [`Agents::nearest`] looks for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Nearest {
    /// Only agents of this team.
    pub team: Option<u8>,
    /// At most this many. 1 by default.
    pub count: usize,
    /// Only agents whose centres are at most this far away.
    pub within: f64,
}

impl Default for Nearest {
    fn default() -> Self {
        Self { team: None, count: 1, within: f64::INFINITY }
    }
}

/// The strips of all agents, and of each team, made on demand.
#[derive(Debug, Default)]
pub struct Index {
    scans: AtomicUsize,
    tables: OnceLock<Box<[OnceLock<Strips>]>>,
    /// Agents have been removed since the strips were made.
    pub has_gaps: bool,
}

/// A copy starts afresh, which changes no answer.
impl Clone for Index {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[inline]
fn check_query(center: DVec2, within: f64) -> Result<()> {
    // The checks that name the argument are kept off the usual path, which a game takes for every agent.
    if center.abs().cmple(DVec2::splat(1e30)).all() && within >= 0.0 {
        return Ok(());
    }
    check::vector2("center", center, 1e30).and(check::within("within", within, 0.0, f64::INFINITY)).map(drop)
}

impl Agents {
    /// The ids of the agents whose centres are at most `radius` from `center`, in the order of [`ids`](Self::ids).
    pub fn within(&self, center: DVec2, radius: f64, team: Option<u8>) -> Result<Vec<u32>> {
        check::vector2("center", center, 1e30)?;
        check::within("radius", radius, 0.0, 1e30)?;
        let mut ids = Vec::new();
        self.visit(center, radius * radius, team, |id, _| {
            ids.push(id);
            radius * radius
        });
        if self.index.tables.get().is_some() {
            ids.sort_by_cached_key(|&id| self.slot_of(id));
        }
        Ok(ids)
    }

    /// The ids of the agents whose centres are nearest to `center`, nearest first. Among equals, the lowest id is.
    pub fn nearest(&self, center: DVec2, sought: Nearest) -> Result<Vec<u32>> {
        let Nearest { team, count, within } = sought;
        if count == 1 {
            return Ok(Vec::from_iter(self.nearest_one(center, team, within)?));
        }
        check_query(center, within)?;
        // Squared distances are never negative, so their bits sort as they do.
        let mut best = std::collections::BinaryHeap::new();
        self.visit(center, within * within, team, |id, squared| {
            best.push((squared.to_bits(), id));
            if best.len() > count {
                best.pop();
            }
            best.peek()
                .filter(|_| best.len() == count)
                .map_or(within * within, |&(bits, _)| f64::from_bits(bits))
        });
        Ok(best.into_sorted_vec().into_iter().map(|(_, id)| id).collect())
    }

    /// The first id that [`nearest`](Self::nearest) would give. It allocates nothing.
    pub fn nearest_one(&self, center: DVec2, team: Option<u8>, within: f64) -> Result<Option<u32>> {
        check_query(center, within)?;
        // It has no branch that depends on which agent is nearer. The bits of a NaN sort after every distance.
        let (mut least, mut best) = ((within * within).to_bits(), NOBODY);
        self.visit_candidates(center, within * within, team, |id, squared| {
            let bits = squared.to_bits();
            if bits == least {
                best = best.min(id);
            }
            (best, least) = (std::hint::select_unpredictable(bits < least, id, best), least.min(bits));
            f64::from_bits(least)
        });
        Ok((best != NOBODY).then_some(best))
    }

    /// Gives `visit` the id and the squared distance of each agent within the squared distance `bound`.
    /// It returns the bound from then on.
    #[inline]
    pub(super) fn visit(
        &self,
        center: DVec2,
        mut bound: f64,
        team: Option<u8>,
        mut visit: impl FnMut(u32, f64) -> f64,
    ) {
        self.visit_candidates(center, bound, team, |id, squared| {
            if squared <= bound {
                bound = visit(id, squared);
            }
            bound
        });
    }

    /// The same, but `visit` may also be given agents beyond the bound, and padding whose distance is NaN.
    #[inline]
    fn visit_candidates(
        &self,
        center: DVec2,
        mut bound: f64,
        team: Option<u8>,
        mut visit: impl FnMut(u32, f64) -> f64,
    ) {
        let Some(strips) = self.strips(team) else {
            for (slot, Point { x, y, id }) in self.points() {
                let squared = DVec2::new(x.into(), y.into()).distance_squared(center);
                if squared <= bound && self.is_of(slot, team) {
                    bound = visit(id, squared);
                }
            }
            return;
        };
        if !self.index.has_gaps {
            return strips.visit(center, bound, visit);
        }
        strips.visit(center, bound, |id, squared| {
            if squared <= bound && self.slot_of(id).is_some() {
                bound = visit(id, squared);
            }
            bound
        });
    }

    /// The index of a team, or of all agents. `None` means that a scan is still cheaper.
    #[inline]
    fn strips(&self, team: Option<u8>) -> Option<&Strips> {
        if self.index.tables.get().is_none() && self.index.scans.fetch_add(1, Relaxed) < SCANS {
            return None;
        }
        let tables = once::get_or_make(&self.index.tables, || (0..=256).map(|_| OnceLock::new()).collect());
        Some(once::get_or_make(&tables[team.map_or(256, usize::from)], || self.make_strips(team)))
    }

    fn make_strips(&self, team: Option<u8>) -> Strips {
        // Teams are mixed in a battle, so a branch on each agent would be mispredicted.
        let (mut points, mut len) = (vec![Point::PADDING; self.count()], 0);
        for (slot, point) in self.points() {
            points[len] = point;
            len += usize::from(self.is_of(slot, team));
        }
        Strips::new(&points[..len])
    }

    fn points(&self) -> impl Iterator<Item = (usize, Point)> {
        let [xs, ys] = self.position_columns();
        self.ids().iter().zip(xs.iter().zip(ys)).map(|(&id, (&x, &y))| Point { x, y, id }).enumerate()
    }

    #[inline]
    fn is_of(&self, slot: usize, team: Option<u8>) -> bool {
        team.is_none_or(|team| self.agents.team(slot) == team)
    }
}
