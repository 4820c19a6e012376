//! Random scenes, at rest and in motion, checked by brute force after every call.

use crate::oracle::{room2, room3, shortest};
use crate::volume::{ball_mesh, cuboid_mesh, posed};
use crate::{p, taut};
use motionlab_base::Random;
use motionlab_elastic::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn config(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}

fn spot(random: &mut Random) -> DVec2 {
    p(random.between(0.0, 100.0), random.between(0.0, 60.0))
}

/// With `snap`, coordinates are coarse, so that obstacles touch, coincide, line up and collapse.
pub fn obstacle2(random: &mut Random, snap: bool) -> Obstacle2 {
    let round = |point: DVec2| if snap { (point / 10.0).round() * 10.0 } else { point };
    let (center, kind, count) = (spot(random), random.below(4), 3 + random.below(3));
    let mut points: Vec<_> = (0..count).map(|_| round(center + random.in_cube().truncate() * 22.0)).collect();
    match kind {
        0 => Obstacle2::Polygon(points),
        1 => Obstacle2::Wall { points: points.split_off(1), thickness: random.below(2) as f64 * 2.0 },
        _ => Obstacle2::circle(round(center), round(DVec2::splat(random.between(0.0, 24.0))).x / 2.0),
    }
}

pub fn posed2(obstacle: &Obstacle2, pose: Pose2) -> Obstacle2 {
    let turn = p(libm::cos(pose.rotation), libm::sin(pose.rotation));
    let mut obstacle = obstacle.clone();
    let points = match &mut obstacle {
        Obstacle2::Circle(circle) => std::slice::from_mut(&mut circle.center),
        Obstacle2::Polygon(points) | Obstacle2::Wall { points, .. } => points,
    };
    points.iter_mut().for_each(|point| *point = turn.rotate(*point) + pose.translation);
    obstacle
}

pub fn settings<V>(random: &mut Random, room: Bounds<V>) -> BandSettings<V> {
    BandSettings {
        num_particles: [2, 30, 70][random.below(3)],
        repulsion_strength: [0.0, 4000.0][random.below(2)],
        clearance: [0.0, 0.0, 0.3, 1.5][random.below(4)],
        bounds: (random.below(2) == 0).then_some(room),
        ..Default::default()
    }
}

const ROOM: Bounds<DVec2> = Bounds { min: DVec2::new(-2.0, -2.0), max: DVec2::new(102.0, 62.0) };

#[track_caller]
fn check2(band: &mut Band2, obstacles: &[Obstacle2]) {
    let BandSettings { clearance, bounds, num_particles, .. } = band.settings();
    let ends = [band.start(), band.target()];
    let blocked = ends.map(|end| room2(&[end; 2], obstacles) <= clearance + 1e-9);
    let (status, path) = (band.status(), band.path());
    assert_eq!(status == Status::StartBlocked, blocked[0]);
    assert_eq!(status == Status::TargetBlocked, blocked[1] && !blocked[0]);
    assert_eq!(status.has_path(), !path.is_empty());
    if status.has_path() {
        assert_eq!([path[0], path[path.len() - 1]], ends);
        assert!((num_particles..1000).contains(&path.len()), "{} particles", path.len());
        assert!(room2(path, obstacles) > clearance);
        let fits = |b: Bounds<DVec2>, n: DVec2| (n - b.min).min(b.max - n).min_element() >= clearance - 1e-12;
        assert!(path.iter().all(|&point| bounds.is_none_or(|bounds| fits(bounds, point))));
    }
}

/// A settled taut band is as short as the brute-force route, and exists if that does.
#[track_caller]
fn check_length(band: &mut Band2, obstacles: &[Obstacle2]) {
    let BandSettings { clearance, bounds, .. } = band.settings();
    if !matches!(band.status(), Status::StartBlocked | Status::TargetBlocked) {
        let best = shortest([band.start(), band.target()], obstacles, clearance, bounds);
        assert!(band.status() == Status::Settled || best.is_infinite(), "{:?}", band.status());
        assert!(band.length() <= 1.01 * best, "{} against {best}", band.length());
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn a_taut_band_matches_a_brute_force_route(seed: u64, snap: bool) {
        let random = &mut Random::new(seed);
        let obstacles: Vec<_> = (0..4 + random.below(10)).map(|_| obstacle2(random, snap)).collect();
        let settings = BandSettings { repulsion_strength: 0.0, ..settings(random, ROOM) };
        let mut band = Band2::new(spot(random) * p(0.2, 1.0), spot(random), &obstacles, settings).unwrap();
        band.settle();
        check2(&mut band, &obstacles);
        check_length(&mut band, &obstacles);
    }

    #[test]
    fn a_band_in_the_plane_stays_clear_whatever_moves(seed: u64, snap: bool) {
        let random = &mut Random::new(seed);
        let mut given: Vec<_> = (0..2 + random.below(9)).map(|_| obstacle2(random, snap)).collect();
        let (mut now, mut poses) = (given.clone(), vec![Pose2::default(); given.len()]);
        let mut ids = Vec::from_iter(0..given.len() as u32);
        let mut band = Band2::new(p(0.1, 31.3), p(99.7, 28.9), &given, settings(random, ROOM)).unwrap();
        for _ in 0..150 {
            let (i, reach) = (random.below(now.len()), [0.3, 0.3, 2.0, 30.0][random.below(4)]);
            let shift = random.in_cube() * reach;
            let nudge = |end: DVec2| Some((end + shift.truncate()).clamp(p(0.1, 0.1), p(99.7, 59.3)));
            match random.below(16) {
                0 => band.update(nudge(band.start()), None, None).unwrap(),
                1 => band.update(None, nudge(band.target()), None).unwrap(),
                2 => {
                    band.remove_obstacle(ids[i]).unwrap();
                    (given[i], poses[i]) = (obstacle2(random, snap), Pose2::default());
                    (ids[i], now[i]) = (band.add_obstacle(&given[i]).unwrap(), given[i].clone());
                }
                3 => {
                    now[i] = posed2(&now[i], shift.truncate().into());
                    band.update(None, None, Some(&now)).unwrap();
                    (given, ids) = (now.clone(), Vec::from_iter(0..now.len() as u32));
                    poses.fill(Pose2::default());
                }
                4 if reach > 10.0 => band.configure(settings(random, ROOM)).unwrap(),
                4..10 => {
                    poses[i].translation += shift.truncate();
                    poses[i].rotation += shift.z / 100.0;
                    band.move_obstacle(ids[i], poses[i]).unwrap();
                    now[i] = posed2(&given[i], poses[i]);
                }
                _ => _ = band.step(1 + random.below(3) as u32),
            }
            if random.below(4) > 0 {
                check2(&mut band, &now);
            }
        }
        prop_assert_ne!(band.settle(), Status::Settling);
        check2(&mut band, &now);
        if band.settings().repulsion_strength == 0.0 {
            check_length(&mut band, &now);
        }
    }

    #[test]
    fn extreme_numbers_break_nothing(seed: u64) {
        let random = &mut Random::new(seed);
        let mut pick = |values: &[f64]| values[random.below(values.len())];
        let mut size = || pick(&[0.0, 1e-300, 1e-9, 1.0, 1.0, 2.0, 3.0, 1e6, 1e12]);
        let mut points = [0; 9].map(|_| p(size(), size()));
        points[1] *= -1.0;
        let obstacles = [
            Obstacle2::circle(points[2], size().min(size())),
            Obstacle2::Wall { points: points[3..5].to_vec(), thickness: size().min(size()) },
            Obstacle2::Polygon(points[5..8].iter().map(|point| point.perp()).collect()),
        ];
        let settings = BandSettings {
            stiffness: size().min(1e6),
            damping: size().min(1.0),
            repulsion_radius: Some(size()),
            repulsion_strength: size() * size(),
            ..taut()
        };
        let mut band = Band2::new(points[0], points[1], &obstacles, settings).unwrap();
        band.step(5);
        band.move_obstacle(1, Pose2 { translation: points[8], rotation: size() }).unwrap();
        prop_assert_ne!(band.settle(), Status::Settling);
        prop_assert!(band.path().iter().all(|point| point.is_finite()));
        prop_assert!(band.forces().all(|f| f.spring.is_finite() && f.repulsion.is_finite()));
        band.cuts(&points, 0.0).unwrap();

        let [a, b, c, d, e, ..] = points.map(|point| point.extend(size()));
        let vertices = [c, d, e].iter().flat_map(DVec3::to_array).collect();
        let mesh = Obstacle3::Mesh { vertices, triangles: vec![0, 1, 2] };
        let obstacles = [mesh, Obstacle3::Box(Bounds { min: c.min(d), max: c })];
        let mut band = Band3::new(a, b, &obstacles, taut()).unwrap();
        band.step(20);
        prop_assert!(band.path().iter().all(|point| point.is_finite()));
    }
}

fn obstacle3(random: &mut Random) -> Obstacle3 {
    let (center, half) = (random.in_cube() * DVec3::new(4.0, 1.5, 1.5), random.in_cube().abs() * 1.5);
    match random.below(5) {
        0 => Obstacle3::Sphere { center, radius: half.x },
        1 => Obstacle3::Box(Bounds { min: center - half, max: center + half }),
        2 => Obstacle3::Box(Bounds { min: center - half.with_x(0.0), max: center + half.with_x(0.0) }),
        3 => ball_mesh(center, half.x, 4),
        _ => {
            let vertices = (0..4).flat_map(|_| (center + random.in_cube() * 2.5).to_array()).collect();
            Obstacle3::Mesh { vertices, triangles: vec![0, 1, 2, 1, 2, 3, 0, 0, 3] }
        }
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn a_band_in_space_stays_clear_whatever_moves(seed: u64) {
        let random = &mut Random::new(seed);
        let given: Vec<_> = (0..2 + random.below(6)).map(|_| obstacle3(random)).collect();
        let (mut now, mut poses) = (given.clone(), vec![Pose3::default(); given.len()]);
        let corner = DVec3::new(12.0, 6.0, 6.0);
        let settings = settings(random, Bounds { min: -corner, max: corner });
        let settings = BandSettings { clearance: settings.clearance / 4.0, ..settings };
        let mut band = Band3::new(DVec3::X * -8.0, DVec3::X * 8.0, &given, settings).unwrap();
        for turn in 0..=80 {
            let (i, reach) = (random.below(now.len()), [0.05, 0.05, 0.3, 2.0][random.below(4)]);
            let shift = random.in_cube() * reach;
            match random.below(5) {
                _ if turn == 80 => prop_assert_ne!(band.settle(), Status::Settling),
                0 => band.update(Some(DVec3::X * -8.0 + shift), None, None).unwrap(),
                1 | 2 => {
                    let spin = DQuat::from_vec4((random.in_cube() * reach / 4.0).extend(1.0)).normalize();
                    poses[i].translation += shift;
                    poses[i].rotation = spin * poses[i].rotation;
                    band.move_obstacle(i as u32, poses[i]).unwrap();
                    now[i] = match &given[i] {
                        Obstacle3::Box(bounds) => posed(&cuboid_mesh(*bounds), poses[i]),
                        other => posed(other, poses[i]),
                    };
                }
                _ => _ = band.step(2),
            }
            prop_assert_ne!(band.status(), Status::NoPath);
            prop_assert!(room3(band.path(), &now, 1.0) > settings.clearance + 1e-13);
        }
    }
}
