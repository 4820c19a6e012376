//! A binary tree of cells, each with the multipole moments of its charges.

use super::moments::Moments;
use crate::bodies::bounds;
use glam::DVec3;
use motionlab_base::parallel;
use std::ops::Range;
use wide::f32x4;

/// The two halves of a cell with more charges than this may go to two threads.
pub const PARALLEL_FROM: usize = 1500;
/// A cell that is narrower than this is halved by count, which bounds the depth of the tree.
const NARROWEST: f64 = 1e-15;
/// Cells up to this weight are all treated alike.
const LIGHT: f64 = 48.0;

/// A charge as one pass sees it.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub position: DVec3,
    /// Its strength as a source. The mean size of the weights is 1.
    pub weight: f32,
    /// Where it is in the list of all charges.
    pub index: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Cell {
    /// The mean of its charges' places, weighted by their sizes.
    pub center: DVec3,
    /// No charge is further than this from the centre.
    pub radius: f64,
    /// A heavy cell would make a large error, so the square of its opening is divided by this.
    pub caution: f32,
    start: u32,
    end: u32,
    /// Cells are in depth-first order. Its children are 1 and this many cells on. It is 0 for a leaf.
    pub second: u32,
    /// See [`Moments::free`].
    pub moments: [f32x4; 4],
}

impl Cell {
    /// A cell of no size, for a single target.
    pub fn at(points: &[Point], index: usize) -> Self {
        Self { center: points[index].position, start: index as u32, end: index as u32 + 1, ..Self::default() }
    }

    pub fn points(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Reorders the points, of which there must be some, and returns their cells. The first is the root.
/// A cell with more than `leaf` points is split.
pub fn build(points: &mut [Point], leaf: usize) -> Vec<Cell> {
    let mut cells = Vec::with_capacity(points.len() / 4);
    grow(&mut cells, points, 0, leaf);
    cells
}

fn grow(cells: &mut Vec<Cell>, points: &mut [Point], start: usize, leaf: usize) -> Moments {
    let (index, count) = (cells.len(), points.len());
    cells.push(Cell::default());
    let mut second = 0;
    let moments = if count <= leaf {
        Moments::of(points)
    } else {
        let (low, high) = bounds(points.iter().map(|point| point.position));
        let (left, right) = split(points, low, high);
        let middle = start + left.len();
        let mut halves = [Moments::default(); 2];
        if count > PARALLEL_FROM && parallel::threads() > 1 {
            let mut later = Vec::with_capacity(right.len() / 4);
            let parts = [(&mut *cells, left, start), (&mut later, right, middle)];
            parallel::for_each(parts.into_iter().zip(&mut halves), |((cells, points, start), half)| {
                *half = grow(cells, points, start, leaf);
            });
            second = cells.len() - index;
            cells.append(&mut later);
        } else {
            halves[0] = grow(cells, left, start, leaf);
            second = cells.len() - index;
            halves[1] = grow(cells, right, middle, leaf);
        }
        let mut moments = Moments::join(halves);
        let farthest_corner = (high - moments.center).max(moments.center - low);
        moments.radius = moments.radius.min(farthest_corner.length());
        moments
    };
    let Moments { center, radius, size, .. } = moments;
    cells[index] = Cell {
        center,
        radius,
        caution: ((size / LIGHT).max(1.0) as f32).sqrt().sqrt(),
        start: start as u32,
        end: (start + count) as u32,
        second: second as u32,
        moments: moments.free(),
    };
    moments
}

/// Cuts the longest side of their box in the middle.
fn split(points: &mut [Point], low: DVec3, high: DVec3) -> (&mut [Point], &mut [Point]) {
    let axis = (high - low).max_position();
    // Fixed spheres can share a place.
    if high[axis] - low[axis] < NARROWEST {
        return points.split_at_mut(points.len() / 2);
    }
    let middle = low[axis].midpoint(high[axis]);
    let mut below = 0;
    // Swapping every point costs less than a branch that cannot be predicted.
    for i in 0..points.len() {
        let is_below = points[i].position.as_ref()[axis] < middle;
        points.swap(i, below);
        below += usize::from(is_below);
    }
    points.split_at_mut(below)
}
