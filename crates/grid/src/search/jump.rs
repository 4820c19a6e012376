//! Jump point search for grids whose open cells all cost the same.
//!
//! It follows Harabor and Grastien's block-based form. A *sweep* moves diagonally, or vertically with four
//! neighbours, and sends out two straight *runs* from each cell. Only the cells where a run passes the end of
//! a wall enter the open list.

use super::bits::Walls;
use super::frontier::{Entry, Frontier, Node};
use crate::moves::{self, NO_MOVE, Neighbors, STEPS, STRAIGHT};
use crate::trace::{Area, Recorder};
use crate::{Cell, DVec2, Result, Terrain};

/// A sweep pauses once its bound has grown by this much, so a short query never scans a whole open map.
const DETOUR: u64 = 8 * STRAIGHT;

struct Search<'a> {
    terrain: &'a Terrain,
    walls: &'a Walls,
    frontier: &'a mut Frontier,
    target: Cell,
    neighbors: Neighbors,
    recorder: &'a mut Recorder,
}

/// The node of `target`, with every cell counted as 1.
pub(super) fn search(
    terrain: &Terrain,
    walls: &Walls,
    frontier: &mut Frontier,
    source: Cell,
    target: Cell,
    neighbors: Neighbors,
    recorder: &mut Recorder,
) -> Result<Option<Node>> {
    frontier.start(terrain, source, neighbors.distance(source, target))?;
    let mut search = Search { terrain, walls, frontier, target, neighbors, recorder };
    while let Some((entry, node)) = search.frontier.pop() {
        let cell = node.cell();
        if cell == target {
            return Ok(Some(node));
        }
        if search.recorder.is_on() {
            search.recorder.step(cell.centre(), search.frontier.parent(node).centre())?;
        }
        let legal = terrain.legal()[terrain.index(cell)];
        let (onward, sweeps) = match neighbors {
            Neighbors::Eight => (moves::ONWARD[entry.arrival()][usize::from(legal)], 0xf0),
            Neighbors::Four => (onward_of_four(entry.arrival(), legal), 0b1010),
        };
        for step in moves::each(onward & !sweeps) {
            search.run(entry, cell, node.cost, step)?;
        }
        for step in moves::each(onward & sweeps) {
            search.sweep(entry, cell, node.cost, step)?;
        }
    }
    Ok(None)
}

/// With four neighbours a vertical move may always turn, and a horizontal one only past the end of a wall.
fn onward_of_four(arrival: usize, legal: u8) -> u8 {
    let onward = match arrival {
        NO_MOVE => legal,
        1 | 3 => legal & !(1 << (arrival ^ 2)),
        _ => moves::ONWARD[arrival][usize::from(legal)],
    };
    onward & Neighbors::Four.moves()
}

impl Search<'_> {
    fn run(&mut self, parent: Entry, from: Cell, cost: u64, step: usize) -> Result<()> {
        let (lines, line, at, target_line, target_at) = if step & 1 == 0 {
            (&self.walls.rows, from.y, from.x, self.target.y, self.target.x)
        } else {
            (&self.walls.columns, from.x, from.y, self.target.x, self.target.y)
        };
        let (run, to_target) = if step < 2 {
            (lines.forward(line, at), target_at - at)
        } else {
            (lines.backward(line, at), at - target_at)
        };
        if self.recorder.is_on() {
            self.record_run(from, step, run.length)?;
        }
        let meets_target = line == target_line && (1..=run.length).contains(&to_target);
        if meets_target || run.turns {
            let length = if meets_target { to_target } else { run.length };
            let (dx, dy) = STEPS[step];
            let end = Cell::new(from.x + dx * length, from.y + dy * length);
            self.offer(parent, end, step, cost + length as u64 * STRAIGHT)?;
        }
        Ok(())
    }

    #[cold]
    fn record_run(&mut self, from: Cell, step: usize, length: i32) -> Result<()> {
        let ends = [from, from.offset(STEPS[step].0 * length, STEPS[step].1 * length)].map(Cell::centre);
        let (low, high) = (ends[0].min(ends[1]) - 0.5, ends[0].max(ends[1]) + 0.5);
        self.recorder.area(Area::between([low, DVec2::new(high.x, low.y)], [DVec2::new(low.x, high.y), high]))
    }

    fn sweep(&mut self, parent: Entry, mut at: Cell, mut cost: u64, step: usize) -> Result<()> {
        let (dx, dy) = STEPS[step];
        let [first, second] = if step < 4 { [0, 2] } else { moves::sides(step) };
        loop {
            at = Cell::new(at.x + dx, at.y + dy);
            cost += moves::length(step);
            let estimate = self.neighbors.distance(at, self.target);
            if estimate == 0 || cost + estimate > parent.bound + DETOUR {
                return self.offer(parent, at, step, cost);
            }
            self.run(parent, at, cost, first)?;
            self.run(parent, at, cost, second)?;
            if self.terrain.legal()[self.terrain.index(at)] & 1 << step == 0 {
                return Ok(());
            }
        }
    }

    fn offer(&mut self, parent: Entry, cell: Cell, arrival: usize, cost: u64) -> Result<()> {
        self.frontier.offer(parent, cell, arrival, cost, self.neighbors.distance(cell, self.target))
    }
}
