//! A *recorder* keeps what a question needs from inside a tile: nothing, every need, or the better
//! move from every cell.

mod choices;
mod table;

pub(crate) use choices::{Choices, choice_bytes};
pub(crate) use table::{Table, TablePart};

use super::geometry::Geometry;
use super::window::Window;
use super::word::Word;
use crate::direction::Direction;
use crate::simd::{BLOCK, Vector};
use std::ops::Range;

type RowCol = (usize, usize);

/// A kernel that gives up may have recorded wrong values, which the next kernel overwrites.
///
/// A recorder is a small view that a loop can copy into registers. Copies write to the same memory,
/// so one that writes must be neither `Send` nor `Sync`.
pub(crate) trait Recorder: Copy {
    type InPasses: PassRecorder;
    /// Whether forward questions get a scalar loop for each form. If not, they get the general one.
    const IS_TUNED_FORWARD: bool = true;

    /// Whether this has room for a tile of that shape.
    fn fits(&self, rows: usize, cols: usize) -> bool;

    /// For the scalar kernel: the lesser need of a cell's neighbours, and `choices` with a bit
    /// added for that cell if this recorder keeps one.
    fn choose<W: Word>(_: Direction, choices: i64, below: W, right: W) -> (W, i64) {
        (right.lesser(below), choices)
    }

    /// For the scalar kernel: records the needs and the choices of some cells of a column, from
    /// `top` down. Their rows must not cross a multiple of eight, and come bottom first.
    ///
    /// # Safety
    /// The cells must lie in a tile that this [fits](Self::fits).
    unsafe fn column<W: Word>(&self, _: Direction, _top: RowCol, _needs: &[W], _choices: i64) {}

    /// Records that these cells, which a kernel has not solved, are unreachable.
    fn unreachable(&self, _: Direction, _rows: Range<usize>, _cols: Range<usize>) {}

    /// For the vector kernel: the recorder of its passes. Panics unless this has room for them.
    fn in_passes(self, geometry: &Geometry, window: Window, direction: Direction)
    -> Self::InPasses;
}

pub(crate) trait PassRecorder: Copy {
    const RECORDS: bool = true;
    /// Whether forward questions get loops of their own. If not, they get the general one.
    const IS_TUNED_FORWARD: bool = true;

    /// The recorder of one turn. A pass that is recorded has only one.
    fn in_turn(self, _turn: usize) -> Self {
        self
    }

    /// What to keep of a column, from its needs and those of its neighbours.
    #[inline(always)]
    fn keep<V: Vector>(need: V, _below: V, _right: V) -> V {
        need
    }

    /// Records what was kept of the four columns from `col` on, counted from the start of a
    /// segment.
    ///
    /// # Safety
    /// This must be the recorder of a turn of the geometry that it was made for, the recorder that
    /// made it must still be borrowed, and it must be given each block once, from the right.
    unsafe fn block<V: Vector>(&mut self, _col: usize, _busy_lanes: u32, _kept: [V; BLOCK]) {}
}

#[derive(Clone, Copy)]
pub(crate) struct Nothing;

impl Recorder for Nothing {
    type InPasses = Self;

    fn fits(&self, _rows: usize, _cols: usize) -> bool {
        true
    }

    fn in_passes(self, _: &Geometry, _: Window, _: Direction) -> Self {
        self
    }
}

impl PassRecorder for Nothing {
    const RECORDS: bool = false;
}
