//! Keeping a band clear after changes, and deciding when it takes another way.

use super::{Band, Rest, Status};
use crate::MAX_PARTICLES;
use crate::geometry::{max, polyline_length};
use crate::space::Space;
use crate::strand::Strand;
use std::ops::Range;

/// While things move, the band changes sides only if its way is this many times as long as another.
const MOVING_HYSTERESIS: f64 = 1.05;
/// Once they have stopped it cannot flip back, so a smaller gain will do.
const RESTING_HYSTERESIS: f64 = 1.02;
const TAUT_RESTING_HYSTERESIS: f64 = 1.007;
/// Steps between looks for a shorter way while things move. Costly looks are spaced farther apart.
const REVIEW_EVERY: Range<u64> = 30..120;
const WORK_PER_STEP: u64 = 10;
/// An end that jumps by this share of the band's length gets a fresh route.
const JUMP: f64 = 0.25;
/// Clear particles on each side of a cut that a detour may replace.
const DETOUR_MARGIN: usize = 3;
/// The longest detour, as a multiple of the stretch that it replaces.
const DETOUR_LIMIT: f64 = 1.5;
/// The most steps spent on pulling a copy of the band taut, to compare its way with another.
const PULL_STEPS: u32 = 96;

/// When the band next looks for a shorter way.
#[derive(Clone, Copy, Debug, Default)]
pub struct Review {
    /// Whether anything has changed since the route was found, or last reviewed at rest.
    is_wanted: bool,
    /// Steps until the next look while things move.
    wait: u64,
}

impl<V: Space> Band<V> {
    /// Brings the path and the status up to date with the changes since the last call.
    pub(super) fn catch_up(&mut self) {
        let travel = self.scene.take_travel();
        let is_behind = std::mem::take(&mut self.is_behind);
        if travel == 0.0 && !is_behind {
            return;
        }
        (self.rest, self.review.is_wanted) = (Rest::default(), true);
        let [first, .., last] = self.strand.points[..] else { return self.reroute() };
        let jump = max((self.start - first).square(), (self.target - last).square()).sqrt();
        // If the ends are outside all solids and no link touches a surface, the whole path is outside.
        let is_lost = |end: V| !self.scene.in_room(end) || self.scene.encloses(end);
        if jump > JUMP * self.strand.tuning.scale || is_lost(self.start) || is_lost(self.target) {
            return self.reroute();
        }
        self.status = Status::Settling;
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

    /// Clears a strand that touches something, with as little change as will do.
    pub(super) fn mend(&mut self) {
        let Some(cut) = self.strand.shove(&mut self.scene) else { return };
        let points = &self.strand.points;
        let (first, last) =
            (cut.start.saturating_sub(DETOUR_MARGIN), (cut.end + DETOUR_MARGIN).min(points.len() - 1));
        let (from, to, limit) =
            (points[first], points[last], DETOUR_LIMIT * polyline_length(&points[first..=last]));
        let mut survey = self.scene.survey();
        if survey.is_free(from)
            && survey.is_free(to)
            && let Some(detour) = survey.route(from, to, limit)
            && points.len() + detour.len() <= MAX_PARTICLES
        {
            self.strand.splice(first + 1..last, &detour[1..detour.len() - 1]);
            self.strand.fill();
            if self.strand.measure(&mut self.scene) {
                return;
            }
        }
        self.reroute();
    }

    fn reroute(&mut self) {
        let mut survey = self.scene.survey();
        let failure = if !survey.is_free(self.start) {
            Status::StartBlocked
        } else if !survey.is_free(self.target) {
            Status::TargetBlocked
        } else {
            let route = survey.route(self.start, self.target, f64::INFINITY);
            if let Some(strand) = route.and_then(|route| self.lay(route)) {
                self.review = Review { is_wanted: V::AXES == 3, wait: REVIEW_EVERY.start };
                (self.strand, self.status) = (strand, Status::Settling);
                self.rest.resume();
                return;
            }
            Status::NoPath
        };
        (self.strand, self.status) = (Strand::new(vec![], self.strand.tuning), failure);
    }

    /// A strand along a route, if it is clear by the same test that every step applies.
    fn lay(&mut self, route: Vec<V>) -> Option<Strand<V>> {
        let tuning = self.settings.tuning(&mut self.scene, self.start, self.target, polyline_length(&route));
        let mut strand = Strand::new(route, tuning);
        strand.fill();
        strand.shove(&mut self.scene).is_none().then_some(strand)
    }

    pub(super) fn review_if_due(&mut self) {
        self.review.wait = self.review.wait.saturating_sub(1);
        if !self.review.is_wanted {
            return;
        }
        if self.rest.is_reached() || !self.rest.is_early() {
            self.review.is_wanted = false;
            let is_taut = self.strand.tuning.strength == 0.0;
            self.review(if is_taut { TAUT_RESTING_HYSTERESIS } else { RESTING_HYSTERESIS });
        } else if self.review.wait == 0 && u64::from(self.rest.steps) <= REVIEW_EVERY.start {
            self.review(MOVING_HYSTERESIS);
        }
    }

    /// Takes another way if the present one is over `hysteresis` times as long.
    ///
    /// Repulsion lengthens the band but not a route, so what is compared is a copy of the band pulled taut.
    fn review(&mut self, hysteresis: f64) {
        self.review.wait = REVIEW_EVERY.start;
        let unbeatable = hysteresis * (self.target - self.start).norm();
        if self.strand.length() <= unbeatable {
            return;
        }
        let mut taut = self.strand.clone();
        taut.stiffen();
        let length = taut.pull(&mut self.scene, 3, unbeatable);
        // A route in 3D keeps to a lattice, so it may be worth having even if it looks longer.
        let allowance = if V::AXES == 3 && hysteresis < MOVING_HYSTERESIS { 1.05 } else { 1.0 };
        let mut survey = self.scene.survey();
        let route = survey.route(self.start, self.target, allowance * length / hysteresis);
        self.review.wait = (survey.work / WORK_PER_STEP).clamp(REVIEW_EVERY.start, REVIEW_EVERY.end);
        let Some(route) = route else { return };
        let mut goal = hysteresis * polyline_length(&route);
        if allowance > 1.0 {
            let mut rival = Strand::new(route.clone(), taut.tuning);
            rival.fill();
            goal = hysteresis * rival.pull(&mut self.scene, PULL_STEPS, 0.0);
        }
        // A band that is meant to be taut is judged as it lies, in case it has snagged.
        let has_snagged =
            self.strand.tuning.strength == 0.0 && !self.review.is_wanted && self.strand.length() > goal;
        if (has_snagged || taut.pull(&mut self.scene, PULL_STEPS, goal) > goal)
            && let Some(strand) = self.lay(route)
        {
            self.strand = strand;
            self.rest.resume();
        }
    }
}
