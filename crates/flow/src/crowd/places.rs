//! Where agents are put: on random cells, and back on open ground.

use super::floor::{Floor, WaysOut};
use crate::field::Field;
use crate::field::nearest::all_exits;
use crate::field::reach::Reach;
use motionlab_base::Random;
use motionlab_grid::{Cell, Grid, Terrain, WALL};

/// How many random cells are tried before the suitable ones are listed.
const TRIES: usize = 200;
/// Open ground is searched for exactly within this many cells.
const NEARBY: usize = 12;

/// Tables for one state of one field, each made only when the quick way fails.
#[derive(Default)]
pub struct Places {
    starts: Option<Vec<u32>>,
    exits: Option<Vec<[u16; 2]>>,
    /// For the cells whose nearest exit is beyond an old wall.
    detours: WaysOut,
}

impl Places {
    /// A point in a random cell that leads to a goal, or in a goal if no other cell does.
    pub fn random(&mut self, field: &Field, random: &mut Random) -> Option<[f32; 2]> {
        self.random_in(&Reach::as_answered(field), random)
    }

    /// The same, for the cells that `reach` chooses.
    pub fn random_in(&mut self, reach: &Reach, random: &mut Random) -> Option<[f32; 2]> {
        let (field, cells) = (reach.field(), reach.field().terrain.costs().len());
        let tries = if self.starts.is_none() { TRIES } else { 0 };
        let index =
            (0..tries).map(|_| random.below(cells)).find(|&index| reach.leads_on(index)).or_else(|| {
                let starts = self.starts.get_or_insert_with(|| {
                    let list = |test: &dyn Fn(usize) -> bool| {
                        (0..cells as u32).filter(|&i| test(i as usize)).collect()
                    };
                    Some(list(&|index| reach.leads_on(index)))
                        .filter(|starts: &Vec<u32>| !starts.is_empty())
                        .unwrap_or_else(|| list(&|index| field.is_goal(index)))
                });
                starts.get(random.below(starts.len())).map(|&index| index as usize)
            })?;
        Some(point_in(field.terrain.cell(index), random))
    }

    /// A point in a random open cell.
    pub fn random_open(&mut self, grid: &Grid, random: &mut Random) -> Option<[f32; 2]> {
        let (cells, is_open) = (grid.costs().len(), |&index: &usize| grid.costs()[index] != WALL);
        let tries = if self.starts.is_none() { TRIES } else { 0 };
        let index = (0..tries).map(|_| random.below(cells)).find(is_open).or_else(|| {
            let starts = self
                .starts
                .get_or_insert_with(|| (0..cells).filter(is_open).map(|index| index as u32).collect());
            starts.get(random.below(starts.len())).map(|&index| index as usize)
        })?;
        Some(point_in(Cell::new((index % grid.width()) as i32, (index / grid.width()) as i32), random))
    }

    /// A point in the open cell nearest to one in a wall, on its own side of the old walls if there is one.
    /// Different points stay apart.
    pub fn exit(
        &mut self,
        grid: &Grid,
        floor: &Floor,
        terrain: &Terrain,
        [x, y]: [f32; 2],
    ) -> Option<[f32; 2]> {
        if terrain.open_cells() == 0 {
            return None;
        }
        let own = Cell::new(x as i32, y as i32);
        let gap = |at: f32, edge: i32| f64::from(at) - f64::from(edge) - 0.5;
        let score = |cell: Cell, index: usize| {
            let (dx, dy) = (gap(x, cell.x), gap(y, cell.y));
            (terrain.costs()[index] != WALL).then_some((dx * dx + dy * dy, 0))
        };
        let known = |exits: &[[u16; 2]]| exits[own.y as usize * terrain.width() + own.x as usize];
        let is_far =
            |[x, y]: [u16; 2]| own.x.abs_diff(x.into()).max(own.y.abs_diff(y.into())) as usize > NEARBY;
        let nearby = !self.exits.as_deref().map(known).is_some_and(is_far);
        let cell = nearby.then(|| terrain.nearest(own, NEARBY, &score)).flatten().unwrap_or_else(|| {
            let [x, y] = known(self.exits.get_or_insert_with(|| all_exits(terrain)));
            Cell::new(x.into(), y.into())
        });
        let detour = || self.detours.find(floor, grid, terrain, own);
        let cell = (!floor.joins(grid, own, cell)).then(detour).flatten().unwrap_or(cell);
        Some([(cell.x, x), (cell.y, y)].map(|(edge, at)| edge as f32 + 0.25 + 0.5 * at.fract()))
    }
}

fn point_in(cell: Cell, random: &mut Random) -> [f32; 2] {
    [cell.x, cell.y].map(|edge| edge as f32 + random.between(0.1, 0.9) as f32)
}
