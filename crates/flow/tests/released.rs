//! A program written against the first release, which must keep compiling and giving these answers.
#![allow(deprecated)]

use motionlab_flow::{
    Agent, AgentOptions, Cell, Change, Crowd, CrowdOptions, DVec2, Error, ErrorKind, FieldOptions, FlowField,
    Grid, MAX_AGENTS, MAX_GROUPS, MAX_RADIUS, MAX_SPEED, MIN_RADIUS, Neighbors, OnArrive, Result, SharedGrid,
};
use std::cell::Ref;
use std::ops::Range;

#[test]
fn handles_share_one_grid() -> Result<()> {
    let grid = SharedGrid::new(Grid::new(3, 1)?);
    let options = FieldOptions { neighbors: Neighbors::Four, smooth: false, unit_size: 1 };
    let field = FlowField::new(&grid.clone(), None, options)?;
    grid.set_costs(&[1, 1, 0])?;
    grid.fill(Cell::new(0, 0), Cell::new(0, 0), 2);
    let before: u64 = field.revision();
    grid.set(Cell::new(1, 0), 5)?;
    let cells: Ref<'_, Grid> = field.grid().read();
    assert_eq!((cells.costs(), field.cost_at(Cell::new(0, 0))?), (&[2, 5, 0][..], 7.0));
    assert!(field.revision() > before);

    field.clone().set_goals(&[Cell::new(0, 0)])?;
    let (mut costs, mut directions, ()) = ([0f64; 3], [0f32; 6], field.update());
    field.integration(&mut costs)?;
    field.directions(&mut directions)?;
    assert_eq!((costs, directions), ([0.0, 5.0, 6.0], [0.0, 0.0, -1.0, 0.0, -1.0, 0.0]));
    assert_eq!(field.next_closest_tile(Cell::new(1, 0))?, Some(Cell::new(0, 0)));
    assert_eq!(field.direction_at(Cell::new(1, 0))?, DVec2::NEG_X);
    let error: Error = field.cost_at(Cell::new(3, 0)).unwrap_err();
    assert_eq!((error.kind(), error.name()), (ErrorKind::InvalidArgument, "x"));
    Ok(())
}

#[test]
fn a_crowd_numbers_its_groups_and_keeps_their_fields() -> Result<()> {
    let grid = SharedGrid::new(Grid::new(20, 3)?);
    let toward = |x| FlowField::new(&grid, Some(&[Cell::new(x, 1)]), FieldOptions::default());
    let (east, west) = (toward(19)?, toward(0)?);
    let options =
        CrowdOptions { radius: 0.25, speed: 3.0, separation: false, on_arrive: OnArrive::Gather, seed: 1 };
    let mut crowd = Crowd::new(&grid, options)?;
    crowd.set_separation(true);
    crowd.set_on_arrive(match options.on_arrive {
        OnArrive::Leave | OnArrive::Gather | OnArrive::Respawn => OnArrive::Leave,
    });
    let ids: Range<u32> = crowd.spawn(&east, 2, AgentOptions { speed: Some(1.0), radius: None })?;
    assert_eq!((ids, crowd.spawn_at(&east, &[[1.5, 1.5]], AgentOptions::default())?), (0..2, 2..3));
    crowd.change(
        &[0],
        Change { field: Some(&west), speed: Some(2.0), position: Some(DVec2::new(9.5, 0.5)) },
    )?;
    crowd.remove(&[1]);
    let Agent { position, velocity, speed, radius } = crowd.get(0).unwrap();
    assert_eq!((position, velocity, speed, radius), (DVec2::new(9.5, 0.5), DVec2::ZERO, 2.0, 0.25));

    let (mut pairs, mut groups) = ([0f32; 4], [0u16; 2]);
    crowd.velocities(&mut pairs)?;
    crowd.positions(&mut pairs)?;
    crowd.groups(&mut groups)?;
    assert_eq!((crowd.ids(), crowd.radii()), (&[0, 2][..], &[0.25f32; 2][..]));
    assert_eq!((pairs, groups, crowd.group_of(&west)), ([9.5, 0.5, 1.5, 1.5], [1, 0], Some(1)));
    assert_eq!(crowd.within(DVec2::ONE, 1.0)?, [2]);
    drop(east);
    assert_eq!(crowd.step(10.0)?, 10.0);
    assert_eq!((crowd.count(), crowd.arrived(), crowd.take_arrivals()), (0usize, 2u64, vec![0u32, 2]));
    assert_eq!(crowd.group_of(&west), None);
    assert_eq!(
        (MAX_AGENTS, MAX_GROUPS, MIN_RADIUS, MAX_RADIUS, MAX_SPEED),
        (2_000_000, 32_768, 0.001, 64.0, 1e4)
    );
    Ok(())
}
