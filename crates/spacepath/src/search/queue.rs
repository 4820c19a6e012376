//! A bucket queue: a priority queue for small whole-number priorities, with constant-time operations.

use crate::lattice::Key;
use crate::memory::{Full, Memory};

/// Entries come in blocks, so that growing copies nothing.
const BLOCK: usize = 512;
const END: u32 = u32::MAX;

/// A state, and the depth at which it was queued.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    pub key: Key,
    pub depth: u32,
}

/// An [`Entry`] in a stack. It spells out the fields, which saves the padding after `depth`.
#[derive(Clone, Copy, Debug, Default)]
struct Link {
    key: Key,
    depth: u32,
    next: u32,
}

/// The entries of one priority: a stack for each tie-break.
#[derive(Clone, Debug)]
struct Level {
    occupied: u64,
    tops: [u32; 64],
}

/// Gives the lowest priority first, then the lowest tie-break, then the entry pushed last.
#[derive(Clone, Debug)]
pub struct Queue {
    levels: Vec<Level>,
    /// No level below this one is occupied.
    lowest: usize,
    blocks: Vec<Vec<Link>>,
    /// The stack of entries that have been popped.
    spare: u32,
    used: u32,
}

impl Queue {
    pub fn new() -> Self {
        Self { levels: Vec::new(), lowest: usize::MAX, blocks: Vec::new(), spare: END, used: 0 }
    }

    pub fn free(self, memory: &mut Memory) {
        let Self { levels, mut blocks, .. } = self;
        blocks.drain(..).for_each(|block| memory.free(block));
        memory.free(blocks);
        memory.free(levels);
    }

    fn link(&mut self, index: u32) -> &mut Link {
        &mut self.blocks[index as usize / BLOCK][index as usize % BLOCK]
    }

    /// Tie-breaks above 63 count as 63.
    pub fn push(
        &mut self,
        priority: u32,
        tie: u32,
        Entry { key, depth }: Entry,
        memory: &mut Memory,
    ) -> Result<(), Full> {
        let (priority, tie) = (priority as usize, tie.min(63) as usize);
        if priority >= self.levels.len()
            || (self.spare == END && self.used as usize == self.blocks.len() * BLOCK)
        {
            self.grow(priority, memory)?;
        }
        let index = if self.spare == END { self.used } else { self.spare };
        if self.spare == END {
            self.used += 1;
        } else {
            self.spare = self.link(index).next;
        }
        let level = &mut self.levels[priority];
        let next = std::mem::replace(&mut level.tops[tie], index);
        level.occupied |= 1 << tie;
        *self.link(index) = Link { key, depth, next };
        self.lowest = self.lowest.min(priority);
        Ok(())
    }

    #[cold]
    fn grow(&mut self, priority: usize, memory: &mut Memory) -> Result<(), Full> {
        if priority >= self.levels.len() {
            memory.fit(&mut self.levels, priority + 1)?;
            self.levels.resize(priority + 1, Level { occupied: 0, tops: [END; 64] });
        }
        if self.used as usize == self.blocks.len() * BLOCK {
            self.used.checked_add(BLOCK as u32).ok_or(Full)?;
            let block = memory.filled(BLOCK, Link::default())?;
            memory.push(&mut self.blocks, block)?;
        }
        Ok(())
    }

    /// The first entry, with its priority.
    pub fn pop(&mut self) -> Option<(u32, Entry)> {
        while self.levels.get(self.lowest)?.occupied == 0 {
            self.lowest += 1;
        }
        let tie = self.levels[self.lowest].occupied.trailing_zeros() as usize;
        let (index, spare) = (self.levels[self.lowest].tops[tie], self.spare);
        let link = self.link(index);
        let (entry, next) =
            (Entry { key: link.key, depth: link.depth }, std::mem::replace(&mut link.next, spare));
        self.spare = index;
        let level = &mut self.levels[self.lowest];
        level.tops[tie] = next;
        level.occupied ^= u64::from(next == END) << tie;
        Some((self.lowest as u32, entry))
    }
}
