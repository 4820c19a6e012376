//! A program written against version 0.1.0, which must keep compiling and running.

use motionlab_spheres::presets::{self, Layout};
use motionlab_spheres::{
    Change, Contact, Container, DVec3, Error, ErrorKind, ForceMethod, MAX_ALL_PAIRS, MAX_KINDS,
    MAX_PENDING_CONTACTS, MAX_SPHERES, Physics, Result, Sphere, Stepper, World, thomson,
};

#[test]
fn a_world_is_made_edited_and_read() -> Result<()> {
    let physics = Physics {
        restitution: 1.0,
        wall_restitution: 1.0,
        drag: 0.0,
        gravity: DVec3::ZERO,
        coupling: vec![],
        forces: ForceMethod::Exact,
        stepper: Stepper::Careful,
    };
    let sphere = Sphere { position: DVec3::ZERO, velocity: DVec3::X, radius: 1.0, mass: 2.0, kind: 0 };
    let mut world = World::new(Container::Box(DVec3::splat(5.0)), physics.clone(), vec![sphere])?;
    world.configure(physics)?;
    world.record_contacts(true);
    let id: u32 = world.add(Sphere::new(DVec3::Y * 3.0, 0.5))?;
    world.change(id, Change { position: None, velocity: None, impulse: None })?;
    world.remove(id)?;
    let simulated: f64 = world.step(5.0)?;
    assert_eq!((simulated, world.take_contacts()), (5.0, vec![Contact { a: 0, b: None, impulse: 4.0 }]));
    let _: f64 = world.potential_energy();

    let shared = &world;
    let _: (usize, bool, Option<Sphere>, u64) =
        (shared.len(), shared.is_empty(), shared.get(0), shared.collisions());
    let _: (f64, DVec3, f64) = (shared.kinetic_energy(), shared.momentum(), shared.max_overlap());
    let _: Vec<(u32, Sphere)> = shared.spheres().collect();
    let _: (f64, DVec3) = (Container::cube(1.0).volume(), shared.container().half_size());
    let _: [usize; 5] = [shared.spheres().len(), MAX_ALL_PAIRS, MAX_KINDS, MAX_PENDING_CONTACTS, MAX_SPHERES];
    let (Container::Box(_) | Container::Sphere(_)) = shared.container();
    let (ForceMethod::Exact | ForceMethod::Fast | ForceMethod::Tree) = shared.physics().forces;
    let (Stepper::Careful | Stepper::Naive) = shared.physics().stepper;
    let error: Error = world.remove(id).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidArgument);
    Ok(())
}

#[test]
fn the_presets_and_the_thomson_search_are_where_they_were() -> Result<()> {
    let (Layout::Random | Layout::Fibonacci | Layout::Platonic | Layout::Best) = Layout::default();
    let _: [World; 3] = [presets::collisions(3, 1)?, presets::attraction(3, 1)?, presets::orbits(3, 1)?];
    let _: World = presets::repulsion(4, 1, Layout::Best)?;

    let options = thomson::Options { seed: 1, starts: Some(2) };
    let thomson::Layout { points, energy } = thomson::solve(4, options)?;
    assert_eq!((thomson::energy(&points), thomson::hull_edges(&points)?.len()), (energy, 6));
    let mut search = thomson::Search::new(4, options)?;
    let _: (bool, f64, usize, &thomson::Layout) =
        (search.advance(), search.progress(), search.starts_done(), search.best());
    let _: (Vec<DVec3>, Option<Vec<DVec3>>) = (thomson::fibonacci(4), thomson::platonic(4));
    let _: [usize; 2] = [thomson::MAX_CHARGES, thomson::MAX_STARTS];
    Ok(())
}

#[test]
fn worlds_and_searches_can_be_copied_and_sent_between_threads() {
    fn plain_data<T: Send + Sync + Clone + std::fmt::Debug>() {}
    plain_data::<World>();
    plain_data::<thomson::Search>();
}
