//! The vector kernel for a batch: each lane takes a whole grid.

use super::cursor::Source;
use super::loops::{has_two_row_loop, inner_loop};
use super::passes::Passes;
use super::prefetch::Ahead;
use super::read::moved;
use super::step::VectorStep;
use crate::error::Result;
use crate::grid::Stack;
use crate::kernel::form::Form;
use crate::kernel::plan::can_feed_two_rows;
use crate::kernel::record::Nothing;
use crate::kernel::window::{UNREACHABLE_WORD, Window};
use crate::memory::{Int64, Output, Scratch};
use crate::rules::{LAST_NEED, Rules};
use crate::simd::{ALL_LANES, BLOCK, Isa, Job, LANES, Vector};
use std::array;
use std::mem::MaybeUninit;

/// Writes the answer of each grid of `stack`.
pub(crate) struct Batch<'a> {
    pub(crate) stack: Stack<'a>,
    pub(crate) rules: &'a Rules,
    pub(crate) isa: Isa,
    pub(crate) healths: &'a mut Output<Int64>,
    /// Gives the answer of a grid, by its index, for which 32 bits are too few.
    pub(crate) solve_alone: &'a dyn Fn(usize) -> Result<i64>,
}

impl Job for Batch<'_> {
    type Output = Result<()>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Result<()> {
        let Self { stack, rules, isa, healths, solve_alone } = self;
        let (grid, window) = (stack.grid(0), Window::around(LAST_NEED));
        let pairs_rows = grid.rows() > 1
            && can_feed_two_rows(&grid, isa)
            && has_two_row_loop::<V, Nothing>(&grid);
        // A row that has no partner is solved first, alone.
        let alone = if pairs_rows { grid.rows() % 2 } else { grid.rows() };
        let form = Form::of(rules, false);
        let one_row = inner_loop(&grid, form, 1);
        let two_rows = pairs_rows.then(|| inner_loop(&grid, form, 2));
        let (step, mut needs) = (VectorStep::new(window, rules), Scratch::<V, 64>::new());
        let needs = needs.fill(grid.cols(), V::splat(UNREACHABLE_WORD))?;

        // Each grid is read from its end. Taking the last grids first keeps to that direction,
        // which makes packed grids one stream for the prefetcher.
        for (group, healths) in healths.chunks_mut(LANES).enumerate().rev() {
            let grids = stack.part(group * LANES..group * LANES + healths.len());
            needs[grid.cols() - 1] = V::splat(window.bound(LAST_NEED));
            let (first, stride) = (grids.grid(0).address(grid.rows() - 1, 0), grids.grid_stride());
            let last_row = |lane| first.wrapping_offset(stride.wrapping_mul(lane as isize));
            let mut passes = Passes {
                numbers: 0..alone,
                busy_lanes: ALL_LANES >> (LANES - grids.count()),
                source: Source {
                    rows: array::from_fn(last_row),
                    strides: grid.strides(),
                    ahead: Ahead::in_batch(&grids, 1),
                },
                needs,
                lower_block: [V::splat(UNREACHABLE_WORD); BLOCK],
                ends: None,
                step,
                recorder: Nothing,
            };
            // SAFETY: each busy lane goes through the rows of one grid of the stack.
            let mut out_of_range = unsafe { one_row(&mut passes) };
            if let Some(two_rows) = two_rows {
                passes.numbers = 0..grid.rows() / 2;
                passes.source.rows =
                    moved(passes.source.rows, grid.strides().0.wrapping_mul(-(alone as isize)));
                passes.source.ahead = Ahead::in_batch(&grids, 2);
                // SAFETY: likewise, through the rows that are left.
                out_of_range |= unsafe { two_rows(&mut passes) };
            }
            #[cfg(test)]
            if out_of_range == 0 {
                crate::kernel::probe::note_success("batch", "answer");
                if pairs_rows {
                    crate::kernel::probe::note_success("two rows", "answer");
                }
            }
            let answers = needs[0].to_array().map(|word| Int64(window.to_output(word)));
            if let (0, Ok(all)) = (out_of_range, <&mut [_; LANES]>::try_from(&mut *healths)) {
                // For small grids, a test of each lane would be a tenth of the work.
                *all = answers.map(MaybeUninit::new);
            } else {
                for (lane, health) in healths.iter_mut().enumerate() {
                    health.write(match out_of_range >> lane & 1 {
                        0 => answers[lane],
                        _ => Int64(solve_alone(group * LANES + lane)?),
                    });
                }
            }
            if group > 0 {
                needs.fill(V::splat(UNREACHABLE_WORD));
            }
        }
        Ok(())
    }
}
