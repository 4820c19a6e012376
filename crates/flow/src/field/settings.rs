use crate::MAX_RADIUS;
use motionlab_base::{Error, Result, check};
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

/// [`FieldOptions`], from which it converts, and the rest of what a [`Field`](crate::Field) can do.
///
/// ```
/// use motionlab_flow::{Cell, Field, FieldSettings, Grid};
///
/// let mut settings = FieldSettings::default();
/// settings.radius = 0.9;
/// let door = Grid::parse("....\n....\n#.##\n....\n....")?;
/// let field = Field::new(&door, Some(&[Cell::new(1, 4)]), settings)?;
/// assert_eq!(field.cost_at(Cell::new(1, 0))?, f64::INFINITY);
/// # Ok::<(), motionlab_flow::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FieldSettings {
    /// See [`FieldOptions::neighbors`].
    pub neighbors: Neighbors,
    /// See [`FieldOptions::smooth`].
    pub smooth: bool,
    /// See [`FieldOptions::unit_size`].
    pub unit_size: usize,
    /// A goal under a wall, or too tight for the unit, moves to the nearest cell on which the unit fits.
    pub nearest: bool,
    /// The field leads the centre of a round body of this radius, and only where that fits. 0 by default.
    pub radius: f64,
    /// New goals and edits cost a bounded amount of work in each step of a crowd. The field is right near its
    /// goals at once, and far cells keep their old answers until the wave reaches them.
    pub gradual: bool,
    /// The crowds that follow the field make crowded cells dearer.
    pub congestion: bool,
}

impl FieldSettings {
    /// About how many bytes a field with these settings takes, on a grid of this size.
    #[doc(hidden)]
    pub fn memory(&self, [width, height]: [usize; 2]) -> usize {
        let has_overlay = self.radius > 0.0 || self.congestion;
        // For small bodies, a tile of congestion is one cell.
        let parts =
            [(true, 11), (self.smooth, 4), (self.gradual, 11), (has_overlay, 1), (self.congestion, 5)];
        let cell: usize = parts.map(|(is_used, bytes)| usize::from(is_used) * bytes).iter().sum();
        // A gradual field also keeps the queues of its waves.
        cell * (width + 2) * (height + 2) + usize::from(self.gradual) * 50_000
    }

    pub(super) fn check(&self) -> Result<()> {
        check::within("radius", self.radius, 0.0, MAX_RADIUS)?;
        if self.radius > 0.0 && self.unit_size > 1 {
            return Err(Error::invalid(
                "radius",
                "is for a round body, so it cannot go with a unit size above 1",
            ));
        }
        Ok(())
    }
}

impl From<FieldOptions> for FieldSettings {
    fn from(FieldOptions { neighbors, smooth, unit_size }: FieldOptions) -> Self {
        Self { neighbors, smooth, unit_size, nearest: false, radius: 0.0, gradual: false, congestion: false }
    }
}

impl Default for FieldSettings {
    fn default() -> Self {
        FieldOptions::default().into()
    }
}
