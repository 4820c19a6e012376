//! The memory that queries reuse.

use crate::search::{CellSearch, Reach};
use crate::{AnyAngleSearch, Grid, Result};
use std::sync::{Mutex, PoisonError};

/// The tables and open lists of queries, kept from one to the next. It never changes an answer.
///
/// A [`Grid`] lends one to each of its own queries, so most programs need not know of it. Own one to decide when its
/// memory is freed, or to give each thread its own. It serves any grid, and is quickest when it stays with one, since
/// it then only patches its tables after edits.
///
/// ```
/// use motionlab_grid::{Cell, Grid, PathOptions, Workspace};
///
/// let grid = Grid::new(64, 64)?;
/// std::thread::scope(|scope| {
///     for x in 0..4 {
///         let grid = &grid;
///         scope.spawn(move || {
///             let mut workspace = Workspace::default();
///             let path = workspace.find_path(grid, Cell::new(x, 0), Cell::new(x, 63), PathOptions::default());
///             assert_eq!(path.unwrap().cost, 63.0);
///         });
///     }
/// });
/// # Ok::<(), motionlab_grid::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Workspace {
    pub(crate) cells: CellSearch,
    pub(crate) reach: Reach,
    pub(crate) any_angle: AnyAngleSearch,
}

/// The workspaces of a grid that no query is using. The lock is held only to take one or to return it, so threads
/// search at the same time. Nothing that can abort happens under it, since in wasm it would then stay locked.
#[derive(Default)]
#[expect(clippy::vec_box, reason = "a workspace is large, and moves twice in every query")]
pub(crate) struct Pool(Mutex<Vec<Box<Workspace>>>);

impl Pool {
    fn take(&self) -> Box<Workspace> {
        #[cold]
        fn first() -> Box<Workspace> {
            Box::default()
        }
        let spare = self.0.lock().unwrap_or_else(PoisonError::into_inner).pop();
        spare.unwrap_or_else(first)
    }

    fn put_back(&self, workspace: Box<Workspace>) {
        let mut spares = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if spares.try_reserve(1).is_ok() {
            spares.push(workspace);
        }
    }
}

impl Grid {
    /// Runs `query` with one of the grid's own workspaces.
    pub(crate) fn with_workspace<T>(&self, query: impl FnOnce(&mut Workspace) -> Result<T>) -> Result<T> {
        let mut workspace = self.pool.take();
        let answer = query(&mut workspace);
        self.pool.put_back(workspace);
        answer
    }
}
