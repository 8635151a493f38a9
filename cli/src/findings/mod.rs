//! All that the reports say about one grid. It is found before anything is printed, so that an
//! error leaves no half of a report, and the text and the JSON cannot disagree.

pub mod given_route;

use crate::grid::Grid;
use dungeon::{Dungeon, Error, ExitRoute, Mend, Route};
use given_route::GivenRoute;

/// A fact beside the answer, which stands even where this is too large to work out.
pub type Detail<T> = Result<T, Error>;

/// The rules, and what is wanted beside the answer.
#[derive(Default)]
pub struct Request<'a> {
    pub max_health: Option<i64>,
    pub has_costs: bool,
    pub start_health: Option<i64>,
    /// Moves to score.
    pub route: Option<&'a str>,
    pub wants_mend: bool,
    pub wants_needs: bool,
    pub wants_via: bool,
}

pub struct Findings<'a> {
    /// As it was given. `None` is standard input.
    pub file: Option<&'a str>,
    pub grid: Grid<'a>,
    pub best: Result<Best, NoRoute>,
    pub from_start: Option<FromStart>,
    pub given: Option<GivenRoute<'a>>,
    /// If it is wanted. The inner `None` means that opening every wall would not do.
    pub mend: Option<Option<Mend>>,
    pub needs: Option<Vec<i64>>,
    pub via: Option<Vec<i64>>,
}

pub struct Best {
    pub route: Route,
    /// The lowest health on the way, and the cell after which he has it.
    pub lowest: Detail<(i64, usize)>,
}

/// Why no start health would do.
pub struct NoRoute {
    pub why: Why,
    pub least_cap: Detail<Option<i64>>,
    /// The marks that show how far he gets, unless the start is a wall.
    pub marks: Option<Detail<Marks>>,
}

#[derive(Clone, Copy)]
pub enum Why {
    StartIsWall,
    ExitIsWall,
    Walls,
    Cap(i64),
    StartHealth,
}

pub struct FromStart {
    pub start_health: i64,
    /// `None` if he does not make it.
    pub exit: Option<ExitRoute>,
    /// Where he does not make it, and a higher cap would do.
    pub least_cap: Detail<Option<i64>>,
    pub marks: Detail<Marks>,
}

/// The `dungeon::mark` bits of every cell.
pub struct Marks(pub Vec<u8>);

impl Marks {
    pub fn cells_with(&self, bit: u8) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(move |&index| self.0[index] & bit != 0)
    }
}

impl<'a> Findings<'a> {
    pub fn new(
        file: Option<&'a str>,
        grid: Grid<'a>,
        request: &Request<'a>,
    ) -> Result<Self, Error> {
        let mut level = Dungeon::new(grid.cells, grid.rows, grid.cols)?;
        level = grid.wall.map_or(level, |wall| level.wall(wall));
        level = request.max_health.map_or(level, |cap| level.max_health(cap));
        level = if request.has_costs { level.costs() } else { level };
        let best = match level.route()? {
            Some(route) => Ok(Best { lowest: lowest_health(&level, &grid, &route), route }),
            None => Err(NoRoute::new(&level, &grid, request.max_health)),
        };
        let least = best.as_ref().ok().map(|best| best.route.min_health);
        let from_start = |start| FromStart::new(&level, start, request.max_health.is_some());
        let given = |moves| GivenRoute::new(moves, &level, &grid, least, request);
        Ok(Self {
            file,
            grid,
            best,
            from_start: request.start_health.map(from_start).transpose()?,
            given: request.route.map(given).transpose()?,
            mend: request.wants_mend.then(|| level.mend(request.start_health)).transpose()?,
            needs: request.wants_needs.then(|| level.need_table()).transpose()?,
            via: request.wants_via.then(|| level.via_table()).transpose()?,
        })
    }

    /// Why he cannot make it by any route. Too low a start health is the cause only if a higher one
    /// would do.
    pub fn why(&self) -> Option<Why> {
        match (&self.best, &self.from_start) {
            (Err(no_route), _) => Some(no_route.why),
            (_, Some(FromStart { exit: None, .. })) => Some(Why::StartHealth),
            _ => None,
        }
    }

    pub fn makes_it(&self) -> bool {
        self.why().is_none() && self.given.as_ref().is_none_or(|given| given.failure.is_none())
    }
}

fn lowest_health(level: &Dungeon<i64>, grid: &Grid, route: &Route) -> Detail<(i64, usize)> {
    let healths = level.replay(route.min_health, &route.moves)?.healths;
    healths.into_iter().zip(grid.cells_on(&route.moves)).min().ok_or(Error::Internal)
}

impl NoRoute {
    fn new(level: &Dungeon<i64>, grid: &Grid, cap: Option<i64>) -> Self {
        if grid.is_wall(0) {
            return Self { why: Why::StartIsWall, least_cap: Ok(None), marks: None };
        }
        let least_cap = level.least_cap(None);
        let (why, marks) = match cap.filter(|_| least_cap != Ok(None)) {
            Some(cap) => (Why::Cap(cap), level.explain(cap)),
            None if grid.is_wall(grid.cells.len() - 1) => (Why::ExitIsWall, explain_walls(grid)),
            None => (Why::Walls, explain_walls(grid)),
        };
        Self { why, least_cap, marks: Some(marks.map(Marks)) }
    }
}

/// With every open cell worth 0, only walls can stop him.
fn explain_walls(grid: &Grid) -> Result<Vec<u8>, Error> {
    let mut walls = Vec::new();
    walls.try_reserve_exact(grid.cells.len()).or(Err(Error::OutOfMemory))?;
    walls.extend((0..grid.cells.len()).map(|index| u8::from(grid.is_wall(index))));
    Dungeon::new(&walls, grid.rows, grid.cols)?.wall(1).explain(1)
}

impl FromStart {
    fn new(level: &Dungeon<i64>, start_health: i64, has_cap: bool) -> Result<Self, Error> {
        let exit = level.best_exit_route(start_health)?;
        let may_be_cap = has_cap && exit.is_none();
        let least_cap = if may_be_cap { level.least_cap(Some(start_health)) } else { Ok(None) };
        let marks = level.explain(start_health).map(Marks);
        Ok(Self { start_health, exit, least_cap, marks })
    }
}
