//! The Thomson search against published energies, and the promises of its interface.

use glam::DVec3;
use motionlab_base::ErrorKind;
use motionlab_thomson::{
    Layout, MAX_CHARGES, MAX_STARTS, Options, Search, energy, fibonacci, platonic, solve,
};

fn best_known(n: usize) -> f64 {
    let mut rows = include_str!("../../../data/thomson.csv").lines().filter_map(|line| line.split_once(','));
    rows.find(|row| row.0.parse() == Ok(n)).unwrap().1.parse().unwrap()
}

fn excess(layout: &Layout) -> f64 {
    layout.energy / best_known(layout.points.len()) - 1.0
}

fn with_starts(seed: u64, starts: usize) -> Options {
    Options { seed, starts: Some(starts) }
}

fn assert_consistent(layout: &Layout, n: usize) {
    assert_eq!(layout.points.len(), n);
    assert!(layout.points.iter().all(|point| (point.length() - 1.0).abs() < 1e-14));
    assert_eq!(layout.energy.to_bits(), energy(&layout.points).to_bits());
}

/// The best so far never rises, so a search that has reached the energy need not run to its end.
fn reaches_best_known(n: usize, seed: u64) -> bool {
    let mut search = Search::new(n, Options { seed, starts: None }).unwrap();
    while !search.advance() && excess(search.best()) > 1e-9 {}
    assert_consistent(search.best(), n);
    excess(search.best()).abs() <= 1e-9
}

#[test]
fn every_best_known_energy_up_to_120_is_reached() {
    for n in 2..=120 {
        for seed in 0..3 {
            assert!(reaches_best_known(n, seed), "{n} charges, seed {seed}");
        }
    }
}

#[test]
fn a_whole_default_search_ends_on_the_best_known_energy() {
    for n in (2..=40).chain([78, 115, 120]) {
        let layout = solve(n, Options::default()).unwrap();
        assert_consistent(&layout, n);
        assert!(excess(&layout).abs() <= 1e-9, "{n} charges");
    }
}

#[test]
fn hundreds_of_charges_come_close() {
    for n in [250, 400] {
        assert!(excess(&solve(n, with_starts(0, 40)).unwrap()) < 5e-5, "{n} charges");
    }
}

/// These are lattices: regular, irregular, and with one vacancy.
#[test]
fn hundreds_of_charges_reach_their_records() {
    for n in [272, 392, 225, 295, 215, 355] {
        assert!(reaches_best_known(n, 1), "{n} charges");
    }
}

#[test]
fn the_longest_search_passes_through_every_phase() {
    let mut search = Search::new(121, with_starts(1, MAX_STARTS)).unwrap();
    while search.starts_done() < 1000 {
        assert!(!search.advance());
    }
    assert!(excess(search.best()).abs() <= 1e-9);
}

#[test]
fn small_cases_match_their_closed_forms() {
    let (root2, root3) = (2.0_f64.sqrt(), 3.0_f64.sqrt());
    let exact = [0.0, 0.5, root3, 1.5 * root2 * root3, 0.5 + root3 + 3.0 * root2, 1.5 + 6.0 * root2];
    for (n, exact) in (1..).zip(exact) {
        assert!((solve(n, Options::default()).unwrap().energy - exact).abs() < 1e-13, "{n} charges");
    }
}

#[test]
fn even_one_start_ends_with_the_forces_in_balance() {
    for n in (1..40).chain([97, 200]) {
        let points = solve(n, with_starts(n as u64, 1)).unwrap().points;
        for &a in &points {
            let others = points.iter().filter(|&&b| b != a);
            let force: DVec3 = others.map(|&b| (a - b).normalize() / a.distance_squared(b)).sum();
            assert!(force.cross(a).length() < 1e-6, "{n} charges");
        }
    }
}

#[test]
fn a_sliced_search_is_always_valid_and_ends_as_solve_does() {
    for (n, starts) in [(1, 3), (2, 1), (47, 60), (130, 25), (520, 2)] {
        let mut search = Search::new(n, with_starts(9, starts)).unwrap();
        assert_eq!((search.progress(), search.starts_done()), (0.0, 0));
        assert_consistent(search.best(), n);
        let mut finished = false;
        while !finished {
            let (progress, best) = (search.progress(), search.best().clone());
            finished = search.advance();
            assert!(search.progress() >= progress && search.best().energy <= best.energy);
            assert_eq!(search.progress() >= 1.0, finished);
            if *search.best() != best {
                assert_consistent(search.best(), n);
            }
        }
        assert!(search.advance());
        assert_eq!((search.progress(), search.starts_done()), (1.0, starts));
        assert_eq!(*search.best(), solve(n, with_starts(9, starts)).unwrap());
    }
}

#[test]
fn the_most_charges_take_one_evaluation_a_slice() {
    let mut search = Search::new(MAX_CHARGES, Options::default()).unwrap();
    for _ in 0..5 {
        assert!(!search.advance());
    }
    assert!(search.progress() > 0.0 && search.progress() < 0.01);
}

/// The same numbers come out of the WebAssembly build.
#[test]
fn a_seed_gives_the_same_bits_everywhere() {
    let bits = |n, seed| solve(n, with_starts(seed, 30)).unwrap().energy.to_bits();
    assert_eq!([bits(61, 1), bits(212, 2)], [0x4098_f7c4_6f22_bc2c, 0x40d4_4803_65c2_ac0b]);
    assert_ne!(solve(20, with_starts(1, 5)).unwrap().points, solve(20, with_starts(2, 5)).unwrap().points);
}

/// The hash is that of a build without the `parallel` feature. More threads also cut the work into other slices.
#[test]
fn a_search_has_the_same_bits_on_any_number_of_threads() {
    let hash = || {
        let points = [(13, 40), (151, 90), (230, 40)]
            .map(|(n, starts)| solve(n, with_starts(4, starts)).unwrap().points);
        let values = points.iter().flatten().flat_map(DVec3::to_array);
        values.fold(0_u64, |hash, value| {
            (hash.rotate_left(5) ^ value.to_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        })
    };
    for &threads in if cfg!(feature = "parallel") { &[1, 2, 3, 8][..] } else { &[1] } {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_eq!(pool.install(hash), 8799928904498785198, "{threads} threads");
    }
}

#[test]
fn refusals_name_the_argument() {
    let message = |n, starts| Search::new(n, Options { seed: 0, starts }).unwrap_err().to_string();
    assert_eq!(message(0, None), "n must be at least 1, not 0");
    assert_eq!(message(usize::MAX, None), "n must be at most 2000");
    assert_eq!(message(5, Some(0)), "starts must be at least 1, not 0");
    assert_eq!(message(5, Some(usize::MAX)), format!("starts must be at most {MAX_STARTS}"));
}

#[test]
fn solve_leaves_long_work_to_the_resumable_search() {
    let options = with_starts(0, 100_000);
    let error = solve(1000, options).unwrap_err();
    assert!(
        error.kind() == ErrorKind::Limit
            && error.name() == "starts"
            && error.to_string().contains("resumable")
    );
    assert!(Search::new(1000, options).is_ok());
}

#[test]
fn platonic_solids_have_their_known_energies() {
    let known = [(4, 3.674235), (6, 9.985281), (8, 19.740774), (12, 49.165253), (20, 151.798621)];
    for (n, expected) in known {
        let points = platonic(n).unwrap();
        assert_eq!(points.len(), n);
        assert!((energy(&points) - expected).abs() < 1e-6);
        assert!(points.iter().all(|point| (point.length() - 1.0).abs() < 1e-15));
        assert!(points.iter().sum::<DVec3>().length() < 1e-15);
    }
    assert_eq!((0..100).filter_map(platonic).count(), known.len());
}

#[test]
fn the_spiral_is_near_the_best_but_above_it() {
    assert!(fibonacci(0).is_empty());
    for n in [50, 120, 400] {
        let points = fibonacci(n);
        let layout = Layout { energy: energy(&points), points };
        assert_consistent(&layout, n);
        assert!((1e-5..3e-3).contains(&excess(&layout)), "{n} charges");
    }
}
