//! Where each descent starts, and when it is given up.

use crate::coulomb::Precision;
use crate::crystals::{Crystals, Vacancies};
use crate::descent::Descent;
use crate::families::{Families, GENERAL};
use crate::lattice::{Fit, Lattices};
use crate::{TIE, budget};
use Kind::{Hop, Perfect, Symmetric, Vacant};
use glam::DVec3;
use motionlab_base::Random;

/// How many starts are under way at once, where there are lattices, whatever the number of threads.
pub const WINDOW: usize = 16;
/// Up to this many charges, symmetric random starts find the lowest layout unaided. They run one at a time, each
/// after the last has been recorded. Saved scenes rely on the very layout that a seed gives here.
const MOST_WITHOUT_LATTICES: usize = 120;

/// A lattice with vacancies is worth hopping from when its first try ends within this of the lowest energy.
const RIVAL: f64 = 0.1;

/// The share of its slack that a descent is trusted to gain, where there are lattices. One that starts from a
/// lattice has few defects to move.
const TRUST_IN_LATTICE: f64 = 0.04;
const TRUST_IN_RANDOM: f64 = 0.1;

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

/// After this many starts, lattices have little more to give.
pub const LATTICE_STARTS: usize = 900;
/// The kinds take turns in one order for the first third of those, in another for the rest, and then in a third.
const EARLY: [Kind; 8] = [Perfect, Vacant, Perfect, Hop, Perfect, Vacant, Hop, Symmetric];
const MIDDLE: [Kind; 10] = [Perfect, Hop, Hop, Vacant, Hop, Perfect, Hop, Hop, Hop, Symmetric];
const LATE: [Kind; 10] =
    [Symmetric, Symmetric, Perfect, Symmetric, Symmetric, Vacant, Symmetric, Symmetric, Hop, Symmetric];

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

    /// How many starts may be under way at once.
    pub fn window(&self) -> usize {
        if self.lattices.is_some() { WINDOW } else { 1 }
    }

    /// The work that the search for lattices has done.
    pub fn work(&self) -> u64 {
        self.lattices.as_ref().map_or(0, |lattices| lattices.expanded() as u64 * budget::EXPANSION)
    }

    /// Start number `index` of `starts`.
    pub fn propose(&mut self, index: usize, starts: usize, random: &mut Random) -> Start {
        let plan: &[Kind] = match index {
            _ if 3 * index < starts.min(LATTICE_STARTS) => &EARLY,
            ..LATTICE_STARTS => &MIDDLE,
            _ => &LATE,
        };
        self.crystalline(plan[index % plan.len()], random).unwrap_or_else(|| {
            let (expected, trust) = match self.lattices {
                Some(_) => (starts / 9 + starts.saturating_sub(LATTICE_STARTS) / 2, TRUST_IN_RANDOM),
                None => (starts, 1.0),
            };
            let (family, points) = self.families.propose(expected, random);
            Start::new(points, Origin::Family(family), self.families.target(family), trust)
        })
    }

    /// A start from a lattice, if that is the kind and one is left.
    fn crystalline(&mut self, kind: Kind, random: &mut Random) -> Option<Start> {
        let (lattices, lowest) = (self.lattices.as_mut()?, self.families.lowest() * (1.0 + TIE));
        Some(match kind {
            Perfect => Start::new(lattices.next(Fit::Exact)?, Origin::Lattice, lowest, TRUST_IN_LATTICE),
            Vacant => {
                let (vacancies, points) = self.crystals.add(lattices.next(Fit::Surplus)?, self.n, random);
                Start::new(points, Origin::Crystal(vacancies), lowest + RIVAL, TRUST_IN_LATTICE)
            }
            Hop => {
                let (vacancies, points, record) = self.crystals.hop(random)?;
                Start::new(points, Origin::Crystal(vacancies), record * (1.0 + TIE), TRUST_IN_LATTICE)
            }
            Symmetric => return None,
        })
    }

    /// Takes note of where a start ended. Returns whether that is the lowest of all, or too near it to tell.
    pub fn record(&mut self, Start { descent, origin, .. }: &Start) -> bool {
        let family = if let Origin::Family(family) = origin { *family } else { GENERAL };
        if let Origin::Crystal(vacancies) = origin {
            self.crystals.record(vacancies, descent.energy());
        }
        let is_tied = self.lattices.is_some()
            && descent.is_finished()
            && descent.energy() < self.families.lowest() * (1.0 + TIE);
        self.families.record(family, descent.points(), descent.energy()) || is_tied
    }
}
