//! Fields and crowds. They share their grid, which they only ever read, so a trap in one cannot harm it.

mod crowd;
mod field;
mod options;
mod register;
mod snapshot;
