//! A value for each cell, in memory that follows the cells that are used and not the map.

use crate::{Cell, Result, memory};

/// The side of a page.
const SIDE: usize = 16;
const NO_PAGE: u32 = u32::MAX;

/// Square pages of values, each made when one of its cells is first asked for.
#[derive(Clone, Debug, Default)]
pub(super) struct Pages<T> {
    /// For each square of the map, row by row, its place in `pages`, or [`NO_PAGE`].
    directory: Vec<u32>,
    across: usize,
    /// Each with its place in `directory`.
    pages: Vec<(usize, [T; SIDE * SIDE])>,
}

impl<T: Copy> Pages<T> {
    /// Makes room for a map of this size. Values that are already there stay, though perhaps for other cells.
    pub fn cover(&mut self, width: usize, height: usize) -> Result<()> {
        self.across = width.div_ceil(SIDE);
        let squares = (self.across * height.div_ceil(SIDE)).max(self.directory.len());
        memory::resize(&mut self.directory, squares, NO_PAGE)
    }

    pub fn clear(&mut self) {
        self.pages.drain(..).for_each(|(square, _)| self.directory[square] = NO_PAGE);
    }

    /// How many cells the pages hold.
    pub fn size(&self) -> usize {
        self.pages.len() * SIDE * SIDE
    }

    /// The value of a cell. A new page is filled with `blank`.
    pub fn get(&mut self, cell: Cell, blank: T) -> Result<&mut T> {
        let (x, y) = (cell.x as usize, cell.y as usize);
        let square = y / SIDE * self.across + x / SIDE;
        if self.directory[square] == NO_PAGE {
            self.add(square, blank)?;
        }
        Ok(&mut self.pages[self.directory[square] as usize].1[y % SIDE * SIDE + x % SIDE])
    }

    #[cold]
    fn add(&mut self, square: usize, blank: T) -> Result<()> {
        memory::push(&mut self.pages, (square, [blank; SIDE * SIDE]))?;
        self.directory[square] = self.pages.len() as u32 - 1;
        Ok(())
    }
}
