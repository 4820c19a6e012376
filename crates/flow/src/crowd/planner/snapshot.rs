//! The planner's queue, search and rallies, as a snapshot stores them.

use super::{Planner, Rally, most_rallies, rally_settings};
use crate::crowd::motive::{Motive, Need};
use crate::field::snapshot::{Likeness, StoredField};
use crate::{MAX_AGENTS, MAX_GROUPS, MAX_RADIUS, MIN_RADIUS};
use motionlab_base::Result;
use motionlab_base::snapshot::{Bounded, require};
use motionlab_grid::{Cell, Grid, StoredSearch};
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub struct StoredPlanner {
    queue: Vec<u32>,
    /// With the id of its agent.
    search: Option<(u32, StoredSearch)>,
    rallies: Bounded<StoredRally, MAX_GROUPS>,
    next_serial: u32,
    tick: u32,
    /// The edits against which the ways have yet to be checked, or `None` if they are too many.
    edits: Option<Vec<[u16; 2]>>,
}

#[derive(Debug, Serialize, Deserialize)]
struct StoredRally {
    serial: u32,
    party: u32,
    class: u8,
    is_stale: bool,
    members: u32,
    field: StoredField,
}

impl StoredPlanner {
    pub fn of(planner: &Planner, grid: &Grid, motives: &[Motive]) -> Self {
        let trusts_its_way = |motive: &Motive| {
            motive.has_own_way() && motive.order.as_ref().is_some_and(|order| order.need < Need::Mend)
        };
        let edits = if motives.iter().any(trusts_its_way) { planner.edits(grid) } else { Some(Vec::new()) };
        let rally = |rally: &Rally| StoredRally {
            serial: rally.serial,
            party: rally.party,
            class: rally.class as u8,
            is_stale: rally.is_stale,
            members: rally.members as u32,
            field: StoredField::of(&rally.field, grid),
        };
        Self {
            queue: planner.queue.iter().copied().collect(),
            search: planner.searching.map(|id| (id, planner.search.store(grid))),
            rallies: planner.rallies.iter().map(rally).collect(),
            next_serial: planner.next_serial,
            tick: planner.tick,
            edits: edits.map(|cells| cells.iter().map(|cell| [cell.x as u16, cell.y as u16]).collect()),
        }
    }

    pub fn fields(&self) -> impl Iterator<Item = &StoredField> {
        self.rallies.iter().map(|rally| &rally.field)
    }

    /// The [fields](Self::fields) are checked with the crowd's own.
    pub fn check(&self, size @ [width, height]: [usize; 2]) -> Result<()> {
        // The way of a mere point could end on the rim of the grid, in no cell.
        self.search.iter().try_for_each(|(_, search)| search.check(size, MIN_RADIUS..=MAX_RADIUS))?;
        let is_sound = |rally: &StoredRally| {
            rally.members as usize <= MAX_AGENTS
                && rally.field.settings() == rally_settings(rally.class.into())
        };
        require(
            self.rallies.len() <= most_rallies(width * height) && self.rallies.iter().all(is_sound),
            "the shared fields of its orders are impossible",
        )?;
        require(
            self.edits.as_ref().is_none_or(|edits| edits.len() <= Grid::edits_kept(width * height)),
            "it lists too many edits",
        )
    }

    pub fn apply(&self, planner: &mut Planner, grid: &Grid) -> Result<()> {
        let mut spare = std::mem::take(&mut planner.rallies);
        for stored in self.rallies.iter() {
            let likeness = |&i: &usize| stored.field.likeness(&spare[i].field);
            let field =
                match (0..spare.len()).max_by_key(likeness).filter(|i| likeness(i) != Likeness::Unlike) {
                    Some(i) => {
                        let mut field = spare.swap_remove(i).field;
                        stored.field.rewind(&mut field, grid).map(|()| field)?
                    }
                    None => stored.field.build_on(grid, true)?,
                };
            let &StoredRally { serial, party, class, is_stale, members, .. } = stored;
            let (class, members) = (class.into(), members as usize);
            planner.rallies.push(Rally { serial, party, class, field, is_stale, members });
        }
        planner.searching = None;
        if let Some((id, search)) = &self.search {
            planner.search.resume(grid, search)?;
            planner.searching = Some(*id);
        }
        planner.queue = self.queue.iter().copied().collect();
        (planner.next_serial, planner.tick, planner.revision) =
            (self.next_serial, self.tick, grid.revision());
        planner.has_lost_count = self.edits.is_none();
        planner.backlog = self.edits.iter().flatten().map(|&[x, y]| Cell::new(x.into(), y.into())).collect();
        Ok(())
    }
}
