//! Lets the walkers of a plain crowd see others coming, beyond the reach of its social forces.

use super::Agents;
use super::detour::{LOOK_AHEAD, NARROW, Obstacle, Outlook, WIDE};
use super::lanes::least;
use super::parts::Parts;
use super::step::Extremes;
use glam::Vec2;
use motionlab_grid::{Cell, Grid};

/// This many agents look ahead in each substep, and one more for each so many. The others wait for their turn.
const LOOKS: [usize; 2] = [96, 256];
/// The distance at which a walker passes another, as a multiple of that at which they touch.
const PASSING: f32 = 1.15;
/// Two agents go the same way if the cosine between their headings is above this.
const SAME_WAY: f32 = 0.5;
/// The most candidates in a row of square bins. A walker in a denser crowd has nowhere to turn anyway.
const CANDIDATES: f32 = 16.0;

/// What the agents of one part saw.
#[derive(Default)]
pub struct Turns {
    /// The slot of each agent that turns, and the push that turns it.
    pub pushes: Vec<(usize, Vec2)>,
    pub work: usize,
}

impl Agents {
    /// The turns that some agents make round those in their way, for each of the crowd's parts.
    pub(super) fn look_ahead(&mut self, grid: &Grid, extremes: Extremes, dt: f32) -> Vec<Turns> {
        let (count, parts) = (self.agents.count, Parts::new(self.agents.count));
        let period = count.div_ceil(LOOKS[0] + count / LOOKS[1]);
        self.turn = (self.turn + 1) % period;
        // One turn must make up for those that were skipped, but not turn further than it was meant to.
        let gain = least(period as f32, 1.0 / (extremes.pace * dt + 1e-6));
        parts.map(parts.slots(), |slots| {
            let first = slots.start + (period + self.turn - slots.start % period) % period;
            self.turns((first..slots.end).step_by(period), grid, extremes, gain)
        })
    }

    fn turns(&self, slots: impl Iterator<Item = usize>, grid: &Grid, extremes: Extremes, gain: f32) -> Turns {
        let (mut near, mut obstacles, mut turns) = (Vec::new(), Vec::new(), Turns::default());
        let limit =
            (CANDIDATES * self.bins.layout.columns_per_cell / self.bins.layout.rows_per_cell) as usize;
        for slot in slots {
            let agents = &self.agents;
            let (aim, at) = (self.steering.aim(agents.state(slot)), Vec2::from(agents.position(slot)));
            if aim == Vec2::ZERO {
                continue;
            }
            let (radius, speed) = (agents.radius.floats()[slot], agents.speed.floats()[slot]);
            let contact = radius + extremes.largest;
            let look = 0.5 * LOOK_AHEAD * contact;
            turns.work += self.bins.near(agents, at + aim * look, look + contact, limit, &mut near);
            obstacles.clear();
            for other in near.iter().map(|&other| other as usize) {
                let (state, offset) = (agents.state(other), Vec2::from(agents.position(other)) - at);
                let its_aim = self.steering.aim(state);
                let is_sought = state.has_arrived() && state.group() == agents.state(slot).group();
                if its_aim.dot(aim) < SAME_WAY && !is_sought && offset != Vec2::ZERO {
                    let clearance = PASSING * (radius + agents.radius.floats()[other]);
                    let velocity = agents.velocity(other);
                    obstacles.push(Obstacle::new(
                        offset,
                        offset.length(),
                        velocity,
                        clearance,
                        its_aim == Vec2::ZERO,
                    ));
                }
            }
            let fits = |offset: Vec2| {
                grid.is_open(Cell::new((at.x + offset.x).floor() as i32, (at.y + offset.y).floor() as i32))
            };
            let outlook =
                Outlook { aim, speed, time: 4.0 * LOOK_AHEAD * radius / speed, obstacles: &obstacles, fits };
            let Some(blocker) = outlook.blocker(aim) else { continue };
            let leans = (4.0 * aim.perp_dot(agents.velocity(slot)) / speed).clamp(-1.0, 1.0);
            let limit = if blocker.is_fixed { WIDE.min(1.2) } else { NARROW };
            if let Some((direction, _)) = outlook.best_pass(leans, limit) {
                turns.pushes.push((slot, (direction - aim) * gain));
            }
        }
        turns
    }
}
