//! The need of the first cell, and nothing else.

use crate::error::Result;
use crate::grid::Grid;
use crate::kernel::{self, Kernel, Nothing, Plan, Question, Size};
use crate::rules::{Need, Rules};
use crate::schedule::{Engine, Sweep};

/// The need of the first cell, given the need `exit` beyond the last.
#[inline(always)]
pub(crate) fn first_need(grid: &Grid, rules: &Rules, exit: Need, engine: &Engine) -> Result<Need> {
    let plan = Plan::new(grid, Question::Answer, rules, engine.isa);
    if plan.size == Size::Small {
        return Ok(kernel::solve_small(&plan.view(grid), rules, exit, &Nothing)?.first);
    }
    in_tiles(plan.kernel, plan.view(grid), *rules, exit, engine.for_size(plan.size))
}

/// Takes copies, so that the path for small grids need not put its own in memory.
#[inline(never)]
fn in_tiles(kernel: Kernel, grid: Grid, rules: Rules, exit: Need, engine: Engine) -> Result<Need> {
    Sweep::new(grid, exit, &engine)
        .run(&|_, tile| Ok(kernel::solve(kernel, tile, &rules, &Nothing)?.first))
}
