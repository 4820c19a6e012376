use crate::workspace::Pool;
use crate::{Cell, Error, MAX_CELLS, MAX_SIDE, Result, WALL, memory, packing};
use motionlab_base::{check, once};
use std::fmt::{self, Display};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

/// A rectangle of cells, each with a cost from 1 to 254, or [`WALL`], or [`GOAL`](crate::GOAL).
///
/// ```
/// use motionlab_grid::{Cell, Grid, WALL};
///
/// let mut grid = Grid::new(3, 2)?;
/// grid.set(Cell::new(1, 0), WALL)?;
/// assert_eq!(grid.costs(), [1, 255, 1, 1, 1, 1]);
/// # Ok::<(), motionlab_grid::Error>(())
/// ```
pub struct Grid {
    width: usize,
    height: usize,
    costs: Vec<u8>,
    /// How many times a cell has changed.
    revision: u64,
    /// The cells of the latest changes, oldest first, from which tables and fields patch themselves.
    journal: Vec<u32>,
    /// Tells this grid from every other, its clones included, so that a workspace knows whose tables it holds.
    pub(crate) identity: u64,
    pub(crate) pool: Pool,
    /// The costs as runs, from the first snapshot after an edit until the next edit.
    runs: OnceLock<Option<Vec<u8>>>,
}

fn new_identity() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// The number of cells, if a grid may have this size.
pub(crate) fn check_size(width: usize, height: usize) -> Result<usize> {
    check::count("width", width, 1, MAX_SIDE)?;
    check::count("height", height, 1, MAX_SIDE)?;
    check::count("width × height", width * height, 1, MAX_CELLS)
}

fn check_length(costs: &[u8], cells: usize) -> Result<()> {
    if costs.len() == cells {
        return Ok(());
    }
    Err(Error::invalid("costs", format_args!("must hold {cells} values, one a cell, not {}", costs.len())))
}

impl Grid {
    /// A grid in which every cell costs 1.
    pub fn new(width: usize, height: usize) -> Result<Self> {
        Self::from_costs(width, height, memory::filled(check_size(width, height)?, 1)?)
    }

    /// A grid with these costs, row by row from the top.
    pub fn from_costs(width: usize, height: usize, costs: Vec<u8>) -> Result<Self> {
        check_length(&costs, check_size(width, height)?)?;
        let (identity, pool) = (new_identity(), Pool::default());
        Ok(Self {
            width,
            height,
            costs,
            revision: 0,
            journal: Vec::new(),
            identity,
            pool,
            runs: OnceLock::new(),
        })
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Every cost, row by row.
    pub fn costs(&self) -> &[u8] {
        &self.costs
    }

    /// Every cost, [packed](packing).
    #[doc(hidden)]
    pub fn packed_costs(&self) -> &[u8] {
        once::get_or_make(&self.runs, || packing::as_runs(&self.costs)).as_ref().unwrap_or(&self.costs)
    }

    pub(crate) fn into_costs(self) -> Vec<u8> {
        self.costs
    }

    /// Where `cell` is in [`costs`](Self::costs), if it is on the grid.
    #[doc(hidden)]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x as usize, cell.y as usize);
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }

    /// Whether `cell` is on the grid and not a wall.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.index(cell).is_some_and(|index| self.costs[index] != WALL)
    }

    /// Like [`index`](Self::index), with an error that names `name.x` or `name.y`.
    /// An empty name gives plain `x` or `y`.
    #[doc(hidden)]
    pub fn check(&self, name: impl Display, cell: Cell) -> Result<usize> {
        self.index(cell).ok_or_else(|| self.outside(&name, cell.x.into(), cell.y.into()))
    }

    /// The cell that holds a position. The error is that of [`check`](Self::check).
    #[doc(hidden)]
    pub fn cell_at(&self, name: impl Display, x: f64, y: f64) -> Result<Cell> {
        if (0.0..self.width as f64).contains(&x) && (0.0..self.height as f64).contains(&y) {
            Ok(Cell::new(x as i32, y as i32))
        } else {
            Err(self.outside(&name, x, y))
        }
    }

    #[cold]
    fn outside(&self, name: &dyn Display, x: f64, y: f64) -> Error {
        let x_fits = (0.0..self.width as f64).contains(&x);
        let (axis, value, size) = if x_fits { ("y", y, self.height) } else { ("x", x, self.width) };
        Error::invalid(
            format!("{name}.{axis}").trim_start_matches('.'),
            format_args!("must be at least 0 and less than {size}, not {}", check::Number(value)),
        )
    }

    /// Checks that all of `cells` are on the grid. The error names `name[i].x` or `name[i].y`.
    #[doc(hidden)]
    pub fn check_all(&self, name: &str, cells: &[Cell]) -> Result<()> {
        (cells.iter().enumerate())
            .try_for_each(|(i, &cell)| self.check(format_args!("{name}[{i}]"), cell).map(drop))
    }

    /// The cost of `cell`.
    pub fn get(&self, cell: Cell) -> Result<u8> {
        Ok(self.costs[self.check("", cell)?])
    }

    /// Changes the cost of `cell`.
    pub fn set(&mut self, cell: Cell, cost: u8) -> Result<()> {
        self.check("", cell).map(|index| self.write(index, cost))
    }

    /// Sets every cell of the rectangle with these two opposite corners. What is off the grid is ignored.
    pub fn fill(&mut self, from: Cell, to: Cell, cost: u8) {
        let span = |a: i32, b: i32, size: usize| a.min(b).max(0)..=a.max(b).min(size as i32 - 1);
        for y in span(from.y, to.y, self.height) {
            for x in span(from.x, to.x, self.width) {
                self.write(y as usize * self.width + x as usize, cost);
            }
        }
    }

    /// Replaces every cost, row by row.
    pub fn set_costs(&mut self, costs: &[u8]) -> Result<()> {
        check_length(costs, self.costs.len())?;
        costs.iter().enumerate().for_each(|(index, &cost)| self.write(index, cost));
        Ok(())
    }

    /// Turns the grid upside down, for files whose last line is y = 0.
    #[doc(hidden)]
    pub fn flip_rows(&mut self) {
        self.costs = self.costs.rchunks(self.width).flatten().copied().collect();
        self.revision += 1;
        self.journal.clear();
        self.runs.take();
    }

    fn write(&mut self, index: usize, cost: u8) {
        if std::mem::replace(&mut self.costs[index], cost) == cost {
            return;
        }
        self.runs.take();
        let kept = Self::edits_kept(self.costs.len());
        if self.journal.len() == 2 * kept {
            self.journal.drain(..kept);
        }
        if memory::push(&mut self.journal, index as u32).is_err() {
            // A journal with a gap would be wrong, while an empty one only makes its readers reread the grid.
            self.journal.clear();
        }
        self.revision += 1;
    }

    /// How many edits the journal is sure to keep. Rereading the grid is quicker than replaying more.
    #[doc(hidden)]
    pub fn edits_kept(cells: usize) -> usize {
        64 + cells / 32
    }

    /// A number that grows whenever a cell changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The cells changed since `revision`, with repeats, or `None` if that is too long ago.
    #[doc(hidden)]
    pub fn changes_since(&self, revision: u64) -> Option<impl ExactSizeIterator<Item = Cell> + Clone> {
        let count = usize::try_from(self.revision.checked_sub(revision)?).ok()?;
        let width = self.width as u32;
        let latest = &self.journal[self.journal.len().checked_sub(count)?..];
        Some(latest.iter().map(move |index| Cell::new((index % width) as i32, (index / width) as i32)))
    }
}

impl Clone for Grid {
    fn clone(&self) -> Self {
        Self {
            costs: self.costs.clone(),
            journal: self.journal.clone(),
            identity: new_identity(),
            pool: Pool::default(),
            runs: OnceLock::new(),
            ..*self
        }
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.width == other.width && self.costs == other.costs
    }
}

impl Eq for Grid {}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.costs.chunks(self.width)).finish()
    }
}
