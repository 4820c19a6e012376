//! A look inside the search for a route in 3D.

use super::Band3;
use crate::volume::{SearchTrace, trace};
use motionlab_base::Result;

impl Band3 {
    /// Searches once between the ends, with `resolution` cells along the scene's longest side, and tells what it looked
    /// at. The band's own search tries 16, 32, 64 and 128 in turn. The band is left as it is.
    ///
    /// ```
    /// use motionlab_elastic::{Band3, Bounds, DVec3, Obstacle3};
    ///
    /// let block = Obstacle3::Box(Bounds { min: DVec3::splat(-1.0), max: DVec3::splat(1.0) });
    /// let mut rail = Band3::new(DVec3::X * -5.0, DVec3::X * 5.0, &[block], Default::default())?;
    /// let trace = rail.trace_search(16.0)?;
    /// assert!(trace.route.len() > 2 && trace.cubes.iter().any(|cube| cube.is_expanded));
    /// # Ok::<(), motionlab_elastic::Error>(())
    /// ```
    pub fn trace_search(&mut self, resolution: f64) -> Result<SearchTrace> {
        trace(&mut self.scene.peek(), [self.start, self.target], resolution)
    }
}
