//! A body that travels along a band among moving obstacles.
//!
//! The band says which way to go, and the traveller when. In each step it tries a set of manoeuvres against a forecast
//! of the obstacles, in the manner of velocity obstacles, and takes the first step of the best.

mod approach;
mod forecast;
mod heading;
mod lane;
mod planner;
mod snapshot;

use crate::geometry::{max, min, point_along};
use crate::scene::Survey;
use crate::space::Space;
use crate::{Band, MAX_COORDINATE, Status};
use approach::Approach;
use forecast::{Forecast, Sighting};
use heading::Heading;
use motionlab_base::{Error, Result, check};
use planner::{Planner, Step};
use std::f64::consts::PI;

/// The heading aims at the place on the band that is this many steps ahead.
const LOOK_AHEAD: f64 = 20.0;

/// The constants of a [`Traveller`]. Time is counted in steps, and its radius is the band's clearance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TravellerSettings<V> {
    /// How far it goes in a step when nothing is in the way.
    pub speed: f64,
    /// How far it may go in a step to get past an obstacle or out of its way. `None` makes that the speed.
    pub top_speed: Option<f64>,
    /// The most that its heading turns in a step, in radians.
    pub turn_rate: f64,
    /// In 3D, the axis about which it turns to face about. `None` takes the axis that is most across its heading.
    pub up: Option<V>,
}

impl<V: Space> TravellerSettings<V> {
    /// The defaults, with this speed.
    pub fn new(speed: f64) -> Self {
        Self { speed, top_speed: None, turn_rate: 0.1, up: None }
    }

    fn check(&self) -> Result<()> {
        check::within("speed", self.speed, 0.0, MAX_COORDINATE)?;
        check::within("top_speed", self.top(), self.speed, MAX_COORDINATE)?;
        check::within("turn_rate", self.turn_rate, 0.0, PI)?;
        match self.up {
            Some(up) if up.check(&"up")?.unit().is_none() => Err(Error::invalid("up", "must not be zero")),
            _ => Ok(()),
        }
    }

    fn top(&self) -> f64 {
        self.top_speed.unwrap_or(self.speed)
    }
}

/// What a [`Traveller`] did in its last step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Activity {
    /// It followed the band at its speed.
    Moving,
    /// It followed the band at its top speed, to pass ahead of an obstacle.
    Hurrying,
    /// It slowed down or stood, to let an obstacle pass, or because it can get no nearer to the target.
    Waiting,
    /// It left the band, to step aside or back off.
    Evading,
    /// It is at the target. It still gives way there, and then comes back.
    Arrived,
    /// An obstacle has come within its radius, or it is out of bounds, and it took the shortest way out.
    Touched,
}

/// It carries the start of a band toward the target, and keeps out of the way of moving obstacles.
///
/// It reads their velocities from how they have been moved between its steps, and so needs no other input.
///
/// ```
/// use motionlab_elastic::{Activity, Band2, BandSettings, DVec2, Obstacle2, Traveller, TravellerSettings};
///
/// let cart = Obstacle2::circle(DVec2::new(5.0, -3.0), 1.0);
/// let settings = BandSettings { clearance: 0.3, ..Default::default() };
/// let mut band = Band2::new(DVec2::ZERO, DVec2::new(10.0, 0.0), &[cart], settings)?;
/// let mut rover = Traveller::new(&mut band, TravellerSettings::new(0.1))?;
/// for frame in 1..=200 {
///     band.move_obstacle(0, DVec2::new(0.0, 0.06 * f64::from(frame)).into())?;
///     assert_ne!(rover.step(&mut band), Activity::Touched);
/// }
/// assert_eq!((rover.activity(), band.start()), (Activity::Arrived, band.target()));
/// # Ok::<(), motionlab_elastic::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Traveller<V: Space> {
    settings: TravellerSettings<V>,
    activity: Activity,
    velocity: V,
    heading: Heading<V>,
    /// The scene's step of time when it last looked.
    tick: u64,
    sightings: Vec<Sighting>,
    /// About the steps for which it has made no headway. It grows bolder with them.
    stalled: f64,
    approach: Approach<V>,
}

impl<V: Space> Traveller<V> {
    /// A traveller at the start of `band`, facing along it. Its position is always [`Band::start`].
    pub fn new(band: &mut Band<V>, settings: TravellerSettings<V>) -> Result<Self> {
        settings.check()?;
        let straight = (band.target() - band.start()).unit().unwrap_or(V::axis(0));
        Ok(Self {
            settings,
            activity: if band.start() == band.target() { Activity::Arrived } else { Activity::Waiting },
            velocity: V::ZERO,
            heading: Heading::new(band.tangent_at(0.0)?.unwrap_or(straight)),
            tick: band.scene.tick(),
            sightings: vec![],
            stalled: 0.0,
            approach: Approach::default(),
        })
    }

    /// The current constants.
    pub fn settings(&self) -> TravellerSettings<V> {
        self.settings
    }

    /// Changes the constants.
    pub fn configure(&mut self, settings: TravellerSettings<V>) -> Result<()> {
        settings.check()?;
        self.settings = settings;
        Ok(())
    }

    /// What it did in its last step.
    pub fn activity(&self) -> Activity {
        self.activity
    }

    /// How far it moved in its last step.
    pub fn velocity(&self) -> V {
        self.velocity
    }

    /// The unit vector that it faces. That turns smoothly toward the band ahead, even while it backs off.
    pub fn heading(&self) -> V {
        self.heading.direction
    }

    /// Moves the start of `band` by one step, and steps the band. Call it once after each move of the obstacles.
    pub fn step(&mut self, band: &mut Band<V>) -> Activity {
        let (status, from, target, top) = (band.status(), band.start(), band.target(), self.settings.top());
        let range = lane::range(top, &self.sightings);
        let own_way = self.own_way(band, status, range);
        let way = own_way.as_ref().unwrap_or(&band.strand.points);
        let lane = lane::keep_off(&mut band.scene, way, range, top);
        let (path, mut survey) = (lane.as_ref().unwrap_or(way), band.scene.survey());
        let Step { to, mut passed, mut activity } = if status == Status::StartBlocked {
            Step { to: planner::way_out(&mut survey, from, top), passed: 0, activity: Activity::Touched }
        } else {
            let forecast = Forecast::new(survey.scene, from, top, self.tick, &mut self.sightings);
            Planner::new(survey, &forecast, from, path, &*self).choose()
        };
        if own_way.is_some() {
            passed = 0;
            if to == from {
                activity = Activity::Waiting;
            }
        } else if lane.is_some() {
            passed = passed_by(&mut band.scene.survey(), way, to, range);
        }
        let wish = (path.len() > 1).then(|| point_along(path, LOOK_AHEAD * top) - from).and_then(V::unit);
        self.heading.turn_toward(wish, self.settings.turn_rate, self.settings.up);
        self.stalled = match activity {
            Activity::Waiting | Activity::Evading if status.has_path() => min(self.stalled + 1.0, 1e4),
            _ => max(self.stalled - 2.0, 0.0),
        };
        band.strand.splice(1..1 + passed, &[]);
        // The band refuses a place beyond the range of coordinates, and the traveller then stays where it is.
        let to = band.update(Some(to), None, None).map_or(from, |()| to);
        band.step(1);
        (self.velocity, self.tick) = (to - from, band.scene.tick());
        self.activity =
            if to == target && activity != Activity::Touched { Activity::Arrived } else { activity };
        self.activity
    }

    /// The way to follow in place of the band's, while the target is covered or walled off.
    fn own_way(&mut self, band: &mut Band<V>, status: Status, berth: f64) -> Option<Vec<V>> {
        if status.has_path() {
            self.approach.remember(&band.strand.points);
            return None;
        }
        if status == Status::StartBlocked || berth == 0.0 {
            return None;
        }
        let (from, target, mut survey) = (band.start(), band.target(), band.scene.survey());
        if status == Status::TargetBlocked {
            self.approach.near_cover(&mut survey, from, target, berth);
        } else {
            self.approach.near_wall(&mut survey, [from, target], berth, !self.sightings.is_empty());
        }
        Some(self.approach.clear_part(&mut survey, berth))
    }
}

/// How many inner particles of a band a traveller at `to`, beside it, has no more use for: those within `range` that
/// it can see past.
fn passed_by<V: Space>(survey: &mut Survey<'_, V>, band: &[V], to: V, range: f64) -> usize {
    let is_passed = |pair: &&[V]| (pair[0] - to).norm() < range && survey.is_clear(to, pair[1]);
    band[1..].windows(2).take_while(is_passed).count()
}
