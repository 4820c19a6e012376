//! What a bot has been told, and where it has been.

use super::paged::{Paged, reserved};
use crate::{Cell, Result};
use motionlab_grid::moves::STEPS;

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

/// Cells are addressed by index, inside a border of blocks, so that each has eight neighbours.
#[derive(Clone, Debug)]
pub(super) struct Memory {
    pub width: usize,
    pub height: usize,
    /// What each move adds to an index, with wrapping.
    offsets: [usize; 8],
    pub cells: Vec<Knowledge>,
    pub visits: Paged<u16>,
    /// How many cells have come out of the unknown, and how many of those as blocks.
    pub discovered: u64,
    pub discovered_blocks: u64,
    /// The round in which each block was last reported, counted from 1.
    pub seen: Paged<u32>,
    pub round: u32,
    /// The last round in which a cell was not as remembered, until the older blocks have been doubted.
    pub surprise: Option<u32>,
    /// The cells that changed in this round, with what they were. `None` if there were too many to list.
    pub news: Option<Vec<(u32, Knowledge)>>,
}

impl Memory {
    pub fn new(width: usize, height: usize) -> Result<Self> {
        let (stride, len) = (width + 2, (width + 2) * (height + 2));
        let mut cells = reserved(len)?;
        cells.resize(stride + 1, Knowledge::Block);
        for _ in 0..height {
            cells.resize(cells.len() + width, Knowledge::Unknown);
            cells.extend([Knowledge::Block; 2]);
        }
        cells.resize(len, Knowledge::Block);
        let offsets = STEPS.map(|(dx, dy)| (dy * stride as i32 + dx) as usize);
        let (visits, seen) = (Paged::new(len, 0)?, Paged::new(len, 0)?);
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
        let (index, stride) = (index as u32, self.width as u32 + 2);
        Cell::new((index % stride) as i32 - 1, (index / stride) as i32 - 1)
    }

    pub fn beside(&self, index: usize, step: usize) -> usize {
        index.wrapping_add(self.offsets[step])
    }

    /// The set of moves that are legal if the bot may enter the cells that pass `is_clear`.
    fn moves(&self, index: usize, is_clear: impl Fn(Knowledge) -> bool) -> u8 {
        // The cells of the border are blocks, and have no neighbours to read.
        if self.cells[index] == Knowledge::Block {
            return 0;
        }
        let clear = (0..8)
            .fold(0, |set, step| set | u8::from(is_clear(self.cells[self.beside(index, step)])) << step);
        // Diagonal move 4 + k needs the straight moves k and k + 1 as well.
        let straight = clear & 15;
        straight | clear & (straight & (straight >> 1 | straight << 3)) << 4
    }

    /// The set of moves that would be legal if every unknown cell were open: the free-space assumption.
    pub fn optimistic_moves(&self, index: usize) -> u8 {
        self.moves(index, |cell| cell != Knowledge::Block)
    }

    /// The set of moves that are known to be legal.
    pub fn safe_moves(&self, index: usize) -> u8 {
        self.moves(index, |cell| cell == Knowledge::Open)
    }

    /// Whether a move is known to be legal.
    pub fn is_safe(&self, index: usize, step: usize) -> bool {
        self.safe_moves(index) >> step & 1 == 1
    }

    pub fn start_round(&mut self) {
        self.round = self.round.wrapping_add(1);
        self.news.get_or_insert_default().clear();
    }

    /// A round's blocks must come before its open cells.
    pub fn learn_block(&mut self, index: usize) {
        *self.seen.get_mut(index) = self.round;
        if self.cells[index] != Knowledge::Block {
            self.change(index, Knowledge::Block);
        }
    }

    pub fn learn_open(&mut self, index: usize) {
        if self.cells[index] != Knowledge::Open && *self.seen.get(index) != self.round {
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
        let max_news = self.max_news();
        match &mut self.news {
            Some(news) if news.len() < max_news => news.push((index as u32, was)),
            news => *news = None,
        }
    }

    /// The longest list of changed cells that is worth keeping. After more, a planner starts afresh.
    pub fn max_news(&self) -> usize {
        256 + self.cells.len() / 8
    }

    /// Whether this round has shown that the maze has changed.
    pub fn is_surprised(&self) -> bool {
        self.surprise == Some(self.round)
    }

    /// Forgets the blocks that have not been seen since the maze last changed, and lists them.
    pub fn doubt(&mut self) -> Vec<u32> {
        let Some(since) = self.surprise.take() else { return Vec::new() };
        let mut forgotten = Vec::new();
        for (index, seen) in self.seen.iter() {
            if (1..since).contains(&seen) && self.cells[index] == Knowledge::Block {
                self.cells[index] = Knowledge::Unknown;
                forgotten.push(index as u32);
            }
        }
        forgotten
    }
}
