//! Records every need in the caller's table.

use super::record::Recorder;
use super::strip::LAG;
use super::vector::{BLOCK, LANES, Vector};
use super::window::{Window, Word};
use crate::rules::to_output;
use std::cell::Cell;
use std::marker::PhantomData;
use std::ops::Range;

/// The whole table, which workers share.
pub(crate) struct Table<'a> {
    origin: *mut i64,
    shape: (usize, usize),
    strides: (usize, usize),
    needs: PhantomData<&'a mut [i64]>,
}

// SAFETY: the table is only written through `part`, whose callers keep parts apart.
unsafe impl Sync for Table<'_> {}

impl<'a> Table<'a> {
    pub(crate) fn new(needs: &'a mut [i64], rows: usize, cols: usize) -> Self {
        assert!(rows.checked_mul(cols) == Some(needs.len()));
        Self {
            origin: needs.as_mut_ptr(),
            shape: (rows, cols),
            strides: (cols, 1),
            needs: PhantomData,
        }
    }

    pub(crate) fn transposed(self) -> Self {
        Self {
            shape: (self.shape.1, self.shape.0),
            strides: (self.strides.1, self.strides.0),
            ..self
        }
    }

    /// The recorder for one tile. It sets `overflowed` on meeting a need too large to write.
    ///
    /// # Safety
    /// Parts that are in use at the same time must not overlap.
    pub(crate) unsafe fn part<'p>(
        &'p self,
        rows: Range<usize>,
        cols: Range<usize>,
        overflowed: &'p Cell<bool>,
    ) -> impl Recorder + 'p {
        assert!(rows.end <= self.shape.0 && cols.end <= self.shape.1);
        let (row_stride, col_stride) = self.strides;
        let origin = self.origin.wrapping_add(rows.start * row_stride + cols.start * col_stride);
        Part { origin, rows: rows.len(), cols: cols.len(), row_stride, col_stride, overflowed }
    }
}

#[derive(Clone, Copy)]
struct Part<'a> {
    origin: *mut i64,
    rows: usize,
    cols: usize,
    row_stride: usize,
    col_stride: usize,
    overflowed: &'a Cell<bool>,
}

impl Part<'_> {
    #[inline(always)]
    fn address(self, row: usize, col: usize) -> *mut i64 {
        self.origin
            .wrapping_add(row.wrapping_mul(self.row_stride))
            .wrapping_add(col * self.col_stride)
    }

    #[inline(never)]
    fn write_lanes(self, top: usize, position: usize, lanes: &[[i64; BLOCK]; LANES]) {
        for (k, needs) in lanes.iter().enumerate() {
            for (j, &need) in needs.iter().enumerate() {
                self.write_if_inside(top + k, (position + j).wrapping_sub(k * LAG), need);
            }
        }
    }

    #[inline(always)]
    fn write_if_inside(self, row: usize, col: usize, need: i64) {
        if row < self.rows && col < self.cols {
            // SAFETY: the entry is in this part, which no other thread is using.
            unsafe { self.address(row, col).write(need) }
        }
    }
}

impl Recorder for Part<'_> {
    #[inline(always)]
    fn cell<W: Word>(self, row: usize, col: usize, [need, ..]: [W; 3], window: &Window<W>) {
        match to_output(window.widen(need)) {
            Ok(need) => self.write_if_inside(row, col, need),
            Err(_) => self.overflowed.set(true),
        }
    }

    #[inline(always)]
    fn block<V: Vector>(
        self,
        top: usize,
        position: usize,
        needs: [V; BLOCK],
        window: &Window<u32>,
    ) {
        // Writes miss the cache as reads do. Eight blocks ask for their columns of the next strip.
        let row_above = (top + position / BLOCK % LANES).wrapping_sub(LANES);
        for line in 0..BLOCK {
            V::prefetch(self.address(row_above, position).wrapping_sub(line * LANES).cast());
        }
        let is_inside = top + LANES <= self.rows
            && LAG * (LANES - 1) <= position
            && position + BLOCK <= self.cols;
        if !is_inside || self.col_stride != 1 {
            return self.write_lanes(top, position, &V::widen_block(needs, window.base as i64));
        }
        let mut address = self.address(top, position);
        for needs in V::widen_block(needs, window.base as i64) {
            // SAFETY: the entries are adjacent and in this part, which no other thread is using.
            unsafe { address.cast::<[i64; BLOCK]>().write(needs) };
            address =
                V::untracked(address.wrapping_add(self.row_stride - LAG).cast()).cast_mut().cast();
        }
    }
}
