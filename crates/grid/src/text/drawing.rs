//! The cells and the marked ends of a maze.

use super::TextMap;
use crate::grid::check_size;
use crate::{Cell, Grid, Result, WALL};

/// What a character of a maze stands for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tile {
    Floor,
    Wall,
    Start,
    Goal,
}

impl Tile {
    pub fn of_mark(symbol: char) -> Option<Self> {
        match symbol {
            'S' | 's' => Some(Self::Start),
            'E' | 'e' | 'G' | 'g' => Some(Self::Goal),
            _ => None,
        }
    }
}

/// A maze that is being read.
pub(super) struct Drawing {
    width: usize,
    costs: Vec<u8>,
    start: Option<Cell>,
    goals: Vec<Cell>,
}

impl Drawing {
    /// Open ground.
    pub fn new(width: usize, height: usize) -> Result<Self> {
        Ok(Self { width, costs: vec![1; check_size(width, height)?], start: None, goals: Vec::new() })
    }

    pub fn put(&mut self, x: usize, y: usize, tile: Tile) {
        let cell = Cell::new(x as i32, y as i32);
        match tile {
            Tile::Floor => {}
            Tile::Wall => self.costs[y * self.width + x] = WALL,
            Tile::Start => _ = self.start.get_or_insert(cell),
            Tile::Goal if self.goals.last() == Some(&cell) => {}
            Tile::Goal => self.goals.push(cell),
        }
    }

    pub fn finish(self) -> Result<TextMap> {
        let grid = Grid::from_costs(self.width, self.costs.len() / self.width, self.costs)?;
        Ok(TextMap { start: self.start, goals: self.goals, ..grid.into() })
    }
}
