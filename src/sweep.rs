//! The order of tiles, and the threads, for every question.
//!
//! A tile can be solved once the tiles below it and to its right are. The grid is cut across its
//! longer side into *bands* of tiles, so that the one edge kept between bands is the shorter
//! side. A worker takes the next band and follows the band before it at one tile's distance.

use crate::engine::Engine;
use crate::error::Result;
use crate::grid::Grid;
use crate::rules::{Need, UNREACHABLE};
use crate::threads::{self, lock};
use crate::{kernel, memory};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};

/// One side of a grid, cut into pieces of `piece` cells. The last may be shorter.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cuts {
    pub(crate) len: usize,
    pub(crate) piece: usize,
}

impl Cuts {
    /// Pieces of about `most` cells or fewer, and of about one size, so that none is a sliver.
    fn even(len: usize, most: usize) -> Self {
        if len <= most {
            return Self { len, piece: len };
        }
        let piece = len.div_ceil(len.div_ceil(most)).next_multiple_of(kernel::LANES);
        Self { len, piece: piece.min(most) }
    }

    pub(crate) fn count(&self) -> usize {
        self.len.div_ceil(self.piece)
    }

    pub(crate) fn range(&self, index: usize) -> Range<usize> {
        let start = index * self.piece;
        start..self.len.min(start + self.piece)
    }
}

/// A rectangle of the grid with its two edges. Solving it replaces the needs of the row `below`
/// with those of its top row, and the needs of the column `right` with those of its left column.
pub(crate) struct Tile<'a> {
    pub(crate) rows: Range<usize>,
    pub(crate) cols: Range<usize>,
    pub(crate) below: &'a mut [Need],
    pub(crate) right: &'a mut [Need],
}

impl Tile<'_> {
    pub(crate) fn cells<'g>(&self, grid: &Grid<'g>) -> Grid<'g> {
        grid.region(self.rows.clone(), self.cols.clone())
    }

    pub(crate) fn holds_start(&self) -> bool {
        self.rows.start == 0 && self.cols.start == 0
    }
}

pub(crate) struct Sweep {
    pub(crate) rows: Cuts,
    pub(crate) cols: Cuts,
    workers: usize,
    /// The need just beyond the last cell. The rest of the outside is unreachable.
    exit: Need,
}

/// One tile's share of the edge between bands.
struct Slot<'a> {
    edge: Mutex<Edge<'a>>,
    advanced: Condvar,
}

struct Edge<'a> {
    needs: &'a mut [Need],
    bands_done: usize,
}

impl Sweep {
    pub(crate) fn new(grid: &Grid, exit: Need, engine: &Engine) -> Self {
        /// Smaller tiles cost more in edges and waiting than a thread gives back.
        const LEAST_SHARED_TILE: (usize, usize) = (128, 1024);

        let (mut tile_rows, mut tile_cols) = engine.tile;
        let workers = engine.workers(grid.area());
        if workers > 1 {
            // Workers stand on a diagonal of tiles, so both sides need several tiles for each.
            tile_rows = tile_rows.min((grid.rows() / (8 * workers)).max(LEAST_SHARED_TILE.0));
            tile_cols = tile_cols.min((grid.cols().div_ceil(workers + 1)).max(LEAST_SHARED_TILE.1));
        }
        let rows = Cuts::even(grid.rows(), tile_rows);
        let cols = Cuts::even(grid.cols(), tile_cols);
        Self { rows, cols, workers: workers.min(rows.count()).min(cols.count()), exit }
    }

    /// Sets those edges of `tile` that lie outside the grid.
    pub(crate) fn set_outer_edges(&self, tile: &mut Tile) {
        let at_bottom = tile.rows.end == self.rows.len;
        if at_bottom {
            tile.below.fill(UNREACHABLE);
        }
        if tile.cols.end == self.cols.len {
            tile.right.fill(UNREACHABLE);
            if at_bottom {
                tile.below[tile.cols.len() - 1] = self.exit;
            }
        }
    }

    /// Hands each tile to `solve` once its edges are known. Returns the need of the first cell.
    pub(crate) fn run(&self, solve: &(dyn Fn(&mut Tile) -> Result<()> + Sync)) -> Result<Need> {
        let bands_are_rows = self.cols.len <= self.rows.len;
        let (long, short) =
            if bands_are_rows { (self.rows, self.cols) } else { (self.cols, self.rows) };
        let bands = long.count();

        let mut shared_edge = memory::filled(UNREACHABLE, short.len)?;
        let mut slots = memory::reserved(short.count())?;
        slots.extend(shared_edge.chunks_mut(short.piece).map(|needs| Slot {
            edge: Mutex::new(Edge { needs, bands_done: 0 }),
            advanced: Condvar::new(),
        }));
        let bands_taken = AtomicUsize::new(0);
        let stopped = AtomicBool::new(false);

        let work = || {
            let mut own_edge = memory::filled(UNREACHABLE, long.piece)?;
            loop {
                let turn = bands_taken.fetch_add(1, Relaxed);
                if turn >= bands {
                    return Ok(());
                }
                let band = long.range(bands - 1 - turn);
                for (index, slot) in slots.iter().enumerate().rev() {
                    let is_early =
                        |edge: &mut Edge| edge.bands_done < turn && !stopped.load(Relaxed);
                    let waited = slot.advanced.wait_while(lock(&slot.edge), is_early);
                    let mut edge = waited.unwrap_or_else(PoisonError::into_inner);
                    if stopped.load(Relaxed) {
                        return Ok(());
                    }
                    let (band, across) = (band.clone(), short.range(index));
                    let (own, shared) = (&mut own_edge[..band.len()], &mut *edge.needs);
                    let mut tile = if bands_are_rows {
                        Tile { rows: band, cols: across, below: shared, right: own }
                    } else {
                        Tile { rows: across, cols: band, below: own, right: shared }
                    };
                    self.set_outer_edges(&mut tile);
                    solve(&mut tile)?;
                    edge.bands_done += 1;
                    drop(edge);
                    // Notifying is a system call even when nobody waits.
                    if self.workers > 1 {
                        slot.advanced.notify_all();
                    }
                }
            }
        };
        let stop = || {
            stopped.store(true, Relaxed);
            for slot in &slots {
                // Under the lock, a worker has either yet to look at `stopped` or is waiting.
                let _edge = lock(&slot.edge);
                slot.advanced.notify_all();
            }
        };
        threads::run(self.workers, &work, &stop)?;
        drop(slots);
        Ok(shared_edge[0])
    }
}
