//! What is kept of a tile's inside: nothing, every need, or every better move.

mod choices;
mod table;

pub(crate) use choices::{Choices, choice_bytes};
pub(crate) use table::Table;

use super::geometry::Geometry;
use super::window::Window;
use super::word::Word;
use crate::simd::{BLOCK, Vector};

type RowCol = (usize, usize);

/// Sees the work of a kernel on one tile. A kernel that gives up may have shown it nonsense, which
/// the next one overwrites. Recorders are small views, so that a loop can keep one in registers.
pub(crate) trait Recorder: Copy {
    type InPasses: PassRecorder;
    /// If not, no loops are compiled for going forward.
    const CAN_GO_FORWARD: bool = true;

    /// Whether this has room for a tile of that shape.
    fn fits(&self, rows: usize, cols: usize) -> bool;

    /// For the scalar kernel: the lesser of a cell's neighbours, and `choices` with any bit for it.
    fn choose<W: Word>(choices: i64, below: W, right: W) -> (W, i64) {
        (right.lesser(below), choices)
    }

    /// From the scalar kernel: some cells of a column, from `top` down. They share `row / 8`.
    ///
    /// # Safety
    /// They must lie in a tile that this [fits](Self::fits).
    unsafe fn column<W: Word, const FORWARD: bool>(&self, _top: RowCol, _: &[W], _choices: i64) {}

    /// The recorder of the segment kernel's passes.
    fn in_passes(self, geometry: &Geometry, window: Window) -> Self::InPasses;
}

pub(crate) trait PassRecorder: Copy {
    const RECORDS: bool = true;

    /// The recorder of one pass.
    fn in_pass(self, _pass: usize) -> Self {
        self
    }

    /// What to keep of a column, from its needs and those of its neighbours.
    #[inline(always)]
    fn keep<V: Vector>(need: V, _below: V, _right: V) -> V {
        need
    }

    /// What was kept of the four columns from `col` on, which is counted within a segment.
    ///
    /// # Safety
    /// This must be the recorder of a pass over a tile that fits, and be given its blocks in turn.
    unsafe fn block<V: Vector>(&mut self, _col: usize, _busy_lanes: u32, _kept: [V; BLOCK]) {}
}

#[derive(Clone, Copy)]
pub(crate) struct Nothing;

impl Recorder for Nothing {
    type InPasses = Self;

    fn fits(&self, _rows: usize, _cols: usize) -> bool {
        true
    }

    fn in_passes(self, _: &Geometry, _: Window) -> Self {
        self
    }
}

impl PassRecorder for Nothing {
    const RECORDS: bool = false;
}
