//! The chain of the original demo.

use crate::convert::{self, Out, Writer};
use crate::error::Result;
use crate::guard::{Guarded, releases};
use motionlab_elastic::{self as elastic, ChainSettings, Circle, DVec2, ForceFrom, Particle};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export interface ChainSettings {
  numParticles: number;
  stiffness: number;
  damping: number;
  repulsionRadius: number;
  repulsionStrength: number;
  forceFrom: 'center' | 'surface';
}";

#[derive(Deserialize, Serialize)]
#[serde(remote = "ForceFrom", rename_all = "camelCase")]
enum ForceFromName {
    Center,
    Surface,
}

/// A field that JavaScript leaves out has the core's default.
#[derive(Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
struct Settings {
    num_particles: f64,
    stiffness: f64,
    damping: f64,
    repulsion_radius: f64,
    repulsion_strength: f64,
    #[serde(with = "ForceFromName")]
    force_from: ForceFrom,
}

impl Default for Settings {
    fn default() -> Self {
        ChainSettings::default().into()
    }
}

impl From<ChainSettings> for Settings {
    fn from(settings: ChainSettings) -> Self {
        let ChainSettings { stiffness, damping, repulsion_radius, repulsion_strength, force_from, .. } =
            settings;
        let num_particles = settings.num_particles as f64;
        Self { num_particles, stiffness, damping, repulsion_radius, repulsion_strength, force_from }
    }
}

fn read_settings(settings: &JsValue) -> Result<ChainSettings> {
    let Settings { num_particles, stiffness, damping, repulsion_radius, repulsion_strength, force_from } =
        convert::options(settings)?;
    let num_particles = convert::count("num_particles", num_particles)?;
    Ok(ChainSettings { num_particles, stiffness, damping, repulsion_radius, repulsion_strength, force_from })
}

#[wasm_bindgen]
pub struct Chain(Guarded<elastic::Chain>);
releases!(Chain: 0);

#[wasm_bindgen]
impl Chain {
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "Partial<ChainSettings>")] settings: &JsValue,
    ) -> Result<Chain> {
        Ok(Self(Guarded::new(elastic::Chain::new(read_settings(settings)?)?)))
    }

    #[wasm_bindgen(unchecked_return_type = "ChainSettings")]
    pub fn settings(&self) -> Result<JsValue> {
        let settings = Settings::from(self.0.read()?.settings());
        Ok(convert::object(&settings))
    }

    pub fn configure(
        &self,
        #[wasm_bindgen(unchecked_param_type = "ChainSettings")] settings: &JsValue,
    ) -> Result<()> {
        let settings = read_settings(settings)?;
        Ok(self.0.write()?.configure(settings)?)
    }

    /// `circles` holds x, y, radius triples.
    #[wasm_bindgen(js_name = setScene)]
    pub fn set_scene(
        &self,
        start_x: f64,
        start_y: f64,
        target_x: f64,
        target_y: f64,
        circles: &[f64],
    ) -> Result<()> {
        let circle = |&[x, y, radius]: &[f64; 3]| Circle { center: DVec2::new(x, y), radius };
        let circles: Vec<_> = circles.as_chunks().0.iter().map(circle).collect();
        Ok(self.0.write()?.set_scene(
            DVec2::new(start_x, start_y),
            DVec2::new(target_x, target_y),
            &circles,
        )?)
    }

    #[wasm_bindgen(js_name = setParticle)]
    pub fn set_particle(&self, index: usize, x: f64, y: f64, vx: f64, vy: f64) -> Result<()> {
        let particle = Particle { position: DVec2::new(x, y), velocity: DVec2::new(vx, vy) };
        Ok(self.0.write()?.set_particle(index, particle)?)
    }

    pub fn straighten(&self) -> Result<()> {
        self.0.write()?.straighten();
        Ok(())
    }

    pub fn step(&self) -> Result<()> {
        self.0.write()?.step();
        Ok(())
    }

    pub fn count(&self) -> Result<usize> {
        Ok(self.0.read()?.particles().len())
    }

    /// Writes x, y, vx, vy for each.
    pub fn particles(&self, out: &Out) -> Result<()> {
        let mut writer = Writer::new(out);
        for Particle { position, velocity } in self.0.read()?.particles() {
            writer.push(&[position.x, position.y, velocity.x, velocity.y]);
        }
        Ok(())
    }
}
