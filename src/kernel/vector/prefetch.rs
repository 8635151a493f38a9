//! Prefetches the cells of later passes while the lanes work through the present one.
//!
//! A pass uses up one or two rows' worth of cells, so it prefetches as many. Memory serves two runs
//! of addresses that are some pages apart faster than one run. So there are two such *streams*, and
//! each takes half of those cells. Prefetching never faults, so a stream may point outside the
//! grid.

use crate::grid::{Grid, Stack};
use crate::simd::hints::{LINE, prefetch, untracked};
use crate::simd::{BLOCK, LANES};
use std::ops::Range;

const PAGE: usize = 4096;
/// Cells that span no more than this are probably in a cache.
const MAX_CACHED_BYTES: usize = 1 << 20;
const PAGES_AT_A_TIME: usize = 32;
/// Two streams keep up with eight lanes, so a stream moves this many times as fast as a lane, for
/// each row of a pass.
const PACE: usize = LANES / 2;
const _: () = assert!(2 * PACE == 8, "a prefetch scales its offset by this, and x86 stops at 8");

#[derive(Clone, Copy)]
pub(super) struct Ahead {
    /// The lowest address that each stream would prefetch in pass 0.
    streams: [*const u8; 2],
    /// How many bytes each pass subtracts from those addresses.
    per_pass: isize,
    /// Whether the cells are probably not in a cache, and lie at most a cache line apart. Passes of
    /// two rows do not count, as their streams are quicker left in a row each than aimed.
    is_streamed: bool,
}

impl Ahead {
    /// The streams take the two halves of a pass's row, or one of its two rows each. They stay a
    /// page or more ahead of the lanes.
    #[inline(always)]
    pub(super) fn in_tile(cells: &Grid, rows_per_pass: usize) -> Self {
        let is_dense = cells.strides().1.unsigned_abs() <= LINE && !cells.runs_across_memory();
        let is_from_memory = cells.footprint() > MAX_CACHED_BYTES && is_dense;
        let is_streamed = is_from_memory && rows_per_pass == 1;
        let lead = match (is_from_memory, rows_per_pass) {
            (false, _) => 1,
            (true, 1) => rows_per_page(cells) + 1,
            (true, _) => 2 * rows_per_page(cells),
        };
        let row = cells.rows().wrapping_sub(lead + rows_per_pass);
        let streams = match rows_per_pass {
            1 => [0, cells.cols() / 2].map(|col| cells.address(row, col)),
            _ => [row.wrapping_sub(1), row].map(|row| cells.address(row, 0)),
        };
        Self {
            streams,
            per_pass: cells.strides().0.wrapping_mul(rows_per_pass as isize),
            is_streamed,
        }
    }

    /// A pass of a batch uses up its rows in each of eight grids. Each stream covers four grids of
    /// the next group, which lies just before `grids`, and stays a page ahead.
    #[inline(always)]
    pub(super) fn in_batch(grids: &Stack, rows_per_pass: usize) -> Self {
        let (grid, stride) = (grids.grid(0), grids.grid_stride());
        let per_pass = grid.strides().0.wrapping_mul((PACE * rows_per_pass) as isize);
        let lead = per_pass.wrapping_add(PAGE as isize * stride.signum());
        let first = grid.address(0, 0).wrapping_offset(lead.wrapping_neg());
        let streams = [first.wrapping_offset(stride.wrapping_mul(-(PACE as isize))), first];
        Self { streams, per_pass, ..Self::in_tile(&grid, 1) }
    }

    /// Shortens `passes` to about `PAGES_AT_A_TIME` pages of cells, and aims the streams at the
    /// rows of the next run of that many passes.
    pub(super) fn aim(&mut self, cells: &Grid, passes: &mut Range<usize>) {
        if !self.is_streamed {
            return;
        }
        let ((row_stride, stride), step) = (cells.strides(), rows_per_page(cells));
        let row = stride * cells.cols() as isize;
        let fitting = PAGES_AT_A_TIME * PAGE / row.unsigned_abs().max(1);
        let count = fitting.clamp(1, passes.len()).next_multiple_of(2);
        passes.end = passes.end.min(passes.start + count);
        let above = |pass: usize| cells.address((cells.rows() - 1).wrapping_sub(pass), 0);
        // Translating a new page's address stalls the processor. Touching all the next pages at
        // once lets those stalls overlap.
        for pass in (passes.end..passes.end + count).step_by(step) {
            for bytes in (0..row.abs()).step_by(PAGE) {
                prefetch::<1>(above(pass), bytes * row.signum());
            }
        }
        // The halves of a short row are too close to count as two streams. Where the rows have no
        // gaps between them, each stream takes half of the rows instead.
        if row_stride == row {
            self.per_pass = row / 2;
            let back = self.per_pass.wrapping_mul(passes.start as isize + 1);
            let stream = |rows: usize| above(passes.end + rows).wrapping_offset(back);
            self.streams = [stream(count / 2), stream(0)];
        }
    }

    /// Moves on to `pass`. [`fetch`](Self::fetch) adds `PACE * ROWS` times the lanes' offset to
    /// each stream, and that offset already drops by `ROWS` rows in each pass. So the streams
    /// themselves need to drop only by what is left of `per_pass`.
    #[inline(always)]
    pub(super) fn in_pass<const ROWS: usize>(mut self, pass: usize, row_stride: isize) -> Self {
        let by_offset = row_stride.wrapping_mul((PACE * ROWS * ROWS) as isize);
        self.per_pass = self.per_pass.wrapping_sub(by_offset);
        self.advance(pass);
        self
    }

    #[inline(always)]
    pub(super) fn advance(&mut self, passes: usize) {
        let bytes = self.per_pass.wrapping_mul(-(passes as isize));
        self.streams = self.streams.map(|stream| untracked(stream.wrapping_offset(bytes)));
    }

    /// Prefetches as many cells as the lanes use up in their block at `offset`. Adjacent cells are
    /// prefetched even if they are in a cache, because a test to skip that would cost as much.
    #[inline(always)]
    pub(super) fn fetch<const ROWS: usize>(&self, offset: isize, stride: isize, is_adjacent: bool) {
        let pace = PACE * ROWS;
        if is_adjacent || self.is_streamed {
            for line in (0..(stride.unsigned_abs() * BLOCK * pace).div_ceil(LINE)).rev() {
                let offset = offset.wrapping_add((line * LINE / pace) as isize * stride.signum());
                self.streams.into_iter().for_each(|stream| match ROWS {
                    1 => prefetch::<PACE>(stream, offset),
                    _ => prefetch::<{ 2 * PACE }>(stream, offset),
                });
            }
        }
    }
}

fn rows_per_page(cells: &Grid) -> usize {
    (PAGE / (cells.strides().1.unsigned_abs() * cells.cols()).max(1)).max(1)
}
