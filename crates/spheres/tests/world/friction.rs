//! Sliding, rolling and spin, against the textbook's answers.

use crate::support::*;
use proptest::prelude::*;

fn rough(container: Container, physics: Physics, spheres: impl Into<Vec<Sphere>>, friction: f64) -> World {
    let mut world = World::new(container, physics, spheres.into()).unwrap();
    world.set_friction(friction).unwrap();
    world
}

fn on_floor(speed: f64) -> Sphere {
    Sphere { velocity: DVec3::X * speed, ..Sphere::new(DVec3::Z * -99.5, 0.5) }
}

fn spin(world: &World) -> DVec3 {
    world.spins().next().unwrap()
}

#[test]
fn a_sliding_ball_ends_rolling_at_five_sevenths_of_its_speed() {
    for (restitution, friction, dt) in [(1.0, 0.2, DT), (0.0, 0.2, 0.003), (0.5, 1.5, DT), (0.5, 0.1, 0.1)] {
        let mut world = rough(Container::cube(100.0), falling(restitution), [on_floor(7.0)], friction);
        (0..(3.0 / dt).round() as usize).for_each(|_| assert_eq!(world.step(dt), Ok(dt)));
        assert_near(list(&world)[0].velocity.x, 5.0, 1e-9);
        assert!(spin(&world).distance(DVec3::Y * 10.0) < 1e-9);
        let sliding_time = 2.0 / (friction * 9.8);
        assert_near(list(&world)[0].position.x, 15.0 + sliding_time, 2e-3);
        assert_near(world.kinetic_energy(), 0.125 * 0.5 * 49.0 * 5.0 / 7.0, 1e-9);
    }
}

#[test]
fn a_ball_rolls_down_a_slope_at_five_sevenths_of_g_sin_theta_unless_it_slips() {
    for (angle, friction) in [(0.001, 0.5), (0.3, 0.5), (0.9, 0.5), (0.9, 0.1)] {
        let (sin, cos) = libm::sincos(angle);
        let expected = 9.8 * (5.0 / 7.0 * sin).max(sin - friction * cos);
        let (down, normal) = (DVec3::new(cos, 0.0, -sin), DVec3::new(sin, 0.0, cos));
        let tilted = Physics { gravity: DVec3::new(sin, 0.0, -cos) * 9.8, ..falling(0.5) };
        let mut on_wall = rough(Container::cube(100.0), tilted, [on_floor(0.0)], friction);
        let mut on_mesh =
            rough(Container::cube(100.0), falling(0.5), [Sphere::new(normal * 0.5, 0.5)], friction);
        on_mesh.add_scenery(flat_mesh(down * 30.0, DVec3::Y * 30.0, 24)).unwrap();
        for (world, down) in [(&mut on_wall, DVec3::X), (&mut on_mesh, down)] {
            let start = list(world)[0].position;
            run(world, 120);
            assert!(
                list(world)[0].velocity.distance(down * expected * 2.0) < 1e-6,
                "{angle} {:?}",
                list(world)
            );
            assert!(list(world)[0].position.distance(start + down * expected * 2.0) < 1e-6);
        }
    }
}

#[test]
fn a_rolling_ball_turns_by_its_distance_over_its_radius() {
    let mut world = rough(Container::cube(100.0), falling(0.5), [on_floor(7.0)], 0.3);
    run(&mut world, 60);
    let (start, before) = (list(&world)[0].position.x, world.orientations().next().unwrap());
    run(&mut world, 100);
    let (sin, cos) = libm::sincos((list(&world)[0].position.x - start) / 0.5 / 2.0);
    assert!(
        world.orientations().next().unwrap().abs_diff_eq(DQuat::from_xyzw(0.0, sin, 0.0, cos) * before, 1e-9)
    );
}

#[test]
fn a_ball_rolls_off_a_fixed_sphere_where_the_cosine_is_ten_seventeenths() {
    let dome = Sphere { mass: f64::INFINITY, ..Sphere::new(DVec3::ZERO, 2.0) };
    let ball = Sphere::new(DVec3::new(0.01, 0.0, 1.0).normalize() * 2.5, 0.5);
    let mut world = rough(Container::cube(100.0), falling(0.0), [ball, dome], 1000.0);
    while list(&world)[0].position.length() < 2.52 {
        world.step(0.002).unwrap();
    }
    // From there on its horizontal speed stays, at √(g R cos θ) cos θ.
    let cosine: f64 = 10.0 / 17.0;
    assert_near(list(&world)[0].velocity.x, (9.8 * 2.5 * cosine).sqrt() * cosine, 0.01);
}

#[test]
fn a_ball_rolling_in_a_bowl_swings_slower_by_the_root_of_seven_fifths() {
    let start = DVec3::new(libm::sin(0.05), 0.0, -libm::cos(0.05)) * 7.5;
    let mut world = rough(Container::Sphere(8.0), falling(0.3), [Sphere::new(start, 0.5)], 0.5);
    let period = std::f64::consts::TAU * (1.4 * 7.5_f64 / 9.8).sqrt() * (1.0 + 0.05 * 0.05 / 16.0);
    (0..1275).for_each(|_| _ = world.step(period / 300.0).unwrap());
    assert_near(list(&world)[0].position.x, 0.0, 5e-4);
}

#[test]
fn a_glancing_bounce_takes_as_much_spin_as_coulomb_allows() {
    for (friction, expected) in [(1.0, 5.0), (0.1, 7.0 - 0.1 * 1.5 * 2.0)] {
        let thrown = Sphere { velocity: DVec3::new(7.0, 0.0, -2.0), ..Sphere::new(DVec3::Z * -99.0, 0.5) };
        let mut world = rough(Container::cube(100.0), bouncing(0.5), [thrown], friction);
        run(&mut world, 30);
        assert!(list(&world)[0].velocity.distance(DVec3::new(expected, 0.0, 1.0)) < 1e-12);
        assert_near(spin(&world).y, 2.5 * (7.0 - expected) / 0.5, 1e-12);
    }
}

#[test]
fn friction_holds_up_a_pyramid_that_would_slide_apart_without() {
    for (friction, stands) in [(0.6, true), (0.0, false)] {
        let corner =
            |i: usize| DVec3::new(libm::cos(2.094 * i as f64), libm::sin(2.094 * i as f64), 0.0) * 0.578;
        let centers = [corner(0), corner(1), corner(2), DVec3::Z * 0.8165];
        let spheres = centers.map(|center| Sphere::new(center - DVec3::Z * 4.5, 0.5));
        let mut world = rough(Container::cube(5.0), falling(0.2), spheres, friction);
        run(&mut world, 600);
        assert_eq!(list(&world)[3].position.z > -3.7, stands);
    }
}

fn angular_momentum(world: &World) -> DVec3 {
    let each = list(world).into_iter().zip(world.spins());
    each.map(|(s, spin)| s.mass * (s.position.cross(s.velocity) + 0.4 * s.radius * s.radius * spin)).sum()
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn rough_impacts_keep_both_momenta_and_gain_no_energy(seed: u64, friction in 0.01..2.0, restitution in 0.6..=1.0) {
        let mut spheres = scatter(30, Container::cube(3.0), (0.2, 0.6), 2.0, seed);
        spheres.iter_mut().for_each(|sphere| sphere.velocity -= sphere.position);
        let mut world = rough(Container::cube(1000.0), bouncing(restitution), spheres, friction);
        world.set_spin(0, DVec3::splat(9.0)).unwrap();
        let (linear, angular) = (world.momentum(), angular_momentum(&world));
        for _ in 0..100 {
            let before = world.kinetic_energy();
            run(&mut world, 1);
            prop_assert!(world.kinetic_energy() <= before * (1.0 + 1e-9));
        }
        prop_assert!(world.collisions() > 5);
        prop_assert!(world.momentum().distance(linear) < 1e-12 && angular_momentum(&world).distance(angular) < 1e-3);
    }
}
