//! A program written against version 0.1.0, which must keep compiling and giving these answers.

use motionlab_grid::{
    Cell, Error, ErrorKind, Format, GOAL, Grid, MAX_CELLS, MAX_SIDE, MAX_TEXT_BYTES, MapKind, Neighbors,
    Path, PathOptions, PathStatus, Result, Scenario, WALL,
};

fn describe(status: PathStatus) -> &'static str {
    match status {
        PathStatus::Found => "found",
        PathStatus::Partial => "partial",
        PathStatus::NoPath => "no path",
        PathStatus::StartBlocked | PathStatus::GoalBlocked => "blocked",
    }
}

fn scale(kind: MapKind) -> usize {
    match kind {
        MapKind::Scatter { density: _, size } | MapKind::Rooms { size, door: _ } => size,
        MapKind::Caves { size } | MapKind::Rough { size, max_cost: _ } => size,
        MapKind::Maze { corridor, loops: _ } => corridor,
    }
}

#[test]
fn queries_take_a_shared_reference() -> Result<()> {
    let grid: &Grid = &Grid::from_costs(3, 2, vec![1, WALL, 1, 1, 1, GOAL])?;
    let (start, goal) = (Cell { x: 0, y: 0 }, Cell::new(1, 0).offset(1, 0));
    let options = PathOptions { neighbors: Neighbors::from_count(4)?, nearest: false, unit_size: 1 };
    let Path { status, cells, cost } = grid.find_path(start, goal, options)?;
    assert_eq!((describe(status), cells.len(), cost), ("found", 5, 4.0));
    assert_eq!((grid.line_of_sight(start, goal), grid.get(goal)), (Ok(false), Ok(1)));
    assert_eq!(grid.would_block(&[Cell::new(1, 1)], &[start], &[goal]), Ok(true));
    assert_eq!((grid.width(), grid.height(), grid.revision(), grid.is_open(start)), (3, 2, 0u64, true));
    assert_eq!(format!("{grid:?}"), "[[1, 255, 1], [1, 1, 0]]");
    match options.neighbors {
        Neighbors::Four => assert_eq!(options.neighbors.moves(), 0x0f),
        Neighbors::Eight => unreachable!(),
    }
    Ok(())
}

#[test]
fn edits_and_errors_keep_their_types() -> Result<()> {
    let mut grid = Grid::new(2, 1)?;
    let () = grid.fill(Cell::default(), Cell::new(9, 9), 3);
    grid.set_costs(&[4, 5])?;
    let error: Error = grid.set(Cell::new(2, 0), 1).unwrap_err();
    assert_eq!((error.kind(), error.name(), grid.costs()), (ErrorKind::InvalidArgument, "x", &[4, 5][..]));
    assert_eq!((MAX_CELLS, MAX_SIDE, MAX_TEXT_BYTES), (16_777_216, 16_384, 150_994_944));
    Ok(())
}

#[test]
fn texts_and_generated_maps_keep_their_types() -> Result<()> {
    let kind = MapKind::Maze { corridor: 1, loops: 0.0 };
    let grid = Grid::generate(5, 3, kind, 7u64)?;
    assert_eq!(scale(kind), 1);
    for format in [Format::MovingAi, Format::Maze, Format::Table] {
        let text: String = match format {
            Format::MovingAi | Format::Maze | Format::Table => grid.to_text(format),
        };
        assert_eq!((Grid::parse(text.as_bytes())?, text.parse::<Grid>()?), (grid.clone(), grid.clone()));
    }
    let scenarios = Scenario::parse_str("version 1\n0\ta.map\t5\t3\t0\t0\t4\t2\t6")?;
    let Scenario { bucket, map, width, height, start, goal, optimal } = scenarios[0].clone();
    assert_eq!((bucket, map.as_str(), width, height), (0, "a.map", 5, 3));
    assert_eq!((start, goal, optimal), (Cell::new(0, 0), Cell::new(4, 2), 6.0));
    Ok(())
}
