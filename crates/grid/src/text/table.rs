//! Collects the cells of a table, however its rows are written, and refuses one that may not hold costs.

use super::Numbers;
use super::lines::{line_of, number, quoted};
use crate::grid::check_size;
use crate::{Error, Grid, Result};
use std::fmt::Display;

/// A line above a table that says that its numbers are costs. `to_text` writes it where they could be doubted.
pub(super) const COSTS_TITLE: &str = "# costs";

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

    pub fn finish(self) -> Result<Grid> {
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
        Grid::from_costs(self.width, self.height, self.costs)
    }
}

/// Spreadsheets and programs also write 1 and 0 as truth values.
pub(super) fn value_of(cell: &str) -> Option<f64> {
    let truth = || ["false", "true"].iter().position(|word| cell.eq_ignore_ascii_case(word));
    number(cell).or_else(|| Some(truth()? as f64))
}
