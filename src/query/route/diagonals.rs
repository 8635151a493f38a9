//! The route through a grid the size of a real level. Its choices fit the stack.

use super::letter;
use crate::grid::Grid;
use crate::kernel::{self, Moves};
use crate::memory::Output;
use crate::rules::{Need, Rules, UNREACHABLE_NEED};
use crate::simd::Isa;

/// The need of the first cell, or `None` if the cells are too large for this kernel.
#[inline(always)]
pub(super) fn find<const IS_TRANSPOSED: bool>(
    grid: &Grid,
    rules: &Rules,
    exit: Need,
    isa: Isa,
    moves: &mut Output<u8>,
) -> Option<Need> {
    assert!(moves.len() == grid.rows() + grid.cols() - 2);
    let mut choices = Moves::<IS_TRANSPOSED>::new();
    let first = kernel::solve_by_diagonals(grid, rules, exit, isa, &mut choices)?;
    if first != UNREACHABLE_NEED {
        // SAFETY: the kernel has found a route through this grid, and `moves` is as long.
        unsafe {
            choices.follow(grid.rows(), moves, |step, choice| _ = step.write(letter(choice)))
        };
    }
    Some(first)
}
