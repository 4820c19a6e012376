//! Shortest ways by brute force, which share no code and no method with the crate.

use motionlab_grid::{Cell, DVec2, Grid};
use std::f64::consts::{FRAC_PI_2, TAU};

/// Points of the exact oracle are whole multiples of one part in this many.
pub const PARTS: i64 = 1 << 20;

fn is_wall(grid: &Grid, x: i64, y: i64) -> bool {
    !grid.is_open(Cell::new(x as i32, y as i32))
}

/// The four cells round a corner, clockwise from the top left.
fn walls_round(grid: &Grid, x: i64, y: i64) -> [bool; 4] {
    [(x - 1, y - 1), (x, y - 1), (x, y), (x - 1, y)].map(|(x, y)| is_wall(grid, x, y))
}

/// Each corner with exactly one wall, and which of the four that is.
pub fn convex_corners(grid: &Grid) -> Vec<(DVec2, usize)> {
    let all = (0..=grid.height() as i64).flat_map(|y| (0..=grid.width() as i64).map(move |x| (x, y)));
    all.filter_map(|(x, y)| {
        let walls = walls_round(grid, x, y);
        let first = walls.iter().position(|&wall| wall)?;
        (!walls[first + 1..].contains(&true)).then_some((DVec2::new(x as f64, y as f64), first))
    })
    .collect()
}

/// Whether the point `numerator / denominator` is on some open cell or its edge.
fn is_free(grid: &Grid, numerator: [i128; 2], denominator: i128) -> bool {
    let [xs, ys] =
        numerator.map(|at| [(at - 1).div_euclid(denominator) as i64, at.div_euclid(denominator) as i64]);
    xs.iter().any(|&x| ys.iter().any(|&y| !is_wall(grid, x, y)))
}

pub fn stands(grid: &Grid, point: DVec2) -> bool {
    is_free(grid, point.to_array().map(|at| (at * PARTS as f64) as i128), PARTS.into())
}

/// Cuts the segment at every grid line, in whole numbers, and looks at each piece and each cut.
pub fn sees(grid: &Grid, from: DVec2, to: DVec2) -> bool {
    let [from, to] = [from, to].map(|end| end.to_array().map(|at| (at * PARTS as f64) as i128));
    let (span, parts) = ([to[0] - from[0], to[1] - from[1]], i128::from(PARTS));
    let whole = 2 * span[0].abs().max(1) * span[1].abs().max(1);
    let mut cuts = vec![0, whole];
    for axis in (0..2).filter(|&axis| span[axis] != 0) {
        let lines = from[axis].min(to[axis]) / parts + 1..(from[axis].max(to[axis]) + parts - 1) / parts;
        cuts.extend(lines.map(|line| (line * parts - from[axis]) * (whole / span[axis])));
    }
    cuts.sort_unstable();
    let at = |time: i128| [0, 1].map(|axis| from[axis] * whole + span[axis] * time);
    let is_pinched = |&cut: &i128| {
        let ([x, y], cell) = (at(cut), parts * whole);
        x % cell == 0 && y % cell == 0 && {
            let walls = walls_round(grid, (x / cell) as i64, (y / cell) as i64);
            walls == [true, false, true, false] || walls == [false, true, false, true]
        }
    };
    cuts.windows(2).all(|piece| is_free(grid, at((piece[0] + piece[1]) / 2), parts * whole))
        && !cuts[1..cuts.len() - 1].iter().any(is_pinched)
}

/// Dijkstra's search from node 0 over every pair of nodes. `edge` is asked only about pairs that could help.
fn distances(places: &[DVec2], edge: impl Fn(usize, usize) -> Option<f64>) -> Vec<f64> {
    let (mut lengths, mut is_done) = (vec![f64::INFINITY; places.len()], vec![false; places.len()]);
    lengths[0] = 0.0;
    let waiting = |lengths: &[f64], is_done: &[bool]| {
        (0..places.len())
            .filter(|&i| !is_done[i] && lengths[i].is_finite())
            .min_by_key(|&i| lengths[i].to_bits())
    };
    while let Some(from) = waiting(&lengths, &is_done) {
        is_done[from] = true;
        for to in (0..places.len()).filter(|&to| !is_done[to]) {
            if lengths[from] + places[from].distance(places[to]) < lengths[to] {
                lengths[to] =
                    lengths[to].min(edge(from, to).map_or(f64::INFINITY, |length| lengths[from] + length));
            }
        }
    }
    lengths
}

/// The shortest length in the visibility graph of the convex corners.
pub fn shortest(grid: &Grid, start: DVec2, goal: DVec2) -> f64 {
    let places: Vec<_> =
        [start, goal].into_iter().chain(convex_corners(grid).into_iter().map(|c| c.0)).collect();
    distances(&places, |a, b| sees(grid, places[a], places[b]).then(|| places[a].distance(places[b])))[1]
}

/// The least distance from a segment to any wall or to the rim, up to `most`. It is negative inside a wall.
pub fn clearance(grid: &Grid, from: DVec2, to: DVec2, most: f64) -> f64 {
    let (low, high, span) = (from.min(to) - most, from.max(to) + most, to - from);
    let mut least = most;
    for y in (low.y.floor() as i64).max(-1)..=(high.y as i64).min(grid.height() as i64) {
        let columns = (low.x.floor() as i64).max(-1)..=(high.x as i64).min(grid.width() as i64);
        for x in columns.filter(|&x| is_wall(grid, x, y)) {
            let corner = DVec2::new(x as f64, y as f64);
            let corners = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|offset| corner + offset);
            // By the separating axis theorem, this is how deep the segment goes into the square.
            let sides = corners
                .map(|corner| span.try_normalize().map_or(f64::NAN, |unit| unit.perp_dot(corner - from)));
            let across =
                sides.into_iter().fold(f64::NAN, f64::max).min(-sides.into_iter().fold(f64::NAN, f64::min));
            let depth = (from.max(to) - corner).min(corner + 1.0 - from.min(to)).min_element().min(across);
            if depth > 0.0 {
                least = least.min(-depth);
            }
            for end in [from, to] {
                least = least.min(end.distance(end.clamp(corner, corner + 1.0)));
            }
            for corner in corners.into_iter().filter(|_| span != DVec2::ZERO) {
                let share = ((corner - from).dot(span) / span.length_squared()).clamp(0.0, 1.0);
                least = least.min(corner.distance(from + span * share));
            }
        }
    }
    least
}

pub fn is_clear(grid: &Grid, from: DVec2, to: DVec2, radius: f64) -> bool {
    let size = DVec2::new(grid.width() as f64, grid.height() as f64);
    [from, to].iter().all(|&end| end == end.clamp(DVec2::ZERO, size))
        && clearance(grid, from, to, radius) > radius - 1e-9
}

/// For each goal, the shortest length in the whole tangent graph: every tangent between two circles that is clear,
/// and every arc between two of their ends that is clear at each hundredth of a radian.
pub fn shortest_round(grid: &Grid, start: DVec2, goals: &[DVec2], radius: f64) -> Vec<f64> {
    let ends = std::iter::once(&start).chain(goals).map(|&end| (end, 0.0, 0));
    let circles: Vec<_> =
        ends.chain(convex_corners(grid).into_iter().map(|(at, wall)| (at, radius, wall))).collect();
    let on = |circle: usize, angle: f64| {
        let (sin, cos) = libm::sincos(angle);
        circles[circle].0 + DVec2::new(cos, sin) * circles[circle].1
    };
    // A node is a circle, an angle from the start of its free quarter, and the other end of its tangent.
    let mut nodes: Vec<_> = (0..=goals.len()).map(|end| (end, 0.0, usize::MAX)).collect();
    let quarter = |circle: usize| circles[circle].2 as f64 * FRAC_PI_2;
    let within = |circle: usize, angle: f64| {
        let angle = (angle - quarter(circle) + 1.0).rem_euclid(TAU) - 1.0;
        (circles[circle].1 == 0.0 || (-1e-3..FRAC_PI_2 + 1e-3).contains(&angle)).then_some((circle, angle))
    };
    for (a, b) in (0..circles.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
        let span = circles[b].0 - circles[a].0;
        for (flip, side) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
            let cosine = (circles[a].1 - flip * circles[b].1) / span.length().max(1e-300);
            let angle = libm::atan2(span.y, span.x) + side * libm::acos(cosine.clamp(-1.0, 1.0));
            let other = if flip > 0.0 { angle } else { angle + TAU / 2.0 };
            let is_new = (flip > 0.0 || circles[a].1 > 0.0) && (side > 0.0 || circles[b].1 > 0.0);
            if let (true, Some(first), Some(second)) =
                (is_new && cosine.abs() < 1.0 + 1e-9, within(a, angle), within(b, other))
                && (a == 0 || b > goals.len())
                && is_clear(grid, on(a, angle), on(b, other), radius)
            {
                nodes.extend([(first.0, first.1, nodes.len() + 1), (second.0, second.1, nodes.len())]);
            }
        }
    }
    let places: Vec<_> =
        nodes.iter().map(|&(circle, angle, _)| on(circle, quarter(circle) + angle)).collect();
    let lengths = distances(&places, |a, b| {
        let ((circle, from, partner), (other, to, _)) = (nodes[a], nodes[b]);
        if partner == b {
            return Some(places[a].distance(places[b]));
        }
        let count = (100.0 * (to - from).abs()).ceil() * circles[circle].1.min(1.0).ceil();
        let mut samples =
            (1..count as usize).map(|i| on(circle, quarter(circle) + from + (to - from) * i as f64 / count));
        (circle == other && samples.all(|at| is_clear(grid, at, at, radius)))
            .then(|| circles[circle].1 * (to - from).abs())
    });
    lengths[1..=goals.len()].to_vec()
}
