//! Which obstacles are near a point, or on a ray.

use super::Band;
use super::cuts::span;
use crate::MAX_COORDINATE;
use crate::geometry::{Bounds, Segment, max};
use crate::scene::Probe;
use crate::space::{Piece, Space};
use motionlab_base::{Error, Result, check};

/// An obstacle that a query has found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The obstacle.
    pub id: u32,
    /// How far away its surface is, or 0 from inside it. The band's clearance plays no part.
    pub distance: f64,
}

fn sort_nearest_first(hits: &mut [Hit]) {
    hits.sort_unstable_by(|a, b| a.distance.total_cmp(&b.distance).then(a.id.cmp(&b.id)));
}

impl<V: Space> Band<V> {
    /// The ids of the obstacles, in rising order.
    pub fn obstacle_ids(&self) -> impl ExactSizeIterator<Item = u32> {
        self.scene.bodies().iter().map(|body| body.id)
    }

    /// The obstacles that are at most `distance` from `point`, nearest first, and by id where that is a tie.
    ///
    /// ```
    /// use motionlab_elastic::{Band2, DVec2, Obstacle2};
    ///
    /// let rock = Obstacle2::circle(DVec2::new(5.0, 0.0), 1.0);
    /// let mut band = Band2::new(DVec2::ZERO, DVec2::X, &[rock], Default::default())?;
    /// let near = band.obstacles_near(DVec2::new(5.0, 3.0), 2.5)?;
    /// assert!(near[0].id == 0 && (near[0].distance - 2.0).abs() < 1e-9);
    /// # Ok::<(), motionlab_elastic::Error>(())
    /// ```
    pub fn obstacles_near(&mut self, point: V, distance: f64) -> Result<Vec<Hit>> {
        point.check(&"point")?;
        check::within("distance", distance, 0.0, MAX_COORDINATE)?;
        let (scene, mut hits) = (self.scene.peek().scene, vec![]);
        scene.tree().search(&Probe::Near(Bounds::around(point, point)), &mut { distance }, |body, _| {
            let (body, segment) = (&scene.bodies()[body], Segment::new(point, point));
            let gap = |piece: usize| max(scene.pieces[piece].gap(&segment) + scene.clearance, 0.0);
            let away =
                if scene.is_inside(body, point) { Some(0.0) } else { body.range().map(gap).reduce(f64::min) };
            hits.extend(away.filter(|&away| away <= distance).map(|distance| Hit { id: body.id, distance }));
        });
        sort_nearest_first(&mut hits);
        Ok(hits)
    }

    /// The first obstacle that a ray meets. The distance is in the scene's units, whatever the length of `direction`.
    pub fn raycast(&mut self, origin: V, direction: V) -> Result<Option<Hit>> {
        origin.check(&"origin")?;
        let direction = direction
            .check(&"direction")?
            .unit()
            .ok_or_else(|| Error::invalid("direction", "must not be zero"))?;
        if let Some(&inside) = self.obstacles_near(origin, 0.0)?.first() {
            return Ok(Some(inside));
        }
        let mut survey = self.scene.peek();
        let (scene, length) = (survey.scene, 1.01 * survey.extent(origin, origin).size().norm());
        let (far, mut first) = (origin + direction * length, None::<Hit>);
        let segment = Segment::new(origin, far);
        survey.search(&Probe::line(origin, far), 0.0, |piece, _| {
            if let Some((enter, _)) = span(&scene.pieces[piece], &segment, -scene.clearance)
                && first
                    .is_none_or(|first| (enter * length, scene.owner(piece).id) < (first.distance, first.id))
            {
                first = Some(Hit { id: scene.owner(piece).id, distance: enter * length });
            }
        });
        Ok(first)
    }
}
