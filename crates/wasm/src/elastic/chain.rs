use crate::convert::{self, Out, Writer};
use crate::error::Result;
use motionlab_elastic::{ChainSettings, Circle, DVec2, ForceFrom, Particle};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Chain(motionlab_elastic::Chain);

#[wasm_bindgen]
impl Chain {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Chain> {
        Ok(Self(motionlab_elastic::Chain::new(ChainSettings::default())?))
    }

    /// In the order of `configure`'s arguments.
    pub fn settings(&self) -> Vec<f64> {
        let s = self.0.settings();
        vec![s.num_particles as f64, s.stiffness, s.damping, s.repulsion_radius, s.repulsion_strength]
    }

    pub fn configure(
        &mut self,
        num_particles: f64,
        stiffness: f64,
        damping: f64,
        repulsion_radius: f64,
        repulsion_strength: f64,
        from_surface: bool,
    ) -> Result<()> {
        Ok(self.0.configure(ChainSettings {
            num_particles: convert::count("num_particles", num_particles)?,
            stiffness,
            damping,
            repulsion_radius,
            repulsion_strength,
            force_from: if from_surface { ForceFrom::Surface } else { ForceFrom::Center },
        })?)
    }

    /// `circles` holds x, y, radius triples.
    #[wasm_bindgen(js_name = setScene)]
    pub fn set_scene(&mut self, x0: f64, y0: f64, x1: f64, y1: f64, circles: &[f64]) -> Result<()> {
        let circle = |&[x, y, radius]: &[f64; 3]| Circle { center: DVec2::new(x, y), radius };
        let circles: Vec<_> = circles.as_chunks().0.iter().map(circle).collect();
        Ok(self.0.set_scene(DVec2::new(x0, y0), DVec2::new(x1, y1), &circles)?)
    }

    #[wasm_bindgen(js_name = setParticle)]
    pub fn set_particle(&mut self, index: usize, x: f64, y: f64, vx: f64, vy: f64) -> Result<()> {
        Ok(self
            .0
            .set_particle(index, Particle { position: DVec2::new(x, y), velocity: DVec2::new(vx, vy) })?)
    }

    pub fn straighten(&mut self) {
        self.0.straighten();
    }

    pub fn step(&mut self) {
        self.0.step();
    }

    pub fn count(&self) -> usize {
        self.0.particles().len()
    }

    /// Writes x, y, vx, vy for each.
    pub fn particles(&self, out: &Out) {
        let mut writer = Writer::new(out);
        for Particle { position, velocity } in self.0.particles() {
            writer.push(&[position.x, position.y, velocity.x, velocity.y]);
        }
    }
}
