//! The vector kernel for a batch: each lane takes a whole grid.

use super::cursor::Source;
use super::form::Outlook;
use super::loops::{Loops, Stretch};
use super::passes::Passes;
use super::prefetch::Ahead;
use super::step::VectorStep;
use crate::error::Result;
use crate::grid::Stack;
use crate::kernel::plan::can_feed_two_rows;
use crate::kernel::record::Nothing;
use crate::kernel::window::UNREACHABLE_WORD;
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
        let grid = stack.grid(0);
        let outlook = Outlook::new(&grid, LAST_NEED, std::iter::empty());
        let loops = Loops::<V, Nothing>::new(&grid, rules, outlook, can_feed_two_rows(&grid, isa));
        let window = loops.window;
        let (step, mut needs) = (VectorStep::new(window, rules), Scratch::<V, 64>::new());
        let needs = needs.fill(grid.cols(), V::splat(UNREACHABLE_WORD))?;

        // Each grid is read from its end. Taking the last grids first keeps to that direction,
        // which makes packed grids one stream for the prefetcher.
        for (group, healths) in healths.chunks_mut(LANES).enumerate().rev() {
            let grids = stack.part(group * LANES..group * LANES + healths.len());
            needs[grid.cols() - 1] = V::splat(window.bound(LAST_NEED));
            let mut out_of_range = 0;
            for Stretch { rows, rows_per_pass, inner_loop } in loops.stretches(grid.rows()) {
                let (first, stride) = (grids.grid(0).address(rows.end - 1, 0), grids.grid_stride());
                let last_row = |lane| first.wrapping_offset(stride.wrapping_mul(lane as isize));
                let mut passes = Passes {
                    numbers: 0..rows.len() / rows_per_pass,
                    busy_lanes: ALL_LANES >> (LANES - grids.count()),
                    source: Source {
                        rows: array::from_fn(last_row),
                        strides: grid.strides(),
                        ahead: Ahead::in_batch(&grids, rows_per_pass),
                    },
                    needs,
                    lower_block: [V::splat(UNREACHABLE_WORD); BLOCK],
                    ends: None,
                    step,
                    recorder: Nothing,
                };
                // SAFETY: each busy lane goes through these rows of one grid of the stack, and the
                // loop was picked for such grids.
                out_of_range |= unsafe { inner_loop(&mut passes) };
                #[cfg(test)]
                if out_of_range == 0 {
                    crate::kernel::probe::note_stretch(loops.form.name(), rows_per_pass);
                }
            }
            #[cfg(test)]
            if out_of_range == 0 {
                crate::kernel::probe::note_success("batch", "answer");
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
