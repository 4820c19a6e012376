//! Flight under forces, from one impact to the next, each at its true time.
//!
//! Within a step every sphere has a constant acceleration, as in the velocity Verlet method, so its path is a parabola.
//! Under uniform gravity that is no approximation. Contacts that last would be endless impacts, and so are handled in
//! two other ways: `support` slides and rolls a sphere along surfaces, and `pile` holds spheres that lie on each other.

mod pairs;
mod ranges;
mod support;

use crate::bodies::{Motion, PART, Properties, State};
use crate::container::Container;
use crate::context::Context;
use crate::events::{Calendar, Dynamics, Event};
use crate::pile::overlap;
use crate::scenery::Nearest;
use crate::surfaces::Touch;
use crate::timing::{Gap, Path, first_contact};
use glam::DVec3;
use motionlab_base::parallel;
use ranges::Ranges;
use std::num::NonZeroU32;
use support::Arc;

/// A sphere in a pile may sink this many radii into another, or into a surface, before that is an impact.
/// The pile undoes such overlap at the end of the step, far more cheaply than events would prevent it.
const PILE_GIVE: f64 = 0.2;
/// One that is fast enough to bounce off its neighbours may sink only this far into a surface. The pile has left its
/// blows to the flight, which must therefore pass them on to the floor.
const BOUNCING_GIVE: f64 = 0.004;
/// A sphere that would sink less than this many radii into scenery only grazes it, as at a seam of a mesh.
const GRAZE: f64 = 1e-4;
/// The same for a fixed sphere.
const GRAZE_OF_FIXED: f64 = 5e-7;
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

    /// Whether a sphere in a pile is fast enough to bounce off another that is no faster.
    fn may_bounce(&self, slot: usize) -> bool {
        let rebound =
            2.0 * self.context.physics.restitution * self.context.bodies.motions[slot].velocity.length();
        rebound > self.context.pile_speed(slot, self.flights.end)
    }

    /// When a sphere meets the container, if that is within `horizon`.
    fn time_to_wall(&self, slot: usize, path: &Path, radius: f64, horizon: f64) -> Option<f64> {
        let supports = if self.mode(slot) == Mode::Supported { self.arc(slot).walls } else { 0 };
        match self.context.container {
            Container::Sphere(size) => (supports == 0).then(|| path.leaves_ball(size - radius, horizon))?,
            Container::Box(half) => {
                let travel = (path.velocity.abs() + 0.5 * horizon * path.acceleration.abs()) * horizon;
                if self.context.container.surely_holds(path.position.abs() + travel, radius) {
                    return None;
                }
                let times = (0..6).filter(|wall| supports >> wall & 1 == 0).map(|wall| {
                    let (axis, side) = (wall / 2, if wall % 2 == 1 { 1.0 } else { -1.0 });
                    let size = half[axis] - radius - side * path.position[axis];
                    Gap {
                        size,
                        rate: -side * path.velocity[axis],
                        bend: -0.5 * side * path.acceleration[axis],
                    }
                    .closes()
                });
                times.filter(|&time| time <= horizon).reduce(f64::min)
            }
        }
    }

    /// When a sphere meets a convex surface, unless it sinks no deeper than `graze` into it.
    fn time_to_convex(
        &self,
        slot: usize,
        gap_at: &dyn Fn(f64) -> Gap,
        graze: f64,
        horizon: f64,
    ) -> Option<f64> {
        let start = gap_at(0.0);
        let reach = |level: f64| {
            first_contact(horizon, 1e-3 * graze, |time| {
                let gap = if time == 0.0 { start } else { gap_at(time) };
                Gap { size: gap.size - level, ..gap }
            })
        };
        let level = start.size.min(0.0);
        let deep = reach(level - graze)?;
        let exact = reach(level).unwrap_or(deep);
        // A contact that has just been looked at, to no effect, would be reported again and again at the same time.
        let was_ignored = match self.mode(slot) {
            Mode::Supported => !self.arc(slot).follows_bounce && exact <= 1e-3 * deep,
            mode => mode == Mode::Piled,
        };
        Some(if was_ignored { deep } else { exact })
    }

    fn first_events(&mut self) -> Calendar {
        let (motions, end) = (&self.context.bodies.motions, self.flights.end);
        let ranges = Ranges::new(motions.len(), end, |slot| {
            let Motion { position, velocity, radius, .. } = motions[slot];
            (Path { position, velocity, acceleration: self.acceleration(slot) }, radius)
        });
        let (calendar, work) =
            Calendar::predicted(motions.len(), |slot, work| self.next_event(slot, 0.0, Some(&ranges), work));
        self.context.work += work;
        calendar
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

    /// Two slow spheres in a pile can neither use up their give nor bounce, and a faster neighbour predicts its own impacts.
    /// That leaves nothing to test at first for most of a pile.
    fn is_slow_in_a_pile(&self, slot: usize) -> bool {
        let Motion { velocity, radius, .. } = self.context.bodies.motions[slot];
        self.mode(slot) == Mode::Piled
            && velocity.length() * self.flights.end <= 0.4 * PILE_GIVE * radius
            && !self.may_bounce(slot)
    }

    /// The next event of a sphere. `first` is given only before any event has been handled.
    fn next_event(&self, slot: usize, now: f64, first: Option<&Ranges>, work: &mut u64) -> (f64, Event) {
        let (mode, left) = (self.mode(slot), self.flights.end - now);
        if mode == Mode::Still || self.context.bodies.properties[slot].is_asleep {
            // Whatever is going to hit it has predicted that.
            return (f64::INFINITY, Event::ListExpiry);
        }
        let (path, radius) = (self.path(slot, now), self.context.bodies.motions[slot].radius);
        let mut next = (self.context.neighbors.time_to_expiry_on(slot, &path, left), Event::ListExpiry);
        if mode == Mode::Supported && self.arc(slot).end - now < next.0 {
            next = ((self.arc(slot).end - now).max(0.0), Event::ArcEnd);
        }
        *work += 4;
        let tests_spheres = first.is_none() || !self.is_slow_in_a_pile(slot);
        let core = match mode {
            Mode::Piled if self.may_bounce(slot) => (1.0 - BOUNCING_GIVE) * radius,
            Mode::Piled => (1.0 - PILE_GIVE) * radius,
            _ => radius,
        };
        let horizon = |next: (f64, Event)| if next.0 < left { next.0 } else { left };
        if tests_spheres {
            if let Some(time) = self.time_to_wall(slot, &path, core, horizon(next)) {
                next = (time, Event::Surface(0));
            }
            let others = self.context.neighbors.of(slot);
            *work += 10 + 2 * others.len() as u64;
            for &other in others {
                if first.is_some_and(|ranges| ranges.are_apart(slot, other as usize)) {
                    continue;
                }
                if self.context.bodies.fixed > 0 && self.is_fixed(other as usize) {
                    let fixed = self.context.bodies.motions[other as usize];
                    let gap_at = |time: f64| {
                        let Path { position, velocity, acceleration } = path.after(time);
                        let Nearest { normal, distance, .. } =
                            Nearest::round(position - fixed.position, fixed.radius, || DVec3::X);
                        Gap {
                            size: distance - core,
                            rate: velocity.dot(normal),
                            bend: 0.5 * acceleration.dot(normal),
                        }
                    };
                    if let Some(time) = self.time_to_convex(
                        slot,
                        &gap_at,
                        GRAZE_OF_FIXED * radius.min(fixed.radius),
                        horizon(next),
                    ) {
                        next = (time, Event::Surface(0));
                    }
                } else if let Some(time) =
                    self.time_to_sphere(slot, other as usize, &path, now, horizon(next))
                {
                    next = (time, Event::Sphere(other));
                }
            }
        }
        let scenery = &*self.context.scenery;
        if !scenery.is_empty() && (tests_spheres || scenery.may_stir(path.position, 2.0 * radius)) {
            let id = self.context.bodies.properties[slot].id;
            *work += scenery.along(id, &path, core, now, horizon(next), |gap_at| {
                if let Some(time) = self.time_to_convex(slot, gap_at, GRAZE * radius, horizon(next)) {
                    next = (time, Event::Surface(0));
                }
            });
        }
        next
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
