//! Snapshots that were taken in wasm go on natively with the same bits. The Node tests hold wasm to the same checksums.

use motionlab_elastic::{Band2, Band3, DVec2, Result, Traveller};
use motionlab_flow::CrowdWorld;
use motionlab_maze::{Bot, Context};
use motionlab_spheres::World;

const STEPS: usize = 60;
const DT: f64 = 1.0 / 60.0;

fn read(file: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../samples/snapshots-1/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn the_samples_go_on_with_the_bits_of_wasm() -> Result<()> {
    let mut bot = Bot::from_snapshot(&read("Bot.bin"))?;
    let mut crowd = CrowdWorld::from_snapshot(&read("Crowd.bin"))?;
    let mut flat = Band2::from_snapshot(&read("ElasticBand.bin"))?;
    let mut rail = Band3::from_snapshot(&read("ElasticBand3d.bin"))?;
    let mut world = World::from_snapshot(&read("SphereWorld.bin"))?;
    let (mut traveller, mut band) = Traveller::<DVec2>::from_snapshot(&read("Traveller.bin"))?;
    for _ in 0..STEPS {
        bot.run_round(&Context { width: 21, height: 21, ..Context::default() })?;
        crowd.step(DT)?;
        flat.step(1);
        rail.step(1);
        world.step(DT)?;
        traveller.step(&mut band);
    }
    let lines = [
        ("Bot", bot.snapshot()),
        ("Crowd", crowd.snapshot()?),
        ("ElasticBand", flat.snapshot()),
        ("ElasticBand3d", rail.snapshot()),
        ("SphereWorld", world.snapshot()),
        ("Traveller", traveller.snapshot(&band)),
    ]
    .map(|(name, bytes)| format!("{name} {:016x}\n", u64::from_le_bytes(bytes[8..16].try_into().unwrap())));
    assert_eq!(lines.concat(), String::from_utf8(read("after-60-steps.txt")).unwrap());
    Ok(())
}
