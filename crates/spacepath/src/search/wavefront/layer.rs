//! All the states of one moment.

use crate::bitmap::Rows;
use crate::lattice::Vector;
use crate::memory::Memory;

/// Where the bitmap of one velocity and attitude is in its layer. It holds its `rows` of each strip in turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    pub rows: Rows,
    pub offset: u32,
}

/// The ships that survive the step that begins at `time`. Each has its position after the step, but the velocity
/// and the attitude of before, since the action has no say in where the step ends.
#[derive(Clone, Debug, Default)]
pub struct Layer {
    pub time: u32,
    pub planes: Vec<Plane>,
    pub words: Vec<u64>,
}

impl Layer {
    pub fn strip(&self, plane: usize, strip: usize) -> &[u64] {
        let Plane { rows, offset } = self.planes[plane];
        &self.words[offset as usize + strip * rows.len()..][..rows.len()]
    }

    pub fn contains(&self, plane: usize, [x, y]: Vector) -> bool {
        let row = usize::try_from(y - self.planes[plane].rows.begin).ok();
        row.and_then(|row| self.strip(plane, x as usize / 64).get(row))
            .is_some_and(|word| word >> (x % 64) & 1 == 1)
    }

    pub fn bytes(&self) -> u64 {
        (self.words.capacity() * size_of::<u64>() + self.planes.capacity() * size_of::<Plane>()) as u64
    }

    pub fn free(self, memory: &mut Memory) {
        memory.free(self.planes);
        memory.free(self.words);
    }
}
