use crate::asteroid::Asteroid;
use crate::disc::{Disc, to_lattice};
use crate::lattice::{Dynamics, State, Vector, add};
use crate::obstacles::Obstacles;
use crate::{Action, Error, MAX_COORDINATE, MAX_STEPS, Model, Result, Scene, ShipState};
use motionlab_base::check;

/// The laws of flight in one scene, exactly as the planner obeys them.
///
/// ```
/// use motionlab_spacepath::{Action, Model, Rules, Scene, ShipState, Turn};
///
/// let scene = Scene::random(0);
/// let rules = Rules::new(&scene, Model::default())?;
/// let next = rules.step(&scene.start, Action { burn: true, turn: Turn::Clockwise })?;
/// assert_eq!(next, Some(ShipState { vx: 1.0, vy: 1.0, heading: 2, ..scene.start }));
///
/// let leaving = ShipState { vx: -1.0, ..scene.start };
/// assert_eq!(rules.step(&leaving, Action::default())?, None);
/// # Ok::<(), motionlab_spacepath::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rules {
    pub(crate) dynamics: Dynamics,
    pub(crate) size: Vector,
    pub(crate) start: State,
    pub(crate) goal: Disc,
    /// Those that stand still.
    pub(crate) obstacles: Obstacles,
    /// Those that move, and come near the arena.
    pub(crate) asteroids: Vec<Asteroid>,
    /// From this time on, every asteroid has left the arena, so states need not be told apart by their time.
    pub(crate) horizon: u32,
}

impl Rules {
    /// Checks `scene` against `model` and the crate's limits.
    pub fn new(scene: &Scene, model: Model) -> Result<Self> {
        Self::with_velocities(scene, &[], model)
    }

    /// The rules among moving obstacles. The scene shows time 0, and each obstacle moves by its entry of
    /// `velocities` in every step, steadily and in a straight line. An empty list leaves them all at rest.
    pub fn with_velocities(scene: &Scene, velocities: &[[f64; 2]], model: Model) -> Result<Self> {
        scene.check(model)?;
        if !velocities.is_empty() && velocities.len() != scene.obstacles.len() {
            let problem =
                format_args!("has {} entries for {} obstacles", velocities.len(), scene.obstacles.len());
            return Err(Error::invalid("velocities", problem));
        }
        let dynamics = Dynamics::new(model);
        let (scale, far) = (dynamics.scale, MAX_COORDINATE);
        let size = [scene.width, scene.height].map(|side| side as i32 * scale);
        let (mut discs, mut asteroids) = (Vec::new(), Vec::new());
        for (i, circle) in scene.obstacles.iter().enumerate() {
            let (disc, [vx, vy]) = (Disc::new(circle, scale), velocities.get(i).copied().unwrap_or_default());
            check::within(format_args!("scene.obstacles[{i}].vx"), vx, -far, far)?;
            check::within(format_args!("scene.obstacles[{i}].vy"), vy, -far, far)?;
            let asteroid = Asteroid { disc, velocity: [vx, vy].map(|c| to_lattice(c, scale)) };
            if asteroid.velocity == [0.0; 2] {
                discs.push(disc);
            } else if asteroid.departure(size) > 0 {
                asteroids.push(asteroid);
            }
        }
        Ok(Self {
            size,
            start: dynamics.to_lattice(&scene.start),
            goal: Disc::new(&scene.goal, scale),
            obstacles: Obstacles::new(discs, size),
            horizon: asteroids.iter().map(|asteroid| asteroid.departure(size)).max().unwrap_or(0),
            asteroids,
            dynamics,
        })
    }

    /// The state after one step, or `None` when the step leaves the arena, touches an obstacle, or would
    /// spin faster than [`MAX_SPIN`](crate::MAX_SPIN). Among moving obstacles, this is the first step.
    pub fn step(&self, state: &ShipState, action: Action) -> Result<Option<ShipState>> {
        self.step_at(state, action, 0)
    }

    /// The same for the step that begins when `time` steps have been flown.
    pub fn step_at(&self, state: &ShipState, action: Action, time: u32) -> Result<Option<ShipState>> {
        let state = self.checked(state)?;
        let next = self
            .dynamics
            .after(state, action)
            .filter(|_| self.is_clear(state.position, state.velocity, time));
        Ok(next.map(|next| self.dynamics.to_scene(next)))
    }

    /// Whether the ship is in the goal, neither moving nor spinning.
    pub fn has_arrived(&self, state: &ShipState) -> Result<bool> {
        Ok(self.is_goal(self.checked(state)?))
    }

    fn checked(&self, state: &ShipState) -> Result<State> {
        let size = self.size.map(|side| f64::from(side / self.dynamics.scale));
        state.check("state", size, self.dynamics.model)?;
        Ok(self.dynamics.to_lattice(state))
    }

    /// In the scene's units.
    pub(crate) fn area(&self) -> i32 {
        self.size.iter().map(|side| side / self.dynamics.scale).product()
    }

    /// Whether a position is in the arena.
    pub(crate) fn holds(&self, [x, y]: Vector) -> bool {
        (0..=self.size[0]).contains(&x) && (0..=self.size[1]).contains(&y)
    }

    /// Whether a ship at `position`, in the arena, survives a step at `velocity` that begins at `time`.
    pub(crate) fn is_clear(&self, position: Vector, velocity: Vector, time: u32) -> bool {
        let end = add(position, velocity);
        self.holds(end)
            && !self.obstacles.block(position, end)
            && (time >= self.horizon
                || !self.asteroids.iter().any(|asteroid| asteroid.meets(position, velocity, time)))
    }

    pub(crate) fn is_start_blocked(&self) -> bool {
        let start = self.start.position;
        self.obstacles.block(start, start)
            || self.asteroids.iter().any(|asteroid| asteroid.disc.contains(start))
    }

    /// Whether a search must stop at `depth`, because asteroids are so slow that it might never end.
    pub(crate) fn is_too_late(&self, depth: u32) -> bool {
        depth >= MAX_STEPS && self.horizon > MAX_STEPS
    }

    /// Discs that obstacles cover all through the first `steps` steps.
    pub(crate) fn discs_throughout(&self, steps: u32) -> Vec<Disc> {
        let cores = self.asteroids.iter().filter_map(|asteroid| asteroid.core(steps));
        self.obstacles.discs.iter().copied().chain(cores).collect()
    }

    pub(crate) fn is_goal(&self, state: State) -> bool {
        state.velocity == [0, 0] && !self.dynamics.of(state).spinning && self.goal.contains(state.position)
    }
}
