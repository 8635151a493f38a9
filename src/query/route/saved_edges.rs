//! The route through a grid whose choices would take too much memory.
//!
//! The sweep records no choices, and only saves the edges between tiles. The walk then solves again
//! each tile that it enters, this time with its choices.

use super::{Search, shared, write_moves};
use crate::error::{Error, Result};
use crate::kernel::{self, Choices, Kernel, Nothing, choice_bytes};
use crate::memory::{Output, Scratch};
use crate::rules::{LAST_NEED, Need, UNREACHABLE, UNREACHABLE_NEED, to_output};
use crate::schedule::sync::Lock;
use crate::schedule::{Cuts, Place, Sweep, Tiling};
use std::ops::Range;

impl<const IS_TRANSPOSED: bool> Search<'_, IS_TRANSPOSED> {
    #[inline(never)]
    pub(super) fn by_saved_edges(
        self,
        kernel: Kernel,
        tiling: Tiling,
        moves: &mut Output<u8>,
    ) -> Result<i64> {
        let [mut belows, mut rights, mut below, mut right] = [(); 4].map(|()| Scratch::new());
        let belows = SavedEdges::new(tiling.rows, self.grid.cols(), &mut belows)?;
        let rights = SavedEdges::new(tiling.cols, self.grid.rows(), &mut rights)?;
        let sweep = Sweep::new(self.grid, tiling, LAST_NEED);
        sweep.run(&|place, tile| {
            belows
                .with(place.rows.end, &place.cols, |saved| saved.copy_from_slice(tile.below.needs));
            rights
                .with(place.cols.end, &place.rows, |saved| saved.copy_from_slice(tile.right.needs));
            // No tile depends on the first, and the walk is about to solve it.
            if place.holds_start() {
                return Ok(UNREACHABLE_NEED);
            }
            Ok(kernel::solve(kernel, tile, &self.rules, &Nothing)?.first)
        })?;

        let below = below.fill(tiling.cols.piece, UNREACHABLE_NEED)?;
        let right = right.fill(tiling.rows.piece, UNREACHABLE_NEED)?;
        let mut bytes = Scratch::<u8, 0>::new();
        let bytes = shared(bytes.fill(choice_bytes(kernel, right.len(), below.len()), 0)?);
        let (mut top, mut left, mut health) = (0, 0, 0);
        while top + left < moves.len() {
            // What lies above or left of the knight no longer matters.
            let rows = top..tiling.rows.range(top / tiling.rows.piece).end;
            let cols = left..tiling.cols.range(left / tiling.cols.piece).end;
            let (below, right) = (&mut below[..cols.len()], &mut right[..rows.len()]);
            belows.with(rows.end, &cols, |saved| below.copy_from_slice(saved));
            rights.with(cols.end, &rows, |saved| right.copy_from_slice(saved));
            let choices = Choices::<IS_TRANSPOSED> { bytes, cols: cols.len() };
            let place = Place { rows, cols };
            let mut tile = sweep.tile(&place, below, right);
            (tile.below.is_wanted, tile.right.is_wanted) = (false, false);
            let solution = kernel::solve(kernel, &mut tile, &self.rules, &choices)?;
            if place.holds_start() {
                health = to_output(solution.first)?;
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

/// The needs along every cut between tiles in one direction: whole rows, or whole columns.
struct SavedEdges<'a> {
    cuts: Cuts,
    edge_len: usize,
    needs: Lock<&'a mut [Need]>,
}

impl<'a> SavedEdges<'a> {
    fn new(cuts: Cuts, edge_len: usize, room: &'a mut Scratch<Need, 0>) -> Result<Self> {
        let total = (cuts.count() - 1).checked_mul(edge_len).ok_or(Error::OutOfMemory)?;
        Ok(Self { cuts, edge_len, needs: Lock::new(room.fill(total, UNREACHABLE_NEED)?) })
    }

    /// Hands `part` of the edge at `cut` to `visit`, unless that is the grid's own border.
    fn with(&self, cut: usize, part: &Range<usize>, visit: impl FnOnce(&mut [Need])) {
        if cut < self.cuts.len {
            let start = (cut / self.cuts.piece - 1) * self.edge_len;
            self.needs.with(|needs| visit(&mut needs[start..][part.clone()]));
        }
    }
}
