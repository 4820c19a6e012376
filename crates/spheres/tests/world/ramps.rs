//! Scenery that stands still: given in a pose, brought to one, or curved.

use crate::support::*;

/// A half-pipe of radius 4, whose lowest line is the y axis. Each facet turns by `angle`.
fn half_pipe(angle: f64) -> Shape {
    let facets = (2.8 / angle) as u32;
    let vertices = (0..2 * facets + 2).map(|i| {
        let (sin, cos) = libm::sincos(f64::from(i / 2) * angle - 1.4);
        DVec3::new(4.0 * sin, f64::from(i % 2) * 3.0 - 1.0, 4.0 - 4.0 * cos)
    });
    Shape::Mesh {
        vertices: vertices.collect(),
        triangles: (0..2 * facets).map(|i| [i, i + 1, i + 2]).collect(),
    }
}

#[test]
fn a_ball_in_a_half_pipe_loses_little_more_than_the_creases_take() {
    for angle in [0.002, 0.005, 0.02, 0.05] {
        let start = DVec3::new(libm::sin(0.8), 0.0, -libm::cos(0.8)) * 3.498 + DVec3::Z * 4.0;
        let mut world = World::new(Container::cube(9.0), falling(0.0), [Sphere::new(start, 0.5)]).unwrap();
        world.add_scenery(half_pipe(angle)).unwrap();
        let above_rest = |world: &mut World| energy(world) - 0.125 * 9.8 * 0.5;
        // An inelastic crease takes sin² of its angle from the kinetic energy, and none is noticed under a depth of
        // 1e-4 radii, which makes the finest act as creases of 0.008.
        let (before, mut expected) = (above_rest(&mut world), 0.0);
        for _ in 0..240 {
            run(&mut world, 1);
            expected += world.kinetic_energy() * top_speed(&world) * DT / 3.5 * angle.max(0.008);
        }
        let lost = before - above_rest(&mut world);
        assert!((0.0..2.5 * expected).contains(&lost), "{angle}: {lost} for {expected}, of {before}");
    }
}

#[test]
fn scenery_that_is_added_in_a_pose_stands_there_and_hits_nothing_on_the_way() {
    let spheres = [on_axis(0.0, 0.0), on_axis(3.0, 0.0), on_axis(7.2, 0.0)];
    let mut world = World::new(Container::cube(20.0), Physics::default(), spheres).unwrap();
    let plank = Shape::Box { min: DVec3::new(-5.0, -1.0, -5.0), max: DVec3::new(5.0, 1.0, 5.0) };
    let pose = Pose { translation: DVec3::X * 6.0, rotation: DQuat::from_xyzw(0.0, 0.0, 1.0, 1.0) };
    let error = world.add_scenery_at(plank.clone(), Pose { translation: DVec3::NAN, ..pose }).unwrap_err();
    assert_eq!((error.name(), world.add_scenery_at(plank, pose)), ("pose.translation.x", Ok(0)));
    run(&mut world, 2);
    assert_eq!((&list(&world)[..2], top_speed(&world)), (&spheres[..2], 0.0));
    assert_near(list(&world)[2].position.x, 7.5, 1e-9);
    assert_near(world.raycast(DVec3::X * 4.0, DVec3::X).unwrap().unwrap().distance, 1.0, 1e-9);
}

#[test]
fn scenery_that_has_stopped_crushes_nothing() {
    // An elastic ball rattles a thousand times a step under a lid, which was lowered before the ball was thrown.
    let ball = Sphere::new(DVec3::Z * -0.5, 0.5);
    let mut world = World::new(Container::cube(1.0), Physics::default(), [ball]).unwrap();
    let lid =
        world.add_scenery(Shape::Box { min: DVec3::new(-2.0, -2.0, 0.5), max: DVec3::splat(2.0) }).unwrap();
    for _ in 0..3 {
        world.move_scenery(lid, Pose { translation: DVec3::Z * -0.499, ..Pose::default() }).unwrap();
        run(&mut world, 1);
    }
    world.change(0, Change { velocity: Some(DVec3::Z * 60.0), ..Change::default() }).unwrap();
    run(&mut world, 10);
    assert_near(top_speed(&world), 60.0, 1e-6);
    assert!(list(&world)[0].position.z < -0.498);
}
