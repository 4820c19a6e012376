//! A band that is dragged lets go promptly, and one without a path notices at once when a way opens.

use crate::moving::posed2;
use crate::{circle, p, taut, wall};
use motionlab_base::Random;
use motionlab_elastic::*;
use std::f64::consts::TAU;

/// Counts the steps in a row for which a band has been over 1.3 times as long as a fresh one.
#[track_caller]
fn count_overstretch(steps: &mut u32, length: f64, fresh: impl FnOnce() -> f64, context: u64) {
    *steps = if length > 1.3 * 800.0 && length > 1.3 * fresh() { *steps + 1 } else { 0 };
    assert!(*steps <= 10, "seed {context}");
}

fn any_settings<V>(random: &mut Random) -> BandSettings<V> {
    BandSettings {
        repulsion_strength: [0.0, 4000.0][random.below(2)],
        stiffness: [0.15, 0.15, 0.03, 0.9][random.below(4)],
        clearance: [0.0, 8.0][random.below(2)],
        num_particles: [30, 30, 100][random.below(3)],
        ..Default::default()
    }
}

/// How far an obstacle swings to each side, and the steps that it takes for that and back.
fn swing(random: &mut Random) -> impl Fn(u32) -> f64 + use<> {
    let (reach, period, phase) = (random.between(150.0, 450.0), random.between(60.0, 180.0), random.unit());
    move |frame| reach * libm::sin(TAU * (phase + f64::from(frame) / period))
}

#[test]
fn swinging_circles_and_walls_never_hold_a_band_for_over_ten_steps() {
    for seed in 0..60 {
        let random = &mut Random::new(seed);
        let shape = |i: u32| {
            let (x, size) = (130.0 + 108.0 * f64::from(i), random.between(15.0, 50.0));
            if random.below(2) == 0 {
                circle(x, 0.0, size)
            } else {
                wall(&[[x - size, -2.0 * size], [x, 2.0 * size]])
            }
        };
        let given: Vec<_> = (0..6).map(shape).collect();
        let (swings, settings) = ([0; 6].map(|_| swing(random)), any_settings(random));
        let mut band = Band2::new(p(0.0, 0.0), p(800.0, 0.0), &given, settings).unwrap();
        let mut steps = 0;
        for frame in 0..600 {
            let poses = swings.each_ref().map(|swing| Pose2::from(p(0.0, swing(frame))));
            (0..).zip(poses).for_each(|(id, pose)| band.move_obstacle(id, pose).unwrap());
            band.step(1);
            let fresh = || {
                let now: Vec<_> = given.iter().zip(poses).map(|(shape, pose)| posed2(shape, pose)).collect();
                Band2::new(p(0.0, 0.0), p(800.0, 0.0), &now, settings).unwrap().length()
            };
            count_overstretch(&mut steps, band.length(), fresh, seed);
        }
    }
}

#[test]
fn nor_do_fast_ones_hold_a_fine_band_whose_ends_move() {
    for seed in 0..25 {
        let random = &mut Random::new(seed);
        let given: Vec<_> =
            (1..7).map(|i| circle(115.0 * f64::from(i), 0.0, random.between(15.0, 40.0))).collect();
        let swings = [0; 8].map(|_| swing(random));
        let settings = BandSettings { num_particles: 200, ..any_settings(random) };
        let (mut band, mut steps) = (Band2::new(p(0.0, 0.0), p(800.0, 0.0), &given, settings).unwrap(), 0);
        for frame in 0..250 {
            let now: Vec<_> = given
                .iter()
                .zip(&swings)
                .map(|(shape, swing)| posed2(shape, p(0.0, 2.0 * swing(frame)).into()))
                .collect();
            let (start, target) = (p(0.0, swings[6](frame)), p(800.0, swings[7](frame)));
            band.update(Some(start), Some(target), Some(&now)).unwrap();
            band.step(1);
            let fresh = || Band2::new(start, target, &now, settings).unwrap().length();
            count_overstretch(&mut steps, band.length(), fresh, seed);
        }
    }
}

#[test]
fn swinging_bars_never_hold_a_band_in_space_for_over_ten_steps() {
    for seed in 0..6 {
        let random = &mut Random::new(seed);
        let bar = |i: usize, y: f64| {
            let (center, half) = (DVec3::new(160.0 * (i + 1) as f64, y, 0.0), DVec3::new(20.0, 30.0, 500.0));
            Obstacle3::Box(Bounds { min: center - half, max: center + half })
        };
        let (swings, settings) = ([0; 4].map(|_| swing(random)), any_settings(random));
        let mut band = Band3::new(DVec3::ZERO, DVec3::X * 800.0, &[], settings).unwrap();
        let mut steps = 0;
        for frame in 0..300 {
            let now: Vec<_> = swings.iter().enumerate().map(|(i, swing)| bar(i, swing(frame))).collect();
            band.update(None, None, Some(&now)).unwrap();
            band.step(1);
            // No route is shorter than the straight line, and one that clears each bar is barely longer.
            count_overstretch(&mut steps, band.length(), || 830.0, seed);
        }
    }
}

#[test]
fn a_band_that_must_go_far_round_does_not_flicker_between_sides() {
    for repulsion_strength in [0.0, 4000.0, 40_000.0] {
        let screen = [wall(&[[400.0, -500.0], [400.0, 500.0]])];
        let settings =
            BandSettings { repulsion_strength, repulsion_radius: Some(300.0), ..Default::default() };
        let mut band = Band2::new(p(0.0, 0.0), p(800.0, 0.0), &screen, settings).unwrap();
        band.settle();
        let (side, mut length) = (band.point_at(0.5).unwrap().unwrap().y.signum(), band.length());
        for frame in 0..400 {
            band.move_obstacle(0, p(0.0, 10.0 * libm::sin(f64::from(frame) / 5.0)).into()).unwrap();
            band.step(1);
            assert!(band.point_at(0.5).unwrap().unwrap().y * side > 400.0);
            assert!((band.length() / std::mem::replace(&mut length, band.length()) - 1.0).abs() < 0.02);
        }
    }
}

#[test]
fn without_a_path_the_status_is_always_that_of_a_fresh_band() {
    let bounds = Some(Bounds { min: p(-10.0, -50.0), max: p(110.0, 50.0) });
    let (settings, mut changes) = (BandSettings { clearance: 1.0, bounds, ..taut() }, 0);
    for seed in 0..40 {
        let random = &mut Random::new(seed);
        let mut centers = [0; 45].map(|_| p(random.between(25.0, 75.0), random.between(-50.0, 50.0)));
        let mut band = Band2::new(p(0.0, 0.0), p(100.0, 0.0), &[], settings).unwrap();
        for _ in 0..100 {
            centers[random.below(45)] += random.in_cube().truncate() * 4.0;
            let (now, had_path) =
                (centers.map(|center| Obstacle2::circle(center, 6.0)), band.status().has_path());
            let target = p(100.0, random.between(-1.0, 1.0));
            band.update(None, Some(target), Some(&now)).unwrap();
            assert_eq!(band.step(1), Band2::new(p(0.0, 0.0), target, &now, settings).unwrap().status());
            assert!(!band.gave_up());
            changes += u32::from(had_path != band.status().has_path());
        }
    }
    assert!(changes > 40, "{changes}");
}

#[test]
fn a_door_in_space_is_noticed_as_it_opens_whatever_else_moves() {
    let slab = |y: [f64; 2], x: f64| {
        Obstacle3::Box(Bounds { min: DVec3::new(-x, y[0], -2.0), max: DVec3::new(x, y[1], 2.0) })
    };
    let corner = DVec3::new(8.0, 3.0, 1.0);
    // A thick door shuts the room provably. Beside a thin one, a gap finer than the search cannot be ruled out.
    for (thickness, clearance, gave_up) in [(0.4, 0.3, false), (0.0, 0.0, true)] {
        let ball = Obstacle3::Sphere { center: DVec3::new(-1.5, 0.0, 0.0), radius: 0.7 };
        let obstacles = [slab([-4.0, 1.0], thickness), slab([0.9, 4.0], thickness), ball];
        let settings =
            BandSettings { clearance, bounds: Some(Bounds { min: -corner, max: corner }), ..taut() };
        let mut band = Band3::new(DVec3::X * -6.0, DVec3::X * 6.0, &obstacles, settings).unwrap();
        for frame in 0..40 {
            let time = f64::from(frame);
            band.move_obstacle(2, DVec3::new(0.08 * time, libm::sin(time / 4.0), 0.0).into()).unwrap();
            band.update(Some(DVec3::new(-6.0, 0.02 * time, 0.0)), None, None).unwrap();
            assert_eq!((band.step(1), band.gave_up()), (Status::NoPath, gave_up), "frame {frame}");
        }
        band.move_obstacle(1, (DVec3::Y * (0.45 + 2.0 * clearance)).into()).unwrap();
        assert_eq!(band.status(), Status::Settling);
        band.move_obstacle(1, DVec3::ZERO.into()).unwrap();
        assert_eq!(band.status(), Status::NoPath);
        band.remove_obstacle(1).unwrap();
        assert_eq!(band.status(), Status::Settling);
    }
}
