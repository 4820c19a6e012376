//! Where each descent starts, and when it is given up.

use crate::budget;
use crate::coulomb::Precision;
use crate::crystals::{Crystals, Vacancies};
use crate::descent::Descent;
use crate::families::{Families, GENERAL};
use crate::lattice::{Fit, Lattices};
use Kind::{Hop, Perfect, Symmetric, Vacant};
use glam::DVec3;
use motionlab_base::Random;

/// How many starts are under way at once, whatever the number of threads.
pub const WINDOW: usize = 16;
/// Up to this many charges, symmetric random starts find the lowest layout unaided.
pub const MOST_WITHOUT_LATTICES: usize = 120;

/// A lattice with vacancies is worth hopping from when its first try ends within this of the lowest energy.
const RIVAL: f64 = 0.1;

/// The share of its slack that a descent is trusted to gain. One that has no defects to move gains the least.
mod trust {
    pub const PERFECT: f64 = 0.01;
    pub const VACANT: f64 = 0.04;
    pub const SYMMETRIC: f64 = 0.1;
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    /// The next lattice of exactly `n` points.
    Perfect,
    /// The next lattice of a few more, with random vacancies.
    Vacant,
    /// One of those again, with a vacancy moved.
    Hop,
    /// A start from the symmetric families, which also stand in when there is no other.
    Symmetric,
}

/// The kinds take turns in one order for the first third of a search, and then in the other.
const EARLY: [Kind; 8] = [Perfect, Vacant, Perfect, Hop, Perfect, Vacant, Hop, Symmetric];
const LATE: [Kind; 10] = [Perfect, Hop, Hop, Vacant, Hop, Perfect, Hop, Hop, Hop, Symmetric];

#[derive(Clone, Debug)]
enum Origin {
    Family(usize),
    Lattice,
    Crystal(Vacancies),
}

/// A coarse descent, which ends early when it cannot reach its target.
#[derive(Clone, Debug)]
pub struct Start {
    pub descent: Descent,
    origin: Origin,
    target: f64,
    /// The share of the descent's slack that it is trusted to gain.
    trust: f64,
}

impl Start {
    fn new(points: Vec<DVec3>, origin: Origin, target: f64, trust: f64) -> Self {
        Self { descent: Descent::new(points), origin, target, trust }
    }

    pub fn has_ended(&self) -> bool {
        let descent = &self.descent;
        descent.evaluations() > 0
            && (descent.energy() - self.trust * descent.slack() > self.target || descent.is_finished())
    }

    /// Descends until it ends or the allowance is spent, and returns the work.
    pub fn run(&mut self, allowance: u64) -> u64 {
        let mut work = 0;
        while work < allowance && !self.has_ended() {
            self.descent.advance();
            work += budget::evaluation(self.descent.points().len(), Precision::Coarse);
        }
        work
    }
}

/// What a search has learnt, from which it chooses its next start.
#[derive(Clone, Debug)]
pub struct Planner {
    n: usize,
    families: Families,
    lattices: Option<Lattices>,
    crystals: Crystals,
}

impl Planner {
    pub fn new(n: usize) -> Self {
        let lattices = (n > MOST_WITHOUT_LATTICES).then(|| Lattices::new(n));
        Self { n, families: Families::new(n), lattices, crystals: Crystals::default() }
    }

    /// Start number `index` of `starts`.
    pub fn propose(&mut self, index: usize, starts: usize, random: &mut Random) -> Start {
        let plan: &[Kind] = if 3 * index < starts { &EARLY } else { &LATE };
        self.crystalline(plan[index % plan.len()], random).unwrap_or_else(|| {
            let (family, points) = self.families.propose(index as f64 / starts as f64, random);
            let trust = if self.lattices.is_some() { trust::SYMMETRIC } else { 1.0 };
            Start::new(points, Origin::Family(family), self.families.target(family), trust)
        })
    }

    /// A start from a lattice, if that is the kind and one is left.
    fn crystalline(&mut self, kind: Kind, random: &mut Random) -> Option<Start> {
        let (lattices, lowest) = (self.lattices.as_mut()?, self.families.target(GENERAL));
        Some(match kind {
            Perfect => Start::new(lattices.next(Fit::Exact)?, Origin::Lattice, lowest, trust::PERFECT),
            Vacant => {
                let (vacancies, points) = self.crystals.add(lattices.next(Fit::Surplus)?, self.n, random);
                Start::new(points, Origin::Crystal(vacancies), lowest + RIVAL, trust::VACANT)
            }
            Hop => {
                let (vacancies, points, target) = self.crystals.hop(random)?;
                Start::new(points, Origin::Crystal(vacancies), target, trust::VACANT)
            }
            Symmetric => return None,
        })
    }

    /// Takes note of where a start ended. Returns whether that is the lowest of all.
    pub fn record(&mut self, Start { descent, origin, .. }: &Start) -> bool {
        let family = if let Origin::Family(family) = origin { *family } else { GENERAL };
        if let Origin::Crystal(vacancies) = origin {
            self.crystals.record(vacancies, descent.energy());
        }
        self.families.record(family, descent.points(), descent.energy())
    }
}
