//! The step that a first attempt at a physics engine takes: move everything, then mend what overlaps.
//!
//! Fast spheres pass through each other, orbits spiral outward, and pushing overlaps apart adds energy.

use crate::bodies::{Bodies, Motion};
use crate::drift::Scene;
use crate::resting::line_of_centers;

/// The share of an overlap that is turned into a speed of parting, as game engines do.
const PUSH: f64 = 0.1;

/// Returns the number of impacts between spheres.
pub fn step(scene: &mut Scene, h: f64) -> u64 {
    for slot in 0..scene.bodies.len() {
        if !scene.bodies.properties[slot].is_fixed() {
            fly(scene, slot, h);
            scene.neighbors.follow(scene.bodies, slot);
        }
    }
    let mut collisions = 0;
    for a in 0..scene.bodies.len() {
        for index in 0..scene.neighbors.of(a).len() {
            let b = scene.neighbors.of(a)[index] as usize;
            collisions += u64::from(a < b && bounce(scene, a, b, h));
        }
    }
    collisions
}

fn fly(scene: &mut Scene, slot: usize, h: f64) {
    let (acceleration, mass) = (scene.acceleration(slot), scene.bodies.properties[slot].mass);
    let Motion { mut position, mut velocity, radius, .. } = scene.bodies.motions[slot];
    // The energy can grow without end. Capping the speed keeps the spheres spread through the container.
    velocity = velocity.clamp_length_max(0.5 * scene.container.half_size().min_element() / h);
    position += velocity * h;
    velocity = (velocity + acceleration * h) * libm::exp(-scene.physics.drag * h);
    for side in 0..scene.container.sides() {
        let wall = scene.container.wall(side, position, radius);
        let change = velocity.dot(wall.normal) * (1.0 + scene.physics.wall_restitution);
        if wall.gap < 0.0 && change > 0.0 {
            velocity -= wall.normal * change;
            scene.record(slot, None, change * mass);
        }
    }
    let position = scene.container.clamp(position, radius);
    scene.bodies.motions[slot] = Motion { position, velocity, radius, time: 0.0 };
}

fn bounce(scene: &mut Scene, a: usize, b: usize, h: f64) -> bool {
    let Bodies { motions, properties, .. } = &mut *scene.bodies;
    let (normal, gap) = line_of_centers(&motions[a], &motions[b]);
    let approach = (motions[a].velocity - motions[b].velocity).dot(normal);
    let change = approach + scene.physics.restitution * approach.max(0.0) - PUSH * gap / h;
    if gap >= 0.0 || change <= 0.0 {
        return false;
    }
    let impulse = change.min(crate::LARGEST) / (properties[a].inverse_mass + properties[b].inverse_mass);
    motions[a].velocity -= normal * (impulse * properties[a].inverse_mass);
    motions[b].velocity += normal * (impulse * properties[b].inverse_mass);
    scene.record(a, Some(b), impulse);
    true
}
