use crate::{Result, WALL, memory};

/// The label of a cell that has been a wall ever since the regions were made.
const NONE: u32 = 0;

/// Labels for the connected parts of a terrain, in a union-find forest.
///
/// Opening a cell joins regions, but a new wall never splits one. So cells in different regions are
/// certainly apart, while cells in the same region are certainly connected only until the first new wall.
#[derive(Clone, Debug)]
pub struct RegionForest {
    stride: usize,
    labels: Vec<u32>,
    /// A label's parent is never greater than the label.
    parents: Vec<u32>,
}

impl RegionForest {
    /// `costs` has a border of walls.
    pub fn new(costs: &[u8], stride: usize) -> Result<Self> {
        let mut regions = Self { stride, labels: memory::filled(costs.len(), NONE)?, parents: vec![NONE] };
        for index in (0..costs.len()).filter(|&index| costs[index] != WALL) {
            let label = regions.join(regions.labels[index - 1], regions.labels[index - stride]);
            regions.labels[index] = if label == NONE { regions.new_label()? } else { label };
        }
        for label in 0..regions.parents.len() {
            regions.parents[label] = regions.parents[regions.parents[label] as usize];
        }
        Ok(regions)
    }

    /// All regions are below this number.
    pub fn label_count(&self) -> usize {
        self.parents.len()
    }

    /// The region of a cell.
    pub fn of(&self, index: usize) -> Option<usize> {
        let mut label = self.labels[index];
        while self.parents[label as usize] != label {
            label = self.parents[label as usize];
        }
        (label != NONE).then_some(label as usize)
    }

    /// Joins a cell to its neighbours.
    pub fn open(&mut self, index: usize) -> Result<()> {
        let around = [index, index - 1, index + 1, index - self.stride, index + self.stride];
        let label = around.into_iter().fold(NONE, |label, cell| self.join(label, self.labels[cell]));
        self.labels[index] = if label == NONE { self.new_label()? } else { label };
        Ok(())
    }

    fn new_label(&mut self) -> Result<u32> {
        let label = self.parents.len() as u32;
        memory::push(&mut self.parents, label)?;
        Ok(label)
    }

    fn join(&mut self, a: u32, b: u32) -> u32 {
        if a == b || a == NONE || b == NONE {
            return a.max(b);
        }
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b) as usize] = a.min(b);
        a.min(b)
    }

    fn root(&mut self, mut label: u32) -> u32 {
        while self.parents[label as usize] != label {
            let grandparent = self.parents[self.parents[label as usize] as usize];
            self.parents[label as usize] = grandparent;
            label = grandparent;
        }
        label
    }
}
