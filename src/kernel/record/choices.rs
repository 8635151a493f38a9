//! Records the better move from every cell of a tile, in one bit: 0 for the move that wins ties,
//! and 1 for the other.
//!
//! Each kernel lays the bits out in the order that it finds them. The scalar kernel has a byte for
//! eight rows of a column. The vector kernel has a byte for the eight lanes at each column of each
//! turn. So reading them back takes the name of the kernel.

use super::{PassRecorder, Recorder, RowCol};
use crate::direction::Direction;
use crate::kernel::Kernel;
use crate::kernel::geometry::Geometry;
use crate::kernel::window::Window;
use crate::kernel::word::Word;
use crate::simd::hints::{untracked, untracked_offset};
use crate::simd::{BLOCK, LANES, Vector};
use std::cell::Cell;

const _: () = assert!(LANES == u8::BITS as usize, "a byte holds the choices of all the lanes");

/// The bytes that `kernel` and the wider ones need for any tile of up to `rows` by `cols`.
pub(crate) fn choice_bytes(kernel: Kernel, rows: usize, cols: usize) -> usize {
    match kernel {
        Kernel::Segments(_) => (rows + LANES - 1) * Geometry::width_for(cols, true),
        _ => rows.div_ceil(8) * cols,
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Choices<'a, const DOWN_WINS_TIES: bool> {
    pub(crate) bytes: &'a [Cell<u8>],
    pub(crate) cols: usize,
}

impl<const DOWN_WINS_TIES: bool> Choices<'_, DOWN_WINS_TIES> {
    /// Follows the moves that `kernel` recorded in a tile of `rows` rows, from the cell `from`
    /// until he leaves the tile or the moves' number, which is `row + col`, reaches `max_moves`.
    /// Calls `take` with each move's number and its bit. Returns the row and column that he
    /// reaches.
    #[inline(always)]
    pub(crate) fn follow(
        &self,
        kernel: Kernel,
        rows: usize,
        from: RowCol,
        max_moves: usize,
        mut take: impl FnMut(usize, u8),
    ) -> (usize, usize) {
        let is_by_lane = matches!(kernel, Kernel::Segments(_));
        let (mut row, mut col) = from;
        let mut part = if is_by_lane { 0 } else { row / 8 };
        // A part is one lane's segment, or eight of the scalar kernel's rows. Within a part, each
        // kind of move always changes the index by the same amount.
        while row < rows && col < self.cols && row + col < max_moves {
            let (end, mut index, per_row) = if is_by_lane {
                let geometry = Geometry::new(rows, self.cols, true);
                while geometry.cols(part).end <= col {
                    part += 1;
                }
                let (segment, width) = (geometry.cols(part), geometry.width);
                ((rows, segment.end), geometry.turn(part, row) * width + col - segment.start, width)
            } else {
                ((rows.min(8 * part + 8), self.cols), part * self.cols + col, 0)
            };
            for number in row + col..max_moves {
                let shift = if is_by_lane { part } else { row % 8 };
                let byte = isize::from(self.bytes[index].get());
                // If the compiler knew that this is 0 or 1, it would branch on it, and mispredict.
                let bit = untracked_offset(byte >> shift & 1) as usize;
                take(number, bit as u8);
                let across = bit ^ usize::from(!DOWN_WINS_TIES);
                index = (index + across).wrapping_sub(per_row & across.wrapping_sub(1));
                (row, col) = (row + 1 - across, col + across);
                if row == end.0 || col == end.1 {
                    break;
                }
            }
            part += 1;
        }
        (row, col)
    }
}

impl<const DOWN_WINS_TIES: bool> Recorder for Choices<'_, DOWN_WINS_TIES> {
    type InPasses = ChoiceRows<DOWN_WINS_TIES>;
    const IS_TUNED_FORWARD: bool = false;

    fn fits(&self, rows: usize, cols: usize) -> bool {
        cols == self.cols && self.bytes.len() >= choice_bytes(Kernel::Scalar64, rows, cols)
    }

    /// Rows come bottom first, so the top row's bit ends up lowest.
    #[inline(always)]
    fn choose<W: Word>(direction: Direction, choices: i64, below: W, right: W) -> (W, i64) {
        let (favourite, other) = if DOWN_WINS_TIES { (below, right) } else { (right, below) };
        match direction {
            Direction::Backward => favourite.noting_lesser(other, choices),
            // These needs are negative.
            Direction::Forward => {
                (favourite.lesser(other), 2 * choices + i64::from(other < favourite))
            }
        }
    }

    #[inline(always)]
    unsafe fn column<W: Word>(&self, _: Direction, top: RowCol, needs: &[W], choices: i64) {
        // SAFETY: `fits` found a byte for each eight rows of each column.
        let byte = unsafe { self.bytes.get_unchecked(top.0 / 8 * self.cols + top.1) };
        byte.set(byte.get() << needs.len() | choices as u8);
    }

    fn in_passes(self, geometry: &Geometry, _: Window, _: Direction) -> Self::InPasses {
        assert!(self.bytes.len() >= geometry.turns() * geometry.width);
        ChoiceRows { end: self.bytes.as_ptr().cast(), width: geometry.width }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ChoiceRows<const DOWN_WINS_TIES: bool> {
    /// Before a turn is picked, the first of all the bytes. Within a turn, which is written from
    /// right to left, the byte that was written last.
    end: *const u8,
    width: usize,
}

impl<const DOWN_WINS_TIES: bool> PassRecorder for ChoiceRows<DOWN_WINS_TIES> {
    const IS_TUNED_FORWARD: bool = false;

    fn in_turn(self, turn: usize) -> Self {
        Self { end: self.end.wrapping_add((turn + 1) * self.width), ..self }
    }

    /// Zero in the lanes where the move that wins ties is a best one.
    #[inline(always)]
    fn keep<V: Vector>(_: V, below: V, right: V) -> V {
        below.min_unsigned(right).xor(if DOWN_WINS_TIES { below } else { right })
    }

    #[inline(always)]
    unsafe fn block<V: Vector>(&mut self, _col: usize, _busy_lanes: u32, kept: [V; BLOCK]) {
        self.end = untracked(self.end.wrapping_sub(BLOCK));
        // SAFETY: `in_passes` found a byte for each column of each turn, and a `Cell` is writable.
        unsafe { self.end.cast::<u32>().cast_mut().write_unaligned(V::nonzero_lanes(kept)) };
    }
}
