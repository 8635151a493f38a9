//! One grid, and the questions about it.

use super::layout::Layout;
use super::question::{Question, Settings};
use super::{Cell, Error, ExitRoute, Mend, Replay, Route};
use crate::memory::reserved;
#[cfg(doc)]
use crate::{UNREACHABLE, mark};
use std::fmt;
use std::marker::PhantomData;

/// Cells and the rules for crossing them. The cells are borrowed, unless they came
/// [from rows](Self::from_rows).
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
#[derive(Clone, Copy)]
#[must_use]
pub struct Dungeon<'a, C, Cells = &'a [C]> {
    cells: Cells,
    layout: Layout,
    settings: Settings,
    borrowed: PhantomData<&'a [C]>,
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
        Dungeon::checked(cells, Layout::packed(cells, [1, rows, cols])?)
    }

    /// Views `[rows, cols]` cells, from `cells[first]` on. `steps` leads to the next row and to the
    /// next column. It counts cells, and may be negative or 0. Nothing is copied.
    ///
    /// An array of the ndarray crate is solved in place like this:
    ///
    /// ```
    /// # use dungeon::*;
    /// let array = ndarray::array![[-10, 1], [30, -5]];
    /// let view = array.slice(ndarray::s![..;-1, ..]).reversed_axes();
    ///
    /// let cells = array.as_slice_memory_order().unwrap();
    /// let first = (view.as_ptr().addr() - cells.as_ptr().addr()) / size_of::<i32>();
    /// let steps = [view.strides()[0], view.strides()[1]];
    /// let level = Dungeon::strided(cells, first, view.dim().into(), steps)?;
    /// assert_eq!(level.health_table(1)?, [31, 21, 26, 27]);
    /// assert_eq!(Dungeon::strided(cells, 0, [2, 2], steps).unwrap_err(), Error::Bounds);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn strided(
        cells: &'a [C],
        first: usize,
        [rows, cols]: [usize; 2],
        steps: [isize; 2],
    ) -> Result<Self, Error> {
        let layout = Layout { first, shape: [1, rows, cols], steps: [0, steps[0], steps[1]] };
        Dungeon::checked(cells, layout)
    }

    /// Copies rows of one length, such as a `Vec<Vec<i32>>`.
    ///
    /// ```
    /// # use dungeon::*;
    /// let rows = vec![vec![-10, 1], vec![30, -5]];
    /// assert_eq!(Dungeon::from_rows(&rows)?.min_health()?, Some(11));
    /// assert_eq!(Dungeon::from_rows(&[vec![1, 2], vec![3]]).unwrap_err(), Error::Ragged);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn from_rows(rows: &[impl AsRef<[C]>]) -> Result<Dungeon<'a, C, Vec<C>>, Error> {
        let cols = rows.first().map_or(0, |row| row.as_ref().len());
        if rows.iter().any(|row| row.as_ref().len() != cols) {
            return Err(Error::Ragged);
        }
        let mut cells = reserved(rows.len().saturating_mul(cols)).map_err(Error::of)?;
        rows.iter().for_each(|row| cells.extend_from_slice(row.as_ref()));
        let layout = Layout::packed(&cells, [1, rows.len(), cols])?;
        Dungeon::checked(cells, layout)
    }
}

impl<C: Cell, Cells: AsRef<[C]>> Dungeon<'_, C, Cells> {
    fn checked(cells: Cells, layout: Layout) -> Result<Self, Error> {
        layout.stack(cells.as_ref())?;
        Ok(Self { cells, layout, settings: Settings::new(), borrowed: PhantomData })
    }

    fn question(&self) -> Result<Question<'_>, Error> {
        let grid = self.layout.stack(self.cells.as_ref())?.grid(0);
        Ok(Question { grid, settings: self.settings })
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
        self.settings.rules.wall = Some(value.into());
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
        self.settings.rules.cap = Some(cap);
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
        self.settings.rules.costs = true;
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
        self.settings.threads = most;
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
        self.question()?.min_health()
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
        self.question()?.route()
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
        self.question()?.need_table()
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
        self.question()?.health_table(start_health)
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
        self.question()?.via_table()
    }

    /// For each cell, its [`mark`] bits for `start_health`. He makes it if the first is live.
    ///
    /// ```
    /// # use dungeon::*;
    /// let marks = Dungeon::new(&[-1, 9, -1], 1, 3)?.wall(9).explain(3)?;
    /// assert_eq!(marks, [mark::REACHED | mark::FURTHEST, mark::WALL | mark::DOOR, 0]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn explain(&self, start_health: i64) -> Result<Vec<u8>, Error> {
        self.question()?.explain(start_health)
    }

    /// For each cell, the most health that he can arrive with, plus what the cell gives, less the
    /// smaller need after it. It is [`UNREACHABLE`] on a wall, where he cannot arrive, and where
    /// there is no way on.
    ///
    /// ```
    /// # use dungeon::*;
    /// let level = Dungeon::new(&[-10, 1, 30, -5], 2, 2)?;
    /// assert_eq!(level.margin_table(11)?, [0, -4, 25, 25]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn margin_table(&self, start_health: i64) -> Result<Vec<i64>, Error> {
        self.question()?.margin_table(start_health)
    }

    /// The least cap with which he makes it, whatever [`max_health`](Self::max_health) is. With no
    /// `start_health` he starts at the cap, and a result of `None` means that walls stop him.
    ///
    /// ```
    /// # use dungeon::*;
    /// let level = Dungeon::new(&[-2, 30, -20], 1, 3)?;
    /// assert_eq!((level.least_cap(None)?, level.least_cap(Some(2))?), (Some(21), None));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn least_cap(&self, start_health: Option<i64>) -> Result<Option<i64>, Error> {
        self.question()?.least_cap(start_health)
    }

    /// The fewest walls to open so that he makes it from `start_health`, or from any start that the
    /// cap allows. An opened wall is a cell of 0. Of all sets of that many walls, this one leaves
    /// the easiest level. `None` means that he would fail even with every wall open.
    ///
    /// ```
    /// # use dungeon::*;
    /// let level = Dungeon::new(&[-1, 99, -9, 99, 99, 99, -2, 99, -1], 3, 3)?.wall(99);
    /// let wanted = Mend { walls: vec![(1, 0), (2, 1)], min_health: 5, moves: "DDRR".into() };
    /// assert_eq!(level.mend(None)?, Some(wanted));
    /// assert_eq!(level.mend(Some(2))?, None);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn mend(&self, start_health: Option<i64>) -> Result<Option<Mend>, Error> {
        self.question()?.mend(start_health)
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
        self.question()?.best_exit(start_health)
    }

    /// The most health that he can have after the last cell, and a route that leaves him that much.
    ///
    /// ```
    /// # use dungeon::*;
    /// let level = Dungeon::new(&[-2, -3, 3, -5, -10, 1, 10, 30, -5], 3, 3)?;
    /// assert_eq!(level.best_exit_route(8)?, Some(ExitRoute { exit_health: 36, moves: "DDRR".into() }));
    /// assert_eq!(level.best_exit_route(6)?, None);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn best_exit_route(&self, start_health: i64) -> Result<Option<ExitRoute>, Error> {
        self.question()?.best_exit_route(start_health)
    }

    /// The least health with which he survives `moves`, which are `R` and `D`. `None` means that a
    /// wall or the cap stops him.
    ///
    /// ```
    /// # use dungeon::*;
    /// let level = Dungeon::new(&[-10, 1, 30, -5], 2, 2)?;
    /// assert_eq!((level.route_need("RD")?, level.wall(1).route_need("RD")?), (Some(15), None));
    /// assert_eq!(level.route_need("R"), Err(Error::Moves));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn route_need(&self, moves: &str) -> Result<Option<i64>, Error> {
        self.question()?.route_need(moves)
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
        self.question()?.replay(start_health, moves)
    }
}

impl<C, Cells> fmt::Debug for Dungeon<'_, C, Cells> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [_, rows, cols] = self.layout.shape;
        self.settings
            .describe(formatter.debug_struct("Dungeon").field("rows", &rows).field("cols", &cols))
    }
}
