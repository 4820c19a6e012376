//! The fields of each grid, and which of them a crowd takes for a snapshot that it does not remember.
//!
//! A field that a program has forgotten lasts until the garbage collector runs. So that the time of that does not
//! decide whether a crowd takes a field that the program still holds, a collected field goes on being counted.

use super::field::SharedField;
use crate::guard::Guarded;
use motionlab_flow::{Cell as GridCell, FieldSettings, Grid, Likeness, Snapshot, StoredField};
use std::cell::Cell;
use std::rc::{Rc, Weak};

/// A grid keeps track of this many sets of options. A field with yet another set never counts as the only one.
const MAX_KINDS: usize = 256;

type Registers = Vec<(Weak<Guarded<Grid>>, Rc<Register>)>;
/// A field for each group number.
pub type Fields = Vec<Option<Rc<SharedField>>>;

thread_local! {
    static REGISTERS: Cell<Registers> = const { Cell::new(Vec::new()) };
    static CLOCK: Cell<u64> = const { Cell::new(0) };
}

/// A number that is larger than all before it. It names a crowd, or orders events.
pub fn tick() -> u64 {
    CLOCK.set(CLOCK.get() + 1);
    CLOCK.get()
}

/// Changes a list in a cell. A trap may lose the list, where it would lock a `RefCell` for good.
fn edit<T, R>(cell: &Cell<Vec<T>>, edit: impl FnOnce(&mut Vec<T>) -> R) -> R {
    let mut list = cell.take();
    let result = edit(&mut list);
    cell.set(list);
    result
}

/// A hash of a field's options and goals.
fn key(settings: FieldSettings, goals: Option<&[GridCell]>) -> u64 {
    let FieldSettings { neighbors, smooth, unit_size, nearest, radius, gradual, congestion, .. } = settings;
    let flags = [smooth, nearest, gradual, congestion, goals.is_some()].map(u64::from);
    let numbers = [neighbors as u64, unit_size as u64, (radius + 0.0).to_bits()];
    let goals = goals.into_iter().flatten().map(|goal| (goal.x as u64) << 32 | goal.y as u64);
    let mix = |hash: u64, word: u64| (hash.rotate_left(29) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    flags.into_iter().chain(numbers).chain(goals).fold(1, mix)
}

/// The crowds that have ever followed a field.
#[derive(Clone, Copy, Default, PartialEq)]
enum Followers {
    #[default]
    None,
    One(u64),
    Several,
}

/// What is known of a field's past.
#[derive(Default)]
pub struct Record {
    key: Cell<u64>,
    /// When it got its present goals.
    since: Cell<u64>,
    /// The program made it, and has not freed it.
    is_held: Cell<bool>,
    /// How many held fields that got the same options and goals after it have been collected.
    collected_since: Cell<usize>,
    is_from_snapshot: Cell<bool>,
    followers: Cell<Followers>,
    /// The latest choice that took it.
    taken_in: Cell<u64>,
}

impl Record {
    pub fn note_goals(&self, settings: FieldSettings, goals: Option<&[GridCell]>) {
        let key = key(settings, goals);
        if self.key.replace(key) != key {
            self.since.set(tick());
            self.collected_since.set(0);
        }
    }

    pub fn note_follower(&self, crowd: u64) {
        self.followers.set(if self.is_left_to(crowd) { Followers::One(crowd) } else { Followers::Several });
    }

    pub fn note_freed(&self) {
        self.is_held.set(false);
    }

    /// No other crowd has ever followed the field.
    fn is_left_to(&self, crowd: u64) -> bool {
        [Followers::None, Followers::One(crowd)].contains(&self.followers.get())
    }
}

/// The fields on one grid. It keeps none of them alive.
#[derive(Default)]
pub struct Register {
    fields: Cell<Vec<Weak<SharedField>>>,
    /// Each set of options with which the program has made a field, and that field unless there has been a second.
    kinds: Cell<Vec<(FieldSettings, Weak<SharedField>)>>,
}

impl Register {
    pub fn of(grid: &Rc<Guarded<Grid>>) -> Rc<Self> {
        REGISTERS.with(|registers| {
            edit(registers, |registers| {
                if let Some((_, found)) = registers.iter().rfind(|(own, _)| own.as_ptr() == Rc::as_ptr(grid))
                {
                    return found.clone();
                }
                let register = Rc::<Self>::default();
                registers.retain(|(grid, _)| grid.strong_count() > 0);
                registers.push((Rc::downgrade(grid), register.clone()));
                register
            })
        })
    }

    /// Enters a field that the program has made.
    pub fn add_held(&self, field: &Rc<SharedField>) {
        field.record.is_held.set(true);
        edit(&self.kinds, |kinds| match kinds.iter().position(|(settings, _)| *settings == field.settings) {
            Some(kind) => kinds[kind].1 = Weak::new(),
            None if kinds.len() < MAX_KINDS => kinds.push((field.settings, Rc::downgrade(field))),
            None => {}
        });
        self.add(field);
    }

    /// Enters a field that a snapshot has brought.
    pub fn add_restored(&self, field: &Rc<SharedField>) {
        field.record.is_from_snapshot.set(true);
        self.add(field);
    }

    fn add(&self, field: &Rc<SharedField>) {
        edit(&self.fields, |fields| {
            // Half of the list is left empty each time that it is tidied, so that happens seldom.
            if fields.len() == fields.capacity() {
                fields.retain(|field| field.strong_count() > 0);
                fields.reserve(fields.len());
            }
            fields.push(Rc::downgrade(field));
        });
    }

    fn live(&self) -> Vec<Rc<SharedField>> {
        edit(&self.fields, |fields| fields.iter().filter_map(Weak::upgrade).collect())
    }

    /// Notes that a field is being dropped. One that was never freed keeps its rank above those older than it.
    pub fn note_dropped(&self, gone: &Record) {
        if !gone.is_held.get() {
            return;
        }
        edit(&self.fields, |fields| {
            for field in fields.iter().filter_map(Weak::upgrade) {
                if field.record.key == gone.key && field.record.since < gone.since {
                    field.record.collected_since.update(|count| count.saturating_add(1));
                }
            }
        });
    }

    /// The field to rewind for each group of a snapshot, or `None` where a new one is needed. No field serves twice.
    /// `current` holds the field that each group of the crowd has now.
    pub fn choose(&self, snapshot: &Snapshot, crowd: u64, current: &Fields) -> Fields {
        let stored = Vec::from_iter(snapshot.fields());
        let mut choice = Choice { chosen: vec![None; stored.len()], stored, name: tick() };
        for (group, field) in current.iter().enumerate() {
            field.iter().for_each(|field| choice.offer(group, field, Likeness::SameGoals));
        }
        let (held, others) = self.live().into_iter().partition(|field| field.record.is_held.get());
        choice.offer_equals(current.iter().flatten().cloned().collect(), false);
        choice.offer_equals(held, true);
        choice.offer_equals(others, false);

        // A field gets other goals only if no other crowd has a claim on it, and it can stand for nothing else.
        for (settings, only) in edit(&self.kinds, |kinds| kinds.clone()) {
            let Some(only) = only.upgrade().filter(|only| only.record.is_left_to(crowd)) else { continue };
            let has_settings =
                |&group: &usize| choice.stored[group].is_some_and(|it| it.settings() == settings);
            let mut groups = (0..choice.stored.len()).filter(has_settings);
            if let (Some(group), None) = (groups.next(), groups.next()) {
                choice.offer(group, &only, Likeness::SameSettings);
            }
        }
        for (group, field) in current.iter().enumerate() {
            if let Some(field) = field
                && field.record.is_from_snapshot.get()
                && field.record.is_left_to(crowd)
            {
                choice.offer(group, field, Likeness::SameSettings);
            }
        }
        choice.chosen
    }
}

struct Choice<'a> {
    stored: Vec<Option<&'a StoredField>>,
    chosen: Fields,
    name: u64,
}

impl<'a> Choice<'a> {
    /// What a group needs, unless it has a field by now.
    fn wanted(&self, group: usize) -> Option<&'a StoredField> {
        self.stored.get(group).copied().flatten().filter(|_| self.chosen[group].is_none())
    }

    fn offer(&mut self, group: usize, field: &Rc<SharedField>, least: Likeness) {
        if field.record.taken_in.get() != self.name
            && self.wanted(group).is_some_and(|stored| field.likeness(stored) >= least)
        {
            field.record.taken_in.set(self.name);
            self.chosen[group] = Some(field.clone());
        }
    }

    /// Offers fields to the groups that want their options and goals. Among equals, the last group gets the field
    /// that got its goals last. With `counts_collected`, a group is passed over where it would have got a collected one.
    fn offer_equals(&mut self, mut fields: Vec<Rc<SharedField>>, counts_collected: bool) {
        fields.retain(|field| field.record.taken_in.get() != self.name);
        fields.sort_unstable_by_key(|field| (field.record.key.get(), !field.record.since.get()));
        // At the start of each run of equals, how many have been offered, and how many groups have been passed over.
        let mut runs = vec![(0, 0); fields.len()];
        for group in (0..self.stored.len()).rev() {
            let Some(stored) = self.wanted(group) else { continue };
            let key = key(stored.settings(), stored.goals().as_deref());
            let first = fields.partition_point(|field| field.record.key.get() < key);
            let Some((offered, passed)) = runs.get_mut(first) else { continue };
            match fields.get(first + *offered).filter(|field| field.record.key.get() == key) {
                Some(field) if counts_collected && *passed < field.record.collected_since.get() => {
                    *passed += 1
                }
                Some(field) => {
                    *offered += 1;
                    self.offer(group, field, Likeness::SameGoals);
                }
                None => {}
            }
        }
    }
}
