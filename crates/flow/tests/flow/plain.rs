//! Fields and crowds are plain data, which can be copied and sent to other threads.

use motionlab_flow::{AgentOptions, Agents, Cell, CrowdOptions, Field, FieldOptions, Grid, OnArrive};
use std::fmt::Debug;

fn copy<T: Send + Sync + Clone + Debug>(value: &T) -> T {
    value.clone()
}

#[test]
fn a_copy_goes_the_same_way_on_another_thread() {
    let mut grid = Grid::new(30, 30).unwrap();
    let mut field = Field::new(&grid, Some(&[Cell::new(3, 3)]), FieldOptions::default()).unwrap();
    let options = CrowdOptions { on_arrive: OnArrive::Respawn, ..CrowdOptions::default() };
    let mut crowd = Agents::new(&grid, options).unwrap();
    crowd.spawn(&grid, (0, &field), 300, AgentOptions::default()).unwrap();
    crowd.step(&grid, [&mut field], 1.0).unwrap();
    grid.fill(Cell::new(9, 0), Cell::new(9, 20), 255);

    let (its_grid, mut its_field, mut twin) = (grid.clone(), copy(&field), copy(&crowd));
    let other = std::thread::spawn(move || twin.step(&its_grid, [&mut its_field], 5.0).map(|_| twin));
    crowd.step(&grid, [&mut field], 5.0).unwrap();
    assert_eq!(other.join().unwrap().unwrap().position_columns(), crowd.position_columns());
}

#[test]
fn a_missing_field_and_a_grid_of_another_size_are_refused() {
    let (grid, other) = (Grid::new(4, 4).unwrap(), Grid::new(5, 4).unwrap());
    let mut field = Field::new(&grid, Some(&[Cell::new(3, 3)]), FieldOptions::default()).unwrap();
    let mut crowd = Agents::new(&grid, CrowdOptions::default()).unwrap();
    crowd.spawn_at(&grid, 1, &[[0.5, 0.5]], AgentOptions::default()).unwrap();
    let errors = [crowd.step(&grid, [&mut field], 1.0), crowd.step(&other, [None, Some(&mut field)], 1.0)];
    assert_eq!(
        errors.map(|error| error.unwrap_err().to_string()),
        ["fields must hold a field for group 1", "grid must be 4 × 4, not 5 × 4"]
    );
    assert_eq!(field.update(&other).unwrap_err().name(), "grid");
}
