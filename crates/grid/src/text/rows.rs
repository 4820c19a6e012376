//! Formats with one row on each line and no header: finds where the rows begin, and reads a table's.

use super::brackets::FLAT_ARRAY;
use super::drawing::Tile;
use super::lines::{Line, MAX_TITLES, Pieces, Split, all_lines, is_filler, is_padding, lines};
use super::table::{Counting, Meaning, Table, is_size, value_of};
use super::{Numbers, TextMap, symbols};
use crate::{Error, Result};

/// What programs write for a missing number. A row of these, or of `inf` or `nan`, is no title, though it is refused.
const MISSING: [&str; 6] = ["NA", "N/A", "#N/A", "null", "None", "∞"];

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
        let is_number = |cell: &str| value_of(cell).is_some() || cell.parse::<f64>().is_ok();
        let cells = self.cells(line).filter(|cell| !cell.is_empty());
        // A title may have one of these words too, alone or among others.
        let may_have_missing = self != Self::Maze
            && cells.clone().nth(1).is_some()
            && cells.clone().all(|cell| is_number(cell) || MISSING.contains(&cell));
        let is_data = |cell: &str| match self {
            Self::Maze => {
                is_drawn || cell.chars().all(|c| symbols::tile(c).is_some() && Tile::of_mark(c).is_none())
            }
            Self::Table(_) => may_have_missing || is_number(cell),
        };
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
            || line.pieces(Split::Words).all(|word| word.len() == 1)
            || (all.clone().count() <= 2 && all.all(char::is_uppercase)))
}

/// Whether a line is a row of a maze or a table, and nothing else.
pub(super) fn is_flawless(line: Line) -> bool {
    Style::of(line, 10).is_some()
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
            Some(line) => {
                let expected = "a Moving AI map, a maze of - and x or . and #, or a table of costs";
                symbols::unknown(line, line.text, expected)
            }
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

/// The digits of a line that holds nothing else, or holds them as a string in a list.
fn digits(line: Line<'_>) -> Option<&str> {
    let is_string = line.text.trim_start().starts_with(['"', '\'']);
    let bare = line.text.trim_matches(if is_string { is_filler } else { is_padding });
    bare.bytes().all(|byte| byte.is_ascii_digit()).then_some(bare)
}

fn width_of(line: Line, style: Style) -> usize {
    match style {
        Style::Maze => line.text.trim_matches(is_filler).chars().count(),
        Style::Table(_) => {
            digits(line).map(str::len).filter(|&length| length > 2).unwrap_or(style.score(line).1)
        }
    }
}

/// The first row below `count` lines that give the map's size, which is plain when they cannot be rows of that map.
fn after_size<'a>(text: &'a str, first: Line<'a>, count: usize) -> Option<(Line<'a>, Style)> {
    let header = lines(text).skip_while(|line| line.number < first.number).take(count);
    let fields = header.clone().flat_map(|line| line.pieces(line.table_split()));
    let pair = match fields.take(3).map(value_of).collect::<Option<Vec<_>>>()?[..] {
        [side] => [side, side],
        [a, b] => [a, b],
        _ => return None,
    };
    let (next, style) = first_row(text, header.last()?.number).ok()?;
    let (width, height) =
        (width_of(next, style), lines(text).filter(|line| line.number >= next.number).count());
    let is_plain = style == Style::Maze || width != first.pieces(first.table_split()).count();
    (is_plain && is_size(pair, width, height)).then_some((next, style))
}

/// The last line that holds something, above the first row.
fn title_of<'a>(text: &'a str, first: Line) -> Option<Line<'a>> {
    lines(text).take_while(|line| line.number < first.number).last()
}

/// A first row that follows a program's `maze = """` or `A = [` would pass for a title.
fn refuse_row_in_title(text: &str, first: Line, style: Style) -> Result<()> {
    let Some(title) = title_of(text, first) else { return Ok(()) };
    let Some((_, tail)) = title.text.trim_end_matches(is_filler).rsplit_once(['"', '\'', '`', '[', '{'])
    else {
        return Ok(());
    };
    let row = Line { number: title.number, text: tail };
    let (good, all) = style.score(row);
    if good == all && all > 1 && width_of(row, style) == width_of(first, style) {
        return Err(title.error(tail, "a row begins in the middle of this line; remove what is before it"));
    }
    Ok(())
}

/// Whether rows of bare digits are many cells each, and not one column of costs.
fn is_packed<'a>(rows: impl Iterator<Item = Line<'a>> + Clone, numbers: &Numbers) -> bool {
    if !rows.clone().all(|line| digits(line).is_some()) {
        return false;
    }
    let mut all = rows.filter_map(digits);
    let first = all.clone().next().unwrap_or_default();
    let is_no_cost = |digits: &str| digits.len() > 3 || (digits.len() > 1 && digits.starts_with('0'));
    if matches!(numbers, Numbers::Walls(_) | Numbers::Open(_)) {
        all.any(|digits| digits.len() > 1)
    } else if all.clone().nth(1).is_none() {
        first.len() > 3 || (first.len() == 3 && first.bytes().all(|digit| digit <= b'1'))
    } else {
        all.clone().any(is_no_cost) || (first.len() > 1 && all.all(|digits| digits.len() == first.len()))
    }
}

pub(super) fn read(text: &str, meaning: Meaning) -> Result<TextMap> {
    let (first, style) = first_row(text, 0)?;
    refuse_row_in_title(text, first, style)?;
    let (first, style) = (1..=2).find_map(|count| after_size(text, first, count)).unwrap_or((first, style));
    let rows = lines(text).skip_while(|line| line.number < first.number);
    if style == Style::Maze {
        symbols::read(text, rows)
    } else if is_packed(rows.clone(), meaning.numbers) {
        refuse_digits_as_title(text, first)?;
        read_digits(text, rows, meaning)
    } else {
        refuse_flat_array(text, rows.clone(), style)?;
        refuse_row_labels(text, first, style)?;
        read_fields(text, rows, style, meaning)
    }
}

/// A row of digits with one letter in it, as in `S0010`, is one word, and so would pass for a title.
fn refuse_digits_as_title(text: &str, first: Line) -> Result<()> {
    let Some(title) = title_of(text, first) else { return Ok(()) };
    let (word, width) = (title.text.trim_matches(is_filler), first.pieces(Split::Symbols).count());
    let mut others = word.matches(|c: char| !c.is_ascii_digit());
    let is_row =
        !word.contains(is_filler) && word.chars().count() == width && 2 * others.clone().count() < width;
    others.next().filter(|_| is_row).map_or(Ok(()), |other| Err(symbols::unknown(title, other, "a digit")))
}

/// A list that is printed with a line for each number would pass for a table of one column.
fn refuse_flat_array<'a>(text: &str, mut rows: impl Iterator<Item = Line<'a>>, style: Style) -> Result<()> {
    match all_lines(text.trim_end()).last().filter(|line| line.is_blank() && line.text.contains([']', '}'])) {
        Some(end) if rows.all(|line| style.cells(line).count() == 1) => Err(end.error(end.text, FLAT_ARRAY)),
        _ => Ok(()),
    }
}

/// pandas and R write the names of the columns after an empty corner, and begin each row with its number.
fn refuse_row_labels(text: &str, first: Line, style: Style) -> Result<()> {
    for header in title_of(text, first).into_iter().chain([first]) {
        let has_corner = style.cells(header).next() == Some("");
        if has_corner && style.cells(header).count() == style.cells(first).count() {
            let mut labels = Counting::default();
            let rows = lines(text).skip_while(|line| line.number <= header.number);
            rows.for_each(|line| labels.add(style.cells(line).next().and_then(value_of)));
            // Two short rows under a title in the second column may count up by chance.
            if labels.holds_for(if style.cells(first).count() > 2 { 2 } else { 3 }) {
                let problem = "the rows below are numbered; save the table without labels (in pandas, with index=False and header=False)";
                return Err(header.error(header.text, problem));
            }
        }
    }
    Ok(())
}

/// Rows in which each digit is a cell.
fn read_digits<'a>(text: &'a str, rows: impl Iterator<Item = Line<'a>>, meaning: Meaning) -> Result<TextMap> {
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
) -> Result<TextMap> {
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
