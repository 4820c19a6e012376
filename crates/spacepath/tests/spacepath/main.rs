//! The planner against independent answers.

mod brute_force;
#[path = "../common/mod.rs"]
mod common;
mod known_scenes;
mod moving;
mod planner;
