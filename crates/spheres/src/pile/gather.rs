//! Finds the contacts of a pile for one solve.

use super::{Member, Pile, may_meet};
use crate::bodies::{Bodies, Motion, line_of_centers};
use crate::context::Context;
use crate::surfaces::{Surface, Touch};
use glam::DVec3;

/// Finds the contacts that may push in a step of `h`, as pairs of the solver's bodies, and the touches among them.
pub(super) fn gather(
    pile: &Pile,
    context: &mut Context,
    slots: &[u32],
    has_sleepers: bool,
    h: f64,
) -> (Vec<[u32; 2]>, Vec<Touch>) {
    let mut bodies_by_slot = vec![0; context.bodies.len()];
    slots.iter().zip(1..).for_each(|(&slot, body)| bodies_by_slot[slot as usize] = body);
    let (mut on_surfaces, mut touches, mut kept) = (vec![], vec![], vec![]);
    for (&slot, body) in slots.iter().zip(1..) {
        let slot = slot as usize;
        let Motion { position, velocity, radius, .. } = context.bodies.motions[slot];
        let (margin, scenery) = (context.contact_margin(slot, h), &context.scenery);
        let is_stirred = scenery.top_speed > 0.0 && scenery.may_stir(position, 2.0 * radius);
        let speed = velocity.abs().element_sum() + if is_stirred { scenery.top_speed } else { 0.0 };
        context.find_touches(slot, (margin + speed * h).min(2.0 * radius), 0.0, &mut touches);
        for touch in &touches {
            let approach = touch.approach(context.bodies.motions[slot].velocity);
            if touch.gap > margin + approach.max(0.0) * h {
                continue;
            }
            if approach * h > touch.gap && approach * context.restitution(touch) > context.pile_speed(slot, h)
            {
                context.bounce(slot, touch);
            }
            kept.push(*touch);
            on_surfaces.push([body, (slots.len() + kept.len()) as u32]);
        }
        let Bodies { motions, properties, .. } = &*context.bodies;
        for &other in if has_sleepers { context.neighbors.of(slot) } else { &[] } {
            let (this, sleeper) = (&motions[slot], &motions[other as usize]);
            if properties[other as usize].is_asleep && may_meet(this, sleeper, margin, h).1 {
                let (normal, gap) = line_of_centers(sleeper, this);
                let curve = this.radius + sleeper.radius;
                kept.push(Touch {
                    surface: Surface::Fixed(other),
                    normal,
                    gap,
                    velocity: DVec3::ZERO,
                    curve,
                });
                on_surfaces.push([body, (slots.len() + kept.len()) as u32]);
            }
        }
    }
    kept.shrink_to_fit();

    let mut pairs = Vec::with_capacity(5 * slots.len() + on_surfaces.len());
    let mut on_surfaces = on_surfaces.into_iter().peekable();
    let (motions, mut held) = (&context.bodies.motions, vec![]);
    for (&a, body) in slots.iter().zip(1..) {
        let (this, margin) = (&motions[a as usize], context.contact_margin(a as usize, h));
        let (others, mut count) = (context.neighbors.of(a as usize), 0);
        if held.len() < others.len() {
            held.resize(others.len(), (0, 0.0));
        }
        // Which neighbours pass is a coin toss, so each is written down, and counted without a branch.
        for &b in others {
            let other = &motions[b as usize];
            // The smaller sphere holds the contact, so that none holds more than about a dozen.
            let holds = (this.radius < other.radius) | ((this.radius == other.radius) & (a < b));
            let (closing, is_near) = may_meet(this, other, margin, h);
            held[count] = (b as usize, closing);
            count += usize::from(holds & is_near);
        }
        for &(b, closing) in &held[..count] {
            if bodies_by_slot[b] != 0 && !rebounds(pile, context, [a as usize, b], closing, h) {
                pairs.push([body, bodies_by_slot[b]]);
            }
        }
        pairs.extend(std::iter::from_fn(|| on_surfaces.next_if(|pair| pair[0] == body)));
        context.work += 8 + context.neighbors.of(a as usize).len() as u64;
    }
    (pairs, kept)
}

/// Whether two spheres that close at this rate, which is their speed times their distance, will bounce. Such a blow is
/// left to the flight. Unless they are elastic, it must also outweigh the load that has been pressing them together.
fn rebounds(pile: &Pile, context: &Context, [a, b]: [usize; 2], closing: f64, h: f64) -> bool {
    let (motions, restitution) = (&context.bodies.motions, context.physics.restitution);
    let reach = motions[a].radius + motions[b].radius;
    let excess = restitution * closing - reach * context.pile_speed(a, h);
    let load = || pile.last_acceleration(context, a, Member::Sphere(b)).unwrap_or_default().length();
    excess > 0.0 && (restitution == 1.0 || excess > reach * load() * h)
}
