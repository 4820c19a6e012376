//! Fields against a plain Dijkstra, and repairs against rebuilds.

use crate::oracle::{Oracle, config, random_cell, random_grid};
use motionlab_base::Random;
use motionlab_flow::{Cell, DVec2, FieldOptions, FlowField, Grid, Neighbors, SharedGrid};
use motionlab_grid::{GOAL, MapKind, WALL};
use proptest::prelude::*;

fn field(text: &str, options: FieldOptions) -> FlowField {
    FlowField::new(&SharedGrid::new(Grid::parse(text.replace('/', "\n")).unwrap()), None, options).unwrap()
}

fn costs(field: &FlowField) -> Vec<f64> {
    let mut costs = vec![0.0; field.grid().read().costs().len()];
    field.integration(&mut costs).unwrap();
    costs
}

fn directions(field: &FlowField) -> Vec<f32> {
    let mut directions = vec![0.0; 2 * field.grid().read().costs().len()];
    field.directions(&mut directions).unwrap();
    directions
}

fn check(field: &FlowField, goals: Option<&[Cell]>, options: FieldOptions) {
    let rebuilt = FlowField::new(field.grid(), goals, options).unwrap();
    assert!(costs(field) == costs(&rebuilt), "a repair gave other costs than a rebuild");
    assert!(directions(field) == directions(&rebuilt), "a repair gave other directions than a rebuild");

    let grid = field.grid().read();
    let oracle = Oracle { grid: &grid, neighbors: options.neighbors, unit_size: options.unit_size };
    let marked: Vec<_> = oracle.cells().filter(|&cell| grid.get(cell) == Ok(GOAL)).collect();
    for (cell, expected) in oracle.cells().zip(oracle.costs_to(goals.unwrap_or(&marked))) {
        let (cost, direction) = (field.cost_at(cell).unwrap(), field.direction_at(cell).unwrap());
        assert!(cost == expected || (cost - expected).abs() < 1e-8, "{cell:?}: {cost} for {expected}");
        let Some(next) = field.next_closest_tile(cell).unwrap() else {
            assert!((cost == 0.0 || cost.is_infinite()) && direction == DVec2::ZERO);
            continue;
        };
        assert!((oracle.price(cell, next).unwrap() + field.cost_at(next).unwrap() - cost).abs() < 1e-8);
        let sign = |part: f64| i32::from(part > 0.0) - i32::from(part < 0.0);
        let toward = cell.offset(sign(direction.x), sign(direction.y));
        assert!(Oracle { neighbors: Neighbors::Eight, ..oracle }.price(cell, toward).is_some());
        assert!((direction.length() - 1.0).abs() < 1e-12 && (options.smooth || toward == next));
    }
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn a_repaired_field_is_exact_and_equals_a_rebuilt_one(seed: u64) {
        let random = &mut Random::new(seed);
        let (grid, palette) = random_grid(random);
        let options = FieldOptions {
            neighbors: [Neighbors::Four, Neighbors::Eight, Neighbors::Eight][random.below(3)],
            smooth: random.below(2) == 0,
            unit_size: [1, 1, 1, 2, 3][random.below(5)],
        };
        let mut goals = (random.below(4) > 0).then(|| vec![random_cell(&grid, random)]);
        let grid = SharedGrid::new(grid);
        let field = FlowField::new(&grid, goals.as_deref(), options).unwrap();
        for _ in 0..10 {
            check(&field, goals.as_deref(), options);
            for _ in 0..[1, 1, 1, 3, 10, 400][random.below(6)] {
                let anywhere = random_cell(&grid.read(), random);
                let cell = goals.iter().flatten().copied().find(|_| random.below(20) == 0).unwrap_or(anywhere);
                grid.set(cell, if random.below(12) == 0 { GOAL } else { palette[random.below(palette.len())] }).unwrap();
            }
            if random.below(12) == 0 {
                let new: Vec<_> = (0..random.below(4)).map(|_| random_cell(&grid.read(), random)).collect();
                field.set_goals(&new).unwrap();
                goals = Some(new);
            }
        }
    }
}

#[test]
fn repairs_hold_on_larger_maps() {
    let random = &mut Random::new(2);
    let kinds = [
        MapKind::Rooms { size: 9, door: 1 },
        MapKind::Rough { size: 9, max_cost: 254 },
        MapKind::Maze { corridor: 1, loops: 0.3 },
    ];
    for kind in kinds {
        let grid = SharedGrid::new(Grid::generate(120, 90, kind, 3).unwrap());
        let (goals, options) = ([Cell::new(0, 0)], FieldOptions { smooth: true, ..FieldOptions::default() });
        let field = FlowField::new(&grid, Some(&goals), options).unwrap();
        for round in 0..12 {
            let corner = random_cell(&grid.read(), random);
            grid.fill(corner, corner.offset(round % 4, 1), [WALL, 1, 254][round as usize % 3]);
            check(&field, Some(&goals), options);
        }
    }
}

#[test]
fn the_five_by_five_example_has_the_known_costs() {
    const X: f64 = f64::INFINITY;
    let table = "1 1 255 1 1/1 5 255 5 1/1 1 255 1 1/1 2 2 2 1/1 1 1 1 0";
    let four = [
        [8., 9., X, 5., 4.],
        [7., 11., X, 8., 3.],
        [6., 6., X, 3., 2.],
        [5., 5., 4., 3., 1.],
        [4., 3., 2., 1., 0.],
    ];
    let eight = [
        [7.41, 7.83, X, 4.41, 4.],
        [6.41, 10.83, X, 7.41, 3.],
        [5.41, 5.83, X, 2.41, 2.],
        [4.41, 4.83, 3.83, 2.83, 1.],
        [4., 3., 2., 1., 0.],
    ];
    for (neighbors, expected) in [(Neighbors::Four, four), (Neighbors::Eight, eight)] {
        let field = field(table, FieldOptions { neighbors, ..FieldOptions::default() });
        let rounded: Vec<_> = costs(&field).iter().map(|cost| (cost * 100.0).round() / 100.0).collect();
        assert_eq!(rounded, expected.as_flattened());
    }
}

#[test]
fn each_cell_leads_to_the_nearer_goal() {
    let grid = SharedGrid::new(Grid::from_costs(5, 1, vec![0, 1, 1, 1, 0]).unwrap());
    let field = FlowField::new(&grid, None, FieldOptions::default()).unwrap();
    assert_eq!(costs(&field), [0.0, 1.0, 2.0, 1.0, 0.0]);
    assert_eq!(field.next_closest_tile(Cell::new(1, 0)), Ok(Some(Cell::new(0, 0))));
    assert_eq!(field.next_closest_tile(Cell::new(3, 0)), Ok(Some(Cell::new(4, 0))));
}

#[test]
fn smooth_directions_point_at_a_goal_in_the_open() {
    let options = FieldOptions { smooth: true, ..FieldOptions::default() };
    let field =
        FlowField::new(&SharedGrid::new(Grid::new(201, 201).unwrap()), Some(&[Cell::new(100, 100)]), options)
            .unwrap();
    let cells =
        (0..201 * 201).map(|i| Cell::new(i % 201, i / 201)).filter(|&cell| cell != Cell::new(100, 100));
    let sines: Vec<_> = cells
        .map(|cell| {
            DVec2::new((100 - cell.x).into(), (100 - cell.y).into())
                .normalize()
                .perp_dot(field.direction_at(cell).unwrap())
                .abs()
        })
        .collect();
    let (mean, worst) =
        (sines.iter().sum::<f64>() / sines.len() as f64, sines.iter().copied().fold(0.0, f64::max));
    assert!(mean < 0.02 && worst < 0.1, "{mean} {worst}");
}

#[test]
fn a_smooth_field_leads_on_beyond_the_range_of_its_distances() {
    let mut grid = Grid::from_costs(250, 250, vec![254; 250 * 250]).unwrap();
    for y in (1..250).step_by(2) {
        let gap = y / 2 % 2;
        grid.fill(Cell::new(gap, y), Cell::new(248 + gap, y), WALL);
    }
    let (goals, options) = ([Cell::new(0, 0)], FieldOptions { smooth: true, ..FieldOptions::default() });
    let field = FlowField::new(&SharedGrid::new(grid), Some(&goals), options).unwrap();
    assert!(field.cost_at(Cell::new(0, 248)).unwrap() > 7e6);
    check(&field, Some(&goals), options);
}

#[test]
fn a_refused_call_names_its_argument_and_changes_nothing() {
    let field = field("1,1,0", FieldOptions::default());
    let error = field.set_goals(&[Cell::new(0, 0), Cell::new(3, 0)]).unwrap_err();
    assert!(error.to_string().starts_with("goals[1].x"));
    assert!(field.cost_at(Cell::new(0, -1)).is_err() && field.integration(&mut [0.0; 2]).is_err());
    assert_eq!(costs(&field), [2.0, 1.0, 0.0]);
}
