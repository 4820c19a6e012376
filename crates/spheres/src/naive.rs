//! The step that a first attempt at a physics engine takes: move everything, then mend what overlaps.
//!
//! Fast spheres pass through each other, orbits spiral outward, and pushing overlaps apart adds energy.

use crate::bodies::{Bodies, Motion, line_of_centers};
use crate::context::Context;
use crate::surfaces::{Surface, Touch};

/// The share of an overlap that is turned into a speed of parting, as game engines do.
const PUSH: f64 = 0.1;

pub fn step(context: &mut Context, h: f64) {
    let mut touches = vec![];
    for slot in 0..context.bodies.len() {
        if !context.bodies.properties[slot].is_fixed() {
            fly(context, slot, h, &mut touches);
        }
    }
    for a in 0..context.bodies.len() {
        for index in 0..context.neighbors.of(a).len() {
            let b = context.neighbors.of(a)[index] as usize;
            if a < b {
                bounce(context, a, b, h);
            }
        }
    }
}

fn fly(context: &mut Context, slot: usize, h: f64, touches: &mut Vec<Touch>) {
    let pull = context.pull(slot);
    let Motion { position, velocity, .. } = &mut context.bodies.motions[slot];
    // The energy can grow without end. Capping the speed keeps the spheres spread through the container.
    *velocity = velocity.clamp_length_max(0.5 * context.container.half_size().min_element() / h);
    *position += *velocity * h;
    *velocity = (*velocity + pull * h) * libm::exp(-context.physics.drag * h);
    context.find_touches(slot, 0.0, h, touches);
    touches.retain(|touch| !matches!(touch.surface, Surface::Fixed(_)));
    for touch in touches.iter() {
        if touch.approach(context.bodies.motions[slot].velocity) > 0.0 {
            context.bounce(slot, touch);
        }
    }
    context.push_out(slot, touches);
    context.neighbors.follow(context.bodies, slot);
}

fn bounce(context: &mut Context, a: usize, b: usize, h: f64) {
    let Bodies { motions, properties, .. } = &mut *context.bodies;
    let (normal, gap) = line_of_centers(&motions[a], &motions[b]);
    let approach = (motions[a].velocity - motions[b].velocity).dot(normal);
    let change = approach + context.physics.restitution * approach.max(0.0) - PUSH * gap / h;
    if gap >= 0.0 || change <= 0.0 {
        return;
    }
    let impulse = change.min(crate::LARGEST) / (properties[a].inverse_mass + properties[b].inverse_mass);
    motions[a].velocity -= normal * (impulse * properties[a].inverse_mass);
    motions[b].velocity += normal * (impulse * properties[b].inverse_mass);
    context.record_pair(a, b, impulse);
}
