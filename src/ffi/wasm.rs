//! Memory for a WebAssembly host, which cannot allocate inside the module by itself.

use std::alloc::{self, Layout};
use std::ffi::c_void;
use std::ptr;

fn layout(bytes: usize) -> Option<Layout> {
    Layout::from_size_align(bytes.max(1), 8).ok()
}

/// A block of the module's memory, aligned to 8, or NULL if there is no room. Since version 1.1.
#[cfg(target_arch = "wasm32")]
#[unsafe(no_mangle)]
pub extern "C" fn dungeon_alloc(bytes: usize) -> *mut c_void {
    // SAFETY: the layout's size is not 0.
    layout(bytes).map_or(ptr::null_mut(), |layout| unsafe { alloc::alloc(layout) }.cast())
}

/// Frees a block from dungeon_alloc, given the `bytes` that were asked for. NULL is ignored.
#[cfg(target_arch = "wasm32")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dungeon_free(block: *mut c_void, bytes: usize) {
    if let Some(layout) = layout(bytes).filter(|_| !block.is_null()) {
        // SAFETY: the caller keeps the header's contract, so this is the block's own layout.
        unsafe { alloc::dealloc(block.cast(), layout) }
    }
}
