//! Coming near a target that is covered. The band has no path then, so the traveller keeps a route of its own, to a
//! free place beside whatever covers the target.

use super::planner::compass;
use crate::band::SLICE;
use crate::geometry::{max, min, polyline_length};
use crate::queue::Queue;
use crate::route::{Outcome, Request, Search};
use crate::scene::Survey;
use crate::space::Space;

/// The steps between looks at whether the route will still do, and after a search that has failed.
const LOOK_EVERY: u32 = 10;
const RETRY_AFTER: u32 = 30;
/// The work allowed for a search. It is spread over steps, during which the traveller waits.
const SEARCH_WORK: u64 = 6_000_000;
/// In choosing a place, the distance from the traveller counts this much beside that from the target.
const NEAR_SIDE: f64 = 0.5;
/// A route is kept until another place is nearer to the target by this share of what is left of it.
const HYSTERESIS: f64 = 0.25;

#[derive(Clone, Debug)]
pub struct Approach<V: Space> {
    /// From the traveller to the place, or empty.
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
    /// Does a step's share of keeping the route true. The place is `berth` from the cover, where there is room.
    pub fn advance(&mut self, survey: &mut Survey<'_, V>, from: V, target: V, berth: f64) {
        self.wait = self.wait.saturating_sub(1);
        self.begin_at(survey, from);
        if self.wait == 0 && self.search.is_none() {
            self.wait = LOOK_EVERY;
            self.look(survey, from, target, berth);
        }
        let Some(outcome) = self.search.as_mut().and_then(|search| search.advance(survey, SLICE)) else {
            return;
        };
        self.search = None;
        if let Outcome::Found(route) = outcome {
            self.route = route;
            self.begin_at(survey, from);
        } else {
            (self.failures, self.wait) = (self.failures.wrapping_add(1), RETRY_AFTER);
        }
    }

    /// Makes `from` the first point of the route, and drops the corners that it can see past.
    fn begin_at(&mut self, survey: &mut Survey<'_, V>, from: V) {
        if let [first, _, later @ ..] = &mut self.route[..] {
            *first = from;
            let passed = later.iter().take_while(|&&corner| survey.is_clear(from, corner)).count();
            self.route.drain(1..1 + passed);
        }
    }

    fn look(&mut self, survey: &mut Survey<'_, V>, from: V, target: V, berth: f64) {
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
            self.search =
                Some(Box::new(Search::new(Request { budget: SEARCH_WORK, ..Request::any(from, place) })));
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
