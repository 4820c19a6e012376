//! Dijkstra's algorithm in one metric, in a form that can stop after any cell and go on later.

use crate::field::layer::{Distance, Ground};
use crate::field::queue::{Entry, Queue};

/// One bit for each cell.
#[derive(Clone, Debug)]
pub struct BitSet(pub Vec<u32>);

impl BitSet {
    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.0[index / 32] >> (index % 32) & 1 != 0
    }

    #[inline]
    pub fn set(&mut self, index: usize, value: bool) {
        self.0[index / 32] = self.0[index / 32] & !(1 << (index % 32)) | u32::from(value) << (index % 32);
    }
}

/// The open list of Dijkstra's algorithm, taken one cell at a time.
#[derive(Clone, Debug)]
pub struct Front {
    queue: Queue,
    batch: Vec<Entry>,
    bucket: u64,
    /// The number of cells in the latest bucket.
    pub width: usize,
    /// The number of cells that the far wave has taken from it.
    pub taken: u32,
}

impl Front {
    pub fn new<D: Distance>(all: &mut [D], goals: &[usize]) -> Self {
        let mut queue = Queue::new();
        for &goal in goals {
            all[goal] = D::ZERO;
            queue.seed(0, goal);
        }
        Self { queue, batch: Vec::new(), bucket: 0, width: 0, taken: 0 }
    }

    /// The next cell whose distance is final.
    #[inline]
    fn next<D: Distance>(&mut self, all: &[D]) -> Option<Entry> {
        loop {
            match self.batch.pop() {
                Some(entry) if all[entry.index()].bucket() == self.bucket => return Some(entry),
                Some(_) => {}
                None => (self.bucket, self.width) = (self.queue.pop(&mut self.batch)?, self.batch.len()),
            }
        }
    }
}

/// The working distances in one metric. Between far waves they are all unreached.
#[derive(Clone, Debug)]
pub struct Wave<D> {
    pub all: Vec<D>,
    pub far: Option<Front>,
}

impl<D: Distance> Wave<D> {
    pub fn new(len: usize) -> Self {
        Self { all: vec![D::UNREACHED; len], far: None }
    }

    /// Takes the far wave over up to `cells` more cells, and returns how many it took.
    pub fn advance(&mut self, ground: &Ground, cells: usize, mut publish: impl FnMut(&[D], usize)) -> usize {
        let Some(front) = &mut self.far else { return 0 };
        for done in 0..cells {
            let Some(entry) = front.next(&self.all) else {
                self.far = None;
                return done;
            };
            D::spread(ground, &mut self.all, entry, &mut front.queue);
            publish(&self.all, entry.index());
            front.taken += 1;
        }
        cells
    }

    /// Runs a near wave. It borrows the distances that it needs from the far wave, and then puts them back.
    pub fn run_near(
        &mut self,
        ground: &Ground,
        goals: &[usize],
        cells: usize,
        borrowed: &mut BitSet,
        mut publish: impl FnMut(&[D], usize),
    ) {
        let (all, mut saved) = (&mut self.all[..], Vec::new());
        let mut borrow = |all: &mut [D], index: usize| {
            if !borrowed.contains(index) {
                borrowed.set(index, true);
                saved.push((index, std::mem::replace(&mut all[index], D::UNREACHED)));
            }
        };
        goals.iter().for_each(|&goal| borrow(all, goal));
        let mut front = Front::new(all, goals);
        for _ in 0..goals.len() + cells {
            let Some(entry) = front.next(all) else { break };
            (0..8).for_each(|step| borrow(all, ground.beside(entry.index(), step)));
            D::spread(ground, all, entry, &mut front.queue);
            publish(all, entry.index());
        }
        for (index, distance) in saved {
            all[index] = distance;
            borrowed.set(index, false);
        }
    }
}
