//! Allocation that fails with an error instead of ending the process.

use crate::error::{Error, Result};

/// An empty vector that takes `capacity` elements without allocating again.
pub(crate) fn reserved<T>(capacity: usize) -> Result<Vec<T>> {
    let mut vector = Vec::new();
    vector.try_reserve_exact(capacity).map_err(|_| Error::OutOfMemory)?;
    Ok(vector)
}

pub(crate) fn filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>> {
    let mut vector = reserved(len)?;
    vector.resize(len, value);
    Ok(vector)
}
