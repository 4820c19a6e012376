//! The bands against answers found in other ways: recorded shortest lengths, geometry and brute force.

mod arguments;
mod letting_go;
mod moving;
mod oracle;
mod plane;
mod queries;
mod scale;
mod scenes;
mod snapshots;
mod traveller;
mod volume;

use motionlab_elastic::{BandSettings, DVec2, Obstacle2};

fn p(x: f64, y: f64) -> DVec2 {
    DVec2::new(x, y)
}

fn circle(x: f64, y: f64, radius: f64) -> Obstacle2 {
    Obstacle2::circle(p(x, y), radius)
}

fn polygon(corners: &[[f64; 2]]) -> Obstacle2 {
    Obstacle2::Polygon(corners.iter().map(|&corner| corner.into()).collect())
}

fn wall(points: &[[f64; 2]]) -> Obstacle2 {
    Obstacle2::Wall { points: points.iter().map(|&point| point.into()).collect(), thickness: 0.0 }
}

fn taut<V>() -> BandSettings<V> {
    BandSettings { repulsion_strength: 0.0, ..Default::default() }
}

#[track_caller]
fn assert_nearly_shortest(length: f64, shortest: f64) {
    assert!(
        (1.0 - 1e-9..=1.01).contains(&(length / shortest)),
        "{length} for a shortest length of {shortest}"
    );
}
