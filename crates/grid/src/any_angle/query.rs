//! One query from end to end, in steps of bounded work: the search, and what follows if the goal is out of reach.

pub(super) mod snapshot;

use super::bitmap::{Bitmap, Quadrant};
use super::flood::Flood;
use super::nearest::{Candidate, Candidates};
use super::round::SLIM;
use super::search::{Progress, Search};
use super::sight::{SLACK, snap};
use super::{AnyAngleOptions, AnyAnglePath, check_point, check_radius};
use crate::trace::Recorder;
use crate::{DVec2, Error, Grid, PathStatus, Result};

/// A search that has made more nodes than this gives its memory back.
const KEPT_NODES: usize = 1 << 20;
/// A search would have to try every corner to learn that walls enclose the goal. So once it has done this much work,
/// a flood from the goal runs beside it, and gets one unit of work in `FLOOD_SHARE`.
const FLOOD_AFTER: usize = 4096;
const FLOOD_SHARE: usize = 32;
/// How many places that proved to be out of reach are kept, to rule out others that can be reached from them.
const KEPT_OUTPOSTS: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Phase {
    #[default]
    Idle,
    Refused(PathStatus),
    /// Looking for the nearest place to a blocked goal at which the body fits. Most often it can be reached.
    Fitting,
    /// Searching for a way to the goal, or to the place that stands for it.
    Searching,
    /// Finding the cells that a point can reach. A slim body reaches the same ones, and a wide one no others.
    Flooding,
    /// Looking for the nearest place to the goal that the body can reach.
    Approaching,
    /// Testing whether a wide body can reach a place.
    Probing(DVec2),
    /// Searching for a way to a place that is known to be within reach.
    Settling,
}

/// The working memory of any-angle searches, which can be spread over many calls.
///
/// It keeps its own copy of the walls, at half a byte a cell, and patches that when a search begins. So the grid may
/// be edited while a search is under way, and the answer is for the grid as it was. Both the answer and the work
/// depend only on the grid and the arguments.
///
/// ```
/// use motionlab_grid::{AnyAngleOptions, AnyAngleSearch, DVec2, Grid, MapKind, PathStatus};
///
/// let grid = Grid::generate(101, 101, MapKind::Maze { corridor: 1, loops: 0.0 }, 1)?;
/// let mut search = AnyAngleSearch::default();
/// search.begin(&grid, DVec2::splat(0.5), DVec2::splat(100.5), AnyAngleOptions::default().radius(0.4))?;
/// let path = loop {
///     // A game would go on with its frame here.
///     if let Some(path) = search.advance(&mut 1000)? {
///         break path;
///     }
/// };
/// assert_eq!(path.status, PathStatus::Found);
/// # Ok::<(), motionlab_grid::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct AnyAngleSearch {
    walls: Bitmap,
    phase: Phase,
    start: DVec2,
    goal: DVec2,
    options: AnyAngleOptions,
    /// Where the current search leads: the goal, or a place near it.
    end: DVec2,
    search: Search,
    /// The work of the whole query so far, and how much of it has been charged to a budget.
    spent: usize,
    charged: usize,
    flood: Flood,
    /// The value of `spent` at which the flood from `end` takes its next step, and whether it has begun.
    flood_due: usize,
    is_flooding: bool,
    candidates: Candidates,
    probe: Search,
    outposts: Vec<DVec2>,
}

impl AnyAngleSearch {
    /// [`Grid::find_any_angle_path`], all at once.
    pub fn find(
        &mut self,
        grid: &Grid,
        start: DVec2,
        goal: DVec2,
        options: AnyAngleOptions,
    ) -> Result<AnyAnglePath> {
        self.begin(grid, start, goal, options)?;
        loop {
            if let Some(path) = self.advance(&mut { usize::MAX })? {
                return Ok(path);
            }
        }
    }

    /// Starts a search, in the place of any that is under way. The arguments are those of
    /// [`Grid::find_any_angle_path`].
    pub fn begin(&mut self, grid: &Grid, start: DVec2, goal: DVec2, options: AnyAngleOptions) -> Result<()> {
        let (start, goal) = (check_point(grid, "start", start)?, check_point(grid, "goal", goal)?);
        let radius = check_radius(options.radius)?;
        self.phase = Phase::Idle;
        self.walls.sync(grid)?;
        (self.start, self.goal, self.options) = (start, goal, options.radius(radius));
        (self.spent, self.charged, self.search.work, self.probe.work) = (0, 0, 0, 0);
        self.phase = if !self.walls.fits(start, radius, &mut self.spent) {
            Phase::Refused(PathStatus::StartBlocked)
        } else if self.walls.fits(goal, radius, &mut self.spent) {
            self.search_for(goal, Phase::Searching)?
        } else if options.nearest {
            self.candidates.begin(&self.walls, goal, start, radius)?;
            Phase::Fitting
        } else {
            Phase::Refused(PathStatus::GoalBlocked)
        };
        Ok(())
    }

    /// Works on the search until it ends or `budget` is used up, and takes the work from `budget`. Returns `None` if
    /// there is more to do. A unit is about as much work as reading one row of a cone.
    ///
    /// The last step may overrun the budget. Most steps take tens of units; the few that clear or regrow a table, or
    /// list the bends of the way, take longer.
    pub fn advance(&mut self, budget: &mut usize) -> Result<Option<AnyAnglePath>> {
        if self.phase == Phase::Idle {
            return Err(Error::invalid("advance", "needs a search that has begun and has not ended"));
        }
        let mut outcome = Ok(None);
        while *budget > 0 && matches!(outcome, Ok(None)) {
            // Beginning has cost something too. Counting it makes the search pause at the first step past its budget.
            outcome = self.step(budget.saturating_sub(self.spent.wrapping_sub(self.charged)));
            self.spent = self.spent.wrapping_add(std::mem::take(&mut self.search.work));
            self.spent = self.spent.wrapping_add(std::mem::take(&mut self.probe.work));
            *budget = budget.saturating_sub(self.spent.wrapping_sub(self.charged));
            self.charged = self.spent;
        }
        if !matches!(outcome, Ok(None)) {
            self.phase = Phase::Idle;
            if outcome.is_err() || self.search.size() > KEPT_NODES {
                let recorder = std::mem::take(&mut self.search.recorder);
                *self = Self { walls: std::mem::take(&mut self.walls), ..Self::default() };
                self.search.recorder = recorder;
            }
        }
        outcome
    }

    fn search_for(&mut self, end: DVec2, phase: Phase) -> Result<Phase> {
        // A wide body's probes need the search to have reached all that it can, so no flood may cut it short.
        let must_finish = self.options.nearest && self.options.radius > SLIM;
        self.flood_due = if must_finish { usize::MAX } else { self.spent + self.search.work + FLOOD_AFTER };
        (self.end, self.is_flooding) = (end, false);
        self.search.begin(&self.walls, self.start, end, self.options.radius)?;
        Ok(phase)
    }

    fn step(&mut self, budget: usize) -> Result<Option<AnyAnglePath>> {
        let (walls, is_slim) = (&self.walls, self.options.radius <= SLIM);
        let until_flood = self.flood_due.saturating_sub(self.spent);
        self.phase = match self.phase {
            Phase::Idle => Phase::Refused(PathStatus::NoPath),
            Phase::Refused(status) => return Ok(Some(AnyAnglePath::none(status))),
            Phase::Searching | Phase::Settling => match self.search.run(walls, budget.min(until_flood))? {
                Progress::Found => {
                    let status = if self.end == self.goal { PathStatus::Found } else { PathStatus::Partial };
                    return Ok(Some(AnyAnglePath::through(status, self.search.points(walls)?)));
                }
                // Only rounding could part the start from a place that was found to be within its reach.
                Progress::Exhausted if self.phase == Phase::Settling => {
                    self.search_for(self.start, Phase::Settling)?
                }
                Progress::Exhausted => self.give_up()?,
                Progress::Searching if self.search.work < until_flood => self.phase,
                Progress::Searching => {
                    if self.flood_from_end()? {
                        self.phase
                    } else {
                        self.give_up()?
                    }
                }
            },
            Phase::Fitting => match self.candidates.step(walls, None, &mut self.spent)? {
                Candidate::NotYet => Phase::Fitting,
                Candidate::At(place) => self.search_for(place, Phase::Searching)?,
                Candidate::NoMore => self.search_for(self.start, Phase::Settling)?,
            },
            Phase::Flooding if self.flood.step(walls, &mut self.spent)? => Phase::Flooding,
            Phase::Flooding | Phase::Approaching => {
                match self.candidates.step(walls, Some(&self.flood), &mut self.spent)? {
                    Candidate::NotYet => Phase::Approaching,
                    Candidate::At(place) if is_slim => self.search_for(place, Phase::Settling)?,
                    Candidate::At(place) => self.consider(place)?,
                    Candidate::NoMore => self.search_for(self.start, Phase::Settling)?,
                }
            }
            Phase::Probing(place) => match self.probe.probe(walls, &self.search)? {
                None => self.phase,
                Some(true) => self.search_for(place, Phase::Settling)?,
                Some(false) => {
                    self.outposts.truncate(KEPT_OUTPOSTS - 1);
                    self.outposts.insert(0, place);
                    Phase::Approaching
                }
            },
        };
        Ok(None)
    }

    /// Takes a step of the flood from the search's end. Returns false if it proves that the start is not connected.
    fn flood_from_end(&mut self) -> Result<bool> {
        let mut work = 0;
        let goes_on = if std::mem::replace(&mut self.is_flooding, true) {
            self.flood.step(&self.walls, &mut work)?
        } else {
            self.flood.begin(&self.walls, self.end, &mut work)?;
            true
        };
        self.spent += work;
        self.flood_due = if goes_on {
            (self.spent + self.search.work).saturating_add(FLOOD_SHARE * work)
        } else {
            usize::MAX
        };
        Ok(goes_on || self.flood.has_reached(&self.walls, self.start))
    }

    /// The phase that follows a search whose end is out of reach.
    fn give_up(&mut self) -> Result<Phase> {
        if !self.options.nearest {
            return Ok(Phase::Refused(PathStatus::NoPath));
        }
        self.candidates.begin(&self.walls, self.goal, self.start, self.options.radius)?;
        self.flood.begin(&self.walls, self.start, &mut self.spent)?;
        self.outposts = vec![self.end];
        Ok(Phase::Flooding)
    }

    /// Begins to test whether a wide body can reach `place`, unless it can slide there from a place that it cannot.
    fn consider(&mut self, place: DVec2) -> Result<Phase> {
        let radius = self.options.radius;
        if self.outposts.iter().any(|&outpost| self.walls.sweeps(place, outpost, radius, &mut self.spent)) {
            return Ok(Phase::Approaching);
        }
        self.probe.begin(&self.walls, place, self.start, radius)?;
        Ok(Phase::Probing(place))
    }

    pub(crate) fn recorder(&mut self) -> &mut Recorder {
        &mut self.search.recorder
    }

    pub(super) fn is_clear(&mut self, grid: &Grid, from: DVec2, to: DVec2, radius: f64) -> Result<bool> {
        let (from, to) = (check_point(grid, "from", from)?, check_point(grid, "to", to)?);
        let radius = check_radius(radius)?;
        self.walls.sync(grid)?;
        if radius > 0.0 {
            // The legs of a way may each use up the slack of the search, and must still count as clear.
            return Ok(self.walls.sweeps(from, to, radius - 8.0 * SLACK, &mut 0));
        }
        let (from, to) = (snap(from), snap(to));
        let view = self.walls.view(Quadrant::of(to - from));
        Ok(self.walls.fits(from, 0.0, &mut 0)
            && (from == to || view.sees(view.mirror(from), view.mirror(to), &mut 0)))
    }

    pub(super) fn nearest_fit(
        &mut self,
        grid: &Grid,
        point: DVec2,
        radius: f64,
        reach: f64,
        work: &mut usize,
    ) -> Result<Option<DVec2>> {
        let (point, radius) = (check_point(grid, "point", point)?, check_radius(radius)?);
        self.walls.sync(grid)?;
        if self.walls.fits(point, radius, &mut 0) {
            return Ok(Some(point));
        }
        self.candidates.begin(&self.walls, point, point, radius)?;
        while self.candidates.may_have_within(reach) {
            if let Candidate::At(place) = self.candidates.step(&self.walls, None, work)? {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }
}
