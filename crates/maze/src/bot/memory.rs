//! What a bot has been told, and where it has been.

use crate::{Cell, Error, Result};
use motionlab_grid::moves::{self, STEPS};

/// What a bot believes about a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Knowledge {
    /// It has not been told, or has come to doubt what it was told.
    Unknown,
    /// The cell was open when it last heard.
    Open,
    /// The cell was a block when it last heard.
    Block,
}

/// A table with one value for each cell, or an error if there is no room for it.
pub(super) fn table<T: Clone>(len: usize, value: T) -> Result<Vec<T>> {
    let mut table = Vec::new();
    (table.try_reserve_exact(len)).map_err(|_| {
        Error::limit("context", "is of a maze too large for the memory left; free other bots")
    })?;
    table.resize(len, value);
    Ok(table)
}

/// The moves from `here` that no known block forbids.
fn hopeful(here: Knowledge, beside: impl Fn(usize) -> Knowledge) -> u8 {
    let clear = (0..8).fold(0u8, |set, step| set | u8::from(beside(step) != Knowledge::Block) << step);
    let straight = clear & 15;
    let set = straight | clear & (straight & (straight >> 1 | straight << 3)) << 4;
    if here == Knowledge::Block { 0 } else { set }
}

/// Cells are addressed by index, inside a border of blocks, so that each has eight neighbours.
#[derive(Clone, Debug)]
pub(super) struct Memory {
    pub width: usize,
    pub height: usize,
    /// What each move adds to an index, with wrapping.
    offsets: [usize; 8],
    pub cells: Vec<Knowledge>,
    pub visits: Vec<u16>,
    /// How many cells have come out of the unknown, and how many of those as blocks.
    pub discovered: u64,
    pub discovered_blocks: u64,
    /// The round in which each block was last reported.
    seen: Vec<u32>,
    round: u32,
    /// The last round in which a cell was not as remembered, until the older blocks have been doubted.
    surprise: Option<u32>,
    /// The cells that changed in this round, with what they were. `None` if there were too many to list.
    pub news: Option<Vec<(u32, Knowledge)>>,
}

impl Memory {
    pub fn new(width: usize, height: usize) -> Result<Self> {
        let (stride, len) = (width + 2, (width + 2) * (height + 2));
        let mut cells = table(len, Knowledge::Block)?;
        for row in cells.chunks_mut(stride).skip(1).take(height) {
            row[1..=width].fill(Knowledge::Unknown);
        }
        let offsets = STEPS.map(|(dx, dy)| (dy * stride as i32 + dx) as usize);
        let (visits, seen) = (table(len, 0)?, table(len, 0)?);
        Ok(Self {
            width,
            height,
            offsets,
            cells,
            visits,
            discovered: 0,
            discovered_blocks: 0,
            seen,
            round: 0,
            surprise: None,
            news: None,
        })
    }

    pub fn index(&self, cell: Cell) -> usize {
        (cell.y + 1) as usize * (self.width + 2) + (cell.x + 1) as usize
    }

    pub fn cell(&self, index: usize) -> Cell {
        Cell::new((index % (self.width + 2)) as i32 - 1, (index / (self.width + 2)) as i32 - 1)
    }

    /// The indices of the maze's own cells, row by row.
    pub fn indices(&self) -> impl Iterator<Item = usize> + use<> {
        let (width, stride) = (self.width, self.width + 2);
        (1..=self.height).flat_map(move |y| y * stride + 1..y * stride + 1 + width)
    }

    pub fn beside(&self, index: usize, step: usize) -> usize {
        index.wrapping_add(self.offsets[step])
    }

    /// The set of moves that would be legal if every unknown cell were open.
    pub fn hopeful_moves(&self, index: usize) -> u8 {
        // The border has no neighbours to read.
        if self.cells[index] == Knowledge::Block {
            return 0;
        }
        hopeful(self.cells[index], |step| self.cells[self.beside(index, step)])
    }

    /// [`hopeful_moves`](Self::hopeful_moves) for every cell, in a loop that compiles to SIMD.
    pub fn all_hopeful_moves(&self, sets: &mut [u8]) {
        let (first, count) = (self.width + 3, self.cells.len() - 2 * (self.width + 3));
        let around = self.offsets.map(|offset| &self.cells[first.wrapping_add(offset)..][..count]);
        let (cells, sets) = (&self.cells[first..][..count], &mut sets[first..][..count]);
        for i in 0..count {
            sets[i] = hopeful(cells[i], |step| around[step][i]);
        }
    }

    /// Whether a move is known to be legal.
    pub fn is_safe(&self, index: usize, step: usize) -> bool {
        let is_open = |step| self.cells[self.beside(index, step)] == Knowledge::Open;
        is_open(step) && (step < 4 || moves::sides(step).into_iter().all(is_open))
    }

    pub fn start_round(&mut self) {
        self.round = self.round.wrapping_add(1);
        self.news.get_or_insert_default().clear();
    }

    /// A round's blocks must come before its open cells.
    pub fn learn_block(&mut self, index: usize) {
        self.seen[index] = self.round;
        if self.cells[index] != Knowledge::Block {
            self.change(index, Knowledge::Block);
        }
    }

    pub fn learn_open(&mut self, index: usize) {
        if self.cells[index] != Knowledge::Open && self.seen[index] != self.round {
            self.change(index, Knowledge::Open);
        }
    }

    fn change(&mut self, index: usize, now: Knowledge) {
        let was = std::mem::replace(&mut self.cells[index], now);
        if was == Knowledge::Unknown {
            self.discovered += 1;
            self.discovered_blocks += u64::from(now == Knowledge::Block);
        } else {
            self.surprise = Some(self.round);
        }
        match &mut self.news {
            Some(news) if news.len() < 256 + self.cells.len() / 8 => news.push((index as u32, was)),
            news => *news = None,
        }
    }

    /// Whether this round has shown that the maze has changed.
    pub fn is_surprised(&self) -> bool {
        self.surprise == Some(self.round)
    }

    /// Forgets the blocks that have not been seen since the maze last changed. Returns whether there were any.
    pub fn doubt(&mut self) -> bool {
        let Some(since) = self.surprise.take() else { return false };
        let mut forgot = false;
        for index in self.indices() {
            if self.cells[index] == Knowledge::Block && self.seen[index] < since {
                (self.cells[index], forgot) = (Knowledge::Unknown, true);
            }
        }
        forgot
    }
}
