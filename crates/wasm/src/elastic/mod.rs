//! Elastic bands, their travellers, and the plain chain.

mod band;
mod chain;
mod obj;
mod traveller;
mod wire;
