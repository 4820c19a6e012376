use crate::Rules;
use crate::lattice::Vector;

/// A picture of where a search has been: the states expanded in each square cell of the arena.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Footprint {
    cell_size: u32,
    /// ⌈2³² ÷ the side of a cell in lattice units⌉, which spares two divisions in each expansion.
    inverse: u64,
    columns: usize,
    counts: Vec<u32>,
}

impl Footprint {
    pub(crate) fn new(rules: &Rules) -> Self {
        let size = rules.size.map(|side| (side / rules.dynamics.scale) as u32);
        let cell_size = size[0].max(size[1]).div_ceil(128);
        let [columns, rows] = size.map(|side| (side / cell_size + 1) as usize);
        let inverse = (1u64 << 32).div_ceil(u64::from(cell_size) * rules.dynamics.scale as u64);
        Self { cell_size, inverse, columns, counts: vec![0; columns * rows] }
    }

    /// The side of a cell in the scene's units: 1 for arenas up to 128 a side. The point (x, y) is in
    /// column ⌊x ÷ side⌋ and row ⌊y ÷ side⌋.
    pub fn cell_size(&self) -> u32 {
        self.cell_size
    }

    /// Cells in a row.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Cells in a column.
    pub fn rows(&self) -> usize {
        self.counts.len() / self.columns
    }

    /// The counts, row by row. They add up to the states expanded.
    pub fn counts(&self) -> &[u32] {
        &self.counts
    }

    pub(crate) fn record(&mut self, position: Vector) {
        let [column, row] = position.map(|c| ((c as u64 * self.inverse) >> 32) as usize);
        let count = &mut self.counts[row * self.columns + column];
        *count = count.saturating_add(1);
    }
}
