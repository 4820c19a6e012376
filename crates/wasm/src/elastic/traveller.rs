//! Travellers on bands of either dimension.

use super::band::{AnyBand, Band};
use super::wire::{Point, Wire, coordinates};
use crate::convert;
use crate::error::Result;
use crate::guard::{Guarded, releases};
use motionlab_base::snapshot::{self, Class};
use motionlab_elastic::{self as elastic, Activity, DVec2, DVec3, TravellerSettings};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export interface TravellerSettings { speed: number; topSpeed?: number; turnRate?: number; up?: BandPoint }";

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
struct Settings {
    speed: f64,
    top_speed: Option<f64>,
    turn_rate: Option<f64>,
    up: Option<Point>,
}

impl Settings {
    fn of<V: Wire>(settings: TravellerSettings<V>) -> Self {
        let TravellerSettings { speed, top_speed, turn_rate, up, .. } = settings;
        Self { speed, top_speed, turn_rate: Some(turn_rate), up: up.map(Point::of) }
    }

    fn or_defaults<V: Wire>(&self) -> TravellerSettings<V> {
        let mut settings = TravellerSettings::new(self.speed);
        (settings.top_speed, settings.up) = (self.top_speed, self.up.map(Point::to));
        settings.turn_rate = self.turn_rate.unwrap_or(settings.turn_rate);
        settings
    }
}

#[wasm_bindgen]
pub enum TravellerStatus {
    Moving = "moving",
    Hurrying = "hurrying",
    Waiting = "waiting",
    Evading = "evading",
    Arrived = "arrived",
    Touched = "touched",
}

impl From<Activity> for TravellerStatus {
    fn from(activity: Activity) -> Self {
        match activity {
            Activity::Moving => Self::Moving,
            Activity::Hurrying => Self::Hurrying,
            Activity::Evading => Self::Evading,
            Activity::Arrived => Self::Arrived,
            Activity::Touched => Self::Touched,
            _ => Self::Waiting,
        }
    }
}

enum AnyTraveller {
    Plane(elastic::Traveller<DVec2>),
    Space(elastic::Traveller<DVec3>),
}

/// Evaluates `$body` with `$core` as the traveller that `$any` refers to, whichever its dimension.
macro_rules! with_core {
    ($any:expr, $core:ident => $body:expr) => {
        match $any {
            AnyTraveller::Plane($core) => $body,
            AnyTraveller::Space($core) => $body,
        }
    };
}

#[wasm_bindgen]
pub struct Traveller(Guarded<AnyTraveller>);
releases!(Traveller: 0);

/// What a traveller's snapshot holds, until JavaScript has taken the two parts.
#[wasm_bindgen]
pub struct TravellerOnBand(Option<Traveller>, Option<Band>);

#[wasm_bindgen]
impl TravellerOnBand {
    /// With no `axes`, the snapshot may be of either dimension.
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8], axes: Option<u32>) -> Result<TravellerOnBand> {
        let (traveller, band) = if axes.map_or(snapshot::is_of(Class::Traveller3d, bytes), |axes| axes == 3) {
            let (traveller, band) = elastic::Traveller::from_snapshot(bytes)?;
            (AnyTraveller::Space(traveller), AnyBand::Space(Box::new(band)))
        } else {
            let (traveller, band) = elastic::Traveller::from_snapshot(bytes)?;
            (AnyTraveller::Plane(traveller), AnyBand::Plane(Box::new(band)))
        };
        Ok(Self(Some(Traveller(Guarded::new(traveller))), Some(Band(Guarded::new(band)))))
    }

    #[wasm_bindgen(js_name = takeTraveller)]
    pub fn take_traveller(&mut self) -> Traveller {
        self.0.take().expect("it is taken once")
    }

    #[wasm_bindgen(js_name = takeBand)]
    pub fn take_band(&mut self) -> Band {
        self.1.take().expect("it is taken once")
    }
}

#[wasm_bindgen]
impl Traveller {
    #[wasm_bindgen(constructor)]
    pub fn new(
        band: &Band,
        #[wasm_bindgen(unchecked_param_type = "TravellerSettings")] settings: &JsValue,
    ) -> Result<Traveller> {
        let settings: Settings = convert::options(settings)?;
        Ok(Self(Guarded::new(match &mut *band.0.write()? {
            AnyBand::Plane(band) => {
                AnyTraveller::Plane(elastic::Traveller::new(band, settings.or_defaults())?)
            }
            AnyBand::Space(band) => {
                AnyTraveller::Space(elastic::Traveller::new(band, settings.or_defaults())?)
            }
        })))
    }

    /// A setting that is left out goes back to its default.
    pub fn configure(
        &self,
        #[wasm_bindgen(unchecked_param_type = "TravellerSettings")] settings: &JsValue,
    ) -> Result<()> {
        let settings: Settings = convert::options(settings)?;
        Ok(with_core!(&mut *self.0.write()?, core => core.configure(settings.or_defaults()))?)
    }

    /// `band` is the one that it was made on.
    pub fn step(&self, band: &Band) -> Result<TravellerStatus> {
        let activity = match (&mut *band.0.write()?, &mut *self.0.write()?) {
            (AnyBand::Plane(band), AnyTraveller::Plane(core)) => core.step(band),
            (AnyBand::Space(band), AnyTraveller::Space(core)) => core.step(band),
            _ => unreachable!("a traveller has the dimension of its band"),
        };
        Ok(activity.into())
    }

    pub fn snapshot(&self, band: &Band) -> Result<Vec<u8>> {
        Ok(match (&*band.0.read()?, &*self.0.read()?) {
            (AnyBand::Plane(band), AnyTraveller::Plane(core)) => core.snapshot(band),
            (AnyBand::Space(band), AnyTraveller::Space(core)) => core.snapshot(band),
            _ => unreachable!("a traveller has the dimension of its band"),
        })
    }

    #[wasm_bindgen(unchecked_return_type = "TravellerSettings")]
    pub fn settings(&self) -> Result<JsValue> {
        Ok(convert::object(&with_core!(&*self.0.read()?, core => Settings::of(core.settings()))))
    }

    pub fn status(&self) -> Result<TravellerStatus> {
        Ok(with_core!(&*self.0.read()?, core => core.activity()).into())
    }

    pub fn velocity(&self) -> Result<Vec<f64>> {
        Ok(with_core!(&*self.0.read()?, core => coordinates(core.velocity()).collect()))
    }

    pub fn heading(&self) -> Result<Vec<f64>> {
        Ok(with_core!(&*self.0.read()?, core => coordinates(core.heading()).collect()))
    }
}
