//! The grids that a solution is tried on. Random ones alone are a weak test, so most are made to
//! catch one known mistake. They depend only on the limits.

mod kinds;
mod level;
mod mistakes;
mod recipes;

pub use kinds::Kind;
pub use level::Level;

use kinds::*;
use mistakes::MISTAKES;
use recipes::Maker;

pub struct Limits {
    pub max_side: usize,
    pub min_cell: i64,
    pub max_cell: i64,
}

impl Limits {
    /// The allowed cell that is nearest to `value`.
    pub fn nearest(&self, value: i64) -> i64 {
        value.clamp(self.min_cell, self.max_cell)
    }

    /// `level`, cut down to the limits.
    fn applied_to(&self, level: &Level) -> Level {
        let (rows, cols) = (level.rows.min(self.max_side), level.cols.min(self.max_side));
        Level::from_fn(rows, cols, |row, col| self.nearest(level.at(row, col)))
    }
}

pub struct Case {
    pub level: Level,
    pub kind: &'static Kind,
    /// Whether students may see it.
    pub is_sample: bool,
}

/// Small grids come first, and each mistake's own grids come before any other that would catch it.
/// So the first grid that a solution fails on tells what is likely to be wrong.
pub fn all(limits: &Limits) -> Vec<Case> {
    let mut cases: Vec<Case> = Vec::new();
    let mut add = |kind: &'static Kind, levels: &[Level]| {
        for level in levels.iter().map(|level| limits.applied_to(level)) {
            if !cases.iter().any(|case| case.level == level) {
                let is_sample = cases.is_empty() || kind.name == EXAMPLE.name;
                cases.push(Case { level, kind, is_sample });
            }
        }
    };
    let both_ways = |level: Level| [level.transposed(), level];
    let flat = |rows, cols, cell| Level::from_fn(rows, cols, |_, _| cell);
    let Limits { max_side: side, min_cell: least, max_cell: greatest } = *limits;
    let mut make = Maker::new(limits);

    add(&ONE_CELL, &[-5, 0, 1].map(|cell| flat(1, 1, cell)));
    add(&ONE_LINE, &both_ways(Level::from_rows(&[[-3, 5]])));
    add(&ONE_LINE, &both_ways(Level::from_rows(&[[2, -5, 9, -8, -1]])));
    add(&NOT_SQUARE, &both_ways(Level::from_rows(&[[-1, -2, -3], [-9, -8, -4]])));
    add(&JUST_ENOUGH, &both_ways(Level::from_rows(&[[-1, 1, 0]])));
    add(&JUST_ENOUGH, &[Level::from_rows(&[[-1, 0, -5], [0, 1, 0], [-5, 0, 0]])]);
    for (index, mistake) in MISTAKES.iter().enumerate() {
        if let Some(level) = make.trap_for(mistake, &MISTAKES[index + 1..]) {
            add(&mistake.kind, &both_ways(level));
        }
    }
    add(&EXAMPLE, &[Level::from_rows(&[[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])]);
    add(&MIDDLE_WAY, &both_ways(make.middle_way(3)));
    add(&TIES, &[flat(2, 2, 0), make.hardest(5, 6, 2), make.hardest(6, 5, 3)]);
    add(&SMALL_AND_DEEP, &[flat(2, 15, least)]);
    add(&SMALL_AND_RICH, &[make.potions_then_pits(15, 2)]);
    for (rows, cols, size) in [(5, 6, 20), (6, 5, 100), (3, 10, i64::MAX), (7, 4, i64::MAX)] {
        add(&SMALL, &[make.hardest(rows, cols, size)]);
    }

    add(&MEDIUM, &[make.draining(23, 26), flat(27, 22, -1), make.hardest(14, 13, 50)]);
    add(&LARGE_AND_DEEP, &[flat(side, 1, least), flat(side, side, least)]);
    add(&MANY_WAYS, &both_ways(make.middle_way(side / 2)));
    add(&DETOUR, &both_ways(make.detour(side / 3 + 1, side)));
    add(&LARGE_AND_RICH, &[flat(side, side, greatest), make.potions_then_pits(side / 4 + 1, side)]);
    add(&LARGE, &[make.draining(1, side), make.draining(side, side)]);
    cases
}
