//! The two directions in which a grid is solved, and the conversion between them.
//!
//! Kernels only ever find needs, from the last cell to the first. A forward question, which starts
//! from a given health, is put to them in disguise: the grid is turned half a circle, and each
//! "need" is minus the best health. The smaller need is then the greater health, and the same
//! recurrence applies. The sign is changed back only as a result is written: by `to_caller`, or for
//! eight lanes at once by `kernel/record/table.rs`, which must agree with it.

use crate::grid::Grid;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    /// From the exit: the least health with which he can enter each cell.
    Backward,
    /// From the start: the most health that he can have after each cell.
    Forward,
}

impl Direction {
    /// The grid that a kernel is to solve for a forward question, and the need beyond its last
    /// cell.
    #[inline(always)]
    pub(crate) fn turn_forward<'a>(grid: &Grid<'a>, start_health: i64) -> (Grid<'a>, i128) {
        (grid.reversed(), -i128::from(start_health))
    }

    /// What a kernel's need means to the caller. Going forward it is a health, and the mark for
    /// unreachable, which is positive, becomes 0.
    #[inline(always)]
    pub(crate) fn to_caller(self, need: i128) -> i128 {
        match self {
            Self::Backward => need,
            Self::Forward => -need.min(0),
        }
    }
}
