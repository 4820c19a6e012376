//! Points, poses and obstacles of either dimension, to and from flat numbers.

use motionlab_elastic::{Bounds, DQuat, DVec2, DVec3, Obstacle2, Obstacle3, Pose2, Pose3, Space};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

/// Begins each record in a list of obstacles, and tells which numbers follow. A point has two or three.
#[wasm_bindgen]
pub enum ObstacleKind {
    /// A circle or a sphere: its centre and its radius.
    Ball,
    /// The number of corners, and the corners.
    Polygon,
    /// The thickness, the number of corners, and the corners.
    Wall,
    /// The lowest corner and the highest.
    Box,
    /// The number of coordinates, the coordinates, the number of indices, and the indices.
    Mesh,
}

/// A point among options. In the plane its `z` is ignored.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Point {
    x: f64,
    y: f64,
    z: f64,
}

impl Point {
    pub fn of<V: Wire>(point: V) -> Self {
        Self { x: point[0], y: point[1], z: if V::AXES == 3 { point[2] } else { 0.0 } }
    }

    pub fn to<V: Wire>(self) -> V {
        V::at(self.x, self.y, self.z)
    }
}

/// The numbers that are left to read. `www/api/elastic/writer.ts` lays them out.
pub struct Reader<'a>(&'a [f64]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> &'a [f64] {
        self.0.split_off(..count).expect("the writer has made whole records")
    }

    fn number(&mut self) -> f64 {
        self.take(1)[0]
    }

    fn point<V: Wire>(&mut self) -> V {
        V::read(self.take(V::AXES))
    }

    /// A count, and then that many rows of `width` numbers.
    fn rows(&mut self, width: usize) -> &'a [f64] {
        let count = self.number() as usize;
        self.take(count * width)
    }
}

pub trait Wire: Space {
    fn read(numbers: &[f64]) -> Self;
    /// An angle is the first number of `rotation`, and a quaternion is all four.
    fn pose(self, rotation: [f64; 4]) -> Self::Pose;
    fn obstacle(kind: u32, reader: &mut Reader<'_>) -> Self::Obstacle;

    fn at(x: f64, y: f64, z: f64) -> Self {
        Self::read(&[x, y, z])
    }
}

impl Wire for DVec2 {
    fn read(numbers: &[f64]) -> Self {
        Self::from_slice(numbers)
    }

    fn pose(self, rotation: [f64; 4]) -> Pose2 {
        Pose2 { translation: self, rotation: rotation[0] }
    }

    fn obstacle(kind: u32, reader: &mut Reader<'_>) -> Obstacle2 {
        if kind == ObstacleKind::Ball as u32 {
            Obstacle2::circle(reader.point(), reader.number())
        } else if kind == ObstacleKind::Polygon as u32 {
            Obstacle2::Polygon(points(reader.rows(2)))
        } else {
            Obstacle2::Wall { thickness: reader.number(), points: points(reader.rows(2)) }
        }
    }
}

impl Wire for DVec3 {
    fn read(numbers: &[f64]) -> Self {
        Self::from_slice(numbers)
    }

    fn pose(self, rotation: [f64; 4]) -> Pose3 {
        Pose3 { translation: self, rotation: DQuat::from_array(rotation) }
    }

    fn obstacle(kind: u32, reader: &mut Reader<'_>) -> Obstacle3 {
        if kind == ObstacleKind::Ball as u32 {
            Obstacle3::Sphere { center: reader.point(), radius: reader.number() }
        } else if kind == ObstacleKind::Box as u32 {
            Obstacle3::Box(Bounds { min: reader.point(), max: reader.point() })
        } else {
            let vertices = reader.rows(1).to_vec();
            Obstacle3::Mesh {
                vertices,
                triangles: reader.rows(1).iter().map(|&index| index as u32).collect(),
            }
        }
    }
}

/// The points that `numbers` holds end to end.
pub fn points<V: Wire>(numbers: &[f64]) -> Vec<V> {
    numbers.chunks_exact(V::AXES).map(V::read).collect()
}

/// The ids and the translations that `numbers` holds end to end.
pub fn shifts<V: Wire>(numbers: &[f64]) -> impl Iterator<Item = (u32, V)> {
    numbers.chunks_exact(1 + V::AXES).map(|row| (row[0] as u32, V::read(&row[1..])))
}

pub fn obstacles<V: Wire>(records: &[f64]) -> Vec<V::Obstacle> {
    // Lists that arrive in every frame are mostly of balls, so that is what room is made for.
    let (mut reader, mut list) =
        (Reader(records), Vec::with_capacity((records.len() / (V::AXES + 2)).min(1000)));
    while !reader.0.is_empty() {
        list.push(V::obstacle(reader.number() as u32, &mut reader));
    }
    list
}

pub fn coordinates<V: Wire>(point: V) -> impl Iterator<Item = f64> {
    (0..V::AXES).map(move |axis| point[axis])
}
