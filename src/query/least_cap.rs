//! The least cap on health with which he makes it.
//!
//! A higher cap never does harm, so bisection finds it. He cannot start above the cap, which makes
//! the answer with no cap a lower bound. The cap that suits that answer's route is an upper bound.

use super::answer::first_need;
use super::route;
use crate::error::{Error, Result, require};
use crate::grid::Grid;
use crate::memory::Scratch;
use crate::rules::{LAST_NEED, Need, Rules, UNREACHABLE, UNREACHABLE_NEED};
use crate::schedule::Engine;

const MAX_MOVES_ON_STACK: usize = 256;

/// The cap, or `UNREACHABLE` where none would do. With no `start`, he starts at the cap.
pub(crate) fn find(grid: &Grid, rules: &Rules, engine: &Engine, start: Option<i64>) -> Result<i64> {
    require(start.is_none_or(|start| start >= 1), Error::Health)?;
    let need_under = |cap| first_need(grid, &Rules { cap, ..*rules }, LAST_NEED, engine);
    let can_start_with = |need| need <= start.map_or(UNREACHABLE_NEED - 1, Need::from);
    let least_health = need_under(None)?;
    if !can_start_with(least_health) {
        return Ok(UNREACHABLE);
    }

    // No output can hold `UNREACHABLE` or more, so the search need not tell those apart.
    let clamped = |cap: Need| cap.min(UNREACHABLE.into()) as i64;
    let lowest = start.unwrap_or(clamped(least_health));
    require(lowest < UNREACHABLE, Error::Overflow)?;
    let for_route = cap_for_best_route(grid, &Rules { cap: None, ..*rules }, engine)?;
    let (mut too_low, mut enough) = (lowest - 1, clamped(for_route).max(lowest));
    while enough - too_low > 1 {
        let cap = too_low.midpoint(enough);
        *(if can_start_with(need_under(Some(cap))?) { &mut enough } else { &mut too_low }) = cap;
    }
    require(enough < UNREACHABLE, Error::Overflow)?;
    Ok(enough)
}

/// One more than the largest loss over any stretch of the route, of which there must be one.
fn cap_for_best_route(grid: &Grid, rules: &Rules, engine: &Engine) -> Result<Need> {
    let mut moves = Scratch::<u8, MAX_MOVES_ON_STACK>::new();
    let moves = moves.room(grid.rows() + grid.cols() - 2)?;
    require(route::find(grid, rules, engine, moves)? != UNREACHABLE, Error::Internal)?;
    // SAFETY: where there is a route, `find` writes every move.
    let moves = unsafe { moves.assume_init_ref() };
    let (mut loss, mut largest_loss) = (0, 0);
    for (row, col) in route::cells_on(moves) {
        loss = (loss - rules.gain(grid.value(row, col))).max(0);
        largest_loss = largest_loss.max(loss);
    }
    Ok(largest_loss + 1)
}
