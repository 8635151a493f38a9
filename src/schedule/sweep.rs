//! The order of tiles, for every question.
//!
//! A tile can be solved once the tiles below it and to its right are. The grid is cut across its
//! longer side into *bands* of tiles, so that the one edge kept between bands is the shorter
//! side. A worker takes the next band and follows the band before it at one tile's distance.

use super::sync::{Lock, wait_until};
use super::{Engine, threads};
use crate::error::Result;
use crate::grid::Grid;
use crate::kernel::{Edge, Tile};
use crate::memory::Scratch;
use crate::rules::{Need, UNREACHABLE};
use crate::simd::{BLOCK, LANES};
use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};

/// An edge of up to this many needs takes no heap.
pub(crate) const MAX_EDGE_ON_STACK: usize = 256;

/// One side of a grid, cut into pieces of `piece` cells. The last may be shorter.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cuts {
    pub(crate) len: usize,
    pub(crate) piece: usize,
}

impl Cuts {
    /// Pieces of `max` cells or fewer, and of about one size, so that none is a sliver.
    fn even(len: usize, max: usize) -> Self {
        if len <= max {
            return Self { len, piece: len };
        }
        let piece = len.div_ceil(len.div_ceil(max)).next_multiple_of(LANES * BLOCK);
        Self { len, piece: piece.min(max) }
    }

    pub(crate) fn count(&self) -> usize {
        self.len.div_ceil(self.piece)
    }

    pub(crate) fn range(&self, index: usize) -> Range<usize> {
        let start = index * self.piece;
        start..self.len.min(start + self.piece)
    }
}

/// Where a tile lies in its grid.
pub(crate) struct Place {
    pub(crate) rows: Range<usize>,
    pub(crate) cols: Range<usize>,
}

impl Place {
    pub(crate) fn holds_start(&self) -> bool {
        self.rows.start == 0 && self.cols.start == 0
    }
}

pub(crate) struct Sweep<'a> {
    grid: Grid<'a>,
    pub(crate) rows: Cuts,
    pub(crate) cols: Cuts,
    workers: usize,
    /// The need just beyond the last cell. The rest of the outside is unreachable.
    exit: Need,
    /// Whether tiles need room for their edges at the grid's border too.
    pub(crate) has_outer_edges: bool,
}

type Solve<'a> = dyn Fn(&Place, Tile) -> Result<Need> + Sync + 'a;

/// One tile's share of the edge between bands.
struct Slot<'a> {
    needs: Lock<&'a mut [Need]>,
    bands_done: AtomicUsize,
}

impl<'a> Sweep<'a> {
    pub(crate) fn new(grid: Grid<'a>, exit: Need, engine: &Engine) -> Self {
        /// Smaller tiles cost more in edges and waiting than a thread gives back.
        const MIN_SHARED_TILE: (usize, usize) = (128, 1024);

        let (mut tile_rows, mut tile_cols) = engine.tile;
        let mut workers = engine.workers(grid.area());
        if workers > 1 {
            // Workers stand on a diagonal of tiles, so both sides need several tiles for each.
            tile_rows = tile_rows.min((grid.rows() / (16 * workers)).max(MIN_SHARED_TILE.0));
            tile_cols = tile_cols.min((grid.cols().div_ceil(workers + 1)).max(MIN_SHARED_TILE.1));
        }
        let rows = Cuts::even(grid.rows(), tile_rows);
        let cols = Cuts::even(grid.cols(), tile_cols);
        if workers > 1 {
            workers = workers.min(rows.count()).min(cols.count());
        }
        Self { grid, rows, cols, workers, exit, has_outer_edges: false }
    }

    /// Whether the grid is one tile, and so has no edges to keep.
    pub(crate) fn is_one_tile(&self) -> bool {
        (self.rows.piece, self.cols.piece) == (self.rows.len, self.cols.len)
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
        let (below, right) =
            (edge(below, &place.rows, self.rows), edge(right, &place.cols, self.cols));
        let exit = if below.is_given || right.is_given { UNREACHABLE } else { self.exit };
        Tile { cells: self.grid.region(place.rows.clone(), place.cols.clone()), exit, below, right }
    }

    /// Hands each tile to `solve` once its edges are known. Returns what that gives for the tile
    /// that holds the first cell, which is the last.
    #[inline(always)]
    pub(crate) fn run(&self, solve: &Solve) -> Result<Need> {
        if self.is_one_tile() && !self.has_outer_edges {
            let place = Place { rows: 0..self.rows.len, cols: 0..self.cols.len };
            return solve(&place, Tile::whole(self.grid, self.exit));
        }
        self.in_bands(solve)
    }

    fn in_bands(&self, solve: &Solve) -> Result<Need> {
        let bands_are_rows = self.cols.len <= self.rows.len;
        let (long, short) =
            if bands_are_rows { (self.rows, self.cols) } else { (self.cols, self.rows) };
        let bands = long.count();

        let mut shared_edge = Scratch::<Need, MAX_EDGE_ON_STACK>::new();
        let mut shares = shared_edge.fill(short.len, UNREACHABLE)?.chunks_mut(short.piece);
        let mut slots = Scratch::<Slot, 1>::new();
        let slots = &*slots.fill_with(shares.len(), || Slot {
            needs: Lock::new(shares.next().unwrap_or_default()),
            bands_done: AtomicUsize::new(0),
        })?;
        let (bands_taken, stopped) = (AtomicUsize::new(0), AtomicBool::new(false));
        let first = Lock::new(UNREACHABLE);

        let work = || {
            let mut own_edge = Scratch::<Need, MAX_EDGE_ON_STACK>::new();
            let is_needed = slots.len() > 1 || self.has_outer_edges;
            let own_edge = own_edge.fill(if is_needed { long.piece } else { 0 }, UNREACHABLE)?;
            loop {
                let bands_before = bands_taken.fetch_add(1, Relaxed);
                if bands_before >= bands {
                    return Ok(());
                }
                let band = long.range(bands - 1 - bands_before);
                for (index, slot) in slots.iter().enumerate().rev() {
                    wait_until(|| {
                        slot.bands_done.load(Acquire) == bands_before || stopped.load(Relaxed)
                    });
                    if stopped.load(Relaxed) {
                        return Ok(());
                    }
                    let (band, across) = (band.clone(), short.range(index));
                    let own = own_edge.get_mut(..band.len()).unwrap_or_default();
                    let need = slot.needs.with(|shared| {
                        let (place, below, right) = if bands_are_rows {
                            (Place { rows: band, cols: across }, &mut **shared, own)
                        } else {
                            (Place { rows: across, cols: band }, own, &mut **shared)
                        };
                        solve(&place, self.tile(&place, below, right))
                    })?;
                    if index == 0 && bands_before == bands - 1 {
                        first.with(|first| *first = need);
                    }
                    slot.bands_done.fetch_add(1, Release);
                }
            }
        };
        threads::run(self.workers, &work, &|| stopped.store(true, Relaxed))?;
        Ok(first.with(|first| *first))
    }
}
