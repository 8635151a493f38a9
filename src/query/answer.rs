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
    match Plan::if_tiny(grid, Question::Answer, rules) {
        Some(plan) => Ok(kernel::solve_small(&plan.view(grid), rules, exit, &Nothing)?.first),
        None => beyond_tiny(*grid, *rules, exit, *engine),
    }
}

/// This takes copies of its arguments. With references, the caller would have to store them in
/// memory even for a tiny grid.
#[inline(never)]
fn beyond_tiny(grid: Grid, rules: Rules, exit: Need, engine: Engine) -> Result<Need> {
    let by_diagonals =
        |view: &Grid| kernel::solve_by_diagonals(view, &rules, exit, engine.isa, &mut Nothing);
    let first = match engine.by_diagonals(&grid, Question::Answer, &rules) {
        Some(false) => by_diagonals(&grid),
        Some(true) => by_diagonals(&grid.transposed()),
        None => None,
    };
    match (first, Plan::if_small(&grid, Question::Answer, &rules)) {
        (Some(first), _) => Ok(first),
        (_, Some(plan)) => {
            Ok(kernel::solve_small(&plan.view(&grid), &rules, exit, &Nothing)?.first)
        }
        _ => in_tiles(grid, rules, exit, engine),
    }
}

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
