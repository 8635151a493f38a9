//! The vector kernel's inner loop. In a *pass*, each lane solves one or two rows of its own:
//!
//! ```text
//! for pass in passes:
//!     for row in rows: right[row] = what lies right of the row
//!     for col in (0..width).rev():
//!         for row in rows, from the lower:
//!             right[row] = needs[col] = max(min(needs[col], right[row]) - cell[row][col], floor)
//! ```
//!
//! What is below a cell is what was left in `needs` last, so nothing crosses between lanes. Each
//! column waits for the one right of it. With two rows, the processor overlaps the two waits.

use super::cursor::{Cursor, Source};
use super::form::Form;
use super::hand_over::HandOver;
use super::read::Reader;
use super::step::{RangeCheck, VectorStep};
use crate::kernel::fixed::Fixed;
use crate::kernel::record::PassRecorder;
use crate::kernel::window::UNREACHABLE_WORD;
use crate::simd::{BLOCK, Vector};
use std::ops::Range;

/// A run of passes, and what lasts from one to the next.
pub(super) struct Passes<'a, V, P> {
    pub(super) numbers: Range<usize>,
    /// A bit for each lane that has a row to solve in these passes.
    pub(super) busy_lanes: u32,
    pub(super) source: Source,
    /// For each column of a lane's row, every lane's latest need.
    pub(super) needs: &'a mut [V],
    /// With two rows in a pass, the first block of the lower row, which `needs` does not keep.
    pub(super) lower_block: [V; BLOCK],
    /// `None` in a batch, where each lane has whole rows, and right of those all is unreachable. As
    /// a type parameter this would double the loops for answers.
    pub(super) ends: Option<HandOver<'a, V>>,
    pub(super) step: VectorStep<V>,
    pub(super) recorder: P,
}

/// Makes the passes. Returns a bit for each busy lane that went out of range.
///
/// # Safety
/// In each pass, each busy lane must have `ROWS` rows of as many readable cells as `needs` has
/// columns, of the type and stride that `R` reads. The ends and the recorder must be for these
/// passes.
#[expect(clippy::needless_range_loop, reason = "iterators would lengthen the build of every loop")]
pub(super) unsafe fn run<
    V: Vector,
    P: PassRecorder,
    R: Reader,
    F: Fixed<Form>,
    const ROWS: usize,
>(
    passes: &mut Passes<V, P>,
) -> u32 {
    V::enabled(
        #[inline(always)]
        move || {
            let Passes { busy_lanes, ends, step, recorder, .. } = *passes;
            let needs = &mut *passes.needs;
            let lower_block = &mut passes.lower_block;
            assert!(ends.is_some() || !P::RECORDS);
            assert!(ROWS == 1 || (ROWS == 2 && !P::RECORDS));
            assert!(needs.len() >= if P::RECORDS || ROWS > 1 { BLOCK } else { 1 });
            let mut cursor = Cursor::<R, ROWS>::new(
                &passes.source,
                busy_lanes,
                passes.numbers.start,
                needs.len(),
            );
            let (mut rights, mut check) = ([lower_block[0]; ROWS], RangeCheck::new());
            rights[ROWS - 1] = needs[0];
            for pass in passes.numbers.clone() {
                for row in 0..ROWS {
                    let found = if row + 1 < ROWS { &lower_block[..] } else { &needs[..] };
                    rights[row] = match ends {
                        // SAFETY: the ends are for these passes.
                        Some(ends) => unsafe {
                            ends.right_of(found, rights[row], ROWS * pass + row)
                        },
                        None => V::splat(UNREACHABLE_WORD),
                    };
                }
                let mut recorder = recorder.in_turn(pass);
                // Columns are read four at a time. Only rows that are not recorded have some over.
                let (blocks, rest) = needs.as_chunks_mut::<BLOCK>();
                if const { !P::RECORDS } {
                    for below in rest.iter_mut().rev() {
                        cursor.move_left(1);
                        for row in 0..ROWS {
                            // SAFETY: each lane's rows have a cell for each column of `needs`.
                            let cells = unsafe { cursor.column(row) };
                            let next = below.min_unsigned(rights[row]);
                            *below = step.needs::<R::Cell, F>(next, cells, &mut check);
                            rights[row] = *below;
                        }
                    }
                }
                for (index, below) in blocks.iter_mut().enumerate().rev() {
                    cursor.move_left(BLOCK);
                    // SAFETY: each lane's rows have a cell for each column of `needs`.
                    let mut cells = [unsafe { cursor.block(0) }; ROWS];
                    if const { ROWS > 1 } {
                        // SAFETY: likewise.
                        cells[ROWS - 1] = unsafe { cursor.block(1) };
                    }
                    let (mut kept, mut lower) = (*below, *below);
                    for col in (0..BLOCK).rev() {
                        for row in 0..ROWS {
                            let next = below[col].min_unsigned(rights[row]);
                            let need = step.needs::<R::Cell, F>(next, cells[row][col], &mut check);
                            kept[col] = P::keep(need, below[col], rights[row]);
                            (lower[col], below[col], rights[row]) = (below[col], need, need);
                        }
                    }
                    if const { ROWS > 1 } && index == 0 {
                        *lower_block = lower;
                    }
                    // SAFETY: the recorder is for this pass, and gets its blocks from the right.
                    unsafe { recorder.block(index * BLOCK, busy_lanes, kept) };
                }
                if let Some(ends) = ends {
                    for row in 0..ROWS {
                        // SAFETY: the ends are for these passes.
                        unsafe { ends.finish(rights[row], ROWS * pass + row) };
                    }
                }
                cursor.next_pass();
            }
            step.failed_lanes::<F>(check) & busy_lanes
        },
    )
}
