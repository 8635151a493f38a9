//! A sweep that keeps only the needs between tiles, so that any tile can be solved again alone.

use crate::error::{Error, Result};
use crate::grid::Grid;
use crate::kernel::{self, Kernel, Nothing, Tile};
use crate::memory::reserved;
use crate::rules::{Need, Rules, UNREACHABLE_NEED};
use crate::schedule::sync::Lock;
use crate::schedule::{Cuts, Place, Sweep, Tiling};
use std::ops::Range;

pub(super) struct SavedEdges<'a> {
    sweep: Sweep<'a>,
    belows: AlongCuts,
    rights: AlongCuts,
}

impl<'a> SavedEdges<'a> {
    pub(super) fn new(
        grid: Grid<'a>,
        rules: &Rules,
        exit: Need,
        kernel: Kernel,
        tiling: Tiling,
    ) -> Result<Self> {
        let belows = AlongCuts::new(tiling.rows, grid.cols())?;
        let rights = AlongCuts::new(tiling.cols, grid.rows())?;
        let sweep = Sweep::new(grid, tiling, exit);
        sweep.run(&|place, tile| {
            belows
                .with(place.rows.end, &place.cols, |saved| saved.copy_from_slice(tile.below.needs));
            rights
                .with(place.cols.end, &place.rows, |saved| saved.copy_from_slice(tile.right.needs));
            // No tile depends on the first.
            if place.holds_start() {
                return Ok(UNREACHABLE_NEED);
            }
            Ok(kernel::solve(kernel, tile, rules, &Nothing)?.first)
        })?;
        Ok(Self { sweep, belows, rights })
    }

    /// The tile at `place`, which must end where a tile of the sweep does. Its edges are copied to
    /// the start of `below` and `right`, and solving it leaves them as they are.
    pub(super) fn tile<'t>(
        &self,
        place: &Place,
        below: &'t mut [Need],
        right: &'t mut [Need],
    ) -> Tile<'t>
    where
        'a: 't,
    {
        let mut tile = self.sweep.tile(place, &mut [], &mut []);
        for (edge, room, saved, cut, part) in [
            (&mut tile.below, below, &self.belows, place.rows.end, &place.cols),
            (&mut tile.right, right, &self.rights, place.cols.end, &place.rows),
        ] {
            edge.is_wanted = false;
            if edge.is_given {
                edge.needs = &mut room[..part.len()];
                saved.with(cut, part, |saved| edge.needs.copy_from_slice(saved));
            }
        }
        tile
    }
}

/// The needs along every cut between tiles in one direction: whole rows, or whole columns.
struct AlongCuts {
    cuts: Cuts,
    edge_len: usize,
    needs: Lock<Vec<Need>>,
}

impl AlongCuts {
    fn new(cuts: Cuts, edge_len: usize) -> Result<Self> {
        let total = (cuts.count() - 1).checked_mul(edge_len).ok_or(Error::OutOfMemory)?;
        let mut needs = reserved(total)?;
        needs.resize(total, UNREACHABLE_NEED);
        Ok(Self { cuts, edge_len, needs: Lock::new(needs) })
    }

    /// Hands `part` of the edge at `cut` to `visit`, unless that is the grid's own border.
    fn with(&self, cut: usize, part: &Range<usize>, visit: impl FnOnce(&mut [Need])) {
        if cut < self.cuts.len {
            let start = (cut / self.cuts.piece - 1) * self.edge_len;
            self.needs.with(|needs| visit(&mut needs[start..][part.clone()]));
        }
    }
}
