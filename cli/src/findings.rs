//! All that the options ask of the library about one grid. It is found before anything is printed,
//! so that an error leaves no half of a report.

use crate::grid::Grid;
use crate::options::Options;
use dungeon::{Dungeon, Error, Route};

pub struct Findings<'a> {
    pub grid: Grid<'a>,
    pub level: Dungeon<'a, i64>,
    pub cap: Option<i64>,
    pub route: Option<Route>,
    pub from_start: Option<FromStart>,
    pub needs: Option<Vec<i64>>,
    pub via: Option<Vec<i64>>,
}

pub struct FromStart {
    pub start_health: i64,
    pub exit_health: Option<i64>,
    /// Empty for JSON, which does not show them.
    pub marks: Vec<u8>,
}

impl<'a> Findings<'a> {
    pub fn new(grid: Grid<'a>, options: &Options) -> Result<Self, Error> {
        let mut level = Dungeon::new(grid.cells, grid.rows, grid.cols)?;
        level = grid.wall.map_or(level, |wall| level.wall(wall));
        level = options.max_health.map_or(level, |cap| level.max_health(cap));
        level = if options.costs { level.costs() } else { level };
        let from_start = |start_health| {
            let marks = if options.json { Vec::new() } else { level.explain(start_health)? };
            Ok(FromStart { start_health, exit_health: level.best_exit(start_health)?, marks })
        };
        Ok(Self {
            grid,
            level,
            cap: options.max_health,
            route: level.route()?,
            from_start: options.start_health.map(from_start).transpose()?,
            needs: options.needs.then(|| level.need_table()).transpose()?,
            via: options.via.then(|| level.via_table()).transpose()?,
        })
    }

    pub fn makes_it(&self) -> bool {
        self.route.is_some()
            && self.from_start.as_ref().is_none_or(|from| from.exit_health.is_some())
    }
}
