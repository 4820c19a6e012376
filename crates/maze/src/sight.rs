//! Symmetric shadowcasting, after Albert Ford.
//!
//! Each quarter of the view is scanned row by row, outward. A block shades like the diamond inscribed in its
//! cell. An open cell is seen if its centre is lit, which makes sight between open cells mutual, and a block
//! is seen if any of its diamond is. Slopes are exact fractions, so no rounding favours one end.

use motionlab_base::{Result, check};
use motionlab_grid::{Cell, Grid, MAX_SIDE};

/// A round range of sight.
#[derive(Clone, Copy)]
pub(crate) struct Range {
    /// As given, or else enough for any maze.
    pub radius: f64,
    squared: i32,
}

impl Range {
    pub fn new(view_range: f64) -> Result<Self> {
        let radius = check::within("view_range", view_range, 1.0, f64::INFINITY)?.min(2.0 * MAX_SIDE as f64);
        // The diagonal neighbours are always in range, or a bot could not know that it may move there.
        Ok(Self { radius, squared: ((radius * radius) as i32).max(2) })
    }

    /// The most cells of `grid` in the square round a view.
    pub fn window(self, grid: &Grid) -> usize {
        let side = 2 * self.radius as usize + 1;
        side.min(grid.width()) * side.min(grid.height())
    }
}

/// Columns for each row, as a fraction with a positive denominator.
#[derive(Clone, Copy)]
struct Slope(i32, i32);

/// The lit part of one row.
struct Beam {
    depth: i32,
    from: Slope,
    to: Slope,
}

/// Reports each cell that is seen from `eye` once, with whether it is open.
pub(crate) fn look(grid: &Grid, eye: Cell, range: Range, mut report: impl FnMut(Cell, bool)) {
    report(eye, grid.is_open(eye));
    let (right, bottom) = (grid.width() as i32 - 1 - eye.x, grid.height() as i32 - 1 - eye.y);
    let reach = (range.radius as i32).min(right.max(bottom).max(eye.x).max(eye.y));
    // Two quarters share each diagonal. For each depth, a bit says which diagonals have been reported.
    let mut diagonals = vec![0u8; reach as usize + 1];
    let mut beams = Vec::with_capacity(16);
    for (forward, room) in [((1, 0), right), ((0, 1), bottom), ((-1, 0), eye.x), ((0, -1), eye.y)] {
        let (least, most) = if forward.0 == 0 { (-eye.x, right) } else { (-eye.y, bottom) };
        beams.push(Beam { depth: 1, from: Slope(-1, 1), to: Slope(1, 1) });
        while let Some(Beam { depth, mut from, to }) = beams.pop() {
            if depth > reach.min(room) {
                continue;
            }
            let first = (2 * depth * from.0 + from.1).div_euclid(2 * from.1).max(least);
            let last = (-(to.1 - 2 * depth * to.0).div_euclid(2 * to.1)).min(most);
            let mut was_open = false;
            for column in first..=last {
                let (dx, dy) =
                    if forward.0 == 0 { (column, depth * forward.1) } else { (depth * forward.0, column) };
                let cell = Cell::new(eye.x + dx, eye.y + dy);
                let is_open = grid.is_open(cell);
                let is_lit = column * from.1 >= depth * from.0 && column * to.1 <= depth * to.0;
                if (is_lit || !is_open) && dx * dx + dy * dy <= range.squared {
                    let bit = u8::from(column.abs() == depth) << (u8::from(dx > 0) + 2 * u8::from(dy > 0));
                    if diagonals[depth as usize] & bit == 0 {
                        diagonals[depth as usize] |= bit;
                        report(cell, is_open);
                    }
                }
                let edge = Slope(2 * column - 1, 2 * depth);
                if is_open && !was_open && column > first {
                    from = edge;
                } else if was_open && !is_open {
                    beams.push(Beam { depth: depth + 1, from, to: edge });
                }
                was_open = is_open;
            }
            if was_open {
                beams.push(Beam { depth: depth + 1, from, to });
            }
        }
    }
}
