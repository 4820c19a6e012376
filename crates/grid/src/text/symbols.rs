//! Mazes with one character for each cell.

use super::TextMap;
use super::drawing::{Drawing, Tile};
use super::lines::{Line, Split, all_lines, is_filler, is_padding, quoted};
use crate::{Error, Result};

const EXPECTED: &str = "one of - x . # S E G";

pub(super) fn tile(symbol: char) -> Option<Tile> {
    match symbol {
        '-' | '.' => Some(Tile::Floor),
        'x' | 'X' | '#' | '█' => Some(Tile::Wall),
        _ => Tile::of_mark(symbol),
    }
}

/// `rows` are the lines of `text` that hold something, from the first row on.
pub(super) fn read<'a>(text: &'a str, rows: impl Iterator<Item = Line<'a>> + Clone) -> Result<TextMap> {
    match gaps(rows.clone()) {
        Some(gaps) => read_with_gaps(text, rows, gaps),
        None => read_symbols(rows),
    }
}

/// What stands for floor where no symbol does.
#[derive(Clone, Copy)]
enum Gaps {
    Spaces,
    /// The empty cells of a spreadsheet, between these separators.
    Fields(Split),
}

impl Gaps {
    /// The place and the text of each cell that is not empty.
    fn cells(self, line: Line<'_>) -> impl Iterator<Item = (usize, &str)> {
        let (characters, fields) = match self {
            Self::Spaces => (Some(picture(line).split_inclusive(|_| true)), None),
            Self::Fields(split) => (None, Some(line.pieces(split))),
        };
        let all = characters.into_iter().flatten().chain(fields.into_iter().flatten());
        all.enumerate().filter(|(_, cell)| !cell.trim_matches(is_padding).is_empty())
    }
}

/// A line as it is drawn: with its indent, but without the quotes round it or the filler after it.
fn picture(line: Line<'_>) -> &str {
    let text = line.text.trim_end_matches(is_filler).trim_start_matches('\u{feff}');
    text.trim_start().strip_prefix(['"', '\'', '“']).unwrap_or(text)
}

/// Gaps are floor if nothing else is, or if they fall differently in different rows and do not just part the symbols.
fn gaps<'a>(rows: impl Iterator<Item = Line<'a>> + Clone) -> Option<Gaps> {
    let has = |symbol| rows.clone().any(|line| line.text.contains(symbol));
    if has('-') {
        return None;
    }
    let separated = rows.clone().map(|line| line.table_split()).find(|&split| split != Split::Fields(' '));
    if let Some(split) = separated {
        return (!has('.')).then_some(Gaps::Fields(split));
    }
    let inner = |line| picture(line).trim_start();
    if rows.clone().any(|line| inner(line).contains('"')) {
        // Each cell has its own quotes, so its place in the line says nothing.
        return None;
    }
    let pattern = |line| inner(line).chars().map(is_padding);
    let first = rows.clone().next()?;
    let has_inner_gaps = rows.clone().any(|line| inner(line).contains(is_padding));
    let is_floor = if has('.') {
        let only_parts = |line| inner(line).split(is_padding).all(|run| run.chars().nth(1).is_none());
        let length = |line| picture(line).chars().count();
        let (first_length, first_pattern) = (length(first), pattern(first));
        has_inner_gaps
            && rows.clone().all(|line| length(line) == first_length)
            && !rows.clone().all(only_parts)
            && !rows.clone().all(|line| pattern(line).eq(first_pattern.clone()))
    } else {
        let indent = |line| picture(line).len() - inner(line).len();
        let first_indent = indent(first);
        has_inner_gaps
            || rows.clone().any(|line| indent(line) != first_indent)
            || rows.clone().all(|line| line.text.len() == first.text.len())
    };
    is_floor.then_some(Gaps::Spaces)
}

/// Every cell has a symbol, and whatever lies between the symbols is ignored.
fn read_symbols<'a>(rows: impl Iterator<Item = Line<'a>> + Clone) -> Result<TextMap> {
    let width = rows.clone().next().map_or(0, |line| line.pieces(Split::Symbols).count());
    let mut drawing = Drawing::new(width, rows.clone().count())?;
    for (y, line) in rows.enumerate() {
        let ragged = |part| {
            let count = line.pieces(Split::Symbols).count();
            line.error(part, format_args!("this row has {count} cells, but the first has {width}"))
        };
        let mut cells = line.pieces(Split::Symbols);
        for x in 0..width {
            let cell = cells.next().ok_or_else(|| ragged(line.end()))?;
            drawing.put(x, y, tile_of(line, cell)?);
        }
        if let Some(extra) = cells.next() {
            return Err(ragged(extra));
        }
    }
    drawing.finish()
}

/// Editors drop the spaces at the end of a line, so a short row is filled with floor.
fn read_with_gaps<'a>(
    text: &'a str,
    rows: impl Iterator<Item = Line<'a>> + Clone,
    gaps: Gaps,
) -> Result<TextMap> {
    let places = rows.clone().flat_map(|line| gaps.cells(line)).map(|(x, _)| x);
    let (left, right) = places.fold((usize::MAX, 0), |(left, right), x| (left.min(x), right.max(x + 1)));
    let width = right.saturating_sub(left);
    let [first, last] =
        [rows.clone().next(), rows.clone().last()].map(|line| line.unwrap_or(Line { number: 1, text }));
    let count = |line| gaps.cells(line).count();
    // A program that prints a space between cells leaves every other column blank, even in the outer wall.
    let is_spread = width >= 5
        && [first, last].iter().all(|&line| count(line) == width.div_ceil(2))
        && rows.clone().any(|line| count(line) < width.div_ceil(2))
        && rows.clone().flat_map(|line| gaps.cells(line)).all(|(x, _)| (x - left) % 2 == 0);
    let stride = 1 + usize::from(is_spread);
    let width = width.div_ceil(stride);

    // A short blank line can be no row of a maze that has a wall all round, nor of a text with one after every line.
    let is_border = |line| count(line) >= width.saturating_sub(1).max(3);
    let is_walled = is_border(first) && is_border(last);
    let pairs = rows.clone().zip(rows.clone().skip(1));
    let is_double_spaced = rows.clone().count() > 2 && pairs.clone().all(|(a, b)| b.number > a.number + 1);
    let mut kept = Vec::new();
    for line in all_lines(text).skip(first.number - 1).take(last.number + 1 - first.number) {
        let is_full_width = line.text.chars().count() + usize::from(matches!(gaps, Gaps::Fields(_))) >= right;
        if !line.is_blank() || is_full_width {
            kept.push(line);
        } else if !is_walled && !is_double_spaced {
            return Err(line.error(
                line.text,
                "this empty line may be a row of floor; fill it with spaces, or remove it",
            ));
        }
    }
    let is_parted = |&(a, b): &(Line<'a>, Line<'a>)| {
        b.number > a.number + 1 && a.number > first.number && is_border(a) && is_border(b)
    };
    if !is_double_spaced && let Some((_, next)) = pairs.clone().find(is_parted) {
        return Err(next.error(next.text, "a second maze seems to begin here; give one at a time"));
    }

    let may_have_margin = matches!(gaps, Gaps::Spaces) && !is_spread && !(is_walled && kept.len() > 2);
    let [above, below] = if may_have_margin { floor_rows_round(text, &kept) } else { [0, 0] };
    let (left, width) = if above + below > 0 { (0, first.text.chars().count()) } else { (left, width) };
    let mut drawing = Drawing::new(width, above + kept.len() + below)?;
    for (y, &line) in kept.iter().enumerate().filter(|(_, line)| !line.is_blank()) {
        for (x, cell) in gaps.cells(line) {
            drawing.put((x - left) / stride, above + y, tile_of(line, cell)?);
        }
    }
    drawing.finish()
}

/// How many lines of spaces, above the rows and below them, complete a rectangle. Nobody types those by chance.
fn floor_rows_round(text: &str, rows: &[Line]) -> [usize; 2] {
    let (Some(first), Some(last)) = (rows.first(), rows.last()) else { return [0, 0] };
    let length = first.text.chars().count();
    if rows.iter().any(|line| line.text.chars().count() != length || line.text.contains(['"', '\''])) {
        return [0, 0];
    }
    let is_floor = |line: &Line| line.text.len() == length && line.text.bytes().all(|byte| byte == b' ');
    let above = all_lines(text).take(first.number - 1);
    [
        above.fold(0, |run, line| if is_floor(&line) { run + 1 } else { 0 }),
        all_lines(text).skip(last.number).take_while(is_floor).count(),
    ]
}

fn tile_of(line: Line, cell: &str) -> Result<Tile> {
    cell.parse().ok().and_then(tile).ok_or_else(|| unknown(line, cell, EXPECTED))
}

/// An error for a level that is drawn with symbols of its own.
pub(super) fn unknown(line: Line, part: &str, expected: &str) -> Error {
    let way_on = "for other symbols, give the rows to Grid.from";
    line.error(part, format_args!("expected {expected}, but found {}; {way_on}", quoted(part)))
}
