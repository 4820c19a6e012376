//! The ship without its heading: the exact number of steps, among the obstacles, of a ship on the whole-number
//! lattice that may burn in any of the eight directions at every step.

use super::speed_limit;
use super::sweep::{Bitmap, Graph, Sweep};
use crate::Rules;
use crate::lattice::{State, Vector, dot, sub};
use crate::memory::{Full, Memory};
use crate::obstacles::Disc;

/// A plane for each velocity, and a pixel for each position.
#[derive(Clone, Debug)]
struct Motions {
    size: Vector,
    max_speed: Vector,
    start_velocity: Vector,
    goal: Disc,
    obstacles: Vec<Disc>,
}

impl Motions {
    fn plane(&self, [vx, vy]: Vector) -> Option<usize> {
        let [x, y] = self.max_speed;
        (vx.abs() <= x && vy.abs() <= y).then(|| ((vy + y) * (2 * x + 1) + vx + x) as usize)
    }

    fn velocity(&self, plane: usize) -> Vector {
        let columns = 2 * self.max_speed[0] + 1;
        sub([plane as i32 % columns, plane as i32 / columns], self.max_speed)
    }

    /// The coordinates at which the ship can have `velocity` along `axis`: it needs room behind it to have
    /// gained that speed, and room ahead to lose it.
    fn room(&self, axis: usize, velocity: i32) -> [i32; 2] {
        let run_up = |speed: i32| speed * (speed - 1) / 2;
        let (speed, initial) = (velocity.abs(), (self.start_velocity[axis] * velocity.signum()).max(0));
        let (behind, ahead) = ((run_up(speed) - run_up(initial)).max(0), run_up(speed + 1));
        if velocity >= 0 { [behind, self.size[axis] - ahead] } else { [ahead, self.size[axis] - behind] }
    }
}

/// Clears the positions in `rows` from which a step at `velocity` touches `disc`: the disc, the disc moved
/// back by a step, and the rectangle between them.
fn forbid_capsule(open: &mut Bitmap, disc: Disc, velocity: Vector, [top, bottom]: [i32; 2]) -> u64 {
    let moved = Disc { center: sub(disc.center, velocity), ..disc };
    let top = top.max(disc.center[1].min(moved.center[1]) - disc.radius);
    let bottom = bottom.min(disc.center[1].max(moved.center[1]) + disc.radius);
    let [vx, vy] = velocity.map(f64::from);
    let length_squared = dot(velocity, velocity) as f64;
    let width = (f64::from(disc.radius).powi(2) * length_squared).sqrt().floor();
    // Every limit is a whole number, so half a unit of slack changes no answer and absorbs all rounding.
    // It also keeps 0 × ∞ out of the products when a component of the velocity is zero.
    let solve = |inverse: f64, low: f64, high: f64| {
        let (a, b) = ((low - 0.5) * inverse, (high + 0.5) * inverse);
        if a < b { (a, b) } else { (b, a) }
    };
    let (inverse_x, inverse_y) = (1.0 / vx, 1.0 / vy);
    for y in top..=bottom {
        let (mut first, mut last) = (i32::MAX, i32::MIN);
        for [left, right] in [disc.row(y), moved.row(y)].into_iter().flatten() {
            (first, last) = (first.min(left), last.max(right));
        }
        let dy = f64::from(y - moved.center[1]);
        let along = solve(inverse_x, -dy * vy, length_squared - dy * vy);
        let across = solve(inverse_y, dy * vx - width, dy * vx + width);
        let (left, right) = (along.0.max(across.0).ceil(), along.1.min(across.1).floor());
        if left <= right && left.is_finite() && right.is_finite() {
            first = first.min(moved.center[0] + left as i32);
            last = last.max(moved.center[0] + right as i32);
        }
        open.paint(y, [first, last], false);
    }
    (bottom - top).max(1) as u64
}

impl Graph for Motions {
    fn forbid(&self, plane: usize, open: &mut Bitmap) -> u64 {
        let velocity = self.velocity(plane);
        let ([left, right], [top, bottom]) = (self.room(0, velocity[0]), self.room(1, velocity[1]));
        for y in 0..=self.size[1] {
            let left = if (top..=bottom).contains(&y) { left } else { i32::MAX };
            open.paint(y, [0, left - 1], false);
            open.paint(y, [right + 1, i32::MAX], false);
        }
        self.obstacles.iter().map(|&disc| forbid_capsule(open, disc, velocity, [top, bottom])).sum::<u64>()
            / 16
    }

    fn seed(&self, plane: usize, goals: &mut Bitmap) {
        if self.velocity(plane) == [0, 0] {
            for y in 0..=self.size[1] {
                goals.paint(y, self.goal.row(y).unwrap_or([0, -1]), true);
            }
        }
    }

    fn moves(&self, plane: usize, mut visit: impl FnMut(Vector, &[usize])) {
        let [vx, vy] = self.velocity(plane);
        let targets: [usize; 9] = std::array::from_fn(|i| {
            self.plane([vx + i as i32 % 3 - 1, vy + i as i32 / 3 - 1]).unwrap_or(plane)
        });
        visit([vx, vy], &targets);
    }
}

#[derive(Clone, Debug)]
pub struct Detours {
    graph: Motions,
    pub sweep: Sweep,
    /// Steps of the ship for each step in the table.
    pace: i32,
    /// Lattice units for each unit of the table's positions, and of its velocities.
    units: [i32; 2],
}

/// `vector` in multiples of `unit`, to the nearest.
fn rounded(vector: Vector, unit: i32) -> Vector {
    if unit == 1 { vector } else { vector.map(|c| (c + c.signum() * (unit / 2)) / unit) }
}

impl Detours {
    /// With a `pace` above 1 this is a scale model of the scene. Dividing times by the pace and lengths by
    /// its square leaves accelerations as they are.
    pub fn new(rules: &Rules, pace: i32, memory: &mut Memory) -> Result<Self, Full> {
        let [length, speed] = [pace * pace, pace].map(|unit| unit * rules.dynamics.scale);
        let scaled =
            |disc: &Disc| Disc { center: rounded(disc.center, length), radius: disc.radius / length };
        let (size, start_velocity) = (rounded(rules.size, length), rounded(rules.start.velocity, speed));
        let max_speed = [0, 1].map(|axis| speed_limit(size[axis], 1, start_velocity[axis]));
        let planes = (2 * max_speed[0] + 1) * (2 * max_speed[1] + 1);
        let sweep = Sweep::new(size.map(|side| side + 1), planes as usize, memory)?;
        let obstacles = rules.obstacles.discs.iter().map(scaled).collect();
        let graph = Motions { size, max_speed, start_velocity, goal: scaled(&rules.goal), obstacles };
        Ok(Self { graph, sweep, pace, units: [length, speed] })
    }

    /// Whether the table is on the ship's own lattice, which makes its answers lower bounds.
    pub fn is_exact(&self) -> bool {
        self.units == [1, 1]
    }

    pub fn advance(&mut self) -> Option<u64> {
        self.sweep.advance(&self.graph)
    }

    pub fn steps(&self, state: State) -> Option<u32> {
        let plane = self.graph.plane(rounded(state.velocity, self.units[1]))?;
        Some(self.sweep.steps(plane, rounded(state.position, self.units[0]))? * self.pace as u32)
    }
}
