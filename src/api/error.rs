//! The errors that a caller in Rust can meet.

use crate::error;
use std::fmt;

/// Why a question has no answer. Later versions may add more reasons.
///
/// ```
/// # use dungeon::*;
/// let error = Dungeon::new(&[i64::MIN], 1, 1)?.min_health().unwrap_err();
/// assert_eq!(error, Error::Overflow);
/// assert_eq!(error.to_string(), "overflow: a result is i64::MAX or more, or below i64::MIN");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The number of cells is not `rows * cols`, or `count` times that in a batch.
    Shape,
    /// `rows` or `cols` is 0.
    EmptyGrid,
    /// The cap is below 1.
    MaxHealth,
    /// The start health is below 1 or above the cap.
    StartHealth,
    /// The moves are not exactly `rows - 1` of `D` and `cols - 1` of `R`.
    Moves,
    /// A result is `i64::MAX` or more, or a margin is below `i64::MIN`.
    Overflow,
    /// Memory for the result, or to work in, could not be had.
    OutOfMemory,
    /// A bug in the library was caught.
    Internal,
    /// The rows are not all of one length.
    Ragged,
    /// A view reaches outside its slice, or has more than `isize::MAX` cells.
    Bounds,
}

impl Error {
    pub(super) fn of(error: error::Error) -> Self {
        match error {
            error::Error::EmptyGrid => Self::EmptyGrid,
            error::Error::TooLarge => Self::Bounds,
            error::Error::Options => Self::MaxHealth,
            error::Error::Health => Self::StartHealth,
            error::Error::Moves => Self::Moves,
            error::Error::Overflow => Self::Overflow,
            error::Error::OutOfMemory => Self::OutOfMemory,
            // The rest are about the pointers and buffers of a caller in C.
            _ => Self::Internal,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Shape => "the number of cells is not rows * cols",
            Self::EmptyGrid => "the grid is empty: it has no rows or no columns",
            Self::MaxHealth => "max_health is below 1",
            Self::StartHealth => "the start health is below 1 or above max_health",
            Self::Moves => "the moves are not rows - 1 of 'D' and cols - 1 of 'R'",
            Self::Overflow => "overflow: a result is i64::MAX or more, or below i64::MIN",
            Self::OutOfMemory => "out of memory",
            Self::Internal => "internal error: this is a bug in libdungeon",
            Self::Ragged => "the rows are not all of one length",
            Self::Bounds => "the view reaches outside its slice, or has too many cells",
        })
    }
}

impl std::error::Error for Error {}
