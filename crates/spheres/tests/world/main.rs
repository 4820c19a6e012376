//! `World` against conservation laws, closed forms and brute force.

mod collisions;
mod editing;
mod forces;
mod friction;
mod gas;
mod gravity;
mod piles;
mod ramps;
mod resting;
mod scenery;
mod snapshots;
mod support;
