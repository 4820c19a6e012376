//! Finding an agent by its id.

use motionlab_base::once;
use std::sync::OnceLock;

const EMPTY: u32 = u32::MAX;

/// The slot of each id. Every step reorders the agents, so the table is built only on demand.
#[derive(Clone, Debug, Default)]
pub struct Ids(OnceLock<Table>);

impl Ids {
    pub fn forget(&mut self) {
        self.0.take();
    }

    /// Notes that an agent is new, or has moved to another slot.
    pub fn insert(&mut self, id: u32, slot: usize) {
        match self.0.get_mut() {
            Some(table) if table.room > 0 => table.insert(id, slot),
            _ => self.forget(),
        }
    }

    /// The place of `id` in `ids`.
    pub fn find(&self, ids: &[u32], id: u32) -> Option<usize> {
        let table = once::get_or_make(&self.0, || Table::new(ids));
        let slots = table.probe(id).map(|place| table.slots[place]).take_while(|&slot| slot != EMPTY);
        slots.map(|slot| slot as usize).find(|&slot| ids.get(slot) == Some(&id))
    }
}

/// A hash table of slots, with linear probing.
///
/// An entry counts only if the agent in its slot has the id sought, so none is ever removed.
#[derive(Clone, Debug)]
struct Table {
    slots: Vec<u32>,
    /// How many more entries fit.
    room: usize,
}

impl Table {
    fn new(ids: &[u32]) -> Self {
        let len = ids.len() + ids.len() / 2 + 16;
        let mut table = Self { slots: vec![EMPTY; len], room: len - len / 8 };
        ids.iter().enumerate().for_each(|(slot, &id)| table.insert(id, slot));
        table
    }

    fn insert(&mut self, id: u32, slot: usize) {
        self.room -= 1;
        if let Some(place) = self.probe(id).find(|&place| self.slots[place] == EMPTY) {
            self.slots[place] = slot as u32;
        }
    }

    fn probe(&self, id: u32) -> impl Iterator<Item = usize> + use<> {
        // Fibonacci hashing spreads consecutive ids evenly.
        let first = ((u64::from(id.wrapping_mul(0x9e37_79b9)) * self.slots.len() as u64) >> 32) as usize;
        (first..self.slots.len()).chain(0..first)
    }
}
