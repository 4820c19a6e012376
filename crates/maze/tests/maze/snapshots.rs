//! Twins that are saved and loaded at random times against originals that never are, and forged snapshots.

use crate::oracle::{STRATEGIES, any_cell, cells, scene};
use motionlab_base::Random;
use motionlab_base::snapshot::seal;
use motionlab_maze::{Bot, Cell, Context, ErrorKind, Grid, MapKind, Maze, Status};

fn toggle(maze: &mut Maze, cell: Cell) {
    if maze.grid().is_open(cell) { maze.add_block(cell) } else { maze.remove_block(cell) }.unwrap();
}

fn readings(bot: &Bot, maze: &Maze) -> impl PartialEq + std::fmt::Debug + use<> {
    let read = |cell| (bot.knowledge(cell), bot.dynamic_score(cell), bot.cost_to_go(cell), bot.weight(cell));
    let cells: Vec<_> = cells(maze).step_by(1 + maze.grid().costs().len() / 400).map(read).collect();
    (bot.position(), bot.status(), bot.is_thinking(), bot.distance(), bot.aim(), bot.route(), cells)
}

/// Runs a bot and its twin in a maze that changes. Returns each of the bot's snapshots, and whether it was thinking.
fn follow(maze: &mut Maze, mut bot: Bot, rounds: usize, random: &mut Random) -> Vec<(Vec<u8>, bool)> {
    let (mut twin, range) = (bot.clone(), random.between(1.0, 6.0));
    let round = |_| {
        let cell = any_cell(maze, random);
        match random.below(30) {
            0 => [&mut bot, &mut twin].into_iter().for_each(|bot| bot.set_destination(cell).unwrap()),
            1..6 => toggle(maze, cell),
            _ => {
                let context = maze.surroundings(bot.position(), range).unwrap();
                assert_eq!(bot.run_round(&context), twin.run_round(&context));
            }
        }
        let saved = bot.snapshot();
        assert!(twin.snapshot() == saved);
        if random.below(2) == 0 {
            twin.restore(&saved).unwrap();
            assert!(twin.snapshot() == saved);
        }
        assert_eq!(readings(&twin, maze), readings(&bot, maze));
        (saved, bot.is_thinking())
    };
    (0..rounds).map(round).collect()
}

/// Snapshots of small journeys, each with its maze.
fn small_journeys(seeds: u64) -> Vec<(Vec<u8>, Maze)> {
    let journey = |seed: u64| {
        let random = &mut Random::new(seed);
        let (mut maze, start, end) = scene(random, 16);
        let bot = Bot::new(start, end, STRATEGIES[seed as usize % 2]).unwrap();
        (follow(&mut maze, bot, 100, random).swap_remove(seed as usize % 20).0, maze)
    };
    (0..seeds).map(journey).collect()
}

/// Snapshots of bots in the middle of a search, each with its maze.
fn thoughts() -> Vec<(Vec<u8>, Maze)> {
    let mut thoughts = vec![];
    for (seed, strategy) in (0..4).zip(STRATEGIES.into_iter().cycle()) {
        let kind =
            [MapKind::Maze { corridor: 1, loops: 0.05 }, MapKind::Rooms { size: 6, door: 1 }][seed / 2];
        let mut maze = Maze::from(Grid::generate(261, 261, kind, 1).unwrap());
        let mut context = maze.full_context().unwrap();
        let (start, end) = (context.surroundings[0], context.surroundings.pop().unwrap());
        let mut bot = Bot::new(start, end, strategy).unwrap();
        if seed >= 2 {
            context.surroundings.push(end);
            context.surroundings.swap_remove(0);
        }
        bot.run_round(&context).unwrap();
        let saved = follow(&mut maze, bot, 10, &mut Random::new(seed as u64));
        let (before, thinking) = (thoughts.len(), saved.into_iter().filter(|(_, is_thinking)| *is_thinking));
        thoughts.extend(thinking.map(|(bytes, _)| (bytes, maze.clone())));
        assert!(thoughts.len() > before, "{kind:?} {strategy:?}");
    }
    thoughts
}

fn forge(samples: Vec<(Vec<u8>, Maze)>, rounds: usize) {
    let (random, mut opened) = (&mut Random::new(3), 0);
    for (saved, maze) in &samples {
        for _ in 0..rounds {
            let mut forged = saved.clone();
            for _ in 0..1 + random.below(3) {
                let at = 18 + random.below(saved.len() - 18);
                forged[at] = [0, 1, 0x7f, 0xff, forged[at] ^ 1 << random.below(8)][random.below(5)];
            }
            seal(&mut forged);
            match Bot::from_snapshot(&forged) {
                Ok(mut bot) => {
                    opened += 1;
                    for _ in 0..8 {
                        _ = maze
                            .surroundings(bot.position(), 2.0)
                            .and_then(|context| bot.run_round(&context));
                    }
                    readings(&bot, maze);
                    bot.snapshot();
                }
                Err(error) => assert_eq!(error.kind(), ErrorKind::Snapshot),
            }
        }
    }
    assert!(opened > 0);
}

#[test]
fn twins_stay_equal_in_mazes_that_change() {
    assert_eq!(small_journeys(120).len(), 120);
}

#[test]
fn forged_snapshots_are_refused_or_harmless() {
    forge(small_journeys(20), 600);
}

#[test]
fn twins_stay_equal_in_the_middle_of_a_search_and_forgeries_of_that_are_harmless() {
    forge(thoughts(), 4);
}

#[test]
fn a_bot_that_knows_no_maze_yet_is_saved_and_a_refusal_changes_nothing() {
    let mut bot = Bot::new(Cell::new(0, 0), Cell::new(1, 0), STRATEGIES[1]).unwrap();
    let saved = bot.snapshot();
    let context = Context { width: 2, height: 1, surroundings: vec![Cell::new(1, 0)], blocks: vec![] };
    bot.run_round(&context).unwrap();
    assert!(bot.restore(&saved[1..]).is_err() && bot.status() == Status::Arrived);
    bot = serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap();
    assert_eq!((bot.size(), bot.status(), bot.snapshot()), (None, Status::Exploring, saved));
}
