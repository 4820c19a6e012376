//! Saving a traveller with its band, and loading or rewinding the two.

use super::{Activity, Approach, Heading, Sighting, Traveller, TravellerSettings};
use crate::snapshot::{FAR, Storage, load_point, load_route, number, store_point, store_route, stored};
use crate::space::Space;
use crate::{Band, MAX_COORDINATE};
use motionlab_base::Result;
use motionlab_base::snapshot::{damaged, decode, encode, require};

impl<V: Space> Traveller<V> {
    /// All that decides what the traveller and its `band` do next. The band holds its position, so one is of no use
    /// without the other.
    ///
    /// ```
    /// use motionlab_elastic::{Band2, DVec2, Traveller, TravellerSettings};
    ///
    /// let mut band = Band2::new(DVec2::ZERO, DVec2::new(10.0, 0.0), &[], Default::default())?;
    /// let mut rover = Traveller::new(&mut band, TravellerSettings::new(0.1))?;
    /// let saved = rover.snapshot(&band);
    /// rover.step(&mut band);
    /// rover.restore(&mut band, &saved)?;
    /// assert_eq!(band.start(), DVec2::ZERO);
    /// # Ok::<(), motionlab_elastic::Error>(())
    /// ```
    pub fn snapshot(&self, band: &Band<V>) -> Vec<u8> {
        let (TravellerSettings { speed, top_speed, turn_rate, up }, approach) =
            (self.settings, &self.approach);
        let stored = stored::Traveller {
            band: band.store(),
            speed,
            top_speed,
            turn_rate,
            up: up.map(store_point),
            activity: match self.activity {
                Activity::Moving => stored::Activity::Moving,
                Activity::Hurrying => stored::Activity::Hurrying,
                Activity::Waiting => stored::Activity::Waiting,
                Activity::Evading => stored::Activity::Evading,
                Activity::Arrived => stored::Activity::Arrived,
                Activity::Touched => stored::Activity::Touched,
            },
            velocity: store_point(self.velocity),
            heading: store_point(self.heading.direction),
            turning: store_point(self.heading.turning),
            tick: self.tick,
            sightings: self.sightings.iter().map(|sighting| (sighting.id, sighting.speed)).collect(),
            stalled: self.stalled,
            approach: stored::Approach {
                route: (!approach.route.is_empty()).then(|| store_route(&approach.route)),
                search: approach.search.as_ref().map(|search| V::Storage::store_search(search, &band.scene)),
                wait: approach.wait,
                failures: approach.failures,
            },
        };
        encode(V::Storage::TRAVELLER, &stored)
    }

    /// The traveller of a snapshot, and its band.
    pub fn from_snapshot(snapshot: &[u8]) -> Result<(Self, Band<V>)> {
        let stored: stored::Traveller = decode(V::Storage::TRAVELLER, snapshot)?;
        let (band, stored::Traveller { speed, top_speed, turn_rate, .. }) =
            (Band::load(&stored.band)?, &stored);
        let up = stored.up.map(|up| load_point(&up, MAX_COORDINATE)).transpose()?;
        let settings = TravellerSettings { speed: *speed, top_speed: *top_speed, turn_rate: *turn_rate, up };
        settings.check().map_err(damaged)?;
        let heading = Heading::<V> {
            direction: load_point(&stored.heading, 2.0)?,
            turning: load_point(&stored.turning, 4.0)?,
        };
        require((heading.direction.square() - 1.0).abs() < 1e-9, "a heading is not of unit length")?;
        require(stored.sightings.is_sorted_by(|a, b| a.0 < b.0), "the obstacles in sight are out of order")?;
        let sighting =
            |&(id, speed)| Ok(Sighting { id, speed: number("an obstacle's speed", speed, 0.0, FAR)? });
        let stored::Approach { route, search, wait, failures } = &stored.approach;
        let search = search.as_ref().map(|search| V::Storage::load_search(search).map(Box::new));
        let traveller = Self {
            settings,
            activity: match stored.activity {
                stored::Activity::Moving => Activity::Moving,
                stored::Activity::Hurrying => Activity::Hurrying,
                stored::Activity::Waiting => Activity::Waiting,
                stored::Activity::Evading => Activity::Evading,
                stored::Activity::Arrived => Activity::Arrived,
                stored::Activity::Touched => Activity::Touched,
            },
            velocity: load_point(&stored.velocity, FAR)?,
            heading,
            tick: stored.tick,
            sightings: stored.sightings.iter().map(sighting).collect::<Result<_>>()?,
            stalled: number("a traveller's delay", stored.stalled, 0.0, FAR)?,
            approach: Approach {
                route: route.as_ref().map_or(Ok(vec![]), load_route)?,
                search: search.transpose()?,
                wait: *wait,
                failures: *failures,
            },
        };
        Ok((traveller, band))
    }

    /// Becomes the traveller of a snapshot, and makes `band` its band. If that is refused, nothing changes.
    pub fn restore(&mut self, band: &mut Band<V>, snapshot: &[u8]) -> Result<()> {
        Self::from_snapshot(snapshot).map(|both| (*self, *band) = both)
    }
}
