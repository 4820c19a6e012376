//! Tables as programs print them: nested arrays, as in JSON, JavaScript, C and numpy, or one array on each line.

use super::TextMap;
use super::lines::{MAX_TITLES, is_filler};
use super::table::{Meaning, Table, value_of};
use crate::Result;

pub(super) const FLAT_ARRAY: &str =
    "a flat array does not say where its rows end; nest it, or give it to `new Grid` with its size";

const OPENING: [char; 2] = ['[', '{'];
const CLOSING: [char; 2] = [']', '}'];

/// Brackets and words, without filler or comments.
fn tokens(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_bracket = |c: char| OPENING.contains(&c) || CLOSING.contains(&c);
    let mut rest = text;
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start_matches(is_filler);
            if rest.starts_with("//") || rest.starts_with('#') {
                rest = rest.trim_start_matches(|c| c != '\n' && c != '\r');
            } else if rest.starts_with("/*") {
                rest = rest.split_once("*/").map_or(&rest[rest.len()..], |(_, after)| after);
            } else {
                let length = rest.find(|c| is_bracket(c) || is_filler(c)).unwrap_or(rest.len());
                let token;
                (token, rest) = rest.split_at(length.max(usize::from(rest.starts_with(is_bracket))));
                return Some(token).filter(|token| !token.is_empty());
            }
        }
    })
}

/// The text from the bracket with which an array begins, if one of the first lines has it.
pub(super) fn find(text: &str) -> Option<&str> {
    // Titles and declarations are short, and a file of any other format is not searched to its end.
    let end = (0..=text.len().min(100 * MAX_TITLES)).rfind(|&at| text.is_char_boundary(at))?;
    let bracket = tokens(&text[..end]).filter(|token| token.starts_with(OPENING)).find(|bracket| {
        let at = bracket.as_ptr().addr() - text.as_ptr().addr();
        let after = text[at + 1..].trim_start_matches([' ', '\t']);
        let mut next = tokens(after).take(MAX_TITLES);
        let is_nested = next.clone().next().is_some_and(|token| token.starts_with(OPENING));
        if is_nested {
            return next.find(|token| !token.starts_with(OPENING)).and_then(value_of).is_some();
        }
        // A row by itself has its line to itself, unlike `map[3]` or a title that ends in `[1]`.
        let starts_line = text[..at]
            .trim_end_matches([' ', '\t', '"'])
            .chars()
            .next_back()
            .is_none_or(|c| "\r\n\u{feff}".contains(c));
        starts_line && !after.starts_with(['\r', '\n']) && next.take(2).filter_map(value_of).count() == 2
    })?;
    Some(&text[bracket.as_ptr().addr() - text.as_ptr().addr()..])
}

/// `array` is the end of `text` that [`find`] gave.
pub(super) fn read(text: &str, array: &str, meaning: Meaning) -> Result<TextMap> {
    let mut table = Table::new(text, meaning);
    let is_nested = tokens(array).nth(1).is_some_and(|token| token.starts_with(OPENING));
    let (row_depth, mut depth) = (1 + usize::from(is_nested), 0);
    for token in tokens(array) {
        if token.starts_with(OPENING) {
            if is_nested && depth == 0 && table.height() > 0 {
                return Err(table.error(token, "a second array begins here; give one at a time"));
            }
            depth += 1;
            if depth > row_depth {
                return Err(
                    table.error(token, "the array has more than two dimensions; give one layer of it")
                );
            }
        } else if token.starts_with(CLOSING) {
            if depth == 0 {
                return Err(table.error(token, "this bracket closes nothing"));
            }
            if depth == row_depth {
                table.end_row(token)?;
            }
            depth -= 1;
        } else if token.starts_with("...") || token == "…" {
            return Err(table.error(token, "the array was shortened when it was printed; save all of it"));
        } else if depth == row_depth {
            table.push(token)?;
        } else if depth > 0 || value_of(token).is_some() || (!is_nested && token != "```") {
            // Only a nested array has a clear end, after which may come such words as numpy's `dtype=uint8)`.
            return Err(table.error(token, "this is outside the brackets of any row"));
        }
    }
    if depth > 0 {
        let end = array.trim_end();
        return Err(table.error(&end[end.len()..], "the array ends before its closing bracket"));
    }
    if !is_nested && table.height() == 1 {
        return Err(table.error(array, FLAT_ARRAY));
    }
    table.finish()
}
