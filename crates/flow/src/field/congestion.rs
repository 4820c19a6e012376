//! Makes crowded cells dearer, after Continuum Crowds (Treuille, Cooper and Popović).
//!
//! Agents are splatted onto tiles a few bodies wide, and a tile's cost rises with the share of it that they cover.
//! That share is a moving average, and a cost changes only when it is well past the next whole number. Without
//! that damping, a crowd would swing between two doors.

use crate::MAX_RADIUS;
use motionlab_base::Result;
use motionlab_base::snapshot::require;
use motionlab_grid::Cell;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The side of a tile, in the agents' mean radius.
const TILE_RADII: f32 = 5.0;
/// The crowd is sampled whenever it has had the time to walk this share of a tile.
const SAMPLE_DISTANCE: f32 = 0.7;
/// The weight of a new sample in the moving average.
const RESPONSE: f32 = 0.25;
/// The weight of an agent at full speed, where one that is held up counts as 1.
const FREE_WEIGHT: f32 = 0.8;
/// A tile's cost is multiplied by 1, plus this times the square of its covered share.
const STEEPNESS: f32 = 12.0;
/// A factor stays as it is while it is within this of the right one.
const HYSTERESIS: f32 = 0.75;
/// A covered share below this is forgotten.
const NEGLIGIBLE: f32 = 0.002;

/// One agent, as congestion counts it.
pub struct Sample {
    pub position: [f32; 2],
    pub radius: f32,
    /// The share of its own speed at which it moves.
    pub freedom: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Congestion {
    /// The side of a tile, in cells. It is 0 until the first sample.
    side: usize,
    columns: usize,
    covered: Vec<f32>,
    factors: Vec<u8>,
    /// The tiles that are covered at all, so that the work follows the crowd's size and not the map's.
    active: Vec<u32>,
    /// The seconds until the next sample.
    wait: f64,
}

/// Congestion as a snapshot stores it.
#[derive(Debug, Serialize, Deserialize)]
pub struct StoredCongestion {
    side: u16,
    wait: f64,
    /// The number, the covered share and the factor of each covered tile, in order. Every other has a factor of 1.
    tiles: Vec<(u32, f32, u8)>,
}

impl StoredCongestion {
    pub fn check(&self, [width, height]: [usize; 2]) -> Result<()> {
        let side = usize::from(self.side);
        let count = if side == 0 { 0 } else { width.div_ceil(side) * height.div_ceil(side) };
        let is_sound = |&(tile, covered, factor): &(u32, f32, u8)| {
            (tile as usize) < count && (NEGLIGIBLE..1e20).contains(&covered) && factor >= 1
        };
        require(
            side as f32 <= TILE_RADII * MAX_RADIUS as f32
                && (0.0..=1.0).contains(&self.wait)
                && self.tiles.iter().all(is_sound)
                && self.tiles.is_sorted_by(|a, b| a.0 < b.0),
            "a field's congestion is out of range",
        )
    }

    pub fn build(&self, size: [usize; 2]) -> Congestion {
        let mut congestion =
            if self.side == 0 { Congestion::default() } else { Congestion::new(size, self.side.into()) };
        congestion.wait = self.wait;
        for &(tile, covered, factor) in &self.tiles {
            (congestion.covered[tile as usize], congestion.factors[tile as usize]) = (covered, factor);
            congestion.active.push(tile);
        }
        congestion
    }
}

impl Congestion {
    fn new([width, height]: [usize; 2], side: usize) -> Self {
        let (columns, rows) = (width.div_ceil(side), height.div_ceil(side));
        let (covered, factors) = (vec![0.0; columns * rows], vec![1; columns * rows]);
        Self { side, columns, covered, factors, ..Self::default() }
    }

    pub fn store(&self) -> StoredCongestion {
        let mut active = self.active.clone();
        active.sort_unstable();
        let tiles =
            active.iter().map(|&tile| (tile, self.covered[tile as usize], self.factors[tile as usize]));
        StoredCongestion { side: self.side as u16, wait: self.wait, tiles: tiles.collect() }
    }

    /// Rectangles that hold every cell whose factor is another in `other`.
    pub fn differences(&self, other: &Self) -> Vec<[Range<i32>; 2]> {
        let mut rectangles = Vec::new();
        for (one, another) in [(self, other), (other, self)] {
            let differs =
                |&tile: &usize| one.side != another.side || one.factors[tile] != another.factors[tile];
            let tiles = one.active.iter().map(|&tile| tile as usize).filter(differs);
            rectangles.extend(tiles.map(|tile| one.cells_of(tile)));
        }
        rectangles
    }

    /// What the cost of a cell is multiplied by.
    pub fn factor(&self, cell: Cell) -> u8 {
        if self.side == 0 {
            return 1;
        }
        self.factors[cell.y as usize / self.side * self.columns + cell.x as usize / self.side]
    }

    /// Lets time pass, and returns whether a sample is due.
    pub fn is_due(&mut self, dt: f64) -> bool {
        self.wait -= dt;
        self.wait < 0.0
    }

    /// Takes a sample of a crowd with this mean radius and speed. Returns the rectangles whose factor has changed.
    pub fn sample(
        &mut self,
        size: [usize; 2],
        [radius, speed]: [f32; 2],
        agents: impl Iterator<Item = Sample>,
    ) -> Vec<[Range<i32>; 2]> {
        let (side, mut changed) = ((TILE_RADII * radius).round().max(1.0) as usize, Vec::new());
        // The tiles are kept until the bodies are of quite another size.
        if side > 2 * self.side || 2 * side < self.side {
            changed.extend(self.active.iter().map(|&tile| self.cells_of(tile as usize)));
            *self = Self::new(size, side);
        }
        self.wait = f64::from(SAMPLE_DISTANCE * self.side as f32 / speed.abs()).min(1.0);
        self.active.iter().for_each(|&tile| self.covered[tile as usize] *= 1.0 - RESPONSE);
        agents.for_each(|agent| self.splat(agent));

        let mut active = std::mem::take(&mut self.active);
        active.retain(|&tile| {
            let tile = tile as usize;
            let share = self.covered[tile].min(1.0);
            let factor = 1.0 + STEEPNESS * share * share;
            if (factor - f32::from(self.factors[tile])).abs() > HYSTERESIS {
                self.factors[tile] = factor.round() as u8;
                changed.push(self.cells_of(tile));
            }
            if share < NEGLIGIBLE {
                self.covered[tile] = 0.0;
            }
            share >= NEGLIGIBLE
        });
        self.active = active;
        changed
    }

    /// Shares an agent's area among the four nearest tiles, bilinearly.
    fn splat(&mut self, Sample { position, radius, freedom }: Sample) {
        let (side, rows) = (self.side as f32, self.covered.len() / self.columns);
        let area = std::f32::consts::PI * radius * radius / (side * side);
        let weight = RESPONSE * area * (1.0 - (1.0 - FREE_WEIGHT) * freedom.min(1.0));
        let shares = |at: f32, count: usize| {
            let at = (at / side - 0.5).max(0.0);
            [(at as usize, 1.0 - at.fract()), ((at as usize + 1).min(count - 1), at.fract())]
        };
        for (row, down) in shares(position[1], rows) {
            for (column, across) in shares(position[0], self.columns) {
                let (tile, part) = (row * self.columns + column, weight * down * across);
                if self.covered[tile] == 0.0 && part > 0.0 {
                    self.active.push(tile as u32);
                }
                self.covered[tile] += part;
            }
        }
    }

    fn cells_of(&self, tile: usize) -> [Range<i32>; 2] {
        [tile % self.columns, tile / self.columns]
            .map(|at| (at * self.side) as i32..((at + 1) * self.side) as i32)
    }
}
