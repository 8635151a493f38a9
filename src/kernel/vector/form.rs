//! The forms of the vector step, and the window of needs that each works in.
//!
//! A step must deal with results above the limit, which are unreachable, and with results outside
//! the window, which make the kernel give up. In most tiles only one of the two can happen, so each
//! form but the last handles only one. `docs/kernel.md` has the argument.

use crate::direction::Direction;
use crate::grid::Grid;
use crate::kernel::fixed::fixed;
use crate::kernel::window::{MAX_SPAN, Window};
use crate::rules::{Need, Rules, UNREACHABLE_NEED};
use std::iter::once;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// Cells are added to health. Each has a way on, and the limit is not inside the window.
    Gains,
    /// The same, but cells are subtracted.
    Costs,
    /// As `Gains`, but with walls.
    Walled,
    WalledCosts,
    /// The window ends at the limit and holds the floor, so every result fits. There may be walls.
    Capped,
    CappedCosts,
    /// As `Capped`, for a forward question whose cap is too high or is absent. A lower cap stands in
    /// for it, and the kernel gives up if his health reaches that.
    Uncapped,
    /// Any rules in any window.
    General,
}
fixed!(Form: Gains, Costs, Walled, WalledCosts, Capped, CappedCosts, Uncapped, General);

/// What is known of a tile's needs before it is solved.
pub(super) struct Outlook {
    /// A need that comes in, by which to place the window.
    pub(super) anchor: Need,
    /// Whether a cell can be unreachable even with no walls and no limit.
    pub(super) has_dead_ends: bool,
    /// The least and the greatest that any need can be, if the cells are small enough to tell.
    bounds: Option<(Need, Need)>,
}

impl Outlook {
    /// `beyond_last_cell` is the lesser need of that cell's neighbours, and `others` the rest of
    /// the tile's edges.
    #[inline(always)]
    pub(super) fn new(
        cells: &Grid,
        beyond_last_cell: Need,
        others: impl Iterator<Item = Need>,
    ) -> Self {
        let mut given =
            once(beyond_last_cell).chain(others).filter(|&need| need != UNREACHABLE_NEED);
        let anchor = given.next().unwrap_or(0);
        let bounds = cells.cell_type().largest_if_narrow().map(|largest| {
            let drift = Need::from(largest) * (cells.rows() + cells.cols()) as Need;
            let (least, greatest) = given.fold((anchor, anchor), |(least, greatest), need| {
                (least.min(need), greatest.max(need))
            });
            (least - drift, greatest + drift)
        });
        // A window must fit the 64-bit outputs.
        let bounds = bounds.filter(|_| anchor.abs() < 1 << 62);
        Self { anchor, has_dead_ends: beyond_last_cell == UNREACHABLE_NEED, bounds }
    }
}

impl Form {
    /// The cheapest form for a tile, and its window.
    #[inline(always)]
    pub(super) fn cheapest(rules: &Rules, outlook: &Outlook) -> (Self, Window) {
        let (&Outlook { anchor, has_dead_ends, bounds }, (floor, limit)) =
            (outlook, rules.floor_and_limit());
        let signed = |gains, costs| if rules.costs { costs } else { gains };
        let is_near_limit = limit - anchor < MAX_SPAN / 2 || limit - floor <= MAX_SPAN;
        if !(is_near_limit || has_dead_ends || rules.wall.is_some()) {
            return (signed(Self::Gains, Self::Costs), Window::around(anchor).below(limit));
        }
        // A floor or a limit that no need can reach may as well be at the edge of what they can.
        let (least, greatest) = bounds
            .map_or((floor, limit), |(least, greatest)| (least.max(floor), greatest.min(limit)));
        if (0..=MAX_SPAN).contains(&(greatest - least)) {
            (signed(Self::Capped, Self::CappedCosts), Window::between(least, greatest))
        } else if is_near_limit && rules.direction == Direction::Forward && !rules.costs {
            (Self::Uncapped, Window::between(limit - MAX_SPAN, limit))
        } else if is_near_limit || rules.wall.is_none() {
            Self::general(anchor)
        } else {
            (signed(Self::Walled, Self::WalledCosts), Window::around(anchor).below(limit))
        }
    }

    #[inline(always)]
    pub(super) fn general(anchor: Need) -> (Self, Window) {
        (Self::General, Window::around(anchor))
    }

    #[cfg(test)]
    pub(super) fn name(self) -> &'static str {
        let names = "gains,costs,walled,walled costs,capped,capped costs,uncapped,general";
        names.split(',').nth(self as usize).unwrap()
    }

    /// Whether a cell with a reachable neighbour can be unreachable.
    pub(super) const fn can_block(self) -> bool {
        !matches!(self, Self::Gains | Self::Costs)
    }

    pub(super) const fn has_costs(self) -> bool {
        matches!(self, Self::Costs | Self::WalledCosts | Self::CappedCosts)
    }
}
