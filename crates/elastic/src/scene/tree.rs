//! A bounding volume hierarchy (BVH) of axis-aligned boxes, which follows moving items by refitting.

use crate::geometry::{Bounds, Vector, max, min};
use motionlab_base::Result;
use motionlab_base::snapshot::require;
use std::ops::Range;

/// Below this depth items are halved by count, so that no arrangement makes the tree deep.
const SPATIAL_DEPTH: usize = 24;
/// Room for [`SPATIAL_DEPTH`] and then the halving of the most items that a scene may have.
const STACK: usize = 48;
/// Set in the link of a leaf.
const LEAF: u32 = 1 << 31;

#[derive(Clone, Copy, Debug)]
struct Node<V> {
    bounds: Bounds<V>,
    /// An item, with [`LEAF`]; or the second child, where the first is the next node.
    link: u32,
}

/// What a node holds.
pub enum Branch {
    Leaf(usize),
    Inner(usize, usize),
}

/// What a search looks around.
pub enum Probe<V> {
    /// A box. Nearer items tend to come first.
    Near(Bounds<V>),
    /// A segment, for which a box would be far too generous. Earlier items tend to come first.
    Line { from: V, inverse: V },
}

impl<V: Vector> Probe<V> {
    pub fn line(from: V, to: V) -> Self {
        let mut inverse = to - from;
        for axis in 0..V::AXES {
            inverse[axis] = (1.0 / inverse[axis]).clamp(-1e200, 1e200);
        }
        Self::Line { from, inverse }
    }

    /// A sort key, if `bounds` may be within `reach`.
    pub fn rank(&self, bounds: &Bounds<V>, reach: f64) -> Option<f64> {
        match self {
            Self::Near(near) => Some(near.distance_squared(bounds)).filter(|&square| square <= reach * reach),
            Self::Line { from, inverse } => {
                let (mut enter, mut leave) = (0.0, 1.0);
                for axis in 0..V::AXES {
                    let a = (bounds.min[axis] - reach - from[axis]) * inverse[axis];
                    let b = (bounds.max[axis] + reach - from[axis]) * inverse[axis];
                    (enter, leave) = (max(enter, min(a, b)), min(leave, max(a, b)));
                }
                (enter <= leave + 1e-14).then_some(enter)
            }
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Tree<V> {
    nodes: Vec<Node<V>>,
    /// The summed size of the inner boxes when the tree was built.
    pub(super) built_size: f64,
    /// Whether items that follow each other lie together, as the edges of an outline do. They are then halved in
    /// their order, which takes no sorting and never needs doing again.
    is_ordered: bool,
}

impl<V: Vector> Tree<V> {
    pub fn new(is_ordered: bool) -> Self {
        Self { is_ordered, ..Self::default() }
    }

    /// The nodes in preorder: 0 for an inner node, and for a leaf its item plus 1.
    pub(super) fn shape(&self) -> impl Iterator<Item = u32> {
        self.nodes.iter().map(|node| if node.link & LEAF != 0 { (node.link ^ LEAF) + 1 } else { 0 })
    }

    /// The tree of an unchecked [`Tree::shape`]. It has no boxes until it is refitted.
    pub(super) fn with_shape(shape: &[u32], built_size: f64) -> Result<Self> {
        let (mut nodes, mut is_placed) = (Vec::<Node<V>>::new(), vec![false; shape.len().div_ceil(2)]);
        // The inner nodes that wait for their second child, each with the depth of its children.
        let (mut waiting, mut depth, mut is_whole) = (vec![], 0, shape.is_empty());
        for (index, &code) in shape.iter().enumerate() {
            require(!is_whole && depth < STACK, "a hierarchy of boxes is not a shallow tree")?;
            nodes.push(Node { bounds: Bounds::empty(), link: code.wrapping_sub(1) | LEAF });
            let Some(item) = code.checked_sub(1) else {
                depth += 1;
                waiting.push((index, depth));
                continue;
            };
            let is_new = is_placed.get_mut(item as usize).is_some_and(|was| !std::mem::replace(was, true));
            require(is_new, "a hierarchy of boxes does not hold each item once")?;
            match waiting.pop() {
                Some((parent, below)) => (nodes[parent].link, depth) = (index as u32 + 1, below),
                None => is_whole = true,
            }
        }
        require(is_whole && built_size >= 0.0, "a hierarchy of boxes is not whole")?;
        Ok(Self { nodes, built_size, is_ordered: false })
    }

    /// The box around all items. The tree must not be empty.
    pub fn bounds(&self) -> Bounds<V> {
        self.nodes[0].bounds
    }

    /// The box and the content of a node. The root is node 0.
    pub fn node(&self, index: usize) -> (Bounds<V>, Branch) {
        let Node { bounds, link } = self.nodes[index];
        let item = (link & !LEAF) as usize;
        (bounds, if link & LEAF != 0 { Branch::Leaf(item) } else { Branch::Inner(index + 1, item) })
    }

    /// Refits the tree to the boxes of `count` items, or rebuilds it if that would leave it too loose.
    pub fn update(&mut self, count: usize, bounds: impl Fn(usize) -> Bounds<V>) {
        let same_items = self.nodes.len() == (2 * count).saturating_sub(1);
        if self.is_ordered {
            if !same_items {
                self.nodes = Vec::with_capacity(2 * count);
                self.halve(0..count);
            }
            self.refit(&bounds);
            return;
        }
        if same_items && self.refit(&bounds) <= 1.5 * self.built_size {
            return;
        }
        let mut items: Vec<_> = (0..count).map(|i| (bounds(i).center(), i as u32)).collect();
        self.nodes.clear();
        if count > 0 {
            self.group(&mut items, 0);
        }
        self.built_size = self.refit(&bounds);
    }

    pub(super) fn refit(&mut self, bounds: &impl Fn(usize) -> Bounds<V>) -> f64 {
        let mut size = 0.0;
        for i in (0..self.nodes.len()).rev() {
            let link = self.nodes[i].link;
            self.nodes[i].bounds = if link & LEAF != 0 {
                bounds((link ^ LEAF) as usize)
            } else {
                let both = self.nodes[i + 1].bounds.union(self.nodes[link as usize].bounds);
                size += both.size().dot(V::splat(1.0));
                both
            };
        }
        size
    }

    fn halve(&mut self, items: Range<usize>) {
        let (index, middle) = (self.nodes.len(), items.start.midpoint(items.end));
        self.nodes.push(Node { bounds: Bounds::empty(), link: items.start as u32 | LEAF });
        if items.len() > 1 {
            self.halve(items.start..middle);
            self.nodes[index].link = self.nodes.len() as u32;
            self.halve(middle..items.end);
        }
    }

    /// The runs of consecutive items whose boxes touch `window`. The tree must be ordered.
    pub fn runs_in(&self, window: &Bounds<V>) -> Vec<Range<usize>> {
        let (mut stack, mut runs) = (vec![(0, 0..self.nodes.len().div_ceil(2))], Vec::<Range<usize>>::new());
        while let Some((index, items)) = stack.pop() {
            let ((bounds, branch), middle) = (self.node(index), items.start.midpoint(items.end));
            match (branch, runs.last_mut()) {
                _ if window.distance_squared(&bounds) > 0.0 => {}
                (Branch::Inner(first, second), _) if window.union(bounds) != *window => {
                    stack.extend([(second, middle..items.end), (first, items.start..middle)]);
                }
                (_, Some(run)) if run.end == items.start => run.end = items.end,
                _ => runs.push(items),
            }
        }
        runs
    }

    fn group(&mut self, items: &mut [(V, u32)], depth: usize) {
        let index = self.nodes.len();
        self.nodes.push(Node { bounds: Bounds::empty(), link: items[0].1 | LEAF });
        if items.len() == 1 {
            return;
        }
        let all = items.iter().fold(Bounds::empty(), |all, item| all.union(Bounds::around(item.0, item.0)));
        let size = all.size();
        let axis = (1..V::AXES).fold(0, |best, axis| if size[axis] > size[best] { axis } else { best });
        let mut split = 0;
        for i in 0..items.len() {
            if items[i].0[axis] < all.center()[axis] {
                items.swap(i, split);
                split += 1;
            }
        }
        if split == 0 || split == items.len() || depth >= SPATIAL_DEPTH {
            split = items.len() / 2;
        }
        self.group(&mut items[..split], depth + 1);
        self.nodes[index].link = self.nodes.len() as u32;
        self.group(&mut items[split..], depth + 1);
    }

    /// Calls `visit` with each item whose box is within `reach` of `probe`. It may lower the reach, and a
    /// negative reach ends the search. Returns the number of boxes opened.
    pub fn search(&self, probe: &Probe<V>, reach: &mut f64, mut visit: impl FnMut(usize, &mut f64)) -> u64 {
        let mut stack = [0u32; STACK];
        let (mut waiting, mut opened) = (usize::from(!self.nodes.is_empty()), 0);
        while waiting > 0 && *reach >= 0.0 {
            waiting -= 1;
            let mut index = stack[waiting];
            if probe.rank(&self.nodes[index as usize].bounds, *reach).is_none() {
                continue;
            }
            loop {
                opened += 1;
                let link = self.nodes[index as usize].link;
                if link & LEAF != 0 {
                    visit((link ^ LEAF) as usize, reach);
                    break;
                }
                let first = probe.rank(&self.nodes[index as usize + 1].bounds, *reach);
                index = match (first, probe.rank(&self.nodes[link as usize].bounds, *reach)) {
                    (None, None) => break,
                    (Some(_), None) => index + 1,
                    (None, Some(_)) => link,
                    (Some(first), Some(second)) => {
                        let (near, far) = if first <= second { (index + 1, link) } else { (link, index + 1) };
                        stack[waiting] = far;
                        waiting += 1;
                        near
                    }
                };
            }
        }
        opened
    }
}
