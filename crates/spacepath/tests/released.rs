//! A program written against version 0.1, which must keep compiling.

use motionlab_spacepath::{
    Action, Algorithm, Circle, Error, ErrorKind, Footprint, Headings, MAX_COORDINATE, MAX_OBSTACLES,
    MAX_SIDE, MAX_SPIN, Model, Options, Plan, Planner, Result, Rules, Scene, ShipState, Status, Turn, plan,
};

#[test]
fn a_released_program_runs() -> Result<()> {
    let _: (usize, usize, f64, i32) = (MAX_SIDE, MAX_OBSTACLES, MAX_COORDINATE, MAX_SPIN);
    let scene = Scene {
        width: 20.0,
        height: 20.0,
        start: ShipState { x: 1.0, y: 1.0, vx: 0.0, vy: 0.0, heading: 1, spin: 0 },
        goal: Circle { x: 18.0, y: 18.0, radius: 1.0 },
        obstacles: vec![Circle { x: 10.0, y: 10.0, radius: 5.0 }],
    };
    let model = Model { headings: Headings::new(8.0)?, angular_momentum: false };
    let options =
        Options { model, algorithm: Algorithm::AStar, weight: None, max_expanded: None, max_memory: 1 << 26 };
    let (Algorithm::AStar | Algorithm::BreadthFirst) = options.algorithm;
    let (Headings::Eight | Headings::Sixteen | Headings::ThirtyTwo) = model.headings;
    let _: (i32, i32, Vec<[f64; 2]>) =
        (model.headings.count(), model.headings.scale(), model.headings.thrusts());

    let mut planner = Planner::new(&scene, &options)?;
    loop {
        match planner.step(64) {
            Status::Searching => {}
            Status::Found => break,
            Status::NoPath | Status::StartBlocked | Status::BudgetSpent => panic!("the scene has a plan"),
        }
    }
    let planner = &planner;
    let (footprint, rules, _): (&Footprint, &Rules, u32) =
        (planner.footprint(), planner.rules(), planner.depth());
    let _: (u32, usize, usize, &[u32]) =
        (footprint.cell_size(), footprint.columns(), footprint.rows(), footprint.counts());
    let Plan { status, actions, states, bound, expanded, precomputed } = planner.plan().clone();
    let _: (Status, f64, u64, u64) = (status, bound, expanded, precomputed);
    assert_eq!(actions, plan(&scene, &options)?.actions);

    let Action { burn, turn } = actions[0];
    let (Turn::Straight | Turn::Clockwise | Turn::Counterclockwise) = Turn::new(turn.sign().into())?;
    assert!(Action::ALL.contains(&Action { burn, turn }));
    assert_eq!(rules.step(&scene.start, actions[0])?, Some(states[1]));
    assert!(Rules::new(&scene, model)?.has_arrived(&states[actions.len()])?);

    let error: Error = plan(&Scene { width: 0.0, ..Scene::random(1) }, &options).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidArgument);
    Ok(())
}

#[test]
fn the_cores_can_be_copied_and_shared_between_threads() {
    fn is_plain<T: Send + Sync + Clone + std::fmt::Debug>() {}
    is_plain::<Planner>();
    is_plain::<Rules>();
}
