//! Ways round bodies that will not move, for solid walkers that have found their own way barred by them.
//!
//! Such a walker searches on a copy of the map in which every cell that a fixed body covers is a wall. One that follows
//! a field first needs somewhere to go: a cell from which the field leads past the bodies.

use crate::Field;
use crate::crowd::columns::Columns;
use glam::Vec2;
use motionlab_grid::{Cell, Grid, WALL, moves};
use std::collections::VecDeque;

/// A body closes the cells within this share of its radius. The rest is the skin into which another may press.
const CLOSES: f32 = 0.9;
/// The most cells that are looked at for a way past the bodies.
const MOST_CELLS: usize = 1 << 16;

/// The cells that fixed bodies cover, if each were larger by `margin`. It adds the work to `work`.
fn covered_cells(agents: &Columns, grid: &Grid, margin: f32, work: &mut usize) -> Vec<Cell> {
    let mut cells = Vec::new();
    *work += agents.count / 8;
    let limit = *work + MOST_CELLS + 16 * grid.costs().len();
    for slot in (0..agents.count).filter(|&slot| agents.is_fixed(slot)) {
        let (at, radius) =
            (Vec2::from(agents.position(slot)), CLOSES * agents.radius.floats()[slot] + margin);
        let span = |at: f32| (at - radius) as i32..=(at + radius) as i32;
        for cell in span(at.y).flat_map(|y| span(at.x).map(move |x| Cell::new(x, y))) {
            let corner = Vec2::new(cell.x as f32, cell.y as f32);
            *work += 1;
            if grid.is_open(cell) && at.clamp(corner, corner + 1.0).distance(at) < radius {
                cells.push(cell);
            }
        }
        // A heap of giants would otherwise read the same cells without end.
        if *work > limit {
            break;
        }
    }
    cells
}

/// The map with walls under the fixed bodies. It is a cache, which is patched for each search.
#[derive(Clone, Debug, Default)]
pub struct BarredMap {
    /// With the revision of the grid that it is a copy of.
    copy: Option<(Grid, u64)>,
    barred: Vec<Cell>,
}

impl BarredMap {
    pub fn update(&mut self, grid: &Grid, agents: &Columns, work: &mut usize) -> &Grid {
        let barred = covered_cells(agents, grid, 0.0, work);
        let patched = self.copy.take().and_then(|(mut copy, revision)| {
            let edits = grid.changes_since(revision)?;
            if edits.len() > 0 || barred != self.barred {
                for cell in edits.chain(self.barred.iter().copied()) {
                    copy.fill(cell, cell, grid.get(cell).unwrap_or(WALL));
                }
            }
            Some(copy)
        });
        let (copy, _) = self.copy.insert((patched.unwrap_or_else(|| grid.clone()), grid.revision()));
        barred.iter().for_each(|&cell| copy.fill(cell, cell, WALL));
        self.barred = barred;
        copy
    }
}

const BARRED: u8 = 1;
const QUEUED: u8 = 2;
/// The field leads from the cell into a fixed body, or to no goal.
const MISLEADS: u8 = 4;

/// A point from which `field` leads past every fixed body, for a walker at `at`. It adds the cells that it reads to `work`.
///
/// A breadth-first search finds the nearest such cell. That lies on a watershed, from where a push would send the walker
/// back, so the point is further down the field, where it is lower than at the bodies.
pub fn rejoin(
    field: &Field,
    grid: &Grid,
    agents: &Columns,
    at: Vec2,
    radius: f32,
    work: &mut usize,
) -> Option<Vec2> {
    let (terrain, offsets) = (&field.terrain, field.terrain.offsets());
    let mut marks = vec![0; terrain.costs().len()];
    // The field leads through the centres of cells, which leaves half a cell beside a barred one.
    for cell in covered_cells(agents, grid, (radius - 0.5).max(0.0), work) {
        marks[terrain.index(cell)] = BARRED;
    }
    let own = Cell::new(at.x as i32, at.y as i32);
    let start = terrain.nearest(own, radius as usize + 2, &|cell, index| {
        let is_free = marks[index] == 0 && terrain.costs()[index] != WALL;
        (is_free && grid.line_of_sight(own, cell) == Ok(true))
            .then(|| (cell.centre().distance_squared(at.as_dvec2()), 0))
    })?;
    let (mut queue, mut trail) = (VecDeque::from([terrain.index(start)]), Vec::new());
    let (mut lowest, limit) = (f32::MAX, *work + MOST_CELLS);
    while let Some(first) = queue.pop_front().filter(|_| *work < limit) {
        trail.clear();
        let mut next = Some(first);
        while let Some(index) = next.filter(|&index| marks[index] & (BARRED | MISLEADS) == 0) {
            marks[index] |= MISLEADS;
            trail.push(index);
            if field.is_goal(index) || trail.len() == MOST_CELLS {
                *work += trail.len();
                let past =
                    trail.iter().copied().find(|&index| field.rough_cost(index) < lowest).unwrap_or(index);
                return Some(terrain.cell(past).centre().as_vec2());
            }
            // A diagonal move needs both of the cells beside it.
            next = field.next_step(index).map(|step| {
                let mut sides = moves::sides(step).into_iter().map(|side| index.wrapping_add(offsets[side]));
                sides
                    .find(|&side| step >= 4 && marks[side] & BARRED != 0)
                    .unwrap_or(index.wrapping_add(offsets[step]))
            });
        }
        if let Some(index) = next.filter(|&index| marks[index] & BARRED != 0) {
            lowest = lowest.min(field.rough_cost(index));
        }
        *work += 1 + trail.len();
        for beside in moves::each(terrain.legal()[first] & 0x0f).map(|step| first.wrapping_add(offsets[step]))
        {
            if marks[beside] & (BARRED | QUEUED) == 0 {
                marks[beside] |= QUEUED;
                queue.push_back(beside);
            }
        }
    }
    None
}
