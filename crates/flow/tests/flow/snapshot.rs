//! A copy and a rewound original go on as the original did, and no bytes can do harm.

use motionlab_base::Random;
use motionlab_base::snapshot::seal;
use motionlab_flow::{
    AgentOptions, Cell, Change, Crowd, CrowdOptions, CrowdWorld, DVec2, Edit, ErrorKind, Field, FieldOptions,
    FieldSettings, FlowField, Grid, Neighbors, OnArrive, SharedGrid, Snapshot,
};
use motionlab_grid::{MapKind, WALL};

fn pick<T: Copy>(random: &mut Random, values: &[T]) -> T {
    values[random.below(values.len())]
}

fn chance(random: &mut Random, share: f64) -> bool {
    random.unit() < share
}

fn cell_in(grid: &Grid, random: &mut Random) -> Cell {
    Cell::new(random.below(grid.width()) as i32, random.below(grid.height()) as i32)
}

fn random_field(grid: &Grid, random: &mut Random, is_plain: bool) -> Field {
    let mut settings = FieldSettings::default();
    settings.neighbors = pick(random, &[Neighbors::Eight, Neighbors::Eight, Neighbors::Four]);
    [settings.smooth, settings.nearest, settings.gradual, settings.congestion] =
        [0.5, 0.5, 0.5, 0.3].map(|share| chance(random, share));
    match random.below(6) {
        0 => settings.unit_size = 2,
        1 if !is_plain => settings.radius = pick(random, &[0.4, 0.9]),
        _ => {}
    }
    let goals = [cell_in(grid, random)];
    Field::new(grid, chance(random, 0.8).then_some(&goals[..]), settings).unwrap()
}

/// On the larger maps, searches and waves last for several steps.
fn random_world(seed: u64, sides: &[usize]) -> CrowdWorld {
    let random = &mut Random::new(seed);
    let kinds = [MapKind::Scatter { density: 0.2, size: 1 }, MapKind::Rooms { size: 7, door: 2 }];
    let side = pick(random, sides);
    let mut grid = Grid::generate(side + 3, side, pick(random, &kinds), seed).unwrap();
    grid.set(cell_in(&grid, random), 0).unwrap();
    let fields = [0, 1].map(|_| Some(random_field(&grid, random, is_plain(seed)))).into();
    let mut world = CrowdWorld::new(grid, CrowdOptions { seed, ..CrowdOptions::default() }).unwrap();
    world.fields = fields;
    world
}

/// These worlds get no call that needs the pilot.
fn is_plain(seed: u64) -> bool {
    seed.is_multiple_of(3)
}

/// Makes one random call, which may be refused. Returns all that can then be seen of the agents.
#[expect(clippy::unit_arg, reason = "each arm gives the outcome of its call")]
fn act(world: &mut CrowdWorld, seed: u64, turn: u64) -> String {
    let random = &mut Random::new(seed << 16 | turn);
    let CrowdWorld { grid, fields, agents, .. } = world;
    let (cell, group, flag) = (cell_in(grid, random), random.below(2), chance(random, 0.5));
    let share = pick(random, &[0.1, 0.5, 1.0]);
    let ids: Vec<_> = agents.ids().iter().copied().filter(|_| chance(random, share)).collect();
    let body = AgentOptions {
        speed: Some(pick(random, &[0.0, 3.0, 3.0, 9.0])),
        radius: Some(pick(random, &[0.2, 0.3, 0.7])),
    };
    let vector = DVec2::new(random.between(-9.0, 9.0), random.between(-9.0, 9.0));
    let mut arrivals = Vec::new();
    let outcome = match (
        random.below(if is_plain(seed) { 20 } else { 28 }),
        fields.get_mut(group).and_then(Option::as_mut),
    ) {
        (0..=2, Some(field)) if agents.count() < 100 => field
            .catch_up(grid)
            .and_then(|()| agents.spawn(grid, (group, &*field), pick(random, &[3, 60]), body).map(drop)),
        (3 | 4, _) => {
            Ok(grid.fill(cell, cell.offset(random.below(9) as i32, 1), pick(random, &[WALL, WALL, 1, 5])))
        }
        (5, _) => grid.set(cell, pick(random, &[0, 1, WALL])),
        (6, Some(field)) => field.set_goals(grid, &[cell]),
        (7, _) => {
            Ok(agents.set_on_arrive(pick(random, &[OnArrive::Leave, OnArrive::Gather, OnArrive::Respawn])))
        }
        (8, _) => {
            let edits = [
                Edit::Group(Some(group)),
                Edit::Team(turn as u8),
                Edit::Position(cell.centre()),
                Edit::Speed(2.0),
            ];
            agents.change(grid, &ids, &[pick(random, &edits)])
        }
        (9, _) if flag => Ok(agents.remove(&ids)),
        (9, _) => {
            arrivals = agents.take_arrivals();
            Ok(agents.set_separation(chance(random, 0.8)))
        }
        (10, Some(field)) if flag => field.update(grid),
        (20, _) => agents.spawn(grid, None, 5, body).map(drop),
        (21 | 22, _) => agents.move_to(grid, &ids, cell.centre()),
        (23, _) => {
            let points: Vec<_> = ids.iter().map(|_| cell_in(grid, random).centre()).collect();
            agents.move_each_to(grid, &ids, &points)
        }
        (24 | 25, _) => {
            let edits = [
                Edit::Hold(flag),
                Edit::Impulse(vector),
                Edit::Velocity(vector),
                Edit::Group(None),
                Edit::Radius(0.45),
            ];
            agents.change(grid, &ids, &[pick(random, &edits)])
        }
        (26, _) => {
            agents.set_solid(flag);
            agents.set_time_gap(pick(random, &[0.0, 1.0]))
        }
        _ => world.step(pick(random, &[0.0, 1e-4, 1e-4, 1.0 / 60.0, 1.0 / 60.0, 0.25])).map(drop),
    };
    let agents = &world.agents;
    let bits = [agents.position_columns(), agents.velocity_columns()].into_iter().flatten().flatten();
    let hash = bits.fold(0u64, |hash, part| hash.wrapping_mul(31).wrapping_add(part.to_bits().into()));
    let labels: Vec<_> = agents.each_team().zip(agents.each_group()).collect();
    format!("{outcome:?} {hash} {} {arrivals:?} {:?} {labels:?}", agents.arrived(), agents.ids())
}

/// What a query of each field would find, with the catching up that a query does in JavaScript.
fn query(world: &mut CrowdWorld) -> Vec<(Vec<f64>, Vec<f32>)> {
    let cells = world.grid.costs().len();
    let answers = world.fields.iter_mut().flatten().map(|field| {
        let (mut costs, mut directions) = (vec![0.0; cells], vec![0.0; 2 * cells]);
        field
            .catch_up(&world.grid)
            .and(field.integration(&mut costs))
            .and(field.directions(&mut directions))
            .unwrap();
        (costs, directions)
    });
    answers.collect()
}

/// On failure it shows the stored values up to the first that differs.
fn assert_same(world: &CrowdWorld, expected: &[u8], context: (&str, u64, u64)) {
    let found = world.snapshot().unwrap();
    if found != expected {
        let [found, expected] = [&found, expected].map(|bytes| format!("{:?}", Snapshot::open(bytes)));
        let at = found.bytes().zip(expected.bytes()).take_while(|(a, b)| a == b).count();
        let [found, expected] =
            [&found, &expected].map(|text| &text[at.saturating_sub(200)..text.len().min(at + 60)]);
        panic!("{context:?}\n   found: {found}\nexpected: {expected}");
    }
}

fn rounds(usual: u64) -> u64 {
    std::env::var("ROUNDS").map_or(usual, |rounds| rounds.parse().unwrap())
}

#[test]
fn a_copy_and_a_rewound_original_go_on_as_the_original_did() {
    for seed in 0..rounds(30) {
        let mut world = random_world(seed, &[9, 20, 20, 40, 130]);
        for first in (0..60).step_by(12) {
            let saved = world.snapshot().unwrap();
            let mut copy = CrowdWorld::from_snapshot(&saved).unwrap();
            assert_same(&copy, &saved, ("copy", seed, first));
            let turns = first..first + 12;
            let seen: Vec<_> =
                turns.clone().map(|turn| (act(&mut world, seed, turn), world.snapshot().unwrap())).collect();
            let mut rewound = world.clone();
            rewound.restore(&saved).unwrap();
            assert_same(&rewound, &saved, ("rewound", seed, first));
            for (turn, (sight, bytes)) in turns.zip(seen) {
                assert_eq!(act(&mut copy, seed, turn), sight, "seed {seed}, turn {turn}");
                assert_eq!(act(&mut rewound, seed, turn), sight, "seed {seed}, turn {turn}");
                // Only the copy is queried, which must change nothing.
                copy.fields.iter_mut().flatten().for_each(|field| field.catch_up(&copy.grid).unwrap());
                assert_same(&copy, &bytes, ("copy", seed, turn));
                assert_same(&rewound, &bytes, ("rewound", seed, turn));
            }
            assert!(query(&mut copy) == query(&mut world.clone()), "seed {seed}, turn {first}");
        }
    }
}

#[test]
fn a_world_that_is_loaded_anew_for_every_step_goes_round_a_held_door_as_the_original_does() {
    let mut grid = Grid::new(16, 14).unwrap();
    grid.fill(Cell::new(8, 0), Cell::new(8, 13), WALL);
    [2, 11].into_iter().for_each(|y| grid.set(Cell::new(8, y), 1).unwrap());
    let field = Field::new(&grid, Some(&[Cell::new(14, 2)]), FieldOptions::default()).unwrap();
    let mut world = CrowdWorld::new(grid, CrowdOptions::default()).unwrap();
    let CrowdWorld { grid, agents, .. } = &mut world;
    let places = Vec::from_iter((0..12).map(|i| Cell::new(4 + i % 3, 1 + i / 3).centre()));
    agents.set_solid(true);
    agents.spawn_at(grid, 0, &places, AgentOptions::default()).unwrap();
    agents.move_to(grid, &[0, 1, 2, 3], DVec2::new(12.0, 4.0)).unwrap();
    let guards = Vec::from_iter(
        agents.spawn_at(grid, None, &[[8.5, 2.4], [8.5, 2.6]], AgentOptions::default()).unwrap(),
    );
    agents.change(grid, &guards, &[Edit::Hold(true)]).unwrap();
    world.fields.push(Some(field));
    for step in 0..300 {
        let mut copy = CrowdWorld::from_snapshot(&world.snapshot().unwrap()).unwrap();
        for each in [&mut world, &mut copy] {
            each.grid.set(Cell::new(0, 13), if step / 20 % 2 == 0 { 1 } else { WALL }).unwrap();
            each.step(0.1).unwrap();
        }
        assert_same(&copy, &world.snapshot().unwrap(), ("copy", 0, step));
    }
    assert_eq!(world.agents.arrived(), 12);
}

#[test]
fn changed_bytes_are_refused_or_harmless() {
    let (mut accepted, mut refused) = (0, 0);
    for seed in 0..rounds(60) {
        let (mut world, random) = (random_world(seed, &[5, 9, 16]), &mut Random::new(seed));
        (0..30).for_each(|turn| _ = act(&mut world, seed, turn));
        world.agents.remove(&Vec::from_iter(world.agents.ids().iter().copied().skip(6)));
        let saved = world.snapshot().unwrap();
        for _ in 0..100 {
            let mut bytes = saved.clone();
            for _ in 0..1 + random.below(2) {
                let (at, any) = (18 + random.below(bytes.len() - 18), random.below(256) as u8);
                bytes[at] = pick(random, &[0, 1, 0x7f, 0xff, any, bytes[at] ^ 1, bytes[at] ^ 0x40]);
            }
            seal(&mut bytes);
            let mut target = world.clone();
            if let Err(error) = target.restore(&bytes) {
                assert_eq!(error.kind(), ErrorKind::Snapshot, "seed {seed}: {error}");
                assert!(target.snapshot().unwrap() == saved);
                refused += 1;
                continue;
            }
            accepted += 1;
            target.step(0.02).unwrap();
            (30..33).for_each(|turn| _ = act(&mut target, seed, turn));
            query(&mut target);
            // That it opens shows that every value is still in range.
            CrowdWorld::from_snapshot(&target.snapshot().unwrap()).unwrap();
        }
    }
    assert!(accepted > 500 && refused > 500, "{accepted} and {refused}");
}

#[test]
fn false_answers_in_a_snapshot_do_not_outlast_the_restore_of_a_sound_one() {
    let mut world = CrowdWorld::new(Grid::new(120, 120).unwrap(), CrowdOptions::default()).unwrap();
    let mut settings = FieldSettings::default();
    settings.gradual = true;
    let mut field = Field::new(&world.grid, Some(&[Cell::new(0, 0)]), settings).unwrap();
    field.set_goals(&world.grid, &[Cell::new(50, 70)]).unwrap();
    world.fields.push(Some(field));
    let [unfinished, sound] = [1, 3].map(|steps| {
        (0..steps).for_each(|_| _ = world.step(0.0).unwrap());
        world.snapshot().unwrap()
    });
    let (answers, mut random, mut misled) = (query(&mut world), Random::new(1), 0);
    for round in 0..40 {
        let mut bytes = unfinished.clone();
        bytes[18 + random.below(unfinished.len() - 18)] ^= 2;
        seal(&mut bytes);
        if world.restore(&bytes).is_ok() {
            (0..3).for_each(|_| _ = world.step(0.0).unwrap());
            misled += usize::from(query(&mut world) != answers);
            world.restore(&sound).unwrap();
            assert!(query(&mut world) == answers, "round {round}");
        }
    }
    assert!(misled > 3, "{misled}");
}

#[test]
fn the_limit_on_memory_counts_congestion_and_the_goals_that_a_map_marks() {
    for (count, cost, [gradual, congestion], fits) in [
        (4, 1, [true, false], true),
        (4, 0, [true, false], false),
        (7, 1, [false, true], true),
        (8, 1, [false, true], false),
    ] {
        let mut world = CrowdWorld::new(Grid::new(1, 1).unwrap(), CrowdOptions::default()).unwrap();
        let mut settings = FieldSettings::default();
        (settings.gradual, settings.congestion) = (gradual, congestion);
        world.fields = vec![Some(Field::new(&world.grid, None, settings).unwrap()); count];
        // After the header come the size and the costs. In postcard's numbers, they become 4096 × 4096 in 65,536 runs.
        let mut bytes = world.snapshot().unwrap();
        let grid = [vec![0x80, 32, 0x80, 32, 0x80, 0x80, 8], [cost, 255].repeat(1 << 16)].concat();
        bytes.splice(18..22, grid);
        seal(&mut bytes);
        let refusal = Snapshot::open(&bytes).err().map(|error| error.kind());
        assert_eq!(refusal, (!fits).then_some(ErrorKind::Limit), "{count} fields");
    }
}

#[test]
fn a_restore_on_an_unchanged_map_floods_nothing_and_an_agent_takes_at_most_100_bytes() {
    let grid = Grid::generate(200, 200, MapKind::Scatter { density: 0.1, size: 4 }, 1).unwrap();
    let mut world = CrowdWorld::new(grid, CrowdOptions::default()).unwrap();
    for gradual in [false, true] {
        let mut settings = FieldSettings::default();
        (settings.gradual, settings.nearest) = (gradual, true);
        let field = Field::new(&world.grid, Some(&[Cell::new(9, 9)]), settings).unwrap();
        world.agents.spawn(&world.grid, (gradual.into(), &field), 1000, AgentOptions::default()).unwrap();
        world.fields.push(Some(field));
    }
    world.agents.set_solid(true);
    world.step(0.1).unwrap();
    let revisions = |world: &CrowdWorld| Vec::from_iter(world.fields.iter().flatten().map(Field::revision));
    let (saved, before) = (world.snapshot().unwrap(), revisions(&world));
    world.step(0.1).unwrap();
    world.restore(&saved).unwrap();
    assert_eq!((revisions(&world), world.snapshot().unwrap()), (before, saved.clone()));
    assert!(saved.len() <= 100 * 2000, "{}", saved.len());
}

#[test]
fn handles_are_rewound_in_place_and_a_field_that_came_since_is_left_alone() {
    let grid = SharedGrid::new(Grid::new(12, 12).unwrap());
    let [first, second] =
        [0, 11].map(|x| FlowField::new(&grid, Some(&[Cell::new(x, 0)]), FieldOptions::default()).unwrap());
    let mut crowd = Crowd::new(&grid, CrowdOptions::default()).unwrap();
    let ids = Vec::from_iter(crowd.spawn(&first, 20, AgentOptions::default()).unwrap());
    let saved = crowd.snapshot();
    crowd.change(&ids, Change { field: Some(&second), ..Change::default() }).unwrap();
    first.set_goals(&[Cell::new(5, 5)]).unwrap();
    grid.set(Cell::new(1, 0), WALL).unwrap();
    crowd.step(1.0).unwrap();
    crowd.restore(&saved).unwrap();
    assert_eq!((crowd.group_of(&first), crowd.group_of(&second)), (Some(0), None));
    assert_eq!([&first, &second].map(|field| field.cost_at(Cell::new(2, 0)).unwrap()), [2.0, 9.0]);
    assert_eq!(Crowd::from_snapshot(&saved).unwrap().snapshot(), saved);
}
