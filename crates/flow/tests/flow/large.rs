//! Crowds that are large enough to be cut into parts, and to be shared among threads.

use motionlab_base::Random;
use motionlab_flow::{
    AgentOptions, Agents, Cell, CrowdOptions, DVec2, Edit, Field, FieldOptions, Grid, OnArrive,
};
use motionlab_grid::MapKind;
use std::collections::BTreeMap;

const FRAME: f64 = 1.0 / 60.0;

/// A hash of everything about some crowds after a few steps, in which a wall is built and a goal moves.
fn hash_of_runs() -> u32 {
    let mut hash = 0u32;
    // On the larger map the table of bins wraps.
    let scenes = [
        (OnArrive::Respawn, 200, 0.25, true),
        (OnArrive::Leave, 420, 0.1, true),
        (OnArrive::Gather, 150, 0.25, true),
        (OnArrive::Leave, 150, 0.25, false),
    ];
    for (on_arrive, side, radius, separation) in scenes {
        let mut grid = Grid::generate(side, side, MapKind::Scatter { density: 0.1, size: 2 }, 1).unwrap();
        let goals = |x: i32| Vec::from_iter((0..side as i32).map(|y| Cell::new(x, y)));
        let mut fields = [(20, false), (130, true)].map(|(x, smooth)| {
            Field::new(&grid, Some(&goals(x)), FieldOptions { smooth, ..FieldOptions::default() }).unwrap()
        });
        let options = CrowdOptions { on_arrive, separation, ..CrowdOptions::default() };
        let mut crowd = Agents::new(&grid, options).unwrap();
        crowd.spawn(&grid, (0, &fields[0]), 20_001, AgentOptions::default()).unwrap();
        crowd
            .spawn(&grid, (1, &fields[1]), 15_000, AgentOptions { radius: Some(radius), speed: Some(2.0) })
            .unwrap();
        crowd.change(&grid, &Vec::from_iter((0..30_000).step_by(7)), &[Edit::Team(3)]).unwrap();
        for step in 0..12 {
            if step == 6 {
                grid.fill(Cell::new(60, 10), Cell::new(62, 90), 255);
                fields[0].set_goals(&grid, &goals(40)).unwrap();
            }
            crowd.step(&grid, &mut fields, FRAME).unwrap();
        }
        let arrivals = crowd.take_arrivals();
        assert!(arrivals.len() > 100 && crowd.count() > 1 << 15);
        let floats = [crowd.position_columns(), crowd.velocity_columns()].concat().concat();
        let words = floats.into_iter().map(f32::to_bits).chain(crowd.ids().iter().copied()).chain(arrivals);
        hash = words
            .chain(crowd.each_team().map(u32::from))
            .fold(hash, |hash, word| hash.wrapping_mul(31).wrapping_add(word));
    }
    hash
}

#[test]
fn any_number_of_threads_gives_the_same_bits() {
    // This is what a build without the feature gives.
    const PINNED: u32 = 1_270_522_545;
    assert_eq!(hash_of_runs(), PINNED);
    #[cfg(feature = "parallel")]
    for threads in [1, 2, 3, 8] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_eq!(pool.install(hash_of_runs), PINNED, "{threads} threads");
    }
}

#[cfg(feature = "parallel")]
#[test]
fn solid_bodies_under_orders_have_the_same_bits_on_any_number_of_threads() {
    let run = || {
        let grid = Grid::generate(80, 80, MapKind::Scatter { density: 0.1, size: 2 }, 1).unwrap();
        let mut world = motionlab_flow::CrowdWorld::new(grid, CrowdOptions::default()).unwrap();
        let (grid, crowd) = (&world.grid, &mut world.agents);
        crowd.set_solid(true);
        crowd.spawn(grid, None, 3000, AgentOptions::default()).unwrap();
        crowd.move_to(grid, &Vec::from_iter(0..1200), DVec2::splat(10.0)).unwrap();
        crowd.move_to(grid, &Vec::from_iter(1200..2400), DVec2::splat(70.0)).unwrap();
        crowd.change(grid, &Vec::from_iter(2400..2700), &[Edit::Hold(true)]).unwrap();
        world.step(0.7).and_then(|_| world.snapshot()).unwrap()
    };
    let [alone, two, five] = [1, 2, 5]
        .map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(run));
    assert!(alone == two && alone == five);
}

/// Agents without a goal feel only the springs, so the first step from rest sends each along the sum of its overlaps.
#[test]
fn every_overlap_in_a_large_crowd_pushes_both_agents_once() {
    let mut random = Random::new(2);
    // A square, a long corridor in each direction, and a corner of a map on which the table of bins wraps.
    for (area, map) in
        [([160, 160], [160, 160]), ([4000, 7], [4000, 7]), ([7, 4000], [7, 4000]), ([150, 150], [2000, 400])]
    {
        let grid = Grid::new(map[0], map[1]).unwrap();
        let mut field = Field::new(&grid, Some(&[]), FieldOptions::default()).unwrap();
        let mut crowd = Agents::new(&grid, CrowdOptions::default()).unwrap();
        let place = |_| area.map(|side| f64::from(random.between(1.0, side as f64 - 1.0) as f32)).into();
        let places: Vec<DVec2> = (0..35_000).map(place).collect();
        crowd.spawn_at(&grid, 0, &places, AgentOptions::default()).unwrap();
        crowd.step(&grid, [&mut field], 1e-3).unwrap();

        let mut cells = BTreeMap::<_, Vec<_>>::new();
        places.iter().for_each(|&at| cells.entry((at.x as i32, at.y as i32)).or_default().push(at));
        for (id, &at) in (0..).zip(&places) {
            let (x, y) = (at.x as i32, at.y as i32);
            let around =
                (x - 1..=x + 1).flat_map(|x| cells.range((x, y - 1)..=(x, y + 1))).flat_map(|(_, all)| all);
            let overlaps: DVec2 = around
                .map(|&other| (at - other).normalize_or_zero() * (0.5 - at.distance(other)).max(0.0))
                .sum();
            // The stiffness is 8 for each radius, and the velocity relaxes at speed / radius toward speed × push.
            let expected = overlaps * (8.0 / 0.25) * 3.0 * (3.0 / 0.25) * 1e-3;
            let velocity = crowd.get(id).unwrap().velocity;
            assert!(velocity.distance(expected) < 1e-4, "{area:?}, agent {id}: {velocity} for {expected}");
        }
    }
}
