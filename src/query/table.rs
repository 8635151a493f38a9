//! The need of every cell, or the best health after it.

use super::forward::checked_start;
use crate::direction::Direction;
use crate::error::{Error, Result, require};
use crate::grid::Grid;
use crate::kernel::{self, Needs, Plan, Question, Table};
use crate::memory::{Int64, Output};
use crate::rules::{LAST_NEED, Need, Rules};
use crate::schedule::{Engine, Purpose, Sweep, Tiling};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Fills `needs`, packed row-major.
#[inline(always)]
pub(crate) fn needs(
    grid: &Grid,
    rules: &Rules,
    engine: &Engine,
    needs: &mut Output<Int64>,
) -> Result<()> {
    let overflowed = AtomicBool::new(false);
    let table = Table::new(needs, (grid.rows(), grid.cols()), &overflowed);
    fill(grid, rules, LAST_NEED, engine, table)?;
    require(!overflowed.load(Relaxed), Error::Overflow)
}

/// Fills `healths`, packed row-major, for a knight who sets out with `start`.
#[inline(always)]
pub(crate) fn healths(
    grid: &Grid,
    rules: &Rules,
    engine: &Engine,
    start: i64,
    healths: &mut Output<Int64>,
) -> Result<()> {
    checked_start(start, rules)?;
    let overflowed = AtomicBool::new(false);
    let table = Table::new(healths, (grid.rows(), grid.cols()), &overflowed).reversed();
    let (grid, exit) = Direction::turn_forward(grid, start);
    fill(&grid, &rules.forward(), exit, engine, table)?;
    require(!overflowed.load(Relaxed), Error::Overflow)
}

#[inline(always)]
fn fill(grid: &Grid, rules: &Rules, exit: Need, engine: &Engine, table: Table) -> Result<()> {
    match Plan::if_tiny(grid, Question::Table, rules) {
        Some(plan) => small(grid, rules, exit, plan, table),
        None => beyond_tiny(*grid, *rules, exit, *engine, table),
    }
}

#[inline(always)]
fn small(grid: &Grid, rules: &Rules, exit: Need, plan: Plan, table: Table) -> Result<()> {
    let mut table = if plan.is_transposed { table.transposed() } else { table };
    kernel::solve_small(&plan.view(grid), rules, exit, &table.whole()).map(drop)
}

#[inline(never)]
fn beyond_tiny(
    grid: Grid,
    rules: Rules,
    exit: Need,
    engine: Engine,
    mut table: Table,
) -> Result<()> {
    if engine.by_diagonals(&grid, Question::Table, &rules).is_some() {
        let needs = &mut Needs::new(table.whole());
        if kernel::solve_by_diagonals(&grid, &rules, exit, engine.isa, needs).is_some() {
            return Ok(());
        }
    }
    match Plan::if_small(&grid, Question::Table, &rules) {
        Some(plan) => small(&grid, &rules, exit, plan, table),
        None => in_tiles(grid, rules, exit, engine, table),
    }
}

#[inline(never)]
fn in_tiles(grid: Grid, rules: Rules, exit: Need, engine: Engine, table: Table) -> Result<()> {
    let plan = Plan::new(&grid, Question::Table, &rules, engine.isa);
    let (grid, table) =
        (plan.view(&grid), if plan.is_transposed { table.transposed() } else { table });
    let tiling = Tiling::new(&grid, plan.size, Purpose::Solve, &engine);
    Sweep { is_complete: true, ..Sweep::new(grid, tiling, exit) }.run(&|place, tile| {
        // SAFETY: the sweep hands out each tile once, and tiles do not overlap.
        let part = unsafe { table.part(place.rows.clone(), place.cols.clone()) };
        Ok(kernel::solve(plan.kernel, tile, &rules, &part)?.first)
    })?;
    Ok(())
}
