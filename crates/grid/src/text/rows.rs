//! Formats with one row on each line and no header: finds where the rows begin, and reads a table's.

use super::drawing::Tile;
use super::lines::{Line, MAX_TITLES, Pieces, Split, is_padding, lines};
use super::table::{Meaning, Table, is_size, value_of};
use super::{Numbers, TextMap, symbols};
use crate::{Error, Grid, Result};

/// How a row is written.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    Maze,
    Table(Split),
}

impl Style {
    fn cells(self, line: Line<'_>) -> Pieces<'_> {
        line.pieces(match self {
            Self::Maze => Split::Symbols,
            Self::Table(split) => split,
        })
    }

    /// How many of a line's cells look like data, and how many it has.
    fn score(self, line: Line) -> (usize, usize) {
        let is_drawn = self == Self::Maze && is_drawn(line);
        let is_data = |cell: &str| match self {
            Self::Maze => {
                is_drawn || cell.chars().all(|c| symbols::tile(c).is_some() && Tile::of_mark(c).is_none())
            }
            Self::Table(_) => value_of(cell).is_some() || cell.bytes().all(|byte| byte.is_ascii_digit()),
        };
        let cells = self.cells(line).filter(|cell| !cell.is_empty());
        cells.fold((0, 0), |(good, all), cell| (good + usize::from(is_data(cell)), all + 1))
    }

    /// The style in which more than `tenths` tenths of a line is data.
    fn of(line: Line, tenths: usize) -> Option<Self> {
        [Self::Maze, Self::Table(line.table_split())].into_iter().find(|style| {
            let (good, all) = style.score(line);
            good == all && all > 0 || good as u64 * 10 > (all as u64) * tenths as u64
        })
    }
}

/// Whether a line is all symbols of a maze. The letters that mark ends count only then, since titles have them too.
fn is_drawn(line: Line) -> bool {
    let mut all = line.pieces(Split::Symbols).flat_map(str::chars);
    all.clone().all(|c| symbols::tile(c).is_some())
        && (all.clone().any(|c| Tile::of_mark(c).is_none())
            || (all.clone().count() <= 2 && all.all(char::is_uppercase)))
}

/// The first row and the style of all rows.
///
/// Lines above the first flawless row are titles, unless they look like damaged rows: dropping one of
/// those would shift the whole map without a word.
fn first_row(text: &str, skipped: usize) -> Result<(Line<'_>, Style)> {
    let head = lines(text).skip_while(move |line| line.number <= skipped).take(MAX_TITLES + 1);
    let found = [10, 3]
        .into_iter()
        .find_map(|tenths| head.clone().find_map(|line| Some((line, Style::of(line, tenths)?))));
    let Some((row, style)) = found else {
        return Err(match head.clone().next() {
            Some(line) => line
                .unexpected(line.text, "a Moving AI map, a maze of - and x or . and #, or a table of costs"),
            None => Error::parse(1, 1, "the text is empty"),
        });
    };
    let width = style.score(row).1;
    let is_row = |line: &Line| {
        let (good, all) = style.score(*line);
        line.number == row.number || good > all - all / 3 || (all == width && good > 0 && good >= all / 3)
    };
    Ok((head.clone().find(is_row).unwrap_or(row), style))
}

/// The digits of a line that holds nothing else.
fn digits(line: Line<'_>) -> Option<&str> {
    Some(line.text.trim_matches(is_padding)).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The first row below a line that gives the map's size, which is plain when the two cannot be rows of one map.
fn after_size<'a>(text: &'a str, first: Line<'a>) -> Option<(Line<'a>, Style)> {
    let pair: Vec<_> = first.pieces(first.table_split()).take(3).map(value_of).collect::<Option<_>>()?;
    let (next, style) = first_row(text, first.number).ok()?;
    let width = match style {
        Style::Maze => next.text.trim().chars().count(),
        Style::Table(_) => {
            digits(next).map(str::len).filter(|&length| length > 2).unwrap_or(style.score(next).1)
        }
    };
    let height = lines(text).filter(|line| line.number >= next.number).count();
    (is_size(pair.try_into().ok()?, width, height) && (style == Style::Maze || width != 2))
        .then_some((next, style))
}

pub(super) fn read(text: &str, meaning: Meaning) -> Result<TextMap> {
    let (first, style) = first_row(text, 0)?;
    let (first, style) = after_size(text, first).unwrap_or((first, style));
    let rows = lines(text).skip_while(|line| line.number < first.number);
    if style == Style::Maze {
        return symbols::read(text, rows);
    }
    let length = digits(first).map_or(0, str::len);
    let is_packed =
        length > 1 && rows.clone().all(|line| digits(line).is_some_and(|digits| digits.len() > 1));
    let is_bits = || first.text.trim_matches(is_padding).bytes().all(|digit| digit <= b'1');
    // One cost by itself is a map of one cell, and a column of costs has numbers of different lengths.
    let is_packed = is_packed
        && match rows.clone().nth(1) {
            None => length > 3 || (length == 3 && is_bits()),
            Some(_) => length > 3 || rows.clone().all(|line| digits(line).map(str::len) == Some(length)),
        };
    Ok(if is_packed { read_digits(text, rows, meaning) } else { read_fields(text, rows, style, meaning) }?
        .into())
}

/// Rows in which each digit is a cell.
fn read_digits<'a>(text: &'a str, rows: impl Iterator<Item = Line<'a>>, meaning: Meaning) -> Result<Grid> {
    let is_unstated = *meaning.numbers == Numbers::Unstated;
    let mut table = Table::new(text, meaning);
    for line in rows {
        if is_unstated {
            let problem = "digits with nothing between them are ambiguous; to read each as a cell, give the option `walls`, `open` or `costs`; to read one column, put a comma after each number";
            return Err(line.error(line.text, problem));
        }
        line.pieces(Split::Symbols).try_for_each(|digit| table.push(digit))?;
        table.end_row(line.end())?;
    }
    table.finish()
}

fn read_fields<'a>(
    text: &'a str,
    rows: impl Iterator<Item = Line<'a>> + Clone,
    style: Style,
    meaning: Meaning,
) -> Result<Grid> {
    // A table need not start in a spreadsheet's first column.
    let indent = rows.clone().map(|line| style.cells(line).take_while(|cell| cell.is_empty()).count()).min();
    let mut table = Table::new(text, meaning);
    for line in rows {
        style.cells(line).skip(indent.unwrap_or(0)).try_for_each(|cell| table.push(cell))?;
        table.end_row(line.end())?;
    }
    table.refuse_size_as_row()?;
    table.finish()
}
