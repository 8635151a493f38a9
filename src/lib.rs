//! Solves the Dungeon Game: the least health with which a knight can cross a grid, moving right or
//! down, where each cell is added to his health and he dies at 0.
//!
//! ```
//! use dungeon::Dungeon;
//!
//! let cells = [-2, -3, 3, -5, -10, 1, 10, 30, -5];
//! let level = Dungeon::new(&cells, 3, 3)?;
//! assert_eq!(level.min_health()?, Some(7));
//! assert_eq!(level.wall(3).route()?.unwrap().moves, "DDRR");
//! # Ok::<(), dungeon::Error>(())
//! ```
//!
//! Start at [`Dungeon`]. The crate also builds a shared library with a C ABI, which
//! `include/dungeon.h` describes.

// Each layer imports only from those below it:
//
// 1. `api` and `ffi` check the arguments of callers in Rust and in C, and catch panics.
// 2. `query` answers the questions: the least health, the route, the tables and so on.
// 3. `schedule` visits a grid tile by tile, on as many threads as the caller allows.
// 4. `kernel` turns a tile's bottom and right edges into its top and left edges.
// 5. `simd` wraps the instruction sets.
// 6. `grid`, `cell`, `rules`, `direction`, `mark`, `memory` and `error` are the shared vocabulary.

// A target with no instruction-set file never reaches the vector code.
#![cfg_attr(
    not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")),
    allow(dead_code)
)]

mod api;
mod cell;
mod direction;
mod error;
mod ffi;
mod grid;
mod kernel;
pub mod mark;
mod memory;
mod query;
mod rules;
mod schedule;
mod simd;

pub use api::{Batch, Cell, Dungeon, Error, ExitRoute, Mend, Replay, Route, cells_on};
pub use rules::UNREACHABLE;

#[cfg(test)]
mod tests;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
