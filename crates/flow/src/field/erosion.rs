//! The cells through which the centre of a round body can pass: the map, eroded by a disc.
//!
//! A cell is open if the body fits on its centre. That alone would close a door two cells wide to a radius of 0.9,
//! since the body must walk on the line between the cells. So the cells on either side of an edge, or round a
//! corner, are open too if the body fits there and on none of their centres.

use motionlab_grid::{Cell, Grid};
use std::ops::Range;

/// Cells this far apart can affect each other's openness, beyond the radius.
pub const MARGIN: i32 = 2;

/// For a rectangle of lattice points, whether the body fits on each.
struct Fits {
    first: Cell,
    width: usize,
    fits: Vec<bool>,
}

impl Fits {
    /// The points are the cells' centres, or else their top-left corners. The time does not grow with the radius.
    fn new(grid: &Grid, radius: f64, centres: bool, xs: Range<i32>, ys: Range<i32>) -> Self {
        let (reach, offset) = (radius.ceil() as i32, if centres { 0.5 } else { 0.0 });
        let columns = xs.start - reach..xs.end + reach;
        let extend = |runs: &mut [u8], y: i32| {
            for (run, x) in runs.iter_mut().zip(columns.clone()) {
                *run = if grid.is_open(Cell::new(x, y)) { run.saturating_add(1) } else { 0 };
            }
        };
        // The runs of open cells in each column: downward from each row, and upward from the row above it.
        let (mut runs, mut below) = (vec![0; columns.len()], Vec::new());
        for y in (ys.start..=ys.end + reach).rev() {
            extend(&mut runs, y);
            if y < ys.end {
                below.extend_from_slice(&runs);
            }
        }
        runs.fill(0);
        (ys.start - reach..ys.start).for_each(|y| extend(&mut runs, y));

        let (mut fits, mut blocked_until) = (Vec::with_capacity(xs.len() * ys.len()), vec![0; xs.len() + 1]);
        for (y, below) in ys.clone().zip(below.rchunks(columns.len())) {
            // The nearest wall of each column blocks an interval of the row, which is noted at its start.
            blocked_until.fill(0);
            for (x, (&up, &down)) in columns.clone().zip(runs.iter().zip(below)) {
                let gap = (f64::from(up) + offset).min(f64::from(down) - offset).max(0.0);
                if gap < radius {
                    let (half, at) = ((radius * radius - gap * gap).sqrt(), f64::from(x - xs.start) - offset);
                    let start = (((at - half).floor() + 1.0) as usize).min(xs.len());
                    blocked_until[start] = blocked_until[start].max((at + 1.0 + half).ceil() as usize);
                }
            }
            let mut until = 0;
            for (i, &end) in blocked_until[..xs.len()].iter().enumerate() {
                until = until.max(end);
                fits.push(i >= until);
            }
            extend(&mut runs, y);
        }
        Self { first: Cell::new(xs.start, ys.start), width: xs.len(), fits }
    }

    fn at(&self, x: i32, y: i32) -> bool {
        self.fits[(y - self.first.y) as usize * self.width + (x - self.first.x) as usize]
    }
}

/// Reports each cell of a rectangle, and whether it is open to a body of `radius`.
pub fn erode(grid: &Grid, radius: f64, xs: Range<i32>, ys: Range<i32>, mut report: impl FnMut(Cell, bool)) {
    let grown = |range: &Range<i32>| range.start - MARGIN..range.end + MARGIN;
    let [centre, corner] =
        [true, false].map(|centres| Fits::new(grid, radius, centres, grown(&xs), grown(&ys)));
    const CORNERS: [(i32, i32); 4] = [(0, 0), (1, 0), (1, 1), (0, 1)];
    let is_narrow = |x, y| corner.at(x, y) && CORNERS.iter().all(|(dx, dy)| !centre.at(x - dx, y - dy));
    // A lane is a side of a cell on which the body fits, where it does not fit on the cell beyond.
    let has_lane = |x: i32, y: i32| {
        let [a, b, c, d] = CORNERS.map(|(dx, dy)| corner.at(x + dx, y + dy));
        let sides = [(a && b, 0, -1), (b && c, 1, 0), (c && d, 0, 1), (d && a, -1, 0)];
        sides.iter().any(|&(fits, dx, dy)| fits && !centre.at(x + dx, y + dy))
    };
    let may_open =
        |x, y| centre.at(x, y) || has_lane(x, y) || CORNERS.iter().any(|(dx, dy)| is_narrow(x + dx, y + dy));
    // A cell that is open only by its corners must not join two places between which the body cannot move.
    let is_sound = |x: i32, y: i32| {
        let [a, b, c, d] = CORNERS.map(|(dx, dy)| corner.at(x + dx, y + dy));
        let sides = [(a || b, 0, -1), (b || c, 1, 0), (c || d, 0, 1), (d || a, -1, 0)];
        let is_pinched = a == c && b == d && a != b;
        !is_pinched && sides.iter().all(|&(has_corner, dx, dy)| has_corner || !may_open(x + dx, y + dy))
    };
    for y in ys {
        for x in xs.clone() {
            report(Cell::new(x, y), centre.at(x, y) || (may_open(x, y) && is_sound(x, y)));
        }
    }
}
