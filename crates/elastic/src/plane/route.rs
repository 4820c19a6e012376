//! The shortest route in 2D, sought in rounds.
//!
//! The first rounds look only inside an ellipse of short routes, so a short band in a large scene stays cheap. Before
//! the whole scene is searched, a [`RingSearch`] tells whether there is any route at all.

use super::chart::{Chart, Scope};
use super::graph::{Ending, Graph};
use super::ring::RingSearch;
use crate::geometry::{Segment, Vector, max, min};
use crate::route::{Outcome, Request, Search};
use crate::scene::{Probe, Survey};
use crate::space::Piece;
use glam::DVec2;

/// The longest route of each round, as a multiple of the distance between the ends.
const BOUNDS: [f64; 4] = [1.015, 1.06, 1.25, f64::INFINITY];
pub(super) const LAST_ROUND: usize = BOUNDS.len() - 1;
/// Only a heap of thousands of pieces that all overlap takes more work to tell whether it holds a ring.
pub(super) const RING_WORK: u64 = 30_000_000;
/// The most runs that a search remembers, which bounds its memory.
pub(super) const MAX_RUNS: usize = 1_000_000;
/// A scene is sparse if its obstacles hide so little that expanding a corner takes more work than this on average.
const SPARSE_WORK: u64 = 4000;
/// Most scenes gain from that method at far less, but one where nearly all obstacles block a route would take a round
/// for every few. So from this much it is tried, but only until the search has spent [`TRIAL_WORK`].
const TRIAL_SPARSE_WORK: u64 = 400;
const TRIAL_WORK: u64 = 1_000_000;
/// The expansions that are let pass before that is judged.
const SPARSE_SAMPLE: u64 = 100;

#[derive(Clone, Debug)]
pub(super) enum Stage {
    Charting,
    Ringing(RingSearch),
    Routing(Graph),
}

#[derive(Clone, Debug)]
pub struct Rounds {
    pub(super) request: Request<DVec2>,
    pub(super) round: usize,
    pub(super) stage: Stage,
    pub(super) chart: Chart,
    /// See [`Scope::coarseness`]. It falls if simplified outlines have closed every way.
    pub(super) coarseness: f64,
    pub(super) has_sought_ring: bool,
    /// In a sparse scene, the ids of the obstacles that have blocked a route so far. The others are left off the chart
    /// until they do, which gives the same route from far smaller charts.
    pub(super) blockers: Option<Vec<u32>>,
    pub(super) spent: u64,
}

impl Search<DVec2> for Rounds {
    fn new(request: Request<DVec2>) -> Self {
        let is_optional = request.limit.is_finite();
        Self {
            request,
            round: if is_optional { LAST_ROUND } else { 0 },
            stage: Stage::Charting,
            chart: Chart::default(),
            coarseness: 1.0,
            has_sought_ring: is_optional,
            blockers: None,
            spent: 0,
        }
    }

    fn advance(&mut self, survey: &mut Survey<'_, DVec2>, pause: u64) -> Option<Outcome<DVec2>> {
        while survey.work < pause {
            let before = survey.work;
            let outcome = self.step(survey);
            let was_trial = self.spent < TRIAL_WORK;
            self.spent += survey.work - before;
            if was_trial
                && self.spent >= TRIAL_WORK
                && self.blockers.take().is_some()
                && matches!(self.stage, Stage::Routing(_))
            {
                self.stage = Stage::Charting;
            }
            if outcome.is_some() || self.spent > self.request.budget {
                return outcome.or(Some(Outcome::NotFound));
            }
        }
        None
    }
}

impl Rounds {
    fn step(&mut self, survey: &mut Survey<'_, DVec2>) -> Option<Outcome<DVec2>> {
        match &mut self.stage {
            Stage::Charting => self.begin_round(survey),
            Stage::Ringing(search) => {
                let (before, ending) = (search.work, search.step(&self.chart));
                survey.work += search.work - before;
                if let Some(Some(ring)) = ending {
                    return Some(Outcome::Blocked(ring));
                } else if ending.is_some() || search.work > RING_WORK {
                    self.stage = Stage::Charting;
                }
            }
            Stage::Routing(graph) => {
                let (before, ending) = (graph.work, graph.step(&self.chart));
                survey.work += graph.work - before;
                let usual = if self.spent < TRIAL_WORK / 2 { TRIAL_SPARSE_WORK } else { SPARSE_WORK };
                let is_sparse = graph.work > usual * (graph.expansions + SPARSE_SAMPLE);
                match ending {
                    Some(Ending::Found(route)) => return self.accept(survey, route),
                    Some(Ending::Exhausted) => return self.widen(),
                    None if is_sparse && self.blockers.is_none() => {
                        (self.blockers, self.round, self.stage) = (Some(vec![]), LAST_ROUND, Stage::Charting);
                    }
                    None if graph.size() > MAX_RUNS => return Some(Outcome::NotFound),
                    None => {}
                }
            }
        }
        None
    }

    fn begin_round(&mut self, survey: &mut Survey<'_, DVec2>) {
        let Request { from, to, limit, .. } = self.request;
        let bound = min(BOUNDS[self.round] * max(from.distance(to), 1e-100), limit);
        let seeks_ring = self.round == LAST_ROUND && !std::mem::replace(&mut self.has_sought_ring, true);
        let only = self.blockers.as_deref().filter(|_| !seeks_ring);
        if !self.chart.is_whole || only.is_some() {
            self.chart = Chart::new(survey, Scope { from, to, bound, coarseness: self.coarseness, only });
        }
        survey.work += 1;
        self.stage = if seeks_ring {
            Stage::Ringing(RingSearch::new(&self.chart, from, to))
        } else {
            let scale = min(bound, survey.extent(from, to).size().norm());
            let margin = 1e-8 * scale + 1e-11 * max(from.magnitude(), to.magnitude());
            Stage::Routing(Graph::new(&self.chart, from, to, bound, margin))
        };
    }

    /// Ends the search with `route`, unless it runs into obstacles that were left off the chart.
    fn accept(&mut self, survey: &mut Survey<'_, DVec2>, route: Vec<DVec2>) -> Option<Outcome<DVec2>> {
        let Some(blockers) = &mut self.blockers else { return Some(Outcome::Found(route)) };
        let (scene, known) = (survey.scene, blockers.len());
        for pair in route.windows(2) {
            let segment = Segment::new(pair[0], pair[1]);
            survey.search(&Probe::line(pair[0], pair[1]), 0.0, |piece, _| {
                blockers.extend((scene.pieces[piece].gap(&segment) <= 0.0).then(|| scene.owner(piece).id));
            });
        }
        blockers.sort_unstable();
        blockers.dedup();
        self.stage = Stage::Charting;
        (blockers.len() == known).then_some(Outcome::Found(route))
    }

    /// Prepares another round after one without a route, or ends the search if none could do better.
    fn widen(&mut self) -> Option<Outcome<DVec2>> {
        if self.round < LAST_ROUND {
            self.round += 1;
        } else if self.chart.is_simplified && self.request.limit.is_infinite() {
            self.coarseness = if self.coarseness > 1e-3 { self.coarseness / 16.0 } else { 0.0 };
            (self.chart, self.has_sought_ring) = (Chart::default(), false);
        } else {
            return Some(Outcome::NotFound);
        }
        self.stage = Stage::Charting;
        None
    }
}
