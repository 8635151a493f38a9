//! The need of the first cell, and nothing else.

use crate::error::Result;
use crate::grid::Grid;
use crate::kernel::{self, Kernel, Nothing, Plan, Shape, Tile};
use crate::rules::{Need, Rules, UNREACHABLE};
use crate::schedule::sync::Lock;
use crate::schedule::{Engine, Sweep};

/// The need of the first cell, given the need `exit` beyond the last.
#[inline(always)]
pub(crate) fn first_need(grid: &Grid, rules: &Rules, exit: Need, engine: &Engine) -> Result<Need> {
    let plan = Plan::new(Shape::Grid(grid), rules, engine.isa);
    let grid = plan.view(grid);
    if plan.is_small {
        return kernel::solve_small(&grid, rules, exit, Nothing);
    }
    in_tiles(plan.kernel, grid, *rules, exit, *engine)
}

/// Takes copies, so that the path for small grids need not put its own in memory.
#[inline(never)]
fn in_tiles(kernel: Kernel, grid: Grid, rules: Rules, exit: Need, engine: Engine) -> Result<Need> {
    let sweep = Sweep::new(grid, exit, &engine);
    if sweep.is_one_tile() {
        return Ok(kernel::solve(kernel, Tile::whole(grid, exit), &rules, Nothing)?.first);
    }
    // The tile that holds the first cell is the last to be solved.
    let latest = Lock::new(UNREACHABLE);
    sweep.run(&|_, tile| {
        let first = kernel::solve(kernel, tile, &rules, Nothing)?.first;
        latest.with(|latest| *latest = first);
        Ok(())
    })?;
    Ok(latest.with(|first| *first))
}
