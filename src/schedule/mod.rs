//! The size and order of tiles, and the threads that share them.

mod engine;
mod sweep;
pub(crate) mod sync;
pub(crate) mod threads;
mod tiling;

pub(crate) use engine::Engine;
#[cfg(test)]
pub(crate) use engine::Limits;
pub(crate) use sweep::{Border, Sweep};
pub(crate) use tiling::{Cuts, MAX_TABLE_ON_STACK, Place, Purpose, Tiling};
