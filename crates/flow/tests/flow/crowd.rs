//! What a crowd promises: walls hold, agents keep apart, and everyone who can arrive does.

use crate::oracle::{config, random_cell, random_grid};
use motionlab_base::Random;
use motionlab_flow::{
    AgentOptions, Agents, Cell, Change, Crowd, CrowdOptions, DVec2, Error, FieldOptions, FlowField, Grid,
    MAX_AGENTS, OnArrive, SharedGrid,
};
use motionlab_grid::{MapKind, WALL};
use proptest::prelude::*;
use std::collections::BTreeSet;

const FRAME: f64 = 1.0 / 60.0;
const USUAL: AgentOptions = AgentOptions { speed: None, radius: None };

fn open(width: usize, height: usize) -> SharedGrid {
    SharedGrid::new(Grid::new(width, height).unwrap())
}

fn toward(grid: &SharedGrid, x: i32, y: i32) -> FlowField {
    FlowField::new(grid, Some(&[Cell::new(x, y)]), FieldOptions::default()).unwrap()
}

fn crowd_on(grid: &SharedGrid, on_arrive: OnArrive) -> Crowd {
    Crowd::new(grid, CrowdOptions { on_arrive, ..CrowdOptions::default() }).unwrap()
}

fn pairs(crowd: &Crowd, write: fn(&Crowd, &mut [f32]) -> Result<(), Error>) -> Vec<DVec2> {
    let mut flat = vec![0.0; 2 * crowd.count()];
    write(crowd, &mut flat).unwrap();
    flat.chunks(2).map(|pair| DVec2::new(pair[0].into(), pair[1].into())).collect()
}

fn positions(crowd: &Crowd) -> Vec<DVec2> {
    pairs(crowd, Crowd::positions)
}

fn cell_of(position: DVec2) -> Cell {
    Cell::new(position.x.floor() as i32, position.y.floor() as i32)
}

/// The share of agents that are nearer to another than 1.5 radii.
fn crowding(crowd: &Crowd) -> f64 {
    let (all, radii) = (positions(crowd), crowd.radii());
    let is_close =
        |i: usize, j: usize| i != j && all[i].distance(all[j]) < 0.75 * f64::from(radii[i] + radii[j]);
    (0..all.len()).filter(|&i| (0..all.len()).any(|j| is_close(i, j))).count() as f64
        / all.len().max(1) as f64
}

/// Runs until everyone has arrived, and returns the worst crowding seen while many were left.
fn run_out(crowd: &mut Crowd, dt: f64, seconds: usize) -> f64 {
    let (total, mut worst) = (crowd.count(), 0.0);
    for _ in 0..seconds / 2 {
        (0..(2.0 / dt) as usize).for_each(|_| assert_eq!(crowd.step(dt), Ok(dt)));
        assert!(pairs(crowd, Crowd::velocities).iter().all(|velocity| velocity.length() <= 1.5 * 3.0));
        if crowd.count() > total / 3 {
            worst = crowding(crowd).max(worst);
        }
    }
    assert_eq!(crowd.arrived(), total as u64);
    worst
}

/// Two halls of 20 × 21 cells, joined by a tunnel one cell wide, with `count` agents in each of `sides` of them.
fn tunnel(length: i32, sides: usize, count: usize, radius: f64) -> Crowd {
    let grid = open(40 + length as usize, 21);
    grid.fill(Cell::new(20, 0), Cell::new(19 + length, 20), WALL);
    grid.fill(Cell::new(20, 10), Cell::new(19 + length, 10), 1);
    let (mut crowd, mut random) = (crowd_on(&grid, OnArrive::Leave), Random::new(1));
    for (left, goal) in [(0, 39 + length), (20 + length, 0)].into_iter().take(sides) {
        let place = |_| DVec2::new(f64::from(left) + random.between(0.0, 20.0), random.between(0.0, 21.0));
        let places: Vec<_> = (0..count).map(place).collect();
        crowd
            .spawn_at(&toward(&grid, goal, 10), &places, AgentOptions { radius: Some(radius), ..USUAL })
            .unwrap();
    }
    crowd
}

#[test]
fn a_jam_at_a_door_keeps_apart_and_clears() {
    for dt in [FRAME, 1.0 / 30.0, 1.0] {
        assert!(run_out(&mut tunnel(1, 1, 500, 0.25), dt, 120) < 0.05);
    }
}

#[test]
fn opposing_groups_get_through_one_tunnel() {
    for dt in [FRAME, 1.0] {
        assert!(run_out(&mut tunnel(8, 2, 150, 0.25), dt, 400) < 0.05);
        run_out(&mut tunnel(8, 2, 40, 0.5), dt, 400);
    }
}

#[test]
fn four_groups_cross_on_generated_maps() {
    let kinds = [
        MapKind::Scatter { density: 0.15, size: 2 },
        MapKind::Rooms { size: 8, door: 2 },
        MapKind::Maze { corridor: 2, loops: 0.1 },
    ];
    for kind in kinds {
        let grid = SharedGrid::new(Grid::generate(48, 48, kind, 1).unwrap());
        let mut crowd = crowd_on(&grid, OnArrive::Leave);
        for (x, y, smooth) in [(1, 1, true), (40, 1, false), (1, 45, false), (40, 45, true)] {
            let goal = (x..48).map(|x| Cell::new(x, y)).find(|&cell| grid.read().is_open(cell)).unwrap();
            let field =
                FlowField::new(&grid, Some(&[goal]), FieldOptions { smooth, ..FieldOptions::default() })
                    .unwrap();
            crowd.spawn(&field, 170, USUAL).unwrap();
        }
        assert!(run_out(&mut crowd, FRAME, 500) < 0.05, "{kind:?}");
    }
}

#[test]
fn agents_of_mixed_sizes_and_speeds_keep_apart() {
    let grid = open(60, 60);
    let (field, mut crowd) = (toward(&grid, 55, 55), crowd_on(&grid, OnArrive::Leave));
    for (count, radius, speed) in [(500, 0.1, 3.0), (300, 0.25, 2.0), (30, 1.0, 1.0)] {
        crowd.spawn(&field, count, AgentOptions { speed: Some(speed), radius: Some(radius) }).unwrap();
    }
    assert!(run_out(&mut crowd, FRAME, 300) < 0.05);
}

#[test]
fn a_heap_on_one_point_spreads_out() {
    let grid = open(200, 41);
    let mut crowd = crowd_on(&grid, OnArrive::Leave);
    crowd.spawn_at(&toward(&grid, 199, 20), &[DVec2::new(20.5, 20.5); 600], USUAL).unwrap();
    crowd.step(10.0).unwrap();
    assert!(crowding(&crowd) < 0.05);
}

#[test]
fn an_agent_walks_straight_at_its_speed() {
    for smooth in [false, true] {
        let grid = open(5, 3);
        let field = FlowField::new(
            &grid,
            Some(&[Cell::new(4, 1)]),
            FieldOptions { smooth, ..FieldOptions::default() },
        );
        let mut crowd = crowd_on(&grid, OnArrive::Leave);
        crowd.spawn_at(&field.unwrap(), &[DVec2::new(0.5, 1.5)], USUAL).unwrap();
        crowd.step(FRAME).unwrap();
        assert!(crowd.get(0).unwrap().velocity.x < 1.0, "it has inertia");
        crowd.step(1.0).unwrap();
        let agent = crowd.get(0).unwrap();
        assert!(agent.position.y == 1.5 && agent.velocity.distance(DVec2::new(3.0, 0.0)) < 1e-3);
    }
}

#[test]
fn an_agent_gets_past_one_that_stands_in_a_corridor() {
    let grid = open(9, 1);
    let (field, mut crowd) = (toward(&grid, 8, 0), crowd_on(&grid, OnArrive::Leave));
    crowd
        .spawn_at(&field, &[DVec2::new(4.5, 0.5)], AgentOptions { speed: Some(0.0), radius: Some(0.5) })
        .unwrap();
    crowd.spawn_at(&field, &[DVec2::new(0.5, 0.5)], USUAL).unwrap();
    crowd.step(15.0).unwrap();
    assert_eq!((crowd.take_arrivals(), positions(&crowd)), (vec![1], vec![DVec2::new(4.5, 0.5)]));
}

#[test]
fn nobody_crosses_a_thin_wall_in_a_long_step() {
    let grid = open(12, 12);
    let mut crowd = crowd_on(&grid, OnArrive::Leave);
    crowd
        .spawn_at(
            &toward(&grid, 11, 11),
            &[DVec2::new(2.5, 2.5); 200],
            AgentOptions { speed: Some(90.0), ..USUAL },
        )
        .unwrap();
    crowd.step(0.005).unwrap();
    (0..12).for_each(|x| grid.set(Cell::new(x, 11 - x), WALL).unwrap());
    crowd.step(1.0).unwrap();
    assert!(
        crowd.count() == 200 && positions(&crowd).into_iter().map(cell_of).all(|cell| cell.x + cell.y < 11)
    );
}

#[test]
fn agents_under_a_new_wall_move_to_the_nearest_open_cell() {
    let grid = open(80, 40);
    let mut crowd = crowd_on(&grid, OnArrive::Leave);
    crowd.spawn_at(&toward(&grid, 79, 0), &[DVec2::new(11.5, 20.5), DVec2::new(45.5, 20.5)], USUAL).unwrap();
    grid.fill(Cell::new(0, 0), Cell::new(79, 39), WALL);
    crowd.step(1.0).unwrap();
    grid.fill(Cell::new(0, 0), Cell::new(9, 39), 1);
    grid.fill(Cell::new(70, 0), Cell::new(79, 39), 1);
    crowd.step(0.0).unwrap();
    assert_eq!(
        [0, 1].map(|id| cell_of(crowd.get(id).unwrap().position)),
        [Cell::new(9, 20), Cell::new(70, 20)]
    );
}

#[test]
fn a_whole_crowd_under_a_vast_new_wall_leaves_on_its_own_side_of_an_old_one() {
    let grid = open(400, 300);
    grid.fill(Cell::new(390, 0), Cell::new(390, 299), WALL);
    let mut crowd = crowd_on(&grid, OnArrive::Gather);
    crowd.spawn(&toward(&grid, 0, 0), 20_000, USUAL).unwrap();
    grid.fill(Cell::new(2, 0), Cell::new(389, 299), WALL);
    crowd.step(0.0).unwrap();
    assert!(positions(&crowd).iter().all(|position| position.x < 2.0));
}

#[test]
fn orders_for_bodies_that_fit_nowhere_are_spread_over_the_steps_and_met() {
    let mut grid = Grid::new(512, 512).unwrap();
    (0..512).step_by(3).for_each(|y| grid.fill(Cell::new(1, y), Cell::new(510, y), WALL));
    let options = CrowdOptions { radius: 2.0, separation: false, ..CrowdOptions::default() };
    let mut crowd = Agents::new(&grid, options).unwrap();
    let places = Vec::from_iter((0..100).map(|row| [200.0, 3.0 * f64::from(row) + 2.0]));
    let ids = Vec::from_iter(crowd.spawn_at(&grid, None, &places, USUAL).unwrap());
    crowd.move_each_to(&grid, &ids, &places).unwrap();
    crowd.step(&grid, [None], 1.0 / 60.0).unwrap();
    assert!((1..100).contains(&crowd.arrived()), "{}", crowd.arrived());
    crowd.step(&grid, [None], 2.0).unwrap();
    assert_eq!(crowd.arrived(), 100);
}

#[test]
fn a_gathered_crowd_stays_until_its_goal_moves() {
    let grid = open(40, 40);
    let (field, mut crowd) = (toward(&grid, 10, 10), crowd_on(&grid, OnArrive::Gather));
    crowd.spawn(&field, 400, USUAL).unwrap();
    assert!(run_out(&mut crowd, FRAME, 40) < 0.05);
    assert!(pairs(&crowd, Crowd::velocities).iter().all(|velocity| velocity.length() < 0.05));
    assert_eq!(crowd.take_arrivals().into_iter().collect::<BTreeSet<_>>(), (0..400).collect());
    field.set_goals(&[Cell::new(30, 30)]).unwrap();
    crowd.step(60.0).unwrap();
    assert_eq!((crowd.arrived(), crowd.within(DVec2::splat(30.0), 12.0).unwrap().len()), (800, 400));
}

#[test]
fn respawned_agents_keep_their_ids_and_start_where_they_can_arrive() {
    let grid = open(300, 300);
    grid.fill(Cell::new(4, 0), Cell::new(4, 4), WALL);
    grid.fill(Cell::new(0, 4), Cell::new(4, 4), WALL);
    let mut crowd = crowd_on(&grid, OnArrive::Respawn);
    crowd.spawn(&toward(&grid, 0, 0), 10, USUAL).unwrap();
    crowd.step(20.0).unwrap();
    assert!(crowd.arrived() > 50 && crowd.take_arrivals().len() as u64 == crowd.arrived());
    assert_eq!(
        crowd.within(DVec2::ZERO, 5.7).unwrap().into_iter().collect::<BTreeSet<_>>(),
        (0..10).collect()
    );
}

#[test]
fn a_refused_call_names_its_argument_and_changes_nothing() {
    let grid = SharedGrid::new(Grid::parse("..#").unwrap());
    let (field, mut crowd) = (toward(&grid, 0, 0), crowd_on(&grid, OnArrive::Respawn));
    let name = |error: Error| error.name().to_owned();
    let errors = [
        crowd.spawn(&field, MAX_AGENTS + 1, USUAL),
        crowd.spawn(&field, 1, AgentOptions { radius: Some(f64::NAN), ..USUAL }),
        crowd.spawn(&toward(&grid, 2, 0), 1, USUAL),
        crowd.spawn(&toward(&open(3, 1), 0, 0), 1, USUAL),
        crowd.spawn_at(&field, &[DVec2::ZERO, DVec2::new(2.5, 0.5)], USUAL),
        crowd.spawn_at(&field, &[DVec2::new(0.5, 1.0)], USUAL),
    ];
    assert_eq!(
        errors.map(|result| name(result.unwrap_err())),
        ["agents", "radius", "field", "field", "agents[1]", "agents[0].y"]
    );
    assert_eq!(name(crowd.step(-1.0).unwrap_err()), "dt");
    assert_eq!(crowd.spawn_at(&field, &[DVec2::new(2.0 - 1e-12, 0.5)], USUAL), Ok(0..1));
    assert!(crowd.get(0).unwrap().position.x < 2.0);
    assert!(crowd.step(1e300).unwrap() < 1e6, "the work of a call is bounded");
}

#[test]
fn a_seed_gives_the_same_bits_everywhere() {
    let grid = SharedGrid::new(Grid::generate(48, 48, MapKind::Rough { size: 8, max_cost: 9 }, 1).unwrap());
    let mut crowd = crowd_on(&grid, OnArrive::Respawn);
    for (x, smooth) in [(2, true), (45, false)] {
        let options = FieldOptions { smooth, ..FieldOptions::default() };
        crowd
            .spawn(&FlowField::new(&grid, Some(&[Cell::new(x, 24)]), options).unwrap(), 1000, USUAL)
            .unwrap();
    }
    crowd.step(10.0).unwrap();
    let bits = positions(&crowd)
        .into_iter()
        .flat_map(|position| position.to_array())
        .map(|part| (part as f32).to_bits());
    assert_eq!(bits.fold(0u32, |hash, bits| hash.wrapping_mul(31).wrapping_add(bits)), 1_032_786_263);
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn random_calls_keep_agents_findable_in_the_open_and_on_their_side_of_walls(seed: u64) {
        let random = &mut Random::new(seed);
        let (grid, palette) = random_grid(random);
        let grid = SharedGrid::new(grid);
        let fields = [(false, 1), (true, 1), (false, 2)].map(|(smooth, unit_size)| {
            let options = FieldOptions { smooth, unit_size, ..FieldOptions::default() };
            FlowField::new(&grid, Some(&[random_cell(&grid.read(), random)]), options).unwrap()
        });
        let mut crowd = crowd_on(&grid, [OnArrive::Leave, OnArrive::Gather][random.below(2)]);
        let mut present = BTreeSet::new();
        for _ in 0..25 {
            let (field, cell) = (&fields[random.below(3)], random_cell(&grid.read(), random));
            let speed = [None, None, Some(0.0), Some(1e-30), Some(20.0), Some(-1.0)][random.below(6)];
            let some: Vec<_> = (0..8).map(|_| random.below(120) as u32).collect();
            match random.below(6) {
                0 | 1 => {
                    let radius = [None, None, Some(0.001), Some(0.7), Some(64.0)][random.below(5)];
                    present.extend(crowd.spawn(field, random.below(30), AgentOptions { speed, radius }).unwrap_or(0..0));
                }
                2 => {
                    crowd.remove(&some);
                    present.retain(|id| !some.contains(id));
                }
                3 => {
                    let position = (random.below(2) == 0).then(|| DVec2::new(cell.x.into(), cell.y.into()));
                    _ = crowd.change(&some, Change { field: Some(field), speed, position });
                }
                4 => grid.fill(cell, cell.offset(1, 1), palette[random.below(palette.len())]),
                _ => crowd.set_separation(random.below(3) > 0),
            }
            crowd.step(0.0).unwrap();
            let before: Vec<_> = crowd.ids().iter().map(|&id| (id, crowd.get(id).unwrap())).collect();
            let dt = [1e-9, FRAME, FRAME, 0.3, 1.0][random.below(5)];
            crowd.step(dt).unwrap();

            let arrivals = crowd.take_arrivals();
            present.retain(|&id| crowd.get(id).is_some() || !arrivals.contains(&id));
            prop_assert_eq!(&crowd.ids().iter().copied().collect::<BTreeSet<_>>(), &present);
            prop_assert!(crowd.ids().iter().zip(positions(&crowd)).all(|(&id, at)| crowd.get(id).unwrap().position == at));
            for (old, new) in before.into_iter().filter_map(|(id, old)| Some((old, crowd.get(id)?))) {
                prop_assert!(old.position.distance(new.position) <= 1.5 * new.speed * dt + 1e-4);
                let (from, to) = (cell_of(old.position), cell_of(new.position));
                let path = grid.read().find_path(from, to, Default::default()).unwrap();
                // Only where there is no room anywhere does an agent stay in a wall.
                prop_assert!(path.cost.is_finite() || from == to);
            }
        }
    }
}
