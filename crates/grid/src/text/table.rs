//! Collects the cells of a table, however its rows are written, and refuses one that may not hold costs.

use super::lines::{line_of, number, quoted};
use super::{Numbers, TextMap};
use crate::grid::check_size;
use crate::{Error, Grid, Result, WALL};
use std::fmt::Display;

/// A line above a table that says that its numbers are costs. `to_text` writes it where they would be refused.
pub(super) const COSTS_TITLE: &str = "# costs";

/// A first row or column that counts up for this many cells is likely to be labels.
const FEWEST_LABELS: usize = 5;

pub(super) struct Meaning<'a> {
    pub numbers: &'a Numbers,
    /// The cost of a number, if it has one.
    pub cost: &'a mut dyn FnMut(f64) -> Option<u8>,
}

/// Whether these costs, written as a table, would be refused as ambiguous.
pub(super) fn is_ambiguous(width: usize, costs: &[u8]) -> bool {
    let may_start_with_size =
        width == 2 && costs.len() > 4 && is_size([costs[0].into(), costs[1].into()], 2, costs.len() / 2 - 1);
    may_start_with_size || is_zeros_and_ones(costs)
}

/// Most programs mark floor and wall so. Here 0 is a goal, and a map has few of those.
fn is_zeros_and_ones(costs: &[u8]) -> bool {
    let zeros = costs.iter().filter(|&&cost| cost == 0).count();
    zeros >= 2 && 10 * zeros >= costs.len() && costs.iter().all(|&cost| cost <= 1)
}

/// Files give the width or the height first.
pub(super) fn is_size(pair: [f64; 2], width: usize, height: usize) -> bool {
    let [width, height] = [width as f64, height as f64];
    height > 0.0 && (pair == [width, height] || pair == [height, width])
}

/// Tells whether numbers count up from 0 or 1, as the labels of rows and columns do.
#[derive(Default)]
pub(super) struct Counting {
    seen: usize,
    last: f64,
    is_broken: bool,
}

impl Counting {
    pub fn add(&mut self, value: Option<f64>) {
        self.is_broken |= value != Some(self.last + 1.0) && (self.seen, value) != (0, Some(0.0));
        (self.seen, self.last) = (self.seen + 1, value.unwrap_or(0.0));
    }

    /// Whether they all count up, and there are at least `fewest`.
    pub fn holds_for(&self, fewest: usize) -> bool {
        !self.is_broken && self.seen >= fewest
    }
}

pub(super) struct Table<'a, 'm> {
    text: &'a str,
    meaning: Meaning<'m>,
    costs: Vec<u8>,
    /// The first two cells.
    first: [&'a str; 2],
    /// It is 0 until the first row has ended.
    width: usize,
    height: usize,
    /// The cells so far in the present row.
    column: usize,
    /// The first cell that the present row has too many.
    extra: Option<&'a str>,
    first_row: Counting,
    first_column: Counting,
}

impl<'a, 'm> Table<'a, 'm> {
    /// Every cell must be a slice of `text`, which gives an error its place.
    pub fn new(text: &'a str, meaning: Meaning<'m>) -> Self {
        Self {
            text,
            meaning,
            costs: Vec::new(),
            first: [&text[..0]; 2],
            width: 0,
            height: 0,
            column: 0,
            extra: None,
            first_row: Counting::default(),
            first_column: Counting::default(),
        }
    }

    #[cold]
    pub fn error(&self, part: &str, problem: impl Display) -> Error {
        line_of(self.text, part).error(part, problem)
    }

    pub fn push(&mut self, cell: &'a str) -> Result<()> {
        self.column += 1;
        if self.height > 0 && self.column > self.width {
            self.extra.get_or_insert(cell);
            return Ok(());
        }
        if self.height == 0 {
            check_size(self.column, 1)?;
        }
        if let Some(first) = self.first.get_mut(self.costs.len()) {
            *first = cell;
        }
        let value = value_of(cell);
        if self.height == 0 {
            self.first_row.add(value);
        }
        if self.column == 1 {
            self.first_column.add(value);
        }
        let Some(cost) = value.and_then(&mut self.meaning.cost) else {
            let place = format!("the cell in row {}, column {}", self.height + 1, self.column);
            let found = quoted(cell);
            return Err(match value {
                None => self.error(cell, format_args!("expected a number for {place}, but found {found}")),
                Some(_) => self.error(cell, format_args!(
                    "{place} holds {found}, but a cost is a whole number from 0 to 255; if the numbers are tiles, list them in the option `walls` or `open`"
                )),
            });
        };
        self.costs.push(cost);
        Ok(())
    }

    /// `end` is where the row ends.
    pub fn end_row(&mut self, end: &str) -> Result<()> {
        if self.height == 0 {
            self.width = self.column;
        }
        if self.column != self.width || self.column == 0 {
            let problem =
                format_args!("this row has {} cells, but the first has {}", self.column, self.width);
            return Err(self.error(self.extra.unwrap_or(end), problem));
        }
        (self.height, self.column) = (self.height + 1, 0);
        check_size(self.width, self.height).map(drop)
    }

    pub fn height(&self) -> usize {
        self.height
    }

    /// Only in a table that is two wide can a line with its size pass for a row. No map of one row has such a line.
    pub fn refuse_size_as_row(&self) -> Result<()> {
        let is_unclear = self.width == 2 && self.height > 2 && *self.meaning.numbers != Numbers::Costs;
        match self.first.map(value_of) {
            [Some(a), Some(b)] if is_unclear && is_size([a, b], 2, self.height - 1) => Err(self.error(
                self.first[0],
                "this line may be the size of the table, or its first row; remove it, or give the option `costs` to keep it",
            )),
            _ => Ok(()),
        }
    }

    /// These tables are sound as they stand, and so are not refused.
    fn doubt(&self) -> Option<&'static str> {
        let is_mostly_zeros = || 2 * self.costs.iter().filter(|&&cost| cost == 0).count() > self.costs.len();
        if *self.meaning.numbers == Numbers::Costs || self.width.min(self.height) == 1 {
            None
        } else if self.first_row.holds_for(FEWEST_LABELS) {
            Some("the first row of the table counts up, and is read as cells; if it is labels, remove it")
        } else if self.first_column.holds_for(FEWEST_LABELS) {
            Some("the first column of the table counts up, and is read as cells; if it is labels, remove it")
        } else if is_mostly_zeros() && !self.costs.contains(&WALL) {
            Some(
                "the table is mostly 0, and as costs it has no walls; if 0 is floor, give the option `open` as [0]",
            )
        } else {
            None
        }
    }

    pub fn finish(self) -> Result<TextMap> {
        if self.width == 1
            && self.first[0].len() > 2
            && self.first[0].bytes().all(|byte| matches!(byte, b'0' | b'1'))
            && matches!(self.meaning.numbers, Numbers::Walls(_) | Numbers::Open(_))
        {
            return Err(self.error(
                self.first[0],
                "each row is one number; put commas between its digits, or each row on a line of its own",
            ));
        }
        if *self.meaning.numbers == Numbers::Unstated && is_zeros_and_ones(&self.costs) {
            let problem = "a table of 0 and 1 is ambiguous, since as costs it has no walls; give the option `walls`, as [1] or [0], or `costs`";
            return Err(self.error(self.first[0], problem));
        }
        let doubt = self.doubt();
        Ok(TextMap { doubt, ..Grid::from_costs(self.width, self.height, self.costs)?.into() })
    }
}

/// Spreadsheets and programs also write 1 and 0 as truth values.
pub(super) fn value_of(cell: &str) -> Option<f64> {
    let truth = || ["false", "true"].iter().position(|word| cell.eq_ignore_ascii_case(word));
    number(cell).or_else(|| Some(truth()? as f64))
}
