//! Moves the agents' columns into their sorted order.
//!
//! Most agents keep their neighbours from one sort to the next, so most blocks of four slots move as a whole.

use super::columns::{Column, LANES};
use super::lanes::{gather, load_as};
use super::parts::Parts;
use wide::u32x4;

/// Puts in each slot the value whose present slot `order` gives.
pub fn reorder(columns: [&mut Column; 9], [order, spare]: &mut [Column; 2], count: usize) {
    let (parts, padded) = (Parts::new(count), count.next_multiple_of(LANES));
    let orders = || order.0[..padded].as_chunks().0.chunks(parts.length / LANES);
    // A column of equal values needs no reordering, and most crowds have one speed and one radius.
    let surveys = parts.map(parts.slots().zip(orders()), |(slots, order)| {
        (
            broken_blocks(order),
            columns.each_ref().map(|column| differs(&column.0[slots.clone()], column.0[0])),
        )
    });
    let varies = |i: usize| surveys.iter().any(|(_, differs)| differs[i]);
    for (_, column) in columns.into_iter().enumerate().filter(|&(i, _)| varies(i)) {
        let jobs = spare.0.as_chunks_mut().0.chunks_mut(parts.length / LANES).zip(orders()).zip(&surveys);
        parts.for_each(jobs, |((places, order), (broken, _))| fetch(&column.0, order, broken, places));
        spare.0[count..].fill(0);
        std::mem::swap(column, spare);
    }
}

/// The blocks whose agents were not in successive slots.
#[inline(never)]
fn broken_blocks(order: &[[u32; LANES]]) -> Vec<u16> {
    let (mut blocks, mut len, lanes) =
        (vec![0; order.len()], 0, std::hint::black_box(u32x4::from([0, 1, 2, 3])));
    for (block, &from) in (0..).zip(order) {
        blocks[len] = block;
        len += usize::from(!(u32x4::from(from) - lanes).simd_eq(u32x4::splat(from[0])).all());
    }
    blocks.truncate(len);
    blocks
}

/// Moves every block as if it were whole, and then mends the `broken` ones, so that no branch is mispredicted.
#[inline(never)]
fn fetch(source: &[u32], order: &[[u32; LANES]], broken: &[u16], places: &mut [[u32; LANES]]) {
    let places = &mut places[..order.len()];
    let last = source[LANES..].len();
    let whole = |from: &[u32; LANES]| -> u32x4 { load_as(source, (from[0] as usize).min(last)) };
    // A turn of a loop is dear in wasm, so each takes four blocks.
    let ((many_places, last_places), (many, last_few)) =
        (places.as_chunks_mut::<4>(), order.as_chunks::<4>());
    for (places, order) in many_places.iter_mut().zip(many) {
        for i in 0..4 {
            places[i] = whole(&order[i]).to_array();
        }
    }
    last_places.iter_mut().zip(last_few).for_each(|(place, from)| *place = whole(from).to_array());
    for &block in broken {
        places[usize::from(block)] = gather(source, order[usize::from(block)]);
    }
}

#[inline(never)]
fn differs(values: &[u32], from: u32) -> bool {
    values.chunks(256).any(|run| run.iter().fold(0, |bits, value| bits | value ^ from) != 0)
}
