//! The dual tree walk, from the root of the targets down.
//!
//! A target cell takes the source cells that are far enough into its series, and hands the series and the other
//! cells on to its children. It writes to nothing but its own charges, so subtrees can go to different threads.

use super::cells::{Cell, PARALLEL_FROM, Point};
use super::direct::{Field, Neighbours};
use super::series::Series;
use motionlab_base::parallel;
use std::ops::Range;

/// A leaf with more sources near it than this is too wide for them, so each of its charges walks on alone.
const MOST_NEIGHBOURS: usize = 3000;
/// A target counts as at least this share of the size of a source. Otherwise the source could take the whole opening,
/// and its multipole series would hardly converge.
const SMALLEST_TARGET: f64 = 0.7;

#[derive(Clone, Copy)]
pub struct Tree<'a> {
    pub points: &'a [Point],
    pub cells: &'a [Cell],
}

#[derive(Clone, Copy)]
pub struct Walk<'a> {
    pub sources: Tree<'a>,
    pub targets: Tree<'a>,
    pub has_dipoles: bool,
    /// Two light cells are far enough apart when the sum of their radii is less than this share of their distance.
    pub opening: f64,
    /// Only the leaves that hold every so-manyth target are visited.
    pub stride: usize,
}

/// The working space of one thread. Its lists hold indices of source cells.
#[derive(Default)]
struct Lists {
    /// The near cells of each target cell on the way down, one after another.
    near: Vec<u32>,
    /// These three have one length, which grows as needed. Only their first entries are in use.
    unsorted: Vec<u32>,
    distant: Vec<u32>,
    kept: Vec<u32>,
    neighbours: Neighbours,
}

impl Lists {
    fn new(near: &[u32]) -> Self {
        Self { near: near.to_vec(), ..Self::default() }
    }

    /// Makes room for this many cells, and the two children of one more.
    fn make_room(&mut self, count: usize) {
        if self.unsorted.len() < count + 2 {
            for list in [&mut self.unsorted, &mut self.distant, &mut self.kept] {
                list.resize(2 * (count + 2), 0);
            }
        }
    }
}

impl Walk<'_> {
    /// Sets the field at each target that is visited.
    pub fn run(&self, fields: &mut [Field]) {
        self.visit(0, &Series::ZERO, 0..1, fields, &mut Lists::new(&[0]));
    }

    /// The source cells that act on one target as wholes, and those whose charges act on it one by one.
    pub fn trace(&self, target: usize) -> [Vec<u32>; 2] {
        let (mut lists, mut clumps) = (Lists::new(&[0]), vec![]);
        let mut pass = |cell: &Cell| {
            let count = lists.near.len();
            clumps.extend_from_slice(self.sort(cell, 0..count, &mut lists));
            lists.near.drain(..count);
            self.is_crowded(&lists.near)
        };
        let (cells, mut index) = (self.targets.cells, 0);
        let mut is_crowded = pass(&cells[0]);
        while cells[index].second != 0 {
            index +=
                if cells[index + 1].points().contains(&target) { 1 } else { cells[index].second as usize };
            is_crowded = pass(&cells[index]);
        }
        if is_crowded {
            pass(&Cell::at(self.targets.points, target));
        }
        [clumps, lists.near]
    }

    /// Goes through a range of the near cells, and opens those that are larger than the target and not far enough.
    /// Returns the distant ones, and appends the others to the near cells.
    fn sort<'l>(&self, target: &Cell, inherited: Range<usize>, lists: &'l mut Lists) -> &'l [u32] {
        let (mut next, mut unsorted_end, mut distant_end, mut kept_end) = (0, inherited.len(), 0, 0);
        lists.make_room(unsorted_end);
        lists.unsorted[..unsorted_end].copy_from_slice(&lists.near[inherited]);
        let opening = self.opening * self.opening;
        while next < unsorted_end {
            lists.make_room(unsorted_end);
            let (unsorted, distant, kept) =
                (&mut lists.unsorted[..], &mut lists.distant[..], &mut lists.kept[..]);
            while next < unsorted_end && unsorted_end + 1 < unsorted.len() {
                let index = unsorted[next];
                let cell = &self.sources.cells[index as usize];
                let least = SMALLEST_TARGET * cell.radius;
                let reach = cell.radius + if target.radius < least { least } else { target.radius };
                let is_distant = reach * reach * f64::from(cell.caution)
                    < opening * cell.center.distance_squared(target.center);
                let opens = !is_distant & (cell.second != 0) & (cell.radius > target.radius);
                // No branch could be predicted here. The cell is written to every list, and one of them grows.
                (distant[distant_end], kept[kept_end]) = (index, index);
                (unsorted[unsorted_end + 1], unsorted[unsorted_end]) = (index + cell.second, index + 1);
                distant_end += usize::from(is_distant);
                kept_end += usize::from(!is_distant & !opens);
                unsorted_end += 2 * usize::from(opens);
                next += 1;
            }
        }
        lists.near.extend_from_slice(&lists.kept[..kept_end]);
        &lists.distant[..distant_end]
    }

    /// Adds the distant cells to a series, and returns the range of the near ones.
    fn absorb(
        &self,
        cell: &Cell,
        series: &mut Series,
        inherited: Range<usize>,
        lists: &mut Lists,
    ) -> Range<usize> {
        let start = lists.near.len();
        let distant = self.sort(cell, inherited, lists);
        if !distant.is_empty() {
            series.add(cell, self.sources.cells, distant, self.has_dipoles);
        }
        start..lists.near.len()
    }

    /// `series` is about the cell's centre, and `fields` are those of its charges.
    fn visit(
        &self,
        index: usize,
        series: &Series,
        inherited: Range<usize>,
        fields: &mut [Field],
        lists: &mut Lists,
    ) {
        let (cell, mut series) = (&self.targets.cells[index], *series);
        let near = self.absorb(cell, &mut series, inherited, lists);
        if cell.second == 0 {
            self.finish(cell, &series, near.clone(), fields, lists);
        } else {
            let descend = |child: usize, near: Range<usize>, fields: &mut [Field], lists: &mut Lists| {
                let Range { start, end } = self.targets.cells[child].points();
                if start.next_multiple_of(self.stride) < end {
                    let series = series.shifted(self.targets.cells[child].center - cell.center);
                    self.visit(child, &series, near, fields, lists);
                }
            };
            let (first, second) = (index + 1, index + cell.second as usize);
            let is_large = fields.len() > PARALLEL_FROM * self.stride.min(10);
            let (left, right) = fields.split_at_mut(self.targets.cells[first].points().len());
            if is_large && parallel::threads() > 1 {
                let mut other = Lists::new(&lists.near[near.clone()]);
                let parts =
                    [(first, near.clone(), left, &mut *lists), (second, 0..near.len(), right, &mut other)];
                parallel::for_each(parts, |(child, near, fields, lists)| descend(child, near, fields, lists));
            } else {
                descend(first, near.clone(), left, lists);
                descend(second, near.clone(), right, lists);
            }
        }
        lists.near.truncate(near.start);
    }

    fn is_crowded(&self, near: &[u32]) -> bool {
        let counts = near.iter().map(|&cell| self.sources.cells[cell as usize].points().len());
        counts.sum::<usize>() > MOST_NEIGHBOURS
    }

    /// Sets the fields in a leaf.
    fn finish(
        &self,
        leaf: &Cell,
        series: &Series,
        near: Range<usize>,
        fields: &mut [Field],
        lists: &mut Lists,
    ) {
        for (field, point) in fields.iter_mut().zip(&self.targets.points[leaf.points()]) {
            *field = series.field_at(point.position - leaf.center);
        }
        if !self.is_crowded(&lists.near[near.clone()]) {
            return self.add_neighbours(leaf, near, fields, lists);
        }
        for (index, field) in leaf.points().zip(fields) {
            let (cell, mut series) = (Cell::at(self.targets.points, index), Series::ZERO);
            let nearer = self.absorb(&cell, &mut series, near.clone(), lists);
            let Field { force, potential } = series.field_at(glam::DVec3::ZERO);
            (field.force, field.potential) = (field.force + force, field.potential + potential);
            self.add_neighbours(&cell, nearer, std::slice::from_mut(field), lists);
            lists.near.truncate(near.end);
        }
    }

    fn add_neighbours(&self, cell: &Cell, near: Range<usize>, fields: &mut [Field], lists: &mut Lists) {
        lists.neighbours.begin(cell.center);
        for &source in &lists.near[near] {
            lists.neighbours.extend(&self.sources.points[self.sources.cells[source as usize].points()]);
        }
        lists.neighbours.act_on(&self.targets.points[cell.points()], fields);
    }
}
