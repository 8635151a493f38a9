//! Walks all the lanes through their cells: each row from right to left, and the rows upward.

use super::prefetch::Ahead;
use super::read::{Block, Cells, Reader, gather, moved};
use crate::simd::hints::{untracked, untracked_offset};
use crate::simd::{Addresses, BLOCK, LANES, Vector};
use std::hint::select_unpredictable as select;
use std::marker::PhantomData;

/// Where the lanes' cells are.
#[derive(Clone, Copy)]
pub(super) struct Source {
    /// Where each lane's row would begin in pass 0. Each pass is one row above the last.
    pub(super) rows: Addresses,
    /// The steps in bytes to the next row and to the next column.
    pub(super) strides: (isize, isize),
    pub(super) ahead: Ahead,
}

/// The lanes move together, so one offset from their addresses serves them all.
pub(super) struct Cursor<R> {
    source: Source,
    /// The offset of the cells that were read last.
    offset: isize,
    /// The offset just beyond the end of this pass's rows.
    row_end: isize,
    reader: PhantomData<R>,
}

impl<R: Reader> Cursor<R> {
    /// Lanes that are not busy have no row of their own, and read that of the first busy lane.
    #[inline(always)]
    pub(super) fn new(source: &Source, busy_lanes: u32, first_pass: usize, width: usize) -> Self {
        let Source { mut rows, strides: (row_stride, stride), ahead } = *source;
        let first_busy = source.rows[busy_lanes.trailing_zeros() as usize % LANES];
        for (lane, row) in rows.iter_mut().enumerate() {
            *row = select(busy_lanes >> lane & 1 == 1, untracked(*row), first_busy);
        }
        let stride = R::STRIDE.unwrap_or(stride);
        let row_start = row_stride.wrapping_mul(-(first_pass as isize));
        let row_end = row_start.wrapping_add(stride.wrapping_mul(width as isize));
        let ahead = ahead.in_pass(first_pass, row_stride);
        let source = Source { rows, strides: (row_stride, stride), ahead };
        Self { source, offset: row_end, row_end, reader: PhantomData }
    }

    #[inline(always)]
    pub(super) fn next_pass(&mut self) {
        self.row_end = self.row_end.wrapping_sub(self.source.strides.0);
        self.offset = self.row_end;
        self.source.ahead.advance(1);
    }

    /// Moves left by `cols` columns, and prefetches for later passes.
    #[inline(always)]
    fn move_left(&mut self, cols: usize) {
        let stride = self.source.strides.1;
        self.offset =
            untracked_offset(self.offset.wrapping_sub(stride.wrapping_mul(cols as isize)));
        self.source.ahead.fetch(self.offset, stride, R::STRIDE.is_some());
    }

    /// The next column to the left.
    ///
    /// # Safety
    /// Each busy lane's row must have such a column, readable as `R` reads it.
    #[inline(always)]
    pub(super) unsafe fn column<V: Vector>(&mut self) -> Cells<V> {
        self.move_left(1);
        // SAFETY: the caller's promise.
        unsafe { gather::<V, R::Cell>(moved(self.source.rows, self.offset)) }
    }

    /// The next four columns to the left.
    ///
    /// # Safety
    /// Each busy lane's row must have such columns, readable as `R` reads them.
    #[inline(always)]
    pub(super) unsafe fn block<V: Vector>(&mut self) -> Block<V> {
        self.move_left(BLOCK);
        // SAFETY: the caller's promise.
        unsafe { R::block::<V>(self.source.rows, self.offset, self.source.strides.1) }
    }
}
