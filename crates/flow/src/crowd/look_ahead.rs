//! Lets the walkers of a plain crowd see others coming, beyond the reach of its social forces.

use super::Agents;
use super::detour::{LOOK_AHEAD, NARROW, Obstacle, Outlook, WIDE};
use super::lanes::least;
use super::step::Extremes;
use glam::Vec2;
use motionlab_grid::{Cell, Grid};

/// This many agents look ahead in each substep, and one more for each so many. The others wait for their turn.
const LOOKS: [usize; 2] = [96, 256];
/// The distance at which a walker passes another, as a multiple of that at which they touch.
const PASSING: f32 = 1.15;
/// Two agents go the same way if the cosine between their headings is above this.
const SAME_WAY: f32 = 0.5;
/// The most candidates in each row of bins. A walker in a denser crowd has nowhere to turn anyway.
const CANDIDATES: usize = 16;

impl Agents {
    /// Adds to the pushes on some agents a turn round those in their way. Returns the work done.
    pub(super) fn look_ahead(&mut self, grid: &Grid, extremes: Extremes, dt: f32) -> usize {
        let count = self.agents.count;
        let period = count.div_ceil(LOOKS[0] + count / LOOKS[1]);
        self.turn = (self.turn + 1) % period;
        // One turn must make up for those that were skipped, but not turn further than it was meant to.
        let gain = least(period as f32, 1.0 / (extremes.pace * dt + 1e-6));
        let (mut near, mut obstacles, mut work) = (Vec::new(), Vec::new(), 0);
        for slot in (self.turn..count).step_by(period) {
            let agents = &self.agents;
            let (aim, at) = (self.steering.aim(agents.state(slot)), Vec2::from(agents.position(slot)));
            if aim == Vec2::ZERO {
                continue;
            }
            let (radius, speed) = (agents.radius.floats()[slot], agents.speed.floats()[slot]);
            let contact = radius + extremes.largest;
            let look = 0.5 * LOOK_AHEAD * contact;
            work += self.bins.near(agents, at + aim * look, look + contact, CANDIDATES, &mut near);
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
                let ([push_x, push_y], turn) = (&mut self.agents.spare, (direction - aim) * gain);
                push_x.floats_mut()[slot] += turn.x;
                push_y.floats_mut()[slot] += turn.y;
            }
        }
        work
    }
}
