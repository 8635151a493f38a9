//! The safe Rust interface. All that is public here is promised for good.

mod batch;
mod dungeon;
mod error;
mod layout;
mod question;

pub use batch::Batch;
pub use dungeon::Dungeon;
pub use error::Error;

use crate::query::route;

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

/// The way that leaves him the most health, from [`Dungeon::best_exit_route`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExitRoute {
    /// His health after the last cell.
    pub exit_health: i64,
    /// `R` for each move to the right, and `D` for each move down.
    pub moves: String,
}

/// The row and column of each cell that `moves` pass through, from `(0, 0)` on. A letter other than
/// `R` or `D` is [`Error::Moves`].
///
/// ```
/// # use dungeon::*;
/// assert!(cells_on("DR")?.eq([(0, 0), (1, 0), (1, 1)]));
/// assert!(cells_on("DL").is_err());
/// # Ok::<(), Error>(())
/// ```
pub fn cells_on(moves: &str) -> Result<impl Iterator<Item = (usize, usize)>, Error> {
    let are_moves = moves.bytes().all(|step| step == route::RIGHT || step == route::DOWN);
    are_moves.then(|| route::cells_on(moves.as_bytes())).ok_or(Error::Moves)
}

/// The fewest walls to open so that he makes it, from [`Dungeon::mend`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mend {
    /// The row and column of each wall to open, in the order that he passes them.
    pub walls: Vec<(usize, usize)>,
    /// The least health that he can start with once they are cells of 0.
    pub min_health: i64,
    /// His route through them: `R` for each move to the right, and `D` for each move down.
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
