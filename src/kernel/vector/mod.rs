//! The vector kernel: the recurrence in eight lanes of 32 bits.
//!
//! `segments.rs` shares the columns of one tile among the lanes, and `batch.rs` gives each lane a
//! grid of its own. Both run the inner loop in `passes.rs`, with the recurrence in `step.rs`.
//!
//! `diagonals/` solves level-sized grids, and `layers.rs` mends. Both work on the copy of the cells
//! that `gains.rs` makes.

mod batch;
mod cursor;
pub(super) mod diagonals;
mod form;
mod gains;
mod hand_over;
mod lanes;
mod layers;
mod loops;
mod passes;
mod prefetch;
mod read;
mod segments;
mod step;

pub(crate) use batch::Batch;
pub(crate) use layers::{GainsForLayers, Layers};
pub(super) use segments::Segments;
