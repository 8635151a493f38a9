//! Asks memory for the cells that come next while the lanes work through the present ones.
//!
//! A pass uses up one row's worth of cells, so it asks for as many. Short rows are asked for in
//! order, as one stream. For long rows, eight streams, one for each lane, are faster.

use super::geometry::Geometry;
use super::read::Reader;
use super::record::PassRecorder;
use crate::grid::{Grid, Stack};
use crate::simd::hints::{prefetch, untracked};
use crate::simd::{BLOCK, LANES};

const LINE: isize = 64;
const PAGE: usize = 4096;
/// Cells that span no more than this are probably in a cache.
const MAX_CACHED_BYTES: usize = 1 << 20;
const MIN_LONG_ROW_BYTES: usize = 6 << 10;
/// From this length, the processor follows the lanes best by itself.
const MIN_HUGE_ROW_BYTES: usize = 16 << 10;
/// With fewer rows, much of what is asked for would lie outside the tile.
const MIN_ROWS: usize = 4 * LANES;

/// The bytes of a row, or 0 where asking ahead is of no use.
fn streamed_row_bytes(cells: &Grid) -> usize {
    let stride = cells.strides().1.abs();
    let is_far = cells.footprint() > MAX_CACHED_BYTES;
    if is_far && stride <= LINE && !cells.runs_across_memory() {
        cells.cols() * stride as usize
    } else {
        0
    }
}

/// What a pass asks for. All steps are in bytes.
#[derive(Clone, Copy)]
pub(super) struct Ahead {
    first: *const u8,
    per_pass: isize,
    /// From one lane's stream to the next's, or 0 for one stream.
    per_lane: isize,
    is_streamed: bool,
}

impl Ahead {
    /// For a batch, in which a pass uses up eight rows: the rows a page before `grids`.
    pub(super) fn in_batch(grids: &Stack) -> Self {
        let grid = grids.grid(0);
        let per_pass = grid.strides().0.wrapping_mul(-(LANES as isize));
        let lead = per_pass.wrapping_sub(PAGE as isize * grids.grid_stride().signum());
        let first = grid.address(0, 0).wrapping_offset(lead);
        Self { first, per_pass, per_lane: 0, is_streamed: streamed_row_bytes(&grid) > 0 }
    }

    pub(super) fn in_tile<P: PassRecorder>(cells: &Grid, geometry: &Geometry) -> Self {
        let ((row_stride, stride), row_bytes) = (cells.strides(), streamed_row_bytes(cells));
        let first = cells.address((cells.rows() - 1).wrapping_sub(rows_per_page(row_bytes)), 0);
        let ahead = Self { first, per_pass: -row_stride, per_lane: 0, is_streamed: row_bytes > 0 };
        let is_adjacent = stride.unsigned_abs() == cells.cell_type().size();
        let per_lane = (geometry.cols(1).start as isize * stride).wrapping_sub(row_stride);
        // A loop that records has no registers to spare for eight streams.
        if row_bytes < MIN_LONG_ROW_BYTES || !is_adjacent || !P::KEEPS_NOTHING {
            return ahead;
        }
        let first = ahead.first.wrapping_offset(row_stride.wrapping_mul(LANES as isize - 1));
        let is_streamed = row_bytes < MIN_HUGE_ROW_BYTES && cells.rows() >= MIN_ROWS;
        Self { first, per_lane, is_streamed, ..ahead }
    }

    pub(super) fn is_by_lane(&self) -> bool {
        self.per_lane != 0
    }

    /// For the pass in which the lanes' rows begin at `offset`.
    #[inline(always)]
    pub(super) fn in_pass<const BY_LANE: bool>(&self, pass: usize, offset: isize) -> Self {
        let start = self
            .per_pass
            .wrapping_mul(pass as isize)
            .wrapping_sub(offset.wrapping_mul(LANES as isize));
        Self { first: self.first.wrapping_offset(if BY_LANE { 0 } else { start }), ..*self }
    }

    /// Asks for as many cells as the lanes use up in the block at `col`, which is at `offset`.
    /// Short rows are asked for even if they are in a cache, as that costs no more than skipping.
    #[inline(always)]
    pub(super) fn fetch<R: Reader, const BY_LANE: bool>(
        &self,
        col: usize,
        offset: isize,
        stride: isize,
    ) {
        let lines = stride.unsigned_abs().wrapping_mul(BLOCK * LANES).div_ceil(LINE as usize);
        let (line, in_order) = (
            LINE * stride.signum(),
            self.first.wrapping_offset(offset.wrapping_mul(LANES as isize)),
        );
        if R::STRIDE.is_none() {
            let mut left = if self.is_streamed { lines as isize * line } else { 0 };
            while left != 0 {
                left = untracked(left - line);
                prefetch(in_order.wrapping_offset(left));
            }
        } else if !BY_LANE {
            (0..lines as isize)
                .rev()
                .for_each(|index| prefetch(in_order.wrapping_offset(index * line)));
        } else if self.is_streamed {
            // The lanes take turns, so that each comes up before it has used a line.
            let turn = col / BLOCK * lines % LANES;
            for lane in (turn..turn + lines).rev() {
                prefetch(self.first.wrapping_offset(
                    offset.wrapping_add(self.per_lane.wrapping_mul(lane as isize)),
                ));
            }
        }
    }
}

fn rows_per_page(row_bytes: usize) -> usize {
    PAGE.checked_div(row_bytes).unwrap_or(1).max(1)
}

/// Asks for a line in each of a few pages above `row`. Looking up a page stalls the processor,
/// but look-ups that start together overlap. Returns how many rows that is for.
pub(super) fn look_up_pages(cells: &Grid, row: usize) -> usize {
    const PAGES_AT_A_TIME: usize = 24;
    let row_bytes = streamed_row_bytes(cells);
    if row_bytes == 0 || cells.rows() < MIN_ROWS {
        return 128;
    }
    let (pages_per_row, step) = (row_bytes.div_ceil(PAGE), rows_per_page(row_bytes));
    let (rows, page) = (
        PAGES_AT_A_TIME.div_ceil(pages_per_row) * step,
        PAGE as isize * cells.strides().1.signum(),
    );
    for rows_ahead in (rows + step..2 * rows + step).step_by(step) {
        let first = cells.address(row.wrapping_sub(rows_ahead), 0);
        (0..pages_per_row as isize)
            .rev()
            .for_each(|index| prefetch(first.wrapping_offset(index * page)));
    }
    rows
}
