//! Where any polyline runs through a band's obstacles.

use super::Band;
use crate::geometry::{Segment, check_points, max};
use crate::queue::Queue;
use crate::scene::Probe;
use crate::space::{Piece, Space};
use crate::{MAX_COORDINATE, MAX_PARTICLES};
use motionlab_base::{Error, Result, check};

/// Halvings that place each end of a cut.
const BISECTIONS: u64 = 36;
const MAX_WORK: u64 = 20_000_000;

/// A stretch of a polyline that is in an obstacle, or too near one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cut<V> {
    /// The index of the point at which its segment begins.
    pub segment: usize,
    /// Where the stretch begins.
    pub from: V,
    /// Where it ends. Across a wall without thickness, that is where it begins.
    pub to: V,
}

impl<V: Space> Band<V> {
    /// The stretches of `polyline` that are within `clearance` of an obstacle or inside one, in order.
    /// The band's own clearance and bounds play no part.
    ///
    /// ```
    /// use motionlab_elastic::{Band2, DVec2, Obstacle2};
    ///
    /// let line = [DVec2::ZERO, DVec2::new(10.0, 0.0)];
    /// let rock = Obstacle2::circle(DVec2::new(5.0, 0.0), 1.0);
    /// let cuts = Band2::new(line[0], line[1], &[rock], Default::default())?.cuts(&line, 0.0)?;
    /// assert!((cuts[0].from.x - 4.0).abs() < 1e-6 && (cuts[0].to.x - 6.0).abs() < 1e-6);
    /// # Ok::<(), motionlab_elastic::Error>(())
    /// ```
    pub fn cuts(&mut self, polyline: &[V], clearance: f64) -> Result<Vec<Cut<V>>> {
        check::count("polyline.length", polyline.len(), 0, MAX_PARTICLES)?;
        check_points(&"polyline", polyline)?;
        let extra = check::within("clearance", clearance, 0.0, MAX_COORDINATE)? - self.scene.clearance;
        let (mut survey, mut cuts) = (self.scene.peek(), vec![]);
        let scene = survey.scene;
        for (index, pair) in polyline.windows(2).enumerate() {
            let (segment, mut spans, mut order) = (Segment::new(pair[0], pair[1]), vec![], Queue::default());
            survey.search(&Probe::line(pair[0], pair[1]), max(extra, 0.0), |piece, _| {
                if let Some(span) = span(&scene.pieces[piece], &segment, extra) {
                    order.push(span.0, spans.len());
                    spans.push(span);
                }
            });
            survey.work += 2 * BISECTIONS * spans.len() as u64;
            // Between two spans the segment meets no surface, so one point tells whether it is in a solid.
            let (mut reached, mut open) = (0.0, None);
            let in_order = std::iter::from_fn(|| order.pop()).map(|i| Some(spans[i]));
            for span in in_order.chain([None]) {
                let (enter, leave) = span.unwrap_or((1.0, 1.0));
                let is_gap = enter > reached;
                if is_gap && survey.is_enclosed(segment.at((reached + enter) / 2.0)) {
                    open.get_or_insert(reached);
                    reached = enter;
                }
                if let Some(from) = open.take_if(|_| enter > reached || span.is_none()) {
                    cuts.push(Cut { segment: index, from: segment.at(from), to: segment.at(reached) });
                }
                open.get_or_insert(enter);
                reached = max(reached, leave);
                if survey.work > MAX_WORK {
                    return Err(Error::limit(
                        "polyline",
                        "meets too many obstacles; pass it in shorter parts",
                    ));
                }
            }
        }
        Ok(cuts)
    }
}

/// The fractions of `segment` between which it is within `reach` of a convex piece.
pub(super) fn span<V: Space>(piece: &V::Piece, segment: &Segment<V>, reach: f64) -> Option<(f64, f64)> {
    let touches = |a: f64, b: f64| piece.gap(&Segment::new(segment.at(a), segment.at(b))) <= reach;
    let first_touch = |end: f64| {
        let (mut clear, mut touching) = (end, if touches(end, end) { end } else { 1.0 - end });
        for _ in 0..BISECTIONS {
            let middle = (clear + touching) / 2.0;
            *(if touches(end, middle) { &mut touching } else { &mut clear }) = middle;
        }
        clear
    };
    touches(0.0, 1.0).then(|| (first_touch(0.0), first_touch(1.0)))
}
