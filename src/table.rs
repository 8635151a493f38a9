//! The need of every cell.

use crate::engine::Engine;
use crate::error::{Error, Result, require};
use crate::grid::Grid;
use crate::kernel::{self, Table};
use crate::rules::{LAST_NEED, Rules};
use crate::sweep::Sweep;
use std::cell::Cell;

/// Fills `needs`, packed row-major.
pub(crate) fn fill(grid: &Grid, rules: &Rules, engine: &Engine, needs: &mut [i64]) -> Result<()> {
    let table = Table::new(needs, grid.rows(), grid.cols());
    let (grid, transposed) = kernel::orient(grid);
    let table = if transposed { table.transposed() } else { table };
    Sweep::new(&grid, LAST_NEED, engine).run(&|tile| {
        let overflowed = Cell::new(false);
        // SAFETY: the sweep hands out each tile once, and tiles do not overlap.
        let part = unsafe { table.part(tile.rows.clone(), tile.cols.clone(), &overflowed) };
        kernel::solve(engine.isa, &tile.cells(&grid), rules, tile.below, tile.right, part)?;
        require(!overflowed.get(), Error::Overflow)
    })?;
    Ok(())
}
