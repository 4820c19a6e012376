//! Held bodies that have been put in each other, or in a wall, work free in a solid crowd. Nothing else moves them.

use super::body::Kind;
use super::survey::{CORE, parting};
use super::{Scene, Scratch};
use crate::crowd::Agents;
use crate::crowd::lanes::{least, most};
use crate::crowd::steer::TOP_SPEED;
use glam::Vec2;

/// Held bodies stay as they are down to this share of the distance at which they touch. It is a little less than
/// [`CORE`], so those that were held in a jam do not stir.
const TOLERATED: f32 = 0.955;

impl Agents {
    /// The move of a fixed body in this substep.
    pub(super) fn work_free(&self, scene: &Scene, slot: usize, scratch: &mut Scratch) -> Vec2 {
        let body = &scene.bodies[slot];
        let stride = least(self.agents.speed.floats()[slot] * scene.dt, 0.25 * body.radius);
        if !self.is_solid || stride == 0.0 {
            return Vec2::ZERO;
        }
        scratch.limits.clear();
        let (_, escape) = self.meet_walls(scene, slot, stride, scratch);
        let mut wanted = if escape.length_squared() > 1e-6 { escape } else { Vec2::ZERO };
        let top_stride = TOP_SPEED * scene.extremes.speed * scene.dt;
        let reach = body.radius + scene.extremes.largest + stride + top_stride;
        scratch.work += self.bins.near(&self.agents, body.position, reach, scene.crowding, &mut scratch.near);
        for other_slot in scratch.near.iter().map(|&other| other as usize) {
            if other_slot == slot || !self.options.separation {
                continue;
            }
            let other = &scene.bodies[other_slot];
            let (offset, contact) = (other.position - body.position, body.radius + other.radius);
            let distance = offset.length();
            let normal = if distance > 0.0 { offset / distance } else { parting(slot, other_slot) };
            let gap = distance - CORE * contact;
            if other.kind != Kind::Fixed {
                // The other takes this body to be still, and may close the whole gap.
                let its_stride =
                    most(top_stride, most(TOP_SPEED * other.pace, other.velocity.length()) * scene.dt);
                scratch.limits.add(normal, gap - its_stride);
            } else if distance < TOLERATED * contact {
                wanted += normal * (0.5 * gap);
            }
        }
        if wanted == Vec2::ZERO { wanted } else { scratch.limits.project(wanted.clamp_length_max(stride)) }
    }
}
