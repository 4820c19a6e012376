//! Piles: whole steps, shallow overlap, sleep and waking.

use crate::support::*;
use proptest::prelude::*;

/// Balls of radius 0.1 in a loose lattice, `side` by `side`, in a box that just holds them.
fn pit(side: usize, count: usize, friction: f64, mass: impl Fn(&mut Random) -> f64) -> World {
    let (mut random, half) = (Random::new(1), 0.115 * side as f64);
    let spheres = (0..count).map(|i| {
        let cell = DVec3::from([i % side, i / side % side, i / side / side].map(|k| k as f64 + 0.5));
        let position = cell * 0.23 - DVec3::new(half, half, 2.0) + random.in_cube() * 0.01;
        Sphere { mass: mass(&mut random), ..Sphere::new(position, 0.1) }
    });
    let mut world = World::new(Container::Box(DVec3::new(half, half, 2.0)), falling(0.4), spheres).unwrap();
    world.set_friction(friction).unwrap();
    world
}

#[test]
fn a_pile_of_mixed_masses_takes_whole_steps_and_settles() {
    for (ratio, friction) in [(100.0, 0.0), (1000.0, 0.0), (1000.0, 0.5)] {
        let mut world = pit(5, 200, friction, |random| if random.below(2) == 0 { 1.0 } else { ratio });
        let start = energy(&mut world);
        run_checked(&mut world, 500);
        let lost = start - energy(&mut world);
        assert!(
            world.kinetic_energy() < 1e-3 * lost,
            "{ratio} {friction}: {}",
            world.kinetic_energy() / lost
        );
    }
}

#[test]
fn a_rough_pile_falls_asleep_and_wakes_when_it_is_disturbed() {
    let mut asleep = pit(5, 150, 0.5, |_| 1.0);
    run_checked(&mut asleep, 900);
    let at_rest = |world: &World| list(world).iter().filter(|sphere| sphere.velocity == DVec3::ZERO).count();
    assert!(at_rest(&asleep) >= 140, "{}", at_rest(&asleep));

    let mut nudged = asleep.clone();
    nudged.change(70, Change::default()).unwrap();
    run_checked(&mut nudged, 60);
    let moved = list(&nudged)
        .iter()
        .zip(list(&asleep))
        .filter(|(a, b)| a.position.distance(b.position) > 0.002)
        .count();
    assert!(moved <= 10, "a pile that is only woken stands, but {moved} moved");

    let mut undermined = asleep.clone();
    (0..25).for_each(|id| undermined.remove(id).unwrap());
    let mut overturned = asleep.clone();
    overturned.configure(Physics { gravity: -GRAVITY, ..falling(0.4) }).unwrap();
    for mut world in [undermined, overturned] {
        let start = world.potential_energy();
        run_checked(&mut world, 60);
        assert!(start - world.potential_energy() > 125.0 * 9.8 * 0.1);
    }

    asleep.add(Sphere { mass: 300.0, velocity: GRAVITY, ..Sphere::new(DVec3::Z, 0.3) }).unwrap();
    run_checked(&mut asleep, 15);
    assert!(at_rest(&asleep) < 20);
}

#[test]
fn a_fixed_sphere_can_be_moved_through_a_pit() {
    let mut world = pit(12, 400, 0.0, |_| 1.0);
    let paddle = |x: f64| DVec3::new(x, 0.0, -1.4);
    let id = world.add(Sphere { mass: f64::INFINITY, ..Sphere::new(paddle(-0.9), 0.5) }).unwrap();
    run(&mut world, 100);
    for step in 0..40 {
        world
            .change(
                id,
                Change { position: Some(paddle(-0.9 + 0.045 * f64::from(step))), ..Change::default() },
            )
            .unwrap();
        assert_sound(&world, 0.01);
        run_checked(&mut world, 1);
    }
}

#[test]
fn a_paddle_stirs_a_pit_and_no_ball_passes_into_it() {
    let mut world = pit(10, 400, 0.4, |_| 1.0);
    let half = DVec3::new(0.7, 0.04, 3.0);
    let id = world.add_scenery(Shape::Box { min: -half, max: half }).unwrap();
    run(&mut world, 300);
    for step in 1..200 {
        let (sin, cos) = libm::sincos(0.02 * f64::from(step));
        let rotation = DQuat::from_xyzw(0.0, 0.0, sin, cos);
        world.move_scenery(id, Pose { rotation, ..Pose::default() }).unwrap();
        run_checked(&mut world, 1);
        for sphere in list(&world) {
            let local = rotation.inverse() * sphere.position;
            assert!(local.distance(local.clamp(-half, half)) > 0.099, "{step}: {local}");
        }
    }
    let swirl: f64 = list(&world).iter().map(|sphere| sphere.position.cross(sphere.velocity).z).sum();
    assert!(swirl > 50.0 && top_speed(&world) < 10.0, "{swirl} {}", top_speed(&world));
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn any_pile_takes_whole_steps_and_gains_no_energy(seed: u64, curved: bool) {
        let mut random = Random::new(seed);
        let scale = libm::pow(10.0, random.between(-1.0, 1.0));
        let container = if curved { Container::Sphere(scale) } else { Container::Box(DVec3::new(0.5, 0.5, 1.5) * scale) };
        let mut spheres = scatter(120, container, (0.05 * scale, 0.14 * scale), 1.0, seed);
        let decades = random.below(4) as f64;
        spheres.iter_mut().for_each(|sphere| sphere.mass = libm::pow(10.0, decades * random.unit()));
        let [restitution, wall_restitution] = [(); 2].map(|()| [0.0, 0.3, 0.6, 0.9, 1.0][random.below(5)]);
        let physics = Physics { restitution, wall_restitution, drag: 0.2 * random.below(2) as f64, ..falling(1.0) };
        let mut world = World::new(container, physics, spheres).unwrap();
        world.set_friction(0.5 * random.below(2) as f64).unwrap();
        let (start, dt) = (energy(&mut world), [1.0 / 240.0, DT, 0.05][random.below(3)]);
        for _ in 0..150 {
            prop_assert_eq!(world.step(dt), Ok(dt));
            assert_sound(&world, 0.01);
            prop_assert!(energy(&mut world) < start + 1e-6 * start.abs());
        }
    }
}

/// The speed at which the top ball of a column leaves, by one impact after another between neighbours. The floor is first.
fn rebound_off_a_column(masses: &[f64], speed: f64, restitution: f64) -> f64 {
    let inverses: Vec<f64> = [0.0].into_iter().chain(masses.iter().map(|mass| 1.0 / mass)).collect();
    let mut speeds = vec![0.0; inverses.len()];
    speeds[masses.len()] = -speed;
    while let Some(i) = (1..speeds.len()).rfind(|&i| speeds[i] < speeds[i - 1] - 1e-9) {
        let impulse = (1.0 + restitution) * (speeds[i - 1] - speeds[i]) / (inverses[i - 1] + inverses[i]);
        speeds[i - 1] -= impulse * inverses[i - 1];
        speeds[i] += impulse * inverses[i];
    }
    speeds[masses.len()]
}

#[test]
fn a_bouncy_ball_bounces_off_a_sleeping_stack_whenever_it_lands() {
    for (count, restitution) in [(2, 0.8), (2, 0.95), (4, 0.9), (6, 0.97)] {
        let stack = (0..count).map(|i| Sphere::new(DVec3::Z * (f64::from(i) - 49.5), 0.5));
        let mut resting =
            World::new(Container::Box(DVec3::new(0.5, 0.5, 50.0)), falling(0.0), stack).unwrap();
        run(&mut resting, 30);
        resting.configure(falling(restitution)).unwrap();
        run(&mut resting, 200);
        assert_eq!(top_speed(&resting), 0.0);
        let expected = rebound_off_a_column(&vec![1.0; count as usize + 1], 20.0, restitution);
        for share in [0.01, 0.3, 0.6, 0.99] {
            let (mut world, height) = (resting.clone(), f64::from(count) - 49.5 + 20.0 * DT * share);
            let id = world
                .add(Sphere { velocity: DVec3::Z * -20.0, ..Sphere::new(DVec3::Z * height, 0.5) })
                .unwrap();
            let speeds = (0..6).map(|_| (run_checked(&mut world, 1), world.get(id).unwrap().velocity.z).1);
            assert_near(speeds.fold(0.0, f64::max) / expected, 1.0, 0.1);
        }
    }
}

#[test]
fn sleep_keeps_a_spin_that_nothing_slows() {
    let shaft = Container::Box(DVec3::new(0.51, 0.51, 5.0));
    for (count, friction, spin) in [(1, 0.5, DVec3::Z), (3, 0.5, DVec3::Z), (3, 0.0, DVec3::X)] {
        let stack = (0..count).map(|i| Sphere::new(DVec3::Z * (f64::from(i) - 4.5), 0.5));
        let mut world = World::new(shaft, falling(0.0), stack).unwrap();
        world.set_friction(friction).unwrap();
        world.set_spin(0, spin * 3.0).unwrap();
        run(&mut world, 600);
        assert_eq!(top_speed(&world), 0.0);
        assert!(world.spins().next().unwrap().distance(spin * 3.0) < 1e-3, "{count} {friction}");
        // It has turned by 30 radians.
        assert_near(world.orientations().next().unwrap().w, libm::cos(15.0), 1e-2);

        world.configure(Physics { drag: 0.2, ..falling(0.0) }).unwrap();
        run(&mut world, 300);
        assert_near(world.spins().next().unwrap().length(), 3.0 * libm::exp(-1.0), 1e-3);
    }
}
