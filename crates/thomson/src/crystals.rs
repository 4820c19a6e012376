//! Starts from lattices with vacancies.
//!
//! Where no lattice of `n` points is good, the lowest layout is often a good lattice of a few more, with points
//! missing beside its disclinations. Each vacancy relaxes into a scar: a charge with seven neighbours between two
//! with five. The search moves the vacancies of the most promising lattices from one disclination to another.

use crate::{TIE, spacing};
use glam::DVec3;
use motionlab_base::Random;

/// How many lattices are kept. A new one takes the place of the least promising.
const KEPT: usize = 32;
/// About how much energy a better place for one vacancy saves, when its place was chosen at random.
const HOPE: f64 = 0.06;
/// What each fruitless try takes off the promise of a lattice with one vacancy.
const DOUBT: f64 = 0.004;

/// A lattice, by its number, and the points that are left out of it.
#[derive(Clone, Debug)]
pub struct Vacancies {
    lattice: usize,
    missing: Vec<usize>,
}

#[derive(Clone, Debug)]
struct Crystal {
    /// The whole lattice. The twelve disclinations come first.
    sites: Vec<DVec3>,
    /// The best so far, and its energy.
    vacancies: Vacancies,
    energy: f64,
    tries: u32,
    /// The tries since the energy last fell.
    failures: u32,
}

impl Crystal {
    /// The energy that more tries might reach. More vacancies have more arrangements, and are given up later.
    fn promise(&self) -> f64 {
        let count = self.vacancies.missing.len() as f64;
        let hope = HOPE * count / f64::from(self.tries).sqrt();
        self.energy - hope + DOUBT * f64::from(self.failures) / count
    }

    /// Adds a vacancy at or beside a random disclination that has none.
    fn vacate(&self, missing: &mut Vec<usize>, random: &mut Random) {
        let spacing = spacing(self.sites.len());
        let is_whole =
            |corner: &DVec3| missing.iter().all(|&site| self.sites[site].distance(*corner) > 1.5 * spacing);
        let corners: Vec<DVec3> = self.sites[..12].iter().copied().filter(is_whole).collect();
        let corner = corners.get(random.below(corners.len())).unwrap_or(&self.sites[0]);
        let spot = corner + random.direction() * (0.9 * spacing);
        let distance = |&site: &usize| self.sites[site].distance_squared(spot);
        let sites = (0..self.sites.len()).filter(|site| !missing.contains(site));
        missing.extend(sites.min_by(|a, b| distance(a).total_cmp(&distance(b))));
    }

    fn points(&self, Vacancies { missing, .. }: &Vacancies) -> Vec<DVec3> {
        let present = (0..self.sites.len()).filter(|site| !missing.contains(site));
        present.map(|site| self.sites[site]).collect()
    }
}

/// The lattices with too many points that a search is working on.
#[derive(Clone, Debug, Default)]
pub struct Crystals {
    kept: Vec<Crystal>,
    added: usize,
}

impl Crystals {
    /// Takes a new lattice, and leaves out points at random until it has `n`.
    pub fn add(&mut self, sites: Vec<DVec3>, n: usize, random: &mut Random) -> (Vacancies, Vec<DVec3>) {
        let mut vacancies = Vacancies { lattice: self.added, missing: vec![] };
        self.added += 1;
        let mut crystal =
            Crystal { sites, vacancies: vacancies.clone(), energy: f64::INFINITY, tries: 1, failures: 0 };
        for _ in n..crystal.sites.len() {
            crystal.vacate(&mut vacancies.missing, random);
        }
        crystal.vacancies.clone_from(&vacancies);
        let points = crystal.points(&vacancies);
        if self.kept.len() >= KEPT
            && let Some((worst, _)) = self.judged().max_by(|a, b| a.1.total_cmp(&b.1))
        {
            self.kept.remove(worst);
        }
        self.kept.push(crystal);
        (vacancies, points)
    }

    /// The index and the promise of each lattice whose first descent has ended.
    fn judged(&self) -> impl Iterator<Item = (usize, f64)> {
        self.kept.iter().map(Crystal::promise).enumerate().filter(|(_, promise)| promise.is_finite())
    }

    /// Moves one vacancy of the most promising lattice. Also returns its lowest energy so far.
    pub fn hop(&mut self, random: &mut Random) -> Option<(Vacancies, Vec<DVec3>, f64)> {
        let (best, _) = self.judged().min_by(|a, b| a.1.total_cmp(&b.1))?;
        let crystal = &mut self.kept[best];
        crystal.tries += 1;
        crystal.failures += 1;
        let mut vacancies = crystal.vacancies.clone();
        vacancies.missing.swap_remove(random.below(vacancies.missing.len()));
        crystal.vacate(&mut vacancies.missing, random);
        let points = crystal.points(&vacancies);
        Some((vacancies, points, crystal.energy))
    }

    /// Takes note of where a descent ended.
    pub fn record(&mut self, vacancies: &Vacancies, energy: f64) {
        if let Some(crystal) =
            self.kept.iter_mut().find(|crystal| crystal.vacancies.lattice == vacancies.lattice)
            && energy < crystal.energy * (1.0 - TIE)
        {
            crystal.vacancies.clone_from(vacancies);
            (crystal.energy, crystal.failures) = (energy, 0);
        }
    }
}
