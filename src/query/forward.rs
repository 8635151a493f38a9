//! The questions that start from a given health.

use super::answer::first_need;
use super::route::{DOWN, RIGHT};
use crate::direction::Direction;
use crate::error::{Error, Result, require};
use crate::grid::Grid;
use crate::memory::{Int64, Output};
use crate::rules::{Need, Rules, to_output};
use crate::schedule::Engine;

/// The most health that can be left after the last cell, or 0 where he cannot make it.
#[inline(always)]
pub(crate) fn best_exit(grid: &Grid, rules: &Rules, engine: &Engine, start: i64) -> Result<i64> {
    checked_start(start, rules)?;
    let ((grid, exit), rules) = (Direction::turn_forward(grid, start), rules.forward());
    to_output(rules.direction.to_caller(first_need(&grid, &rules, exit, engine)?))
}

/// Writes the health after each cell that he survives on `moves`, and returns how many those are.
pub(crate) fn replay(
    grid: &Grid,
    rules: &Rules,
    start: i64,
    moves: &[u8],
    healths: &mut Output<Int64>,
) -> Result<usize> {
    let mut health = checked_start(start, rules)?;
    let count = |wanted: u8| moves.iter().filter(|&&step| step == wanted).count();
    let (downs, rights) = (grid.rows() - 1, grid.cols() - 1);
    let is_route = moves.len() == downs + rights && count(DOWN) == downs && count(RIGHT) == rights;
    require(is_route, Error::Moves)?;

    let mut row = 0;
    for (survived, written) in healths.iter_mut().enumerate() {
        let cell = grid.value(row, survived - row);
        health = (health + rules.gain(cell)).min(rules.max_health());
        if health < 1 || rules.is_wall(cell) {
            return Ok(survived);
        }
        written.write(Int64(to_output(health)?));
        row += usize::from(moves.get(survived) == Some(&DOWN));
    }
    Ok(healths.len())
}

#[inline]
pub(super) fn checked_start(health: i64, rules: &Rules) -> Result<Need> {
    require((1..=rules.max_health()).contains(&health.into()), Error::Health)?;
    Ok(health.into())
}
