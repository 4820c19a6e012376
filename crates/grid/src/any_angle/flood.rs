//! A scanline flood fill, which finds the cells that are connected to a point one run at a time.

use super::bitmap::{Bitmap, Quadrant, Row};
use super::sight::cells_at;
use crate::{DVec2, Result, memory};

#[derive(Clone, Debug, Default)]
pub(super) struct Flood {
    /// Rows of bits, in which a set bit is a cell that has not been reached.
    dry: Vec<u8>,
    pitch: i32,
    /// The row, first column and last column of each run whose neighbours are still to be filled.
    runs: Vec<[i32; 3]>,
}

impl Flood {
    pub fn begin(&mut self, walls: &Bitmap, from: DVec2, work: &mut usize) -> Result<()> {
        self.pitch = walls.width / 8 + 1;
        self.dry.clear();
        self.runs.clear();
        memory::resize(&mut self.dry, (self.pitch * walls.height) as usize + size_of::<u64>(), 0xff)?;
        *work += self.dry.len() / 256;
        cells_at(from).try_for_each(|(x, y)| self.fill(walls, [y, x, x], work))
    }

    /// Spreads from one run, and returns whether there was one.
    pub fn step(&mut self, walls: &Bitmap, work: &mut usize) -> Result<bool> {
        let Some([y, first, last]) = self.runs.pop() else { return Ok(false) };
        self.fill(walls, [y - 1, first, last], work)?;
        self.fill(walls, [y + 1, first, last], work)?;
        Ok(true)
    }

    /// A row of the map in which every cell that has not been reached is a wall.
    pub fn row(&self, y: i32) -> Row<'_> {
        Row { bytes: &self.dry, first: y * self.pitch }
    }

    pub fn has_reached(&self, walls: &Bitmap, point: DVec2) -> bool {
        cells_at(point).any(|(x, y)| !walls.plain().row(y).is_wall(x) && !self.row(y).is_wall(x))
    }

    /// Fills every run of open cells in row `y` that has a cell from `x` to `last`.
    fn fill(&mut self, walls: &Bitmap, [y, mut x, last]: [i32; 3], work: &mut usize) -> Result<()> {
        let (row, mirrored) = (walls.plain().row(y), walls.view(Quadrant::default().across_x()).row(y));
        while x <= last {
            *work += 1;
            let open = row.next_open(x, last);
            if open > last {
                break;
            }
            x = row.next_wall(open, walls.width);
            if self.row(y).is_wall(open) {
                let first = walls.width - mirrored.next_wall(walls.width - 1 - open, walls.width);
                let bytes = &mut self.dry[(y * self.pitch) as usize..][first as usize / 8..=x as usize / 8];
                let kept = [bytes[0] & !(0xff << (first % 8)), bytes[bytes.len() - 1] & 0xff << (x % 8)];
                bytes.fill(0);
                bytes[0] |= kept[0];
                bytes[bytes.len() - 1] |= kept[1];
                memory::push(&mut self.runs, [y, first, x - 1])?;
            }
        }
        Ok(())
    }
}
