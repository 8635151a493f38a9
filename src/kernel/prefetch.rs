//! Asks memory for the cells that come next while the lanes work through the present ones.
//!
//! Eight interleaved streams that run backwards, and start afresh with every strip, defeat the
//! processor's own prefetching.

use super::loader::MOST_SPAN;
use super::vector::{LANES, Vector};
use crate::grid::Grid;

/// The columns of eight rows that one [`Prefetcher::fetch`] makes up for.
pub(super) const FETCHED: usize = 16;
const LINE: usize = 64;
const PAGE: usize = 4096;
/// Cells that span no more than this are probably in a cache, where prefetching only costs time.
const MOST_CACHED_BYTES: usize = 1 << 20;
/// How far ahead to ask, at least, for the answer to arrive in time.
const LEAD_BYTES: usize = 16 << 10;

/// Each fetch asks for eight pieces of memory.
#[derive(Clone, Copy)]
pub(super) struct Prefetcher {
    /// From a strip's first cell to the first piece for column 0. All distances are in bytes.
    lead: isize,
    first: *const u8,
    per_col: isize,
    per_piece: isize,
    /// The cache lines in a piece, or 0 to fetch nothing.
    lines: usize,
    /// The pages that each of the eight streams of pieces crosses in a strip.
    pages: usize,
}

impl Prefetcher {
    /// For strips of `cells`, taken downwards if `direction` is 1 and upwards if it is -1.
    #[inline(always)]
    pub(super) fn new(cells: &Grid, direction: isize) -> Self {
        let idle = Self {
            lead: 0,
            first: cells.address(0, 0),
            per_col: 0,
            per_piece: 0,
            lines: 0,
            pages: 0,
        };
        if cells.footprint() <= MOST_CACHED_BYTES {
            return idle;
        }
        let (row_stride, stride) = cells.strides();
        let times = |cells: usize| stride.wrapping_mul(cells as isize);
        let lines = |cells: usize| times(cells).unsigned_abs().div_ceil(LINE).min(LANES);
        if row_stride.unsigned_abs() < stride.unsigned_abs() {
            // The rows share their cache lines, so what is new lies further along this strip.
            let piece = FETCHED / LANES;
            return Self {
                lead: times(MOST_SPAN).wrapping_neg(),
                per_col: stride,
                per_piece: times(piece),
                lines: lines(piece),
                ..idle
            };
        }
        let row_bytes = times(cells.cols()).unsigned_abs().max(1);
        let rows_ahead = (LEAD_BYTES / row_bytes).clamp(LANES, 32 * LANES);
        let lead = row_stride.wrapping_mul(direction * rows_ahead as isize);
        let (lines, pages) = (lines(FETCHED), (row_bytes / PAGE).min(cells.cols() / FETCHED));
        // Rows with no gap between them are one stream. Its pieces go the way that it does, as
        // some processors are much slower on addresses that zigzag.
        let (per_col, per_piece) = match cells.as_one_row().is_some() {
            true => (times(LANES), times(FETCHED).wrapping_mul(direction)),
            false => (stride, row_stride),
        };
        Self { lead, per_col, per_piece, lines, pages, ..idle }
    }

    /// Aims at what comes after `strip`, and asks for one line in each of its pages. Looking up a
    /// page stalls the processor, but look-ups that start together overlap.
    #[inline(always)]
    pub(super) fn begin<V: Vector>(&mut self, strip: &Grid) {
        self.first = strip.address(0, 0).wrapping_offset(self.lead);
        if self.pages > 0 {
            let (row_stride, stride) = strip.strides();
            for page in 0..=self.pages {
                eight::<V>(
                    self.first.wrapping_offset((page * PAGE) as isize * stride.signum()),
                    row_stride,
                );
            }
        }
    }

    /// To be called once for every [`FETCHED`] columns.
    #[inline(always)]
    pub(super) fn fetch<V: Vector>(&self, col: usize) {
        if self.lines > 0 {
            let first = self.first.wrapping_offset((col as isize).wrapping_mul(self.per_col));
            eight::<V>(first, self.per_piece);
            for line in 1..self.lines {
                eight::<V>(V::untracked(first.wrapping_add(line * LINE)), self.per_piece);
            }
        }
    }
}

#[inline(always)]
fn eight<V: Vector>(mut address: *const u8, step: isize) {
    for _ in 0..4 {
        V::prefetch(address);
        V::prefetch(address.wrapping_offset(step));
        address = V::untracked(address.wrapping_offset(step.wrapping_mul(2)));
    }
}
