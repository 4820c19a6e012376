//! Large scenes: routes against brute force and geometry, and proofs that there is none.

use crate::oracle::{room2, shortest};
use crate::{assert_nearly_shortest, circle, p, taut, wall};
use motionlab_base::Random;
use motionlab_elastic::{Band2, BandSettings, Bounds, DVec2, MAX_PARTICLES, Obstacle2, Pose2, Status};
use std::f64::consts::TAU;

fn spoke(turns: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(TAU * turns);
    p(cos, sin)
}

/// Squares on lots of 20, and a wall up the middle with a gap at its far end.
pub fn town(side: u32, seed: u64) -> (Vec<Obstacle2>, [DVec2; 2], BandSettings<DVec2>) {
    let (mut random, middle, size) = (Random::new(seed), f64::from(side / 2 * 20), f64::from(side * 20));
    let building = |i: u32| {
        let (turn, radius) = (random.unit(), random.between(5.0, 8.0));
        let center = p(f64::from(i % side), f64::from(i / side)) * 20.0 + 10.0;
        Obstacle2::Polygon(
            [0.0, 0.25, 0.5, 0.75].map(|corner| center + spoke(turn + corner) * radius).to_vec(),
        )
    };
    let mut obstacles: Vec<_> = (0..side * side).map(building).collect();
    obstacles
        .push(Obstacle2::Wall { points: vec![p(middle, -50.0), p(middle, size - 40.0)], thickness: 1.0 });
    let bounds = Some(Bounds { min: DVec2::splat(-5.0), max: DVec2::splat(size + 5.0) });
    (
        obstacles,
        [p(middle - 20.0, 20.0), p(middle + 20.0, 20.0)],
        BandSettings { clearance: 0.5, bounds, ..taut() },
    )
}

/// The inner walls of a perfect maze of unit cells, each a separate obstacle, and the cells on the way across it.
pub fn maze(side: usize, seed: u64) -> (Vec<Obstacle2>, usize) {
    let (mut random, mut depths, mut stack) = (Random::new(seed), vec![0; side * side], vec![0]);
    let mut doors = vec![];
    depths[0] = 1;
    while let Some(&cell) = stack.last() {
        let (x, y) = (cell % side, cell / side);
        let around = [
            (x > 0, cell.wrapping_sub(1)),
            (x + 1 < side, cell + 1),
            (y > 0, cell.wrapping_sub(side)),
            (y + 1 < side, cell + side),
        ];
        let fresh: Vec<_> =
            around.into_iter().filter(|&(exists, next)| exists && depths[next] == 0).collect();
        if fresh.is_empty() {
            stack.pop();
        } else {
            let next = fresh[random.below(fresh.len())].1;
            doors.push((cell.min(next), cell.max(next)));
            stack.push(next);
            depths[next] = stack.len();
        }
    }
    doors.sort_unstable();
    let mut walls = vec![];
    for cell in 0..side * side {
        let [x, y] = [cell % side + 1, cell / side + 1].map(|line| line as f64);
        if x < side as f64 && doors.binary_search(&(cell, cell + 1)).is_err() {
            walls.push(wall(&[[x, y - 1.0], [x, y]]));
        }
        if y < side as f64 && doors.binary_search(&(cell, cell + side)).is_err() {
            walls.push(wall(&[[x - 1.0, y], [x, y]]));
        }
    }
    (walls, depths[side * side - 1])
}

pub fn across_maze(side: usize, walls: &[Obstacle2], clearance: f64) -> Band2 {
    let corner = DVec2::splat(side as f64);
    let settings =
        BandSettings { clearance, bounds: Some(Bounds { min: DVec2::ZERO, max: corner }), ..taut() };
    Band2::new(DVec2::splat(0.5), corner - 0.5, walls, settings).unwrap()
}

/// A wavy coast of radius about 100, with spikes of up to `roughness`.
pub fn coast(corners: u32, roughness: f64) -> Vec<DVec2> {
    let mut random = Random::new(1);
    let corner = |i: u32| {
        let turns = f64::from(i) / f64::from(corners);
        spoke(turns) * (100.0 + 5.0 * spoke(50.0 * turns).y - roughness * random.unit())
    };
    (0..corners).map(corner).collect()
}

#[test]
fn routes_through_small_towns_and_mazes_match_brute_force() {
    for seed in 0..3 {
        let (obstacles, ends, settings) = town(4, seed);
        let length = Band2::new(ends[0], ends[1], &obstacles, settings).unwrap().length();
        assert!((0.99..1.002).contains(&(length / shortest(ends, &obstacles, 0.5, settings.bounds))));
        for clearance in [0.0, 0.2] {
            let (walls, _) = maze(5, seed);
            let mut band = across_maze(5, &walls, clearance);
            let best = shortest([band.start(), band.target()], &walls, clearance, band.settings().bounds);
            assert!((0.98..1.005).contains(&(band.length() / best)), "{} against {best}", band.length());
        }
    }
}

#[test]
fn a_long_wall_in_a_large_town_is_passed_at_its_end() {
    let (obstacles, ends, settings) = town(50, 1);
    let mut band = Band2::new(ends[0], ends[1], &obstacles, settings).unwrap();
    assert!((1.0..1.01).contains(&(band.length() / (2.0 * p(20.0, 940.0).length()))));
    assert!(room2(band.path(), &obstacles) > 0.5);
}

/// Circles of each size lead the search to leave obstacles off its chart at another point, or never.
#[test]
fn a_long_wall_among_circles_of_any_size_is_passed_at_its_end() {
    for radius in [0.5, 3.0, 6.0, 9.0] {
        let (mut obstacles, ends, settings) = town(22, 1);
        for (i, lot) in (0..22 * 22).zip(&mut obstacles) {
            *lot = circle(f64::from(i % 22 * 20 + 10), f64::from(i / 22 * 20 + 10), radius);
        }
        let mut band = Band2::new(ends[0], ends[1], &obstacles, settings).unwrap();
        let length = band.length();
        assert!(room2(band.path(), &obstacles) > 0.5);
        assert!(
            (1.0..1.0 + 0.01 * radius).contains(&(length / (2.0 * p(20.0, 380.0).length()))),
            "{radius}: {length}"
        );
    }
}

#[test]
fn a_large_maze_is_solved_and_a_wall_across_its_way_is_a_proof() {
    for clearance in [0.0, 0.2] {
        let (walls, cells) = maze(46, 2);
        let mut band = across_maze(46, &walls, clearance);
        assert!(
            (0.5..1.0).contains(&(band.length() / cells as f64)) && room2(band.path(), &walls) > clearance
        );
        let id = band.add_obstacle(&wall(&[[20.5, -1.0], [20.5, 47.0]])).unwrap();
        assert_eq!((band.status(), band.gave_up()), (Status::NoPath, false));
        band.remove_obstacle(id).unwrap();
        assert_eq!((band.status(), band.gave_up()), (Status::Settling, false));
    }
}

#[test]
fn a_coast_of_50_000_corners_is_rounded() {
    for (roughness, clearance) in [(0.0, 1.0), (0.0, 0.0), (0.4, 1.0)] {
        let island = [Obstacle2::Polygon(coast(50_000, roughness))];
        let settings = BandSettings { clearance, ..taut() };
        let mut band = Band2::new(p(-150.0, 0.0), p(150.0, 0.0), &island, settings).unwrap();
        // The way round the circle through the capes is a little longer than that from cape to cape.
        let radius = 105.0 + clearance;
        let round = 2.0 * ((150.0 * 150.0 - radius * radius).sqrt() + radius * libm::asin(radius / 150.0));
        assert!((0.995..1.005).contains(&(band.length() / round)), "{} against {round}", band.length());
        assert!(room2(band.path(), &island) > clearance);
    }
}

#[test]
fn a_lagoon_in_a_fine_coast_is_entered_by_an_inlet_of_any_width() {
    for (missing, clearance, status) in [
        (0, 0.0, Status::NoPath),
        (0, 1.0, Status::NoPath),
        (2, 0.0, Status::Settling),
        (20, 1.0, Status::NoPath),
    ] {
        let mut points = coast(20_000, 0.0);
        points.push(points[0]);
        let reef = [Obstacle2::Wall { points: points.split_off(missing), thickness: 0.0 }];
        let mut band =
            Band2::new(p(-150.0, 0.0), p(0.0, 0.0), &reef, BandSettings { clearance, ..taut() }).unwrap();
        assert_eq!((band.status(), band.gave_up()), (status, false), "{missing} corners missing");
        assert!(room2(band.path(), &reef) > clearance);
    }
}

#[test]
fn a_long_wall_among_10_000_specks_is_rounded() {
    let mut random = Random::new(4);
    let specks = (1..10_000).map(|_| circle(random.between(20.0, 780.0), random.between(-300.0, 300.0), 0.1));
    let obstacles: Vec<_> = specks.chain([wall(&[[400.0, -900.0], [400.0, 290.0]])]).collect();
    let mut band = Band2::new(p(0.0, 0.0), p(800.0, 0.0), &obstacles, taut()).unwrap();
    assert_nearly_shortest(band.length(), 2.0 * p(400.0, 290.0).length());
    assert!(room2(band.path(), &obstacles) > 0.0);
}

#[test]
fn a_gap_too_fine_to_resolve_is_no_proof() {
    let bounds = Some(Bounds { min: p(-50.0, -100.0), max: p(850.0, 100.0) });
    let jaws = [circle(400.0, -70.0, 100.0), circle(400.0, 130.0, 100.0)];
    let mut band = Band2::new(p(0.0, 0.0), p(800.0, 0.0), &jaws, BandSettings { bounds, ..taut() }).unwrap();
    for (gap, status, gave_up) in
        [(0.0, Status::NoPath, false), (1e-7, Status::NoPath, true), (1.0, Status::Settling, false)]
    {
        band.move_obstacle(1, p(0.0, gap).into()).unwrap();
        assert_eq!((band.status(), band.gave_up()), (status, gave_up), "a gap of {gap}");
    }
}

#[test]
fn a_band_stays_clear_and_short_among_1000_moving_squares() {
    let (mut random, size) = (Random::new(9), 82.0);
    let square = Obstacle2::Polygon(vec![DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y]);
    let motions = [0; 1000].map(|_| (p(random.unit(), random.unit()) * size, random.in_cube() * 0.05));
    let bounds = Some(Bounds { min: p(-10.0, 0.0), max: p(size + 10.0, size) });
    let settings = BandSettings { clearance: 0.1, bounds, ..Default::default() };
    let mut band =
        Band2::new(p(-8.0, 41.0), p(size + 8.0, 41.0), &vec![square.clone(); 1000], settings).unwrap();
    for frame in 0..100 {
        let poses = motions.map(|(home, rate)| Pose2 {
            translation: home + rate.truncate() * f64::from(frame),
            rotation: rate.z * f64::from(frame) / 2.0,
        });
        (0..).zip(poses).for_each(|(id, pose)| band.move_obstacle(id, pose).unwrap());
        assert_eq!(band.step(1), Status::Settling);
        if frame % 20 == 19 {
            let now = poses.map(|pose| crate::moving::posed2(&square, pose));
            let fresh = Band2::new(band.start(), band.target(), &now, settings).unwrap().length();
            assert!(room2(band.path(), &now) > 0.1 && band.length() < 1.3 * fresh);
        }
    }
}

#[test]
fn a_band_sheds_the_particles_that_it_no_longer_needs() {
    let many = BandSettings { num_particles: MAX_PARTICLES, ..Default::default() };
    let mut band = Band2::new(p(0.0, 0.0), p(100.0, 0.0), &[], many).unwrap();
    assert_eq!(band.path().len(), MAX_PARTICLES);
    band.configure(BandSettings::default()).unwrap();
    for step in 1..=150 {
        band.update(None, Some(p(100.0, 1e-6 * f64::from(step))), None).unwrap();
        band.step(1);
    }
    assert!((30..60).contains(&band.path().len()), "{}", band.path().len());
    assert!(band.path().is_sorted_by(|a, b| a.x < b.x) && (band.length() - 100.0).abs() < 1e-6);
}
