//! The safe Rust interface. All that is public here is promised for good.

mod error;
mod question;

pub use error::Error;

use crate::grid::Grid;
use crate::rules::Rules;
use question::Question;
use std::marker::PhantomData;

/// A type that cells may have: `i8`, `i16`, `i32`, `i64`, `u8` or `u16`. No other can implement it.
///
/// ```
/// # use dungeon::*;
/// fn is_passable<C: Cell>(row: &[C]) -> Result<bool, Error> {
///     Ok(Dungeon::new(row, 1, row.len())?.max_health(9).min_health()?.is_some())
/// }
/// assert!(is_passable(&[-8i8])? && !is_passable(&[-9i64])?);
/// # Ok::<(), Error>(())
/// ```
#[expect(private_bounds, reason = "the private trait seals this one")]
pub trait Cell: crate::cell::Cell {}

impl Cell for i8 {}
impl Cell for i16 {}
impl Cell for i32 {}
impl Cell for i64 {}
impl Cell for u8 {}
impl Cell for u16 {}

/// The best way across a grid, from [`Dungeon::route`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// The least health that he can start with.
    pub min_health: i64,
    /// `R` for each move to the right, and `D` for each move down.
    pub moves: String,
}

/// What happens on a given route, from [`Dungeon::replay`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// His health after each cell that he survives.
    pub healths: Vec<i64>,
    /// Whether he survives them all.
    pub survived: bool,
}

/// Borrowed cells and the rules for crossing them.
///
/// The knight enters the top-left cell, moves right or down, and ends in the bottom-right cell.
/// Each cell that he enters is added to his health, and he dies at 0 or less. "He cannot make it"
/// is `Ok(None)`. Results are exact: one that is `i64::MAX` or more is [`Error::Overflow`]. Tables
/// are packed row after row.
///
/// ```
/// # use dungeon::*;
/// let damage: Vec<u8> = vec![1, 255, 2, 3];
/// let level = Dungeon::new(&damage, 2, 2)?.costs().wall(255).max_health(100);
/// assert_eq!(level.min_health()?, Some(7));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Dungeon<'a, C> {
    question: Question<'a>,
    cells: PhantomData<&'a [C]>,
}

impl<'a, C: Cell> Dungeon<'a, C> {
    /// Takes exactly `rows * cols` cells, packed row after row. Nothing is copied.
    ///
    /// ```
    /// # use dungeon::*;
    /// assert!(Dungeon::new(&[1, 2, 3, 4], 2, 2).is_ok());
    /// assert_eq!(Dungeon::new(&[1, 2, 3], 2, 2).unwrap_err(), Error::Shape);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn new(cells: &'a [C], rows: usize, cols: usize) -> Result<Self, Error> {
        if rows.checked_mul(cols) != Some(cells.len()) {
            return Err(Error::Shape);
        }
        let grid = Grid::packed(cells, rows, cols).map_err(Error::of)?;
        let question = Question { grid, rules: Rules::new(None, None, false), threads: 1 };
        Ok(Self { question, cells: PhantomData })
    }

    /// Cells with this value cannot be entered. There is one such value, so a second call replaces
    /// it.
    ///
    /// ```
    /// # use dungeon::*;
    /// let level = Dungeon::new(&[-10, 1, 30, -5], 2, 2)?;
    /// assert_eq!(level.wall(30).min_health()?, Some(15));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn wall(mut self, value: C) -> Self {
        self.question.rules.wall = Some(value.into());
        self
    }

    /// Health never exceeds `cap`. What a cell would add beyond it is lost, and he cannot start
    /// above it. With a cap below 1, every question gives [`Error::MaxHealth`].
    ///
    /// ```
    /// # use dungeon::*;
    /// let level = Dungeon::new(&[-10, 1, 30, -5], 2, 2)?;
    /// assert_eq!(level.max_health(10).min_health()?, None);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn max_health(mut self, cap: i64) -> Self {
        self.question.rules.cap = Some(cap);
        self
    }

    /// Cells are subtracted from health instead of added.
    ///
    /// ```
    /// # use dungeon::*;
    /// assert_eq!(Dungeon::new(&[3u8, 4], 1, 2)?.costs().min_health()?, Some(8));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn costs(mut self) -> Self {
        self.question.rules.costs = true;
        self
    }

    /// The most threads to use. 0 or 1 is the calling thread alone, and small grids use no more.
    ///
    /// ```
    /// # use dungeon::*;
    /// let cells = vec![-1i8; 2000 * 2000];
    /// assert_eq!(Dungeon::new(&cells, 2000, 2000)?.threads(4).min_health()?, Some(4000));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn threads(mut self, most: usize) -> Self {
        self.question.threads = most;
        self
    }

    /// The least health that he can start with.
    ///
    /// ```
    /// # use dungeon::*;
    /// let level = Dungeon::new(&[-10, 1, 30, -5], 2, 2)?;
    /// assert_eq!(level.min_health()?, Some(11));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn min_health(&self) -> Result<Option<i64>, Error> {
        self.question.min_health()
    }

    /// The least health and its route. Each move goes to the neighbour with the smaller need, and
    /// right on a tie.
    ///
    /// ```
    /// # use dungeon::*;
    /// let level = Dungeon::new(&[-10, 1, 30, -5], 2, 2)?;
    /// assert_eq!(level.route()?, Some(Route { min_health: 11, moves: "DR".into() }));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn route(&self) -> Result<Option<Route>, Error> {
        self.question.route()
    }

    /// For each cell, the least health with which he can enter it and still reach the end, or
    /// [`UNREACHABLE`].
    ///
    /// ```
    /// # use dungeon::*;
    /// let level = Dungeon::new(&[-10, 1, 30, -5], 2, 2)?;
    /// assert_eq!(level.need_table()?, [11, 5, 1, 6]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn need_table(&self) -> Result<Vec<i64>, Error> {
        self.question.need_table()
    }

    /// For each cell, the most health that he can have just after it, or 0 where he cannot be
    /// alive.
    ///
    /// ```
    /// # use dungeon::*;
    /// let level = Dungeon::new(&[-10, 1, 30, -5], 2, 2)?;
    /// assert_eq!(level.health_table(11)?, [1, 2, 31, 26]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn health_table(&self, start_health: i64) -> Result<Vec<i64>, Error> {
        self.question.health_table(start_health)
    }

    /// For each cell, the least start health with which some surviving route passes through it, or
    /// [`UNREACHABLE`].
    ///
    /// ```
    /// # use dungeon::*;
    /// let level = Dungeon::new(&[-10, 1, 30, -5], 2, 2)?;
    /// assert_eq!(level.via_table()?, [11, 15, 11, 11]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn via_table(&self) -> Result<Vec<i64>, Error> {
        self.question.via_table()
    }

    /// The most health that he can have after the last cell.
    ///
    /// ```
    /// # use dungeon::*;
    /// let level = Dungeon::new(&[-10, 1, 30, -5], 2, 2)?;
    /// assert_eq!((level.best_exit(11)?, level.best_exit(10)?), (Some(26), None));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn best_exit(&self, start_health: i64) -> Result<Option<i64>, Error> {
        self.question.best_exit(start_health)
    }

    /// Follows `moves`, which are `R` and `D`, until he dies, meets a wall or reaches the end.
    ///
    /// ```
    /// # use dungeon::*;
    /// let level = Dungeon::new(&[-10, 1, 30, -5], 2, 2)?;
    /// assert_eq!(level.replay(11, "RD")?, Replay { healths: vec![1, 2], survived: false });
    /// # Ok::<(), Error>(())
    /// ```
    pub fn replay(&self, start_health: i64, moves: &str) -> Result<Replay, Error> {
        self.question.replay(start_health, moves)
    }
}
