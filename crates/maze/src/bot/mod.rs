mod heuristic;
mod memory;
mod paged;
mod queue;
mod replan;
mod route;
mod snapshot;
mod stored;
mod work;

use crate::{Cell, Context, Error, Result};
use heuristic::Heuristic;
pub use memory::Knowledge;
use memory::Memory;
use motionlab_base::check;
use motionlab_grid::moves::{self, STEPS};
use motionlab_grid::{MAX_CELLS, MAX_SIDE};
use replan::Replan;
use work::{Resumable, Unfinished, Work};

/// How a bot chooses its moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strategy {
    /// Follows the cheapest route that the known blocks allow, and repairs it with D* Lite.
    #[default]
    Replan,
    /// Walks to the destination if it knows a way, or else to the untravelled cell of lowest dynamic score.
    Heuristic,
}

/// How a bot's journey stands. A new destination, or news of a change in the maze, can take it up again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It is on its way.
    Exploring,
    /// It stands on the destination.
    Arrived,
    /// The blocks that it knows of leave no way.
    Unreachable,
}

/// What a planner makes of a round.
#[derive(Clone, Copy, Debug)]
enum Decision {
    /// This move is known to be legal.
    Move(usize),
    /// A way may exist, but no move is known to be legal and to help.
    Wait,
    /// The known blocks leave no way.
    NoWay,
}

#[derive(Clone, Debug)]
enum Planner {
    Replan(Box<Replan>),
    Heuristic(Box<Heuristic>),
}

/// The bot's map, and the planner that works on it. They are made when the first context gives the maze's size.
#[derive(Clone, Debug)]
struct Map {
    memory: Memory,
    planner: Planner,
}

impl Map {
    fn new(width: usize, height: usize, strategy: Strategy, position: Cell) -> Result<Self> {
        let mut memory = Memory::new(width, height)?;
        let here = memory.index(position);
        *memory.visits.get_mut(here) = 1;
        let planner = match strategy {
            Strategy::Replan => Planner::Replan(Box::new(Replan::new(&memory)?)),
            Strategy::Heuristic => Planner::Heuristic(Box::new(Heuristic::new(&memory)?)),
        };
        Ok(Self { memory, planner })
    }

    fn decide(&mut self, position: Cell, destination: Cell, must_finish: bool) -> Resumable<Decision> {
        let Self { memory, planner } = self;
        let work = &mut Work::for_maze(memory.width * memory.height, must_finish);
        loop {
            let decision = match planner {
                Planner::Replan(replan) => replan.decide(memory, position, destination, work)?,
                Planner::Heuristic(heuristic) => heuristic.decide(memory, position, destination, work)?,
            };
            let forgotten = if matches!(decision, Decision::NoWay) { memory.doubt() } else { Vec::new() };
            if forgotten.is_empty() {
                return Ok(decision);
            }
            match planner {
                Planner::Replan(replan) => replan.start_over(),
                Planner::Heuristic(heuristic) => heuristic.forget(memory, &forgotten, position),
            }
        }
    }
}

/// An explorer that knows only what contexts have told it.
///
/// It moves only where it has been told that the move is legal. If it finds no way, but has seen the maze
/// change, it forgets the blocks that it has not seen since and looks again before it gives up.
///
/// On a maze of more than 256 × 256 cells, a round does a bounded amount of searching. When a search needs more,
/// the bot stands still and [thinks](Self::is_thinking) on in the next rounds, and then makes the same move.
#[derive(Clone, Debug)]
pub struct Bot {
    position: Cell,
    destination: Cell,
    strategy: Strategy,
    status: Status,
    is_thinking: bool,
    /// Its destination changes faster than it can search, so it would never move if it did not finish each search.
    is_chasing: bool,
    has_new_destination: bool,
    walked: u64,
    map: Option<Map>,
}

fn check_cell(name: impl std::fmt::Display, cell: Cell, (width, height): (usize, usize)) -> Result<()> {
    check::whole(format_args!("{name}.x"), cell.x.into(), 0.0, (width - 1) as f64)?;
    check::whole(format_args!("{name}.y"), cell.y.into(), 0.0, (height - 1) as f64).map(drop)
}

impl Bot {
    /// A bot that knows nothing yet, not even the size of the maze.
    pub fn new(position: Cell, destination: Cell, strategy: Strategy) -> Result<Self> {
        check_cell("position", position, (MAX_SIDE, MAX_SIDE))?;
        let mut bot = Self {
            position,
            destination: position,
            strategy,
            status: Status::Arrived,
            is_thinking: false,
            is_chasing: false,
            has_new_destination: false,
            walked: 0,
            map: None,
        };
        bot.set_destination(destination).map(|()| bot)
    }

    /// Where it stands.
    pub fn position(&self) -> Cell {
        self.position
    }

    /// Where it is going.
    pub fn destination(&self) -> Cell {
        self.destination
    }

    /// How the journey stands.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether the last round ended in the middle of a search, and so without a move.
    pub fn is_thinking(&self) -> bool {
        self.is_thinking
    }

    /// The length of all its moves.
    pub fn distance(&self) -> f64 {
        moves::in_cells(self.walked)
    }

    /// The maze's width and height, once a context has given them.
    pub fn size(&self) -> Option<(usize, usize)> {
        self.map.as_ref().map(|map| (map.memory.width, map.memory.height))
    }

    /// Sends it somewhere else. It keeps what it knows.
    pub fn set_destination(&mut self, destination: Cell) -> Result<()> {
        check_cell("destination", destination, self.size().unwrap_or((MAX_SIDE, MAX_SIDE)))?;
        if std::mem::replace(&mut self.destination, destination) != destination {
            self.status = if destination == self.position { Status::Arrived } else { Status::Exploring };
            self.is_chasing |= std::mem::take(&mut self.is_thinking);
            self.has_new_destination = true;
            match self.map.as_mut().map(|map| &mut map.planner) {
                Some(Planner::Replan(replan)) => replan.start_over(),
                Some(Planner::Heuristic(heuristic)) => heuristic.drop_route(),
                None => {}
            }
        }
        Ok(())
    }

    /// Learns from `context`, makes at most one move, and returns the new position.
    pub fn run_round(&mut self, context: &Context) -> Result<Cell> {
        self.run_round_on((context.width, context.height), &context.surroundings, &context.blocks)
    }

    /// [`run_round`](Self::run_round), for a context whose cells are stored in some other form.
    #[doc(hidden)]
    pub fn run_round_on<C: Copy + Into<Cell>>(
        &mut self,
        size: (usize, usize),
        surroundings: &[C],
        blocks: &[C],
    ) -> Result<Cell> {
        self.check_size(size)?;
        for (name, cells) in [("surroundings", surroundings), ("blocks", blocks)] {
            let is_outside = |cell: Cell| cell.x as usize >= size.0 || cell.y as usize >= size.1;
            if let Some(i) = cells.iter().position(|&cell| is_outside(cell.into())) {
                check_cell(format_args!("context.{name}[{i}]"), cells[i].into(), size)?;
            }
        }
        let map = match &mut self.map {
            Some(map) => map,
            none => none.insert(Map::new(size.0, size.1, self.strategy, self.position)?),
        };
        let memory = &mut map.memory;
        let here = memory.index(self.position);
        memory.start_round();
        // A block that is dropped on the bot counts only once the bot has stepped out of it.
        for &cell in blocks {
            let index = memory.index(cell.into());
            if index != here {
                memory.learn_block(index);
            }
        }
        memory.learn_open(here);
        for &cell in surroundings {
            memory.learn_open(memory.index(cell.into()));
        }
        self.is_chasing &= std::mem::take(&mut self.has_new_destination);
        // Taking in a whole maze takes longer than a frame anyway.
        let is_whole_maze = surroundings.len() + blocks.len() >= size.0 * size.1;
        self.act(self.is_chasing || is_whole_maze);
        Ok(self.position)
    }

    fn check_size(&self, size @ (width, height): (usize, usize)) -> Result<()> {
        match self.size() {
            Some(known) if known == size => Ok(()),
            Some((w, h)) => {
                let problem = format_args!("is {width} × {height}, but this bot is in a maze of {w} × {h}");
                Err(Error::invalid("context", problem))
            }
            None => {
                check::count("context.width", width, 1, MAX_SIDE)?;
                check::count("context.height", height, 1, MAX_SIDE)?;
                check::count("context.width × height", width * height, 1, MAX_CELLS)?;
                check_cell("position", self.position, size)?;
                check_cell("destination", self.destination, size)
            }
        }
    }

    fn act(&mut self, must_finish: bool) {
        let Some(map) = &mut self.map else { return };
        match &mut map.planner {
            Planner::Replan(replan) => replan.learn(&map.memory, self.position, self.is_thinking),
            Planner::Heuristic(heuristic) => heuristic.learn(&map.memory, self.position),
        }
        if self.status == Status::Arrived {
            return;
        }
        let decision = map.decide(self.position, self.destination, must_finish);
        self.is_thinking = decision.is_err();
        self.status = match decision {
            Ok(Decision::Move(step)) => {
                self.position = self.position.offset(STEPS[step].0, STEPS[step].1);
                self.walked += moves::length(step);
                let visits = map.memory.visits.get_mut(map.memory.index(self.position));
                *visits = visits.saturating_add(1);
                if self.position == self.destination { Status::Arrived } else { Status::Exploring }
            }
            Ok(Decision::Wait) | Err(Unfinished) => Status::Exploring,
            Ok(Decision::NoWay) => Status::Unreachable,
        };
    }

    /// The moves that it means to make, from the next one to its [`aim`](Self::aim). None while it is thinking.
    pub fn route(&self) -> Vec<Cell> {
        match self.map.as_ref().filter(|_| self.status == Status::Exploring && !self.is_thinking) {
            Some(Map { planner: Planner::Replan(replan), memory }) => replan.route(memory, self.position),
            Some(Map { planner: Planner::Heuristic(plan), .. }) => plan.route.iter().rev().copied().collect(),
            None => Vec::new(),
        }
    }

    /// The cell that it was making for in the last round, which it may just have reached.
    pub fn aim(&self) -> Option<Cell> {
        match &self.map.as_ref().filter(|_| self.status == Status::Exploring)?.planner {
            Planner::Replan(_) => Some(self.destination),
            Planner::Heuristic(heuristic) => heuristic.aim,
        }
    }

    /// What it believes about `cell`.
    pub fn knowledge(&self, cell: Cell) -> Knowledge {
        self.find(cell).map_or(Knowledge::Unknown, |(map, index)| map.memory.cells[index])
    }

    /// For a known open cell, the straight distance to the destination.
    pub fn static_score(&self, cell: Cell) -> Option<f64> {
        (self.knowledge(cell) == Knowledge::Open).then(|| heuristic::distance(cell, self.destination))
    }

    /// For a known open cell, the static score plus the straight distance from the bot, times 1.1 for each visit.
    pub fn dynamic_score(&self, cell: Cell) -> Option<f64> {
        let (Map { memory, .. }, index) = self.find(cell)?;
        (memory.cells[index] == Knowledge::Open).then(|| {
            heuristic::dynamic_score(cell, self.position, self.destination, *memory.visits.get(index))
        })
    }

    /// The cost from `cell` to the destination that D* Lite holds, where its search has been.
    ///
    /// It is up to date along the route. Elsewhere it is repaired only when it comes to matter.
    pub fn cost_to_go(&self, cell: Cell) -> Option<f64> {
        let (Map { planner: Planner::Replan(replan), .. }, index) = self.find(cell)? else { return None };
        replan.cost_to_go(index)
    }

    /// What D* Lite takes a move out of `cell` to cost, for each unit of length: 1, or more if it is unknown.
    pub fn weight(&self, cell: Cell) -> Option<f64> {
        let (Map { planner: Planner::Replan(replan), memory }, index) = self.find(cell)? else {
            return None;
        };
        Some(replan.weight(memory, index))
    }

    fn find(&self, cell: Cell) -> Option<(&Map, usize)> {
        let map = self.map.as_ref()?;
        ((cell.x as usize) < map.memory.width && (cell.y as usize) < map.memory.height)
            .then(|| (map, map.memory.index(cell)))
    }
}
