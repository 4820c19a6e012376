//! Finds the balls that touch a ball, whatever their sizes and however they are bunched.
//!
//! Each doubling of radius has its own grid, so one giant does not coarsen the cells of a thousand grains.
//! A grid wraps round, so it needs buckets for its population and not for the space that this spans.

use crate::bodies::bounds;
use glam::DVec3;
use wide::f32x4;

/// A cell's side, in the largest radii of its level. Testing four balls costs less than visiting a bucket,
/// so cells are large.
const CELL: f64 = 3.0;
/// A level this small is one bucket.
const FEW: usize = 64;
/// Where unused lanes lie: beyond any real ball, with a square that is still finite.
const NOWHERE: f32 = 1e18;

/// x, y, z and radius, in units of the container's size.
#[derive(Clone, Copy, Debug)]
pub struct Ball([f32; 4]);

impl Ball {
    /// Rounds outward, so that balls which touch in f64 also touch here.
    pub fn new(center: DVec3, radius: f64) -> Self {
        // A centre that has overflowed would fit no level.
        let center = if center.length_squared() < 1e12 { center } else { DVec3::ZERO };
        let radius = radius + 1e-6 * radius + 3e-7 * center.abs().max_element();
        Self([center.x as f32, center.y as f32, center.z as f32, radius as f32])
    }

    fn center(self) -> DVec3 {
        DVec3::new(self.0[0].into(), self.0[1].into(), self.0[2].into())
    }

    fn radius(self) -> f64 {
        self.0[3].into()
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
struct Block {
    lanes: [[f32; 4]; 4],
    slots: [u32; 4],
}

/// The slots of a block, and a bit for each that a query has hit. Which are hit is a coin toss, so a query writes every
/// candidate down and only counts the hits, where a branch would often be mispredicted.
#[derive(Clone, Copy, Debug, Default)]
struct Hits {
    slots: [u32; 4],
    lanes: u32,
}

#[derive(Clone, Debug, Default)]
struct Bucket {
    blocks: Vec<Block>,
    len: usize,
}

impl Bucket {
    fn get(&self, index: usize) -> (u32, Ball) {
        let (block, lane) = (&self.blocks[index / 4], index % 4);
        (block.slots[lane], Ball(block.lanes.map(|field| field[lane])))
    }

    fn set(&mut self, index: usize, slot: u32, ball: Ball) {
        let (block, lane) = (&mut self.blocks[index / 4], index % 4);
        block.slots[lane] = slot;
        block.lanes.iter_mut().zip(ball.0).for_each(|(field, value)| field[lane] = value);
    }

    fn push(&mut self, slot: u32, ball: Ball) {
        if self.len.is_multiple_of(4) {
            if self.blocks.len() == self.blocks.capacity() {
                self.blocks.reserve_exact(1 + self.blocks.len() / 4);
            }
            self.blocks.push(Block { lanes: [[NOWHERE; 4]; 4], slots: [u32::MAX; 4] });
        }
        self.set(self.len, slot, ball);
        self.len += 1;
    }

    fn remove(&mut self, slot: u32) {
        let Some(index) = (0..self.len).find(|&i| self.blocks[i / 4].slots[i % 4] == slot) else { return };
        self.len -= 1;
        let (last_slot, last_ball) = self.get(self.len);
        self.set(index, last_slot, last_ball);
        self.set(self.len, u32::MAX, Ball([NOWHERE; 4]));
        self.blocks.truncate(self.len.div_ceil(4));
    }
}

#[derive(Clone, Debug)]
struct Level {
    /// No ball here is larger, and none is less than half as large.
    radius: f64,
    cells_per_unit: f64,
    /// Buckets along each axis: powers of two.
    size: [i32; 3],
    buckets: Vec<Bucket>,
    population: usize,
    /// The population at which the buckets are laid out afresh.
    capacity: usize,
}

impl Level {
    fn new(radius: f64) -> Self {
        let (cells_per_unit, buckets) = (1.0 / (CELL * radius), vec![Bucket::default()]);
        Self { radius, cells_per_unit, size: [1; 3], buckets, population: 0, capacity: FEW }
    }

    /// A ball's radius is at least 3e-7 of its distance from the origin, so its own cell fits an i32.
    /// A query from farther out saturates, which keeps the order of cells.
    fn cell(&self, point: DVec3) -> [i32; 3] {
        let DVec3 { x, y, z } = (point * self.cells_per_unit).floor();
        [x as i32, y as i32, z as i32]
    }

    fn index(&self, [x, y, z]: [i32; 3]) -> usize {
        let [nx, ny, nz] = self.size;
        (((z & (nz - 1)) * ny + (y & (ny - 1))) * nx + (x & (nx - 1))) as usize
    }

    fn bucket(&mut self, ball: Ball) -> &mut Bucket {
        let index = self.index(self.cell(ball.center()));
        &mut self.buckets[index]
    }

    fn lay_out(&mut self) {
        let old = std::mem::take(&mut self.buckets);
        let members = || old.iter().flat_map(|bucket| (0..bucket.len).map(|index| bucket.get(index)));
        let (low, high) = bounds(members().map(|(_, ball)| ball.center()));
        let mut wraps = (high - low) * self.cells_per_unit + 1.0;
        self.size = [1; 3];
        let mut count = 1;
        while 4 * count <= self.population && wraps.max_element() > 1.0 {
            let axis = wraps.max_position();
            wraps[axis] /= 2.0;
            self.size[axis] *= 2;
            count *= 2;
        }
        self.buckets = vec![Bucket::default(); count];
        self.capacity = 2 * self.population;
        for (slot, ball) in members() {
            self.bucket(ball).push(slot, ball);
        }
    }

    /// Adds to the first `count` of `hits`.
    /// Returns an estimate of the work that does not depend on the layout, and adds the true number of blocks to `tests`.
    fn query(&self, ball: Ball, hits: &mut Vec<Hits>, count: &mut usize, tests: &mut u64) -> usize {
        // The margin covers the rounding of the test below, so that the layout never decides what is found.
        let reach = 1.000_001 * (ball.radius() + self.radius);
        let (first, last) = (self.cell(ball.center() - reach), self.cell(ball.center() + reach));
        // Once round the wrap is enough, and visits no bucket twice.
        let span = |axis: usize| {
            let count = last[axis].saturating_sub(first[axis]).min(self.size[axis] - 1) + 1;
            let start = first[axis] & (self.size[axis] - 1);
            start..start + count
        };
        let (Ball([x, y, z, radius]), splat) = (ball, f32x4::splat);
        let (x, y, z, radius) = (splat(x), splat(y), splat(z), splat(radius));
        for cz in span(2) {
            for cy in span(1) {
                for cx in span(0) {
                    let blocks = &self.buckets[self.index([cx, cy, cz])].blocks;
                    *tests += 1 + blocks.len() as u64;
                    if hits.len() < *count + blocks.len() {
                        hits.resize(*count + blocks.len(), Hits::default());
                    }
                    let (hits, mut kept) = (&mut hits[..], *count);
                    for block in blocks {
                        let lane = |field: usize| wide::bytemuck::cast::<_, f32x4>(block.lanes[field]);
                        // An unused lane's radius is NOWHERE too, but it lies √3 times farther than that.
                        let (dx, dy, dz, reach) = (lane(0) - x, lane(1) - y, lane(2) - z, lane(3) + radius);
                        let lanes = (dx * dx + dy * dy + dz * dz).simd_le(reach * reach).to_bitmask();
                        hits[kept] = Hits { slots: block.slots, lanes };
                        kept += usize::from(lanes != 0);
                    }
                    *count = kept;
                }
            }
        }
        let cells: f32 = (0..3).map(|axis| last[axis].saturating_sub(first[axis]) as f32 + 1.0).product();
        3 * (cells as usize).min(1 + self.population / 8)
    }
}

#[derive(Clone, Debug)]
pub struct Grid {
    /// Each level's radius is this times a power of two.
    base: f64,
    levels: Vec<Level>,
    /// How many buckets and blocks of four balls the queries have looked at.
    pub tests: u64,
    hits: Vec<Hits>,
}

impl Grid {
    /// Balls of about the `typical` radius will share a level.
    pub fn new(typical: f64) -> Self {
        Self { base: 1.4 * typical, levels: vec![], tests: 0, hits: vec![] }
    }

    fn level(&mut self, ball: Ball) -> &mut Level {
        let fits = |level: &Level| ball.radius() <= level.radius && 2.0 * ball.radius() > level.radius;
        let index = self.levels.iter().position(fits).unwrap_or_else(|| {
            let mut radius = self.base;
            while radius < ball.radius() {
                radius *= 2.0;
            }
            while radius >= 2.0 * ball.radius() {
                radius /= 2.0;
            }
            self.levels.push(Level::new(radius));
            self.levels.len() - 1
        });
        &mut self.levels[index]
    }

    pub fn insert(&mut self, slot: u32, ball: Ball) {
        let level = self.level(ball);
        level.bucket(ball).push(slot, ball);
        level.population += 1;
        if level.population > level.capacity {
            level.lay_out();
        }
    }

    /// `ball` is the one that `slot` was inserted with.
    pub fn remove(&mut self, slot: u32, ball: Ball) {
        let level = self.level(ball);
        level.bucket(ball).remove(slot);
        level.population -= 1;
    }

    /// Fits each level's buckets to where its balls now are.
    pub fn lay_out(&mut self) {
        self.levels.iter_mut().filter(|level| level.population > FEW).for_each(Level::lay_out);
    }

    /// Replaces `found` with the slots whose balls touch `ball`, and returns the work done. Only the order of the
    /// slots depends on how the balls came to be where they are.
    pub fn query(&mut self, ball: Ball, found: &mut Vec<u32>) -> usize {
        let (mut work, mut count) = (0, 0);
        for level in self.levels.iter().filter(|level| level.population > 0) {
            work += level.query(ball, &mut self.hits, &mut count, &mut self.tests);
        }
        found.resize(4 * count, 0);
        let (slots, mut kept) = (&mut found[..], 0);
        for hits in &self.hits[..count] {
            for lane in 0..4 {
                slots[kept] = hits.slots[lane];
                kept += (hits.lanes >> lane & 1) as usize;
            }
        }
        found.truncate(kept);
        work
    }
}
