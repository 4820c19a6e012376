//! Verlet lists in a snapshot. Only the bounding spheres are stored, and the lists are found again from those.

use super::grid::Grid;
use super::{Bound, Neighbors, THICKEST_SKIN};
use crate::bodies::Bodies;
use crate::stored::StoredNeighbors;
use crate::{Container, LARGEST, SMALLEST_LENGTH};
use motionlab_base::Result;
use motionlab_base::snapshot::require;

/// The most pairs of neighbours: so many in all, and so many more for each sphere. A pile has about six for each.
const MOST_PAIRS: (usize, usize) = (1 << 19, 64);
/// The most tests of four balls that finding them may take, counted in the same way. A gas takes about 30 for each.
const MOST_TESTS: (u64, u64) = (100_000_000, 2000);

impl Neighbors {
    pub fn store(&self) -> StoredNeighbors {
        StoredNeighbors {
            bounds: self.bounds.iter().map(|bound| (bound.center.to_array(), bound.skin)).collect(),
            even_bound: self.even_bound,
            typical_radius: self.typical_radius,
            typical_bound: self.typical_bound,
            renewals: self.renewals,
        }
    }

    pub fn from_stored(stored: StoredNeighbors, bodies: &mut Bodies, container: Container) -> Result<Self> {
        let StoredNeighbors { bounds, even_bound, typical_radius, typical_bound, renewals } = stored;
        let (size, count) = (container.half_size().max_element(), bodies.len());
        let is_length = |length: &f64| (0.1 * SMALLEST_LENGTH..10.0 * LARGEST).contains(length);
        require(
            [even_bound, typical_radius, typical_bound].iter().all(is_length),
            "a length is out of range",
        )?;
        require(bounds.0.len() == count, "it has not one bounding sphere for each sphere")?;
        let mut neighbors = Self {
            even_bound,
            typical_radius,
            typical_bound,
            grid: Grid::new(typical_bound / size),
            renewals,
            ..Self::unfitted(count, size)
        };
        let mut pairs = 0;
        for (slot, (center, skin)) in bounds.0.into_iter().enumerate() {
            let (bound, motion) = (Bound { center: center.into(), skin }, &bodies.motions[slot]);
            let fits = (0.0..=THICKEST_SKIN * size).contains(&skin)
                && motion.position.distance(bound.center) <= skin + motion.radius + 1e-6 * size;
            require(fits, "a sphere is outside its bounding sphere")?;
            neighbors.link(bodies, slot, bound);
            pairs += neighbors.of(slot).len();
            let is_sparse = pairs <= MOST_PAIRS.0 + MOST_PAIRS.1 * count
                && neighbors.grid.tests <= MOST_TESTS.0 + MOST_TESTS.1 * count as u64;
            require(is_sparse, "its spheres are heaped in one place")?;
        }
        Ok(neighbors)
    }
}
