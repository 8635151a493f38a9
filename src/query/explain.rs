//! The marks of every cell, for one start health.

use super::crossing::{self, Crossing, Run};
use crate::error::Result;
use crate::grid::Grid;
use crate::mark::{CHOKEPOINT, DOOR, FURTHEST, LIVE, REACHED, WALL};
use crate::memory::Output;
use crate::rules::{Rules, UNREACHABLE};
use crate::schedule::Engine;

/// Fills `marks`, packed row-major. Returns whether he makes it.
pub(crate) fn marks(
    grid: &Grid,
    rules: &Rules,
    engine: &Engine,
    start: i64,
    marks: &mut Output<u8>,
) -> Result<bool> {
    assert!(marks.len() == grid.area());
    crossing::for_each_run(grid, rules, engine, start, &mut |run| {
        engine.isa.enabled(
            #[inline(always)]
            || write(run, *rules, marks),
        )
    })?;
    // SAFETY: every cell was in a run.
    let marks = unsafe { marks.assume_init_mut() };
    let makes_it = marks[0] & LIVE != 0;
    if makes_it {
        mark_chokepoints(marks, grid.cols());
        marks[grid.area() - 1] |= FURTHEST;
    } else {
        mark_furthest(marks, grid.cols());
    }
    Ok(makes_it)
}

/// Writes the bits that depend on a cell's neighbours alone.
#[inline(always)]
fn write(run: &Run, rules: Rules, marks: &mut Output<u8>) {
    run.write(marks, |Crossing { cell, arriving, leaving, after }| {
        let is_door = rules.is_wall(cell) & (arriving >= after) & (after != UNREACHABLE);
        let bit = |holds: bool, mark: u8| u8::from(holds) * mark;
        bit(leaving > 0, REACHED)
            | bit(leaving >= after, LIVE)
            | bit(rules.is_wall(cell), WALL)
            | bit(is_door, DOOR)
    });
}

/// Every surviving route enters a row at or before the last live column of the row above, and
/// leaves it at or after the first live column of the row below. So all share the cells between.
fn mark_chokepoints(marks: &mut [u8], cols: usize) {
    let is_live = |mark: &u8| mark & LIVE != 0;
    let (mut rows, mut entered) = (marks.chunks_exact_mut(cols).peekable(), 0);
    while let Some(row) = rows.next() {
        let left = rows.peek().and_then(|below| below.iter().position(is_live)).unwrap_or(cols - 1);
        row.iter_mut().take(left + 1).skip(entered).for_each(|mark| *mark |= CHOKEPOINT);
        entered = row.iter().rposition(is_live).unwrap_or(0);
    }
    for end in [0, marks.len() - 1] {
        marks[end] &= !CHOKEPOINT;
    }
}

fn mark_furthest(marks: &mut [u8], cols: usize) {
    let last_reached = |row: &[u8]| row.iter().rposition(|mark| mark & REACHED != 0);
    // Below a row that he does not reach, he reaches none.
    let rows = marks.chunks_exact(cols).map_while(last_reached);
    let Some(furthest) = rows.enumerate().map(|(row, col)| row + col).max() else { return };
    for (row, col) in marks.chunks_exact_mut(cols).zip((0..=furthest).rev()) {
        if let Some(mark) = row.get_mut(col).filter(|mark| **mark & REACHED != 0) {
            *mark |= FURTHEST;
        }
    }
}
