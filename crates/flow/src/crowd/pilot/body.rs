//! What each agent wants in a substep, in the form in which its neighbours read it.

use crate::crowd::Agents;
use crate::crowd::lanes::{least, most};
use crate::crowd::motive::{Claim, NO_PARTY, Task};
use crate::crowd::step::Guide;
use crate::field::{Field, heading};
use glam::Vec2;
use motionlab_grid::{Cell, Grid, WALL};

/// The home of a body that has none. It is far from every other, and fails every comparison.
const NOWHERE: Vec2 = Vec2::NAN;
/// A large or slow body still reaches its speed at this rate, in 1/s. It also sets how an impulse dies away.
pub const LEAST_AGILITY: f32 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It is held, or its speed is 0.
    Fixed,
    Stands,
    Walks,
    Driven,
}

#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub position: Vec2,
    pub velocity: Vec2,
    /// The unit vector along which it wants to go, or zero.
    pub aim: Vec2,
    /// Where it stands when left alone.
    pub home: Vec2,
    /// Its own claim, or the one that it passes on.
    pub claim: Claim,
    pub radius: f32,
    /// The speed at which it wants to go.
    pub pace: f32,
    /// The length of its way.
    pub remaining: f32,
    pub impatience: f32,
    pub party: u32,
    pub kind: Kind,
    /// Whether other walkers must give way to its claim. Those that stand always do.
    pub insists: bool,
    /// Whether it stops at the end of its way.
    pub stops: bool,
    /// It has arrived in a gathering.
    pub is_gathered: bool,
    /// It is on a way round fixed bodies.
    pub goes_round: bool,
}

impl Body {
    /// How far it will go on.
    #[inline]
    pub fn reach(&self) -> f32 {
        if self.stops { self.remaining } else { f32::MAX }
    }
}

/// The rate at which a body's velocity relaxes: once in the time that it takes to walk its radius.
#[inline]
pub fn agility(speed: f32, radius: f32) -> f32 {
    most(speed / most(radius, 0.05), LEAST_AGILITY)
}

/// Where an agent is going.
pub struct Course {
    pub aim: Vec2,
    pub remaining: f32,
    /// Whether it stops at the end.
    pub stops: bool,
}

impl Course {
    pub fn straight(offset: Vec2) -> Self {
        Self { aim: offset.normalize_or_zero(), remaining: offset.length(), stops: true }
    }

    /// The course that a field gives at a point, if it gives one.
    #[inline]
    pub fn on_field(field: &Field, grid: &Grid, vectors: &[Vec2; 256], at: Vec2) -> Option<Self> {
        let cell = Cell::new(at.x as i32, at.y as i32);
        let index = field.terrain.index(cell);
        let found = field.heading(index);
        if !heading::is_direction(found) {
            return (found == heading::BLOCKED).then(|| Self::back_to(field, grid, cell, at))?;
        }
        let aim = vectors[usize::from(found)];
        let within = (at - centre_of(cell)).dot(aim) * f32::from(field.terrain.costs()[index]);
        Some(Self { aim, remaining: most(field.rough_cost(index) - within, 0.0), stops: false })
    }

    /// A field with a radius closes the cells along walls. This leads from one to the nearest open cell in sight.
    fn back_to(field: &Field, grid: &Grid, from: Cell, at: Vec2) -> Option<Self> {
        let range = (1.5 * field.settings.radius).ceil() as usize + 1;
        let cell = field.terrain.nearest(from, range, &|cell, index| {
            let serves = field.terrain.costs()[index] != WALL && field.heading(index) != heading::LOST;
            let cost = field.rough_cost(index) as u64;
            (serves && grid.line_of_sight(from, cell) == Ok(true))
                .then(|| (centre_of(cell).distance_squared(at).into(), cost))
        })?;
        let Self { aim, remaining, .. } = Self::straight(centre_of(cell) - at);
        Some(Self { aim, remaining: remaining + field.rough_cost(field.terrain.index(cell)), stops: false })
    }
}

fn centre_of(cell: Cell) -> Vec2 {
    Vec2::new(cell.x as f32, cell.y as f32) + 0.5
}

impl Agents {
    /// The agent in `slot`, for a substep of `dt`.
    #[inline]
    pub(super) fn body(&mut self, slot: usize, grid: &Grid, guides: &[Option<Guide>], dt: f32) -> Body {
        let agents = &mut self.agents;
        let (position, state) = (Vec2::from(agents.position(slot)), agents.state(slot));
        let (speed, radius) = (agents.speed.floats()[slot], agents.radius.floats()[slot]);
        let (velocity, impatience) = (agents.velocity(slot), agents.impatience.floats()[slot]);
        let (id, motive) = (agents.id.0[slot], &mut agents.motives[slot]);
        let party = motive.order.as_ref().map_or(NO_PARTY, |order| order.party);
        let (kind, course, home, party) = match motive.task {
            _ if motive.is_held => (Kind::Fixed, None, position, NO_PARTY),
            Task::Drive(velocity) => {
                let course = Course { aim: velocity.normalize_or_zero(), remaining: 0.0, stops: false };
                (Kind::Driven, Some(course), NOWHERE, party)
            }
            Task::Follow if speed == 0.0 => (Kind::Fixed, None, position, state.group() as u32),
            _ if speed == 0.0 => (Kind::Fixed, None, position, party),
            Task::Stand(home) => (Kind::Stands, Some(Course::straight(home - position)), home, party),
            Task::Go => {
                let course = motive.order.as_mut().and_then(|order| {
                    self.planner.course(grid, &self.pilot.vectors, id, order, position, radius)
                });
                (if course.is_some() { Kind::Walks } else { Kind::Stands }, course, NOWHERE, party)
            }
            Task::Follow => {
                let guide = guides[state.group()].as_ref().filter(|_| state.heading() != heading::SETTLED);
                let course = guide.and_then(|Guide { field, .. }| {
                    let way_round = motive.order.as_mut().and_then(|order| {
                        let course =
                            self.planner.course(grid, &self.pilot.vectors, id, order, position, radius)?;
                        let end = Cell::new(order.target.x as i32, order.target.y as i32);
                        let beyond = field.rough_cost(field.terrain.index(end));
                        Some(Course { remaining: course.remaining + beyond, stops: false, ..course })
                    });
                    way_round.or_else(|| Course::on_field(field, grid, &self.pilot.vectors, position))
                });
                (
                    if course.is_some() { Kind::Walks } else { Kind::Stands },
                    course,
                    NOWHERE,
                    state.group() as u32,
                )
            }
        };
        let Course { aim, remaining, stops } = course.unwrap_or(Course::straight(Vec2::ZERO));
        let pace = match motive.task {
            Task::Drive(velocity) => velocity.length(),
            // It brakes evenly over its last turning distance, and lands exactly.
            _ if stops => {
                least(least(speed, (speed * agility(speed, radius) * remaining).sqrt()), remaining / dt)
            }
            _ => speed,
        };
        // Steering divides by the pace of a walker.
        let pace = if kind == Kind::Walks { most(pace, 1e-9) } else { pace };
        // Whoever has the shortest way left goes first. Going first shortens it further, so the order is stable.
        // Those that stand come after all walkers, and the one that is furthest from its home first.
        let is_gathered = motive.task == Task::Follow && state.has_arrived();
        let rank = if kind == Kind::Stands { !remaining.to_bits() } else { remaining.to_bits() };
        let is_impatient = impatience > super::INSISTS;
        let direction =
            if kind != Kind::Stands || is_impatient { motive.claim.direction } else { Vec2::ZERO };
        let claim =
            if motive.claim.hops > 0 { motive.claim } else { Claim { direction, rank, party, hops: 0 } };
        let insists = is_impatient || motive.claim.hops > 0;
        Body {
            position,
            velocity,
            aim,
            home,
            claim,
            radius,
            pace,
            remaining,
            impatience,
            party,
            kind,
            insists,
            stops,
            is_gathered,
            goes_round: motive.order.as_ref().is_some_and(|order| order.is_going_round()),
        }
    }
}
