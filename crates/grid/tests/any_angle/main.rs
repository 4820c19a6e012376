//! Any-angle paths against a visibility graph, and a round body's against a tangent graph.

mod geometry;

use geometry::{PARTS, clearance, convex_corners, is_clear, sees, shortest, shortest_round, stands};
use motionlab_base::Random;
use motionlab_grid::{
    AnyAngleOptions, AnyAnglePath, AnyAngleSearch, Cell, DVec2, Grid, MapKind, PathStatus, WALL,
};

/// Runs `case` for each seed. `ROUNDS` multiplies their number, for a longer hunt.
fn for_seeds(count: u64, case: impl Fn(&mut Random)) {
    let rounds = std::env::var("ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    (0..count * rounds).for_each(|seed| case(&mut Random::new(seed)));
}

fn map(rows: &str) -> Grid {
    Grid::parse(rows.replace('/', "\n")).unwrap()
}

fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len())]
}

/// Blocks and slanting lines. Some maps are wider than a word of bits, and some are many bands high.
fn random_map(random: &mut Random, side: usize, most_walls: usize) -> Grid {
    let [short, other, long] = [side, side, 6 * side].map(|most| 2 + random.below(most));
    let (width, height) = pick(random, &[(short, other), (short, other), (short, long), (long, short)]);
    let mut grid = Grid::new(width, height).unwrap();
    for _ in 0..random.below(most_walls.min(width * height / 3)) + 1 {
        add_walls(&mut grid, random, WALL);
    }
    grid
}

fn add_walls(grid: &mut Grid, random: &mut Random, cost: u8) {
    let mut at = Cell::new(random.below(grid.width()) as i32, random.below(grid.height()) as i32);
    let (dx, dy) = pick(random, &[(1, 0), (0, 1), (1, 1), (1, -1), (2, 1), (-1, 2), (2, 0), (0, 3)]);
    let size = pick(random, &[0, 0, 0, 1]);
    for _ in 0..pick(random, &[1, 1, 1, 2, 4, 9]) {
        grid.fill(at, at.offset(size, size), cost);
        at = at.offset(dx, dy);
    }
}

/// A corner, a point on an edge, a centre, a point a hair from a grid line, or any point.
fn random_point(grid: &Grid, random: &mut Random) -> DVec2 {
    let parts = pick(random, &[1, 1, 2, 2, 4, PARTS as usize]);
    let mut coordinate = |size: usize| {
        let hair = pick(random, &[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, -1.0]) / PARTS as f64;
        (random.below(size * parts + 1) as f64 / parts as f64 + hair).clamp(0.0, size as f64)
    };
    DVec2::new(coordinate(grid.width()), coordinate(grid.height()))
}

/// As `random_point`, but more often one where the body fits, and often one where it touches a wall.
fn random_place(grid: &Grid, random: &mut Random, radius: f64) -> DVec2 {
    let point = random_point(grid, random);
    if random.below(8) == 0 { point } else { grid.nearest_fit(point, radius).unwrap().unwrap_or(point) }
}

fn random_radius(random: &mut Random) -> f64 {
    let any = random.between(0.05, 2.0);
    pick(random, &[0.001, 0.25, 0.5, 0.5, 0.5f64.sqrt(), 1.0, 1.25f64.sqrt(), 1.5, any, any, any])
}

fn describe(grid: &Grid, start: DVec2, goal: DVec2, radius: f64, path: &AnyAnglePath) -> String {
    format!(
        "\n{}from {start} to {goal}, radius {radius}: {path:?}",
        grid.to_text(motionlab_grid::Format::Maze)
    )
}

fn expected_status(start_fits: bool, goal_fits: bool, length: f64) -> PathStatus {
    match () {
        () if !start_fits => PathStatus::StartBlocked,
        () if !goal_fits => PathStatus::GoalBlocked,
        () if length.is_finite() => PathStatus::Found,
        () => PathStatus::NoPath,
    }
}

#[test]
fn a_point_takes_the_shortest_way_while_the_grid_changes() {
    for_seeds(500, |random| {
        let mut grid = random_map(random, 16, 24);
        for _ in 0..6 {
            let (start, goal) = (random_point(&grid, random), random_point(&grid, random));
            let path = grid.find_any_angle_path(start, goal, AnyAngleOptions::default()).unwrap();
            let (length, case) = (shortest(&grid, start, goal), describe(&grid, start, goal, 0.0, &path));
            assert_eq!(
                path.status,
                expected_status(stands(&grid, start), stands(&grid, goal), length),
                "{case}"
            );
            assert_eq!(grid.is_clear(start, goal, 0.0), Ok(sees(&grid, start, goal)), "{case}");
            if path.status == PathStatus::Found {
                assert!((path.length - length).abs() < 1e-8, "{case} should be {length}");
                assert_eq!((path.points[0], path.points.last()), (start, Some(&goal)), "{case}");
                assert!(path.points.windows(2).all(|leg| sees(&grid, leg[0], leg[1])), "{case}");
                assert!(path.points.windows(3).all(|p| (p[1] - p[0]).perp_dot(p[2] - p[1]) != 0.0), "{case}");
            }
            for _ in 0..pick(random, &[0, 1, 1, 8]) {
                let cost = pick(random, &[WALL, 1, 0, 9]);
                add_walls(&mut grid, random, cost);
            }
        }
    });
}

#[test]
fn ends_that_are_in_line_with_corners_only_to_rounding_change_nothing() {
    for_seeds(1500, |random| {
        let grid = random_map(random, 16, 24);
        let corners = convex_corners(&grid);
        if corners.is_empty() {
            return;
        }
        let (a, b) = (pick(random, &corners).0, pick(random, &corners).0);
        let ends =
            [-0.1, 1.1].map(|share| a + (b - a) * (share + pick(random, &[0.0, 1e-15, -1e-12, 1e-9, -3e-9])));
        let ends = ends.map(|end| end + DVec2::X * pick(random, &[0.0, 0.0, 1e-15, -1e-12, 1e-9, -3e-9]));
        // The oracle's ends are a few millionths away, in the same cells.
        let coarse = ends.map(|end| {
            end.map(|at| if at.fract() == 0.0 { at } else { ((at * 524_288.0).floor() + 0.5) / 524_288.0 })
        });
        if let Ok(path) = grid.find_any_angle_path(ends[0], ends[1], AnyAngleOptions::default()) {
            let (length, case) =
                (shortest(&grid, coarse[0], coarse[1]), describe(&grid, ends[0], ends[1], 0.0, &path));
            assert_eq!(
                path.status,
                expected_status(stands(&grid, coarse[0]), stands(&grid, coarse[1]), length),
                "{case}"
            );
            assert!(
                path.points.is_empty() || (path.length - length).abs() < 1e-5,
                "{case} should be {length}"
            );
            assert!(
                path.points.windows(2).all(|leg| clearance(&grid, leg[0], leg[1], 1.0) > -1e-8
                    && grid.is_clear(leg[0], leg[1], 0.0) == Ok(true)),
                "{case}"
            );
        }
    });
}

#[test]
fn a_round_body_keeps_its_distance_on_a_way_that_is_all_but_the_shortest() {
    for_seeds(400, |random| {
        let (mut grid, radius) = (random_map(random, 20, 14), random_radius(random));
        for _ in 0..2 {
            let start = random_place(&grid, random, radius);
            let goals = [(); 4].map(|()| random_place(&grid, random, radius));
            for (goal, length) in goals.into_iter().zip(shortest_round(&grid, start, &goals, radius)) {
                let path =
                    grid.find_any_angle_path(start, goal, AnyAngleOptions::default().radius(radius)).unwrap();
                let (fits, case) =
                    (|at| is_clear(&grid, at, at, radius), describe(&grid, start, goal, radius, &path));
                assert_eq!(path.status, expected_status(fits(start), fits(goal), length), "{case}");
                assert_eq!(
                    grid.is_clear(start, goal, radius),
                    Ok(is_clear(&grid, start, goal, radius)),
                    "{case}"
                );
                if path.status == PathStatus::Found {
                    assert!(
                        (length - 1e-6..length * 1.006 + 1e-6).contains(&path.length),
                        "{case} should be {length}"
                    );
                    assert_eq!((path.points[0], path.points.last()), (start, Some(&goal)), "{case}");
                    for leg in path.points.windows(2) {
                        assert!(is_clear(&grid, leg[0], leg[1], radius), "{case}");
                        assert_eq!(grid.is_clear(leg[0], leg[1], radius), Ok(true), "{case}");
                    }
                }
            }
            add_walls(&mut grid, random, WALL);
        }
    });
}

#[test]
fn no_place_within_reach_is_nearer_to_the_goal_than_a_partial_way_ends() {
    for_seeds(600, |random| {
        let grid = random_map(random, 14, 20);
        let radius = random_radius(random) * pick(random, &[0.0, 1.0, 1.0, 1.0]);
        let (start, goal) = (random_place(&grid, random, radius), random_point(&grid, random));
        let options = AnyAngleOptions::default().radius(radius);
        let [exact, near] = [false, true]
            .map(|nearest| grid.find_any_angle_path(start, goal, options.nearest(nearest)).unwrap());
        let case = describe(&grid, start, goal, radius, &near);
        if matches!(exact.status, PathStatus::Found | PathStatus::StartBlocked) {
            return assert_eq!(exact, near, "{case}");
        }
        let end = *near.points.last().unwrap();
        let direct = grid.find_any_angle_path(start, end, options).unwrap();
        assert_eq!((near.status, &near.points), (PathStatus::Partial, &direct.points), "{case}");
        let fit = grid.nearest_fit(goal, radius).unwrap().unwrap();
        for _ in 0..400 {
            // Half of the trials are on the lattice on which gaps as wide as the body have their middles.
            let near_end = end + DVec2::new(random.between(-0.1, 0.1), random.between(-0.1, 0.1));
            let anywhere = random_point(&grid, random);
            let other = pick(random, &[near_end, anywhere]);
            if let Ok(path) = grid.find_any_angle_path(start, other, options) {
                let is_beaten = |best: DVec2| other.distance(goal) < best.distance(goal) - 1e-7;
                assert!(path.status != PathStatus::Found || !is_beaten(end), "{case} but {other} is nearer");
                assert!(path.status == PathStatus::GoalBlocked || !is_beaten(fit), "{case} but {other} fits");
            }
        }
    });
}

#[test]
fn a_search_in_small_steps_gives_the_same_way_for_the_same_work_though_the_grid_changes() {
    let mut reused = AnyAngleSearch::default();
    for seed in 0..60 {
        let random = &mut Random::new(seed);
        let mut grid = Grid::generate(150, 120, MapKind::Scatter { density: 0.25, size: 5 }, seed).unwrap();
        grid.fill(Cell::new(100, 0), Cell::new(100, pick(random, &[110, 119])), WALL);
        let options =
            AnyAngleOptions::default().radius(pick(random, &[0.0, 0.4, 0.9])).nearest(seed % 2 == 0);
        let (start, goal) = (random_place(&grid, random, options.radius), random_point(&grid, random));
        let (mut fresh, mut left) = (AnyAngleSearch::default(), usize::MAX);
        fresh.begin(&grid, start, goal, options).unwrap();
        let whole = fresh.advance(&mut left).unwrap();
        reused.begin(&grid, start, goal, options).unwrap();
        let mut calls = 0;
        let stepped = std::iter::repeat_with(|| {
            calls += 1;
            add_walls(&mut grid, random, WALL);
            reused.advance(&mut 50).unwrap()
        })
        .find_map(|path| path);
        let work = usize::MAX - left;
        assert_eq!(stepped, whole);
        assert!((work / 500..=work / 50 + 1).contains(&calls), "{calls} calls for {work}");
        assert!(reused.advance(&mut 50).is_err());
    }
}

#[test]
fn an_enclosed_goal_is_found_out_without_a_search_of_the_whole_map() {
    let mut grid = Grid::generate(600, 600, MapKind::Scatter { density: 0.1, size: 1 }, 1).unwrap();
    grid.fill(Cell::new(498, 498), Cell::new(502, 502), WALL);
    grid.fill(Cell::new(499, 499), Cell::new(501, 501), 1);
    let (mut search, start) =
        (AnyAngleSearch::default(), grid.nearest_fit(DVec2::ONE, 0.5).unwrap().unwrap());
    search.begin(&grid, start, DVec2::splat(500.0), AnyAngleOptions::default()).unwrap();
    assert_eq!(search.advance(&mut 20_000).unwrap().map(|path| path.status), Some(PathStatus::NoPath));
}

#[test]
fn a_wide_body_that_is_shut_in_tries_no_place_outside() {
    let mut grid = Grid::generate(256, 256, MapKind::Scatter { density: 0.02, size: 1 }, 1).unwrap();
    grid.fill(Cell::new(0, 0), Cell::new(8, 8), WALL);
    grid.fill(Cell::new(0, 0), Cell::new(7, 7), 1);
    let (mut search, options) =
        (AnyAngleSearch::default(), AnyAngleOptions::default().radius(0.75).nearest(true));
    search.begin(&grid, DVec2::splat(3.0), DVec2::splat(253.0), options).unwrap();
    assert_eq!(search.advance(&mut 20_000).unwrap().unwrap().points.last(), Some(&DVec2::splat(7.25)));
}

#[test]
fn corners_in_line_are_told_from_those_just_off_it_across_the_longest_map() {
    let mut grid = Grid::new(1024, 16_384).unwrap();
    // The corners (1, 17) and (962, 16354) are in line with the origin. (963, 16370) is a 17th of a cell off it.
    for (x, y) in [(1, 16), (962, 16_353), (962, 16_370)] {
        grid.set(Cell::new(x, y), WALL).unwrap();
    }
    let way = |x, y| {
        grid.find_any_angle_path(DVec2::ZERO, DVec2::new(x, y), AnyAngleOptions::default()).unwrap().points
    };
    assert_eq!(way(962.5, 16_362.5).len(), 2);
    assert_eq!(
        way(963.0, 16_371.0)[1..],
        [DVec2::new(962.0, 16_354.0), DVec2::new(963.0, 16_370.0), DVec2::new(963.0, 16_371.0)]
    );
}

#[test]
fn a_way_may_touch_walls_but_not_slip_between_two() {
    let status = |rows, radius| {
        let options = AnyAngleOptions::default().radius(radius);
        map(rows).find_any_angle_path(DVec2::splat(1.0), DVec2::splat(3.0), options).unwrap().status
    };
    assert_eq!(status("..##/..##/##../##..", 0.0), PathStatus::NoPath);
    assert_eq!(status("...#/..../..../#...", 1.0), PathStatus::Found);
    assert_eq!(status("..##/..../##../##..", 0.5), PathStatus::Found);
    assert_eq!(status("..##/..../##../##..", 0.500_001), PathStatus::NoPath);
}

#[test]
fn bad_arguments_are_named() {
    let (grid, options) = (map("../.."), AnyAngleOptions::default());
    let name =
        |start, options| grid.find_any_angle_path(start, DVec2::ONE, options).unwrap_err().name().to_owned();
    assert_eq!(name(DVec2::new(2.001, 0.0), options), "start.x");
    assert_eq!(name(DVec2::new(0.0, f64::NAN), options), "start.y");
    assert_eq!(name(DVec2::ONE, options.radius(-1.0)), "radius");
}
