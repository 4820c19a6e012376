//! The walls as rows of bits, and mirrored views of them.
//!
//! A straight leg heads into one quadrant. A [`View`] mirrors the map so that this quadrant is the one in which x and
//! y both grow, and so the scans are written for that case alone.

use crate::{DVec2, Grid, Result, WALL, memory};
use wide::u8x16;

/// The rows in a band. A scan crosses a band without walls in one step.
pub(super) const BAND: i32 = 8;
/// The cells that one unaligned read is sure to cover.
pub(super) const WINDOW: i32 = 56;
/// Bits of wall before each row.
const MARGIN: i32 = 8;

/// The directions between two axes, given as the mirroring that makes x and y grow along them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Quadrant(pub u8);

impl Quadrant {
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    /// The quadrant that holds a direction.
    pub fn of(direction: DVec2) -> Self {
        Self(u8::from(direction.x < 0.0) | u8::from(direction.y < 0.0) << 1)
    }

    pub fn flips_x(self) -> bool {
        self.0 & 1 != 0
    }

    pub fn flips_y(self) -> bool {
        self.0 & 2 != 0
    }

    pub fn across_x(self) -> Self {
        Self(self.0 ^ 1)
    }

    pub fn across_y(self) -> Self {
        Self(self.0 ^ 2)
    }

    /// The signs of x and y in this quadrant.
    pub fn signs(self) -> DVec2 {
        DVec2::new(1.0 - f64::from(self.0 & 1) * 2.0, 1.0 - f64::from(self.0 & 2))
    }
}

/// Four planes of bits, in which a set bit is a wall: the rows, the rows mirrored, and for each of those the union
/// of every [`BAND`] rows in succession. A border of walls surrounds each plane.
#[derive(Clone, Debug, Default)]
pub(super) struct Bitmap {
    pub width: i32,
    pub height: i32,
    pitch: usize,
    plane: usize,
    bytes: Vec<u8>,
    /// The identity and the revision of the grid when it was last read.
    source: (u64, u64),
}

impl Bitmap {
    /// Patches the bits from the grid's journal, or reads the grid whole if that is quicker.
    pub fn sync(&mut self, grid: &Grid) -> Result<()> {
        let (identity, revision) = self.source;
        match grid.changes_since(revision) {
            Some(edits) if identity == grid.identity && edits.len() <= 16 + grid.costs().len() / 512 => {
                edits.for_each(|cell| self.set(cell.x, cell.y, !grid.is_open(cell)));
            }
            _ => self.read(grid)?,
        }
        self.source = (grid.identity, grid.revision());
        Ok(())
    }

    /// Whether it is known to hold the walls of `grid` as they are now.
    pub fn is_in_step_with(&self, grid: &Grid) -> bool {
        self.source == (grid.identity, grid.revision())
    }

    fn read(&mut self, grid: &Grid) -> Result<()> {
        let mut bytes = std::mem::take(self).bytes;
        let pitch = (grid.width() + MARGIN as usize) / 8 + 1;
        let plane = (grid.height() + 2 * BAND as usize) * pitch;
        bytes.clear();
        memory::resize(&mut bytes, 4 * plane + size_of::<u64>(), 0xff)?;
        let walls = |costs: &[u8; 16]| u8x16::from(*costs).simd_eq(u8x16::splat(WALL)).to_bitmask() as u16;
        for (y, row) in grid.costs().chunks(grid.width()).enumerate() {
            let first = (y + BAND as usize) * pitch + 1;
            let (forward, backward) = (row.as_chunks().0, row.as_rchunks().1);
            for (i, (left, right)) in forward.iter().zip(backward.iter().rev()).enumerate() {
                bytes[first + 2 * i..][..2].copy_from_slice(&walls(left).to_le_bytes());
                bytes[plane + first + 2 * i..][..2]
                    .copy_from_slice(&walls(right).reverse_bits().to_le_bytes());
            }
            for x in 16 * forward.len()..row.len() {
                bytes[first + x / 8] &= !(u8::from(row[x] != WALL) << (x % 8));
                bytes[plane + first + x / 8] &= !(u8::from(row[row.len() - 1 - x] != WALL) << (x % 8));
            }
        }
        let (rows, bands) = bytes.split_at_mut(2 * plane);
        bands[..2 * plane].copy_from_slice(rows);
        for below in 1..BAND as usize {
            bands.iter_mut().zip(&rows[below * pitch..]).for_each(|(band, row)| *band |= row);
        }
        let (width, height) = (grid.width() as i32, grid.height() as i32);
        *self = Self { width, height, pitch, plane, bytes, source: (0, 0) };
        Ok(())
    }

    fn set(&mut self, x: i32, y: i32, is_wall: bool) {
        let (pitch, band) = (self.pitch, BAND as usize);
        for (plane, x) in [(0, x), (self.plane, self.width - 1 - x)] {
            let at = plane + (y + BAND) as usize * pitch + (x + MARGIN) as usize / 8;
            self.bytes[at] = self.bytes[at] & !(1 << (x % 8)) | u8::from(is_wall) << (x % 8);
            for top in (0..band).map(|above| at - above * pitch) {
                self.bytes[2 * self.plane + top] =
                    (0..band).fold(0, |all, i| all | self.bytes[top + i * pitch]);
            }
        }
    }

    /// The map, mirrored so that `quadrant` is the one in which x and y grow.
    pub fn view(&self, quadrant: Quadrant) -> View<'_> {
        let (pitch, plane) = (self.pitch as i32, self.plane as i32);
        let top = if quadrant.flips_y() { self.height - 1 } else { 0 };
        View {
            bytes: &self.bytes,
            origin: i32::from(quadrant.flips_x()) * plane + (top + BAND) * pitch + MARGIN / 8,
            pitch: if quadrant.flips_y() { -pitch } else { pitch },
            to_band: 2 * plane - i32::from(quadrant.flips_y()) * (BAND - 1) * pitch,
            width: self.width,
            height: self.height,
            quadrant,
        }
    }

    /// The map as it is.
    pub fn plain(&self) -> View<'_> {
        self.view(Quadrant::default())
    }
}

/// A mirrored map. Rows from -1 to `height` and columns from -1 to `width` may be read.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    bytes: &'a [u8],
    origin: i32,
    pitch: i32,
    to_band: i32,
    pub width: i32,
    pub height: i32,
    pub quadrant: Quadrant,
}

impl<'a> View<'a> {
    /// A point of the map in this view, or a point of this view on the map.
    pub fn mirror(&self, point: DVec2) -> DVec2 {
        DVec2::new(
            if self.quadrant.flips_x() { f64::from(self.width) - point.x } else { point.x },
            if self.quadrant.flips_y() { f64::from(self.height) - point.y } else { point.y },
        )
    }

    pub fn row(&self, y: i32) -> Row<'a> {
        Row { bytes: self.bytes, first: self.origin + y * self.pitch }
    }

    /// The union of the rows from `y` to `y + BAND - 1`.
    pub fn band(&self, y: i32) -> Row<'a> {
        Row { bytes: self.bytes, first: self.origin + y * self.pitch + self.to_band }
    }
}

/// One row of bits.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub bytes: &'a [u8],
    /// The byte that holds column 0.
    pub first: i32,
}

impl Row<'_> {
    fn word(self, x: i32) -> u64 {
        let at = (self.first + (x >> 3)) as usize;
        self.bytes[at..at + 8].try_into().map_or(u64::MAX, u64::from_le_bytes)
    }

    /// The walls from column `x` on, lowest bit first. Bits past [`WINDOW`] may read as open.
    pub fn walls(self, x: i32) -> u64 {
        self.word(x) >> (x & 7)
    }

    pub fn is_wall(self, x: i32) -> bool {
        self.walls(x) & 1 != 0
    }

    /// The first wall from `x` to `last`, or some column past `last`.
    pub fn next_wall(self, x: i32, last: i32) -> i32 {
        self.next(x, last, 0)
    }

    /// The first open cell from `x` to `last`, or some column past `last`.
    pub fn next_open(self, x: i32, last: i32) -> i32 {
        self.next(x, last, u64::MAX)
    }

    fn next(self, mut x: i32, last: i32, invert: u64) -> i32 {
        loop {
            let found = (self.word(x) ^ invert) >> (x & 7);
            if found != 0 {
                return x + found.trailing_zeros() as i32;
            }
            x += WINDOW;
            if x > last {
                return x;
            }
        }
    }
}
