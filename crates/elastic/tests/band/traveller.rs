//! Seeded trips among moving obstacles, with every distance checked by brute force.

use crate::moving::posed2;
use crate::oracle::{room2, room3};
use crate::volume::{cuboid_mesh, posed};
use crate::{circle, p, polygon, wall};
use motionlab_base::Random;
use motionlab_elastic::*;
use std::f64::consts::TAU;

const TOP_SPEED: f64 = 3.0;
const MOST_STEPS: u32 = 3000;

/// An offset that goes to and fro at up to `speed`: smoothly, or bouncing, or with stops.
fn to_and_fro(random: &mut Random, reach: f64, speed: f64) -> impl Fn(u32) -> f64 + use<> {
    let (phase, kind) = (random.unit(), random.below(3));
    move |frame| {
        let way = speed * f64::from(frame) / reach;
        let zigzag = |turns: f64| 4.0 * (turns - turns.round()).abs() - 1.0;
        reach
            * match kind {
                0 => libm::sin(TAU * phase + way),
                1 => zigzag(phase + way / 4.0),
                _ => (1.5 * zigzag(phase + way / 6.0)).clamp(-1.0, 1.0),
            }
    }
}

/// Makes a trip, and returns its steps. `place` moves the obstacles, and returns the room at two places.
fn travel<V: Space>(
    band: &mut Band<V>,
    random: &mut Random,
    mut place: impl FnMut(&mut Band<V>, u32) -> Box<dyn Fn(V) -> f64>,
) -> std::result::Result<u32, String> {
    let mut settings = TravellerSettings::new([TOP_SPEED, 0.7 * TOP_SPEED][random.below(2)]);
    settings.top_speed = Some(TOP_SPEED);
    let _ = place(band, 0);
    band.reset();
    let (mut traveller, clearance) = (Traveller::new(band, settings).unwrap(), band.settings().clearance);
    for frame in 1..MOST_STEPS {
        let (room, from, heading) = (place(band, frame), band.start(), traveller.heading());
        let activity = traveller.step(band);
        if activity == Activity::Touched || room(from).min(room(band.start())) <= clearance {
            return Err(format!("touched in step {frame}"));
        }
        assert_eq!(band.start() - from, traveller.velocity());
        assert!(traveller.velocity().norm() <= TOP_SPEED * (1.0 + 1e-9));
        assert!((traveller.heading().norm() - 1.0).abs() < 1e-9);
        assert!((traveller.heading() - heading).norm() <= settings.turn_rate);
        if activity == Activity::Arrived {
            assert_eq!(band.start(), band.target());
            return Ok(frame);
        }
    }
    Err("never arrived".into())
}

fn any_settings<V>(random: &mut Random, bounds: Bounds<V>) -> BandSettings<V> {
    BandSettings {
        repulsion_strength: [0.0, 4000.0, 4000.0][random.below(3)],
        clearance: [0.0, 6.0, 14.0][random.below(3)],
        bounds: (random.below(2) == 0).then_some(bounds),
        ..Default::default()
    }
}

/// Circles, walls and polygons that swing across the way and along it, and spin, at up to 0.9 of the top speed.
fn trip_in_the_plane(seed: u64) -> std::result::Result<u32, String> {
    let random = &mut Random::new(seed);
    let (mut given, mut motions) = (vec![], vec![]);
    for i in 0..6 {
        let size = random.between(15.0, 55.0);
        given.push(match random.below(4) {
            0 => wall(&[[0.0, -1.3 * size], [0.0, 1.3 * size]]),
            1 => polygon(&[
                [0.0, -size],
                [0.8 * size, 0.6 * size],
                [0.0, 0.2 * size],
                [-0.8 * size, 0.6 * size],
            ]),
            _ => circle(0.0, 0.0, size),
        });
        let (speed, spun) = (random.between(0.2, 0.9) * TOP_SPEED, random.between(-0.3, 0.3));
        let (home, reach) =
            (p(220.0 + 130.0 * f64::from(i), random.between(-60.0, 60.0)), random.between(80.0, 240.0));
        let way = p(random.between(-0.4, 0.4), 1.0).normalize();
        let (offset, spin) =
            (to_and_fro(random, reach, speed * (1.0 - spun.abs())), spun * speed / (1.3 * size));
        motions.push(move |frame| Pose2 {
            translation: home + way * offset(frame),
            rotation: spin * f64::from(frame),
        });
    }
    let settings = any_settings(random, Bounds { min: p(-100.0, -450.0), max: p(1200.0, 450.0) });
    let mut band = Band2::new(p(0.0, 0.0), p(1100.0, 0.0), &given, settings).unwrap();
    travel(&mut band, random, |band, frame| {
        let now: Vec<_> =
            given.iter().zip(&motions).map(|(shape, motion)| posed2(shape, motion(frame))).collect();
        // Velocities are read alike from poses and from whole lists.
        if seed.is_multiple_of(4) {
            band.update(None, None, Some(&now)).unwrap();
        } else {
            (0..).zip(&motions).for_each(|(id, motion)| band.move_obstacle(id, motion(frame)).unwrap());
        }
        Box::new(move |point| room2(&[point; 2], &now))
    })
}

fn trip_in_space(seed: u64) -> std::result::Result<u32, String> {
    let random = &mut Random::new(seed);
    let (mut given, mut motions) = (vec![], vec![]);
    for i in 0..5 {
        let half = random.in_cube().abs() * 45.0 + 10.0;
        given.push(match random.below(3) {
            0 => Obstacle3::Sphere { center: DVec3::ZERO, radius: half.max_element() },
            1 => Obstacle3::Box(Bounds { min: -half, max: half }),
            _ => cuboid_mesh(Bounds { min: -half, max: half }),
        });
        let (speed, spun) = (random.between(0.2, 0.9) * TOP_SPEED, random.between(0.0, 0.3));
        let (home, reach) = (DVec3::X * (220.0 + 110.0 * f64::from(i)), random.between(40.0, 110.0));
        let (way, spin) = (random.direction(), random.direction() * (spun * speed / half.length()));
        let offset = to_and_fro(random, reach, speed * (1.0 - spun));
        motions.push(move |frame| {
            let rotation = DQuat::from_vec4(
                (spin.normalize() * libm::sin(spin.length() * f64::from(frame) / 2.0))
                    .extend(libm::cos(spin.length() * f64::from(frame) / 2.0)),
            );
            Pose3 { translation: home + way * offset(frame), rotation }
        });
    }
    let room = Bounds { min: DVec3::new(-100.0, -250.0, -250.0), max: DVec3::new(1000.0, 250.0, 250.0) };
    let mut band = Band3::new(DVec3::ZERO, DVec3::X * 880.0, &given, any_settings(random, room)).unwrap();
    travel(&mut band, random, |band, frame| {
        (0..).zip(&motions).for_each(|(id, motion)| band.move_obstacle(id, motion(frame)).unwrap());
        let is_near = |pose: &Pose3| pose.translation.distance(band.start()) < 130.0;
        let near =
            given.iter().zip(motions.iter().map(|motion| motion(frame))).filter(|(_, pose)| is_near(pose));
        let now: Vec<_> = near
            .map(|(shape, pose)| match shape {
                Obstacle3::Box(bounds) => posed(&cuboid_mesh(*bounds), pose),
                other => posed(other, pose),
            })
            .collect();
        Box::new(move |point| room3(&[point; 2], &now, 15.0))
    })
}

#[track_caller]
fn assert_safe_and_brisk(trips: u64, trip: fn(u64) -> std::result::Result<u32, String>, straight: f64) {
    let results: Vec<_> =
        (0..trips).map(|seed| trip(seed).map_err(|error| format!("{seed}: {error}"))).collect();
    let failures: Vec<_> = results.iter().filter_map(|result| result.as_ref().err()).collect();
    let mut steps: Vec<_> =
        results.iter().flatten().map(|&steps| f64::from(steps) * TOP_SPEED / straight).collect();
    steps.sort_by(f64::total_cmp);
    let (median, worst) = (steps[steps.len() / 2], steps[steps.len() - 1]);
    println!("{trips} trips took {median} times the least time at the median, and {worst} at worst");
    assert!(failures.is_empty(), "{failures:?}");
    assert!(median < 1.7);
}

#[test]
fn a_traveller_is_never_touched_on_1000_trips_in_the_plane() {
    assert_safe_and_brisk(1000, trip_in_the_plane, 1100.0);
}

#[test]
fn a_traveller_is_never_touched_on_100_trips_in_space() {
    assert_safe_and_brisk(100, trip_in_space, 880.0);
}

/// The activities of a trip along a corridor, without repeats, while a circle moves from a place at a velocity.
fn in_corridor(from: DVec2, velocity: impl Fn(u32) -> DVec2) -> Vec<Activity> {
    let bounds = Some(Bounds { min: p(-200.0, -6.0), max: p(200.0, 6.0) });
    let settings = BandSettings { clearance: 5.0, bounds, ..Default::default() };
    let mut band =
        Band2::new(p(0.0, 0.0), p(150.0, 0.0), &[Obstacle2::circle(from, 10.0)], settings).unwrap();
    let mut settings = TravellerSettings::new(1.0);
    settings.top_speed = Some(2.0);
    let (mut traveller, mut shift) = (Traveller::new(&mut band, settings).unwrap(), DVec2::ZERO);
    let step = |frame| {
        shift += velocity(frame);
        band.move_obstacle(0, shift.into()).unwrap();
        traveller.step(&mut band)
    };
    let mut activities: Vec<_> = (0..600).map(step).collect();
    activities.dedup();
    assert!(
        !activities.contains(&Activity::Touched) && activities.ends_with(&[Activity::Arrived]),
        "{activities:?}"
    );
    activities
}

#[test]
fn a_traveller_waits_hurries_or_backs_off() {
    assert_eq!(in_corridor(p(60.0, 99.0), |_| DVec2::ZERO), [Activity::Moving, Activity::Arrived]);
    assert!(in_corridor(p(60.0, -32.0), |_| p(0.0, 0.8)).contains(&Activity::Waiting));
    assert!(in_corridor(p(30.0, -55.0), |_| p(0.0, 1.2)).contains(&Activity::Hurrying));
    let head_on = |frame| if frame < 100 { p(-1.2, 0.0) } else { p(0.0, 1.0) };
    assert!(in_corridor(p(80.0, 0.0), head_on).contains(&Activity::Evading));
}

#[test]
fn a_traveller_walks_out_of_an_obstacle_that_is_dropped_on_it_but_not_through_a_wall() {
    let fence = wall(&[[-100.0, 3.0], [200.0, 3.0]]);
    let settings = BandSettings { clearance: 1.0, ..Default::default() };
    let mut band = Band2::new(p(0.0, 0.0), p(100.0, 0.0), std::slice::from_ref(&fence), settings).unwrap();
    let mut traveller = Traveller::new(&mut band, TravellerSettings::new(1.0)).unwrap();
    band.add_obstacle(&polygon(&[[-20.0, 5.0], [20.0, 5.0], [20.0, -20.0], [-20.0, -20.0]])).unwrap();
    assert_eq!(traveller.step(&mut band), Activity::Touched);
    for _ in 0..200 {
        traveller.step(&mut band);
        assert!(band.start().y < 2.0 && traveller.velocity().length() < 1.0 + 1e-9);
    }
    assert_eq!(traveller.activity(), Activity::Arrived);
}

#[test]
fn a_traveller_faces_about_smoothly_and_stays_level() {
    let mut band = Band3::new(DVec3::ZERO, DVec3::new(50.0, 1.0, 0.0), &[], Default::default()).unwrap();
    let mut settings = TravellerSettings::new(0.1);
    settings.up = Some(DVec3::Y);
    let mut traveller = Traveller::new(&mut band, settings).unwrap();
    band.update(None, Some(DVec3::new(-50.0, 1.0, 0.0)), None).unwrap();
    let mut turn = 0.0;
    for _ in 0..120 {
        let before = traveller.heading();
        traveller.step(&mut band);
        let now = traveller.heading().distance(before);
        assert!((now - std::mem::replace(&mut turn, now)).abs() < 0.04 && traveller.heading().y.abs() < 0.1);
    }
    assert!(traveller.heading().x < -0.999);
}

#[test]
fn a_traveller_on_a_taut_band_is_not_touched_by_an_obstacle_that_starts_from_rest() {
    let shapes = [
        circle(0.0, 0.0, 40.0),
        polygon(&[[-30.0, -30.0], [30.0, -30.0], [30.0, 30.0], [-30.0, 30.0]]),
        wall(&[[0.0, -150.0], [0.0, 150.0]]),
    ];
    for seed in 0..90 {
        let (random, shape) = (&mut Random::new(seed), &shapes[seed as usize % 3]);
        let settings = BandSettings { clearance: [0.0, 5.0][random.below(2)], ..crate::taut() };
        let ends = [p(-90.0, random.between(-20.0, 20.0)), p(90.0, 0.0)];
        let mut band = Band2::new(ends[0], ends[1], std::slice::from_ref(shape), settings).unwrap();
        let mut traveller = Traveller::new(&mut band, TravellerSettings::new(TOP_SPEED)).unwrap();
        let room = |band: &Band2, shift: DVec2| {
            room2(&[band.start(); 2], &[posed2(shape, shift.into())]) - settings.clearance
        };
        // The obstacle lies still until the traveller has been beside it for a while, and then lunges at it.
        let (mut shift, mut patience, mut lunges) = (DVec2::ZERO, 1 + random.below(8), 6);
        for _ in 0..200 {
            if patience > 0 {
                patience -= usize::from(room(&band, shift) < 3.0 * TOP_SPEED);
            } else if lunges > 0 {
                (shift, lunges) =
                    (shift + (band.start() - shift).normalize() * (0.9 * TOP_SPEED), lunges - 1);
                band.move_obstacle(0, shift.into()).unwrap();
            }
            assert!(
                room(&band, shift) > 0.0 && traveller.step(&mut band) != Activity::Touched,
                "seed {seed}"
            );
        }
        assert_eq!((lunges, traveller.activity()), (0, Activity::Arrived), "seed {seed}");
    }
}

#[test]
fn a_traveller_passes_gaps_that_leave_it_no_room_to_keep_its_distance() {
    for (seed, speed) in (0..).zip([0.01, 0.1, 0.3, 1.0, 50.0]) {
        let (walls, _) = crate::scale::maze(6, seed);
        let mut band = crate::scale::across_maze(6, &walls, [0.0, 0.45][seed as usize % 2]);
        let (length, mut steps) = (band.length(), 0.0);
        let mut traveller = Traveller::new(&mut band, TravellerSettings::new(speed)).unwrap();
        while traveller.step(&mut band) == Activity::Moving {
            steps += 1.0;
            assert!(steps < 2.0 * length / speed + 100.0, "at a speed of {speed}");
        }
        assert_eq!(traveller.activity(), Activity::Arrived);
    }
}

#[test]
fn a_traveller_comes_near_a_covered_target_and_goes_on_once_it_is_free() {
    for seed in 0..12 {
        let (mut obstacles, [start, target], settings) = crate::scale::town(8, seed);
        let (radius, speed) = (Random::new(seed).between(1.0, 12.0), 0.5);
        obstacles.push(Obstacle2::circle(target + 0.3 * radius, radius));
        let mut band = Band2::new(start, target, &obstacles, settings).unwrap();
        let mut traveller = Traveller::new(&mut band, TravellerSettings::new(speed)).unwrap();
        for _ in 0..900 {
            let from = band.start();
            traveller.step(&mut band);
            assert!(room2(&[from, band.start()], &obstacles) > settings.clearance);
        }
        assert!(band.start().distance(target) < 1.5 * radius + 5.0 * speed, "seed {seed}: {}", band.start());
        for _ in 0..30 {
            assert_eq!((traveller.step(&mut band), traveller.velocity()), (Activity::Waiting, DVec2::ZERO));
        }
        band.remove_obstacle(obstacles.len() as u32 - 1).unwrap();
        assert!((0..100).any(|_| traveller.step(&mut band) == Activity::Arrived), "seed {seed}");
    }
}

#[test]
fn a_traveller_comes_near_a_target_that_is_beyond_the_bounds_or_in_a_solid() {
    let block = Obstacle3::Box(Bounds { min: DVec3::splat(-2.0), max: DVec3::splat(2.0) });
    let bounds = Some(Bounds { min: DVec3::splat(-10.0), max: DVec3::splat(10.0) });
    for (target, nearest) in [(DVec3::ZERO, 2.0), (DVec3::X * 15.0, 5.0)] {
        let settings = BandSettings { bounds, ..Default::default() };
        let mut band = Band3::new(DVec3::X * -9.0, target, std::slice::from_ref(&block), settings).unwrap();
        let mut traveller = Traveller::new(&mut band, TravellerSettings::new(0.1)).unwrap();
        (0..400).for_each(|_| assert_ne!(traveller.step(&mut band), Activity::Touched));
        assert!(band.start().distance(target) < nearest + 0.5, "{}", band.start());
    }
}

#[test]
fn a_traveller_crosses_a_town_to_the_fence_round_its_target_and_stands_there() {
    for seed in 0..20 {
        let random = &mut Random::new(seed);
        let square = polygon(&[[-2.5, -2.5], [2.5, -2.5], [2.5, 2.5], [-2.5, 2.5]]);
        let house = |i: i32| {
            let translation =
                p(10.0 * f64::from(1 + i / 5), 10.0 * f64::from(i % 5 - 2) + random.between(0.0, 2.0));
            posed2(&square, Pose2 { translation, rotation: random.unit() })
        };
        let fence = wall(&[[145.0, -26.0], [205.0, -26.0], [205.0, 26.0], [145.0, 26.0], [145.0, -26.0]]);
        let obstacles: Vec<_> = (0..95).map(house).chain([fence]).collect();
        let settings = BandSettings { clearance: 0.3, ..Default::default() };
        let mut band =
            Band2::new(p(0.0, random.between(0.0, 9.0)), p(175.0, 6.0), &obstacles, settings).unwrap();
        let mut traveller = Traveller::new(&mut band, TravellerSettings::new(0.5)).unwrap();
        (0..700).for_each(|_| assert_ne!(traveller.step(&mut band), Activity::Touched));
        assert!(band.start().x > 135.0, "seed {seed}: {}", band.start());
        assert!((0..20).all(|_| traveller.step(&mut band) == Activity::Waiting), "seed {seed}");
    }
}

#[test]
fn a_traveller_gets_through_doors_that_are_never_all_open_at_once() {
    let places = [(25.0, 8.0), (50.0, -9.0), (75.0, 6.0)];
    let doors = places.map(|(x, y)| wall(&[[x, y - 4.5], [x, y + 4.5]]));
    let walls = places.map(|(x, y)| [wall(&[[x, -21.0], [x, y - 4.0]]), wall(&[[x, y + 4.0], [x, 21.0]])]);
    let given = [&doors[..], walls.as_flattened()].concat();
    let bounds = Some(Bounds { min: p(-10.0, -20.0), max: p(110.0, 20.0) });
    let settings = BandSettings { clearance: 0.5, bounds, ..Default::default() };
    let mut band = Band2::new(p(0.0, 0.0), p(100.0, 0.0), &given, settings).unwrap();
    let mut traveller = Traveller::new(&mut band, TravellerSettings::new(0.5)).unwrap();
    // While nothing moves, it goes up to the first wall, and stands there.
    (0..200).for_each(|_| _ = traveller.step(&mut band));
    assert_eq!((traveller.activity(), traveller.velocity()), (Activity::Waiting, DVec2::ZERO));
    assert!((22.0..24.5).contains(&band.start().x), "{}", band.start());

    let has_arrived = (0..2000).any(|frame| {
        // The middle door opens only while the others are shut.
        let (swing, mut now) = (9.0 * libm::sin(f64::from(frame) / 30.0), given.clone());
        for (id, sense) in (0..3).zip([1.0, -1.0, 1.0]) {
            now[id] = posed2(&doors[id], p(0.0, f64::max(sense * swing, 0.0)).into());
        }
        band.update(None, None, Some(&now)).unwrap();
        let (from, activity) = (band.start(), traveller.step(&mut band));
        assert!(room2(&[from, band.start()], &now) > 0.5, "frame {frame}");
        activity == Activity::Arrived
    });
    assert!(has_arrived, "{}", band.start());
}

#[test]
fn a_waiting_traveller_finds_a_far_door_that_is_taken_away() {
    let fences = [25.0, 50.0].map(|x| wall(&[[x, -101.0], [x, 80.0]]));
    let doors = [25.0, 50.0].map(|x| wall(&[[x, 79.0], [x, 101.0]]));
    let bounds = Some(Bounds { min: p(-10.0, -100.0), max: p(110.0, 100.0) });
    let settings = BandSettings { clearance: 0.5, bounds, ..Default::default() };
    let mut band = Band2::new(p(0.0, 0.0), p(100.0, 0.0), &[doors, fences].concat(), settings).unwrap();
    let mut traveller = Traveller::new(&mut band, TravellerSettings::new(0.5)).unwrap();
    (0..600).for_each(|_| _ = traveller.step(&mut band));
    assert!(band.start().x < 25.0);

    band.remove_obstacle(0).unwrap();
    (0..1000).for_each(|_| _ = traveller.step(&mut band));
    assert!((25.0..50.0).contains(&band.start().x), "{}", band.start());
}

#[test]
fn a_traveller_that_is_put_in_a_closed_room_waits_on_the_side_of_its_target() {
    let room = wall(&[[850.0, 250.0], [950.0, 250.0], [950.0, 350.0], [850.0, 350.0], [850.0, 250.0]]);
    let (start, target) = (p(900.0, 300.0), p(1000.0, 0.0));
    let mut band = Band2::new(p(0.0, 0.0), target, &[room], BandSettings::default()).unwrap();
    let mut traveller = Traveller::new(&mut band, TravellerSettings::new(TOP_SPEED)).unwrap();
    traveller.step(&mut band);
    band.update(Some(start), None, None).unwrap();
    (0..200).for_each(|_| _ = traveller.step(&mut band));
    assert!(band.start().distance(target) < start.distance(target) - 10.0, "{}", band.start());
}

#[test]
fn a_traveller_rounds_a_long_wall_that_creeps_as_briskly_as_one_that_stands() {
    let usual = BandSettings::default();
    for (creep, settings) in
        [0.0, 0.02, 0.1, -0.3].map(|creep| (creep, crate::taut())).into_iter().chain([(-0.7, usual)])
    {
        let fence = wall(&[[0.0, -150.0], [0.0, 150.0]]);
        let mut band = Band2::new(p(-40.0, 5.0), p(90.0, 0.0), &[fence], settings).unwrap();
        let (least, mut steps) = (band.length() / TOP_SPEED, 0.0);
        let mut traveller = Traveller::new(&mut band, TravellerSettings::new(TOP_SPEED)).unwrap();
        while traveller.activity() != Activity::Arrived {
            steps += 1.0;
            band.move_obstacle(0, p(creep * steps, 0.0).into()).unwrap();
            assert!(traveller.step(&mut band) != Activity::Touched && steps < 1.4 * least, "at {creep}");
        }
    }
}
