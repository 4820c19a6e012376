//! An index of points, in horizontal strips of equal count (sort-tile packing), which adapts to any clustering.
//!
//! A search reads a strip in blocks, outward from the centre. One block on each side is nearly always enough to find the
//! nearest point, so the processor can predict every branch.

use super::lanes::{SHIFT, least, most};
use glam::DVec2;
use std::ops::Range;

/// The points that a search reads at a time.
const BLOCK: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub x: f32,
    pub y: f32,
    pub id: u32,
}

impl Point {
    /// A block of these lies at each end of a strip. It is within no distance, and so ends a search.
    pub const PADDING: Self = Self { x: f32::NAN, y: f32::NAN, id: u32::MAX };
}

/// Finds where a number belongs in a sorted list, by a table of even steps between its ends.
#[derive(Clone, Debug)]
struct Ruler {
    origin: f32,
    scale: f32,
    last_step: f32,
    /// For each step, and one past the last, how many values are in the steps before it.
    before: Vec<u32>,
}

impl Ruler {
    /// It has a step for each value. `values` may be in any order.
    fn new(values: impl ExactSizeIterator<Item = f32> + Clone) -> Self {
        let (low, high) =
            values.clone().fold((f32::MAX, 0.0), |(low, high), at| (least(low, at), most(high, at)));
        let last_step = values.len() as f32;
        let scale = last_step / (high - low + 1e-3);
        let mut ruler = Self { origin: low, scale, last_step, before: vec![0; values.len() + 2] };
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
        let step = least(self.last_step, most(0.0, (value - self.origin) * self.scale));
        (step + SHIFT).to_bits() as usize - SHIFT.to_bits() as usize
    }

    /// The places of the values in the same step as this one. All before are less, and all after are greater.
    #[inline]
    fn around(&self, value: f32) -> Range<usize> {
        let step = self.step(value);
        self.before[step] as usize..self.before[step + 1] as usize
    }

    /// Sorts the points whose `key` it was made from: by counting, and then within each step that `matters`.
    fn sort(
        &self,
        points: &[Point],
        sorted: &mut [Point],
        key: impl Fn(&Point) -> f32,
        matters: impl Fn(&Range<usize>) -> bool,
    ) {
        let mut next = self.before.clone();
        for point in points {
            let place = &mut next[self.step(key(point))];
            sorted[*place as usize] = *point;
            *place += 1;
        }
        for step in self.before.windows(2).map(|step| step[0] as usize..step[1] as usize).filter(matters) {
            // Coordinates are never negative, so their bits sort as they do.
            sorted[step].sort_unstable_by_key(|point| key(point).to_bits());
        }
    }
}

#[derive(Clone, Debug)]
struct Strip {
    /// Sorted by x, with padding at both ends.
    points: Vec<Point>,
    /// Along x.
    ruler: Ruler,
    /// The least and the greatest y.
    top: f64,
    bottom: f64,
}

impl Strip {
    fn new(run: &[Point]) -> Self {
        let ruler = Ruler::new(run.iter().map(|point| point.x));
        let mut points = vec![Point::PADDING; run.len() + 2 * BLOCK];
        ruler.sort(run, &mut points[BLOCK..], |point| point.x, |step| step.len() > 1);
        let (top, bottom) = run
            .iter()
            .fold((f32::MAX, 0.0), |(top, bottom), point| (least(top, point.y), most(bottom, point.y)));
        Self { points, ruler, top: top.into(), bottom: bottom.into() }
    }

    /// Visits the points that may be within `bound`, and returns the new bound. None is nearer in y than √`floor`.
    #[inline]
    fn visit(
        &self,
        center: DVec2,
        floor: f64,
        mut bound: f64,
        visit: &mut impl FnMut(u32, f64) -> f64,
    ) -> f64 {
        // The split is placed at most one block to the left of the centre, so the search can go outward both ways.
        let near = self.ruler.around(center.x as f32);
        let mut split = BLOCK + near.start;
        if near.len() >= BLOCK {
            split +=
                self.points[split..][..near.len()].partition_point(|point| f64::from(point.x) < center.x);
        }
        // It returns whether points beyond the block's `outer` one may be within the bound.
        let mut read = |block: &[Point; BLOCK], outer: usize| {
            for point in block {
                let (dx, dy) = (f64::from(point.x) - center.x, f64::from(point.y) - center.y);
                bound = visit(point.id, dx * dx + dy * dy);
            }
            let dx = f64::from(block[outer].x) - center.x;
            dx * dx + floor <= bound
        };
        let (left, right) = self.points.split_at(split);
        let (mut left, mut right) = (left.as_rchunks().1.iter().rev(), right.as_chunks().0.iter());
        // The sides take turns, so that a near point on either soon ends the search on both.
        let (mut goes_left, mut goes_right) = (true, true);
        while goes_left || goes_right {
            goes_left = goes_left && left.next().is_some_and(|block| read(block, 0));
            goes_right = goes_right && right.next().is_some_and(|block| read(block, BLOCK - 1));
        }
        bound
    }
}

#[derive(Clone, Debug)]
pub struct Strips {
    strips: Vec<Strip>,
    /// The ruler of the strips' bottoms.
    rows: Ruler,
}

impl Strips {
    pub fn new(points: &[Point]) -> Self {
        let (mut by_y, len) = (points.to_vec(), (6 * points.len()).isqrt().max(8).next_power_of_two());
        // The order in y matters only where it decides a point's strip.
        let spans_strips = |step: &Range<usize>| step.start & !(len - 1) != step.end & !(len - 1);
        Ruler::new(points.iter().map(|point| point.y)).sort(points, &mut by_y, |point| point.y, spans_strips);
        let strips: Vec<_> = by_y.chunks(len).map(Strip::new).collect();
        Self { rows: Ruler::new(strips.iter().map(|strip| strip.bottom as f32)), strips }
    }

    /// Gives `visit` the id and the squared distance of each point within the squared distance `bound`, and of some
    /// others and some padding. It returns the bound from then on.
    #[inline]
    pub fn visit(&self, center: DVec2, mut bound: f64, mut visit: impl FnMut(u32, f64) -> f64) {
        let near = self.rows.around(center.y as f32);
        let middle = near.start + self.strips[near].partition_point(|strip| strip.bottom < center.y);
        // It goes down from the middle and then up. Stepping back from the first wraps round to an index past the end.
        for (mut row, down) in [(middle, 1), (middle.wrapping_sub(1), -1)] {
            while let Some(strip) = self.strips.get(row) {
                let gap = if down > 0 { strip.top - center.y } else { center.y - strip.bottom };
                let floor = if gap > 0.0 { gap * gap } else { 0.0 };
                if floor > bound {
                    break;
                }
                bound = strip.visit(center, floor, bound, &mut visit);
                row = row.wrapping_add_signed(down);
            }
        }
    }
}
