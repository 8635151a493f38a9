//! The order of tiles, and the threads that share them.

mod engine;
mod sweep;
pub(crate) mod sync;
pub(crate) mod threads;

pub(crate) use engine::Engine;
pub(crate) use sweep::{Cuts, MAX_EDGE_ON_STACK, Place, Sweep};
