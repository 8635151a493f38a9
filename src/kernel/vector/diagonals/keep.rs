//! What the kernel by diagonals keeps from inside the grid: nothing, the moves, or every need.

use super::{BAND, Band, EXTRA_DIAGONALS, MAX_COLS, MAX_SIDES};
use crate::direction::Direction;
use crate::kernel::record::{Nothing, Recorder, TablePart};
use crate::kernel::window::Window;
use crate::simd::hints::store_alone;
use crate::simd::{BLOCK, Vector};
use std::mem::MaybeUninit;
use std::ops::Range;

const MAX_DIAGONALS: usize = MAX_COLS + EXTRA_DIAGONALS;

/// Each pair of vectors is for the even rows of a band, and for its odd rows.
pub(crate) trait Keep {
    /// `next` is the lesser of `below` and `right`.
    ///
    /// # Safety
    /// `diagonal` must be one that the kernel solves in `band`, of a grid within its limits.
    #[inline(always)]
    unsafe fn choices<V: Vector>(
        &mut self,
        _: &Band,
        _diagonal: usize,
        _next: [V; 2],
        _below: [V; 2],
        _right: [V; 2],
    ) {
    }

    /// The needs of the four diagonals from `first` on.
    #[inline(always)]
    fn needs<V: Vector>(&mut self, _first: usize, _needs: [[V; BLOCK]; 2]) {}

    #[inline(always)]
    fn end_band<V: Vector>(&mut self, _: &Band, _: Window, _: Direction) {}

    /// These rows are not solved, as no cell of them has a way on.
    #[inline(always)]
    fn unreachable(&mut self, _: Direction, _rows: Range<usize>, _cols: usize) {}
}

impl Keep for Nothing {}

/// For each diagonal of each band, a byte for the even rows and one for the odd. A bit is set if
/// the move that wins ties is a best one.
pub(crate) struct Moves<const DOWN_WINS_TIES: bool> {
    bits: [[MaybeUninit<[u8; 2]>; MAX_DIAGONALS]; MAX_SIDES / BAND],
}

impl<const DOWN_WINS_TIES: bool> Keep for Moves<DOWN_WINS_TIES> {
    #[inline(always)]
    unsafe fn choices<V: Vector>(
        &mut self,
        band: &Band,
        diagonal: usize,
        next: [V; 2],
        below: [V; 2],
        right: [V; 2],
    ) {
        let favourite = if DOWN_WINS_TIES { below } else { right };
        // SAFETY: the caller's promise.
        unsafe {
            let bits =
                self.bits.get_unchecked_mut(band.number).as_mut_ptr().add(diagonal).cast::<u8>();
            store_alone(bits, next[0].equals(favourite[0]).top_bits());
            store_alone(bits.add(1), next[1].equals(favourite[1]).top_bits());
        }
    }
}

impl<const DOWN_WINS_TIES: bool> Moves<DOWN_WINS_TIES> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self { bits: [const { [MaybeUninit::uninit(); MAX_DIAGONALS] }; MAX_SIDES / BAND] }
    }

    /// Walks from the first cell, and calls `take` with each move's slot and its choice: 0 for the
    /// move that wins ties, and 1 for the other.
    ///
    /// # Safety
    /// The kernel must have solved a grid of `rows` rows with this, and found a route. There must
    /// be a slot for each move of that route.
    #[inline(always)]
    pub(crate) unsafe fn follow<T>(&self, rows: usize, slots: &mut [T], take: impl Fn(&mut T, u8)) {
        /// Moves bit `k` of a byte to bit `2 * k`.
        const SPREAD: [u32; 256] = {
            let (mut table, mut byte) = ([0; 256], 1);
            while byte < 256 {
                table[byte] = table[byte / 2] << 2 | (byte & 1) as u32;
                byte += 1;
            }
            table
        };
        let bands = rows.div_ceil(BAND);
        let (mut slots, mut diagonal) = (slots.iter_mut(), bands * BAND - rows);
        // His row is one bit, so that a move down is one addition.
        let mut row = 1u32 << diagonal;
        for band in self.bits[..bands].iter().rev() {
            while row < 1 << BAND {
                let Some(slot) = slots.next() else { return };
                // SAFETY: he is on a cell of the grid, and the kernel wrote the diagonal of each.
                let [even, odd] = unsafe { band.get_unchecked(diagonal).assume_init() };
                let favourites = SPREAD[usize::from(even)] + 2 * SPREAD[usize::from(odd)];
                let down = row & if DOWN_WINS_TIES { favourites } else { !favourites };
                take(slot, u8::from((down == 0) == DOWN_WINS_TIES));
                (row, diagonal) = (row + down, diagonal + 1);
            }
            (row, diagonal) = (1, diagonal - BAND);
        }
    }
}

/// Collects the needs of a band, and then writes them to the caller's table row by row.
pub(crate) struct Needs<'a> {
    table: TablePart<'a>,
    /// For each row of the band, its word on each diagonal.
    words: [[MaybeUninit<u32>; MAX_DIAGONALS]; BAND],
}

impl<'a> Needs<'a> {
    /// Each row of `table` must be adjacent entries.
    #[inline(always)]
    pub(crate) fn new(table: TablePart<'a>) -> Self {
        Self { table, words: [const { [MaybeUninit::uninit(); MAX_DIAGONALS] }; BAND] }
    }
}

impl Keep for Needs<'_> {
    #[inline(always)]
    fn needs<V: Vector>(&mut self, first: usize, needs: [[V; BLOCK]; 2]) {
        for (parity, block) in needs.into_iter().enumerate() {
            for (lane, words) in V::by_lane(block).iter().enumerate() {
                self.words[2 * lane + parity][first..first + BLOCK].write_copy_of_slice(words);
            }
        }
    }

    #[inline(always)]
    fn end_band<V: Vector>(&mut self, band: &Band, window: Window, direction: Direction) {
        for (in_band, row) in (band.top()..).zip(band.rows.clone()) {
            // SAFETY: these are the diagonals of the row's cells, which `needs` has written.
            let words = unsafe { self.words[in_band][in_band..][..band.cols].assume_init_ref() };
            self.table.write_row::<V>(row, words, window, direction);
        }
    }

    fn unreachable(&mut self, direction: Direction, rows: Range<usize>, cols: usize) {
        self.table.unreachable(direction, rows, 0..cols);
    }
}
