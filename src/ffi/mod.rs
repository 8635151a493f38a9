//! The C ABI. `types.rs`, `functions.rs` and `wasm.rs` become the header, doc comments and all.

mod arguments;
pub(crate) mod functions;
mod status;
pub(crate) mod types;
#[cfg(target_arch = "wasm32")]
mod wasm;
