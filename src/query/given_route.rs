//! The questions about a route that the caller gives. They read only its cells, and take no heap.

use super::forward::checked_start;
use super::route::{DOWN, RIGHT, cells_on};
use crate::error::{Error, Result, require};
use crate::grid::Grid;
use crate::memory::{Int64, Output};
use crate::rules::{LAST_NEED, Rules, UNREACHABLE, to_output};

/// Writes the health after each cell that he survives on `moves`, and returns how many those are.
pub(crate) fn replay(
    grid: &Grid,
    rules: &Rules,
    start: i64,
    moves: &[u8],
    healths: &mut Output<Int64>,
) -> Result<usize> {
    let mut health = checked_start(start, rules)?;
    check_moves(grid, moves)?;
    for (survived, (written, (row, col))) in healths.iter_mut().zip(cells_on(moves)).enumerate() {
        let cell = grid.value(row, col);
        health = (health + rules.gain(cell)).min(rules.max_health());
        if health < 1 || rules.is_wall(cell) {
            return Ok(survived);
        }
        written.write(Int64(to_output(health)?));
    }
    Ok(healths.len())
}

/// The least start health with which he survives `moves`, or `UNREACHABLE`.
pub(crate) fn need(grid: &Grid, rules: &Rules, moves: &[u8]) -> Result<i64> {
    check_moves(grid, moves)?;
    let (mut row, mut need) = (grid.rows() - 1, LAST_NEED);
    for step in (0..=moves.len()).rev() {
        row -= usize::from(moves.get(step) == Some(&DOWN));
        let cell = grid.value(row, step - row);
        need = (need - rules.gain(cell)).max(1);
        if need > rules.max_health() || rules.is_wall(cell) {
            return Ok(UNREACHABLE);
        }
    }
    to_output(need)
}

fn check_moves(grid: &Grid, moves: &[u8]) -> Result<()> {
    let count = |wanted: u8| moves.iter().filter(|&&step| step == wanted).count();
    let (downs, rights) = (grid.rows() - 1, grid.cols() - 1);
    let is_route = moves.len() == downs + rights && count(DOWN) == downs && count(RIGHT) == rights;
    require(is_route, Error::Moves)
}
