//! A lower bound on a whole flight that knows the obstacles that move.
//!
//! A flight that ends by a deadline keeps clear of all that the asteroids cover until then. If the [`Switchbacks`] among
//! those cores take longer than the deadline, or find no way, every plan misses it. Bisection finds the last such deadline.
//!
//! A core shrinks as its asteroid moves, so a wall that drifts would fall apart. But the laws of flight are the same
//! in a frame that drifts with it, and there it stands still. So the search is made in that frame too.

use super::reeb::View;
use super::switchbacks::{Advance, Switchbacks};
use crate::asteroid::Asteroid;
use crate::disc::{Disc, Real, real};
use crate::memory::{Full, Memory};
use crate::{MAX_STEPS, Rules};

/// The bisection ends when what it could still gain is under this part of the bound.
const PRECISION: u32 = 32;

#[derive(Clone, Debug)]
pub struct Delays {
    /// The velocities of the frames that are left, the current one last.
    frames: Vec<Real>,
    /// No plan takes fewer steps.
    pub fewest: u32,
    /// The bound that was known before.
    undelayed: u32,
    /// The latest deadline until which there is no way at all.
    sealed_until: u32,
    drift: Option<Real>,
    /// The earliest deadline that the current frame has failed to rule out.
    allowed: Option<u32>,
    /// Whether the current frame has ruled out any.
    has_gained: bool,
    trial: Option<(u32, Switchbacks)>,
}

/// The velocity that is shared by the asteroids with the most width between them.
fn commonest_velocity(asteroids: &[Asteroid]) -> Option<Real> {
    let width = |velocity: &Real| -> f64 {
        asteroids
            .iter()
            .filter(|asteroid| asteroid.velocity == *velocity)
            .map(|asteroid| asteroid.disc.radius)
            .sum()
    };
    let widths = asteroids.iter().map(|asteroid| (width(&asteroid.velocity), asteroid.velocity));
    widths.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, velocity)| velocity)
}

impl Delays {
    /// `fewest` is a bound that is known already.
    pub fn new(rules: &Rules, fewest: u32) -> Self {
        let drift = commonest_velocity(&rules.asteroids);
        let frames = drift.into_iter().chain([[0.0; 2]]).collect();
        Self {
            frames,
            fewest,
            undelayed: fewest,
            sealed_until: 0,
            drift,
            allowed: None,
            has_gained: false,
            trial: None,
        }
    }

    pub fn free(self, memory: &mut Memory) {
        self.trial.into_iter().for_each(|(_, bound)| bound.free(memory));
    }

    /// Does a small piece of the search, and gives the work that it took, or `None` once it has ended.
    pub fn advance(&mut self, rules: &Rules, memory: &mut Memory) -> Result<Option<u64>, Full> {
        let Some(&drift) = self.frames.last() else { return Ok(None) };
        let Some((deadline, bound)) = &mut self.trial else {
            match self
                .next_deadline()
                .and_then(|deadline| Some((deadline, self.view(rules, drift, deadline)?)))
            {
                Some((deadline, view)) => self.trial = Some((deadline, Switchbacks::new(view, memory)?)),
                None => {
                    self.frames.pop();
                    (self.allowed, self.has_gained) = (None, false);
                }
            }
            return Ok(Some(1 + (rules.asteroids.len() + rules.obstacles.discs.len()) as u64 / 8));
        };
        let steps = match bound.advance(rules, memory)? {
            Advance::Worked(work) => return Ok(Some(work)),
            Advance::Bound(steps) => steps.min(*deadline + 1),
            Advance::Sealed => {
                self.sealed_until = *deadline;
                *deadline + 1
            }
        };
        if steps <= *deadline {
            self.allowed = Some(*deadline);
        }
        if steps > self.fewest {
            (self.fewest, self.has_gained) = (steps, true);
        }
        self.trial.take().into_iter().for_each(|(_, bound)| bound.free(memory));
        Ok(Some(1))
    }

    /// A guess at what a ship must fly round, if asteroids have been found to delay it. Those that counted are shown in
    /// full, halfway through the flight or some time after the way has opened. A wall that drifts toward the goal sweeps
    /// over the way beyond it, so it is also shown at later times.
    pub fn discs_in_the_way(&self, rules: &Rules) -> Option<Vec<Disc>> {
        let (flight, [vx, vy]) = (f64::from(self.fewest), self.drift?);
        let ([x, y], [goal_x, goal_y]) = (real(rules.start.position), rules.goal.center);
        let mut times = vec![f64::max(0.5 * flight, 1.5 * f64::from(self.sealed_until))];
        if self.sealed_until == 0 && vx * (goal_x - x) + vy * (goal_y - y) > 0.0 {
            times.extend([0.75, 1.0, 1.25].map(|share| share * flight));
        }
        let counts = |rock: &&Asteroid| Some(rock.velocity) == self.drift || rock.core(self.fewest).is_some();
        let moving =
            rules.asteroids.iter().filter(counts).flat_map(|rock| times.iter().map(|&time| rock.at(time)));
        let ends = [rules.start.position, rules.goal.center.map(|c| c.round() as i32)];
        let moving = moving.filter(|disc| !ends.into_iter().any(|end| disc.contains(end)));
        (self.fewest > self.undelayed).then(|| rules.obstacles.discs.iter().copied().chain(moving).collect())
    }

    /// A later deadline only shrinks the cores, so a frame that cannot rule out the first is of no use.
    fn next_deadline(&self) -> Option<u32> {
        match self.allowed {
            _ if self.fewest >= MAX_STEPS => None,
            None if self.has_gained => Some((2 * self.fewest).min(MAX_STEPS - 1)),
            None => Some(self.fewest),
            Some(allowed) => {
                (allowed > self.fewest + self.fewest / PRECISION).then(|| self.fewest.midpoint(allowed))
            }
        }
    }

    /// The scene until `deadline`, from a frame that moves at `drift`. The arena and the goal move backward in it, so each
    /// is grown to hold all its places. There is none if that would more than double the arena.
    fn view(&self, rules: &Rules, drift: Real, deadline: u32) -> Option<View> {
        let travel = drift.map(|speed| speed * f64::from(deadline));
        if travel[0].abs().max(travel[1].abs()) > f64::from(rules.size[0].max(rules.size[1])) {
            return None;
        }
        let corner = travel.map(|way| way.max(0.0));
        let seen = |disc: Disc, velocity: Real| Asteroid {
            disc: Disc { center: [0, 1].map(|axis| disc.center[axis] + corner[axis]), ..disc },
            velocity: [0, 1].map(|axis| velocity[axis] - drift[axis]),
        };
        let standing = rules.obstacles.discs.iter().map(|&disc| seen(disc, [0.0; 2]));
        let moving = rules.asteroids.iter().map(|asteroid| seen(asteroid.disc, asteroid.velocity));
        let (goal, half_window) = (seen(rules.goal, [0.0; 2]), f64::from(deadline - self.fewest) / 2.0);
        let sweep = half_window * (drift[0] * drift[0] + drift[1] * drift[1]).sqrt();
        let start =
            seen(Disc { center: real(rules.start.position), radius: 0.0 }, real(rules.start.velocity));
        Some(View {
            discs: standing.chain(moving).filter_map(|obstacle| obstacle.core(deadline)).collect(),
            size: [0, 1].map(|axis| rules.size[axis] + travel[axis].abs().ceil() as i32),
            start: start.disc.center,
            start_velocity: start.velocity,
            goal: Disc { radius: rules.goal.radius + sweep, ..goal.at(f64::from(deadline) - half_window) },
            goal_velocity: goal.velocity,
        })
    }
}
