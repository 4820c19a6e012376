//! The `.map` format of the Moving AI benchmarks.

use super::lines::{Line, MAX_TITLES, Split, lines, whole};
use crate::grid::check_size;
use crate::{Error, Grid, Result, WALL};

/// The value, if the line starts with `key`. It is empty if nothing follows.
fn value_of<'a>(line: Line<'a>, key: &str) -> Option<&'a str> {
    let mut words = line.pieces(Split::Words);
    words.next().filter(|word| word.eq_ignore_ascii_case(key)).map(|_| words.next().unwrap_or(line.end()))
}

/// One such line may be the title of something else, but two make a header.
pub(super) fn has_header(text: &str) -> bool {
    let has = |key: &&str| lines(text).take(MAX_TITLES).any(|line| value_of(line, key).is_some());
    ["type", "height", "width", "map"].into_iter().filter(has).count() >= 2
}

pub(super) fn read(text: &str) -> Result<Grid> {
    let mut lines = lines(text);
    let mut size = [None; 2];
    let mut last = 0;
    let (width, height) = loop {
        let Some(line) = lines.next() else {
            let missing = if size[0].is_none() { "width" } else { size[1].map_or("height", |_| "map") };
            return Err(Error::parse(last, 1, format_args!("the header has no \"{missing}\" line")));
        };
        last = line.number;
        for (key, side) in ["width", "height"].into_iter().zip(&mut size) {
            if let Some(value) = value_of(line, key) {
                let length = whole(value, usize::MAX).filter(|&length| length > 0);
                *side = Some(length.ok_or_else(|| line.unexpected(value, "a whole number above 0"))?);
            }
        }
        if let (Some(""), [Some(width), Some(height)]) = (value_of(line, "map"), size) {
            break (width, height);
        }
    };
    let mut costs = Vec::with_capacity(check_size(width, height)?.min(text.len()));
    for y in 0..height {
        let Some(line) = lines.next() else {
            return Err(Error::parse(
                last + 1,
                1,
                format_args!("the map ends after {y} of its {height} rows"),
            ));
        };
        last = line.number;
        read_row(line, width, &mut costs)?;
    }
    match lines.next() {
        Some(line) => Err(line.error(line.text, format_args!("the map goes on past its height of {height}"))),
        None => Grid::from_costs(width, height, costs),
    }
}

fn read_row(line: Line, width: usize, costs: &mut Vec<u8>) -> Result<()> {
    let ragged = |part| {
        line.error(
            part,
            format_args!(
                "this row has {} cells, but the width is {width}",
                line.pieces(Split::Symbols).count()
            ),
        )
    };
    let mut symbols = line.pieces(Split::Symbols);
    for _ in 0..width {
        let symbol = symbols.next().ok_or_else(|| ragged(line.end()))?;
        costs.push(match symbol.as_bytes()[0].to_ascii_uppercase() {
            b'.' | b'G' | b'S' => 1,
            b'@' | b'O' | b'T' | b'W' => WALL,
            _ => return Err(line.unexpected(symbol, "one of . G S @ O T W")),
        });
    }
    symbols.next().map_or(Ok(()), |extra| Err(ragged(extra)))
}
