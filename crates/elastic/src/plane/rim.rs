//! Where other pieces block the rim of a disc.
//!
//! Both ends of an arc are known to be clear, so the arc is blocked exactly if it holds the whole of a blocked stretch.
//! One normal from each such stretch is therefore enough, and testing an arc needs no search.

use super::chart::Chart;
use super::disc::{Arc, Disc};
use crate::geometry::{Bounds, Segment, Vector};
use crate::scene::Probe;
use glam::DVec2;

/// How far past an edge's own direction tangents are still tried, in radians, to allow for rounding.
const SLACK: f64 = 1e-6;

#[derive(Clone, Debug, Default)]
pub struct Rim {
    /// At least one normal in each blocked stretch.
    stops: Vec<DVec2>,
    /// The directions of the edges, as wide as the disc, that leave its centre.
    edges: Vec<DVec2>,
}

impl Rim {
    /// The rim of the disc at `corner`, or `None` if an earlier corner has the same disc, as where walls meet.
    pub fn new(chart: &Chart, corner: usize, disc: &Disc, margin: f64, work: &mut u64) -> Option<Self> {
        let (&Disc { center, radius, .. }, mut rim) = (disc, Self::default());
        let twin = chart.find(&Probe::Near(Bounds::around(center, center)), radius, work, |index| {
            let piece = &chart.pieces[index];
            if (piece.radius + margin - radius).abs() < margin / 2.0 {
                for (other, end, far) in [(2 * index, piece.a, piece.b), (2 * index + 1, piece.b, piece.a)] {
                    if end != center {
                        continue;
                    }
                    if other < corner && Disc::at_corner(&chart.pieces, other, margin).is_some() {
                        return true;
                    }
                    rim.edges.extend((far - end).unit());
                }
            }
            rim.add_stops(disc, &Segment::new(piece.a - center, piece.b - center), piece.radius);
            false
        });
        let axes = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
        rim.stops.extend(axes.into_iter().filter(|&normal| !chart.in_room(disc.at(normal))));
        twin.is_none().then_some(rim)
    }

    /// The rim comes nearest to a core where it crosses it, or faces its nearest point or one of its ends.
    fn add_stops(&mut self, disc: &Disc, core: &Segment<DVec2>, reach: f64) {
        let nearest = core.offset_from(DVec2::ZERO);
        if nearest.norm() > disc.radius + reach {
            return;
        }
        for normal in [nearest, core.at(0.0), core.at(1.0)].into_iter().filter_map(Vector::unit) {
            if core.offset_from(normal * disc.radius).square() <= reach * reach
                && self.stops.last() != Some(&normal)
            {
                self.stops.push(normal);
            }
        }
        let foot = -core.from.dot(core.along) * core.inverse_square;
        let half_square = (disc.radius * disc.radius - core.at(foot).square()) * core.inverse_square;
        if half_square > 0.0 {
            let crossings = [foot - half_square.sqrt(), foot + half_square.sqrt()];
            let on_core = crossings.into_iter().filter(|t| (0.0..=1.0).contains(t));
            self.stops.extend(on_core.filter_map(|t| core.at(t).unit()));
        }
    }

    pub fn is_clear(&self, arc: Arc) -> bool {
        let end = arc.quarters();
        self.stops.iter().all(|&stop| Arc { to: stop, ..arc }.quarters() >= end)
    }

    /// The arc along which a shortest route that arrives at the normal `from` may leave. There is none if the route only
    /// grazes the disc, since whatever it could reach was in sight before.
    pub fn exits(&self, from: DVec2, spin: f64) -> Option<Arc> {
        // On a clear rim, the other way round is shorter than more than half a turn.
        let half_turn = self.stops.is_empty().then_some(-from);
        // Beyond the tangent that runs along an edge, tangents run into that edge.
        let along_edges = self.edges.iter().map(|edge| edge.perp() * -spin);
        if along_edges.clone().any(|normal| normal.distance_squared(from) < 1e-22) {
            return None;
        }
        let limits = along_edges.chain(half_turn).map(|normal| normal + normal.perp() * (spin * SLACK));
        let arcs = limits.chain(self.stops.iter().copied()).map(|to| Arc { from, to, spin });
        arcs.min_by(|a, b| a.quarters().total_cmp(&b.quarters()))
    }
}
