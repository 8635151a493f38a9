//! The need of every cell, or the best health after it.

use super::forward::checked_start;
use crate::error::{Error, Result, require};
use crate::grid::Grid;
use crate::kernel::{self, Kernel, Plan, Question, Size, Table};
use crate::memory::{Int64, Output};
use crate::rules::{LAST_NEED, Need, Rules};
use crate::schedule::{Engine, Sweep};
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
    let table = Table::of_needs(needs, (grid.rows(), grid.cols()), &overflowed);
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
    let (start, overflowed) = (checked_start(start, rules)?, AtomicBool::new(false));
    let table = Table::of_needs(healths, (grid.rows(), grid.cols()), &overflowed).for_healths();
    fill(&grid.reversed(), &rules.forward(), -start, engine, table)?;
    require(!overflowed.load(Relaxed), Error::Overflow)
}

#[inline(always)]
fn fill(grid: &Grid, rules: &Rules, exit: Need, engine: &Engine, table: Table) -> Result<()> {
    let plan = Plan::new(grid, Question::Table, rules, engine.isa);
    let table = if plan.is_transposed { table.transposed() } else { table };
    if plan.size == Size::Small {
        return kernel::solve_small(&plan.view(grid), rules, exit, &table).map(drop);
    }
    in_tiles(plan.kernel, plan.view(grid), *rules, exit, engine.for_size(plan.size), &table)
}

#[inline(never)]
fn in_tiles(
    kernel: Kernel,
    grid: Grid,
    rules: Rules,
    exit: Need,
    engine: Engine,
    table: &Table,
) -> Result<()> {
    Sweep::new(grid, exit, &engine).run(&|place, tile| {
        // SAFETY: the sweep hands out each tile once, and tiles do not overlap.
        let part = unsafe { table.part(place.rows.clone(), place.cols.clone()) };
        Ok(kernel::solve(kernel, tile, &rules, &part)?.first)
    })?;
    Ok(())
}
