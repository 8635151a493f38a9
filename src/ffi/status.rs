//! From results and panics to statuses, and from statuses to words.

use super::types::*;
use crate::error::{Error, Result, catch_panic};
use std::ffi::CStr;

/// Runs the body of an exported function, which returns whether the knight can make it.
#[inline(always)]
pub(super) fn guard(body: impl FnOnce() -> Result<bool>) -> dungeon_status {
    match catch_panic(body) {
        Ok(true) => DUNGEON_OK,
        Ok(false) => DUNGEON_NO_ROUTE,
        Err(Error::NullPointer) => DUNGEON_ERR_NULL_POINTER,
        Err(Error::EmptyGrid) => DUNGEON_ERR_EMPTY_GRID,
        Err(Error::TooLarge) => DUNGEON_ERR_TOO_LARGE,
        Err(Error::CellType) => DUNGEON_ERR_CELL_TYPE,
        Err(Error::Options) => DUNGEON_ERR_OPTIONS,
        Err(Error::Health) => DUNGEON_ERR_HEALTH,
        Err(Error::Moves) => DUNGEON_ERR_MOVES,
        Err(Error::BufferTooSmall) => DUNGEON_ERR_BUFFER_TOO_SMALL,
        Err(Error::Misaligned) => DUNGEON_ERR_MISALIGNED,
        Err(Error::Overflow) => DUNGEON_ERR_OVERFLOW,
        Err(Error::OutOfMemory) => DUNGEON_ERR_OUT_OF_MEMORY,
        Err(Error::Internal) => DUNGEON_ERR_INTERNAL,
        Err(Error::Strides) => DUNGEON_ERR_STRIDES,
    }
}

pub(super) fn message(status: dungeon_status) -> &'static CStr {
    match status {
        DUNGEON_OK => c"success",
        DUNGEON_NO_ROUTE => c"no route: the knight cannot reach the last cell alive",
        DUNGEON_ERR_NULL_POINTER => c"a required pointer is NULL",
        DUNGEON_ERR_EMPTY_GRID => c"the grid is empty: it has no rows or no columns",
        DUNGEON_ERR_TOO_LARGE => c"the grid or an output is too large to address",
        DUNGEON_ERR_CELL_TYPE => c"unknown cell type: use a DUNGEON_TYPE_ constant",
        DUNGEON_ERR_OPTIONS => {
            c"invalid options: a wrong size, an unknown flag or field, a negative cap, \
              or a wall value that lacks its flag or does not fit the cell type"
        }
        DUNGEON_ERR_HEALTH => {
            c"a start health or edge value is below 1, or a start health is above the cap"
        }
        DUNGEON_ERR_MOVES => c"the moves are not rows - 1 of 'D' and cols - 1 of 'R'",
        DUNGEON_ERR_BUFFER_TOO_SMALL => c"an output buffer is too small",
        DUNGEON_ERR_MISALIGNED => c"a pointer is not aligned for its type",
        DUNGEON_ERR_OVERFLOW => c"overflow: a result is INT64_MAX or more, or below INT64_MIN",
        DUNGEON_ERR_OUT_OF_MEMORY => c"out of memory",
        DUNGEON_ERR_INTERNAL => c"internal error: this is a bug in libdungeon",
        DUNGEON_ERR_STRIDES => c"a stride is shorter than a cell: give strides in bytes, not cells",
        _ => c"unknown status",
    }
}
