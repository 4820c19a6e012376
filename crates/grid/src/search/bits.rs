//! Walls as rows and columns of bits, so that a straight run is scanned 56 cells at a time.

use crate::{Cell, Result, Terrain, WALL, memory};

/// The cells that one unaligned read covers.
const WINDOW: usize = 56;
/// Bits of wall before and after each line, so that no read leaves it.
const MARGIN: usize = 64;

/// Parallel lines of cells, with a line of wall on either side. A set bit is a wall.
#[derive(Clone, Debug)]
pub(super) struct Lines {
    bytes: Vec<u8>,
    pitch: usize,
}

/// How a straight run ends.
pub(super) struct Run {
    /// The number of moves that can be made.
    pub length: i32,
    /// Whether it stops where a side opens up. Otherwise it is a dead end.
    pub turns: bool,
}

impl Lines {
    fn new(count: usize, length: usize) -> Result<Self> {
        let pitch = (length + 2 * MARGIN).div_ceil(8);
        Ok(Self { bytes: memory::filled((count + 2) * pitch, 0xff)?, pitch })
    }

    fn set(&mut self, line: i32, at: i32, is_wall: bool) {
        let bit = at as usize + MARGIN;
        let byte = &mut self.bytes[(line as usize + 1) * self.pitch + bit / 8];
        *byte = *byte & !(1 << (bit % 8)) | u8::from(is_wall) << (bit % 8);
    }

    /// Eight bytes each of the line before, the line itself, and the line after.
    fn read(&self, line: i32, byte: usize) -> [u64; 3] {
        let first = line as usize * self.pitch + byte;
        let word = |at: usize| self.bytes[at..at + 8].try_into().map_or(u64::MAX, u64::from_le_bytes);
        [word(first), word(first + self.pitch), word(first + 2 * self.pitch)]
    }

    /// The run from `at` toward higher positions.
    pub fn forward(&self, line: i32, at: i32) -> Run {
        let first = at as usize + MARGIN;
        let mut bit = first;
        loop {
            let [before, own, after] = self.read(line, bit / 8);
            let openings = before << 1 & !before | after << 1 & !after;
            let ahead = bit % 8 + 1;
            let stops = (own | openings) >> ahead;
            if stops != 0 {
                let gap = stops.trailing_zeros() as usize;
                let turns = own >> (ahead + gap) & 1 == 0;
                return Run { length: (bit - first + gap) as i32 + i32::from(turns), turns };
            }
            bit += WINDOW;
        }
    }

    /// The run from `at` toward lower positions.
    pub fn backward(&self, line: i32, at: i32) -> Run {
        let first = at as usize + MARGIN;
        let mut bit = first;
        loop {
            let [before, own, after] = self.read(line, bit / 8 - 7);
            let openings = before >> 1 & !before | after >> 1 & !after;
            let ahead = 8 - bit % 8;
            let stops = (own | openings) << ahead;
            if stops != 0 {
                let gap = stops.leading_zeros() as usize;
                let turns = own << (ahead + gap) >> 63 == 0;
                return Run { length: (first - bit + gap) as i32 + i32::from(turns), turns };
            }
            bit -= WINDOW;
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Walls {
    pub rows: Lines,
    pub columns: Lines,
}

impl Walls {
    pub fn new(terrain: &Terrain) -> Result<Self> {
        let (width, height) = (terrain.width(), terrain.height());
        let mut walls = Self { rows: Lines::new(height, width)?, columns: Lines::new(width, height)? };
        for y in 0..height as i32 {
            let row = &terrain.costs()[terrain.index(Cell::new(0, y))..][..width];
            (0..).zip(row).for_each(|(x, &cost)| walls.set(Cell::new(x, y), cost == WALL));
        }
        Ok(walls)
    }

    pub fn set(&mut self, cell: Cell, is_wall: bool) {
        self.rows.set(cell.y, cell.x, is_wall);
        self.columns.set(cell.x, cell.y, is_wall);
    }
}
