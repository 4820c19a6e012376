pub use motionlab_base::Random;
pub use motionlab_spheres::*;

pub const DT: f64 = 1.0 / 60.0;
pub const GRAVITY: DVec3 = DVec3::new(0.0, 0.0, -9.8);

/// A sphere of radius 0.5 on the x axis.
pub fn on_axis(x: f64, speed: f64) -> Sphere {
    Sphere { velocity: DVec3::X * speed, ..Sphere::new(DVec3::X * x, 0.5) }
}

pub fn bouncing(restitution: f64) -> Physics {
    Physics { restitution, wall_restitution: restitution, ..Physics::default() }
}

pub fn falling(restitution: f64) -> Physics {
    Physics { gravity: GRAVITY, ..bouncing(restitution) }
}

/// Spheres anywhere in the container, each with this speed in a random direction.
pub fn scatter(count: usize, container: Container, radii: (f64, f64), speed: f64, seed: u64) -> Vec<Sphere> {
    let mut random = Random::new(seed);
    let sphere = |_| {
        let radius = random.between(radii.0, radii.1);
        let place = if matches!(container, Container::Box(_)) { random.in_cube() } else { random.in_ball() };
        let position = place * (container.half_size() - radius);
        Sphere { velocity: random.direction() * speed, ..Sphere::new(position, radius) }
    };
    (0..count).map(sphere).collect()
}

pub fn list(world: &World) -> Vec<Sphere> {
    world.spheres().map(|(_, sphere)| sphere).collect()
}

/// Every step must be whole.
pub fn run(world: &mut World, steps: usize) {
    for _ in 0..steps {
        assert_eq!(world.step(DT), Ok(DT));
    }
}

/// Runs with a check of overlap and walls after every step.
#[track_caller]
pub fn run_checked(world: &mut World, steps: usize) {
    for _ in 0..steps {
        run(world, 1);
        assert_sound(world, 0.01);
    }
}

pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Default::default()
    }
}

/// A parallelogram round the origin, with these half sides, cut into `cuts` by `cuts` pairs of triangles.
pub fn flat_mesh(u: DVec3, v: DVec3, cuts: u32) -> Shape {
    let (row, share) = (cuts + 1, |i: u32| 2.0 * f64::from(i) / f64::from(cuts) - 1.0);
    let vertices = (0..row * row).map(|i| u * share(i % row) + v * share(i / row)).collect();
    let corners = (0..cuts * cuts).map(|i| i / cuts * row + i % cuts);
    let triangles =
        corners.flat_map(|at| [[at, at + 1, at + row], [at + 1, at + row, at + row + 1]]).collect();
    Shape::Mesh { vertices, triangles }
}

/// A box, a capsule or a few triangles, within about `size` of the origin.
pub fn random_shape(random: &mut Random, size: f64) -> Shape {
    let [a, b, c, d] = [(); 4].map(|()| random.in_cube() * size);
    match random.below(3) {
        0 => Shape::Box { min: a - 0.4 * b.abs(), max: a + 0.4 * b.abs() },
        1 => Shape::Capsule { from: a, to: b, radius: 0.15 * size * random.unit() },
        _ => Shape::Mesh { vertices: vec![a, b, c, d], triangles: vec![[0, 1, 2], [1, 2, 3], [0, 0, 3]] },
    }
}

pub fn energy(world: &mut World) -> f64 {
    world.kinetic_energy() + world.potential_energy()
}

pub fn top_speed(world: &World) -> f64 {
    world.spheres().map(|(_, sphere)| sphere.velocity.length()).fold(0.0, f64::max)
}

/// The deepest overlap in radii, by looking at every pair.
pub fn overlap(world: &World) -> f64 {
    let spheres = list(world);
    let mut deepest = 0.0_f64;
    for (i, a) in spheres.iter().enumerate() {
        for b in spheres[..i].iter().filter(|b| a.mass.is_finite() || b.mass.is_finite()) {
            let reach = a.radius + b.radius;
            if a.position.distance_squared(b.position) < reach * reach {
                deepest = deepest.max((reach - a.position.distance(b.position)) / a.radius.min(b.radius));
            }
        }
    }
    deepest
}

/// All is finite and inside the walls, and no overlap is deeper than `allowed` radii.
#[track_caller]
pub fn assert_sound(world: &World, allowed: f64) {
    for sphere in list(world).iter().filter(|sphere| sphere.mass.is_finite()) {
        let outside = match world.container() {
            Container::Box(half) => (sphere.position.abs() - half).max_element(),
            Container::Sphere(radius) => sphere.position.length() - radius,
        };
        assert!(outside + sphere.radius < 1e-9 * sphere.radius, "{sphere:?} escaped");
        assert!(sphere.velocity.is_finite(), "{sphere:?}");
    }
    let overlap = overlap(world);
    assert!(overlap <= allowed, "overlap of {overlap} radii");
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}
