//! The scalar kernel: the recurrence one cell at a time, in 64- or 128-bit words.
//!
//! `step.rs` has the recurrence. The loop round it is at its plainest at the end of this file,
//! for 128 bits. `rows.rs` has the fast one, for 64.

mod form;
mod rows;
mod step;

use super::fixed::{Backward, Fixed, Forward};
use super::record::Recorder;
use super::tile::{MAX_ON_STACK, Tile};
use super::word::Word;
use crate::direction::Direction;
use crate::error::Result;
use crate::grid::Grid;
use crate::memory::Scratch;
use crate::rules::{Need, Rules, UNREACHABLE_NEED};
use form::{Form, General};
use step::ScalarStep;

/// [`solve`] in a function of its own, so that its stack is taken only when it runs.
#[inline(never)]
pub(super) fn solve_apart<W: Loop, R: Recorder>(
    tile: &mut Tile,
    rules: &Rules,
    recorder: &R,
) -> Result<Option<Need>> {
    solve::<W, R, { MAX_ON_STACK.0 + MAX_ON_STACK.1 }>(tile, rules, recorder)
}

/// The need of the tile's first cell, or `None` if the words are too narrow. It takes no heap for
/// up to `ON_STACK` rows and columns together.
#[inline(always)]
pub(super) fn solve<W: Loop, R: Recorder, const ON_STACK: usize>(
    tile: &mut Tile,
    rules: &Rules,
    recorder: &R,
) -> Result<Option<Need>> {
    let cells = tile.cells;
    assert!(recorder.fits(cells.rows(), cells.cols()));
    // Within this size, no route of cells of up to 32 bits can take a 64-bit word out of range.
    assert!(cells.rows() + cells.cols() <= 1 << 29);
    let mut words = Scratch::<W, ON_STACK>::new();
    let (below, right) =
        words.fill(cells.cols() + cells.rows(), W::UNREACHABLE)?.split_at_mut(cells.cols());
    if tile.narrow_edges(below, right, W::narrow).is_none() {
        return Ok(None);
    }
    // If the last cell has a way on, so has every other: it has a neighbour within the tile.
    let form = Form::of(rules, tile.beyond_last_cell() == UNREACHABLE_NEED);
    // The loop gets a copy, so that the compiler can keep the caller's rules in registers.
    let copy = *rules;
    // SAFETY: the edges are as long as the sides of the cells, and the recorder fits them.
    let is_in_range = unsafe {
        if rules.direction == Direction::Forward {
            W::run::<R, Forward>(&cells, &copy, form, below, right, recorder)
        } else {
            W::run::<R, Backward>(&cells, &copy, form, below, right, recorder)
        }
    };
    Ok(is_in_range.then(|| tile.widen_edges(below, right, W::widen)))
}

/// Whether the `rows` that are still to be solved are all unreachable, so that a loop can stop.
/// `below` is the row that it solved last.
///
/// It stops only between groups of eight rows, since [`Recorder::column`] finishes a byte of
/// choices with the top row of its group. With few cells left, looking costs more than it can save.
#[inline(always)]
fn is_cut_off<W: Word>(rows: usize, below: &[W], right: &[W]) -> bool {
    const MIN_CELLS_LEFT: usize = 128;
    #[inline(never)]
    fn are_unreachable<W: Word>(words: &[W]) -> bool {
        words.iter().rev().all(|&word| word == W::UNREACHABLE)
    }
    rows.is_multiple_of(8)
        && rows * below.len() >= MIN_CELLS_LEFT
        && are_unreachable(below)
        && are_unreachable(&right[..rows])
}

/// A word, with the loop that suits it.
pub(super) trait Loop: Word {
    /// Turns the edges below and right of `cells` into their top and left edges. Returns whether
    /// all stayed in range.
    ///
    /// # Safety
    /// The edges must be as long as the sides of `cells`, and the recorder must fit them.
    unsafe fn run<R: Recorder, D: Fixed<Direction>>(
        cells: &Grid,
        rules: &Rules,
        form: Form,
        below: &mut [Self],
        right: &mut [Self],
        recorder: &R,
    ) -> bool;
}

/// Few tiles need these words, so one plain loop serves every cell type and form.
impl Loop for i128 {
    unsafe fn run<R: Recorder, D: Fixed<Direction>>(
        cells: &Grid,
        rules: &Rules,
        _: Form,
        below: &mut [Self],
        right: &mut [Self],
        recorder: &R,
    ) -> bool {
        let step = ScalarStep::new::<D>(rules);
        for row in (0..right.len()).rev() {
            for (col, below) in below.iter_mut().enumerate().rev() {
                let (next, choice) = R::choose(D::VALUE, 0, *below, right[row]);
                let need = step.need::<General, D>(next, cells.value(row, col).into());
                (*below, right[row]) = (need, need);
                // SAFETY: the cell is in the tile, which the recorder fits.
                unsafe { recorder.column(D::VALUE, (row, col), &[need], choice) };
            }
            if is_cut_off(row, below, right) {
                recorder.unreachable(D::VALUE, 0..row, 0..cells.cols());
                break;
            }
        }
        true
    }
}
