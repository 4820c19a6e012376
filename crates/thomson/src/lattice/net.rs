//! Icosahedra folded from the triangular lattice.
//!
//! Each corner is a lattice point with a wedge of 60° cut out, a disclination with five neighbours. Every other
//! point has six. Caspar and Klug's nets have equal faces, and exist for few counts. These may have unequal ones.

use super::eisenstein::Eisenstein;
use crate::field::total;
use crate::platonic;
use glam::DVec3;
use wide::f32x4;

const EDGES: usize = 30;
const LANES: usize = EDGES.next_multiple_of(4);
/// Rounds of relaxation that move the corners to suit the lengths of the edges.
const ROUNDS: usize = 8;
/// Bends barycentric weights so that points which are even on a face are nearly even on the sphere above it.
const BULGE: f64 = 0.19;

/// The changes to nine edges that move two neighbouring corners by one lattice step each.
pub type Move = [(usize, Eisenstein); 9];

/// The regular icosahedron, whose corners, edges and faces every net shares.
#[derive(Clone, Debug)]
pub struct Icosahedron {
    corners: Vec<DVec3>,
    /// The corners at the ends of each edge.
    edges: Vec<[usize; 2]>,
    /// The corners of each face anticlockwise, and the edge that leads on from each.
    pub faces: Vec<([usize; 3], [usize; 3])>,
}

impl Icosahedron {
    pub fn new() -> Self {
        let corners = platonic(12).expect("the icosahedron is a Platonic solid");
        let pairs = (0..12).flat_map(|a| (a + 1..12).map(move |b| [a, b]));
        let edges: Vec<_> = pairs.filter(|&[a, b]| corners[a].dot(corners[b]) > 0.0).collect();
        let edge = |a: usize, b: usize| edges.iter().position(|&ends| ends == [a.min(b), a.max(b)]);
        let mut faces = vec![];
        for (ab, &[a, b]) in edges.iter().enumerate() {
            for c in a + 1..12 {
                if let (Some(bc), Some(ca)) = (edge(b, c), edge(c, a))
                    && corners[a].cross(corners[b]).dot(corners[c]) > 0.0
                {
                    faces.push(([a, b, c], [ab, bc, ca]));
                }
            }
        }
        Self { corners, edges, faces }
    }

    /// The edge after this one, anticlockwise about one of its corners.
    fn next_edge(&self, corner: usize, edge: usize) -> usize {
        let follows = |(corners, edges): &([usize; 3], [usize; 3])| {
            (0..3).find(|&i| (corners[i], edges[i]) == (corner, edge)).map(|i| edges[(i + 2) % 3])
        };
        self.faces.iter().find_map(follows).expect("an edge has a face on each side")
    }

    /// A corner cannot move alone, for its wedge would no longer close. Two neighbours can, in six directions.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves = vec![];
        for (between, ends) in self.edges.iter().enumerate() {
            let mut changes = [(between, Eisenstein(1, 1)); 9];
            for (&corner, changes) in ends.iter().zip(changes.chunks_exact_mut(4)) {
                let mut edge = between;
                for (i, change) in changes.iter_mut().enumerate() {
                    edge = self.next_edge(corner, edge);
                    *change = (edge, Eisenstein(1, 0).turned(5 - i));
                }
            }
            moves.extend((0..6).map(|sixths| changes.map(|(edge, change)| (edge, change.turned(sixths)))));
        }
        moves
    }
}

/// The lattice vector along each edge, in a frame in which that edge of the regular icosahedron is 1.
/// A face with the edges a, b and c closes when a + ω²b + ω⁴c = 0.
#[derive(Clone, Copy, Debug)]
pub struct Net(pub [Eisenstein; EDGES]);

impl Net {
    pub fn regular(edge: Eisenstein) -> Self {
        Self([edge; EDGES])
    }

    pub fn moved(mut self, changes: &Move) -> Self {
        for &(edge, change) in changes {
            self.0[edge] = self.0[edge] + change;
        }
        self
    }

    fn sum(&self) -> Eisenstein {
        self.0.iter().fold(Eisenstein::default(), |sum, &edge| sum + edge)
    }

    /// An estimate of how far its energy, once relaxed, lies above that of the best conceivable net.
    ///
    /// The weights are a least-squares fit to some thousands of relaxed nets of 200 to 400 points. They only set
    /// the order in which nets are tried.
    pub fn strain(&self, shape: &Icosahedron) -> f32 {
        // Four edges at a time. The two spare lanes hold a unit vector, and are left out of the sums.
        let (mut a, mut b) = ([1.0; LANES], [0.0; LANES]);
        for (i, edge) in self.0.iter().enumerate() {
            (a[i], b[i]) = (edge.0 as f32, edge.1 as f32);
        }
        let (mut lengths, mut alignments, mut squares) = ([0.0; LANES], [0.0; LANES], f32x4::ZERO);
        for i in 0..LANES / 4 {
            let (a, b) = (f32x4::from_array(a.as_chunks().0[i]), f32x4::from_array(b.as_chunks().0[i]));
            let (norm, product) = (a * (a + b) + b * b, a * b * (a + b));
            squares += norm;
            lengths.as_chunks_mut().0[i] = norm.sqrt().to_array();
            // The cosine of six times the edge's angle: 1 along a row of the lattice, and -1 midway between two.
            alignments.as_chunks_mut().0[i] =
                (1.0 - product * product * 13.5 / (norm * norm * norm)).to_array();
        }
        let mean = lengths[..EDGES].iter().sum::<f32>() / EDGES as f32;
        let (mut strain, mut at_corners) = (0.0, [0.0; 12]);
        for ((length, alignment), &[from, to]) in lengths.iter().zip(alignments).zip(&shape.edges) {
            // Disclinations repel each other, and most of all along a row of the lattice.
            let stretch = length - mean;
            strain +=
                stretch * (0.11 * stretch + 0.06 * alignment) + alignment * (0.0073 + 0.0133 * alignment);
            at_corners[from] += stretch;
            at_corners[to] += stretch;
        }
        let crowding: f32 = at_corners.iter().map(|stretch| stretch * stretch).sum();
        // A twist costs less than the stretching of its edges suggests, until it grows large.
        let spread = total(squares) - (LANES - EDGES) as f32 - self.sum().norm() as f32 / EDGES as f32;
        strain + 0.05 * crowding + spread * (0.0002 * spread - 0.025)
    }

    /// Two sides of a face, from its first corner.
    fn sides(&self, [ab, _, ca]: [usize; 3]) -> (Eisenstein, Eisenstein) {
        (self.0[ab], self.0[ca].turned(1))
    }

    /// How many lattice points it has, by Euler's formula, unless a face is folded over.
    pub fn count(&self, shape: &Icosahedron) -> Option<usize> {
        let mut triangles = 0;
        for &(_, edges) in &shape.faces {
            let (b, c) = self.sides(edges);
            triangles += usize::try_from(b.cross(c)).ok().filter(|&area| area > 0)?;
        }
        Some(triangles / 2 + 2)
    }

    /// A hash that a net shares with its rotations and mirror images.
    pub fn fingerprint(&self, shape: &Icosahedron) -> u64 {
        let mix = |value: u64| {
            let value = (value ^ value >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (value ^ value >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
        };
        let (sum, mut at_corners) = (self.sum(), [0_u64; 12]);
        for (&edge, ends) in self.0.iter().zip(&shape.edges) {
            let hash = mix((edge.norm() as u64) << 32 | (sum - edge).norm() as u64);
            ends.iter().for_each(|&corner| at_corners[corner] = at_corners[corner].wrapping_add(hash));
        }
        at_corners.into_iter().map(mix).fold(0, u64::wrapping_add)
    }

    /// Places on the sphere for the corners, at distances that are roughly in proportion to the edges.
    fn corners(&self, shape: &Icosahedron) -> Vec<DVec3> {
        let mut corners = shape.corners.clone();
        let [a, b] = shape.edges[0];
        let scale = corners[a].distance(corners[b]) * EDGES as f64 / f64::from(self.sum().norm()).sqrt();
        let lengths = self.0.map(|edge| scale * f64::from(edge.norm()).sqrt());
        for _ in 0..ROUNDS {
            let mut pulls = [DVec3::ZERO; 12];
            for (&[a, b], length) in shape.edges.iter().zip(lengths) {
                let offset = corners[b] - corners[a];
                let pull = offset * (0.3 * (1.0 - length / offset.length()));
                pulls[a] += pull;
                pulls[b] -= pull;
            }
            corners.iter_mut().zip(pulls).for_each(|(corner, pull)| *corner = (*corner + pull).normalize());
        }
        corners
    }

    /// Its lattice points, projected onto the unit sphere. The twelve corners come first.
    pub fn points(&self, shape: &Icosahedron) -> Vec<DVec3> {
        let corners = self.corners(shape);
        let mut points = corners.clone();
        for &(ends, edges) in &shape.faces {
            let (b, c) = self.sides(edges);
            let area = b.cross(c);
            let span = |b: i32, c: i32| b.min(c).min(0)..=b.max(c).max(0);
            for point in span(b.0, c.0).flat_map(|i| span(b.1, c.1).map(move |j| Eisenstein(i, j))) {
                let (of_b, of_c) = (point.cross(c), b.cross(point));
                let shares = [area - of_b - of_c, of_b, of_c];
                // A point on an edge belongs to the face in which that edge leads to a later corner.
                let is_within = |i: usize| {
                    (1..area).contains(&shares[i]) || shares[i] == 0 && ends[(i + 1) % 3] < ends[(i + 2) % 3]
                };
                if (0..3).all(is_within) {
                    let part = |i: usize| {
                        let share = f64::from(shares[i]) / f64::from(area);
                        corners[ends[i]] * (share * (1.0 - BULGE * share * share))
                    };
                    points.push((part(0) + part(1) + part(2)).normalize());
                }
            }
        }
        points
    }
}
