//! An indexed binary heap. D* Lite changes and removes keys, which the standard library's heap cannot do.

use super::paged::Paged;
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
        // This compares the pairs without a branch, whose outcome the processor could not predict.
        self.key < other.key + u64::from(self.tie < other.tie)
    }
}

const ABSENT: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(super) struct Queue {
    /// Here an entry's `index` is its cell's place in `slots`, which is written at every move within the heap.
    heap: Vec<Entry>,
    /// Where each cell is in the heap.
    slots: Paged<u32>,
}

impl Queue {
    pub fn new(cells: usize) -> Result<Self> {
        Ok(Self { heap: Vec::new(), slots: Paged::new(cells, ABSENT)? })
    }

    pub fn clear(&mut self) {
        self.heap.clear();
        self.slots.clear();
    }

    pub fn first(&self) -> Option<Entry> {
        self.heap
            .first()
            .map(|&entry| Entry { index: self.slots.index_at(entry.index as usize) as u32, ..entry })
    }

    /// The entries in the heap's own order, which settles ties. Setting them in that order makes the same heap.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        self.heap
            .iter()
            .map(|&entry| Entry { index: self.slots.index_at(entry.index as usize) as u32, ..entry })
    }

    /// Adds a cell, or changes its key.
    pub fn set(&mut self, entry: Entry) {
        let entry = Entry { index: self.slots.place(entry.index as usize) as u32, ..entry };
        match self.slots.places()[entry.index as usize] {
            ABSENT => {
                self.heap.push(entry);
                self.rise(self.heap.len() - 1, entry);
            }
            slot => self.replace(slot as usize, entry),
        }
    }

    /// Changes the key of the first entry. That needs no look-up of its cell.
    pub fn set_first(&mut self, entry: Entry) {
        self.replace(0, Entry { index: self.heap[0].index, ..entry });
    }

    pub fn remove_first(&mut self) {
        self.slots.places()[self.heap[0].index as usize] = ABSENT;
        if let Some(last) = self.heap.pop().filter(|_| !self.heap.is_empty()) {
            self.replace(0, last);
        }
    }

    pub fn remove(&mut self, index: usize) {
        let slot = std::mem::replace(self.slots.get_mut(index), ABSENT);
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
        // With the two slices in hand, no write makes the loop read their addresses and lengths again.
        let (heap, slots) = (&mut self.heap[..], self.slots.places());
        while let Some(left) = heap.get(2 * slot + 1) {
            let child = 2 * slot + 1 + heap.get(2 * slot + 2).map_or(0, |right| right.precedes(left).into());
            let lower = heap[child];
            if !lower.precedes(&entry) {
                break;
            }
            (heap[slot], slots[lower.index as usize]) = (lower, slot as u32);
            slot = child;
        }
        (heap[slot], slots[entry.index as usize]) = (entry, slot as u32);
    }

    fn rise(&mut self, mut slot: usize, entry: Entry) {
        let (heap, slots) = (&mut self.heap[..], self.slots.places());
        while slot > 0 && entry.precedes(&heap[(slot - 1) / 2]) {
            let parent = heap[(slot - 1) / 2];
            (heap[slot], slots[parent.index as usize]) = (parent, slot as u32);
            slot = (slot - 1) / 2;
        }
        (heap[slot], slots[entry.index as usize]) = (entry, slot as u32);
    }
}
