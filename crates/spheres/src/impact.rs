//! When two spheres in straight flight will touch.

use crate::bodies::Motion;
use wide::f64x2;

/// A bit for each of up to 32 `others` that `this` may be going to hit.
///
/// Whether a neighbour is approaching is a coin toss, so testing two at a time with no branch is several times
/// faster than asking [`Impact::of`] about each. It also lets their loads from memory overlap.
pub fn on_course(this: &Motion, motions: &[Motion], others: &[u32]) -> u32 {
    let (Motion { position, velocity, .. }, twice) = (this, |value| f64x2::from([value, value]));
    let (x, y, z, now) = (twice(position.x), twice(position.y), twice(position.z), twice(this.time));
    let (u, v, w, radius) = (twice(velocity.x), twice(velocity.y), twice(velocity.z), twice(this.radius));
    let mut bits = 0;
    let (mut first, Some(&last)) = (0, others.last()) else { return 0 };
    while let Some(&one) = others.get(first) {
        let (a, b) = (&motions[one as usize], &motions[*others.get(first + 1).unwrap_or(&last) as usize]);
        let both = |field: fn(&Motion) -> f64| f64x2::from([field(a), field(b)]);
        let (elapsed, reach) = (now - both(|m| m.time), radius + both(|m| m.radius));
        let (du, dv, dw) = (both(|m| m.velocity.x), both(|m| m.velocity.y), both(|m| m.velocity.z));
        let dx = both(|m| m.position.x) + du * elapsed - x;
        let dy = both(|m| m.position.y) + dv * elapsed - y;
        let dz = both(|m| m.position.z) + dw * elapsed - z;
        let (du, dv, dw) = (du - u, dv - v, dw - w);
        let (along, speed2) = (dx * du + dy * dv + dz * dw, du * du + dv * dv + dw * dw);
        // Shortened by more than its rounding error, so that no true impact is missed.
        let distance2 = (dx * dx + dy * dy + dz * dz) * (1.0 - 1e-14);
        let hits = along.simd_lt(f64x2::ZERO) & (along * along).simd_gt(speed2 * (distance2 - reach * reach));
        bits |= hits.to_bitmask() << first;
        first += 2;
    }
    bits & (u32::MAX >> (32 - others.len()))
}

/// Two spheres coming into contact.
pub struct Impact {
    pub delay: f64,
    /// Along the line of centres.
    pub speed: f64,
    /// How far they overlap already.
    pub depth: f64,
}

impl Impact {
    /// Spheres that overlap and approach meet at once, so rounding can never let one through another
    /// (Bannerman et al., "Stable algorithm for event detection in event-driven particle dynamics").
    pub fn of(this: &Motion, other: &Motion) -> Option<Self> {
        let offset = other.at(this.time) - this.position;
        let relative = other.velocity - this.velocity;
        let reach = this.radius + other.radius;
        let closing = -offset.dot(relative);
        // The usual b² − ac, in a form that does not cancel for small spheres far apart.
        let discriminant =
            relative.length_squared() * reach * reach - offset.cross(relative).length_squared();
        if (closing <= 0.0) | (discriminant <= 0.0) {
            return None;
        }
        // An approach this slow is rounding, and too small for an impulse to reverse.
        let speeds = this.velocity.length_squared() + other.velocity.length_squared();
        if closing * closing <= 1e-26 * reach * reach * speeds {
            return None;
        }
        let apart = offset.length_squared() - reach * reach;
        Some(if apart > 0.0 {
            let root = discriminant.sqrt();
            Self { delay: apart / (root + closing), speed: root / reach, depth: 0.0 }
        } else {
            let distance = offset.length();
            Self { delay: 0.0, speed: closing / distance, depth: reach - distance }
        })
    }
}
