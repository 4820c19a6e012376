//! One sphere that slides, rolls or lies still on the surfaces round it.
//!
//! A sphere that is too slow to bounce follows an *arc*: a parabola whose acceleration includes the forces of its
//! contacts. Each arc is a step of the RATTLE method. On a flat surface it is exact, and on a curved one it is short.

use super::{Flying, Mode};
use crate::bodies::{Motion, SLIP_GAIN, SPIN_GAIN};
use crate::surfaces::{Surface, Touch};
use glam::DVec3;
use std::num::NonZeroU32;

/// A sphere touches a surface within this many radii.
pub const TOUCHING: f64 = 1e-7;
/// A sphere stays on the surface that it was following within this many radii, since an arc ends slightly off a curve.
const FOLLOWING: f64 = 1e-3;
/// A push of this many radii out of a surface is more than an arc's own error.
const SHOVE: f64 = 2e-4;
/// The most radians by which a surface may curve or turn under one arc.
const ARC_ANGLE: f64 = 0.02;
/// The most radii that an arc runs along a flat face of scenery, which may have an edge ahead.
const ARC_LENGTH: f64 = 0.25;
/// Contacts at the two ends of an arc are the same if the cosine between their normals is more than this.
const SAME_CONTACT: f64 = 0.995;
pub const MOST_CONTACTS: usize = 8;
const MOST_SWEEPS: usize = 64;

#[derive(Clone, Copy, Debug, Default)]
pub struct Arc {
    /// It is infinite if the arc lasts the step out.
    pub end: f64,
    pub acceleration: DVec3,
    /// A bit for each wall of the container that the arc has allowed for.
    pub walls: u8,
    pub follows_bounce: bool,
    start: f64,
    /// The part of `acceleration` that the forces give. By the end of a step they have been summed again.
    pull: DVec3,
    /// How fast friction changes the angular velocity times the radius.
    rim_acceleration: DVec3,
    /// The normals of the contacts that push. The rest are zero.
    normals: [DVec3; 4],
    /// The position and the squared speed at the start, if nothing along the arc may change the energy.
    lossless_from: Option<(DVec3, f64)>,
}

/// A sphere's velocity, and its angular velocity times its radius.
#[derive(Clone, Copy, Default)]
pub struct Twist {
    velocity: DVec3,
    rim: DVec3,
}

impl Twist {
    /// Projected Gauss-Seidel: applies impulses until no contact approaches faster than it is `allowed` to.
    /// Returns the speed that each has added along its normal.
    fn constrain(
        &mut self,
        touches: &[Touch],
        friction: f64,
        allowed: impl Fn(&Touch, DVec3) -> f64,
    ) -> [f64; MOST_CONTACTS] {
        let (mut pushes, mut grips) = ([0.0; MOST_CONTACTS], [DVec3::ZERO; MOST_CONTACTS]);
        for _ in 0..MOST_SWEEPS {
            let (mut changed, mut total) = (0.0, 0.0);
            for ((touch, push), grip) in touches.iter().zip(&mut pushes).zip(&mut grips) {
                let more = (touch.approach(self.velocity) - allowed(touch, self.velocity)).max(-*push);
                *push += more;
                let mut change = touch.normal * more;
                if friction > 0.0 {
                    let new = (*grip - touch.slip(self.velocity, self.rim) / SLIP_GAIN)
                        .clamp_length_max(friction * *push);
                    change += new - std::mem::replace(grip, new);
                    self.rim -= SPIN_GAIN * touch.normal.cross(change);
                }
                self.velocity += change;
                (changed, total) = (changed + change.length_squared(), total + *push * *push);
            }
            if changed <= 1e-24 * total {
                break;
            }
        }
        pushes
    }
}

impl Flying<'_, '_> {
    pub(super) fn arc(&self, slot: usize) -> &Arc {
        &self.flights.arcs[self.flights.courses[slot].arc.map_or(0, |number| number.get() as usize - 1)]
    }

    fn twist(&self, slot: usize) -> Twist {
        let Motion { velocity, radius, .. } = self.context.bodies.motions[slot];
        Twist { velocity, rim: self.context.bodies.spin(slot) * radius }
    }

    pub(super) fn set_twist(&mut self, slot: usize, twist: Twist) {
        let bodies = &mut *self.context.bodies;
        bodies.motions[slot].velocity = twist.velocity;
        if self.context.friction > 0.0 {
            bodies.spins[slot].velocity = twist.rim / bodies.motions[slot].radius;
        }
    }

    /// Moves a sphere out of the surfaces that it follows. A pile may have left it deep enough in one for that to
    /// push it into a neighbour, which no event would notice.
    fn set_on(&mut self, slot: usize, touches: &[Touch]) {
        let radius = self.context.bodies.motions[slot].radius;
        if self.can_pile && touches.iter().any(|touch| touch.gap < -SHOVE * radius) {
            self.flights.shoved.push(slot as u32);
        }
        self.context.push_out(slot, touches);
    }

    /// The gap within which a sphere touches a surface: a share of its radius, and the rounding of its position.
    pub(super) fn touching(&self, slot: usize, now: f64) -> f64 {
        let Motion { position, velocity, radius, .. } = self.context.bodies.motions[slot];
        let speed = velocity.abs().element_sum() + self.context.scenery.top_speed;
        TOUCHING * radius + 1e-14 * (position.abs().element_sum() + speed * now)
    }

    pub(super) fn following(&self, slot: usize, now: f64) -> f64 {
        let (container, radius) = (self.context.container, self.context.bodies.motions[slot].radius);
        let for_curve = if container.is_curved() { 1e-5 * container.half_size().x } else { 0.0 };
        self.touching(slot, now) + FOLLOWING * radius + for_curve
    }

    /// Puts a sphere that is not in a pile into free flight. Returns whether it was on a surface.
    pub(super) fn release(&mut self, slot: usize, now: f64) -> bool {
        let was_supported = match self.mode(slot) {
            Mode::Free | Mode::Piled => return false,
            Mode::Supported => self.end_arc(slot, now),
            Mode::Still => true,
        };
        self.flights.courses[slot].mode = Mode::Free;
        was_supported
    }

    /// The approach that is allowed at either end of an arc. A sphere is always slightly off a curved surface, but a
    /// flat face across a gap is one that it has yet to reach, such as the next facet of a smooth mesh.
    fn approach_allowed(&self, slot: usize, now: f64) -> impl Fn(&Touch, DVec3) -> f64 + use<> {
        let touching = self.touching(slot, now);
        move |touch, _| if touch.curve.is_infinite() && touch.gap > touching { f64::INFINITY } else { 0.0 }
    }

    /// How long an arc along a surface may last.
    fn longest_arc(&self, slot: usize, touch: &Touch) -> f64 {
        let Motion { velocity, radius, .. } = self.context.bodies.motions[slot];
        let (speed, pull) = (velocity.distance(touch.velocity), self.pull(slot).length());
        let to_travel = |length: f64| 2.0 * length / (speed + (speed * speed + 2.0 * pull * length).sqrt());
        let on_convex = to_travel(if touch.curve.is_finite() {
            ARC_ANGLE * (touch.curve.abs() * radius).sqrt()
        } else {
            ARC_LENGTH * radius
        });
        match touch.surface {
            Surface::Wall(_) => {
                ARC_ANGLE / ((speed * speed / touch.curve.abs() + pull) / touch.curve.abs()).sqrt()
            }
            Surface::Fixed(_) => on_convex,
            Surface::Scenery(item, _) => {
                on_convex.min(ARC_ANGLE / self.context.scenery.items[item as usize].turn_rate())
            }
        }
    }

    /// The first half of RATTLE: finds the constant contact forces with which the arc ends on its surfaces.
    pub(super) fn start_arc(&mut self, slot: usize, now: f64, touches: &[Touch], follows_bounce: bool) {
        let (Motion { position, velocity, .. }, pull) = (self.context.bodies.motions[slot], self.pull(slot));
        let (physics, friction) = (self.context.physics, self.context.friction);
        let is_lossless = friction == 0.0
            && physics.drag == 0.0
            && self.context.accelerations.is_empty()
            && touches
                .iter()
                .all(|touch| touch.velocity == DVec3::ZERO && self.context.restitution(touch) == 1.0);
        let mut arc = Arc {
            end: f64::INFINITY,
            acceleration: pull,
            follows_bounce,
            start: now,
            pull,
            lossless_from: is_lossless.then_some((position, velocity.length_squared())),
            ..Arc::default()
        };
        self.context.work += 30 * touches.len() as u64;
        self.set_on(slot, touches);
        let mut start = self.twist(slot);
        if is_lossless {
            // An arc would stretch a tiny hop over its whole length, and so lift the sphere higher than it could go.
            touches
                .iter()
                .for_each(|touch| start.velocity += touch.normal * touch.approach(start.velocity).min(0.0));
        }
        start.constrain(touches, friction, self.approach_allowed(slot, now));
        self.set_twist(slot, start);

        let mut duration = self.flights.end - now;
        for touch in touches {
            let longest = self.longest_arc(slot, touch);
            if longest < duration {
                (duration, arc.end) = (longest, now + longest);
            }
            if let Surface::Wall(wall) = touch.surface {
                arc.walls |= 1 << wall;
            }
        }
        // What is left of a step can be too short to divide by.
        let duration = duration.max(1e-9 * self.flights.end.min(arc.end - now)).max(f64::MIN_POSITIVE.sqrt());
        let unforced = start.velocity + pull * (0.5 * duration);
        let mut middle = Twist { velocity: unforced, ..start };
        let pushes = middle.constrain(touches, friction, |touch, velocity| {
            (touch.gap.max(0.0) - touch.bend(velocity * duration)) / duration
        });
        arc.acceleration = (middle.velocity - start.velocity) * (2.0 / duration);
        if middle.velocity == unforced {
            arc.acceleration = pull;
        }
        arc.rim_acceleration = (middle.rim - start.rim) * (2.0 / duration);
        let pushing = touches.iter().zip(pushes).filter(|(_, push)| *push > 0.0);
        arc.normals.iter_mut().zip(pushing).for_each(|(normal, (touch, _))| *normal = touch.normal);

        let (course, arcs) = (&mut self.flights.courses[slot], &mut self.flights.arcs);
        course.mode = Mode::Supported;
        match course.arc {
            Some(number) => arcs[number.get() as usize - 1] = arc,
            None => {
                arcs.push(arc);
                course.arc = NonZeroU32::new(arcs.len() as u32);
            }
        }
    }

    /// The second half of RATTLE: the later half of each contact's impulse is replaced by one along its present normal,
    /// which leaves no approach. Returns whether the sphere is still on a surface.
    pub(super) fn end_arc(&mut self, slot: usize, now: f64) -> bool {
        let arc = *self.arc(slot);
        let mut touches = std::mem::take(&mut self.flights.touches);
        self.context.find_touches(slot, self.following(slot, now), now, &mut touches);
        touches.retain(|touch| arc.normals.iter().any(|normal| normal.dot(touch.normal) > SAME_CONTACT));
        touches.truncate(MOST_CONTACTS);
        touches.sort_by_key(|touch| self.context.mover(touch).is_none());
        self.context.work += 10 + 20 * touches.len() as u64;
        self.set_on(slot, &touches);

        let (mut twist, half) = (self.twist(slot), 0.5 * (now - arc.start));
        let is_supported = !touches.is_empty();
        if is_supported {
            twist.velocity -= (arc.acceleration - arc.pull) * half;
            twist.rim += arc.rim_acceleration * half;
            twist.constrain(&touches, self.context.friction, self.approach_allowed(slot, now));
        } else {
            twist.rim += arc.rim_acceleration * (2.0 * half);
        }
        if let Some((start, speed2)) = arc.lossless_from {
            // RATTLE keeps the energy only to second order, so the speed is set from the height that was lost.
            let wanted = speed2 + 2.0 * arc.pull.dot(self.context.bodies.motions[slot].position - start);
            if twist.velocity.length_squared() > 0.0 {
                twist.velocity *= (wanted / twist.velocity.length_squared()).clamp(0.01, 100.0).sqrt();
            }
        }
        self.set_twist(slot, twist);
        self.flights.touches = touches;
        is_supported
    }
}
