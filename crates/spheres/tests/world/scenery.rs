//! Boxes, capsules and meshes, still and moving, and rays.

use crate::support::*;
use proptest::prelude::*;

fn shift(translation: DVec3) -> Pose {
    Pose { translation, ..Pose::default() }
}

fn about_z(angle: f64) -> Pose {
    let (sin, cos) = libm::sincos(0.5 * angle);
    Pose { rotation: DQuat::from_xyzw(0.0, 0.0, sin, cos), ..Pose::default() }
}

fn slab(min: [f64; 3], max: [f64; 3]) -> Shape {
    Shape::Box { min: min.into(), max: max.into() }
}

/// The surface of the cube from −1 to 1.
fn thin_cube() -> Shape {
    let vertices =
        (0..8).map(|i| DVec3::from([1, 2, 4].map(|bit| if i & bit == 0 { -1.0 } else { 1.0 }))).collect();
    let faces = [[0, 2, 1, 3], [4, 5, 6, 7], [0, 1, 4, 5], [2, 6, 3, 7], [0, 4, 2, 6], [1, 3, 5, 7]];
    let triangles = faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [c, b, d]]).collect();
    Shape::Mesh { vertices, triangles }
}

/// Three kinds of thing whose nearest face is at x = 0, and which reach outside the container.
fn bats() -> [Shape; 3] {
    [
        slab([-1e-3, -2e3, -2e3], [0.0, 2e3, 2e3]),
        Shape::Capsule { from: DVec3::new(-0.01, 0.0, -2e3), to: DVec3::new(-0.01, 0.0, 2e3), radius: 0.01 },
        flat_mesh(DVec3::Y * 2e3, DVec3::Z * 2e3, 6),
    ]
}

#[test]
fn a_bat_sends_a_resting_ball_off_at_twice_its_speed_whenever_it_lands() {
    for (bat, restitution) in bats().into_iter().flat_map(|bat| [1.0, 0.5].map(|e| (bat.clone(), e))) {
        for (speed, share) in
            [0.01, 3.0, 5000.0].into_iter().flat_map(|u| [0.0, 0.013, 0.5, 0.999, 1.0].map(|s| (u, s)))
        {
            for physics in [bouncing(restitution), falling(restitution)] {
                let ball = Sphere::new(DVec3::new(0.5 + speed * DT * share, 0.0, -999.5), 0.5);
                let mut world = World::new(Container::cube(1000.0), physics, [ball]).unwrap();
                let id = world.add_scenery(bat.clone()).unwrap();
                for step in 1..=3 {
                    world.move_scenery(id, shift(DVec3::X * speed * DT * f64::from(step))).unwrap();
                    run(&mut world, 1);
                }
                assert_near(list(&world)[0].velocity.x, (1.0 + restitution) * speed, 1e-9 * speed);
            }
        }
    }
}

#[test]
fn a_ball_that_creeps_up_to_scenery_or_a_fixed_sphere_bounces_off_it() {
    let ball = |speed: f64| Sphere { velocity: DVec3::X * -speed, ..Sphere::new(DVec3::X * 0.500_01, 0.5) };
    for (bat, speed, bats_speed) in
        bats().into_iter().flat_map(|bat| [(bat.clone(), 1e-4, 0.0), (bat, 0.0, 1e-4)])
    {
        let mut world = World::new(Container::cube(9.0), Physics::default(), [ball(speed)]).unwrap();
        let id = world.add_scenery(bat).unwrap();
        for step in 1..20 {
            world.move_scenery(id, shift(DVec3::X * bats_speed * DT * f64::from(step))).unwrap();
            run(&mut world, 1);
        }
        assert_near(list(&world)[0].velocity.x, speed + 2.0 * bats_speed, 1e-12);
    }
    let post = Sphere { mass: f64::INFINITY, ..on_axis(-0.5, 0.0) };
    let mut world = World::new(Container::cube(9.0), bouncing(0.5), [ball(1e-5), post]).unwrap();
    run(&mut world, 100);
    assert_near(list(&world)[0].velocity.x, 0.5e-5, 1e-12);
}

/// The light ball rattles thousands of times between the heavy one and the bat, but there is room behind them.
#[test]
fn a_ball_between_a_bat_and_a_heavy_ball_is_not_crushed() {
    for bat in bats() {
        let balls = [(0.5, 1.0), (1.52, 1e6)].map(|(x, mass)| Sphere { mass, ..on_axis(x, 0.0) });
        let mut world = World::new(Container::cube(9.0), Physics::default(), balls).unwrap();
        let id = world.add_scenery(bat).unwrap();
        world.move_scenery(id, shift(DVec3::X)).unwrap();
        world.step(1.0).unwrap();
        assert!(list(&world)[0].position.x > 1.499, "{:?}", list(&world));
        assert_near(list(&world)[1].velocity.x, 2.0, 1e-2);
    }
}

#[test]
fn a_swung_bat_hits_with_the_speed_of_the_point_that_touches() {
    for angle in [0.1, 3.0] {
        let ball = Sphere::new(DVec3::new(4.0, 0.3, 0.0), 0.1);
        let mut world = World::new(Container::cube(1e4), Physics::default(), [ball]).unwrap();
        let id = world.add_scenery(slab([0.0, -0.01, -1.0], [4.1, 0.0, 1.0])).unwrap();
        world.move_scenery(id, about_z(angle)).unwrap();
        run(&mut world, 1);
        let arm = (ball.position.length_squared() - 0.01).sqrt();
        assert_near(top_speed(&world) / (2.0 * arm * angle / DT), 1.0, 1e-6);
    }
}

#[test]
fn a_ball_rolls_over_the_seams_of_a_flat_floor_without_a_bump() {
    let tiles = (-20..20).map(|i| slab([f64::from(i), -20.0, -1.0], [f64::from(i + 1), 20.0, 0.0])).collect();
    for shapes in [vec![flat_mesh(DVec3::X * 20.0, DVec3::Y * 20.0, 150)], tiles] {
        for (restitution, friction, heading) in [
            (1.0, 0.0, DVec3::X),
            (0.0, 0.0, DVec3::new(1.0, 1.0, 0.0)),
            (0.7, 0.5, DVec3::new(0.9, -0.37, 0.0)),
        ] {
            let ball = Sphere { velocity: heading * 7.0, ..Sphere::new(DVec3::Z * 0.5, 0.5) };
            let mut world = World::new(Container::cube(20.0), falling(restitution), [ball]).unwrap();
            world.set_friction(friction).unwrap();
            shapes.iter().for_each(|shape| _ = world.add_scenery(shape.clone()).unwrap());
            world.record_contacts(true);
            for _ in 0..150 {
                run(&mut world, 1);
                assert_near(list(&world)[0].position.z, 0.5, 1e-9);
            }
            let speed = if friction > 0.0 { 5.0 } else { 7.0 };
            assert!(list(&world)[0].velocity.distance(heading * speed) < 1e-6);
            assert_eq!(world.take_contacts(), []);
        }
    }
}

#[test]
fn a_rising_floor_lifts_a_ball_and_a_belt_drags_it_to_two_sevenths_of_its_speed() {
    let mut world =
        World::new(Container::cube(50.0), falling(0.0), [Sphere::new(DVec3::Z * 0.5, 0.5)]).unwrap();
    world.set_friction(0.5).unwrap();
    let id = world.add_scenery(slab([-99.0, -9.0, -1.0], [99.0, 9.0, 0.0])).unwrap();
    // The ball falls asleep first.
    run(&mut world, 200);
    for step in 1..=120 {
        world.move_scenery(id, shift(DVec3::new(7.0, 0.0, 1.0) * DT * f64::from(step))).unwrap();
        run(&mut world, 1);
    }
    assert!(list(&world)[0].velocity.distance(DVec3::new(2.0, 0.0, 1.0)) < 1e-6);
    assert_near(list(&world)[0].position.z, 2.5, 1e-6);
    world.remove_scenery(id).unwrap();
    run(&mut world, 60);
    assert_near(list(&world)[0].velocity.z, 1.0 - 9.8, 1e-6);
}

#[test]
fn a_slow_piston_heats_a_gas_along_the_adiabat() {
    let container = Container::cube(5.0);
    let mut world =
        World::new(container, Physics::default(), scatter(200, container, (0.15, 0.15), 20.0, 1)).unwrap();
    let id = world.add_scenery(slab([-9.0, -9.0, 5.0], [9.0, 9.0, 6.0])).unwrap();
    let start = world.kinetic_energy();
    for step in 1..=1500 {
        world.move_scenery(id, shift(DVec3::NEG_Z * 4.85 * f64::from(step) / 1500.0)).unwrap();
        run(&mut world, 1);
    }
    // The room for the centres has halved, so the temperature is higher by 2 to the power of ⅔.
    assert_near(world.kinetic_energy() / start, libm::cbrt(4.0), 0.05);
    assert!(list(&world).iter().all(|sphere| sphere.position.z <= 1e-4));
    assert_sound(&world, 1e-6);
}

#[test]
fn a_press_that_crushes_balls_causes_no_stall_or_nan() {
    for (restitution, friction, count) in
        [(1.0, 0.0, 1), (1.0, 0.0, 10), (0.0, 0.0, 1), (0.5, 0.5, 1), (0.3, 0.5, 40), (0.0, 0.0, 40)]
    {
        for (steps, gravity, is_mesh) in [(3, GRAVITY, false), (90, DVec3::ZERO, true), (90, GRAVITY, false)]
        {
            let container = Container::Box(DVec3::new(0.5, 0.5, 1.0));
            let physics = Physics { gravity, ..bouncing(restitution) };
            let mut world =
                World::new(container, physics, scatter(count, container, (0.1, 0.1), 0.5, 2)).unwrap();
            world.set_friction(friction).unwrap();
            let press = if is_mesh {
                flat_mesh(DVec3::X, DVec3::Y, 2)
            } else {
                slab([-1.0, -1.0, 0.0], [1.0, 1.0, 3.0])
            };
            let id = world.add_scenery(press).unwrap();
            for step in 1..=steps + 5 {
                world
                    .move_scenery(
                        id,
                        shift(DVec3::NEG_Z * 0.98 * (f64::from(step) / f64::from(steps)).min(1.0)),
                    )
                    .unwrap();
                assert_eq!(world.step(DT), Ok(DT), "{restitution} {count} {steps} {step}");
                assert_sound(&world, 2.0);
            }
            assert_sound(&world, 0.3);
            assert!(
                restitution == 1.0 || top_speed(&world) < 100.0,
                "{restitution} {count} {steps}: {}",
                top_speed(&world)
            );
            world.remove_scenery(id).unwrap();
            run(&mut world, 3);
            assert_sound(&world, 0.01);
        }
    }
}

#[test]
fn a_press_on_a_full_bowl_keeps_the_balls_out_of_each_other() {
    let container = Container::Sphere(0.6);
    let mut world = World::new(container, falling(0.0), scatter(60, container, (0.1, 0.1), 0.5, 1)).unwrap();
    let id = world.add_scenery(slab([-2.0, -2.0, 0.6], [2.0, 2.0, 1.1])).unwrap();
    for step in 1..25 {
        world.move_scenery(id, shift(DVec3::NEG_Z * 0.05 * f64::from(step))).unwrap();
        run(&mut world, 1);
        assert_sound(&world, 0.2);
    }
}

#[test]
fn an_elastic_ball_that_is_put_just_inside_scenery_gains_no_energy_later() {
    for is_ball_first in [true, false] {
        let ball = Sphere::new(DVec3::Z * 0.497, 0.5);
        let mut world =
            World::new(Container::cube(2.0), falling(1.0), Some(ball).filter(|_| is_ball_first)).unwrap();
        world.add_scenery(flat_mesh(DVec3::X, DVec3::Y, 1)).unwrap();
        if !is_ball_first {
            world.add(ball).unwrap();
        }
        let start = energy(&mut world);
        run(&mut world, 30);
        assert_near(energy(&mut world), start, 1e-9);
    }
}

#[test]
fn a_ball_that_just_fits_between_two_slabs_stays_where_it_is_put() {
    let mut world = World::new(Container::cube(4.0), falling(0.3), None).unwrap();
    world.add_scenery(slab([-2.0, -2.0, -2.0], [-0.994, 2.0, 2.0])).unwrap();
    world.add_scenery(slab([0.994, -2.0, -2.0], [2.0, 2.0, 2.0])).unwrap();
    world.add(Sphere::new(DVec3::ZERO, 1.0)).unwrap();
    assert!(list(&world)[0].position.length() < 0.01);
}

#[test]
fn new_scenery_and_new_spheres_make_room_for_each_other() {
    let container = Container::cube(2.0);
    let mut world = World::new(container, falling(0.3), scatter(100, container, (0.2, 0.2), 0.0, 1)).unwrap();
    run(&mut world, 200);
    let block = slab([-1.0, -1.0, -3.0], [1.0, 1.0, 0.0]);
    world.add_scenery(block.clone()).unwrap();
    world.add(Sphere::new(DVec3::NEG_Z * 1.7, 0.2)).unwrap();
    world.change(0, Change { position: Some(DVec3::NEG_Z), ..Change::default() }).unwrap();
    assert_sound(&world, 0.01);
    assert!(list(&world).iter().all(|sphere| distance_to(&block, sphere.position) > 0.198));

    // Scenery that fills the container leaves them nowhere to go.
    world.add_scenery(slab([-9.0; 3], [9.0; 3])).unwrap();
    run(&mut world, 20);
    assert_sound(&world, 0.01);
}

#[test]
fn a_bad_shape_or_pose_is_named_and_changes_nothing() {
    let mut world = World::new(Container::cube(5.0), Physics::default(), [on_axis(0.0, 0.0)]).unwrap();
    let mesh = |vertices: &[DVec3], triangles: &[[u32; 3]]| Shape::Mesh {
        vertices: vertices.into(),
        triangles: triangles.into(),
    };
    for (shape, start) in [
        (slab([0.0; 3], [1.0, -1.0, 1.0]), "shape.max.y must be at least min.y"),
        (slab([f64::NAN; 3], [1.0; 3]), "shape.min.x "),
        (Shape::Capsule { from: DVec3::ZERO, to: DVec3::X, radius: -1.0 }, "shape.radius "),
        (mesh(&[], &[]), "shape.vertices "),
        (mesh(&[DVec3::X, DVec3::INFINITY], &[[0, 0, 1]]), "shape.vertices[1].x "),
        (mesh(&DVec3::AXES, &[[0, 1, 3]]), "shape.triangles[2] is 3"),
        (mesh(&DVec3::AXES, &vec![[0, 1, 2]; MAX_SCENERY_PIECES + 1]), "shape cannot be added"),
    ] {
        let message = world.add_scenery(shape).unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
    assert_eq!(world.add_scenery(slab([1.0; 3], [2.0; 3])), Ok(0));
    let unturnable = Pose { translation: DVec3::NEG_ONE, rotation: DQuat::from_array([0.0; 4]) };
    assert_eq!(world.move_scenery(0, unturnable).unwrap_err().name(), "pose.rotation");
    assert_eq!(world.move_scenery(0, shift(DVec3::NAN)).unwrap_err().name(), "pose.translation.x");
    assert_eq!(world.remove_scenery(1).unwrap_err().name(), "id");
    run(&mut world, 1);
    assert_eq!(list(&world), [on_axis(0.0, 0.0)]);
}

/// The distance from a point to a shape, by a search that shares nothing with the engine's formulas.
fn distance_to(shape: &Shape, point: DVec3) -> f64 {
    // The distance is convex along any line, so a ternary search finds its least.
    fn least(value: impl Fn(f64) -> f64) -> f64 {
        let (mut low, mut high) = (0.0, 1.0);
        for _ in 0..40 {
            let (a, b) = (low + (high - low) / 3.0, high - (high - low) / 3.0);
            if value(a) < value(b) { high = b } else { low = a }
        }
        value(low)
    }
    match shape {
        Shape::Box { min, max } => point.distance(point.clamp(*min, *max)),
        Shape::Capsule { from, to, radius } => least(|t| point.distance(from.lerp(*to, t))) - radius,
        Shape::Mesh { vertices, triangles } => {
            let corners = triangles.iter().map(|triangle| triangle.map(|index| vertices[index as usize]));
            corners
                .map(|[a, b, c]| least(|s| least(|t| point.distance(a.lerp(b.lerp(c, t), s)))))
                .fold(f64::INFINITY, f64::min)
        }
        _ => unreachable!(),
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn nothing_gets_out_of_a_thin_shaken_box_at_any_speed(seed: u64, is_shaken: bool) {
        let mut random = Random::new(seed);
        let physics = Physics { gravity: GRAVITY * random.below(2) as f64, ..bouncing([0.0, 0.5, 0.9, 1.0][random.below(4)]) };
        let speed = libm::pow(10.0, random.between(0.0, 4.0));
        let spheres = scatter(1 + random.below(40), Container::cube(0.6), (0.05, 0.12), speed, seed);
        let mut world = World::new(Container::cube(50.0), physics, spheres).unwrap();
        world.set_friction(0.4 * random.below(2) as f64).unwrap();
        let id = world.add_scenery(thin_cube()).unwrap();
        let (mut pose, violence) = (Pose::default(), random.unit().powi(2));
        for step in 1..if speed > 300.0 { 5 } else { 60 } {
            if is_shaken {
                pose = Pose { translation: random.in_cube() * violence, ..about_z(violence * f64::from(step)) };
                world.move_scenery(id, pose).unwrap();
            }
            prop_assert_eq!(world.step(DT), Ok(DT));
            for sphere in list(&world) {
                let local = pose.rotation.inverse() * (sphere.position - pose.translation);
                prop_assert!(local.abs().max_element() < 1.0 - 0.99 * sphere.radius, "{step}: {local} {sphere:?}");
            }
            assert_sound(&world, 0.01);
        }
    }

    #[test]
    fn spheres_stay_out_of_any_scenery(seed: u64) {
        let (mut random, container) = (Random::new(seed), Container::cube(1.0));
        let physics = falling([0.0, 0.5, 1.0][random.below(3)]);
        let mut world = World::new(container, physics, scatter(20, container, (0.05, 0.2), 5.0, seed)).unwrap();
        world.set_friction(0.4 * random.below(2) as f64).unwrap();
        let shapes = [(); 4].map(|()| random_shape(&mut random, 1.0));
        shapes.iter().for_each(|shape| _ = world.add_scenery(shape.clone()).unwrap());
        for _ in 0..6 {
            run(&mut world, 25);
            assert_sound(&world, 0.01);
            for (sphere, shape) in list(&world).iter().flat_map(|sphere| shapes.iter().map(move |shape| (sphere, shape))) {
                prop_assert!(distance_to(shape, sphere.position) > 0.99 * sphere.radius, "{sphere:?} {shape:?}");
            }
        }
    }

    #[test]
    fn a_ray_stops_where_marching_along_it_does(seed: u64) {
        let (mut random, container) = (Random::new(seed), Container::cube(1.0));
        let mut world = World::new(container, Physics::default(), scatter(5, container, (0.1, 0.3), 0.0, seed)).unwrap();
        let shapes = [(); 3].map(|()| random_shape(&mut random, 1.0));
        let pose = Pose { translation: DVec3::X * 9.0, ..about_z(2.0) };
        for shape in &shapes {
            let id = world.add_scenery(shape.clone()).unwrap();
            world.move_scenery(id, if id == 0 { pose } else { Pose::default() }).unwrap();
        }
        world.step(1.0).unwrap();
        let spheres = list(&world);
        let nearest = |point: DVec3| {
            let posed = pose.rotation.inverse() * (point - pose.translation);
            let scenery = (0..3).map(|id| (distance_to(&shapes[id], if id == 0 { posed } else { point }), Target::Scenery(id as u32)));
            let spheres = (0..).zip(&spheres).map(|(id, s)| (point.distance(s.position) - s.radius, Target::Sphere(id)));
            scenery.chain(spheres).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
        };
        for center in [DVec3::ZERO, DVec3::ZERO, DVec3::ZERO, pose.translation] {
            let origin = center + random.direction() * 4.0;
            let direction = center + 0.6 * random.in_cube() - origin;
            let (unit, mut distance) = (direction.normalize(), 0.0);
            let marched = (0..300).find_map(|_| {
                let (gap, target) = nearest(origin + unit * distance);
                distance += gap;
                (gap < 1e-6 || distance > 30.0).then_some((gap < 1e-6).then_some(target))
            });
            let (hit, Some(expected)) = (world.raycast(origin, direction).unwrap(), marched) else { continue };
            prop_assert_eq!(hit.map(|hit| hit.target), expected);
            if let Some(hit) = hit {
                assert_near(hit.distance, distance, 1e-3);
                assert_near(nearest(origin + unit * hit.distance + hit.normal * 1e-4).0, 1e-4, 2e-6);
                prop_assert!(hit.normal.dot(unit) < 0.0);
            }
        }
    }
}
