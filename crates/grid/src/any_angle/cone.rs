//! Finds the corners that a root sees between two rays, by projecting an interval from row to row as Anya does
//! (Harabor, Grastien, Öz and Aksakalli).
//!
//! **Exactness.** A ray's x is a fixed-point number that drifts by at most 2⁻³² across the largest map. A ray between
//! two corners either meets a third or misses it by at least 2⁻¹⁴. So moving the ray 2⁻³⁰ to one side decides every
//! such case exactly, and the side says whether corners on the ray belong to the cone.
//!
//! **No overlap.** Where a ray grazes a corner, the cone gives that ray up, and the cone that the corner starts takes
//! it over. So no cone has zero width, and corners in a line are found one from another.

use super::bitmap::{BAND, View, WINDOW};
use super::corners::{Bend, Turn};
use crate::trace::{Area, Recorder};
use crate::{DVec2, Result, memory};

const FRACTION_BITS: u32 = 46;
const ONE: f64 = (1u64 << FRACTION_BITS) as f64;
const BIAS: i64 = 1 << (FRACTION_BITS - 30);
/// A ray of this slope leaves any map within one row, so it stands for all flatter ones.
const FLAT: i64 = 1 << (FRACTION_BITS + 15);
/// A flatter cone crosses too many columns in a band to find it empty.
const STEEP: i64 = 4 << FRACTION_BITS;

/// A side of a cone: its x on the current grid line, and what each row adds to that.
#[derive(Clone, Copy, Debug)]
struct Ray {
    x: i64,
    slope: i64,
}

impl Ray {
    /// The ray from `root` through a corner, moved aside by `bias`.
    fn through(root: DVec2, x: i32, y: i32, bias: i64) -> Self {
        Self {
            x: (i64::from(x) << FRACTION_BITS) + bias,
            slope: slope(DVec2::new(x.into(), y.into()) - root),
        }
    }

    /// The column that the ray is in, `rows` further on.
    fn column(self, rows: i32) -> i32 {
        ((self.x + self.slope * i64::from(rows)) >> FRACTION_BITS) as i32
    }
}

fn slope(direction: DVec2) -> i64 {
    ((direction.x / direction.y * ONE) as i64).min(FLAT)
}

/// The rays from a root that have reached grid line `y` of the root's view without meeting a wall.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cone {
    pub y: i32,
    left: Ray,
    right: Ray,
}

/// What a scan reads and writes.
pub(super) struct Scan<'a> {
    pub view: View<'a>,
    /// In the view.
    pub root: DVec2,
    pub found: &'a mut Vec<Bend>,
    /// The parts of the cone that walls have split off, and that are still to be scanned.
    pub split: &'a mut Vec<Cone>,
    pub work: &'a mut usize,
    pub recorder: &'a mut Recorder,
}

impl Cone {
    /// The cone between two directions from `root`, unless it is empty. It includes a side unless that is an axis:
    /// [`View::follow_row`] and [`View::follow_column`] see to those.
    pub fn new(root: DVec2, steep: DVec2, flat: DVec2) -> Option<Self> {
        let x = (root.x * ONE) as i64;
        let left = Ray { x: if steep.x > 0.0 { x - BIAS } else { x + BIAS }, slope: slope(steep) };
        let right = Ray { x: x + BIAS, slope: slope(flat) };
        (left.slope < right.slope).then_some(Self { y: root.y as i32, left, right })
    }

    /// The least length of a way from `root` through the cone's interval to `goal`, if there were no more walls.
    pub fn least_length(&self, root: DVec2, goal: DVec2) -> f64 {
        let y = f64::from(self.y);
        let (before, after) = (y - root.y, (goal.y - y).abs());
        let crossing = root.x + (goal.x - root.x) * before / (before + after);
        let via = DVec2::new(crossing.min(self.right.x as f64 / ONE).max(self.left.x as f64 / ONE), y);
        root.distance(via) + via.distance(goal)
    }

    /// Moves the cone on until it has passed line `until`, and returns whether anything is left of it.
    pub fn scan(&mut self, scan: &mut Scan, until: i32) -> Result<bool> {
        let (view, root) = (scan.view, scan.root);
        let Self { mut y, mut left, mut right } = *self;
        while y <= until {
            *scan.work += 1;
            let (row, first, reach) = (view.row(y), left.column(0), right.column(1));
            let wall = row.next_wall(first, reach);
            if scan.recorder.is_on() && wall > first {
                Self { y, left, right }.record(scan, 1, wall.min(reach + 1))?;
            }
            if wall > reach {
                (y, left.x, right.x) = (y + 1, left.x + left.slope, right.x + right.slope);
                while right.slope < STEEP && y <= until {
                    let reach = right.column(BAND);
                    if view.band(y).next_wall(left.column(0), reach) <= reach {
                        break;
                    }
                    *scan.work += 1;
                    if scan.recorder.is_on() {
                        Self { y, left, right }.record(scan, BAND, reach + 1)?;
                    }
                    y += BAND;
                    left.x += left.slope * i64::from(BAND);
                    right.x += right.slope * i64::from(BAND);
                }
                continue;
            }
            let last = right.column(0);
            if wall == first {
                // A wall lies across the left of the interval. What passes it grazes its right-hand corner.
                let open = row.next_open(first, last);
                if open > last {
                    return Ok(false);
                }
                memory::push(scan.found, Bend::new(&view, open, y, Turn::Steeper))?;
                left = Ray::through(root, open, y, BIAS);
            } else {
                if wall < last && row.next_open(wall, last) <= last {
                    let behind = Ray { x: i64::from(wall) << FRACTION_BITS, ..left };
                    memory::push(scan.split, Self { y, left: behind, right })?;
                }
                // The side of a wall cuts off the right of the cone. What passes it grazes its lower corner.
                (y, left.x) = (y + 1, left.x + left.slope);
                if left.column(0) >= wall {
                    return Ok(false);
                }
                let below = view.row(y).walls(wall - 1) & 0b11;
                if below == 0 {
                    memory::push(scan.found, Bend::new(&view, wall, y, Turn::Flatter))?;
                }
                // Where the wall goes on, it bounds the next row too. No corner takes the ray over there, so the
                // ray must be sure to meet the wall again, however steep it is.
                right = if below & 0b10 == 0 {
                    Ray::through(root, wall, y, -BIAS)
                } else {
                    Ray { x: (i64::from(wall) << FRACTION_BITS) - BIAS, slope: FLAT }
                };
            }
            if left.slope >= right.slope {
                return Ok(false);
            }
        }
        *self = Self { y, left, right };
        Ok(true)
    }

    /// Records the part of the next `rows` rows that the cone covers to the left of column `wall`.
    #[cold]
    fn record(self, scan: &mut Scan, rows: i32, wall: i32) -> Result<()> {
        let (top, wall) = (f64::from(self.y), f64::from(wall));
        let x_at = |ray: Ray, y: f64| ((ray.x as f64 + ray.slope as f64 * (y - top)) / ONE).min(wall);
        let meets_wall = |ray: Ray| top + ((wall * ONE - ray.x as f64) / ray.slope as f64).min(rows.into());
        let heights =
            [top, meets_wall(self.right), meets_wall(self.left)].map(|y| y.max(top).max(scan.root.y));
        for pair in heights.windows(2).filter(|pair| pair[1] - pair[0] > 1e-3) {
            let edge =
                |y: f64| [self.left, self.right].map(|ray| scan.view.mirror(DVec2::new(x_at(ray, y), y)));
            scan.recorder.area(Area::between(edge(pair[0]), edge(pair[1])))?;
        }
        Ok(())
    }
}

impl View<'_> {
    /// Goes down the grid line from a corner, to the first place where a wall beside the line ends.
    pub fn follow_column(&self, x: i32, mut y: i32, work: &mut usize) -> Option<Bend> {
        let sides = |y| self.row(y).walls(x - 1) & 0b11;
        let mut before = 0;
        loop {
            *work += 1;
            while before == 0 && self.band(y).walls(x - 1) & 0b11 == 0 {
                (y, *work) = (y + BAND, *work + 1);
            }
            let here = sides(y);
            if before | here == 0b11 {
                return None;
            }
            if before != 0 && here == 0 {
                let quadrant = if before == 0b01 { self.quadrant.across_x() } else { self.quadrant };
                return Some(Bend { quadrant, ..Bend::new(self, x, y, Turn::Flatter) });
            }
            (y, before) = (y + 1, here);
        }
    }

    /// Goes right along the grid line from a corner, to the first place where a wall beside the line ends.
    pub fn follow_row(&self, mut x: i32, y: i32, work: &mut usize) -> Option<Bend> {
        loop {
            *work += 1;
            let (above, below) = (self.row(y - 1).walls(x), self.row(y).walls(x));
            let shut = (above | above << 1) & (below | below << 1);
            let (above_ends, below_ends) = (above << 1 & !above, below << 1 & !below);
            let stop = (shut | above_ends | below_ends).trailing_zeros() as i32;
            if stop <= WINDOW {
                let quadrant =
                    if above_ends >> stop & 1 != 0 { self.quadrant.across_y() } else { self.quadrant };
                let bend = Bend { quadrant, ..Bend::new(self, x + stop, y, Turn::Steeper) };
                return (shut >> stop & 1 == 0).then_some(bend);
            }
            x += WINDOW;
        }
    }

    /// Whether a path that turns at a corner ends within the next row, without another corner to go round.
    /// Most corners of a slanting wall hide only such a notch, and a search need not queue them.
    pub fn hides_a_notch(&self, corner: DVec2, heading: DVec2, turn: Turn) -> bool {
        let (x, y) = (corner.x as i32, corner.y as i32);
        let end = self.row(y).next_wall(x, self.width);
        let ray = Ray { x: i64::from(x) << FRACTION_BITS, slope: slope(heading) };
        let (first, last) = match turn {
            Turn::Steeper => (x, Ray { x: ray.x + 2 * BIAS, ..ray }.column(1).min(end - 1)),
            Turn::Flatter if self.row(y - 1).next_open(x, end) < end => return false,
            Turn::Flatter => (Ray { x: ray.x - 2 * BIAS, ..ray }.column(1), end - 1),
        };
        first > last || self.row(y + 1).next_open(first, last) > last
    }

    /// Whether some wall lies across from the notch behind a corner. A body that is up to a cell wide could turn
    /// round that wall and leave the notch again.
    pub fn faces_a_wall(&self, corner: DVec2, turn: Turn) -> bool {
        let (x, y) = (corner.x as i32, corner.y as i32);
        let last = self.row(y).next_wall(x, self.width) - 1;
        match turn {
            Turn::Steeper => self.row(y - 1).next_wall(x, last) <= last,
            Turn::Flatter => self.row(y + 1).next_wall((x - 2).max(0), last) <= last,
        }
    }
}
