//! The ship's state in whole numbers, and how it changes, with no regard to walls or obstacles.

use crate::{Action, Model, ShipState, Turn};

/// A position or a velocity, in lattice units.
pub type Vector = [i32; 2];

pub fn add(a: Vector, b: Vector) -> Vector {
    [a[0] + b[0], a[1] + b[1]]
}

pub fn sub(a: Vector, b: Vector) -> Vector {
    [a[0] - b[0], a[1] - b[1]]
}

pub fn dot(a: Vector, b: Vector) -> i64 {
    i64::from(a[0]) * i64::from(b[0]) + i64::from(a[1]) * i64::from(b[1])
}

pub fn cross(a: Vector, b: Vector) -> i64 {
    i64::from(a[0]) * i64::from(b[1]) - i64::from(a[1]) * i64::from(b[0])
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    pub position: Vector,
    pub velocity: Vector,
    /// Heading and spin together, as an index into [`Dynamics::attitudes`].
    pub attitude: u8,
}

/// A [`State`] in 60 bits, never zero. The position must be in the arena, and the velocity under 2¹¹.
pub type Key = u64;

impl State {
    /// The largest component of a velocity that a key can hold.
    pub const MAX_SPEED: i32 = 2047;

    pub fn key(self) -> Key {
        let [x, y] = self.position.map(|c| c as u64);
        let [vx, vy] = self.velocity.map(|c| (c + 2048) as u64);
        x << 46 | y << 32 | vx << 20 | vy << 8 | u64::from(self.attitude)
    }

    pub fn from_key(key: Key) -> Self {
        let field = |shift: u32, bits: u32| (key >> shift) as i32 & ((1 << bits) - 1);
        Self {
            position: [field(46, 14), field(32, 14)],
            velocity: [field(20, 12) - 2048, field(8, 12) - 2048],
            attitude: key as u8,
        }
    }
}

/// One pair of a heading and a spin.
#[derive(Clone, Copy, Debug)]
pub struct Attitude {
    pub thrust: Vector,
    /// The attitude after each of [`Turn::ALL`], unless that would spin too fast.
    pub next: [Option<u8>; 3],
    pub spinning: bool,
}

/// A [`Model`] as tables.
#[derive(Clone, Debug)]
pub struct Dynamics {
    pub model: Model,
    pub scale: i32,
    pub attitudes: Vec<Attitude>,
}

impl Dynamics {
    pub fn new(model: Model) -> Self {
        let max_spin = model.max_spin();
        let mut dynamics = Self { model, scale: model.headings.scale(), attitudes: Vec::new() };
        for spin in -max_spin..=max_spin {
            for heading in 0..model.headings.count() {
                let next = Turn::ALL.map(|turn| {
                    let (by, spin) =
                        if model.angular_momentum { (spin, spin + turn.sign()) } else { (turn.sign(), 0) };
                    (spin.abs() <= max_spin).then(|| dynamics.attitude(heading + by, spin))
                });
                let thrust = model.headings.lattice_thrust(heading);
                dynamics.attitudes.push(Attitude { thrust, next, spinning: spin != 0 });
            }
        }
        dynamics
    }

    fn attitude(&self, heading: i32, spin: i32) -> u8 {
        let count = self.model.headings.count();
        ((spin + self.model.max_spin()) * count + heading.rem_euclid(count)) as u8
    }

    fn heading_and_spin(&self, attitude: u8) -> (i32, i32) {
        let (attitude, count) = (i32::from(attitude), self.model.headings.count());
        (attitude % count, attitude / count - self.model.max_spin())
    }

    /// The attitude of the ship's mirror image in a line along an axis or a diagonal.
    pub fn mirrored(&self, attitude: u8, line: Vector) -> u8 {
        let (heading, spin) = self.heading_and_spin(attitude);
        let eighths = if line[0] == 0 { 2 } else { line[0] * line[1] };
        self.attitude(eighths * self.model.headings.count() / 4 - heading, -spin)
    }

    pub fn of(&self, state: State) -> &Attitude {
        &self.attitudes[usize::from(state.attitude)]
    }

    pub fn to_lattice(&self, ship: &ShipState) -> State {
        let scaled = |c: f64| (c * f64::from(self.scale)).round() as i32;
        State {
            position: [ship.x, ship.y].map(scaled),
            velocity: [ship.vx, ship.vy].map(scaled),
            attitude: self.attitude(ship.heading, ship.spin),
        }
    }

    pub fn to_scene(&self, state: State) -> ShipState {
        let unscaled = |c: i32| f64::from(c) / f64::from(self.scale);
        let ([x, y], [vx, vy]) = (state.position.map(unscaled), state.velocity.map(unscaled));
        let (heading, spin) = self.heading_and_spin(state.attitude);
        ShipState { x, y, vx, vy, heading, spin }
    }

    /// The state after `action`, unless it would spin too fast.
    pub fn after(&self, state: State, action: Action) -> Option<State> {
        let Attitude { thrust, next, .. } = *self.of(state);
        Some(State {
            position: add(state.position, state.velocity),
            velocity: if action.burn { add(state.velocity, thrust) } else { state.velocity },
            attitude: next[action.turn.sign().rem_euclid(3) as usize]?,
        })
    }

    /// The state from which `action` led to `state`. Steps can be undone, so searches store no parents.
    pub fn before(&self, state: State, action: Action) -> State {
        let ((heading, spin), turn) = (self.heading_and_spin(state.attitude), action.turn.sign());
        let attitude = if self.model.angular_momentum {
            self.attitude(heading - (spin - turn), spin - turn)
        } else {
            self.attitude(heading - turn, 0)
        };
        let thrust = self.attitudes[usize::from(attitude)].thrust;
        let velocity = if action.burn { sub(state.velocity, thrust) } else { state.velocity };
        State { position: sub(state.position, velocity), velocity, attitude }
    }
}
