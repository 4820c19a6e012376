//! Finds the corners that a round body brushes as it goes straight on.
//!
//! A body that leaves one corner can reach another on its far side, though the line between the two corners is
//! outside the cone of its headings. Such corners lie in a strip beside the cone, as wide as the body.

use super::bitmap::{BAND, Row, View, WINDOW};
use super::cone::Scan;
use super::corners::{Bend, Turn};
use crate::{DVec2, Result, memory};

/// Corners this far outside a strip are taken too, so that rounding loses none on its edge.
const FRINGE: f64 = 1e-6;

/// The part of a strip that is still to be scanned.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strip {
    /// The unit direction of the strip's inner edge, which starts at the root.
    pub heading: DVec2,
    /// The corners to find. Their walls are on the strip's outer side.
    pub turn: Turn,
    pub width: f64,
    /// The length that has been scanned.
    pub done: f64,
}

impl Strip {
    /// The least length of a way from `root` through the rest of the strip to `goal`.
    pub fn least_length(&self, root: DVec2, goal: DVec2) -> f64 {
        self.done + (root + self.heading * self.done).distance(goal) - 2.0 * self.width
    }

    /// Scans a further stretch, and returns whether the strip goes on. It ends where its inner edge meets a wall,
    /// since the body would have to cover that edge to reach any corner beyond.
    pub fn scan(&mut self, scan: &mut Scan) -> Result<bool> {
        let (view, heading) = (scan.view, self.heading);
        let stretch = (self.done + 4.0).min(64.0);
        let near = scan.root + heading * self.done;
        let goes_on = view.sees(near, near + heading * stretch, scan.work);
        let length = if goes_on { stretch } else { stretch + self.width };
        self.done += stretch;

        // The stretch is a rectangle. On each grid line, each of its two pairs of sides bounds x.
        let side = if self.turn == Turn::Steeper { heading.perp() } else { -heading.perp() };
        let (top, bottom) =
            (near.y + (side.y * self.width).min(0.0), near.y + (side.y * self.width).max(0.0));
        let lines = ((top - FRINGE).ceil() as i32).max(1)
            ..((bottom + heading.y * length + FRINGE) as i32 + 1).min(view.height);
        let slabs = [(heading, length), (side, self.width)].map(|(axis, extent)| {
            // A side that is parallel to the grid lines is as good as one that is very nearly so.
            let inverse = 1.0 / axis.x.abs().max(1e-12).copysign(axis.x);
            let (a, b) = (-FRINGE * inverse, (extent + FRINGE) * inverse);
            (near.x + a.min(b), near.x + a.max(b), axis.y * inverse)
        });
        let columns = |y: i32, slabs: &[(f64, f64, f64)]| {
            slabs.iter().fold((1, view.width - 1), |(first, last), (from, to, lean)| {
                let shift = (f64::from(y) - near.y) * lean;
                (first.max((from - shift).ceil() as i32), last.min((to - shift) as i32))
            })
        };
        *scan.work += 2;
        for top in lines.clone().step_by(BAND as usize) {
            // The strip leans to the right, and a corner's wall is in the row below its line or the one above.
            let (first, last) = (columns(top, &slabs[1..]).0, columns(top + BAND - 1, &slabs[1..]).1);
            let band = view.band(top - i32::from(self.turn == Turn::Flatter));
            *scan.work += 1;
            if first > last || band.next_wall(first - 1, last) > last {
                continue;
            }
            for y in top..lines.end.min(top + BAND) {
                let (first, last) = columns(y, &slabs);
                *scan.work += 1;
                for x in corners_on_line(&view, y, first, last, self.turn) {
                    memory::push(scan.found, Bend::new(&view, x, y, self.turn))?;
                }
            }
        }
        Ok(goes_on)
    }
}

/// The columns from `first` to `last` at which grid line `y` has a corner for `turn`.
pub(super) fn corners_on_line<'a>(
    view: &View<'a>,
    y: i32,
    first: i32,
    last: i32,
    turn: Turn,
) -> impl Iterator<Item = i32> + use<'a> {
    let (above, below) = (view.row(y - 1), view.row(y));
    let corners_from = move |x: i32| {
        let halves = |row: Row| (row.walls(x - 1), row.walls(x - 1) >> 1);
        let ((upper_left, upper_right), (lower_left, lower_right)) = (halves(above), halves(below));
        let (wall, open) =
            if turn == Turn::Steeper { (lower_left, upper_right) } else { (upper_right, lower_left) };
        wall & !(open | upper_left | lower_right)
    };
    let mut x = first;
    std::iter::from_fn(move || {
        while x <= last {
            let gap = (corners_from(x).trailing_zeros() as i32).min(WINDOW);
            x += gap;
            if gap < WINDOW && x <= last {
                x += 1;
                return Some(x - 1);
            }
        }
        None
    })
}
