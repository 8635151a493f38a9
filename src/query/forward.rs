//! The best exit from a given start health.

use super::answer::first_need;
use crate::direction::Direction;
use crate::error::{Error, Result, require};
use crate::grid::Grid;
use crate::rules::{Need, Rules, to_output};
use crate::schedule::Engine;

/// The most health that can be left after the last cell, or 0 where he cannot make it.
#[inline(always)]
pub(crate) fn best_exit(grid: &Grid, rules: &Rules, engine: &Engine, start: i64) -> Result<i64> {
    checked_start(start, rules)?;
    let ((grid, exit), rules) = (Direction::turn_forward(grid, start), rules.forward());
    to_output(rules.direction.to_caller(first_need(&grid, &rules, exit, engine)?))
}

#[inline]
pub(super) fn checked_start(health: i64, rules: &Rules) -> Result<Need> {
    require((1..=rules.max_health()).contains(&health.into()), Error::Health)?;
    Ok(health.into())
}
