//! Walls, the cap and costs. They are the parameters of the one step that every question shares:
//! `need = max(min(below, right) - cell, floor)`, which is unreachable above `limit` or on a wall.

use crate::direction::Direction;
use crate::error::{Error, Result};

/// A need that cannot overflow: a route has fewer than 2^63 cells, each at most 2^63 in size.
pub(crate) type Need = i128;

/// Compares above every real need, so `min` passes over it. Nothing is subtracted from it.
pub(crate) const UNREACHABLE_NEED: Need = Need::MAX;

/// The entry of a table or a batch where no health will do.
///
/// ```
/// # use dungeon::*;
/// assert_eq!(Dungeon::new(&[9], 1, 1)?.wall(9).need_table()?, [UNREACHABLE]);
/// # Ok::<(), Error>(())
/// ```
pub const UNREACHABLE: i64 = i64::MAX;

/// The knight leaves the last cell alive with this much.
pub(crate) const LAST_NEED: Need = 1;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rules {
    pub(crate) wall: Option<i64>,
    pub(crate) cap: Option<i64>,
    pub(crate) costs: bool,
    pub(crate) direction: Direction,
}

impl Rules {
    #[inline]
    pub(crate) fn new(wall: Option<i64>, cap: Option<i64>, costs: bool) -> Self {
        Self { wall, cap, costs, direction: Direction::Backward }
    }

    #[inline]
    pub(crate) fn forward(&self) -> Self {
        Self { direction: Direction::Forward, ..*self }
    }

    #[inline]
    pub(crate) fn is_wall(&self, cell: i64) -> bool {
        self.wall.is_some() & (cell == self.wall.unwrap_or(0))
    }

    /// What `cell` adds to his health.
    #[inline]
    pub(crate) fn gain(&self, cell: i64) -> Need {
        if self.costs { -Need::from(cell) } else { cell.into() }
    }

    /// The cap, or more than any health can be.
    #[inline]
    pub(crate) fn max_health(&self) -> Need {
        self.cap.map_or(1 << 126, Need::from)
    }

    /// The least need, to which smaller ones are raised, and the greatest that is reachable.
    #[inline]
    pub(crate) fn floor_and_limit(&self) -> (Need, Need) {
        match self.direction {
            Direction::Backward => (1, self.max_health()),
            Direction::Forward => (-self.max_health(), -1),
        }
    }

    #[inline]
    pub(crate) fn has_walls_or_cap(&self) -> bool {
        self.wall.is_some() || self.cap.is_some()
    }

    /// Whether a cell with a reachable neighbour can itself be unreachable.
    #[inline]
    pub(crate) fn can_block(&self) -> bool {
        self.has_walls_or_cap() || self.direction == Direction::Forward
    }
}

/// A need or a health as the caller receives it, in which `UNREACHABLE_NEED` is [`UNREACHABLE`].
#[inline]
pub(crate) fn to_output(value: Need) -> Result<i64> {
    #[cold]
    fn beyond_64_bits(value: Need) -> Result<i64> {
        if value == UNREACHABLE_NEED { Ok(UNREACHABLE) } else { Err(Error::Overflow) }
    }
    if (0..UNREACHABLE.into()).contains(&value) { Ok(value as i64) } else { beyond_64_bits(value) }
}
