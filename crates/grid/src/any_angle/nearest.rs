//! Lists the places where a body may come nearest to a point that it cannot reach, nearest first.
//!
//! There the body touches a wall. Its centre is then on a line that is parallel to a wall or on a circle round a
//! corner: either at the foot of the perpendicular from the point, or where two such curves cross. A best-first walk
//! down a quadtree finds the cells in which it can touch, and tries those places in each.

use super::bitmap::{Bitmap, Quadrant};
use super::corners::Turn;
use super::flood::Flood;
use super::strip::corners_on_line;
use crate::{DVec2, Result, memory};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::FRAC_1_SQRT_2;

/// Rounding may put a place this far outside the cell that it belongs to.
const FRINGE: f64 = 1e-9;

/// A square of the quadtree, or a place. Floats are held as their bits, which sort as positive floats do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Item {
    Square { x: i32, y: i32, side: i32 },
    Place { from_start: u64, at: [u64; 2] },
}

/// What a step of the walk has come to.
pub(super) enum Candidate {
    NotYet,
    At(DVec2),
    NoMore,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Candidates {
    target: DVec2,
    /// Of places that are equally near to the target, the one nearest to this comes first.
    start: DVec2,
    radius: f64,
    /// By the squared distance from the target.
    open: BinaryHeap<Reverse<(u64, Item)>>,
}

impl Candidates {
    pub fn begin(&mut self, walls: &Bitmap, target: DVec2, start: DVec2, radius: f64) -> Result<()> {
        (self.target, self.start, self.radius) = (target, start, radius);
        self.open.clear();
        self.add_square(0, 0, (walls.width.max(walls.height) as u32).next_power_of_two() as i32)
    }

    /// Does a bounded piece of work. With `within`, only places in the cells that it has reached are listed.
    pub fn step(&mut self, walls: &Bitmap, within: Option<&Flood>, work: &mut usize) -> Result<Candidate> {
        *work += 4;
        match self.open.pop().map(|Reverse((_, item))| item) {
            None => return Ok(Candidate::NoMore),
            Some(Item::Place { at, .. }) => {
                let place = DVec2::from(at.map(f64::from_bits));
                if walls.fits(place, self.radius, work) {
                    return Ok(Candidate::At(place));
                }
            }
            Some(Item::Square { x, y, side }) if !self.may_touch(walls, within, [x, y, side], work) => {}
            Some(Item::Square { x, y, side: 1 }) => self.add_places(walls, x, y, work)?,
            Some(Item::Square { x, y, side }) => {
                let half = side / 2;
                for (x, y) in [(x, y), (x + half, y), (x, y + half), (x + half, y + half)] {
                    if x < walls.width && y < walls.height {
                        self.add_square(x, y, half)?;
                    }
                }
            }
        }
        Ok(Candidate::NotYet)
    }

    /// Whether a place that has yet to be listed may be within `reach` of the point.
    pub fn may_have_within(&self, reach: f64) -> bool {
        self.open.peek().is_some_and(|&Reverse((squared, _))| f64::from_bits(squared) <= reach * reach)
    }

    fn add_square(&mut self, x: i32, y: i32, side: i32) -> Result<()> {
        let corner = DVec2::new(x.into(), y.into());
        let gap = self.target.distance_squared(self.target.clamp(corner, corner + f64::from(side)));
        memory::enqueue(&mut self.open, Reverse((gap.to_bits(), Item::Square { x, y, side })))
    }

    /// False if the body is sure to fit nowhere in a square, or to touch no wall from anywhere in it.
    fn may_touch(
        &self,
        walls: &Bitmap,
        within: Option<&Flood>,
        [x, y, side]: [i32; 3],
        work: &mut usize,
    ) -> bool {
        let last = (x + side).min(walls.width) - 1;
        let has_room = (y..(y + side).min(walls.height)).any(|y| {
            *work += 1 + side as usize / 256;
            within.map_or(walls.plain().row(y), |flood| flood.row(y)).next_open(x, last) <= last
        });
        let centre = DVec2::new(x.into(), y.into()) + f64::from(side) / 2.0;
        let reach = f64::from(side) * FRAC_1_SQRT_2 + 1e-6;
        has_room
            && (self.radius < reach + 1e-6 || walls.fits(centre, self.radius - reach, work))
            && !walls.fits(centre, self.radius + reach, work)
    }

    fn add_places(&mut self, walls: &Bitmap, x: i32, y: i32, work: &mut usize) -> Result<()> {
        let (target, radius, low) = (self.target, self.radius, DVec2::new(x.into(), y.into()));
        let circles = self.corners_near(walls, low, work)?;
        *work += 8 + circles.len() * (4 + circles.len());
        let mut add = |place: DVec2| {
            let inside = place.clamp(low, low + 1.0);
            // A pair of curves that do not cross gives NaN, which fails this test.
            if !inside.abs_diff_eq(place, FRINGE) {
                return Ok(());
            }
            let from_start = inside.distance_squared(self.start).to_bits();
            let item = Item::Place { from_start, at: inside.to_array().map(f64::to_bits) };
            memory::enqueue(&mut self.open, Reverse((inside.distance_squared(target).to_bits(), item)))
        };
        // Half the chord that a line cuts from a circle. A line that misses by a rounding error touches.
        let half_chord = |offset: f64| {
            let squared = radius * radius - offset * offset;
            if squared < 0.0 && offset.abs() < radius + FRINGE { 0.0 } else { squared.sqrt() }
        };
        let lines = [low + radius.fract(), low + 1.0 - radius.fract()];
        for line in lines {
            add(line.with_x(target.x))?;
            add(line.with_y(target.y))?;
            lines.iter().try_for_each(|other| add(line.with_y(other.y)))?;
        }
        for (i, &centre) in circles.iter().enumerate() {
            add(centre + (target - centre).normalize_or_zero() * radius)?;
            for sign in [-1.0, 1.0] {
                for line in lines {
                    add(line.with_x(centre.x + sign * half_chord(line.y - centre.y)))?;
                    add(line.with_y(centre.y + sign * half_chord(line.x - centre.x)))?;
                }
                for &other in &circles[..i] {
                    let across =
                        (other - centre).normalize().perp() * half_chord(other.distance(centre) / 2.0);
                    add(centre.midpoint(other) + sign * across)?;
                }
            }
        }
        Ok(())
    }

    /// The convex corners whose circles cross the cell with its top-left corner at `low`.
    fn corners_near(&self, walls: &Bitmap, low: DVec2, work: &mut usize) -> Result<Vec<DVec2>> {
        let mut corners = Vec::new();
        let reach = self.radius.ceil() as i32;
        for quadrant in [Quadrant::default(), Quadrant::default().across_x()] {
            let view = walls.view(quadrant);
            let centre = view.mirror(low + 0.5);
            let span =
                |at: f64, size: i32| ((at as i32 + 1 - reach).max(1), (at as i32 + reach).min(size - 1));
            let ((first, last), (top, bottom)) = (span(centre.x, view.width), span(centre.y, view.height));
            for (y, turn) in (top..=bottom).flat_map(|y| [(y, Turn::Steeper), (y, Turn::Flatter)]) {
                *work += 1;
                for x in corners_on_line(&view, y, first, last, turn) {
                    let corner = DVec2::new(x.into(), y.into());
                    if (corner.distance(centre) - self.radius).abs() <= FRAC_1_SQRT_2 + FRINGE {
                        memory::push(&mut corners, view.mirror(corner))?;
                    }
                }
            }
        }
        Ok(corners)
    }
}
