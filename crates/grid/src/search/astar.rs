//! A* for grids whose costs vary.

use super::frontier::{Frontier, Node};
use crate::moves::{self, Neighbors, STEPS};
use crate::{Cell, Result, Terrain};

/// The node of `target`, where a move pays for the cell that it enters.
pub(super) fn search(
    terrain: &Terrain,
    frontier: &mut Frontier,
    source: Cell,
    target: Cell,
    neighbors: Neighbors,
) -> Result<Option<Node>> {
    let estimate = |cell| neighbors.distance(cell, target) * u64::from(terrain.cheapest());
    let offsets = terrain.offsets();
    frontier.start(terrain, source, estimate(source))?;
    while let Some((entry, node)) = frontier.pop() {
        let cell = node.cell();
        if cell == target {
            return Ok(Some(node));
        }
        let index = terrain.index(cell);
        for step in moves::each(terrain.onward(index, entry.arrival(), neighbors)) {
            let next = Cell::new(cell.x + STEPS[step].0, cell.y + STEPS[step].1);
            let price = moves::length(step) * u64::from(terrain.costs()[index.wrapping_add(offsets[step])]);
            frontier.offer(entry, next, step, node.cost + price, estimate(next))?;
        }
    }
    Ok(None)
}
