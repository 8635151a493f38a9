//! The order of tiles, for every question.
//!
//! A tile can be solved once the tiles below it and to its right are. The tiles are grouped into
//! *bands*, which are all rows of tiles or all columns, and one edge is kept between bands. A
//! worker takes the next band, and stays at least one tile behind the worker on the band before it.
//!
//! Memory safety rests on the sweep's handing out each cell at most once, since workers write to
//! one table through raw pointers. It also rests on a *complete* sweep's handing out every cell,
//! since a table is then read as initialised.

use super::sync::Lock;
use super::threads;
use super::tiling::{Cuts, MAX_EDGE_ON_STACK, Place, Tiling};
use crate::error::Result;
use crate::grid::Grid;
use crate::kernel::{Edge, Tile};
use crate::memory::Scratch;
use crate::rules::{Need, UNREACHABLE_NEED};
use std::ops::Range;
use std::sync::Condvar;

/// Two opposite sides of a grid that is part of a larger dungeon: the needs that come in below it
/// and go out at the top, or those that come in on the right and go out on the left. Each part is
/// read before it is written, so the two may share their memory.
pub(crate) trait Border: Sync {
    /// Fills `needs` with `part` of what comes in. Returns false if all of it is unreachable.
    fn read(&self, part: Range<usize>, needs: &mut [Need]) -> bool;
    fn write(&self, part: Range<usize>, needs: &[Need]) -> Result<()>;
}

pub(crate) struct Sweep<'a> {
    pub(crate) grid: Grid<'a>,
    pub(crate) tiling: Tiling,
    /// The need just beyond the last cell.
    pub(crate) exit: Need,
    /// The border below and above the grid, and that right and left of it. Without them, all
    /// outside is unreachable.
    pub(crate) borders: Option<[&'a dyn Border; 2]>,
    /// Whether every tile is handed out. If not, the sweep ends after a band with no way through.
    pub(crate) is_complete: bool,
}

type Solve<'a> = dyn Fn(&Place, &mut Tile) -> Result<Need> + Sync + 'a;

/// One tile's share of the edge between bands. A worker takes the needs out while it uses them.
struct Slot<'a> {
    needs: &'a mut [Need],
    bands_done: usize,
}

/// All that the workers share.
struct Progress<'s, 'a> {
    slots: &'s mut [Slot<'a>],
    bands_taken: usize,
    /// Whether a worker has failed, or has found that all the bands left are unreachable.
    is_stopped: bool,
    /// The need of the grid's first cell, once it is known.
    first: Need,
}

impl<'a> Sweep<'a> {
    /// The sweep of a whole dungeon.
    pub(crate) fn new(grid: Grid<'a>, tiling: Tiling, exit: Need) -> Self {
        Self { grid, tiling, exit, borders: None, is_complete: false }
    }

    /// The tile at `place`. Only the edges that it shares with other tiles are in use.
    pub(crate) fn tile<'t>(
        &self,
        place: &Place,
        below: &'t mut [Need],
        right: &'t mut [Need],
    ) -> Tile<'t>
    where
        'a: 't,
    {
        let edge = |needs, across: &Range<usize>, cuts: Cuts| Edge {
            needs,
            is_given: across.end < cuts.len,
            is_wanted: across.start > 0,
        };
        let (below, right) = (
            edge(below, &place.rows, self.tiling.rows),
            edge(right, &place.cols, self.tiling.cols),
        );
        let exit = if below.is_given || right.is_given { UNREACHABLE_NEED } else { self.exit };
        Tile { cells: self.grid.region(place.rows.clone(), place.cols.clone()), exit, below, right }
    }

    /// Hands each tile to `solve` once its edges are known. Returns what that gives for the tile
    /// that holds the first cell, which is the last.
    #[inline(always)]
    pub(crate) fn run(&self, solve: &Solve) -> Result<Need> {
        if self.tiling.is_one_tile() && self.borders.is_none() {
            let place = Place { rows: 0..self.grid.rows(), cols: 0..self.grid.cols() };
            return solve(&place, &mut Tile::whole(self.grid, self.exit));
        }
        self.in_bands(solve)
    }

    /// Solves one tile, and exchanges needs with the borders that it touches.
    fn visit(
        &self,
        place: &Place,
        below: &mut [Need],
        right: &mut [Need],
        solve: &Solve,
    ) -> Result<Need> {
        let mut tile = self.tile(place, below, right);
        let Some([row, column]) = self.borders else { return solve(place, &mut tile) };
        for (edge, border, part) in
            [(&mut tile.below, row, &place.cols), (&mut tile.right, column, &place.rows)]
        {
            edge.is_given = edge.is_given || border.read(part.clone(), edge.needs);
            edge.is_wanted = true;
        }
        let first = solve(place, &mut tile)?;
        if place.rows.start == 0 {
            row.write(place.cols.clone(), tile.below.needs)?;
        }
        if place.cols.start == 0 {
            column.write(place.rows.clone(), tile.right.needs)?;
        }
        Ok(first)
    }

    fn in_bands(&self, solve: &Solve) -> Result<Need> {
        let Tiling { rows, cols, workers, bands_are_rows } = self.tiling;
        let (band_cuts, tile_cuts) = if bands_are_rows { (rows, cols) } else { (cols, rows) };
        let bands = band_cuts.count();

        let mut shared_edge = Scratch::<Need, MAX_EDGE_ON_STACK>::new();
        let mut shares =
            shared_edge.fill(tile_cuts.len, UNREACHABLE_NEED)?.chunks_mut(tile_cuts.piece);
        let mut slots = Scratch::<Slot, 1>::new();
        let slots = slots.fill_with(shares.len(), || Slot {
            needs: shares.next().unwrap_or_default(),
            bands_done: 0,
        })?;
        let progress = Lock::new(Progress {
            slots,
            bands_taken: 0,
            is_stopped: false,
            first: UNREACHABLE_NEED,
        });
        // Workers sleep while they wait. Polling would lose them a time slice on a busy machine.
        let changed = Condvar::new();

        let work = || {
            // This edge passes from one tile of a band to the next.
            let mut own_edge = Scratch::<Need, MAX_EDGE_ON_STACK>::new();
            let is_needed = tile_cuts.count() > 1 || self.borders.is_some();
            let own_edge =
                own_edge.fill(if is_needed { band_cuts.piece } else { 0 }, UNREACHABLE_NEED)?;
            loop {
                let bands_before = progress.with(|progress| {
                    progress.bands_taken += 1;
                    progress.bands_taken - 1
                });
                if bands_before >= bands {
                    return Ok(());
                }
                let band = band_cuts.range(bands - 1 - bands_before);
                let own = own_edge.get_mut(..band.len()).unwrap_or_default();
                let mut can_stop = !self.is_complete;
                for index in (0..tile_cuts.count()).rev() {
                    let mut turn = progress.when(&changed, |progress| {
                        progress.slots[index].bands_done == bands_before || progress.is_stopped
                    });
                    if turn.is_stopped {
                        return Ok(());
                    }
                    let shared = std::mem::take(&mut turn.slots[index].needs);
                    drop(turn);

                    let (band, across) = (band.clone(), tile_cuts.range(index));
                    let need = match bands_are_rows {
                        true => self.visit(&Place { rows: band, cols: across }, shared, own, solve),
                        false => {
                            self.visit(&Place { rows: across, cols: band }, own, shared, solve)
                        }
                    }?;
                    can_stop =
                        can_stop && shared.iter().rev().all(|&need| need == UNREACHABLE_NEED);
                    // The tile that holds the first cell is the last to get here. If the sweep
                    // stops before that, this need and all later ones are unreachable, as that is.
                    progress.with(|progress| {
                        progress.slots[index] =
                            Slot { needs: shared, bands_done: bands_before + 1 };
                        progress.first = need;
                        progress.is_stopped |= can_stop && index == 0;
                    });
                    if workers > 1 {
                        changed.notify_all();
                    }
                }
            }
        };
        let stop = || {
            progress.with(|progress| progress.is_stopped = true);
            changed.notify_all();
        };
        threads::run(workers, &work, &stop)?;
        Ok(progress.with(|progress| progress.first))
    }
}
