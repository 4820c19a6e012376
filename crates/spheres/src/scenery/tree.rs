//! A bounding volume hierarchy of axis-aligned boxes, split at the median.

use crate::bodies::bounds;
use glam::DVec3;
use std::ops::Range;

const LEAF: usize = 4;

#[derive(Clone, Copy, Debug, Default)]
pub struct Aabb {
    pub center: DVec3,
    pub half: DVec3,
}

impl Aabb {
    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Self {
        let (low, high) = bounds(points.into_iter());
        // The margin covers the rounding of the centre.
        let margin = 1e-15 * low.abs().max(high.abs());
        Self { center: low.midpoint(high), half: 0.5 * (high - low) + margin }
    }

    pub fn corners(self) -> [DVec3; 2] {
        [self.center - self.half, self.center + self.half]
    }

    pub fn padded(self, by: f64) -> Self {
        Self { half: self.half + by, ..self }
    }

    /// The separating axis test, which needs no division, and so also suits a sweep of no length.
    pub fn meets(self, sweep: &Sweep) -> bool {
        let (offset, half, along) = (sweep.middle - self.center, self.half + sweep.radius, sweep.half);
        let size = along.abs();
        let across = DVec3::new(
            half.y * size.z + half.z * size.y,
            half.z * size.x + half.x * size.z,
            half.x * size.y + half.y * size.x,
        );
        offset.abs().cmple(half + size).all() && offset.cross(along).abs().cmple(across).all()
    }
}

/// All that is within `radius` of a line segment.
pub struct Sweep {
    middle: DVec3,
    half: DVec3,
    radius: f64,
}

impl Sweep {
    pub fn new(from: DVec3, to: DVec3, radius: f64) -> Self {
        let rounding = 1e-14 * from.abs().max(to.abs()).max_element();
        Self { middle: from.midpoint(to), half: 0.5 * (to - from), radius: radius + rounding }
    }
}

#[derive(Clone, Debug)]
struct Node {
    bounds: Aabb,
    /// A leaf's part of `Tree::items`. It is empty for an inner node.
    items: Range<u32>,
    /// Nodes are in depth-first order. This is the first that is not below this one.
    next: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Tree {
    nodes: Vec<Node>,
    items: Vec<u32>,
}

impl Tree {
    pub fn new(mut boxes: Vec<(u32, Aabb)>) -> Self {
        let mut tree = Self::default();
        if !boxes.is_empty() {
            tree.grow(&mut boxes);
        }
        tree
    }

    fn grow(&mut self, boxes: &mut [(u32, Aabb)]) {
        let index = self.nodes.len();
        let bounds = Aabb::around(boxes.iter().flat_map(|(_, aabb)| aabb.corners()));
        self.nodes.push(Node { bounds, items: 0..0, next: 0 });
        if boxes.len() <= LEAF {
            // The selection below leaves an order that may differ between targets.
            boxes.sort_by_key(|&(item, _)| item);
            let first = self.items.len() as u32;
            self.items.extend(boxes.iter().map(|&(item, _)| item));
            self.nodes[index].items = first..self.items.len() as u32;
        } else {
            let axis = Aabb::around(boxes.iter().map(|(_, aabb)| aabb.center)).half.max_position();
            let middle = boxes.len() / 2;
            // Adding zero turns -0 into 0, so that shapes which are equal get the same tree.
            let place = |aabb: &Aabb| aabb.center[axis] + 0.0;
            boxes.select_nth_unstable_by(middle, |a, b| {
                place(&a.1).total_cmp(&place(&b.1)).then(a.0.cmp(&b.0))
            });
            let (left, right) = boxes.split_at_mut(middle);
            self.grow(left);
            self.grow(right);
        }
        self.nodes[index].next = self.nodes.len() as u32;
    }

    /// Visits the items of every leaf that the sweep meets, and returns the work done.
    pub fn visit(&self, sweep: &Sweep, mut visit: impl FnMut(usize)) -> u64 {
        let (mut index, mut work) = (0, 0);
        while let Some(node) = self.nodes.get(index) {
            work += 1;
            if node.bounds.meets(sweep) {
                work += 3 * node.items.len() as u64;
                node.items.clone().for_each(|at| visit(self.items[at as usize] as usize));
                index += 1;
            } else {
                index = node.next as usize;
            }
        }
        work
    }
}
