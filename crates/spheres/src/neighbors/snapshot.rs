//! Verlet lists in a snapshot. Only the bounding spheres are stored, and the lists are found again from those.

use super::grid::Grid;
use super::{Bound, Neighbors, THICKEST_SKIN};
use crate::bodies::Bodies;
use crate::events::Calendar;
use crate::stored::StoredNeighbors;
use crate::{Container, LARGEST, SMALLEST_LENGTH};
use motionlab_base::Result;
use motionlab_base::snapshot::require;

/// The most pairs of neighbours: so many in all, and so many more for each sphere. A pile has about six for each.
const MOST_PAIRS: (usize, usize) = (1 << 19, 64);
/// The most tests of four balls that finding them may take, counted in the same way. A gas takes about 30 for each.
const MOST_TESTS: (u64, u64) = (100_000_000, 2000);
/// The most spheres whose centres may be outside their bounding spheres, where rounding can leave a very small one.
/// The lists do not show where these are, so they might all be in one heap.
const MOST_STRAYS: usize = 1000;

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

    /// `old` is the lists and spheres of the world that is being rewound. Its lists may be taken, unless this fails.
    pub fn from_stored(
        stored: StoredNeighbors,
        bodies: &Bodies,
        calendar: &Calendar,
        container: Container,
        old: Option<(&mut Self, &Bodies)>,
    ) -> Result<Self> {
        let StoredNeighbors { bounds, even_bound, typical_radius, typical_bound, renewals } = stored;
        let size = container.half_size().max_element();
        let is_length = |length: &f64| (0.1 * SMALLEST_LENGTH..10.0 * LARGEST).contains(length);
        require(
            [even_bound, typical_radius, typical_bound].iter().all(is_length),
            "a length is out of range",
        )?;
        require(bounds.0.len() == bodies.len(), "it has not one bounding sphere for each sphere")?;
        let bounds: Vec<_> =
            bounds.0.into_iter().map(|(center, skin)| Bound { center: center.into(), skin }).collect();
        check_bounds(&bounds, bodies, calendar, size)?;

        let mended = old.and_then(|(old, old_bodies)| {
            let is_alike =
                (old.size, old.typical_bound) == (size, typical_bound) && have_same_sizes(old_bodies, bodies);
            (is_alike && old.mend(bodies, &bounds))
                .then(|| std::mem::replace(old, Self::unfitted(vec![], size)))
        });
        let linked = mended.map_or_else(|| Self::link_all(bodies, &bounds, size, typical_bound), Ok)?;
        Ok(Self { bounds, even_bound, typical_radius, typical_bound, renewals, ..linked })
    }

    fn link_all(bodies: &Bodies, bounds: &[Bound], size: f64, typical_bound: f64) -> Result<Self> {
        let (count, mut pairs) = (bodies.len(), 0);
        let mut neighbors =
            Self { grid: Grid::new(typical_bound / size), ..Self::unfitted(bounds.to_vec(), size) };
        for (slot, &bound) in bounds.iter().enumerate() {
            neighbors.link(bodies, slot, bound);
            pairs += neighbors.of(slot).len();
            require(is_sparse(pairs, neighbors.grid.tests, count), "its spheres are heaped in one place")?;
        }
        Ok(neighbors)
    }

    /// A rewind of a few steps leaves most bounding spheres as they are, and this moves only the others. It gives up,
    /// and changes nothing, if they are too many or too crowded.
    fn mend(&mut self, bodies: &Bodies, bounds: &[Bound]) -> bool {
        let changed: Vec<_> =
            self.bounds.iter().copied().enumerate().filter(|&(slot, old)| old != bounds[slot]).collect();
        if changed.len() > bounds.len() / 2 {
            return false;
        }
        let (mut pairs, tests_before) = (0, self.grid.tests);
        for (done, &(slot, _)) in changed.iter().enumerate() {
            self.put_back(bodies, slot, bounds[slot]);
            pairs += self.of(slot).len();
            if !is_sparse(pairs, self.grid.tests - tests_before, changed.len()) {
                changed[..=done].iter().for_each(|&(slot, old)| self.put_back(bodies, slot, old));
                return false;
            }
        }
        true
    }
}

/// Sparse lists rule out a heap only if each sphere is in its bounding sphere, and stays there until its next event.
fn check_bounds(bounds: &[Bound], bodies: &Bodies, calendar: &Calendar, size: f64) -> Result<()> {
    let mut strays = 0;
    for (slot, (&Bound { center, skin }, motion)) in bounds.iter().zip(&bodies.motions).enumerate() {
        let ends = [motion.position, calendar.destination(slot, motion)];
        let is_within = |reach: f64| ends.iter().all(|end| end.distance_squared(center) <= reach * reach);
        require((0.0..=THICKEST_SKIN * size).contains(&skin), "a skin is out of range")?;
        if !is_within(skin + motion.radius) {
            strays += 1;
            let is_rounding = strays <= MOST_STRAYS && is_within(skin + motion.radius + 1e-5 * size);
            require(is_rounding, "a sphere is outside its bounding sphere")?;
        }
    }
    Ok(())
}

fn is_sparse(pairs: usize, tests: u64, spheres: usize) -> bool {
    pairs <= MOST_PAIRS.0 + MOST_PAIRS.1 * spheres && tests <= MOST_TESTS.0 + MOST_TESTS.1 * spheres as u64
}

/// Whether the same bounding spheres give both sets of spheres the same lists.
fn have_same_sizes(a: &Bodies, b: &Bodies) -> bool {
    let size =
        |bodies: &Bodies, slot: usize| (bodies.motions[slot].radius, bodies.properties[slot].is_fixed());
    a.len() == b.len() && (0..a.len()).all(|slot| size(a, slot) == size(b, slot))
}
