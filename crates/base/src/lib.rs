//! What every motionlab core shares: one error type, argument checks, and portable randomness.

#[doc(hidden)]
pub mod check;
mod error;
mod random;

pub use error::{Error, ErrorKind, Result};
pub use random::Random;
