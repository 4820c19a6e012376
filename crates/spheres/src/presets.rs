//! Ready-made worlds. Large counts get smaller spheres and weaker charges, so that a scene keeps its character.
//!
//! ```
//! let mut gas = motionlab_spheres::presets::collisions(500, 1)?;
//! let energy = gas.kinetic_energy();
//! gas.step(10.0)?;
//! assert!((gas.kinetic_energy() / energy - 1.0).abs() < 1e-12);
//! # Ok::<(), motionlab_spheres::Error>(())
//! ```

use crate::container::cube_root;
use crate::{Container, ForceMethod, MAX_SPHERES, Physics, Sphere, World, thomson};
use glam::DVec3;
use motionlab_base::{Error, Random, Result, check};
use std::f64::consts::TAU;

const CUBE: f64 = 5.0;
const GLOBE: f64 = 8.0;
/// A small sphere's acceleration toward the large one, at a distance of 1.
const PULL: f64 = 9.0;

/// Where the spheres of [`repulsion`] start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// Anywhere, and moving.
    #[default]
    Random,
    /// At rest on a spiral round the wall.
    Fibonacci,
    /// At rest at the corners of a Platonic solid. The count must be 4, 6, 8, 12 or 20.
    Platonic,
    /// At rest in the best layout that [`thomson::solve`] finds.
    Best,
}

/// 1 up to `roomy` spheres, and then whatever keeps their volume the same.
fn shrink(count: usize, roomy: f64) -> f64 {
    cube_root(roomy / count as f64).min(1.0)
}

fn force_method(count: usize) -> ForceMethod {
    if count <= 5000 { ForceMethod::Exact } else { ForceMethod::Tree }
}

fn moving(position: DVec3, radius: f64, velocity: DVec3, kind: usize) -> Sphere {
    Sphere { velocity, kind, ..Sphere::new(position, radius) }
}

/// Elastic spheres of mixed sizes in a cube.
pub fn collisions(count: usize, seed: u64) -> Result<World> {
    check::count("count", count, 1, MAX_SPHERES)?;
    let (mut random, scale) = (Random::new(seed), shrink(count, 120.0));
    let spheres = (0..count).map(|_| {
        let radius = scale * random.between(0.28, 0.83);
        moving(random.in_cube() * (CUBE - radius), radius, random.in_cube() * 3.0 * scale.sqrt(), 0)
    });
    World::new(Container::cube(CUBE), Physics::default(), spheres)
}

/// One large sphere, of id 0 and kind 0, attracts small ones of kind 1, which repel each other and do not bounce.
/// `count` includes the large one.
pub fn attraction(count: usize, seed: u64) -> Result<World> {
    check::count("count", count, 1, MAX_SPHERES)?;
    let (mut random, small) = (Random::new(seed), count.max(2) - 1);
    let radius = 0.5 * shrink(small, 60.0);
    let mass = radius * radius * radius;
    let push = 1.692 * mass * (22.0 / small as f64).min(1.0);
    let physics = Physics {
        restitution: 0.0,
        wall_restitution: 0.5,
        coupling: vec![vec![0.0, -PULL * mass], vec![-PULL * mass, push]],
        forces: force_method(count),
        ..Physics::default()
    };
    let spheres = (0..count).map(|index| {
        if index == 0 {
            return Sphere::new(DVec3::ZERO, 1.0);
        }
        loop {
            let position = random.in_cube() * (CUBE - radius);
            if position.length() > 1.5 + radius {
                return moving(position, radius, random.in_cube() * 1.2, 1);
            }
        }
    });
    World::new(Container::cube(CUBE), physics, spheres)
}

/// Small spheres of kind 1 on tilted circular orbits round a fixed one, of id 0 and kind 0. They do not feel
/// each other, and never meet. `count` includes the fixed one.
pub fn orbits(count: usize, seed: u64) -> Result<World> {
    check::count("count", count, 1, MAX_SPHERES)?;
    let (mut random, small) = (Random::new(seed), count - 1);
    let rings = (small as f64 / 3.0).sqrt().ceil().max(small.min(6) as f64) as usize;
    let spacing = 3.0 / rings.max(1) as f64;
    let radius = (0.36 * spacing).min(0.2);
    let pull = -PULL * radius * radius * radius;
    let mut spheres = vec![Sphere { mass: f64::INFINITY, ..Sphere::new(DVec3::ZERO, 1.0) }];
    for ring in 0..rings {
        let (distance, members) = (1.7 + spacing * ring as f64, (small + ring) / rings);
        let axis = (DVec3::Z + 0.45 * random.in_ball()).normalize();
        let ((u, v), phase) = (axis.any_orthonormal_pair(), random.unit());
        spheres.extend((0..members).map(|index| {
            let (sin, cos) = libm::sincos(TAU * (phase + index as f64 / members as f64));
            let outward = u * cos + v * sin;
            moving(outward * distance, radius, axis.cross(outward) * (PULL / distance).sqrt(), 1)
        }));
    }
    let (coupling, forces) = (vec![vec![0.0, pull], vec![pull, 0.0]], force_method(count));
    World::new(Container::cube(CUBE), Physics { coupling, forces, ..Physics::default() }, spheres)
}

/// Equal charges in a sphere, with enough drag to settle into a minimum of the Thomson problem.
pub fn repulsion(count: usize, seed: u64, layout: Layout) -> Result<World> {
    check::count("count", count, 1, MAX_SPHERES)?;
    let crowding = (120.0 / count as f64).min(1.0);
    let radius = 0.5 * crowding.sqrt();
    let reach = GLOBE - radius;
    let points = match layout {
        Layout::Random => vec![],
        Layout::Fibonacci => thomson::fibonacci(count),
        Layout::Platonic => thomson::platonic(count).ok_or_else(|| {
            Error::invalid(
                "count",
                format_args!("must be 4, 6, 8, 12 or 20 for a platonic layout, not {count}"),
            )
        })?,
        Layout::Best => {
            check::count("count", count, 1, thomson::MAX_CHARGES)?;
            thomson::solve(count, thomson::Options { seed, starts: None })?.points
        }
    };
    let mut random = Random::new(seed);
    let spheres = (0..count).map(|index| match points.get(index) {
        Some(&point) => Sphere::new(point * reach, radius),
        None => moving(random.in_ball() * reach, radius, random.in_cube() * 1.2, 0),
    });
    let physics = Physics {
        restitution: 0.8,
        wall_restitution: 0.8,
        drag: 0.25,
        coupling: vec![vec![47.88 * crowding * radius * radius * radius]],
        forces: force_method(count),
        ..Physics::default()
    };
    World::new(Container::Sphere(GLOBE), physics, spheres)
}
