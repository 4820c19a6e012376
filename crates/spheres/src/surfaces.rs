//! A sphere's contacts with what it cannot move: the container, fixed spheres and scenery.

use crate::Container;
use crate::bodies::{Motion, SLIP_GAIN, SPIN_GAIN, line_of_centers};
use crate::context::Context;
use glam::DVec3;

/// The most contacts that are kept for one sphere. The nearest come first.
const MOST_TOUCHES: usize = 12;
/// The most contacts, kept or dropped, that are asked whether they hide an edge.
const MOST_HIDERS: usize = 32;
/// A point that stands less than this many radii out of a surface is flush with it.
/// That is more than the rounding of a mesh's vertices in single precision.
const FLUSH: f64 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Surface {
    /// A wall's number: twice its axis, and one more on the positive side. A spherical container is wall 0.
    Wall(u8),
    /// A fixed sphere's slot.
    Fixed(u32),
    /// The indices of an item and of its piece.
    Scenery(u32, u32),
}

/// A surface that a sphere touches, or nearly does.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub surface: Surface,
    /// Points from the surface to the sphere.
    pub normal: DVec3,
    pub gap: f64,
    /// The surface's velocity where they touch.
    pub velocity: DVec3,
    /// The radius of the path on which the sphere's centre would follow the surface. It is infinite on a flat face,
    /// and negative inside a spherical container.
    pub curve: f64,
}

impl Touch {
    /// How fast a sphere at this velocity closes the gap.
    pub fn approach(&self, velocity: DVec3) -> f64 {
        (self.velocity - velocity).dot(self.normal)
    }

    /// How fast a sphere's skin slides over the surface. `rim` is its angular velocity times its radius.
    pub fn slip(&self, velocity: DVec3, rim: DVec3) -> DVec3 {
        (velocity - self.velocity).reject_from_normalized(self.normal) - rim.cross(self.normal)
    }

    /// How far the surface curves toward a sphere that moves by `step` along it.
    pub fn bend(&self, step: DVec3) -> f64 {
        if self.curve >= 0.0 {
            return 0.0;
        }
        let (play, sideways) = (-self.curve, step.reject_from_normalized(self.normal).length_squared());
        (sideways / (play + (play * play - sideways).max(0.0).sqrt())).min(play)
    }
}

impl Context<'_> {
    /// Replaces `touches` with the surfaces within `margin` of a sphere at `time`.
    pub fn find_touches(&mut self, slot: usize, margin: f64, time: f64, touches: &mut Vec<Touch>) {
        let this @ Motion { position, radius, .. } = self.bodies.motions[slot];
        let still =
            |surface, normal, gap, curve| Touch { surface, normal, gap, velocity: DVec3::ZERO, curve };
        touches.clear();
        if !self.container.surely_holds(position, radius + margin) {
            match self.container {
                Container::Box(half) => touches.extend(
                    (0..6)
                        .map(|wall| {
                            let (axis, side) =
                                (usize::from(wall / 2), if wall % 2 == 1 { 1.0 } else { -1.0 });
                            let gap = half[axis] - radius - side * position[axis];
                            still(Surface::Wall(wall), DVec3::AXES[axis] * -side, gap, f64::INFINITY)
                        })
                        .filter(|touch| touch.gap <= margin),
                ),
                Container::Sphere(_) => {
                    let wall = self.container.wall(0, position, radius);
                    if wall.gap <= margin {
                        touches.push(still(Surface::Wall(0), -wall.normal, wall.gap, -wall.play));
                    }
                }
            }
        }
        if self.bodies.fixed > 0 {
            for &other in self
                .neighbors
                .of(slot)
                .iter()
                .filter(|&&other| self.bodies.properties[other as usize].is_fixed())
            {
                let fixed = &self.bodies.motions[other as usize];
                let (normal, gap) = line_of_centers(fixed, &this);
                if gap <= margin {
                    touches.push(still(Surface::Fixed(other), normal, gap, fixed.radius + radius));
                }
            }
        }
        if self.scenery.is_empty() {
            return;
        }
        let id = self.bodies.properties[slot].id;
        self.work += self.scenery.near(id, position, radius + margin, time, |item, piece, nearest| {
            touches.push(Touch {
                surface: Surface::Scenery(item as u32, piece as u32),
                normal: nearest.normal,
                gap: nearest.distance - radius,
                velocity: self.scenery.items[item]
                    .velocity_at(position - nearest.normal * nearest.distance, time),
                curve: nearest.curve.max(radius),
            });
        });
        drop_ghost_contacts(touches, radius);
    }

    pub fn restitution(&self, touch: &Touch) -> f64 {
        match touch.surface {
            Surface::Fixed(_) => self.physics.restitution,
            _ => self.physics.wall_restitution,
        }
    }

    /// The index of the scenery in a contact, if it is on the move, and so may be crushing the sphere.
    pub fn mover(&self, touch: &Touch) -> Option<usize> {
        match touch.surface {
            Surface::Scenery(item, _) if self.scenery.items[item as usize].can_crush() => Some(item as usize),
            _ => None,
        }
    }

    /// Bounces a sphere off a surface that it is approaching.
    pub fn bounce(&mut self, slot: usize, touch: &Touch) {
        let Motion { velocity, radius, .. } = self.bodies.motions[slot];
        let push = touch.approach(velocity) * (1.0 + self.restitution(touch));
        let mut change = touch.normal * push;
        if self.friction > 0.0 {
            let spin = &mut self.bodies.spins[slot].velocity;
            change +=
                (touch.slip(velocity, *spin * radius) / -SLIP_GAIN).clamp_length_max(self.friction * push);
            *spin -= touch.normal.cross(change) * (SPIN_GAIN / radius);
        }
        self.bodies.motions[slot].velocity += change;
        self.record_surface(slot, touch.surface, change.length() * self.bodies.properties[slot].mass);
    }

    pub fn record_surface(&mut self, slot: usize, surface: Surface, impulse: f64) {
        match surface {
            Surface::Wall(_) => self.record_wall(slot, None, impulse),
            Surface::Fixed(other) => self.record_pair(slot, other as usize, impulse),
            Surface::Scenery(item, _) => {
                self.record_wall(slot, Some(self.scenery.items[item as usize].id), impulse)
            }
        }
    }

    /// Moves a sphere out of the surfaces that it is in. Where they leave it no room, moving scenery gives way
    /// to the rest, and the container to nothing.
    pub fn push_out(&mut self, slot: usize, touches: &[Touch]) {
        let Motion { position, radius, .. } = self.bodies.motions[slot];
        let mut shift = DVec3::ZERO;
        for is_mover in [true, false] {
            for touch in touches.iter().filter(|touch| self.mover(touch).is_some() == is_mover) {
                let depth = -touch.gap - shift.dot(touch.normal);
                if depth > 0.0 {
                    shift += touch.normal * depth;
                }
            }
        }
        self.place(slot, self.container.clamp(position + shift, radius));
    }
}

/// Drops each contact with scenery whose point is flush with a nearer surface, or behind it. Otherwise the edge of the
/// next triangle of a flat mesh would stand in a rolling ball's way.
fn drop_ghost_contacts(touches: &mut Vec<Touch>, radius: f64) {
    touches.sort_by(|a, b| a.gap.total_cmp(&b.gap));
    let mut kept = 0;
    for index in 0..touches.len() {
        let touch = touches[index];
        let hides = |nearer: &Touch| {
            let height = radius + nearer.gap - (radius + touch.gap) * touch.normal.dot(nearer.normal);
            let closing = (touch.velocity - nearer.velocity).dot(nearer.normal);
            height <= FLUSH * radius && closing <= 0.05 * touch.velocity.length()
        };
        // In a hollow, the edges farther off stand above the face underfoot. Each is behind the one before it.
        let nearer = &touches[..if touch.curve.is_finite() { index.min(MOST_HIDERS) } else { kept }];
        if !matches!(touch.surface, Surface::Scenery(..))
            || (kept < MOST_TOUCHES && !nearer.iter().any(hides))
        {
            touches.swap(kept, index);
            kept += 1;
        }
    }
    touches.truncate(kept);
}
