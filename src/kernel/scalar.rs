//! The recurrence one cell at a time, in 64- or 128-bit words.
//!
//! Each cell waits for its right neighbour, so one row alone leaves the processor mostly idle.
//! The loop takes four rows at a time, and the processor overlaps them.

use super::form::{Form, Variant, with_variant};
use super::record::{Recorder, Solved};
use super::tile::Tile;
use super::word::{Step, Word};
use crate::cell::{Cell, with_cell};
use crate::error::Result;
use crate::grid::Grid;
use crate::memory::{Scratch, fill_start};
use crate::rules::{Need, Rules};
use crate::simd::hints::untracked;
use std::mem::MaybeUninit;

/// Tiles with sides up to this long take no heap.
pub(crate) const MAX_ON_STACK: usize = 256;
/// Nor do grids of any length that have up to this many rows.
pub(super) const MAX_THIN_ROWS: usize = 8;
const ROWS_AT_A_TIME: usize = 4;

/// The need of the first cell of a whole grid whose rows fit the stack, with the least set-up.
/// `None` if 64 bits are too few.
#[inline(always)]
pub(super) fn solve_small<R: Recorder>(
    cells: &Grid,
    rules: &Rules,
    exit: Need,
    recorder: R,
) -> Option<Need> {
    let step = Step::<u64>::new(rules, cells);
    let mut below = [MaybeUninit::uninit(); MAX_ON_STACK];
    let below = fill_start(&mut below, cells.cols(), u64::UNREACHABLE);
    below[cells.cols() - 1] = step.narrow(exit)?;
    let form = Form::of(rules, true);
    let is_in_range = solve_rows(cells, &step, (form, rules.costs), below, &mut [], recorder);
    is_in_range.then_some(step.widen(below[0]))
}

/// The need of the first cell of any tile, or `None` if the words are too narrow.
pub(super) fn solve<W: Word, R: Recorder>(
    tile: &mut Tile,
    rules: &Rules,
    recorder: R,
) -> Result<Option<Need>> {
    let (rows, cols) = (tile.cells.rows(), tile.cells.cols());
    // A thin grid is taken a piece of the stack's size at a time.
    let is_thin = rows <= MAX_THIN_ROWS && !tile.below.is_used();
    let piece = if is_thin { cols.min(MAX_ON_STACK) } else { cols };
    let (mut below, mut right) =
        (Scratch::<W, MAX_ON_STACK>::new(), Scratch::<W, MAX_ON_STACK>::new());
    let (below, right) = (below.fill(piece, W::UNREACHABLE)?, right.fill(rows, W::UNREACHABLE)?);
    let step = Step::<W>::new(rules, &tile.cells);
    let narrow =
        |(word, &need): (&mut W, &Need)| step.narrow(need).map(|fit| *word = fit).is_some();
    if !(narrow((&mut right[rows - 1], &tile.exit))
        && right.iter_mut().zip(tile.right.given()).all(narrow)
        && below.iter_mut().zip(tile.below.given()).all(narrow))
    {
        return Ok(None);
    }

    let variant = (tile.form(rules), rules.costs);
    for end in (1..=cols).rev().step_by(piece) {
        if end < cols {
            below.fill(W::UNREACHABLE);
        }
        let start = end.saturating_sub(piece);
        let (cells, recorder) =
            (tile.cells.region(0..rows, start..end), recorder.starting_at(start));
        if !solve_rows(&cells, &step, variant, &mut below[..end - start], right, recorder) {
            return Ok(None);
        }
    }
    let widen = |(need, &word): (&mut Need, &W)| *need = step.widen(word);
    tile.below.wanted().iter_mut().zip(&*below).for_each(widen);
    tile.right.wanted().iter_mut().zip(&*right).for_each(widen);
    Ok(Some(step.widen(right[0])))
}

/// Turns the edges into the top and left ones. An empty `right` is all unreachable. Returns
/// whether all needs were in range.
#[inline(always)]
fn solve_rows<W: Word, R: Recorder>(
    cells: &Grid,
    step: &Step<W>,
    (form, costs): (Form, bool),
    below: &mut [W],
    right: &mut [W],
    recorder: R,
) -> bool {
    assert!(below.len() == cells.cols());
    with_cell!(cells.cell_type(), C => with_variant!(form, costs, F => {
        // SAFETY: `C` is the type of the cells, and `below` as long as their rows.
        unsafe { all_rows::<W, R, C, F>(cells, step, below, right, recorder) }
    }))
}

/// # Safety
/// `cells` must be of type `C`, with rows as long as `below`, and the recorder must fit them.
#[inline(never)]
unsafe fn all_rows<W: Word, R: Recorder, C: Cell, F: Variant>(
    cells: &Grid,
    step: &Step<W>,
    below: &mut [W],
    right: &mut [W],
    recorder: R,
) -> bool {
    let mut rows = Rows { cells: *cells, step: *step, below, right, recorder, flags: 0 };
    if const { size_of::<W>() > size_of::<u64>() } {
        // One row of such words keeps the processor busy, and takes a tenth of the code.
        // SAFETY: the caller's promise, and each call is for a row of `cells`.
        (0..cells.rows()).rev().for_each(|row| unsafe { rows.solve::<C, F, 1>(row) });
        return true;
    }
    let mut top = cells.rows() / ROWS_AT_A_TIME * ROWS_AT_A_TIME;
    // SAFETY: the caller's promise, and each call is for rows of `cells`.
    unsafe {
        match cells.rows() - top {
            1 => rows.solve::<C, F, 1>(top),
            2 => rows.solve::<C, F, 2>(top),
            3 => rows.solve::<C, F, 3>(top),
            _ => {}
        }
        while top > 0 && Need::from(rows.flags) < W::RANGE {
            top -= ROWS_AT_A_TIME;
            rows.solve::<C, F, ROWS_AT_A_TIME>(top);
        }
    }
    Need::from(rows.flags) < W::RANGE
}

struct Rows<'a, W, R> {
    cells: Grid<'a>,
    step: Step<W>,
    below: &'a mut [W],
    right: &'a mut [W],
    recorder: R,
    flags: u64,
}

impl<W: Word, R: Recorder> Rows<'_, W, R> {
    /// # Safety
    /// As for [`all_rows`], and the `N` rows from `top` down must exist.
    #[inline(always)]
    unsafe fn solve<C: Cell, F: Variant, const N: usize>(&mut self, top: usize) {
        let (row_stride, col_stride) = self.cells.strides();
        let right = self.right.get_mut(top..).and_then(|right| right.first_chunk_mut::<N>());
        let mut needs = right.as_deref().copied().unwrap_or([W::UNREACHABLE; N]);
        let mut offset = col_stride.wrapping_mul(self.below.len() as isize);
        let first = self.cells.address(top, 0);
        for col in (0..self.below.len()).rev() {
            offset = untracked(offset.wrapping_sub(col_stride));
            let address = first.wrapping_offset(offset);
            let mut below = self.below[col];
            let mut column = [Solved { need: below, below, right: below }; N];
            for row in (0..N).rev() {
                // SAFETY: the caller's promise.
                let cell = unsafe { C::read(address.wrapping_offset(row as isize * row_stride)) };
                let need = self.step.need::<C, F>(needs[row].lesser(below), cell, &mut self.flags);
                column[row] = Solved { need, below, right: needs[row] };
                (needs[row], below) = (need, need);
            }
            self.below[col] = below;
            // SAFETY: the caller's promise.
            unsafe { self.recorder.column::<W, F, N>(top, col, column, &self.step) };
        }
        if let Some(right) = right {
            *right = needs;
        }
    }
}
