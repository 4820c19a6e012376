//! The corners that a search has reached.

use super::bitmap::{Quadrant, View};
use crate::{DVec2, Result, memory};

/// Stands for no node.
pub(super) const NONE: u32 = u32::MAX;
/// The first nodes stand for the start, one for each quadrant. Each is its own parent.
pub(super) const START_NODES: u32 = 4;

/// The nodes in a page.
const PAGE: usize = 1024;

/// Which way a path turns round a corner, in a view. It turns at most until it runs along the wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turn {
    /// Toward the y axis. The wall is the cell below the corner and to its left.
    Steeper,
    /// Toward the x axis. The wall is the cell above the corner and to its right.
    Flatter,
}

/// A convex corner of a wall, with the way in which a path goes round it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bend {
    /// The corner, on the map.
    pub x: u16,
    pub y: u16,
    /// The path's heading is in this quadrant both before and after the corner.
    pub quadrant: Quadrant,
    pub turn: Turn,
}

impl Bend {
    /// The bend at a corner of `view`, for a path that heads into the view's own quadrant.
    pub fn new(view: &View, x: i32, y: i32, turn: Turn) -> Self {
        let quadrant = view.quadrant;
        let x = if quadrant.flips_x() { view.width - x } else { x };
        let y = if quadrant.flips_y() { view.height - y } else { y };
        Self { x: x as u16, y: y as u16, quadrant, turn }
    }

    pub fn point(self) -> DVec2 {
        DVec2::new(self.x.into(), self.y.into())
    }

    /// 1 if the heading turns from +x toward +y on the map, or else -1.
    pub fn sense(self) -> f64 {
        let is_mirrored = self.quadrant.flips_x() != self.quadrant.flips_y();
        if (self.turn == Turn::Steeper) != is_mirrored { 1.0 } else { -1.0 }
    }

    /// The quadrant that points from the corner away from its wall.
    pub fn outward(self) -> Quadrant {
        match self.turn {
            Turn::Steeper => self.quadrant.across_y(),
            Turn::Flatter => self.quadrant.across_x(),
        }
    }
}

/// A way to a corner. A maze can have a node for every third cell, so it is packed into 16 bytes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    pub length: f64,
    x: u16,
    y: u16,
    /// From the lowest bit: the quadrant, the turn, whether a shorter way has replaced this one, and the parent.
    link: u32,
}

impl Node {
    const FLATTER: u32 = 4;
    const REPLACED: u32 = 8;

    pub fn new(bend: Bend, length: f64, parent: u32) -> Self {
        let turn = if bend.turn == Turn::Flatter { Self::FLATTER } else { 0 };
        Self { length, x: bend.x, y: bend.y, link: parent << 4 | turn | u32::from(bend.quadrant.0) }
    }

    pub fn bend(self) -> Bend {
        let turn = if self.link & Self::FLATTER == 0 { Turn::Steeper } else { Turn::Flatter };
        Bend { x: self.x, y: self.y, quadrant: Quadrant(self.link as u8 & 3), turn }
    }

    pub fn parent(self) -> u32 {
        self.link >> 4
    }

    pub fn is_replaced(self) -> bool {
        self.link & Self::REPLACED != 0
    }

    pub fn replace(&mut self) {
        self.link |= Self::REPLACED;
    }
}

/// Every node of a search, with a hash table from each corner to its latest node.
///
/// The table probes linearly and holds only the nodes' numbers, so its memory follows the search and not the map.
#[derive(Clone, Debug, Default)]
pub(super) struct Corners {
    /// One list would leave as much again behind as it grew, and WebAssembly never gives memory back.
    pages: Vec<Box<[Node; PAGE]>>,
    count: u32,
    slots: Vec<u32>,
}

impl Corners {
    /// Forgets all but the nodes of the start.
    pub fn reset(&mut self) -> Result<()> {
        self.count = 0;
        for (node, quadrant) in (0..).zip(Quadrant::ALL) {
            let bend = Bend { x: 0, y: 0, quadrant, turn: Turn::Steeper };
            self.push(Node::new(bend, 0.0, node))?;
        }
        self.rehash(1024)
    }

    /// How many nodes there are.
    pub fn count(&self) -> usize {
        self.count as usize
    }

    pub fn node(&self, number: u32) -> &Node {
        &self.pages[number as usize / PAGE][number as usize % PAGE]
    }

    pub fn node_mut(&mut self, number: u32) -> &mut Node {
        &mut self.pages[number as usize / PAGE][number as usize % PAGE]
    }

    /// The slot for a corner, and the corner's latest node or [`NONE`].
    pub fn find(&self, bend: Bend) -> (usize, u32) {
        // Fibonacci hashing: the high bits of the product depend on every bit of the key.
        let hash = (u32::from(bend.y) << 16 | u32::from(bend.x)).wrapping_mul(0x9e37_79b9);
        let mut slot = (hash >> (u32::BITS - self.slots.len().trailing_zeros())) as usize;
        let is_elsewhere = |node: &Node| (node.x, node.y) != (bend.x, bend.y);
        while self.slots[slot] != NONE && is_elsewhere(self.node(self.slots[slot])) {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        (slot, self.slots[slot])
    }

    /// Adds a node in the slot that [`find`](Self::find) has just given, and returns its number.
    pub fn add(&mut self, slot: usize, node: Node) -> Result<u32> {
        let number = self.count;
        self.push(node)?;
        self.slots[slot] = number;
        if 2 * self.count() > self.slots.len() {
            self.rehash(self.slots.len() * if self.slots.len() < 1 << 16 { 4 } else { 2 })?;
        }
        Ok(number)
    }

    fn push(&mut self, node: Node) -> Result<()> {
        if self.count() == PAGE * self.pages.len() {
            memory::push(&mut self.pages, memory::boxed(Node::default())?)?;
        }
        *self.node_mut(self.count) = node;
        self.count += 1;
        Ok(())
    }

    fn rehash(&mut self, size: usize) -> Result<()> {
        if size > self.slots.capacity() {
            // The old table is freed first, so that its room can be part of the new one.
            self.slots = Vec::new();
        }
        self.slots.clear();
        memory::resize(&mut self.slots, size, NONE)?;
        for number in START_NODES..self.count {
            let (slot, _) = self.find(self.node(number).bend());
            self.slots[slot] = number;
        }
        Ok(())
    }
}
