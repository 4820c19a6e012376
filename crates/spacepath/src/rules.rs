use crate::lattice::{Dynamics, State, Vector, add};
use crate::obstacles::{Disc, Obstacles};
use crate::{Action, Model, Result, Scene, ShipState};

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
    pub(crate) obstacles: Obstacles,
}

impl Rules {
    /// Checks `scene` against `model` and the crate's limits.
    pub fn new(scene: &Scene, model: Model) -> Result<Self> {
        scene.check(model)?;
        let dynamics = Dynamics::new(model);
        let size = [scene.width, scene.height].map(|side| side as i32 * dynamics.scale);
        Ok(Self {
            size,
            start: dynamics.to_lattice(&scene.start),
            goal: Disc::new(&scene.goal, dynamics.scale),
            obstacles: Obstacles::new(&scene.obstacles, dynamics.scale, size),
            dynamics,
        })
    }

    /// The state after one step, or `None` when the step leaves the arena, touches an obstacle, or would
    /// spin faster than [`MAX_SPIN`](crate::MAX_SPIN).
    pub fn step(&self, state: &ShipState, action: Action) -> Result<Option<ShipState>> {
        let state = self.checked(state)?;
        let next =
            self.dynamics.after(state, action).filter(|_| self.is_clear(state.position, state.velocity));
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

    /// Whether a ship at `position`, in the arena, survives a step at `velocity`.
    pub(crate) fn is_clear(&self, position: Vector, velocity: Vector) -> bool {
        let end = add(position, velocity);
        (0..=self.size[0]).contains(&end[0])
            && (0..=self.size[1]).contains(&end[1])
            && !self.obstacles.block(position, end)
    }

    pub(crate) fn is_goal(&self, state: State) -> bool {
        state.velocity == [0, 0] && !self.dynamics.of(state).spinning && self.goal.contains(state.position)
    }
}
