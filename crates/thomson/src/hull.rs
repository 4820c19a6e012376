//! Which points on a sphere are neighbours.
//!
//! Stereographic projection from a point turns the circles through it into straight lines. The faces that meet
//! at the point become the sides of a convex polygon, and its neighbours become the corners. Each point is
//! treated on its own, so there is no mesh for rounding to make inconsistent.

use crate::field::Field;
use crate::{MAX_CHARGES, spacing};
use glam::{DVec2, DVec3};
use motionlab_base::{Result, check};

/// Directions closer than this count as one.
const DUPLICATE: f64 = 1e-6;
/// Two faces are one when their circumcircles cross at an angle whose tangent is below this: about 1°.
/// Unlike the angle between the faces, it does not shrink as points are added.
const FLAT: f64 = 0.02;
/// A bend with a smaller sine than this may be rounding.
const STRAIGHT: f64 = 1e-8;
/// How far to look for neighbours at first, in spacings.
const FIRST_RANGE: f64 = 1.8;

/// A point's projection, and its index.
type Image = (DVec2, u32);

/// The edges `[i, j]`, with `i < j`, of the convex hull of the points' directions from the origin.
///
/// Diagonals of faces that are flat, or very nearly so, are left out. Zero vectors have no edges, nor has a
/// point within 10⁻⁶ of the direction of an earlier one. Directions in one plane give the sides of their polygon.
/// Points that are not finite are refused, as are more than [`MAX_CHARGES`].
///
/// ```
/// use motionlab_thomson::{hull_edges, platonic};
///
/// let cube = platonic(8).unwrap();
/// assert_eq!(hull_edges(&cube)?.len(), 12);
/// # Ok::<(), motionlab_base::Error>(())
/// ```
pub fn hull_edges(points: &[DVec3]) -> Result<Vec<[u32; 2]>> {
    let mut directions = Directions::new(points)?;
    let (mut images, mut corners, mut edges) = (vec![], vec![], vec![]);
    for index in 0..directions.exact.len() {
        let (pole, i) = directions.exact[index];
        let mut range = FIRST_RANGE * spacing(directions.exact.len());
        loop {
            directions.project(pole, range, &mut images);
            convex_polygon(&mut images, &mut corners);
            // Points out of range project to within 1 / range of the origin.
            if range > 2.0 || contains_disc(&corners, 1.0 / range) {
                break;
            }
            range *= 2.0;
        }
        for (k, &(corner, j)) in corners.iter().enumerate() {
            let before = corner - corners[(k + corners.len() - 1) % corners.len()].0;
            let after = corners[(k + 1) % corners.len()].0 - corner;
            if i < j && before.perp_dot(after).abs() >= FLAT * before.dot(after) {
                edges.push([i, j]);
            }
        }
    }
    Ok(edges)
}

/// The distinct directions of some points.
struct Directions {
    /// Each with the index of its point.
    exact: Vec<(DVec3, u32)>,
    /// The same directions, for scanning four at a time.
    rounded: Field,
    near: Vec<usize>,
}

impl Directions {
    fn new(points: &[DVec3]) -> Result<Self> {
        check::count("points.length", points.len(), 0, MAX_CHARGES)?;
        let mut directions = Self { exact: vec![], rounded: Field::zero(points.len()), near: vec![] };
        for (i, &point) in points.iter().enumerate() {
            check::vector3(format_args!("points[{i}]"), point, f64::MAX)?;
            // Scaling first keeps the squared length from overflowing or vanishing.
            if let Some(new) = (point / point.abs().max_element()).try_normalize()
                && directions.near(new, DUPLICATE).all(|(old, _)| old.distance(new) > DUPLICATE)
            {
                directions.rounded.set(directions.exact.len(), new);
                directions.exact.push((new, i as u32));
            }
        }
        Ok(directions)
    }

    fn near(&mut self, center: DVec3, range: f64) -> impl Iterator<Item = (DVec3, u32)> {
        self.rounded.find_near(center, range, &mut self.near);
        self.near.iter().filter_map(|&index| self.exact.get(index).copied())
    }

    /// Projects from `pole` the other directions within `range` of it.
    fn project(&mut self, pole: DVec3, range: f64, images: &mut Vec<Image>) {
        let (u, v) = pole.any_orthonormal_pair();
        images.clear();
        for (direction, index) in self.near(pole, range).filter(|&(direction, _)| direction != pole) {
            let offset = direction - pole;
            images.push((DVec2::new(offset.dot(u), offset.dot(v)) / offset.length_squared(), index));
        }
    }
}

/// Whether an anticlockwise polygon contains the disc of this radius about the origin.
fn contains_disc(corners: &[Image], radius: f64) -> bool {
    let Some(&(mut from, _)) = corners.last() else { return false };
    corners.iter().all(|&(to, _)| {
        let clears = from.perp_dot(to) > radius * from.distance(to);
        from = to;
        clears
    })
}

/// Writes the corners of the images' convex hull anticlockwise, by Quickhull.
fn convex_polygon(images: &mut [Image], corners: &mut Vec<Image>) {
    corners.clear();
    // The furthest point from anywhere is a corner, even when all lie on one line.
    let Some(first) = highest(images, |image| image.length_squared()) else { return };
    corners.push(first);
    let second = highest(images, |image| image.distance_squared(first.0));
    if let Some(second) = second.filter(|second| second.1 != first.1) {
        add_corners_between(first.0, second.0, images, corners);
        corners.push(second);
        add_corners_between(second.0, first.0, images, corners);
    }
}

/// Adds, in order, the corners to the right of the line between two known corners.
fn add_corners_between(from: DVec2, to: DVec2, images: &mut [Image], corners: &mut Vec<Image>) {
    let mut count = 0;
    for i in 0..images.len() {
        let (before, after) = (images[i].0 - from, to - images[i].0);
        let bend = before.perp_dot(after);
        if bend > 0.0 && bend * bend > STRAIGHT * STRAIGHT * before.length_squared() * after.length_squared()
        {
            images.swap(count, i);
            count += 1;
        }
    }
    let outside = &mut images[..count];
    if let Some(corner) = highest(outside, |image| (image - from).perp_dot(to - from)) {
        add_corners_between(from, corner.0, outside, corners);
        corners.push(corner);
        add_corners_between(corner.0, to, outside, corners);
    }
}

fn highest(images: &[Image], score: impl Fn(DVec2) -> f64) -> Option<Image> {
    images.iter().copied().reduce(|best, image| if score(image.0) > score(best.0) { image } else { best })
}
