//! Fields that are gradual, have a radius, or move their goals to the nearest open cell.

use crate::oracle::{config, random_cell, random_grid};
use motionlab_base::Random;
use motionlab_flow::{
    AgentOptions, Agents, Cell, CrowdOptions, DVec2, Field, FieldSettings, Grid, Neighbors,
};
use motionlab_grid::{AnyAngleOptions, MapKind, PathStatus, WALL};
use proptest::prelude::*;

fn settings(change: impl FnOnce(&mut FieldSettings)) -> FieldSettings {
    let mut settings = FieldSettings::default();
    change(&mut settings);
    settings
}

fn answers(field: &Field) -> (Vec<f64>, Vec<f32>) {
    let cells = field.size()[0] * field.size()[1];
    let (mut costs, mut directions) = (vec![0.0; cells], vec![0.0; 2 * cells]);
    field.integration(&mut costs).unwrap();
    field.directions(&mut directions).unwrap();
    (costs, directions)
}

fn cells(grid: &Grid) -> impl Iterator<Item = Cell> + use<> {
    let width = grid.width() as i32;
    (0..grid.costs().len() as i32).map(move |i| Cell::new(i % width, i / width))
}

/// One step of an empty crowd, which takes a gradual field's wave further.
fn tick(grid: &Grid, field: &mut Field) {
    Agents::new(grid, CrowdOptions::default()).unwrap().step(grid, [field], 1.0 / 60.0).unwrap();
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn after_any_edits_a_finished_field_equals_a_new_one(seed: u64) {
        let random = &mut Random::new(seed);
        let (mut grid, palette) = random_grid(random);
        let mut chosen = settings(|settings| {
            settings.neighbors = [Neighbors::Four, Neighbors::Eight][random.below(2)];
            [settings.smooth, settings.nearest, settings.gradual] = [(); 3].map(|()| random.below(2) == 0);
            (settings.radius, settings.unit_size) = [(0.0, 1), (0.0, 2), (0.3, 1), (0.9, 1), (1.3, 1)][random.below(5)];
        });
        let mut goals = (random.below(4) > 0).then(|| vec![random_cell(&grid, random)]);
        let mut field = Field::new(&grid, goals.as_deref(), chosen).unwrap();
        chosen.gradual = false;
        for _ in 0..8 {
            for _ in 0..[0, 1, 3, 300][random.below(4)] {
                let cost = if random.below(12) == 0 { 0 } else { palette[random.below(palette.len())] };
                grid.set(random_cell(&grid, random), cost).unwrap();
            }
            if random.below(4) == 0 {
                let new = goals.insert((0..random.below(4)).map(|_| random_cell(&grid, random)).collect());
                field.set_goals(&grid, new).unwrap();
            }
            if random.below(2) == 0 { tick(&grid, &mut field) } else { field.update(&grid).unwrap() }
            prop_assert!(field.is_finished());
            prop_assert!(answers(&field) == answers(&Field::new(&grid, goals.as_deref(), chosen).unwrap()));
        }
    }

    #[test]
    fn a_field_with_a_radius_leads_only_where_the_body_can_go(seed: u64) {
        let random = &mut Random::new(seed);
        let kind = MapKind::Scatter { density: random.between(0.02, 0.1), size: 1 + random.below(2) };
        let (grid, radius) = (Grid::generate(20, 16, kind, seed).unwrap(), random.between(0.5, 1.6));
        let fits = |cell: &Cell| grid.is_clear(cell.centre(), cell.centre(), radius).unwrap();
        let fitting: Vec<_> = cells(&grid).filter(fits).collect();
        let Some(&goal) = fitting.get(random.below(fitting.len())) else { return Ok(()) };
        let field = Field::new(&grid, Some(&[goal]), settings(|settings| settings.radius = radius)).unwrap();
        for &start in fitting.iter().step_by(7) {
            let reaches = |radius| {
                let path = grid.find_any_angle_path(start.centre(), goal.centre(), AnyAngleOptions::default().radius(radius));
                path.unwrap().status == PathStatus::Found
            };
            let leads = field.cost_at(start).unwrap().is_finite();
            prop_assert!(if leads { reaches(radius) } else { !reaches(radius + 0.75) }, "{start:?} at radius {radius}");
        }
    }
}

#[test]
fn a_door_passes_every_radius_up_to_half_its_width() {
    for width in 1..8 {
        let mut grid = Grid::new(30, 20).unwrap();
        grid.fill(Cell::new(15, 0), Cell::new(15, 19), WALL);
        grid.fill(Cell::new(15, 6), Cell::new(15, 5 + width), 1);
        for (extra, passes) in [(-0.3, true), (0.0, true), (0.01, false)] {
            let wide = settings(|settings| settings.radius = f64::from(width) / 2.0 + extra);
            let field = Field::new(&grid, Some(&[Cell::new(23, 10)]), wide).unwrap();
            assert_eq!(field.cost_at(Cell::new(6, 10)).unwrap().is_finite(), passes, "{width} {extra}");
        }
    }
}

#[test]
fn a_goal_moves_to_the_nearest_cell_that_serves_and_back() {
    let mut grid = Grid::parse(".......\n....###\n....###").unwrap();
    let mut field =
        Field::new(&grid, Some(&[Cell::new(6, 2)]), settings(|settings| settings.nearest = true)).unwrap();
    assert_eq!(field.cost_at(Cell::new(6, 0)), Ok(0.0));
    grid.fill(Cell::new(6, 1), Cell::new(6, 2), 1);
    field.update(&grid).unwrap();
    assert_eq!(field.cost_at(Cell::new(6, 0)), Ok(2.0));
}

#[test]
fn any_number_of_buried_goals_move_to_within_half_a_cell_of_the_nearest_distance() {
    let mut random = Random::new(1);
    for round in 0..60 {
        let (width, height) = (1 + random.below(60), 1 + random.below(60));
        let mut grid = Grid::from_costs(width, height, vec![WALL; width * height]).unwrap();
        let mut cell = || Cell::new(random.below(width) as i32, random.below(height) as i32);
        let open = Vec::from_iter((0..1 + round % 7).map(|_| cell()));
        open.iter().for_each(|&cell| grid.set(cell, 1).unwrap());
        let goal = cell();
        let field = Field::new(&grid, Some(&vec![goal; 1 << (round % 13)]), settings(|it| it.nearest = true))
            .unwrap();
        let distance = |cell: &Cell| cell.centre().distance(goal.centre());
        let least = open.iter().map(distance).fold(f64::MAX, f64::min);
        let chosen = open.iter().find(|&&cell| field.cost_at(cell) == Ok(0.0)).unwrap();
        assert!(distance(chosen) <= least + 0.5, "round {round}");
    }
    // A search of the whole map from each of these goals would take minutes.
    let grid = Grid::from_costs(400, 400, vec![0; 400 * 400]).unwrap();
    let field = Field::new(&grid, None, settings(|it| (it.nearest, it.unit_size) = (true, 400))).unwrap();
    assert_eq!(field.cost_at(Cell::new(0, 0)), Ok(0.0));
}

#[test]
fn a_gradual_field_is_right_near_its_goal_at_once_and_everywhere_in_the_end() {
    for smooth in [false, true] {
        let mut grid = Grid::generate(300, 300, MapKind::Scatter { density: 0.1, size: 4 }, 1).unwrap();
        grid.fill(Cell::new(0, 150), Cell::new(299, 150), 1);
        let new = |grid: &Grid, x, gradual| {
            let chosen = settings(|settings| (settings.smooth, settings.gradual) = (smooth, gradual));
            Field::new(grid, Some(&[Cell::new(x, 150)]), chosen).unwrap()
        };
        let (mut field, far) = (new(&grid, 10, true), Cell::new(60, 150));
        field.set_goals(&grid, &[Cell::new(200, 150)]).unwrap();
        let right = new(&grid, 200, false);
        for cell in cells(&grid).filter(|&cell| right.cost_at(cell).unwrap() < 15.0) {
            assert_eq!(
                (field.cost_at(cell), field.direction_at(cell)),
                (right.cost_at(cell), right.direction_at(cell))
            );
        }
        assert!(field.direction_at(far).unwrap().x < 0.0 && !field.is_finished());

        // A goal that moves in every step, among walls that come and go, does not hold the far wave up.
        for x in 200..290 {
            field.set_goals(&grid, &[Cell::new(x, 150)]).unwrap();
            grid.set(Cell::new(x - 50, 100), WALL).unwrap();
            tick(&grid, &mut field);
        }
        assert!(field.direction_at(far).unwrap().x > 0.0);
        (0..100).for_each(|_| tick(&grid, &mut field));
        assert!(field.is_finished() && answers(&field) == answers(&new(&grid, 289, false)));
    }
}

#[test]
fn congestion_raises_costs_where_a_crowd_stands_and_fades_when_it_has_gone() {
    let grid = Grid::new(30, 30).unwrap();
    let mut field =
        Field::new(&grid, Some(&[Cell::new(29, 15)]), settings(|settings| settings.congestion = true))
            .unwrap();
    let (before, mut crowd) = (answers(&field), Agents::new(&grid, CrowdOptions::default()).unwrap());
    let block: Vec<_> =
        (0..100).map(|i| DVec2::new(f64::from(i % 10), f64::from(i / 10)) / 2.0 + 13.0).collect();
    let ids = crowd.spawn_at(&grid, 0, &block, AgentOptions { speed: Some(0.0), radius: None }).unwrap();
    (0..20).for_each(|_| _ = crowd.step(&grid, [&mut field], 1.1).unwrap());
    assert!(field.cost_at(Cell::new(15, 15)).unwrap() > 24.0 && field.cost_at(Cell::new(25, 15)) == Ok(4.0));
    crowd.remove(&Vec::from_iter(ids));
    (0..40).for_each(|_| _ = crowd.step(&grid, [&mut field], 1.1).unwrap());
    assert!(answers(&field) == before);
}
