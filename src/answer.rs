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
    match kernel::solve_slim(engine.isa, grid, rules, exit) {
        Some(need) => Ok(need),
        None => sweep(*grid, *rules, exit, *engine),
    }
}

fn sweep(grid: Grid, rules: Rules, exit: Need, engine: Engine) -> Result<Need> {
    let (grid, _) = kernel::orient(&grid);
    Sweep::new(&grid, exit, &engine).run(&|tile| {
        kernel::solve(engine.isa, &tile.cells(&grid), &rules, tile.below, tile.right, &mut Nothing)
    })
}
