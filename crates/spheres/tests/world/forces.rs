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

type Placement = fn(&mut Random, usize, usize) -> DVec3;

/// A cube, a shell, a spiral on a shell, a Plummer sphere, a crystal, a sheet, a line, and a tiny knot in a cube.
const SHAPES: [Placement; 8] = [
    |random, _, _| random.in_cube() * 90.0,
    |random, _, _| random.direction() * 90.0,
    |_, i, count| {
        let (z, (sin, cos)) = (1.0 - (2 * i + 1) as f64 / count as f64, libm::sincos(2.399_963 * i as f64));
        DVec3::new(cos * (1.0 - z * z).sqrt(), sin * (1.0 - z * z).sqrt(), z) * 90.0
    },
    |random, _, _| {
        random.direction() * 2.0 / (libm::pow(random.between(1e-3, 0.999), -2.0 / 3.0) - 1.0).sqrt()
    },
    |random, i, _| {
        DVec3::from([i % 11, i / 11 % 11, i / 121].map(|k| k as f64)) * 3.0 + random.in_cube() * 0.1
    },
    |random, _, _| random.in_cube() * DVec3::new(90.0, 90.0, 0.0),
    |_, i, _| DVec3::X * (0.03 * i as f64),
    |random, i, count| {
        if i < 100 && count > 200 { 30.0 + random.in_ball() * 1e-5 } else { random.in_cube() * 90.0 }
    },
];

/// Charges at rest in one of the shapes, and their couplings. The last scene has one strong charge among weak ones.
fn scene(shape: usize, laws: usize, count: usize, seed: u64) -> (Vec<Sphere>, Vec<Vec<f64>>) {
    let mut random = Random::new(seed);
    let mixed = |a: usize| (0..7).map(|b| ((7 * a * b + a + b) % 11) as f64 - 5.0).collect();
    let coupling = match laws {
        0 => vec![vec![-1.0]],
        1 => vec![vec![1.0, -3.0], vec![-3.0, 9.0]],
        2 => vec![vec![1.0, -1.0], vec![-1.0, 1.0]],
        3 => (0..7).map(mixed).collect(),
        _ => vec![vec![-1e-4, -1.0], vec![-1.0, 0.0]],
    };
    let sphere = |i| Sphere {
        kind: if laws > 3 { usize::from(i == 7) } else { i % coupling.len() },
        mass: 1e12,
        ..Sphere::new(SHAPES[shape](&mut random, i, count), 1e-10)
    };
    ((0..count).map(sphere).collect(), coupling)
}

fn world_of((spheres, coupling): (Vec<Sphere>, Vec<Vec<f64>>), forces: ForceMethod) -> World {
    World::new(Container::cube(100.0), Physics { coupling, forces, ..Physics::default() }, spheres).unwrap()
}

#[test]
fn the_tree_errs_by_under_one_percent_in_every_shape_with_any_signs() {
    let mut random = Random::new(5);
    for (shape, laws) in (0..SHAPES.len()).flat_map(|shape| (0..5).map(move |laws| (shape, laws))) {
        for count in [20 + random.below(100), 100 + random.below(400), 500 + random.below(1500)] {
            let (spheres, coupling) = scene(shape, laws, count, count as u64);
            let (force, energy) = errors(&spheres, &coupling, ForceMethod::Tree);
            assert!(force < 0.01 && energy < 0.001, "{shape} {laws} {count}: {force} {energy}");
        }
    }
}

/// Few targets among many sources take another path, in which each walks the tree alone.
#[test]
fn the_tree_is_right_for_a_thin_halo_round_a_dense_core() {
    let mut random = Random::new(2);
    let sphere = |i: usize| {
        let (kind, reach) = if i < 30 { (1, 3.0) } else { (0, 1.0) };
        Sphere { kind, ..Sphere::new(random.in_ball() * reach, 1e-6) }
    };
    let spheres: Vec<_> = (0..6000).map(sphere).collect();
    let (force, energy) = errors(&spheres, &[vec![0.0, 1.0], vec![1.0, 0.0]], ForceMethod::Tree);
    assert!(force < 0.01 && energy < 0.001, "{force} {energy}");
}

/// Couplings that are products of masses put the star in one pass with its dust, where it is its own neighbour.
#[test]
fn a_star_may_outweigh_all_its_dust() {
    for (count, mass) in [(100, 1e3), (400, 1e6), (1500, 1e3), (1500, 1e12), (1500, 1e28)] {
        let (spheres, _) = scene(0, 4, count, 1);
        let coupling = [vec![-1.0, -mass], vec![-mass, -mass * mass]]
            .map(|row| row.into_iter().map(|value| value / mass).collect::<Vec<_>>());
        for (method, bound) in [(ForceMethod::Fast, 2e-4), (ForceMethod::Tree, 0.01)] {
            let (force, energy) = errors(&spheres, &coupling, method);
            assert!(force < bound && energy < bound, "{method:?} {count} {mass}: {force} {energy}");
        }
    }
}

#[test]
fn fixed_spheres_that_share_a_place_pull_as_one() {
    for count in [2, 40, 700] {
        for method in [ForceMethod::Exact, ForceMethod::Fast, ForceMethod::Tree] {
            let place = DVec3::new(0.1, 0.2, 0.3);
            let probe = Sphere { mass: 1.0, ..Sphere::new(place + DVec3::X * 10.0, 0.01) };
            let fixed =
                |i| Sphere { mass: f64::INFINITY, ..Sphere::new(DVec3::Y * 0.1 * f64::from(i), 0.01) };
            let spheres = [probe].into_iter().chain((0..count).map(fixed)).collect();
            let mut world = world_of((spheres, vec![vec![-1.0]]), method);
            for id in 1..=count {
                world.change(id, Change { position: Some(place), ..Change::default() }).unwrap();
            }
            assert!(list(&world)[1..].iter().all(|sphere| sphere.position == place));
            assert_near(world.potential_energy() / f64::from(count), -0.1, 1e-4);
            world.step(1e-6).unwrap();
            assert_near(list(&world)[0].velocity.x / f64::from(count), -1e-8, 1e-11);
        }
    }
}

#[test]
fn the_sources_of_a_force_hold_every_other_sphere_once() {
    for (shape, count) in [(0, 5), (0, 900), (3, 7000), (0, 8000)] {
        let world = world_of(scene(shape, 0, count, 1), ForceMethod::Tree);
        let total: DVec3 = list(&world).iter().map(|sphere| sphere.position).sum();
        for (id, sphere) in (0..).zip(list(&world)).step_by(count / 5) {
            let sources = world.force_sources(id).unwrap();
            assert_eq!(sources.iter().map(|source| source.count).sum::<usize>(), count - 1);
            let moment: DVec3 = sources.iter().map(|source| source.center * source.count as f64).sum();
            assert!(moment.distance(total - sphere.position) < 1e-8);
            assert!(sources.iter().all(|source| source.center.distance(sphere.position) > source.radius));
            assert!(count < 8000 || sources.len() < count / 5);
        }
        assert!(world.force_sources(count as u32).is_err());
    }
}

/// A hash of the forces and energies of worlds that are large enough to be shared among threads.
fn hash_of_large_sums() -> u64 {
    let cases = [
        (ForceMethod::Exact, 0, 0, 2001),
        (ForceMethod::Exact, 3, 3, 1999),
        (ForceMethod::Fast, 1, 1, 4003),
        (ForceMethod::Tree, 0, 0, 20_000),
        (ForceMethod::Tree, 3, 2, 5000),
        (ForceMethod::Tree, 1, 3, 4000),
    ];
    let mut hash = 0_u64;
    for (forces, shape, laws, count) in cases {
        let mut world = world_of(scene(shape, laws, count, 1), forces);
        world.step(DT).unwrap();
        let velocities = list(&world).into_iter().flat_map(|sphere| sphere.velocity.to_array());
        for value in velocities.chain([world.potential_energy()]) {
            hash = (hash.rotate_left(5) ^ value.to_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
    }
    hash
}

/// The hash is that of a build without the `parallel` feature.
#[test]
fn sums_have_the_same_bits_on_any_number_of_threads() {
    for &threads in if cfg!(feature = "parallel") { &[1, 2, 3, 8][..] } else { &[1] } {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_eq!(pool.install(hash_of_large_sums), 9731943929697175156, "{threads} threads");
    }
}

#[test]
fn flights_with_impacts_have_the_same_bits_on_any_number_of_threads() {
    let physics =
        Physics { coupling: vec![vec![0.001]], forces: ForceMethod::Tree, drag: 0.1, ..falling(0.5) };
    let spheres = scatter(9000, Container::cube(10.0), (0.1, 0.2), 3.0, 1);
    let mut start = World::new(Container::cube(10.0), physics, spheres).unwrap();
    start.set_friction(0.3).unwrap();
    let [one, three] = [1, 3].map(|threads| {
        let (mut world, pool) = (start.clone(), rayon::ThreadPoolBuilder::new().num_threads(threads));
        pool.build().unwrap().install(|| run(&mut world, 5));
        assert!(world.collisions() > 100);
        assert!(world.max_overlap() < 0.01);
        world.snapshot()
    });
    assert!(one == three);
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
    assert_eq!(ends, [0.6684895617114244, 4.600597081931513, -2.4649718948655384]);
}
