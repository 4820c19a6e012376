//! Elastic bands in 2D and 3D. A point crosses as x, y and z, and in the plane its z is ignored.

use super::wire::{self, Point, Wire, coordinates};
use crate::convert::{self, Out};
use crate::error::Result;
use crate::guard::{Guarded, releases};
use motionlab_elastic::{self as elastic, Band2, Band3, BandSettings, Bounds, Status};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export interface BandPoint { x: number; y: number; z: number }
export interface BandSettings {
  numParticles?: number;
  stiffness?: number;
  damping?: number;
  repulsionRadius?: number;
  repulsionStrength?: number;
  clearance?: number;
  bounds?: { min: BandPoint; max: BandPoint };
}";

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
struct Settings {
    num_particles: Option<f64>,
    stiffness: Option<f64>,
    damping: Option<f64>,
    repulsion_radius: Option<f64>,
    repulsion_strength: Option<f64>,
    clearance: Option<f64>,
    bounds: Option<Corners>,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
struct Corners {
    min: Point,
    max: Point,
}

impl Settings {
    fn of<V: Wire>(settings: BandSettings<V>) -> Self {
        Self {
            num_particles: Some(settings.num_particles as f64),
            stiffness: Some(settings.stiffness),
            damping: Some(settings.damping),
            repulsion_radius: settings.repulsion_radius,
            repulsion_strength: Some(settings.repulsion_strength),
            clearance: Some(settings.clearance),
            bounds: settings
                .bounds
                .map(|Bounds { min, max }| Corners { min: Point::of(min), max: Point::of(max) }),
        }
    }

    fn or_defaults<V: Wire>(&self) -> Result<BandSettings<V>> {
        let usual = BandSettings::<V>::default();
        let count = self.num_particles.map(|count| convert::count("num_particles", count)).transpose()?;
        Ok(BandSettings {
            num_particles: count.unwrap_or(usual.num_particles),
            stiffness: self.stiffness.unwrap_or(usual.stiffness),
            damping: self.damping.unwrap_or(usual.damping),
            repulsion_radius: self.repulsion_radius,
            repulsion_strength: self.repulsion_strength.unwrap_or(usual.repulsion_strength),
            clearance: self.clearance.unwrap_or(usual.clearance),
            bounds: self.bounds.map(|Corners { min, max }| Bounds { min: min.to(), max: max.to() }),
        })
    }
}

#[wasm_bindgen]
pub enum BandStatus {
    Settling = "settling",
    Settled = "settled",
    NoPath = "no-path",
    StartBlocked = "start-blocked",
    TargetBlocked = "target-blocked",
}

impl From<Status> for BandStatus {
    fn from(status: Status) -> Self {
        match status {
            Status::Settling => Self::Settling,
            Status::Settled => Self::Settled,
            Status::NoPath => Self::NoPath,
            Status::StartBlocked => Self::StartBlocked,
            Status::TargetBlocked => Self::TargetBlocked,
        }
    }
}

pub enum AnyBand {
    Plane(Box<Band2>),
    Space(Box<Band3>),
}

/// Evaluates `$body` with `$band` as the core, whichever its dimension. A query too may change it, as it catches up.
macro_rules! with_core {
    ($binding:expr, $band:ident => $body:expr) => {
        match &mut *$binding.0.write()? {
            AnyBand::Plane($band) => $body,
            AnyBand::Space($band) => $body,
        }
    };
}

#[wasm_bindgen]
pub struct Band(pub(super) Guarded<AnyBand>);
releases!(Band: 0);

fn create<V: Wire>(ends: &[f64], obstacles: &[f64], settings: &Settings) -> Result<Box<elastic::Band<V>>> {
    let (start, target) = (V::read(ends), V::read(&ends[3..]));
    Ok(Box::new(elastic::Band::new(
        start,
        target,
        &wire::obstacles::<V>(obstacles),
        settings.or_defaults()?,
    )?))
}

fn update<V: Wire>(
    band: &mut elastic::Band<V>,
    ends: [Option<&[f64]>; 2],
    records: Option<&[f64]>,
) -> Result<()> {
    let [start, target] = ends.map(|end| end.map(V::read));
    Ok(band.update(start, target, records.map(wire::obstacles::<V>).as_deref())?)
}

fn add_obstacle<V: Wire>(band: &mut elastic::Band<V>, record: &[f64]) -> Result<u32> {
    Ok(band.add_obstacle(&wire::obstacles::<V>(record)[0])?)
}

fn move_obstacle<V: Wire>(
    band: &mut elastic::Band<V>,
    id: u32,
    shift: [f64; 3],
    turn: [f64; 4],
) -> Result<()> {
    Ok(band.move_obstacle(id, V::read(&shift).pose(turn))?)
}

#[wasm_bindgen]
impl Band {
    /// `ends` holds the x, y and z of the start, and then of the target.
    #[wasm_bindgen(constructor)]
    pub fn new(
        axes: u32,
        ends: &[f64],
        obstacles: &[f64],
        #[wasm_bindgen(unchecked_param_type = "BandSettings")] settings: &JsValue,
    ) -> Result<Band> {
        let settings = convert::options(settings)?;
        Ok(Self(Guarded::new(if axes == 2 {
            AnyBand::Plane(create(ends, obstacles, &settings)?)
        } else {
            AnyBand::Space(create(ends, obstacles, &settings)?)
        })))
    }

    #[wasm_bindgen(js_name = fromSnapshot)]
    pub fn from_snapshot(axes: u32, snapshot: &[u8]) -> Result<Band> {
        Ok(Self(Guarded::new(if axes == 2 {
            AnyBand::Plane(Box::new(Band2::from_snapshot(snapshot)?))
        } else {
            AnyBand::Space(Box::new(Band3::from_snapshot(snapshot)?))
        })))
    }

    pub fn snapshot(&self) -> Result<Vec<u8>> {
        Ok(match &*self.0.read()? {
            AnyBand::Plane(band) => band.snapshot(),
            AnyBand::Space(band) => band.snapshot(),
        })
    }

    pub fn axes(&self) -> Result<u32> {
        Ok(if matches!(*self.0.read()?, AnyBand::Plane(_)) { 2 } else { 3 })
    }

    #[wasm_bindgen(unchecked_return_type = "BandSettings")]
    pub fn settings(&self) -> Result<JsValue> {
        Ok(convert::object(&with_core!(self, band => Settings::of(band.settings()))))
    }

    /// The lowest id that names no obstacle.
    #[wasm_bindgen(js_name = firstGap)]
    pub fn first_gap(&self) -> Result<usize> {
        Ok(
            with_core!(self, band => band.obstacle_ids().zip(0..).take_while(|(id, place)| id == place).count()),
        )
    }

    /// A setting that is left out goes back to its default.
    pub fn configure(
        &self,
        #[wasm_bindgen(unchecked_param_type = "BandSettings")] settings: &JsValue,
    ) -> Result<()> {
        let settings: Settings = convert::options(settings)?;
        Ok(with_core!(self, band => band.configure(settings.or_defaults()?))?)
    }

    pub fn update(
        &self,
        start: Option<Vec<f64>>,
        target: Option<Vec<f64>>,
        obstacles: Option<Vec<f64>>,
    ) -> Result<()> {
        with_core!(self, band => update(band, [start.as_deref(), target.as_deref()], obstacles.as_deref()))
    }

    #[wasm_bindgen(js_name = addObstacle)]
    pub fn add_obstacle(&self, obstacle: &[f64]) -> Result<u32> {
        with_core!(self, band => add_obstacle(band, obstacle))
    }

    /// The rotation is a quaternion, or in the plane an angle in `qx`.
    #[expect(clippy::too_many_arguments, reason = "plain numbers cross without an allocation")]
    #[wasm_bindgen(js_name = moveObstacle)]
    pub fn move_obstacle(
        &self,
        id: f64,
        x: f64,
        y: f64,
        z: f64,
        qx: f64,
        qy: f64,
        qz: f64,
        qw: f64,
    ) -> Result<()> {
        let id = convert::id(id)?;
        with_core!(self, band => move_obstacle(band, id, [x, y, z], [qx, qy, qz, qw]))
    }

    /// `moves` holds an id and the coordinates of a translation for each. The caller has checked them.
    #[wasm_bindgen(js_name = shiftObstacles)]
    pub fn shift_obstacles(&self, moves: &[f64]) -> Result<()> {
        with_core!(self, band => band.shift_obstacles(wire::shifts(moves)));
        Ok(())
    }

    #[wasm_bindgen(js_name = removeObstacle)]
    pub fn remove_obstacle(&self, id: f64) -> Result<()> {
        let id = convert::id(id)?;
        Ok(with_core!(self, band => band.remove_obstacle(id))?)
    }

    pub fn reset(&self) -> Result<()> {
        with_core!(self, band => band.reset());
        Ok(())
    }

    pub fn status(&self) -> Result<BandStatus> {
        Ok(with_core!(self, band => band.status()).into())
    }

    pub fn step(&self, count: f64) -> Result<BandStatus> {
        let count = convert::count("count", count)?.min(elastic::MAX_SETTLING_STEPS as usize);
        Ok(with_core!(self, band => band.step(count as u32)).into())
    }

    pub fn settle(&self, max_steps: Option<f64>) -> Result<BandStatus> {
        match max_steps {
            Some(count) => self.step(convert::count("max_steps", count)? as f64),
            None => Ok(with_core!(self, band => band.settle()).into()),
        }
    }

    #[wasm_bindgen(js_name = gaveUp)]
    pub fn gave_up(&self) -> Result<bool> {
        Ok(with_core!(self, band => band.gave_up()))
    }

    pub fn start(&self) -> Result<Vec<f64>> {
        Ok(with_core!(self, band => coordinates(band.start()).collect()))
    }

    pub fn target(&self) -> Result<Vec<f64>> {
        Ok(with_core!(self, band => coordinates(band.target()).collect()))
    }

    /// An id and a distance for each.
    #[wasm_bindgen(js_name = obstaclesNear)]
    pub fn obstacles_near(&self, point: &[f64], distance: f64) -> Result<Vec<f64>> {
        let hits = with_core!(self, band => band.obstacles_near(Wire::read(point), distance))?;
        Ok(hits.iter().flat_map(|hit| [hit.id.into(), hit.distance]).collect())
    }

    /// An id and a distance, or nothing.
    pub fn raycast(&self, origin: &[f64], direction: &[f64]) -> Result<Vec<f64>> {
        let hit = with_core!(self, band => band.raycast(Wire::read(origin), Wire::read(direction)))?;
        Ok(hit.iter().flat_map(|hit| [hit.id.into(), hit.distance]).collect())
    }

    /// The number of points in the route, those points, and then each cube's two corners and whether it was expanded.
    #[wasm_bindgen(js_name = traceSearch)]
    pub fn trace_search(&self, resolution: f64) -> Result<Vec<f64>> {
        let AnyBand::Space(band) = &mut *self.0.write()? else { return Ok(vec![0.0]) };
        let trace = band.trace_search(resolution)?;
        let mut numbers = vec![trace.route.len() as f64];
        numbers.extend(trace.route.iter().flat_map(|point| point.to_array()));
        for cube in trace.cubes {
            numbers.extend([cube.bounds.min.to_array(), cube.bounds.max.to_array()].as_flattened());
            numbers.push(cube.is_expanded.into());
        }
        Ok(numbers)
    }

    pub fn length(&self) -> Result<f64> {
        Ok(with_core!(self, band => band.length()))
    }

    pub fn count(&self) -> Result<usize> {
        Ok(with_core!(self, band => band.path().len()))
    }

    #[wasm_bindgen(js_name = repulsionRadius)]
    pub fn repulsion_radius(&self) -> Result<f64> {
        Ok(with_core!(self, band => band.repulsion_radius()))
    }

    /// Writes the points of the path end to end.
    pub fn positions(&self, out: &Out) -> Result<()> {
        let numbers: Vec<_> =
            with_core!(self, band => band.path().iter().copied().flat_map(coordinates).collect());
        out.doubles(&numbers, 0);
        Ok(())
    }

    #[wasm_bindgen(js_name = pointAt)]
    pub fn point_at(&self, t: f64) -> Result<Option<Vec<f64>>> {
        Ok(with_core!(self, band => band.point_at(t)?.map(|point| coordinates(point).collect())))
    }

    #[wasm_bindgen(js_name = tangentAt)]
    pub fn tangent_at(&self, t: f64) -> Result<Option<Vec<f64>>> {
        Ok(with_core!(self, band => band.tangent_at(t)?.map(|point| coordinates(point).collect())))
    }

    /// The pull and the push on each particle.
    pub fn forces(&self) -> Result<Vec<f64>> {
        Ok(
            with_core!(self, band => band.forces().flat_map(|f| [f.spring, f.repulsion]).flat_map(coordinates).collect()),
        )
    }

    /// The index of a segment and two points for each.
    pub fn cuts(&self, polyline: &[f64], clearance: f64) -> Result<Vec<f64>> {
        Ok(with_core!(self, band => {
            let cuts = band.cuts(&wire::points(polyline), clearance)?.into_iter();
            cuts.flat_map(|cut| [cut.segment as f64].into_iter().chain(coordinates(cut.from)).chain(coordinates(cut.to)))
                .collect()
        }))
    }
}
