//! A program written against version 0.1.0. It must keep compiling, with its literals and exhaustive matches.

use motionlab_elastic::*;
use std::fmt::Debug;

fn length_of<V: Space>(band: &Band<V>, pose: V::Pose, obstacle: &V::Obstacle) -> Result<f64> {
    let mut copy = band.clone();
    let id: u32 = copy.add_obstacle(obstacle)?;
    copy.move_obstacle(id, pose)?;
    copy.remove_obstacle(id)?;
    copy.reset();
    Ok(copy.length())
}

#[test]
fn a_released_program_of_bands_runs() -> Result<()> {
    let settings = BandSettings {
        num_particles: 30,
        stiffness: 0.15,
        damping: 0.82,
        repulsion_radius: None,
        repulsion_strength: 4000.0,
        clearance: 0.0,
        bounds: Some(Bounds { min: DVec2::splat(-20.0), max: DVec2::splat(20.0) }),
    };
    let rock = Obstacle2::Circle(Circle { center: DVec2::new(5.0, 0.0), radius: 1.0 });
    match &rock {
        Obstacle2::Circle(_) | Obstacle2::Polygon(_) | Obstacle2::Wall { points: _, thickness: _ } => {}
    }
    let mut band: Band2 = Band::new(DVec2::ZERO, DVec2::X * 10.0, std::slice::from_ref(&rock), settings)?;
    let shared: &Band2 = &band;
    assert_eq!(
        (shared.settings(), shared.start(), shared.target()),
        (settings, DVec2::ZERO, DVec2::X * 10.0)
    );
    assert!(length_of(shared, Pose2 { translation: DVec2::Y, rotation: 1.0 }, &rock)? > 10.2);
    band.configure(settings)?;
    band.update(None, None, None)?;
    band.shift_obstacles([(0, DVec2::ZERO)]);
    assert!(band.status().has_path() && band.step(1).has_path());
    match band.settle() {
        Status::Settled => {}
        Status::Settling | Status::NoPath | Status::StartBlocked | Status::TargetBlocked => panic!(),
    }
    let path: &[DVec2] = band.path();
    let count = path.len();
    let (point, tangent): (Option<DVec2>, Option<DVec2>) = (band.point_at(0.5)?, band.tangent_at(0.5)?);
    assert!(point.is_some() && tangent.is_some() && band.repulsion_radius() > 0.0);
    assert_eq!(band.forces().map(|Forces { spring, repulsion }| spring + repulsion).len(), count);
    let Cut { segment, from, to } = band.cuts(&[DVec2::ZERO, DVec2::X * 10.0], 0.0)?[0];
    assert!(segment == 0 && from.x < to.x);

    let ball = Obstacle3::Sphere { center: DVec3::Y * 9.0, radius: 1.0 };
    match &ball {
        Obstacle3::Sphere { center: _, radius: _ }
        | Obstacle3::Box(_)
        | Obstacle3::Mesh { vertices: _, triangles: _ } => {}
    }
    let rail = Band3::new(DVec3::ZERO, DVec3::X, &[], BandSettings::default())?;
    let length = length_of(&rail, Pose3 { translation: DVec3::Z, rotation: DQuat::IDENTITY }, &ball)?;
    assert!((length - 1.0).abs() < 1e-12);
    assert_eq!((MAX_OBSTACLES, MAX_PIECES, MAX_PARTICLES), (10_000, 200_000, 10_000));
    assert_eq!((MAX_COORDINATE, MAX_SETTLING_STEPS), (1e12, 600));
    Ok(())
}

#[test]
fn a_released_program_of_chains_runs() -> Result<()> {
    let settings = ChainSettings {
        num_particles: 3,
        stiffness: 0.15,
        damping: 0.82,
        repulsion_radius: 100.0,
        repulsion_strength: 4000.0,
        force_from: ForceFrom::Surface,
    };
    let mut chain = Chain::new(settings)?;
    chain.configure(settings)?;
    match chain.settings().force_from {
        ForceFrom::Center => panic!(),
        ForceFrom::Surface => {}
    }
    chain.set_scene(DVec2::ZERO, DVec2::X * 2.0, &[])?;
    chain.straighten();
    chain.step();
    assert_eq!(chain.particles()[1], Particle { position: DVec2::X, velocity: DVec2::ZERO });
    let error: Error = chain.set_particle(3, Particle::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidArgument);
    Ok(())
}

#[test]
fn the_cores_are_plain_data() {
    fn is_plain<T: Send + Sync + Clone + Debug>() {}
    is_plain::<Band2>();
    is_plain::<Band3>();
    is_plain::<Chain>();
    is_plain::<Traveller<DVec3>>();
}
