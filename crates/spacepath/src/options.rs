use crate::Model;
use motionlab_base::{Error, Result, check};

const MEBIBYTE: u64 = 1 << 20;

/// How to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Algorithm {
    /// A*, guided by tables that know the ship's physics.
    #[default]
    AStar,
    /// Every state, in order of depth, for comparison. It takes no notice of the weight.
    BreadthFirst,
}

/// The ship, the method and the budgets of a search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    /// The kind of ship.
    pub model: Model,
    /// How to search.
    pub algorithm: Algorithm,
    /// The plan takes at most this many times the fewest steps. From 1 to 1000.
    ///
    /// `None` asks for the fewest steps, but takes the best plan so far when a budget ends, or when a fixed effort
    /// ends in a scene or a model whose tables give little hope of a proof. The plan's
    /// [`bound`](crate::Plan::bound) says how good it is proven to be.
    pub weight: Option<f64>,
    /// The search ends rather than expand more states than this. Table building is held in proportion.
    pub max_expanded: Option<u64>,
    /// The search ends rather than hold more bytes than this. At least 1 MiB; 256 MB by default.
    pub max_memory: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            model: Model::default(),
            algorithm: Algorithm::AStar,
            weight: None,
            max_expanded: None,
            max_memory: 256_000_000,
        }
    }
}

impl Options {
    /// Checks the options, and gives the weight to search with.
    pub(crate) fn checked_weight(&self) -> Result<f64> {
        if self.max_memory < MEBIBYTE {
            let problem = format_args!("must be at least {MEBIBYTE} bytes, not {}", self.max_memory);
            return Err(Error::invalid("max_memory", problem));
        }
        check::within("weight", self.weight.unwrap_or(1.0), 1.0, 1000.0)
    }
}
