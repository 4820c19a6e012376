//! One search of one octree, with all that it looked at, for those who want to see inside it.

use super::octree::{Kind, Octree};
use super::route::RESOLUTIONS;
use super::theta::Theta;
use crate::geometry::Bounds;
use crate::scene::Survey;
use glam::DVec3;
use motionlab_base::{Error, Result};

/// A trace is one call, so it has less room and less work than a band's own search, which resumes.
const MOST_CELLS: usize = 200_000;
const MOST_WORK: u64 = 20_000_000;

/// A leaf of the octree.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cube {
    /// It is cut to the region that is searched.
    pub bounds: Bounds<DVec3>,
    /// Whether the search went on from it.
    pub is_expanded: bool,
}

/// What [`Band3::trace_search`](crate::Band3::trace_search) gives.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SearchTrace {
    /// The ends and the corners. Empty if no way was found at this resolution.
    pub route: Vec<DVec3>,
    /// The leaves that were made. Space is split only where the search comes to it.
    pub cubes: Vec<Cube>,
}

pub fn trace(survey: &mut Survey<'_, DVec3>, [from, to]: [DVec3; 2], resolution: f64) -> Result<SearchTrace> {
    if !RESOLUTIONS.contains(&resolution) {
        return Err(Error::invalid(
            "resolution",
            format_args!("must be 16, 32, 64 or 128, not {resolution}"),
        ));
    }
    if !survey.is_free(from) || !survey.is_free(to) {
        return Ok(SearchTrace::default());
    }
    if survey.is_clear(from, to) {
        return Ok(SearchTrace { route: vec![from, to], cubes: vec![] });
    }
    let mut theta = Theta::new(Octree::new(survey, [from, to], resolution), from, to, f64::INFINITY);
    let route = loop {
        if let Some(route) = theta.step(survey) {
            break route.unwrap_or_default();
        } else if theta.tree.cells.len() > MOST_CELLS || survey.work > MOST_WORK {
            return Err(Error::limit("resolution", "makes this search too long to trace"));
        }
    };
    let leaves = theta.tree.cells.iter().zip(theta.closed()).filter(|(cell, _)| cell.kind == Kind::Leaf);
    let cubes = leaves.map(|(cell, is_expanded)| Cube {
        bounds: Bounds { min: cell.cube.min, max: cell.cube.max.min(theta.tree.region.max) },
        is_expanded,
    });
    Ok(SearchTrace { route, cubes: cubes.collect() })
}
