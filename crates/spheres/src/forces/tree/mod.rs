//! The fast multipole method, after Dehnen's falcON: a distant cell acts on a whole cell of charges at once.
//!
//! Kinds whose couplings are in proportion, as positive and negative charges are, feel one field. Each such field
//! takes one pass, with a tree of its sources and one of its targets, which are mostly the same.

mod cells;
mod direct;
mod moments;
mod series;
mod terms;
mod walk;

use super::{Charge, Charges};
use cells::{Cell, Point};
use direct::Field;
use glam::DVec3;
use walk::{Tree, Walk};

/// The narrowest and the widest opening.
const OPENINGS: (f64, f64) = (0.1, 0.9);
/// The widest with charges of both signs, whose errors are so uneven that a sample can miss the worst.
const MIXED_OPENING: f64 = 0.8;
/// The most sources in a cell that is not split.
const LEAF: usize = 16;
/// The rms error of a sample above which the opening is narrowed.
const TOLERANCE: f64 = 0.004;
/// How many targets are in a sample. A pass with no more targets than this, or no more sources, has no use for a tree.
const SAMPLES: usize = 32;

/// Some kinds that feel the same field.
struct Pass {
    /// The coupling of each kind to the field as a source, at most 1 in size.
    weights: Vec<f32>,
    /// Its coupling as a target, which is 0 for the kinds of other passes.
    responses: Vec<f64>,
}

fn passes(Charges { all, coupling }: &Charges) -> Vec<Pass> {
    let has = |kind: usize| all.binary_search_by_key(&kind, |charge| charge.kind.into()).is_ok();
    let present: Vec<bool> = (0..coupling.len()).map(has).collect();
    let mut passes: Vec<Pass> = vec![];
    for (kind, row) in coupling.iter().enumerate().filter(|(kind, _)| present[*kind]) {
        let row = row.iter().zip(&present).map(|(&value, &present)| if present { value } else { 0.0 });
        let strongest =
            row.clone().fold(0.0, |most: f64, value| if value.abs() > most.abs() { value } else { most });
        if strongest != 0.0 {
            let weights: Vec<f32> = row.map(|value| (value / strongest) as f32).collect();
            let index = passes.iter().position(|pass| pass.weights == weights).unwrap_or_else(|| {
                passes.push(Pass { weights, responses: vec![0.0; coupling.len()] });
                passes.len() - 1
            });
            passes[index].responses[kind] = strongest;
        }
    }
    passes
}

/// The charges of one pass. Without cells, they are summed pair by pair.
struct Scene {
    sources: (Vec<Point>, Vec<Cell>),
    /// `None` when they are the sources.
    targets: Option<(Vec<Point>, Vec<Cell>)>,
    /// What the weights were divided by.
    unit: f64,
    has_dipoles: bool,
}

impl Scene {
    fn new(Pass { weights, responses }: &Pass, all: &[Charge]) -> Self {
        let select = |weights: &[f32]| {
            let mut points = Vec::with_capacity(all.len());
            for (index, charge) in (0..).zip(all) {
                let weight = weights[usize::from(charge.kind)];
                if weight != 0.0 {
                    points.push(Point { position: charge.position, weight, index });
                }
            }
            (points, vec![])
        };
        let mut sources = select(weights);
        let sizes = sources.0.iter().map(|point| f64::from(point.weight.abs()));
        let unit = (sizes.sum::<f64>() / sources.0.len() as f64) as f32;
        sources.0.iter_mut().for_each(|point| point.weight /= unit);
        let responds: Vec<f32> = responses.iter().map(|&response| f32::from(response != 0.0)).collect();
        let is_mutual =
            weights.iter().zip(&responds).all(|(&weight, &responds)| (weight == 0.0) == (responds == 0.0));
        let mut targets = (!is_mutual).then(|| select(&responds));
        if sources.0.len().min(targets.as_ref().unwrap_or(&sources).0.len()) > SAMPLES {
            sources.1 = cells::build(&mut sources.0, LEAF);
            if let Some((points, cells)) = &mut targets {
                // Where targets are sparse, a full leaf of them would be near to very many sources.
                let leaf = (LEAF * points.len() / sources.0.len()).clamp(4, LEAF);
                *cells = cells::build(points, leaf);
            }
        }
        Self { sources, targets, unit: unit.into(), has_dipoles: weights.iter().any(|&weight| weight < 0.0) }
    }

    fn targets(&self) -> &[Point] {
        &self.targets.as_ref().unwrap_or(&self.sources).0
    }

    /// The widest walk that is right for a sample of the targets. `fields` is working space.
    ///
    /// Where forces cancel, as in a crystal, the errors do not, so no one opening suits every scene. Nothing is
    /// carried over from the last sum, so the forces depend on the positions alone.
    fn calibrate(&self, fields: &mut [Field]) -> Option<Walk<'_>> {
        let [sources, targets] = [&self.sources, self.targets.as_ref().unwrap_or(&self.sources)]
            .map(|(points, cells)| Tree { points, cells });
        if sources.cells.is_empty() {
            return None;
        }
        // An odd stride does not keep step with the cells of a lattice.
        let stride = targets.points.len().div_ceil(SAMPLES) | 1;
        let sample: Vec<Point> = targets.points.iter().step_by(stride).copied().collect();
        let expected = direct::exact(&sample, sources.points);
        // One close pair in the sample would hide the errors of the rest, so the largest force counts as the second.
        let sizes = expected.iter().map(|field| field.force.length_squared() + f64::MIN_POSITIVE);
        let (_, cap) = sizes
            .clone()
            .fold((0.0_f64, 0.0_f64), |(first, second), size| (first.max(size), second.max(first.min(size))));
        let size: f64 = sizes.clone().map(|size| size.min(cap)).sum();
        let opening = if self.has_dipoles { MIXED_OPENING } else { OPENINGS.1 };
        let mut walk = Walk { sources, targets, has_dipoles: self.has_dipoles, opening, stride };
        while walk.opening > OPENINGS.0 {
            walk.run(fields);
            let pairs = fields.iter().step_by(stride).zip(&expected);
            let errors = pairs.map(|(found, expected)| found.force.distance_squared(expected.force));
            let error: f64 =
                errors.zip(sizes.clone()).map(|(error, size)| error * (cap / size).min(1.0)).sum();
            let excess = (error / size).sqrt() / TOLERANCE;
            if excess <= 1.0 {
                break;
            }
            // The error falls at least as the fourth power of the opening, and at first about as the eighth.
            walk.opening = OPENINGS.0.max(0.93 * walk.opening / excess.sqrt().sqrt().sqrt().min(2.0));
        }
        Some(Walk { stride: 1, ..walk })
    }

    fn fields(&self) -> Vec<Field> {
        let mut fields = vec![Field::default(); self.targets().len()];
        let Some(walk) = self.calibrate(&mut fields) else {
            return direct::exact(self.targets(), &self.sources.0);
        };
        walk.run(&mut fields);
        fields
    }
}

/// Sets each charge's force, and returns the potential energy.
pub fn sum(charges: &mut Charges) -> f64 {
    let mut energy = 0.0;
    for pass in passes(charges) {
        let scene = Scene::new(&pass, &charges.all);
        for (point, field) in scene.targets().iter().zip(scene.fields()) {
            let charge = &mut charges.all[point.index as usize];
            let response = pass.responses[usize::from(charge.kind)] * scene.unit;
            charge.force = field.force * response;
            energy += 0.5 * field.potential * response;
        }
    }
    cancel_net_force(&mut charges.all);
    energy
}

/// The centre, radius and count of each cell that acts on a charge as a whole, and of each other charge that acts.
pub fn sources(charges: &Charges, index: usize) -> Vec<(DVec3, f64, usize)> {
    let kind = usize::from(charges.all[index].kind);
    let Some(pass) = passes(charges).into_iter().find(|pass| pass.responses[kind] != 0.0) else {
        return vec![];
    };
    let scene = Scene::new(&pass, &charges.all);
    let (points, cells) = &scene.sources;
    let singly = |points: &[Point]| -> Vec<_> {
        let others = points.iter().filter(|point| point.index as usize != index);
        others.map(|point| (point.position, 0.0, 1)).collect()
    };
    let walk = scene.calibrate(&mut vec![Field::default(); scene.targets().len()]);
    let target = scene.targets().iter().position(|point| point.index as usize == index);
    let Some((walk, target)) = walk.zip(target) else { return singly(points) };
    let [distant, near] = walk.trace(target).map(|list| list.into_iter().map(|cell| &cells[cell as usize]));
    let distant = distant.map(|cell| (cell.center, cell.radius, cell.points().len()));
    distant.chain(near.flat_map(|cell| singly(&points[cell.points()]))).collect()
}

/// The errors of a tree are not equal and opposite. Left alone, they would drive a resting clump along.
fn cancel_net_force(charges: &mut [Charge]) {
    let (mut net, mut total) = (DVec3::ZERO, 0.0);
    for charge in charges.iter() {
        (net, total) = (net + charge.force, total + charge.force.length());
    }
    if total > 0.0 {
        let share = net / total;
        charges.iter_mut().for_each(|charge| charge.force -= share * charge.force.length());
    }
}
