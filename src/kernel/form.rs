//! The forms of the step. Each leaves out some rules, so that a loop pays only for those in use.
//!
//! Every form costs a compiled loop for each cell type and recorder. So each kernel compiles only
//! the forms that common cases gain from, and gives the rest to [`Form::General`].

use crate::direction::Direction;
use crate::rules::Rules;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// Cells are added to health. There is no cap, and every cell has a way on.
    Gains,
    /// The same, but cells are subtracted.
    Costs,
    /// Cells are added, and a cell can be unreachable.
    Limited,
    /// As `Limited`, with walls too.
    Walled,
    /// Any rules. The sign of the cells, and whether there are walls, are values at run time.
    General,
}

impl Form {
    /// The cheapest form that covers `rules`. `has_dead_ends` says whether a cell can be
    /// unreachable even with no walls and no cap.
    #[inline(always)]
    pub(super) fn of(rules: &Rules, has_dead_ends: bool) -> Self {
        let is_limited = has_dead_ends || rules.cap.is_some();
        match (rules.costs, rules.wall.is_some(), is_limited) {
            (false, false, false) => Self::Gains,
            (true, false, false) => Self::Costs,
            (false, false, true) => Self::Limited,
            (false, true, _) => Self::Walled,
            (true, _, _) => Self::General,
        }
    }

    pub(super) const fn is_limited(self) -> bool {
        !matches!(self, Self::Gains | Self::Costs)
    }

    pub(super) const fn has_walls(self) -> bool {
        matches!(self, Self::Walled | Self::General)
    }
}

/// A type that stands for one value of an enum, so that a loop can be compiled for that value.
/// Rust does not allow an enum as a const generic parameter.
pub(crate) trait Fixed<T> {
    const VALUE: T;
}

macro_rules! fixed {
    ($enumeration:ident: $($name:ident),*) => {$(
        pub(super) struct $name;
        impl Fixed<$enumeration> for $name {
            const VALUE: $enumeration = $enumeration::$name;
        }
    )*};
}
fixed!(Form: Gains, Costs, Limited, Walled, General);
fixed!(Direction: Backward, Forward);
