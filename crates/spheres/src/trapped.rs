//! Whether moving scenery has left a sphere no room, or only shakes it.
//!
//! A sphere rattles in a closing gap, but also under a heavy neighbour, or in the heap at the rim of a drum. Only the
//! first may pass into the scenery.

use crate::bodies::line_of_centers;
use crate::context::Context;
use std::collections::{BTreeMap, BTreeSet};

/// A sphere can pass a push on across a gap of up to this many radii.
const LINKING_GAP: f64 = 0.25;
/// Two surfaces that close at less than this share of their speed move as one.
const CLOSING: f64 = 1e-6;

impl Context<'_> {
    /// Those of `slots` from which a chain of spheres leads to a surface on which the scenery at index `item` is
    /// closing. If that has just stopped, any surface but its own will do.
    pub fn trapped(&mut self, mut slots: Vec<usize>, item: usize, time: f64) -> Vec<usize> {
        // All the spheres of a chain have the same answer, so it is followed only once.
        let mut answers = BTreeMap::new();
        slots.retain(|&slot| {
            if !answers.contains_key(&slot) {
                let mut chain = BTreeSet::from([slot]);
                let is_trapped = self.follow(slot, &mut chain, &answers, item, time);
                answers.extend(chain.into_iter().map(|slot| (slot, is_trapped)));
            }
            answers[&slot]
        });
        slots
    }

    /// Grows `chain` from `first`, and returns whether it has reached a closing surface or a trapped sphere.
    fn follow(
        &mut self,
        first: usize,
        chain: &mut BTreeSet<usize>,
        answers: &BTreeMap<usize, bool>,
        item: usize,
        time: f64,
    ) -> bool {
        let (mut pending, mut touches) = (vec![first], vec![]);
        while let Some(slot) = pending.pop() {
            if answers.get(&slot) == Some(&true) {
                return true;
            }
            let this = self.bodies.motions[slot];
            let margin = LINKING_GAP * this.radius;
            self.find_touches(slot, margin, time, &mut touches);
            let mover = &self.scenery.items[item];
            let carried = mover.velocity_at(this.position, time);
            let mut others = touches.iter().filter(|touch| self.mover(touch) != Some(item));
            if others.any(|touch| !mover.is_moving() || touch.approach(carried) > CLOSING * carried.length())
            {
                return true;
            }
            let neighbors = self.neighbors.of(slot);
            pending.extend(neighbors.iter().map(|&other| other as usize).filter(|&other| {
                !self.bodies.properties[other].is_fixed()
                    && line_of_centers(&this, &self.bodies.motions[other]).1 <= margin
                    && chain.insert(other)
            }));
            self.work += 10 + neighbors.len() as u64;
        }
        false
    }
}
