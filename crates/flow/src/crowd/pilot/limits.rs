//! Hard limits on a move, as half-planes, and the nearest move that keeps to them all.
//!
//! Each agent may close half of its gap to another, which keeps it in its buffered Voronoi cell, and all of its gap
//! to a wall. Standing still always keeps to the limits, so there is always an answer, and no two bodies can pass
//! through each other whatever the others do.

use crate::crowd::lanes::{least, most};
use glam::Vec2;
use motionlab_grid::{Cell, Terrain, WALL};

/// A move may go at most `room` along the unit vector `normal`.
#[derive(Clone, Copy, Debug)]
struct Limit {
    normal: Vec2,
    room: f32,
}

/// Whether a body at `at` is on the map, and overlaps no wall.
pub fn fits(terrain: &Terrain, at: Vec2, radius: f32) -> bool {
    let (low, high) = (at - radius, at + radius);
    let is_clear_of = |x: i32, y: i32| {
        let corner = Vec2::new(x as f32, y as f32);
        terrain.costs()[terrain.index(Cell::new(x, y))] != WALL
            || at.clamp(corner, corner + 1.0).distance_squared(at) >= radius * radius
    };
    low.cmpge(Vec2::ZERO).all()
        && high.cmple(Vec2::new(terrain.width() as f32, terrain.height() as f32)).all()
        && (low.y as i32..=high.y as i32).all(|y| (low.x as i32..=high.x as i32).all(|x| is_clear_of(x, y)))
}

#[derive(Clone, Debug, Default)]
pub struct Limits(Vec<Limit>);

impl Limits {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn add(&mut self, normal: Vec2, room: f32) {
        self.0.push(Limit { normal, room: most(room, 0.0) });
    }

    /// Adds the walls that a body would meet within `reach`. Returns the move that takes it out of those that it
    /// overlaps, and the number of cells read.
    pub fn add_walls(&mut self, terrain: &Terrain, at: Vec2, radius: f32, reach: f32) -> (Vec2, usize) {
        let (own, range, mut escape) = (Cell::new(at.x as i32, at.y as i32), radius + reach, Vec2::ZERO);
        if range <= 1.0 && terrain.legal()[terrain.index(own)] == u8::MAX {
            return (escape, 0);
        }
        let is_wall = |x, y| terrain.costs()[terrain.index(Cell::new(x, y))] == WALL;
        let span = |at: f32, size: usize| {
            ((at - range).floor() as i32).max(-1)..((at + range) as i32).min(size as i32) + 1
        };
        let (columns, rows) = (span(at.x, terrain.width()), span(at.y, terrain.height()));
        for y in rows.clone() {
            for x in columns.clone().filter(|&x| is_wall(x, y)) {
                // A wall behind another adds nothing, and its corner would be a bump in a flat face.
                let (dx, dy) = ((x - own.x).signum(), (y - own.y).signum());
                if (dx != 0 && is_wall(x - dx, y)) || (dy != 0 && is_wall(x, y - dy)) || (dx, dy) == (0, 0) {
                    continue;
                }
                let corner = Vec2::new(x as f32, y as f32);
                let offset = at.clamp(corner, corner + 1.0) - at;
                let distance = offset.length();
                if distance < range {
                    let normal = if distance > 0.0 {
                        offset / distance
                    } else {
                        Vec2::new(dx as f32, dy as f32).normalize()
                    };
                    self.add(normal, distance - radius);
                    escape -= normal * most(radius - distance, 0.0);
                }
            }
        }
        (escape, columns.len() * rows.len())
    }

    /// The move nearest to `wanted` that keeps to every limit, by Seidel's incremental method.
    #[inline]
    pub fn project(&self, wanted: Vec2) -> Vec2 {
        let mut best = wanted;
        for (i, limit) in self.0.iter().enumerate() {
            if best.dot(limit.normal) <= limit.room {
                continue;
            }
            let (foot, along) = (limit.normal * limit.room, limit.normal.perp());
            let (mut low, mut high) = (f32::MIN, f32::MAX);
            for earlier in &self.0[..i] {
                let (rate, room) = (along.dot(earlier.normal), earlier.room - foot.dot(earlier.normal));
                if rate > 1e-6 {
                    high = least(high, room / rate);
                } else if rate < -1e-6 {
                    low = most(low, room / rate);
                }
            }
            // Only rounding can leave the interval empty. The last answer is then shortened, which keeps to all.
            best = if low <= high {
                foot + along * wanted.dot(along).clamp(low, high)
            } else {
                best * (limit.room / best.dot(limit.normal))
            };
        }
        best
    }
}
