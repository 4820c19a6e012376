//! How far each sphere can get in a step, which rules out most pairs of neighbours at a glance.

use crate::bodies::PART;
use crate::timing::Path;
use glam::DVec3;
use motionlab_base::parallel;

/// Ranges are widened by this factor, which is far more than the rounding and the tolerance of a time of impact.
const MARGIN: f64 = 1.001;

/// For each sphere, a ball round where it starts that holds all of it until the step ends, or it changes course.
pub struct Ranges(Vec<(DVec3, f64)>);

impl Ranges {
    /// `start` gives the path and the radius of the sphere in a slot.
    pub fn new(count: usize, end: f64, start: impl Fn(usize) -> (Path, f64) + Sync) -> Self {
        let mut balls = vec![(DVec3::ZERO, 0.0); count];
        parallel::for_each((0..).step_by(PART).zip(balls.chunks_mut(PART)), |(first, balls)| {
            for (slot, ball) in (first..).zip(balls) {
                let (Path { position, velocity, acceleration }, radius) = start(slot);
                let travel = (velocity.length() + 0.5 * end * acceleration.abs().element_sum()) * end;
                *ball = (position, MARGIN * (radius + travel));
            }
        });
        Self(balls)
    }

    /// Whether two spheres cannot touch on their first courses.
    #[inline]
    pub fn are_apart(&self, a: usize, b: usize) -> bool {
        let ((this, range), (other, others)) = (self.0[a], self.0[b]);
        this.distance_squared(other) > (range + others) * (range + others)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use motionlab_base::Random;

    #[test]
    fn spheres_that_touch_within_a_step_are_never_ruled_out() {
        let mut random = Random::new(1);
        let (mut touching, mut ruled_out) = (0, 0);
        for _ in 0..20_000 {
            let pair = [(); 2].map(|()| {
                let [position, velocity, acceleration] =
                    [(); 3].map(|()| random.in_cube() * libm::pow(10.0, random.between(-2.0, 0.5)));
                (Path { position, velocity, acceleration }, random.between(0.01, 0.2))
            });
            let ([(a, radius), (b, others)], end) = (pair, random.between(0.1, 2.0));
            let distance =
                |share: u8| a.relative_to(&b).after(end * f64::from(share) / 50.0).position.length();
            let touches = (0..=50).any(|share| distance(share) <= radius + others);
            let are_apart = Ranges::new(2, end, |slot| pair[slot]).are_apart(0, 1);
            assert!(!(touches && are_apart), "{pair:?} {end}");
            (touching, ruled_out) = (touching + u32::from(touches), ruled_out + u32::from(are_apart));
        }
        assert!(touching > 1000 && ruled_out > 1000, "{touching} {ruled_out}");
    }
}
