//! Inverse-square forces over all pairs, each pair once, in SIMD lanes of f64 or f32.
//!
//! The charges are cut into tiles by their number alone. Each tile meets the others in a fixed order, and never two
//! at once, so the sums have the same bits on any number of threads.

use super::{Charge, Charges};
use glam::DVec3;
use motionlab_base::parallel;
use std::ops::{Add, Div, Mul, Sub};
use wide::{f32x4, f64x2};

/// The most blocks in a tile. Larger tiles save little, and keep fewer threads busy.
const TILE: usize = 128;
/// Fewer pairs of blocks than this stay on one thread.
const PARALLEL_FROM: usize = 40_000;

pub trait Lanes<const N: usize>:
    Copy + Send + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    /// Added to a squared distance. It is lost in any real one, and gives a charge no force on itself.
    const GUARD: f64;
    fn pack(values: [f64; N]) -> Self;
    fn unpack(self) -> [f64; N];
    fn root(self) -> Self;

    fn repeat(value: f64) -> Self {
        Self::pack([value; N])
    }

    fn total(self) -> f64 {
        self.unpack().iter().sum()
    }
}

impl Lanes<2> for f64x2 {
    const GUARD: f64 = 1e-60;
    fn pack(values: [f64; 2]) -> Self {
        values.into()
    }
    fn unpack(self) -> [f64; 2] {
        self.to_array()
    }
    fn root(self) -> Self {
        self.sqrt()
    }
}

impl Lanes<4> for f32x4 {
    const GUARD: f64 = 1e-24;
    fn pack(values: [f64; 4]) -> Self {
        [values[0] as f32, values[1] as f32, values[2] as f32, values[3] as f32].into()
    }
    fn unpack(self) -> [f64; 4] {
        let [a, b, c, d] = self.to_array();
        [a.into(), b.into(), c.into(), d.into()]
    }
    fn root(self) -> Self {
        self.sqrt()
    }
}

/// One charge in each lane. A spare lane has no weight.
struct Block<L> {
    position: [L; 3],
    weight: L,
    force: [L; 3],
}

/// The forces between two charges and every lane of `blocks`. Returns the forces on the two.
/// Two at once halve the loads and stores; more would run out of registers.
fn sweep<L: Lanes<N>, const N: usize>(two: [DVec3; 2], blocks: &mut [Block<L>]) -> [DVec3; 2] {
    // Engines build a constant anew in each turn of a loop, which would take a tenth of this one.
    let (zero, guard) = (L::repeat(0.0), std::hint::black_box(L::repeat(L::GUARD)));
    let repeat = |point: DVec3| [L::repeat(point.x), L::repeat(point.y), L::repeat(point.z)];
    let (p, q) = (repeat(two[0]), repeat(two[1]));
    let (mut on_p, mut on_q) = ([zero; 3], [zero; 3]);
    for block in blocks {
        let [x, y, z] = block.position;
        let (d, e) = ([p[0] - x, p[1] - y, p[2] - z], [q[0] - x, q[1] - y, q[2] - z]);
        let strength = |[x, y, z]: [L; 3]| {
            let squared = (x * x + y * y) + (z * z + guard);
            block.weight / (squared * squared.root())
        };
        let (s, t) = (strength(d), strength(e));
        let mut add = |axis: usize| {
            let (from_p, from_q) = (d[axis] * s, e[axis] * t);
            on_p[axis] = on_p[axis] + from_p;
            on_q[axis] = on_q[axis] + from_q;
            block.force[axis] = block.force[axis] - (from_p + from_q);
        };
        add(0);
        add(1);
        add(2);
    }
    let total = |[x, y, z]: [L; 3]| DVec3::new(x.total(), y.total(), z.total());
    [total(on_p), total(on_q)]
}

fn pack<L: Lanes<N>, const N: usize>(charges: &[Charge]) -> Vec<Block<L>> {
    let block = |chunk: &[Charge]| {
        let lanes = |value: &dyn Fn(&Charge) -> f64| {
            L::pack(std::array::from_fn(|i| chunk.get(i).map_or(0.0, value)))
        };
        let position = [0, 1, 2].map(|axis| lanes(&|charge| charge.position[axis]));
        Block { position, weight: L::repeat(0.0), force: [L::repeat(0.0); 3] }
    };
    charges.chunks(N).map(block).collect()
}

fn unpack<L: Lanes<N>, const N: usize>(blocks: &[Block<L>], charges: &mut [Charge]) {
    for (block, chunk) in blocks.iter().zip(charges.chunks_mut(N)) {
        let [x, y, z] = block.force.map(L::unpack);
        chunk.iter_mut().enumerate().for_each(|(i, charge)| charge.force += DVec3::new(x[i], y[i], z[i]));
    }
}

/// The forces between `rows` and `blocks`.
fn across<L: Lanes<N>, const N: usize>(rows: &mut [Charge], blocks: &mut [Block<L>]) {
    // A partner for an odd row, so far off that it has no effect. In f32 the cube of its distance overflows, which
    // makes its force zero. Even 1e-24 would show beside a kind whose coupling to itself dwarfs all others.
    let far = DVec3::splat(if N == 2 { 1e50 } else { 1e18 });
    for two in rows.chunks_mut(2) {
        let forces = sweep([two[0].position, two.get(1).map_or(far, |q| q.position)], blocks);
        two.iter_mut().zip(forces).for_each(|(charge, force)| charge.force += force);
    }
}

/// Some charges of one kind. Their forces are summed partly in the charges and partly in the blocks.
struct Tile<'a, L> {
    charges: &'a mut [Charge],
    blocks: Vec<Block<L>>,
}

impl<L> Tile<'_, L> {
    fn kind(&self) -> usize {
        self.charges[0].kind.into()
    }

    fn set_weight<const N: usize>(&mut self, weight: f64)
    where
        L: Lanes<N>,
    {
        self.blocks.iter_mut().for_each(|block| block.weight = L::repeat(weight));
        let (last, used) = (self.blocks.len() - 1, (self.charges.len() - 1) % N + 1);
        self.blocks[last].weight =
            L::pack(std::array::from_fn(|lane| if lane < used { weight } else { 0.0 }));
    }
}

fn size<L>(tiles: &[Tile<L>]) -> usize {
    tiles.iter().map(|tile| tile.blocks.len()).sum()
}

/// Does two independent parts of a job of this many pairs of blocks.
fn both<T: Send>(parts: [T; 2], pairs: usize, work: impl Fn(T) + Sync) {
    if pairs < PARALLEL_FROM { parts.into_iter().for_each(work) } else { parallel::for_each(parts, work) }
}

/// The forces among some tiles.
fn among<L: Lanes<N>, const N: usize>(tiles: &mut [Tile<L>], coupling: &[Vec<f64>]) {
    if let [tile] = tiles {
        let weight = coupling[tile.kind()][tile.kind()];
        if weight != 0.0 {
            tile.set_weight(weight);
            for (index, rows) in tile.charges.chunks_mut(N).enumerate() {
                // Within its own block, each pair is met from both ends.
                tile.blocks[index].weight = tile.blocks[index].weight * L::repeat(0.5);
                across(rows, &mut tile.blocks[index..]);
            }
        }
        return;
    }
    let pairs = size(tiles).pow(2) / 4;
    let (first, second) = tiles.split_at_mut(tiles.len() / 2);
    both([&mut *first, &mut *second], pairs, |half| among(half, coupling));
    between(first, second, coupling);
}

/// The forces between two sets of tiles. Halves of each meet in two rounds.
fn between<'a, L: Lanes<N>, const N: usize>(
    rows: &mut [Tile<'a, L>],
    columns: &mut [Tile<'a, L>],
    coupling: &[Vec<f64>],
) {
    if rows.len() == 1 || columns.len() == 1 {
        for row in rows {
            for column in columns.iter_mut() {
                let weight = coupling[row.kind()][column.kind()];
                if weight != 0.0 {
                    column.set_weight(weight);
                    across(row.charges, &mut column.blocks);
                }
            }
        }
        return;
    }
    let pairs = size(rows) * size(columns) / 2;
    let ((a, b), (c, d)) = (rows.split_at_mut(rows.len() / 2), columns.split_at_mut(columns.len() / 2));
    let meet = |(rows, columns): (&mut [Tile<'a, L>], &mut [Tile<'a, L>])| between(rows, columns, coupling);
    both([(&mut *a, &mut *c), (&mut *b, &mut *d)], pairs, meet);
    both([(a, d), (b, c)], pairs, meet);
}

/// Adds to each charge's force, and returns the potential energy.
pub fn sum<L: Lanes<N>, const N: usize>(Charges { all, coupling }: &mut Charges) -> f64 {
    let mut tiles = vec![];
    for kind in all.chunk_by_mut(|a, b| a.kind == b.kind) {
        // A power of two of equal tiles halves evenly.
        let blocks = kind.len().div_ceil(N);
        let each = N * blocks.div_ceil(blocks.div_ceil(TILE).next_power_of_two());
        tiles.extend(kind.chunks_mut(each).map(|charges| Tile { blocks: pack::<L, N>(charges), charges }));
    }
    among(&mut tiles, coupling);
    tiles.into_iter().for_each(|tile| unpack(&tile.blocks, tile.charges));
    // For a 1/d potential the energy equals the virial, which spares the inner loop a sum.
    all.iter().map(|charge| charge.position.dot(charge.force)).sum()
}
