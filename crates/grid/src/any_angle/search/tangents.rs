//! The legs of a round body's search.
//!
//! The body follows the same corners as a point does, but on circles, which makes this a search of the tangent graph.
//! Any corner that its tangent reaches is also in sight of the last one, so the same scan finds the candidates, and
//! each is then tested with the body's full width.

use super::{PAUSED, Progress, Search, TIE};
use crate::any_angle::bitmap::{Bitmap, Quadrant};
use crate::any_angle::corners::{Bend, NONE, Node, START_NODES, Turn};
use crate::any_angle::round::{self, Arrival, Circle, SLIM, Tangent};
use crate::{DVec2, Result, memory};
use std::cmp::Reverse;

/// A way beats another that it cannot stand in for only if it is shorter by this much.
const CLEAR_LEAD: f64 = 1e-6;

/// A round body's leg from the root.
struct Departure {
    leg: Tangent,
    /// The length of the whole way, to the end of the leg.
    length: f64,
    /// In the view of the quadrant that the leg heads into.
    heading: DVec2,
    angle: f64,
}

impl Search {
    fn circle(&self, number: u32) -> Circle {
        let bend = self.node(number).bend();
        if number < START_NODES { (self.start, 0.0) } else { (bend.point(), bend.sense() * self.radius) }
    }

    /// If the root's tangent to the goal is clear, the length of that way and the angle at which it leaves the root.
    pub(super) fn tangent_to_goal(&mut self, walls: &Bitmap, quadrant: Quadrant) -> Option<(f64, f64)> {
        let Departure { leg, length, angle, .. } = self.leave_for((self.goal, 0.0), quadrant)?;
        walls.sweeps(leg.from, leg.to, self.radius, &mut self.work).then_some((length, angle))
    }

    /// The tangent from the root to a circle, if it heads into `quadrant` and the body can slide round to it.
    /// Whether the tangent itself is clear is not tested.
    fn leave_for(&self, circle: Circle, quadrant: Quadrant) -> Option<Departure> {
        let leg = Tangent::between(self.circle(self.root), circle)?;
        let heading = leg.heading_in(quadrant, self.angle_slack)?;
        if self.root < START_NODES {
            return Some(Departure { leg, length: leg.length, heading, angle: round::angle_of(heading) });
        }
        let (node, arrival) = (self.root_node, &self.arrivals[self.root as usize]);
        let own = leg.heading_in(node.bend().quadrant, self.angle_slack)?;
        let steepening = arrival.heading.perp_dot(own);
        if (if node.bend().turn == Turn::Steeper { steepening } else { -steepening }) < -self.angle_slack {
            return None;
        }
        let angle = round::angle_of(heading);
        let length = node.length + self.radius * (angle - arrival.angle).abs() + leg.length;
        arrival.reaches(angle).then_some(Departure { leg, length, heading, angle })
    }

    /// The nodes on one corner, latest first.
    fn rivals(&self, latest: u32) -> impl Iterator<Item = (Node, &Arrival)> {
        let mut next = latest;
        std::iter::from_fn(move || {
            let (number, arrival) = (next, self.arrivals.get(next as usize)?);
            next = arrival.earlier;
            Some((self.node(number), arrival))
        })
    }

    /// Queues the tangent to a corner's circle, unless it is blocked, or a known way gets to its end as soon.
    ///
    /// Ways meet a circle at different places, so a corner may keep several nodes, none of which beats another.
    pub(super) fn offer_circle(&mut self, walls: &Bitmap, bend: Bend) -> Result<()> {
        let radius = self.radius;
        self.work += 1;
        let circle = (bend.point(), bend.sense() * radius);
        let Some(Departure { leg, length, heading, angle }) = self.leave_for(circle, bend.quadrant) else {
            return Ok(());
        };
        let view = walls.view(bend.quadrant);
        let (corner, is_by_goal) = (view.mirror(bend.point()), (self.goal.y - bend.point().y).abs() <= 2.0);
        if radius <= SLIM
            && !is_by_goal
            && heading.x * heading.y > 0.0
            && view.hides_a_notch(corner, heading, bend.turn)
            && !view.faces_a_wall(corner, bend.turn)
        {
            return Ok(());
        }
        self.work += 2;
        let (slot, latest) = self.corners.find(bend);
        let is_beaten = |(rival, arrival): (Node, &Arrival)| {
            // A way that goes round in the other sense cannot carry on as this one does, so it loses a tie.
            let tie = if rival.bend().quadrant == bend.quadrant { TIE } else { -CLEAR_LEAD };
            arrival.reaches(angle) && rival.length + radius * (angle - arrival.angle).abs() <= length + tie
        };
        if self.rivals(latest).any(is_beaten) || !walls.sweeps(leg.to, leg.from, radius, &mut self.work) {
            return Ok(());
        }
        let arc = round::free_arc(walls, bend, heading, radius, &mut self.work);
        let arrival = Arrival { heading, angle, arc, earlier: latest };
        let mut number = latest;
        while number != NONE {
            let (rival, other) = (self.corners.node_mut(number), &self.arrivals[number as usize]);
            if arrival.reaches(other.angle)
                && length + radius * (angle - other.angle).abs() < rival.length - CLEAR_LEAD
            {
                rival.replace();
            }
            number = other.earlier;
        }
        memory::push(&mut self.arrivals, arrival)?;
        let node = self.corners.add(slot, Node::new(bend, length, self.root))?;
        self.enqueue(length + leg.to.distance(self.goal), node)
    }

    /// Takes one step of a search that only looks round from its start, and says whether that start is connected to
    /// the start of `exhausted`, once that is known. The last leg of a way from there would leave one of the arcs
    /// that `exhausted` has reached.
    pub fn probe(&mut self, walls: &Bitmap, exhausted: &Self) -> Result<Option<bool>> {
        if let Some(&Reverse((_, entry))) = self.open.peek()
            && (START_NODES..PAUSED).contains(&entry)
        {
            self.open.pop();
            self.work += 3;
            let (_, latest) = exhausted.corners.find(self.node(entry).bend());
            let angle = self.arrivals[entry as usize].angle;
            return Ok(exhausted.rivals(latest).any(|(_, arrival)| arrival.reaches(angle)).then_some(true));
        }
        Ok(match self.step(walls)? {
            Progress::Searching => None,
            end => Some(end == Progress::Found),
        })
    }
}
