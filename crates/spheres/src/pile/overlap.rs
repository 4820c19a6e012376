//! Undoes the overlap that a pile is left with after a flight, by moving spheres and leaving their velocities alone.
//!
//! This is nonlinear Gauss-Seidel on a list of the spheres that were last moved. Masses play no part in it, so it
//! works as well for a heavy sphere on a light one, and whatever the solver had to leave undone.

use crate::bodies::{Motion, line_of_centers};
use crate::context::Context;
use crate::surfaces::Touch;
use std::collections::BTreeMap;

/// Spheres that overlap by more than this many radii of the smaller are pushed apart.
pub const DEEPEST: f64 = 0.009;
/// A push leaves this much overlap. It is well short of the limit, so that the next small push does not bring them back.
const LEFT: f64 = 0.003;
/// Moving scenery is crushing a sphere that is still this many radii deep in something after many pushes.
const CRUSHING_DEPTH: f64 = 0.2;
/// Crushed spheres are looked for after every so many rounds of pushes.
const CRUSHING_ROUNDS: usize = 24;
/// No push is longer than this many radii, so that none takes a centre through a mesh.
const LONGEST_PUSH: f64 = 0.25;
/// How many times a sphere may be visited: so many in all, and so many more for each.
const VISITS: (usize, usize) = (30_000, 30);

/// Separates the `suspects` from their neighbours and from the surfaces, at `time` within the step.
pub fn undo(context: &mut Context, mut suspects: Vec<u32>, time: f64) {
    if suspects.is_empty() {
        return;
    }
    let (mut touches, mut next) = (vec![], vec![]);
    let mut is_listed = vec![false; context.bodies.len()];
    for &slot in &suspects {
        confine(context, slot as usize, time, &mut touches);
        is_listed[slot as usize] = true;
    }
    let mut visits_left = VISITS.0 + VISITS.1 * suspects.len();
    for round in 1.. {
        let is_spent = suspects.len() > visits_left;
        if is_spent || round % CRUSHING_ROUNDS == 0 {
            // The longer an overlap lasts, the shallower it need be to count as a crush.
            let depth = CRUSHING_DEPTH / (round / CRUSHING_ROUNDS).clamp(1, 4) as f64;
            release_the_crushed(context, &suspects, depth, time);
        }
        if is_spent || suspects.is_empty() {
            return;
        }
        visits_left -= suspects.len();
        for a in suspects.drain(..).map(|a| a as usize) {
            is_listed[a] = false;
            context.work += 4 + context.neighbors.of(a).len() as u64;
            // A push may renew the list, so it is read afresh.
            let mut index = 0;
            while let Some(b) = next_overlap(context, a, &mut index) {
                push_apart(context, a, b);
                for slot in [a, b] {
                    confine(context, slot, time, &mut touches);
                    if !std::mem::replace(&mut is_listed[slot], true) {
                        next.push(slot as u32);
                    }
                }
            }
        }
        std::mem::swap(&mut suspects, &mut next);
    }
}

/// Lets each trapped suspect that is `depth` radii deep in a neighbour pass into the moving scenery that it touches.
fn release_the_crushed(context: &mut Context, suspects: &[u32], depth: f64, time: f64) {
    let (mut by_item, mut touches) = (BTreeMap::<usize, Vec<usize>>::new(), vec![]);
    for slot in suspects.iter().map(|&slot| slot as usize) {
        let (motions, others) = (&context.bodies.motions, context.neighbors.of(slot));
        let radius = motions[slot].radius;
        if others
            .iter()
            .any(|&other| line_of_centers(&motions[slot], &motions[other as usize]).1 < -depth * radius)
        {
            context.find_touches(slot, DEEPEST * radius, time, &mut touches);
            if let Some(item) = touches.iter().find_map(|touch| context.mover(touch)) {
                by_item.entry(item).or_default().push(slot);
            }
        }
    }
    for (item, slots) in by_item {
        for slot in context.trapped(slots, item, time) {
            context.scenery.let_pass(context.bodies.properties[slot].id, item);
        }
    }
}

/// The next movable neighbour, from `index` on, that a sphere is too deep in.
fn next_overlap(context: &Context, a: usize, index: &mut usize) -> Option<usize> {
    let (motions, others) = (&context.bodies.motions, context.neighbors.of(a));
    let this = &motions[a];
    while let Some(&b) = others.get(*index) {
        *index += 1;
        let other = &motions[b as usize];
        let nearest = this.radius + other.radius
            - DEEPEST * if this.radius < other.radius { this.radius } else { other.radius };
        if this.position.distance_squared(other.position) < nearest * nearest {
            return Some(b as usize);
        }
    }
    None
}

fn push_apart(context: &mut Context, a: usize, b: usize) {
    if context.bodies.properties[b].is_asleep {
        context.disturb(b, a);
    }
    let (this, other) = (context.bodies.motions[a], context.bodies.motions[b]);
    let ((normal, gap), smaller) = (line_of_centers(&this, &other), this.radius.min(other.radius));
    let push = normal * (-gap - LEFT * smaller).min(LONGEST_PUSH * smaller);
    let ease = |slot: usize, radius: f64| {
        if context.bodies.properties[slot].is_fixed() { 0.0 } else { 1.0 / radius }
    };
    let share = ease(a, this.radius) / (ease(a, this.radius) + ease(b, other.radius));
    context.place(a, this.position - push * share);
    context.place(b, other.position + push * (1.0 - share));
}

/// Moves a sphere into the container and out of the scenery.
fn confine(context: &mut Context, slot: usize, time: f64, touches: &mut Vec<Touch>) {
    let Motion { position, radius, .. } = context.bodies.motions[slot];
    if context.bodies.properties[slot].is_fixed() {
        return;
    }
    if !context.container.surely_holds(position, radius) {
        context.place(slot, context.container.clamp(position, radius));
    }
    if context.scenery.is_empty() {
        return;
    }
    // In a narrow corner, leaving one surface leads into another.
    for _ in 0..16 {
        context.find_touches(slot, -0.25 * DEEPEST * radius, time, touches);
        if touches.is_empty() {
            return;
        }
        context.push_out(slot, touches);
    }
    let mut deep = touches.iter().filter(|touch| touch.gap < -CRUSHING_DEPTH * radius);
    if let Some(item) = deep.find_map(|touch| context.mover(touch)) {
        context.scenery.let_pass(context.bodies.properties[slot].id, item);
    }
}
