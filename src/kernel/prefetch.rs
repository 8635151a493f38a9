//! Asks memory for the next eight rows while the lanes work through the present ones.
//!
//! Eight interleaved streams defeat the processor's own prefetching. This walks the rows above
//! one after another, as fast as the lanes use up theirs, so memory sees a single stream.

use super::vector::{LANES, Vector};
use crate::grid::Grid;

const CACHE_LINE: usize = 64;
/// Cells that span no more than this are probably in a cache, where prefetching only costs time.
const MOST_CACHED_BYTES: usize = 1 << 20;

#[derive(Clone, Copy)]
pub(super) struct Prefetcher {
    /// The first cell of the rows to fetch.
    first: *const u8,
    /// The bytes from one cell to the next, or 0 to fetch nothing.
    cell_stride: isize,
    /// The bytes from the end of a row to the start of the next.
    gap: isize,
    /// `2^32 * LANES / cols`, to find a row without dividing.
    rows_per_position: u64,
}

impl Prefetcher {
    /// A prefetcher for rows of the length and strides of those of `cells`.
    #[inline(always)]
    pub(super) fn new(cells: &Grid) -> Self {
        if cells.footprint() <= MOST_CACHED_BYTES {
            return Self {
                first: cells.address(0, 0),
                cell_stride: 0,
                gap: 0,
                rows_per_position: 0,
            };
        }
        let (row_stride, cell_stride) = cells.strides();
        let gap = row_stride.wrapping_sub(cell_stride.wrapping_mul(cells.cols() as isize));
        let rows_per_position = ((LANES as u64) << 32) / cells.cols() as u64;
        Self { first: cells.address(0, 0), cell_stride, gap, rows_per_position }
    }

    /// The same, aimed at the eight rows that start `rows_down` below the first of `rows`.
    #[inline(always)]
    pub(super) fn aimed(self, rows: &Grid, rows_down: isize) -> Self {
        Self { first: rows.address(rows_down as usize, 0), ..self }
    }

    /// Asks for as many cells as the lanes have in `len` positions from `position` on.
    #[inline(always)]
    pub(super) fn fetch<V: Vector>(&self, position: usize, len: usize) {
        if self.cell_stride == 0 {
            return;
        }
        let row = ((position as u64 * self.rows_per_position) >> 32) as isize;
        let offset = ((position * LANES) as isize).wrapping_mul(self.cell_stride);
        let first = self.first.wrapping_offset(offset.wrapping_add(row.wrapping_mul(self.gap)));
        let lines = |cell_bytes: usize| (cell_bytes * len * LANES).div_ceil(CACHE_LINE);
        // Spelled as constant ranges, which compile to straight code.
        for (done, cell_bytes) in [(0, 1), (1, 2), (2, 4), (4, 8)] {
            if self.cell_stride.unsigned_abs() < cell_bytes {
                break;
            }
            for line in lines(done)..lines(cell_bytes) {
                V::prefetch(first.wrapping_sub(line * CACHE_LINE));
            }
        }
    }
}
