//! A stable counting sort of the agents by their bins.
//!
//! Each thread takes a share of the keys. Agents move little in a substep, so a share's agents are still nearly
//! together, and the thread skips every run of slots that has none of them. A stable sort has one answer, so the
//! number of shares does not change it.

use super::bins::Layout;
use super::columns::{Columns, LANES};
use super::parts::{Parts, UNIT, take};
use std::ops::Range;
use wide::bytemuck::cast;
use wide::i32x4;

/// The keys that are sampled for each share, to make the shares equal.
const SAMPLES: usize = 16;

/// The agents' keys, and the least and the greatest key in each run of [`UNIT`] slots.
struct Keys<'a> {
    keys: &'a [u32],
    spans: &'a [[u32; 2]],
}

/// Sorts the agents, and writes the first slot of each bin to `starts`.
pub fn sort(agents: &mut Columns, layout: Layout, starts: &mut [u32]) {
    let (count, parts) = (agents.count, Parts::new(agents.count));
    let Columns { x, y, spare: [order, keys], .. } = agents;
    let mut spans = vec![[0; 2]; count.div_ceil(UNIT)];
    let outputs = keys.0.chunks_mut(parts.length).zip(spans.chunks_mut(parts.length / UNIT));
    parts.for_each(parts.slots().zip(outputs), |(slots, (keys, spans))| {
        let [xs, ys] = [&*x, &*y].map(|column| &column.floats()[slots.start..]);
        for (i, (keys, span)) in keys.chunks_mut(UNIT).zip(spans).enumerate() {
            *span = find_keys(layout, &xs[i * UNIT..], &ys[i * UNIT..], keys);
        }
    });

    // Each count is stored in the next bin's entry, so that handing out the slots advances that entry to its start.
    let (keys, late) = (Keys { keys: &keys.0[..count], spans: &spans }, &mut starts[1..]);
    let shares = keys.shares(parts.threads(), late.len());
    let mut rest = [&mut *late];
    let jobs = shares.iter().map(|share| (share.start, take(&mut rest, share.len())));
    let totals = parts.map(jobs, |(first_key, [counts])| keys.count(first_key, counts));

    let (mut rest, mut places, mut first_slot) = ([late], [&mut order.0[..count]], 0);
    let jobs = shares.iter().zip(totals).map(|(share, total)| {
        first_slot += total;
        (share.start, take(&mut rest, share.len()), first_slot - total, take(&mut places, total))
    });
    parts.for_each(jobs, |(first_key, [counts], first_slot, [order])| {
        keys.place(first_key, counts, first_slot, order)
    });
    order.0[count..].fill(0);
    agents.reorder();
}

/// Fills `keys`, and returns the least and the greatest.
#[inline(never)]
fn find_keys(layout: Layout, xs: &[f32], ys: &[f32], keys: &mut [u32]) -> [u32; 2] {
    let (keyer, mut least, mut greatest) = (layout.keyer(), i32x4::splat(i32::MAX), i32x4::splat(0));
    let places = xs.as_chunks().0.iter().zip(ys.as_chunks().0);
    for (keys, (&x, &y)) in keys.as_chunks_mut::<LANES>().0.iter_mut().zip(places) {
        let four = keyer.keys(x.into(), keyer.rows(y.into()));
        (*keys, least, greatest) = (cast(four), least.min(four), greatest.max(four));
    }
    [least.reduce_min() as u32, greatest.reduce_max() as u32]
}

impl Keys<'_> {
    /// Cuts the keys below `end` into ranges that hold about as many agents each.
    fn shares(&self, count: usize, end: usize) -> Vec<Range<usize>> {
        let mut bounds = vec![0];
        if count > 1 {
            let gap = self.keys.len().div_ceil(SAMPLES * count);
            let mut sample: Vec<u32> = self.keys.iter().copied().step_by(gap).collect();
            sample.sort_unstable();
            bounds.extend((1..count).map(|share| sample[share * sample.len() / count] as usize));
        }
        bounds.push(end);
        bounds.windows(2).map(|pair| pair[0]..pair[1]).collect()
    }

    /// The first slot and the keys of each run that may have keys in `share`.
    fn runs(&self, share: Range<usize>) -> impl Iterator<Item = (usize, &[u32])> {
        let runs = (0..).step_by(UNIT).zip(self.keys.chunks(UNIT)).zip(self.spans);
        runs.filter(move |(_, span)| (span[0] as usize) < share.end && span[1] as usize >= share.start)
            .map(|(run, _)| run)
    }

    /// Counts the agents in the bins from `first_key` on, and returns their number.
    #[inline(never)]
    fn count(&self, first_key: usize, counts: &mut [u32]) -> usize {
        counts.fill(0);
        let mut total = 0;
        for (_, keys) in self.runs(first_key..first_key + counts.len()) {
            for &key in keys {
                if let Some(count) = counts.get_mut((key as usize).wrapping_sub(first_key)) {
                    *count += 1;
                    total += 1;
                }
            }
        }
        total
    }

    /// Hands out the slots from `first_slot` on, and writes each one's old slot to `order`.
    #[inline(never)]
    fn place(&self, first_key: usize, counts: &mut [u32], first_slot: usize, order: &mut [u32]) {
        let mut total = first_slot as u32;
        for count in counts.iter_mut() {
            total += std::mem::replace(count, total);
        }
        // With both stores in one loop, the processor would make each load of a count wait for the one before.
        let mut places = [0; UNIT];
        for (first, keys) in self.runs(first_key..first_key + counts.len()) {
            places.iter_mut().zip(keys).for_each(|(place, &key)| {
                let next = counts.get_mut((key as usize).wrapping_sub(first_key));
                *place = next.map_or(u32::MAX, |next| std::mem::replace(next, *next + 1));
            });
            (first as u32..).zip(&places[..keys.len()]).for_each(|(slot, &place)| {
                if let Some(old) = order.get_mut((place as usize).wrapping_sub(first_slot)) {
                    *old = slot;
                }
            });
        }
    }
}
