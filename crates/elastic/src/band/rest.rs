//! Detects when a band has come to rest, and brakes one that does not.

/// A band is at rest within this many steps of the last change.
pub const MAX_SETTLING_STEPS: u32 = 600;
/// From this many steps after the last change, the motion is slowed to a stop whatever it is doing.
const FADE_FROM: u32 = 450;
/// From this many steps, motion that gains nothing is slowed, because a band can quiver forever beside a fine mesh.
const QUIVER_FROM: u32 = 100;
/// Motion gains nothing if it changes the length by less than this share between two looks.
const GAIN: f64 = 1e-4;
/// A step is calm if no particle moves by more than this share of the band's length.
const CALM: f64 = 1e-5;
/// Calm steps in a row before the band rests.
const CALM_STEPS: u32 = 16;

/// The progress of a band since its scene last changed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rest {
    pub steps: u32,
    /// Calm steps in a row, and the motion in the first of them.
    pub(super) calm: u32,
    pub(super) first_motion: f64,
    /// The share of each step that is held back.
    pub(super) brake: f64,
    pub(super) length: f64,
}

impl Rest {
    /// The share of a full step to take next.
    pub fn pace(&self) -> f64 {
        let left = f64::from(MAX_SETTLING_STEPS.saturating_sub(self.steps.max(FADE_FROM)))
            / f64::from(MAX_SETTLING_STEPS - FADE_FROM);
        (1.0 - self.brake) * left * left
    }

    /// Counts a step whose largest move was this share of the band's length.
    pub fn count(&mut self, motion: f64) {
        if self.calm == 0 {
            self.first_motion = motion;
        }
        // A fresh route lifts off the surfaces in steps that are tiny at first, so growing motion is not
        // calm.
        let is_calm = motion <= CALM && motion <= 4.0 * self.first_motion + 1e-4 * CALM;
        (self.steps, self.calm) = (self.steps + 1, if is_calm { self.calm + 1 } else { 0 });
    }

    /// Records the band's length, and brakes harder if it has stopped changing.
    pub fn observe(&mut self, length: f64) {
        if self.steps >= QUIVER_FROM && (length - self.length).abs() < GAIN * length {
            self.brake = 0.5 + 0.5 * self.brake;
        }
        self.length = length;
    }

    /// Lets a new route relax, in the steps that are left.
    pub fn resume(&mut self) {
        *self = Self { steps: self.steps, ..Self::default() };
    }

    /// Whether there is still time for a new route or tuning to settle.
    pub fn is_early(&self) -> bool {
        self.steps < FADE_FROM / 2
    }

    /// Whether a new route would have too few steps left to relax in.
    pub fn is_late(&self) -> bool {
        self.steps >= FADE_FROM - 50
    }

    pub fn is_fading(&self) -> bool {
        self.steps >= FADE_FROM
    }

    pub fn is_reached(&self) -> bool {
        self.calm >= CALM_STEPS || self.steps >= MAX_SETTLING_STEPS
    }
}
