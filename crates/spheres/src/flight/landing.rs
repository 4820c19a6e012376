//! A sphere that has reached a surface: it bounces, starts to follow the surface, or is crushed by it.

use super::arcs::{MOST_CONTACTS, TOUCHING, Twist};
use super::{Flying, Mode};
use crate::bodies::Motion;
use crate::surfaces::Touch;

/// A bounce that would be lower than this many radii is not made. The energy of an elastic one goes into sliding.
const LOWEST_ELASTIC_HOP: f64 = 1e-7;
const LOWEST_HOP: f64 = 1e-3;
/// A sphere that has bounced this often without room to fly is wedged, and bounces no more.
const WEDGED: u8 = 32;
/// Moving scenery is crushing a trapped sphere that has rattled this often, or that is this many radii deep in it.
const CRUSHING_RATTLES: u16 = 512;
const SQUEEZED_DEPTH: f64 = 0.005;
/// It is crushing any sphere that is this many radii deep in it.
const CRUSHING_DEPTH: f64 = 0.05;
const CRUSHING_DEPTH_IN_A_PILE: f64 = 0.5;

impl Flying<'_, '_> {
    /// Bounces a sphere in free flight off the surface that it has reached, or starts it on an arc along it.
    pub(super) fn land(&mut self, slot: usize, now: f64, was_supported: bool) {
        let mut touches = std::mem::take(&mut self.flights.touches);
        let touching = self.touching(slot, now);
        let margin = if was_supported { self.following(slot, now) } else { touching };
        self.context.find_touches(slot, margin, now, &mut touches);
        self.context.work += 10;
        self.give_way(slot, now, &mut touches);

        let velocity = self.context.bodies.motions[slot].velocity;
        let is_wedged = self.flights.courses[slot].wedged >= WEDGED;
        let hardest = touches
            .iter()
            .filter(|touch| {
                !is_wedged
                    && touch.gap <= touching
                    && touch.approach(velocity) > self.lowest_bounce(slot, touch, &touches)
            })
            .max_by(|a, b| a.approach(velocity).total_cmp(&b.approach(velocity)))
            .copied();
        if let Some(touch) = hardest {
            self.bounce(slot, &touch, now);
        }
        if !touches.is_empty() {
            let velocity = self.context.bodies.motions[slot].velocity;
            let is_lasting = |touch: &&Touch| {
                touch.approach(velocity).abs() <= self.lowest_bounce(slot, touch, &touches)
                    || (is_wedged && touch.gap <= touching)
            };
            let (mut lasting, mut count) = ([touches[0]; MOST_CONTACTS], 0);
            for touch in touches.iter().filter(is_lasting).take(MOST_CONTACTS) {
                lasting[count] = *touch;
                count += 1;
            }
            if count > 0 || hardest.is_none() {
                // The last contact of a sweep is met exactly, so those that can crush go first.
                lasting[..count].sort_by_key(|touch| self.context.mover(touch).is_none());
                self.start_arc(slot, now, &lasting[..count], hardest.is_some());
            }
        }
        self.flights.touches = touches;
    }

    /// A sphere in a pile has used up its give, and is put back on the surface.
    pub(super) fn bounce_piled(&mut self, slot: usize, now: f64) {
        let mut touches = std::mem::take(&mut self.flights.touches);
        self.context.find_touches(slot, 0.0, now, &mut touches);
        self.give_way(slot, now, &mut touches);
        self.context.push_out(slot, &touches);
        for touch in &touches {
            if touch.approach(self.context.bodies.motions[slot].velocity) > 0.0 {
                self.bounce(slot, touch, now);
            }
        }
        self.flights.touches = touches;
    }

    fn bounce(&mut self, slot: usize, touch: &Touch, now: f64) {
        let flight = self.count_impact(slot, now, touch.approach(self.context.bodies.motions[slot].velocity));
        let shortest =
            if self.context.restitution(touch) < 1.0 { super::SHORT_FLIGHT } else { 1e-3 * TOUCHING };
        let wedged = &mut self.flights.courses[slot].wedged;
        *wedged = if flight < shortest { wedged.saturating_add(1) } else { 0 };
        self.context.bounce(slot, touch);
    }

    /// Lets a sphere that is being crushed pass into the moving scenery, and drops those contacts.
    fn give_way(&mut self, slot: usize, now: f64, touches: &mut Vec<Touch>) {
        if let Some(item) = self.crusher(slot, now, touches) {
            self.context.scenery.let_pass(self.context.bodies.properties[slot].id, item);
            touches.retain(|touch| self.context.mover(touch) != Some(item));
            // The speed that it has gathered between the closing surfaces has no limit.
            self.set_twist(slot, Twist::default());
            (self.flights.courses[slot].rattles, self.flights.courses[slot].wedged) = (0, 0);
        }
    }

    /// The index of the scenery that is crushing a sphere, if any is.
    fn crusher(&mut self, slot: usize, now: f64, touches: &[Touch]) -> Option<usize> {
        let Motion { velocity, radius, .. } = self.context.bodies.motions[slot];
        let movers =
            touches.iter().filter_map(|touch| Some((self.context.mover(touch)?, -touch.gap / radius)));
        let (item, depth) = movers.reduce(|deepest, next| if next.1 > deepest.1 { next } else { deepest })?;
        let is_piled = self.mode(slot) == Mode::Piled;
        if depth > if is_piled { CRUSHING_DEPTH_IN_A_PILE } else { CRUSHING_DEPTH } {
            return Some(item);
        }
        // The spheres of an elastic pile rattle too, but no faster than they would fall.
        let is_driven = self.flights.courses[slot].rattles >= CRUSHING_RATTLES
            && (is_piled || velocity.length_squared() > 25.0 * self.pull(slot).length() * radius);
        if is_driven {
            // The search for a trap is too dear to make at every impact.
            self.flights.courses[slot].rattles = CRUSHING_RATTLES / 2;
        }
        let is_squeezed = is_driven || (!is_piled && depth > SQUEEZED_DEPTH);
        (is_squeezed && !self.context.trapped(vec![slot], item, now).is_empty()).then_some(item)
    }

    /// The least speed of approach that makes a bounce, given how hard the sphere is pressed against the surface.
    fn lowest_bounce(&self, slot: usize, touch: &Touch, all: &[Touch]) -> f64 {
        let (Motion { velocity, radius, position, .. }, pull) =
            (self.context.bodies.motions[slot], self.pull(slot));
        let mut pressing = (-pull.dot(touch.normal)).max(0.0);
        // Another surface may turn the pull this way, as a slope does toward the wall at its foot.
        for other in all.iter().filter(|other| other.surface != touch.surface) {
            let load = (-pull.dot(other.normal)).max(0.0);
            pressing =
                pressing.max(self.context.friction * load - (pull + other.normal * load).dot(touch.normal));
        }
        if touch.curve < 0.0 {
            pressing += velocity.length_squared() / -touch.curve;
        }
        let hop = if self.context.restitution(touch) < 1.0 { LOWEST_HOP } else { LOWEST_ELASTIC_HOP };
        let height = hop * radius + 1e-15 * position.abs().element_sum();
        (2.0 * pressing * height).sqrt() + 1e-12 * (velocity.abs() + touch.velocity.abs()).element_sum()
    }
}
