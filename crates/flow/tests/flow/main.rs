//! Fields and crowds. The tests of orders, bodies and pedestrians run through the package, in tests/node.
#![allow(deprecated, reason = "the handles keep a grid and its fields together, and wrap the plain types")]

mod crowd;
mod field;
mod large;
#[path = "../../../grid/tests/oracle/mod.rs"]
mod oracle;
mod plain;
mod settings;
mod snapshot;
