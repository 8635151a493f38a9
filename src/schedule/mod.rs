//! The size and order of tiles, and the threads that share them.

mod engine;
mod sweep;
pub(crate) mod sync;
pub(crate) mod threads;
mod tiling;

pub(crate) use engine::Engine;
#[cfg(test)]
pub(crate) use engine::Limits;
pub(crate) use sweep::{Border, Place, Sweep};
pub(crate) use tiling::{Cuts, Purpose, Tiling};
