//! How a walker keeps behind those that go its way: the collision-free speed model of Tordeux and others, with an
//! elliptical distance to the one ahead.
//!
//! Which of them are near enough to matter is too irregular for a processor to predict, so four are weighed at a time,
//! without branches.

use super::body::Body;
use super::survey::{Observer, Survey};
use crate::crowd::columns::LANES;
use crate::crowd::lanes::most;
use glam::Vec2;
use wide::bytemuck::cast;
use wide::{f32x4, i32x4};

/// With a time gap, a leader's offset to the side counts this many times. It is chosen to give Weidmann's speeds.
const SIDEWAYS: f32 = 2.7;

/// The slots of the walkers that are ahead of an agent, and lead it.
#[derive(Default)]
pub struct Leaders(Vec<u32>);

impl Leaders {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Adds one that goes the same way, at `offset`, if it leads.
    #[inline]
    pub fn consider(&mut self, me: &Observer, slot: usize, other: &Body, offset: Vec2) {
        let ahead = me.body.aim.dot(offset);
        // Between parties, the one in front leads until the other loses patience. Ranks alone cannot form a circle.
        let is_in_front = other.party != me.body.party
            && me.body.impatience < super::INSISTS
            && ahead + other.aim.dot(offset) > 0.0;
        let leads = (ahead > 0.0) & (is_in_front | (other.claim.rank < me.rank));
        let len = self.0.len() + usize::from(leads);
        self.0.push(slot as u32);
        self.0.truncate(len);
    }

    /// Notes in `survey` how they slow the walker, and push it aside.
    #[inline]
    pub fn follow(&mut self, me: &Observer, bodies: &[Body], survey: &mut Survey) {
        let count = self.0.len();
        // The walker itself fills the last block. It is not ahead of itself, so those lanes are never close.
        self.0.extend_from_slice(&[me.slot as u32; LANES]);
        let [zero, one] = [f32x4::ZERO, f32x4::ONE];
        let Body { position, aim, radius, pace, .. } = *me.body;
        let mut slowest = one;
        for &[a, b, c, d] in &self.0.as_chunks().0[..count.div_ceil(LANES)] {
            let [a, b, c, d] =
                [&bodies[a as usize], &bodies[b as usize], &bodies[c as usize], &bodies[d as usize]];
            let each = |read: fn(&Body) -> f32| f32x4::from([read(a), read(b), read(c), read(d)]);
            let xs = each(|other| other.position.x);
            let (x, y) = (xs - position.x, each(|other| other.position.y) - position.y);
            let (distance, contact) = ((x * x + y * y).sqrt(), each(|other| other.radius) + radius);
            let (ahead, aside) = (x * aim.x + y * aim.y, y * aim.x - x * aim.y);
            let across = aside * if me.keeps_time_gap { SIDEWAYS } else { 1.0 };
            let headway = ((ahead * ahead + across * across).sqrt() - contact) / me.free_gap;
            let is_close = ahead.simd_gt(zero) & headway.simd_lt(one);
            let receding = each(|other| other.velocity.x) * x + each(|other| other.velocity.y) * y;

            if me.keeps_time_gap {
                // It must not lean on a leader that is off to one side either, or a queue would pack into a rigid arch.
                let closing = (distance / contact - one) * 4.0 + receding / (distance * pace);
                slowest = lesser(slowest, is_close.select(lesser(headway, closing * distance / ahead), one));
            } else {
                // It closes on the leader no faster than the gap allows, and slides round it with the rest of its speed.
                let allowed = not_negative(headway) + not_negative(receding) * 0.8 / (distance * pace);
                let [along, beside, allowed] =
                    [ahead / distance, aside / distance, allowed].map(|lanes| (lanes & is_close).to_array());
                for lane in 0..LANES {
                    let toward = Vec2::new(along[lane], beside[lane]);
                    survey.flow -= toward * most(survey.flow.dot(toward) - allowed[lane], 0.0);
                }
            }

            let outranks = |other: &Body| u32::from(other.claim.rank < me.rank);
            let outranking = outranks(a) | outranks(b) << 1 | outranks(c) << 2 | outranks(d) << 3;
            survey.is_waiting |= outranking & (is_close & headway.simd_lt(f32x4::HALF)).to_bitmask() != 0;

            // Right behind a leader, the lowest bit of its position breaks the tie.
            let is_even: f32x4 = cast((cast::<_, i32x4>(xs) & i32x4::splat(1)).simd_eq(i32x4::splat(0)));
            let to_left = aside.simd_eq(zero).select(is_even, aside.simd_gt(zero));
            let weight = (one - headway) * (one - headway) * ahead / (ahead + across.abs() * 0.5);
            for push in (to_left.select(-weight, weight) & is_close).to_array() {
                survey.drift += push;
            }
        }
        if me.keeps_time_gap {
            survey.flow.x = not_negative(slowest).fast_reduce_min();
        }
    }
}

/// Unlike `fast_min`, it gives the same on every target for NaN and for the two zeros.
#[inline]
fn lesser(a: f32x4, b: f32x4) -> f32x4 {
    b.simd_lt(a).select(b, a)
}

#[inline]
fn not_negative(values: f32x4) -> f32x4 {
    values & values.simd_gt(f32x4::ZERO)
}
