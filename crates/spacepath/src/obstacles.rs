//! The exact swept collision test.

use crate::Circle;
use crate::lattice::{Vector, cross, dot, sub};

/// A [`Circle`] in lattice units. Its rim belongs to it.
#[derive(Clone, Copy, Debug)]
pub struct Disc {
    pub center: Vector,
    pub radius: i32,
}

impl Disc {
    pub fn new(circle: &Circle, scale: i32) -> Self {
        Self { center: [circle.x, circle.y].map(|c| c as i32 * scale), radius: circle.radius as i32 * scale }
    }

    pub fn contains(&self, point: Vector) -> bool {
        let offset = sub(self.center, point);
        dot(offset, offset) <= i64::from(self.radius).pow(2)
    }

    /// The first and the last lattice point of the disc in row `y`.
    pub fn row(&self, y: i32) -> Option<[i32; 2]> {
        let square = i64::from(self.radius).pow(2) - i64::from(y - self.center[1]).pow(2);
        // The root of a whole number this small never rounds up to the next whole number.
        let half = (square >= 0).then(|| (square as f64).sqrt() as i32)?;
        Some([self.center[0] - half, self.center[0] + half])
    }

    /// Whether the disc meets a segment inside the arena. Within the crate's limits nothing overflows.
    fn meets(&self, from: Vector, to: Vector) -> bool {
        let (step, offset) = (sub(to, from), sub(self.center, from));
        let (along, length_squared) = (dot(offset, step), dot(step, step));
        if along <= 0 {
            self.contains(from)
        } else if along >= length_squared {
            self.contains(to)
        } else {
            cross(step, offset).unsigned_abs().pow(2)
                <= i64::from(self.radius).pow(2) as u64 * length_squared as u64
        }
    }
}

/// For one coordinate and 64 discs: which begin at or before it, and which end at or after it.
#[derive(Clone, Copy, Debug, Default)]
struct Sides {
    begun: u64,
    unfinished: u64,
}

/// The discs of a scene, indexed so that four look-ups find those whose boxes meet a given box.
#[derive(Clone, Debug)]
pub struct Obstacles {
    pub discs: Vec<Disc>,
    /// The index has one entry for each 2^`shift` lattice units.
    shift: u32,
    /// For each group of 64 discs, for each axis.
    index: Vec<[Vec<Sides>; 2]>,
}

impl Obstacles {
    pub fn new(circles: &[Circle], scale: i32, size: Vector) -> Self {
        let discs: Vec<Disc> = circles.iter().map(|circle| Disc::new(circle, scale)).collect();
        let shift = (size[0].max(size[1]) / 128 + 1).ilog2();
        let index_axis = |group: &[Disc], axis: usize| {
            let entry = |c: i32| (c.clamp(0, size[axis]) >> shift) as usize;
            let last = entry(size[axis]);
            let mut sides = vec![Sides::default(); last + 1];
            for (i, disc) in group.iter().enumerate() {
                sides[entry(disc.center[axis] - disc.radius)].begun |= 1 << i;
                sides[entry(disc.center[axis] + disc.radius)].unfinished |= 1 << i;
            }
            for i in 0..last {
                sides[i + 1].begun |= sides[i].begun;
                sides[last - i - 1].unfinished |= sides[last - i].unfinished;
            }
            sides
        };
        let index = discs.chunks(64).map(|group| [index_axis(group, 0), index_axis(group, 1)]).collect();
        Self { discs, shift, index }
    }

    /// Whether any disc meets the segment between two points of the arena.
    pub fn block(&self, from: Vector, to: Vector) -> bool {
        for (group, axes) in self.index.iter().enumerate() {
            let overlapping = |axis: usize| {
                let (low, high) = (from[axis].min(to[axis]), from[axis].max(to[axis]));
                let at = |c: i32| &axes[axis][(c >> self.shift) as usize];
                at(high).begun & at(low).unfinished
            };
            let mut near = overlapping(0) & overlapping(1);
            while near != 0 {
                if self.discs[group * 64 + near.trailing_zeros() as usize].meets(from, to) {
                    return true;
                }
                near &= near - 1;
            }
        }
        false
    }
}
