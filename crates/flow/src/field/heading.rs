//! What a cell tells an agent, in one byte: a direction, or the reason for having none.
//!
//! Two bits give a straight move, one the side to which the direction leans, and five how far.

use glam::DVec2;
use motionlab_grid::moves::{self, STEPS};
use motionlab_grid::{Terrain, WALL};
use std::f64::consts::FRAC_1_SQRT_2;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// The lean of a diagonal. Lesser leans divide its sine evenly.
pub const FULL_LEAN: u8 = 30;
/// The lean of every byte that is not a direction.
pub const NO_DIRECTION: u8 = 31;

/// The cell is a goal.
pub const GOAL: u8 = NO_DIRECTION;
/// No goal can be reached.
pub const LOST: u8 = 1 << 5 | NO_DIRECTION;
/// The unit does not fit.
pub const BLOCKED: u8 = 2 << 5 | NO_DIRECTION;
/// Not yet worked out.
pub const UNKNOWN: u8 = 3 << 5 | NO_DIRECTION;
/// For an agent, never a cell: it has found its place in a gathering.
pub const SETTLED: u8 = 4 << 5 | NO_DIRECTION;

#[inline]
pub fn is_direction(heading: u8) -> bool {
    heading & NO_DIRECTION != NO_DIRECTION
}

/// The heading of a cell of this cost from which no way is known.
#[inline]
pub fn without_way(cost: u8) -> u8 {
    if cost == WALL { BLOCKED } else { LOST }
}

/// Straight move `axis`, leaning toward the first or second of its [`moves::turns`].
pub fn leaning(axis: usize, side: usize, lean: u8) -> u8 {
    (axis << 6 | side << 5) as u8 | lean
}

pub fn of_step(step: usize) -> u8 {
    leaning(step & 3, 0, if step < 4 { 0 } else { FULL_LEAN })
}

/// The move that is nearest to a direction.
pub fn nearest_step(heading: u8) -> usize {
    let axis = usize::from(heading >> 6);
    if heading & NO_DIRECTION > FULL_LEAN / 2 {
        moves::turns(axis)[usize::from(heading >> 5 & 1)].1
    } else {
        axis
    }
}

pub fn vector(heading: u8) -> DVec2 {
    let (along, across) = match heading & NO_DIRECTION {
        NO_DIRECTION => return DVec2::ZERO,
        FULL_LEAN => (FRAC_1_SQRT_2, FRAC_1_SQRT_2),
        lean => {
            let sine = f64::from(lean) / f64::from(FULL_LEAN) * FRAC_1_SQRT_2;
            ((1.0 - sine * sine).sqrt(), sine)
        }
    };
    let unit = |step: usize| DVec2::new(STEPS[step].0.into(), STEPS[step].1.into());
    let axis = usize::from(heading >> 6);
    unit(axis) * along + unit(moves::turns(axis)[usize::from(heading >> 5 & 1)].0) * across
}

/// [`vector`] for every byte.
pub fn vectors() -> [[f32; 2]; 256] {
    std::array::from_fn(|heading| vector(heading as u8).to_array().map(|part| part as f32))
}

/// The heading of each cell, worked out when it is first read, since agents stand on only some cells.
///
/// The bytes are atomic so that a shared reference can fill them in. Any reader would store the same value.
#[derive(Debug)]
pub struct Headings(pub Vec<AtomicU8>);

impl Headings {
    pub fn new(len: usize) -> Self {
        Self((0..len).map(|_| AtomicU8::new(UNKNOWN)).collect())
    }

    /// The headings of a terrain on which no cell has a way.
    pub fn lost(terrain: &Terrain) -> Self {
        Self(terrain.costs().iter().map(|&cost| without_way(cost).into()).collect())
    }

    #[inline]
    pub fn get(&self, index: usize) -> u8 {
        self.0[index].load(Relaxed)
    }

    pub fn set(&self, index: usize, heading: u8) {
        self.0[index].store(heading, Relaxed);
    }
}

impl Clone for Headings {
    fn clone(&self) -> Self {
        Self(self.0.iter().map(|heading| heading.load(Relaxed).into()).collect())
    }
}

pub fn fill(headings: &mut [AtomicU8], heading: u8) {
    headings.iter_mut().for_each(|place| *place.get_mut() = heading);
}
