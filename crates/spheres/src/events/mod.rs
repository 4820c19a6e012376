//! The event loop of event-driven molecular dynamics: go to the earliest event, handle it, and predict again.
//!
//! Every sphere knows its own next event. Only those that fall within the step enter the queue, which so stays
//! small enough for the cache. An event whose partner has since changed course is dropped when its turn comes.

mod snapshot;

use crate::bodies::PART;
use motionlab_base::parallel;
use std::cmp::Ordering;
use std::collections::BinaryHeap;

/// How many events have their memory fetched together.
const BATCH: usize = 32;

#[derive(Clone, Copy, Debug, Default)]
pub enum Event {
    /// The sphere has used up the skin of its Verlet list.
    #[default]
    ListExpiry,
    /// It hits the sphere in this slot.
    Sphere(u32),
    /// It hits something that it cannot move. For a plain gas, this says which side of the container.
    Surface(u8),
    /// Its sliding or rolling along a surface must be worked out again.
    ArcEnd,
}

/// How spheres move and bounce. Times count from the start of the step.
pub trait Dynamics {
    /// How long it is until the next event of a sphere that is up to date, and what that event is.
    fn predict(&mut self, slot: usize, now: f64) -> (f64, Event);
    /// Brings a sphere up to date.
    fn advance(&mut self, slot: usize, now: f64);
    /// Handles an event of a sphere that is up to date, and brings its partner up to date.
    fn handle(&mut self, slot: usize, event: Event, now: f64);
    /// Brings into the cache what the events of these spheres will read. It changes nothing.
    fn prefetch(&self, _slots: &[u32]) {}
    fn is_fixed(&self, slot: usize) -> bool;
    /// The work done so far, in tests of a pair or their equivalent.
    fn work(&self) -> u64;
}

#[derive(Clone, Copy, Debug, Default)]
struct Prediction {
    event: Event,
    /// The other sphere's `version` when this was predicted.
    partner_version: u32,
    /// Counts this sphere's changes of course.
    version: u32,
}

/// The earliest entry is the greatest, because the standard heap gives the greatest first.
#[derive(Clone, Copy, Debug, Eq)]
struct Entry {
    /// Times are never negative, so their bits sort as they do.
    time: u64,
    slot: u32,
}

impl Ord for Entry {
    fn cmp(&self, other: &Self) -> Ordering {
        other.time.cmp(&self.time)
    }
}

impl PartialOrd for Entry {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.time == other.time
    }
}

/// The next event of every sphere.
#[derive(Clone, Debug, Default)]
pub struct Calendar {
    /// By slot, from the start of the step. Empty when everything must be predicted afresh.
    times: Vec<f64>,
    predictions: Vec<Prediction>,
    queue: BinaryHeap<Entry>,
    /// The next entries, which have been taken from the queue to be prefetched. The earliest is last.
    batch: Vec<Entry>,
}

impl Calendar {
    /// A calendar of first events, and the work of predicting them. `predict` gives a sphere's, and adds to the work.
    pub fn predicted(count: usize, predict: impl Fn(usize, &mut u64) -> (f64, Event) + Sync) -> (Self, u64) {
        let (mut times, mut predictions) = (vec![0.0; count], vec![Prediction::default(); count]);
        let mut works = vec![0; count.div_ceil(PART)];
        let parts = times.chunks_mut(PART).zip(predictions.chunks_mut(PART)).zip(&mut works);
        parallel::for_each((0..).step_by(PART).zip(parts), |(first, ((times, predictions), total))| {
            let mut work = 0;
            for (slot, (time, prediction)) in (first..).zip(times.iter_mut().zip(predictions)) {
                (*time, prediction.event) = predict(slot, &mut work);
            }
            *total = work;
        });
        (Self { times, predictions, ..Self::default() }, works.iter().sum())
    }

    /// Call this after any change to the spheres from outside.
    pub fn clear(&mut self) {
        self.times.clear();
    }

    /// Predicts the first event of each sphere, unless those of the last step still hold.
    pub fn fill(&mut self, dynamics: &mut impl Dynamics, count: usize) {
        if self.times.is_empty() {
            self.predictions.clear();
            self.predictions.reserve_exact(count);
            self.times.reserve_exact(count);
            for slot in 0..count {
                let (time, event) = dynamics.predict(slot, 0.0);
                self.times.push(time);
                self.predictions.push(Prediction { event, partner_version: 0, version: 0 });
            }
        }
    }

    /// Most events are virtual: they renew a Verlet list or drop a stale prediction, and change no course.
    /// Handling those before `end` at once, in the order of memory, spares the queue and the cache.
    pub fn handle_virtual_events(&mut self, dynamics: &mut impl Dynamics, end: f64) {
        let (mut slots, mut next) = ([0; BATCH], 0);
        while next < self.times.len() {
            let mut count = 0;
            while count < BATCH && next < self.times.len() {
                slots[count] = next as u32;
                count += usize::from(self.times[next] <= end && self.is_virtual(next));
                next += 1;
            }
            dynamics.prefetch(&slots[..count]);
            for slot in slots[..count].iter().map(|&slot| slot as usize) {
                if matches!(self.predictions[slot].event, Event::ListExpiry) {
                    dynamics.handle(slot, Event::ListExpiry, 0.0);
                }
                self.predict(dynamics, slot, 0.0);
            }
        }
    }

    fn is_virtual(&self, slot: usize) -> bool {
        match self.predictions[slot].event {
            Event::Sphere(other) => self.is_stale(slot, other),
            event => matches!(event, Event::ListExpiry),
        }
    }

    /// Handles the events up to `end`, or until the work passes `work_limit`, and returns the time reached.
    /// The caller then brings the spheres up to that time, which becomes the new zero.
    pub fn run(&mut self, dynamics: &mut impl Dynamics, end: f64, work_limit: u64) -> f64 {
        self.refill_queue(end);
        let mut reached = end;
        while let Some(Entry { time, slot }) = self.pop(dynamics) {
            let (slot, now) = (slot as usize, f64::from_bits(time));
            if self.times[slot].to_bits() != time {
                continue;
            }
            if dynamics.work() > work_limit {
                reached = now;
                break;
            }
            dynamics.advance(slot, now);
            match self.predictions[slot].event {
                Event::ListExpiry => dynamics.handle(slot, Event::ListExpiry, now),
                Event::Sphere(other) if self.is_stale(slot, other) => {}
                event => {
                    dynamics.handle(slot, event, now);
                    self.changed_course(slot);
                    if let Event::Sphere(other) = event
                        && !dynamics.is_fixed(other as usize)
                    {
                        self.changed_course(other as usize);
                        self.schedule(dynamics, other as usize, now, end);
                    }
                }
            }
            self.schedule(dynamics, slot, now, end);
            if self.queue.len() > 2 * self.times.len() + 1024 {
                self.refill_queue(end);
            }
        }
        self.times.iter_mut().for_each(|time| *time -= reached);
        reached
    }

    fn pop(&mut self, dynamics: &impl Dynamics) -> Option<Entry> {
        if self.batch.is_empty() {
            self.batch.extend(std::iter::from_fn(|| self.queue.pop()).take(BATCH));
            self.batch.reverse();
            let (mut slots, mut count) = ([0; BATCH], 0);
            for &Entry { time, slot } in &self.batch {
                // Most impacts have been predicted by both spheres, so the partner has an entry of its own.
                let is_due = self.times[slot as usize].to_bits() == time;
                slots[count] = slot;
                count += usize::from(is_due);
            }
            dynamics.prefetch(&slots[..count]);
        }
        if self.queue.peek() > self.batch.last() { self.queue.pop() } else { self.batch.pop() }
    }

    fn is_stale(&self, slot: usize, other: u32) -> bool {
        self.predictions[other as usize].version != self.predictions[slot].partner_version
    }

    fn changed_course(&mut self, slot: usize) {
        self.predictions[slot].version = self.predictions[slot].version.wrapping_add(1);
    }

    fn predict(&mut self, dynamics: &mut impl Dynamics, slot: usize, now: f64) {
        let (delay, event) = dynamics.predict(slot, now);
        if let Event::Sphere(other) = event {
            self.predictions[slot].partner_version = self.predictions[other as usize].version;
        }
        self.predictions[slot].event = event;
        self.times[slot] = now + delay;
    }

    fn schedule(&mut self, dynamics: &mut impl Dynamics, slot: usize, now: f64, end: f64) {
        self.predict(dynamics, slot, now);
        if self.times[slot] <= end {
            self.queue.push(Entry { time: self.times[slot].to_bits(), slot: slot as u32 });
        }
    }

    fn refill_queue(&mut self, end: f64) {
        let mut entries = std::mem::take(&mut self.queue).into_vec();
        entries.clear();
        self.batch.clear();
        let due = self.times.iter().enumerate().filter(|(_, time)| **time <= end);
        entries.extend(due.map(|(slot, time)| Entry { time: time.to_bits(), slot: slot as u32 }));
        self.queue = entries.into();
    }
}
