//! Solves the Dungeon Game behind a C ABI. `include/dungeon.h` is the only public interface.
//!
//! Each layer imports only from those below it:
//!
//! 1. `ffi` checks the caller's arguments and turns errors and panics into statuses.
//! 2. `answer`, `route`, `table`, `forward`, `batch` and `tile` each answer one question.
//! 3. `sweep` visits a grid tile by tile, on the `threads` that the `engine` allows.
//! 4. `kernel` turns a tile's bottom and right edges into its top and left edges.
//! 5. `grid`, `cell`, `rules`, `memory` and `error` are the shared vocabulary.

mod answer;
mod batch;
mod cell;
mod engine;
mod error;
mod ffi;
mod forward;
mod grid;
mod kernel;
mod memory;
mod route;
mod rules;
mod sweep;
mod table;
mod threads;
mod tile;

#[cfg(test)]
mod tests;
