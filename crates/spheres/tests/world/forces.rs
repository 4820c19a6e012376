use crate::support::*;
use std::f64::consts::TAU;

/// Masses 1 and 3 on an ellipse of semi-major axis 4 and eccentricity 0.5, and the period.
fn binary() -> (World, f64) {
    let (coupling, reduced_mass) = (30.0_f64, 0.75);
    let speed = (coupling / reduced_mass * (2.0 / 6.0 - 1.0 / 4.0)).sqrt();
    let body = |mass: f64, share: f64| Sphere {
        mass,
        velocity: DVec3::Y * speed * share,
        ..Sphere::new(DVec3::X * 6.0 * share, 0.01)
    };
    let physics = Physics { coupling: vec![vec![-coupling]], ..Physics::default() };
    let world = World::new(Container::cube(10.0), physics, [body(1.0, 0.75), body(3.0, -0.25)]).unwrap();
    (world, TAU * (64.0 * reduced_mass / coupling).sqrt())
}

#[test]
fn an_orbit_closes_after_keplers_period_with_second_order_error() {
    let miss = |steps: usize| {
        let (mut world, period) = binary();
        let start = list(&world)[0].position;
        (0..steps).for_each(|_| _ = world.step(period / steps as f64).unwrap());
        list(&world)[0].position.distance(start)
    };
    assert!(miss(800) < 0.003);
    assert_near(miss(200) / miss(400), 4.0, 0.05);
    assert_near(miss(400) / miss(800), 4.0, 0.02);
}

#[test]
fn a_reversed_orbit_retraces_itself() {
    let (mut world, _) = binary();
    let start = list(&world);
    run(&mut world, 2000);
    for (id, sphere) in (0..).zip(list(&world)) {
        world.change(id, Change { velocity: Some(-sphere.velocity), ..Change::default() }).unwrap();
    }
    run(&mut world, 2000);
    for (end, start) in list(&world).iter().zip(start) {
        assert!(end.position.distance(start.position) < 1e-10);
    }
}

#[test]
fn the_orbits_preset_stays_on_its_circles() {
    for count in [1, 2, 7, 23, 400] {
        let mut world = presets::orbits(count, 3).unwrap();
        let start = list(&world);
        run(&mut world, 2000);
        assert_eq!((world.len(), world.collisions()), (count, 0));
        for (now, then) in list(&world).iter().zip(start) {
            assert_near(now.position.length(), then.position.length(), 1e-3);
        }
    }
}

#[test]
fn drag_gives_exponential_decay_and_a_terminal_speed() {
    let container = Container::cube(1000.0);
    let mut gliding =
        World::new(container, Physics { drag: 0.5, ..Physics::default() }, [on_axis(0.0, 2.0)]).unwrap();
    run(&mut gliding, 120);
    assert_near(top_speed(&gliding), 2.0 / std::f64::consts::E, 1e-12);
    let mut sinking =
        World::new(container, Physics { drag: 500.0, ..falling(1.0) }, [on_axis(0.0, 0.0)]).unwrap();
    run(&mut sinking, 60);
    assert_near(top_speed(&sinking), 9.8 / 500.0, 1e-12);
}

/// The rms error of the forces over their rms size, and the error of the energy over the sum of its terms' sizes.
fn errors(spheres: &[Sphere], coupling: &[Vec<f64>], forces: ForceMethod) -> (f64, f64) {
    let physics = Physics { coupling: coupling.to_vec(), forces, ..Physics::default() };
    let mut world = World::new(Container::cube(100.0), physics, spheres.to_vec()).unwrap();
    let (spheres, energy) = (list(&world), world.potential_energy());
    let dt = 1e-12;
    world.step(dt).unwrap();
    let (mut error, mut size, mut expected_energy, mut energy_size) = (0.0, 0.0, 0.0, 0.0);
    for (i, (a, after)) in spheres.iter().zip(list(&world)).enumerate() {
        let mut force = DVec3::ZERO;
        for (_, b) in spheres.iter().enumerate().filter(|(j, _)| *j != i) {
            let (offset, strength) = (a.position - b.position, coupling[a.kind][b.kind]);
            force += offset * strength / offset.length().powi(3);
            expected_energy += 0.5 * strength / offset.length();
            energy_size += 0.5 * strength.abs() / offset.length();
        }
        error += (after.velocity * a.mass / dt).distance_squared(force);
        size += force.length_squared();
    }
    ((error / size).sqrt(), (energy - expected_energy).abs() / energy_size)
}

#[test]
fn each_force_method_is_as_near_to_a_plain_sum_as_it_claims() {
    type Place = fn(&mut Random, usize) -> DVec3;
    let shapes: [Place; 4] = [
        |random, _| random.in_cube() * 90.0,
        |random, _| random.direction() * 90.0,
        |random, i| {
            DVec3::splat(i as f64 % 3.0 * 40.0) + random.direction() * 15.0 * random.between(0.1, 1.0).powi(2)
        },
        |random, i| DVec3::from([i % 15, i / 15 % 15, i / 225].map(|k| k as f64)) * 5.0 + random.in_cube(),
    ];
    let plasma = vec![vec![2.0, -2.0], vec![-2.0, 2.0]];
    let sparse = vec![vec![0.0, -1.0, 0.0], vec![-1.0, 0.3, 4.0], vec![0.0, 4.0, 0.0]];
    for coupling in [vec![vec![1.5]], plasma, sparse] {
        for (shape, count) in shapes.iter().map(|shape| (shape, 3001)).chain((2..11).map(|n| (&shapes[0], n)))
        {
            let mut random = Random::new(count as u64);
            let sphere = |i| {
                let position = shape(&mut random, i);
                Sphere {
                    mass: random.between(1.0, 5.0),
                    kind: i % coupling.len(),
                    ..Sphere::new(position, 1e-4)
                }
            };
            let spheres: Vec<_> = (0..count).map(sphere).collect();
            for (method, bound) in
                [(ForceMethod::Exact, 1e-12), (ForceMethod::Fast, 2e-4), (ForceMethod::Tree, 0.007)]
            {
                let (force, energy) = errors(&spheres, &coupling, method);
                assert!(force < bound && energy < bound, "{method:?} {count} {coupling:?}: {force} {energy}");
            }
        }
    }
}

#[test]
fn forces_keep_the_momentum() {
    for (forces, bound) in
        [(ForceMethod::Exact, 1e-12), (ForceMethod::Fast, 1e-5), (ForceMethod::Tree, 1e-12)]
    {
        let physics = Physics { coupling: vec![vec![-0.01]], forces, ..bouncing(0.5) };
        let spheres = scatter(300, Container::cube(5.0), (0.2, 0.4), 0.5, 1);
        let mut world = World::new(Container::cube(1000.0), physics, spheres).unwrap();
        let start = world.momentum();
        run(&mut world, 200);
        assert!(world.collisions() > 100);
        assert!(world.momentum().distance(start) < bound, "{forces:?}");
    }
}

#[test]
fn repulsion_settles_on_the_thomson_minima_within_two_minutes() {
    for (count, best) in [(4, 3.674234614), (6, 9.985281374), (8, 19.675287861), (12, 49.165253058)] {
        for seed in 0..50 {
            let mut world = presets::repulsion(count, seed, presets::Layout::Random).unwrap();
            run(&mut world, 7200);
            let on_unit_sphere = world.potential_energy() * 7.5 / world.physics().coupling[0][0];
            assert_near(on_unit_sphere, best, 1e-6);
        }
    }
}

/// `tests/support/pinned.mjs` pins the same numbers in wasm. Any change to the engine's rounding changes them.
#[test]
fn a_seed_gives_the_same_bits_here_as_in_wasm() {
    let worlds = [
        (presets::collisions(200, 1), ForceMethod::Exact),
        (presets::attraction(200, 1), ForceMethod::Tree),
        (presets::repulsion(200, 1, presets::Layout::Random), ForceMethod::Fast),
    ];
    let ends = worlds.map(|(world, forces)| {
        let mut world = world.unwrap();
        world.configure(Physics { forces, ..world.physics().clone() }).unwrap();
        run(&mut world, 300);
        world.get(7).unwrap().position.x
    });
    assert_eq!(ends, [0.6684895617114244, 4.599882712388136, 2.6670374329440203]);
}
