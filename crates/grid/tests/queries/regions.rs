//! Regions against a plain Dijkstra, and the nearest open cell against a look at every cell.

use crate::oracle::{Oracle, config, random_cell, random_grid};
use motionlab_base::Random;
use motionlab_grid::{Cell, DVec2, NearestOptions, Neighbors};
use proptest::prelude::*;

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn a_region_is_the_cells_that_reach_each_other_and_the_largest_is_first(seed: u64, unit_size in 1..4usize) {
        let random = &mut Random::new(seed);
        let (grid, _) = random_grid(random);
        let regions = grid.regions(unit_size).unwrap();
        let oracle = Oracle { grid: &grid, neighbors: Neighbors::Eight, unit_size };
        let cell = random_cell(&grid, random);
        let own = regions.labels[grid.index(cell).unwrap()];
        for ((other, cost), &label) in oracle.cells().zip(oracle.costs_to(&[cell])).zip(&regions.labels) {
            prop_assert_eq!((label != 0, own != 0 && label == own), (oracle.fits(other), cost.is_finite()));
        }
        for (region, &size) in (0..).zip(&regions.sizes) {
            prop_assert_eq!(regions.labels.iter().filter(|&&label| label == region).count(), size as usize);
        }
        prop_assert!(regions.sizes[1..].is_sorted_by(|a, b| a >= b && *b > 0));
    }

    #[test]
    fn no_allowed_cell_is_nearer_than_the_nearest_open_one(seed: u64) {
        let random = &mut Random::new(seed);
        let (grid, _) = random_grid(random);
        let to = DVec2::new(random.below(70) as f64, random.below(70) as f64) / 2.0 - 5.0;
        let mut options = NearestOptions::default();
        options.region = [None, Some(1), Some(2)][random.below(3)];
        options.except = (0..random.below(5)).map(|_| random_cell(&grid, random)).collect();
        options.gap = [0.0, 1.0, 2.5, 5.0][random.below(4)];
        options.unit_size = 1 + random.below(3);
        let labels = grid.regions(options.unit_size).unwrap().labels;
        let centre = |cell: Cell| DVec2::new(cell.x.into(), cell.y.into()) + 0.5;
        let oracle = Oracle { grid: &grid, neighbors: Neighbors::Four, unit_size: options.unit_size };
        let allowed = oracle.cells().filter(|&cell| {
            oracle.fits(cell)
                && options.region.is_none_or(|region| labels[grid.index(cell).unwrap()] == region)
                && options.except.iter().all(|&other| centre(other).distance(centre(cell)) > options.gap)
        });
        let middle = |cell| centre(cell) + (options.unit_size - 1) as f64 / 2.0;
        let nearest = allowed.min_by_key(|&cell| middle(cell).distance_squared(to).to_bits());
        prop_assert_eq!(grid.nearest_open(to, &options), Ok(nearest));
    }
}
