//! Allocation that may be refused. A failed allocation would otherwise abort, and a phone's WebAssembly memory
//! can be smaller than the tables of one large grid.

use crate::{Error, Result};
use std::collections::{BinaryHeap, TryReserveError};

#[cold]
fn refused(_: TryReserveError) -> Error {
    Error::limit("grid", "needs more memory than is left; free something first")
}

/// `len` copies of `value`.
pub(crate) fn filled<T: Clone>(len: usize, value: T) -> Result<Vec<T>> {
    let mut list = Vec::new();
    resize(&mut list, len, value)?;
    Ok(list)
}

/// An array of copies of `value`, on the heap.
#[cold]
pub(crate) fn boxed<T: Clone, const N: usize>(value: T) -> Result<Box<[T; N]>> {
    Ok(filled(N, value)?.try_into().unwrap_or_else(|_| unreachable!("the list has N items")))
}

/// [`Vec::resize`], with no room to spare.
pub(crate) fn resize<T: Clone>(list: &mut Vec<T>, len: usize, value: T) -> Result<()> {
    list.try_reserve_exact(len.saturating_sub(list.len())).map_err(refused)?;
    list.resize(len, value);
    Ok(())
}

/// [`Vec::reserve`].
pub(crate) fn reserve<T>(list: &mut Vec<T>, more: usize) -> Result<()> {
    list.try_reserve(more).map_err(refused)
}

/// [`Vec::push`].
pub(crate) fn push<T>(list: &mut Vec<T>, value: T) -> Result<()> {
    reserve(list, 1)?;
    list.push(value);
    Ok(())
}

/// [`BinaryHeap::push`].
pub(crate) fn enqueue<T: Ord>(heap: &mut BinaryHeap<T>, value: T) -> Result<()> {
    heap.try_reserve(1).map_err(refused)?;
    heap.push(value);
    Ok(())
}
