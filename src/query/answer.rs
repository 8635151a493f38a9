//! The need of the first cell, and nothing else.

use super::proof;
use crate::direction::Direction;
use crate::error::Result;
use crate::grid::Grid;
use crate::kernel::{self, Nothing, Plan, Question};
use crate::rules::{LAST_NEED, Need, Rules, UNREACHABLE_NEED};
use crate::schedule::{Engine, Purpose, Sweep, Tiling};

/// The need of the first cell, given the need `exit` beyond the last.
#[inline(always)]
pub(crate) fn first_need(grid: &Grid, rules: &Rules, exit: Need, engine: &Engine) -> Result<Need> {
    if let Some(plan) = Plan::if_small(grid, Question::Answer, rules) {
        return Ok(kernel::solve_small(&plan.view(grid), rules, exit, &Nothing)?.first);
    }
    in_tiles(*grid, *rules, exit, *engine)
}

/// This takes copies of its arguments. With references, the caller would have to store them in
/// memory even for a small grid.
#[inline(never)]
fn in_tiles(grid: Grid, rules: Rules, exit: Need, engine: Engine) -> Result<Need> {
    if (rules.direction, exit) == (Direction::Backward, LAST_NEED) {
        if proof::is_start_shut_in(&grid, &rules, &engine)? {
            return Ok(UNREACHABLE_NEED);
        }
        if proof::is_worth_trying(&grid, &engine)
            && let Some(need) = proof::least_health(&grid, &rules)?
        {
            return Ok(need);
        }
    }
    let plan = Plan::new(&grid, Question::Answer, &rules, engine.isa);
    let grid = plan.view(&grid);
    Sweep::new(grid, Tiling::new(&grid, plan.size, Purpose::Solve, &engine), exit)
        .run(&|_, tile| Ok(kernel::solve(plan.kernel, tile, &rules, &Nothing)?.first))
}
