//! Bands of both dimensions behind one interface of flat numbers, for the WebAssembly binding.
//!
//! It is here so that the generic code is compiled as part of this crate, which is optimized for size.
//! Values are checked as usual, but numbers that are not laid out as described cause a panic.

mod read;

use crate::{Band, BandSettings, Bounds, DVec2, DVec3, Result, Status};
use read::{Flat, points};

/// A translation that waits to be made. JavaScript writes these, and so knows their layout.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Move {
    by: [f64; 3],
    id: u32,
}

pub trait AnyBand {
    fn configure(&mut self, settings: &[f64]) -> Result<()>;
    fn update(&mut self, numbers: &[f64]) -> Result<()>;
    fn add(&mut self, obstacle: &[f64]) -> Result<u32>;
    fn pose(&mut self, id: u32, translation: &[f64; 3], rotation: [f64; 4]) -> Result<()>;
    fn shift(&mut self, moves: &[Move]);
    fn remove(&mut self, id: u32) -> Result<()>;
    fn reset(&mut self);
    fn step(&mut self, count: u32) -> Status;
    /// Appends the answer to `out`.
    fn ask(&mut self, question: Question, value: f64, polyline: &[f64], out: &mut Vec<f64>) -> Result<()>;
}

/// What can be read from a band.
#[derive(Clone, Copy)]
pub enum Question {
    Path,
    /// The length, the number of particles and the repulsion radius.
    Measures,
    Point,
    Tangent,
    /// The pull and the push on each particle.
    Forces,
    /// A segment's index and two points for each.
    Cuts,
}

/// The five options of a chain, the clearance, whether there is a radius and whether bounds, and their corners.
fn settings<V: Flat>(numbers: &[f64]) -> BandSettings<V> {
    let numbers = &numbers[..14];
    BandSettings {
        num_particles: numbers[0] as usize,
        stiffness: numbers[1],
        damping: numbers[2],
        repulsion_radius: (numbers[6] != 0.0).then_some(numbers[3]),
        repulsion_strength: numbers[4],
        clearance: numbers[5],
        bounds: (numbers[7] != 0.0)
            .then(|| Bounds { min: V::read(&numbers[8..]), max: V::read(&numbers[11..]) }),
    }
}

fn obstacles<V: Flat>(mut numbers: &[f64], count: usize) -> Vec<V::Obstacle> {
    (0..count).map(|_| V::obstacle(&mut numbers)).collect()
}

/// `scene` is as for `update`.
pub fn create(axes: u32, options: &[f64], scene: &[f64]) -> Result<Box<dyn AnyBand>> {
    if axes == 2 { create_in::<DVec2>(options, scene) } else { create_in::<DVec3>(options, scene) }
}

fn create_in<V: Flat>(options: &[f64], scene: &[f64]) -> Result<Box<dyn AnyBand>> {
    let (start, target) = (V::read(&scene[1..]), V::read(&scene[5..]));
    let list = obstacles::<V>(&scene[10..], scene[9] as usize);
    Ok(Box::new(Band::new(start, target, &list, settings(options))?))
}

fn write<V: Flat>(out: &mut Vec<f64>, points: &[V]) {
    for point in points {
        (0..V::AXES).for_each(|axis| out.push(point[axis]));
    }
}

impl<V: Flat> AnyBand for Band<V> {
    fn configure(&mut self, numbers: &[f64]) -> Result<()> {
        self.configure(settings(numbers))
    }

    /// The start, the target and the count of obstacles, each after a 1 if it is given; then the obstacles.
    fn update(&mut self, numbers: &[f64]) -> Result<()> {
        let (head, rest) = numbers.split_at(10);
        let end = |at: usize| (head[at] != 0.0).then(|| V::read(&head[at + 1..]));
        let list = obstacles::<V>(rest, head[9] as usize);
        self.update(end(0), end(4), (head[8] != 0.0).then_some(&list))
    }

    fn add(&mut self, numbers: &[f64]) -> Result<u32> {
        self.add_obstacle(&obstacles::<V>(numbers, 1)[0])
    }

    fn pose(&mut self, id: u32, translation: &[f64; 3], rotation: [f64; 4]) -> Result<()> {
        self.move_obstacle(id, V::read(translation).pose(rotation))
    }

    fn shift(&mut self, moves: &[Move]) {
        self.shift_obstacles(moves.iter().map(|row| (row.id, V::read(&row.by))));
    }

    fn remove(&mut self, id: u32) -> Result<()> {
        self.remove_obstacle(id)
    }

    fn reset(&mut self) {
        self.reset();
    }

    fn step(&mut self, count: u32) -> Status {
        self.step(count)
    }

    fn ask(&mut self, question: Question, value: f64, polyline: &[f64], out: &mut Vec<f64>) -> Result<()> {
        match question {
            Question::Path => write(out, self.path()),
            Question::Measures => {
                out.extend_from_slice(&[self.length(), self.path().len() as f64, self.repulsion_radius()]);
            }
            Question::Point => write(out, self.point_at(value)?.as_slice()),
            Question::Tangent => write(out, self.tangent_at(value)?.as_slice()),
            Question::Forces => {
                self.forces().for_each(|forces| write(out, &[forces.spring, forces.repulsion]))
            }
            Question::Cuts => {
                for cut in self.cuts(&points::<V>(polyline), value)? {
                    out.push(cut.segment as f64);
                    write(out, &[cut.from, cut.to]);
                }
            }
        }
        Ok(())
    }
}
