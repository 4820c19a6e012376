//! The ship without its heading: the exact number of steps, among the obstacles, of a ship on the whole-number
//! lattice that may burn in any of the eight directions at every step.

use super::speed_limit;
use super::sweep::{Graph, Sweep};
use crate::Rules;
use crate::bitmap::Bitmap;
use crate::disc::{Capsule, Disc, real};
use crate::lattice::{State, Vector, sub};
use crate::memory::{Full, Memory};

/// A model's discs are wider by this much of its unit, so that its ship cannot slip between two that touch.
const SWELL: f64 = 1e-6;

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

impl Graph for Motions {
    fn forbid(&self, plane: usize, open: &mut Bitmap) -> u64 {
        let velocity = self.velocity(plane);
        let ([left, right], [top, bottom]) = (self.room(0, velocity[0]), self.room(1, velocity[1]));
        for y in 0..=self.size[1] {
            let left = if (top..=bottom).contains(&y) { left } else { i32::MAX };
            open.paint(y, [0, left - 1], false);
            open.paint(y, [right + 1, i32::MAX], false);
        }
        let capsules = self.obstacles.iter().map(|&disc| Capsule::new(disc, real(velocity)));
        capsules.map(|capsule| 1 + open.clear_capsule(capsule, [[left, right], [top, bottom]])).sum::<u64>()
            / 16
    }

    fn seed(&self, plane: usize, depth: u32, goals: &mut Bitmap) -> bool {
        let has_goals = depth == 0 && self.velocity(plane) == [0, 0];
        if has_goals {
            for y in 0..=self.size[1] {
                goals.paint(y, self.goal.row(y).unwrap_or([0, -1]), true);
            }
        }
        has_goals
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

/// The points of a model around a position in the arena, the nearest first, but for those in a wall or beyond one.
fn points_in_sight(rules: &Rules, position: Vector, unit: i32) -> impl Iterator<Item = Vector> {
    let [x, y] = rounded(position, unit);
    let [dx, dy] = sub(position, [x * unit, y * unit]).map(i32::signum);
    let is_inside = rules.holds(position);
    [[x, y], [x + dx, y], [x, y + dy], [x + dx, y + dy]].into_iter().filter(move |point| {
        let place = [0, 1].map(|axis| (point[axis] * unit).min(rules.size[axis]));
        is_inside && !rules.obstacles.block(position, place)
    })
}

impl Detours {
    /// With a `pace` above 1 this is a scale model of the scene. Dividing times by the pace and lengths by
    /// its square leaves accelerations as they are.
    pub fn new(rules: &Rules, discs: &[Disc], pace: i32, memory: &mut Memory) -> Result<Self, Full> {
        let [length, speed] = [pace * pace, pace].map(|unit| unit * rules.dynamics.scale);
        // The discs are not rounded, since that would open holes in a wall of small ones.
        let unit = f64::from(length);
        let swell = if length > 1 { SWELL } else { 0.0 };
        let scaled =
            |disc: &Disc| Disc { center: disc.center.map(|c| c / unit), radius: disc.radius / unit + swell };
        let mut goal = scaled(&rules.goal);
        if length > 1 {
            let center = rules.goal.center.map(|c| c.round() as i32);
            goal.center =
                real(points_in_sight(rules, center, length).next().unwrap_or(rounded(center, length)));
        }
        let (size, start_velocity) = (rounded(rules.size, length), rounded(rules.start.velocity, speed));
        let max_speed = [0, 1].map(|axis| speed_limit(size[axis], 1, start_velocity[axis]));
        let planes = (2 * max_speed[0] + 1) * (2 * max_speed[1] + 1);
        let sweep = Sweep::new(size.map(|side| side + 1), planes as usize, memory)?;
        let obstacles = discs.iter().map(scaled).collect();
        let graph = Motions { size, max_speed, start_velocity, goal, obstacles };
        Ok(Self { graph, sweep, pace, units: [length, speed] })
    }

    pub fn advance(&mut self) -> Option<u64> {
        self.sweep.advance(&self.graph)
    }

    /// The steps from a state, in a table of full size.
    pub fn steps(&self, state: State) -> Option<u32> {
        self.sweep.steps(self.graph.plane(state.velocity)?, state.position)
    }

    /// The steps from a state of a model that is like this one.
    pub fn guess(&self, rules: &Rules, state: State) -> Option<u32> {
        if self.units[0] == 1 {
            return self.steps(state);
        }
        let plane = self.graph.plane(rounded(state.velocity, self.units[1]))?;
        let steps = points_in_sight(rules, state.position, self.units[0])
            .find_map(|point| self.sweep.steps(plane, point));
        Some(steps? * self.pace as u32)
    }
}
