//! A binary heap of cells whose keys can change.

use super::memory::table;
use crate::Result;

/// The lowest `key` comes first, and among equals the lowest `tie`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub key: u64,
    pub tie: u32,
    pub index: u32,
}

impl Entry {
    fn precedes(&self, other: &Self) -> bool {
        // Without a branch, which could not be predicted.
        self.key < other.key + u64::from(self.tie < other.tie)
    }
}

const ABSENT: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(super) struct Queue {
    heap: Vec<Entry>,
    /// Where each cell is in the heap.
    slots: Vec<u32>,
}

impl Queue {
    pub fn new(cells: usize) -> Result<Self> {
        Ok(Self { heap: Vec::new(), slots: table(cells, ABSENT)? })
    }

    pub fn clear(&mut self) {
        self.heap.drain(..).for_each(|entry| self.slots[entry.index as usize] = ABSENT);
    }

    pub fn first(&self) -> Option<Entry> {
        self.heap.first().copied()
    }

    /// Adds a cell, or changes its key.
    pub fn set(&mut self, entry: Entry) {
        match self.slots[entry.index as usize] {
            ABSENT => {
                self.heap.push(entry);
                self.rise(self.heap.len() - 1, entry);
            }
            slot => self.replace(slot as usize, entry),
        }
    }

    pub fn remove(&mut self, index: usize) {
        let slot = std::mem::replace(&mut self.slots[index], ABSENT);
        if slot != ABSENT
            && let Some(last) = self.heap.pop()
            && (slot as usize) < self.heap.len()
        {
            self.replace(slot as usize, last);
        }
    }

    fn replace(&mut self, mut slot: usize, entry: Entry) {
        if entry.precedes(&self.heap[slot]) {
            return self.rise(slot, entry);
        }
        while let Some(left) = self.heap.get(2 * slot + 1) {
            let child =
                2 * slot + 1 + self.heap.get(2 * slot + 2).map_or(0, |right| right.precedes(left).into());
            if !self.heap[child].precedes(&entry) {
                break;
            }
            self.put(slot, self.heap[child]);
            slot = child;
        }
        self.put(slot, entry);
    }

    fn rise(&mut self, mut slot: usize, entry: Entry) {
        while slot > 0 && entry.precedes(&self.heap[(slot - 1) / 2]) {
            self.put(slot, self.heap[(slot - 1) / 2]);
            slot = (slot - 1) / 2;
        }
        self.put(slot, entry);
    }

    fn put(&mut self, slot: usize, entry: Entry) {
        self.heap[slot] = entry;
        self.slots[entry.index as usize] = slot as u32;
    }
}
