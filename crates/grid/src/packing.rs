//! Run-length coding of one byte for each cell, as snapshots store it.
//!
//! The coded form is pairs of a value and its count less one. Where that would be no shorter, the bytes stay as they
//! are, so the length tells the two forms apart.

use std::borrow::Cow;

/// The shorter of the two forms.
pub fn pack(values: &[u8]) -> Vec<u8> {
    as_runs(values).unwrap_or_else(|| values.to_vec())
}

/// The coded form, if it is the shorter.
pub(crate) fn as_runs(values: &[u8]) -> Option<Vec<u8>> {
    let mut runs = Vec::new();
    for run in values.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(256)) {
        runs.extend([run[0], (run.len() - 1) as u8]);
        if runs.len() >= values.len() {
            return None;
        }
    }
    Some(runs)
}

/// Whether `packed` stands for exactly `len` values.
pub fn holds(packed: &[u8], len: usize) -> bool {
    let (runs, rest) = packed.as_chunks();
    packed.len() == len
        || (rest.is_empty() && runs.iter().map(|&[_, more]| u64::from(more) + 1).sum::<u64>() == len as u64)
}

/// The `len` values that `packed` [`holds`].
pub fn unpack(packed: &[u8], len: usize) -> Cow<'_, [u8]> {
    if packed.len() == len {
        return packed.into();
    }
    let mut values = Vec::with_capacity(len);
    for &[value, more] in packed.as_chunks().0 {
        values.resize(values.len() + usize::from(more) + 1, value);
    }
    values.into()
}
