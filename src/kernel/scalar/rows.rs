//! The scalar kernel's loop in 64-bit words.
//!
//! Each cell waits for the result of its right neighbour, so one row alone leaves the processor
//! mostly idle. This loop takes four rows at a time, and the processor overlaps them.

use super::form::{Costs, Form, Gains, General, Limited};
use super::step::{RangeCheck, ScalarStep};
use super::{Loop, is_cut_off};
use crate::cell::{Cell, CellType, with_cell};
use crate::direction::Direction;
use crate::grid::Grid;
use crate::kernel::fixed::Fixed;
use crate::kernel::record::Recorder;
use crate::rules::Rules;
use crate::simd::hints::{align_code, untracked};

const ROWS_AT_A_TIME: usize = 4;

impl Loop for i64 {
    #[inline(always)]
    unsafe fn run<R: Recorder, D: Fixed<Direction>>(
        cells: &Grid,
        rules: &Rules,
        form: Form,
        below: &mut [Self],
        right: &mut [Self],
        recorder: &R,
    ) -> bool {
        // SAFETY: the caller's promise, and each loop is for the type of the cells.
        with_cell!(cells.cell_type(), C => unsafe {
            if const { !is_tuned::<R, C, D>() } {
                all_rows::<R, C, General, D>(cells, rules, below, right, recorder)
            } else {
                let all_rows = match form {
                    Form::Gains => all_rows::<R, C, Gains, D>,
                    Form::Costs => all_rows::<R, C, Costs, D>,
                    Form::Limited => all_rows::<R, C, Limited, D>,
                    Form::General => all_rows::<R, C, General, D>,
                };
                all_rows(cells, rules, below, right, recorder)
            }
        })
    }
}

/// Whether there is a loop for each form, and not only the general one.
const fn is_tuned<R: Recorder, C: Cell, D: Fixed<Direction>>() -> bool {
    C::TYPE.is_tuned() && (R::IS_TUNED_FORWARD || matches!(D::VALUE, Direction::Backward))
}

/// # Safety
/// As for [`Loop::run`], and the cells must be of type `C`.
#[inline(never)]
unsafe fn all_rows<R: Recorder, C: Cell, F: Fixed<Form>, D: Fixed<Direction>>(
    cells: &Grid,
    rules: &Rules,
    below: &mut [i64],
    right: &mut [i64],
    recorder: &R,
) -> bool {
    let (step, range) = (ScalarStep::new::<D>(rules), RangeCheck::new(cells, rules));
    let mut rows = Rows { cells: *cells, step, range, below, right, recorder: *recorder };
    let mut top = cells.rows() - cells.rows() % ROWS_AT_A_TIME;
    // SAFETY: the caller's promise, and each call is for rows within the tile.
    unsafe {
        match cells.rows() - top {
            1 => rows.solve::<C, F, D, 1>(top),
            2 => rows.solve::<C, F, D, 2>(top),
            3 => rows.solve::<C, F, D, 3>(top),
            _ => {}
        }
        while top > 0 && rows.is_in_range::<C>() {
            top -= ROWS_AT_A_TIME;
            rows.solve::<C, F, D, ROWS_AT_A_TIME>(top);
            let can_block = F::VALUE.is_limited() || D::VALUE == Direction::Forward;
            if can_block && is_cut_off(top, rows.below, rows.right) {
                recorder.unreachable(D::VALUE, 0..top, 0..cells.cols());
                break;
            }
        }
    }
    rows.is_in_range::<C>()
}

struct Rows<'a, R> {
    cells: Grid<'a>,
    step: ScalarStep<i64>,
    range: RangeCheck,
    below: &'a mut [i64],
    right: &'a mut [i64],
    recorder: R,
}

impl<R: Recorder> Rows<'_, R> {
    /// Cells of up to 32 bits cannot take a tile out of range, and are not checked.
    #[inline(always)]
    fn is_in_range<C: Cell>(&self) -> bool {
        C::TYPE != CellType::I64 || self.range.has_passed()
    }

    /// Solves the `N` rows from `top` down, a column at a time from the right.
    ///
    /// # Safety
    /// As for [`all_rows`], and those rows must exist.
    #[inline(always)]
    unsafe fn solve<C: Cell, F: Fixed<Form>, D: Fixed<Direction>, const N: usize>(
        &mut self,
        top: usize,
    ) {
        let (row_stride, col_stride) = self.cells.strides();
        // SAFETY: the right edge has a word for each row.
        let edge = unsafe { &mut *self.right.as_mut_ptr().add(top).cast::<[i64; N]>() };
        let (mut right, mut address) = (*edge, self.cells.address(top, self.below.len()));
        align_code();
        for col in (0..self.below.len()).rev() {
            address = untracked(address.wrapping_offset(-col_stride));
            let (mut below, mut choices) = (self.below[col], 0);
            for row in (0..N).rev() {
                // SAFETY: this is a cell of the tile, and of type `C`.
                let cell = unsafe { C::read(address.wrapping_offset(row as isize * row_stride)) };
                let next;
                (next, choices) = R::choose(D::VALUE, choices, below, right[row]);
                let need = self.step.need::<F, D>(next, cell);
                if C::TYPE == CellType::I64 {
                    self.range.note::<F, D>(cell, need);
                }
                (below, right[row]) = (need, need);
            }
            self.below[col] = below;
            // SAFETY: the cells are in the tile, which the recorder fits.
            unsafe { self.recorder.column(D::VALUE, (top, col), &right, choices) };
        }
        *edge = right;
    }
}
