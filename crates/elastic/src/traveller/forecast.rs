//! Where the moving obstacles near a traveller will be, if each keeps its velocity and its rate of turn.
//!
//! Time is sampled at 0, 1, 2, 4, 8 and so on steps, so the near future is seen finely and the far one cheaply. A
//! manoeuvre is carried into each obstacle's own frame, where each leg between two samples is one segment to test.
//! A leg that comes near an obstacle is halved until it follows the manoeuvre's bends.

use crate::geometry::{max, min, point_along};
use crate::scene::{Body, Drift, Scene};
use crate::space::Space;

/// The most samples of time, which reach 256 steps, and the fewest, which reach 32.
pub const SAMPLES: usize = 10;
const FEWEST_SAMPLES: usize = 7;
/// Only this many obstacles are heeded: those that could arrive soonest.
const MAX_MOVERS: usize = 24;
/// An obstacle that moves this many times as far in a step as the traveller can has been put somewhere else.
const TELEPORT: f64 = 20.0;
/// The margin around an obstacle, in steps of its own motion, so that it can do anything for a step and not touch.
const MARGIN_STEPS: f64 = 2.5;
/// The margin grows by this share of the way that the obstacle is forecast to go.
const DOUBT: f64 = 0.2;
/// The share of an obstacle's highest speed that is remembered after a step, since one that has stopped may go on.
const MEMORY: f64 = 0.99;
/// A band gives way to an obstacle, so a traveller that follows it can dodge one that comes at up to this share of its
/// own top speed, given this many steps of notice.
const LEEWAY: f64 = 0.2;
const NOTICE: f64 = 8.0;
/// The costs of a hit, and of using up the whole margin, at the horizon. Sooner ones cost more in proportion.
const HIT_COST: f64 = 0.8;
const MARGIN_COST: f64 = 0.3;

/// The places of a traveller at the samples of time.
pub type Course<V> = [V; SAMPLES];

/// A manoeuvre that follows the band, which may be carried along by an obstacle.
#[derive(Clone, Copy)]
pub struct Curve<'a, V> {
    pub way: &'a [V],
    pub speed: f64,
    pub carry: V,
}

impl<V: Space> Curve<'_, V> {
    pub fn at(&self, time: f64) -> V {
        point_along(self.way, self.speed * time) + self.carry * time
    }
}

/// A stretch of a course, in an obstacle's frame.
#[derive(Clone, Copy)]
struct Leg<V> {
    from: V,
    to: V,
    /// When it begins, and the rotation that undoes the obstacle's turn until then.
    time: f64,
    unturn: [V; 3],
    /// It takes as long as the time up to this sample.
    span: usize,
}

/// An obstacle that has been seen to move, and about how fast.
#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    pub id: u32,
    pub speed: f64,
}

pub fn time_of(sample: usize) -> f64 {
    f64::from((1u32 << sample) / 2)
}

pub struct Mover<'a, V: Space> {
    pub body: &'a Body<V>,
    pub drift: Drift<V>,
    /// The piece that is nearest to the traveller.
    pub nearest: usize,
    /// Its highest speed of late.
    top_speed: f64,
    /// The columns of the rotations that undo its turn up to each sample of time.
    unturns: [[V; 3]; SAMPLES],
}

fn apply<V: Space>(columns: &[V; 3], vector: V) -> V {
    (0..V::AXES).fold(V::ZERO, |sum, axis| sum + columns[axis] * vector[axis])
}

impl<'a, V: Space> Mover<'a, V> {
    fn new(body: &'a Body<V>, drift: Drift<V>, nearest: usize, top_speed: f64) -> Self {
        let mut unturns = [drift.unturn; SAMPLES];
        unturns[0] = identity();
        for sample in 2..SAMPLES {
            let half = unturns[sample - 1];
            unturns[sample] = half.map(|column| apply(&half, column));
        }
        Self { body, drift, nearest, top_speed, unturns }
    }

    /// The point that is to the obstacle now as `point` will be at a time, until which `unturn` undoes its turn.
    fn relative(&self, point: V, time: f64, unturn: &[V; 3]) -> V {
        let Drift { center, velocity, .. } = self.drift;
        center + apply(unturn, point - center - velocity * time)
    }

    /// How far it and its margin can push into a band that moves at `carry`, by some time.
    fn reach(&self, carry: V, time: f64) -> f64 {
        let Drift { velocity, speed, .. } = self.drift;
        MARGIN_STEPS * self.top_speed + (max(speed - velocity.norm(), 0.0) + (velocity - carry).norm()) * time
    }

    /// The two halves of a leg, if the curve strays from its middle by more than `tolerance`.
    fn halves(&self, leg: &Leg<V>, curve: Option<Curve<'_, V>>, tolerance: f64) -> Option<[Leg<V>; 2]> {
        let (curve, span) = (curve.filter(|_| leg.span > 1)?, leg.span - 1);
        let (time, unturn) =
            (leg.time + time_of(span), leg.unturn.map(|column| apply(&self.unturns[span], column)));
        let middle = self.relative(curve.at(time), time, &unturn);
        ((middle - (leg.from + leg.to) * 0.5).norm() > tolerance).then_some([
            Leg { to: middle, span, ..*leg },
            Leg { from: middle, to: leg.to, time, unturn, span },
        ])
    }
}

fn identity<V: Space>() -> [V; 3] {
    [0, 1, 2].map(|axis| if axis < V::AXES { V::axis(axis) } else { V::ZERO })
}

/// The samples that look far enough ahead to get round an obstacle of this size.
fn samples_for(size: f64, top_speed: f64) -> usize {
    (FEWEST_SAMPLES..SAMPLES)
        .find(|&samples| time_of(samples - 1) * top_speed >= 0.5 * size)
        .unwrap_or(SAMPLES)
}

pub struct Forecast<'a, V: Space> {
    scene: &'a Scene<V>,
    /// Those that could arrive soonest come first.
    pub movers: Vec<Mover<'a, V>>,
    pub samples: usize,
    top_speed: f64,
}

impl<'a, V: Space> Forecast<'a, V> {
    /// Looks at the obstacles that have been placed since `tick`, and at the `sightings`, which it renews.
    pub fn new(
        scene: &'a Scene<V>,
        from: V,
        top_speed: f64,
        tick: u64,
        sightings: &mut Vec<Sighting>,
    ) -> Self {
        let mut found = vec![];
        for body in scene.bodies() {
            let seen = sightings.binary_search_by_key(&body.id, |sighting| sighting.id);
            let remembered = seen.map_or(0.0, |index| MEMORY * sightings[index].speed);
            let speed = if body.tick >= tick { scene.rough_speed(body) } else { 0.0 };
            let speed = if speed <= TELEPORT * top_speed { speed } else { 0.0 };
            if speed == 0.0 && remembered < 0.02 * top_speed {
                continue;
            }
            let (bounds, closing) = (scene.bounds_of(body), top_speed + 2.0 * max(speed, remembered));
            let samples = samples_for(bounds.size().norm(), top_speed);
            let soonest = bounds.distance_to(from) / closing;
            if soonest < time_of(samples - 1) {
                found.push((soonest, body, speed > 0.0, remembered, samples));
            }
        }
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut forecast = Self { scene, movers: vec![], samples: FEWEST_SAMPLES, top_speed };
        for (_, body, is_moving, remembered, samples) in found.into_iter().take(MAX_MOVERS) {
            let Some((nearest, _)) = scene.nearest_of(body, from, from, f64::INFINITY) else { continue };
            let still = Drift { center: from, velocity: V::ZERO, unturn: identity(), speed: 0.0 };
            let drift = Some(scene.drift(body, nearest)).filter(|drift| is_moving && drift.speed.is_finite());
            let drift = drift.unwrap_or(still);
            forecast.movers.push(Mover::new(
                body,
                drift,
                nearest,
                max(drift.speed, min(remembered, top_speed)),
            ));
            forecast.samples = forecast.samples.max(samples);
        }
        *sightings =
            Vec::from_iter(forecast.movers.iter().map(|m| Sighting { id: m.body.id, speed: m.top_speed }));
        sightings.sort_by_key(|sighting| sighting.id);
        forecast
    }

    /// The steps that it looks ahead.
    pub fn horizon(&self) -> f64 {
        time_of(self.samples - 1)
    }

    /// The cost of the hits and near misses of a course, or some cost above `enough`. `caution` scales all that a
    /// later step could still put right.
    pub fn risk(&self, course: &Course<V>, curve: Option<Curve<'_, V>>, caution: f64, enough: f64) -> f64 {
        let mut risk = 0.0;
        for mover in &self.movers {
            let mut from = course[0];
            for (sample, &place) in course.iter().enumerate().take(self.samples).skip(1) {
                let (to, time) =
                    (mover.relative(place, time_of(sample), &mover.unturns[sample]), time_of(sample));
                let margin = MARGIN_STEPS * mover.top_speed + DOUBT * mover.drift.speed * time;
                if time > NOTICE
                    && curve
                        .is_some_and(|curve| mover.reach(curve.carry, time) < LEEWAY * self.top_speed * time)
                {
                    break;
                }
                let weight = self.horizon() * if time > 4.0 { caution } else { 1.0 };
                // The first leg is judged by its end alone, or moving away would be no better than staying.
                let start = if sample == 1 { from + (to - from) * 0.75 } else { from };
                let (begun, unturn) = (time_of(sample - 1), mover.unturns[sample - 1]);
                let leg = Leg { from: start, to, time: begun, unturn, span: (sample - 1).max(1) };
                match self.closest(mover, leg, curve, margin) {
                    Some((leg, gap)) if gap <= 0.0 => {
                        let from = if sample == 1 { from } else { leg.from };
                        let hit = leg.time + time_of(leg.span) * self.share_before_hit(mover, from, leg.to);
                        risk += weight * (HIT_COST + MARGIN_COST) / max(hit, 0.25);
                        break;
                    }
                    Some((_, gap)) => {
                        risk += weight * MARGIN_COST * (1.0 - gap / margin) * (1.0 - gap / margin) / time
                    }
                    None => {}
                }
                from = to;
            }
            if risk > enough {
                break;
            }
        }
        risk
    }

    /// The first part of a leg that hits an obstacle, or else the nearest that is within `margin`, with its gap.
    fn closest(
        &self,
        mover: &Mover<'_, V>,
        leg: Leg<V>,
        curve: Option<Curve<'_, V>>,
        margin: f64,
    ) -> Option<(Leg<V>, f64)> {
        let (_, gap) = self.scene.nearest_of(mover.body, leg.from, leg.to, margin)?;
        // The chord of a way round an obstacle runs through it.
        let Some([early, late]) = mover.halves(&leg, curve, 0.25 * margin) else { return Some((leg, gap)) };
        match self.closest(mover, early, curve, margin) {
            hit @ Some((_, ..=0.0)) => hit,
            first => match (first, self.closest(mover, late, curve, margin)) {
                (Some(first), Some(second)) => Some(if second.1 < first.1 { second } else { first }),
                (first, second) => first.or(second),
            },
        }
    }

    /// Roughly the share of a leg that is clear of an obstacle that it hits.
    fn share_before_hit(&self, mover: &Mover<'_, V>, from: V, to: V) -> f64 {
        let is_clear =
            |share: f64| self.scene.nearest_of(mover.body, from, from + (to - from) * share, 0.0).is_none();
        [0.25, 0.125, 0.0625]
            .into_iter()
            .fold(0.5, |share, step| share + if is_clear(share) { step } else { -step })
    }
}
