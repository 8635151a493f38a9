//! The route, without a table of needs.
//!
//! The sweep saves the edges between tiles. The walk then solves again each tile that it enters,
//! this time noting the better move from every cell, one bit each.

use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::grid::Grid;
use crate::kernel::{self, Choices, Nothing};
use crate::memory;
use crate::rules::{LAST_NEED, Need, Rules, UNREACHABLE, to_output};
use crate::sweep::{Cuts, Sweep, Tile};
use crate::threads::lock;
use std::ops::Range;
use std::sync::Mutex;

pub(crate) const RIGHT: u8 = b'R';
pub(crate) const DOWN: u8 = b'D';

/// Returns the least health and fills `moves`, which stays untouched where there is no route.
pub(crate) fn find(grid: &Grid, rules: &Rules, engine: &Engine, moves: &mut [u8]) -> Result<i64> {
    let (grid, transposed) = kernel::orient(grid);
    let engine = Engine { tile: tile_shape(&grid, engine), ..*engine };
    let sweep = Sweep::new(&grid, LAST_NEED, &engine);
    let belows = SavedEdges::new(sweep.rows, grid.cols())?;
    let rights = SavedEdges::new(sweep.cols, grid.rows())?;
    sweep.run(&|tile| {
        belows.save(tile.rows.end, &tile.cols, tile.below);
        rights.save(tile.cols.end, &tile.rows, tile.right);
        if tile.holds_start() {
            // No tile depends on this one, and the walk is about to solve it.
            return Ok(());
        }
        kernel::solve(engine.isa, &tile.cells(&grid), rules, tile.below, tile.right, Nothing)
    })?;

    let mut below = memory::filled(UNREACHABLE, sweep.cols.piece)?;
    let mut right = memory::filled(UNREACHABLE, sweep.rows.piece)?;
    let mut bits = memory::filled(0, Choices::bytes_for(sweep.rows.piece, sweep.cols.piece))?;
    // Ties go to the caller's right, which is down in a transposed view.
    let choices = Choices::new(&mut bits, sweep.cols.piece, transposed);
    let (mut row, mut col, mut health) = (0, 0, 0);
    loop {
        // What lies above or left of the knight no longer matters.
        let rows = row..sweep.rows.range(row / sweep.rows.piece).end;
        let cols = col..sweep.cols.range(col / sweep.cols.piece).end;
        let (below, right) = (&mut below[..cols.len()], &mut right[..rows.len()]);
        belows.load(rows.end, &cols, below);
        rights.load(cols.end, &rows, right);
        let mut tile = Tile { rows, cols, below, right };
        sweep.set_outer_edges(&mut tile);
        kernel::solve(engine.isa, &tile.cells(&grid), rules, tile.below, tile.right, choices)?;
        if tile.holds_start() {
            health = to_output(tile.below[0])?;
        }
        while row < tile.rows.end && col < tile.cols.end {
            if health == i64::MAX || row + col == moves.len() {
                return Ok(health);
            }
            let down = choices.goes_down(row - tile.rows.start, col - tile.cols.start);
            moves[row + col] = if down == transposed { RIGHT } else { DOWN };
            row += usize::from(down);
            col += usize::from(!down);
        }
    }
}

/// Small tiles leave the walk little to solve again, but have more edges to save. They grow
/// until the edges fit a budget, or one tile's choices would outweigh them.
fn tile_shape(grid: &Grid, engine: &Engine) -> (usize, usize) {
    const EDGE_BUDGET_BYTES: usize = 32 << 20;
    let (mut rows, mut cols) = (engine.tile.0.min(1024), engine.tile.1.min(2048));
    loop {
        let needs = grid.rows() / rows * grid.cols() + grid.cols() / cols * grid.rows();
        let choice_bytes = Choices::bytes_for(rows.min(grid.rows()), cols.min(grid.cols()));
        if needs <= EDGE_BUDGET_BYTES.max(choice_bytes) / size_of::<Need>() {
            return (rows, cols);
        }
        (rows, cols) = (2 * rows, 2 * cols);
    }
}

/// The needs along each inner cut of one side: whole rows, or whole columns.
struct SavedEdges {
    cuts: Cuts,
    edge_len: usize,
    needs: Mutex<Vec<Need>>,
}

impl SavedEdges {
    fn new(cuts: Cuts, edge_len: usize) -> Result<Self> {
        let total = (cuts.count() - 1).checked_mul(edge_len).ok_or(Error::OutOfMemory)?;
        Ok(Self { cuts, edge_len, needs: Mutex::new(memory::filled(UNREACHABLE, total)?) })
    }

    /// Where `part` of the edge at `cut` is kept. The grid's own border is not.
    fn place(&self, cut: usize, part: &Range<usize>) -> Option<Range<usize>> {
        (cut < self.cuts.len).then(|| {
            let start = (cut / self.cuts.piece - 1) * self.edge_len;
            start + part.start..start + part.end
        })
    }

    fn save(&self, cut: usize, part: &Range<usize>, needs: &[Need]) {
        if let Some(place) = self.place(cut, part) {
            lock(&self.needs)[place].copy_from_slice(needs);
        }
    }

    fn load(&self, cut: usize, part: &Range<usize>, needs: &mut [Need]) {
        if let Some(place) = self.place(cut, part) {
            needs.copy_from_slice(&lock(&self.needs)[place]);
        }
    }
}
