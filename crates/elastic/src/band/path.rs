//! Reading a band's path.

use super::Band;
use crate::geometry::{link_at, min, point_along, polyline_length};
use crate::space::Space;
use motionlab_base::{Result, check};

/// The forces on one particle, in units of the band's tension. At rest they cancel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forces<V> {
    /// The pull of its two springs.
    pub spring: V,
    /// The push of the obstacles.
    pub repulsion: V,
}

impl<V: Space> Band<V> {
    /// The particles from the start to the target, or none without a path.
    pub fn path(&mut self) -> &[V] {
        self.catch_up();
        &self.strand.points
    }

    /// The length of the path, or 0 without one.
    pub fn length(&mut self) -> f64 {
        polyline_length(self.path())
    }

    /// The point at the fraction `t` of the length, if there is a path. A `t` beyond 0 or 1 gives that end.
    pub fn point_at(&mut self, t: f64) -> Result<Option<V>> {
        let (t, path) = (fraction(t)?, self.path());
        Ok(path.last().map(|&end| if t == 1.0 { end } else { point_along(path, t * polyline_length(path)) }))
    }

    /// The unit direction of the path at the fraction `t` of its length, if there is a path.
    /// Where the start is the target, it is the x axis.
    ///
    /// It is the mean direction over about a link to each side, so it turns smoothly where the path has a corner.
    /// That stretch shrinks toward an end, where the direction is that of the end's own link.
    pub fn tangent_at(&mut self, t: f64) -> Result<Option<V>> {
        let (t, path) = (fraction(t)?, self.path());
        if path.is_empty() {
            return Ok(None);
        }
        let length = polyline_length(path);
        let (distance, link) = (t * length, length / (path.len() - 1) as f64);
        let reach = min(link, min(distance, length - distance));
        // A short chord is mostly rounding error. It comes of an end, or of a path that doubles back.
        let chord = point_along(path, distance + reach) - point_along(path, distance - reach);
        let along = if chord.norm() > 1e-4 * link { chord } else { link_at(path, distance).0.along };
        Ok(Some(along.unit().unwrap_or(V::axis(0))))
    }

    /// The forces on each particle of [`Band::path`]. The ends are pinned, and feel none.
    pub fn forces(&mut self) -> impl ExactSizeIterator<Item = Forces<V>> {
        self.catch_up();
        // Measuring renews lists of neighbours, which would change the bits of later steps, so a copy is measured.
        let mut strand = self.strand.clone();
        if !strand.points.is_empty() {
            self.scene.peeking(|scene| _ = strand.measure(scene));
        }
        (0..strand.points.len())
            .map(move |i| strand.forces(i))
            .map(|(spring, repulsion)| Forces { spring, repulsion })
    }

    /// How far beyond the clearance obstacles push at present. It is 0 for a taut band, and without a path.
    pub fn repulsion_radius(&mut self) -> f64 {
        if self.status().has_path() && self.strand.tuning.strength > 0.0 {
            self.strand.tuning.radius
        } else {
            0.0
        }
    }
}

fn fraction(t: f64) -> Result<f64> {
    Ok(check::within("t", t, -f64::MAX, f64::MAX)?.clamp(0.0, 1.0))
}
