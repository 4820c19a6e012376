//! The shortest route on a chart: A* over the tangents and arcs of the pieces' round corners.
//!
//! The graph is never built. A corner is joined only to those that a [`Sweep`] finds visible from it, and a tangent is
//! tested exactly only when it reaches the head of the queue. Most corners are expanded once, so the time is about
//! linear in their number.

use super::chart::Chart;
use super::disc::{Arc, Disc};
use super::rim::Rim;
use super::sweep::{Light, Sweep};
use crate::geometry::{Bounds, Segment};
use crate::queue::Queue;
use crate::space::Piece;
use glam::DVec2;
use std::f64::consts::TAU;

const NONE: u32 = u32::MAX;
/// In place of a corner, these name the ends of the route.
const START: u32 = u32::MAX - 1;
const TARGET: u32 = u32::MAX - 2;
/// In place of a visit, this marks a corner whose disc another corner also has.
const TWIN: u32 = u32::MAX - 1;

pub enum Ending {
    Found(Vec<DVec2>),
    /// There is no route within the bound.
    Exhausted,
}

/// A tangent that ends on a disc, with the way to it.
#[derive(Clone, Copy, Debug)]
struct Run {
    corner: u32,
    spin: f32,
    right: DVec2,
    /// The length from the start to the end of this run.
    cost: f64,
    parent: u32,
    /// The run that was accepted on the same disc before this one.
    rival: u32,
    /// The piece that last blocked a run that follows this one. It often blocks the next too.
    blocker: u32,
}

impl Run {
    fn normal(&self) -> DVec2 {
        self.right * f64::from(self.spin)
    }

    fn arc_to(&self, right: DVec2) -> Arc {
        let spin = f64::from(self.spin);
        Arc { from: self.normal(), to: right * spin, spin }
    }
}

/// What is known of a disc that a route has reached.
#[derive(Clone, Debug)]
struct Visit {
    rim: Rim,
    /// The last run accepted on it.
    arrival: u32,
}

#[derive(Clone, Debug)]
pub struct Graph {
    from: DVec2,
    to: DVec2,
    /// Only shorter routes are sought.
    pub bound: f64,
    /// The route keeps this far from everything, so that rounding cannot make it touch.
    pub margin: f64,
    runs: Vec<Run>,
    /// The places of rejected runs, which are most of them.
    vacant: Vec<usize>,
    queue: Queue,
    /// For each corner, the index of its visit.
    visited: Vec<u32>,
    visits: Vec<Visit>,
    sweep: Sweep,
    /// The work spent, and the runs expanded with it.
    pub work: u64,
    pub expansions: u64,
}

impl Graph {
    pub fn new(chart: &Chart, from: DVec2, to: DVec2, bound: f64, margin: f64) -> Self {
        let first = Run {
            corner: START,
            spin: 1.0,
            right: DVec2::X,
            cost: 0.0,
            parent: NONE,
            rival: NONE,
            blocker: NONE,
        };
        Self {
            from,
            to,
            bound,
            margin,
            runs: vec![first],
            vacant: vec![],
            queue: Queue::default(),
            visited: vec![NONE; 2 * chart.pieces.len()],
            visits: vec![],
            sweep: Sweep::default(),
            work: 0,
            expansions: 0,
        }
    }

    /// The runs in memory.
    pub fn size(&self) -> usize {
        self.runs.len()
    }

    /// Takes the next run from the queue.
    pub fn step(&mut self, chart: &Chart) -> Option<Ending> {
        if self.expansions == 0 {
            self.expand(chart, 0);
        }
        let Some(index) = self.queue.pop() else { return Some(Ending::Exhausted) };
        let run = self.runs[index];
        let disc = self.disc(chart, &run);
        self.work += 6;
        // The cheap tests come first.
        let is_accepted = !self.is_dominated(&run, disc.radius)
            && !self.is_plainly_blocked(chart, &run, &disc)
            && (run.corner == TARGET || self.visit(chart, run.corner as usize, &disc))
            && self.is_open(chart, &run, &disc);
        if !is_accepted {
            self.vacant.push(index);
        } else if run.corner == TARGET {
            return self.polyline(chart, index).map(Ending::Found);
        } else {
            let visit = &mut self.visits[self.visited[run.corner as usize] as usize];
            self.runs[index].rival = std::mem::replace(&mut visit.arrival, index as u32);
            self.expand(chart, index);
        }
        None
    }

    fn disc(&self, chart: &Chart, run: &Run) -> Disc {
        match run.corner {
            START => Disc::point(self.from),
            TARGET => Disc::point(self.to),
            corner => {
                Disc::at_corner(&chart.pieces, corner as usize, self.margin).expect("runs end on discs")
            }
        }
    }

    fn visit_of(&self, run: &Run) -> Option<&Visit> {
        self.visits.get(*self.visited.get(run.corner as usize)? as usize)
    }

    /// Makes a corner's visit if it has none yet. Returns false for a twin.
    fn visit(&mut self, chart: &Chart, corner: usize, disc: &Disc) -> bool {
        if self.visited[corner] == NONE {
            self.visited[corner] = match Rim::new(chart, corner, disc, self.margin, &mut self.work) {
                Some(rim) => {
                    self.visits.push(Visit { rim, arrival: NONE });
                    self.visits.len() as u32 - 1
                }
                None => TWIN,
            };
        }
        self.visited[corner] != TWIN
    }

    /// Whether an earlier arrival on the same disc gets to the end of `run` sooner, by going round either way.
    /// One that goes on round in its own sense also wins a tie, because it has queued all that `run` would.
    fn is_dominated(&self, run: &Run, radius: f64) -> bool {
        let Some(visit) = self.visit_of(run) else {
            return self.visited.get(run.corner as usize) == Some(&TWIN);
        };
        let mut next = visit.arrival;
        while let Some(rival) = self.runs.get(next as usize) {
            for spin in [1.0, -1.0] {
                let arc = Arc { from: rival.normal(), to: run.normal(), spin };
                let wins_ties = rival.spin == run.spin && spin == f64::from(run.spin);
                let slack = run.cost * if wins_ties { 1.0 + 1e-12 } else { 1.0 - 1e-12 } - rival.cost;
                if radius * arc.least_angle() <= slack
                    && visit.rim.is_clear(arc)
                    && (radius * TAU <= slack || radius * arc.angle() <= slack)
                {
                    return true;
                }
            }
            next = rival.rival;
        }
        false
    }

    /// The ends of the straight part of `run`, which leads to `disc`.
    fn ends(&self, chart: &Chart, run: &Run, disc: &Disc) -> (DVec2, DVec2) {
        let parent = &self.runs[run.parent as usize];
        (self.disc(chart, parent).at(run.right * f64::from(parent.spin)), disc.at(run.normal()))
    }

    fn is_plainly_blocked(&self, chart: &Chart, run: &Run, disc: &Disc) -> bool {
        let ((from, to), likely) = (self.ends(chart, run, disc), self.runs[run.parent as usize].blocker);
        !chart.in_room(from)
            || !chart.in_room(to)
            || chart
                .pieces
                .get(likely as usize)
                .is_some_and(|piece| piece.gap(&Segment::new(from, to)) <= 0.0)
    }

    fn is_open(&mut self, chart: &Chart, run: &Run, disc: &Disc) -> bool {
        let (from, to) = self.ends(chart, run, disc);
        let blocker = chart.blocker(from, to, &mut self.work);
        blocker.inspect(|&piece| self.runs[run.parent as usize].blocker = piece as u32).is_none()
    }

    /// Queues the runs that may follow run `index`.
    fn expand(&mut self, chart: &Chart, index: usize) {
        let run = self.runs[index];
        let (disc, target, spin) = (self.disc(chart, &run), Disc::point(self.to), f64::from(run.spin));
        let rim = self.visit_of(&run).map(|visit| &visit.rim);
        let exits = rim.map_or(Some(run.arc_to(run.right)), |rim| rim.exits(run.normal(), spin));
        let last = disc.tangent(spin, &target, 1.0);
        if let Some(last) = last.filter(|last| rim.is_none_or(|rim| rim.is_clear(run.arc_to(last.right)))) {
            self.push(
                index,
                &disc,
                Run { corner: TARGET, spin: 1.0, right: last.right, cost: last.length, ..run },
                &target,
            );
        }
        self.expansions += 1;
        let Some(exits) = exits else { return };

        let (here, to, left) = (disc.at(run.normal()), self.to, self.bound - run.cost + 4.0 * self.margin);
        let is_wanted = |bounds: &Bounds<DVec2>| {
            left.is_infinite() || bounds.distance_to(here) + bounds.distance_to(to) < left
        };
        let mut sweep = std::mem::take(&mut self.sweep);
        sweep.begin(&disc, exits, run.corner != START, self.margin);
        let work = sweep.run(chart, is_wanted, |piece, light| {
            self.join(chart, index, &disc, 2 * piece, light);
            self.join(chart, index, &disc, 2 * piece + 1, light);
        });
        (self.sweep, self.work) = (sweep, self.work + work);
    }

    /// Queues the lit runs from the end of run `index`, which is on `here`, to both sides of a corner.
    fn join(&mut self, chart: &Chart, index: usize, here: &Disc, corner: usize, light: &Light) {
        let Some(there) = Disc::at_corner(&chart.pieces, corner, self.margin) else { return };
        let parent = self.runs[index];
        let spin = f64::from(parent.spin);
        for other_spin in [1.0, -1.0] {
            let Some(tangent) = here.tangent(spin, &there, other_spin) else { continue };
            // The start may be nearer to an edge than the margin, and then reaches its corner from the inner side.
            let is_exposed = there.exposes(tangent.right * other_spin) || parent.corner == START;
            if is_exposed && light.shines_at(tangent.right * spin) {
                let (corner, spin) = (corner as u32, other_spin as f32);
                let run = Run { corner, spin, right: tangent.right, cost: tangent.length, ..parent };
                self.push(index, here, run, &there);
            }
        }
    }

    /// Queues `run` after run `index`, unless it is of no use. Its cost is that of its straight part so far.
    fn push(&mut self, index: usize, here: &Disc, mut run: Run, there: &Disc) {
        let parent = &self.runs[index];
        let (arc, left) = (parent.arc_to(run.right), there.at(run.normal()).distance(self.to));
        let straight = parent.cost + run.cost;
        self.work += 3;
        // The exact angle is slow to find, so a lower bound rules out what it can first.
        run.cost = straight + here.radius * arc.least_angle();
        if run.cost + left >= self.bound || self.is_dominated(&run, there.radius) {
            return;
        }
        run = Run { cost: straight + here.radius * arc.angle(), parent: index as u32, rival: NONE, ..run };
        if run.cost + left < self.bound {
            let place = self.vacant.pop().unwrap_or(self.runs.len());
            self.queue.push(run.cost + left, place);
            match self.runs.get_mut(place) {
                Some(vacant) => *vacant = run,
                None => self.runs.push(run),
            }
        }
    }

    /// The route that ends with run `last`. There is none if an arc passes a gap too narrow to be drawn.
    fn polyline(&mut self, chart: &Chart, last: usize) -> Option<Vec<DVec2>> {
        let (mut points, mut corners, mut run) = (vec![self.to], vec![], self.runs[last]);
        while let Some(&parent) = self.runs.get(run.parent as usize) {
            let (from, to) = (self.disc(chart, &parent), self.disc(chart, &run));
            // An end in the margin of a disc steps straight out to it, which makes one more corner.
            for (end, disc, spin) in [(from, to, run.spin), (to, from, parent.spin)] {
                if end.radius == 0.0 && end.center.distance(disc.center) < disc.radius {
                    points.push(disc.at(run.right * f64::from(spin)));
                }
            }
            let arc = parent.arc_to(run.right);
            if parent.corner != START && !from.trace(chart, arc, 0, &mut self.work, &mut corners) {
                return None;
            }
            points.extend(corners.drain(..).rev());
            run = parent;
        }
        points.push(self.from);
        points.reverse();
        Some(points)
    }
}
