//! Points, poses and obstacles from flat numbers.

use crate::{Bounds, DQuat, DVec2, DVec3, Obstacle2, Obstacle3, Pose2, Pose3, Space};

/// Takes `count` numbers off the front.
fn take<'a>(numbers: &mut &'a [f64], count: usize) -> &'a [f64] {
    let (first, rest) = numbers.split_at(count);
    *numbers = rest;
    first
}

/// The points that `numbers` holds end to end.
pub fn points<V: Flat>(numbers: &[f64]) -> Vec<V> {
    numbers.chunks_exact(V::AXES).map(V::read).collect()
}

pub trait Flat: Space + 'static {
    /// From the first two or three numbers.
    fn read(numbers: &[f64]) -> Self;
    /// An angle is the first number of `rotation`.
    fn pose(self, rotation: [f64; 4]) -> Self::Pose;
    /// Takes one obstacle off the front. Each begins with its kind.
    fn obstacle(numbers: &mut &[f64]) -> Self::Obstacle;
}

impl Flat for DVec2 {
    fn read(numbers: &[f64]) -> Self {
        Self::from_slice(numbers)
    }

    fn pose(self, rotation: [f64; 4]) -> Pose2 {
        Pose2 { translation: self, rotation: rotation[0] }
    }

    fn obstacle(numbers: &mut &[f64]) -> Obstacle2 {
        let head = take(numbers, 4);
        if head[0] == 0.0 {
            return Obstacle2::circle(Self::read(&head[1..]), head[3]);
        }
        let points = points(take(numbers, head[1] as usize));
        if head[0] == 1.0 {
            Obstacle2::Polygon(points)
        } else {
            Obstacle2::Wall { points, thickness: head[2] }
        }
    }
}

impl Flat for DVec3 {
    fn read(numbers: &[f64]) -> Self {
        Self::from_slice(numbers)
    }

    fn pose(self, rotation: [f64; 4]) -> Pose3 {
        Pose3 { translation: self, rotation: DQuat::from_array(rotation) }
    }

    fn obstacle(numbers: &mut &[f64]) -> Obstacle3 {
        let head = take(numbers, 4);
        let point = Self::read(&head[1..]);
        if head[0] == 0.0 {
            Obstacle3::Sphere { center: point, radius: take(numbers, 1)[0] }
        } else if head[0] == 1.0 {
            Obstacle3::Box(Bounds { min: point, max: Self::read(take(numbers, 3)) })
        } else {
            let vertices = take(numbers, head[1] as usize).to_vec();
            let triangles = take(numbers, head[2] as usize).iter().map(|&index| index as u32).collect();
            Obstacle3::Mesh { vertices, triangles }
        }
    }
}
