//! Which cells each lane of the segment kernel solves, and when.
//!
//! A lane's *segment* is a run of columns. A *pass* solves one or two rows of every segment, and
//! each of those rows is a *turn*. The last lane starts on the bottom row, and each lane is one
//! pass behind its right neighbour.

use crate::simd::{ALL_LANES, BLOCK, LANES};
use std::ops::Range;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Geometry {
    rows: usize,
    pub(super) rows_per_pass: usize,
    /// The columns in a segment. All are as wide, so neighbours may share a few.
    pub(crate) width: usize,
    /// How many columns two neighbours share, at least.
    pub(super) overlap: usize,
    /// Lanes from 1 up to this one share `overlap + 1` columns with their left neighbour.
    pub(super) last_of_larger_overlap: usize,
}

impl Geometry {
    /// With fewer columns, two lanes would have the same segment.
    pub(crate) const MIN_COLS: usize = BLOCK + LANES - 1;

    /// The columns in a segment. A recorder takes only whole blocks. Without one, it is quicker to
    /// read one or two extra columns singly than to round up to another block.
    pub(crate) fn width_for(cols: usize, is_recorded: bool) -> usize {
        let width = cols.div_ceil(LANES);
        if is_recorded || width % BLOCK > 2 { width.next_multiple_of(BLOCK) } else { width }
    }

    pub(crate) fn new(rows: usize, cols: usize, is_recorded: bool) -> Self {
        assert!(cols >= Self::MIN_COLS);
        let width = Self::width_for(cols, is_recorded);
        let shared = LANES * width - cols;
        let (overlap, last_of_larger_overlap) = (shared / (LANES - 1), shared % (LANES - 1));
        Self { rows, rows_per_pass: 1, width, overlap, last_of_larger_overlap }
    }

    pub(super) fn with_rows_per_pass(self, rows_per_pass: usize) -> Self {
        assert!(rows_per_pass == 1 || (rows_per_pass == 2 && self.rows.is_multiple_of(2)));
        Self { rows_per_pass, ..self }
    }

    /// The rows and columns of the tile.
    pub(crate) fn shape(&self) -> (usize, usize) {
        (self.rows, self.cols(LANES - 1).end)
    }

    pub(crate) fn cols(&self, lane: usize) -> Range<usize> {
        let first = lane * (self.width - self.overlap) - lane.min(self.last_of_larger_overlap);
        first..first + self.width
    }

    /// The passes in which any one lane has rows to solve.
    pub(super) fn busy_passes(&self) -> usize {
        if self.rows_per_pass == 1 { self.rows } else { self.rows / 2 }
    }

    pub(super) fn passes(&self) -> usize {
        self.busy_passes() + LANES - 1
    }

    pub(super) fn turns(&self) -> usize {
        self.rows + (LANES - 1) * self.rows_per_pass
    }

    /// The turn in which `lane` solves `row`. The formula is its own inverse: given a turn in place
    /// of `row`, it returns the row.
    pub(super) fn turn(&self, lane: usize, row: usize) -> usize {
        self.turns() - 1 - lane * self.rows_per_pass - row
    }

    /// The lane whose first rows are in `pass`, if any.
    pub(super) fn starting_lane(pass: usize) -> Option<usize> {
        (LANES - 1).checked_sub(pass)
    }

    /// The lane whose last rows were in the pass before `pass`, if any.
    pub(super) fn lane_ending_before(&self, pass: usize) -> Option<usize> {
        Some(self.passes() - pass).filter(|&lane| lane < LANES)
    }

    pub(super) fn first_turn(&self, pass: usize) -> usize {
        pass * self.rows_per_pass
    }

    /// How many rows `lane` has yet to solve when `turn` begins.
    pub(super) fn rows_left(&self, lane: usize, turn: usize) -> usize {
        (self.turn(lane, 0) + 1).saturating_sub(turn).min(self.rows)
    }

    /// A bit for each lane that has rows to solve in `pass`.
    pub(super) fn busy_lanes(&self, pass: usize) -> u32 {
        let started = ALL_LANES << (LANES - 1).saturating_sub(pass);
        started & ALL_LANES >> (pass + 1).saturating_sub(self.busy_passes())
    }
}

#[cfg(test)]
#[path = "../tests/geometry.rs"]
mod tests;
