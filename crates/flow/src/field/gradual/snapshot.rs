//! A gradual field's progress, as a snapshot stores it.
//!
//! The answers of an unfinished field come from any number of past waves, so they are stored cell by cell. The far
//! wave is stored as its start and its length, and is run again. A [`Draft`] is left out, and drawn up again.

use super::wave::{Front, Wave};
use super::{Draft, Phase};
use crate::field::exact::Exact;
use crate::field::layer::{Distance, Ground};
use crate::field::{Field, heading};
use motionlab_base::Result;
use motionlab_base::snapshot::{ByteBuf, require};
use motionlab_grid::{Cell, Grid, Terrain, packing};
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub struct StoredGradual {
    phase: StoredPhase,
    /// A finished field has none.
    interim: Option<Interim>,
}

#[derive(Debug, Serialize, Deserialize)]
enum StoredPhase {
    Idle,
    Flood(FarWave),
    Sweep(FarWave, u32),
    Clear(u32),
}

/// Every list of bytes has one for each cell, and is [packed](packing).
#[derive(Debug, Serialize, Deserialize)]
struct FarWave {
    terrain: ByteBuf,
    goals: Vec<[u16; 2]>,
    /// The cells that the exact and the smooth wave have taken, until each has ended.
    taken: [Option<u32>; 2],
    newer: ByteBuf,
}

/// The answers at the end of the last step.
#[derive(Debug, Serialize, Deserialize)]
struct Interim {
    /// Runs of the [`residuals`] of the costs, each with its length.
    costs: Vec<(i64, u32)>,
    headings: ByteBuf,
    goals: Vec<[u16; 2]>,
    is_behind: bool,
    /// Whether the map or the goals have changed since.
    is_disturbed: bool,
}

/// The terrain's index of each cell, row by row.
fn indices(terrain: &Terrain) -> impl Iterator<Item = usize> + use<> {
    let (width, stride) = (terrain.width(), terrain.stride());
    (1..=terrain.height()).flat_map(move |row| row * stride + 1..row * stride + 1 + width)
}

fn pack(terrain: &Terrain, value: impl Fn(usize) -> u8) -> ByteBuf {
    let mut values = Vec::with_capacity(terrain.width() * terrain.height());
    indices(terrain).for_each(|index| values.push(value(index)));
    packing::pack(&values).into()
}

fn unpack(terrain: &Terrain, packed: &[u8], mut take: impl FnMut(usize, u8)) {
    let values = packing::unpack(packed, terrain.width() * terrain.height());
    indices(terrain).zip(values.iter()).for_each(|(index, &value)| take(index, value));
}

fn cells_of(terrain: &Terrain, indices: &[usize]) -> Vec<[u16; 2]> {
    indices.iter().map(|&index| terrain.cell(index)).map(|cell| [cell.x as u16, cell.y as u16]).collect()
}

fn indices_of(terrain: &Terrain, cells: &[[u16; 2]]) -> Vec<usize> {
    cells.iter().map(|&[x, y]| terrain.index(Cell::new(x.into(), y.into()))).collect()
}

/// The cost that lies in one plane with those to the left, above, and above to the left.
#[inline]
fn predict(costs: &[Exact], index: usize, stride: usize) -> u64 {
    costs[index - 1].0.wrapping_add(costs[index - stride].0).wrapping_sub(costs[index - stride - 1].0)
}

/// How far each cost is from its prediction, which on level ground is mostly nothing.
fn residuals(terrain: &Terrain, costs: &[Exact]) -> Vec<(i64, u32)> {
    let mut runs: Vec<(i64, u32)> = Vec::new();
    indices(terrain).for_each(|index| {
        let residual = costs[index].0.wrapping_sub(predict(costs, index, terrain.stride())) as i64;
        match runs.last_mut() {
            Some((last, length)) if *last == residual => *length += 1,
            _ => runs.push((residual, 1)),
        }
    });
    runs
}

impl<D: Distance> Wave<D> {
    /// Runs the far wave from its start over so many cells, or with `None` to its end, and publishes nothing.
    fn replay(&mut self, ground: &Ground, goals: &[usize], taken: Option<u32>) {
        self.far = Some(Front::new(&mut self.all, goals));
        self.advance(ground, taken.map_or(usize::MAX, |taken| taken as usize), |_, _| {});
    }

    fn reset(&mut self) {
        self.all.fill(D::UNREACHED);
        self.far = None;
    }

    fn taken(&self) -> Option<u32> {
        self.far.as_ref().map(|front| front.taken)
    }
}

impl StoredGradual {
    pub fn of(field: &Field, grid: &Grid) -> Option<Self> {
        let (gradual, terrain) = (field.gradual.as_deref()?, &field.terrain);
        let is_disturbed = gradual.draft.is_some() || field.grid_revision != grid.revision();
        let overwritten = || gradual.draft.iter().flat_map(|draft| draft.overwritten.iter().rev());
        let far_wave = || {
            let mut newer = gradual.newer.clone();
            overwritten().for_each(|old| newer.set(old.index as usize, old.was_newer));
            FarWave {
                terrain: pack(terrain, |index| gradual.frozen.costs()[index]),
                goals: cells_of(terrain, &gradual.far_goals),
                taken: [gradual.exact.taken(), gradual.smooth.as_ref().and_then(Wave::taken)],
                newer: pack(terrain, |index| newer.contains(index).into()),
            }
        };
        let phase = match gradual.phase {
            Phase::Idle => StoredPhase::Idle,
            Phase::Flood => StoredPhase::Flood(far_wave()),
            Phase::Sweep(start) => StoredPhase::Sweep(far_wave(), start as u32),
            Phase::Clear(start) => StoredPhase::Clear(start as u32),
        };
        let interim = (is_disturbed || !gradual.is_finished()).then(|| {
            let (mut costs, headings) = (field.exact.0.clone(), field.headings.clone());
            for old in overwritten() {
                costs[old.index as usize] = old.cost;
                headings.set(old.index as usize, old.heading);
            }
            let (goals, is_behind) = match &gradual.draft {
                Some(Draft { goals, was_behind, .. }) => (goals, *was_behind),
                None => (&field.sources, gradual.is_behind),
            };
            Interim {
                costs: residuals(terrain, &costs),
                headings: pack(terrain, |index| headings.get(index)),
                goals: cells_of(terrain, goals),
                is_behind,
                is_disturbed,
            }
        });
        Some(Self { phase, interim })
    }

    pub fn check(&self, [width, height]: [usize; 2], is_smooth: bool) -> Result<()> {
        let cells = width * height;
        let are_on_grid = |goals: &[[u16; 2]]| {
            goals.iter().all(|&[x, y]| usize::from(x) < width && usize::from(y) < height)
        };
        if let StoredPhase::Flood(wave) | StoredPhase::Sweep(wave, _) = &self.phase {
            let is_sound = self.interim.is_some()
                && packing::holds(&wave.terrain, cells)
                && packing::holds(&wave.newer, cells)
                && are_on_grid(&wave.goals)
                && (is_smooth || wave.taken[1].is_none());
            require(is_sound, "a field's wave does not fit its grid")?;
        }
        let Some(interim) = &self.interim else { return Ok(()) };
        let is_heading = |&found: &u8| {
            heading::is_direction(found) || [heading::GOAL, heading::LOST, heading::BLOCKED].contains(&found)
        };
        let is_sound = interim.costs.iter().map(|&(_, length)| u64::from(length)).sum::<u64>()
            == cells as u64
            && packing::holds(&interim.headings, cells)
            && packing::unpack(&interim.headings, cells).iter().all(is_heading)
            && are_on_grid(&interim.goals);
        require(is_sound, "a field's answers do not fit its grid")
    }

    /// The field has the stored goals and congestion, and has read the grid.
    pub fn rewind(&self, field: &mut Field, grid: &Grid) -> Result<()> {
        if self.interim.is_none() {
            if field.gradual.as_mut().is_some_and(|gradual| std::mem::take(&mut gradual.has_stored_answers)) {
                field.absorb(grid, None);
            }
            field.update(grid)?;
        }
        let Field { terrain, headings, exact, settings, gradual: Some(gradual), .. } = field else {
            return Ok(());
        };
        if gradual.phase != Phase::Idle {
            gradual.exact.reset();
            gradual.smooth.iter_mut().for_each(Wave::reset);
        }
        let within = |start: u32| terrain.costs().len().min(start as usize);
        gradual.phase = match self.phase {
            StoredPhase::Idle => Phase::Idle,
            StoredPhase::Flood(_) => Phase::Flood,
            StoredPhase::Sweep(_, start) => Phase::Sweep(within(start)),
            StoredPhase::Clear(start) => Phase::Clear(within(start)),
        };
        if let StoredPhase::Flood(wave) | StoredPhase::Sweep(wave, _) = &self.phase {
            gradual.frozen.set_costs(&packing::unpack(&wave.terrain, grid.costs().len()));
            gradual.far_goals = indices_of(terrain, &wave.goals);
            unpack(terrain, &wave.newer, |index, is_newer| gradual.newer.set(index, is_newer != 0));
            let ground = Ground::new(&gradual.frozen, settings.neighbors);
            gradual.exact.replay(&ground, &gradual.far_goals, wave.taken[0]);
            if let Some(smooth) = &mut gradual.smooth {
                smooth.replay(&ground, &gradual.far_goals, wave.taken[1]);
            }
        }
        let Some(interim) = &self.interim else { return Ok(()) };
        let residuals = interim
            .costs
            .iter()
            .flat_map(|&(residual, length)| std::iter::repeat_n(residual, length as usize));
        for (index, residual) in indices(terrain).zip(residuals) {
            let cost = predict(&exact.0, index, terrain.stride()).wrapping_add_signed(residual);
            exact.0[index] = Exact(cost).min(Exact::UNREACHED);
        }
        unpack(terrain, &interim.headings, |index, found| headings.set(index, found));
        (gradual.is_behind, gradual.draft, gradual.has_stored_answers) = (interim.is_behind, None, true);
        field.revision += 1;
        if interim.is_disturbed {
            field.sources = indices_of(&field.terrain, &interim.goals);
            field.absorb(grid, None);
        }
        Ok(())
    }
}
