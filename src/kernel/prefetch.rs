//! Asks memory for the cells that come next while the lanes work through the present ones.
//!
//! A pass uses up one row's worth of cells, so it asks for as many. Short rows are asked for in
//! order, as one stream. Where segments are long, eight streams, one for each lane, are faster.

use super::geometry::Geometry;
use super::read::Reader;
use super::record::PassRecorder;
use crate::grid::{Grid, Stack};
use crate::simd::hints::{prefetch, untracked};
use crate::simd::{BLOCK, LANES};
use std::num::NonZeroIsize;

const LINE: usize = 64;
const PAGE: usize = 4096;
const PAGES_AT_A_TIME: usize = 24;
/// Cells that span no more than this are probably in a cache.
const MAX_CACHED_BYTES: usize = 1 << 20;
/// Rows from this long up are asked for lane by lane.
const MIN_LONG_ROW_BYTES: usize = 6 << 10;

/// With fewer long rows, much of what is asked for would lie outside the tile. The processor is
/// left to follow the lanes by itself.
const MIN_ROWS: usize = 4 * LANES;

fn is_streamed(cells: &Grid) -> bool {
    cells.footprint() > MAX_CACHED_BYTES
        && cells.strides().1.unsigned_abs() <= LINE
        && !cells.runs_across_memory()
}

/// The cache lines that the lanes use up in a block.
#[inline(always)]
fn lines_per_block(stride: isize) -> isize {
    (BLOCK * LANES * stride.unsigned_abs()).div_ceil(LINE) as isize
}

/// What a pass asks for.
#[derive(Clone, Copy)]
pub(super) struct Ahead {
    first: *const u8,
    /// The step in bytes from one pass's cells to the next's.
    per_pass: isize,
    /// The step in bytes from one lane's stream to the next's, if each has its own.
    per_lane: Option<NonZeroIsize>,
    /// The lines to ask for in each block of cells that are not adjacent.
    strided_lines: isize,
}

impl Ahead {
    #[inline(always)]
    fn one_stream(cells: &Grid, first: *const u8, per_pass: isize) -> Self {
        let strided_lines = if is_streamed(cells) { lines_per_block(cells.strides().1) } else { 0 };
        Self { first, per_pass, per_lane: None, strided_lines }
    }

    /// For a batch, in which a pass uses up eight rows: the rows a page before `grids`.
    #[inline(always)]
    pub(super) fn before(grids: &Stack) -> Self {
        let grid = grids.grid(0);
        let per_pass = grid.strides().0.wrapping_mul(-(LANES as isize));
        let lead = PAGE as isize * grids.grid_stride().signum();
        Self::one_stream(
            &grid,
            grid.address(0, 0).wrapping_offset(per_pass.wrapping_sub(lead)),
            per_pass,
        )
    }

    /// For the pass in which the lanes' rows begin at `offset`.
    #[inline(always)]
    pub(super) fn in_pass(&self, pass: usize, offset: isize) -> Self {
        let start = match self.per_lane {
            Some(_) => 0,
            None => self
                .per_pass
                .wrapping_mul(pass as isize)
                .wrapping_sub(offset.wrapping_mul(LANES as isize)),
        };
        Self { first: self.first.wrapping_offset(start), ..*self }
    }

    /// Asks for as many cells as the lanes use up in the block at `offset`. Adjacent cells are
    /// asked for even if they are in a cache, as that costs no more than skipping them.
    #[inline(always)]
    pub(super) fn fetch<R: Reader, P: PassRecorder>(&self, offset: isize, stride: isize) {
        let line = LINE as isize * stride.signum();
        let in_one_stream = |bytes| {
            self.first.wrapping_offset(offset.wrapping_mul(LANES as isize).wrapping_add(bytes))
        };
        // A loop that records has no registers to spare for eight streams.
        match (R::STRIDE, self.per_lane.filter(|_| P::KEEPS_NOTHING)) {
            (None, _) => {
                let mut left = self.strided_lines * line;
                while left != 0 {
                    left = untracked(left - line);
                    prefetch(in_one_stream(left));
                }
            }
            (Some(_), None) => {
                (0..lines_per_block(stride))
                    .rev()
                    .for_each(|index| prefetch(in_one_stream(index * line)));
            }
            (Some(_), Some(per_lane)) => {
                // The lanes take turns, so that each comes up before it has used a line.
                let lines = lines_per_block(stride);
                let block = offset.div_euclid(BLOCK as isize * stride.abs());
                let lane = block.wrapping_mul(lines).rem_euclid(LANES as isize);
                let first = self
                    .first
                    .wrapping_offset(offset.wrapping_add(lane.wrapping_mul(per_lane.get())));
                (0..lines).rev().for_each(|index| {
                    prefetch(first.wrapping_offset(index.wrapping_mul(per_lane.get())))
                });
            }
        }
    }
}

/// How far ahead to look in a tile.
pub(super) struct Prefetcher<'a> {
    cells: Grid<'a>,
    /// The bytes of a row, or 0 if the cells are in a cache.
    row_bytes: usize,
    /// The rows in a page's worth of cells: the lead that lets an answer arrive in time.
    rows_per_page: usize,
}

impl<'a> Prefetcher<'a> {
    #[inline(always)]
    pub(super) fn new(cells: Grid<'a>) -> Self {
        let row_bytes =
            if is_streamed(&cells) { cells.cols() * cells.strides().1.unsigned_abs() } else { 0 };
        let rows_per_page = PAGE.checked_div(row_bytes).unwrap_or(1).max(1);
        Self { cells, row_bytes, rows_per_page }
    }

    #[inline(always)]
    pub(super) fn ahead<P: PassRecorder>(&self, geometry: &Geometry) -> Ahead {
        let (row_stride, stride) = self.cells.strides();
        let row = (self.cells.rows() - 1).wrapping_sub(self.rows_per_page);
        let ahead = Ahead::one_stream(&self.cells, self.cells.address(row, 0), -row_stride);
        if self.row_bytes >= MIN_LONG_ROW_BYTES && self.cells.rows() < MIN_ROWS {
            return Ahead::one_stream(&self.cells, self.cells.address(self.cells.rows() - 1, 0), 0);
        }
        if !P::KEEPS_NOTHING
            || self.row_bytes < MIN_LONG_ROW_BYTES
            || stride.unsigned_abs() != self.cells.cell_type().size()
        {
            return ahead;
        }
        let per_lane = (geometry.cols(1).start as isize * stride).wrapping_sub(row_stride);
        let first = self.cells.address(row.wrapping_add(LANES - 1), 0);
        Ahead { first, per_lane: NonZeroIsize::new(per_lane), ..ahead }
    }

    /// Asks for a line in each of a few pages above `row`. Looking up a page stalls the processor,
    /// but look-ups that start together overlap. Returns how many rows that is for.
    #[inline(always)]
    pub(super) fn look_up_pages(&self, row: usize) -> usize {
        if self.row_bytes == 0 || self.cells.rows() < MIN_ROWS {
            return 128;
        }
        let pages_per_row = self.row_bytes.div_ceil(PAGE);
        let rows = PAGES_AT_A_TIME.div_ceil(pages_per_row) * self.rows_per_page;
        let page = PAGE as isize * self.cells.strides().1.signum();
        for rows_ahead in
            (rows + self.rows_per_page..2 * rows + self.rows_per_page).step_by(self.rows_per_page)
        {
            let first = self.cells.address(row.wrapping_sub(rows_ahead), 0);
            for index in (0..pages_per_row).rev() {
                prefetch(first.wrapping_offset(index as isize * page));
            }
        }
        rows
    }
}
