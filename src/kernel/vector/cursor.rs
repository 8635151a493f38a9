//! Walks all the lanes through their cells: each row from right to left, and the rows upward.

use super::prefetch::Ahead;
use super::read::{Block, Cells, Reader, gather, moved};
use crate::simd::hints::{untracked, untracked_offset};
use crate::simd::{ALL_LANES, Addresses, LANES, Vector};
use std::hint::select_unpredictable as select;
use std::marker::PhantomData;

/// Where the lanes' cells are.
#[derive(Clone, Copy)]
pub(super) struct Source {
    /// Where each lane's row would begin in turn 0. Each turn is one row above the last.
    pub(super) rows: Addresses,
    /// The steps in bytes to the next row and to the next column.
    pub(super) strides: (isize, isize),
    pub(super) ahead: Ahead,
}

/// The lanes move together, so one offset from their addresses serves them all.
pub(super) struct Cursor<R, const ROWS: usize> {
    source: Source,
    /// The offset of the present columns, in the lowest of the pass's `ROWS` rows.
    offset: isize,
    /// The offset just beyond the end of this pass's rows.
    row_end: isize,
    reader: PhantomData<R>,
}

impl<R: Reader, const ROWS: usize> Cursor<R, ROWS> {
    /// Lanes that are not busy have no row of their own, and read that of the first busy lane.
    #[inline(always)]
    pub(super) fn new(source: &Source, busy_lanes: u32, first_pass: usize, width: usize) -> Self {
        let Source { mut rows, strides: (row_stride, stride), ahead } = *source;
        if busy_lanes != ALL_LANES {
            let first_busy = source.rows[busy_lanes.trailing_zeros() as usize % LANES];
            for (lane, row) in rows.iter_mut().enumerate() {
                *row = select(busy_lanes >> lane & 1 == 1, untracked(*row), first_busy);
            }
        }
        let stride = R::STRIDE.unwrap_or(stride);
        let row_start = row_stride.wrapping_mul(-((ROWS * first_pass) as isize));
        let row_end = row_start.wrapping_add(stride.wrapping_mul(width as isize));
        let ahead = ahead.in_pass::<ROWS>(first_pass, row_stride);
        let source = Source { rows, strides: (row_stride, stride), ahead };
        Self { source, offset: row_end, row_end, reader: PhantomData }
    }

    #[inline(always)]
    pub(super) fn next_pass(&mut self) {
        self.row_end = self.row_end.wrapping_sub(self.source.strides.0.wrapping_mul(ROWS as isize));
        self.offset = self.row_end;
        self.source.ahead.advance(1);
    }

    /// Moves left by `cols` columns, and prefetches for later passes.
    #[inline(always)]
    pub(super) fn move_left(&mut self, cols: usize) {
        let stride = self.source.strides.1;
        self.offset =
            untracked_offset(self.offset.wrapping_sub(stride.wrapping_mul(cols as isize)));
        self.source.ahead.fetch::<ROWS>(self.offset, stride, R::STRIDE.is_some());
    }

    /// The offset of the present columns in `row` of the pass, counted from the lowest.
    #[inline(always)]
    fn offset_in(&self, row: usize) -> isize {
        match row {
            0 => self.offset,
            _ => untracked_offset(self.offset.wrapping_sub(self.source.strides.0 * row as isize)),
        }
    }

    /// The present column, in `row` of the pass.
    ///
    /// # Safety
    /// Each busy lane must have such a cell, readable as `R` reads it.
    #[inline(always)]
    pub(super) unsafe fn column<V: Vector>(&self, row: usize) -> Cells<V> {
        // SAFETY: the caller's promise.
        unsafe { gather::<V, R::Cell>(moved(self.source.rows, self.offset_in(row))) }
    }

    /// The present column and the three right of it, in `row` of the pass.
    ///
    /// # Safety
    /// Each busy lane must have such cells, readable as `R` reads them.
    #[inline(always)]
    pub(super) unsafe fn block<V: Vector>(&self, row: usize) -> Block<V> {
        // SAFETY: the caller's promise.
        unsafe { R::block::<V>(self.source.rows, self.offset_in(row), self.source.strides.1) }
    }
}
