//! Tells which shared fields a snapshot is to rewind.
//!
//! Equal states give equal bytes, so a snapshot cannot name an object. The crowd therefore remembers the fields of
//! its latest snapshots, by their checksums. For any other snapshot it goes by settings and goals.

use crate::{Likeness, Snapshot, StoredField};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

/// How many snapshots are remembered.
const REMEMBERED: usize = 4096;

/// A field that has been followed. If it is dropped and a restore makes it again, the new one takes its place.
type Place<F> = Rc<RefCell<Weak<F>>>;
type Places<P> = Rc<[Option<Rc<P>>]>;

/// For each of the latest 4,096 snapshots of a crowd, something that stands for the field of each group.
#[derive(Debug)]
pub struct SnapshotLog<P>(VecDeque<(u64, Places<P>)>);

impl<P> Default for SnapshotLog<P> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<P> SnapshotLog<P> {
    /// What was last noted for the snapshot `bytes`.
    pub fn get(&self, bytes: &[u8]) -> Option<Rc<[Option<Rc<P>>]>> {
        let sought = checksum(bytes);
        self.0.iter().rfind(|(checksum, _)| *checksum == sought).map(|(_, places)| places.clone())
    }

    /// Notes what goes with the snapshot `bytes`. A run of snapshots with the same fields shares one list.
    pub fn note(&mut self, bytes: &[u8], places: Vec<Option<Rc<P>>>) {
        let address = |place: &Option<Rc<P>>| place.as_ref().map(Rc::as_ptr);
        let latest = self.0.back().filter(|(_, old)| old.iter().map(address).eq(places.iter().map(address)));
        let places = match latest {
            Some((latest, _)) if *latest == checksum(bytes) => return,
            Some((_, places)) => places.clone(),
            None => places.into(),
        };
        if self.0.len() == REMEMBERED {
            self.0.pop_front();
        }
        self.0.push_back((checksum(bytes), places));
    }
}

/// The fields that a crowd has followed. It keeps none of them alive.
#[derive(Debug)]
pub struct Recall<F> {
    known: Vec<Place<F>>,
    snapshots: SnapshotLog<RefCell<Weak<F>>>,
}

impl<F> Default for Recall<F> {
    fn default() -> Self {
        Self { known: Vec::new(), snapshots: SnapshotLog::default() }
    }
}

fn holds<F>(place: &Place<F>, field: &Rc<F>) -> bool {
    place.borrow().as_ptr() == Rc::as_ptr(field)
}

fn checksum(snapshot: &[u8]) -> u64 {
    snapshot.get(8..16).and_then(|bytes| bytes.try_into().ok()).map_or(0, u64::from_le_bytes)
}

impl<F> Recall<F> {
    /// Notes that the crowd follows `field`.
    pub fn note_field(&mut self, field: &Rc<F>) {
        self.place_of(field);
    }

    fn place_of(&mut self, field: &Rc<F>) -> Place<F> {
        self.known.iter().find(|place| holds(place, field)).cloned().unwrap_or_else(|| {
            let place = Rc::new(RefCell::new(Rc::downgrade(field)));
            self.add(&place);
            place
        })
    }

    fn add(&mut self, place: &Place<F>) {
        self.known.retain(|known| known.borrow().strong_count() > 0 && !Rc::ptr_eq(known, place));
        self.known.push(place.clone());
    }

    /// Notes that the snapshot `bytes` has been taken with these fields.
    pub fn note_snapshot(&mut self, bytes: &[u8], fields: &[Option<Rc<F>>]) {
        let places = fields.iter().map(|field| field.as_ref().map(|field| self.place_of(field))).collect();
        self.snapshots.note(bytes, places);
    }

    /// Notes that the snapshot `bytes` has been restored into these fields.
    pub fn note_restore(&mut self, bytes: &[u8], fields: &[Option<Rc<F>>]) {
        let Some(places) = self.snapshots.get(bytes) else { return self.note_snapshot(bytes, fields) };
        for (place, field) in places.iter().zip(fields) {
            if let Some((place, field)) = place.as_ref().zip(field.as_ref())
                && place.borrow().strong_count() == 0
            {
                place.replace(Rc::downgrade(field));
                self.add(place);
            }
        }
    }

    /// The field to rewind for each group of a snapshot, or `None` where a new one is needed. No field serves twice.
    /// `current` holds the field that each group has now. For a snapshot that is not remembered, a field serves only
    /// if it has the stored settings and goals.
    pub fn choose(
        &self,
        (bytes, snapshot): (&[u8], &Snapshot),
        current: &[Option<Rc<F>>],
        likeness: impl Fn(&StoredField, &F) -> Likeness,
    ) -> Vec<Option<Rc<F>>> {
        let mut chosen = vec![None; snapshot.fields().len()];
        if let Some(places) = self.snapshots.get(bytes) {
            for ((chosen, stored), place) in chosen.iter_mut().zip(snapshot.fields()).zip(places.iter()) {
                let field = place.as_ref().and_then(|place| place.borrow().upgrade());
                *chosen =
                    field.filter(|field| stored.is_some_and(|it| likeness(it, field) != Likeness::Unlike));
            }
            return chosen;
        }
        let mut unused: Vec<_> = self.known.iter().filter_map(|place| place.borrow().upgrade()).collect();
        for of_same_group in [true, false] {
            for (number, stored) in snapshot.fields().enumerate() {
                let Some(stored) = stored.filter(|_| chosen[number].is_none()) else { continue };
                let own = current.get(number).and_then(Option::as_ref);
                let serves = |field: &Rc<F>| {
                    (!of_same_group || own.is_some_and(|own| Rc::ptr_eq(own, field)))
                        && likeness(stored, field) == Likeness::SameGoals
                };
                chosen[number] = unused.iter().rposition(serves).map(|found| unused.remove(found));
            }
        }
        chosen
    }
}
