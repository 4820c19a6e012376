//! Which cells lead to a goal, for a gradual field whose wave has yet to say so.

use super::Field;
use motionlab_base::Result;
use motionlab_grid::{RegionForest, Terrain, WALL};
use std::sync::OnceLock;

/// The connected parts of a field's terrain. They are found on demand, and hold until a wall comes or goes.
#[derive(Clone, Debug, Default)]
pub struct Regions(OnceLock<RegionForest>);

impl Regions {
    /// Notes the cells whose cost has `changed`, or with `None` that any may have.
    pub fn note(&mut self, terrain: &Terrain, changed: Option<&[usize]>) {
        let is_out_of_date = |forest: &RegionForest| {
            let has_flipped = |&index: &usize| forest.of(index).is_some() == (terrain.costs()[index] == WALL);
            changed.is_none_or(|changed| changed.iter().any(has_flipped))
        };
        if self.0.get().is_some_and(is_out_of_date) {
            self.0.take();
        }
    }
}

/// Tells whether a cell leads to a goal.
pub struct Reach<'a> {
    field: &'a Field,
    /// The regions, and whether each has a goal. Without them, the field's answers are taken as they are.
    regions: Option<(&'a RegionForest, Vec<bool>)>,
}

impl<'a> Reach<'a> {
    /// By the field's answers, which cost nothing, and in a gradual field may be out of date.
    pub fn as_answered(field: &'a Field) -> Self {
        Self { field, regions: None }
    }

    /// By the map and the goals as they are now.
    pub fn exact(field: &'a Field) -> Result<Self> {
        if field.is_finished() {
            return Ok(Self::as_answered(field));
        }
        let forest = match field.regions.0.get() {
            Some(forest) => forest,
            None => {
                let forest = RegionForest::new(field.terrain.costs(), field.terrain.stride())?;
                field.regions.0.get_or_init(|| forest)
            }
        };
        let mut has_goal = vec![false; forest.label_count()];
        field.sources.iter().filter_map(|&goal| forest.of(goal)).for_each(|region| has_goal[region] = true);
        Ok(Self { field, regions: Some((forest, has_goal)) })
    }

    pub fn field(&self) -> &'a Field {
        self.field
    }

    /// Whether a cell leads to a goal and is not one.
    pub fn leads_on(&self, index: usize) -> bool {
        match &self.regions {
            Some((forest, has_goal)) => {
                forest.of(index).is_some_and(|region| has_goal[region]) && !self.field.is_goal(index)
            }
            None => self.field.leads_on(index),
        }
    }
}
