//! Finding the agents near a point.
//!
//! A few queries scan every agent. Many queries between two steps share an index, which gives the same answers.

use super::Agents;
use super::lanes::{least, most};
use glam::DVec2;
use motionlab_base::{Result, check};
use std::ops::Range;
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

/// A run of points, sorted by x, and the least and the greatest y among them.
#[derive(Clone, Debug)]
struct Strip {
    points: Range<usize>,
    top: f64,
    bottom: f64,
}

/// Finds where a number belongs in a sorted list, by a table of even steps between its ends.
#[derive(Clone, Debug, Default)]
struct Ruler {
    origin: f32,
    scale: f32,
    /// For each step, and one past the last, how many values are in the steps before it.
    before: Vec<u32>,
}

impl Ruler {
    /// It has a step for each value. `values` may be in any order.
    fn new(values: impl ExactSizeIterator<Item = f32> + Clone) -> Self {
        let (low, high) =
            values.clone().fold((f32::MAX, 0.0), |(low, high), at| (least(low, at), most(high, at)));
        let mut ruler = Self {
            origin: low,
            scale: values.len() as f32 / (high - low + 1e-3),
            before: vec![0; values.len() + 2],
        };
        for value in values {
            let step = ruler.step(value);
            ruler.before[step + 1] += 1;
        }
        let mut total = 0;
        for count in &mut ruler.before {
            total += *count;
            *count = total;
        }
        ruler
    }

    #[inline]
    fn step(&self, value: f32) -> usize {
        (((value - self.origin) * self.scale) as usize).min(self.before.len() - 2)
    }

    /// The places of the values in the same step as this one. All before are less, and all after are greater.
    #[inline]
    fn around(&self, value: f32) -> Range<usize> {
        let step = self.step(value);
        self.before[step] as usize..self.before[step + 1] as usize
    }

    /// Sorts the points whose `key` it was made from: by counting, and then within each step.
    fn sort(&self, points: &[Point], sorted: &mut [Point], key: impl Fn(&Point) -> f32) {
        let mut next = self.before.clone();
        for point in points {
            let place = &mut next[self.step(key(point))];
            sorted[*place as usize] = *point;
            *place += 1;
        }
        for step in self.before.windows(2).filter(|step| step[1] - step[0] > 1) {
            // Coordinates are never negative, so their bits sort as they do.
            sorted[step[0] as usize..step[1] as usize].sort_unstable_by_key(|point| key(point).to_bits());
        }
    }
}

/// Points in horizontal strips of equal count (sort-tile packing), which adapts to any clustering.
#[derive(Clone, Debug, Default)]
struct Strips {
    points: Vec<Point>,
    /// Each with the ruler of its points along x.
    strips: Vec<(Strip, Ruler)>,
    /// The ruler of the strips' bottoms.
    rows: Ruler,
}

impl Strips {
    fn new(mut points: Vec<Point>) -> Self {
        let mut by_y = points.clone();
        Ruler::new(points.iter().map(|point| point.y)).sort(&points, &mut by_y, |point| point.y);
        let len = (4 * points.len()).isqrt().max(8);
        let strips = by_y.chunks(len).zip(points.chunks_mut(len)).enumerate().map(|(i, (run, sorted))| {
            let ruler = Ruler::new(run.iter().map(|point| point.x));
            ruler.sort(run, sorted, |point| point.x);
            let (top, bottom) = (run[0].y.into(), run[run.len() - 1].y.into());
            (Strip { points: i * len..i * len + run.len(), top, bottom }, ruler)
        });
        let strips: Vec<_> = strips.collect();
        Self { rows: Ruler::new(strips.iter().map(|(strip, _)| strip.bottom as f32)), strips, points }
    }

    /// See [`Agents::visit`].
    #[inline]
    fn visit(&self, center: DVec2, mut bound: f64, mut visit: impl FnMut(u32, f64) -> f64) {
        let near = self.rows.around(center.y as f32);
        let middle = near.start + self.strips[near].partition_point(|(strip, _)| strip.bottom < center.y);
        // It goes down from the middle and then up, and in each strip to the right and then to the left. Stepping
        // back from the first of a list wraps round to an index that is past its end.
        for (mut row, down) in [(middle, 1), (middle.wrapping_sub(1), -1)] {
            while let Some((strip, ruler)) = self.strips.get(row) {
                let gap = if down > 0 { strip.top - center.y } else { center.y - strip.bottom };
                let floor = if gap > 0.0 { gap * gap } else { 0.0 };
                if floor > bound {
                    break;
                }
                let (run, near) = (&self.points[strip.points.clone()], ruler.around(center.x as f32));
                let split = near.start + run[near].partition_point(|point| f64::from(point.x) < center.x);
                for (mut place, right) in [(split, 1), (split.wrapping_sub(1), -1)] {
                    while let Some(point) = run.get(place) {
                        let (dx, dy) = (f64::from(point.x) - center.x, f64::from(point.y) - center.y);
                        if dx * dx + floor > bound {
                            break;
                        }
                        if dx * dx + dy * dy <= bound {
                            bound = visit(point.id, dx * dx + dy * dy);
                        }
                        place = place.wrapping_add_signed(right);
                    }
                }
                row = row.wrapping_add_signed(down);
            }
        }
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
        let mut best = (u64::MAX, 0);
        self.visit(center, within * within, team, |id, squared| {
            best = best.min((squared.to_bits(), id));
            squared
        });
        Ok((best.0 != u64::MAX).then_some(best.1))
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
