//! Asks memory for the cells that come next while the lanes work through the present ones.
//!
//! A pass uses up one row's worth of cells, so it asks for as many. Memory serves two streams
//! some pages apart faster than one. So rows are asked for a *group* ahead, with a stream for
//! each half of the group, and each stream gets half a row from each pass.

use crate::grid::{Grid, Stack};
use crate::simd::hints::prefetch;
use crate::simd::{BLOCK, LANES};

const LINE: usize = 64;
const PAGE: usize = 4096;
/// Cells that span no more than this are probably in a cache, and are asked for just ahead.
const MAX_CACHED_BYTES: usize = 1 << 20;
const STREAM_BYTES: usize = 16 << 10;
const PAGES_AT_A_TIME: usize = 48;
/// A stream moves this many times as fast as a lane.
const PACE: usize = LANES / 2;

/// All steps are in bytes.
#[derive(Clone, Copy)]
pub(super) struct Ahead {
    /// The start of the first row to ask for.
    first: *const u8,
    row_stride: isize,
    half_row: isize,
    /// The rows in a group, which are a power of two.
    group: usize,
    /// From one stream to the other.
    gap: isize,
    /// Whether the cells are far, and close enough together to be asked for by the line.
    is_streamed: bool,
}

impl Ahead {
    pub(super) fn in_tile(cells: &Grid) -> Self {
        let (row_stride, stride) = cells.strides();
        let row = stride.wrapping_mul(cells.cols() as isize);
        let is_streamed = is_streamed(cells);
        let doublings = STREAM_BYTES.ilog2().saturating_sub(row.unsigned_abs().max(1).ilog2());
        let group = if is_streamed { 2 << doublings } else { 2 };
        Self {
            first: cells.address((cells.rows() - 1).wrapping_sub(group), 0),
            row_stride,
            half_row: row / 2,
            group,
            gap: row_stride.wrapping_mul(group as isize / -2),
            is_streamed,
        }
    }

    /// For a batch, in which a pass uses up eight rows: the grids a page before `grids`, which are
    /// all one group.
    #[inline(always)]
    pub(super) fn in_batch(grids: &Stack) -> Self {
        let (grid, grid_stride) = (grids.grid(0), grids.grid_stride());
        let half_row = grid.strides().0.wrapping_mul(PACE as isize);
        Self {
            first: grid.address(0, 0).wrapping_offset(-(PAGE as isize) * grid_stride.signum()),
            row_stride: half_row.wrapping_mul(2),
            half_row,
            group: usize::MAX / 2 + 1,
            gap: grid_stride.wrapping_mul(-(PACE as isize)),
            is_streamed: is_streamed(&grid),
        }
    }

    /// Looking up a page stalls the processor, but look-ups that start together overlap. So this
    /// asks for a line in each page of the next rows. Returns how many passes that is for.
    pub(super) fn look_up_pages(&self, pass: usize, max_passes: usize) -> usize {
        if !self.is_streamed {
            return max_passes;
        }
        let row_bytes = 2 * self.half_row.unsigned_abs().max(1);
        let passes = (PAGES_AT_A_TIME * PAGE / row_bytes).clamp(1, max_passes);
        for row in (pass..pass + passes).step_by((PAGE / row_bytes).max(1)) {
            let start = self.row(row + self.group / 2);
            for bytes in (0..row_bytes).step_by(PAGE).rev() {
                prefetch::<1>(start, bytes as isize * self.half_row.signum());
            }
        }
        passes
    }

    fn row(&self, number: usize) -> *const u8 {
        self.first.wrapping_offset(self.row_stride.wrapping_mul(-(number as isize)))
    }

    /// The streams for `pass`, in which the lanes' rows begin at `offset`.
    #[inline(always)]
    pub(super) fn in_pass(&self, pass: usize, offset: isize) -> [*const u8; 2] {
        // row = pass / group * group + pass % group / 2, and its second half comes first.
        let row = self.row((pass + (pass & self.group.wrapping_neg())) / 2);
        let start = row.wrapping_offset(if pass.is_multiple_of(2) { self.half_row } else { 0 });
        let stream = start.wrapping_offset(offset.wrapping_mul(-(PACE as isize)));
        [stream.wrapping_offset(self.gap), stream]
    }

    /// Asks for as many cells as the lanes use up in their block at `offset`. Adjacent cells are
    /// asked for even from a cache, as that costs no more than skipping.
    #[inline(always)]
    pub(super) fn fetch(
        &self,
        streams: [*const u8; 2],
        offset: isize,
        stride: isize,
        is_adjacent: bool,
    ) {
        if is_adjacent || self.is_streamed {
            for line in (0..(stride.unsigned_abs() * BLOCK * PACE).div_ceil(LINE)).rev() {
                let offset = offset.wrapping_add((line * LINE / PACE) as isize * stride.signum());
                streams.into_iter().for_each(|stream| prefetch::<PACE>(stream, offset));
            }
        }
    }
}

#[inline(always)]
fn is_streamed(cells: &Grid) -> bool {
    let is_dense = cells.strides().1.unsigned_abs() <= LINE && !cells.runs_across_memory();
    cells.footprint() > MAX_CACHED_BYTES && is_dense
}
