//! An index of the obstacles that stand still.

use crate::disc::{Disc, real};
use crate::lattice::{Vector, sub};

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
    pub fn new(discs: Vec<Disc>, size: Vector) -> Self {
        let shift = (size[0].max(size[1]) / 128 + 1).ilog2();
        let index_axis = |group: &[Disc], axis: usize| {
            let entry = |c: i32| (c.clamp(0, size[axis]) >> shift) as usize;
            let last = entry(size[axis]);
            let mut sides = vec![Sides::default(); last + 1];
            for (i, disc) in group.iter().enumerate() {
                let [first, last] = disc.extent(axis);
                sides[entry(first)].begun |= 1 << i;
                sides[entry(last)].unfinished |= 1 << i;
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
                if self.discs[group * 64 + near.trailing_zeros() as usize].meets(from, real(sub(to, from))) {
                    return true;
                }
                near &= near - 1;
            }
        }
        false
    }
}
