//! One rectangle of a dungeon that the caller has cut up.

use crate::error::{Error, Result, require};
use crate::grid::Grid;
use crate::kernel::{self, Nothing, Plan, Question};
use crate::memory::{Int64, Output};
use crate::rules::{LAST_NEED, Need, Rules, UNREACHABLE, UNREACHABLE_NEED, to_output};
use crate::schedule::sync::Lock;
use crate::schedule::{Border, Engine, Purpose, Sweep, Tiling};
use std::ops::Range;

/// The caller's arrays for two opposite sides: below and top, or right and left.
pub(crate) enum Sides<'a> {
    Apart { input: Option<&'a [Int64]>, output: Option<&'a mut Output<Int64>> },
    InPlace(&'a mut [Int64]),
}

impl Sides<'_> {
    fn input(&self) -> Option<&[Int64]> {
        match self {
            Self::Apart { input, .. } => *input,
            Self::InPlace(needs) => Some(needs),
        }
    }
}

struct CallersBorder<'a> {
    sides: Lock<Sides<'a>>,
    /// A need that comes in above this is unreachable.
    limit: i64,
}

impl Border for CallersBorder<'_> {
    fn read(&self, part: Range<usize>, needs: &mut [Need]) -> bool {
        self.sides.with(|sides| {
            let Some(input) = sides.input() else { return false };
            for (need, &Int64(given)) in needs.iter_mut().zip(&input[part]) {
                *need = if given <= self.limit { given.into() } else { UNREACHABLE_NEED };
            }
            true
        })
    }

    fn write(&self, part: Range<usize>, needs: &[Need]) -> Result<()> {
        self.sides.with(|sides| {
            for (index, &need) in part.zip(needs) {
                match sides {
                    Sides::InPlace(output) => output[index] = Int64(to_output(need)?),
                    Sides::Apart { output: Some(output), .. } => {
                        _ = output[index].write(Int64(to_output(need)?))
                    }
                    Sides::Apart { output: None, .. } => break,
                }
            }
            Ok(())
        })
    }
}

/// Turns the row below the grid into its top row, and the column right of it into its left column.
pub(crate) fn solve<'a>(
    grid: &Grid,
    rules: &Rules,
    engine: &Engine,
    row: Sides<'a>,
    column: Sides<'a>,
) -> Result<()> {
    let inputs = [row.input(), column.input()];
    require(inputs.into_iter().flatten().flatten().all(|&Int64(need)| need >= 1), Error::Health)?;
    let exit = if matches!(inputs, [None, None]) { LAST_NEED } else { UNREACHABLE_NEED };

    let plan = Plan::new(grid, Question::Answer, rules, engine.isa);
    let (grid, limit) = (plan.view(grid), rules.cap.unwrap_or(UNREACHABLE).min(UNREACHABLE - 1));
    let sides = if plan.is_transposed { [column, row] } else { [row, column] };
    let [row, column] = sides.map(|sides| CallersBorder { sides: Lock::new(sides), limit });
    let tiling = Tiling::new(&grid, plan.size, Purpose::Borders, engine);
    Sweep { grid, tiling, exit, borders: Some([&row, &column]), is_complete: true }
        .run(&|_, tile| Ok(kernel::solve(plan.kernel, tile, rules, &Nothing)?.first))?;
    Ok(())
}
