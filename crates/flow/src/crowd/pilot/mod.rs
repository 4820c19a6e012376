//! The step for crowds with solid bodies, a time gap or orders, which steers each agent by itself.
//!
//! An agent reads only itself and its neighbours' [`Body`], which is fixed for the substep, so threads share the steering
//! and the bits stay the same. [`steer`] chooses each move, and [`conclude`] then makes them in order.

mod body;
mod conclude;
mod held;
mod leaders;
mod limits;
mod steer;
mod survey;

use super::Agents;
use super::bins::Spacing;
use super::detour::{LOOK_AHEAD, Obstacle};
use super::lanes::{least, most};
use super::motive::Claim;
use super::step::{Extremes, Guide};
use crate::field::heading;
pub(super) use body::Course;
use body::{Body, Kind};
use glam::Vec2;
use leaders::Leaders;
use limits::Limits;
use motionlab_base::{Result, parallel};
use motionlab_grid::{Grid, Terrain};
use std::mem::take;

/// The impatience at which a walker makes other walkers give way.
const INSISTS: f32 = 0.08;
/// The impatience at which an agent asks for a new way, or takes a taken destination as reached.
const GIVES_UP: f32 = 0.4;
/// Without a time gap, a walker at full pace keeps this many of its radii behind its leader.
const LEAST_GAP: f32 = 0.7;
/// The longest gap that is kept, in radii. It bounds the number of neighbours.
const LONGEST_GAP: f32 = 40.0;
/// The work of an agent in a substep, in the units of a plain one.
const AGENT_WORK: usize = 6;
/// Threads take this many agents at a time.
const PART: usize = 512;

/// Working space, and the grid as walls are read from it.
#[derive(Clone, Debug)]
pub struct Pilot {
    /// The direction of each heading.
    vectors: Box<[Vec2; 256]>,
    terrain: Option<Terrain>,
    bodies: Vec<Body>,
    outcomes: Vec<Outcome>,
}

impl Pilot {
    pub fn new() -> Self {
        Self {
            vectors: Box::new(heading::vectors().map(Vec2::from)),
            terrain: None,
            bodies: Vec::new(),
            outcomes: Vec::new(),
        }
    }

    pub fn terrain(&self) -> Option<&Terrain> {
        self.terrain.as_ref()
    }

    pub fn read(&mut self, grid: &Grid) -> Result<()> {
        match &mut self.terrain {
            Some(terrain) => _ = terrain.sync(grid),
            None => self.terrain = Some(Terrain::new(grid, 1)?),
        }
        Ok(())
    }
}

/// What all agents read in a substep.
struct Scene<'a> {
    grid: &'a Grid,
    terrain: &'a Terrain,
    guides: &'a [Option<Guide<'a>>],
    bodies: &'a [Body],
    extremes: Extremes,
    crowding: usize,
    dt: f32,
}

/// Lists that each agent fills anew.
#[derive(Default)]
struct Scratch {
    near: Vec<u32>,
    limits: Limits,
    leaders: Leaders,
    obstacles: Vec<Obstacle>,
    work: usize,
}

/// An agent's move, and what it met.
#[derive(Clone, Copy, Debug, Default)]
struct Outcome {
    shift: Vec2,
    velocity: Vec2,
    impatience: f32,
    claim: Claim,
    side: i8,
    is_coasting: bool,
    touches_party: Option<Vec2>,
    /// It is stepping aside for a claim of its own party, or of another.
    yields_to_party: bool,
    yields: bool,
    /// See [`survey::Survey`].
    touches_any: bool,
    is_taken: bool,
    touches_taker: bool,
    /// Fixed bodies close its way, or one ahead of it has found that they do.
    is_barred: bool,
    is_at_wall: bool,
    /// It is being moved out of a wall that it overlaps.
    is_escaping: bool,
}

impl Agents {
    /// Moves every agent, and returns the work done.
    pub(super) fn pilot_substep(
        &mut self,
        grid: &Grid,
        guides: &[Option<Guide>],
        extremes: Extremes,
        dt: f32,
    ) -> usize {
        let look = most(2.0 * LOOK_AHEAD * extremes.largest, self.free_gap(extremes.speed, extremes.largest));
        let spacing = Spacing::for_queries(0.5 * look + 3.0 * extremes.largest);
        self.bins.sort(&mut self.agents, spacing, self.size);
        let (mut bodies, mut outcomes) = (take(&mut self.pilot.bodies), take(&mut self.pilot.outcomes));
        bodies.clear();
        bodies.extend((0..self.agents.count).map(|slot| self.body(slot, grid, guides, dt)));
        outcomes.resize(bodies.len(), Outcome::default());

        let (terrain, mut works) = (self.pilot.terrain.take(), vec![0; bodies.len().div_ceil(PART)]);
        if let Some(terrain) = &terrain {
            let crowding = extremes.crowding(spacing.height);
            let scene = Scene { grid, terrain, guides, bodies: &bodies, extremes, crowding, dt };
            parallel::for_each(
                outcomes.chunks_mut(PART).zip(&mut works).enumerate(),
                |(part, (outcomes, work))| {
                    *work = self.steer_all(&scene, part * PART, outcomes);
                },
            );
            self.conclude_all(&scene, &outcomes);
        }
        (self.pilot.bodies, self.pilot.outcomes, self.pilot.terrain) = (bodies, outcomes, terrain);
        works.iter().sum::<usize>() + AGENT_WORK * self.agents.count
    }

    /// Steers the agents from slot `first` on, and returns the work done.
    #[inline(never)]
    fn steer_all(&self, scene: &Scene, first: usize, outcomes: &mut [Outcome]) -> usize {
        let mut scratch = Scratch::default();
        for (slot, outcome) in (first..).zip(outcomes) {
            if scene.bodies[slot].kind == Kind::Fixed {
                outcome.shift = self.work_free(scene, slot, &mut scratch);
            } else {
                *outcome = self.steer(scene, slot, &mut scratch);
            }
        }
        scratch.work
    }

    #[inline]
    fn free_gap(&self, pace: f32, radius: f32) -> f32 {
        least(most(pace * self.time_gap, LEAST_GAP * radius), LONGEST_GAP * radius)
    }
}
