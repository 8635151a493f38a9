//! Records the better move from every cell of a tile, one bit each.
//!
//! The bits lie as each kernel makes them. The scalar kernel has a byte for eight rows of a
//! column. The segment kernel has a byte for the eight lanes at each column of each pass.

use super::{PassRecorder, Recorder, Solved};
use crate::kernel::Kernel;
use crate::kernel::form::Variant;
use crate::kernel::geometry::Geometry;
use crate::kernel::window::Window;
use crate::kernel::word::{Step, Word};
use crate::rules::Need;
use crate::simd::{LANES, Vector};
use std::cell::Cell;

#[derive(Clone, Copy)]
pub(crate) struct Choices<'a> {
    bytes: &'a [Cell<u8>],
    /// The bytes for eight rows of the scalar kernel, or for a pass of the segment kernel.
    pitch: usize,
    down_wins_ties: bool,
}

impl<'a> Choices<'a> {
    /// The bytes that `kernel` and the wider ones need for any tile of up to `rows` by `cols`.
    pub(crate) fn bytes_for(kernel: Kernel, rows: usize, cols: usize) -> usize {
        match kernel {
            Kernel::Segments(_) => (rows + LANES - 1) * Geometry::width_for(cols),
            _ => rows.div_ceil(8) * cols,
        }
    }

    /// For a tile of `cols` columns.
    pub(crate) fn new(bytes: &'a [Cell<u8>], cols: usize, down_wins_ties: bool) -> Self {
        Self { bytes, pitch: cols, down_wins_ties }
    }

    /// Follows the moves that `kernel` recorded in a tile of `rows` rows, from its first cell until
    /// he leaves it or has made `max_moves`. Calls `take` with each move's number and whether it
    /// goes down. Returns the rows and columns crossed.
    #[inline(always)]
    pub(crate) fn follow(
        self,
        kernel: Kernel,
        rows: usize,
        max_moves: usize,
        take: impl FnMut(usize, bool),
    ) -> (usize, usize) {
        let cols = self.pitch;
        let Kernel::Segments(_) = kernel else {
            let (mut top, mut bytes) = (0, &self.bytes[..cols]);
            let goes_down = |row: usize, col: usize| {
                if row == top + 8 {
                    (top, bytes) = (row, &self.bytes[row / 8 * cols..][..cols]);
                }
                u32::from(bytes[col].get()) >> (row - top) & 1 == 1
            };
            return walk((rows, cols), max_moves, goes_down, take);
        };
        let (geometry, mut lane) = (Geometry::new(rows, cols), 0);
        let mut segment = geometry.cols(lane);
        let goes_down = |row: usize, col: usize| {
            if col == segment.end {
                lane += 1;
                segment = geometry.cols(lane);
            }
            let byte =
                self.bytes[geometry.pass(lane, row) * geometry.width + col - segment.start].get();
            (byte >> lane & 1 == 1) == self.down_wins_ties
        };
        walk((rows, cols), max_moves, goes_down, take)
    }
}

#[inline(always)]
fn walk(
    (rows, cols): (usize, usize),
    max_moves: usize,
    mut goes_down: impl FnMut(usize, usize) -> bool,
    mut take: impl FnMut(usize, bool),
) -> (usize, usize) {
    let (mut row, mut col) = (0, 0);
    for number in 0..max_moves {
        if row == rows || col == cols {
            break;
        }
        let down = goes_down(row, col);
        take(number, down);
        row += usize::from(down);
        col = number + 1 - row;
    }
    (row, col)
}

impl Recorder for Choices<'_> {
    type InPasses = Self;

    fn fits(&self, rows: usize, cols: usize) -> bool {
        cols == self.pitch && self.bytes.len() >= Self::bytes_for(Kernel::Scalar64, rows, cols)
    }

    fn starting_at(self, col: usize) -> Self {
        Self { bytes: &self.bytes[col..], ..self }
    }

    /// A bit says whether to go down. Rows come bottom first, so each is shifted in below the last.
    #[inline(always)]
    unsafe fn column<W: Word, F: Variant, const N: usize>(
        self,
        top: usize,
        col: usize,
        cells: [Solved<W>; N],
        _: &Step<W>,
    ) {
        // SAFETY: `fits` found a byte for each eight rows of each column.
        let byte = unsafe { self.bytes.get_unchecked(top / 8 * self.pitch + col) };
        let shift_in = |bits, cell: &Solved<W>| {
            let right = W::wrap(cell.right.into() + Need::from(self.down_wins_ties));
            cell.below.shift_in_less(right, bits)
        };
        byte.set(cells.iter().rfold(byte.get().into(), shift_in) as u8);
    }

    fn in_passes(self, geometry: &Geometry, _: Window) -> Self {
        Self { pitch: geometry.width, ..self }
    }
}

impl PassRecorder for Choices<'_> {
    /// A bit says whether the move that wins ties is the one to take.
    #[inline(always)]
    unsafe fn neighbours<V: Vector>(&self, col: usize, below: V, right: V, next: V) {
        let favourite =
            V::splat(u32::from(self.down_wins_ties).wrapping_neg()).select(below, right);
        // SAFETY: `in_pass` took a byte for each column.
        unsafe { self.bytes.get_unchecked(col) }.set(favourite.equals(next).top_bits());
    }

    #[inline(always)]
    fn in_pass(&self, pass: usize) -> Self {
        Self { bytes: &self.bytes[pass * self.pitch..][..self.pitch], ..*self }
    }
}
