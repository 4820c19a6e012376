//! Making, editing and refusing.

use crate::support::*;
use proptest::prelude::*;

fn refusal(container: Container, physics: Physics, spheres: Vec<Sphere>) -> String {
    World::new(container, physics, spheres).unwrap_err().to_string()
}

#[test]
fn spheres_at_one_point_are_separated() {
    for count in [2, 3, 50, 3000] {
        let physics = Physics { coupling: vec![vec![1.0]], ..Physics::default() };
        let mut world = World::new(Container::cube(12.0), physics, vec![on_axis(0.0, 0.0); count]).unwrap();
        assert_sound(&world, 1e-8);
        run(&mut world, 3);
        assert_sound(&world, 0.01);
    }
}

#[test]
fn spheres_that_only_touch_are_left_where_they_are() {
    let cell = |i: usize| DVec3::from([i % 4, i / 4 % 4, i / 16].map(|k| k as f64 * 0.2 - 0.3));
    let lattice: Vec<_> = (0..64).map(|i| Sphere::new(cell(i), 0.1)).collect();
    let world = World::new(Container::cube(0.4), Physics::default(), lattice.clone()).unwrap();
    for (now, then) in list(&world).iter().zip(lattice) {
        assert!(now.position.distance(then.position) < 1e-15);
    }
}

#[test]
fn a_container_can_be_filled_past_half() {
    let container = Container::cube(5.0);
    assert_sound(
        &World::new(container, Physics::default(), scatter(1020, container, (0.5, 0.5), 0.0, 1)).unwrap(),
        1e-8,
    );
}

#[test]
fn more_spheres_than_fit_are_refused() {
    let container = Container::cube(5.0);
    for count in [1500, 5000] {
        let message = refusal(container, Physics::default(), scatter(count, container, (0.5, 0.5), 0.0, 1));
        assert!(message.starts_with("radii are too many or too large to fit"), "{message}");
    }
    let message = refusal(Container::cube(0.7), Physics::default(), vec![on_axis(0.0, 0.0); 2]);
    assert!(message.contains("fit"), "{message}");
}

#[test]
fn a_refusal_names_the_argument() {
    let (cube, good) = (Container::cube(5.0), on_axis(0.0, 0.0));
    let spheres = [
        (Sphere { radius: 0.0, ..good }, "radii[1] "),
        (Sphere { radius: 6.0, ..good }, "radii[1] "),
        (Sphere { position: DVec3::NAN, ..good }, "positions[1].x "),
        (Sphere { position: DVec3::Y * 6.0, ..good }, "positions[1] is outside"),
        (Sphere { velocity: DVec3::INFINITY, ..good }, "velocities[1].x "),
        (Sphere { mass: -1.0, ..good }, "masses[1] "),
        (Sphere { kind: 64, ..good }, "kinds[1] "),
    ];
    for (bad, start) in spheres {
        let message = refusal(cube, Physics::default(), vec![good, bad]);
        assert!(message.starts_with(start), "{message}");
    }
    let coupled = |coupling| Physics { coupling, ..Physics::default() };
    let laws = [
        (bouncing(1.5), "restitution "),
        (Physics { drag: -1.0, ..Physics::default() }, "drag "),
        (coupled(vec![vec![1.0, 2.0]]), "coupling[0] "),
        (coupled(vec![vec![0.0, 1.0], vec![2.0, 0.0]]), "coupling[1][0] must equal"),
    ];
    for (bad, start) in laws {
        let message = refusal(cube, bad, vec![good]);
        assert!(message.starts_with(start), "{message}");
    }
    assert!(refusal(cube, coupled(vec![vec![1.0]]), vec![good; MAX_ALL_PAIRS + 1]).ends_with("use 'tree'"));
}

#[test]
fn a_sphere_that_is_put_somewhere_pushes_others_aside() {
    let mut world =
        World::new(Container::cube(5.0), Physics::default(), [on_axis(0.0, 0.0), on_axis(3.0, 0.0)]).unwrap();
    world.change(1, Change { position: Some(DVec3::X * 0.25), ..Change::default() }).unwrap();
    assert_eq!(world.get(1).unwrap().position, DVec3::X * 0.25);
    assert_near(world.get(0).unwrap().position.x, -0.75, 0.02);
}

#[test]
fn a_sphere_that_finds_no_room_leaves_the_world_as_it_was() {
    let mut world = World::new(Container::cube(0.7), Physics::default(), [on_axis(0.1, 1.0)]).unwrap();
    let before = list(&world);
    assert!(world.add(on_axis(0.0, 0.0)).is_err());
    assert_eq!(list(&world), before);
    assert_eq!(world.add(Sphere::new(DVec3::splat(0.6), 0.05)), Ok(1));
}

#[test]
fn contacts_name_both_ids_and_the_momentum_passed() {
    let spheres = [on_axis(4.0, 0.0), on_axis(0.0, 0.0), on_axis(-2.0, 3.0)];
    let mut world = World::new(Container::cube(5.0), Physics::default(), spheres).unwrap();
    world.remove(0).unwrap();
    world.record_contacts(true);
    run(&mut world, 120);
    let expected = [Contact { a: 1, b: Some(2), impulse: 0.375 }, Contact { a: 1, b: None, impulse: 0.75 }];
    assert_eq!(world.take_contacts(), expected);
    assert_eq!(world.take_contacts(), []);
}

fn edit_at_random(seed: u64, curved: bool) {
    let mut random = Random::new(seed);
    let container = if curved { Container::Sphere(4.0) } else { Container::Box(DVec3::new(4.0, 2.0, 3.0)) };
    let mut world =
        World::new(container, Physics::default(), scatter(25, container, (0.1, 0.7), 4.0, seed)).unwrap();
    let mut radii: Vec<(u32, f64)> = world.spheres().map(|(id, sphere)| (id, sphere.radius)).collect();
    let mut next_id = 25;
    for _ in 0..150 {
        let (index, fresh) = (
            random.below(radii.len()),
            scatter(1, container, (0.05, 0.9), 9.0, random.below(1 << 30) as u64)[0],
        );
        match random.below(12) {
            0 | 1 => {
                let mass = [fresh.mass, fresh.mass, 30.0 * fresh.mass, f64::INFINITY][random.below(4)];
                if let Ok(id) = world.add(Sphere { mass, kind: random.below(2), ..fresh }) {
                    assert_eq!(id, next_id);
                    radii.push((id, fresh.radius));
                    next_id += 1;
                }
            }
            2 if radii.len() > 1 => {
                let (id, _) = radii.remove(index);
                world.remove(id).unwrap();
                assert!(world.remove(id).is_err());
            }
            3 => {
                _ = world.change(
                    radii[index].0,
                    Change {
                        position: Some(fresh.position),
                        impulse: Some(fresh.velocity * 1e-3),
                        velocity: None,
                    },
                )
            }
            4 => {
                let [a, b, c] = [(); 3].map(|()| random.between(-0.03, 0.02));
                let coupling = if random.below(2) == 0 { vec![] } else { vec![vec![a, b], vec![b, c]] };
                let gravity = GRAVITY * random.below(2) as f64;
                world
                    .configure(Physics { coupling, gravity, ..bouncing(random.below(3) as f64 / 2.0) })
                    .unwrap();
            }
            _ => {
                let dt = random.between(0.001, 0.05);
                assert_eq!(world.step(dt), Ok(dt));
            }
        }
        assert_sound(&world, 0.01);
        assert_eq!(&world.spheres().map(|(id, sphere)| (id, sphere.radius)).collect::<Vec<_>>(), &radii);
    }
}

#[test]
fn a_sphere_that_is_set_on_its_surface_is_not_left_in_a_neighbor() {
    edit_at_random(16_712_289_289_516_219_392, false);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_run_of_edits_keeps_the_world_sound_and_its_ids_stable(seed: u64, curved: bool) {
        edit_at_random(seed, curved);
    }
}
