//! Starts from random points with a symmetry, and hops from the lowest layouts that those have led to.
//!
//! Each symmetry is a family that keeps its own lowest layout. A family is judged against its own record,
//! so one that starts badly can still improve by hopping until it overtakes the rest.

use crate::TIE;
use crate::symmetry::Symmetry;
use glam::DVec3;
use motionlab_base::Random;

/// The family without symmetry. It contains every layout, so its record is the lowest of all.
pub const GENERAL: usize = 0;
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

/// The families of one search.
#[derive(Clone, Debug)]
pub struct Families {
    all: Vec<Family>,
    n: usize,
    proposed: usize,
}

impl Families {
    pub fn new(n: usize) -> Self {
        let family = |symmetry| Family { symmetry, points: vec![], energy: f64::INFINITY };
        Self { all: Symmetry::candidates(n).into_iter().map(family).collect(), n, proposed: 0 }
    }

    /// A family and a layout in it, as one of about `expected` starts.
    pub fn propose(&mut self, expected: usize, random: &mut Random) -> (usize, Vec<DVec3>) {
        let surveying = (self.proposed as f64) < SURVEY * expected as f64 || self.proposed < self.all.len();
        let index = if surveying { self.proposed % self.all.len() } else { self.tournament(random) };
        self.proposed += 1;
        let (family, mut points) = (&self.all[index], vec![DVec3::ZERO; self.n]);
        if !surveying && !family.points.is_empty() && random.unit() < HOPS {
            points.copy_from_slice(&family.points);
            family.symmetry.hop(&mut points, random);
        } else {
            family.symmetry.scatter(&mut points, random);
        }
        (index, points)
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

    /// The lowest energy of any layout.
    pub fn lowest(&self) -> f64 {
        self.all[GENERAL].energy
    }

    /// The energy that a descent in a family has to get below to be of use.
    pub fn target(&self, family: usize) -> f64 {
        self.all[family].energy * (1.0 - TIE)
    }

    /// Takes note of where a descent in a family ended. Returns whether that is the lowest of any family.
    pub fn record(&mut self, family: usize, points: &[DVec3], energy: f64) -> bool {
        let is_lowest = energy < self.all[GENERAL].energy * (1.0 - TIE);
        for index in [family, GENERAL] {
            let family = &mut self.all[index];
            if energy < family.energy * (1.0 - TIE) {
                family.energy = energy;
                points.clone_into(&mut family.points);
            }
        }
        is_lowest
    }
}
