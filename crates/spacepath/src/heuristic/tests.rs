//! Admissibility, state by state: no table exceeds the true distance of any reachable state.

use super::braking::Braking;
use super::delays::Delays;
use super::reeb::View;
use super::switchbacks::{Advance, Switchbacks};
use super::{Heuristic, Progress};
use crate::lattice::{Key, State};
use crate::memory::Memory;
use crate::{
    Action, Algorithm, Circle, Headings, Model, Options, Rules, Scene, ShipState, Status, plan_moving,
};
use proptest::prelude::*;
use std::collections::{HashMap, VecDeque};

/// The steps to the goal from the first `limit` states that the start reaches, by ways among those states.
/// That is the true distance if they are all there are, and otherwise no less.
fn distances(rules: &Rules, limit: usize) -> HashMap<Key, u32> {
    let mut sources: HashMap<Key, Vec<Key>> = HashMap::from([(rules.start.key(), Vec::new())]);
    let mut queue = VecDeque::from([rules.start]);
    while let Some(state) = queue.pop_front().filter(|_| sources.len() < limit) {
        for action in Action::ALL.into_iter().filter(|_| rules.is_clear(state.position, state.velocity, 0)) {
            let Some(next) = rules.dynamics.after(state, action) else { continue };
            assert_eq!(rules.dynamics.before(next, action), state);
            if !sources.contains_key(&next.key()) {
                queue.push_back(next);
            }
            sources.entry(next.key()).or_default().push(state.key());
        }
    }
    let mut queue: VecDeque<Key> =
        sources.keys().copied().filter(|&key| rules.is_goal(State::from_key(key))).collect();
    let mut distances: HashMap<Key, u32> = queue.iter().map(|&key| (key, 0)).collect();
    while let Some(key) = queue.pop_front() {
        let distance = distances[&key] + 1;
        for &source in &sources[&key] {
            distances.entry(source).or_insert_with(|| {
                queue.push_back(source);
                distance
            });
        }
    }
    distances
}

/// The bound of the switchbacks, unless they find the goal walled off.
fn switchbacks(rules: &Rules) -> Option<u32> {
    let mut memory = Memory::new(1 << 28);
    let mut switchbacks = Switchbacks::new(View::lasting(rules), &mut memory).unwrap();
    loop {
        match switchbacks.advance(rules, &mut memory).unwrap() {
            Advance::Worked(_) => {}
            Advance::Bound(steps) => return Some(steps),
            Advance::Sealed => return None,
        }
    }
}

fn is_admissible(scene: &Scene, model: Model) {
    let rules = Rules::new(scene, model).unwrap();
    if rules.is_start_blocked() {
        return;
    }
    let distances = distances(&rules, 100_000);
    let (mut heuristic, mut memory) = (Heuristic::new(&rules), Memory::new(1 << 28));
    let fewest = distances.get(&rules.start.key());
    assert!(fewest.is_none_or(|&fewest| switchbacks(&rules).is_some_and(|steps| steps <= fewest)));
    for _ in ["shadows", "sweeps"] {
        loop {
            match heuristic.advance(&rules, &mut memory).unwrap() {
                Progress::Worked(_) => {}
                Progress::Ready => break,
                Progress::Hopeless => return assert!(distances.is_empty()),
            }
        }
        for (&key, &distance) in &distances {
            let state = State::from_key(key);
            assert!(
                heuristic.steps(state, 0).is_some_and(|steps| steps <= distance),
                "{state:?} is {distance} away"
            );
        }
        heuristic.strengthen(&rules, &rules.obstacles.discs, &mut memory);
    }
}

#[test]
fn a_cropped_braking_table_is_never_above_one_that_is_whole() {
    // The first arena is the largest whose speeds all fit in the table.
    let model = Model { headings: Headings::Sixteen, angular_momentum: false };
    let [whole, cropped] = [162.0, 1000.0].map(|side| {
        let rules = Rules::new(&Scene { width: side, height: side, ..Scene::random(0) }, model).unwrap();
        let mut table = Braking::new(&rules, &mut Memory::new(1 << 28)).unwrap();
        while table.advance().is_some() {}
        table
    });
    let at = |velocity, attitude| State { position: [0, 0], velocity, attitude };
    assert_eq!((whole.steps(at([200, 0], 0)), cropped.steps(at([200, 0], 0))), (None, Some(0)));
    for (vx, vy, attitude) in
        (0..241 * 241 * 16).map(|i| (i % 241 - 120, i / 241 % 241 - 120, (i / 241 / 241) as u8))
    {
        let [whole, cropped] = [&whole, &cropped].map(|table| table.steps(at([vx, vy], attitude)).unwrap());
        assert!(cropped <= whole && (cropped == whole || whole > 12), "{vx}, {vy} at heading {attitude}");
    }
}

/// Fractions of the arena, so that one strategy serves every size.
type Layout = ([f64; 2], [i32; 3], Vec<[f64; 3]>);

fn layouts() -> impl Strategy<Value = Layout> {
    let unit = || 0.0..=1.0;
    ([unit(), unit()], [-2..=2, -2..=2, 0..=7], prop::collection::vec([unit(), unit(), unit()], 1..9))
}

fn scene([width, height]: [f64; 2], ([x, y], [vx, vy, heading], circles): Layout) -> Scene {
    let snap = |value: f64| if heading % 2 == 0 { value.round() } else { value };
    let mut circles = circles.into_iter().map(|[x, y, size]| Circle {
        x: snap(x * width),
        y: snap(y * height),
        radius: snap(size * width.min(height) / 4.0),
    });
    let (x, y) = ((x * width).round(), (y * height).round());
    let start = ShipState { x, y, vx: (vx / 2).into(), vy: vy.into(), heading, spin: 0 };
    Scene { width, height, start, goal: circles.next().unwrap(), obstacles: circles.collect() }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn with_eight_headings(layout in layouts(), angular_momentum: bool) {
        let size = if angular_momentum { [11.0, 9.0] } else { [18.0, 22.0] };
        is_admissible(&scene(size, layout), Model { angular_momentum, ..Model::default() });
    }

    #[test]
    fn across_the_words_of_a_bitmap(layout in layouts()) {
        is_admissible(&scene([75.0, 5.0], layout), Model::default());
    }

    #[test]
    fn on_the_fine_lattice(layout in layouts(), finest: bool, angular_momentum: bool) {
        let headings = if finest { Headings::ThirtyTwo } else { Headings::Sixteen };
        is_admissible(&scene([7.0, 6.0], layout), Model { headings, angular_momentum });
    }
}

/// Chains of small circles that touch or barely overlap, at any slant, against the breadth-first search.
#[test]
fn switchbacks_see_a_wall_of_circles_that_barely_touch() {
    let (random, mut gains) = (&mut motionlab_base::Random::new(2), 0);
    for _ in 0..100 {
        let (side, radius) = (16.0, [0.5, 0.625, 1.25, random.between(0.3, 2.0)][random.below(4)]);
        let [dx, dy] = [[0.0, 2.0], [1.2, 1.6], [-1.2, 1.6], [0.3, 1.9]][random.below(4)].map(|c| c * radius);
        let (x, y) =
            (8.0 - 2.5 * dx / radius + random.below(2) as f64 / 2.0, radius * random.below(2) as f64);
        let link = |i: usize| Circle { x: x + dx * i as f64, y: y + dy * i as f64, radius };
        let obstacles = (0..(random.between(8.0, 19.0) / dy) as usize).map(link).collect();
        let start = ShipState { x: random.below(7) as f64, y: random.below(8) as f64, ..Default::default() };
        let goal = Circle { x: random.between(8.0, side), y: random.between(0.0, 6.0), radius: 0.8 };
        let scene = Scene { width: side, height: side, start, goal, obstacles };
        let options = Options { algorithm: Algorithm::BreadthFirst, ..Default::default() };
        let plan = crate::plan(&scene, &options).unwrap();
        if plan.status == Status::Found {
            let bound = switchbacks(&Rules::new(&scene, options.model).unwrap());
            assert!(bound.is_some_and(|steps| steps as usize <= plan.actions.len()), "{scene:?}");
            let in_the_open = Rules::new(&Scene { obstacles: vec![], ..scene }, options.model).unwrap();
            gains += usize::from(bound > switchbacks(&in_the_open));
        }
    }
    assert!(gains > 10, "{gains}");
}

/// Short walls and single rocks that drift through small arenas, against the breadth-first search over time.
#[test]
fn delays_never_exceed_the_fewest_steps() {
    let (random, mut gains) = (&mut motionlab_base::Random::new(1), 0);
    for _ in 0..250 {
        let (side, mut obstacles) = ((9 + random.below(8)) as f64, vec![]);
        let drift = [0, 1].map(|_| random.below(2) as f64 * random.between(-0.5, 0.5) + 0.01);
        let x = random.between(0.35, 0.65) * side;
        for i in -(random.below(3) as i32)..(0.4 * side) as i32 {
            obstacles.push(Circle { x, y: 2.0 * f64::from(i), radius: random.between(1.1, 1.6) });
        }
        let mut velocities = vec![drift; obstacles.len()];
        let goal = Circle { x: side - 1.0, y: random.below(4) as f64, radius: random.between(0.0, 2.0) };
        if random.below(3) == 0 {
            obstacles.push(Circle { radius: goal.radius + 1.5, ..goal });
            velocities.push([0.0, random.between(-0.15, -0.05)]);
        }
        let start = ShipState { x: 1.0, y: 2.0, vy: random.below(3) as f64, ..Default::default() };
        let scene = Scene { width: side, height: side, start, goal, obstacles };
        let options =
            Options { algorithm: Algorithm::BreadthFirst, max_expanded: Some(100_000), ..Default::default() };
        let plan = plan_moving(&scene, &velocities, &options).unwrap();
        if plan.status == Status::Found {
            let rules = Rules::with_velocities(&scene, &velocities, options.model).unwrap();
            let (mut delays, mut memory) = (Delays::new(&rules, 5), Memory::new(1 << 28));
            while delays.advance(&rules, &mut memory).unwrap().is_some() {}
            assert!(delays.fewest as usize <= plan.actions.len(), "{scene:?} {velocities:?}");
            gains += usize::from(delays.fewest as usize * 3 > plan.actions.len() * 2);
        }
    }
    assert!(gains > 10, "{gains}");
}
