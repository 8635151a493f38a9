//! Tests that reach below the C ABI, to choose the kernel, the tiles and the number of workers.
//! `tests/` drives the built library from C.

mod capped_rims;
mod cases;
mod dead_ends;
mod diagonals;
mod explain;
mod mend;
mod oracle;
mod panics;
mod plans;
mod proof;
mod properties;
mod soundness;
mod two_rows;
mod via;
mod window_rims;
