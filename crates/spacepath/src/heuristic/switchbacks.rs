//! A lower bound on a whole flight that knows the obstacles, in every model and every size of arena.
//!
//! The arena is cut into slabs across a direction, and each slab into the gaps between obstacles. Gaps of
//! neighbouring slabs that overlap are joined, which gives the Reeb graph of the free space. Where a way through
//! that graph doubles back, the ship's speed along the direction must pass through zero, and a leg of length L
//! between two such moments takes at least 2 √(L ÷ thrust). Dijkstra's algorithm finds the least sum of legs.
//!
//! That formula is for continuous time. It applies to the quadratic spline of a flight, which accelerates no
//! harder, stays within thrust ÷ 8 of the steps, and ends half a step later.

use super::shadows::DIRECTIONS;
use crate::disc::{Disc, Real, real};
use crate::lattice::{Vector, dot};
use crate::memory::{Full, Memory};
use crate::{MAX_STEPS, Rules};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

/// What is taken off each leg, in slabs: one for where its ends lie in their slabs, and the rest for the spline.
const SLACK: f64 = 1.5;
/// Times are rounded down to this part of a step, which lets a heap order them.
const TICKS_PER_STEP: f64 = 65_536.0;
/// Among many small obstacles there are many ways, and the bound says little. The search then stops early, at
/// this many labels queued or taken, with the time that it has reached.
const MAX_QUEUED: usize = 2048;
const MAX_TAKEN: u32 = 100_000;

/// A stretch of a slab that no obstacle fills.
#[derive(Clone, Copy, Debug)]
struct Gap {
    low: f64,
    high: f64,
    slab: u32,
    is_goal: bool,
    /// For each sense of travel, the longest leg that has passed. A later label matters only with a longer
    /// leg, and so a higher speed.
    longest: [u32; 2],
    has_turned: [bool; 2],
}

/// A ship in a gap, part of the way along a leg.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Label {
    /// The earliest time at which the leg could end here.
    time: i64,
    /// When the leg began.
    departure: i64,
    /// The length of the leg so far, in slabs.
    length: u32,
    gap: u32,
    is_forward: bool,
}

/// What [`Switchbacks::advance`] did.
pub enum Advance {
    /// This much work, in units that each take about as long as an expansion.
    Worked(u64),
    /// Every plan takes at least this many steps.
    Bound(u32),
    /// The discs wall the goal off.
    Sealed,
}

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

#[derive(Clone, Debug)]
pub struct Switchbacks {
    view: View,
    /// An index into [`DIRECTIONS`].
    direction: usize,
    gaps: Vec<Gap>,
    /// Where the gaps of each slab begin, and where those of the last end.
    slabs: Vec<u32>,
    /// The stretches of the current slab that obstacles fill.
    filled: Vec<[f64; 2]>,
    queue: BinaryHeap<Reverse<Label>>,
    taken: u32,
    fewest: u32,
}

/// Coordinates along a direction and across it. Both are stretched by the direction's length.
struct Frame {
    along: Vector,
    across: Vector,
    stretch: f64,
    /// Where the first slab begins, and how thick each is.
    origin: f64,
    thickness: f64,
    slab_count: usize,
    /// The greatest thrust along the direction, in slabs.
    thrust: f64,
}

impl Frame {
    fn new(rules: &Rules, size: Vector, along: Vector) -> Self {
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

    fn project(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        [self.along, self.across].map(|[a, b]| f64::from(a) * x + f64::from(b) * y)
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

    fn label(&self, departure: i64, length: u32, gap: usize, is_forward: bool) -> Reverse<Label> {
        let steps = 2.0 * ((f64::from(length) - SLACK).max(0.0) / self.thrust).sqrt();
        let time = departure + (steps * TICKS_PER_STEP) as i64;
        Reverse(Label { time, departure, length, gap: gap as u32, is_forward })
    }
}

impl Switchbacks {
    pub fn new(view: View, memory: &mut Memory) -> Result<Self, Full> {
        Ok(Self {
            filled: memory.room(view.discs.len() as u64)?,
            view,
            direction: 0,
            gaps: Vec::new(),
            slabs: Vec::new(),
            queue: memory.room(MAX_QUEUED as u64)?.into(),
            taken: 0,
            fewest: 0,
        })
    }

    pub fn free(self, memory: &mut Memory) {
        memory.free(self.filled);
        memory.free(self.gaps);
        memory.free(self.slabs);
        memory.free(self.queue.into_vec());
    }

    /// Adds a few slabs to the graph, or takes a few labels from the queue.
    pub fn advance(&mut self, rules: &Rules, memory: &mut Memory) -> Result<Advance, Full> {
        const BATCH: usize = 32;
        let Some(&direction) = DIRECTIONS.get(self.direction) else { return Ok(Advance::Bound(self.fewest)) };
        let frame = Frame::new(rules, self.view.size, direction);
        if self.slabs.len() <= frame.slab_count {
            if self.slabs.is_empty() {
                memory.push(&mut self.slabs, 0)?;
            }
            for _ in 0..BATCH.min(frame.slab_count + 1 - self.slabs.len()) {
                self.add_slab(&frame, memory)?;
            }
            if self.slabs.len() > frame.slab_count {
                self.set_out(&frame);
            }
            return Ok(Advance::Worked(4 + self.view.discs.len() as u64 / 2));
        }
        for _ in 0..BATCH {
            let Some(Reverse(label)) = self.queue.pop() else { return Ok(Advance::Sealed) };
            self.taken += 1;
            if self.gaps[label.gap as usize].is_goal
                || self.taken == MAX_TAKEN
                || self.follow(&frame, label).is_err()
            {
                // A flight that ends in motion saves at most the time that it would take to stop.
                let saved = frame.project(self.view.goal_velocity)[0].abs() / frame.thickness / frame.thrust;
                let steps = label.time as f64 / TICKS_PER_STEP - 0.51 - saved;
                self.fewest = self.fewest.max(steps.ceil() as u32);
                (self.direction, self.taken) = (self.direction + 1, 0);
                self.gaps.clear();
                self.slabs.clear();
                self.queue.clear();
                break;
            }
        }
        Ok(Advance::Worked(8))
    }

    /// Every doubt is settled in favour of the ship: a stretch is filled only if one disc covers it right through
    /// the slab, and a gap is a goal if any of the goal comes near it.
    fn add_slab(&mut self, frame: &Frame, memory: &mut Memory) -> Result<(), Full> {
        const ROUNDING: f64 = 1e-6;
        let slab = self.slabs.len() - 1;
        let edges = [slab, slab + 1].map(|edge| frame.origin + edge as f64 * frame.thickness);
        let from_middle = |disc: &Disc| (frame.project(disc.center)[0] - (edges[0] + edges[1]) / 2.0).abs();
        self.filled.clear();
        self.filled.extend(
            self.view
                .discs
                .iter()
                .filter_map(|disc| frame.chord(disc, -ROUNDING, from_middle(disc) + frame.thickness / 2.0)),
        );
        self.filled.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
        let goal = frame.chord(
            &self.view.goal,
            ROUNDING,
            (from_middle(&self.view.goal) - frame.thickness / 2.0).max(0.0),
        );

        let [mut low, end] = frame.section(self.view.size, edges);
        for &[begin, finish] in self.filled.iter().chain(&[[f64::INFINITY; 2]]) {
            let high = begin.min(end);
            if low <= high {
                let is_goal = goal.is_some_and(|[first, last]| first <= high && low <= last);
                let gap =
                    Gap { low, high, slab: slab as u32, is_goal, longest: [0; 2], has_turned: [false; 2] };
                memory.push(&mut self.gaps, gap)?;
            }
            low = low.max(finish);
        }
        memory.push(&mut self.slabs, self.gaps.len() as u32)
    }

    /// The gaps of a slab that overlap the stretch from `low` to `high`.
    fn overlapping(&self, slab: usize, [low, high]: [f64; 2]) -> Range<usize> {
        let Some(&[begin, end, ..]) = self.slabs.get(slab..) else { return 0..0 };
        let (gaps, begin) = (&self.gaps[begin as usize..end as usize], begin as usize);
        begin + gaps.partition_point(|gap| gap.high < low)
            ..begin + gaps.partition_point(|gap| gap.low <= high)
    }

    fn neighbours(&self, gap: &Gap, is_forward: bool) -> Range<usize> {
        self.overlapping(
            (gap.slab as usize).wrapping_add_signed(if is_forward { 1 } else { -1 }),
            [gap.low, gap.high],
        )
    }

    /// A moving ship is part of the way along a leg that began at rest behind it. To go the other way, it must stop.
    fn set_out(&mut self, frame: &Frame) {
        let [along, across] = frame.project(self.view.start);
        for gap in self.overlapping(((along - frame.origin) / frame.thickness) as usize, [across; 2]) {
            for (is_forward, sign) in [(true, 1.0), (false, -1.0)] {
                let speed = sign * frame.project(self.view.start_velocity)[0] / frame.thickness;
                let departure = (-speed / frame.thrust * TICKS_PER_STEP).floor() as i64;
                let length = speed.max(0.0).powi(2) / (2.0 * frame.thrust);
                self.queue.push(frame.label(departure, length as u32, gap, is_forward));
            }
        }
    }

    /// Queues the ways on from a label, or fails if the queue has no room for them.
    fn follow(&mut self, frame: &Frame, label: Label) -> Result<(), Full> {
        let Label { time, departure, length, is_forward, .. } = label;
        let (index, sense) = (label.gap as usize, usize::from(is_forward));
        let gap = self.gaps[index];
        // Within the slack a leg grows for free, so a short one is not outdone by a longer one.
        if f64::from(length) > SLACK {
            if length <= gap.longest[sense] {
                return Ok(());
            }
            self.gaps[index].longest[sense] = length;
        }
        let ahead = self.neighbours(&gap, is_forward);
        if self.queue.len() + ahead.len() >= MAX_QUEUED {
            return Err(Full);
        }
        self.queue.extend(ahead.map(|next| frame.label(departure, length + 1, next, is_forward)));
        // Turning back is of use only past the tip of an obstacle, where two gaps have merged.
        if !gap.has_turned[sense] && self.neighbours(&gap, !is_forward).len() > 1 {
            self.gaps[index].has_turned[sense] = true;
            self.queue.push(frame.label(time, 0, index, !is_forward));
        }
        Ok(())
    }
}
