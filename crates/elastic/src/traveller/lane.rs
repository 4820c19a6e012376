//! The stretch of a traveller's way that is just ahead of it, bent away from the obstacles that it grazes.
//!
//! An obstacle that starts from rest has moved for a step before the traveller can see it move. A taut band lies on
//! the obstacles, so the traveller keeps its own distance: a copy of the stretch is relaxed under a short, stiff
//! repulsion. That leads round corners, and through the middle of a gap that has no room to spare.

use super::forecast::Sighting;
use crate::geometry::{max, min, polyline_length};
use crate::scene::{Scene, Survey};
use crate::space::Space;
use crate::strand::{Strand, Tuning};

/// How far obstacles push, in steps of the traveller at its top speed, and of the fastest obstacle that it has in sight.
const RANGE_STEPS: [f64; 2] = [2.5, 2.0];
/// With this repulsion, the lane passes the sharpest corner at 0.57 of that range.
const STRENGTH: f64 = 4.0;
/// The length of the stretch, in ranges. The range shrinks where less of the way is left, so that the traveller arrives.
const RANGES: f64 = 4.0;
/// Each relaxation widens a small gap by about half. The points are spaced anew for each round of them,
/// and the rounds end once the gaps stop growing.
const MOST_ROUNDS: u32 = 16;
const RELAXATIONS: u32 = 4;
/// Points are crowded if they are nearer to each other than this share of the range.
const CROWDED: f64 = 0.15;

/// How far obstacles push. The lane then keeps out of the margin that a forecast gives to those that have moved.
pub fn range(top_speed: f64, sightings: &[Sighting]) -> f64 {
    let fastest = sightings.iter().fold(0.0, |fastest, sighting| max(fastest, sighting.speed));
    RANGE_STEPS[0] * top_speed + RANGE_STEPS[1] * min(fastest, top_speed)
}

/// `way`, with its first stretch bent. There is none if that is clear enough as it is, or cannot be bent.
pub fn keep_off<V: Space>(scene: &mut Scene<V>, way: &[V], range: f64, top_speed: f64) -> Option<Vec<V>> {
    let (mut stretch, mut left) = (vec![*way.first()?], RANGES * range);
    let mut rest = &way[1..];
    while let [next, beyond @ ..] = rest {
        let last = stretch[stretch.len() - 1];
        let (distance, direction) = (*next - last).polar();
        if distance > left {
            stretch.push(last + direction * left);
            break;
        }
        stretch.push(*next);
        (left, rest) = (left - distance, beyond);
    }
    let length = polyline_length(&stretch);
    let (radius, mut survey) = (min(range, length / RANGES), scene.survey());
    let is_resolved = radius > max(1e-9 * way[0].magnitude(), 1e-30);
    if length <= top_speed
        || !is_resolved
        || stretch.windows(2).all(|p| survey.gap(p[0], p[1], radius) >= radius)
    {
        return None;
    }
    let tuning =
        Tuning { scale: length, radius, strength: STRENGTH, density: 0.0, damping: 1.0, min_particles: 2 };
    let mut tightness = f64::INFINITY;
    for _ in 0..MOST_ROUNDS {
        thin(&mut scene.survey(), &mut stretch, CROWDED * radius);
        let mut strand = Strand::new(stretch, tuning);
        strand.fill();
        strand.relax(scene, RELAXATIONS);
        stretch = strand.measure(scene).then_some(strand.points)?;
        let (mut survey, inner) = (scene.survey(), &stretch[1..stretch.len() - 1]);
        let now =
            inner.windows(2).map(|p| 1.0 / survey.gap(p[0], p[1], radius)).sum::<f64>() / inner.len() as f64;
        if now > 0.9 * std::mem::replace(&mut tightness, now) {
            break;
        }
    }
    Some([&stretch, rest].concat())
}

/// Drops the points that crowd on the one before or double back, where that keeps half of the gap to the obstacles. A
/// band has many at a corner, and they would hold the lane there.
fn thin<V: Space>(survey: &mut Survey<'_, V>, points: &mut Vec<V>, spacing: f64) {
    let mut kept = 0;
    for next in 1..points.len() {
        let (last, point) = (points[kept], points[next]);
        let is_tangled =
            |&&beyond: &&V| (point - last).norm() < spacing || (point - last).dot(beyond - point) < 0.0;
        let is_spare = points.get(next + 1).filter(is_tangled).is_some_and(|&beyond| {
            let wanted = 0.5 * min(survey.gap(last, point, spacing), survey.gap(point, beyond, spacing));
            wanted > 0.0 && survey.gap(last, beyond, wanted) >= wanted
        });
        if !is_spare {
            kept += 1;
            points[kept] = point;
        }
    }
    points.truncate(kept + 1);
}
