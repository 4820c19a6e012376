use crate::{MAX_COORDINATE, MAX_OBSTACLES, MAX_SIDE, Model};
use motionlab_base::check::{self, Number};
use motionlab_base::{Error, Random, Result};
use std::fmt::Display;

/// An obstacle or a goal. Its numbers need not be whole.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Circle {
    /// The centre, rightward.
    pub x: f64,
    /// The centre, downward.
    pub y: f64,
    /// Zero makes it a point.
    pub radius: f64,
}

/// The ship between two steps, in the scene's units. Its position and velocity are whole numbers with
/// 8 headings, and tenths with more.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ShipState {
    /// Rightward.
    pub x: f64,
    /// Downward.
    pub y: f64,
    /// What the next step adds to `x`.
    pub vx: f64,
    /// What the next step adds to `y`.
    pub vy: f64,
    /// An index into [`Headings::thrusts`](crate::Headings::thrusts).
    pub heading: i32,
    /// What the next step adds to `heading`. Zero in a model without angular momentum.
    pub spin: i32,
}

/// A problem to solve. [`Rules::new`](crate::Rules::new) and [`Planner::new`](crate::Planner::new) check it.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// The ship keeps to 0 ≤ x ≤ `width`. A whole number.
    pub width: f64,
    /// The ship keeps to 0 ≤ y ≤ `height`. A whole number.
    pub height: f64,
    /// Where the ship begins, inside the arena.
    pub start: ShipState,
    /// Where it must come to rest. The rim counts.
    pub goal: Circle,
    /// What it must not touch.
    pub obstacles: Vec<Circle>,
}

impl Scene {
    /// A corner-to-corner flight across 100 × 100, past 1 to 6 obstacles of radius 12 to 18.
    ///
    /// The obstacles leave room around the start and the goal, and a lane between them.
    pub fn random(seed: u64) -> Self {
        let mut random = Random::new(seed);
        let count = 1 + random.below(6);
        let mut obstacles: Vec<Circle> = Vec::with_capacity(count);
        while obstacles.len() < count {
            let [x, y] = [(); 2].map(|()| (10 + random.below(81)) as f64);
            let radius = (12 + random.below(7)) as f64;
            let spares = |corner: f64| (x - corner).powi(2) + (y - corner).powi(2) > (radius + 12.0).powi(2);
            if spares(0.0) && spares(100.0) {
                obstacles.push(Circle { x, y, radius });
            }
            if bars_the_way(&obstacles) {
                obstacles.pop();
            }
        }
        Self {
            width: 100.0,
            height: 100.0,
            start: ShipState { heading: 1, ..ShipState::default() },
            goal: Circle { x: 100.0, y: 100.0, radius: 6.0 },
            obstacles,
        }
    }

    /// The same flight through up to eight drifting asteroids, with the velocity of each.
    ///
    /// The first three cross the straight way when a ship in a hurry would be there. During the flight they all
    /// keep clear of each other, of the start while the ship sets off, and of the goal when it is due.
    pub fn drifting(seed: u64) -> (Self, Vec<[f64; 2]>) {
        let mut random = Random::new(seed);
        let (mut obstacles, mut velocities): (Vec<Circle>, Vec<[f64; 2]>) = (Vec::new(), Vec::new());
        for attempt in 0..3000 {
            let [x, y] = [(); 2].map(|()| (5 + random.below(91)) as f64);
            let radius = (5 + random.below(6)) as f64;
            let velocity = if obstacles.len() < 3 && attempt < 1000 {
                let crossing = random.between(20.0, 85.0);
                let time = if crossing < 50.0 {
                    (2.0 * crossing).sqrt()
                } else {
                    20.0 - (200.0 - 2.0 * crossing).sqrt()
                };
                [x, y].map(|c| (crossing - c) / time)
            } else {
                [(); 2].map(|()| random.between(-2.0, 2.0))
            };
            // Adding 0 turns −0 into 0.
            let [vx, vy] = velocity.map(|c| (10.0 * c).round() / 10.0 + 0.0);
            let misses = |other: Circle, [ux, uy]: [f64; 2], mut times: std::ops::Range<i32>| {
                times.all(|time| {
                    let [dx, dy] = [
                        x - other.x + (vx - ux) * f64::from(time),
                        y - other.y + (vy - uy) * f64::from(time),
                    ];
                    dx * dx + dy * dy > (radius + other.radius).powi(2)
                })
            };
            let [start, goal] = [(0.0, 16.0), (100.0, 12.0)].map(|(c, radius)| Circle { x: c, y: c, radius });
            if (0.5..9.0).contains(&(vx * vx + vy * vy))
                && misses(start, [0.0; 2], 0..6)
                && misses(goal, [0.0; 2], 0..1)
                && misses(goal, [0.0; 2], 16..30)
                && obstacles.iter().zip(&velocities).all(|(&other, &velocity)| misses(other, velocity, 0..25))
            {
                obstacles.push(Circle { x, y, radius });
                velocities.push([vx, vy]);
            }
            if obstacles.len() == 8 {
                break;
            }
        }
        (Self { obstacles, ..Self::random(0) }, velocities)
    }

    pub(crate) fn check(&self, model: Model) -> Result<()> {
        for (name, side) in [("scene.width", self.width), ("scene.height", self.height)] {
            if side.is_finite() {
                check::count(name, side as usize, 0, MAX_SIDE)?;
            }
            multiple(name, side, [1.0, MAX_SIDE as f64], 1)?;
        }
        self.start.check("scene.start", [self.width, self.height], model)?;
        self.goal.check("scene.goal")?;
        check::count("scene.obstacles.length", self.obstacles.len(), 0, MAX_OBSTACLES)?;
        for (i, obstacle) in self.obstacles.iter().enumerate() {
            obstacle.check(format_args!("scene.obstacles[{i}]"))?;
        }
        Ok(())
    }
}

/// Whether a chain of obstacles, with no gap as wide as a lane, joins the lower left walls of a random
/// scene to its upper right ones.
fn bars_the_way(obstacles: &[Circle]) -> bool {
    const LANE: f64 = 4.0;
    let by_wall = |c: &Circle, low: f64, high: f64| low.min(100.0 - high) < c.radius + LANE;
    let close = |a: &Circle, b: &Circle| {
        (a.x - b.x).powi(2) + (a.y - b.y).powi(2) < (a.radius + b.radius + LANE).powi(2)
    };
    let mut joined: Vec<bool> = obstacles.iter().map(|c| by_wall(c, c.x, c.y)).collect();
    for _ in obstacles {
        for (i, a) in obstacles.iter().enumerate() {
            joined[i] = obstacles.iter().zip(&joined).any(|(b, &joined)| joined && close(a, b));
        }
    }
    obstacles.iter().zip(joined).any(|(c, joined)| joined && by_wall(c, c.y, c.x))
}

/// Checks for a whole number if `scale` is 1, and otherwise for tenths.
fn multiple(name: impl Display, value: f64, [min, max]: [f64; 2], scale: i32) -> Result<()> {
    if scale == 1 {
        return check::whole(name, value, min, max).map(drop);
    }
    // Tenths are not exact in binary, so a sum of them may be a little off.
    let scaled = check::within(&name, value, min, max)? * f64::from(scale);
    if (scaled - scaled.round()).abs() > 1e-6 {
        return Err(Error::invalid(name, format_args!("must be a multiple of 0.1, not {}", Number(value))));
    }
    Ok(())
}

impl Circle {
    fn check(&self, name: impl Display) -> Result<()> {
        let far = MAX_COORDINATE;
        for (field, value, min) in [("x", self.x, -far), ("y", self.y, -far), ("radius", self.radius, 0.0)] {
            check::within(format_args!("{name}.{field}"), value, min, far)?;
        }
        Ok(())
    }
}

impl ShipState {
    pub(crate) fn check(&self, name: &str, [width, height]: [f64; 2], model: Model) -> Result<()> {
        let (fast, scale) = (MAX_COORDINATE, model.headings.scale());
        let (headings, max_spin) = (model.headings.count(), model.max_spin());
        if self.spin != 0 && !model.angular_momentum {
            let problem = format_args!("must be 0 without angular momentum, not {}", self.spin);
            return Err(Error::invalid(format_args!("{name}.spin"), problem));
        }
        for (field, value, min, max, scale) in [
            ("x", self.x, 0.0, width, scale),
            ("y", self.y, 0.0, height, scale),
            ("vx", self.vx, -fast, fast, scale),
            ("vy", self.vy, -fast, fast, scale),
            ("heading", self.heading.into(), 0.0, (headings - 1).into(), 1),
            ("spin", self.spin.into(), (-max_spin).into(), max_spin.into(), 1),
        ] {
            multiple(format_args!("{name}.{field}"), value, [min, max], scale)?;
        }
        Ok(())
    }
}
