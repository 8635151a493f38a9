//! The health that he has to spare at each cell.

use super::crossing::{self, Crossing, Run};
use crate::error::{Error, Result, require};
use crate::grid::Grid;
use crate::memory::{Int64, Output};
use crate::rules::{Rules, UNREACHABLE};
use crate::schedule::Engine;

/// Fills `margins`, packed row-major.
pub(crate) fn table(
    grid: &Grid,
    rules: &Rules,
    engine: &Engine,
    start: i64,
    margins: &mut Output<Int64>,
) -> Result<()> {
    let mut all_fit = true;
    crossing::for_each_run(grid, rules, engine, start, &mut |run| {
        engine.isa.enabled(
            #[inline(always)]
            || all_fit &= write(run, *rules, margins),
        )
    })?;
    require(all_fit, Error::Overflow)
}

/// Returns whether every margin fits its entry.
#[inline(always)]
fn write(run: &Run, rules: Rules, margins: &mut Output<Int64>) -> bool {
    let mut any_overflows = false;
    run.write(margins, |Crossing { cell, arriving, after, .. }| {
        let is_defined = (arriving > 0) & (after != UNREACHABLE) & !rules.is_wall(cell);
        // Neither is negative, so their difference fits. Only the cell can make the margin wrap,
        // and it then moves the wrong way.
        let spare = arriving - after;
        let margin = if rules.costs { spare.wrapping_sub(cell) } else { spare.wrapping_add(cell) };
        let has_wrapped = (cell < 0) != if rules.costs { margin > spare } else { margin < spare };
        any_overflows |= is_defined & (has_wrapped | (margin == UNREACHABLE));
        Int64(if is_defined { margin } else { UNREACHABLE })
    });
    !any_overflows
}
