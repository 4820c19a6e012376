//! Elastic bands, and the plain chain.

mod band;
mod chain;
mod wire;
