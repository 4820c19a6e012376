//! Slices, budgets, ties and refusals.

use crate::common::{MODELS, Referee, circle, known_scenes, options, scene};
use motionlab_spacepath::{
    Action, Algorithm, ErrorKind, Headings, Model, Options, Planner, Rules, Scene, ShipState, Status, Turn,
    plan,
};

fn breadth_first() -> Options {
    Options { algorithm: Algorithm::BreadthFirst, ..Options::default() }
}

/// A scene that needs every table.
fn hard() -> Scene {
    known_scenes().swap_remove(0).scene
}

#[test]
fn slices_of_any_size_give_the_same_plan_and_hold_their_budget() {
    let small = scene([20, 20], [1, 1], circle(18, 18, 1), &[circle(10, 10, 5)]);
    for (scene, options) in
        [(hard(), Options::default()), (hard(), options(MODELS[2], Some(1.6))), (small, breadth_first())]
    {
        let whole = plan(&scene, &options).unwrap();
        for slice in [1, 7, 1000] {
            let mut planner = Planner::new(&scene, &options).unwrap();
            assert_eq!((planner.step(0), planner.plan().precomputed), (Status::Searching, 0));
            let mut before = planner.plan().clone();
            while planner.step(slice) == Status::Searching {
                assert!(planner.plan().expanded - before.expanded <= slice);
                assert!(planner.plan().precomputed - before.precomputed <= 10_000 * slice);
                before = planner.plan().clone();
            }
            assert_eq!((planner.step(slice), planner.plan()), (Status::Found, &whole));
            assert_eq!(
                planner.footprint().counts().iter().map(|&count| u64::from(count)).sum::<u64>(),
                whole.expanded
            );
        }
    }
}

#[test]
fn the_first_expansion_is_drawn_at_the_start() {
    let scene = scene([1000, 300], [807, 296], circle(5, 5, 1), &[]);
    let mut planner = Planner::new(&scene, &Options { model: MODELS[2], ..breadth_first() }).unwrap();
    planner.step(1);
    let footprint = planner.footprint();
    assert_eq!((footprint.cell_size(), footprint.columns(), footprint.rows()), (8, 126, 38));
    assert_eq!(footprint.counts()[37 * 126 + 100], 1);
    planner.step(2);
    assert_eq!(planner.depth(), 1);
}

#[test]
fn a_budget_of_expansions_holds_and_limits_the_tables() {
    for options in MODELS.map(|model| options(model, None)).into_iter().chain([breadth_first()]) {
        for limit in [0, 10] {
            let plan = plan(&hard(), &Options { max_expanded: Some(limit), ..options }).unwrap();
            assert_eq!((plan.status, plan.actions.len()), (Status::BudgetSpent, 0));
            assert!(plan.expanded <= limit && plan.precomputed < 1_000_000);
        }
    }
}

#[test]
fn a_budget_that_is_just_enough_changes_nothing() {
    for known in known_scenes() {
        let whole = plan(&known.scene, &Options::default()).unwrap();
        assert_eq!(
            plan(&known.scene, &Options { max_expanded: Some(whole.expanded), ..Options::default() }),
            Ok(whole)
        );
    }
}

#[test]
fn a_search_without_a_weight_returns_its_best_plan_when_the_budget_ends() {
    let options = Options { max_expanded: Some(20_000), ..options(MODELS[4], None) };
    let settled = plan(&hard(), &options).unwrap();
    Referee::new(&hard(), MODELS[4]).check(&settled);
    assert!(settled.bound > 1.0);
    assert_eq!(plan(&hard(), &Options { weight: Some(1.0), ..options }).unwrap().status, Status::BudgetSpent);
}

#[test]
fn the_plain_model_also_returns_its_best_plan_with_a_true_bound() {
    let mut unproven = 0;
    for known in known_scenes() {
        let Some(fewest) = known.steps else { continue };
        let whole = plan(&known.scene, &Options::default()).unwrap();
        for limit in [whole.expanded / 2, whole.expanded * 9 / 10, whole.expanded.saturating_sub(1)] {
            let options = Options { max_expanded: Some(limit), ..Options::default() };
            let mut planner = Planner::new(&known.scene, &options).unwrap();
            assert_eq!(planner.step(u64::MAX) == Status::Found, planner.best_so_far().is_some());
            if let Some(best) = planner.best_so_far() {
                let steps = Referee::new(&known.scene, Model::default()).check(&best);
                assert!(steps as f64 <= best.bound * fewest as f64);
                unproven += usize::from(best.bound > 1.0);
            }
        }
    }
    assert!(unproven > 20, "{unproven}");
}

#[test]
fn the_best_plan_so_far_only_improves() {
    let mut planner = Planner::new(&hard(), &options(MODELS[2], None)).unwrap();
    let mut plans = Vec::new();
    while planner.step(500) == Status::Searching {
        plans.extend(
            planner.best_so_far().map(|best| (Referee::new(&hard(), MODELS[2]).check(&best), best.bound)),
        );
    }
    assert!(plans.windows(2).all(|pair| pair[1].0 <= pair[0].0 && pair[1].1 <= pair[0].1));
    assert!(plans[0].0 > planner.plan().actions.len());
}

#[test]
fn a_wall_with_a_gap_in_the_largest_arena_takes_little_work_in_every_model() {
    let wall: Vec<_> = (0..9).map(|i| circle(500, 100 * i, 60)).collect();
    let scene = scene([1000, 1000], [100, 100], circle(900, 100, 6), &wall);
    for (model, weight) in MODELS.into_iter().flat_map(|model| [(model, None), (model, Some(2.0))]) {
        let mut planner = Planner::new(&scene, &options(model, weight)).unwrap();
        planner.step(400_000);
        Referee::new(&scene, model).check(planner.plan());
        assert!(planner.plan().bound < 1.7);
    }
}

#[test]
fn so_does_a_wall_of_circles_that_are_small_or_only_touch() {
    for (radius, spacing, ends, model) in
        [(8, 10, [100, 900], 0), (10, 20, [450, 550], 2), (3, 5, [490, 510], 1)]
    {
        let places = (0..=1000).step_by(spacing).filter(|y| !(700..730).contains(y));
        let wall: Vec<_> = places.map(|y| circle(500, y, radius)).collect();
        let scene = scene([1000, 1000], [ends[0], 100], circle(ends[1], 100, 3), &wall);
        let mut planner = Planner::new(&scene, &options(MODELS[model], Some(2.0))).unwrap();
        planner.step(400_000);
        Referee::new(&scene, MODELS[model]).check(planner.plan());
    }
}

#[test]
fn ties_go_to_cruising_then_straight_then_clockwise() {
    // Facing away from the goal, the ship can turn round either way.
    let scene = scene([9, 8], [8, 4], circle(0, 4, 0), &[]);
    let first = plan(&scene, &Options::default()).unwrap().actions[0];
    assert_eq!(first, Action { burn: false, turn: Turn::Clockwise });
    // One burn stops it, whichever way it turns meanwhile.
    let braking = Scene { start: ShipState { x: 1.0, vx: -1.0, ..scene.start }, ..scene };
    assert_eq!(
        plan(&braking, &Options::default()).unwrap().actions,
        [Action { burn: true, turn: Turn::Straight }]
    );
}

#[test]
fn a_start_that_touches_an_obstacle_is_blocked() {
    let status =
        |x| plan(&scene([40, 40], [x, 20], circle(35, 35, 3), &[circle(10, 20, 5)]), &Options::default());
    assert_eq!(
        [14, 15, 16].map(|x| status(x).unwrap().status),
        [Status::StartBlocked, Status::StartBlocked, Status::Found]
    );
}

#[test]
fn a_fast_ship_does_not_jump_a_point() {
    let scene = scene([60, 10], [0, 5], circle(50, 5, 1), &[circle(7, 5, 0)]);
    let rules = Rules::new(&scene, Model::default()).unwrap();
    assert_eq!(rules.step(&ShipState { vx: 20.0, ..scene.start }, Action::default()), Ok(None));
}

#[test]
fn thrusts_are_symmetric_and_nearly_equal() {
    let eight = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];
    assert_eq!(Headings::Eight.thrusts(), eight.map(|thrust| thrust.map(f64::from)));
    for thrusts in [Headings::Sixteen.thrusts(), Headings::ThirtyTwo.thrusts()] {
        for (heading, &[x, y]) in thrusts.iter().enumerate() {
            assert!(((x * x + y * y).sqrt() - 1.0).abs() < 0.02);
            assert_eq!(thrusts[(thrusts.len() - heading) % thrusts.len()], [x, -y]);
            let [next_x, next_y] = thrusts[(heading + 1) % thrusts.len()];
            assert!(x * next_y > y * next_x);
        }
    }
}

#[test]
fn an_error_names_the_field() {
    type Spoil = fn(&mut Scene, &mut Options);
    let cases: [(Spoil, &str); 14] = [
        (|s, _| s.width = 0.0, "scene.width"),
        (|s, _| s.height = f64::NAN, "scene.height"),
        (|s, _| s.start.x = 101.0, "scene.start.x"),
        (|s, _| s.start.vy = 0.5, "scene.start.vy"),
        (|s, o| (s.start.vx, o.model) = (0.25, MODELS[2]), "scene.start.vx"),
        (|s, _| s.start.heading = 8, "scene.start.heading"),
        (|s, _| s.start.spin = 1, "scene.start.spin"),
        (|s, o| (s.start.spin, o.model) = (i32::MIN, MODELS[1]), "scene.start.spin"),
        (|s, _| s.goal.y = f64::INFINITY, "scene.goal.y"),
        (|s, _| s.obstacles[2].radius = -1.0, "scene.obstacles[2].radius"),
        (|s, _| s.obstacles[0].x = f64::NAN, "scene.obstacles[0].x"),
        (|_, o| o.weight = Some(0.9), "weight"),
        (|_, o| o.weight = Some(f64::NAN), "weight"),
        (|_, o| o.max_memory = 0, "max_memory"),
    ];
    for (spoil, field) in cases {
        let (mut scene, mut options) = (hard(), Options::default());
        spoil(&mut scene, &mut options);
        assert!(
            matches!(plan(&scene, &options), Err(e) if e.kind() == ErrorKind::InvalidArgument && e.name() == field),
            "{field}"
        );
    }
    assert!(Headings::new(12.0).is_err() && Turn::new(2.0).is_err());
    let rules = Rules::new(&hard(), Model::default()).unwrap();
    assert!(rules.step(&ShipState { x: -1.0, ..hard().start }, Action::default()).is_err());
}

#[test]
fn a_scene_past_a_limit_is_refused() {
    for scene in
        [Scene { width: 1e9, ..hard() }, Scene { obstacles: vec![circle(50, 50, 1); 1001], ..hard() }]
    {
        assert!(matches!(Planner::new(&scene, &Options::default()), Err(e) if e.kind() == ErrorKind::Limit));
    }
}

#[test]
fn scenes_at_the_limits_end_without_overflow() {
    let far = [circle(-10_000, -10_000, 10_000), circle(10_000, 500, 9001), circle(500, 10_000, 9000)];
    for model in MODELS {
        for (size, speed) in
            [([1000, 1000], 0.0), ([1000, 1], 44.0), ([1, 1000], 0.0), ([1000, 1000], 100.0), ([1, 1], 1e4)]
        {
            for goal in [circle(900, 0, 3), circle(10_000, 0, 10_000), circle(-10_000, 10_000, 0)] {
                for algorithm in [Algorithm::AStar, Algorithm::BreadthFirst] {
                    let mut scene = scene(size, [0, 0], goal, &far);
                    scene.start.vx = speed;
                    let plan = plan(
                        &scene,
                        &Options { algorithm, max_expanded: Some(1500), ..options(model, None) },
                    )
                    .unwrap();
                    if plan.status == Status::Found {
                        Referee::new(&scene, model).check(&plan);
                    }
                }
            }
        }
    }
}

#[test]
fn a_weight_crosses_an_arena_too_large_for_the_exact_table() {
    let scene =
        scene([1000, 1000], [0, 0], circle(1000, 1000, 20), &[circle(500, 500, 300), circle(900, 700, 120)]);
    Referee::new(&scene, MODELS[0]).check(&plan(&scene, &options(MODELS[0], Some(1.5))).unwrap());
}

#[test]
fn a_maze_longer_than_the_tables_are_deep_is_solved() {
    let wall = |i: i32| (0..15).map(move |j| circle(4 + 4 * i, 2 * j + 3 * (i % 2), 1));
    let scene = scene([60, 31], [0, 0], circle(60, 0, 1), &(0..14).flat_map(wall).collect::<Vec<_>>());
    let steps = Referee::new(&scene, MODELS[0]).check(&plan(&scene, &Options::default()).unwrap());
    assert!(steps > 140);
    assert_eq!(steps, plan(&scene, &breadth_first()).unwrap().actions.len());
}

/// `tests/support/pinned.mjs` pins the same hash in wasm.
#[test]
fn a_plan_has_the_same_bits_on_every_target() {
    let found = plan(&Scene::random(3), &Options::default()).unwrap();
    let words =
        found.actions.iter().map(|action| (3 * i32::from(action.burn) + action.turn as i32 + 1) as u32);
    assert_eq!(
        words.fold(found.expanded as u32, |hash, word| hash.wrapping_mul(31).wrapping_add(word)),
        3_290_251_143
    );
}
