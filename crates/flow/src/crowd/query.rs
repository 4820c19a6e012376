//! Finding the agents near a point.
//!
//! A few queries scan every agent. Many queries between two steps share an index, which gives the same answers.

use super::Agents;
use glam::DVec2;
use motionlab_base::{Result, check};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The index is built after this many scans, which cost about as much as it does.
const SCANS: usize = 16;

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

#[derive(Clone, Copy, Debug)]
struct Point {
    x: f32,
    y: f32,
    id: u32,
}

/// A run of points, sorted by x, and their bounding box.
#[derive(Clone, Debug)]
struct Strip {
    first: usize,
    min: DVec2,
    max: DVec2,
}

/// Points in horizontal strips of equal count (sort-tile packing), which adapts to any clustering.
#[derive(Clone, Debug, Default)]
struct Strips {
    points: Vec<Point>,
    strips: Vec<Strip>,
    strip_len: usize,
}

impl Strips {
    fn new(mut points: Vec<Point>) -> Self {
        // Coordinates are never negative, so their bits sort as they do.
        points.sort_unstable_by_key(|point| point.y.to_bits());
        let strip_len = (4 * points.len()).isqrt().max(8);
        let strips = points.chunks_mut(strip_len).enumerate().map(|(i, run)| {
            let (top, bottom) = (run[0].y, run[run.len() - 1].y);
            run.sort_unstable_by_key(|point| point.x.to_bits());
            let [min, max] = [(run[0].x, top), (run[run.len() - 1].x, bottom)]
                .map(|(x, y)| DVec2::new(x.into(), y.into()));
            Strip { first: i * strip_len, min, max }
        });
        Self { strips: strips.collect(), points, strip_len }
    }

    /// See [`Agents::visit`].
    #[inline]
    fn visit(&self, center: DVec2, mut bound: f64, mut visit: impl FnMut(u32, f64) -> f64) {
        let mut scan = |strip: &Strip| {
            let gap = (strip.min - center).max(center - strip.max).max(DVec2::ZERO);
            if gap.length_squared() <= bound {
                let run = &self.points[strip.first..self.points.len().min(strip.first + self.strip_len)];
                let (left, right) = run.split_at(run.partition_point(|point| f64::from(point.x) < center.x));
                let mut test = |point: &Point| {
                    let (dx, dy) = (f64::from(point.x) - center.x, f64::from(point.y) - center.y);
                    if dx * dx + dy * dy <= bound {
                        bound = visit(point.id, dx * dx + dy * dy);
                    }
                    dx * dx + gap.y * gap.y <= bound
                };
                right.iter().all(&mut test);
                left.iter().rev().all(&mut test);
            }
            gap.y * gap.y <= bound
        };
        let (above, below) =
            self.strips.split_at(self.strips.partition_point(|strip| strip.max.y < center.y));
        below.iter().all(&mut scan);
        above.iter().rev().all(&mut scan);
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
        check::vector2("center", center, 1e30)?;
        check::within("within", sought.within, 0.0, f64::INFINITY)?;
        let Nearest { team, count, within } = sought;
        if count == 1 {
            let mut best = None;
            self.visit(center, within * within, team, |id, squared| {
                best = best.filter(|&best| best < (squared, id)).or(Some((squared, id)));
                squared
            });
            return Ok(best.map(|(_, id)| id).into_iter().collect());
        }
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
        let [xs, ys] = self.position_columns();
        let points = (self.ids().iter().zip(xs.iter().zip(ys)).enumerate())
            .map(|(slot, (&id, (&x, &y)))| (slot, Point { x, y, id }));
        let is_sought = |slot: usize| team.is_none_or(|team| self.agents.team(slot) == team);
        if self.index.tables.get().is_none() && self.index.scans.fetch_add(1, Relaxed) < SCANS {
            for (slot, Point { x, y, id }) in points {
                let squared = DVec2::new(x.into(), y.into()).distance_squared(center);
                if squared <= bound && is_sought(slot) {
                    bound = visit(id, squared);
                }
            }
            return;
        }
        let tables = self.index.tables.get_or_init(|| (0..=256).map(|_| OnceLock::new()).collect());
        let make =
            || Strips::new(points.filter(|&(slot, _)| is_sought(slot)).map(|(_, point)| point).collect());
        tables[team.map_or(256, usize::from)].get_or_init(make).visit(center, bound, |id, squared| {
            if !self.index.has_gaps || self.slot_of(id).is_some() {
                bound = visit(id, squared);
            }
            bound
        });
    }
}
