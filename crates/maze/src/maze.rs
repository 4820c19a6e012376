use crate::sight::{self, Range};
use crate::{Cell, Error, Grid, MAX_CONTEXT_CELLS, Result};
use motionlab_base::check;
use motionlab_grid::{Format, WALL};

/// Which line of a text maze is y = 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// The first.
    #[default]
    TopLeft,
    /// The last.
    BottomLeft,
}

/// What a bot is told in one round.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Context {
    /// The maze's number of columns.
    pub width: usize,
    /// The maze's number of rows.
    pub height: usize,
    /// Open cells.
    pub surroundings: Vec<Cell>,
    /// Blocks. A cell that is in both lists is a block.
    pub blocks: Vec<Cell>,
}

impl Context {
    fn add(&mut self, cell: Cell, is_open: bool) {
        if is_open { &mut self.surroundings } else { &mut self.blocks }.push(cell);
    }
}

/// A rectangle of open cells and blocks.
///
/// ```
/// use motionlab_maze::{Cell, Maze};
///
/// let mut maze = Maze::new(5, 1)?;
/// maze.add_block(Cell::new(2, 0))?;
/// maze.add_block(Cell::new(4, 0))?;
/// assert_eq!(maze.surroundings(Cell::new(0, 0), 9.0)?.blocks, [Cell::new(2, 0)]);
/// # Ok::<(), motionlab_maze::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    grid: Grid,
}

/// Walls become blocks, and all other costs open cells.
impl From<Grid> for Maze {
    fn from(mut grid: Grid) -> Self {
        if grid.costs().iter().any(|&cost| cost != 1 && cost != WALL) {
            let costs: Vec<u8> =
                grid.costs().iter().map(|&cost| if cost == WALL { WALL } else { 1 }).collect();
            _ = grid.set_costs(&costs);
        }
        Self { grid }
    }
}

impl Maze {
    /// A maze without blocks.
    pub fn new(width: usize, height: usize) -> Result<Self> {
        Ok(Self { grid: Grid::new(width, height)? })
    }

    /// Reads anything that [`Grid::parse`] does.
    pub fn from_text(input: impl AsRef<[u8]>, origin: Origin) -> Result<Self> {
        let mut grid = Grid::parse(input.as_ref())?;
        if origin == Origin::BottomLeft {
            grid.flip_rows();
        }
        Ok(grid.into())
    }

    /// Lines of `-` for an open cell and `x` for a block.
    pub fn to_text(&self, origin: Origin) -> String {
        if origin == Origin::TopLeft {
            return self.grid.to_text(Format::Maze);
        }
        let mut grid = self.grid.clone();
        grid.flip_rows();
        grid.to_text(Format::Maze)
    }

    /// The maze as costs of 1 and walls: its size, its cells and its shortest paths.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Makes `cell` a block, whatever it was.
    pub fn add_block(&mut self, cell: Cell) -> Result<()> {
        self.grid.set(cell, WALL)
    }

    /// Opens `cell`, whatever it was.
    pub fn remove_block(&mut self, cell: Cell) -> Result<()> {
        self.grid.set(cell, 1)
    }

    /// What can be seen from `position`, out to `view_range` between centres.
    ///
    /// That always includes the cell and its 8 neighbours. One open cell sees another exactly when the other
    /// sees it. `view_range` is at least 1, and may be infinite.
    pub fn surroundings(&self, position: Cell, view_range: f64) -> Result<Context> {
        let mut context = self.empty_context();
        self.look(position, view_range, |cell, is_open| context.add(cell, is_open))?;
        Ok(context)
    }

    /// Reports each cell of [`surroundings`](Self::surroundings), with whether it is open.
    #[doc(hidden)]
    pub fn look(&self, position: Cell, view_range: f64, report: impl FnMut(Cell, bool)) -> Result<()> {
        self.grid.check("position", position)?;
        let (range, mut count) = (Range::new(view_range)?, 0);
        if range.window(&self.grid) > MAX_CONTEXT_CELLS {
            sight::look(&self.grid, position, range, |_, _| count += 1);
        }
        if count > MAX_CONTEXT_CELLS {
            let problem = format_args!(
                "shows {count} cells, and a context holds {MAX_CONTEXT_CELLS}; use a range of 1000 or less"
            );
            return Err(Error::limit("view_range", problem));
        }
        sight::look(&self.grid, position, range, report);
        Ok(())
    }

    /// Every cell, row by row.
    pub fn full_context(&self) -> Result<Context> {
        let mut context = self.empty_context();
        self.look_everywhere(|cell, is_open| context.add(cell, is_open))?;
        Ok(context)
    }

    /// Reports each cell of [`full_context`](Self::full_context), with whether it is open.
    #[doc(hidden)]
    pub fn look_everywhere(&self, mut report: impl FnMut(Cell, bool)) -> Result<()> {
        let cells = self.grid.costs().len();
        if cells > MAX_CONTEXT_CELLS {
            let problem = format_args!(
                "has {cells} cells, and a full context holds {MAX_CONTEXT_CELLS}; use surroundings"
            );
            return Err(Error::limit("maze", problem));
        }
        for (row, y) in self.grid.costs().chunks(self.grid.width()).zip(0..) {
            row.iter().zip(0..).for_each(|(&cost, x)| report(Cell::new(x, y), cost != WALL));
        }
        Ok(())
    }

    /// A start and a goal that lie far apart along `direction`, with a way between them if there are such cells.
    ///
    /// The open cells are put in order along the direction, and paired from both ends inward. The answer is the
    /// first pair that is connected, or else the outermost. It is `None` only if no cell is open.
    pub fn far_ends(&self, direction: [f64; 2]) -> Result<Option<[Cell; 2]>> {
        let [dx, dy] = direction;
        check::within("direction.x", dx, -1e9, 1e9)?;
        check::within("direction.y", dy, -1e9, 1e9)?;
        let (labels, width) = (self.grid.regions(1)?.labels, self.grid.width() as u32);
        let cell = |index: u32| Cell::new((index % width) as i32, (index / width) as i32);
        let along = |&index: &u32| f64::from(cell(index).x) * dx + f64::from(cell(index).y) * dy + 0.0;
        let mut open: Vec<u32> =
            (0..labels.len() as u32).filter(|&index| labels[index as usize] != 0).collect();
        open.sort_by(|a, b| along(a).total_cmp(&along(b)));
        let mut pairs = open.iter().zip(open.iter().rev()).map(|(&first, &last)| [first, last]);
        let joined =
            pairs.clone().take(open.len() / 2).find(|&[a, b]| labels[a as usize] == labels[b as usize]);
        Ok(joined.or(pairs.next()).map(|pair| pair.map(cell)))
    }

    fn empty_context(&self) -> Context {
        Context { width: self.grid.width(), height: self.grid.height(), ..Context::default() }
    }
}
