//! Mazes so large that a search may take several rounds.

use crate::oracle::{STRATEGIES, any_cell, flood_reaches, length, shortest};
use motionlab_base::Random;
use motionlab_maze::{Bot, Cell, Context, Grid, MapKind, Maze, Status, Strategy};

const SIDE: usize = 301;

fn course(kind: MapKind, seed: u64) -> (Maze, Cell, Cell) {
    let maze = Maze::from(Grid::generate(SIDE, SIDE, kind, seed).unwrap());
    let open = maze.full_context().unwrap().surroundings;
    (maze, open[0], open[open.len() - 1])
}

/// A round with every cell but the bot's own. With the whole maze, it would finish its search at once.
fn tell_the_rest(maze: &Maze, bot: &mut Bot) {
    let (mut context, from) = (maze.full_context().unwrap(), bot.position());
    context.surroundings.retain(|&cell| cell != from);
    let to = bot.run_round(&context).unwrap();
    assert!(
        [to, Cell::new(from.x, to.y), Cell::new(to.x, from.y)].iter().all(|&cell| maze.grid().is_open(cell))
    );
}

#[test]
fn a_bot_that_thinks_stands_still_and_then_walks_a_shortest_path() {
    let nothing = Context { width: SIDE, height: SIDE, ..Context::default() };
    for kind in [MapKind::Maze { corridor: 1, loops: 0.05 }, MapKind::Rooms { size: 6, door: 1 }] {
        let (maze, start, end) = course(kind, 1);
        for strategy in STRATEGIES {
            let mut bot = Bot::new(start, end, strategy).unwrap();
            tell_the_rest(&maze, &mut bot);
            assert!(bot.is_thinking(), "{kind:?} {strategy:?}");
            while bot.is_thinking() {
                assert_eq!((bot.position(), bot.status(), bot.route()), (start, Status::Exploring, vec![]));
                bot.run_round(&nothing).unwrap();
            }
            while bot.status() == Status::Exploring {
                assert_ne!(bot.position(), bot.run_round(&nothing).unwrap());
            }
            assert!((bot.distance() - shortest(&maze, start, end).unwrap()).abs() < 1e-6);
        }
    }
}

#[test]
fn a_bot_finds_out_over_several_rounds_that_there_is_no_way() {
    let (mut maze, start, end) = (Maze::new(SIDE, SIDE).unwrap(), Cell::new(0, 0), Cell::new(300, 300));
    (0..SIDE as i32).for_each(|y| maze.add_block(Cell::new(250, y)).unwrap());
    for strategy in STRATEGIES {
        let (mut maze, mut bot) = (maze.clone(), Bot::new(start, end, strategy).unwrap());
        let mut finish = |maze: &Maze| {
            let mut context = maze.full_context().unwrap();
            context.surroundings.retain(|&cell| cell != start);
            (1..5000)
                .find(|_| bot.run_round(&context).is_ok() && bot.status() != Status::Exploring)
                .zip(Some(bot.status()))
        };
        assert!(matches!(finish(&maze), Some((2.., Status::Unreachable))));
        assert_eq!(finish(&maze), Some((1, Status::Unreachable)));
        maze.remove_block(Cell::new(250, 7)).unwrap();
        assert!(matches!(finish(&maze), Some((_, Status::Arrived))));
    }
}

#[test]
fn changes_in_the_middle_of_a_search_neither_mislead_a_bot_nor_hold_it_up() {
    for (seed, strategy) in (0..4).zip([Strategy::Replan, Strategy::Heuristic].into_iter().cycle()) {
        let (mut maze, start, end) = course(MapKind::Scatter { density: 0.25, size: 2 }, seed);
        let (mut bot, random) = (Bot::new(start, end, strategy).unwrap(), &mut Random::new(seed));
        let mut thoughts = 0;
        for _ in 0..150 {
            // The bot sees each of these changes, since it is told everything.
            let cell = any_cell(&maze, random);
            if cell != end && cell != bot.position() {
                if maze.grid().is_open(cell) { maze.add_block(cell) } else { maze.remove_block(cell) }
                    .unwrap();
            }
            tell_the_rest(&maze, &mut bot);
            thoughts += usize::from(bot.is_thinking());
        }
        assert!(flood_reaches(&maze, bot.position(), end));
        assert!(
            thoughts > 0 && length(bot.position(), end) < length(start, end) - 10.0,
            "{strategy:?}: {thoughts}"
        );
    }
}
