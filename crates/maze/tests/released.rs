//! A program written against version 0.1, which must keep compiling.

use motionlab_maze::{
    Bot, Cell, Context, Error, ErrorKind, Grid, Knowledge, MAX_CONTEXT_CELLS, MapKind, Maze, Origin, Result,
    Status, Strategy,
};

#[test]
fn a_released_program_runs() -> Result<()> {
    let _: usize = MAX_CONTEXT_CELLS;
    let (Origin::TopLeft | Origin::BottomLeft) = Origin::default();
    let (Strategy::Replan | Strategy::Heuristic) = Strategy::default();
    let generated = Maze::from(Grid::generate(9, 9, MapKind::Maze { corridor: 1, loops: 0.0 }, 1)?);
    assert_eq!(Maze::from_text(generated.to_text(Origin::TopLeft).into_bytes(), Origin::TopLeft)?, generated);

    let mut maze = Maze::new(3, 2)?;
    maze.add_block(Cell::new(1, 0))?;
    maze.remove_block(Cell::new(1, 1))?;
    assert_eq!(maze, Maze::from_text("---\n-x-", Origin::BottomLeft)?);
    let _: &Grid = maze.grid();

    let mut bot = Bot::new(Cell::new(0, 0), Cell::new(0, 1), Strategy::Replan)?;
    bot.set_destination(Cell::new(2, 0))?;
    let Context { width, height, surroundings, blocks } = maze.full_context()?;
    let _: Cell = bot.run_round(&Context { width, height, surroundings, blocks })?;
    while bot.status() == Status::Exploring {
        bot.run_round(&maze.surroundings(bot.position(), 2.0)?)?;
    }
    let (Status::Exploring | Status::Arrived | Status::Unreachable) = bot.status();
    let (bot, cell) = (&bot, bot.destination());
    assert_eq!((bot.position(), bot.distance(), bot.size()), (cell, 4.0, Some((3, 2))));
    let (Knowledge::Unknown | Knowledge::Open | Knowledge::Block) = bot.knowledge(cell);
    let _: (Vec<Cell>, Option<Cell>) = (bot.route(), bot.aim());
    let _: [Option<f64>; 4] =
        [bot.static_score(cell), bot.dynamic_score(cell), bot.cost_to_go(cell), bot.weight(cell)];

    let error: Error = Maze::new(0, 1).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidArgument);
    Ok(())
}

#[test]
fn the_cores_can_be_copied_and_shared_between_threads() {
    fn is_plain<T: Send + Sync + Clone + std::fmt::Debug>() {}
    is_plain::<Maze>();
    is_plain::<Bot>();
}
