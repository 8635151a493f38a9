//! Every way in which a call can fail.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// It is as large as a pointer for speed. With a smaller error, the compiler moves the value of a
/// `Result` in two pieces: the byte that the error shares with it, and the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(usize)]
pub(crate) enum Error {
    NullPointer,
    EmptyGrid,
    TooLarge,
    CellType,
    Strides,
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
    // A panic may leave outputs half written. The contract allows that after `Internal`.
    catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(Error::Internal))
}
