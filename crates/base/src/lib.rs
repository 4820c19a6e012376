//! What every motionlab core shares: one error type, argument checks, portable randomness, the envelope of a
//! snapshot, and the way to other threads.

#[doc(hidden)]
pub mod check;
mod error;
#[doc(hidden)]
pub mod once;
#[doc(hidden)]
pub mod parallel;
mod random;
#[doc(hidden)]
pub mod snapshot;

pub use error::{Error, ErrorKind, Result};
pub use random::Random;
