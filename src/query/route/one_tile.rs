//! The route through a grid that is one tile. If the grid is small, its choices fit the stack.

use super::{Search, health_of, shared, write_moves};
use crate::error::Result;
use crate::kernel::{Choices, Kernel, Solution, choice_bytes};
use crate::memory::{Output, Scratch};
use crate::rules::UNREACHABLE;

const MAX_CHOICE_BYTES_ON_STACK: usize = 2048;

impl<const IS_TRANSPOSED: bool> Search<'_, IS_TRANSPOSED> {
    /// `solve` solves the grid, and tries `kernel` first.
    #[inline(always)]
    pub(super) fn in_one_tile(
        &self,
        kernel: Kernel,
        moves: &mut Output<u8>,
        solve: impl FnOnce(&Choices<IS_TRANSPOSED>) -> Result<Solution>,
    ) -> Result<i64> {
        let (rows, cols) = (self.grid.rows(), self.grid.cols());
        let mut bytes = Scratch::<u8, MAX_CHOICE_BYTES_ON_STACK>::new();
        let bytes = shared(bytes.fill(choice_bytes(kernel, rows, cols), 0)?);
        let choices = Choices::<IS_TRANSPOSED> { bytes, cols };
        let solution = solve(&choices)?;
        let health = health_of(solution.first, &self.rules)?;
        if health != UNREACHABLE {
            write_moves(&choices, solution.kernel, rows, (0, 0), moves);
        }
        Ok(health)
    }
}
