//! The `.scen` format of the Moving AI benchmarks.

use super::lines::{Line, MAX_TITLES, Split, decode, lines, number, whole};
use crate::{Cell, Error, MAX_SIDE, Result};

/// A query with its known answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    /// A group of queries of similar length.
    pub bucket: usize,
    /// The name of the map's file.
    pub map: String,
    /// The map's width.
    pub width: usize,
    /// The map's height.
    pub height: usize,
    /// Where the path starts.
    pub start: Cell,
    /// Where it ends.
    pub goal: Cell,
    /// The cost of the cheapest path with eight neighbours, often rounded.
    pub optimal: f64,
}

impl Scenario {
    /// Reads a `.scen` file.
    ///
    /// ```
    /// use motionlab_grid::{Cell, Scenario};
    ///
    /// let all = Scenario::parse_all("version 1\n0\tyard.map\t8\t8\t1\t2\t4\t2\t3\n")?;
    /// assert_eq!((all[0].goal, all[0].optimal), (Cell::new(4, 2), 3.0));
    /// # Ok::<(), motionlab_grid::Error>(())
    /// ```
    pub fn parse_all(input: impl AsRef<[u8]>) -> Result<Vec<Self>> {
        read(&decode(input.as_ref())?)
    }

    /// The same for text that has been decoded already.
    pub fn parse_str(text: &str) -> Result<Vec<Self>> {
        read(text)
    }
}

fn read(text: &str) -> Result<Vec<Scenario>> {
    super::lines::check_shape(text)?;
    // Whatever precedes the rows is a title, the version or column names. A damaged row still has many numbers.
    let is_heading = |line: &Line| {
        line.pieces(Split::Words).count() < 8 || line.pieces(Split::Words).filter_map(number).count() < 5
    };
    let is_version = |line: &Line| {
        line.pieces(Split::Words).next().is_some_and(|word| word.eq_ignore_ascii_case("version"))
    };
    let starts_with_bucket = |line: &Line| line.pieces(Split::Words).next().and_then(number).is_some();
    let headings =
        lines(text).take(MAX_TITLES).take_while(|line| is_heading(line) && !starts_with_bucket(line));
    let rows: Vec<_> = lines(text).skip(headings.clone().count()).map(read_row).collect::<Result<_>>()?;
    if rows.is_empty() && !headings.clone().any(|line| is_version(&line)) {
        return Err(Error::parse(1, 1, "expected a \"version\" line and rows of nine fields"));
    }
    Ok(rows)
}

fn read_row(line: Line) -> Result<Scenario> {
    const FIELDS: &str =
        "nine fields: bucket, map, width, height, start x, start y, goal x, goal y and length";
    let split = line.table_split();
    let count = line.pieces(split).count();
    // Only between spaces can a map's name take up several fields.
    if count < 9 || (count > 9 && split != Split::Fields(' ')) {
        return Err(line.unexpected(line.text, FIELDS));
    }
    let mut fields = line.pieces(split);
    let mut next = || fields.next().unwrap_or(line.end());
    let below = |field: &str, limit: usize| {
        whole(field, limit - 1)
            .ok_or_else(|| line.unexpected(field, &format!("a whole number below {limit}")))
    };
    let bucket = below(next(), 1 << 30)?;
    let mut map = next().to_owned();
    for _ in 9..count {
        map.extend([" ", next()]);
    }
    let (width, height) = (below(next(), MAX_SIDE + 1)?, below(next(), MAX_SIDE + 1)?);
    let mut cell =
        || Ok(Cell::new(below(next(), width.max(1))? as i32, below(next(), height.max(1))? as i32));
    let (start, goal): (Result<_>, Result<_>) = (cell(), cell());
    let (start, goal, length) = (start?, goal?, next());
    let optimal =
        number(length).filter(|&length| length >= 0.0).ok_or_else(|| line.unexpected(length, "a length"))?;
    Ok(Scenario { bucket, map, width, height, start, goal, optimal })
}
