//! Every way in which a call can fail.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// A whole word, so that it does not split the word that it overlays in a `Result`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(usize)]
pub(crate) enum Error {
    NullPointer,
    EmptyGrid,
    TooLarge,
    CellType,
    Options,
    Health,
    Moves,
    BufferTooSmall,
    Misaligned,
    Overflow,
    OutOfMemory,
    Internal,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

#[inline]
pub(crate) fn require(condition: bool, otherwise: Error) -> Result<()> {
    if condition { Ok(()) } else { Err(otherwise) }
}

/// Runs `work`, turning a panic into [`Error::Internal`].
#[inline(always)]
pub(crate) fn catch_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    // Unwind safety: after `Internal`, all that `work` may have half written is unspecified.
    catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(Error::Internal))
}
