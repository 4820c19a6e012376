//! Twins that are saved and loaded at random times against originals that never are, and forged snapshots.

use crate::moving::{obstacle2, settings};
use crate::scale::town;
use crate::volume::{ball_mesh, cuboid_mesh};
use crate::{circle, p, taut};
use motionlab_base::Random;
use motionlab_base::snapshot::seal;
use motionlab_elastic::*;

trait World: Space + Sized {
    fn spot(random: &mut Random) -> Self;
    fn obstacle(random: &mut Random) -> Self::Obstacle;
    fn pose(random: &mut Random, reach: f64) -> Self::Pose;
    fn room() -> Bounds<Self>;
}

impl World for DVec2 {
    fn spot(random: &mut Random) -> Self {
        p(random.between(0.0, 100.0), random.between(0.0, 60.0))
    }

    fn obstacle(random: &mut Random) -> Obstacle2 {
        let snap = random.below(4) == 0;
        obstacle2(random, snap)
    }

    fn pose(random: &mut Random, reach: f64) -> Pose2 {
        let rotation = random.below(2) as f64 * random.between(-0.01, 0.01) * reach;
        Pose2 { translation: random.in_cube().truncate() * reach, rotation }
    }

    fn room() -> Bounds<Self> {
        Bounds { min: p(-2.0, -2.0), max: p(102.0, 62.0) }
    }
}

impl World for DVec3 {
    fn spot(random: &mut Random) -> Self {
        random.in_cube() * 30.0
    }

    fn obstacle(random: &mut Random) -> Obstacle3 {
        let (center, half) = (random.in_cube() * 20.0, random.in_cube().abs() * 10.0 + 1.0);
        let bounds = Bounds { min: center - half, max: center + half };
        match random.below(4) {
            0 => Obstacle3::Sphere { center, radius: half.x },
            1 => Obstacle3::Box(bounds),
            2 => cuboid_mesh(bounds),
            _ => ball_mesh(center, half.x, 4),
        }
    }

    fn pose(random: &mut Random, reach: f64) -> Pose3 {
        let turn = random.in_cube() * (random.below(2) as f64 * 0.03 * reach);
        Pose3 { translation: random.in_cube() * reach, rotation: DQuat::from_vec4(turn.extend(1.0)) }
    }

    fn room() -> Bounds<Self> {
        Bounds { min: DVec3::splat(-32.0), max: DVec3::splat(32.0) }
    }
}

type Pair<V> = (Traveller<V>, Band<V>);

fn on<V: Space>(mut band: Band<V>, speed: f64) -> Pair<V> {
    (Traveller::new(&mut band, TravellerSettings::new(speed)).unwrap(), band)
}

fn bytes<V: Space>((traveller, band): &Pair<V>) -> Vec<u8> {
    traveller.snapshot(band)
}

fn any_pair<V: World>(random: &mut Random) -> Pair<V> {
    let obstacles: Vec<_> = (0..random.below(9)).map(|_| V::obstacle(random)).collect();
    let band = Band::new(V::spot(random), V::spot(random), &obstacles, settings(random, V::room()));
    on(band.unwrap(), 0.5)
}

/// Makes the call that `seed` stands for. It may be refused.
fn call<V: World>((traveller, band): &mut Pair<V>, seed: u64) {
    let random = &mut Random::new(seed);
    let id = random.below(10) as u32;
    match random.below(40) {
        0 => _ = band.add_obstacle(&V::obstacle(random)),
        1 => _ = band.remove_obstacle(id),
        2 => _ = band.update(None, Some(V::spot(random)), None),
        3 => _ = band.configure(settings(random, V::room())),
        4 if id < 3 => band.reset(),
        5 if id < 4 => {
            let list: Vec<_> = band.obstacle_ids().map(|_| V::obstacle(random)).collect();
            _ = band.update(None, None, Some(&list));
        }
        6 | 7 => _ = band.status(),
        8 => _ = band.move_obstacle(id, V::pose(random, 20.0)),
        9..18 => _ = band.move_obstacle(id, V::pose(random, 1.0)),
        18..28 => _ = traveller.step(band),
        _ => _ = band.step([1, 1, 3, 20][random.below(4)]),
    }
}

/// Queries that do not make a band catch up.
fn pick<V: World>(band: &mut Band<V>, random: &mut Random) -> String {
    let [a, b] = [V::spot(random), V::spot(random)];
    format!("{:?}", (band.cuts(&[a, b], 0.5), band.raycast(a, b - a), band.obstacles_near(a, 9.0)))
}

/// Takes an original, a twin that is often reloaded, and one that is often queried through the same calls.
fn follow<V: World>(mut original: Pair<V>, calls: u64, seed: u64, mut call: impl FnMut(&mut Pair<V>, u64)) {
    let (random, mut twin, mut queried) = (&mut Random::new(seed), original.clone(), original.clone());
    for index in 0..calls {
        [&mut original, &mut twin, &mut queried].into_iter().for_each(|pair| call(pair, index));
        let saved = bytes(&original);
        assert!(bytes(&twin) == saved, "the twin strays at call {index} of seed {seed}");
        match random.below(3) {
            0 => twin = Traveller::from_snapshot(&saved).unwrap(),
            1 => twin.1.restore(&original.1.snapshot()).unwrap(),
            _ => {}
        }
        assert!(bytes(&twin) == saved, "loading changes the state at call {index} of seed {seed}");
        assert_eq!(pick(&mut queried.1, &mut Random::new(index)), pick(&mut twin.1, &mut Random::new(index)));
        let mut caught_up = original.clone();
        caught_up.1.status();
        if bytes(&caught_up) == saved {
            assert!(queried.1.forces().eq(caught_up.1.forces()) && queried.1.path() == twin.1.path());
        }
        assert!(bytes(&queried) == saved, "a query leaves a trace at call {index} of seed {seed}");
    }
}

fn follow_random_calls<V: World>(seeds: u64) {
    for seed in 0..seeds {
        follow(any_pair::<V>(&mut Random::new(seed)), 120, seed, |pair, index| {
            call(pair, 1000 * seed + index)
        });
    }
}

#[test]
fn twins_stay_equal_through_random_calls_in_the_plane() {
    follow_random_calls::<DVec2>(60);
}

#[test]
fn twins_stay_equal_through_random_calls_in_space() {
    follow_random_calls::<DVec3>(8);
}

/// A town in which each review takes several steps, while one building shakes.
fn busy_town() -> Pair<DVec2> {
    let (obstacles, [start, target], settings) = town(20, 1);
    on(Band2::new(start, target, &obstacles, settings).unwrap(), 0.5)
}

/// A gap too fine for a search to pass or to rule out, behind many circles. Each later search is spread over steps.
fn fine_gap() -> Pair<DVec2> {
    let (random, bounds) =
        (&mut Random::new(1), Some(Bounds { min: p(-50.0, -100.0), max: p(850.0, 100.0) }));
    let specks = (0..200).map(|_| circle(random.between(20.0, 280.0), random.between(-90.0, 90.0), 2.0));
    let obstacles: Vec<_> =
        specks.chain([circle(400.0, -70.0, 100.0), circle(400.0, 130.0 + 1e-7, 100.0)]).collect();
    on(Band2::new(p(0.0, 0.0), p(800.0, 0.0), &obstacles, BandSettings { bounds, ..taut() }).unwrap(), 0.5)
}

/// A ball, and a door of this half width in a wall across a narrow room.
fn door(half_width: f64) -> Pair<DVec3> {
    let slab = |low, high| {
        Obstacle3::Box(Bounds { min: DVec3::new(-3.0, low, -9.0), max: DVec3::new(3.0, high, 9.0) })
    };
    let ball = Obstacle3::Sphere { center: DVec3::X * -12.0, radius: 1.5 };
    let bounds = Some(Bounds { min: DVec3::new(-30.0, -8.0, -3.0), max: DVec3::new(30.0, 8.0, 3.0) });
    let obstacles = [ball, slab(-9.0, 5.0 - half_width), slab(5.0 + half_width, 9.0)];
    let band = Band3::new(DVec3::X * -20.0, DVec3::X * 20.0, &obstacles, BandSettings { bounds, ..taut() });
    on(band.unwrap(), 0.01)
}

/// Shakes obstacle 0 for a while, and steps.
fn shake<V: World>((traveller, band): &mut Pair<V>, index: u64) {
    if index < 40 {
        band.move_obstacle(0, V::pose(&mut Random::new(index), 0.3)).unwrap();
        traveller.step(band);
    } else {
        band.step(if index.is_multiple_of(8) { 12 } else { 1 });
    }
}

/// The first state in a run of [`shake`] at which each of `stages` is under way.
fn states_at<V: World>(mut pair: Pair<V>, stages: &[&str]) -> Vec<Pair<V>> {
    let (mut left, mut states) = (stages.to_vec(), vec![]);
    for index in 0..200 {
        shake(&mut pair, index);
        let text = format!("{pair:?}");
        left.retain(|stage| !text.contains(stage) || (states.push(pair.clone()), false).1);
        if left.is_empty() {
            return states;
        }
    }
    panic!("the run never comes to {left:?}");
}

/// The town, with a building on the target.
fn covered_target() -> Pair<DVec2> {
    let mut pair = busy_town();
    pair.1.add_obstacle(&Obstacle2::circle(pair.1.target(), 3.0)).unwrap();
    pair
}

fn unfinished_in_the_plane() -> Vec<Pair<DVec2>> {
    let mut walled_off = fine_gap();
    walled_off.1.move_obstacle(201, p(0.0, -1.0).into()).unwrap();
    walled_off.1.reset();
    [
        states_at(busy_town(), &["Searching(Rounds"]),
        states_at(covered_target(), &["search: Some(Rounds"]),
        states_at(fine_gap(), &["Retrying"]),
        states_at(walled_off, &["Ring("]),
    ]
    .concat()
}

fn unfinished_in_space() -> Vec<Pair<DVec3>> {
    // From this near, the way through the door is so much longer than the straight one that it is reviewed.
    let mut detour = door(1.0);
    detour.1.update(Some(DVec3::X * -6.0), Some(DVec3::X * 6.0), None).unwrap();
    [
        states_at(detour, &["Searching(Theta"]),
        states_at(door(2.0), &["Pulling"]),
        states_at(door(-1.0), &["Barrier(Flood"]),
    ]
    .concat()
}

#[test]
fn unfinished_searches_and_barriers_go_on_as_they_would_have() {
    unfinished_in_the_plane().into_iter().for_each(|pair| follow(pair, 24, 1, shake));
    unfinished_in_space().into_iter().for_each(|pair| follow(pair, 12, 1, shake));
}

/// Changes a few bytes.
fn scramble(bytes: &mut [u8], random: &mut Random) {
    for _ in 0..1 + random.below(3) {
        // The short fields, which are the likeliest to do harm, are mostly near the two ends.
        let (near, anywhere) = (random.below(400.min(bytes.len())), random.below(bytes.len()));
        let at = [near, bytes.len() - 1 - near, anywhere, anywhere][random.below(4)];
        bytes[at] = [0, 1, 0x7f, 0xff, bytes[at] ^ 1 << random.below(8)][random.below(5)];
    }
}

/// Puts the ends of the allowed ranges, which changed bytes seldom hit, in place of a few numbers that lie together.
fn stretch(bytes: &mut [u8], random: &mut Random) {
    const ENDS: [f64; 12] =
        [0.0, 5e-324, 1e-37, 1e-30, 1e-6, 1e12, -1e12, 1e24, -1e24, 1e70, f64::MAX, f64::INFINITY];
    let is_number = |eight: &[u8]| (1e-9..1e9).contains(&f64::from_le_bytes(eight.try_into().unwrap()).abs());
    let places: Vec<_> = (0..bytes.len() - 7).filter(|&at| is_number(&bytes[at..at + 8])).collect();
    let (near, anywhere) = (random.below(60.min(places.len())), random.below(places.len()));
    let first = [near, places.len() - 1 - near, anywhere][random.below(3)];
    for _ in 0..1 + random.below(3) {
        let at = places[(first + random.below(4)) % places.len()];
        bytes[at..at + 8].copy_from_slice(&ENDS[random.below(ENDS.len())].to_le_bytes());
    }
}

/// Changes each sample in many ways, with a right checksum. Whatever opens must work.
fn forge<V: World>(samples: Vec<Pair<V>>, rounds: u64) {
    let (random, mut opened) = (&mut Random::new(7), 0);
    for saved in samples.iter().map(bytes) {
        for round in 0..rounds {
            let mut forged = saved.clone();
            if round % 3 == 0 {
                stretch(&mut forged[18..], random);
            } else {
                scramble(&mut forged[18..], random);
            }
            seal(&mut forged);
            match Traveller::<V>::from_snapshot(&forged) {
                Ok(mut pair) => {
                    opened += 1;
                    pair.0.step(&mut pair.1);
                    pair.1.step(2);
                    call(&mut pair, round);
                    pick(&mut pair.1, random);
                    assert!(pair.1.forces().count() == pair.1.path().len() && pair.1.length().is_finite());
                    let (traveller, band) = &mut pair;
                    assert!(band.forces().all(|force| (force.spring + force.repulsion).norm().is_finite()));
                    assert!((traveller.heading() + traveller.velocity()).norm().is_finite());
                    bytes(&pair);
                }
                Err(error) => assert_eq!(error.kind(), ErrorKind::Snapshot),
            }
        }
    }
    assert!(opened > rounds / 4);
}

fn after_calls<V: World>(seed: u64) -> Pair<V> {
    let mut pair = any_pair(&mut Random::new(seed));
    (0..30).for_each(|index| call(&mut pair, 1000 * seed + index));
    pair
}

#[test]
fn forged_snapshots_are_refused_or_harmless() {
    forge((0..10).map(after_calls::<DVec2>).collect(), 300);
    forge((0..4).map(after_calls::<DVec3>).collect(), 100);
    forge(unfinished_in_the_plane(), 40);
    forge(unfinished_in_space(), 40);
}

#[test]
fn a_refused_snapshot_changes_nothing_and_says_why() {
    let (mut traveller, mut band) = after_calls::<DVec2>(1);
    let (before, other) = (traveller.snapshot(&band), after_calls::<DVec3>(1));
    let error = band.restore(&other.1.snapshot()).unwrap_err();
    assert_eq!(error.to_string(), "snapshot is of another class: an ElasticBand3d, not an ElasticBand");
    assert!(traveller.restore(&mut band, &bytes(&other)).is_err());
    assert!(traveller.restore(&mut band, &before[..before.len() - 1]).is_err());
    assert_eq!(traveller.snapshot(&band), before);
}

#[test]
fn a_band_can_be_a_field_of_a_saved_game() {
    let band = after_calls::<DVec2>(2).1;
    let copy: Band2 = serde_json::from_str(&serde_json::to_string(&band).unwrap()).unwrap();
    assert_eq!(copy.snapshot(), band.snapshot());
}
