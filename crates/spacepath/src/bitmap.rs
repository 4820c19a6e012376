//! Sets of lattice points, 64 to a machine word.

use crate::disc::Capsule;
use crate::lattice::Vector;

/// A set of points, as vertical strips 64 points wide, so that a run of rows is a run of words.
pub struct Bitmap<'a> {
    pub words: &'a mut [u64],
    pub size: Vector,
}

/// The bits of a strip that stand for the columns from `first` to `last`.
pub fn columns(strip: i32, [first, last]: [i32; 2]) -> u64 {
    let (skipped, spare) = ((first - strip * 64).max(0), (strip * 64 + 63 - last).max(0));
    if skipped < 64 && spare < 64 { (!0 << skipped) & (!0 >> spare) } else { 0 }
}

impl Bitmap<'_> {
    /// Sets or clears the points from `first` to `last` of row `y`, as far as they exist.
    pub fn paint(&mut self, y: i32, [first, last]: [i32; 2], on: bool) {
        let (first, last) = (first.max(0), last.min(self.size[0] - 1));
        if first > last || !(0..self.size[1]).contains(&y) {
            return;
        }
        for strip in first / 64..=last / 64 {
            let mask = columns(strip, [first, last]);
            let word = &mut self.words[(strip * self.size[1] + y) as usize];
            *word = if on { *word | mask } else { *word & !mask };
        }
    }

    /// Clears the points of `capsule` that lie within the ranges of columns and rows. Gives the rows visited.
    pub fn clear_capsule(&mut self, capsule: Capsule, [columns, rows]: [[i32; 2]; 2]) -> u64 {
        let ([left, right], [top, bottom]) = (capsule.extent(0), capsule.extent(1));
        if left > columns[1] || right < columns[0] {
            return 0;
        }
        let rows = top.max(rows[0])..=bottom.min(rows[1]);
        for y in rows.clone() {
            if let Some(run) = capsule.row(y, columns) {
                self.paint(y, run, false);
            }
        }
        rows.count() as u64
    }
}

/// The rows `begin..end` of a set, outside which it is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rows {
    pub begin: i32,
    pub end: i32,
}

impl Rows {
    pub const NONE: Self = Self { begin: 1 << 20, end: -1 << 20 };

    pub fn hull(self, other: Self) -> Self {
        Self { begin: self.begin.min(other.begin), end: self.end.max(other.end) }
    }

    pub fn within(self, other: Self) -> Self {
        let common = Self { begin: self.begin.max(other.begin), end: self.end.min(other.end) };
        if common.len() == 0 { Self::NONE } else { common }
    }

    pub fn len(self) -> usize {
        (self.end - self.begin).max(0) as usize
    }
}
