//! Backward breadth-first search over a stack of bitmaps, 64 states to a machine word.
//!
//! A state is a pixel of one plane. A move leads to another plane and shifts the pixel by an amount that
//! depends only on the plane, so a whole wavefront steps back with a few shifts and unions.

use crate::bitmap::{Bitmap, Rows};
use crate::lattice::Vector;
use crate::memory::{Full, Memory};
use std::mem::swap;

/// Depths are kept in this many bitmaps, one for each binary digit.
const DIGITS: usize = 7;
/// The search stops here. What it has not reached is then at least this far, rather than unreachable.
const MAX_DEPTH: u32 = (1 << DIGITS) - 1;

/// The states and moves of a simplified ship.
pub trait Graph {
    /// Clears the states of `plane` that have no legal move. Gives the work done.
    fn forbid(&self, plane: usize, open: &mut Bitmap) -> u64;
    /// The greatest depth for which [`seed`](Self::seed) is called.
    fn last_seeded(&self) -> u32 {
        0
    }
    /// Sets the states of `plane` that count as `depth` moves from a goal without a search. Gives whether it did.
    fn seed(&self, plane: usize, depth: u32, states: &mut Bitmap) -> bool;
    /// Calls `visit` with each shift that `plane`'s moves make, less than 64 in x, and the planes that
    /// those moves lead to.
    fn moves(&self, plane: usize, visit: impl FnMut(Vector, &[usize]));
}

/// The states of one depth. Words outside a plane's `rows` are stale.
#[derive(Clone, Debug)]
struct Wave {
    words: Vec<u64>,
    rows: Vec<Rows>,
}

/// The number of moves from each state of a [`Graph`] to a goal, and the state of its construction.
#[derive(Clone, Debug)]
pub struct Sweep {
    size: Vector,
    strips: usize,
    planes: usize,
    /// For each word of states, the digits of depth + 1; zero where the search has not been.
    digits: Vec<[u64; DIGITS]>,
    /// Legal, and not reached yet.
    open: Vec<u64>,
    wave: Wave,
    next_wave: Wave,
    /// One plane with a blank strip on either side.
    union: Vec<u64>,
    /// One plane, blank between uses.
    found: Vec<u64>,
    depth: u32,
    plane: usize,
    wave_grew: bool,
    /// The states that have been given a depth.
    pub reached: u64,
}

impl Sweep {
    /// Claims the memory, if that takes at most three quarters of what is left, but does not touch it yet.
    pub fn new(size: Vector, planes: usize, memory: &mut Memory) -> Result<Self, Full> {
        let (strips, height) = ((size[0] as usize).div_ceil(64), size[1] as usize);
        let words = (strips * height) as u64 * planes as u64;
        if words * 8 * (DIGITS as u64 + 3) > memory.left() / 4 * 3 {
            return Err(Full);
        }
        let mut wave = || Ok(Wave { words: memory.room(words)?, rows: memory.filled(planes, Rows::NONE)? });
        Ok(Self {
            size,
            strips,
            planes,
            wave: wave()?,
            next_wave: wave()?,
            digits: memory.room(words)?,
            open: memory.room(words)?,
            union: memory.filled((strips + 2) * height, 0)?,
            found: memory.filled(strips * height, 0)?,
            depth: 0,
            plane: 0,
            wave_grew: true,
            reached: 0,
        })
    }

    /// Takes one plane one step back. Gives the work done, or `None` when the table is complete.
    pub fn advance(&mut self, graph: &impl Graph) -> Option<u64> {
        if self.plane == 0 {
            if (!self.wave_grew && self.depth > graph.last_seeded()) || self.depth == MAX_DEPTH {
                return None;
            }
            self.wave_grew = false;
        }
        let (mut rows, work) =
            if self.depth == 0 { (Rows::NONE, self.add_plane(graph)) } else { self.step_back(graph) };
        if graph.seed(self.plane, self.depth, &mut Bitmap { words: &mut self.found, size: self.size }) {
            rows = Rows { begin: 0, end: self.size[1] };
        }
        let settled = self.settle(rows);
        self.plane += 1;
        if self.plane == self.planes {
            swap(&mut self.wave, &mut self.next_wave);
            (self.plane, self.depth) = (0, self.depth + 1);
        }
        Some(1 + work + settled)
    }

    fn add_plane(&mut self, graph: &impl Graph) -> u64 {
        let (begin, len, size) = (self.open.len(), self.found.len(), self.size);
        self.digits.resize(begin + len, [0; DIGITS]);
        for words in [&mut self.open, &mut self.wave.words, &mut self.next_wave.words] {
            words.resize(begin + len, 0);
        }
        let mut open = Bitmap { words: &mut self.open[begin..], size };
        (0..size[1]).for_each(|y| open.paint(y, [0, size[0]], true));
        graph.forbid(self.plane, &mut open) + len as u64 / 16
    }

    /// Marks in `found` the states of the current plane that have a move into the wave.
    fn step_back(&mut self, graph: &impl Graph) -> (Rows, u64) {
        let (strips, height) = (self.strips, self.size[1] as usize);
        let (mut all, mut words) = (Rows::NONE, 0);
        graph.moves(self.plane, |[dx, dy], targets| {
            let reached = targets.iter().fold(Rows::NONE, |rows, &target| rows.hull(self.wave.rows[target]));
            let rows = Rows { begin: (reached.begin - dy).max(0), end: (reached.end - dy).min(self.size[1]) };
            if rows.len() == 0 {
                return;
            }
            all = all.hull(rows);
            words += strips * rows.len() * targets.len();
            for strip in 0..strips {
                let union = &mut self.union[(strip + 1) * height..][..height];
                union[reached.begin as usize..reached.end as usize].fill(0);
                for &target in targets {
                    let rows = self.wave.rows[target];
                    if rows.len() > 0 {
                        let begin = rows.begin as usize;
                        let wave =
                            &self.wave.words[(target * strips + strip) * height + begin..][..rows.len()];
                        union[begin..].iter_mut().zip(wave).for_each(|(word, wave)| *word |= wave);
                    }
                }
            }
            let (first, shift) = (usize::from(dx >= 0), dx.rem_euclid(64));
            for strip in 0..strips {
                let part =
                    |strip: usize| &self.union[strip * height + (rows.begin + dy) as usize..][..rows.len()];
                let found = &mut self.found[strip * height + rows.begin as usize..][..rows.len()];
                for ((word, low), high) in
                    found.iter_mut().zip(part(strip + first)).zip(part(strip + first + 1))
                {
                    *word |= low >> shift | high << 1 << (63 - shift);
                }
            }
        });
        (all, words as u64 / 512)
    }

    /// Moves what is new in `found` to the next wave, and records its depth.
    fn settle(&mut self, rows: Rows) -> u64 {
        let height = self.size[1] as usize;
        let label: [u64; DIGITS] =
            std::array::from_fn(|digit| 0u64.wrapping_sub(u64::from((self.depth + 1) >> digit & 1)));
        let mut occupied = Rows::NONE;
        for strip in 0..self.strips {
            for y in rows.begin..rows.end {
                let within = strip * height + y as usize;
                let index = self.plane * self.found.len() + within;
                let new = std::mem::take(&mut self.found[within]) & self.open[index];
                self.next_wave.words[index] = new;
                if new != 0 {
                    self.open[index] ^= new;
                    self.digits[index].iter_mut().zip(label).for_each(|(digit, label)| *digit |= new & label);
                    self.reached += u64::from(new.count_ones());
                    occupied = occupied.hull(Rows { begin: y, end: y + 1 });
                }
            }
        }
        self.next_wave.rows[self.plane] = occupied;
        self.wave_grew |= occupied.len() > 0;
        (self.strips * rows.len()) as u64 / 64
    }

    /// A lower bound on the moves from a state to a goal; `None` when there is no way, or no such pixel.
    pub fn steps(&self, plane: usize, [x, y]: Vector) -> Option<u32> {
        if !(0..self.size[0]).contains(&x) || !(0..self.size[1]).contains(&y) {
            return None;
        }
        let digits =
            &self.digits[(plane * self.strips + x as usize / 64) * self.size[1] as usize + y as usize];
        let label = digits.iter().rev().fold(0, |label, digit| label << 1 | (digit >> (x % 64)) as u32 & 1);
        label.checked_sub(1).or(self.wave_grew.then_some(MAX_DEPTH))
    }
}
