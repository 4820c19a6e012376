//! The next event on a sphere's path.

use super::ranges::Ranges;
use super::{Flying, Mode, PILE_GIVE};
use crate::bodies::Motion;
use crate::container::Container;
use crate::events::{Calendar, Dynamics, Event};
use crate::scenery::Nearest;
use crate::timing::{Gap, Path, first_contact};
use glam::DVec3;

/// A sphere in a pile that is fast enough to bounce off its neighbours may sink only this many radii into a surface.
/// The pile has left its blows to the flight, which must therefore pass them on to the floor.
const BOUNCING_GIVE: f64 = 0.004;
/// A sphere that would sink less than this many radii into scenery only grazes it, as at a seam of a mesh.
const GRAZE: f64 = 1e-4;
/// The same for a fixed sphere.
const GRAZE_OF_FIXED: f64 = 5e-7;

impl Flying<'_, '_> {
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
        is_first: bool,
        horizon: f64,
    ) -> Option<f64> {
        let start = gap_at(0.0);
        // An approach of less than a graze in each step would otherwise creep right through the surface.
        if is_first && start.size < 0.0 && start.rate < 0.0 && self.mode(slot) == Mode::Free {
            return Some(0.0);
        }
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

    pub(super) fn first_events(&mut self) -> Calendar {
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

    /// Two slow spheres in a pile can neither use up their give nor bounce, and a faster neighbour predicts its own impacts.
    /// That leaves nothing to test at first for most of a pile.
    fn is_slow_in_a_pile(&self, slot: usize) -> bool {
        let Motion { velocity, radius, .. } = self.context.bodies.motions[slot];
        self.mode(slot) == Mode::Piled
            && velocity.length() * self.flights.end <= 0.4 * PILE_GIVE * radius
            && !self.may_bounce(slot)
    }

    /// The next event of a sphere. `first` is given only before any event has been handled.
    pub(super) fn next_event(
        &self,
        slot: usize,
        now: f64,
        first: Option<&Ranges>,
        work: &mut u64,
    ) -> (f64, Event) {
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
                        first.is_some(),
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
                if let Some(time) =
                    self.time_to_convex(slot, gap_at, GRAZE * radius, first.is_some(), horizon(next))
                {
                    next = (time, Event::Surface(0));
                }
            });
        }
        next
    }
}
