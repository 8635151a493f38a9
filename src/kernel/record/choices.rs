//! Records the better move from every cell of a tile, in a bit that is set unless that move is the
//! one that wins ties.
//!
//! The bits lie as each kernel makes them. The scalar kernel has a byte for eight rows of a
//! column. The segment kernel has a byte for the eight lanes at each column of each pass.

use super::{PassRecorder, Recorder};
use crate::kernel::Kernel;
use crate::kernel::geometry::Geometry;
use crate::kernel::window::Window;
use crate::kernel::word::Word;
use crate::simd::{BLOCK, LANES, Vector};
use std::cell::Cell;
use std::hint::select_unpredictable as select;

/// The bytes that `kernel` and the wider ones need for any tile of up to `rows` by `cols`.
pub(crate) fn choice_bytes(kernel: Kernel, rows: usize, cols: usize) -> usize {
    match kernel {
        Kernel::Segments(_) => (rows + LANES - 1) * Geometry::width_for(cols),
        _ => rows.div_ceil(8) * cols,
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Choices<'a, const DOWN_WINS_TIES: bool> {
    pub(crate) bytes: &'a [Cell<u8>],
    /// The tile's, or within the segment kernel a segment's.
    pub(crate) cols: usize,
}

impl<const DOWN_WINS_TIES: bool> Choices<'_, DOWN_WINS_TIES> {
    /// Follows the moves that `kernel` recorded in a tile of `rows` rows, from its first cell until
    /// he leaves it or has made `max_moves`. Calls `take` with each move's number and its bit.
    /// Returns the rows and columns crossed.
    #[inline(always)]
    pub(crate) fn follow(
        &self,
        kernel: Kernel,
        rows: usize,
        max_moves: usize,
        mut take: impl FnMut(usize, bool),
    ) -> (usize, usize) {
        let (mut row, mut col, mut part) = (0, 0, 0);
        while row < rows && col < self.cols && row + col < max_moves {
            // Within eight rows, or one segment, a move is always the same step through the bits.
            let (end, byte, bit, per_row) = if let Kernel::Segments(_) = kernel {
                let geometry = Geometry::new(rows, self.cols);
                let (segment, width) = (geometry.cols(part), geometry.width);
                let byte = geometry.pass(part, row) * width + col - segment.start;
                ((rows, segment.end), byte, part, -8 * width as i64)
            } else {
                ((rows.min(row + 8), self.cols), part * self.cols + col, 0, 1)
            };
            let (mut place, mut cols_left) = (8 * byte as i64 + bit as i64, end.1 - col);
            for number in row + col..max_moves {
                let bit = u32::from(self.bytes[(place >> 3) as usize].get()) >> (place & 7) & 1;
                take(number, bit == 1);
                let down = (bit ^ u32::from(DOWN_WINS_TIES)) as usize;
                (row, cols_left) = (row + down, cols_left + down - 1);
                place += select(down == 1, per_row, 8);
                if row == end.0 || cols_left == 0 {
                    break;
                }
            }
            (col, part) = (end.1 - cols_left, part + 1);
        }
        (row, col)
    }
}

impl<const DOWN_WINS_TIES: bool> Recorder for Choices<'_, DOWN_WINS_TIES> {
    type InPasses = Self;
    const CAN_GO_FORWARD: bool = false;

    fn fits(&self, rows: usize, cols: usize) -> bool {
        cols == self.cols && self.bytes.len() >= choice_bytes(Kernel::Scalar64, rows, cols)
    }

    /// Rows come bottom first, so each is shifted in below the last.
    #[inline(always)]
    fn choose<W: Word>(choices: i64, below: W, right: W) -> i64 {
        let (favourite, other) = if DOWN_WINS_TIES { (below, right) } else { (right, below) };
        other.shift_in_less(favourite, choices)
    }

    #[inline(always)]
    unsafe fn column<W: Word, const FORWARD: bool, const N: usize>(
        &self,
        top: usize,
        col: usize,
        _: [W; N],
        choices: i64,
    ) {
        // SAFETY: `fits` found a byte for each eight rows of each column.
        let byte = unsafe { self.bytes.get_unchecked(top / 8 * self.cols + col) };
        byte.set(byte.get() << N | choices as u8);
    }

    fn in_passes(self, geometry: &Geometry, _: Window) -> Self {
        assert!(self.bytes.len() >= geometry.passes() * geometry.width);
        Self { cols: geometry.width, ..self }
    }
}

impl<const DOWN_WINS_TIES: bool> PassRecorder for Choices<'_, DOWN_WINS_TIES> {
    #[inline(always)]
    fn keep<V: Vector>(_: V, below: V, right: V) -> V {
        below.min_unsigned(right).xor(if DOWN_WINS_TIES { below } else { right })
    }

    #[inline(always)]
    unsafe fn block<V: Vector>(&self, pass: usize, col: usize, _: u8, kept: [V; BLOCK]) {
        let bytes = self.bytes.as_ptr().cast_mut().wrapping_add(pass * self.cols + col);
        // SAFETY: `in_passes` found a byte for each column of each pass, and a `Cell` is writable.
        unsafe { bytes.cast::<u32>().write_unaligned(u32::from_ne_bytes(V::nonzero_lanes(kept))) };
    }
}
