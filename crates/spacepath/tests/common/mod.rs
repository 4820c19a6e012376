//! The rules and a search written a second time, as plainly as possible, to judge the crate by.

#![allow(dead_code, reason = "each test file uses its own part")]

use motionlab_spacepath::{Circle, Headings, Model, Options, Plan, Scene, ShipState, Status};
use std::collections::HashSet;

pub const MODELS: [Model; 6] = [
    Model { headings: Headings::Eight, angular_momentum: false },
    Model { headings: Headings::Eight, angular_momentum: true },
    Model { headings: Headings::Sixteen, angular_momentum: false },
    Model { headings: Headings::Sixteen, angular_momentum: true },
    Model { headings: Headings::ThirtyTwo, angular_momentum: false },
    Model { headings: Headings::ThirtyTwo, angular_momentum: true },
];

pub fn circle(x: i32, y: i32, radius: i32) -> Circle {
    Circle { x: x.into(), y: y.into(), radius: radius.into() }
}

/// A ship at rest at `start`, facing +x.
pub fn scene([width, height]: [i32; 2], [x, y]: [i32; 2], goal: Circle, obstacles: &[Circle]) -> Scene {
    let start = ShipState { x: x.into(), y: y.into(), ..ShipState::default() };
    Scene { width: width.into(), height: height.into(), start, goal, obstacles: obstacles.to_vec() }
}

pub fn options(model: Model, weight: Option<f64>) -> Options {
    Options { model, weight, ..Options::default() }
}

/// A scene of `data/ship-scenes.json`, with its known answers.
pub struct Known {
    pub scene: Scene,
    pub steps: Option<usize>,
    pub bfs_expanded: u64,
    pub witness: Vec<[i32; 2]>,
}

pub fn known_scenes() -> Vec<Known> {
    type Value = serde_json::Value;
    let list: Vec<Value> = serde_json::from_str(include_str!("../../../../data/ship-scenes.json")).unwrap();
    let number = |value: &Value, name: &str| value[name].as_f64().unwrap();
    let circle = |c: &Value| Circle { x: number(c, "x"), y: number(c, "y"), radius: number(c, "radius") };
    let known = |entry: &Value| {
        let [x, y, vx, vy, heading] =
            ["x", "y", "vx", "vy", "heading"].map(|name| number(&entry["start"], name));
        Known {
            scene: Scene {
                width: number(entry, "width"),
                height: number(entry, "height"),
                start: ShipState { x, y, vx, vy, heading: heading as i32, spin: 0 },
                goal: circle(&entry["goal"]),
                obstacles: entry["obstacles"].as_array().unwrap().iter().map(circle).collect(),
            },
            steps: entry["optimalSteps"].as_u64().map(|steps| steps as usize),
            bfs_expanded: entry["bfsExpanded"].as_u64().unwrap(),
            witness: serde_json::from_value(entry["witness"].clone()).unwrap_or_default(),
        }
    };
    list.iter().map(known).collect()
}

/// x, y, vx and vy in tenths, then heading and spin.
pub type Ship = [i32; 6];

fn tenths(value: f64) -> i32 {
    (value * 10.0).round() as i32
}

pub fn ship(state: &ShipState) -> Ship {
    [tenths(state.x), tenths(state.y), tenths(state.vx), tenths(state.vy), state.heading, state.spin]
}

/// The referee counts in this part of a unit, so that it is exact for tenths and for 64ths.
const PARTS: i128 = 320;

fn parts(value: f64) -> i128 {
    let parts = value * PARTS as f64;
    assert!((parts - parts.round()).abs() < 1e-6, "the referee cannot hold {value}");
    parts.round() as i128
}

pub struct Referee<'a> {
    scene: &'a Scene,
    model: Model,
    thrusts: Vec<[i32; 2]>,
    /// x, y, radius, vx and vy of each obstacle, in [`PARTS`].
    obstacles: Vec<[i128; 5]>,
}

impl<'a> Referee<'a> {
    pub fn new(scene: &'a Scene, model: Model) -> Self {
        Self::moving(scene, &[], model)
    }

    pub fn moving(scene: &'a Scene, velocities: &[[f64; 2]], model: Model) -> Self {
        let thrusts = model.headings.thrusts().iter().map(|thrust| thrust.map(tenths)).collect();
        let velocities = velocities.iter().chain(std::iter::repeat(&[0.0; 2]));
        let obstacles =
            scene.obstacles.iter().zip(velocities).map(|(c, v)| [c.x, c.y, c.radius, v[0], v[1]].map(parts));
        Self { scene, model, thrusts, obstacles: obstacles.collect() }
    }

    /// Looks for a root of |d + t v|² − r² = a t² + 2 b t + c with t from 0 to 1, where d and v are the ship's
    /// position and velocity less the obstacle's.
    fn touches([cx, cy, r, ux, uy]: [i128; 5], ship: [i32; 4], time: usize) -> bool {
        let [x, y, vx, vy] = ship.map(|tenths| i128::from(tenths) * PARTS / 10);
        let [dx, dy, vx, vy] = [x - cx - ux * time as i128, y - cy - uy * time as i128, vx - ux, vy - uy];
        let (a, b, c) = (vx * vx + vy * vy, dx * vx + dy * vy, dx * dx + dy * dy - r * r);
        c <= 0 || a + 2 * b + c <= 0 || (0 < -b && -b < a && b * b >= a * c)
    }

    pub fn start_is_blocked(&self) -> bool {
        let [x, y, ..] = ship(&self.scene.start);
        self.obstacles.iter().any(|&[cx, cy, r, ..]| Self::touches([cx, cy, r, 0, 0], [x, y, 0, 0], 0))
    }

    pub fn step(
        &self,
        [x, y, vx, vy, heading, spin]: Ship,
        burn: bool,
        turn: i32,
        time: usize,
    ) -> Option<Ship> {
        let [ax, ay] = if burn { self.thrusts[heading as usize] } else { [0, 0] };
        let (by, spin) = if self.model.angular_momentum { (spin, spin + turn) } else { (turn, 0) };
        let legal = spin.abs() <= 3
            && (0..=tenths(self.scene.width)).contains(&(x + vx))
            && (0..=tenths(self.scene.height)).contains(&(y + vy))
            && !self.obstacles.iter().any(|&obstacle| Self::touches(obstacle, [x, y, vx, vy], time));
        let heading = (heading + by).rem_euclid(self.thrusts.len() as i32);
        legal.then_some([x + vx, y + vy, vx + ax, vy + ay, heading, spin])
    }

    pub fn has_arrived(&self, [x, y, vx, vy, _, spin]: Ship) -> bool {
        let Circle { x: cx, y: cy, radius } = self.scene.goal;
        [vx, vy, spin] == [0; 3] && Self::touches([cx, cy, radius, 0.0, 0.0].map(parts), [x, y, 0, 0], 0)
    }

    /// Whether an obstacle that moves has yet to pass beyond a wall for good.
    fn is_moving(&self, time: usize) -> bool {
        let has_left = |center: i128, radius: i128, speed: i128, side: f64| {
            let center = center + speed * time as i128;
            (speed <= 0 && center + radius < 0) || (speed >= 0 && center - radius > parts(side))
        };
        self.obstacles.iter().any(|&[x, y, r, vx, vy]| {
            [vx, vy] != [0, 0]
                && !has_left(x, r, vx, self.scene.width)
                && !has_left(y, r, vy, self.scene.height)
        })
    }

    /// The fewest steps, if there is a plan, by breadth-first search over time.
    /// `Err` holds a lower bound when `max_states` are not enough.
    pub fn fewest_steps(&self, max_states: usize) -> Result<Option<usize>, usize> {
        let mut layer = vec![ship(&self.scene.start)];
        let mut seen: HashSet<Ship> = layer.iter().copied().collect();
        let (mut depth, mut states) = (0, 0);
        while !layer.is_empty() {
            if layer.iter().any(|&ship| self.has_arrived(ship)) {
                return Ok(Some(depth));
            }
            if self.is_moving(depth) {
                seen.clear();
            }
            (depth, states) = (depth + 1, states + layer.len());
            if states > max_states {
                return Err(depth);
            }
            let moves =
                |ship: Ship| (0..6).filter_map(move |i| self.step(ship, i >= 3, i % 3 - 1, depth - 1));
            layer = layer.into_iter().flat_map(moves).filter(|&next| seen.insert(next)).collect();
        }
        Ok(None)
    }

    /// Asserts that `plan` is found, is legal, lists the right states, and arrives. Gives its length.
    #[track_caller]
    pub fn check(&self, plan: &Plan) -> usize {
        assert_eq!(plan.status, Status::Found, "{:?} in {:?}", self.model, self.scene);
        let mut states = vec![ship(&self.scene.start)];
        for action in &plan.actions {
            states.push(
                self.step(states[states.len() - 1], action.burn, action.turn.sign(), states.len() - 1)
                    .expect("a legal move"),
            );
        }
        assert_eq!(plan.states.iter().map(ship).collect::<Vec<_>>(), states);
        assert!(self.has_arrived(states[plan.actions.len()]));
        plan.actions.len()
    }
}
