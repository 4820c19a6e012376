//! What every format shares: text from bytes, lines that know their place, fields and numbers.

use crate::{Error, MAX_TEXT_BYTES, Result};
use motionlab_base::check;
use std::borrow::Cow;
use std::fmt::Display;

/// The most lines that may come before the data.
pub(super) const MAX_TITLES: usize = 32;
/// The most bytes in a line, and the most line breaks.
const MAX_LINE: usize = 1_000_000;

/// The text of a file: UTF-16 if a byte order mark says so, and otherwise UTF-8.
///
/// Bytes that are neither become U+FFFD, which does no harm in a title and is reported in data.
pub(super) fn decode(input: &[u8]) -> Result<Cow<'_, str>> {
    check::count("input", input.len(), 0, MAX_TEXT_BYTES)?;
    let (rest, unit): (_, fn([u8; 2]) -> u16) = match input {
        [0xff, 0xfe, rest @ ..] => (rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => (rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => return Ok(String::from_utf8_lossy(rest)),
    };
    let units = rest.as_chunks().0.iter().map(|&pair| unit(pair));
    Ok(char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect())
}

/// Refuses, in one quick pass, a text whose lines are far too long or too many for any grid. Reading takes several.
pub(super) fn check_shape(text: &str) -> Result<()> {
    let (mut lines, mut length) = (0, 0);
    for byte in text.bytes() {
        (lines, length) = if byte == b'\n' || byte == b'\r' { (lines + 1, 0) } else { (lines, length + 1) };
        if lines.max(length) > MAX_LINE {
            let problem =
                format_args!("may have at most {MAX_LINE} line breaks, and as many bytes in a line");
            return Err(Error::limit("input", problem));
        }
    }
    Ok(())
}

/// Spaces, quotes and invisible marks, which never change what a value means.
pub(super) fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '"' | '\'' | '“' | '”' | '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// Padding, or what a spreadsheet puts between cells.
pub(super) fn is_filler(c: char) -> bool {
    is_padding(c) || c == ',' || c == ';'
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

/// Every line, blank or not. They may end in LF, CRLF or CR.
pub(super) fn all_lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let (mut rest, mut number) = (text, 0);
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let end = rest.bytes().position(|byte| byte == b'\n' || byte == b'\r').unwrap_or(rest.len());
        let (text, ending) = rest.split_at(end);
        // A file that was converted twice has two CRs before each LF.
        let after = ["\r\r\n", "\r\n", "\r", "\n"].iter().find_map(|mark| ending.strip_prefix(mark));
        (rest, number) = (after.unwrap_or(ending), number + 1);
        Some(Line { number, text })
    })
}

/// The lines that hold something.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    all_lines(text).filter(|line| !line.is_blank())
}

/// The line in which `part`, a slice of `text`, begins.
pub(super) fn line_of<'a>(text: &'a str, part: &str) -> Line<'a> {
    let before = all_lines(text).take_while(|line| line.text.as_ptr() <= part.as_ptr());
    before.last().unwrap_or(Line { number: 1, text })
}

/// How a line divides into pieces.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Split {
    /// Each character that is not filler.
    Symbols,
    /// What lies between runs of filler, colons or equals signs.
    Words,
    /// What lies between separators outside quotes, without its padding. A space means any run of white space.
    /// Empty fields at the end are left out.
    Fields(char),
}

#[derive(Clone)]
pub(super) struct Pieces<'a> {
    rest: &'a str,
    split: Split,
}

impl<'a> Iterator for Pieces<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        while !self.rest.is_empty() {
            let (mut quoted, mut end, mut next) = (false, self.rest.len(), self.rest.len());
            for (at, c) in self.rest.char_indices() {
                quoted ^= c == '"';
                let ends = match self.split {
                    Split::Symbols => true,
                    Split::Words => is_filler(c) || c == ':' || c == '=',
                    Split::Fields(separator) => {
                        !quoted && (c == separator || separator == ' ' && c.is_whitespace())
                    }
                };
                if ends {
                    next = at + c.len_utf8();
                    end = if self.split == Split::Symbols && !is_filler(c) { next } else { at };
                    break;
                }
            }
            let piece = &self.rest[..end];
            self.rest = &self.rest[next..];
            match self.split {
                Split::Fields(separator)
                    if separator != ' ' || !piece.trim_matches(is_padding).is_empty() =>
                {
                    return Some(piece.trim_matches(is_padding));
                }
                Split::Symbols | Split::Words if !piece.is_empty() => return Some(piece),
                _ => {}
            }
        }
        None
    }
}

impl<'a> Line<'a> {
    /// Whether it holds nothing but filler, the brackets round an array, or backticks, as in a Markdown fence.
    pub fn is_blank(&self) -> bool {
        self.text.chars().all(|c| is_filler(c) || "[]{}`".contains(c)) || self.text.starts_with("```")
    }

    /// An error at `part`, which is a slice of this line.
    #[cold]
    pub fn error(&self, part: &str, problem: impl Display) -> Error {
        let before = &self.text[..(part.as_ptr().addr() - self.text.as_ptr().addr()).min(self.text.len())];
        Error::parse(self.number, before.chars().count() + 1, problem)
    }

    /// An error that quotes `part` and says what belongs there.
    #[cold]
    pub fn unexpected(&self, part: &str, expected: &str) -> Error {
        self.error(part, format_args!("expected {expected}, but found {}", quoted(part)))
    }

    /// The empty slice after the last thing on the line.
    pub fn end(&self) -> &'a str {
        let content = self.content();
        &content[content.len()..]
    }

    pub fn pieces(&self, split: Split) -> Pieces<'a> {
        Pieces { rest: self.content(), split }
    }

    /// The line without trailing filler, and without quotes if one pair encloses all of it.
    fn content(&self) -> &'a str {
        let text = self.text.trim_end_matches(is_filler);
        let unquoted = text.trim().strip_prefix('"');
        unquoted.filter(|inner| !inner.as_bytes().contains(&b'"')).unwrap_or(text)
    }

    /// The fields, between whichever separator the line seems to use.
    pub fn table_split(&self) -> Split {
        let content = self.content().trim().as_bytes();
        Split::Fields(
            b";\t,".iter().find(|separator| content.contains(separator)).map_or(' ', |&byte| byte.into()),
        )
    }
}

/// The beginning of a piece of the text, for a message.
pub(super) fn quoted(part: &str) -> String {
    match part.chars().take(20).collect::<String>() {
        _ if part.contains('\0') => {
            "a zero byte; save the file as UTF-8, or as UTF-16 with a byte order mark".into()
        }
        shown if shown.is_empty() => "nothing".into(),
        shown => format!("\"{shown}\""),
    }
}

/// A finite number, with a decimal point or comma and an optional exponent.
pub(super) fn number(text: &str) -> Option<f64> {
    let parsed: Option<f64> = text.parse().ok().or_else(|| text.replacen(',', ".", 1).parse().ok());
    parsed.filter(|value| value.is_finite())
}

/// A whole number up to `max`, which may be written as `5.0` or `5e0`.
pub(super) fn whole(text: &str, max: usize) -> Option<usize> {
    number(text)
        .filter(|&value| value.fract() == 0.0 && (0.0..=max as f64).contains(&value))
        .map(|value| value as usize)
}
