//! Accelerations and potential energy, from gravity and the inverse-square forces between kinds.

mod pairs;
mod tree;

use crate::bodies::Bodies;
use crate::{ForceMethod, Physics};
use glam::DVec3;
use wide::{f32x4, f64x2};

/// A sphere as the sums see it. Its position is in units of the span of all, so that f32 cannot overflow.
#[derive(Clone, Copy, Debug)]
struct Charge {
    position: DVec3,
    force: DVec3,
    slot: u32,
}

/// The charges of each kind, and the coupling between kinds, scaled to at most 1.
#[derive(Clone, Debug, Default)]
struct Charges {
    kinds: Vec<Vec<Charge>>,
    coupling: Vec<Vec<f64>>,
}

#[derive(Clone, Debug, Default)]
pub struct Forces {
    /// By slot. Empty when gravity is the only force.
    pub accelerations: Vec<DVec3>,
    pub potential_energy: f64,
    /// Whether the two above are those of the present positions.
    pub fresh: bool,
    pub work: u64,
    charges: Charges,
    tree: tree::Tree,
}

impl Forces {
    pub fn refresh(&mut self, bodies: &Bodies, physics: &Physics) {
        if std::mem::replace(&mut self.fresh, true) {
            return;
        }
        self.accelerations.clear();
        self.potential_energy = 0.0;
        if !physics.has_forces() {
            return;
        }
        for (slot, properties) in
            bodies.properties.iter().enumerate().filter(|(_, properties)| !properties.is_fixed())
        {
            self.potential_energy -= properties.mass * physics.gravity.dot(bodies.motions[slot].position);
        }
        if physics.is_coupled() && bodies.len() > 1 {
            let falls = bodies.properties.iter().map(|properties| f64::from(!properties.is_fixed()));
            self.accelerations.extend(falls.map(|falls| physics.gravity * falls));
            self.add_coupling(bodies, physics);
        }
    }

    fn add_coupling(&mut self, bodies: &Bodies, physics: &Physics) {
        let (low, high) = bodies.bounds();
        let (center, span) = (low.midpoint(high), (high - low).max_element().max(crate::SMALLEST_LENGTH));
        let strongest = physics.coupling.iter().flatten().fold(0.0, |most: f64, value| most.max(value.abs()));

        let Charges { kinds, coupling } = &mut self.charges;
        coupling.clone_from(&physics.coupling);
        coupling.iter_mut().flatten().for_each(|value| *value /= strongest);
        kinds.resize(coupling.len(), vec![]);
        kinds.iter_mut().for_each(Vec::clear);
        for (slot, (motion, properties)) in bodies.motions.iter().zip(&bodies.properties).enumerate() {
            let position = (motion.position - center) / span;
            kinds[usize::from(properties.kind)].push(Charge {
                position,
                force: DVec3::ZERO,
                slot: slot as u32,
            });
        }

        let count = bodies.len() as u64;
        let (energy, work) = match physics.forces {
            ForceMethod::Exact => (pairs::sum::<f64x2, 2>(&mut self.charges), count * count / 6),
            ForceMethod::Fast => (pairs::sum::<f32x4, 4>(&mut self.charges), count * count / 16),
            ForceMethod::Tree => (self.tree.sum(&mut self.charges), count * count.min(4000) / 12),
        };
        self.work += 100 + work;
        self.potential_energy += energy * strongest / span;
        for charge in self.charges.kinds.iter().flatten() {
            let scale = strongest / (span * span) * bodies.properties[charge.slot as usize].inverse_mass;
            self.accelerations[charge.slot as usize] += charge.force * scale;
        }
    }
}
