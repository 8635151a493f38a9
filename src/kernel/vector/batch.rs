//! The vector kernel for a batch: each lane takes a whole grid.

use super::cursor::Source;
use super::hand_over::WholeRows;
use super::loops::inner_loop;
use super::passes::Passes;
use super::prefetch::Ahead;
use super::step::VectorStep;
use crate::error::Result;
use crate::grid::Stack;
use crate::kernel::form::Form;
use crate::kernel::record::Nothing;
use crate::kernel::window::{UNREACHABLE_WORD, Window};
use crate::memory::{Int64, Output, Scratch};
use crate::rules::{LAST_NEED, Rules, UNREACHABLE};
use crate::simd::{ALL_LANES, BLOCK, Job, LANES, Vector};
use std::array;

/// Writes the answer of each grid of `stack`.
pub(crate) struct Batch<'a> {
    pub(crate) stack: Stack<'a>,
    pub(crate) rules: &'a Rules,
    pub(crate) healths: &'a mut Output<Int64>,
    /// Gives the answer of a grid, by its index, for which 32 bits are too few.
    pub(crate) solve_alone: &'a dyn Fn(usize) -> Result<i64>,
}

impl Job for Batch<'_> {
    type Output = Result<()>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Result<()> {
        let Self { stack, rules, healths, solve_alone } = self;
        let (grid, window) = (stack.grid(0), Window::around(LAST_NEED));
        let inner_loop = inner_loop(&grid, Form::of(rules, false));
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
                numbers: 0..grid.rows(),
                busy_lanes: ALL_LANES >> (LANES - grids.count()),
                source: Source {
                    rows: array::from_fn(last_row),
                    strides: grid.strides(),
                    ahead: Ahead::in_batch(&grids),
                },
                needs,
                lower_block: [V::splat(UNREACHABLE_WORD); BLOCK],
                ends: WholeRows,
                step,
                recorder: Nothing,
            };
            // SAFETY: each busy lane goes through the rows of one grid of the stack.
            let out_of_range = unsafe { inner_loop(&mut passes) };
            #[cfg(test)]
            if out_of_range == 0 {
                crate::kernel::probe::note_success("batch", "answer");
            }
            let answers = needs[0].to_array();
            for (lane, health) in healths.iter_mut().enumerate() {
                health.write(Int64(match out_of_range >> lane & 1 {
                    // Every need in a window fits the output, so this only converts unreachable.
                    0 => window.widen(answers[lane]).min(UNREACHABLE.into()) as i64,
                    _ => solve_alone(group * LANES + lane)?,
                }));
            }
            if group > 0 {
                needs.fill(V::splat(UNREACHABLE_WORD));
            }
        }
        Ok(())
    }
}
