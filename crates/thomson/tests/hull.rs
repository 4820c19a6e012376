//! Hull edges against brute force, Euler's formula and known solids.

use glam::DVec3;
use motionlab_base::{ErrorKind, Random};
use motionlab_thomson::{MAX_CHARGES, Options, fibonacci, hull_edges, platonic, solve};
use proptest::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::TAU;

fn edge_set(points: &[DVec3]) -> BTreeSet<[u32; 2]> {
    let edges = hull_edges(points).unwrap();
    let set: BTreeSet<_> = edges.iter().copied().collect();
    assert_eq!(set.len(), edges.len());
    assert!(set.iter().all(|&[i, j]| i < j && (j as usize) < points.len()));
    set
}

/// Every hull edge of unit points in general position, with the angle at which the circumcircles of its
/// two faces cross. A face is a triple with all the other points on one side.
fn brute_force(points: &[DVec3]) -> BTreeMap<[u32; 2], f64> {
    let mut tangents: BTreeMap<[u32; 2], Vec<DVec3>> = BTreeMap::new();
    for k in 0..points.len() {
        for (i, j) in (0..k).flat_map(|j| (0..j).map(move |i| (i, j))) {
            let normal = (points[j] - points[i]).cross(points[k] - points[i]);
            for outward in [normal, -normal] {
                let mut others = (0..points.len()).filter(|m| ![i, j, k].contains(m));
                if others.all(|m| outward.dot(points[m] - points[i]) < 0.0) {
                    for (a, b) in [(i, j), (i, k), (j, k)] {
                        tangents.entry([a as u32, b as u32]).or_default().push(outward.cross(points[a]));
                    }
                }
            }
        }
    }
    let angle = |pair: &[DVec3]| libm::atan2(pair[0].cross(pair[1]).length(), pair[0].dot(pair[1]));
    tangents.into_iter().map(|(edge, pair)| (edge, angle(&pair))).collect()
}

/// Turns points off the axes, so that flat faces are flat only up to rounding.
fn tilted(points: &[DVec3], random: &mut Random) -> Vec<DVec3> {
    let w = random.direction();
    let u = w.cross(random.direction()).normalize();
    points.iter().map(|point| u * point.x + w.cross(u) * point.y + w * point.z).collect()
}

fn ring(n: usize, height: f64) -> Vec<DVec3> {
    let angles = (0..n).map(|i| TAU * i as f64 / n as f64);
    angles.map(|angle| DVec3::new(libm::cos(angle), libm::sin(angle), height)).collect()
}

#[test]
fn random_points_match_brute_force() {
    let mut random = Random::new(1);
    for n in 4..=90 {
        // Over the whole sphere, in one hemisphere, and in a small cap.
        for lift in [0.0, 1.0, 100.0] {
            let points: Vec<_> = (0..n).map(|_| (random.direction() + lift * DVec3::Z).normalize()).collect();
            let oracle = brute_force(&points);
            assert_eq!(oracle.len(), 3 * n - 6);
            let bent = oracle.into_iter().filter(|&(_, angle)| angle >= libm::atan(0.02));
            let scaled: Vec<_> = points.iter().map(|&point| point * random.between(0.1, 9.0)).collect();
            assert_eq!(edge_set(&scaled), bent.map(|(edge, _)| edge).collect(), "{n} points, lift {lift}");
        }
    }
}

#[test]
fn solids_have_no_diagonals_however_they_are_turned_or_trembling() {
    let mut random = Random::new(2);
    for (n, edges) in [(4, 6), (6, 12), (8, 12), (12, 30), (20, 30)] {
        let solid = platonic(n).unwrap();
        let expected = edge_set(&solid);
        assert_eq!(expected.len(), edges);
        for tremble in [0.0, 1e-12, 1e-8, 1e-3] {
            for _ in 0..50 {
                let shaken: Vec<_> = solid.iter().map(|&point| point + tremble * random.in_ball()).collect();
                assert_eq!(edge_set(&tilted(&shaken, &mut random)), expected);
            }
        }
    }
}

#[test]
fn minima_obey_eulers_formula() {
    // Each square face has one edge fewer than two triangles. 24 charges form a snub cube.
    for (n, squares) in [(8, 2), (24, 6), (32, 0), (72, 0)] {
        let points = solve(n, Options::default()).unwrap().points;
        assert_eq!(edge_set(&points).len(), 3 * n - 6 - squares);
    }
}

#[test]
fn the_largest_spiral_is_nearly_all_triangles() {
    let triangulated = 3 * MAX_CHARGES - 6;
    assert!((triangulated - 60..=triangulated).contains(&edge_set(&fibonacci(MAX_CHARGES)).len()));
}

#[test]
fn points_in_one_plane_give_a_polygon() {
    let mut random = Random::new(3);
    for n in [3, 4, 5, 17, 300] {
        let sides: BTreeSet<_> = (1..n).map(|i| [i - 1, i]).chain([[0, n - 1]]).collect();
        for height in [0.0, 0.7, 50.0] {
            let flat = ring(n as usize, height);
            assert_eq!(edge_set(&flat), sides);
            assert_eq!(edge_set(&tilted(&flat, &mut random)), sides);
        }
    }
}

#[test]
fn a_prism_has_three_edges_for_each_side() {
    let prism = [ring(40, 0.5), ring(40, -0.5)].concat();
    assert_eq!(edge_set(&tilted(&prism, &mut Random::new(4))).len(), 120);
}

#[test]
fn zeros_and_duplicates_get_no_edges() {
    assert!(edge_set(&[]).is_empty());
    assert!(edge_set(&[DVec3::X]).is_empty());
    assert!(edge_set(&[DVec3::X; 5]).is_empty());
    assert_eq!(hull_edges(&[DVec3::X, DVec3::NEG_X]).unwrap(), [[0, 1]]);
    let points = [DVec3::ZERO, DVec3::X * f64::MAX, DVec3::X, DVec3::Y * 5e-324, DVec3::Z];
    assert_eq!(edge_set(&points), [[1, 3], [1, 4], [3, 4]].into());
}

#[test]
fn bad_points_and_too_many_are_refused() {
    for bad in [f64::NAN, f64::INFINITY] {
        let error = hull_edges(&[DVec3::X, DVec3::new(0.0, bad, 1.0)]).unwrap_err();
        assert!(error.kind() == ErrorKind::InvalidArgument && error.name() == "points[1].y");
    }
    assert!(matches!(hull_edges(&vec![DVec3::X; MAX_CHARGES + 1]), Err(e) if e.kind() == ErrorKind::Limit));
}

proptest! {
    /// Lattice directions are full of ties: repeats, opposites, and many points on one circle.
    #[test]
    fn lattice_directions_give_a_planar_graph(
        cells in prop::collection::vec([-2..=2, -2..=2, -2..=2], 0..60),
        seed: u64,
    ) {
        let points: Vec<_> = cells.iter().map(|cell: &[i32; 3]| DVec3::from_array(cell.map(f64::from))).collect();
        let edges = edge_set(&points);
        let used = edges.iter().flatten().collect::<BTreeSet<_>>().len();
        prop_assert!(used < 3 || (used..=3 * used - 6).contains(&edges.len()));
        prop_assert_eq!(edge_set(&tilted(&points, &mut Random::new(seed))), edges);
    }
}
