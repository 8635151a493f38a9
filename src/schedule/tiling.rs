//! How a grid is cut into tiles. [`Tiling::new`] alone decides their size.

use super::Engine;
use crate::grid::Grid;
use crate::kernel::{Kernel, MAX_ON_STACK, Size, choice_bytes};
use crate::rules::Need;
use crate::simd::{BLOCK, LANES};
use std::ops::Range;

/// A sweep takes no heap for an edge of up to this many needs.
pub(super) const MAX_EDGE_ON_STACK: usize = 256;

/// The entries of a table for 40x40 cells, with an extra row and column.
pub(crate) const MAX_TABLE_ON_STACK: usize = 41 * 41;

/// Where a tile lies in its grid.
pub(crate) struct Place {
    pub(crate) rows: Range<usize>,
    pub(crate) cols: Range<usize>,
}

impl Place {
    pub(crate) fn holds_start(&self) -> bool {
        self.rows.start == 0 && self.cols.start == 0
    }

    /// Where the same cells lie once the grid is turned half a circle.
    pub(crate) fn turned(&self, tiling: &Tiling) -> Self {
        let turn = |range: &Range<usize>, cuts: Cuts| cuts.len - range.end..cuts.len - range.start;
        Self { rows: turn(&self.rows, tiling.rows), cols: turn(&self.cols, tiling.cols) }
    }
}

/// One side of a grid, cut into pieces of `piece` cells. The last may be shorter.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cuts {
    pub(crate) len: usize,
    pub(crate) piece: usize,
}

impl Cuts {
    /// Pieces of `max` cells or fewer, and of about one size, so that the last is not a sliver.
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

/// What a sweep keeps, apart from the edges that it is working on.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Purpose {
    /// Nothing that depends on the size of the tiles.
    Solve,
    /// The edges along the grid's own border.
    Borders,
    /// The choices of every tile, for a route.
    Choices,
    /// Every edge between tiles, so that `Kernel` can solve some tiles again for a route.
    SaveEdges(Kernel),
    /// Every edge between tiles, and then two tables for one tile at a time.
    Tables,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tiling {
    pub(crate) rows: Cuts,
    pub(crate) cols: Cuts,
    pub(super) workers: usize,
    /// Whether a band of the sweep is a row of tiles, and not a column.
    pub(super) bands_are_rows: bool,
}

impl Tiling {
    #[inline]
    pub(crate) fn new(grid: &Grid, size: Size, purpose: Purpose, engine: &Engine) -> Self {
        /// With smaller tiles, edges and waiting cost more than another thread gives back.
        const MIN_SHARED_TILE: (usize, usize) = (128, 1024);
        const MAX_EXTRA_EDGE_FOR_THREADS: usize = 1 << 15;
        const MAX_CELLS_WITH_CHOICES: usize = 1 << 22;

        let (mut rows, mut cols) = engine.limits.tile;
        match (size, purpose) {
            // The tables stay in a cache. With their extra row and column, and the edges, they take
            // less room than two tables of the whole grid.
            (_, Purpose::Tables) => {
                let entries = (grid.area() / 4 * 3).clamp(MAX_TABLE_ON_STACK, 1 << 16);
                (rows, cols) = (rows.min(grid.rows()), cols.min(grid.cols()));
                while (rows + 1) * (cols + 1) > entries {
                    let side = if rows > cols.min(100) { &mut rows } else { &mut cols };
                    *side = side.div_ceil(2);
                }
            }
            (Size::Large, Purpose::Solve | Purpose::Borders) => {}
            // One extreme cell sends its whole tile to the scalar kernel, so no tile is very large.
            (Size::Large, Purpose::Choices) => {
                rows = rows.min(MAX_CELLS_WITH_CHOICES / cols.min(grid.cols()))
            }
            // Small tiles leave the walk little to solve again, but have more edges to save. So
            // they grow until their edges fit the budget, or take less room than one tile's
            // choices.
            (Size::Large, Purpose::SaveEdges(kernel)) => {
                (rows, cols) = (rows.min(1024), cols.min(2048));
                loop {
                    let saved = grid.rows() / rows * grid.cols() + grid.cols() / cols * grid.rows();
                    let choices =
                        choice_bytes(kernel, rows.min(grid.rows()), cols.min(grid.cols()));
                    if saved <= engine.limits.route_bytes.max(choices) / size_of::<Need>() {
                        break;
                    }
                    (rows, cols) = (2 * rows, 2 * cols);
                }
            }
            // Small and thin grids take no heap.
            (_, Purpose::Borders) => (rows, cols) = (MAX_EDGE_ON_STACK, MAX_EDGE_ON_STACK),
            _ => (rows, cols) = MAX_ON_STACK,
        }

        let mut workers = if size == Size::Large { engine.workers(grid.area()) } else { 1 };
        // The edge between bands is kept, so it is the shorter side. But bands of columns have more
        // tiles, which lets one worker get far ahead while the next has lost its processor.
        let allowance = if workers > 1 { MAX_EXTRA_EDGE_FOR_THREADS } else { 0 };
        let bands_are_rows = grid.cols().saturating_add(allowance) <= grid.rows();
        if workers > 1 {
            // Workers stand on a diagonal of tiles, so both sides need a tile for each. Bands of
            // columns are few, so their number is a multiple of the workers'.
            let across = match bands_are_rows {
                true => workers + 1,
                false => grid.cols().div_ceil(cols).next_multiple_of(workers),
            };
            rows = rows.min((grid.rows() / (16 * workers)).max(MIN_SHARED_TILE.0));
            cols = cols.min(grid.cols().div_ceil(across).max(MIN_SHARED_TILE.1));
        }
        let (rows, cols) = (Cuts::even(grid.rows(), rows), Cuts::even(grid.cols(), cols));
        if workers > 1 {
            workers = workers.min(rows.count()).min(cols.count());
        }
        Self { rows, cols, workers, bands_are_rows }
    }

    /// The tiles, row after row from the first.
    pub(crate) fn places(&self) -> impl Iterator<Item = Place> {
        let (rows, cols) = (self.rows, self.cols);
        let place = move |row, col| Place { rows: rows.range(row), cols: cols.range(col) };
        (0..rows.count()).flat_map(move |row| (0..cols.count()).map(move |col| place(row, col)))
    }

    pub(crate) fn is_one_tile(&self) -> bool {
        (self.rows.piece, self.cols.piece) == (self.rows.len, self.cols.len)
    }
}
