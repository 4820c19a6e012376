//! A field as a snapshot stores it: its settings, its goals and its congestion. Its answers follow from those and the
//! grid, unless it is gradual and unfinished.

use super::congestion::{Congestion, StoredCongestion};
use super::gradual::snapshot::StoredGradual;
use super::{Field, FieldSettings};
use motionlab_base::snapshot::{damaged, require};
use motionlab_base::{Result, check};
use motionlab_grid::{Cell, Grid, MAX_SIDE, Neighbors};
use serde::{Deserialize, Serialize};

/// A field's settings and state, without its grid.
#[derive(Debug, Serialize, Deserialize)]
pub struct StoredField {
    has_diagonals: bool,
    smooth: bool,
    unit_size: u16,
    nearest: bool,
    radius: f64,
    goals: Option<Vec<[u16; 2]>>,
    congestion: Option<StoredCongestion>,
    gradual: Option<StoredGradual>,
}

/// How much a field has in common with a stored one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// It has other settings, so it cannot be rewound to the stored one.
    Unlike,
    /// It has the same settings.
    SameSettings,
    /// It has the same settings and the same goals.
    SameGoals,
}

fn cell_of(&[x, y]: &[u16; 2]) -> Cell {
    Cell::new(x.into(), y.into())
}

impl StoredField {
    pub(crate) fn of(field: &Field, grid: &Grid) -> Self {
        let FieldSettings { neighbors, smooth, unit_size, nearest, radius, .. } = field.settings;
        let congestion = field.overlay.as_ref().and_then(|overlay| overlay.congestion.as_ref());
        Self {
            has_diagonals: neighbors == Neighbors::Eight,
            smooth,
            unit_size: unit_size as u16,
            nearest,
            radius: radius + 0.0,
            goals: field
                .goals()
                .map(|goals| goals.iter().map(|goal| [goal.x as u16, goal.y as u16]).collect()),
            congestion: congestion.map(Congestion::store),
            gradual: StoredGradual::of(field, grid),
        }
    }

    /// The settings of the field.
    pub fn settings(&self) -> FieldSettings {
        FieldSettings {
            neighbors: if self.has_diagonals { Neighbors::Eight } else { Neighbors::Four },
            smooth: self.smooth,
            unit_size: self.unit_size.into(),
            nearest: self.nearest,
            radius: self.radius,
            gradual: self.gradual.is_some(),
            congestion: self.congestion.is_some(),
        }
    }

    /// See [`Field::goals`].
    pub fn goals(&self) -> Option<Vec<Cell>> {
        self.goals.as_ref().map(|goals| goals.iter().map(cell_of).collect())
    }

    /// About how many bytes the field takes on a grid of this size, in which `marked` cells cost 0.
    pub(crate) fn memory(&self, size: [usize; 2], marked: impl FnOnce() -> usize) -> u64 {
        // Only these two kinds keep a list of their goals. A gradual one also notes what each goal's cell said before.
        let goal_bytes = match (&self.gradual, self.nearest) {
            (Some(_), _) => 64,
            (None, true) => 4,
            (None, false) => return self.settings().memory(size) as u64,
        };
        let goals = self.goals.as_ref().map_or_else(marked, Vec::len);
        self.settings().memory(size) as u64 + goal_bytes * goals as u64
    }

    pub(crate) fn check(&self, size @ [width, height]: [usize; 2]) -> Result<()> {
        self.settings().check().map_err(damaged)?;
        check::count("unit_size", self.unit_size.into(), 1, MAX_SIDE).map_err(damaged)?;
        let is_on_grid = |&[x, y]: &[u16; 2]| usize::from(x) < width && usize::from(y) < height;
        require(self.goals.iter().flatten().all(is_on_grid), "a goal is off the grid")?;
        self.congestion.iter().try_for_each(|congestion| congestion.check(size))?;
        self.gradual.iter().try_for_each(|gradual| gradual.check(size, self.smooth))
    }

    /// How much `field` has in common with this one.
    pub fn likeness(&self, field: &Field) -> Likeness {
        self.likeness_of(field.settings, field.goals())
    }

    /// The same for a field with these settings and goals.
    pub fn likeness_of(&self, settings: FieldSettings, goals: Option<&[Cell]>) -> Likeness {
        if settings != self.settings() {
            return Likeness::Unlike;
        }
        let are_same = match (&self.goals, goals) {
            (Some(stored), Some(goals)) => stored.iter().map(cell_of).eq(goals.iter().copied()),
            (stored, goals) => stored.is_none() && goals.is_none(),
        };
        if are_same { Likeness::SameGoals } else { Likeness::SameSettings }
    }

    /// A new field in this state, on the snapshot's grid.
    pub fn build(&self, grid: &Grid) -> Result<Field> {
        self.build_on(grid, false)
    }

    /// See [`Field::begin`] for `is_level`.
    pub(crate) fn build_on(&self, grid: &Grid, is_level: bool) -> Result<Field> {
        let mut field = Field::begin(grid, self.goals().as_deref(), self.settings(), is_level)?;
        self.rewind(&mut field, grid)?;
        Ok(field)
    }

    /// Puts a field with the same settings in this state, on the snapshot's grid. Only what differs is worked out
    /// again, and the crowds that follow the field take the change as an edit.
    pub fn rewind(&self, field: &mut Field, grid: &Grid) -> Result<()> {
        let has_new_goals = field.replace_goals(self.goals());
        if let Some((overlay, stored)) = field.overlay.as_mut().zip(self.congestion.as_ref()) {
            overlay.replace_congestion(grid, stored.build([grid.width(), grid.height()]));
        }
        field.read(grid, has_new_goals);
        self.gradual.iter().try_for_each(|gradual| gradual.rewind(field, grid))
    }
}
