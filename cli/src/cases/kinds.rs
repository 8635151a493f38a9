//! What each kind of grid was made to catch.

/// Each cause completes "this grid was made to catch ...".
pub struct Kind {
    /// Part of a file's name.
    pub name: &'static str,
    pub if_wrong: &'static str,
    pub if_crash: Option<&'static str>,
    pub if_too_slow: Option<&'static str>,
}

impl Kind {
    pub const fn new(name: &'static str, if_wrong: &'static str) -> Self {
        Self { name, if_wrong, if_crash: None, if_too_slow: None }
    }

    const fn near_an_edge(name: &'static str, if_wrong: &'static str) -> Self {
        Self { if_crash: Some("an index that is out of range"), ..Self::new(name, if_wrong) }
    }

    const fn large(name: &'static str, if_wrong: &'static str) -> Self {
        Self {
            if_crash: Some("an array of a fixed size that is too small"),
            if_too_slow: Some(
                "a method that does the same work many times, such as recursion that does not \
                 remember its results",
            ),
            ..Self::new(name, if_wrong)
        }
    }
}

pub const ONE_CELL: Kind = Kind::near_an_edge(
    "one-cell",
    "an answer that is off by one or below 1: the knight must always have at least 1 health",
);
pub const ONE_LINE: Kind = Kind::near_an_edge(
    "one-row-or-column",
    "a mistake along the edge of the grid, or letting a later potion pay for an earlier pit",
);
pub const NOT_SQUARE: Kind =
    Kind::near_an_edge("not-square", "mixing up the number of rows and the number of columns");
pub const JUST_ENOUGH: Kind = Kind::new(
    "just-enough",
    "letting the knight enter a cell with 0 health, where its potion is exactly what he needs",
);
pub const EXAMPLE: Kind = Kind::new("example", "a misreading of the problem");
pub const TIES: Kind =
    Kind::new("ties", "a mistake where a cell is 0, or where two routes are equally good");
pub const SMALL: Kind = Kind::new("small", "a method that does not weigh up every route");
pub const MIDDLE_WAY: Kind = Kind::new(
    "middle-way",
    "a forward pass that keeps only a few candidates for each cell: any of them may turn out best",
);
const BOUND: &str = "an infinity, a bound for bisection or an integer type that is too small";
pub const SMALL_AND_DEEP: Kind = Kind::new("deep-pits", BOUND);
pub const SMALL_AND_RICH: Kind = Kind::new("large-potions", "a sum that overflows or is cut off");
pub const MEDIUM: Kind = Kind::large(
    "medium",
    "two cells that share a key in a memo, or a search that gives up on some routes",
);
pub const MANY_WAYS: Kind = Kind::large("many-ways", MIDDLE_WAY.if_wrong);
pub const DETOUR: Kind = Kind::large(
    "detour",
    "a search that keeps near the diagonal, or to the routes that start well",
);
pub const LARGE: Kind = Kind::large("large", "a mistake that shows only on the largest grids");
pub const LARGE_AND_DEEP: Kind = Kind::large("large-deep-pits", BOUND);
pub const LARGE_AND_RICH: Kind = Kind::large("large-rich", SMALL_AND_RICH.if_wrong);
