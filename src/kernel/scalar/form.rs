//! The forms of the scalar step. Each leaves out some rules, so that a loop pays only for those in
//! use.

use crate::kernel::fixed::fixed;
use crate::rules::Rules;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// Cells are added to health. There is no cap, and every cell has a way on.
    Gains,
    /// The same, but cells are subtracted.
    Costs,
    /// Cells are added, and a cell can be unreachable, for walls or a cap.
    Limited,
    /// Any rules. The sign of the cells is a value at run time.
    General,
}
fixed!(Form: Gains, Costs, Limited, General);

impl Form {
    /// The cheapest form that covers `rules`. `has_dead_ends` says whether a cell can be
    /// unreachable even with no walls and no cap.
    #[inline(always)]
    pub(super) fn of(rules: &Rules, has_dead_ends: bool) -> Self {
        match (rules.costs, has_dead_ends || rules.has_walls_or_cap()) {
            (false, false) => Self::Gains,
            (true, false) => Self::Costs,
            (false, true) => Self::Limited,
            (true, true) => Self::General,
        }
    }

    pub(super) const fn is_limited(self) -> bool {
        matches!(self, Self::Limited | Self::General)
    }
}
