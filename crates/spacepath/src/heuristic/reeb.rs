//! The Reeb graph of the free space: how it splits and merges along a direction.
//!
//! The arena is cut into slabs across the direction. A *barrier* is a line that runs from one edge of a slab to the other
//! within obstacles, and the barriers cut the slab into gaps. Gaps of neighbouring slabs are joined where they share a free
//! part of the edge between them. Every doubt is settled in favour of the ship, so each flight is a walk in the graph.

use crate::disc::{Disc, Real, real};
use crate::lattice::{Vector, dot};
use crate::memory::{Full, Memory};
use crate::{MAX_STEPS, Rules};

/// Discs are taken to be this much smaller, and the goal this much larger.
const ROUNDING: f64 = 1e-6;
/// Half the width of a fence. It is too little for a ship to reach where two discs touch.
const FENCE_WIDTH: f64 = 1e-9;
/// Discs that overlap by more than this many slabs need no fence, since one of them spans each slab at the joint.
const SHALLOW: f64 = 3.0;
/// The most fences from a disc to later ones.
const FENCES_PER_DISC: usize = 4;

/// A segment from the centre of a disc to that of one that it touches, or out through a wall that it touches.
type Fence = [Real; 2];
/// A low and a high coordinate across the direction. It is empty if they are the wrong way round.
type Stretch = [f64; 2];

/// A scene as it looks from some frame of reference, in which its discs stand still.
#[derive(Clone, Debug)]
pub struct View {
    /// The start touches none of them.
    pub discs: Vec<Disc>,
    pub size: Vector,
    pub start: Real,
    pub start_velocity: Real,
    pub goal: Disc,
    /// The velocity with which a flight ends.
    pub goal_velocity: Real,
}

impl View {
    /// The scene itself, with what its obstacles cover for as long as any plan can last.
    pub fn lasting(rules: &Rules) -> Self {
        Self {
            discs: rules.discs_throughout(MAX_STEPS),
            size: rules.size,
            start: real(rules.start.position),
            start_velocity: real(rules.start.velocity),
            goal: rules.goal,
            goal_velocity: [0.0; 2],
        }
    }
}

/// Coordinates along a direction and across it. Both are stretched by the direction's length.
pub struct Frame {
    along: Vector,
    across: Vector,
    stretch: f64,
    /// Where the first slab begins, and how thick each is.
    origin: f64,
    pub thickness: f64,
    slab_count: usize,
    /// The greatest thrust along the direction, in slabs.
    pub thrust: f64,
}

impl Frame {
    pub fn new(rules: &Rules, size: Vector, along: Vector) -> Self {
        let corners = [0, 1].map(|axis| along[axis] * size[axis]);
        let thrust =
            rules.dynamics.attitudes.iter().fold(1, |most, attitude| most.max(dot(along, attitude.thrust)));
        let thickness = f64::from(rules.dynamics.scale);
        Self {
            along,
            across: [-along[1], along[0]],
            stretch: (dot(along, along) as f64).sqrt(),
            origin: f64::from(corners[0].min(0) + corners[1].min(0)),
            thickness,
            slab_count: ((corners[0].abs() + corners[1].abs()) / rules.dynamics.scale + 1) as usize,
            thrust: thrust as f64 / thickness,
        }
    }

    pub fn project(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        [self.along, self.across].map(|[a, b]| f64::from(a) * x + f64::from(b) * y)
    }

    /// Where a fence crosses the two edges of a slab, if it crosses both.
    fn crossings(&self, fence: Fence, edges: [f64; 2]) -> Option<[f64; 2]> {
        let [from, to] = fence.map(|end| self.project(end));
        (from[0].min(to[0]) <= edges[0] && edges[1] <= from[0].max(to[0]))
            .then(|| edges.map(|edge| from[1] + (to[1] - from[1]) * ((edge - from[0]) / (to[0] - from[0]))))
    }

    /// The stretch across the direction that `disc`, grown by `margin`, covers at `distance` from its centre.
    fn chord(&self, disc: &Disc, margin: f64, distance: f64) -> Option<[f64; 2]> {
        let (radius, middle) = (disc.radius * self.stretch + margin, self.project(disc.center)[1]);
        let half = (distance <= radius).then(|| (radius * radius - distance * distance).sqrt())?;
        Some([middle - half, middle + half])
    }

    /// A stretch across the direction that holds all of the arena between two edges of a slab.
    fn section(&self, size: Vector, edges: [f64; 2]) -> [f64; 2] {
        let mut section = [f64::NEG_INFINITY, f64::INFINITY];
        for axis in (0..2).filter(|&axis| self.across[axis] != 0) {
            let far = f64::from(size[axis]) * dot(self.along, self.along) as f64;
            let ends =
                [(0.0, edges[0]), (0.0, edges[1]), (far, edges[0]), (far, edges[1])].map(|(wall, edge)| {
                    (wall - edge * f64::from(self.along[axis])) / f64::from(self.across[axis])
                });
            section[0] = section[0].max(ends.into_iter().fold(f64::INFINITY, f64::min));
            section[1] = section[1].min(ends.into_iter().fold(f64::NEG_INFINITY, f64::max));
        }
        section
    }
}

/// The part of a slab between two barriers.
#[derive(Clone, Copy, Debug)]
pub struct Gap {
    /// What it holds of the slab's two edges, without the obstacles at either end.
    openings: [Stretch; 2],
    slab: u32,
    /// Whether it may hold the start, and some of the goal.
    pub is_start: bool,
    pub is_goal: bool,
}

/// What lies in the slab that is being added. Each list is sorted by itself, so that barriers may cross: a point with
/// n barriers below it is then between entries n − 1 and n of each.
#[derive(Clone, Debug, Default)]
struct Slab {
    /// Where the barriers cross each edge.
    crossings: [Vec<f64>; 2],
    /// For each barrier, the highest that a free point below it can be, and the lowest that one above it can be.
    limits: [Vec<f64>; 2],
    /// What obstacles cover of each edge.
    covers: [Vec<Stretch>; 2],
}

impl Slab {
    fn add_barrier(
        &mut self,
        crossings: [f64; 2],
        limits: [f64; 2],
        memory: &mut Memory,
    ) -> Result<(), Full> {
        for (side, at) in crossings.into_iter().enumerate() {
            memory.push(&mut self.crossings[side], at)?;
            memory.push(&mut self.limits[side], limits[side])?;
            memory.push(&mut self.covers[side], [at - FENCE_WIDTH, at + FENCE_WIDTH])?;
        }
        Ok(())
    }

    /// Sorts the lists, and merges the covers that overlap.
    fn sort(&mut self) {
        self.crossings
            .iter_mut()
            .chain(&mut self.limits)
            .for_each(|list| list.sort_unstable_by(f64::total_cmp));
        for covers in &mut self.covers {
            covers.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
            covers.dedup_by(|next, last| {
                let overlaps = next[0] <= last[1];
                if overlaps {
                    last[1] = last[1].max(next[1]);
                }
                overlaps
            });
        }
    }

    /// The cover in which a barrier crosses an edge.
    fn cover(&self, edge: usize, barrier: usize) -> Stretch {
        let covers = &self.covers[edge];
        covers[covers.partition_point(|cover| cover[1] < self.crossings[edge][barrier])]
    }

    fn clear(&mut self) {
        self.crossings.iter_mut().chain(&mut self.limits).for_each(Vec::clear);
        self.covers.iter_mut().for_each(Vec::clear);
    }
}

fn overlap(a: Stretch, b: Stretch) -> bool {
    a[0].max(b[0]) <= a[1].min(b[1])
}

#[derive(Clone, Debug)]
pub struct Reeb {
    pub view: View,
    fences: Vec<Fence>,
    /// How many discs have been given their fences.
    fenced: usize,
    pub gaps: Vec<Gap>,
    /// Where the gaps of each slab end.
    ends: Vec<u32>,
    slab: Slab,
}

impl Reeb {
    pub fn new(view: View) -> Self {
        Self {
            view,
            fences: Vec::new(),
            fenced: 0,
            gaps: Vec::new(),
            ends: Vec::new(),
            slab: Slab::default(),
        }
    }

    pub fn free(self, memory: &mut Memory) {
        let Slab { crossings, limits, covers } = self.slab;
        crossings.into_iter().chain(limits).for_each(|list| memory.free(list));
        covers.into_iter().for_each(|list| memory.free(list));
        memory.free(self.fences);
        memory.free(self.gaps);
        memory.free(self.ends);
    }

    /// Makes ready for another direction.
    pub fn clear(&mut self) {
        self.gaps.clear();
        self.ends.clear();
    }

    pub fn is_whole(&self, frame: &Frame) -> bool {
        self.ends.len() == frame.slab_count
    }

    /// Fences up to `count` discs, or once that is done, adds as many slabs. Gives the work done.
    pub fn grow(&mut self, frame: &Frame, count: usize, memory: &mut Memory) -> Result<u64, Full> {
        for _ in 0..count {
            if self.fenced < self.view.discs.len() {
                self.add_fences(SHALLOW * frame.thickness, memory)?;
            } else if !self.is_whole(frame) {
                self.add_slab(frame, memory)?;
            }
        }
        Ok((count * (8 + self.view.discs.len() + self.fences.len()) / 64) as u64)
    }

    /// The gaps of the next slab or the last that a gap opens into.
    pub fn neighbours(&self, gap: usize, is_forward: bool) -> impl Iterator<Item = usize> + Clone {
        let (Gap { openings, slab, .. }, edge) = (self.gaps[gap], usize::from(is_forward));
        let slab = (slab as usize).wrapping_add_signed(if is_forward { 1 } else { -1 });
        let [begin, end] = match self.ends.get(slab) {
            Some(&end) => [slab.checked_sub(1).map_or(0, |before| self.ends[before] as usize), end as usize],
            None => [0; 2],
        };
        let (gaps, opening) = (&self.gaps[begin..end], openings[edge]);
        let first = gaps.partition_point(|other| other.openings[1 - edge][1] < opening[0]);
        let last = gaps.partition_point(|other| other.openings[1 - edge][0] <= opening[1]);
        (begin + first..begin + last)
            .filter(move |&other| overlap(opening, self.gaps[other].openings[1 - edge]))
    }

    /// Joins the next disc to the later discs and the walls that it touches by no more than `shallow`.
    fn add_fences(&mut self, shallow: f64, memory: &mut Memory) -> Result<(), Full> {
        let Disc { center, radius } = self.view.discs[self.fenced];
        self.fenced += 1;
        let is_joined = |other: &&Disc| {
            let [dx, dy] = [0, 1].map(|axis| other.center[axis] - center[axis]);
            let (square, reach) = (dx * dx + dy * dy, radius + other.radius);
            square <= reach * reach && square.sqrt() >= reach - shallow
        };
        for other in self.view.discs[self.fenced..].iter().filter(is_joined).take(FENCES_PER_DISC) {
            memory.push(&mut self.fences, [center, other.center])?;
        }
        for axis in 0..2 {
            for (wall, outward) in [(0.0, -1.0), (f64::from(self.view.size[axis]), 1.0)] {
                if (0.0..=shallow).contains(&(radius - outward * (wall - center[axis]))) {
                    let mut end = center;
                    end[axis] = wall + outward * shallow;
                    memory.push(&mut self.fences, [center, end])?;
                }
            }
        }
        Ok(())
    }

    fn add_slab(&mut self, frame: &Frame, memory: &mut Memory) -> Result<(), Full> {
        let (index, half) = (self.ends.len(), frame.thickness / 2.0);
        let edges = [index, index + 1].map(|edge| frame.origin + edge as f64 * frame.thickness);
        self.survey(frame, edges, memory)?;
        let (View { goal, start, size, .. }, slab) = (&self.view, &self.slab);
        let from_middle = (frame.project(goal.center)[0] - edges[0] - half).abs();
        let goal = frame.chord(goal, ROUNDING, (from_middle - half).max(0.0));
        let [along, across] = frame.project(*start);
        let start = (edges[0]..edges[1]).contains(&along).then_some([across; 2]);

        let ([low, high], barriers) = (frame.section(*size, edges), slab.crossings[0].len());
        for above in 0..=barriers {
            let between = |stretch: &dyn Fn(usize) -> Stretch| {
                let low = above.checked_sub(1).map_or(low, |below| low.max(stretch(below)[1]));
                [low, if above < barriers { high.min(stretch(above)[0]) } else { high }]
            };
            let openings = [0, 1].map(|edge| between(&|barrier| slab.cover(edge, barrier)));
            let hull = between(&|barrier| [0, 1].map(|side| slab.limits[side][barrier]));
            let [is_start, is_goal] =
                [start, goal].map(|stretch| stretch.is_some_and(|it| overlap(it, hull)));
            if is_start || openings.iter().any(|[low, high]| low <= high) {
                memory.push(&mut self.gaps, Gap { openings, slab: index as u32, is_start, is_goal })?;
            }
        }
        memory.push(&mut self.ends, self.gaps.len() as u32)
    }

    /// Fills [`slab`](Self::slab) with what lies between two edges.
    fn survey(&mut self, frame: &Frame, edges: [f64; 2], memory: &mut Memory) -> Result<(), Full> {
        self.slab.clear();
        for disc in &self.view.discs {
            let [along, across] = frame.project(disc.center);
            let chords = edges.map(|edge| frame.chord(disc, -ROUNDING, (along - edge).abs()));
            for (covers, chord) in self.slab.covers.iter_mut().zip(chords) {
                chord.map_or(Ok(()), |chord| memory.push(covers, chord))?;
            }
            if let [Some(first), Some(second)] = chords {
                self.slab.add_barrier(
                    [across; 2],
                    [first[0].max(second[0]), first[1].min(second[1])],
                    memory,
                )?;
            }
        }
        for [first, second] in self.fences.iter().filter_map(|&fence| frame.crossings(fence, edges)) {
            let limits = [first.max(second) + ROUNDING, first.min(second) - ROUNDING];
            self.slab.add_barrier([first, second], limits, memory)?;
        }
        self.slab.sort();
        Ok(())
    }
}
