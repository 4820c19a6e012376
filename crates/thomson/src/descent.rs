//! L-BFGS on the sphere, one force evaluation at a time.
//!
//! Positions are `f64`. Moves and the history are `f32` at either precision, because a search direction
//! needs only a few digits however short it is.

use crate::coulomb::{Coulomb, Precision};
use crate::field::Field;
use crate::spacing;
use glam::DVec3;

/// How many past steps shape the next one. More save evaluations, but cost as much as they save.
const MEMORY: usize = 6;
/// The furthest that a charge moves in one step, in spacings.
const REACH: f64 = 0.5;
/// The compliance of a charge among fixed neighbours, in cubed spacings.
const FIRST_COMPLIANCE: f64 = 0.2;
/// What is left of a step after it is rejected.
const BACKTRACK: f32 = 0.3;
/// After this many rejections in a row, the step is too short to matter.
const MAX_REJECTIONS: usize = 8;
/// Ends a descent that crawls along a flat valley.
const MAX_EVALUATIONS: usize = 2000;

fn spacing_cubed(n: usize) -> f64 {
    spacing(n) * spacing(n) * spacing(n)
}

/// A step that was taken, and how the forces answered.
#[derive(Clone, Debug)]
struct Secant {
    step: Field,
    force_drop: Field,
    /// `step · force_drop`, always positive.
    curvature: f32,
}

/// A local minimisation in progress.
#[derive(Clone, Debug)]
pub struct Descent {
    coulomb: Coulomb,
    precision: Precision,
    points: Vec<DVec3>,
    forces: Field,
    energy: f64,
    trial: Vec<DVec3>,
    trial_forces: Field,
    step: Field,
    /// Newest first. Only the first `remembered` are in use.
    history: Vec<Secant>,
    remembered: usize,
    /// The move for each unit of force, before the history corrects it.
    compliance: f32,
    evaluations: usize,
    rejections: usize,
}

impl Descent {
    /// A coarse descent that has not begun.
    pub fn new(points: Vec<DVec3>) -> Self {
        let zero = Field::zero(points.len());
        Self {
            coulomb: Coulomb::new(points.len()),
            precision: Precision::Coarse,
            compliance: (FIRST_COMPLIANCE * spacing_cubed(points.len())) as f32,
            trial: points.clone(),
            points,
            energy: f64::INFINITY,
            history: vec![Secant { step: zero.clone(), force_drop: zero.clone(), curvature: 1.0 }; MEMORY],
            forces: zero.clone(),
            trial_forces: zero.clone(),
            step: zero,
            remembered: 0,
            evaluations: 0,
            rejections: 0,
        }
    }

    /// Goes on in double precision, keeping what has been learnt about the curvature.
    pub fn refine(&mut self) {
        self.precision = Precision::Fine;
        self.evaluations = 0;
    }

    pub fn points(&self) -> &[DVec3] {
        &self.points
    }

    pub fn precision(&self) -> Precision {
        self.precision
    }

    pub fn energy(&self) -> f64 {
        self.energy
    }

    /// Evaluations since it began or was refined.
    pub fn evaluations(&self) -> usize {
        self.evaluations
    }

    /// A generous estimate of how much further the energy can fall. It assumes that the remaining forces
    /// all act on the softest motion, a shear across the whole sphere, whose compliance grows as `n`.
    pub fn slack(&self) -> f64 {
        let softest = 1.5 * self.points.len() as f64 * spacing_cubed(self.points.len());
        f64::from(self.forces.dot(&self.forces)) * softest
    }

    /// Whether the minimum has been reached as nearly as this precision allows.
    pub fn is_finished(&self) -> bool {
        let tolerance = match self.precision {
            Precision::Coarse => 1e-9,
            Precision::Fine => 1e-16,
        };
        self.slack() <= tolerance * self.energy
            || self.rejections >= MAX_REJECTIONS
            || self.evaluations >= MAX_EVALUATIONS
    }

    /// Evaluates the forces once, and moves if that leads downhill.
    pub fn advance(&mut self) {
        self.evaluations += 1;
        if self.evaluations == 1 {
            self.energy = self.coulomb.evaluate(self.precision, &self.points, &mut self.forces);
            self.rejections = 0;
            return;
        }
        if self.rejections == 0 {
            self.choose_step();
        } else {
            self.step.scale(BACKTRACK);
        }
        for (i, (trial, &point)) in self.trial.iter_mut().zip(&self.points).enumerate() {
            *trial = (point + self.step.get(i)).normalize();
        }
        let energy = self.coulomb.evaluate(self.precision, &self.trial, &mut self.trial_forces);
        if self.is_downhill(energy) {
            self.remember();
            std::mem::swap(&mut self.points, &mut self.trial);
            std::mem::swap(&mut self.forces, &mut self.trial_forces);
            self.energy = energy;
            self.rejections = 0;
        } else {
            self.rejections += 1;
        }
    }

    /// The two-loop recursion of L-BFGS.
    fn choose_step(&mut self) {
        let history = &self.history[..self.remembered];
        let mut shares = [0.0; MEMORY];
        self.step.copy_from(&self.forces);
        for (secant, share) in history.iter().zip(&mut shares) {
            *share = secant.step.dot(&self.step) / secant.curvature;
            self.step.add_scaled(-*share, &secant.force_drop);
        }
        self.step.scale(self.compliance);
        for (secant, share) in history.iter().zip(shares).rev() {
            let excess = secant.force_drop.dot(&self.step) / secant.curvature;
            self.step.add_scaled(share - excess, &secant.step);
        }
        let reach = (REACH * spacing(self.points.len())) as f32;
        let longest = self.step.longest();
        if longest > reach {
            self.step.scale(reach / longest);
        }
    }

    /// Near a minimum, rounding swamps the change in energy long before it swamps the forces.
    /// There the work done along the step decides, by the trapezium rule.
    fn is_downhill(&self, energy: f64) -> bool {
        let noise = self.energy
            * match self.precision {
                Precision::Coarse => 2e-7,
                Precision::Fine => 1e-14,
            };
        let gain = self.energy - energy;
        gain > noise
            || (gain >= -noise && self.step.dot(&self.forces) + self.step.dot(&self.trial_forces) > 0.0)
    }

    fn remember(&mut self) {
        // The old forces are not needed again, so they become the difference.
        self.forces.add_scaled(-1.0, &self.trial_forces);
        let curvature = self.step.dot(&self.forces);
        let square = self.forces.dot(&self.forces);
        // Negative curvature would turn later steps uphill.
        if curvature > f32::MIN_POSITIVE && square > f32::MIN_POSITIVE {
            self.compliance = curvature / square;
            self.history.rotate_right(1);
            let newest = &mut self.history[0];
            std::mem::swap(&mut newest.step, &mut self.step);
            std::mem::swap(&mut newest.force_drop, &mut self.forces);
            newest.curvature = curvature;
            self.remembered = (self.remembered + 1).min(MEMORY);
        }
    }
}
