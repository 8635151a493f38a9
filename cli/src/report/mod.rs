//! What the commands print.

mod draw;
pub mod json;
pub mod text;
pub mod verdict;
