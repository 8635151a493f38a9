//! The recurrence one cell at a time, in 64- or 128-bit words.
//!
//! Each cell waits for its right neighbour, so one row alone leaves the processor mostly idle.
//! The loop takes four rows at a time, and the processor overlaps them.

use super::form::{Form, Variant, with_variant};
use super::record::Recorder;
use super::tile::{MAX_ON_STACK, Tile};
use super::word::{Step, Word, narrow, widen};
use crate::cell::{Cell, with_cell};
use crate::error::Result;
use crate::grid::Grid;
use crate::memory::Scratch;
use crate::rules::{Need, Rules, UNREACHABLE};
use crate::simd::hints::untracked;

const ROWS_AT_A_TIME: usize = 4;

/// [`solve`] in a function of its own, so that its stack is taken only when it runs.
#[inline(never)]
pub(super) fn solve_apart<W: Word, R: Recorder>(
    tile: &mut Tile,
    rules: &Rules,
    recorder: &R,
) -> Result<Option<Need>> {
    solve::<W, R, { MAX_ON_STACK.0 + MAX_ON_STACK.1 }>(tile, rules, recorder)
}

/// The need of the tile's first cell, or `None` if the words are too narrow.
#[inline(always)]
pub(super) fn solve<W: Word, R: Recorder, const ON_STACK: usize>(
    tile: &mut Tile,
    rules: &Rules,
    recorder: &R,
) -> Result<Option<Need>> {
    let (cells, blocked) = (tile.cells, narrow(UNREACHABLE, rules).unwrap());
    let mut words = Scratch::<W, ON_STACK>::new();
    let (below, right) =
        words.fill(cells.cols() + cells.rows(), blocked)?.split_at_mut(cells.cols());
    #[rustfmt::skip]
    let narrowed = tile.narrow_edges(below, right, #[inline(always)] |need| narrow(need, rules));
    let Some(()) = narrowed else { return Ok(None) };
    // A copy goes to the loop, so that what is known of `rules` is still known after it.
    let (copy, form) = (&{ *rules }, Form::of(rules, tile.beyond_last_cell() != UNREACHABLE));
    let is_solved = with_cell!(cells.cell_type(), C => with_variant!(form, rules.costs, F => {
        // SAFETY: `C` is the type of the cells, the edges are as long as their sides, and
        // `begin` has seen that the recorder fits them.
        unsafe {
            match R::CAN_GO_FORWARD && rules.is_forward {
                true => all_rows::<W, R, C, F, true>(&cells, copy, below, right, recorder),
                false => all_rows::<W, R, C, F, false>(&cells, copy, below, right, recorder),
            }
        }
    }));
    if !is_solved {
        return Ok(None);
    }
    Ok(Some(tile.widen_edges(below, right, |word| widen(word, rules))))
}

/// Turns the edges into the top and left ones. Returns whether all was in range.
///
/// # Safety
/// The cells must be of type `C`, and the edges and the recorder must fit them.
#[inline(never)]
unsafe fn all_rows<W: Word, R: Recorder, C: Cell, F: Variant, const FORWARD: bool>(
    cells: &Grid,
    rules: &Rules,
    below: &mut [W],
    right: &mut [W],
    recorder: &R,
) -> bool {
    let step = Step::new(rules, cells);
    let mut rows = Rows { cells: *cells, step, below, right, recorder: *recorder };
    let mut top = cells.rows();
    // SAFETY: the caller's promise, and each call is for the rows just above those solved.
    unsafe {
        // One row of 128-bit words keeps the processor busy, and takes a tenth of the code.
        if const { size_of::<W>() > size_of::<i64>() } {
            (0..top).rev().for_each(|row| rows.solve::<C, F, FORWARD, 1>(row));
            return true;
        }
        top -= top % ROWS_AT_A_TIME;
        match cells.rows() - top {
            1 => rows.solve::<C, F, FORWARD, 1>(top),
            2 => rows.solve::<C, F, FORWARD, 2>(top),
            3 => rows.solve::<C, F, FORWARD, 3>(top),
            _ => {}
        }
        while top > 0 && rows.step.is_in_range::<C>() {
            top -= ROWS_AT_A_TIME;
            rows.solve::<C, F, FORWARD, ROWS_AT_A_TIME>(top);
        }
    }
    rows.step.is_in_range::<C>()
}

struct Rows<'a, W, R> {
    cells: Grid<'a>,
    step: Step<W>,
    below: &'a mut [W],
    right: &'a mut [W],
    recorder: R,
}

impl<W: Word, R: Recorder> Rows<'_, W, R> {
    /// # Safety
    /// As for [`all_rows`], and the `N` rows from `top` down must exist.
    #[inline(always)]
    unsafe fn solve<C: Cell, F: Variant, const FORWARD: bool, const N: usize>(
        &mut self,
        top: usize,
    ) {
        let (row_stride, col_stride) = self.cells.strides();
        // SAFETY: the caller's promise.
        let right = unsafe { &mut *self.right.as_mut_ptr().add(top).cast::<[W; N]>() };
        let (mut words, mut address) = (*right, self.cells.address(top, self.below.len()));
        for col in (0..self.below.len()).rev() {
            address = untracked(address.wrapping_offset(-col_stride));
            let (mut below, mut choices) = (self.below[col], 0);
            for row in (0..N).rev() {
                // SAFETY: the caller's promise.
                let cell = unsafe { C::read(address.wrapping_offset(row as isize * row_stride)) };
                (below, choices) = match FORWARD {
                    true => (words[row].greater(below), 0),
                    false => R::choose(choices, below, words[row]),
                };
                below = self.step.word::<C, F, FORWARD>(below, cell);
                words[row] = below;
            }
            self.below[col] = below;
            // SAFETY: the caller's promise.
            unsafe { self.recorder.column::<W, FORWARD>((top, col), &words, choices) };
        }
        *right = words;
    }
}
