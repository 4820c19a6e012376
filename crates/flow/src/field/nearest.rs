//! The nearest open cells to cells that are walls.

use motionlab_grid::{Cell, Terrain, WALL};

/// Moves each goal that is in a wall to the nearest open cell, if there is one. The time grows with the number of cells
/// plus the number of goals, not with their product.
pub fn move_to_open(terrain: &Terrain, goals: &mut [usize]) {
    let is_wall = |index: usize| terrain.costs()[index] == WALL;
    let buried = goals.iter().filter(|&&goal| is_wall(goal)).count();
    if buried == 0 || terrain.open_cells() == 0 {
        return;
    }
    // Exact searches of this range read the map only a few times between them. Goals that lie deeper share a table.
    let (range, mut exits) = ((4 * terrain.costs().len() / buried).isqrt(), None);
    for goal in goals.iter_mut().filter(|goal| is_wall(**goal)) {
        let from = terrain.cell(*goal);
        let exact = terrain.nearest(from, range, &|cell, index| {
            let squared = (cell.x - from.x).pow(2) + (cell.y - from.y).pow(2);
            (!is_wall(index) && squared as usize <= range * range).then_some((squared.into(), 0))
        });
        *goal = terrain.index(exact.unwrap_or_else(|| {
            let exits = exits.get_or_insert_with(|| all_exits(terrain));
            let [x, y] = exits[from.y as usize * terrain.width() + from.x as usize];
            Cell::new(x.into(), y.into())
        }));
    }
}

/// The nearest open cell to each cell, to within a fraction of a cell, by Danielsson's sweeps.
pub fn all_exits(terrain: &Terrain) -> Vec<[u16; 2]> {
    const FAR: [u16; 2] = [u16::MAX; 2];
    let (width, height) = (terrain.width(), terrain.height());
    let mut exits = vec![FAR; width * height];
    for y in (0..height).chain((0..height).rev()) {
        for x in (0..width).chain((0..width).rev()) {
            let here = y * width + x;
            if terrain.costs()[terrain.index(Cell::new(x as i32, y as i32))] != WALL {
                exits[here] = [x as u16, y as u16];
                continue;
            }
            let gap = |exit: &[u16; 2]| {
                (i64::from(exit[0]) - x as i64).pow(2) + (i64::from(exit[1]) - y as i64).pow(2)
            };
            // A neighbour across the edge of the map offers a real open cell too, so it does no harm.
            let around = [here, here.wrapping_sub(1), here + 1, here.wrapping_sub(width), here + width];
            exits[here] =
                around.into_iter().filter_map(|at| exits.get(at).copied()).min_by_key(gap).unwrap_or(FAR);
        }
    }
    exits
}
