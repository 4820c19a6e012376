//! Clearing a strand that obstacles have run into, with as little change as will do.

use crate::MAX_PARTICLES;
use crate::geometry::polyline_length;
use crate::route::{self, Outcome, Request};
use crate::scene::Scene;
use crate::space::Space;
use crate::strand::Strand;

/// The particles on each side of a cut that a detour may replace at first. After each failure it is this many times more.
const MARGIN: usize = 3;
/// The longest detour, as a multiple of the stretch that it replaces.
const DETOUR_LIMIT: f64 = 1.5;
/// The work allowed for all the detours of one repair.
const WORK: u64 = 300_000;

/// Shoves the strand clear, and leads it round what that cannot clear. Returns whether it has succeeded.
pub fn repair<V: Space>(strand: &mut Strand<V>, scene: &mut Scene<V>) -> bool {
    if strand.shove(scene) {
        return true;
    }
    // Cuts are taken from the last, so that a splice leaves the indices of the others as they are.
    let (mut cuts, mut survey) = (strand.cut_links(), scene.survey());
    let mut margin = MARGIN;
    while let Some(&cut) = cuts.last() {
        let (points, end) = (&strand.points, strand.points.len() - 1);
        let first = (1..=cut.saturating_sub(margin)).rfind(|&i| survey.is_free(points[i])).unwrap_or(0);
        let last = (cut + 1 + margin).min(end);
        let limit = DETOUR_LIMIT * polyline_length(&points[first..=last]);
        let request = Request::shorter(points[first], points[last], limit, WORK.saturating_sub(survey.work));
        match route::find(&mut survey, request) {
            Outcome::Found(detour) if points.len() + detour.len() <= MAX_PARTICLES => {
                strand.splice(first + 1..last, &detour[1..detour.len() - 1]);
                cuts.truncate(cuts.partition_point(|&link| link < first));
                margin = MARGIN;
            }
            _ if (first, last) == (0, end) || survey.work >= WORK => return false,
            _ => margin *= MARGIN,
        }
    }
    strand.fill();
    strand.shove(scene)
}
