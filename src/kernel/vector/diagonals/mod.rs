//! The vector kernel for grids the size of real levels. It has almost nothing to set up.
//!
//! It takes a *band* of sixteen rows at a time, from the bottom, and copies it as gains. The cells
//! of one diagonal do not depend on each other, so a step solves a whole diagonal of the band. One
//! vector has the even rows, and another the odd ones:
//!
//! ```text
//! . to do   # this step   o solved      row 0   . . . # o o    even, lane 0
//!                                       row 1   . . # o o o    odd,  lane 0
//!                                       row 2   . # o o o o    even, lane 1
//! ```
//!
//! Lanes that are outside the grid read the gains of other rows, which does no harm. Right of the
//! grid they stay unreachable, and left of it or above it no cell depends on them.

mod keep;

pub(crate) use keep::{Keep, Moves, Needs};

use super::gains::{Conversion, WALL};
use super::step::capped;
use crate::grid::Grid;
use crate::kernel::window::{MAX_SPAN, UNREACHABLE_WORD, Window};
use crate::memory::Output;
use crate::rules::{Need, Rules, UNREACHABLE};
use crate::simd::hints::{store_alone, untracked};
use crate::simd::{BLOCK, Job, LANES, Vector};
use std::array::from_fn;
use std::mem::MaybeUninit;
use std::ops::Range;

pub(crate) const BAND: usize = 2 * LANES;
pub(crate) const MAX_COLS: usize = 128;
/// The most rows and columns together.
pub(crate) const MAX_SIDES: usize = 256;
/// A route of cells that are smaller than this cannot move a need by half of a capped window.
const CELL_BOUND: u32 = 1 << 21;
const MAX_DRIFT: Need = MAX_SPAN / 2;
const _: () = assert!(CELL_BOUND as Need * (MAX_SIDES as Need - 1) <= MAX_DRIFT);
/// The most diagonals that a band has beyond its columns, as they are solved four at a time.
const EXTRA_DIAGONALS: usize = BAND + BLOCK;

pub(crate) struct Diagonals<'t, 'a, K> {
    pub(crate) cells: &'t Grid<'a>,
    pub(crate) rules: &'t Rules,
    /// The need beyond the last cell.
    pub(crate) exit: i64,
    pub(crate) keep: &'t mut K,
}

/// Some rows of the grid. The top band may be short, and then its first lanes have no row.
pub(crate) struct Band {
    /// Counted from the bottom.
    number: usize,
    rows: Range<usize>,
    cols: usize,
}

impl Band {
    /// Which of the sixteen its top row is, and so the diagonal of that row's first cell.
    #[inline(always)]
    fn top(&self) -> usize {
        BAND - self.rows.len()
    }
}

impl<K: Keep> Job for Diagonals<'_, '_, K> {
    /// The need of the first cell or `UNREACHABLE`, or `None` if the cells or the exit are too large.
    /// It is returned in registers, as a 128-bit need would not be.
    type Output = Option<i64>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Option<i64> {
        let Self { cells, rules, exit, keep } = self;
        let (rows, cols) = (cells.rows(), cells.cols());
        assert!(cols <= MAX_COLS && rows + cols <= MAX_SIDES);
        // A window must fit the 64-bit outputs.
        let exit = Need::from(Some(exit).filter(|exit| exit.unsigned_abs() < 1 << 62)?);
        let (floor, limit) = rules.floor_and_limit();
        let window = Window::between(floor.max(exit - MAX_DRIFT), limit.min(exit + MAX_DRIFT));
        let (floor, conversion) =
            (V::splat(window.bound(floor)), Conversion::new(rules, WALL, CELL_BOUND));

        let gains =
            &mut [MaybeUninit::uninit(); BAND * MAX_COLS + 2 * LANES][..BAND * cols + 2 * LANES];
        // The lanes that have no cell read these words too.
        fill::<V>(gains, BAND.saturating_sub(rows) * cols, 0);
        fill::<V>(&mut gains[BAND * cols..], 2 * LANES, 0);
        let edge = &mut [MaybeUninit::uninit(); BAND + MAX_COLS + EXTRA_DIAGONALS + LANES];
        let edge = fill::<V>(edge, BAND + cols + EXTRA_DIAGONALS, UNREACHABLE_WORD);
        edge[BAND + cols - 1] = window.bound(exit);

        let mut band = Band { number: 0, rows: rows.saturating_sub(BAND)..rows, cols };
        loop {
            let room = &mut gains[band.top() * cols..BAND * cols];
            if !conversion.copy::<V>(cells, band.rows.clone(), room) {
                return None;
            }
            // SAFETY: the copy, the one before it or the zeros above have written every word.
            let gains = unsafe { gains.assume_init_ref() };
            let (first, has_way_on) = solve_band(&band, gains, edge, floor, keep);
            keep.end_band::<V>(&band, window, rules.direction);
            let end = band.rows.start;
            if end == 0 {
                return Some(window.to_output(first));
            } else if !has_way_on {
                keep.unreachable(rules.direction, 0..end, cols);
                return Some(UNREACHABLE);
            }
            band = Band { number: band.number + 1, rows: end.saturating_sub(BAND)..end, cols };
        }
    }
}

/// Sets the first `count` words, and up to seven more. For so few, a call of `memset` is slower.
#[inline(always)]
fn fill<V: Vector>(room: &mut Output<u32>, count: usize, word: u32) -> &mut [u32] {
    let room = &mut room[..count.next_multiple_of(LANES)];
    for eight in room.chunks_exact_mut(LANES) {
        // SAFETY: the chunk is as large as a vector.
        unsafe {
            untracked(eight.as_mut_ptr()).cast::<V>().cast_mut().write_unaligned(V::splat(word))
        };
    }
    // SAFETY: every word has just been written.
    unsafe { room.assume_init_mut() }
}

/// `edge` has the needs below the band from index `BAND` on, and a whole band replaces them with
/// those of its top row. Returns the need of the band's first cell, and whether any of those is
/// reachable.
#[inline(always)]
fn solve_band<V: Vector, K: Keep>(
    band: &Band,
    gains: &[u32],
    edge: &mut [u32],
    floor: V,
    keep: &mut K,
) -> (u32, bool) {
    let (top, cols) = (band.top(), band.cols);
    let end = top + (cols + BAND - 1 - top).next_multiple_of(BLOCK);
    // Row `r` has its cell of diagonal `d` in column `d - r`, which is gain `r * (cols - 1) + d`.
    let per_row = cols - 1;
    assert!((BAND - 1) * per_row + end <= gains.len() && BAND + end <= edge.len());
    let none = V::splat(UNREACHABLE_WORD);
    let (mut even, mut odd, mut all_in_top_row) = (none, none, none);
    let mut first = end;
    while first > top {
        first -= BLOCK;
        // Four pointers and three offsets fit the registers, where sixteen pointers would not.
        let every_fourth: [_; 4] =
            from_fn(|k| untracked(gains.as_ptr().wrapping_add(4 * k * per_row + first)));
        let row = |row: usize| every_fourth[row / 4].wrapping_add(row % 4 * per_row).cast();
        // SAFETY: the assertion above is for the last word of the last row.
        let (even_gains, odd_gains) = unsafe {
            (
                V::load_four(from_fn(|lane| row(2 * lane))),
                V::load_four(from_fn(|lane| row(2 * lane + 1))),
            )
        };
        let mut needs = [[none; BLOCK]; 2];
        for step in (0..BLOCK).rev() {
            let diagonal = first + step;
            // SAFETY: the assertion above is for the largest index of the edge.
            let under_band = unsafe { *edge.get_unchecked(diagonal + 1) };
            let (right, below) = ([even, odd], [odd, even.shifted_in(under_band)]);
            let next = [even.min_unsigned(below[0]), odd.min_unsigned(below[1])];
            // SAFETY: the diagonal is below `end`, and the band is within the limits.
            unsafe { keep.choices(band, diagonal, next, below, right) };
            even = capped(next[0], even_gains[step], floor);
            odd = capped(next[1], odd_gains[step], floor);
            (needs[0][step], needs[1][step], all_in_top_row) =
                (even, odd, all_in_top_row.and(even));
            // SAFETY: as for the read above.
            unsafe { store_alone(edge.as_mut_ptr().add(BAND + diagonal), even.to_array()[0]) };
        }
        keep.needs(first, needs);
    }
    let first_cell = if top % 2 == 0 { even } else { odd }.to_array()[top / 2];
    (first_cell, all_in_top_row.top_bits() & 1 == 0)
}
