//! Whether a point, or a round body, can go straight from one place to another.

use super::bitmap::{BAND, Bitmap, Quadrant, View};
use crate::DVec2;

/// Ends are rounded to multiples of 2⁻³², on which the test of sight is exact in integers.
const FRACTION_BITS: u32 = 32;
const ONE: i64 = 1 << FRACTION_BITS;

/// A coordinate that is off a grid line is taken to be at least this far from it. That is more than the bias of a
/// ray in a scan, so the bias never carries an end into another cell.
const OFF_LINE: f64 = 1.0 / (1u64 << 29) as f64;

/// How far a body may seem to overlap a wall through rounding. Without it, a gap that is exactly as wide as the body
/// would be open or shut by chance.
pub(super) const SLACK: f64 = 1e-10;

/// The point that stands for an end in every test of sight. It is in the same cells, and within 2 × 10⁻⁹ each way.
pub(super) fn snap(point: DVec2) -> DVec2 {
    point.map(|at| {
        let (whole, fraction) = (at.floor(), (at.fract() * ONE as f64).round_ties_even() / ONE as f64);
        if at == whole { at } else { whole + fraction.clamp(OFF_LINE, 1.0 - OFF_LINE) }
    })
}

/// Whether three points are exactly in line, as the tests of sight take them.
pub(super) fn are_in_line(points: [DVec2; 3]) -> bool {
    let [a, b, c] = points.map(|point| snap(point).to_array().map(|at| i128::from((at * ONE as f64) as i64)));
    (b[0] - a[0]) * (c[1] - a[1]) == (b[1] - a[1]) * (c[0] - a[0])
}

/// The cells whose closed squares hold a point of the map: one, two on an edge, or four on a corner.
pub(super) fn cells_at(point: DVec2) -> impl Iterator<Item = (i32, i32)> {
    let span = |at: f64| at.ceil() as i32 - 1..at as i32 + 1;
    span(point.y).flat_map(move |y| span(point.x).map(move |x| (x, y)))
}

impl View<'_> {
    /// Whether the segment stays out of every wall, and passes between no two that meet at a corner.
    /// `to` is in the view's quadrant from `from`. The cells that are read are added to `work`.
    pub fn sees(&self, from: DVec2, to: DVec2, work: &mut usize) -> bool {
        let [x0, y0, x1, y1] = [from.x, from.y, to.x, to.y].map(|at| (at * ONE as f64) as i64);
        let (dx, dy) = (x1 - x0, y1 - y0);
        let cell = |at: i64| (at >> FRACTION_BITS) as i32;
        let is_wall = |x, y| self.row(y).is_wall(x);
        let (mut x, mut y, last_x, last_y) = (cell(x0), cell(y0), cell(x1 - 1), cell(y1 - 1));
        if dx == 0 && x0 % ONE == 0 {
            return follows_line((y..last_y + 1).map(|y| [is_wall(x - 1, y), is_wall(x, y)]), work);
        }
        if dy == 0 && y0 % ONE == 0 {
            return follows_line((x..last_x + 1).map(|x| [is_wall(x, y - 1), is_wall(x, y)]), work);
        }
        // The orientation of the cell's far corner, which is positive if the segment leaves through the right side.
        // It changes by whole multiples of `ONE`, so the bits below that only matter as zero or not.
        let product = |a: i64, b: i64| i128::from(a) * i128::from(b);
        let exact = product(dx, ONE - y0 % ONE) - product(dy, ONE - x0 % ONE);
        let mut orientation = 2 * (exact >> FRACTION_BITS) as i64 + i64::from(exact as u32 != 0);
        let first = x + y;
        while !is_wall(x, y) && (x < last_x || y < last_y) {
            if orientation == 0 && is_wall(x + 1, y) && is_wall(x, y + 1) {
                break;
            }
            let (right, down) = (orientation >= 0, orientation <= 0);
            (x, y) = (x + i32::from(right), y + i32::from(down));
            orientation += 2 * (i64::from(down) * dx - i64::from(right) * dy);
        }
        *work += 1 + (x + y - first) as usize / 4;
        !is_wall(x, y) && x >= last_x && y >= last_y
    }
}

/// Whether a segment on a grid line is clear, given the walls on its two sides, cell by cell.
fn follows_line(mut sides: impl Iterator<Item = [bool; 2]>, work: &mut usize) -> bool {
    let mut before = [false; 2];
    sides.all(|here| {
        *work += 1;
        let is_shut = (here[0] || before[0]) && (here[1] || before[1]);
        before = here;
        !is_shut
    })
}

/// The right-hand outline of a capsule: a disc, a straight side, and another disc.
struct Outline {
    top: DVec2,
    bottom: DVec2,
    radius: f64,
    /// From each end of the axis to the same end of the side.
    offset: DVec2,
    slope: f64,
}

impl Outline {
    fn new(top: DVec2, bottom: DVec2, direction: DVec2, radius: f64) -> Self {
        Self { top, bottom, radius, offset: -radius * direction.perp(), slope: direction.x / direction.y }
    }

    /// The greatest x between two heights. The outline is convex, so that is at the height nearest to its tip.
    fn reach(&self, from: f64, to: f64) -> f64 {
        let tip = if self.top.x > self.bottom.x { self.top.y } else { self.bottom.y };
        let y = if tip < from {
            from
        } else if tip > to {
            to
        } else {
            tip
        };
        let disc = |centre: DVec2| {
            centre.x + (self.radius * self.radius - (y - centre.y) * (y - centre.y)).abs().sqrt()
        };
        let side = self.top + self.offset;
        if y <= side.y {
            disc(self.top)
        } else if y >= self.bottom.y + self.offset.y {
            disc(self.bottom)
        } else {
            side.x + (y - side.y) * self.slope
        }
    }
}

impl Bitmap {
    /// Whether a body can stand on a point of the map. With a radius of 0 it may stand on a wall's edge.
    pub fn fits(&self, point: DVec2, radius: f64, work: &mut usize) -> bool {
        if radius > 0.0 {
            self.sweeps(point, point, radius, work)
        } else {
            cells_at(point).any(|(x, y)| !self.plain().row(y).is_wall(x))
        }
    }

    /// Whether a disc that slides between two points stays on the map and out of every wall, to within [`SLACK`].
    /// Rows are read from `from` on, so the end that is more likely to be blocked should be first.
    pub fn sweeps(&self, from: DVec2, to: DVec2, radius: f64, work: &mut usize) -> bool {
        let (radius, size) = (radius - SLACK, DVec2::new(self.width.into(), self.height.into()));
        *work += 3;
        let is_inside =
            |end: DVec2| end.cmpge(DVec2::splat(radius)).all() && (end + radius).cmple(size).all();
        if !is_inside(from) || !is_inside(to) {
            return false;
        }
        let view = self.view(Quadrant::of(to - from));
        let (top, bottom) = (view.mirror(from), view.mirror(to));
        let direction = (bottom - top).normalize_or(DVec2::Y);
        let flip = DVec2::new(-1.0, 1.0);
        let right = Outline::new(top, bottom, direction, radius);
        let left = Outline::new(top * flip, bottom * flip, direction * flip, radius);
        let columns = |y: i32, rows: i32| {
            let (from, to) = (f64::from(y), f64::from(y + rows));
            ((-left.reach(from, to)) as i32, right.reach(from, to) as i32)
        };
        let (mut y, end) = ((top.y - radius) as i32, (bottom.y + radius) as i32 + 1);
        while y < end {
            let rows = BAND.min(end - y);
            let (first, last) = columns(y, rows);
            *work += 1;
            if rows < BAND || view.band(y).next_wall(first, last) <= last {
                *work += rows as usize;
                let is_blocked = |y: i32| {
                    view.row(y).next_wall(first, last) <= last && {
                        let (first, last) = columns(y, 1);
                        view.row(y).next_wall(first, last) <= last
                    }
                };
                if (y..y + rows).any(is_blocked) {
                    return false;
                }
            }
            y += rows;
        }
        true
    }
}
