//! The search for the lowest energy: many coarse descents, then one fine one.

use crate::descent::Descent;
use crate::families::Families;
use crate::{MAX_CHARGES, MAX_STARTS, budget, energy, fibonacci, spacing};
use glam::DVec3;
use motionlab_base::{Error, Random, Result, check};

/// How far the winner's charges are nudged before the last descent, in spacings.
const NUDGE: f64 = 0.01;

/// The choices of a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The same seed gives the same bits on every target.
    pub seed: u64,
    /// How many local minimisations to run, from 1 to [`MAX_STARTS`]. The default depends on `n`.
    pub starts: Option<usize>,
}

/// Charges on the unit sphere.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// Unit vectors.
    pub points: Vec<DVec3>,
    /// The [`energy`] of exactly these points.
    pub energy: f64,
}

/// The lowest layout that a search finds for `n` charges, from 1 to [`MAX_CHARGES`].
///
/// A number of starts that would take more than about a minute is refused with an error of the kind `Limit`.
/// A [`Search`] takes it.
///
/// ```
/// use motionlab_thomson::{Options, solve};
///
/// let icosahedron = solve(12, Options::default())?;
/// assert!((icosahedron.energy - 49.165253058).abs() < 1e-9);
/// # Ok::<(), motionlab_base::Error>(())
/// ```
pub fn solve(n: usize, options: Options) -> Result<Layout> {
    let most = budget::blocking_starts(check::count("n", n, 1, MAX_CHARGES)?);
    if options.starts.is_some_and(|starts| starts > most) {
        let advice = "use the resumable search for more";
        return Err(Error::limit("starts", format_args!("must be at most {most} for {n} charges; {advice}")));
    }
    let mut search = Search::new(n, options)?;
    while !search.advance() {}
    Ok(search.best)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    /// Choosing the next start.
    Propose,
    /// A coarse descent from it.
    Descend,
    /// The exact energy of a new record.
    Measure,
    /// A coarse descent from the nudged winner. A minimum within a symmetry can be a saddle without it.
    Release,
    /// The same descent, continued in double precision.
    Polish,
    Finished,
}

/// [`solve`] in slices. It ends with the same bits.
///
/// ```
/// use motionlab_thomson::{Options, Search, solve};
///
/// let mut search = Search::new(32, Options::default())?;
/// while !search.advance() {
///     println!("{:.0}%: {}", 100.0 * search.progress(), search.best().energy);
/// }
/// assert_eq!(*search.best(), solve(32, Options::default())?);
/// # Ok::<(), motionlab_base::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search {
    random: Random,
    families: Families,
    descent: Descent,
    stage: Stage,
    starts: usize,
    starts_done: usize,
    best: Layout,
}

impl Search {
    /// A search for `n` charges, from 1 to [`MAX_CHARGES`], that has not begun.
    pub fn new(n: usize, options: Options) -> Result<Self> {
        check::count("n", n, 1, MAX_CHARGES)?;
        let starts = options.starts.unwrap_or_else(|| budget::default_starts(n));
        check::count("starts", starts, 1, MAX_STARTS)?;
        let points = fibonacci(n);
        Ok(Self {
            random: Random::new(options.seed),
            families: Families::new(n),
            descent: Descent::new(points.clone()),
            stage: Stage::Propose,
            starts,
            starts_done: 0,
            best: Layout { energy: energy(&points), points },
        })
    }

    /// Works for about half a millisecond, or for one evaluation of the forces if that takes longer.
    /// Returns whether the search has finished.
    pub fn advance(&mut self) -> bool {
        let mut work = 0;
        while self.stage != Stage::Finished {
            work += self.step_work();
            self.step();
            if work + self.step_work() > budget::SLICE {
                break;
            }
        }
        self.stage == Stage::Finished
    }

    /// An estimate of the share of the work that is done. It never falls, and is 1 only at the end.
    pub fn progress(&self) -> f64 {
        // With many charges a single descent takes seconds, so progress has to move within it.
        let steps = self.descent.evaluations() as f64;
        let descended = steps / (steps + budget::typical_evaluations(self.best.points.len()) as f64);
        let partial = match self.stage {
            Stage::Propose | Stage::Measure => 0.0,
            Stage::Descend => descended,
            Stage::Release => 0.5 * descended,
            Stage::Polish => 0.5 + 0.5 * descended,
            Stage::Finished => 1.0,
        };
        (self.starts_done as f64 + partial) / (self.starts + 1) as f64
    }

    /// How many local minimisations have ended.
    pub fn starts_done(&self) -> usize {
        self.starts_done
    }

    /// The lowest layout so far. It begins as the [`fibonacci`] spiral.
    pub fn best(&self) -> &Layout {
        &self.best
    }

    fn step_work(&self) -> u64 {
        budget::evaluation(self.best.points.len(), self.descent.precision())
    }

    /// Evaluates the forces at most once.
    fn step(&mut self) {
        match self.stage {
            Stage::Propose if self.starts_done < self.starts => {
                self.families.propose(
                    self.starts_done,
                    self.starts,
                    self.descent.restart(),
                    &mut self.random,
                );
                self.stage = Stage::Descend;
            }
            Stage::Propose => {
                let nudge = NUDGE * spacing(self.best.points.len());
                for (point, &best) in self.descent.restart().iter_mut().zip(&self.best.points) {
                    *point = (best + self.random.in_ball() * nudge).normalize();
                }
                self.stage = Stage::Release;
            }
            Stage::Descend => self.descend(),
            Stage::Measure => {
                self.descent.advance();
                self.keep_if_lower();
                self.stage = Stage::Propose;
            }
            Stage::Release => {
                self.descent.advance();
                if self.descent.is_finished() {
                    self.descent.refine();
                    self.stage = Stage::Polish;
                }
            }
            Stage::Polish => {
                self.descent.advance();
                if self.descent.is_finished() {
                    self.keep_if_lower();
                    self.stage = Stage::Finished;
                }
            }
            Stage::Finished => {}
        }
    }

    fn descend(&mut self) {
        self.descent.advance();
        let is_hopeless = self.descent.energy() - self.descent.slack() > self.families.target();
        if is_hopeless || self.descent.is_finished() {
            self.starts_done += 1;
            self.stage = Stage::Propose;
            if self.families.record(self.descent.points(), self.descent.energy()) {
                self.descent.refine();
                self.stage = Stage::Measure;
            }
        }
    }

    /// Only for a fine descent, whose energy is exact.
    fn keep_if_lower(&mut self) {
        if self.descent.energy() < self.best.energy {
            self.best.energy = self.descent.energy();
            self.best.points.copy_from_slice(self.descent.points());
        }
    }
}
