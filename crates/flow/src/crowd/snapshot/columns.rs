//! The agents' columns, which are stored nearly as they lie in memory, so that a snapshot is mostly copying.

use super::motives::StoredMotive;
use crate::crowd::columns::{Column, Columns, State};
use crate::crowd::motive::Motive;
use crate::field::heading;
use crate::{MAX_AGENTS, MAX_RADIUS, MAX_SPEED, MIN_RADIUS};
use motionlab_base::Result;
use motionlab_base::snapshot::{Bounded, ByteBuf, require};
use motionlab_grid::packing;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::ops::RangeInclusive;
use wide::bytemuck::cast_slice;

/// No impulse or driving makes an agent this fast.
const MAX_VELOCITY: f32 = 4.0 * MAX_SPEED as f32;
/// A standing is an agent's group, above these two bits.
const ARRIVED: u32 = 1;
const SETTLED: u32 = 2;
const GROUP_SHIFT: u32 = 2;

/// A little-endian word for each agent, or one word that all of them have.
#[derive(Debug, Serialize, Deserialize)]
struct Words<'a>(#[serde(borrow, with = "serde_bytes")] Cow<'a, [u8]>);

impl<'a> Words<'a> {
    fn of(words: &'a [u32]) -> Self {
        // Folding a block has no branch, so it compiles to SIMD.
        let is_level = |block: &[u32]| block.iter().fold(0, |bits, word| bits | (word ^ words[0])) == 0;
        let words = if words.chunks(256).all(is_level) { &words[..words.len().min(1)] } else { words };
        if cfg!(target_endian = "little") {
            Self(cast_slice(words).into())
        } else {
            Self(words.iter().flat_map(|word| word.to_le_bytes()).collect())
        }
    }

    fn into_owned(self) -> Words<'static> {
        Words(self.0.into_owned().into())
    }

    fn stored(&self) -> impl ExactSizeIterator<Item = u32> {
        self.0.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes))
    }

    fn get(&self, slot: usize) -> u32 {
        let words = self.0.as_chunks().0;
        u32::from_le_bytes(words[slot.min(words.len() - 1)])
    }

    /// Whether it is for `count` agents, and the bits in `mask` are in range. Floats that are not negative sort as their
    /// bits do, and NaN after them all.
    fn is_within(&self, count: usize, mask: u32, range: RangeInclusive<u32>) -> bool {
        let highest =
            self.stored().fold(0, |most, word| most.max((word & mask).wrapping_sub(*range.start())));
        [count, count.min(1)].map(|words| 4 * words).contains(&self.0.len())
            && highest <= range.end() - range.start()
    }

    fn write(&self, column: &mut Column, count: usize) {
        let column = &mut column.0[..count];
        if self.stored().len() == 1 {
            column.fill(self.get(0));
        } else {
            column.iter_mut().zip(self.stored()).for_each(|(place, word)| *place = word);
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct StoredColumns<'a> {
    #[serde(borrow)]
    id: Words<'a>,
    /// x, y, the velocity along each, the speed, the radius and the impatience.
    #[serde(borrow)]
    floats: [Words<'a>; 7],
    /// Headings and legal moves are left out, since the next step reads them from the fields.
    #[serde(borrow)]
    standing: Words<'a>,
    /// They are [packed](packing), or left out if all are 0.
    teams: Option<ByteBuf>,
    /// One for each agent, or none if all are blank.
    motives: Bounded<StoredMotive, MAX_AGENTS>,
}

impl<'a> StoredColumns<'a> {
    pub fn of(agents: &'a Columns) -> Self {
        let Columns { count, x, y, vx, vy, speed, radius, impatience, id, state, .. } = agents;
        let standing = |&state: &u32| {
            let state = State(state);
            (state.group() as u32) << GROUP_SHIFT
                | (u32::from(state.heading() == heading::SETTLED) * SETTLED)
                | (u32::from(state.has_arrived()) * ARRIVED)
        };
        let standings: Vec<_> = state.0[..*count].iter().map(standing).collect();
        let motives = if agents.motives.iter().all(Motive::is_blank) { &[] } else { &agents.motives[..] };
        Self {
            id: Words::of(&id.0[..*count]),
            floats: [x, y, vx, vy, speed, radius, impatience].map(|column| Words::of(&column.0[..*count])),
            standing: Words::of(&standings).into_owned(),
            teams: agents.teams.iter().any(|&team| team != 0).then(|| packing::pack(&agents.teams).into()),
            motives: motives.iter().map(StoredMotive::of).collect(),
        }
    }

    pub fn count(&self) -> usize {
        self.id.stored().len()
    }

    /// Returns the number of members in each of the `groups`.
    pub fn check(&self, size: [usize; 2], next_id: u32, groups: usize) -> Result<Vec<usize>> {
        let (count, [x, y, vx, vy, speed, radius, impatience]) = (self.count(), &self.floats);
        require(count <= MAX_AGENTS, "it has too many agents")?;
        let is_between =
            |words: &Words, low: f32, high: f32| words.is_within(count, !0, low.to_bits()..=high.to_bits());
        let [right, bottom] = size.map(|side| (side as f32).next_down());
        require(is_between(x, 0.0, right) && is_between(y, 0.0, bottom), "an agent is off the grid")?;
        let is_velocity = |words: &Words| words.is_within(count, !0 >> 1, 0..=MAX_VELOCITY.to_bits());
        require(is_velocity(vx) && is_velocity(vy), "an agent's velocity is out of range")?;
        require(is_between(speed, 0.0, MAX_SPEED as f32), "an agent's speed is out of range")?;
        require(
            is_between(radius, MIN_RADIUS as f32, MAX_RADIUS as f32),
            "an agent's radius is out of range",
        )?;
        require(is_between(impatience, 0.0, 1.0), "an agent's impatience is out of range")?;
        let are_issued =
            self.id.is_within(count, !0, 0..=next_id.saturating_sub(1)) && count <= next_id as usize;
        require(
            are_issued && self.has_unique_ids(next_id),
            "its ids are not unique, or were never given out",
        )?;
        require(
            self.standing.is_within(count, 0, 0..=0)
                && self.teams.as_ref().is_none_or(|teams| packing::holds(teams, count))
                && [0, count].contains(&self.motives.len()),
            "its lists of agents differ in length",
        )?;
        self.motives.iter().try_for_each(|motive| motive.check(size))?;

        let mut members = vec![0; groups];
        let is_one_group = self.motives.is_empty() && self.standing.stored().len() == 1;
        let (slots, each) = if is_one_group { (1, count) } else { (count, 1) };
        for slot in 0..slots {
            let standing = self.standing.get(slot);
            let follows = self.motives.get(slot).is_none_or(StoredMotive::follows_field);
            match members.get_mut((standing >> GROUP_SHIFT) as usize) {
                Some(members) if follows => *members += each,
                _ if !follows && standing == 0 => {}
                _ => require(false, "an agent is in a group that it cannot be in")?,
            }
        }
        Ok(members)
    }

    /// The ids are known to be less than `next_id`.
    fn has_unique_ids(&self, next_id: u32) -> bool {
        let words = next_id as usize / 64 + 1;
        if words > 4 * self.count() {
            let mut ids: Vec<_> = self.id.stored().collect();
            ids.sort_unstable();
            return ids.is_sorted_by(|a, b| a < b);
        }
        let mut seen = vec![0u64; words];
        self.id.stored().for_each(|id| seen[id as usize / 64] |= 1 << (id % 64));
        seen.iter().map(|word| word.count_ones() as usize).sum::<usize>() == self.count()
    }

    pub fn apply(&self, agents: &mut Columns) {
        let count = self.count();
        agents.resize(count);
        let Columns { x, y, vx, vy, speed, radius, impatience, id, state, .. } = agents;
        for (words, column) in self.floats.iter().zip([x, y, vx, vy, speed, radius, impatience]) {
            words.write(column, count);
        }
        self.id.write(id, count);
        self.standing.write(state, count);
        for word in &mut state.0[..count] {
            let fresh = State::fresh((*word >> GROUP_SHIFT) as usize);
            let walking = if *word & ARRIVED != 0 { fresh.arrived() } else { fresh };
            *word = if *word & SETTLED != 0 { fresh.settled() } else { walking }.0;
        }
        agents.teams =
            self.teams.as_ref().map_or_else(Vec::new, |teams| packing::unpack(teams, count).into());
        agents.motives = self.motives.iter().map(StoredMotive::build).collect();
    }
}
