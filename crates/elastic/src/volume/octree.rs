//! The roadmap in 3D: cubes that are large in open space and small near surfaces, split only when visited.

use crate::geometry::{Bounds, Segment, Vector, max, min};
use crate::scene::{Probe, Survey};
use crate::space::Piece;
use glam::DVec3;

/// Bounds the memory of a search.
pub const MAX_CELLS: usize = 1_000_000;
/// Open space is split to this many times the finest size, so that routes through it compare fairly.
const OPEN_FACTOR: f64 = 8.0;
/// Close to an end cells get this much finer, to lead it out of a tight spot.
const END_FACTOR: f64 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Unseen,
    Outside,
    Leaf,
    /// Holds the index of the first of eight children.
    Split(u32),
}

#[derive(Clone, Debug)]
pub struct Cell {
    /// The middle of the part of the cube that is in the region.
    pub point: DVec3,
    /// The free distance around `point`, or less.
    pub gap: f64,
    pub cube: Bounds<DVec3>,
    pub(super) kind: Kind,
    /// Whether the cube lies wholly inside one piece, once that has been asked.
    pub(super) is_solid: Option<bool>,
}

impl Cell {
    /// Whether `end` is near this cell, and in sight of its point.
    pub fn leads_to(&self, survey: &mut Survey<'_, DVec3>, end: DVec3) -> bool {
        self.cube.grown(self.cube.size().x).contains(end) && survey.is_clear(self.point, end)
    }
}

#[derive(Clone, Debug)]
pub struct Octree {
    pub cells: Vec<Cell>,
    pub(super) region: Bounds<DVec3>,
    pub(super) ends: [DVec3; 2],
    pub(super) resolution: f64,
}

impl Octree {
    pub fn new(survey: &Survey<'_, DVec3>, [from, to]: [DVec3; 2], resolution: f64) -> Self {
        let extent = survey.extent(from, to);
        let mut region = extent.grown(0.1 * extent.size().magnitude());
        if let Some(room) = survey.scene.room {
            region = Bounds { min: room.clamp(region.min), max: room.clamp(region.max) };
        }
        Self::over(region, [from, to], resolution)
    }

    pub fn over(region: Bounds<DVec3>, ends: [DVec3; 2], resolution: f64) -> Self {
        let mut tree = Self { cells: vec![], region, ends, resolution };
        tree.push(Bounds { min: region.min, max: region.min + region.size().magnitude() });
        tree
    }

    fn push(&mut self, cube: Bounds<DVec3>) {
        // A cube that only borders on the region is left out, unless the region is flat there.
        let is_inside = cube.min.cmplt(self.region.max) | cube.min.cmpeq(self.region.min);
        let point = (cube.min + cube.max.min(self.region.max)) / 2.0;
        self.cells.push(Cell {
            point,
            gap: 0.0,
            cube,
            kind: if is_inside.all() { Kind::Unseen } else { Kind::Outside },
            is_solid: None,
        });
    }

    /// The largest side that a cell on a surface may have at `point`. It grows with the distance from the
    /// ends, so that a vast floor or a far obstacle does not coarsen the part of the scene that matters.
    fn finest(&self, point: DVec3) -> f64 {
        let [a, b] = self.ends.map(|end| end.distance(point));
        let side = self.region.size().magnitude();
        let usual = min(side, max(2.0 * (a + b), 1e-6 * side)) / self.resolution;
        max(min(usual, min(a, b) / 2.0), usual / END_FACTOR)
    }

    fn examine(&mut self, survey: &mut Survey<'_, DVec3>, index: usize) {
        let Cell { point, cube, .. } = self.cells[index];
        let (side, finest) = (cube.size().x, self.finest(point));
        let gap = survey.gap(point, point, 2.0 * side);
        let is_open =
            gap > 0.87 * side && side <= max(OPEN_FACTOR * finest, self.region.size().magnitude() / 7.9);
        // Far from the origin, rounding can keep a cube from getting any smaller.
        let is_leaf = is_open || side <= max(1.001 * finest, 1e-12 * point.magnitude() + 1e-100);
        // A search ends once the tree is full, so the cells that it then leaves coarse do no harm.
        if is_leaf || self.cells.len() > MAX_CELLS {
            (self.cells[index].kind, self.cells[index].gap) = (Kind::Leaf, gap);
        } else {
            self.split(index);
        }
    }

    pub fn split(&mut self, index: usize) {
        self.cells[index].kind = Kind::Split(self.cells.len() as u32);
        let cube = self.cells[index].cube;
        for child in 0..8 {
            let mut part = cube;
            for axis in 0..3 {
                (if child >> axis & 1 == 0 { &mut part.max } else { &mut part.min })[axis] =
                    cube.center()[axis];
            }
            self.push(part);
        }
    }

    pub fn covers(&self, point: DVec3) -> bool {
        self.region.contains(point)
    }

    /// A box around an end, which reaches the cells that a route from there may go to first.
    pub fn surroundings(&mut self, survey: &mut Survey<'_, DVec3>, end: DVec3) -> Bounds<DVec3> {
        let (point, mut near) = (Bounds::around(end, end), vec![]);
        self.leaves(survey, &point, &mut near);
        let clear = near.iter().map(|&index| &self.cells[index]).find(|cell| cell.gap > 0.0);
        point.grown(
            clear.map_or(self.ends[0].distance(self.ends[1]) / self.resolution, |cell| cell.cube.size().x),
        )
    }

    /// Lists the leaves that touch `near`, and splits cells as that needs.
    pub fn leaves(&mut self, survey: &mut Survey<'_, DVec3>, near: &Bounds<DVec3>, out: &mut Vec<usize>) {
        out.clear();
        self.collect::<true>(survey, 0, near, out);
    }

    /// The leaves that have been made so far in `near`, or next to a cell that is in it.
    pub fn known_leaves(&mut self, survey: &mut Survey<'_, DVec3>, near: &Bounds<DVec3>) -> Vec<usize> {
        let (mut out, side) = (vec![], self.region.size().magnitude() / self.resolution);
        self.collect::<false>(survey, 0, &near.grown(side), &mut out);
        out
    }

    fn collect<const SPLITS: bool>(
        &mut self,
        survey: &mut Survey<'_, DVec3>,
        index: usize,
        near: &Bounds<DVec3>,
        out: &mut Vec<usize>,
    ) {
        survey.work += 1;
        if SPLITS && self.cells[index].kind == Kind::Unseen {
            self.examine(survey, index);
        }
        let cell = &self.cells[index];
        let Kind::Split(first) = cell.kind else {
            return out.extend((cell.kind == Kind::Leaf).then_some(index));
        };
        let middle = cell.cube.center();
        let (lower, upper) = (near.min.cmple(middle).bitmask(), near.max.cmpge(middle).bitmask());
        for child in 0..8 {
            if (child & upper) | (!child & lower) == 7 {
                self.collect::<SPLITS>(survey, (first + child) as usize, near, out);
            }
        }
    }

    /// Looks at a leaf again, after something near it has moved.
    pub fn remeasure(&mut self, survey: &mut Survey<'_, DVec3>, index: usize) {
        let cell = &mut self.cells[index];
        (cell.gap, cell.is_solid) = (survey.gap(cell.point, cell.point, cell.cube.size().x), None);
    }

    /// Whether the part of a leaf that is in the region lies wholly inside one piece.
    pub fn is_solid(&mut self, survey: &mut Survey<'_, DVec3>, index: usize) -> bool {
        let Cell { point, cube, is_solid, .. } = &mut self.cells[index];
        let (pieces, ends) = (&survey.scene.pieces, [cube.min, cube.max.min(self.region.max)]);
        let corner = |i: usize| DVec3::new(ends[i & 1].x, ends[i >> 1 & 1].y, ends[i >> 2].z);
        *is_solid.get_or_insert_with(|| {
            let mut is_covered = false;
            survey.search(&Probe::Near(Bounds::around(*point, *point)), 0.0, |piece, _| {
                is_covered =
                    is_covered || (0..8).map(corner).all(|c| pieces[piece].gap(&Segment::new(c, c)) <= 0.0);
            });
            is_covered
        })
    }
}
