//! Proves that obstacles wall the goal off from the start, in any model and without visiting a state.
//!
//! A *fence* joins the centres of two obstacles that touch, or runs from a centre out through a wall that
//! its obstacle touches. No ship crosses one. Two points are separated when some loop of fences crosses the
//! straight line between them an odd number of times.

use crate::Rules;
use crate::disc::Disc;
use crate::lattice::{Vector, cross, dot, sub};

/// The most points that one test can follow, one to a bit.
pub const MAX_TARGETS: usize = 64;

/// Crossings are counted in whole numbers of this part of a lattice unit, since rounding could miscount them.
const FINENESS: i32 = 1024;

/// A disc in those units that lies within an obstacle.
#[derive(Clone, Copy, Debug)]
struct Post {
    center: Vector,
    radius: i32,
}

impl Post {
    fn within(disc: &Disc) -> Option<Self> {
        let exact = disc.center.map(|c| c * f64::from(FINENESS));
        let is_moved = exact.iter().any(|c| c.fract() != 0.0);
        let radius = (disc.radius * f64::from(FINENESS)) as i32 - i32::from(is_moved);
        (radius >= 0).then(|| Self { center: exact.map(|c| c.round() as i32), radius })
    }
}

/// A walk over the graph of fences, one obstacle at a time.
#[derive(Clone, Debug)]
pub struct Enclosure {
    posts: Vec<Post>,
    /// A point of each part of the goal.
    targets: Vec<Vector>,
    /// For each obstacle reached: which targets' lines the walk to it has crossed an odd number of times.
    parities: Vec<Option<u64>>,
    pending: Vec<(usize, u64)>,
    /// The parities at which the current group of obstacles was first found to reach outside the arena.
    outside: Option<u64>,
    separated: u64,
}

impl Enclosure {
    pub fn new(rules: &Rules, targets: Vec<Vector>) -> Self {
        let posts: Vec<Post> = rules.obstacles.discs.iter().filter_map(Post::within).collect();
        let targets = targets.into_iter().map(|target| target.map(|c| c * FINENESS)).collect();
        Self {
            parities: vec![None; posts.len()],
            posts,
            targets,
            pending: Vec::new(),
            outside: None,
            separated: 0,
        }
    }

    /// Whether every target is known to be walled off.
    pub fn is_sealed(&self) -> bool {
        self.separated.count_ones() as usize == self.targets.len()
    }

    /// Follows the fences of one obstacle. Gives the work done, or `None` when there is none left.
    pub fn advance(&mut self, rules: &Rules) -> Option<u64> {
        let (index, parity) = self.pending.pop().or_else(|| {
            let index = self.parities.iter().position(Option::is_none)?;
            self.parities[index] = Some(0);
            self.outside = None;
            Some((index, 0))
        })?;
        let discs = &self.posts;
        let (start, disc) = (rules.start.position.map(|c| c * FINENESS), discs[index]);
        for axis in 0..2 {
            let (c, side) = (disc.center[axis], rules.size[axis] * FINENESS);
            for (touches, beyond) in
                [(c <= disc.radius, c.min(0) - 1), (c + disc.radius >= side, c.max(side) + 1)]
            {
                if touches {
                    let mut end = disc.center;
                    end[axis] = beyond;
                    let parity = parity ^ self.crossings(start, disc.center, end);
                    self.separated |= parity ^ *self.outside.get_or_insert(parity);
                }
            }
        }
        let mut fences = 0;
        for (other_index, other) in discs.iter().enumerate() {
            let offset = sub(other.center, disc.center);
            if dot(offset, offset) > i64::from(disc.radius + other.radius).pow(2) {
                continue;
            }
            fences += 1;
            let parity = parity ^ self.crossings(start, disc.center, other.center);
            if let Some(known) = self.parities[other_index] {
                self.separated |= parity ^ known;
            } else {
                self.parities[other_index] = Some(parity);
                self.pending.push((other_index, parity));
            }
        }
        Some(1 + (discs.len() + 2 * fences * self.targets.len()) as u64 / 128)
    }

    /// The targets whose lines from `start` the fence from `a` to `b` crosses. A point exactly on a line
    /// counts as being on one fixed side, so two fences that meet there cross it once or not at all.
    fn crossings(&self, start: Vector, a: Vector, b: Vector) -> u64 {
        let splits = |from: Vector, to: Vector, p: Vector, q: Vector| {
            (cross(sub(to, from), sub(p, from)) > 0) != (cross(sub(to, from), sub(q, from)) > 0)
        };
        let crosses = |&target: &Vector| splits(start, target, a, b) && splits(a, b, start, target);
        self.targets.iter().fold(0, |bits, target| bits << 1 | u64::from(crosses(target)))
    }
}
