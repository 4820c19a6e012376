//! Snapshots: twins that follow the same calls, and bytes that a stranger has changed.

use crate::support::*;
use motionlab_base::snapshot::seal;
use proptest::prelude::*;

fn random_laws(random: &mut Random) -> (Physics, f64) {
    let coupled = Physics {
        coupling: vec![vec![-0.01, 0.02], vec![0.02, 0.01]],
        forces: [ForceMethod::Exact, ForceMethod::Fast, ForceMethod::Tree][random.below(3)],
        ..falling(0.5)
    };
    match random.below(9) {
        0 | 1 => (Physics::default(), 0.0),
        2 => (falling(1.0), 0.0),
        3 => (Physics { stepper: Stepper::Naive, ..falling(0.5) }, 0.3),
        4 | 5 => (coupled, 0.3 * random.below(2) as f64),
        6 => (falling(0.2), 0.0),
        _ => (Physics { drag: 3.0 * random.below(2) as f64, ..falling(0.2) }, 0.5),
    }
}

fn random_pose(random: &mut Random) -> Pose {
    let rotation = DQuat::from_vec4((random.in_cube() * 0.2).extend(1.0));
    Pose { translation: random.in_cube() * 0.3, rotation }
}

fn random_world(random: &mut Random, count: usize) -> World {
    let size = 0.5 * libm::cbrt(count as f64);
    let container = [Container::cube(0.7 * size), Container::Sphere(size)][random.below(2)];
    let ((physics, friction), seed) = (random_laws(random), random.below(1 << 30) as u64);
    let mut world =
        World::new(container, physics, scatter(count, container, (0.08, 0.3), 5.0, seed)).unwrap();
    world.set_friction(friction).unwrap();
    world
}

/// Makes one call, and gives what it returned. The call depends only on the seed and on what the world shows.
fn random_call(world: &mut World, seed: u64) -> Result<String> {
    let random = &mut Random::new(seed);
    let (id, item) = (random.below(world.len() + 2) as u32, random.below(2) as u32);
    let room = world.container().half_size();
    let place = random.in_ball() * room;
    let done = |()| String::new();
    match random.below(60) {
        0 | 1 => {
            // The largest seldom find room.
            let sphere = Sphere::new(place, [0.1, 0.3, 0.93 * room.x][random.below(3)]);

            let mass = if sphere.radius < 0.5 && random.below(3) == 0 { f64::INFINITY } else { 0.5 };
            world.add(Sphere { mass, kind: random.below(2), ..sphere }).map(|id| id.to_string())
        }
        2 | 3 => world.remove(id).map(done),
        4 | 5 => world.change(id, Change { position: Some(place), ..Change::default() }).map(done),
        6 => world.change(id, Change { velocity: Some(place), ..Change::default() }).map(done),
        7 => world.set_spin(id, place * 9.0).map(done),
        8 => {
            let (physics, friction) = random_laws(random);
            world.configure_with_friction(physics, friction).map(done)
        }
        9 => world.add_scenery_at(random_shape(random, room.x), random_pose(random)).map(|id| id.to_string()),
        10..=14 => world.move_scenery(item, random_pose(random)).map(done),
        15 => world.remove_scenery(item).map(done),
        16 | 17 => {
            world.record_contacts(random.below(3) > 0);
            Ok(String::new())
        }
        18 => Ok(format!("{:?}", world.take_contact_events())),
        19 => (0..60).try_for_each(|_| world.step(DT).map(drop)).map(done),
        _ => world.step(random.between(0.0, 0.04)).map(|time| time.to_string()),
    }
}

/// All that the getters show.
fn shown(world: &mut World) -> String {
    let energies =
        (world.potential_energy(), world.kinetic_energy(), world.max_overlap(), world.collisions());
    let spheres: Vec<_> = world.spheres().zip(world.spins()).zip(world.orientations()).collect();
    let hit = world.raycast(DVec3::splat(9.0), DVec3::NEG_ONE);
    format!("{energies:?} {spheres:?} {hit:?} {:?} {}", world.physics(), world.friction())
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn a_twin_that_is_restored_again_and_again_follows_the_same_calls_bit_for_bit(seed: u64) {
        let random = &mut Random::new(seed);
        let count = [1, 12, 30, 100][random.below(4)];
        let mut world = random_world(random, count);
        let (start, mut twin) = (world.snapshot(), world.clone());
        let calls: Vec<u64> = (0..100).map(|_| random.below(1 << 30) as u64).collect();
        for (index, &call) in calls.iter().enumerate() {
            let before = world.snapshot();
            if random.below(3) == 0 {
                if random.below(2) == 0 {
                    twin = World::from_snapshot(&before).unwrap();
                } else {
                    _ = random_call(&mut twin, random.below(1 << 30) as u64);
                    twin.restore(&before).unwrap();
                }
                prop_assert!(twin.snapshot() == before, "call {index}");
                // Only the twin is ever asked, so a query that changed the run would show.
                prop_assert_eq!(shown(&mut twin), shown(&mut world.clone()));
                prop_assert!(twin.snapshot() == before, "queries before call {index}");
            }
            let result = random_call(&mut world, call);
            prop_assert_eq!(&result, &random_call(&mut twin, call));
            prop_assert!(world.snapshot() == twin.snapshot(), "call {index}");
            prop_assert!(result.is_ok() || world.snapshot() == before, "{result:?} changed the world");
        }
        if count < 100 {
            world.restore(&start).unwrap();
            calls.iter().for_each(|&call| _ = random_call(&mut world, call));
            prop_assert!(world.snapshot() == twin.snapshot());
        }
    }
}

#[test]
fn a_copy_of_a_gas_a_pile_or_a_tree_of_charges_stays_equal_and_takes_under_200_bytes_a_sphere() {
    let container = Container::Box(DVec3::new(0.8, 0.8, 2.0));
    let mut pile = World::new(container, falling(0.2), scatter(200, container, (0.1, 0.12), 1.0, 1)).unwrap();
    pile.set_friction(0.5).unwrap();
    let mut charges = presets::attraction(400, 1).unwrap();
    charges.configure(Physics { forces: ForceMethod::Tree, ..charges.physics().clone() }).unwrap();
    for (mut world, steps, sleepers) in
        [(presets::collisions(2000, 1).unwrap(), 50, 0), (pile, 200, 150), (charges, 5, 0)]
    {
        for _ in 0..4 {
            let bytes = world.snapshot();
            assert!(bytes.len() <= 200 * world.len(), "{}", bytes.len() / world.len());
            let mut copy = World::from_snapshot(&bytes).unwrap();
            run(&mut world, steps);
            run(&mut copy, steps);
            assert!(world.snapshot() == copy.snapshot());
        }
        assert!(list(&world).iter().filter(|sphere| sphere.velocity == DVec3::ZERO).count() >= sleepers);
    }
}

#[test]
fn a_step_that_is_cut_short_does_the_same_work_in_a_copy() {
    let mut world = presets::collisions(500, 1).unwrap();
    run(&mut world, 100);
    let mut copy = World::from_snapshot(&world.snapshot()).unwrap();
    let simulated = world.step(1e6).unwrap();
    assert!(simulated < 1e6 && copy.step(1e6) == Ok(simulated));
    assert!(World::from_snapshot(&world.snapshot()).unwrap().snapshot() == copy.snapshot());
}

#[test]
fn an_edit_that_finds_no_room_changes_no_byte_and_no_later_step() {
    let container = Container::cube(1.0);
    let mut spheres = scatter(30, container, (0.15, 0.2), 2.0, 1);
    spheres.push(Sphere::new(DVec3::ZERO, 0.7));
    spheres.push(Sphere { mass: f64::INFINITY, ..Sphere::new(DVec3::ONE, 0.9) });
    for physics in [Physics::default(), falling(0.3)] {
        let mut world = World::new(container, physics, spheres.clone()).unwrap();
        run(&mut world, 20);
        let mut untouched = world.clone();
        assert!(world.add(Sphere::new(DVec3::ZERO, 0.7)).is_err());
        assert!(world.change(31, Change { position: Some(DVec3::ZERO), ..Change::default() }).is_err());
        for steps in [0, 20] {
            run(&mut world, steps);
            run(&mut untouched, steps);
            assert!(world.snapshot() == untouched.snapshot());
        }
    }
}

#[test]
fn spheres_heaped_in_one_place_are_refused_and_the_world_goes_on() {
    let place = |i: u32| DVec3::from([i % 20, i / 20 % 20, i / 400].map(|k| 2.1 * f64::from(k) + 1.3));
    let spheres = (0..6000).map(|i| Sphere::new(place(i) + 1e-5 * f64::from(i), 0.5));
    let mut world = World::new(Container::cube(50.0), Physics::default(), spheres).unwrap();
    let (good, mut untouched) = (world.snapshot(), world.clone());
    // A sphere at rest is at the centre of its bounding sphere, so this moves both to the origin.
    let places: std::collections::BTreeSet<_> = list(&world)[..2500]
        .iter()
        .flat_map(|sphere| sphere.position.to_array().map(f64::to_le_bytes))
        .collect();
    let mut heaped = good.clone();
    for (at, _) in good.windows(8).enumerate().filter(|(_, bytes)| places.contains(*bytes)) {
        heaped[at..at + 8].fill(0);
    }
    seal(&mut heaped);
    let message = world.restore(&heaped).unwrap_err().to_string();
    assert_eq!(message, "snapshot is damaged: its spheres are heaped in one place");
    for world in [&mut world, &mut untouched] {
        world.configure(falling(0.5)).unwrap();
        world.step(1.0).unwrap();
    }
    assert!(world.snapshot() == untouched.snapshot());
}

/// Opens a snapshot in which the first copy of each of `vectors` has been replaced.
fn open_with(world: &World, vectors: impl Iterator<Item = DVec3>, replacement: DVec3) -> Result<World> {
    let written = |vector: DVec3| vector.to_array().map(f64::to_le_bytes).concat();
    let mut wanted: std::collections::BTreeSet<_> = vectors.map(written).collect();
    let mut bytes = world.snapshot();
    for at in 0..bytes.len() - 24 {
        if wanted.remove(&bytes[at..at + 24]) {
            bytes[at..at + 24].copy_from_slice(&written(replacement));
        }
    }
    assert!(wanted.is_empty());
    seal(&mut bytes);
    World::from_snapshot(&bytes)
}

#[test]
fn a_heap_cannot_hide_behind_bounding_spheres_that_lie_apart() {
    const REFUSAL: &str = "snapshot is damaged: a sphere is outside its bounding sphere";
    // These all lie within the rounding of so large a container.
    let place = |i: u32| DVec3::from([i % 13, i / 13 % 13, i / 169].map(|k| 0.03 * f64::from(k + 1)));
    let specks = (0..2000).map(|i| Sphere::new(place(i), 1e-5));
    let world = World::new(Container::cube(1e6), Physics::default(), specks).unwrap();
    assert!(open_with(&world, (0..1).map(place), DVec3::ZERO).is_ok());
    assert_eq!(open_with(&world, (0..2000).map(place), DVec3::ZERO).unwrap_err().to_string(), REFUSAL);

    // Spheres that flew on untested until late events could pass through each other, and meet in one place.
    let velocity = DVec3::new(1.25, 0.5, 0.75);
    let ball = Sphere { velocity, ..Sphere::new(DVec3::ZERO, 1.0) };
    let mut world = World::new(Container::cube(1000.0), Physics::default(), [ball]).unwrap();
    world.step(DT).unwrap();
    assert_eq!(open_with(&world, [velocity].into_iter(), 100.0 * velocity).unwrap_err().to_string(), REFUSAL);
}

#[test]
fn a_gas_of_specks_can_be_opened_after_steps_of_any_length() {
    let random = &mut Random::new(1);
    for container in [Container::cube(1.0), Container::Sphere(1.0)] {
        let speck = |_| Sphere {
            velocity: random.in_ball() * libm::pow(10.0, random.between(-12.0, 0.0)),
            ..Sphere::new(random.in_ball() * 0.9, 2e-12)
        };
        let specks: Vec<_> = (0..30).map(speck).collect();
        let mut world = World::new(container, Physics::default(), specks).unwrap();
        for _ in 0..200 {
            world.step(libm::pow(10.0, random.between(-6.0, 1.5))).unwrap();
            World::from_snapshot(&world.snapshot()).unwrap();
        }
    }
}

#[test]
fn changed_bytes_are_refused_or_give_a_world_that_works() {
    let (random, mut opened) = (&mut Random::new(1), 0);
    for _ in 0..30 {
        let mut world = random_world(random, 5);
        (0..40).for_each(|_| _ = random_call(&mut world, random.below(1 << 30) as u64));
        let good = world.snapshot();
        for _ in 0..100 {
            let (mut bytes, at) = (good.clone(), 18 + random.below(good.len() - 18));
            match random.below(8) {
                0 => bytes.truncate(at),
                1 => bytes[at] = [0, 1, 2, 0x7f, 0xff][random.below(5)],
                2 | 3 => bytes[at] = random.below(256) as u8,
                _ => bytes[at] ^= 1 << random.below(8),
            }
            seal(&mut bytes);
            if let Err(error) = world.restore(&bytes) {
                assert_eq!(error.kind(), ErrorKind::Snapshot, "{error}");
                assert!(world.snapshot() == good);
                continue;
            }
            opened += 1;
            // At an enormous speed a whole frame would only run into the limit on work.
            let dt = DT.min(1.0 / top_speed(&world)).min(1.0 / world.physics().gravity.length());
            (0..3).for_each(|_| _ = world.step(dt).unwrap());
            assert!(list(&world).iter().all(|sphere| sphere.position.is_finite()));
            world.raycast(DVec3::ONE, DVec3::NEG_ONE).unwrap();
            world.restore(&good).unwrap();
        }
    }
    assert!(opened > 500, "{opened}");
}
