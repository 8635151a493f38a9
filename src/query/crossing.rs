//! The health table and the need table side by side, for the questions that compare what he can
//! bring to each cell with what he needs after it.
//!
//! Whole tables would take longer to get from the system than to fill. So a first sweep saves the
//! needs between tiles, and both tables are then made for one tile at a time, from the first on.

use super::forward::checked_start;
use super::saved_edges::SavedEdges;
use crate::direction::Direction;
use crate::error::{Error, Result, require};
use crate::grid::Grid;
use crate::kernel::{self, Edge, Kernel, Plan, Question, Table, Tile};
use crate::memory::{Int64, Output, Scratch};
use crate::rules::{LAST_NEED, Need, Rules, UNREACHABLE_NEED, to_output};
use crate::schedule::{Cuts, Engine, MAX_TABLE_ON_STACK, Place, Purpose, Sweep, Tiling};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// What is known of one cell, for one start health.
pub(super) struct Crossing {
    pub(super) cell: i64,
    /// The most health that he can arrive with, or 0.
    pub(super) arriving: i64,
    /// The most health that he can leave with, or 0.
    pub(super) leaving: i64,
    /// The lesser need below and right of the cell, or `UNREACHABLE`.
    pub(super) after: i64,
}

/// Some cells of one row, and the entries around them.
pub(super) struct Run<'a> {
    /// The index of the first of them in a table of the whole grid.
    pub(super) first: usize,
    cells: &'a [i64],
    /// The healths in the row above, and in this row. Both begin one column left of the cells.
    healths: [&'a [Int64]; 2],
    /// The needs in this row, and in the row below. Both end one column right of the cells.
    needs: [&'a [Int64]; 2],
}

impl Run<'_> {
    /// Sets the entries of these cells in `table`, which is of the whole grid.
    #[inline(always)]
    pub(super) fn write<T>(&self, table: &mut Output<T>, mut entry: impl FnMut(Crossing) -> T) {
        let (len, [above, healths], [needs, below]) = (self.cells.len(), self.healths, self.needs);
        // Slices of one length let the compiler drop the bounds checks, and use vectors.
        let (above, left, leaving) = (&above[1..][..len], &healths[..len], &healths[1..][..len]);
        let (right, below, table) =
            (&needs[1..][..len], &below[..len], &mut table[self.first..][..len]);
        for col in 0..len {
            table[col].write(entry(Crossing {
                cell: self.cells[col],
                arriving: i64::max(above[col].0, left[col].0),
                leaving: leaving[col].0,
                after: i64::min(below[col].0, right[col].0),
            }));
        }
    }
}

/// Hands every cell to `visit`, in exactly one run.
pub(super) fn for_each_run(
    grid: &Grid,
    rules: &Rules,
    engine: &Engine,
    start: i64,
    visit: &mut dyn FnMut(&Run),
) -> Result<()> {
    checked_start(start, rules)?;
    // Nothing is transposed here. For a table, only the scalar kernel prefers that.
    let plan = Plan::new(grid, Question::Table, rules, engine.isa);
    let tiling = Tiling::new(grid, plan.size, Purpose::Tables, engine);
    let Tiling { rows, cols, .. } = tiling;
    let saved = SavedEdges::new(*grid, rules, LAST_NEED, plan.kernel, tiling)?;

    // One block, because glibc would hand two back to the system after every call.
    let mut tables = Scratch::<Int64, { 2 * MAX_TABLE_ON_STACK }>::new();
    let entries = (rows.piece + 1) * (cols.piece + 1);
    let (healths, needs) = tables.room(2 * entries)?.split_at_mut(entries);
    let mut cells = Scratch::<i64, 256>::new();
    let cells = cells.fill(cols.piece, 0)?;
    let [mut below, mut right, mut above, mut left] = [(); 4].map(|()| Scratch::<Need, 0>::new());
    let edge_len = |cuts: Cuts, len: usize| if cuts.count() > 1 { len } else { 0 };
    let below = below.fill(edge_len(rows, cols.piece), UNREACHABLE_NEED)?;
    let right = right.fill(edge_len(cols, rows.piece), UNREACHABLE_NEED)?;
    let above = above.fill(edge_len(rows, cols.len), UNREACHABLE_NEED)?;
    let left = left.fill(edge_len(cols, rows.piece), UNREACHABLE_NEED)?;

    let (turned, exit) = Direction::turn_forward(grid, start);
    let forward = Sweep::new(turned, tiling, exit);
    for place in tiling.places() {
        let turned = place.turned(&tiling);
        let above = above.get_mut(turned.cols.clone()).unwrap_or_default();
        let left = left.get_mut(..turned.rows.len()).unwrap_or_default();
        let tile = forward.tile(&turned, above, left);
        let healths = bordered_table(tile, &rules.forward(), plan.kernel, healths)?;
        let needs = bordered_table(saved.tile(&place, below, right), rules, plan.kernel, needs)?;

        let Place { rows, cols } = place;
        let (cells, pitch) = (&mut cells[..cols.len()], cols.len() + 1);
        for (index, row) in rows.enumerate() {
            grid.read_row(row, cols.start, cells);
            let [healths, needs] =
                [healths, needs].map(|table| [index, index + 1].map(|row| &table[row * pitch..]));
            visit(&Run { first: row * grid.cols() + cols.start, cells, healths, needs });
        }
    }
    Ok(())
}

/// Solves `tile` into a table with an extra row and column, which hold what comes in at its edges.
/// Going forward the table is turned back, so those are its first row and column.
fn bordered_table<'a>(
    mut tile: Tile,
    rules: &Rules,
    kernel: Kernel,
    room: &'a mut Output<Int64>,
) -> Result<&'a [Int64]> {
    let (rows, cols) = (tile.cells.rows(), tile.cells.cols());
    let (last, is_forward) = (rows * (cols + 1) + cols, rules.direction == Direction::Forward);
    let entries = &mut room[..=last];
    let mut write = |row: usize, col: usize, entry: i64| {
        let index = row * (cols + 1) + col;
        entries[if is_forward { last - index } else { index }].write(Int64(entry));
    };
    let given = |edge: &Edge, index: usize| {
        to_output(rules.direction.to_caller(*edge.given().get(index).unwrap_or(&UNREACHABLE_NEED)))
    };
    for col in 0..=cols {
        write(rows, col, given(&tile.below, col)?);
    }
    for row in 0..rows {
        write(row, cols, given(&tile.right, row)?);
    }
    if tile.exit != UNREACHABLE_NEED {
        // A start health may be `i64::MAX`, which `to_output` would refuse.
        write(rows, cols - 1, rules.direction.to_caller(tile.exit) as i64);
    }

    let overflowed = AtomicBool::new(false);
    let table = Table::new(entries, (rows + 1, cols + 1), &overflowed);
    let table = if is_forward { table.reversed() } else { table };
    // SAFETY: no other part of this table is in use.
    kernel::solve(kernel, &mut tile, rules, &unsafe { table.part(0..rows, 0..cols) })?;
    require(!overflowed.load(Relaxed), Error::Overflow)?;
    // SAFETY: the extra row and column were written above, and the kernel has written the rest.
    Ok(unsafe { entries.assume_init_ref() })
}
