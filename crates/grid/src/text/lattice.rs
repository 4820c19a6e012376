//! Mazes that are drawn as lines between posts, such as `+--+--+` or `o---o---o`.
//!
//! A maze of w × h rooms becomes a grid of 2w + 1 by 2h + 1 cells: one for each room, wall and post, however wide
//! they are drawn.

use super::TextMap;
use super::drawing::{Drawing, Tile};
use super::lines::{Line, MAX_TITLES, is_filler, is_padding, lines};
use crate::Result;

const POSTS: [char; 3] = ['+', 'o', 'O'];

/// What the top line of such a maze shows.
pub(super) struct Lattice {
    /// The number of that line.
    top: usize,
    /// The characters before its first post.
    indent: usize,
    /// The characters from one post to the next.
    stride: usize,
    rooms: usize,
}

pub(super) fn find(text: &str) -> Option<Lattice> {
    let (line, lattice) =
        lines(text).take(MAX_TITLES).find_map(|line| Some((line, Lattice::with_top(line)?)))?;
    // A box of such lines round a title is not a maze, and a maze's last line has posts.
    let last = lines(text).last().filter(|last| last.number > line.number)?;
    let has_walls = lines(text).any(|line| line.text.contains('|'));
    (last.text.contains(POSTS) || has_walls && last.text.contains('|')).then_some(lattice)
}

/// The columns in which a line has an upright wall.
fn bars(line: Line<'_>) -> impl Iterator<Item = usize> {
    line.text.chars().enumerate().filter(|&(_, symbol)| symbol == '|').map(|(column, _)| column)
}

impl Lattice {
    fn with_top(line: Line) -> Option<Self> {
        let text = line.text.trim_end_matches(is_filler);
        let drawn = text.trim_start_matches(is_padding);
        let is_drawn = |c: char| POSTS.contains(&c) || c == '-' || c == ' ' || Tile::of_mark(c).is_some();
        if !(drawn.starts_with(POSTS)
            && drawn.ends_with(POSTS)
            && drawn.contains('-')
            && drawn.chars().all(is_drawn))
        {
            return None;
        }
        let stride = 1 + drawn[1..].find(POSTS)?;
        let indent = text.chars().count() - drawn.len();
        (stride > 1).then(|| Self {
            top: line.number,
            indent,
            stride,
            rooms: (drawn.len() - 1).div_ceil(stride),
        })
    }

    pub fn read(&self, text: &str) -> Result<TextMap> {
        let is_drawn = |line: &Line| {
            line.text.trim_start_matches(is_padding).starts_with(['+', '|']) || line.text.contains("o--")
        };
        if let Some(line) = lines(text).take_while(|line| line.number < self.top).find(is_drawn) {
            return Err(line.error(
                line.text,
                "a maze begins with evenly spaced posts and the walls between them, and nothing else",
            ));
        }
        // Rows of posts and rows of rooms alternate. Rooms may take several lines, or a blank one.
        let rows = lines(text).skip_while(|line| line.number < self.top).scan(
            None,
            |last: &mut Option<usize>, line| {
                // A post in a straight wall is often drawn as `|`. Between such walls, an `o` is more likely a thing.
                let begins_with_wall = line.text.trim_start_matches(is_padding).starts_with('|');
                let has_posts =
                    line.text.contains(['+', '-']) || !begins_with_wall && line.text.contains(POSTS);
                let y = last.map_or(0, |y| if has_posts { y + 2 - y % 2 } else { y | 1 });
                *last = Some(y);
                Some((y, line))
            },
        );
        let (bottom, last) = rows.clone().last().unwrap_or((0, Line { number: self.top, text }));
        if bottom % 2 == 1 {
            return Err(last.error(last.end(), "the maze ends without its last row of posts"));
        }
        if self.rooms == 1 && self.stride > 4 {
            return Err(last.error(
                last.text,
                "this is a box, with no posts between its corners; draw its walls with #",
            ));
        }
        let differ =
            |((above, a), (y, b)): &((usize, Line), (usize, Line))| above == y && !bars(*a).eq(bars(*b));
        if let Some((_, (_, line))) = rows.clone().zip(rows.clone().skip(1)).find(differ) {
            return Err(line.error(
                line.text,
                "these walls differ from those above, with no posts between; draw a + in every other line",
            ));
        }
        let mut drawing = Drawing::new(2 * self.rooms + 1, bottom + 1)?;
        for (y, line) in rows {
            for (column, (at, symbol)) in line.text.trim_end_matches(is_filler).char_indices().enumerate() {
                if is_padding(symbol) && symbol != '\t' || column < self.indent && is_padding(symbol) {
                    continue;
                }
                let part = &line.text[at..at + symbol.len_utf8()];
                let Some(offset) =
                    column.checked_sub(self.indent).filter(|&offset| offset <= self.rooms * self.stride)
                else {
                    return Err(line.error(
                        part,
                        format_args!("this is outside the maze that line {} begins", self.top),
                    ));
                };
                let is_on_post = offset % self.stride == 0;
                let tile = match symbol {
                    '|' | '+' | 'o' | 'O' if !is_on_post => {
                        return Err(line.error(
                            part,
                            format_args!("this is out of line with the posts of line {}", self.top),
                        ));
                    }
                    '|' | '+' | 'o' | 'O' | '-' => Tile::Wall,
                    '.' => Tile::Floor,
                    _ => Tile::of_mark(symbol)
                        .ok_or_else(|| line.unexpected(part, "a post, - or |, a space, or S, E or G"))?,
                };
                drawing.put(2 * (offset / self.stride) + usize::from(!is_on_post), y, tile);
            }
        }
        drawing.finish()
    }
}
