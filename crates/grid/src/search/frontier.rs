//! The open list and the visited cells of jump point search.

use super::pages::Pages;
use crate::moves::NO_MOVE;
use crate::{Cell, Result, Terrain, memory};
use std::cmp::Ordering;
use std::collections::BinaryHeap;

/// A search that visited more cells than this gives its memory back.
const KEPT_NODES: usize = 1 << 20;

/// The cheapest known way to a cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub cost: u64,
    parent: u32,
    x: u16,
    y: u16,
}

impl Node {
    pub fn cell(&self) -> Cell {
        Cell::new(self.x.into(), self.y.into())
    }
}

/// A node that waits to be expanded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    /// The node's cost plus the estimate of the rest.
    pub bound: u64,
    pub node: u32,
    /// The low bits of the node's cost, by which an entry is known to be outdated, above four bits for the move.
    stamp: u32,
}

impl Entry {
    /// The last move of the way to the node.
    pub fn arrival(&self) -> usize {
        self.stamp as usize & 15
    }
}

/// The greatest entry has the lowest bound, and among equals the newest node.
impl Ord for Entry {
    fn cmp(&self, other: &Self) -> Ordering {
        (other.bound, self.node, self.stamp).cmp(&(self.bound, other.node, other.stamp))
    }
}

impl PartialOrd for Entry {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Frontier {
    /// A sparse set: each cell's place in `nodes`, which is valid only if that node is on the cell. So it needs no
    /// clearing between searches.
    places: Pages<u32>,
    nodes: Vec<Node>,
    heap: BinaryHeap<Entry>,
    /// Entries that tie with the one being expanded. Taking the newest first dives toward the target.
    ties: Vec<Entry>,
}

impl Frontier {
    pub fn start(&mut self, terrain: &Terrain, source: Cell, estimate: u64) -> Result<()> {
        self.places.cover(terrain.width(), terrain.height())?;
        self.nodes.clear();
        self.heap.clear();
        self.ties.clear();
        self.offer(Entry { bound: 0, node: 0, stamp: 0 }, source, NO_MOVE, 0, estimate)
    }

    /// Queues `cell` as a child of `parent`, unless a way to it that is no dearer is known.
    pub fn offer(
        &mut self,
        parent: Entry,
        cell: Cell,
        arrival: usize,
        cost: u64,
        estimate: u64,
    ) -> Result<()> {
        let node = Node { cost, parent: parent.node, x: cell.x as u16, y: cell.y as u16 };
        let place = self.places.get(cell, 0)?;
        match self.nodes.get_mut(*place as usize).filter(|known| (known.x, known.y) == (node.x, node.y)) {
            Some(known) if known.cost <= cost => return Ok(()),
            Some(known) => *known = node,
            None => {
                *place = self.nodes.len() as u32;
                memory::push(&mut self.nodes, node)?;
            }
        }
        let entry =
            Entry { bound: cost + estimate, node: *place, stamp: (cost as u32) << 4 | arrival as u32 };
        if entry.bound == parent.bound {
            memory::push(&mut self.ties, entry)
        } else {
            memory::enqueue(&mut self.heap, entry)
        }
    }

    /// The node with the lowest bound. If an outdated stamp matches by chance, a node is merely expanded twice.
    pub fn pop(&mut self) -> Option<(Entry, Node)> {
        loop {
            let entry = self.ties.pop().or_else(|| self.heap.pop())?;
            let node = self.nodes[entry.node as usize];
            if (node.cost as u32) << 4 == entry.stamp & !15 {
                return Some((entry, node));
            }
        }
    }

    /// The cell that `node` was reached from.
    pub fn parent(&self, node: Node) -> Cell {
        self.nodes[node.parent as usize].cell()
    }

    /// Every cell from `node` back to the source.
    ///
    /// A parent reaches its child by a sweep, diagonal or vertical, and then a straight run. With four
    /// neighbours the run is horizontal.
    pub fn trace(&self, mut node: Node, diagonals: bool) -> Result<Vec<Cell>> {
        let mut at = node.cell();
        let mut cells = vec![at];
        while node.cost != 0 {
            node = self.nodes[node.parent as usize];
            let (dx, dy) = (node.cell().x - at.x, node.cell().y - at.y);
            memory::reserve(&mut cells, (dx.abs() + dy.abs()) as usize)?;
            let sweep = if diagonals { dx.abs().min(dy.abs()) } else { dy.abs() };
            let (sweep_x, sweep_y) = (if diagonals { dx.signum() } else { 0 }, dy.signum());
            for (x, y) in [(dx - sweep * sweep_x, dy - sweep * sweep_y), (sweep * sweep_x, sweep * sweep_y)] {
                let (step_x, step_y) = (x.signum(), y.signum());
                cells.extend(
                    (1..x.abs().max(y.abs()) + 1).map(|i| Cell::new(at.x + i * step_x, at.y + i * step_y)),
                );
                at = Cell::new(at.x + x, at.y + y);
            }
        }
        Ok(cells)
    }

    pub fn trim(&mut self) {
        if self.nodes.len() > KEPT_NODES {
            *self = Self::default();
        }
    }
}
