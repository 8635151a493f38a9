//! Solves the Dungeon Game behind a C ABI. `include/dungeon.h` is the only public interface.
//!
//! Each layer imports only from those below it:
//!
//! 1. `ffi` checks the caller's arguments and turns errors and panics into statuses.
//! 2. `query` answers the questions: the least health, the route, the tables and so on.
//! 3. `schedule` visits a grid tile by tile, on as many threads as the caller allows.
//! 4. `kernel` turns a tile's bottom and right edges into its top and left edges.
//! 5. `simd` wraps the instruction sets.
//! 6. `grid`, `cell`, `rules`, `direction`, `memory` and `error` are the shared vocabulary.

// A target with no instruction-set file never reaches the vector code.
#![cfg_attr(
    not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")),
    allow(dead_code)
)]

mod cell;
mod direction;
mod error;
mod ffi;
mod grid;
mod kernel;
mod memory;
mod query;
mod rules;
mod schedule;
mod simd;

#[cfg(test)]
mod tests;
