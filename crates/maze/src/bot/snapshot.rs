//! Saving a bot, and loading or rewinding it.

use super::heuristic::{Heuristic, Task};
use super::memory::{Knowledge, Memory};
use super::paged::Paged;
use super::queue::Entry;
use super::replan::{self, FAR, PLAIN, Replan};
use super::route::{self, RouteSearch};
use super::stored::{self, Cells, Table};
use super::{Bot, Map, Planner, Status, Strategy};
use crate::{Cell, Result};
use motionlab_base::serde_as_snapshot;
use motionlab_base::snapshot::{Class, damaged, decode, encode, require};
use motionlab_grid::Neighbors;
use motionlab_grid::moves::{self, NO_MOVE};
use std::cmp::Reverse;

/// The largest stored count or length. Sums of a few do not overflow.
const MAX_COUNT: u64 = 1 << 60;

serde_as_snapshot!(Bot);

impl Bot {
    /// All that it knows and means to do, with any unfinished search. A bot holds no maze, so there is none in it.
    ///
    /// ```
    /// use motionlab_maze::{Bot, Cell, Maze, Strategy};
    ///
    /// let context = Maze::new(5, 5)?.full_context()?;
    /// let mut bot = Bot::new(Cell::new(0, 0), Cell::new(4, 4), Strategy::Replan)?;
    /// bot.run_round(&context)?;
    /// let mut copy = Bot::from_snapshot(&bot.snapshot())?;
    /// assert_eq!(copy.run_round(&context)?, bot.run_round(&context)?);
    /// # Ok::<(), motionlab_maze::Error>(())
    /// ```
    pub fn snapshot(&self) -> Vec<u8> {
        let [position, destination] =
            [self.position, self.destination].map(|cell| [cell.x as u16, cell.y as u16]);
        let stored = stored::Bot {
            position,
            destination,
            strategy: match self.strategy {
                Strategy::Replan => stored::Strategy::Replan,
                Strategy::Heuristic => stored::Strategy::Heuristic,
            },
            status: match self.status {
                Status::Exploring => stored::Status::Exploring,
                Status::Arrived => stored::Status::Arrived,
                Status::Unreachable => stored::Status::Unreachable,
            },
            is_thinking: self.is_thinking,
            is_chasing: self.is_chasing,
            has_new_destination: self.has_new_destination,
            walked: self.walked,
            map: self.map.as_ref().map(|Map { memory, planner }| {
                let planner = match planner {
                    Planner::Replan(replan) => stored::Planner::Replan(replan.store(memory)),
                    Planner::Heuristic(heuristic) => stored::Planner::Heuristic(heuristic.store(memory)),
                };
                (memory.store(), planner)
            }),
        };
        encode(Class::Bot, &stored)
    }

    /// The bot of a snapshot. Given the same contexts, it makes the same moves as the original.
    pub fn from_snapshot(snapshot: &[u8]) -> Result<Self> {
        let stored: stored::Bot = decode(Class::Bot, snapshot)?;
        let [position, destination] =
            [stored.position, stored.destination].map(|[x, y]| Cell::new(x.into(), y.into()));
        let strategy = match stored.strategy {
            stored::Strategy::Replan => Strategy::Replan,
            stored::Strategy::Heuristic => Strategy::Heuristic,
        };
        let mut bot = Self {
            status: match stored.status {
                stored::Status::Exploring => Status::Exploring,
                stored::Status::Arrived => Status::Arrived,
                stored::Status::Unreachable => Status::Unreachable,
            },
            is_thinking: stored.is_thinking,
            is_chasing: stored.is_chasing,
            has_new_destination: stored.has_new_destination,
            walked: count(stored.walked)?,
            ..Self::new(position, destination, strategy).map_err(damaged)?
        };
        require(
            (bot.status == Status::Arrived) == (position == destination),
            "its status does not fit its place",
        )?;
        if let Some((memory, planner)) = &stored.map {
            bot.check_size((memory.size[0].into(), memory.size[1].into())).map_err(damaged)?;
            let memory = Memory::load(memory)?;
            let planner = match (planner, strategy) {
                (stored::Planner::Replan(replan), Strategy::Replan) => {
                    Planner::Replan(Box::new(Replan::load(replan, &memory, destination)?))
                }
                (stored::Planner::Heuristic(heuristic), Strategy::Heuristic) => {
                    Planner::Heuristic(Box::new(Heuristic::load(heuristic, &memory)?))
                }
                _ => return Err(damaged("its plans are those of another strategy")),
            };
            bot.map = Some(Map { memory, planner });
        }
        Ok(bot)
    }

    /// Becomes the bot of a snapshot. If that is refused, nothing changes.
    pub fn restore(&mut self, snapshot: &[u8]) -> Result<()> {
        Self::from_snapshot(snapshot).map(|bot| *self = bot)
    }
}

fn count(value: u64) -> Result<u64> {
    require(value <= MAX_COUNT, "a count or a length is too large").map(|()| value)
}

/// The table of entries whose indices rise.
fn table<T>(entries: impl Iterator<Item = (usize, T)>) -> Table<T> {
    let mut next = 0;
    entries.map(|(index, value)| ((index - std::mem::replace(&mut next, index + 1)) as u32, value)).collect()
}

/// The entries of a table, with unchecked indices.
fn entries<T>(table: &Table<T>) -> impl Iterator<Item = (u32, &T)> {
    let mut next = 0u32;
    table.iter().map(move |(skipped, value)| {
        let index = next.saturating_add(*skipped);
        next = index.saturating_add(1);
        (index, value)
    })
}

fn store_set(set: &Paged<bool>) -> Table<()> {
    table(set.entries().map(|(index, _)| (index, ())))
}

impl Memory {
    /// A stored index, which must be of the maze and not of its border.
    fn inside(&self, index: u32) -> Result<usize> {
        let is_inside = (index as usize) < self.cells.len() && {
            let Cell { x, y } = self.cell(index as usize);
            (x as usize) < self.width && (y as usize) < self.height
        };
        require(is_inside, "a cell is outside the maze").map(|()| index as usize)
    }

    fn load_set(&self, stored: &Table<()>, set: &mut Paged<bool>) -> Result<()> {
        entries(stored).try_for_each(|(index, ())| self.inside(index).map(|index| *set.get_mut(index) = true))
    }

    fn load_indices(&self, stored: &Cells) -> Result<Vec<u32>> {
        stored.iter().map(|&index| self.inside(index).map(|_| index)).collect()
    }

    fn load_cell(&self, index: u32) -> Result<Cell> {
        self.inside(index).map(|index| self.cell(index))
    }

    fn store_cell(&self, cell: Cell) -> u32 {
        self.index(cell) as u32
    }

    fn store(&self) -> stored::Memory {
        let rows = (0..self.height).map(|y| self.index(Cell::new(0, y as i32)));
        let all = rows.flat_map(|first| first..first + self.width);
        let known = |knowledge| all.clone().filter(move |&index| self.cells[index] == knowledge);
        stored::Memory {
            size: [self.width as u16, self.height as u16],
            open: table(known(Knowledge::Open).map(|index| (index, ()))),
            blocks: table(known(Knowledge::Block).map(|index| (index, *self.seen.get(index)))),
            visits: table(self.visits.entries()),
            discovered: self.discovered,
            discovered_blocks: self.discovered_blocks,
            round: self.round,
            surprise: self.surprise,
        }
    }

    fn load(stored: &stored::Memory) -> Result<Self> {
        let mut memory = Self::new(stored.size[0].into(), stored.size[1].into())?;
        for (index, ()) in entries(&stored.open) {
            let index = memory.inside(index)?;
            memory.cells[index] = Knowledge::Open;
        }
        for (index, &seen) in entries(&stored.blocks) {
            let index = memory.inside(index)?;
            require(memory.cells[index] == Knowledge::Unknown, "a cell is both open and a block")?;
            (memory.cells[index], *memory.seen.get_mut(index)) = (Knowledge::Block, seen);
        }
        for (index, &visits) in entries(&stored.visits) {
            let index = memory.inside(index)?;
            *memory.visits.get_mut(index) = visits;
        }
        // Shares of these counts are worked out in hundredths.
        let is_sound = stored.discovered_blocks <= stored.discovered && stored.discovered <= MAX_COUNT / 100;
        require(is_sound, "it has discovered too many cells")?;
        (memory.discovered, memory.discovered_blocks) = (stored.discovered, stored.discovered_blocks);
        (memory.round, memory.surprise) = (stored.round, stored.surprise);
        Ok(memory)
    }
}

impl Replan {
    fn store(&self, memory: &Memory) -> stored::Replan {
        let node = |(index, replan::Node { g, rhs, best, legal, weight })| {
            (
                index,
                stored::Node {
                    g: (g < FAR).then_some(g),
                    other_rhs: (rhs != g).then_some(rhs),
                    best,
                    legal,
                    weight,
                },
            )
        };
        stored::Replan {
            focus: memory.store_cell(self.focus),
            is_wary: self.is_wary,
            next_review: self.next_review,
            expanded: self.expanded,
            search: self.goal.map(|_| stored::Costs {
                nodes: table(self.nodes.entries().map(node)),
                news: self.news.iter().map(|&(index, was)| (index, was == Knowledge::Block)).collect(),
                queue: self.queue.entries().map(|Entry { key, tie, index }| (key, tie, index)).collect(),
                key_modifier: self.key_modifier,
            }),
        }
    }

    fn load(stored: &stored::Replan, memory: &Memory, destination: Cell) -> Result<Self> {
        let mut replan = Self {
            focus: memory.load_cell(stored.focus)?,
            is_wary: stored.is_wary,
            next_review: stored.next_review,
            expanded: count(stored.expanded)?,
            ..Self::new(memory)?
        };
        let Some(search) = &stored.search else { return Ok(replan) };
        (replan.goal, replan.key_modifier) = (Some(memory.index(destination)), count(search.key_modifier)?);
        let mut inconsistent = 0;
        for (index, &stored::Node { g, other_rhs, best, legal, weight }) in entries(&search.nodes) {
            let g = g.map_or(Ok(FAR), count)?;
            let (rhs, best_move) = (other_rhs.unwrap_or(g), usize::from(best));
            let is_sound = (index as usize) < memory.cells.len() && best_move <= NO_MOVE && weight >= PLAIN;
            require(is_sound && (rhs == FAR || rhs <= MAX_COUNT), "a cell's costs are out of range")?;
            // The cells of the border have nodes too, but no move leads into them or out of them.
            for step in moves::each(legal | (1u16 << best) as u8) {
                memory.inside(memory.beside(memory.inside(index)?, step) as u32)?;
            }
            *replan.nodes.get_mut(index as usize) = replan::Node { g, rhs, best, legal, weight };
            inconsistent += usize::from(g != rhs);
        }
        for &(index, was_block) in search.news.iter() {
            memory.inside(index)?;
            replan.news.push_back((index, if was_block { Knowledge::Block } else { Knowledge::Unknown }));
        }
        for &(key, tie, index) in search.queue.iter() {
            let (node, cell) = (*replan.nodes.get(memory.inside(index)?), memory.load_cell(index)?);
            let is_sound = node.g != node.rhs && key <= replan.entry(index as usize, cell, node).key;
            require(is_sound, "a cell is queued too late, or without need")?;
            replan.queue.set(Entry { key, tie, index });
        }
        require(
            replan.queue.entries().count() == inconsistent,
            "a cell whose cost has changed is not queued",
        )?;
        Ok(replan)
    }
}

impl Heuristic {
    fn store(&self, memory: &Memory) -> stored::Heuristic {
        // The candidates from `kept` to `next` have been dropped, or moved to the front.
        let (kept, next) = if let Task::Score { kept, next, .. } = self.task { (kept, next) } else { (0, 0) };
        let candidates = self.candidates[..kept].iter().chain(&self.candidates[next..]);
        stored::Heuristic {
            task: match self.task {
                Task::Walk => stored::Task::Walk,
                Task::Flood { has_aims } => {
                    let stack = self.flood.stack.iter().copied().collect();
                    stored::Task::Flood { has_aims, reached: store_set(&self.flood.reached), stack }
                }
                Task::Score { lowest, .. } => stored::Task::Score { scored: kept as u32, lowest },
                Task::Route => self.search.store(memory),
            },
            joined: store_set(&self.joined),
            frontier: self.frontier.iter().copied().collect(),
            news: self.news.iter().copied().collect(),
            travelled: store_set(&self.travelled),
            candidates: candidates.map(|&cell| memory.store_cell(cell)).collect(),
            until_flood: self.until_flood as u32,
            is_route_stale: self.is_route_stale,
            route: self.route.iter().map(|&cell| memory.store_cell(cell)).collect(),
            aim: self.aim.map(|cell| memory.store_cell(cell)),
        }
    }

    fn load(stored: &stored::Heuristic, memory: &Memory) -> Result<Self> {
        let cells = |cells: &Cells| cells.iter().map(|&index| memory.load_cell(index)).collect::<Result<_>>();
        let mut plan = Self {
            frontier: memory.load_indices(&stored.frontier)?.into(),
            news: memory.load_indices(&stored.news)?.into(),
            candidates: cells(&stored.candidates)?,
            until_flood: stored.until_flood as usize,
            is_route_stale: stored.is_route_stale,
            route: cells(&stored.route)?,
            aim: stored.aim.map(|index| memory.load_cell(index)).transpose()?,
            ..Self::new(memory)?
        };
        memory.load_set(&stored.joined, &mut plan.joined)?;
        memory.load_set(&stored.travelled, &mut plan.travelled)?;
        plan.task = match &stored.task {
            stored::Task::Walk => Task::Walk,
            stored::Task::Flood { has_aims, reached, stack } => {
                memory.load_set(reached, &mut plan.flood.reached)?;
                plan.flood.stack = memory.load_indices(stack)?;
                Task::Flood { has_aims: *has_aims }
            }
            &stored::Task::Score { scored, lowest } => {
                let scored = scored as usize;
                require(scored <= plan.candidates.len() && lowest >= 0.0, "its scores are out of range")?;
                Task::Score { next: scored, kept: scored, lowest }
            }
            stored::Task::Route { nodes, open, end } => {
                plan.search.load(nodes, open, memory.load_cell(*end)?, memory)?;
                Task::Route
            }
        };
        Ok(plan)
    }
}

impl RouteSearch {
    fn store(&self, memory: &Memory) -> stored::Task {
        let open = self.open.clone().into_sorted_vec().into_iter();
        stored::Task::Route {
            nodes: table(self.nodes.entries().map(|(index, node)| (index, (node.cost, node.arrival)))),
            open: open.map(|Reverse((whole, left, index))| (whole - left, index)).collect(),
            end: memory.store_cell(self.end),
        }
    }

    fn load(
        &mut self,
        nodes: &Table<(u64, u8)>,
        open: &[(u64, u32)],
        end: Cell,
        memory: &Memory,
    ) -> Result<()> {
        for (index, &(cost, arrival)) in entries(nodes) {
            *self.nodes.get_mut(memory.inside(index)?) = route::Node { cost: count(cost)?, arrival };
        }
        // Costs fall along the way back, so it ends.
        for (index, route::Node { cost, arrival }) in self.nodes.entries() {
            let leads_back = match usize::from(arrival) {
                step @ ..NO_MOVE => self.nodes.get(memory.beside(index, step ^ 2)).cost < cost,
                step => step == NO_MOVE,
            };
            require(leads_back, "a way does not lead back to its start")?;
        }
        for &(cost, index) in open {
            require(
                self.nodes.get(memory.inside(index)?).cost <= count(cost)?,
                "a cell is queued too early",
            )?;
            let left = Neighbors::Eight.distance(memory.cell(index as usize), end);
            self.open.push(Reverse((cost + left, left, index)));
        }
        self.end = end;
        Ok(())
    }
}
