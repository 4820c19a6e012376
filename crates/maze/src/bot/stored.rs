//! What a snapshot of a bot holds. It is a stored format: a change here needs a new version.
//!
//! A field means what the field of the same name means in the live type. Cells are numbered row by row, in the maze
//! with a border of one cell round it.

use motionlab_base::snapshot::Bounded;
use motionlab_grid::{MAX_CELLS, MAX_SIDE};
use serde::{Deserialize, Serialize};

/// Room for the largest maze and its border.
const CELLS: usize = MAX_CELLS + 4 * (MAX_SIDE + 1);

/// Cells in any order. One that has changed several times may be listed as often.
pub type Cells = Bounded<u32, { 2 * CELLS }>;
/// A value for some of the cells. They rise, and each is given as the number of cells that are skipped before it.
pub type Table<T> = Bounded<(u32, T), CELLS>;

#[derive(Serialize, Deserialize)]
pub struct Bot {
    pub position: [u16; 2],
    pub destination: [u16; 2],
    pub strategy: Strategy,
    pub status: Status,
    pub is_thinking: bool,
    pub is_chasing: bool,
    pub has_new_destination: bool,
    pub walked: u64,
    pub map: Option<(Memory, Planner)>,
}

#[derive(Serialize, Deserialize)]
pub enum Strategy {
    Replan,
    Heuristic,
}

#[derive(Serialize, Deserialize)]
pub enum Status {
    Exploring,
    Arrived,
    Unreachable,
}

#[derive(Serialize, Deserialize)]
pub struct Memory {
    pub size: [u16; 2],
    pub open: Table<()>,
    /// With the round in which each was last seen.
    pub blocks: Table<u32>,
    pub visits: Table<u16>,
    pub discovered: u64,
    pub discovered_blocks: u64,
    pub round: u32,
    pub surprise: Option<u32>,
}

#[derive(Serialize, Deserialize)]
pub enum Planner {
    Replan(Replan),
    Heuristic(Heuristic),
}

#[derive(Serialize, Deserialize)]
pub struct Replan {
    pub focus: u32,
    pub is_wary: bool,
    pub next_review: u64,
    pub expanded: u64,
    pub search: Option<Costs>,
}

/// D* Lite repairs only the costs that matter, so which are up to date depends on the whole journey.
#[derive(Serialize, Deserialize)]
pub struct Costs {
    pub nodes: Table<Node>,
    /// Each with whether it was a block.
    pub news: Bounded<(u32, bool), CELLS>,
    /// The key, the tie and the cell, in the order of a binary heap.
    pub queue: Bounded<(u64, u32, u32), CELLS>,
    pub key_modifier: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Node {
    /// `None` if no way is known. The `rhs` is the same, unless the cell is queued.
    pub g: Option<u64>,
    pub other_rhs: Option<u64>,
    pub best: u8,
    pub legal: u8,
    pub weight: u8,
}

#[derive(Serialize, Deserialize)]
pub struct Heuristic {
    pub task: Task,
    pub joined: Table<()>,
    pub frontier: Cells,
    pub news: Cells,
    pub travelled: Table<()>,
    pub candidates: Cells,
    pub until_flood: u32,
    pub is_route_stale: bool,
    pub route: Cells,
    pub aim: Option<u32>,
}

#[derive(Serialize, Deserialize)]
pub enum Task {
    Walk,
    Flood {
        has_aims: bool,
        reached: Table<()>,
        stack: Cells,
    },
    Score {
        scored: u32,
        lowest: f64,
    },
    /// The nodes have a cost and a last move. The open list has costs and cells.
    Route {
        nodes: Table<(u64, u8)>,
        open: Bounded<(u64, u32), { 2 * CELLS }>,
        end: u32,
    },
}
