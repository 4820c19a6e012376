//! Obstacles that move, and circles that are not whole, against the breadth-first search over time of `common`.

use crate::common::{MODELS, Referee, circle, options, scene, ship};
use motionlab_spacepath::{
    Action, Algorithm, Circle, Model, Options, Planner, Rules, Scene, Status, plan, plan_moving,
};
use proptest::prelude::*;
use std::ops::RangeInclusive;

type Moving = (Scene, Vec<[f64; 2]>);

/// Halves make many exact ties, and 64ths few.
fn number(range: RangeInclusive<i32>) -> impl Strategy<Value = f64> + Clone {
    let parts = |n: i32| (range.start() * n..=range.end() * n).prop_map(move |i| f64::from(i) / f64::from(n));
    prop_oneof![parts(2), parts(64)]
}

fn scenes(sides: [RangeInclusive<i32>; 2], obstacles: usize, model: Model) -> impl Strategy<Value = Moving> {
    sides.prop_flat_map(move |[width, height]| {
        let circles = |margin: i32, largest: i32| {
            (number(-margin..=width + margin), number(-margin..=height + margin), number(0..=largest))
                .prop_map(|(x, y, radius)| Circle { x, y, radius })
        };
        let speed = || prop_oneof![1 => Just(0.0), 3 => number(-1..=1), 1 => number(-6..=6)];
        let velocity = prop_oneof![1 => Just([0.0; 2]), 3 => [speed(), speed()]];
        let rocks = prop::collection::vec((circles(3, 1 + width.min(height) / 3), velocity), 1..=obstacles);
        let start =
            (0..=width, 0..=height, prop_oneof![3 => Just(0), 1 => -2..=2], 0..model.headings.count());
        (start, circles(0, 2), rocks).prop_map(move |((x, y, vx, heading), goal, rocks)| {
            let (obstacles, velocities): (Vec<_>, Vec<_>) = rocks.into_iter().unzip();
            let mut scene =
                scene([width, height], [x, y], Circle { radius: goal.radius + 0.5, ..goal }, &obstacles);
            (scene.start.vx, scene.start.heading) = (vx.into(), heading);
            (scene, velocities)
        })
    })
}

fn agrees_with_brute_force((scene, velocities): &Moving, model: Model, weight: f64, limit: u64) {
    let referee = Referee::moving(scene, velocities, model);
    let fewest = referee.fewest_steps(120_000);
    let bfs = Options { algorithm: Algorithm::BreadthFirst, ..options(model, None) };
    for options in [options(model, Some(1.0)), options(model, Some(weight)), options(model, None), bfs] {
        let max_expanded = fewest.is_err().then_some(5000);
        let plan = plan_moving(scene, velocities, &Options { max_expanded, ..options }).unwrap();
        assert!(plan.bound <= options.weight.unwrap_or(f64::INFINITY));
        match fewest {
            _ if referee.start_is_blocked() => assert_eq!(plan.status, Status::StartBlocked),
            Ok(None) => assert_eq!(plan.status, Status::NoPath),
            Ok(Some(fewest)) => {
                assert!(referee.check(&plan) as f64 <= plan.bound * fewest as f64);
                assert!(plan.bound == 1.0 || model != MODELS[0] || options.weight > Some(1.0));
            }
            Err(at_least) => assert!(plan.status != Status::Found || referee.check(&plan) >= at_least),
        }
    }
    if let Ok(Some(fewest)) = fewest {
        let hurried =
            plan_moving(scene, velocities, &Options { max_expanded: Some(limit), ..options(model, None) })
                .unwrap();
        if ![Status::BudgetSpent, Status::StartBlocked].contains(&hurried.status) {
            assert!(referee.check(&hurried) as f64 <= hurried.bound * fewest as f64);
        }
    }
}

fn cases(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |count| count.parse().unwrap());
    ProptestConfig { cases, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn the_plain_model_agrees(moving in scenes([1..=16, 1..=16], 6, MODELS[0]), weight in 1.0..2.0, limit in 0..4000u64) {
        agrees_with_brute_force(&moving, MODELS[0], weight, limit);
    }

    #[test]
    fn circles_at_rest_need_not_be_whole((scene, _) in scenes([1..=22, 1..=22], 12, MODELS[0]), weight in 1.0..2.0) {
        agrees_with_brute_force(&(scene, Vec::new()), MODELS[0], weight, 1100);
    }

    #[test]
    fn the_rules_agree_at_any_time(
        (model, (scene, velocities)) in prop::sample::select(&MODELS[..])
            .prop_flat_map(|model| (Just(model), scenes([5..=80, 5..=80], 20, model))),
        actions in prop::collection::vec(0..6usize, 60),
    ) {
        let rules = Rules::with_velocities(&scene, &velocities, model).unwrap();
        let (referee, mut state) = (Referee::moving(&scene, &velocities, model), scene.start);
        for (time, action) in actions.into_iter().map(|index| Action::ALL[index]).enumerate() {
            let next = rules.step_at(&state, action, time as u32).unwrap();
            prop_assert_eq!(next.as_ref().map(ship), referee.step(ship(&state), action.burn, action.turn.sign(), time));
            state = next.unwrap_or(scene.start);
        }
    }
}

proptest! {
    #![proptest_config(cases(25))]

    #[test]
    fn the_spinning_model_agrees(moving in scenes([1..=8, 1..=8], 4, MODELS[1]), weight in 1.0..2.0, limit in 0..4000u64) {
        agrees_with_brute_force(&moving, MODELS[1], weight, limit);
    }

    #[test]
    fn a_fine_model_agrees(moving in scenes([2..=5, 2..=5], 3, MODELS[2]), weight in 1.0..2.0, limit in 0..4000u64) {
        agrees_with_brute_force(&moving, MODELS[2], weight, limit);
    }

}

proptest! {
    #![proptest_config(cases(4))]

    /// A slow rock lies on the goal, so A* gives way to the wavefront, whose rows here span two words.
    #[test]
    fn a_ship_waits_no_longer_than_it_must(
        (mut scene, mut velocities) in scenes([64..=68, 1..=2], 3, MODELS[0]),
        speed in 6..=9,
    ) {
        scene.obstacles.push(Circle { radius: scene.goal.radius + 2.0, ..scene.goal });
        velocities.push([0.0, f64::from(speed) / 64.0]);
        let referee = Referee::moving(&scene, &velocities, MODELS[0]);
        // The least memory holds only a few layers, so the trace has to compute the others again.
        let plans = [256 << 20, 2 << 20]
            .map(|max_memory| plan_moving(&scene, &velocities, &Options { max_memory, ..Options::default() }).unwrap());
        if !referee.start_is_blocked() {
            let fewest = referee.fewest_steps(usize::MAX).unwrap();
            prop_assert_eq!(plans.map(|plan| (plan.status != Status::NoPath).then(|| referee.check(&plan))), [fewest; 2]);
        }
    }
}

#[test]
fn a_fast_asteroid_does_not_jump_a_ship_at_rest() {
    let scene = scene([20, 20], [10, 10], circle(1, 1, 0), &[circle(-50, 10, 0)]);
    let rules = Rules::with_velocities(&scene, &[[25.0, 0.0]], MODELS[0]).unwrap();
    let survives = |time| rules.step_at(&scene.start, Action::default(), time).unwrap().is_some();
    assert_eq!([0, 1, 2, 3].map(survives), [true, true, false, true]);
}

#[test]
fn a_ship_has_arrived_even_if_an_asteroid_is_about_to_hit_it() {
    let mut scene = scene([9, 8], [1, 4], circle(0, 4, 0), &[circle(0, 14, 1)]);
    scene.start.vx = -1.0;
    let plan = plan_moving(&scene, &[[0.0, -6.0]], &Options::default()).unwrap();
    assert_eq!((plan.status, plan.actions.len()), (Status::Found, 1));
}

#[test]
fn an_asteroid_that_sweeps_the_whole_arena_leaves_no_path() {
    // It covers the goal from the start, and reaches the ship's corner after 50 steps.
    let scene = scene([60, 60], [0, 0], circle(55, 30, 3), &[circle(1050, 30, 1000)]);
    assert_eq!(plan_moving(&scene, &[[-1.0, 0.0]], &Options::default()).unwrap().status, Status::NoPath);
}

#[test]
fn a_search_ends_however_slow_an_asteroid_is() {
    let covered = scene([100, 100], [0, 0], circle(80, 80, 3), &[circle(80, 80, 9)]);
    let aside = Scene { goal: circle(20, 80, 3), ..covered.clone() };
    // A moving point covers nothing for long, so here only the limit on steps can end the search.
    let cell = scene([7, 1], [0, 0], circle(7, 0, 0), &[circle(7, 0, 0)]);
    for (model, speed) in MODELS.into_iter().zip([1e-4, 1e-6, 1e-9, 1e-30, 1e-300, f64::MIN_POSITIVE]) {
        let status = |scene| plan_moving(scene, &[[speed, 0.0]], &options(model, None)).unwrap().status;
        assert_eq!([&covered, &aside].map(status), [Status::BudgetSpent, Status::Found]);
    }
    for algorithm in [Algorithm::AStar, Algorithm::BreadthFirst] {
        let plan =
            plan_moving(&cell, &[[1e-300, 0.0]], &Options { algorithm, ..Options::default() }).unwrap();
        assert_eq!(plan.status, Status::BudgetSpent);
    }
}

#[test]
fn every_model_waits_for_a_door_and_slices_change_nothing() {
    let wall: Vec<_> = [0, 14, 28, 72, 86, 100].map(|y| circle(60, y, 9)).into();
    let scene = scene([100, 100], [8, 80], circle(90, 20, 6), &[&wall[..], &[circle(60, 50, 22)]].concat());
    let velocities = [vec![[0.0; 2]; 6], vec![[0.0, 0.5]]].concat();
    for model in MODELS {
        let options = Options { max_expanded: Some(30_000), ..options(model, None) };
        let whole = plan_moving(&scene, &velocities, &options).unwrap();
        assert!(Referee::moving(&scene, &velocities, model).check(&whole) > 25);
        if model == MODELS[0] {
            let mut planner = Planner::with_velocities(&scene, &velocities, &options).unwrap();
            while planner.step(7) == Status::Searching {}
            assert_eq!((planner.plan(), whole.bound), (&whole, 1.0));
        }
    }
}

#[test]
fn a_long_wait_is_traced_back_with_few_moments_in_memory() {
    // A rock bares the goal after 128 steps, and meanwhile two others sweep over the places to wait in.
    let obstacles = [circle(28, 28, 6), circle(-20, 20, 12), circle(12, -70, 12)];
    let scene = scene([30, 30], [2, 2], circle(28, 28, 0), &obstacles);
    let velocities = [[3.0 / 64.0, 0.0], [0.5, 0.0], [0.0, 1.0]];
    let [ample, scant] = [256 << 20, 4 << 20].map(|max_memory| {
        let options = Options { max_memory, ..options(MODELS[0], Some(1.0)) };
        Referee::moving(&scene, &velocities, MODELS[0])
            .check(&plan_moving(&scene, &velocities, &options).unwrap())
    });
    assert!(ample > 128 && scant == ample, "{scant} and {ample}");
}

#[test]
fn the_finer_models_wait_little_longer_than_a_way_takes_to_open() {
    let wall = [0, 14, 28, 72, 86, 100].map(|y| circle(60, y, 9));
    // A slow pebble keeps the scene moving for thousands of steps, all of which a ship could wait.
    let (pebble, creep) = (circle(5, 5, 1), [0.0, 1.0 / 64.0]);
    let door =
        scene([100, 100], [8, 80], circle(90, 20, 6), &[&[circle(60, 50, 22), pebble], &wall[..]].concat());
    let rock = scene([100, 100], [8, 80], circle(80, 80, 3), &[circle(80, 80, 12), pebble]);
    // The door's rim leaves the wall's once it has moved by 9. The rock, too, bares the goal after 9.
    for (scene, velocity, model) in
        [(&door, [0.0, 2.0 / 64.0], 2), (&door, [0.0, 6.0 / 64.0], 5), (&rock, [2.0 / 64.0, 0.0], 3)]
    {
        let mut velocities = vec![velocity, creep];
        velocities.resize(scene.obstacles.len(), [0.0; 2]);
        let plan = plan_moving(scene, &velocities, &options(MODELS[model], None)).unwrap();
        let (steps, opening) = (
            Referee::moving(scene, &velocities, MODELS[model]).check(&plan),
            9.0 / (velocity[0] + velocity[1]),
        );
        assert!(
            (opening..1.3 * opening).contains(&(steps as f64)) && plan.bound < 1.35,
            "{steps} steps, {}",
            plan.bound
        );
    }
}

#[test]
fn a_long_wall_that_drifts_is_rounded_within_a_weight_of_two() {
    let wall: Vec<_> = (0..9).map(|i| circle(500, 100 * i, 60)).collect();
    let scene = scene([1000, 1000], [100, 100], circle(900, 100, 6), &wall);
    for (velocity, model) in
        [[0.125, 0.0], [1.0, 0.0], [-2.0, 0.0], [0.0, 0.5], [0.75, -0.75]].into_iter().zip([0, 2, 1, 4, 3])
    {
        let options = Options { max_expanded: Some(400_000), ..options(MODELS[model], Some(2.0)) };
        let plan = plan_moving(&scene, &[velocity; 9], &options).unwrap();
        assert!(
            Referee::moving(&scene, &[velocity; 9], MODELS[model]).check(&plan) > 100 && plan.bound <= 2.0
        );
    }
}

#[test]
fn a_chain_between_two_columns_parts_a_goal_that_lies_on_both_sides() {
    // The chain is too thin to cover a lattice point. Its first part of the goal is the one beyond it.
    let chain: Vec<_> = (0..=24).map(|i| Circle { x: 5.5, y: f64::from(i) / 2.0, radius: 0.25 }).collect();
    let both = scene([12, 12], [11, 6], Circle { x: 5.0, y: 6.0, radius: 1.25 }, &chain);
    assert_eq!(plan(&both, &Options::default()).unwrap().states.last().map(|state| state.x), Some(6.0));
    let beyond = Scene { goal: circle(2, 6, 1), ..both };
    assert_eq!(plan(&beyond, &options(MODELS[5], None)).unwrap().status, Status::NoPath);
}

#[test]
fn a_goal_in_tenths_is_hit_exactly_and_one_between_the_points_is_not() {
    let scene = scene([30, 30], [0, 0], Circle { x: 13.3, y: 11.1, radius: 0.0 }, &[]);
    Referee::new(&scene, MODELS[2]).check(&plan(&scene, &options(MODELS[2], Some(3.0))).unwrap());
    assert_eq!(plan(&scene, &Options::default()).unwrap().status, Status::NoPath);
}

#[test]
fn the_drifting_scenes_have_shortest_plans_that_are_longer_for_the_asteroids() {
    let mut delayed = 0;
    for seed in 0..12 {
        let (scene, velocities) = Scene::drifting(seed);
        let plan = plan_moving(&scene, &velocities, &Options::default()).unwrap();
        delayed += usize::from(Referee::moving(&scene, &velocities, MODELS[0]).check(&plan) > 20);
        assert_eq!(plan.bound, 1.0);
    }
    assert!(delayed >= 10);
}

#[test]
fn bad_velocities_are_named() {
    let name = |velocities: &[[f64; 2]]| {
        Rules::with_velocities(&Scene::random(1), velocities, MODELS[0]).unwrap_err().name().to_owned()
    };
    assert_eq!(name(&[[0.0; 2]]), "velocities");
    assert_eq!(name(&[[0.0; 2], [0.0, f64::NAN], [0.0; 2]]), "scene.obstacles[1].vy");
}
