//! Random small arenas, against the plain search of `common`.

use crate::common::{MODELS, Referee, circle, options, scene, ship};
use motionlab_spacepath::{Action, Algorithm, Model, Options, Rules, Scene, Status, plan};
use proptest::prelude::*;
use std::ops::RangeInclusive;

/// Circles may overlap each other, the walls, the start and the goal.
fn scenes(
    model: Model,
    sides: RangeInclusive<i32>,
    obstacles: usize,
) -> impl Strategy<Value = (Model, Scene)> {
    let (scale, spin) = (model.headings.scale(), i32::from(model.angular_momentum));
    [sides.clone(), sides].prop_flat_map(move |[width, height]| {
        let largest = width.min(height) / 5;
        let circles = (-1..=width + 1, -1..=height + 1, 0..=largest).prop_map(|(x, y, r)| circle(x, y, r));
        let goal = (0..=width, 0..=height, 0..=2).prop_map(|(x, y, r)| circle(x, y, r));
        let speed = prop_oneof![Just(0), -2 * scale..=2 * scale];
        let start = (0..=width * scale, 0..=height * scale, speed.clone(), speed);
        let attitude = (0..model.headings.count(), -spin..=spin);
        (start, attitude, goal, prop::collection::vec(circles, 0..=obstacles)).prop_map(
            move |((x, y, vx, vy), (heading, spin), goal, obstacles)| {
                let mut scene = scene([width, height], [0, 0], goal, &obstacles);
                let start = &mut scene.start;
                [start.x, start.y, start.vx, start.vy] =
                    [x, y, vx, vy].map(|c| f64::from(c) / f64::from(scale));
                (start.heading, start.spin) = (heading, spin);
                (model, scene)
            },
        )
    })
}

fn any_model(
    models: &'static [Model],
    sides: RangeInclusive<i32>,
    obstacles: usize,
) -> impl Strategy<Value = (Model, Scene)> {
    prop::sample::select(models).prop_flat_map(move |model| scenes(model, sides.clone(), obstacles))
}

fn agrees_with_brute_force(scene: &Scene, model: Model, weight: f64) {
    let referee = Referee::new(scene, model);
    let fewest = referee.fewest_steps(150_000);
    let bfs = Options { algorithm: Algorithm::BreadthFirst, ..options(model, None) };
    for options in [options(model, Some(1.0)), options(model, Some(weight)), options(model, None), bfs] {
        let max_expanded = fewest.is_err().then_some(20_000);
        let plan = plan(scene, &Options { max_expanded, ..options }).unwrap();
        assert!(plan.bound <= options.weight.unwrap_or(f64::INFINITY));
        match fewest {
            _ if referee.start_is_blocked() => assert_eq!(plan.status, Status::StartBlocked),
            Ok(None) => assert_eq!(plan.status, Status::NoPath),
            Ok(Some(fewest)) => assert!(referee.check(&plan) as f64 <= plan.bound * fewest as f64),
            Err(at_least) => assert!(plan.status != Status::Found || referee.check(&plan) >= at_least),
        }
    }
}

fn cases(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn the_plain_model_agrees((model, scene) in scenes(MODELS[0], 1..=24, 12), weight in 1.0..3.0) {
        agrees_with_brute_force(&scene, model, weight);
    }

    #[test]
    fn the_spinning_model_agrees((model, scene) in scenes(MODELS[1], 1..=12, 6), weight in 1.0..3.0) {
        agrees_with_brute_force(&scene, model, weight);
    }

    #[test]
    fn the_rules_agree((model, scene) in any_model(&MODELS, 5..=300, 150), actions in prop::collection::vec(0..6usize, 60)) {
        let (rules, referee) = (Rules::new(&scene, model).unwrap(), Referee::new(&scene, model));
        let mut state = scene.start;
        for action in actions.into_iter().map(|index| Action::ALL[index]) {
            let next = rules.step(&state, action).unwrap();
            prop_assert_eq!(next.as_ref().map(ship), referee.step(ship(&state), action.burn, action.turn.sign(), 0));
            prop_assert_eq!(rules.has_arrived(&state).unwrap(), referee.has_arrived(ship(&state)));
            state = next.unwrap_or(scene.start);
        }
    }
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn the_fine_models_agree((model, scene) in any_model(&MODELS[2..], 2..=6, 3), weight in 1.0..3.0) {
        agrees_with_brute_force(&scene, model, weight);
    }
}
