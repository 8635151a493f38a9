//! One rectangle of a dungeon that the caller has cut up.

use crate::error::{Error, Result, require};
use crate::grid::Grid;
use crate::kernel::{self, Edge, Nothing, Plan, Question, Size, Tile};
use crate::memory::{Int64, Output};
use crate::rules::{LAST_NEED, Need, Rules, UNREACHABLE, to_output};
use crate::schedule::sync::Lock;
use crate::schedule::{Engine, MAX_EDGE_ON_STACK, Sweep};
use std::ops::Range;

/// The caller's arrays for one direction: below and top, or right and left.
pub(crate) enum Border<'a> {
    Apart { input: Option<&'a [Int64]>, output: Option<&'a mut Output<Int64>> },
    InPlace(&'a mut [Int64]),
}

impl Border<'_> {
    fn input(&self) -> Option<&[Int64]> {
        match self {
            Self::Apart { input, .. } => *input,
            Self::InPlace(needs) => Some(needs),
        }
    }

    /// Makes `part` of the input, if there is one, the input of `edge`.
    fn read(&self, part: Range<usize>, rules: &Rules, edge: &mut Edge) {
        let Some(input) = self.input() else { return };
        edge.is_given = true;
        for (need, &Int64(given)) in edge.needs.iter_mut().zip(&input[part]) {
            let reachable = given != i64::MAX && Need::from(given) <= rules.max_health();
            *need = if reachable { given.into() } else { UNREACHABLE };
        }
    }

    fn write(&mut self, part: Range<usize>, needs: &[Need]) -> Result<()> {
        for (index, &need) in part.zip(needs) {
            match self {
                Self::InPlace(output) => output[index] = Int64(to_output(need)?),
                Self::Apart { output: Some(output), .. } => {
                    _ = output[index].write(Int64(to_output(need)?))
                }
                Self::Apart { output: None, .. } => break,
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
    require(inputs.into_iter().flatten().flatten().all(|&Int64(need)| need >= 1), Error::Health)?;
    let exit = if matches!(inputs, [None, None]) { LAST_NEED } else { UNREACHABLE };

    let plan = Plan::new(grid, Question::Answer, rules, engine.isa);
    let grid = plan.view(grid);
    let on_stack = Engine { tile: (MAX_EDGE_ON_STACK, MAX_EDGE_ON_STACK), threads: 1, ..*engine };
    let engine = if plan.size == Size::Large { engine } else { &on_stack };
    let (row, column) = if plan.is_transposed { (column, row) } else { (row, column) };
    let (row, column) = (Lock::new(row), Lock::new(column));
    // In place is safe: a part of a border is read by the first tile to use it, written by the last.
    let mut sweep = Sweep::new(grid, exit, engine);
    sweep.has_outer_edges = true;
    sweep.run(&|place, Tile { cells, exit, mut below, mut right }| {
        if place.rows.end == grid.rows() {
            row.with(|row| row.read(place.cols.clone(), rules, &mut below));
        }
        if place.cols.end == grid.cols() {
            column.with(|column| column.read(place.rows.clone(), rules, &mut right));
        }
        let tile = Tile {
            cells,
            exit,
            below: Edge { needs: below.needs, is_given: below.is_given, is_wanted: true },
            right: Edge { needs: right.needs, is_given: right.is_given, is_wanted: true },
        };
        let solution = kernel::solve(plan.kernel, tile, rules, &Nothing)?;
        if place.rows.start == 0 {
            row.with(|row| row.write(place.cols.clone(), below.needs))?;
        }
        if place.cols.start == 0 {
            column.with(|column| column.write(place.rows.clone(), right.needs))?;
        }
        Ok(solution.first)
    })?;
    Ok(())
}
