//! The C ABI. `types.rs` and `functions.rs` become the header, doc comments and all.

mod arguments;
pub(crate) mod functions;
mod status;
pub(crate) mod types;
