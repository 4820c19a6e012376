//! Flight under forces, from one impact to the next, each at its true time.
//!
//! Within a step every sphere has a constant acceleration, as in the velocity Verlet method, so its path is a parabola.
//! Under uniform gravity that is no approximation. Contacts that last would be endless impacts, and so are handled in
//! two other ways: `arcs` slides and rolls a sphere along surfaces, and `pile` holds spheres that lie on each other.

mod arcs;
mod landing;
mod pairs;
mod predict;
mod ranges;

use crate::bodies::{Motion, PART, Properties, State};
use crate::container::Container;
use crate::context::Context;
use crate::events::{Dynamics, Event};
use crate::pile::overlap;
use crate::surfaces::Touch;
use crate::timing::Path;
use arcs::Arc;
use glam::DVec3;
use motionlab_base::parallel;
use std::num::NonZeroU32;

/// A sphere in a pile may sink this many radii into another, or into a surface, before that is an impact.
/// The pile undoes such overlap at the end of the step, far more cheaply than events would prevent it.
const PILE_GIVE: f64 = 0.2;
/// A sphere rattles when it flies less than this many radii between impacts.
const SHORT_FLIGHT: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    /// Only the forces act on it.
    Free,
    /// It follows an [`Arc`] along a surface.
    Supported,
    /// It flies straight, because it has been given the rest of the step's acceleration at once.
    Piled,
    /// It is fixed, or asleep on a surface.
    Still,
}

#[derive(Clone, Copy, Debug)]
struct Course {
    mode: Mode,
    /// How many times in a row it has bounced off surfaces, with no room to fly between them.
    wedged: u8,
    /// How many impacts in a row have come after a short flight.
    rattles: u16,
    /// Its index in `Flights::arcs`, once it has needed one.
    arc: Option<NonZeroU32>,
    /// As a share of the step.
    last_impact: f32,
}

/// The flights of one step.
#[derive(Debug)]
pub struct Flights {
    courses: Vec<Course>,
    arcs: Vec<Arc>,
    touches: Vec<Touch>,
    /// The spheres that have been pushed out of a surface by more than a trifle.
    shoved: Vec<u32>,
    /// The length of the step.
    end: f64,
    /// What the forces are scaled by, which is less than 1 with drag.
    pull_share: f64,
}

/// The flights together with the world that they move.
struct Flying<'a, 'w> {
    context: &'a mut Context<'w>,
    flights: &'a mut Flights,
    /// Whether anything can take energy away, so that spheres may settle into a pile.
    can_pile: bool,
}

impl Flights {
    pub fn new(context: &Context, end: f64, pull_share: f64) -> Self {
        let bodies = &context.bodies;
        let course = |(properties, motion): (&Properties, &Motion)| {
            let fills_container =
                matches!(context.container, Container::Sphere(size) if size <= 1.000_001 * motion.radius);
            let mode = match properties.state {
                _ if properties.is_fixed() || fills_container => Mode::Still,
                State::Piled | State::Leaving => Mode::Piled,
                _ if properties.is_asleep => Mode::Still,
                _ => Mode::Free,
            };
            Course { mode, wedged: 0, rattles: 0, arc: None, last_impact: 0.0 }
        };
        let courses = bodies.properties.iter().zip(&bodies.motions).map(course).collect();
        Self { courses, arcs: vec![], touches: vec![], shoved: vec![], end, pull_share }
    }

    /// Flies to the end of the step, or until the work passes `work_limit`. Returns the time flown.
    pub fn run(&mut self, context: &mut Context, work_limit: u64) -> f64 {
        let (count, end) = (context.bodies.len(), self.end);
        let flying = &mut Flying::new(context, self);
        for slot in 0..count {
            match flying.mode(slot) {
                Mode::Still => flying.context.bodies.motions[slot].velocity = DVec3::ZERO,
                Mode::Free if flying.context.bodies.properties[slot].state == State::Supported => {
                    flying.land(slot, 0.0, true)
                }
                _ => {}
            }
        }
        let flown = flying.first_events().run(flying, end, work_limit);
        flying.advance_all(flown);
        flown
    }

    /// Ends the arcs, once the velocities have had their last kick, and notes how each sphere is held.
    pub fn finish(mut self, context: &mut Context, flown: f64) {
        let flying = &mut Flying::new(context, &mut self);
        for slot in 0..flying.context.bodies.len() {
            let state = match (flying.mode(slot), flying.context.bodies.properties[slot].state) {
                (Mode::Supported, _) if flying.end_arc(slot, flown) => State::Supported,
                (Mode::Supported | Mode::Free, _) | (_, State::Leaving) => State::Free,
                (_, state) => state,
            };
            flying.context.bodies.properties[slot].state = state;
        }
        overlap::undo(context, self.shoved, flown);
    }

    /// Whether a sphere flew as part of a pile, and so may overlap its neighbours.
    pub fn is_piled(&self, slot: usize) -> bool {
        self.courses[slot].mode == Mode::Piled
    }

    pub fn is_still(&self, slot: usize) -> bool {
        self.courses[slot].mode == Mode::Still
    }
}

impl<'a, 'w> Flying<'a, 'w> {
    fn new(context: &'a mut Context<'w>, flights: &'a mut Flights) -> Self {
        Self { can_pile: context.physics.dissipates(context.friction), context, flights }
    }

    #[inline]
    fn mode(&self, slot: usize) -> Mode {
        self.flights.courses[slot].mode
    }

    #[inline]
    fn pull(&self, slot: usize) -> DVec3 {
        self.context.pull(slot) * self.flights.pull_share
    }

    #[inline(always)]
    fn acceleration(&self, slot: usize) -> DVec3 {
        match self.mode(slot) {
            Mode::Free => self.pull(slot),
            Mode::Supported => self.arc(slot).acceleration,
            Mode::Piled | Mode::Still => DVec3::ZERO,
        }
    }

    #[inline(always)]
    fn path(&self, slot: usize, now: f64) -> Path {
        self.path_from(slot, &self.context.bodies.motions[slot], now)
    }

    #[inline(always)]
    fn path_from(&self, slot: usize, &Motion { position, velocity, time, .. }: &Motion, now: f64) -> Path {
        Path { position, velocity, acceleration: self.acceleration(slot) }.after(now - time)
    }

    /// Notes an impact at this relative speed, and returns how many radii the sphere has flown since its last.
    fn count_impact(&mut self, slot: usize, now: f64, speed: f64) -> f64 {
        let (course, share) = (&mut self.flights.courses[slot], (now / self.flights.end) as f32);
        let elapsed = f64::from(share - std::mem::replace(&mut course.last_impact, share)) * self.flights.end;
        let flight = speed * elapsed / self.context.bodies.motions[slot].radius;
        course.rattles = if flight < SHORT_FLIGHT { course.rattles.saturating_add(1) } else { 0 };
        flight
    }

    /// Brings every sphere to the end of the flight, which becomes the new zero of time.
    fn advance_all(&mut self, flown: f64) {
        let mut motions = std::mem::take(&mut self.context.bodies.motions);
        parallel::for_each((0..).step_by(PART).zip(motions.chunks_mut(PART)), |(first, motions)| {
            for (slot, motion) in (first..).zip(motions) {
                let Path { mut position, velocity, .. } = self.path_from(slot, motion, flown);
                if matches!(self.mode(slot), Mode::Free | Mode::Supported) {
                    position = self.context.container.clamp(position, motion.radius);
                }
                (motion.position, motion.velocity, motion.time) = (position, velocity, 0.0);
            }
        });
        self.context.bodies.motions = motions;
    }
}

impl Dynamics for Flying<'_, '_> {
    fn predict(&mut self, slot: usize, now: f64) -> (f64, Event) {
        let mut work = 0;
        let next = self.next_event(slot, now, None, &mut work);
        self.context.work += work;
        next
    }

    fn advance(&mut self, slot: usize, now: f64) {
        let Path { position, velocity, .. } = self.path(slot, now);
        let motion = &mut self.context.bodies.motions[slot];
        (motion.position, motion.velocity, motion.time) = (position, velocity, now);
    }

    fn handle(&mut self, slot: usize, event: Event, now: f64) {
        self.context.work += 20;
        match event {
            Event::ListExpiry => self.context.renew_list(slot),
            Event::Sphere(other) => self.collide(slot, other as usize, now),
            Event::Surface(_) if self.mode(slot) == Mode::Piled => self.bounce_piled(slot, now),
            Event::Surface(_) | Event::ArcEnd => {
                let was_supported = self.release(slot, now);
                self.land(slot, now, was_supported);
            }
        }
    }

    fn is_fixed(&self, slot: usize) -> bool {
        self.context.bodies.properties[slot].is_fixed()
    }

    fn work(&self) -> u64 {
        self.context.work
    }
}
