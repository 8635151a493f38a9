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
const PAGES_AT_A_TIME: usize = 48;
/// Cells that span no more than this are probably in a cache, and are asked for just ahead.
const MAX_CACHED_BYTES: usize = 1 << 20;
const STREAM_BYTES: usize = 16 << 10;

/// All steps are in bytes.
#[derive(Clone, Copy)]
pub(super) struct Ahead {
    /// The end of the first row to ask for.
    first: *const u8,
    row_stride: isize,
    stride: isize,
    half_row: isize,
    /// The rows in a group, which are a power of two.
    group: usize,
    /// From one stream to the other.
    gap: isize,
    /// The lines that each stream asks for in a block, where the reader is for any stride.
    lines: usize,
}

impl Ahead {
    pub(super) fn in_tile(cells: &Grid) -> Self {
        let (row_stride, stride) = cells.strides();
        let is_far = cells.footprint() > MAX_CACHED_BYTES;
        let row = stride.wrapping_mul(cells.cols() as isize);
        let doublings = STREAM_BYTES.ilog2().saturating_sub(row.unsigned_abs().max(1).ilog2());
        let group = if is_far { 2 << doublings } else { 1 };
        let is_streamed = is_far && stride.unsigned_abs() <= LINE && !cells.runs_across_memory();
        Self {
            first: cells.address((cells.rows() - 1).wrapping_sub(group), cells.cols()),
            row_stride,
            stride,
            half_row: row / 2,
            group,
            gap: if is_far { row_stride.wrapping_mul(group as isize / -2) } else { row / -2 },
            lines: if is_streamed { lines_in_block(stride) } else { 0 },
        }
    }

    /// For a batch, in which a pass uses up eight rows: the grids a page before `grids`.
    #[inline(always)]
    pub(super) fn in_batch(grids: &Stack) -> Self {
        let (grid, grid_stride) = (grids.grid(0), grids.grid_stride());
        let half_row = grid.strides().0.wrapping_mul(LANES as isize / 2);
        Self {
            first: grid.address(0, 0).wrapping_offset(-4096 * grid_stride.signum()),
            row_stride: half_row.wrapping_mul(2),
            half_row,
            group: 1 << 30,
            gap: grid_stride.wrapping_mul(LANES as isize / -2),
            ..Self::in_tile(&grid)
        }
    }

    /// Looking up a page stalls the processor, but look-ups that start together overlap. So this
    /// asks for a line in each page of the next rows. Returns how many passes that is for.
    pub(super) fn look_up_pages(&self, pass: usize, max_passes: usize) -> usize {
        if self.lines == 0 {
            return max_passes;
        }
        let row_bytes = 2 * self.half_row.unsigned_abs().max(1);
        let passes = (PAGES_AT_A_TIME * PAGE / row_bytes).clamp(1, max_passes);
        for row in (pass..pass + passes).step_by((PAGE / row_bytes).max(1)) {
            let end = self.in_pass(pass + self.group, 0).wrapping_offset(
                self.row_stride.wrapping_mul((pass as isize).wrapping_sub(row as isize)),
            );
            for bytes in (1..=row_bytes).step_by(PAGE) {
                prefetch(end.wrapping_offset(bytes as isize * -self.stride.signum()));
            }
        }
        passes
    }

    /// Where the first stream stands at the start of `pass`, in which the lanes have `risen`.
    #[inline(always)]
    pub(super) fn in_pass(&self, pass: usize, risen: isize) -> *const u8 {
        if self.group == 1 {
            return self.first.wrapping_offset(risen);
        }
        // row = pass / group * group + pass % group / 2
        let row = (pass + (pass & self.group.wrapping_neg())) / 2;
        let start = self.first.wrapping_offset(self.row_stride.wrapping_mul(-(row as isize)));
        start.wrapping_offset(-self.half_row * (pass % 2) as isize)
    }

    /// Asks for a block's worth of cells, and moves `stream` past them.
    #[inline(always)]
    pub(super) fn fetch(&self, stream: &mut *const u8, fixed_stride: Option<isize>) {
        let (stride, lines) = fixed_stride
            .map_or((self.stride, self.lines), |stride| (stride, lines_in_block(stride)));
        *stream = stream.wrapping_offset(stride.wrapping_mul((BLOCK * LANES) as isize / -2));
        for line in (0..lines).rev() {
            let address = stream.wrapping_offset((line * LINE) as isize * stride.signum());
            prefetch(address.wrapping_offset(self.gap));
            prefetch(address);
        }
    }
}

fn lines_in_block(stride: isize) -> usize {
    (stride.unsigned_abs() * BLOCK * LANES / 2).div_ceil(LINE)
}
