//! The parts of a world that a step works on.

use crate::bodies::{Bodies, PART, Properties, damp};
use crate::neighbors::Neighbors;
use crate::scenery::Scenery;
use crate::{Contact, ContactEvent, Container, Physics};
use glam::DVec3;
use motionlab_base::parallel;

pub struct Context<'a> {
    pub bodies: &'a mut Bodies,
    pub neighbors: &'a mut Neighbors,
    pub scenery: &'a mut Scenery,
    pub container: Container,
    pub physics: &'a Physics,
    pub friction: f64,
    /// By slot. Empty when gravity is the only force.
    pub accelerations: &'a [DVec3],
    /// `None` unless contacts are being recorded.
    pub contacts: Option<&'a mut Vec<ContactEvent>>,
    pub collisions: &'a mut u64,
    /// The work done so far in this call, in tests of a pair or their equivalent.
    pub work: u64,
}

impl Context<'_> {
    /// The acceleration that the forces give a sphere, apart from its contacts.
    #[inline]
    pub fn pull(&self, slot: usize) -> DVec3 {
        self.accelerations.get(slot).copied().unwrap_or(self.physics.gravity)
    }

    /// Applies [`damp`] to each sphere for which `change` gives a decay, and a time for which its pull acts.
    pub fn damp_each(&mut self, change: impl Fn(usize, &Properties) -> Option<(f64, f64)> + Sync) {
        let (mut motions, mut spins) =
            (std::mem::take(&mut self.bodies.motions), std::mem::take(&mut self.bodies.spins));
        let spins_or_none = spins.chunks_mut(PART).chain(std::iter::repeat_with(Default::default));
        let parts = (0..).step_by(PART).zip(motions.chunks_mut(PART)).zip(spins_or_none);
        parallel::for_each(parts, |((first, motions), spins)| {
            for (slot, motion) in (first..).zip(motions) {
                if let Some((decay, time)) = change(slot, &self.bodies.properties[slot]) {
                    damp(motion, spins.get_mut(slot - first), decay, self.pull(slot) * time);
                }
            }
        });
        (self.bodies.motions, self.bodies.spins) = (motions, spins);
    }

    pub fn renew_list(&mut self, slot: usize) {
        self.work += 20 + self.neighbors.renew(self.bodies, slot) as u64;
    }

    /// Moves a sphere at once, and keeps its Verlet list valid.
    pub fn place(&mut self, slot: usize, position: DVec3) {
        if self.bodies.motions[slot].position != position {
            self.bodies.motions[slot].position = position;
            self.work += self.neighbors.follow(self.bodies, slot) as u64;
        }
    }

    /// Counts an impact between spheres, and records it.
    pub fn record_pair(&mut self, a: usize, b: usize, impulse: f64) {
        *self.collisions += 1;
        if let Some(contacts) = &mut self.contacts {
            let (a, b) = (self.bodies.properties[a].id, self.bodies.properties[b].id);
            let contact = Contact { a: a.min(b), b: Some(a.max(b)), impulse };
            contacts.push(ContactEvent { contact, scenery: None });
        }
    }

    /// Records an impact on the container, or on the scenery with this id.
    pub fn record_wall(&mut self, slot: usize, scenery: Option<u32>, impulse: f64) {
        if let Some(contacts) = &mut self.contacts {
            let contact = Contact { a: self.bodies.properties[slot].id, b: None, impulse };
            contacts.push(ContactEvent { contact, scenery });
        }
    }
}
