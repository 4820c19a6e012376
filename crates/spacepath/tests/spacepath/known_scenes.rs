//! The scenes of `data/ship-scenes.json`, and those of the generator.

use crate::common::{MODELS, Referee, known_scenes, options};
use motionlab_spacepath::{Action, Algorithm, Model, Options, Rules, Scene, Status, Turn, plan};

#[test]
fn every_scene_gets_a_shortest_plan_or_no_path() {
    let scenes = known_scenes();
    assert_eq!(scenes.len(), 64);
    for known in scenes {
        let plan = plan(&known.scene, &Options::default()).unwrap();
        match known.steps {
            Some(steps) => assert_eq!(Referee::new(&known.scene, Model::default()).check(&plan), steps),
            None => assert_eq!(plan.status, Status::NoPath),
        }
        assert_eq!(plan.bound, 1.0);
    }
}

#[test]
fn a_star_expands_a_sliver_of_what_breadth_first_search_does() {
    let mut shares: Vec<f64> = known_scenes()
        .iter()
        .filter(|known| known.steps > Some(0))
        .map(|known| {
            plan(&known.scene, &Options::default()).unwrap().expanded as f64 / known.bfs_expanded as f64
        })
        .collect();
    shares.sort_by(f64::total_cmp);
    assert!(shares[shares.len() / 2] <= 0.0001);
    assert!(shares[shares.len() * 85 / 100] <= 0.001);
}

#[test]
fn breadth_first_search_counts_the_known_states() {
    for known in known_scenes().iter().filter(|known| known.bfs_expanded < 2_200_000) {
        let plan = plan(&known.scene, &Options { algorithm: Algorithm::BreadthFirst, ..Options::default() })
            .unwrap();
        assert_eq!(plan.expanded, known.bfs_expanded);
        match known.steps {
            Some(steps) => assert_eq!(Referee::new(&known.scene, Model::default()).check(&plan), steps),
            None => assert_eq!(plan.status, Status::NoPath),
        }
    }
}

#[test]
fn a_weighted_plan_keeps_its_bound() {
    for known in known_scenes() {
        let Some(fewest) = known.steps else { continue };
        for weight in [1.02, 1.1, 1.5, 1000.0] {
            let plan = plan(&known.scene, &options(Model::default(), Some(weight))).unwrap();
            let steps = Referee::new(&known.scene, Model::default()).check(&plan);
            assert!(plan.bound <= weight && steps as f64 <= plan.bound * fewest as f64);
        }
    }
}

#[test]
fn the_rules_accept_every_known_plan() {
    for known in known_scenes().iter().filter(|known| known.steps.is_some()) {
        let rules = Rules::new(&known.scene, Model::default()).unwrap();
        let end = known.witness.iter().fold(known.scene.start, |state, &[burn, turn]| {
            assert!(!rules.has_arrived(&state).unwrap());
            rules
                .step(&state, Action { burn: burn == 1, turn: Turn::new(turn.into()).unwrap() })
                .unwrap()
                .unwrap()
        });
        assert!(rules.has_arrived(&end).unwrap());
    }
}

#[test]
fn every_model_flies_the_generated_scenes() {
    for model in MODELS {
        for seed in 0..if model == Model::default() { 200 } else { 6 } {
            let mut scene = Scene::random(seed);
            assert!((1..=6).contains(&scene.obstacles.len()));
            assert!(scene.obstacles.iter().all(|obstacle| (12.0..=18.0).contains(&obstacle.radius)));
            scene.start.heading = model.headings.count() / 8;
            let plan = plan(&scene, &options(model, None)).unwrap();
            Referee::new(&scene, model).check(&plan);
            assert!(plan.bound < 2.0);
        }
    }
}

#[test]
fn every_model_sees_at_once_that_a_goal_is_walled_off() {
    for known in known_scenes().iter().filter(|known| known.steps.is_none() && known.bfs_expanded > 1000) {
        for model in MODELS {
            let plan = plan(&known.scene, &options(model, None)).unwrap();
            assert_eq!((plan.status, plan.expanded, plan.precomputed), (Status::NoPath, 0, 0));
        }
    }
}
