//! Tells the formats apart.

use super::lines::{Line, MAX_TITLES, check_shape, line_of, lines};
use super::table::{COSTS_TITLE, Meaning};
use super::{brackets, foreign, lattice, moving_ai, rows};
use crate::{Cell, Error, Grid, Result, WALL};

/// The most different numbers that [`TextMap::count_numbers`] lists.
const MAX_DIFFERENT: usize = 4096;

/// What the numbers of a table mean. Other formats say for themselves what is a wall.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Numbers {
    /// They are costs, but a table that looks like something else is refused.
    #[default]
    Unstated,
    /// They are costs, whatever they look like.
    Costs,
    /// These are walls. All other cells cost 1.
    Walls(Vec<f64>),
    /// These cost 1. All other cells are walls.
    Open(Vec<f64>),
}

/// A map that was read from text, with the ends that it marks.
///
/// ```
/// use motionlab_grid::{Cell, Numbers, TextMap};
///
/// let table = TextMap::read("[[0, 1], [0, 0]]", &Numbers::Walls(vec![1.0]))?;
/// assert_eq!(table.grid.costs(), [1, 255, 1, 1]);
/// let maze = TextMap::read("#####\n#S E#\n#####", &Numbers::Unstated)?;
/// assert_eq!((maze.start, maze.goals), (Some(Cell::new(1, 1)), vec![Cell::new(3, 1)]));
/// # Ok::<(), motionlab_grid::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextMap {
    /// The first row is y = 0.
    pub grid: Grid,
    /// The first `S` of a maze.
    pub start: Option<Cell>,
    /// Each `E` and `G` of a maze, row by row.
    pub goals: Vec<Cell>,
    /// The numbers of [`Numbers::Walls`] or [`Numbers::Open`] that are in no cell of a table, from the lowest. They may be
    /// a mistake, or be meant for other maps.
    pub unused: Vec<f64>,
    /// Why a table may not be the map that was meant, and what to do if so. [`Numbers::Costs`] leaves no doubt.
    pub doubt: Option<&'static str>,
}

impl TextMap {
    /// Reads a Moving AI map, a maze or a table, told apart by content.
    pub fn read(text: &str, numbers: &Numbers) -> Result<Self> {
        let is_title = |line: Line| line.text.trim().eq_ignore_ascii_case(COSTS_TITLE);
        let is_unstated = *numbers == Numbers::Unstated;
        let numbers =
            if is_unstated && lines(text).take(MAX_TITLES).any(is_title) { &Numbers::Costs } else { numbers };
        let (mut listed, cost_if_listed, cost_otherwise) = match numbers {
            Numbers::Walls(walls) => (walls.clone(), WALL, 1),
            Numbers::Open(open) => (open.clone(), 1, WALL),
            Numbers::Unstated | Numbers::Costs => {
                let cost = &mut |number: f64| Some(number as u8).filter(|&cost| f64::from(cost) == number);
                return read(text, Meaning { numbers, cost });
            }
        };
        listed.retain(|number| !number.is_nan());
        listed.sort_unstable_by(f64::total_cmp);
        listed.dedup();
        let (mut is_used, mut is_table) = (vec![false; listed.len()], false);
        let cost = &mut |number: f64| {
            let at = listed.partition_point(|&other| other < number);
            is_table = true;
            if listed.get(at) != Some(&number) {
                return Some(cost_otherwise);
            }
            is_used[at] = true;
            Some(cost_if_listed)
        };
        let map = read(text, Meaning { numbers, cost })?;
        let unused = listed.iter().zip(is_used).filter(|&(_, is_used)| is_table && !is_used);
        Ok(Self { unused: unused.map(|(&number, _)| number).collect(), ..map })
    }

    /// Each number of a table, from the lowest, with how many cells hold it. Other formats have none.
    pub fn count_numbers(text: &str) -> Result<Vec<(f64, usize)>> {
        let mut counts: Vec<(f64, usize)> = Vec::new();
        let cost = &mut |number: f64| {
            let at = counts.partition_point(|&(other, _)| other < number);
            if counts.get(at).is_some_and(|&(other, _)| other == number) {
                counts[at].1 += 1;
            } else if counts.len() <= MAX_DIFFERENT {
                counts.insert(at, (number, 1));
            }
            Some(1)
        };
        read(text, Meaning { numbers: &Numbers::Walls(Vec::new()), cost })?;
        if counts.len() > MAX_DIFFERENT {
            return Err(Error::limit(
                "input",
                format_args!("has more than {MAX_DIFFERENT} different numbers"),
            ));
        }
        Ok(counts)
    }
}

impl From<Grid> for TextMap {
    fn from(grid: Grid) -> Self {
        Self { grid, start: None, goals: Vec::new(), unused: Vec::new(), doubt: None }
    }
}

/// Whether an array, as in `Goals: [[1, 2]]`, is part of a title above a map of another format.
fn is_in_title(text: &str, array: &str) -> bool {
    let title = line_of(text, array);
    let below = lines(text).skip_while(|line| line.number <= title.number).take(2);
    let is_closed = title.text.matches(['[', '{']).count() == title.text.matches([']', '}']).count();
    let label = &text[title.text.as_ptr().addr() - text.as_ptr().addr()..text.len() - array.len()];
    let is_labelled = label.contains(char::is_alphabetic) && !label.contains('=');
    is_labelled && is_closed && below.filter(|&line| rows::is_flawless(line)).count() == 2
}

fn read(text: &str, meaning: Meaning) -> Result<TextMap> {
    foreign::refuse(text)?;
    // An array is often saved as one line, of any length.
    if let Some(array) = brackets::find(text).filter(|array| !is_in_title(text, array)) {
        return brackets::read(text, array, meaning);
    }
    check_shape(text)?;
    if moving_ai::has_header(text) {
        Ok(moving_ai::read(text)?.into())
    } else if let Some(lattice) = lattice::find(text) {
        lattice.read(text)
    } else {
        rows::read(text, meaning)
    }
}
