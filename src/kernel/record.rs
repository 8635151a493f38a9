//! What a kernel keeps of a tile's inside: nothing, every need, or every better move.

use super::vector::{BLOCK, Vector};
use super::window::{Window, Word};

/// Sees the work of a kernel. One that gives up may have shown nonsense, which the next one
/// overwrites. Recorders are small views, so that a kernel's copy can live in registers.
pub(crate) trait Recorder: Copy {
    /// Only then is the wavefront so fast that reading narrow cells in place pays for its code.
    const KEEPS_NOTHING: bool = false;

    /// One cell of the scalar kernel, as `[its need, the need below, the need to the right]`.
    #[inline(always)]
    fn cell<W: Word>(self, _row: usize, _col: usize, _needs: [W; 3], _window: &Window<W>) {}

    /// The neighbours at step `j` of a block of the wavefront, where lane `k` is row `top + k`,
    /// column `position + j - k * LAG`. Some of those may lie outside the tile.
    #[inline(always)]
    fn choice<V: Vector>(self, _top: usize, _position: usize, _j: usize, _below: V, _right: V) {}

    /// The needs of that whole block.
    #[inline(always)]
    fn block<V: Vector>(
        self,
        _top: usize,
        _position: usize,
        _needs: [V; BLOCK],
        _window: &Window<u32>,
    ) {
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Nothing;

impl Recorder for Nothing {
    const KEEPS_NOTHING: bool = true;
}
