use crate::clock::Deadline;
use crate::convert::{self, Out};
use crate::error::Result;
use crate::guard::{Guarded, releases};
use motionlab_base::check;
use motionlab_spacepath::{
    Action, Algorithm, Circle, Headings, MAX_SPIN, Model, Options, Plan, Planner, Rules, Scene, ShipState,
    Status, Turn,
};
use wasm_bindgen::prelude::*;

/// Units of work between two looks at the clock.
const SLICE: u64 = 128;

/// A count, where Infinity means no limit.
fn allowance(name: &str, value: f64) -> Result<u64> {
    Ok(if value == f64::INFINITY { u64::MAX } else { convert::count(name, value)? as u64 })
}

// Options and states cross by name through accessors. serde and its messages would add 7 kB to this small module.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "object")]
    pub type OptionsObject;

    #[wasm_bindgen(method, getter)]
    fn headings(this: &OptionsObject) -> Option<f64>;
    #[wasm_bindgen(method, getter = angularMomentum)]
    fn angular_momentum(this: &OptionsObject) -> Option<bool>;
    #[wasm_bindgen(method, getter)]
    fn algorithm(this: &OptionsObject) -> Option<ShipAlgorithm>;
    #[wasm_bindgen(method, getter)]
    fn weight(this: &OptionsObject) -> Option<f64>;
    #[wasm_bindgen(method, getter = maxExpanded)]
    fn max_expanded(this: &OptionsObject) -> Option<f64>;
    #[wasm_bindgen(method, getter = maxMemory)]
    fn max_memory(this: &OptionsObject) -> Option<f64>;

    #[wasm_bindgen(js_name = Object, typescript_type = "object")]
    pub type StateObject;

    #[wasm_bindgen(constructor, js_class = Object)]
    fn new() -> StateObject;
    #[wasm_bindgen(method, getter)]
    fn x(this: &StateObject) -> f64;
    #[wasm_bindgen(method, getter)]
    fn y(this: &StateObject) -> f64;
    #[wasm_bindgen(method, getter)]
    fn vx(this: &StateObject) -> f64;
    #[wasm_bindgen(method, getter)]
    fn vy(this: &StateObject) -> f64;
    #[wasm_bindgen(method, getter)]
    fn heading(this: &StateObject) -> f64;
    #[wasm_bindgen(method, getter)]
    fn spin(this: &StateObject) -> f64;
    #[wasm_bindgen(method, setter)]
    fn set_x(this: &StateObject, value: f64);
    #[wasm_bindgen(method, setter)]
    fn set_y(this: &StateObject, value: f64);
    #[wasm_bindgen(method, setter)]
    fn set_vx(this: &StateObject, value: f64);
    #[wasm_bindgen(method, setter)]
    fn set_vy(this: &StateObject, value: f64);
    #[wasm_bindgen(method, setter)]
    fn set_heading(this: &StateObject, value: i32);
    #[wasm_bindgen(method, setter)]
    fn set_spin(this: &StateObject, value: i32);
}

#[wasm_bindgen]
pub enum ShipAlgorithm {
    AStar = "astar",
    BreadthFirst = "bfs",
}

fn read_options(given: &OptionsObject) -> Result<Options> {
    let default = Options::default();
    let limit = |name, value: Option<f64>| value.map(|value| allowance(name, value)).transpose();
    Ok(Options {
        model: Model {
            headings: given.headings().map_or(Ok(default.model.headings), Headings::new)?,
            angular_momentum: given.angular_momentum().unwrap_or(default.model.angular_momentum),
        },
        algorithm: match given.algorithm() {
            Some(ShipAlgorithm::AStar) => Algorithm::AStar,
            Some(ShipAlgorithm::BreadthFirst) => Algorithm::BreadthFirst,
            _ => default.algorithm,
        },
        weight: given.weight(),
        max_expanded: limit("max_expanded", given.max_expanded())?,
        max_memory: limit("max_memory", given.max_memory())?.unwrap_or(default.max_memory),
    })
}

fn read_state(name: &str, given: &StateObject, model: Model) -> Result<ShipState> {
    let whole = |field: &str, value: f64, min: i32, max: i32| {
        check::whole(format_args!("{name}.{field}"), value, min.into(), max.into()).map(|value| value as i32)
    };
    let heading = whole("heading", given.heading(), 0, model.headings.count() - 1)?;
    let spin = whole("spin", given.spin(), -MAX_SPIN, MAX_SPIN)?;
    Ok(ShipState { x: given.x(), y: given.y(), vx: given.vx(), vy: given.vy(), heading, spin })
}

/// A state has a spin only in a model with angular momentum.
fn write_state(state: ShipState, spins: bool) -> JsValue {
    let object = StateObject::new();
    object.set_x(state.x);
    object.set_y(state.y);
    object.set_vx(state.vx);
    object.set_vy(state.vy);
    object.set_heading(state.heading);
    if spins {
        object.set_spin(state.spin);
    }
    object.into()
}

/// `circles` holds x, y, radius, vx and vy for the goal, which never moves, and then for each obstacle.
fn read_scene(
    width: f64,
    height: f64,
    start: &StateObject,
    circles: &[f64],
    model: Model,
) -> Result<(Scene, Vec<[f64; 2]>)> {
    let mut circles =
        circles.as_chunks().0.iter().map(|&[x, y, radius, vx, vy]| (Circle { x, y, radius }, [vx, vy]));
    let (start, (goal, _)) = (read_state("scene.start", start, model)?, circles.next().unwrap_or_default());
    let (obstacles, velocities) = circles.unzip();
    Ok((Scene { width, height, start, goal, obstacles }, velocities))
}

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum ShipStatus {
    Searching = "searching",
    Found = "found",
    NoPath = "no-path",
    StartBlocked = "start-blocked",
    BudgetSpent = "budget-spent",
}

/// A copy of a plan. JavaScript reads its parts, and frees it.
#[wasm_bindgen]
pub struct RawShipPlan {
    plan: Plan,
    #[wasm_bindgen(readonly, js_name = angularMomentum)]
    pub angular_momentum: bool,
}

#[wasm_bindgen]
impl RawShipPlan {
    pub fn status(&self) -> ShipStatus {
        match self.plan.status {
            Status::Searching => ShipStatus::Searching,
            Status::Found => ShipStatus::Found,
            Status::NoPath => ShipStatus::NoPath,
            Status::StartBlocked => ShipStatus::StartBlocked,
            Status::BudgetSpent => ShipStatus::BudgetSpent,
        }
    }

    pub fn bound(&self) -> f64 {
        self.plan.bound
    }

    pub fn expanded(&self) -> f64 {
        self.plan.expanded as f64
    }

    pub fn precomputed(&self) -> f64 {
        self.plan.precomputed as f64
    }

    /// x, y, vx, vy, heading and spin for each state.
    pub fn states(&self) -> Vec<f64> {
        self.plan
            .states
            .iter()
            .flat_map(|s| [s.x, s.y, s.vx, s.vy, s.heading.into(), s.spin.into()])
            .collect()
    }

    /// The burn, as 0 or 1, and the turn for each action.
    pub fn actions(&self) -> Vec<i32> {
        self.plan.actions.iter().flat_map(|action| [action.burn.into(), action.turn.sign()]).collect()
    }
}

#[wasm_bindgen]
pub struct RawShipPlanner {
    planner: Guarded<Planner>,
    angular_momentum: bool,
}
releases!(RawShipPlanner: planner);

#[wasm_bindgen]
impl RawShipPlanner {
    #[wasm_bindgen(constructor)]
    pub fn new(
        width: f64,
        height: f64,
        start: &StateObject,
        circles: &[f64],
        options: &OptionsObject,
    ) -> Result<Self> {
        let options = read_options(options)?;
        let (scene, velocities) = read_scene(width, height, start, circles, options.model)?;
        let planner = Planner::with_velocities(&scene, &velocities, &options)?;
        Ok(Self { planner: Guarded::new(planner), angular_momentum: options.model.angular_momentum })
    }

    pub fn step(&self, expansions: Option<f64>, milliseconds: Option<f64>) -> Result<RawShipPlan> {
        let mut left = expansions.map_or(Ok(u64::MAX), |count| allowance("expansions", count))?;
        let deadline = milliseconds.map(Deadline::after).transpose()?;
        let slice = if deadline.is_some() { SLICE } else { left };
        let mut planner = self.planner.write()?;
        while planner.step(slice.min(left)) == Status::Searching
            && left > slice
            && !deadline.as_ref().is_some_and(Deadline::has_passed)
        {
            left -= slice;
        }
        Ok(RawShipPlan { plan: planner.plan().clone(), angular_momentum: self.angular_momentum })
    }

    #[wasm_bindgen(js_name = bestSoFar)]
    pub fn best_so_far(&self) -> Result<Option<RawShipPlan>> {
        Ok(self
            .planner
            .read()?
            .best_so_far()
            .map(|plan| RawShipPlan { plan, angular_momentum: self.angular_momentum }))
    }

    pub fn depth(&self) -> Result<u32> {
        Ok(self.planner.read()?.depth())
    }

    #[wasm_bindgen(js_name = footprintColumns)]
    pub fn footprint_columns(&self) -> Result<usize> {
        Ok(self.planner.read()?.footprint().columns())
    }

    #[wasm_bindgen(js_name = footprintRows)]
    pub fn footprint_rows(&self) -> Result<usize> {
        Ok(self.planner.read()?.footprint().rows())
    }

    #[wasm_bindgen(js_name = footprintCellSize)]
    pub fn footprint_cell_size(&self) -> Result<u32> {
        Ok(self.planner.read()?.footprint().cell_size())
    }

    #[wasm_bindgen(js_name = footprintCounts)]
    pub fn footprint_counts(&self, out: &Out) -> Result<()> {
        out.words(self.planner.read()?.footprint().counts(), 0);
        Ok(())
    }
}

#[wasm_bindgen]
pub struct RawShipRules {
    rules: Guarded<Rules>,
    model: Model,
}
releases!(RawShipRules: rules);

#[wasm_bindgen]
impl RawShipRules {
    #[wasm_bindgen(constructor)]
    pub fn new(
        width: f64,
        height: f64,
        start: &StateObject,
        circles: &[f64],
        options: &OptionsObject,
    ) -> Result<Self> {
        let model = read_options(options)?.model;
        let (scene, velocities) = read_scene(width, height, start, circles, model)?;
        let rules = Rules::with_velocities(&scene, &velocities, model)?;
        Ok(Self { rules: Guarded::new(rules), model })
    }

    /// The next state, or null if the step is not legal.
    pub fn step(&self, state: &StateObject, burn: bool, turn: f64, time: f64) -> Result<JsValue> {
        let time = check::whole("time", time, 0.0, u32::MAX.into())? as u32;
        let (action, state) =
            (Action { burn, turn: Turn::new(turn)? }, read_state("state", state, self.model)?);
        let next = self.rules.read()?.step_at(&state, action, time)?;
        Ok(next.map_or(JsValue::NULL, |next| write_state(next, self.model.angular_momentum)))
    }

    #[wasm_bindgen(js_name = hasArrived)]
    pub fn has_arrived(&self, state: &StateObject) -> Result<bool> {
        Ok(self.rules.read()?.has_arrived(&read_state("state", state, self.model)?)?)
    }

    /// Infinity stands for a shadow that cannot stop in the goal.
    #[wasm_bindgen(js_name = shadowSteps)]
    pub fn shadow_steps(&self) -> Result<Vec<f64>> {
        Ok(self.rules.read()?.shadow_steps()?.map(|steps| steps.map_or(f64::INFINITY, f64::from)).to_vec())
    }
}

/// A generated scene. JavaScript reads its parts, and frees it.
#[wasm_bindgen]
pub struct RandomShipScene(Scene, Vec<[f64; 2]>);

#[wasm_bindgen]
impl RandomShipScene {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: f64, drifting: bool, options: &OptionsObject) -> Result<Self> {
        let seed = convert::seed(seed)?;
        let (mut scene, velocities) =
            if drifting { Scene::drifting(seed) } else { (Scene::random(seed), Vec::new()) };
        scene.start.heading *= read_options(options)?.model.headings.count() / 8;
        Ok(Self(scene, velocities))
    }

    pub fn width(&self) -> f64 {
        self.0.width
    }

    pub fn height(&self) -> f64 {
        self.0.height
    }

    pub fn start(&self) -> JsValue {
        write_state(self.0.start, false)
    }

    /// x, y and radius for the goal, and then for each obstacle.
    pub fn circles(&self) -> Vec<f64> {
        [&self.0.goal].into_iter().chain(&self.0.obstacles).flat_map(|c| [c.x, c.y, c.radius]).collect()
    }

    /// vx and vy for each obstacle, or nothing if they stand still.
    pub fn velocities(&self) -> Vec<f64> {
        self.1.as_flattened().to_vec()
    }
}

/// x and y for each heading.
#[wasm_bindgen(js_name = shipThrusts)]
pub fn ship_thrusts(headings: Option<f64>) -> Result<Vec<f64>> {
    Ok(headings.map_or(Ok(Headings::default()), Headings::new)?.thrusts().into_flattened())
}
