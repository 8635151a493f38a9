//! Records every cell's need or health in the caller's table.

use super::{PassRecorder, Recorder, RowCol};
use crate::kernel::geometry::Geometry;
use crate::kernel::window::{MAX_WORD, Window};
use crate::kernel::word::Word;
use crate::memory::{Int64, Output};
use crate::simd::hints::{prefetch, untracked, untracked_offset};
use crate::simd::{BLOCK, LANES, Vector};
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Entries are asked for about this long before they are written.
const ENTRIES_AHEAD: usize = 1024;

/// A view of the caller's table that can be turned and cut as a grid is.
#[derive(Clone, Copy)]
pub(crate) struct Table<'a> {
    origin: *mut i64,
    shape: (usize, usize),
    /// In entries, not bytes.
    strides: (isize, isize),
    /// Whether the kernel's results are minus healths, from a grid turned half a circle.
    holds_healths: bool,
    overflowed: &'a AtomicBool,
    entries: PhantomData<&'a mut Output<Int64>>,
}

// SAFETY: sharing a table lets other threads call `part`, whose caller keeps the parts apart.
unsafe impl Sync for Table<'_> {}

impl<'a> Table<'a> {
    /// Sets `overflowed` if an entry does not fit.
    pub(crate) fn of_needs(
        entries: &'a mut Output<Int64>,
        shape: (usize, usize),
        overflowed: &'a AtomicBool,
    ) -> Self {
        assert!(shape.0.checked_mul(shape.1) == Some(entries.len()));
        let (origin, strides) = (entries.as_mut_ptr().cast(), (shape.1 as isize, 1));
        Self { origin, shape, strides, holds_healths: false, overflowed, entries: PhantomData }
    }

    /// The table for the reversed grid under forward rules.
    pub(crate) fn for_healths(self) -> Self {
        let origin = self.address(self.shape.0 - 1, self.shape.1 - 1);
        Self { origin, strides: (-self.strides.0, -self.strides.1), holds_healths: true, ..self }
    }

    pub(crate) fn transposed(self) -> Self {
        let Self { shape: (rows, cols), strides: (down, across), .. } = self;
        Self { shape: (cols, rows), strides: (across, down), ..self }
    }

    /// # Safety
    /// Parts that different threads write must not overlap.
    pub(crate) unsafe fn part(&self, rows: Range<usize>, cols: Range<usize>) -> Self {
        assert!(rows.end <= self.shape.0 && cols.end <= self.shape.1);
        let origin = self.address(rows.start, cols.start);
        Self { origin, shape: (rows.len(), cols.len()), ..*self }
    }

    fn address(&self, row: usize, col: usize) -> *mut i64 {
        let down = (row as isize).wrapping_mul(self.strides.0);
        self.origin.wrapping_offset(down).wrapping_offset(col as isize * self.strides.1)
    }
}

impl Recorder for Table<'_> {
    type InPasses = TableRows;

    fn fits(&self, rows: usize, cols: usize) -> bool {
        self.shape == (rows, cols)
    }

    #[inline(always)]
    unsafe fn column<W: Word, const FORWARD: bool>(&self, (top, col): RowCol, words: &[W], _: i64) {
        let first = untracked(self.address(top, col)).cast_mut();
        for (row, &word) in words.iter().enumerate() {
            let word = if FORWARD { W::wrap(0).greater(word) } else { word };
            // A 64-bit word that large is out of range, and its tile will be solved again.
            if size_of::<W>() > 8 && word.into() >= i64::MAX.into() && word != W::UNREACHABLE {
                self.overflowed.store(true, Relaxed);
            }
            let entry = word.into().min(i64::MAX.into()) as i64;
            // SAFETY: the cell is in the tile, and the table has the tile's shape.
            unsafe { first.offset(row as isize * self.strides.0).write_unaligned(entry) };
        }
    }

    fn in_passes(self, geometry: &Geometry, window: Window) -> TableRows {
        assert!(self.strides.1 == if self.holds_healths { -1 } else { 1 });
        let first_entry = |lane| self.address(geometry.pass(lane, 0), geometry.cols(lane).start);
        let lead = 2 + ENTRIES_AHEAD / self.shape.1;
        TableRows {
            rows: std::array::from_fn(first_entry),
            ahead: self.address(self.shape.0.wrapping_sub(lead), 0).cast(),
            offset: 0,
            row_stride: self.strides.0,
            holds_healths: self.holds_healths,
            base: if self.holds_healths { -window.base - i64::from(MAX_WORD) } else { window.base },
        }
    }
}

/// Each lane's row of a table.
#[derive(Clone, Copy)]
pub(crate) struct TableRows {
    /// In the first pass. Those of idle lanes lie outside the table.
    rows: [*mut i64; LANES],
    /// The row to ask memory for in the first pass.
    ahead: *const u8,
    /// The entries from the first pass to the present one.
    offset: isize,
    row_stride: isize,
    holds_healths: bool,
    base: i64,
}

impl PassRecorder for TableRows {
    fn in_pass(self, pass: usize) -> Self {
        Self { offset: self.row_stride.wrapping_mul(-(pass as isize)), ..self }
    }

    #[inline(always)]
    unsafe fn block<V: Vector>(&mut self, col: usize, busy_lanes: u32, needs: [V; BLOCK]) {
        let (lowest, words) = if self.holds_healths {
            // MAX_WORD - word, with the top bit kept. `base` makes up the rest of the negation.
            let ([a, b, c, d], flip) = (needs, V::splat(MAX_WORD));
            (-(col as isize) - 3, [d.xor(flip), c.xor(flip), b.xor(flip), a.xor(flip)])
        } else {
            (col as isize, needs)
        };
        let offset = untracked_offset(self.offset.wrapping_add(lowest));
        // A block writes four lines' worth of entries, so it asks for as many further up.
        let ahead = offset.wrapping_add(lowest * (LANES as isize - 1));
        for entry in if self.holds_healths { [0, 8, 16, 24] } else { [24, 16, 8, 0] } {
            prefetch::<{ size_of::<i64>() }>(self.ahead, ahead.wrapping_add(entry));
        }
        let blocked = if self.holds_healths { 0 } else { i64::MAX };
        for (lane, entries) in V::widen(words, self.base, blocked).into_iter().enumerate() {
            if busy_lanes >> lane & 1 == 1 {
                let first = self.rows[lane].wrapping_offset(offset).cast::<[i64; BLOCK]>();
                // SAFETY: a busy lane's block lies in the tile, and its entries are adjacent.
                unsafe { first.write_unaligned(entries) };
            }
        }
    }
}
