//! The predictions of a plain gas in a snapshot. Making them afresh would round their times differently.

use super::{Calendar, Event, Prediction};
use crate::Container;
use crate::bodies::{Bodies, Motion};
use crate::stored::{StoredEvent, StoredPrediction};
use glam::DVec3;
use motionlab_base::Result;
use motionlab_base::snapshot::require;

impl Calendar {
    pub fn store(&self) -> Vec<StoredPrediction> {
        let event = |slot: usize| match self.predictions[slot].event {
            Event::Sphere(other) if self.is_stale(slot, other) => StoredEvent::Stale(other),
            Event::Sphere(other) => StoredEvent::Sphere(other),
            Event::Surface(side) => StoredEvent::Wall(side),
            Event::ListExpiry | Event::ArcEnd => StoredEvent::ListExpiry,
        };
        self.times
            .iter()
            .enumerate()
            .map(|(slot, &delay)| StoredPrediction { delay, event: event(slot) })
            .collect()
    }

    pub fn from_stored(stored: &[StoredPrediction], bodies: &Bodies, container: Container) -> Result<Self> {
        require(stored.is_empty() || stored.len() == bodies.len(), "it has not one event for each sphere")?;
        let (mut calendar, rounding) = (Self::default(), 1e-5 * container.half_size().max_element());
        calendar.times.reserve_exact(stored.len());
        calendar.predictions.reserve_exact(stored.len());
        for (slot, &StoredPrediction { delay, event }) in stored.iter().enumerate() {
            let is_other = |other: u32| other as usize != slot && (other as usize) < bodies.len();
            // Every sphere starts again at version 0, so a partner's is stale if it is any other.
            let (event, partner_version, can_happen) = match event {
                StoredEvent::ListExpiry => (Event::ListExpiry, 0, true),
                StoredEvent::Wall(side) => (Event::Surface(side), 0, side < 3),
                StoredEvent::Sphere(other) => (Event::Sphere(other), 0, is_other(other)),
                StoredEvent::Stale(other) => (Event::Sphere(other), u32::MAX, is_other(other)),
            };
            let is_timely = if bodies.properties[slot].is_fixed() {
                delay == f64::INFINITY
            } else {
                let end = position_after(&bodies.motions[slot], delay);
                container.clamp(end, 0.0).distance_squared(end) <= rounding * rounding
            };
            require(can_happen && delay >= 0.0 && is_timely, "a sphere's next event cannot happen")?;
            calendar.times.push(delay);
            calendar.predictions.push(Prediction { event, partner_version, version: 0 });
        }
        Ok(calendar)
    }

    /// Where a sphere will be at its next event, or where it is if none has been predicted.
    pub fn destination(&self, slot: usize, motion: &Motion) -> DVec3 {
        self.times.get(slot).map_or(motion.position, |&delay| position_after(motion, delay))
    }
}

/// A speed whose square underflows has no time worked out, and takes the sphere nowhere.
fn position_after(motion: &Motion, delay: f64) -> DVec3 {
    if motion.velocity.length_squared() < 1e-200 { motion.position } else { motion.at(delay) }
}
