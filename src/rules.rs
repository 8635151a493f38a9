//! Walls, the cap and costs, as the parameters of the one step that every question shares:
//! `need = max(min(below, right) - cell, floor)`, unreachable above `limit` or on a wall.

use crate::error::{Error, Result};

/// A need at full width. Fewer than 2^63 cells of at most 2^63 each stay within 2^126.
pub(crate) type Need = i128;

/// Compares above every real need, so `min` passes over it. Nothing is subtracted from it.
pub(crate) const UNREACHABLE: Need = Need::MAX;

/// The knight leaves the last cell alive with this much.
pub(crate) const LAST_NEED: Need = 1;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rules {
    pub(crate) wall: Option<i64>,
    pub(crate) cap: Option<i64>,
    pub(crate) costs: bool,
    /// Whether the step runs from the first cell on, and carries minus the best health.
    /// The cap is then the floor, and death the limit.
    pub(crate) is_forward: bool,
}

impl Rules {
    #[inline]
    pub(crate) fn new(wall: Option<i64>, cap: Option<i64>, costs: bool) -> Self {
        Self { wall, cap, costs, is_forward: false }
    }

    #[inline]
    pub(crate) fn forward(&self) -> Self {
        Self { is_forward: true, ..*self }
    }

    /// The cap, or more than any health can be.
    #[inline]
    pub(crate) fn max_health(&self) -> Need {
        self.cap.map_or(1 << 126, Need::from)
    }

    #[inline]
    pub(crate) fn floor_and_limit(&self) -> (Need, Need) {
        if self.is_forward { (-self.max_health(), -1) } else { (1, self.max_health()) }
    }

    /// Whether a cell with a reachable neighbour can itself be unreachable.
    #[inline]
    pub(crate) fn can_block(&self) -> bool {
        self.wall.is_some() || self.cap.is_some() || self.is_forward
    }
}

/// A need or a health as the caller receives it, with `i64::MAX` for unreachable.
#[inline]
pub(crate) fn to_output(value: Need) -> Result<i64> {
    #[cold]
    fn beyond_64_bits(value: Need) -> Result<i64> {
        if value == UNREACHABLE { Ok(i64::MAX) } else { Err(Error::Overflow) }
    }
    if (0..i64::MAX.into()).contains(&value) { Ok(value as i64) } else { beyond_64_bits(value) }
}

/// A health as the caller receives it, with 0 for dead, from a result under [`Rules::forward`].
#[inline]
pub(crate) fn to_health(negated: Need) -> Result<i64> {
    if negated == UNREACHABLE { Ok(0) } else { to_output(-negated) }
}
