//! Records every cell's need or health in the caller's table.

use super::{PassRecorder, Recorder, Solved};
use crate::kernel::form::{Form, Variant};
use crate::kernel::geometry::Geometry;
use crate::kernel::window::{MAX_WORD, Window};
use crate::kernel::word::{Step, Word};
use crate::memory::{Int64, Output};
use crate::rules::{to_health, to_output};
use crate::simd::hints::untracked;
use crate::simd::{BLOCK, LANES, Vector};
use std::hint::select_unpredictable as select;
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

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

    /// The table for the reversed grid under negated rules.
    pub(crate) fn for_healths(self) -> Self {
        let origin = self.address(self.shape.0 - 1, self.shape.1 - 1);
        Self { origin, strides: (-self.strides.0, -self.strides.1), holds_healths: true, ..self }
    }

    pub(crate) fn transposed(self) -> Self {
        Self {
            shape: (self.shape.1, self.shape.0),
            strides: (self.strides.1, self.strides.0),
            ..self
        }
    }

    /// # Safety
    /// Parts that different threads write must not overlap.
    pub(crate) unsafe fn part(&self, rows: Range<usize>, cols: Range<usize>) -> Self {
        assert!(rows.end <= self.shape.0 && cols.end <= self.shape.1);
        Self {
            origin: self.address(rows.start, cols.start),
            shape: (rows.len(), cols.len()),
            ..*self
        }
    }

    fn address(&self, row: usize, col: usize) -> *mut i64 {
        let down = (row as isize).wrapping_mul(self.strides.0);
        self.origin.wrapping_offset(down).wrapping_offset(col as isize * self.strides.1)
    }

    /// What is written where he cannot make it.
    fn mark(&self) -> i64 {
        if self.holds_healths { 0 } else { i64::MAX }
    }

    #[inline(always)]
    fn entry<W: Word, F: Variant>(&self, word: W, step: &Step<W>) -> i64 {
        if W::RANGE < i64::MAX.into() {
            let (word, floor) = (word.into() as i64, step.floor as i64);
            // Healths always have a limit, which is death.
            if F::FORM == Form::Plain {
                return word.wrapping_add(floor);
            }
            let entry =
                word.wrapping_add(floor).wrapping_mul(if self.holds_healths { -1 } else { 1 });
            return select(word == W::UNREACHABLE.into() as i64, self.mark(), entry);
        }
        let need = step.widen(word);
        let entry = if self.holds_healths { to_health(need) } else { to_output(need) };
        entry.unwrap_or_else(|_| {
            self.overflowed.store(true, Relaxed);
            0
        })
    }
}

impl Recorder for Table<'_> {
    type InPasses = TableRows;

    fn fits(&self, rows: usize, cols: usize) -> bool {
        self.shape == (rows, cols)
    }

    fn starting_at(self, col: usize) -> Self {
        Self { origin: self.address(0, col), shape: (self.shape.0, self.shape.1 - col), ..self }
    }

    #[inline(always)]
    unsafe fn column<W: Word, F: Variant, const N: usize>(
        self,
        top: usize,
        col: usize,
        cells: [Solved<W>; N],
        step: &Step<W>,
    ) {
        let first = self.address(top, 0).wrapping_offset(untracked(col as isize * self.strides.1));
        for (row, cell) in cells.iter().enumerate() {
            // SAFETY: the cell is in the tile, and the table has the tile's shape.
            unsafe {
                first
                    .offset(row as isize * self.strides.0)
                    .write_unaligned(self.entry::<W, F>(cell.need, step))
            };
        }
    }

    fn in_passes(self, geometry: &Geometry, window: Window) -> TableRows {
        assert!(self.strides.1 == if self.holds_healths { -1 } else { 1 });
        TableRows {
            rows: std::array::from_fn(|lane| {
                self.address(geometry.pass(lane, 0), geometry.cols(lane).start)
            }),
            offset: 0,
            row_stride: self.strides.0,
            busy_lanes: 0,
            holds_healths: self.holds_healths,
            base: if self.holds_healths { -window.base - i64::from(MAX_WORD) } else { window.base },
            mark: self.mark(),
        }
    }
}

/// Each lane's row of a table.
#[derive(Clone, Copy)]
pub(crate) struct TableRows {
    /// In the first pass. Those of idle lanes lie outside the table.
    rows: [*mut i64; LANES],
    /// From the first pass's rows to this one's.
    offset: isize,
    row_stride: isize,
    busy_lanes: u32,
    holds_healths: bool,
    base: i64,
    mark: i64,
}

impl PassRecorder for TableRows {
    #[inline(always)]
    unsafe fn needs<V: Vector>(&self, col: usize, [a, b, c, d]: [V; BLOCK]) {
        let (lowest, words) = if self.holds_healths {
            // MAX_WORD - word, with the top bit kept. `base` makes up the rest of the negation.
            let flip = V::splat(MAX_WORD);
            (-(col as isize) - 3, [d.xor(flip), c.xor(flip), b.xor(flip), a.xor(flip)])
        } else {
            (col as isize, [a, b, c, d])
        };
        let entries = V::widen(words, self.base, self.mark);
        for (lane, &entries) in entries.iter().enumerate() {
            if self.busy_lanes >> lane & 1 == 1 {
                // SAFETY: a busy lane's block lies in the tile, and its entries are adjacent.
                unsafe {
                    self.rows[lane]
                        .wrapping_offset(self.offset + lowest)
                        .cast::<[i64; BLOCK]>()
                        .write_unaligned(entries)
                };
            }
        }
    }

    fn set_busy_lanes(&mut self, lanes: Range<usize>) {
        self.busy_lanes = (1 << lanes.end) - (1 << lanes.start);
    }

    #[inline(always)]
    fn in_pass(&self, pass: usize) -> Self {
        Self { offset: (pass as isize).wrapping_mul(-self.row_stride), ..*self }
    }
}
