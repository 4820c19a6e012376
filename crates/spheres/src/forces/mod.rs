//! Accelerations and potential energy, from gravity and the inverse-square forces between kinds.

mod pairs;
mod tree;

use crate::bodies::Bodies;
use crate::{ForceMethod, MAX_KINDS, Physics};
use glam::DVec3;
use wide::{f32x4, f64x2};

/// A sphere as the sums see it. Its position is in units of the span of all, so that f32 cannot overflow.
#[derive(Clone, Copy, Debug, Default)]
struct Charge {
    position: DVec3,
    force: DVec3,
    slot: u32,
    kind: u8,
}

/// The charges in order of kind, and the coupling between kinds, scaled to at most 1.
#[derive(Clone, Debug, Default)]
struct Charges {
    all: Vec<Charge>,
    coupling: Vec<Vec<f64>>,
}

/// What the charges' numbers were divided by, and where they are measured from.
struct Scale {
    center: DVec3,
    span: f64,
    strongest: f64,
}

impl Charges {
    fn fill(&mut self, bodies: &Bodies, physics: &Physics) -> Scale {
        let (low, high) = bodies.bounds();
        let (center, span) = (low.midpoint(high), (high - low).max_element().max(crate::SMALLEST_LENGTH));
        let strongest = physics.coupling.iter().flatten().fold(0.0, |most: f64, value| most.max(value.abs()));
        self.coupling.clone_from(&physics.coupling);
        self.coupling.iter_mut().flatten().for_each(|value| *value /= strongest);

        // A counting sort.
        let mut next = [0; MAX_KINDS + 1];
        bodies.properties.iter().for_each(|properties| next[usize::from(properties.kind) + 1] += 1);
        (1..self.coupling.len()).for_each(|kind| next[kind] += next[kind - 1]);
        self.all.resize(bodies.len(), Charge::default());
        for (slot, (motion, properties)) in (0..).zip(bodies.motions.iter().zip(&bodies.properties)) {
            let (position, kind) = ((motion.position - center) / span, properties.kind);
            self.all[next[usize::from(kind)]] = Charge { position, force: DVec3::ZERO, slot, kind };
            next[usize::from(kind)] += 1;
        }
        Scale { center, span, strongest }
    }
}

/// Spheres that the tree treats as one, or a single sphere. See [`World::force_sources`](crate::World::force_sources).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ForceSource {
    /// The mean of their centres, weighted by the sizes of their couplings.
    pub center: DVec3,
    /// None of their centres is further than this from `center`.
    pub radius: f64,
    /// How many there are.
    pub count: usize,
}

/// What the tree would sum for the sphere in a slot.
pub fn sources(bodies: &Bodies, physics: &Physics, slot: usize) -> Vec<ForceSource> {
    if !physics.is_coupled() {
        return vec![];
    }
    let mut charges = Charges::default();
    let scale = charges.fill(bodies, physics);
    let index = charges.all.iter().position(|charge| charge.slot as usize == slot);
    let sources = index.map_or(vec![], |index| tree::sources(&charges, index));
    let unscale = |(center, radius, count)| ForceSource {
        center: scale.center + center * scale.span,
        radius: radius * scale.span,
        count,
    };
    sources.into_iter().map(unscale).collect()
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
        let Scale { span, strongest, .. } = self.charges.fill(bodies, physics);
        let count = bodies.len() as u64;
        let (energy, work) = match physics.forces {
            ForceMethod::Exact => (pairs::sum::<f64x2, 2>(&mut self.charges), count * count / 6),
            ForceMethod::Fast => (pairs::sum::<f32x4, 4>(&mut self.charges), count * count / 16),
            ForceMethod::Tree => (tree::sum(&mut self.charges), count * count.min(2000) / 12),
        };
        self.work += 100 + work;
        self.potential_energy += energy * strongest / span;
        for charge in &self.charges.all {
            let scale = strongest / (span * span) * bodies.properties[charge.slot as usize].inverse_mass;
            self.accelerations[charge.slot as usize] += charge.force * scale;
        }
    }
}
