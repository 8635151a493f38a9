//! What each lane finds to the right of its row when a pass begins.

use crate::kernel::geometry::Geometry;
use crate::kernel::window::is_unreachable;
use crate::simd::{BLOCK, Vector};
use std::cell::Cell;

/// In a tile the lanes' rows join end to end. Each lane begins a pass with a need that its right
/// neighbour found in the pass before, and the last lane with one from the tile's right edge.
#[derive(Clone, Copy)]
pub(super) struct HandOver<'a, V> {
    /// A lane wants the first of its neighbour's columns that the two do not share. Neighbours
    /// share either of two numbers of columns, so there are two places to look.
    cols: [usize; 2],
    /// The mask of the lanes that hand over from the second of those.
    is_second: V,
    /// A word for each turn, from the last to the first. It holds the need right of the last lane,
    /// and is replaced by the first lane's result, which is part of the tile's left edge.
    ends: &'a [Cell<u32>],
}

impl<'a, V: Vector> HandOver<'a, V> {
    #[inline(always)]
    pub(super) fn new(geometry: &Geometry, ends: &'a mut [u32]) -> Self {
        assert!(ends.len() == geometry.turns());
        let is_second = V::mask((2 << geometry.last_of_larger_overlap) - 1);
        let second = geometry.overlap + usize::from(geometry.last_of_larger_overlap > 0);
        // The lower of two rows hands over from its first block alone.
        assert!(second < geometry.width && (geometry.rows_per_pass == 1 || second < BLOCK));
        let ends = Cell::from_mut(ends).as_slice_of_cells();
        Self { cols: [geometry.overlap, second], is_second, ends }
    }

    /// Whether nothing more comes in from the tile's right edge.
    pub(super) fn are_unreachable_from(&self, turn: usize) -> bool {
        self.ends.iter().rev().skip(turn).all(|end| is_unreachable(end.get()))
    }

    /// # Safety
    /// `turn` must be one of the geometry's.
    #[inline(always)]
    unsafe fn end(&self, turn: usize) -> &Cell<u32> {
        // SAFETY: `new` found a word for each turn.
        unsafe { self.ends.get_unchecked(self.ends.len() - 1 - turn) }
    }

    /// The needs just right of each lane's row in `turn`. `needs` begins with the first block that
    /// the same row of the last pass left, and `leftmost` is `needs[0]`, which is in a register.
    ///
    /// # Safety
    /// `needs` and `turn` must belong to the geometry that this was made for.
    #[inline(always)]
    pub(super) unsafe fn right_of(&self, needs: &[V], leftmost: V, turn: usize) -> V {
        // SAFETY: `needs` is a segment, or a block of the lower row. `new` found both columns in
        // it.
        let need = |which: usize| unsafe { *needs.get_unchecked(self.cols[which]) };
        let handed =
            if self.cols[1] == 0 { leftmost } else { self.is_second.select(need(1), need(0)) };
        // SAFETY: the caller's promise.
        handed.shifted_in(unsafe { self.end(turn) }.get())
    }

    /// Takes the needs of each lane's first column at the end of `turn`.
    ///
    /// # Safety
    /// `turn` must be one of the geometry's.
    #[inline(always)]
    pub(super) unsafe fn finish(&self, leftmost: V, turn: usize) {
        // SAFETY: the caller's promise.
        unsafe { self.end(turn) }.set(leftmost.to_array()[0]);
    }
}
