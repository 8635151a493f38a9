//! The vector kernel's inner loop. In a *pass*, each lane solves one row of its own:
//!
//! ```text
//! for pass in passes:
//!     right = what lies right of the row
//!     for col in (0..width).rev():
//!         right = needs[col] = max(min(needs[col], right) - cell[col], floor)
//! ```
//!
//! What is below a cell is what the last pass left in `needs`, so nothing crosses between lanes.

use super::cursor::{Cursor, Source};
use super::hand_over::RowEnds;
use super::read::Reader;
use super::step::VectorStep;
use crate::kernel::form::{Fixed, Form};
use crate::kernel::record::PassRecorder;
use crate::simd::{BLOCK, Vector};
use std::ops::Range;

/// A run of passes, and what lasts from one to the next.
pub(super) struct Passes<'a, V, E, P> {
    pub(super) numbers: Range<usize>,
    /// A bit for each lane that has a row to solve in these passes.
    pub(super) busy_lanes: u32,
    pub(super) source: Source,
    /// For each column of a lane's row, every lane's latest need.
    pub(super) needs: &'a mut [V],
    pub(super) ends: E,
    pub(super) step: VectorStep<V>,
    pub(super) recorder: P,
}

/// Makes the passes. Returns a bit for each busy lane that went out of range.
///
/// # Safety
/// In each pass, each busy lane's row must have as many readable cells as `needs` has columns, of
/// the type and stride that `R` reads. The ends and the recorder must be for these passes.
pub(super) unsafe fn run<V: Vector, E: RowEnds<V>, P: PassRecorder, R: Reader, F: Fixed<Form>>(
    passes: &mut Passes<V, E, P>,
) -> u32 {
    V::enabled(
        #[inline(always)]
        move || {
            let Passes { busy_lanes, ends, step, recorder, .. } = *passes;
            let needs = &mut *passes.needs;
            assert!(needs.len() >= if P::RECORDS { BLOCK } else { 1 });
            let mut cursor =
                Cursor::<R>::new(&passes.source, busy_lanes, passes.numbers.start, needs.len());
            let (mut right, mut out_of_range) = (needs[0], V::splat(0));
            for pass in passes.numbers.clone() {
                // SAFETY: the ends are for these passes.
                right = unsafe { ends.right_of(needs, right, pass) };
                let mut recorder = recorder.in_pass(pass);
                // Columns are read four at a time. Only rows that are not recorded have some over.
                let (blocks, rest) = needs.as_chunks_mut::<BLOCK>();
                for below in rest.iter_mut().rev().filter(|_| !P::RECORDS) {
                    // SAFETY: each lane's row has a cell for each column of `needs`.
                    let cells = unsafe { cursor.column() };
                    right = step.needs::<R::Cell, F>(
                        below.min_unsigned(right),
                        cells,
                        &mut out_of_range,
                    );
                    *below = right;
                }
                for (index, below) in blocks.iter_mut().enumerate().rev() {
                    // SAFETY: each lane's row has a cell for each column of `needs`.
                    let cells = unsafe { cursor.block() };
                    let mut kept = [right; BLOCK];
                    for col in (0..BLOCK).rev() {
                        let next = below[col].min_unsigned(right);
                        let need = step.needs::<R::Cell, F>(next, cells[col], &mut out_of_range);
                        kept[col] = P::keep(need, below[col], right);
                        (below[col], right) = (need, need);
                    }
                    // SAFETY: the recorder is for these passes, and gets its blocks from the right.
                    unsafe { recorder.block(index * BLOCK, busy_lanes, kept) };
                }
                // SAFETY: the ends are for these passes.
                unsafe { ends.finish(right, pass) };
                cursor.next_pass();
            }
            V::nonzero_lanes([out_of_range.shift_right(31); BLOCK]) & busy_lanes
        },
    )
}
