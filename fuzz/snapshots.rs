//! No bytes may panic or hang the reading of a snapshot, or the steps after it. Each input is given a right checksum
//! first, as a stranger could give it. What is accepted must save a snapshot that opens again, also after those steps.

#![no_main]

use motionlab_elastic::{Band, DVec2, DVec3, Result, Traveller};
use motionlab_flow::CrowdWorld;
use motionlab_maze::{Bot, Cell, Context};
use motionlab_spheres::World;

const STEPS: usize = 3;
const DT: f64 = 1.0 / 60.0;

fn exercise<T>(bytes: &[u8], open: fn(&[u8]) -> Result<T>, save: fn(&T) -> Vec<u8>, step: fn(&mut T)) {
    let Ok(mut object) = open(bytes) else { return };
    for _ in 0..STEPS {
        step(&mut object);
    }
    let saved = save(&object);
    assert!(save(&open(&saved).unwrap()) == saved);
}

macro_rules! exercise_bands {
    ($bytes:expr, $vector:ty) => {
        exercise($bytes, Band::<$vector>::from_snapshot, Band::snapshot, |band| _ = band.step(1));
        exercise(
            $bytes,
            Traveller::<$vector>::from_snapshot,
            |(traveller, band)| traveller.snapshot(band),
            |(traveller, band)| _ = traveller.step(band),
        );
    };
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut bytes = input.to_vec();
    motionlab_base::snapshot::seal(&mut bytes);
    exercise(
        &bytes,
        CrowdWorld::from_snapshot,
        |crowd| crowd.snapshot().unwrap(),
        |crowd| _ = crowd.step(DT),
    );
    exercise(&bytes, World::from_snapshot, World::snapshot, |world| _ = world.step(DT));
    exercise(&bytes, Bot::from_snapshot, Bot::snapshot, |bot| {
        let blocks = vec![Cell::new(bot.position().x, (bot.position().y + 1) % 21)];
        _ = bot.run_round(&Context { width: 21, height: 21, surroundings: vec![], blocks });
    });
    exercise_bands!(&bytes, DVec2);
    exercise_bands!(&bytes, DVec3);
});
