//! With restitution 1 nothing is lost, whenever in a step an impact falls and whatever lies on the floor.

use crate::support::*;
use proptest::prelude::*;

/// Worlds whose impacts between spheres are elastic. All but the first can lose energy in some other way.
fn elastic_laws() -> [Physics; 3] {
    [
        falling(1.0),
        Physics { drag: 1e-12, ..falling(1.0) },
        Physics { gravity: DVec3::Z * -0.001, ..falling(1.0) },
    ]
}

fn ball(x: f64, z: f64, speed: f64) -> Sphere {
    Sphere { velocity: DVec3::X * speed, ..Sphere::new(DVec3::new(x, 0.0, z), 0.1) }
}

/// Distances that put an impact at speed 3 anywhere in a step, and very near each of its ends.
fn leads() -> impl Iterator<Item = f64> {
    (0..=40)
        .map(|i| f64::from(i) / 40.0)
        .chain([1e-9, 2e-4, 0.9998, 1.0 - 1e-9])
        .map(|share| (1.0 + share) * 3.0 * DT)
}

#[test]
fn two_balls_that_hit_a_wall_together_both_come_back() {
    for physics in elastic_laws() {
        for (lead, gap) in leads().flat_map(|lead| [0.0, 1.1e-4, 0.01].map(|gap| (lead, gap))) {
            for z in [0.0, -0.9] {
                let pair = [ball(0.9 - lead, z, 3.0), ball(0.7 - lead - gap, z, 3.0)];
                let mut world = World::new(Container::cube(1.0), physics.clone(), pair).unwrap();
                run(&mut world, 5);
                list(&world).iter().for_each(|sphere| assert_near(sphere.velocity.x, -3.0, 1e-9));
            }
        }
    }
}

#[test]
fn a_blow_passes_along_a_row_on_the_floor_whenever_it_lands() {
    for physics in elastic_laws().into_iter().chain([Physics { wall_restitution: 0.3, ..falling(1.0) }]) {
        for (lead, gap) in leads().flat_map(|lead| [0.0, 1e-4, 0.003].map(|gap| (lead, gap))) {
            let row = [ball(-0.2 - lead, -1.9, 3.0), ball(0.0, -1.9, 0.0), ball(0.2 + gap, -1.9, 0.0)];
            let mut world = World::new(Container::cube(2.0), physics.clone(), row).unwrap();
            run(&mut world, 5);
            for (sphere, expected) in list(&world).iter().zip([0.0, 0.0, 3.0]) {
                assert_near(sphere.velocity.x, expected, 1e-9);
            }
        }
    }
}

#[test]
fn an_inelastic_impact_does_not_depend_on_when_it_lands() {
    let speeds = |lead: f64| {
        let pair = [ball(0.9 - lead, -0.9, 3.0), ball(0.6999 - lead, -0.9, 3.0)];
        let mut world = World::new(Container::cube(1.0), falling(0.8), pair).unwrap();
        run(&mut world, 5);
        list(&world)[1].velocity.x
    };
    // The front ball returns at 2.4, and leaves the other 3 − 0.9 × 5.4.
    leads().for_each(|lead| assert_near(speeds(lead), speeds(0.07), 1e-9));
    assert!(speeds(0.07) <= -1.86 + 1e-9);
}

#[test]
fn a_bouncing_ball_is_on_its_parabola_at_any_step() {
    let period = 2.0 * (2.0_f64 * 4.5 / 9.8).sqrt();
    for steps in [1, 7, 1000] {
        let mut world = World::new(Container::cube(5.0), falling(1.0), [on_axis(0.0, 0.0)]).unwrap();
        let dt = 10.25 * period / f64::from(steps);
        (0..steps).for_each(|_| assert_eq!(world.step(dt), Ok(dt)));
        assert_near(list(&world)[0].position.z, -4.5 / 4.0, 1e-9);
    }
}

/// The energy above that of the spheres lying at the container's lowest point.
fn energy_above_floor(world: &mut World) -> f64 {
    let (gravity, half) = (world.physics().gravity, world.container().half_size());
    let lowest = |sphere: &Sphere| match world.container() {
        Container::Box(_) => gravity.abs().dot(half - sphere.radius),
        Container::Sphere(size) => gravity.length() * (size - sphere.radius),
    };
    let floor: f64 = list(world).iter().filter(|s| s.mass.is_finite()).map(|s| s.mass * lowest(s)).sum();
    energy(world) + floor
}

#[track_caller]
fn assert_keeps_energy(world: &mut World, dt: f64, seconds: f64) {
    let start = energy_above_floor(world);
    for step in 0..(seconds / dt).ceil() as usize {
        assert_eq!(world.step(dt), Ok(dt));
        if step % 16 == 0 {
            assert_sound(world, 0.01);
        }
    }
    assert_near(energy_above_floor(world) / start, 1.0, 1e-6);
}

#[test]
fn a_gas_keeps_its_energy_for_two_minutes() {
    for (container, dt) in [(Container::cube(0.7), DT), (Container::Sphere(0.9), 0.37)] {
        let spheres = scatter(40, container, (0.1, 0.1), 0.0, 1);
        assert_keeps_energy(&mut World::new(container, falling(1.0), spheres).unwrap(), dt, 120.0);
    }
}

#[test]
fn balls_that_lie_on_each_other_keep_their_energy() {
    let column = (0..5).map(|i| ball(0.0, -0.9 + 0.2 * f64::from(i), 0.0)).collect();
    let base = [(-0.1, -0.1), (-0.1, 0.1), (0.1, -0.1), (0.1, 0.1)].map(|(x, y)| DVec3::new(x, y, -0.9));
    let pyramid =
        base.into_iter().chain([DVec3::Z * (-0.9 + 0.02_f64.sqrt())]).map(|p| Sphere::new(p, 0.1)).collect();
    for spheres in [column, pyramid] as [Vec<Sphere>; 2] {
        let container = Container::Box(DVec3::new(0.2, 0.2, 1.0));
        assert_keeps_energy(&mut World::new(container, falling(1.0), spheres).unwrap(), DT, 120.0);
    }
}

#[test]
fn a_ball_on_the_floor_stays_exactly_there() {
    for container in [Container::cube(1.0), Container::Sphere(1.0)] {
        let mut world = World::new(container, falling(1.0), [ball(0.0, -0.9, 0.0)]).unwrap();
        run(&mut world, 600);
        assert!(list(&world)[0].position.distance(DVec3::Z * -0.9) < 1e-12 && top_speed(&world) < 1e-12);
    }
}

#[test]
fn a_ball_that_slides_in_a_bowl_keeps_its_energy() {
    for (angle, sideways, dt) in [(0.05, 0.0, DT), (1.2, 0.0, 0.5), (1.0, 1.5, DT), (2.0, 3.0, 0.004)] {
        let position = DVec3::new(libm::sin(angle), 0.0, -libm::cos(angle)) * 0.9;
        let sliding = Sphere { velocity: DVec3::Y * sideways, ..Sphere::new(position, 0.1) };
        assert_keeps_energy(
            &mut World::new(Container::Sphere(1.0), falling(1.0), [sliding]).unwrap(),
            dt,
            120.0,
        );
    }
}

#[test]
fn with_other_forces_the_error_falls_as_the_square_of_the_step() {
    let error = |steps: usize| {
        let runs = (0..12).map(|seed| {
            let physics = Physics { coupling: vec![vec![-0.3]], ..falling(1.0) };
            let spheres = scatter(12, Container::cube(2.0), (0.3, 0.5), 4.0, seed);
            let mut world = World::new(Container::cube(2.0), physics, spheres).unwrap();
            let start = energy(&mut world);
            (0..steps).for_each(|_| _ = world.step(2.0 / steps as f64).unwrap());
            assert!(world.collisions() > 20);
            (energy(&mut world) - start).powi(2)
        });
        runs.sum::<f64>().sqrt()
    };
    // The runs are chaotic, so the ratio is only near the 256 of an exact square.
    let ratio = error(200) / error(3200);
    assert!(ratio > 128.0, "{ratio}");
}

#[test]
fn the_error_of_charges_that_slide_or_roll_on_the_floor_falls_as_the_square_of_the_step() {
    for friction in [0.0, 1.0] {
        let error = |steps: usize| {
            let physics = Physics { coupling: vec![vec![2.0]], ..falling(1.0) };
            let charge = |x: f64| Sphere { mass: 1.0, ..Sphere::new(DVec3::new(x, 0.0, -19.5), 0.5) };
            let mut world = World::new(Container::cube(20.0), physics, [-1.0, 1.0].map(charge)).unwrap();
            world.set_friction(friction).unwrap();
            let start = energy(&mut world);
            (0..steps).for_each(|_| _ = world.step(3.0 / steps as f64).unwrap());
            energy(&mut world) - start
        };
        assert_near(error(100) / error(400), 16.0, 1.0);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_gravity_size_mass_or_step_loses_energy(seed: u64, curved: bool, upright: bool, with_scenery: bool) {
        let mut random = Random::new(seed);
        let scale = libm::pow(10.0, random.between(-3.0, 3.0));
        let container = if curved { Container::Sphere(scale) } else { Container::Box(DVec3::new(1.0, 0.7, 0.9) * scale) };
        let strength = scale * libm::pow(10.0, random.between(-1.0, 1.5));
        let down = if upright { DVec3::NEG_Z } else { random.direction() };
        let mut spheres = scatter(1 + random.below(24), container, (0.04 * scale, 0.2 * scale), scale * random.unit(), seed);
        for sphere in &mut spheres {
            sphere.mass = libm::pow(10.0, random.between(0.0, 2.0));
            if upright && !curved && random.below(2) == 0 {
                (sphere.position.z, sphere.velocity.z) = (sphere.radius - 0.9 * scale, 0.0);
            }
        }
        let mut world = World::new(container, Physics { gravity: down * strength, ..falling(1.0) }, spheres).unwrap();
        if with_scenery {
            for _ in 0..3 {
                world.add_scenery(random_shape(&mut random, 0.8 * scale)).unwrap();
            }
        }
        assert_keeps_energy(&mut world, libm::pow(10.0, random.between(-2.5, 0.3)), 8.0);
    }
}
