//! The open list of the route finders.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Indices by rising cost. Ties go to the lower index, so the order is the same on every target.
#[derive(Clone, Debug, Default)]
pub struct Queue(BinaryHeap<Reverse<(u64, u32)>>);

impl Queue {
    /// `cost` is not negative, so its bits sort as it does.
    pub fn push(&mut self, cost: f64, index: usize) {
        self.0.push(Reverse((cost.to_bits(), index as u32)));
    }

    pub fn pop(&mut self) -> Option<usize> {
        self.0.pop().map(|Reverse((_, index))| index as usize)
    }

    /// The costs and the indices, in the order in which they would be popped.
    pub fn sorted(&self) -> impl Iterator<Item = (f64, u32)> {
        let entries = self.0.clone().into_sorted_vec().into_iter().rev();
        entries.map(|Reverse((cost, index))| (f64::from_bits(cost), index))
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
