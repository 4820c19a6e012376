//! The eight moves between cells, and their lengths as integers.
//!
//! A set of moves is a byte in which bit `k` stands for [`STEPS`]`[k]`.

use crate::{Cell, Error, Result};

/// The moves as (dx, dy): four straight ones, then four diagonal ones.
pub const STEPS: [(i32, i32); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// The length of a straight move.
///
/// Sums of integers do not depend on their order, so equally cheap paths tie exactly. This and
/// [`DIAGONAL`] are a convergent of √2, whose ratio is right to 16 digits, and the dearest path on the
/// largest grid stays below 2⁵⁸.
pub const STRAIGHT: u64 = 38_613_965;
/// The length of a diagonal move.
pub const DIAGONAL: u64 = 54_608_393;

/// Stands for the move by which a search reached its first cell.
pub const NO_MOVE: usize = 8;

/// Which cells are one move away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Neighbors {
    /// Those that share a side.
    Four,
    /// Those that share a side or a corner.
    #[default]
    Eight,
}

impl Neighbors {
    /// From the number 4 or 8.
    pub fn from_count(count: usize) -> Result<Self> {
        match count {
            4 => Ok(Self::Four),
            8 => Ok(Self::Eight),
            _ => Err(Error::invalid("neighbors", format_args!("must be 4 or 8, not {count}"))),
        }
    }

    /// The set of moves allowed.
    pub const fn moves(self) -> u8 {
        match self {
            Self::Four => 0x0f,
            Self::Eight => 0xff,
        }
    }

    /// The length of the shortest path where there are no walls.
    pub fn distance(self, from: Cell, to: Cell) -> u64 {
        let (dx, dy) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.y.abs_diff(to.y)));
        let saved = if self == Self::Eight { 2 * STRAIGHT - DIAGONAL } else { 0 };
        (dx + dy) * STRAIGHT - dx.min(dy) * saved
    }
}

/// The length of move `step`.
#[inline]
pub const fn length(step: usize) -> u64 {
    if step < 4 { STRAIGHT } else { DIAGONAL }
}

/// A sum of lengths, in cells.
pub fn in_cells(length: u64) -> f64 {
    (length / STRAIGHT) as f64 + (length % STRAIGHT) as f64 / STRAIGHT as f64
}

/// The moves in a set.
pub fn each(mut set: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        (set != 0).then(|| {
            let step = set.trailing_zeros() as usize & 7;
            set &= set - 1;
            step
        })
    })
}

/// The two straight moves that diagonal move `step` is made of.
pub const fn sides(step: usize) -> [usize; 2] {
    [step & 3, (step + 1) & 3]
}

/// The two straight moves at right angles to straight move `step`, each with the diagonal between.
pub const fn turns(step: usize) -> [(usize, usize); 2] {
    [((step + 1) & 3, 4 + (step & 3)), ((step + 3) & 3, 4 + ((step + 3) & 3))]
}

/// The `legal` moves that are worth trying from a cell reached by `arrival`, where all nearby costs are equal.
///
/// Each other neighbour has a path that is no dearer and avoids the cell. These are the pruning rules of
/// jump point search (Harabor and Grastien) for grids without corner cutting.
pub const fn onward(arrival: usize, legal: u8) -> u8 {
    if arrival >= NO_MOVE {
        return legal;
    }
    let mut set = 1 << arrival;
    if arrival >= 4 {
        let [a, b] = sides(arrival);
        set |= 1 << a | 1 << b;
    } else {
        let mut i = 0;
        while i < 2 {
            // The previous cell could have cut across to this side, unless a wall was in the way.
            let (side, ahead) = turns(arrival)[i];
            let (_, behind) = turns(arrival ^ 2)[1 - i];
            if legal & 1 << behind == 0 {
                set |= 1 << side | 1 << ahead;
            }
            i += 1;
        }
    }
    set & legal
}

/// [`onward`] for every arrival and every set of legal moves.
pub static ONWARD: [[u8; 256]; NO_MOVE + 1] = {
    let mut table = [[0; 256]; NO_MOVE + 1];
    let mut i = 0;
    while i < 256 * (NO_MOVE + 1) {
        table[i / 256][i % 256] = onward(i / 256, i as u8);
        i += 1;
    }
    table
};
