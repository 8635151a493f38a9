//! Records the better move from every cell of a tile, one bit each.

use super::record::Recorder;
use super::strip::{LAG, MARGIN};
use super::vector::{BLOCK, LANES, Vector};
use super::window::{Window, Word};
use std::cell::Cell;

/// A bit says whether the move that wins ties is the one to take. The bits lie as the wavefront
/// makes them: a byte for each position of each strip.
#[derive(Clone, Copy)]
pub(crate) struct Choices<'a> {
    bytes: &'a [Cell<u8>],
    pitch: usize,
    down_wins_ties: bool,
}

impl<'a> Choices<'a> {
    /// The bytes needed for any tile of up to `rows` by `cols`.
    pub(crate) fn bytes_for(rows: usize, cols: usize) -> usize {
        rows.div_ceil(LANES) * (cols + MARGIN)
    }

    pub(crate) fn new(bytes: &'a mut [u8], cols: usize, down_wins_ties: bool) -> Self {
        Self {
            bytes: Cell::from_mut(bytes).as_slice_of_cells(),
            pitch: cols + MARGIN,
            down_wins_ties,
        }
    }

    pub(crate) fn goes_down(self, row: usize, col: usize) -> bool {
        let (byte, bit) = self.place(row, col);
        (byte.get() & bit != 0) == self.down_wins_ties
    }

    #[inline(always)]
    fn place(self, row: usize, col: usize) -> (&'a Cell<u8>, u8) {
        let lane = row % LANES;
        (&self.bytes[row / LANES * self.pitch + col + lane * LAG], 1 << lane)
    }
}

impl Recorder for Choices<'_> {
    #[inline(always)]
    fn cell<W: Word>(self, row: usize, col: usize, [_, below, right]: [W; 3], _: &Window<W>) {
        let takes_favourite = if self.down_wins_ties { below <= right } else { right <= below };
        let (byte, bit) = self.place(row, col);
        byte.set((byte.get() & !bit) | (bit * u8::from(takes_favourite)));
    }

    #[inline(always)]
    fn choice<V: Vector>(self, top: usize, position: usize, j: usize, below: V, right: V) {
        let favourite =
            V::splat(u32::from(self.down_wins_ties).wrapping_neg()).settled().select(below, right);
        self.bytes[top / LANES * self.pitch + position..][..BLOCK][j]
            .set(favourite.equals(below.min_unsigned(right)).top_bits());
    }
}
