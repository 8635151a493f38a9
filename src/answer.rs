//! The need of the first cell, and nothing else.

use crate::engine::Engine;
use crate::error::Result;
use crate::grid::Grid;
use crate::kernel::{self, Nothing};
use crate::rules::{Need, Rules};
use crate::sweep::Sweep;

/// The need of the first cell, given the need `exit` beyond the last.
#[inline(always)]
pub(crate) fn first_need(grid: &Grid, rules: &Rules, exit: Need, engine: &Engine) -> Result<Need> {
    match kernel::solve_thin(grid, rules, exit) {
        Some(need) => Ok(need),
        None => solve_thick(*grid, *rules, exit, *engine),
    }
}

/// Takes copies, so that the thin path need not put its own in memory.
fn solve_thick(grid: Grid, rules: Rules, exit: Need, engine: Engine) -> Result<Need> {
    let (grid, _) = kernel::orient(&grid);
    let (tile_rows, tile_cols) = engine.tile;
    if grid.rows() <= tile_rows
        && engine.workers(grid.area()) == 1
        && let Some(need) = kernel::solve_row_of_tiles(engine.isa, &grid, &rules, exit, tile_cols)?
    {
        return Ok(need);
    }
    Sweep::new(&grid, exit, &engine).run(&|tile| {
        kernel::solve(engine.isa, &tile.cells(&grid), &rules, tile.below, tile.right, Nothing)
    })
}
