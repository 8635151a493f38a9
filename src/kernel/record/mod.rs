//! What is kept of a tile's inside: nothing, every need, or every better move.

mod choices;
mod table;

pub(crate) use choices::Choices;
pub(crate) use table::Table;

use super::form::Variant;
use super::geometry::Geometry;
use super::window::Window;
use super::word::{Step, Word};
use crate::simd::{BLOCK, Vector};
use std::ops::Range;

/// A cell's need, and those of its neighbours.
#[derive(Clone, Copy)]
pub(crate) struct Solved<W> {
    pub(super) need: W,
    pub(super) below: W,
    pub(super) right: W,
}

/// Sees the work of a kernel on one tile. A kernel that gives up may have shown it nonsense, which
/// the next one overwrites. Recorders are small views, so that a loop can keep one in registers.
pub(crate) trait Recorder: Copy {
    type InPasses: PassRecorder;

    /// Whether this has room for a tile of that shape.
    fn fits(&self, rows: usize, cols: usize) -> bool;

    /// The recorder of the tile's columns from `col` on.
    fn starting_at(self, col: usize) -> Self;

    /// From the scalar kernel: `N` cells of a column, from row `top` down. They share `row / 8`.
    ///
    /// # Safety
    /// They must lie in a tile that this [fits](Self::fits).
    unsafe fn column<W: Word, F: Variant, const N: usize>(
        self,
        top: usize,
        col: usize,
        cells: [Solved<W>; N],
        step: &Step<W>,
    );

    /// The recorder of the segment kernel's passes.
    fn in_passes(self, geometry: &Geometry, window: Window) -> Self::InPasses;
}

/// Columns are counted within each lane's segment.
pub(crate) trait PassRecorder: Copy {
    const KEEPS_NOTHING: bool = false;

    /// The needs of a column's neighbours, and the lesser of them.
    ///
    /// # Safety
    /// The column and the pass must be those of a tile that the [`Recorder`] fits.
    unsafe fn neighbours<V: Vector>(&self, _col: usize, _below: V, _right: V, _next: V) {}

    /// The needs of a block.
    ///
    /// # Safety
    /// As for [`Self::neighbours`].
    unsafe fn needs<V: Vector>(&self, _col: usize, _needs: [V; BLOCK]) {}

    /// Until this is next called, the other lanes' work is nonsense.
    fn set_busy_lanes(&mut self, _lanes: Range<usize>) {}

    /// The recorder of one pass, to which the methods above apply.
    fn in_pass(&self, _pass: usize) -> Self {
        *self
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Nothing;

impl Recorder for Nothing {
    type InPasses = Self;

    fn fits(&self, _rows: usize, _cols: usize) -> bool {
        true
    }

    fn starting_at(self, _col: usize) -> Self {
        self
    }

    unsafe fn column<W: Word, F: Variant, const N: usize>(
        self,
        _: usize,
        _: usize,
        _: [Solved<W>; N],
        _: &Step<W>,
    ) {
    }

    fn in_passes(self, _: &Geometry, _: Window) -> Self {
        self
    }
}

impl PassRecorder for Nothing {
    const KEEPS_NOTHING: bool = true;
}
