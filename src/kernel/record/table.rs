//! Records every cell's need or health in the caller's table.

use super::{PassRecorder, Recorder, RowCol};
use crate::direction::Direction;
use crate::kernel::geometry::Geometry;
use crate::kernel::window::{MAX_WORD, Window};
use crate::kernel::word::Word;
use crate::memory::{Int64, Output};
use crate::rules::UNREACHABLE;
use crate::simd::hints::{LINE, prefetch, untracked, untracked_offset};
use crate::simd::{BLOCK, LANES, Vector};
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ops::Range;
use std::slice;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// An entry is prefetched about this many entries before it is written.
const ENTRIES_AHEAD: usize = 1024;

/// The caller's table, which can be turned as a grid is. Kernels write to its [parts](TablePart).
pub(crate) struct Table<'a>(TablePart<'a>);

// SAFETY: all that a shared table offers is `part`, whose caller keeps the threads apart.
unsafe impl Sync for Table<'_> {}

/// A rectangle of a table. Its raw pointer keeps it, and every copy of it, on one thread.
#[derive(Clone, Copy)]
pub(crate) struct TablePart<'a> {
    origin: *mut i64,
    shape: (usize, usize),
    /// In entries, not bytes.
    strides: (isize, isize),
    overflowed: &'a AtomicBool,
    entries: PhantomData<&'a mut Output<Int64>>,
}

impl<'a> Table<'a> {
    /// `overflowed` is set if a result does not fit its entry.
    pub(crate) fn new(
        entries: &'a mut Output<Int64>,
        shape: (usize, usize),
        overflowed: &'a AtomicBool,
    ) -> Self {
        assert!(shape.0.checked_mul(shape.1) == Some(entries.len()));
        let (origin, strides) = (entries.as_mut_ptr().cast(), (shape.1 as isize, 1));
        Self(TablePart { origin, shape, strides, overflowed, entries: PhantomData })
    }

    /// The table turned half a circle, so that its last entry comes first.
    pub(crate) fn reversed(self) -> Self {
        let TablePart { shape: (rows, cols), strides: (down, across), .. } = self.0;
        let origin = self.0.address(rows.wrapping_sub(1), cols.wrapping_sub(1));
        Self(TablePart { origin, strides: (-down, -across), ..self.0 })
    }

    pub(crate) fn transposed(self) -> Self {
        let TablePart { shape: (rows, cols), strides: (down, across), .. } = self.0;
        Self(TablePart { shape: (cols, rows), strides: (across, down), ..self.0 })
    }

    pub(crate) fn whole(&mut self) -> TablePart<'_> {
        self.0
    }

    /// # Safety
    /// Parts that are in use on different threads at one time must not overlap.
    pub(crate) unsafe fn part(&self, rows: Range<usize>, cols: Range<usize>) -> TablePart<'_> {
        assert!(rows.end <= self.0.shape.0 && cols.end <= self.0.shape.1);
        let origin = self.0.address(rows.start, cols.start);
        TablePart { origin, shape: (rows.len(), cols.len()), ..self.0 }
    }
}

impl TablePart<'_> {
    fn address(&self, row: usize, col: usize) -> *mut i64 {
        let down = (row as isize).wrapping_mul(self.strides.0);
        self.origin.wrapping_offset(down).wrapping_offset(col as isize * self.strides.1)
    }

    /// Writes a whole row, of at least four entries, from its words.
    #[inline(always)]
    pub(crate) fn write_row<V: Vector>(
        &self,
        row: usize,
        words: &[u32],
        window: Window,
        direction: Direction,
    ) {
        let ((col_stride, base), cols) = (stride_and_base(window, direction), words.len());
        assert!(
            row < self.shape.0
                && cols == self.shape.1
                && cols >= BLOCK
                && self.strides.1 == col_stride
        );
        let (first, blocked) =
            (self.address(row, 0), direction.to_caller(UNREACHABLE.into()) as i64);
        let mut col = 0;
        loop {
            // SAFETY: these four columns are in the row, whose entries are adjacent.
            unsafe {
                let block @ [a, b, c, d] = words.as_ptr().add(col).cast::<[u32; BLOCK]>().read();
                let (lowest, block) = match direction {
                    Direction::Backward => (first.add(col), block),
                    Direction::Forward => {
                        (first.sub(col + BLOCK - 1), [d, c, b, a].map(|word| word ^ MAX_WORD))
                    }
                };
                lowest.cast::<[i64; BLOCK]>().write_unaligned(V::widen(block, base, blocked));
            }
            if col == cols - BLOCK {
                return;
            }
            // The last block may overlap the one before it.
            col = (col + BLOCK).min(cols - BLOCK);
        }
    }
}

/// The step to the next column in a table that vectors can write, and what is added to a word to
/// make its entry.
///
/// A word is `need - window.base`. Going forward, the entry is minus the need. That is
/// `MAX_WORD - word`, which a vector finds by flipping bits, plus another base.
#[inline(always)]
fn stride_and_base(window: Window, direction: Direction) -> (isize, i64) {
    match direction {
        Direction::Backward => (1, window.base),
        Direction::Forward => (-1, -window.base - i64::from(MAX_WORD)),
    }
}

impl Recorder for TablePart<'_> {
    type InPasses = TableRows;

    fn fits(&self, rows: usize, cols: usize) -> bool {
        self.shape == (rows, cols)
    }

    #[inline(always)]
    unsafe fn column<W: Word>(
        &self,
        direction: Direction,
        (top, col): RowCol,
        needs: &[W],
        _: i64,
    ) {
        let first = untracked(self.address(top, col)).cast_mut();
        for (row, &need) in needs.iter().enumerate() {
            let mut entry = direction.to_caller(need.into());
            // A 64-bit word that overflows is out of range, and its tile will be solved again.
            if size_of::<W>() > size_of::<i64>() && entry >= UNREACHABLE.into() {
                if need != W::UNREACHABLE {
                    self.overflowed.store(true, Relaxed);
                }
                entry = UNREACHABLE.into();
            }
            // SAFETY: the cell is in the tile, and this part has the tile's shape.
            unsafe { first.offset(row as isize * self.strides.0).write_unaligned(entry as i64) };
        }
    }

    #[inline(never)]
    fn unreachable(&self, direction: Direction, rows: Range<usize>, cols: Range<usize>) {
        assert!(rows.end <= self.shape.0 && cols.end <= self.shape.1);
        if rows.is_empty() || cols.is_empty() {
            return;
        }
        // Entries are adjacent along a row or else along a column, in either direction.
        let is_by_row = self.strides.1.abs() == 1;
        let (lines, along) = if is_by_row { (rows, cols) } else { (cols, rows) };
        let entry = MaybeUninit::new(Int64(direction.to_caller(UNREACHABLE.into()) as i64));
        for line in lines {
            let address =
                |at| if is_by_row { self.address(line, at) } else { self.address(at, line) };
            let lowest = address(along.start).min(address(along.end - 1));
            // SAFETY: these adjacent entries are in this part, which only this thread writes.
            unsafe { slice::from_raw_parts_mut(lowest.cast(), along.len()) }.fill(entry);
        }
    }

    fn in_passes(self, geometry: &Geometry, window: Window, direction: Direction) -> TableRows {
        let (col_stride, base) = stride_and_base(window, direction);
        assert!(self.shape == geometry.shape() && self.strides.1 == col_stride);
        let first_entry = |lane| self.address(geometry.turn(lane, 0), geometry.cols(lane).start);
        let lead = 2 + ENTRIES_AHEAD / self.shape.1;
        TableRows {
            rows: std::array::from_fn(first_entry),
            ahead: self.address(self.shape.0.wrapping_sub(lead), 0).cast(),
            offset: 0,
            row_stride: self.strides.0,
            direction,
            base,
        }
    }
}

/// Each lane's row of a table.
#[derive(Clone, Copy)]
pub(crate) struct TableRows {
    /// Each lane's first entry in turn 0. That of a lane that is idle then is outside the table.
    rows: [*mut i64; LANES],
    /// The row to prefetch in turn 0.
    ahead: *const u8,
    /// The distance in entries from the rows of turn 0 to those of the present turn.
    offset: isize,
    row_stride: isize,
    direction: Direction,
    /// What is added to a word to make its entry.
    base: i64,
}

impl PassRecorder for TableRows {
    fn in_turn(self, turn: usize) -> Self {
        Self { offset: self.row_stride.wrapping_mul(-(turn as isize)), ..self }
    }

    #[inline(always)]
    unsafe fn block<V: Vector>(&mut self, col: usize, busy_lanes: u32, needs: [V; BLOCK]) {
        // Going forward the table is reversed, so a block's last column has the lowest address.
        let ([a, b, c, d], flip) = (needs, V::splat(MAX_WORD));
        let (lowest, words, lines) = match self.direction {
            Direction::Backward => (col as isize, needs, [24, 16, 8, 0]),
            Direction::Forward => (
                -(col as isize) - 3,
                [d.xor(flip), c.xor(flip), b.xor(flip), a.xor(flip)],
                [0, 8, 16, 24],
            ),
        };
        let offset = untracked_offset(self.offset.wrapping_add(lowest));
        // The eight lanes write four cache lines in all, so as many are prefetched further up.
        const { assert!(LANES * BLOCK * size_of::<i64>() == 4 * LINE, "`lines` lists four") };
        let ahead = offset.wrapping_add(lowest * (LANES as isize - 1));
        for entry in lines {
            prefetch::<{ size_of::<i64>() }>(self.ahead, ahead.wrapping_add(entry));
        }
        let blocked = self.direction.to_caller(UNREACHABLE.into()) as i64;
        for (lane, words) in V::by_lane(words).into_iter().enumerate() {
            let entries = V::widen(words, self.base, blocked);
            if busy_lanes >> lane & 1 == 1 {
                let first = self.rows[lane].wrapping_offset(offset).cast::<[i64; BLOCK]>();
                // SAFETY: a busy lane's block lies in the tile, and its entries are adjacent.
                unsafe { first.write_unaligned(entries) };
            }
        }
    }
}
