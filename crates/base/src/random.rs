use glam::DVec3;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

/// A seeded generator that gives the same numbers on every target.
///
/// ```
/// use motionlab_base::Random;
/// assert_eq!(Random::new(7).unit(), Random::new(7).unit());
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Position", into = "Position")]
pub struct Random {
    generator: Pcg32,
    position: Position,
}

/// How a generator is stored. Every position is a sound one, while some raw states give only zeros.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Position {
    seed: u64,
    draws: u64,
}

impl From<Position> for Random {
    fn from(position: Position) -> Self {
        let mut generator = Pcg32::seed_from_u64(position.seed);
        // A draw takes two of the generator's 32-bit outputs.
        generator.advance(position.draws.wrapping_mul(2));
        Self { generator, position }
    }
}

impl From<Random> for Position {
    fn from(random: Random) -> Self {
        random.position
    }
}

impl Random {
    /// The stream for `seed`.
    pub fn new(seed: u64) -> Self {
        Position { seed, draws: 0 }.into()
    }

    /// Uniform in `0..1`.
    pub fn unit(&mut self) -> f64 {
        self.position.draws = self.position.draws.wrapping_add(1);
        (self.generator.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Uniform in `min..max`.
    pub fn between(&mut self, min: f64, max: f64) -> f64 {
        min + (max - min) * self.unit()
    }

    /// A whole number, uniform in `0..count`.
    pub fn below(&mut self, count: usize) -> usize {
        (self.unit() * count as f64) as usize
    }

    /// Uniform in the cube from -1 to 1.
    pub fn in_cube(&mut self) -> DVec3 {
        DVec3::new(self.between(-1.0, 1.0), self.between(-1.0, 1.0), self.between(-1.0, 1.0))
    }

    /// Uniform in the unit ball, and never its centre.
    pub fn in_ball(&mut self) -> DVec3 {
        loop {
            let point = self.in_cube();
            if (1e-12..=1.0).contains(&point.length_squared()) {
                return point;
            }
        }
    }

    /// Uniform on the unit sphere.
    pub fn direction(&mut self) -> DVec3 {
        self.in_ball().normalize()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stored_generator_goes_on_where_it_was() {
        let mut random = Random::new(3);
        for _ in 0..100 {
            let mut copy: Random = postcard::from_bytes(&postcard::to_allocvec(&random).unwrap()).unwrap();
            assert_eq!(copy.direction(), random.direction());
        }
    }
}
