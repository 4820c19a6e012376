//! Where each descent starts.
//!
//! Each symmetry is a family that keeps its own lowest layout. A family is judged against its own record,
//! so one that starts badly can still improve by hopping until it overtakes the rest.

use crate::symmetry::Symmetry;
use glam::DVec3;
use motionlab_base::Random;

/// Energies closer than this, relatively, cannot be told apart by a coarse evaluation.
const TIE: f64 = 2e-8;
/// The family without symmetry. It contains every layout, so its record is the lowest of all.
const GENERAL: usize = 0;
/// The share of the search that starts afresh in every family alike.
const SURVEY: f64 = 0.25;
/// After the survey, the lowest of this many random families gets the next start.
const TOURNAMENT: usize = 4;
/// After the survey, the share of starts that hop from a record. The rest start afresh.
const HOPS: f64 = 0.6;

#[derive(Clone, Debug)]
struct Family {
    symmetry: Symmetry,
    /// Empty until a descent in this family finishes.
    points: Vec<DVec3>,
    energy: f64,
}

/// The families of one search, and which of them the current descent belongs to.
#[derive(Clone, Debug)]
pub struct Families {
    all: Vec<Family>,
    current: usize,
}

impl Families {
    pub fn new(n: usize) -> Self {
        let family = |symmetry| Family { symmetry, points: vec![], energy: f64::INFINITY };
        Self { all: Symmetry::candidates(n).into_iter().map(family).collect(), current: GENERAL }
    }

    /// Writes the layout for start number `index` of `starts`.
    pub fn propose(&mut self, index: usize, starts: usize, points: &mut [DVec3], random: &mut Random) {
        let surveying = (index as f64) < SURVEY * starts as f64 || index < self.all.len();
        self.current = if surveying { index % self.all.len() } else { self.tournament(random) };
        let family = &self.all[self.current];
        if !surveying && !family.points.is_empty() && random.unit() < HOPS {
            points.copy_from_slice(&family.points);
            family.symmetry.hop(points, random);
        } else {
            family.symmetry.scatter(points, random);
        }
    }

    fn tournament(&self, random: &mut Random) -> usize {
        let mut winner = random.below(self.all.len());
        for _ in 1..TOURNAMENT {
            let rival = random.below(self.all.len());
            if self.all[rival].energy < self.all[winner].energy {
                winner = rival;
            }
        }
        winner
    }

    /// The energy that the current descent has to get below to be of use.
    pub fn target(&self) -> f64 {
        self.all[self.current].energy * (1.0 - TIE)
    }

    /// Takes note of where the current descent ended. Returns whether that is the lowest of any family.
    pub fn record(&mut self, points: &[DVec3], energy: f64) -> bool {
        let is_lowest = energy < self.all[GENERAL].energy * (1.0 - TIE);
        for index in [self.current, GENERAL] {
            let family = &mut self.all[index];
            if energy < family.energy * (1.0 - TIE) {
                family.energy = energy;
                points.clone_into(&mut family.points);
            }
        }
        is_lowest
    }
}
