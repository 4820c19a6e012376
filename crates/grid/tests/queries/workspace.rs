//! Workspaces that move between grids, and threads that share a grid.

use crate::oracle::{random_cell, random_grid};
use motionlab_base::Random;
use motionlab_grid::{Grid, PathOptions, WALL, Workspace};

#[test]
fn grids_and_workspaces_are_plain_data() {
    fn plain<T: Send + Sync + Clone + std::fmt::Debug>() {}
    plain::<Grid>();
    plain::<Workspace>();
    plain::<motionlab_grid::AnyAngleSearch>();
}

#[test]
fn a_workspace_tells_apart_clones_that_have_had_equally_many_edits() {
    let (random, workspace) = (&mut Random::new(1), &mut Workspace::default());
    for _ in 0..100 {
        let (first, _) = random_grid(random);
        let mut grids = [first.clone(), first];
        for turn in 0..12 {
            let grid = &mut grids[turn / 2 % 2];
            let [wall, start, goal] = [(); 3].map(|()| random_cell(grid, random));
            grid.set(wall, WALL).unwrap();
            let options = PathOptions { nearest: true, ..PathOptions::default() };
            assert_eq!(
                workspace.find_path(grid, start, goal, options),
                grid.clone().find_path(start, goal, options)
            );
        }
    }
}

#[test]
fn threads_that_share_a_grid_get_the_same_answers() {
    let grid = Grid::generate(90, 70, motionlab_grid::MapKind::Caves { size: 5 }, 1).unwrap();
    let answers = || {
        let random = &mut Random::new(2);
        let mut next = || random_cell(&grid, random);
        (0..200).map(|_| grid.find_path(next(), next(), PathOptions::default())).collect::<Vec<_>>()
    };
    let alone = answers();
    std::thread::scope(|scope| {
        for thread in [(); 3].map(|()| scope.spawn(answers)) {
            assert_eq!(thread.join().unwrap(), alone);
        }
    });
}
