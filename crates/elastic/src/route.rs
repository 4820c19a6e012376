//! What a band asks of a route finder. A search counts its work and can be resumed, so it can be spread over steps.

use crate::scene::Survey;
use crate::space::Space;
use std::fmt::Debug;

/// The largest budget of a search, which takes several seconds.
pub const MAX_BUDGET: u64 = 300_000_000;

/// A question for a route finder. Both ends are free.
#[derive(Clone, Copy, Debug)]
pub struct Request<V> {
    pub from: V,
    pub to: V,
    /// Only a shorter route is of use. If this is finite, a failure needs no explanation.
    pub limit: f64,
    /// The work after which the search gives up, in the unit of [`Survey::work`].
    pub budget: u64,
    /// The work that an inexact search may spend on improving the first route that it finds.
    pub refinement: u64,
}

impl<V> Request<V> {
    /// A request for any route at all, with the largest budget.
    pub fn any(from: V, to: V) -> Self {
        Self { from, to, limit: f64::INFINITY, budget: MAX_BUDGET, refinement: 0 }
    }

    /// A request for a route that the caller can do without.
    pub fn shorter(from: V, to: V, limit: f64, budget: u64) -> Self {
        Self { from, to, limit, budget, refinement: 0 }
    }
}

/// How a search has ended.
pub enum Outcome<V: Space> {
    /// A polyline from the start to the target. It is clear unless something has moved during the search.
    Found(Vec<V>),
    /// There is no route, for as long as this barrier holds.
    Blocked(V::Barrier),
    /// No route was found, and nothing is known about why.
    NotFound,
}

/// A search in progress.
pub trait Search<V: Space>: Clone + Debug + Send + Sync {
    fn new(request: Request<V>) -> Self;
    /// Works until it ends, or returns `None` soon after [`Survey::work`] reaches `pause`.
    fn advance(&mut self, survey: &mut Survey<'_, V>, pause: u64) -> Option<Outcome<V>>;
}

/// What stopped a search. Checking that it still stands is far cheaper than searching again.
pub trait Barrier<V: Space>: Clone + Debug + Send + Sync {
    /// False if a way between these free points may have opened since the last call.
    fn holds(&mut self, survey: &mut Survey<'_, V>, from: V, to: V) -> bool;
    /// Whether it proves that there is no route. If not, there is none that the search can resolve.
    fn is_proof(&self) -> bool;
}

/// Runs a whole search at once.
pub fn find<V: Space>(survey: &mut Survey<'_, V>, request: Request<V>) -> Outcome<V> {
    if (request.to - request.from).norm() >= request.limit {
        Outcome::NotFound
    } else if survey.is_clear(request.from, request.to) {
        Outcome::Found(vec![request.from, request.to])
    } else {
        V::Search::new(request).advance(survey, u64::MAX).unwrap_or(Outcome::NotFound)
    }
}
