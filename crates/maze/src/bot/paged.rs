//! A table with a value for each cell, whose pages are filled only when they are first written.
//!
//! Filling or clearing a plain table takes time in proportion to the maze, which would stall a round.

use crate::{Error, Result};

const PAGE: usize = 64;

/// An empty vector with room for `capacity` items, or an error if the allocator has none.
pub(super) fn reserved<T>(capacity: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity).map_err(|_| {
        Error::limit("context", "is of a maze too large for the memory left; free other bots")
    })?;
    Ok(items)
}

#[derive(Clone, Debug)]
pub(super) struct Paged<T> {
    /// For each run of [`PAGE`] cells, its place in `pages`.
    directory: Vec<u32>,
    /// The first page stays blank, and stands for all that have not been written.
    pages: Vec<[T; PAGE]>,
    /// The entries of `directory` that have a page of their own.
    written: Vec<u32>,
}

impl<T: Copy> Paged<T> {
    /// Reserves room for every page without touching it, so that no later write copies the table or fails.
    pub fn new(len: usize, blank: T) -> Result<Self> {
        let count = len.div_ceil(PAGE);
        let mut table =
            Self { directory: reserved(count)?, pages: reserved(count + 1)?, written: reserved(count)? };
        table.directory.resize(count, 0);
        table.pages.push([blank; PAGE]);
        Ok(table)
    }

    pub fn get(&self, index: usize) -> &T {
        &self.pages[self.directory[index / PAGE] as usize][index % PAGE]
    }

    pub fn get_mut(&mut self, index: usize) -> &mut T {
        let place = self.place(index);
        &mut self.places()[place]
    }

    /// Where a cell's value is kept until the table is cleared. Using that saves a look-up in the directory.
    pub fn place(&mut self, index: usize) -> usize {
        let mut page = self.directory[index / PAGE] as usize;
        if page == 0 {
            page = self.add_page(index / PAGE);
        }
        page * PAGE + index % PAGE
    }

    /// The values, by [place](Self::place).
    pub fn places(&mut self) -> &mut [T] {
        self.pages.as_flattened_mut()
    }

    /// The cell whose value is at `place`.
    pub fn index_at(&self, place: usize) -> usize {
        self.written[place / PAGE - 1] as usize * PAGE + place % PAGE
    }

    #[cold]
    fn add_page(&mut self, entry: usize) -> usize {
        self.directory[entry] = self.pages.len() as u32;
        self.written.push(entry as u32);
        self.pages.push(self.pages[0]);
        self.pages.len() - 1
    }

    /// The number of pages that have been filled since the table was last cleared.
    pub fn page_count(&self) -> usize {
        self.written.len()
    }

    /// Every cell of those pages, with its index. The last page may run past the table's end.
    pub fn iter(&self) -> impl Iterator<Item = (usize, T)> {
        let pages = self.written.iter().zip(&self.pages[1..]);
        pages.flat_map(|(&entry, page)| (entry as usize * PAGE..).zip(page.iter().copied()))
    }

    /// Every cell that is not blank, by rising index.
    pub fn entries(&self) -> impl Iterator<Item = (usize, T)>
    where
        T: PartialEq,
    {
        let pages = self.directory.iter().enumerate().filter(|&(_, &page)| page != 0);
        let cells = pages.flat_map(|(entry, &page)| (entry * PAGE..).zip(self.pages[page as usize]));
        cells.filter(|(_, value)| *value != self.pages[0][0])
    }

    /// Makes every cell blank again.
    pub fn clear(&mut self) {
        self.written.drain(..).for_each(|entry| self.directory[entry as usize] = 0);
        self.pages.truncate(1);
    }
}
