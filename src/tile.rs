//! One rectangle of a dungeon that the caller has cut up.

use crate::engine::Engine;
use crate::error::{Error, Result, require};
use crate::grid::Grid;
use crate::kernel::{self, Nothing};
use crate::rules::{LAST_NEED, Need, Rules, UNREACHABLE, to_output};
use crate::sweep::Sweep;
use crate::threads::lock;
use std::ops::Range;
use std::sync::Mutex;

/// The caller's arrays for one direction: below and top, or right and left.
pub(crate) enum Border<'a> {
    Apart { input: Option<&'a [i64]>, output: Option<&'a mut [i64]> },
    InPlace(&'a mut [i64]),
}

impl Border<'_> {
    fn input(&self) -> Option<&[i64]> {
        match self {
            Self::Apart { input, .. } => *input,
            Self::InPlace(needs) => Some(needs),
        }
    }

    fn read(&self, part: Range<usize>, rules: &Rules, needs: &mut [Need]) {
        let Some(input) = self.input() else { return };
        for (need, &given) in needs.iter_mut().zip(&input[part]) {
            let reachable = given != i64::MAX && Need::from(given) <= rules.limit;
            *need = if reachable { given.into() } else { UNREACHABLE };
        }
    }

    fn write(&mut self, part: Range<usize>, needs: &[Need]) -> Result<()> {
        if let Self::InPlace(output) | Self::Apart { output: Some(output), .. } = self {
            for (written, &need) in output[part].iter_mut().zip(needs) {
                *written = to_output(need)?;
            }
        }
        Ok(())
    }
}

/// Turns the row below the grid into its top row, and the column right of it into its left column.
pub(crate) fn solve<'a>(
    grid: &Grid,
    rules: &Rules,
    engine: &Engine,
    row: Border<'a>,
    column: Border<'a>,
) -> Result<()> {
    let inputs = [row.input(), column.input()];
    require(inputs.into_iter().flatten().flatten().all(|&need| need >= 1), Error::Health)?;
    let exit = if inputs == [None, None] { LAST_NEED } else { UNREACHABLE };

    let (grid, transposed) = kernel::orient(grid);
    let (row, column) = if transposed { (column, row) } else { (row, column) };
    let (row, column) = (Mutex::new(row), Mutex::new(column));
    // In place is safe: a part of a border is read by the first tile to use it, written by the last.
    Sweep::new(&grid, exit, engine).run(&|tile| {
        if tile.rows.end == grid.rows() {
            lock(&row).read(tile.cols.clone(), rules, tile.below);
        }
        if tile.cols.end == grid.cols() {
            lock(&column).read(tile.rows.clone(), rules, tile.right);
        }
        kernel::solve(engine.isa, &tile.cells(&grid), rules, tile.below, tile.right, Nothing)?;
        if tile.rows.start == 0 {
            lock(&row).write(tile.cols.clone(), tile.below)?;
        }
        if tile.cols.start == 0 {
            lock(&column).write(tile.rows.clone(), tile.right)?;
        }
        Ok(())
    })?;
    Ok(())
}
