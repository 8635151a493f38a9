//! The route through a grid whose choices would take too much memory.
//!
//! The sweep records no choices, and only saves the edges between tiles. The walk then solves again
//! each tile that it enters, this time with its choices.

use super::{Search, health_of, shared, write_moves};
use crate::error::Result;
use crate::kernel::{self, Choices, Kernel, choice_bytes};
use crate::memory::{Output, Scratch};
use crate::query::saved_edges::SavedEdges;
use crate::rules::{Need, UNREACHABLE, UNREACHABLE_NEED};
use crate::schedule::{Place, Tiling};

impl<const IS_TRANSPOSED: bool> Search<'_, IS_TRANSPOSED> {
    #[inline(never)]
    pub(super) fn in_two_sweeps(
        self,
        kernel: Kernel,
        tiling: Tiling,
        moves: &mut Output<u8>,
    ) -> Result<i64> {
        let saved = SavedEdges::new(self.grid, &self.rules, self.exit, kernel, tiling)?;
        let [mut below, mut right] = [(); 2].map(|()| Scratch::<Need, 0>::new());
        let below = below.fill(tiling.cols.piece, UNREACHABLE_NEED)?;
        let right = right.fill(tiling.rows.piece, UNREACHABLE_NEED)?;
        let mut bytes = Scratch::<u8, 0>::new();
        let bytes = shared(bytes.fill(choice_bytes(kernel, right.len(), below.len()), 0)?);
        let (mut top, mut left, mut health) = (0, 0, 0);
        while top + left < moves.len() {
            // What lies above or left of the knight no longer matters.
            let rows = top..tiling.rows.range(top / tiling.rows.piece).end;
            let cols = left..tiling.cols.range(left / tiling.cols.piece).end;
            let choices = Choices::<IS_TRANSPOSED> { bytes, cols: cols.len() };
            let place = Place { rows, cols };
            let mut tile = saved.tile(&place, below, right);
            let solution = kernel::solve(kernel, &mut tile, &self.rules, &choices)?;
            if place.holds_start() {
                health = health_of(solution.first, &self.rules)?;
                if health == UNREACHABLE {
                    break;
                }
            }
            let (down, across) = write_moves(
                &choices,
                solution.kernel,
                place.rows.len(),
                (0, 0),
                &mut moves[top + left..],
            );
            (top, left) = (top + down, left + across);
        }
        Ok(health)
    }
}
