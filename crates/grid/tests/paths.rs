//! Paths against a plain Dijkstra that shares no code with the crate.

mod oracle;
mod queries {
    mod regions;
    mod workspace;
}

use motionlab_base::Random;
use motionlab_grid::{
    Cell, Error, ErrorKind, Grid, MapKind, Neighbors, Path, PathOptions, PathStatus, ReachOptions, WALL,
};
use oracle::{Oracle, config, random_cell, random_grid};
use proptest::prelude::*;

fn map(rows: &str) -> Grid {
    Grid::parse(rows.replace('/', "\n")).unwrap()
}

fn path(grid: &Grid, start: (i32, i32), goal: (i32, i32), options: PathOptions) -> Path {
    grid.find_path(Cell::new(start.0, start.1), Cell::new(goal.0, goal.1), options).unwrap()
}

fn check_query(grid: &Grid, start: Cell, goal: Cell, options: PathOptions) {
    let oracle = Oracle { grid, neighbors: options.neighbors, unit_size: options.unit_size };
    let path = grid.find_path(start, goal, options).unwrap();
    assert_eq!(path, grid.clone().find_path(start, goal, options).unwrap(), "a fresh grid differs");
    let cost_to = |end: Cell| oracle.costs_to(&[end])[grid.index(start).unwrap()];
    let status = match () {
        () if !oracle.fits(start) => PathStatus::StartBlocked,
        () if cost_to(goal).is_finite() => PathStatus::Found,
        () if options.nearest => PathStatus::Partial,
        () if oracle.fits(goal) => PathStatus::NoPath,
        () => PathStatus::GoalBlocked,
    };
    assert_eq!(path.status, status);
    let Some(&end) = path.cells.last() else {
        return assert!(
            !matches!(status, PathStatus::Found | PathStatus::Partial) && path.cost.is_infinite()
        );
    };
    let gap = |cell: Cell| (cell.x - goal.x).pow(2) + (cell.y - goal.y).pow(2);
    let reachable = oracle.cells().zip(oracle.costs_to(&[start])).filter(|(_, cost)| cost.is_finite());
    assert_eq!((path.cells[0], Some(gap(end))), (start, reachable.map(|(cell, _)| gap(cell)).min()));
    let walked: f64 = path.cells.windows(2).map(|pair| oracle.price(pair[0], pair[1]).unwrap()).sum();
    assert!((walked - path.cost).abs() < 1e-8 && (cost_to(end) - path.cost).abs() < 1e-8);
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn paths_are_optimal_while_the_grid_changes(seed: u64) {
        let random = &mut Random::new(seed);
        let (mut grid, palette) = random_grid(random);
        for _ in 0..12 {
            let options = PathOptions {
                neighbors: [Neighbors::Four, Neighbors::Eight, Neighbors::Eight][random.below(3)],
                nearest: random.below(2) == 0,
                unit_size: [1, 1, 1, 1, 1, 2, 2, 3, 4, 5][random.below(10)],
            };
            check_query(&grid, random_cell(&grid, random), random_cell(&grid, random), options);
            for _ in 0..[0, 1, 5, 300][random.below(4)] {
                grid.set(random_cell(&grid, random), palette[random.below(palette.len())]).unwrap();
            }
        }
    }

    #[test]
    fn a_range_holds_exactly_the_cells_whose_paths_are_cheap_enough(seed: u64) {
        let random = &mut Random::new(seed);
        let (mut grid, palette) = random_grid(random);
        let mut options = ReachOptions::default();
        for _ in 0..2 {
            options.neighbors = [Neighbors::Four, Neighbors::Eight][random.below(2)];
            options.unit_size = [1, 1, 2, 3][random.below(4)];
            let (start, max_cost) = (random_cell(&grid, random), [0.0, 3.0, 7.5, 60.0, f64::INFINITY][random.below(5)]);
            let moves = PathOptions { neighbors: options.neighbors, nearest: false, unit_size: options.unit_size };
            let cells = Oracle { grid: &grid, neighbors: options.neighbors, unit_size: 1 }.cells();
            let mut expected: Vec<_> = cells
                .map(|cell| (cell, grid.find_path(start, cell, moves).unwrap().cost))
                .filter(|&(_, cost)| cost <= max_cost && cost.is_finite())
                .collect();
            expected.sort_by_key(|&(_, cost)| cost.to_bits());
            prop_assert_eq!(grid.reachable(start, max_cost, options), Ok(expected));
            grid.set(random_cell(&grid, random), palette[random.below(palette.len())]).unwrap();
        }
    }

    #[test]
    fn would_block_agrees_with_building_the_walls(seed: u64) {
        let random = &mut Random::new(seed);
        let (grid, _) = random_grid(random);
        let [cells, starts, goals] = [9, 3, 3].map(|most| -> Vec<_> {
            (0..random.below(most)).map(|_| random_cell(&grid, random)).collect()
        });
        let mut built = grid.clone();
        cells.iter().for_each(|&cell| built.set(cell, WALL).unwrap());
        let costs = Oracle { grid: &built, neighbors: Neighbors::Eight, unit_size: 1 }.costs_to(&goals);
        let cut_off = starts.iter().any(|&start| costs[grid.index(start).unwrap()].is_infinite());
        prop_assert_eq!(grid.would_block(&cells, &starts, &goals), Ok(cut_off));
    }

    #[test]
    fn sight_is_blocked_by_exactly_the_walls_that_the_line_touches(seed: u64) {
        let random = &mut Random::new(seed);
        let (grid, _) = random_grid(random);
        let (a, b) = (random_cell(&grid, random), random_cell(&grid, random));
        let (dx, dy) = (b.x - a.x, b.y - a.y);
        let touches = |c: Cell| {
            (c.x - a.x) * (c.x - b.x) <= 0
                && (c.y - a.y) * (c.y - b.y) <= 0
                && 2 * ((c.x - a.x) * dy - (c.y - a.y) * dx).abs() <= dx.abs() + dy.abs()
        };
        let oracle = Oracle { grid: &grid, neighbors: Neighbors::Eight, unit_size: 1 };
        let clear = oracle.cells().all(|cell| grid.is_open(cell) || !touches(cell));
        prop_assert_eq!((grid.line_of_sight(a, b), grid.line_of_sight(b, a)), (Ok(clear), Ok(clear)));
    }
}

proptest! {
    #![proptest_config(config(150))]

    /// The search runs ahead along corridors and over level ground, and cheaper ways then overtake it.
    #[test]
    fn paths_are_optimal_among_corridors_and_patches_of_cost(seed: u64) {
        let random = &mut Random::new(seed);
        let kind = MapKind::Maze { corridor: [1, 1, 4, 30][random.below(4)], loops: 0.3 };
        let mut grid = Grid::generate(70, 15, kind, seed).unwrap();
        let palette = [[1, 2, 5], [1, 254, 60], [30, 31, 254]][random.below(3)];
        let patches = [0; 3].map(|_| random_cell(&grid, random));
        for cell in (0..70 * 15).map(|at| Cell::new(at % 70, at / 70)) {
            let near = patches.iter().filter(|patch| patch.x.abs_diff(cell.x) < 6 && patch.y.abs_diff(cell.y) < 4);
            if grid.is_open(cell) {
                grid.set(cell, palette[near.count() % 3]).unwrap();
            }
        }
        check_query(&grid, random_cell(&grid, random), random_cell(&grid, random), PathOptions::default());
    }
}

#[test]
fn generated_maps_are_connected_repeatable_and_solved_optimally() {
    let kinds = [
        MapKind::Scatter { density: 0.02, size: 3 },
        MapKind::Scatter { density: 0.9, size: 500 },
        MapKind::Rooms { size: 7, door: 2 },
        MapKind::Rooms { size: 1, door: 1 },
        MapKind::Caves { size: 9 },
        MapKind::Maze { corridor: 1, loops: 0.0 },
        MapKind::Maze { corridor: 5, loops: 0.2 },
        MapKind::Rough { size: 12, max_cost: 254 },
    ];
    let random = &mut Random::new(1);
    for (kind, (width, height)) in
        kinds.iter().flat_map(|&kind| [(1, 1), (2, 9), (190, 131)].map(|size| (kind, size)))
    {
        let grid = Grid::generate(width, height, kind, 5).unwrap();
        assert_eq!(grid, Grid::generate(width, height, kind, 5).unwrap());
        assert!(width < 9 || grid != Grid::generate(width, height, kind, 6).unwrap());
        let oracle = Oracle { grid: &grid, neighbors: Neighbors::Four, unit_size: 1 };
        let open: Vec<_> = oracle.cells().filter(|&cell| grid.is_open(cell)).collect();
        assert_eq!(oracle.costs_to(&open[..1]).iter().filter(|cost| cost.is_finite()).count(), open.len());
        for neighbors in [Neighbors::Four, Neighbors::Eight, Neighbors::Eight, Neighbors::Eight] {
            let [start, goal] = [(); 2].map(|()| open[random.below(open.len())]);
            check_query(&grid, start, goal, PathOptions { neighbors, ..PathOptions::default() });
        }
    }
}

#[test]
fn no_corner_is_cut() {
    let cost = path(&map("..../.#../...."), (0, 0), (3, 2), PathOptions::default()).cost;
    assert!((cost - (3.0 + 2f64.sqrt())).abs() < 1e-12);
    assert_eq!(path(&map(".#/#."), (0, 0), (1, 1), PathOptions::default()).status, PathStatus::NoPath);
}

#[test]
fn a_goal_straight_ahead_gives_a_straight_path_every_time() {
    let grid = Grid::new(5, 3).unwrap();
    for _ in 0..2 {
        let found = path(&grid, (0, 1), (4, 1), PathOptions::default());
        assert_eq!((found.cells, found.cost), ((0..5).map(|x| Cell::new(x, 1)).collect(), 4.0));
    }
}

#[test]
fn a_goal_on_a_wall_is_blocked_or_approached() {
    assert_eq!(path(&map("..#"), (0, 0), (2, 0), PathOptions::default()).status, PathStatus::GoalBlocked);
    let near = path(&map("..#"), (0, 0), (2, 0), PathOptions { nearest: true, ..PathOptions::default() });
    assert_eq!((near.status, near.cells.last()), (PathStatus::Partial, Some(&Cell::new(1, 0))));
}

#[test]
fn a_wide_unit_goes_round_a_narrow_door() {
    let wide = PathOptions { unit_size: 2, ..PathOptions::default() };
    assert_eq!(path(&map("...../..#../..#.."), (0, 0), (3, 0), wide).status, PathStatus::NoPath);
    assert_eq!(path(&map("...../..#../...../....."), (0, 0), (3, 0), wide).cost, 7.0);
}

#[test]
fn bad_arguments_are_named() {
    let mut grid = Grid::new(3, 2).unwrap();
    let message = |error: Error| error.to_string();
    let origin = Cell::default();
    assert_eq!(
        grid.set(Cell::new(0, 2), 1).map_err(message),
        Err("y must be at least 0 and less than 2, not 2".into())
    );
    assert!(
        message(grid.would_block(&[], &[], &[origin, Cell::new(-1, 0)]).unwrap_err())
            .starts_with("goals[1].x")
    );
    assert!(message(grid.cell_at("start", 0.5, f64::NAN).unwrap_err()).starts_with("start.y"));
    let no_size = PathOptions { unit_size: 0, ..PathOptions::default() };
    assert!(message(grid.find_path(origin, origin, no_size).unwrap_err()).starts_with("unit_size"));
    assert!(matches!(Grid::new(4097, 4096), Err(e) if e.kind() == ErrorKind::Limit));
    assert!(matches!(Grid::new(usize::MAX, 2), Err(e) if e.kind() == ErrorKind::Limit));
    grid.fill(Cell::new(i32::MAX, 1), Cell::new(1, i32::MAX), 9);
    grid.flip_rows();
    assert_eq!(grid.costs(), [1, 9, 9, 1, 1, 1]);
}
