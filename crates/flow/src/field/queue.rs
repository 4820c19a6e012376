//! Dial's bucket queue. A bucket is narrower than the cheapest move, so order within one does not matter.

use motionlab_grid::moves::NO_MOVE;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const INDEX_BITS: u32 = 25;
/// An idle bucket keeps no more room than this.
const IDLE_ROOM: usize = 32;
/// A spent bucket's room goes to the bucket this far ahead, which is beyond most moves.
const REUSE_AHEAD: usize = 12;

/// A cell and the move by which the wave reached it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry(u32);

impl Entry {
    #[inline]
    pub fn new(index: usize, arrival: usize) -> Self {
        Self((index << 4 | arrival) as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize >> 4
    }

    #[inline]
    pub fn arrival(self) -> usize {
        (self.0 as usize & 15).min(NO_MOVE)
    }
}

/// The ring must have more buckets than the dearest move spans. The default does, for a bucket of either metric.
#[derive(Clone, Debug)]
pub struct Queue<const RING: usize = 1024> {
    ring: Box<[Vec<Entry>; RING]>,
    in_ring: usize,
    /// The cells that a repair starts from may be any number of buckets apart. They wait here until due.
    seeds: BinaryHeap<Reverse<u64>>,
    next: u64,
}

impl<const RING: usize> Queue<RING> {
    pub fn new() -> Self {
        Self { ring: Box::new([const { Vec::new() }; RING]), in_ring: 0, seeds: BinaryHeap::new(), next: 0 }
    }

    /// Adds a cell before the first [`pop`](Self::pop).
    pub fn seed(&mut self, bucket: u64, index: usize) {
        if bucket == 0 {
            self.push(0, index, NO_MOVE);
        } else {
            self.seeds.push(Reverse(bucket << INDEX_BITS | index as u64));
        }
    }

    /// Adds a cell that is at most one move beyond the bucket last popped.
    #[inline]
    pub fn push(&mut self, bucket: u64, index: usize, arrival: usize) {
        self.ring[bucket as usize % RING].push(Entry::new(index, arrival));
        self.in_ring += 1;
    }

    /// The same for many, each with the low bits of its bucket.
    #[inline(never)]
    pub fn extend(&mut self, entries: &[(u32, Entry)]) {
        for &(bucket, entry) in entries {
            self.ring[bucket as usize % RING].push(entry);
        }
        self.in_ring += entries.len();
    }

    /// Replaces `batch` with the lowest bucket, and returns its number.
    #[inline]
    pub fn pop(&mut self, batch: &mut Vec<Entry>) -> Option<u64> {
        let first_seed = self.seeds.peek().map(|seed| seed.0 >> INDEX_BITS);
        if self.in_ring == 0 {
            self.next = first_seed?;
        }
        while self.ring[self.next as usize % RING].is_empty() && first_seed != Some(self.next) {
            self.next += 1;
        }
        let bucket = self.next;
        self.next += 1;
        while let Some(&Reverse(seed)) = self.seeds.peek().filter(|seed| seed.0 >> INDEX_BITS == bucket) {
            self.seeds.pop();
            self.push(bucket, (seed % (1 << INDEX_BITS)) as usize, NO_MOVE);
        }
        batch.clear();
        let slot = bucket as usize % RING;
        std::mem::swap(batch, &mut self.ring[slot]);
        self.in_ring -= batch.len();
        // The spent batch's allocation is reused just ahead of the wave. If it stayed in its bucket, every bucket of
        // the ring would end up with room for the whole wavefront.
        if self.ring[slot].capacity() > IDLE_ROOM {
            let spent = std::mem::take(&mut self.ring[slot]);
            let ahead = &mut self.ring[(slot + REUSE_AHEAD) % RING];
            if ahead.capacity() < spent.capacity() {
                let waiting = std::mem::replace(ahead, spent);
                ahead.extend(waiting);
            }
        }
        Some(bucket)
    }
}
