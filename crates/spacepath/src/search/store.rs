//! A hash table of states that never pauses to rehash, and never needs room for two copies of itself.
//!
//! This is extendible hashing (Fagin et al., 1979): the top bits of a hash pick a segment of fixed size, and
//! a segment that fills up splits in two.
//!
//! While obstacles move, a state is another at each time. A state's time is its depth, up to the horizon.

use crate::lattice::Key;
use crate::memory::{Full, Memory};

const SLOTS: usize = 2048;
const MAX_LOAD: usize = SLOTS * 3 / 4;

/// What a search knows about a state.
#[derive(Clone, Copy, Debug, Default)]
pub struct Node {
    /// Zero in an empty slot.
    key: Key,
    /// The fewest steps known from the start.
    pub depth: u32,
    /// A lower bound on the steps left.
    pub left: u16,
    /// The last of those steps, as an index into [`Action::ALL`](crate::Action::ALL).
    pub action: u8,
    pub expanded: bool,
}

#[derive(Clone, Debug)]
struct Segment {
    slots: Vec<Node>,
    len: usize,
    /// How many top bits all its hashes share.
    shared_bits: u32,
}

impl Segment {
    /// The slot that holds `key` at `time`, or else the empty one where it belongs.
    fn find(&self, key: Key, time: u32, horizon: u32) -> usize {
        let mut slot = hash(key, time) as usize % SLOTS;
        loop {
            let node = &self.slots[slot];
            if node.key == 0 || (node.key == key && node.depth.min(horizon) == time) {
                return slot;
            }
            slot = (slot + 1) % SLOTS;
        }
    }
}

pub fn hash(key: u64, time: u32) -> u32 {
    let mixed = (key ^ key >> 29).wrapping_add(u64::from(time).wrapping_mul(0xd6e8_feb8_6659_fd93));
    (mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}

fn top_bits(hash: u32, bits: u32) -> usize {
    (u64::from(hash) >> (32 - bits)) as usize
}

#[derive(Clone, Debug)]
pub struct Store {
    /// The segment for each value of the top `bits` of a hash.
    directory: Vec<u32>,
    bits: u32,
    segments: Vec<Segment>,
    horizon: u32,
}

impl Store {
    pub fn new(horizon: u32, memory: &mut Memory) -> Result<Self, Full> {
        let mut store = Self { directory: memory.filled(1, 0)?, bits: 0, segments: Vec::new(), horizon };
        let slots = memory.filled(SLOTS, Node::default())?;
        memory.push(&mut store.segments, Segment { slots, len: 0, shared_bits: 0 })?;
        Ok(store)
    }

    pub fn free(self, memory: &mut Memory) {
        let Self { directory, mut segments, .. } = self;
        segments.drain(..).for_each(|segment| memory.free(segment.slots));
        memory.free(segments);
        memory.free(directory);
    }

    /// The node of a state that has been reached at `depth`.
    pub fn get(&mut self, key: Key, depth: u32) -> &mut Node {
        let time = depth.min(self.horizon);
        let segment = &mut self.segments[self.directory[top_bits(hash(key, time), self.bits)] as usize];
        let slot = segment.find(key, time, self.horizon);
        &mut segment.slots[slot]
    }

    /// A fresh node for a state at `depth`, unless the state has been reached as early before.
    pub fn reach(&mut self, key: Key, depth: u32, memory: &mut Memory) -> Result<Option<&mut Node>, Full> {
        let time = depth.min(self.horizon);
        let hash = hash(key, time);
        let mut index = self.directory[top_bits(hash, self.bits)] as usize;
        while self.segments[index].len >= MAX_LOAD {
            self.split(index, hash, memory)?;
            index = self.directory[top_bits(hash, self.bits)] as usize;
        }
        let segment = &mut self.segments[index];
        let slot = segment.find(key, time, self.horizon);
        let node = &mut segment.slots[slot];
        if node.key != 0 && node.depth <= depth {
            return Ok(None);
        }
        segment.len += usize::from(node.key == 0);
        *node = Node { key, depth, ..Node::default() };
        Ok(Some(node))
    }

    /// Splits the segment at `index`, to which the hash `member` belongs.
    #[cold]
    fn split(&mut self, index: usize, member: u32, memory: &mut Memory) -> Result<(), Full> {
        let shared_bits = self.segments[index].shared_bits + 1;
        if shared_bits > 30 {
            return Err(Full);
        }
        if shared_bits > self.bits {
            let mut doubled = memory.room(2 * self.directory.len() as u64)?;
            doubled.extend(self.directory.iter().flat_map(|&segment| [segment; 2]));
            memory.free(std::mem::replace(&mut self.directory, doubled));
            self.bits += 1;
        }
        let mut half = || Ok(Segment { slots: memory.filled(SLOTS, Node::default())?, len: 0, shared_bits });
        let mut halves = [half()?, half()?];
        for node in self.segments[index].slots.iter().filter(|node| node.key != 0) {
            let time = node.depth.min(self.horizon);
            let half = &mut halves[top_bits(hash(node.key, time), shared_bits) & 1];
            let slot = half.find(node.key, time, self.horizon);
            half.slots[slot] = *node;
            half.len += 1;
        }
        let [low, high] = halves;
        let entries = 1 << (self.bits - shared_bits);
        self.directory[(top_bits(member, shared_bits) | 1) * entries..][..entries]
            .fill(self.segments.len() as u32);
        memory.free(std::mem::replace(&mut self.segments[index], low).slots);
        memory.push(&mut self.segments, high)
    }
}
