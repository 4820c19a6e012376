//! The geometry of a round body's way: tangents between the circles round corners, and arcs along them.
//!
//! A heading in a quadrant is measured by its angle from the x axis, from 0 to π/2. The same angle names the point
//! at which a tangent with that heading touches a corner's circle, whichever way the body goes round.

use super::bitmap::{Bitmap, Quadrant};
use super::corners::Bend;
use super::sight::SLACK;
use crate::{DVec2, Result, memory};
use std::f64::consts::FRAC_PI_2;

/// An arc becomes one bend for each 15°, which makes it 0.58% longer.
const BEND_ANGLE: f64 = FRAC_PI_2 / 6.0;
/// Separate walls are at least a cell apart, so nothing blocks the arcs of a body with at most this radius, and it
/// gets wherever a point does.
pub(super) const SLIM: f64 = 0.5;

/// The centre of a circle, and the radius of the body, signed by the sense in which it goes round. For an end of the
/// way that is 0.
pub(super) type Circle = (DVec2, f64);

/// A straight leg from one circle to another.
#[derive(Clone, Copy)]
pub(super) struct Tangent {
    pub from: DVec2,
    pub to: DVec2,
    pub heading: DVec2,
    pub length: f64,
}

impl Tangent {
    /// There is none between overlapping circles that are passed on opposite sides.
    pub fn between((from, from_radius): Circle, (to, to_radius): Circle) -> Option<Self> {
        let (span, shift) = (to - from, to_radius - from_radius);
        let least = shift.abs() - 2.0 * SLACK;
        if span.length_squared() < least * least {
            return None;
        }
        let squared = span.length_squared() - shift * shift;
        let length = if squared > 0.0 { squared.sqrt() } else { 0.0 };
        let heading = (length * span - shift * span.perp()).try_normalize()?;
        let normal = heading.perp();
        Some(Self { from: from - from_radius * normal, to: to - to_radius * normal, heading, length })
    }

    /// The heading in the view of `quadrant`, if it is in that quadrant. One that is all but on an axis is put on it.
    pub fn heading_in(&self, quadrant: Quadrant, angle_slack: f64) -> Option<DVec2> {
        let heading = self.heading * quadrant.signs();
        (heading.x >= -angle_slack && heading.y >= -angle_slack)
            .then(|| heading.map(|part| if part < 1e-12 { 0.0 } else { part }))
    }
}

/// How far a heading may be off. A body that has sunk [`SLACK`] into a circle seems to be turned by about this much.
pub(super) fn angle_slack(radius: f64) -> f64 {
    2.0 * (SLACK / radius).sqrt()
}

/// The angle of a heading in a view.
pub(super) fn angle_of(heading: DVec2) -> f64 {
    libm::atan2(heading.y, heading.x)
}

/// Where a node's way meets its corner's circle.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Arrival {
    /// In the view of the node's quadrant.
    pub heading: DVec2,
    pub angle: f64,
    /// The angles of the nearest places, each way round the circle, that the body cannot pass.
    pub arc: [f32; 2],
    /// The node that reached the same corner before this one.
    pub earlier: u32,
}

impl Arrival {
    /// Whether the body can slide round the circle to `angle`, given that it fits there.
    pub fn reaches(&self, angle: f64) -> bool {
        (self.arc[0]..=self.arc[1]).contains(&(angle as f32))
    }
}

/// The angles that bound the free arc round `bend` on which a body stands, given its heading in the bend's view.
///
/// The body is stopped exactly where it would pass between the corner and a wall that is less than a diameter away.
pub(super) fn free_arc(
    walls: &Bitmap,
    bend: Bend,
    heading: DVec2,
    radius: f64,
    work: &mut usize,
) -> [f32; 2] {
    if radius <= SLIM {
        return [0.0, FRAC_PI_2 as f32];
    }
    let view = walls.view(bend.outward());
    let corner = view.mirror(bend.point());
    let (x, y, diameter) = (corner.x as i32, corner.y as i32, 2.0 * (radius - SLACK));
    // The body is beside a wall at (column, row) from the corner when its heading is (row, column).
    let (mut flat, mut steep) = (DVec2::X, DVec2::Y);
    for row in 0..(diameter.ceil() as i32).min(view.height + 1 - y) {
        let reach = (diameter * diameter - f64::from(row * row)).sqrt().ceil() as i32 - 1;
        let (cells, last) = (view.row(y + row), (x + reach).min(view.width));
        let mut open = x;
        while open <= last {
            *work += 1;
            let wall = cells.next_wall(open, last);
            if wall > last {
                break;
            }
            let pinch = |column: i32| DVec2::new(row.into(), (column - x).into());
            if heading.perp_dot(pinch(wall)) >= 0.0 {
                steep = if steep.perp_dot(pinch(wall)) < 0.0 { pinch(wall) } else { steep };
                break;
            }
            open = cells.next_open(wall, last).min(last + 1);
            flat = if flat.perp_dot(pinch(open - 1)) > 0.0 { pinch(open - 1) } else { flat };
        }
    }
    [flat, steep].map(|limit| angle_of(limit) as f32)
}

/// Adds the bends of a polygon that lies outside the arc round `bend` between two angles, and touches it at both.
///
/// A piece whose bend would stick out too near to another wall is halved until it fits.
pub(super) fn add_bends(
    walls: &Bitmap,
    bend: Bend,
    [from, to]: [f64; 2],
    radius: f64,
    points: &mut Vec<DVec2>,
    work: &mut usize,
) -> Result<()> {
    let at = |angle: f64, distance: f64| {
        bend.point() + bend.outward().signs() * DVec2::from(libm::sincos(angle)) * distance
    };
    let count = ((to - from).abs() / BEND_ANGLE - 1e-6).ceil().max(1.0);
    let (mut angle, step) = (from, (to - from) / count);
    let mut pieces = vec![step; count as usize];
    while let Some(piece) = pieces.pop() {
        let distance = radius / libm::cos(piece / 2.0);
        let point = at(angle + piece / 2.0, distance);
        *work += 4;
        let is_safe = radius + distance <= 1.0 || distance - radius < SLACK;
        if is_safe
            || [angle, angle + piece].iter().all(|&end| walls.sweeps(point, at(end, radius), radius, work))
        {
            memory::push(points, point)?;
            angle += piece;
        } else {
            pieces.extend([piece / 2.0; 2]);
        }
    }
    Ok(())
}
