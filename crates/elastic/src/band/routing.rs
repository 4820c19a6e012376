//! Keeping a band's status and path true after changes.

use super::repair::repair;
use super::review::SLICE;
use super::{Band, Rest, Status};
use crate::geometry::{max, polyline_length};
use crate::route::{self, Barrier, Outcome, Request, Search};
use crate::space::Space;
use crate::strand::{MAX_POINTS, Strand};

/// An end that jumps by this share of the band's length gets a fresh route.
const JUMP: f64 = 0.25;
/// The work allowed for improving a route in 3D after the first that is found.
pub const REFINING_WORK: u64 = 1_000_000;

/// Why the last search found no route.
#[derive(Clone, Debug)]
pub enum Obstruction<V: Space> {
    /// There is no need to search while this holds.
    Barrier(V::Barrier),
    /// The search gave up. The next could take as long, so it is spread over steps.
    Unknown,
    /// That next search, and whether anything has changed since it began.
    Retrying { search: V::Search, is_outdated: bool },
}

impl<V: Space> Band<V> {
    /// With [`Status::NoPath`], whether the search ran out of budget or resolution, so that a way may exist all the
    /// same. If not, it is proven that there is none.
    pub fn gave_up(&mut self) -> bool {
        self.status() == Status::NoPath
            && !matches!(self.obstruction.as_deref(), Some(Obstruction::Barrier(barrier)) if barrier.is_proof())
    }

    /// Brings the path and the status up to date with the changes since the last call.
    pub(super) fn catch_up(&mut self) {
        let travel = self.scene.take_travel();
        let is_behind = std::mem::take(&mut self.is_behind);
        if travel == 0.0 && !is_behind {
            return;
        }
        self.rest = Rest::default();
        let [first, .., last] = self.strand.points[..] else {
            let is_fresh = std::mem::take(&mut self.is_fresh);
            return self.reroute(if is_fresh { REFINING_WORK } else { 0 });
        };
        let jump = max((self.start - first).square(), (self.target - last).square()).sqrt();
        // If the ends are outside all solids and no link touches a surface, the whole path is outside.
        let is_lost = |end: V| !self.scene.in_room(end) || self.scene.encloses(end);
        if jump > JUMP * self.strand.tuning.scale || is_lost(self.start) || is_lost(self.target) {
            return self.reroute(REFINING_WORK);
        }
        self.status = Status::Settling;
        self.review.note_change(travel, jump);
        self.strand.obstacles_moved(travel);
        if is_behind {
            self.strand.move_ends(self.start, self.target);
            self.strand.fill();
        }
        if travel.is_infinite() {
            self.retune();
        }
        if !self.strand.measure(&mut self.scene) {
            self.mend();
        }
    }

    /// Clears a strand that touches something.
    pub(super) fn mend(&mut self) {
        let is_end_cut = self.strand.cuts_an_end() && self.blocked_end().is_some();
        if is_end_cut || !repair(&mut self.strand, &mut self.scene) {
            self.reroute(0);
        }
    }

    fn blocked_end(&mut self) -> Option<Status> {
        let mut survey = self.scene.survey();
        let ends = [(self.start, Status::StartBlocked), (self.target, Status::TargetBlocked)];
        ends.into_iter().find(|&(end, _)| !survey.is_free(end)).map(|(_, status)| status)
    }

    /// Drops the path, and finds another if there can be one.
    fn reroute(&mut self, refinement: u64) {
        self.strand = Strand::new(vec![], self.strand.tuning);
        self.review = Default::default();
        self.status = self.blocked_end().unwrap_or(Status::NoPath);
        if self.status != Status::NoPath {
            return;
        }
        let (mut survey, (from, to)) = (self.scene.survey(), (self.start, self.target));
        let request = Request { refinement, ..Request::any(from, to) };
        let mut obstruction = self.obstruction.as_deref_mut().filter(|_| !survey.is_clear(from, to));
        if let Some(Obstruction::Barrier(barrier)) = &mut obstruction
            && barrier.holds(&mut survey, from, to)
        {
            return;
        }
        match obstruction {
            Some(Obstruction::Retrying { is_outdated, .. }) => {
                *is_outdated = true;
                return;
            }
            Some(obstruction @ Obstruction::Unknown) => {
                *obstruction = Obstruction::Retrying { search: Search::new(request), is_outdated: false };
                self.retry();
                return;
            }
            Some(Obstruction::Barrier(_)) | None => {}
        }
        let outcome = route::find(&mut survey, request);
        self.conclude(outcome, refinement);
    }

    /// Does a step's share of a search that follows one that gave up. Returns false if there is none.
    pub(super) fn retry(&mut self) -> bool {
        let Some(Obstruction::Retrying { search, is_outdated }) = self.obstruction.as_deref_mut() else {
            return false;
        };
        let (outcome, is_outdated) = (search.advance(&mut self.scene.survey(), SLICE), *is_outdated);
        match outcome {
            None => return true,
            // A barrier that was found among moving obstacles may never have stood all at once.
            Some(Outcome::Blocked(_)) if is_outdated => self.conclude(Outcome::NotFound, 0),
            Some(outcome) => self.conclude(outcome, 0),
        }
        if is_outdated && self.status == Status::NoPath {
            let search = Search::new(Request::any(self.start, self.target));
            self.obstruction = Some(Box::new(Obstruction::Retrying { search, is_outdated: false }));
        }
        true
    }

    fn conclude(&mut self, outcome: Outcome<V>, refinement: u64) {
        let obstruction = match outcome {
            Outcome::Found(route) => match self.lay(route) {
                Some(strand) => {
                    (self.strand, self.status, self.obstruction) = (strand, Status::Settling, None);
                    self.review.note_route(V::AXES == 2, refinement > 0);
                    return self.rest.resume();
                }
                None => Obstruction::Unknown,
            },
            Outcome::Blocked(barrier) => Obstruction::Barrier(barrier),
            Outcome::NotFound => Obstruction::Unknown,
        };
        self.obstruction = Some(Box::new(obstruction));
    }

    /// A clear strand along a route. The ends and the obstacles may have moved since the search for it began.
    pub(super) fn lay(&mut self, route: Vec<V>) -> Option<Strand<V>> {
        let tuning = self.settings.tuning(&mut self.scene, self.start, self.target, polyline_length(&route));
        let mut strand = Strand::new(route, tuning);
        for point in &mut strand.points {
            *point = self.scene.confined(*point);
        }
        strand.move_ends(self.start, self.target);
        strand.fill();
        (strand.points.len() <= MAX_POINTS && repair(&mut strand, &mut self.scene)).then_some(strand)
    }
}
