//! The convex pieces that scenery is made of: how far a point is from one, and where a ray meets it.

use glam::DVec3;

#[derive(Clone, Copy, Debug)]
pub enum Piece {
    Box {
        min: DVec3,
        max: DVec3,
    },
    Capsule {
        from: DVec3,
        to: DVec3,
        radius: f64,
    },
    /// It has no thickness, and both of its sides are solid.
    Triangle([DVec3; 3]),
}

/// The part of a piece's surface that is nearest to a point.
#[derive(Clone, Copy, Debug)]
pub struct Nearest {
    /// Points out of the piece.
    pub normal: DVec3,
    /// Negative inside the piece.
    pub distance: f64,
    /// The radius of the path on which the point would go round that part. It is infinite over a flat face.
    pub curve: f64,
}

impl Nearest {
    /// `offset` leads from the nearest point of an edge or a corner, whose surface is `radius` further out.
    pub fn round(offset: DVec3, radius: f64, otherwise: impl FnOnce() -> DVec3) -> Self {
        let curve = offset.length();
        let normal = if curve > 0.0 { offset / curve } else { otherwise() };
        Self { normal, distance: curve - radius, curve }
    }

    fn flat(normal: DVec3, distance: f64) -> Self {
        Self { normal, distance, curve: f64::INFINITY }
    }
}

fn offset_from_segment(point: DVec3, from: DVec3, to: DVec3) -> DVec3 {
    let (along, offset) = (to - from, point - from);
    let share = offset.dot(along) / along.length_squared();
    // A segment of no length gives NaN, which fails both tests.
    offset
        - along
            * if share >= 1.0 {
                1.0
            } else if share > 0.0 {
                share
            } else {
                0.0
            }
}

/// The unit normal, unless the triangle is so thin that rounding would decide it.
fn face_normal([a, b, c]: [DVec3; 3]) -> Option<DVec3> {
    let normal = (b - a).cross(c - a);
    (normal.length_squared() > 1e-24 * a.distance_squared(b) * a.distance_squared(c))
        .then(|| normal.normalize())
}

fn is_over_face([a, b, c]: [DVec3; 3], normal: DVec3, point: DVec3, slack: f64) -> bool {
    [(a, b), (b, c), (c, a)]
        .iter()
        .all(|&(from, to)| (to - from).cross(point - from).dot(normal) >= -slack * from.distance_squared(to))
}

impl Piece {
    pub fn nearest(&self, point: DVec3) -> Nearest {
        match *self {
            Self::Box { min, max } => {
                let beyond = (min - point).max(point - max);
                if beyond.cmpgt(DVec3::ZERO).bitmask().count_ones() > 1 {
                    return Nearest::round(point - point.clamp(min, max), 0.0, || DVec3::Z);
                }
                let axis = beyond.max_position();
                let side = if point[axis] < min[axis].midpoint(max[axis]) { -1.0 } else { 1.0 };
                Nearest::flat(DVec3::AXES[axis] * side, beyond[axis])
            }
            Self::Capsule { from, to, radius } => {
                Nearest::round(offset_from_segment(point, from, to), radius, || {
                    (to - from).normalize_or(DVec3::X).any_orthonormal_vector()
                })
            }
            Self::Triangle(corners @ [a, b, c]) => {
                let face = face_normal(corners);
                if let Some(normal) = face.filter(|&normal| is_over_face(corners, normal, point, 0.0)) {
                    let height = (point - a).dot(normal);
                    return Nearest::flat(if height < 0.0 { -normal } else { normal }, height.abs());
                }
                let shorter =
                    |p: DVec3, q: DVec3| if q.length_squared() < p.length_squared() { q } else { p };
                let [p, q, r] =
                    [(a, b), (b, c), (c, a)].map(|(from, to)| offset_from_segment(point, from, to));
                Nearest::round(shorter(shorter(p, q), r), 0.0, || face.unwrap_or(DVec3::Z))
            }
        }
    }

    /// How far along a unit `direction` a ray enters the piece, and the normal there. A ray from inside misses.
    pub fn raycast(&self, origin: DVec3, direction: DVec3) -> Option<(f64, DVec3)> {
        match *self {
            Self::Box { min, max } => {
                let (mut enter, mut leave, mut normal) = (f64::NEG_INFINITY, f64::INFINITY, DVec3::ZERO);
                for axis in 0..3 {
                    if direction[axis] == 0.0 {
                        if !(min[axis]..=max[axis]).contains(&origin[axis]) {
                            return None;
                        }
                        continue;
                    }
                    let [a, b] = [min, max].map(|corner| (corner[axis] - origin[axis]) / direction[axis]);
                    if a.min(b) > enter {
                        (enter, normal) = (a.min(b), DVec3::AXES[axis] * -direction[axis].signum());
                    }
                    leave = leave.min(a.max(b));
                }
                (0.0..=leave).contains(&enter).then_some((enter, normal))
            }
            Self::Capsule { from, to, radius } => {
                if self.nearest(origin).distance < 0.0 {
                    return None;
                }
                let side = (to - from).try_normalize().and_then(|axis| {
                    let across = direction.reject_from_normalized(axis);
                    let distance = enter_ball((origin - from).reject_from_normalized(axis), across, radius)?;
                    let along = (origin + direction * distance - from).dot(axis);
                    (0.0..=from.distance(to)).contains(&along).then_some(distance)
                });
                let ends = [from, to].map(|end| enter_ball(origin - end, direction, radius));
                let distance = ends.into_iter().chain([side]).flatten().reduce(f64::min)?;
                Some((distance, self.nearest(origin + direction * distance).normal))
            }
            Self::Triangle(corners) => {
                let normal = face_normal(corners)?;
                let facing = direction.dot(normal);
                let distance = (corners[0] - origin).dot(normal) / facing;
                // The slack keeps a ray from slipping through the seam between two triangles.
                let hits = (0.0..f64::INFINITY).contains(&distance)
                    && is_over_face(corners, normal, origin + direction * distance, 1e-12);
                hits.then(|| (distance, normal * -facing.signum()))
            }
        }
    }
}

/// When a point at `offset` from a ball's centre, outside it, enters it.
pub fn enter_ball(offset: DVec3, velocity: DVec3, radius: f64) -> Option<f64> {
    let (closing, outside) = (-offset.dot(velocity), offset.length_squared() - radius * radius);
    // This form of the discriminant does not cancel for a small ball far away.
    let discriminant = velocity.length_squared() * radius * radius - offset.cross(velocity).length_squared();
    (closing > 0.0 && outside >= 0.0 && discriminant >= 0.0)
        .then(|| outside / (closing + discriminant.sqrt()))
}
