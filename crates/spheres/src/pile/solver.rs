//! Finds the impulses of many contacts at once, by projected Gauss-Seidel with Nesterov's acceleration.
//!
//! Contacts are solved four at a time in `f32` lanes, and the four of a batch share no body. Velocities are in radii
//! for each step, and an impulse is measured by the change that it makes to its contact's relative velocity, so that
//! the numbers are near 1 whatever the world's units and masses.

use crate::bodies::{SLIP_GAIN, SPIN_GAIN};
use glam::DVec3;
use std::ops::{Add, Mul, Sub};
use wide::f32x4;

/// Rows are dealt into batches from this many parts of the list. Neighbouring rows share a body, so two batches in
/// a row draw on different parts, and the processor can start one before it has finished the other.
const STREAMS: usize = 8;
/// How many batches, or copies of bodies, are allocated together. A wasm memory never shrinks, and one array of
/// them all would not fit in the holes that the last step has left.
const BLOCK: usize = 64;
/// Inputs are limited to this, so that their squares are finite. Impacts see to anything faster.
const FASTEST: f64 = 1e8;

fn narrow(value: f64) -> f32 {
    value.clamp(-FASTEST, FASTEST) as f32
}

/// A vector in each lane.
#[derive(Clone, Copy, Debug, Default)]
struct Vectors([f32x4; 3]);

impl Vectors {
    #[inline]
    fn dot(self, Self([x, y, z]): Self) -> f32x4 {
        self.0[0] * x + self.0[1] * y + self.0[2] * z
    }

    #[inline]
    fn cross(self, Self([x, y, z]): Self) -> Self {
        let Self([a, b, c]) = self;
        Self([b * z - c * y, c * x - a * z, a * y - b * x])
    }

    fn get(&self, lane: usize) -> DVec3 {
        DVec3::from(self.0.map(|axis| f64::from(axis.as_array()[lane])))
    }

    fn set(&mut self, lane: usize, value: DVec3) {
        self.0
            .iter_mut()
            .zip(value.to_array())
            .for_each(|(axis, value)| axis.as_mut_array()[lane] = narrow(value));
    }

    #[inline(always)]
    fn gather(bodies: &[Body], indices: [u32; 4], part: usize) -> Self {
        let at = |lane: usize| bodies[indices[lane] as usize][part];
        let [x, y, z, _] = f32x4::transpose([at(0), at(1), at(2), at(3)]);
        Self([x, y, z])
    }

    #[inline(always)]
    fn scatter(self, bodies: &mut [Body], indices: [u32; 4], part: usize) {
        let Self([x, y, z]) = self;
        for (index, value) in indices.into_iter().zip(f32x4::transpose([x, y, z, f32x4::ZERO])) {
            bodies[index as usize][part] = value;
        }
    }
}

impl Add for Vectors {
    type Output = Self;
    #[inline]
    fn add(self, Self([x, y, z]): Self) -> Self {
        Self([self.0[0] + x, self.0[1] + y, self.0[2] + z])
    }
}

impl Sub for Vectors {
    type Output = Self;
    #[inline]
    fn sub(self, Self([x, y, z]): Self) -> Self {
        Self([self.0[0] - x, self.0[1] - y, self.0[2] - z])
    }
}

impl Mul<f32x4> for Vectors {
    type Output = Self;
    #[inline]
    fn mul(self, by: f32x4) -> Self {
        Self([self.0[0] * by, self.0[1] * by, self.0[2] * by])
    }
}

/// A velocity, and an angular velocity times the radius.
type Body = [f32x4; 2];
const VELOCITY: usize = 0;
const RIM: usize = 1;

/// One contact between two bodies.
pub struct Row {
    /// From the first body toward the second.
    pub normal: DVec3,
    /// The first body's share of a change in their relative velocity. It is 1 against a surface.
    pub share: f64,
    /// The least speed of parting.
    pub target: f64,
    /// The first guess at the impulse on the second body.
    pub impulse: DVec3,
}

/// The first and the second bodies of four rows. An unused lane joins body 0, which is nothing, to itself.
type Ends = [[u32; 4]; 2];

/// The rest of four rows.
#[derive(Clone, Debug, Default)]
struct Batch {
    normal: Vectors,
    share: f32x4,
    target: f32x4,
    impulse: Vectors,
    /// The impulse before the last sweep.
    earlier: Vectors,
}

impl Batch {
    /// Calls `impulse` with the relative velocity at each contact, and applies what it returns.
    #[inline(always)]
    fn exchange<const SPINS: bool>(
        &mut self,
        &[a, b]: &Ends,
        bodies: &mut [Body],
        impulse: impl FnOnce(&mut Self, Vectors) -> Vectors,
    ) {
        let normal = self.normal;
        let (share_a, share_b) = (self.share, f32x4::ONE - self.share);
        let (velocity_a, velocity_b) =
            (Vectors::gather(bodies, a, VELOCITY), Vectors::gather(bodies, b, VELOCITY));
        let change = if SPINS {
            let (rim_a, rim_b) = (Vectors::gather(bodies, a, RIM), Vectors::gather(bodies, b, RIM));
            let change = impulse(self, velocity_b - velocity_a - (rim_a + rim_b).cross(normal));
            let turn = normal.cross(change) * f32x4::splat(SPIN_GAIN as f32);
            (rim_a - turn * share_a).scatter(bodies, a, RIM);
            (rim_b - turn * share_b).scatter(bodies, b, RIM);
            change
        } else {
            impulse(self, velocity_b - velocity_a)
        };
        (velocity_a - change * share_a).scatter(bodies, a, VELOCITY);
        (velocity_b + change * share_b).scatter(bodies, b, VELOCITY);
    }
}

/// Deals pairs of bodies into batches, in which no body is twice.
fn deal(pairs: Vec<[u32; 2]>) -> Vec<Ends> {
    let length = pairs.len().div_ceil(STREAMS).max(1);
    let mut streams: [&[[u32; 2]]; STREAMS] = Default::default();
    streams.iter_mut().zip(pairs.chunks(length)).for_each(|(stream, part)| *stream = part);
    let mut batches = Vec::with_capacity(pairs.len() / 4 + pairs.len() / 256 + 16);
    while streams.iter().any(|stream| !stream.is_empty()) {
        for four in streams.chunks_mut(4) {
            let (mut firsts, mut seconds) = ([0; 4], [0; 4]);
            for (lane, stream) in four.iter_mut().enumerate() {
                if let Some((pair @ &[a, b], rest)) = stream.split_first()
                    && !(0..lane).any(|used| pair.contains(&firsts[used]) || pair.contains(&seconds[used]))
                {
                    (*stream, firsts[lane], seconds[lane]) = (rest, a, b);
                }
            }
            if firsts != [0; 4] {
                batches.push([firsts, seconds]);
            }
        }
    }
    batches
}

/// When the sweeps end.
pub struct Effort {
    /// A sweep that changes no impulse by more than this is the last.
    pub tolerance: f32,
    pub most_sweeps: usize,
}

#[derive(Debug)]
pub struct Solver {
    bodies: Vec<Body>,
    ends: Vec<Ends>,
    blocks: Vec<Vec<Batch>>,
}

impl Solver {
    /// Makes a row for each pair of bodies. Each body is a velocity, and an angular velocity times its radius. The first
    /// is number 1.
    pub fn new(
        pairs: Vec<[u32; 2]>,
        bodies: impl Iterator<Item = [DVec3; 2]>,
        row: impl Fn(usize, usize) -> Row,
    ) -> Self {
        // A world's memory peaks here, so the pairs are freed before the rest is allocated.
        let ends = deal(pairs);
        let pack = |DVec3 { x, y, z }| f32x4::from([narrow(x), narrow(y), narrow(z), 0.0]);
        let bodies = [[DVec3::ZERO; 2]].into_iter().chain(bodies).map(|body| body.map(pack)).collect();
        let batch = |[a, b]: &Ends| {
            let mut batch = Batch::default();
            for lane in (0..4).filter(|&lane| a[lane] != 0) {
                let Row { normal, share, target, impulse } = row(a[lane] as usize, b[lane] as usize);
                batch.normal.set(lane, normal);
                batch.impulse.set(lane, impulse);
                (batch.share.as_mut_array()[lane], batch.target.as_mut_array()[lane]) =
                    (share as f32, narrow(target));
            }
            batch
        };
        Self {
            bodies,
            blocks: ends.chunks(BLOCK).map(|ends| ends.iter().map(&batch).collect()).collect(),
            ends,
        }
    }

    /// Returns the number of sweeps.
    pub fn solve(&mut self, friction: f64, effort: &Effort) -> usize {
        if friction > 0.0 {
            self.iterate::<true>(narrow(friction), effort)
        } else {
            self.iterate::<false>(0.0, effort)
        }
    }

    fn iterate<const SPINS: bool>(&mut self, friction: f32, effort: &Effort) -> usize {
        for (batch, ends) in self.blocks.iter_mut().flatten().zip(&self.ends) {
            batch.exchange::<SPINS>(ends, &mut self.bodies, |batch, _| batch.impulse);
        }
        let mut earlier: Vec<_> = self.bodies.chunks(BLOCK).map(<[Body]>::to_vec).collect();
        let (mut streak, mut least) = (0.0, f32::INFINITY);
        for sweep in 1..effort.most_sweeps {
            let momentum = f32x4::splat(streak / (streak + 2.0));
            // Velocities are linear in the impulses, so they are carried on by the same share of their last change.
            for (bodies, earlier) in self.bodies.chunks_mut(BLOCK).zip(&mut earlier) {
                for (value, old) in bodies.as_flattened_mut().iter_mut().zip(earlier.as_flattened_mut()) {
                    (*value, *old) = (*value + (*value - *old) * momentum, *value);
                }
            }
            let (residual, largest) = self.sweep::<SPINS>(f32x4::splat(friction), momentum);
            if largest <= effort.tolerance * effort.tolerance {
                return sweep;
            }
            // The residual ripples as it falls, and dropping the momentum at each ripple leaves heavy spheres
            // sinking into light ones. So it is dropped only if the sweeps diverge.
            (streak, least) =
                if residual <= 100.0 * least { (streak + 1.0, least.min(residual)) } else { (0.0, residual) };
        }
        effort.most_sweeps
    }

    /// Returns the sum and the largest of the squared changes to the impulses.
    fn sweep<const SPINS: bool>(&mut self, friction: f32x4, momentum: f32x4) -> (f32, f32) {
        let (mut sum, mut largest) = (f32x4::ZERO, f32x4::ZERO);
        let (slip_share, tiny) = (f32x4::splat(1.0 / SLIP_GAIN as f32), f32x4::splat(1e-30));
        for (batch, ends) in self.blocks.iter_mut().flatten().zip(&self.ends) {
            batch.exchange::<SPINS>(ends, &mut self.bodies, |batch, relative| {
                let (normal, guess) =
                    (batch.normal, batch.impulse + (batch.impulse - batch.earlier) * momentum);
                let (along, parting) = (guess.dot(normal), relative.dot(normal));
                let push = (along + batch.target - parting).fast_max(f32x4::ZERO);
                let mut impulse = normal * push;
                if SPINS {
                    // This much would stop the sliding, and Coulomb's cone limits it.
                    let grip = guess - relative * slip_share - normal * (along - parting * slip_share);
                    impulse = impulse
                        + grip * (friction * push / (grip.dot(grip) + tiny).sqrt()).fast_min(f32x4::ONE);
                }
                let change = impulse - guess;
                let size = change.dot(change);
                (sum, largest) = (sum + size, largest.fast_max(size));
                (batch.earlier, batch.impulse) = (batch.impulse, impulse);
                change
            });
        }
        // The lanes are added in a fixed order, so that every target rounds alike.
        (sum.to_array().iter().sum(), largest.to_array().into_iter().fold(0.0, f32::max))
    }

    /// Visits the two bodies and the impulse of each row.
    pub fn for_each_row(&self, mut visit: impl FnMut(usize, usize, DVec3)) {
        for (batch, [a, b]) in self.blocks.iter().flatten().zip(&self.ends) {
            for lane in (0..4).filter(|&lane| a[lane] != 0) {
                visit(a[lane] as usize, b[lane] as usize, batch.impulse.get(lane));
            }
        }
    }

    /// A body's angular velocity times its radius.
    pub fn rim(&self, body: usize) -> DVec3 {
        let [x, y, z, _] = self.bodies[body][RIM].to_array();
        DVec3::new(x.into(), y.into(), z.into())
    }
}
