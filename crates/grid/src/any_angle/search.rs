//! A* over the convex corners of walls, which finds each corner's successors when it expands it.
//!
//! A shortest way is taut: it bends only round corners, and only toward their walls. So a corner's successors are
//! the corners in the cone between its incoming heading and its wall. [`tangents`] adds what a round body needs.

mod tangents;

use super::bitmap::{Bitmap, Quadrant, View};
use super::cone::{Cone, Scan};
use super::corners::{Bend, Corners, NONE, Node, START_NODES, Turn};
use super::round::{self, Arrival};
use super::sight::{are_in_line, snap};
use super::strip::Strip;
use crate::trace::Recorder;
use crate::{DVec2, Result, memory};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Lengths that differ by less than this are taken as equal, since they may differ only in their rounding.
const TIE: f64 = 1e-9;
/// A scan is weighed against the rest of the open list after this many rows.
const ROWS_AT_ONCE: i32 = 24;
/// A scan is put off once every way through it is this much longer than the search's bound.
const DETOUR: f64 = 4.0;
/// In the open list, this bit marks the place of a scan, as against the number of a node.
const PAUSED: u32 = 1 << 31;

/// A scan that is not finished.
#[derive(Clone, Copy, Debug)]
enum Task {
    Cone(Cone),
    Strip(Strip),
}

/// The last leg of the shortest way that is known.
#[derive(Clone, Copy, Debug)]
struct Finish {
    length: f64,
    node: u32,
    /// The angle at which a round body leaves the node's circle.
    angle: f64,
}

/// What a step of a search has come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    Searching,
    Found,
    Exhausted,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Search {
    start: DVec2,
    goal: DVec2,
    /// The ends as the tests of sight take them.
    snapped: [DVec2; 2],
    radius: f64,
    angle_slack: f64,
    corners: Corners,
    /// For a round body, one for each node.
    arrivals: Vec<Arrival>,
    /// Nodes and paused scans, by the bits of their bounds. Those of positive floats sort as the floats do.
    open: BinaryHeap<Reverse<(u64, u32)>>,
    /// Scans that were put off, with their roots, and the places in that list which are free again.
    paused: Vec<(u32, Task)>,
    vacant: Vec<u32>,
    /// The node whose scans are under way, a copy of it, its place, its bound, and those scans.
    root: u32,
    root_node: Node,
    root_place: DVec2,
    bound: f64,
    cones: Vec<Cone>,
    strips: Vec<Strip>,
    /// The corners that the latest scan has found.
    found: Vec<Bend>,
    finish: Option<Finish>,
    pub work: usize,
    pub recorder: Recorder,
}

impl Search {
    /// The body must fit on `start`.
    pub fn begin(&mut self, walls: &Bitmap, start: DVec2, goal: DVec2, radius: f64) -> Result<()> {
        (self.start, self.goal, self.snapped, self.radius) = (start, goal, [start, goal].map(snap), radius);
        self.angle_slack = round::angle_slack(radius);
        self.open.clear();
        self.paused.clear();
        self.vacant.clear();
        self.cones.clear();
        self.strips.clear();
        self.found.clear();
        self.arrivals.clear();
        let view = walls.view(Quadrant::of(self.snapped[1] - self.snapped[0]));
        let is_straight = if radius > 0.0 {
            walls.sweeps(start, goal, radius, &mut self.work)
        } else {
            view.sees(view.mirror(self.snapped[0]), view.mirror(self.snapped[1]), &mut self.work)
        };
        self.finish = is_straight.then_some(Finish { length: 0.0, node: 0, angle: 0.0 });
        self.work += 8;
        if self.recorder.is_on() {
            self.recorder.step(start, start)?;
        }
        if is_straight {
            return Ok(());
        }
        self.corners.reset()?;
        memory::resize(&mut self.arrivals, START_NODES as usize, Arrival::default())?;
        (0..START_NODES).try_for_each(|node| self.enqueue(0.0, node))
    }

    /// Takes steps until the search ends or `work` has reached `limit`, and at least one.
    pub fn run(&mut self, walls: &Bitmap, limit: usize) -> Result<Progress> {
        loop {
            let progress = self.step(walls)?;
            if progress != Progress::Searching || self.work >= limit {
                return Ok(progress);
            }
        }
    }

    /// Does a bounded piece of work.
    fn step(&mut self, walls: &Bitmap) -> Result<Progress> {
        if let Some(cone) = self.cones.pop() {
            self.scan(walls, Task::Cone(cone))?;
        } else if let Some(strip) = self.strips.pop() {
            self.scan(walls, Task::Strip(strip))?;
        } else {
            let next = self.open.pop().map(|Reverse((bound, entry))| (f64::from_bits(bound), entry));
            let shortest = self.finish.map_or(f64::INFINITY, |finish| finish.length);
            let Some((bound, entry)) = next.filter(|&(bound, _)| bound < shortest - TIE) else {
                return Ok(if self.finish.is_some() { Progress::Found } else { Progress::Exhausted });
            };
            (self.bound, self.work) = (bound, self.work + 3);
            if entry & PAUSED != 0 {
                let (root, task) = self.paused[(entry & !PAUSED) as usize];
                memory::push(&mut self.vacant, entry & !PAUSED)?;
                self.set_root(root);
                self.scan(walls, task)?;
            } else if !self.node(entry).is_replaced() {
                self.set_root(entry);
                self.expand(walls)?;
            }
        }
        self.offer_found(walls)?;
        Ok(Progress::Searching)
    }

    fn node(&self, number: u32) -> Node {
        *self.corners.node(number)
    }

    /// Where a node is, for the tests of sight.
    fn place(&self, number: u32) -> DVec2 {
        if number < START_NODES { self.snapped[0] } else { self.node(number).bend().point() }
    }

    fn set_root(&mut self, number: u32) {
        (self.root, self.root_node, self.root_place) = (number, self.node(number), self.place(number));
    }

    fn enqueue(&mut self, bound: f64, entry: u32) -> Result<()> {
        memory::enqueue(&mut self.open, Reverse((bound.to_bits(), entry)))
    }

    /// Starts the scans from the root, unless it reaches the goal.
    fn expand(&mut self, walls: &Bitmap) -> Result<()> {
        let node = self.root_node;
        let Bend { quadrant, turn, .. } = node.bend();
        let view = walls.view(quadrant);
        let (at, is_round) = (view.mirror(self.root_place), self.radius > 0.0);
        if self.recorder.is_on() && self.root >= START_NODES {
            self.recorder.step(self.root_place, self.place(node.parent()))?;
        }
        let (steep, flat) = if self.root < START_NODES {
            if is_round {
                self.add_strip(DVec2::Y, Turn::Steeper, self.radius)?;
                self.add_strip(DVec2::X, Turn::Flatter, self.radius)?;
            }
            (DVec2::Y, DVec2::X)
        } else {
            let heading = if is_round {
                self.arrivals[self.root as usize].heading
            } else {
                at - view.mirror(self.place(node.parent()))
            };
            let (steep, flat) = if turn == Turn::Steeper { (DVec2::Y, heading) } else { (heading, DVec2::X) };
            if self.try_goal(walls, &view, [steep, flat]) {
                return Ok(());
            }
            if is_round {
                let other = if turn == Turn::Steeper { Turn::Flatter } else { Turn::Steeper };
                self.add_strip(heading, other, 2.0 * self.radius)?;
            }
            (steep, flat)
        };
        let (x, y) = (at.x as i32, at.y as i32);
        memory::reserve(&mut self.found, 2)?;
        if steep.x == 0.0 && f64::from(x) == at.x {
            self.found.extend(view.follow_column(x, y, &mut self.work));
        }
        if flat.y == 0.0 && f64::from(y) == at.y {
            self.found.extend(view.follow_row(x, y, &mut self.work));
        }
        Cone::new(at, steep, flat).map_or(Ok(()), |cone| self.scan(walls, Task::Cone(cone)))
    }

    fn add_strip(&mut self, heading: DVec2, turn: Turn, width: f64) -> Result<()> {
        memory::push(&mut self.strips, Strip { heading, turn, width, done: 0.0 })
    }

    /// Whether the root reaches the goal in one leg, with a heading between `steep` and `flat`.
    fn try_goal(&mut self, walls: &Bitmap, view: &View, [steep, flat]: [DVec2; 2]) -> bool {
        let (length, angle) = if self.radius > 0.0 {
            let Some(leg) = self.tangent_to_goal(walls, view.quadrant) else { return false };
            leg
        } else {
            let (at, goal) = (view.mirror(self.root_place), view.mirror(self.snapped[1]));
            let leg = goal - at;
            // This only spares the exact test, so it errs on the side of making it.
            let margin = 1e-6 * leg.element_sum() * (steep + flat).element_sum();
            let is_taut = leg.perp_dot(steep) >= -margin && flat.perp_dot(leg) >= -margin;
            if !(is_taut && leg.cmpge(DVec2::ZERO).all() && view.sees(at, goal, &mut self.work)) {
                return false;
            }
            (self.root_node.length + leg.length(), 0.0)
        };
        if self.finish.is_none_or(|finish| length < finish.length) {
            self.finish = Some(Finish { length, node: self.root, angle });
        }
        true
    }

    /// Carries a scan on until it ends, or until it is no longer the most promising work and is put off.
    fn scan(&mut self, walls: &Bitmap, mut task: Task) -> Result<()> {
        let node = self.root_node;
        let view = walls.view(node.bend().quadrant);
        let root = view.mirror(self.root_place);
        let Self { found, cones: split, work, recorder, .. } = self;
        let scan = &mut Scan { view, root, found, split, work, recorder };
        let goes_on = match &mut task {
            Task::Cone(cone) => cone.scan(scan, cone.y + ROWS_AT_ONCE)?,
            Task::Strip(strip) => strip.scan(scan)?,
        };
        if !goes_on {
            return Ok(());
        }
        let goal = view.mirror(self.goal);
        let rest = match task {
            Task::Cone(cone) => cone.least_length(root, goal),
            Task::Strip(strip) => strip.least_length(root, goal),
        };
        // A round body's way passes a radius from the root, and a radius from the next corner, to it and from it.
        let bound = node.length + rest - 3.0 * self.radius;
        match task {
            Task::Cone(cone) if bound <= self.bound + DETOUR => memory::push(&mut self.cones, cone),
            Task::Strip(strip) if bound <= self.bound + DETOUR => memory::push(&mut self.strips, strip),
            _ => {
                let place = self.vacant.pop().unwrap_or(self.paused.len() as u32);
                match self.paused.get_mut(place as usize) {
                    Some(vacant) => *vacant = (self.root, task),
                    None => memory::push(&mut self.paused, (self.root, task))?,
                }
                self.enqueue(bound, PAUSED | place)
            }
        }
    }

    fn offer_found(&mut self, walls: &Bitmap) -> Result<()> {
        while let Some(bend) = self.found.pop() {
            self.work += 2;
            if self.radius > 0.0 { self.offer_circle(walls, bend)? } else { self.offer_corner(walls, bend)? }
        }
        Ok(())
    }

    /// Queues a corner that the root sees, unless it leads nowhere or a way to it that is no longer is known.
    fn offer_corner(&mut self, walls: &Bitmap, bend: Bend) -> Result<()> {
        let (corner, goal) = (bend.point(), self.snapped[1]);
        let (leg, view) = (corner - self.root_place, walls.view(bend.quadrant));
        let is_by_goal = (goal.y - corner.y).abs() <= 1.0;
        let is_slanted = leg.x != 0.0 && leg.y != 0.0;
        if !is_by_goal && is_slanted && view.hides_a_notch(view.mirror(corner), leg.abs(), bend.turn) {
            return Ok(());
        }
        let length = self.root_node.length + leg.length();
        let (slot, known) = self.corners.find(bend);
        if known != NONE {
            let known = self.corners.node_mut(known);
            if known.length <= length + TIE {
                return Ok(());
            }
            known.replace();
        }
        let node = self.corners.add(slot, Node::new(bend, length, self.root))?;
        self.enqueue(length + corner.distance(goal), node)
    }

    /// The ends and the bends of the way that was found.
    pub fn points(&mut self, walls: &Bitmap) -> Result<Vec<DVec2>> {
        let mut points = vec![self.goal];
        let (mut number, mut angle) = self.finish.map_or((0, 0.0), |finish| (finish.node, finish.angle));
        while number >= START_NODES {
            let node = self.node(number);
            if self.radius > 0.0 {
                let angles = [angle, self.arrivals[number as usize].angle];
                round::add_bends(walls, node.bend(), angles, self.radius, &mut points, &mut self.work)?;
                angle = angles[1];
            } else {
                memory::push(&mut points, node.bend().point())?;
            }
            (number, self.work) = (node.parent(), self.work + 1);
        }
        memory::push(&mut points, self.start)?;
        points.reverse();
        // The search steps on every corner that a leg grazes, but those are no bends.
        let mut kept = 0;
        for i in 1..points.len() - 1 {
            let chord = points[i + 1] - points[kept];
            let is_bend = if self.radius > 0.0 {
                chord.perp_dot(points[i] - points[kept]).abs() > 1e-11 * chord.length()
            } else {
                !are_in_line([points[kept], points[i], points[i + 1]])
            };
            if is_bend {
                kept += 1;
                points[kept] = points[i];
            }
        }
        points.truncate(kept + 1);
        points.extend((self.goal != self.start).then_some(self.goal));
        Ok(points)
    }

    /// How many nodes the search holds.
    pub fn size(&self) -> usize {
        self.corners.count()
    }
}
