//! The search for the lowest energy: many coarse descents, then one fine one.

use crate::coulomb::Precision;
use crate::descent::Descent;
use crate::starts::{Planner, Start};
use crate::{MAX_CHARGES, MAX_STARTS, budget, energy, fibonacci, spacing};
use glam::DVec3;
use motionlab_base::{Error, Random, Result, check, parallel};
use std::collections::VecDeque;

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

impl Layout {
    /// The energy must be exact.
    fn keep_if_lower(&mut self, points: &[DVec3], energy: f64) {
        if energy < self.energy {
            self.energy = energy;
            self.points.copy_from_slice(points);
        }
    }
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

#[derive(Clone, Debug)]
enum Stage {
    /// Coarse descents from the starts.
    Explore,
    /// A descent from the nudged winner, coarse and then fine. A minimum within a symmetry can be a saddle without it.
    Polish(Box<Descent>),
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
    planner: Planner,
    /// The starts that have been proposed and not yet recorded, oldest first.
    running: VecDeque<Start>,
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
            planner: Planner::new(n),
            running: VecDeque::new(),
            stage: Stage::Explore,
            starts,
            starts_done: 0,
            best: Layout { energy: energy(&points), points },
        })
    }

    /// Works for about half a millisecond, or for one evaluation of the forces if that takes longer.
    /// Returns whether the search has finished. With the `parallel` feature, each thread works for that long.
    pub fn advance(&mut self) -> bool {
        let mut work = 0;
        while work < budget::SLICE {
            work += match self.stage {
                Stage::Explore => self.explore(budget::SLICE - work),
                Stage::Polish(_) => self.polish(),
                Stage::Finished => break,
            };
        }
        matches!(self.stage, Stage::Finished)
    }

    /// An estimate of the share of the work that is done. It never falls, and is 1 only at the end.
    pub fn progress(&self) -> f64 {
        // With many charges a single descent takes seconds, so progress has to move within it.
        let typical = budget::typical_evaluations(self.best.points.len()) as f64;
        let share =
            |descent: &Descent| descent.evaluations() as f64 / (descent.evaluations() as f64 + typical);
        let partial = match &self.stage {
            Stage::Explore => self.running.iter().map(|start| share(&start.descent)).sum(),
            Stage::Polish(descent) if descent.precision() == Precision::Coarse => 0.5 * share(descent),
            Stage::Polish(descent) => 0.5 + 0.5 * share(descent),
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

    /// Proposes a start, records one, or descends for about the allowance. Returns the work.
    ///
    /// A start is always proposed just after the one a window before it is recorded, and a descent looks at nothing
    /// but itself. So neither the slices nor the threads can change what any start does.
    fn explore(&mut self, allowance: u64) -> u64 {
        let (n, proposed) = (self.best.points.len(), self.starts_done + self.running.len());
        if self.running.len() < self.planner.window() && proposed < self.starts {
            let before = self.planner.work();
            let mut start = self.planner.propose(proposed, self.starts, &mut self.random);
            // The very first evaluation comes at once, so that progress moves with the first slice.
            let work = self.planner.work() - before + if proposed == 0 { start.run(1) } else { 0 };
            self.running.push_back(start);
            return work;
        }
        let Some(oldest) = self.running.front() else {
            let nudge = NUDGE * spacing(n);
            let nudged =
                self.best.points.iter().map(|&best| (best + self.random.in_ball() * nudge).normalize());
            self.stage = Stage::Polish(Box::new(Descent::new(nudged.collect())));
            return 0;
        };
        if !oldest.has_ended() {
            return self.descend(allowance);
        }
        let mut work = 0;
        if self.planner.record(oldest) {
            let points = oldest.descent.points();
            self.best.keep_if_lower(points, energy(points));
            work = budget::evaluation(n, Precision::Fine);
        }
        self.running.pop_front();
        self.starts_done += 1;
        work
    }

    /// Deals the running starts out to the threads. Returns the work of the busiest.
    fn descend(&mut self, allowance: u64) -> u64 {
        let threads = parallel::threads();
        let mut hands: Vec<(Vec<&mut Start>, u64)> = vec![];
        for (i, start) in self.running.iter_mut().filter(|start| !start.has_ended()).enumerate() {
            match hands.get_mut(i % threads) {
                Some((hand, _)) => hand.push(start),
                None => hands.push((vec![start], 0)),
            }
        }
        parallel::for_each(&mut hands, |(hand, work)| {
            for start in hand {
                *work += start.run(allowance.saturating_sub(*work));
            }
        });
        hands.iter().fold(0, |most, (_, work)| most.max(*work))
    }

    /// Evaluates the forces once, and returns the work.
    fn polish(&mut self) -> u64 {
        let Stage::Polish(descent) = &mut self.stage else { return 0 };
        let precision = descent.precision();
        descent.advance();
        if descent.is_finished() && precision == Precision::Coarse {
            descent.refine();
        } else if descent.is_finished() {
            self.best.keep_if_lower(descent.points(), descent.energy());
            self.stage = Stage::Finished;
        }
        budget::evaluation(self.best.points.len(), precision)
    }
}
