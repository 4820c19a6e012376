//! A lower bound on a whole flight that knows the obstacles, in every model and every size of arena.
//!
//! Where a way through the [Reeb graph](super::reeb) of the free space doubles back, the ship's speed along the graph's
//! direction must pass through zero, and a leg of length L between two such moments takes at least 2 √(L ÷ thrust).
//! Dijkstra's algorithm finds the least sum of legs.
//!
//! That formula is for continuous time. It applies to the quadratic spline of a flight, which accelerates no
//! harder, stays within thrust ÷ 8 of the steps, and ends half a step later.

use super::reeb::{Frame, Reeb, View};
use super::shadows::DIRECTIONS;
use crate::Rules;
use crate::memory::{Full, Memory};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// What is taken off each leg, in slabs: one for where its ends lie in their slabs, and the rest for the spline.
const SLACK: f64 = 1.5;
/// Times are rounded down to this part of a step, which lets a heap order them.
const TICKS_PER_STEP: f64 = 65_536.0;
/// Among many small obstacles there are many ways, and the bound says little. The search then stops early, at
/// this many labels queued or taken, with the time that it has reached.
const MAX_QUEUED: usize = 2048;
const MAX_TAKEN: u32 = 100_000;

/// What the search has done in one gap, for each sense of travel.
#[derive(Clone, Copy, Debug, Default)]
struct Passage {
    /// The longest leg that has passed. A later label matters only with a longer leg, and so a higher speed.
    longest: u32,
    has_turned: bool,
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

impl Label {
    fn new(frame: &Frame, departure: i64, length: u32, gap: usize, is_forward: bool) -> Reverse<Self> {
        let steps = 2.0 * ((f64::from(length) - SLACK).max(0.0) / frame.thrust).sqrt();
        let time = departure + (steps * TICKS_PER_STEP) as i64;
        Reverse(Self { time, departure, length, gap: gap as u32, is_forward })
    }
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

#[derive(Clone, Debug)]
pub struct Switchbacks {
    graph: Reeb,
    /// An index into [`DIRECTIONS`].
    direction: usize,
    /// One for each gap, once the graph is whole.
    passages: Vec<[Passage; 2]>,
    queue: BinaryHeap<Reverse<Label>>,
    taken: u32,
    fewest: u32,
}

impl Switchbacks {
    pub fn new(view: View, memory: &mut Memory) -> Result<Self, Full> {
        Ok(Self {
            graph: Reeb::new(view),
            direction: 0,
            passages: Vec::new(),
            queue: memory.room(MAX_QUEUED as u64)?.into(),
            taken: 0,
            fewest: 0,
        })
    }

    pub fn free(self, memory: &mut Memory) {
        self.graph.free(memory);
        memory.free(self.passages);
        memory.free(self.queue.into_vec());
    }

    /// Adds a few slabs to the graph, or takes a few labels from the queue.
    pub fn advance(&mut self, rules: &Rules, memory: &mut Memory) -> Result<Advance, Full> {
        const BATCH: usize = 32;
        let Some(&direction) = DIRECTIONS.get(self.direction) else { return Ok(Advance::Bound(self.fewest)) };
        let frame = Frame::new(rules, self.graph.view.size, direction);
        if !self.graph.is_whole(&frame) {
            let work = self.graph.grow(&frame, BATCH, memory)?;
            if self.graph.is_whole(&frame) {
                self.set_out(&frame, memory)?;
            }
            return Ok(Advance::Worked(work));
        }
        for _ in 0..BATCH {
            let Some(Reverse(label)) = self.queue.pop() else { return Ok(Advance::Sealed) };
            self.taken += 1;
            if self.graph.gaps[label.gap as usize].is_goal
                || self.taken == MAX_TAKEN
                || self.follow(&frame, label).is_err()
            {
                // A flight that ends in motion saves at most the time that it would take to stop.
                let saved =
                    frame.project(self.graph.view.goal_velocity)[0].abs() / frame.thickness / frame.thrust;
                let steps = label.time as f64 / TICKS_PER_STEP - 0.51 - saved;
                self.fewest = self.fewest.max(steps.ceil() as u32);
                (self.direction, self.taken) = (self.direction + 1, 0);
                self.graph.clear();
                self.passages.clear();
                self.queue.clear();
                break;
            }
        }
        Ok(Advance::Worked(8))
    }

    /// A moving ship is part of the way along a leg that began at rest behind it. To go the other way, it must stop.
    fn set_out(&mut self, frame: &Frame, memory: &mut Memory) -> Result<(), Full> {
        let gaps = &self.graph.gaps;
        memory.fit(&mut self.passages, gaps.len())?;
        self.passages.resize(gaps.len(), Default::default());
        for gap in (0..gaps.len()).filter(|&gap| gaps[gap].is_start) {
            for (is_forward, sign) in [(true, 1.0), (false, -1.0)] {
                let speed = sign * frame.project(self.graph.view.start_velocity)[0] / frame.thickness;
                let departure = (-speed / frame.thrust * TICKS_PER_STEP).floor() as i64;
                let length = speed.max(0.0).powi(2) / (2.0 * frame.thrust);
                self.queue.push(Label::new(frame, departure, length as u32, gap, is_forward));
            }
        }
        Ok(())
    }

    /// Queues the ways on from a label, or fails if the queue has no room for them.
    fn follow(&mut self, frame: &Frame, label: Label) -> Result<(), Full> {
        let Label { time, departure, length, is_forward, .. } = label;
        let gap = label.gap as usize;
        let passage = &mut self.passages[gap][usize::from(is_forward)];
        // Within the slack a leg grows for free, so a short one is not outdone by a longer one.
        if f64::from(length) > SLACK {
            if length <= passage.longest {
                return Ok(());
            }
            passage.longest = length;
        }
        let ahead = self.graph.neighbours(gap, is_forward);
        if self.queue.len() + ahead.clone().count() >= MAX_QUEUED {
            return Err(Full);
        }
        self.queue.extend(ahead.map(|next| Label::new(frame, departure, length + 1, next, is_forward)));
        // Turning back is of use only past the tip of an obstacle, where two gaps have merged.
        if !passage.has_turned && self.graph.neighbours(gap, !is_forward).count() > 1 {
            passage.has_turned = true;
            self.queue.push(Label::new(frame, time, 0, gap, !is_forward));
        }
        Ok(())
    }
}
