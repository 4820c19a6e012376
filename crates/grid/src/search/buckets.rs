//! Dial's bucket queue, as a ring of linked stacks.

use crate::{Result, memory};

/// A bucket spans 2²⁴ units of length. That is less than any move adds to a bound, unless it adds nothing.
pub(super) const WIDTH_BITS: u32 = 24;
/// More buckets than one expansion can add to a bound, which is twice the cost of a run of A* and the dearest diagonal.
const RING: usize = 2048;
/// Stands for no link.
const END: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Link {
    item: u32,
    next: u32,
}

/// Items by bucket. Within a bucket, the newest comes first.
#[derive(Clone, Debug)]
pub(super) struct Buckets {
    heads: Box<[u32; RING]>,
    /// A bit for each bucket that may hold items, so that a stretch of empty ones is passed at once.
    filled: [u64; RING / 64],
    links: Vec<Link>,
    /// The first of the links that are free to be used again.
    spare: u32,
    /// The lowest bucket that may hold items.
    current: u64,
}

impl Buckets {
    pub fn new() -> Self {
        Self {
            heads: Box::new([END; RING]),
            filled: [0; RING / 64],
            links: Vec::new(),
            spare: END,
            current: 0,
        }
    }

    /// The queue must be empty. No item may be added to a lower bucket than this.
    pub fn start_at(&mut self, bucket: u64) {
        self.links.clear();
        (self.spare, self.current) = (END, bucket);
    }

    pub fn current(&self) -> u64 {
        self.current
    }

    #[inline]
    pub fn push(&mut self, bucket: u64, item: u32) -> Result<()> {
        let slot = bucket as usize % RING;
        let link = Link { item, next: self.heads[slot] };
        self.filled[slot / 64] |= 1 << (slot % 64);
        if let Some(spare) = self.links.get_mut(self.spare as usize) {
            self.heads[slot] = std::mem::replace(&mut self.spare, spare.next);
            *spare = link;
            Ok(())
        } else {
            self.heads[slot] = self.links.len() as u32;
            memory::push(&mut self.links, link)
        }
    }

    /// The newest item of the current bucket.
    pub fn pop_current(&mut self) -> Option<u32> {
        let head = &mut self.heads[self.current as usize % RING];
        let link = self.links.get_mut(*head as usize)?;
        self.spare = std::mem::replace(head, std::mem::replace(&mut link.next, self.spare));
        Some(link.item)
    }

    /// The newest item of the lowest bucket that has any, which becomes the current one.
    pub fn pop(&mut self) -> Option<u32> {
        loop {
            if let Some(item) = self.pop_current() {
                return Some(item);
            }
            let slot = self.current as usize % RING;
            self.filled[slot / 64] &= !(1 << (slot % 64));
            self.current += self.gap_to_next(slot)? as u64;
        }
    }

    /// How many buckets on from `slot` the next filled one is.
    fn gap_to_next(&self, slot: usize) -> Option<usize> {
        let mut gap = 0;
        while gap < RING {
            let at = (slot + gap) % RING;
            let ahead = self.filled[at / 64] >> (at % 64);
            if ahead != 0 {
                return Some(gap + ahead.trailing_zeros() as usize);
            }
            gap += 64 - at % 64;
        }
        None
    }
}
