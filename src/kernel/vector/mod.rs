//! The vector kernel: the recurrence in eight lanes of 32 bits.
//!
//! `segments.rs` shares the columns of one tile among the lanes, and `batch.rs` gives each lane a
//! grid of its own. Both run the inner loop in `passes.rs`, with the recurrence in `step.rs`.

mod batch;
mod cursor;
mod form;
mod hand_over;
mod lanes;
mod loops;
mod passes;
mod prefetch;
mod read;
mod segments;
mod step;

pub(crate) use batch::Batch;
pub(super) use segments::Segments;
