//! Elastic bands in 2D and 3D.

use crate::convert;
use crate::error::Result;
use motionlab_elastic::flat::{self, AnyBand, Move, Question};
use wasm_bindgen::prelude::*;

/// The rows of a band's inbox.
const INBOX: usize = 128;
const QUESTIONS: [Question; 6] = {
    use Question::*;
    [Path, Measures, Point, Tangent, Forces, Cuts]
};

#[wasm_bindgen]
pub struct Band {
    core: Box<dyn AnyBand>,
    /// A call into wasm costs more than a move, so JavaScript writes the moves that it knows to be valid here.
    inbox: Vec<Move>,
    answer: Vec<f64>,
}

#[wasm_bindgen]
impl Band {
    #[wasm_bindgen(constructor)]
    pub fn new(axes: u32, settings: &[f64], scene: &[f64]) -> Result<Band> {
        Ok(Self {
            core: flat::create(axes, settings, scene)?,
            inbox: vec![Move::default(); INBOX],
            answer: vec![],
        })
    }

    #[wasm_bindgen(unchecked_return_type = "{ buffer: ArrayBuffer }")]
    pub fn memory() -> JsValue {
        wasm_bindgen::memory()
    }

    /// The address of the inbox, which stays the same.
    pub fn inbox(&mut self) -> *mut Move {
        self.inbox.as_mut_ptr()
    }

    /// Makes the first `count` moves of the inbox.
    pub fn shift(&mut self, count: usize) {
        self.core.shift(&self.inbox[..count]);
    }

    pub fn configure(&mut self, settings: &[f64]) -> Result<()> {
        Ok(self.core.configure(settings)?)
    }

    pub fn update(&mut self, scene: &[f64]) -> Result<()> {
        Ok(self.core.update(scene)?)
    }

    pub fn add(&mut self, obstacle: &[f64]) -> Result<u32> {
        Ok(self.core.add(obstacle)?)
    }

    #[expect(clippy::too_many_arguments, reason = "plain numbers cross without an allocation")]
    pub fn pose(&mut self, id: f64, x: f64, y: f64, z: f64, a: f64, b: f64, c: f64, d: f64) -> Result<()> {
        Ok(self.core.pose(convert::id(id)?, &[x, y, z], [a, b, c, d])?)
    }

    pub fn remove(&mut self, id: f64) -> Result<()> {
        Ok(self.core.remove(convert::id(id)?)?)
    }

    pub fn reset(&mut self) {
        self.core.reset();
    }

    /// Returns the status, as its place in the core's list.
    pub fn step(&mut self, count: u32) -> u32 {
        self.core.step(count) as u32
    }

    /// Returns how many numbers the answer has. They are at the address `answer` until the next question.
    pub fn ask(&mut self, question: usize, value: f64, polyline: &[f64]) -> Result<usize> {
        self.answer.clear();
        self.core.ask(QUESTIONS[question], value, polyline, &mut self.answer)?;
        Ok(self.answer.len())
    }

    pub fn answer(&self) -> *const f64 {
        self.answer.as_ptr()
    }
}
