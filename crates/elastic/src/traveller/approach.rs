//! Coming near a target that is covered or walled off. The band has no path then, so the traveller keeps a route of its
//! own, and follows that as far as it is clear.
//!
//! To a covered target, the route ends at a free place beside the cover. To one that is walled off, it is the band's last
//! path or else the straight line, and searches lead it round one blocker after another. So a traveller waits at a shut
//! door, and gets through several that are never all open at once.

use super::planner::compass;
use crate::band::SLICE;
use crate::geometry::{Segment, max, min, point_along, polyline_length};
use crate::queue::Queue;
use crate::route::{Outcome, Request, Search};
use crate::scene::Survey;
use crate::space::Space;

/// The steps between looks at whether the route will still do, and after a search that has failed.
const LOOK_EVERY: u32 = 10;
const RETRY_AFTER: u32 = 30;
/// The steps without a search after all have failed, unless something nearby moves. A far door may open meanwhile.
const REST: u32 = 120;
/// A traveller that is this many berths from the start of its route was put there, and the route no longer applies.
const DISPLACED: f64 = 4.0;
/// The work allowed for a search. It is spread over steps, during which the traveller waits.
const SEARCH_WORK: u64 = 6_000_000;
/// In choosing a place, the distance from the traveller counts this much beside that from the target.
const NEAR_SIDE: f64 = 0.5;
/// A route is kept until another place is nearer to the target by this share of what is left of it.
const HYSTERESIS: f64 = 0.25;
/// Of the free stretches of a route beyond its first blocker, this many are tried.
const STRETCHES: usize = 3;

#[derive(Clone, Debug)]
pub struct Approach<V: Space> {
    /// From the traveller on, or empty. Obstacles may lie across it.
    pub route: Vec<V>,
    pub search: Option<Box<V::Search>>,
    /// Steps until the next look.
    pub wait: u32,
    /// The searches that have failed. After each, it tries the next best place.
    pub failures: u32,
}

impl<V: Space> Default for Approach<V> {
    fn default() -> Self {
        Self { route: vec![], search: None, wait: 0, failures: 0 }
    }
}

impl<V: Space> Approach<V> {
    /// Starts afresh from the band's path, in case that is lost in the next step.
    pub fn remember(&mut self, path: &[V]) {
        path.clone_into(&mut self.route);
        (self.search, self.wait, self.failures) = (None, 0, 0);
    }

    /// Does a step's share of the work for a covered target. The place is `berth` from the cover, where there is room.
    pub fn near_cover(&mut self, survey: &mut Survey<'_, V>, from: V, target: V, berth: f64) {
        self.begin_at(survey, from);
        self.lead_on(survey, berth);
        if self.is_look_due() {
            self.look_beside(survey, from, target, berth);
        }
        self.advance_search(survey, from);
    }

    /// Does a step's share of the work for a target that is walled off. Searches that have failed are made again after a
    /// rest, or sooner if the traveller moves or something near it `is_moving`.
    pub fn near_wall(
        &mut self,
        survey: &mut Survey<'_, V>,
        [from, target]: [V; 2],
        berth: f64,
        is_moving: bool,
    ) {
        match &mut self.route[..] {
            [first, .., end]
                if (*first - from).norm() <= DISPLACED * berth
                    && (*end - target).norm() <= HYSTERESIS * (target - from).norm() =>
            {
                *end = target;
            }
            _ => self.remember(&[from, target]),
        }
        let has_moved = self.route[0] != from;
        if has_moved {
            self.failures = 0;
        }
        if has_moved || is_moving {
            self.wait = self.wait.min(RETRY_AFTER);
        }
        self.begin_at(survey, from);
        self.lead_on(survey, berth);
        if self.is_look_due() {
            let (places, tried) = (self.places_ahead(survey, berth), self.failures as usize);
            if tried >= places.len().max(1) && !is_moving {
                (self.failures, self.wait) = (0, REST);
            } else if let Some(&place) = places.get(tried % places.len().max(1)) {
                self.search_for(from, place);
            }
        }
        if self.advance_search(survey, from) {
            self.failures = 0;
        }
    }

    /// The route up to `berth` before its first blocker. It is empty if there is none of it to follow.
    pub fn clear_part(&self, survey: &mut Survey<'_, V>, berth: f64) -> Vec<V> {
        let Some(blocked_at) = self.blocked_at(survey) else { return self.route.clone() };
        if blocked_at < 1.1 * berth {
            return vec![];
        }
        let mut left = blocked_at - berth;
        let is_begun = |leg: &&[V]| {
            let is_begun = left > 0.0;
            left -= (leg[1] - leg[0]).norm();
            is_begun
        };
        let corners = self.route.windows(2).take_while(is_begun).map(|leg| leg[0]);
        corners.chain([point_along(&self.route, blocked_at - berth)]).collect()
    }

    /// How far along the route its first blocker lies, if it has one.
    fn blocked_at(&self, survey: &mut Survey<'_, V>) -> Option<f64> {
        let index = self.route.windows(2).position(|leg| !survey.is_clear(leg[0], leg[1]))?;
        let leg = Segment::new(self.route[index], self.route[index + 1]);
        let share = (1..=20).map(|halvings| 1.0 / f64::from(1 << halvings)).fold(0.0, |clear, more| {
            if survey.is_clear(leg.from, leg.at(clear + more)) { clear + more } else { clear }
        });
        Some(polyline_length(&self.route[..=index]) + share * leg.along.norm())
    }

    /// A place in each of the first free stretches of the route beyond its first blocker. The band itself seeks the target.
    fn places_ahead(&self, survey: &mut Survey<'_, V>, berth: f64) -> Vec<V> {
        let Some(blocked_at) = self.blocked_at(survey) else { return vec![] };
        let (left, target) = (polyline_length(&self.route) - blocked_at, self.route[self.route.len() - 1]);
        let distances = std::iter::successors(Some(max(berth, 1e-3 * left)), |distance| Some(1.5 * distance));
        let mut places = vec![];
        for distance in distances.take_while(|&distance| distance < left) {
            let place = point_along(&self.route, blocked_at + distance);
            let is_known =
                places.last().into_iter().chain([&target]).any(|&known| survey.is_clear(known, place));
            if places.len() < STRETCHES && !is_known && survey.is_free(place) {
                places.push(place);
            }
        }
        places
    }

    fn is_look_due(&mut self) -> bool {
        self.wait = self.wait.saturating_sub(1);
        let is_due = self.wait == 0 && self.search.is_none();
        if is_due {
            self.wait = LOOK_EVERY;
        }
        is_due
    }

    fn search_for(&mut self, from: V, place: V) {
        self.search =
            Some(Box::new(Search::new(Request { budget: SEARCH_WORK, ..Request::any(from, place) })));
    }

    /// Returns whether the search has found a way. That replaces the route up to the leg on which it ends.
    fn advance_search(&mut self, survey: &mut Survey<'_, V>, from: V) -> bool {
        let Some(outcome) = self.search.as_mut().and_then(|search| search.advance(survey, SLICE)) else {
            return false;
        };
        self.search = None;
        let Outcome::Found(way) = outcome else {
            (self.failures, self.wait) = (self.failures.wrapping_add(1), RETRY_AFTER);
            return false;
        };
        let distance = |leg: usize| {
            Segment::new(self.route[leg - 1], self.route[leg]).offset_from(way[way.len() - 1]).square()
        };
        let leg = (1..self.route.len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        self.route.splice(..leg.unwrap_or(0), way);
        self.begin_at(survey, from);
        true
    }

    /// Makes `from` the first point of the route, and drops the corners that it can see past.
    fn begin_at(&mut self, survey: &mut Survey<'_, V>, from: V) {
        if let [first, _, later @ ..] = &mut self.route[..] {
            *first = from;
            let passed = later.iter().take_while(|&&corner| survey.is_clear(from, corner)).count();
            self.route.drain(1..1 + passed);
        }
    }

    /// Slides the first corner along the next leg once the traveller is near that. The end of the leg may stay out of
    /// sight, and a traveller that had passed the corner would then turn back to it.
    fn lead_on(&mut self, survey: &mut Survey<'_, V>, berth: f64) {
        let [from, corner, next, ..] = self.route[..] else { return };
        let offset = Segment::new(corner, next).offset_from(from);
        if offset.norm() < berth {
            let (left, direction) = (next - from - offset).polar();
            let places = [min(berth, 0.5 * left), 0.0].map(|lead| from + offset + direction * lead);
            self.route[1] = places.into_iter().find(|&place| survey.is_clear(from, place)).unwrap_or(corner);
        }
    }

    fn look_beside(&mut self, survey: &mut Survey<'_, V>, from: V, target: V, berth: f64) {
        let places = places_beside(survey, from, target, berth);
        let Some(&place) = places.get(self.failures as usize % places.len().max(1)) else { return };
        if let (Some(&next), Some(&end)) = (self.route.get(1), self.route.last()) {
            let gain = (end - target).norm() - (place - target).norm();
            let is_near = gain <= max(berth, HYSTERESIS * polyline_length(&self.route));
            if is_near && survey.is_free(end) && survey.is_clear(from, next) {
                return;
            }
        }
        self.route.clear();
        if survey.is_clear(from, place) {
            self.route = vec![from, place];
        } else {
            self.search_for(from, place);
        }
    }
}

/// The first free place in each of several directions from `target`, and no farther from it than `from`, best first.
fn places_beside<V: Space>(survey: &mut Survey<'_, V>, from: V, target: V, berth: f64) -> Vec<V> {
    let (scene, (farthest, back)) = (survey.scene, (from - target).polar());
    let (mut places, mut order) = (vec![], Queue::default());
    for direction in [back].into_iter().chain(compass()) {
        let at = |distance: f64| scene.confined(target + direction * distance);
        let grow = |&distance: &f64| (distance < farthest).then(|| min(1.5 * distance, farthest));
        let mut distances =
            std::iter::successors(Some(min(max(berth, 1e-3 * farthest), farthest)), grow).take(20);
        let Some(mut free) = distances.find(|&distance| survey.is_free(at(distance))) else { continue };
        let mut covered = free / 1.5;
        for _ in 0..6 {
            let middle = covered.midpoint(free);
            *(if survey.is_free(at(middle)) { &mut free } else { &mut covered }) = middle;
        }
        let place =
            Some(at(free + berth)).filter(|&place| survey.is_clear(at(free), place)).unwrap_or(at(free));
        order.push((place - target).norm() + NEAR_SIDE * (place - from).norm(), places.len());
        places.push(place);
    }
    std::iter::from_fn(|| order.pop()).map(|index| places[index]).collect()
}
