//! The fewest walls to open so that he makes it, and the route through them.
//!
//! The definition has one table of needs for each number of walls that may still be opened. Most
//! of those tables are never used. If every route from a cell to the exit crosses at least 5 walls,
//! the cell is unreachable with 4 left, and he rarely needs many more than 5. So each cell keeps
//! only a few *layers*: its needs with 5 walls left, with 6, and so on. The search starts with few
//! layers, and doubles the number until the first cell's need is low enough.

mod plain;
mod vectors;

use super::answer::first_need;
use super::forward::checked_start;
use super::route::{self, DOWN, RIGHT};
use crate::error::{Error, Result};
use crate::grid::Grid;
use crate::memory::Output;
use crate::rules::{LAST_NEED, Need, Rules, to_output};
use crate::schedule::Engine;
use vectors::Outcome;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mended {
    pub(crate) wall_count: usize,
    pub(crate) min_health: i64,
}

/// Fills `moves`, unless opening every wall would not do. With no `start`, any start health that
/// the cap allows will do.
pub(crate) fn find(
    grid: &Grid,
    rules: &Rules,
    engine: &Engine,
    start: Option<i64>,
    moves: &mut Output<u8>,
) -> Result<Option<Mended>> {
    let start = start.map_or(Ok(rules.max_health()), |start| checked_start(start, rules))?;
    if first_need(grid, rules, LAST_NEED, engine)? <= start {
        let min_health = route::find(grid, rules, engine, moves)?;
        return Ok(Some(Mended { wall_count: 0, min_health }));
    }
    if rules.wall.is_none() {
        return Ok(None);
    }
    let level = Level::new(grid, rules, start);
    match vectors::search(&level, engine, moves)? {
        Outcome::Mended(mended) => Ok(Some(mended)),
        Outcome::Hopeless => Ok(None),
        Outcome::GaveUp => plain::search(&level, moves),
    }
}

/// The caller's grid, transposed if that makes a pass quicker or its row of needs shorter.
struct Level<'a> {
    grid: Grid<'a>,
    rules: Rules,
    /// The caller's move to the right wins ties. If this is set, that is the move down.
    is_transposed: bool,
    /// The most that the first cell may need.
    start: Need,
}

impl<'a> Level<'a> {
    fn new(grid: &Grid<'a>, rules: &Rules, start: Need) -> Self {
        /// With this many rows, the needs that a pass keeps take less memory than its choices.
        const ENOUGH_ROWS: usize = 256;
        let is_transposed = match grid.rows().min(grid.cols()) {
            ENOUGH_ROWS.. => grid.runs_across_memory(),
            _ => grid.rows() < grid.cols(),
        };
        let grid = if is_transposed { grid.transposed() } else { *grid };
        Self { grid, rules: *rules, is_transposed, start }
    }

    /// Calls `attempt` with twice as many layers each time, until it gives a result.
    fn with_more_layers<T>(
        &self,
        mut layers: usize,
        mut attempt: impl FnMut(usize) -> Result<Option<T>>,
    ) -> Result<T> {
        loop {
            match attempt(layers)? {
                Some(found) => return Ok(found),
                // No route has more walls than cells, so this many layers hold every route.
                None if layers >= self.grid.rows() + self.grid.cols() => {
                    return Err(Error::Internal);
                }
                None => layers *= 2,
            }
        }
    }

    /// Writes the route that opens `wall_count` walls and has this `need`. `takes_other` is given a
    /// cell's index and how many walls he may open after it, and says whether the move that wins
    /// ties is worse there.
    fn write_route(
        &self,
        (wall_count, need): (usize, Need),
        moves: &mut Output<u8>,
        takes_other: impl Fn(usize, usize) -> bool,
    ) -> Result<Mended> {
        let min_health = to_output(need)?;
        let (mut row, mut walls_left) = (0, wall_count);
        for (step, letter) in moves.iter_mut().enumerate() {
            let col = step - row;
            walls_left -= usize::from(self.rules.is_wall(self.grid.value(row, col)));
            let is_other = takes_other(row * self.grid.cols() + col, walls_left);
            letter.write(if is_other { DOWN } else { RIGHT });
            row += usize::from(is_other != self.is_transposed);
        }
        Ok(Mended { wall_count, min_health })
    }
}
