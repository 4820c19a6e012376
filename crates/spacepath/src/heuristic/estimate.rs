//! The parts of the planner's first estimate, for those who want to see inside it.

use super::shadows::DIRECTIONS;
use super::{Heuristic, Progress};
use crate::lattice::dot;
use crate::memory::Memory;
use crate::{Error, Options, Result, Rules};

impl Rules {
    /// The fewest steps in which each of the ship's shadows, from the scene's start, can stop in the goal's shadow.
    /// The lines are along (1, 0), (0, 1), (1, 1) and (1, −1). No plan is shorter than the largest of these.
    ///
    /// A shadow that cannot stop gives `None`, and so do all of them if the goal is plainly walled off. In a large
    /// arena the planner does without some lines, which give 0. The tables are built anew in each call.
    ///
    /// ```
    /// use motionlab_spacepath::{Model, Options, Rules, Scene, plan};
    ///
    /// let scene = Scene::random(1);
    /// let shadows = Rules::new(&scene, Model::default())?.shadow_steps()?;
    /// let fewest = plan(&scene, &Options::default())?.actions.len() as u32;
    /// assert!(shadows.iter().all(|steps| steps.is_some_and(|steps| steps <= fewest)));
    /// # Ok::<(), motionlab_spacepath::Error>(())
    /// ```
    pub fn shadow_steps(&self) -> Result<[Option<u32>; 4]> {
        let (mut heuristic, mut memory) = (Heuristic::new(self), Memory::new(Options::default().max_memory));
        loop {
            match heuristic.advance(self, &mut memory) {
                Ok(Progress::Worked(_)) => {}
                Ok(Progress::Ready) => break,
                Ok(Progress::Hopeless) => return Ok([None; 4]),
                Err(_) => return Err(Error::limit("scene", "is too large for the tables of its shadows")),
            }
        }
        let start = self.start;
        Ok(std::array::from_fn(|line| {
            let position = dot(DIRECTIONS[line], start.position);
            let stops_within = |steps| {
                let [low, high] =
                    heuristic.stopping_range(line, start.velocity, start.attitude.into(), steps);
                high == i32::MAX || (i64::from(low)..=i64::from(high)).contains(&position)
            };
            if stops_within(u32::MAX) { (0..).find(|&steps| stops_within(steps)) } else { None }
        }))
    }
}
