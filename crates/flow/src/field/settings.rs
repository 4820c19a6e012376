use motionlab_grid::Neighbors;

/// How a [`Field`](crate::Field) moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldOptions {
    /// Eight by default.
    pub neighbors: Neighbors,
    /// Gives directions at any angle. Costs and next tiles stay the same.
    pub smooth: bool,
    /// The unit covers this many cells each way from its top-left cell, which the field leads and charges.
    pub unit_size: usize,
}

impl Default for FieldOptions {
    fn default() -> Self {
        Self { neighbors: Neighbors::Eight, smooth: false, unit_size: 1 }
    }
}
