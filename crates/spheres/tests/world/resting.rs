//! Gravity, inelastic contacts, and coming to rest.

use crate::support::*;

#[test]
fn an_elastic_ball_keeps_its_energy_through_hundreds_of_bounces() {
    let mut world = World::new(Container::cube(5.0), falling(1.0), [on_axis(0.0, 1.3)]).unwrap();
    let start = energy(&mut world);
    run(&mut world, 30_000);
    assert_near(energy(&mut world), start, 1e-9);
}

#[test]
fn a_dropped_ball_rises_to_restitution_squared_and_ends_on_the_floor() {
    let mut world = World::new(Container::cube(5.0), falling(0.5), [on_axis(0.0, 0.0)]).unwrap();
    world.record_contacts(true);
    let heights: Vec<f64> =
        (0..600).map(|_| (run(&mut world, 1), list(&world)[0].position.z + 4.5).1).collect();
    assert_near(heights[60..].iter().copied().fold(0.0, f64::max), 4.5 * 0.25, 1e-3);
    assert_near(heights[599], 0.0, 1e-9);
    assert!(top_speed(&world) < 1e-12);

    let contacts = world.take_contacts();
    assert_near(contacts[0].impulse, 0.125 * 1.5 * (2.0_f64 * 9.8 * 4.5).sqrt(), 0.02);
    assert!(contacts.len() < 12, "lying on the floor is not reported");
}

#[test]
fn a_ball_sliding_in_a_bowl_is_a_pendulum() {
    let start = DVec3::new(libm::sin(0.05), 0.0, -libm::cos(0.05)) * 7.5;
    let mut world = World::new(Container::Sphere(8.0), falling(0.0), [Sphere::new(start, 0.5)]).unwrap();
    let period = std::f64::consts::TAU * (7.5_f64 / 9.8).sqrt() * (1.0 + 0.05 * 0.05 / 16.0);
    (0..3300).for_each(|_| _ = world.step(period / 330.0).unwrap());
    assert!(list(&world)[0].position.distance(start) < 1e-4);
}

#[test]
fn the_attraction_preset_forms_a_resting_cluster() {
    for count in [5, 23, 150] {
        let mut world = presets::attraction(count, 1).unwrap();
        let coupling = vec![world.physics().coupling[0].clone(), vec![world.physics().coupling[0][1], 0.0]];
        run_checked(&mut world, 600);
        // Without friction, only drag can stop a clump from spinning.
        world.configure(Physics { drag: 0.5, coupling, ..world.physics().clone() }).unwrap();
        run_checked(&mut world, 6000);
        let before = world.collisions();
        run(&mut world, 100);
        assert!(top_speed(&world) < 0.01, "{count}: {}", top_speed(&world));
        assert!(world.collisions() - before < 5);
    }
}

#[test]
fn spheres_drawn_together_from_rest_stop_without_drag() {
    let physics = Physics { coupling: vec![vec![-1.0]], ..bouncing(0.0) };
    let corners = [[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]];
    let spheres = corners.map(|corner| Sphere::new(DVec3::from(corner.map(f64::from)), 0.5));
    let mut world = World::new(Container::cube(5.0), physics, spheres).unwrap();
    run_checked(&mut world, 1200);
    // A tetrahedron of side 1, but for a slow spin from the order of the simultaneous impacts.
    assert_near(world.potential_energy(), -6.0, 0.01);
    assert!(world.kinetic_energy() < 1e-3);
}

#[test]
fn a_pile_comes_to_rest() {
    let container = Container::Box(DVec3::new(2.5, 2.5, 10.0));
    for (restitution, scale) in [(0.0, 1.0), (0.5, 1.0), (0.3, 0.1)] {
        let spheres = scatter(300, container, (0.3, 0.5), 1.0, 1);
        let scaled = spheres.iter().map(|s| Sphere::new(s.position * scale, s.radius * scale));
        let mut world =
            World::new(Container::Box(container.half_size() * scale), falling(restitution), scaled).unwrap();
        let start = energy(&mut world);
        run_checked(&mut world, 1500);
        let lost = start - energy(&mut world);
        assert!(world.kinetic_energy() < 1e-6 * lost, "{restitution}: {}", world.kinetic_energy() / lost);
    }
}

#[test]
fn a_light_sphere_holds_up_one_a_thousand_times_heavier() {
    let shaft = Container::Box(DVec3::new(0.5, 0.5, 5.0));
    let stack =
        [(-4.5, 1.0), (-2.0, 1000.0)].map(|(z, mass)| Sphere { mass, ..Sphere::new(DVec3::Z * z, 0.5) });
    let mut world = World::new(shaft, falling(0.2), stack).unwrap();
    run_checked(&mut world, 600);
    assert_near(list(&world)[1].position.z, -3.5, 0.005);
    assert!(top_speed(&world) < 1e-4);
}

#[test]
fn a_dense_inelastic_gas_cools_without_collapsing_time() {
    for restitution in [0.0, 0.1, 0.7] {
        let container = Container::Sphere(4.5);
        let spheres = scatter(300, container, (0.4, 0.6), 20.0, 1);
        let mut world = World::new(container, bouncing(restitution), spheres).unwrap();
        let mut before = world.kinetic_energy();
        for _ in 0..30 {
            run_checked(&mut world, 10);
            assert!(world.kinetic_energy() <= before * (1.0 + 1e-6));
            before = world.kinetic_energy();
        }
    }
}

#[test]
fn a_fixed_sphere_never_moves_and_turns_others_back() {
    let post = Sphere { mass: f64::INFINITY, ..on_axis(0.0, 5.0) };
    let mut world =
        World::new(Container::cube(50.0), Physics::default(), [post, on_axis(-3.0, 3.0)]).unwrap();
    world.change(0, Change { impulse: Some(DVec3::ONE), ..Change::default() }).unwrap();
    run(&mut world, 100);
    assert_eq!(list(&world)[0], Sphere { velocity: DVec3::ZERO, ..post });
    assert_eq!(world.momentum(), DVec3::X * -3.0 * 0.125);
}
