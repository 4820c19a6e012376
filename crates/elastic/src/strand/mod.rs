//! The particles of a band and their motion, in either dimension. The `band` module chooses their route.

mod contacts;
mod motion;
mod neighbours;
mod pull;
mod snapshot;
mod spacing;

pub use neighbours::CAPACITY;
pub use pull::Pull;

use crate::geometry::{max, polyline_length};
use crate::space::{Space, Stiffness};
use contacts::Plane;
use neighbours::Neighbours;
use std::ops::Range;

/// The most points of a strand. A route may have more corners than a band would add particles.
pub const MAX_POINTS: usize = 500_000;

/// The constants of the motion. Forces are in units of the band's tension, which is the same everywhere.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tuning {
    /// About the band's length.
    pub scale: f64,
    /// How far obstacles push.
    pub radius: f64,
    /// The push on each unit of length, times the distance, close to a surface.
    pub strength: f64,
    /// The mass of each unit of length.
    pub density: f64,
    /// The share of its velocity that a particle keeps in a step.
    pub damping: f64,
    pub min_particles: usize,
}

impl Tuning {
    /// The same tuning without repulsion, but for a thin barrier that holds the band just off the surfaces.
    pub fn taut(self) -> Self {
        Self { radius: 0.004 * self.scale, strength: 0.0, ..self }
    }

    /// Lengths are clamped to at least this before anything is divided by them.
    fn floor(&self) -> f64 {
        1e-12 * self.scale
    }

    /// Pieces within this distance of a link get a separating plane. It also limits a particle's step.
    fn cutoff(&self) -> f64 {
        max(self.radius, 0.015 * self.scale)
    }
}

/// A particle, with the link from it to the next.
#[derive(Clone, Copy, Debug)]
struct Node<V: Space> {
    velocity: V,
    /// The link's unit vector.
    direction: V,
    length: f64,
    inverse_length: f64,
    /// A lower bound of the distance from the link to the nearest piece.
    gap: f64,
    /// Every piece this near to the link has a plane.
    room: f64,
    /// Where the link's planes end in the list. They begin where those of the link before end.
    planes_end: usize,
    /// The sum of the pushes on the particle, not yet scaled.
    repulsion: V,
    /// The stiffness of the repulsion. The solver overwrites it with the inverse of the pivot.
    stiffness: V::Stiffness,
    /// The sum of the sizes of the pushes, and of their squares.
    pushes: [f64; 2],
    /// Whether the step just solved for could take the particle into something.
    is_risky: bool,
    neighbours: Neighbours,
}

impl<V: Space> Node<V> {
    fn at_rest() -> Self {
        Self {
            velocity: V::ZERO,
            direction: V::ZERO,
            length: 0.0,
            inverse_length: 0.0,
            gap: 0.0,
            room: 0.0,
            planes_end: 0,
            repulsion: V::ZERO,
            stiffness: Stiffness::uniform(0.0),
            pushes: [0.0; 2],
            is_risky: false,
            neighbours: Neighbours::UNKNOWN,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Strand<V: Space> {
    /// Two or more, or none while there is no path.
    pub points: Vec<V>,
    pub tuning: Tuning,
    nodes: Vec<Node<V>>,
    planes: Vec<Plane<V>>,
    /// The links that touch a piece, each with that piece.
    touches: Vec<(usize, usize)>,
    /// Whether the planes, the touches and the forces are those of the present points and obstacles.
    is_measured: bool,
}

impl<V: Space> Strand<V> {
    pub fn new(points: Vec<V>, tuning: Tuning) -> Self {
        let nodes = vec![Node::at_rest(); points.len()];
        Self { points, tuning, nodes, planes: vec![], touches: vec![], is_measured: false }
    }

    pub fn length(&self) -> f64 {
        polyline_length(&self.points)
    }

    pub fn retune(&mut self, tuning: Tuning) {
        (self.tuning, self.is_measured) = (tuning, false);
    }

    /// Takes note that no obstacle has moved farther than `travel`.
    pub fn obstacles_moved(&mut self, travel: f64) {
        self.nodes.iter_mut().for_each(|node| node.neighbours.drift += travel);
        self.is_measured = false;
    }

    /// Moves one particle, with no regard for obstacles.
    fn displace(&mut self, index: usize, to: V) {
        let distance = (to - std::mem::replace(&mut self.points[index], to)).norm();
        self.nodes[index.saturating_sub(1)..=index]
            .iter_mut()
            .for_each(|node| node.neighbours.drift += distance);
        self.is_measured = false;
    }

    /// Moves the ends, with no regard for obstacles. The particles that an end has overtaken are dropped, so
    /// that a traveller who follows the band does not fold it.
    pub fn move_ends(&mut self, start: V, target: V) {
        let overtakes = |old: V, new: V, next: V, beyond: V| {
            (next - old).square() <= (new - old).square() && (new - next).dot(beyond - next) >= 0.0
        };
        let old = self.points[0];
        if start != old {
            self.displace(0, start);
            let passed =
                self.points[1..].windows(2).take_while(|p| overtakes(old, start, p[0], p[1])).count();
            self.splice(1..1 + passed, &[]);
        }
        let last = self.points.len() - 1;
        let old = self.points[last];
        if target != old {
            self.displace(last, target);
            let inward = self.points[..last].windows(2).rev();
            let passed = inward.take_while(|p| overtakes(old, target, p[1], p[0])).count();
            self.splice(last - passed..last, &[]);
        }
    }

    /// Replaces a range of inner particles.
    pub fn splice(&mut self, range: Range<usize>, points: &[V]) {
        if !range.is_empty() || !points.is_empty() {
            self.nodes[range.start - 1].neighbours = Neighbours::UNKNOWN;
            self.nodes.splice(range.clone(), points.iter().map(|_| Node::at_rest()));
            self.points.splice(range, points.iter().copied());
            self.is_measured = false;
        }
    }

    pub fn halt(&mut self) {
        self.nodes.iter_mut().for_each(|node| node.velocity = V::ZERO);
    }
}
