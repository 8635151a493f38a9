//! What a kernel keeps of a tile's inside: nothing, every need, or every better move.

use super::vector::{BLOCK, Vector};
use super::window::{Window, Word};

/// Sees each cell as `[its need, the need below, the need to the right]`. A kernel that gives up
/// may have shown nonsense, which the next one overwrites.
///
/// Recorders are small views, so that a kernel's copy can live in registers.
pub(crate) trait Recorder: Copy {
    /// Only then is the wavefront so fast that reading narrow cells in place pays for its code.
    const KEEPS_NOTHING: bool = false;

    fn cell<W: Word>(self, row: usize, col: usize, needs: [W; 3], window: &Window<W>);

    /// One block of the wavefront: lane `k` of vector `j` is row `top + k`, column
    /// `position + j - k * LAG`. Some of those may lie outside the tile.
    fn block<V: Vector>(
        self,
        top: usize,
        position: usize,
        needs: [[V; BLOCK]; 3],
        window: &Window<u32>,
    );
}

#[derive(Clone, Copy)]
pub(crate) struct Nothing;

impl Recorder for Nothing {
    const KEEPS_NOTHING: bool = true;

    #[inline(always)]
    fn cell<W: Word>(self, _: usize, _: usize, _: [W; 3], _: &Window<W>) {}

    #[inline(always)]
    fn block<V: Vector>(self, _: usize, _: usize, _: [[V; BLOCK]; 3], _: &Window<u32>) {}
}
