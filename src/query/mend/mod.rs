//! The fewest walls to open so that he makes it, and the route through them.
//!
//! The definition has one table of needs for each number of walls that may still be opened. Most
//! of those tables are never used. If every route from a cell to the exit crosses at least 5 walls,
//! the cell is unreachable with 4 left, and he rarely needs many more than 5. So each cell keeps
//! only a few *layers*: its needs with 5 walls left, with 6, and so on. The search starts with one
//! layer, and doubles the number until the first cell's need is low enough.

mod layers;

use super::answer::first_need;
use super::forward::checked_start;
use super::route::{self, DOWN, RIGHT};
use crate::error::{Error, Result, require};
use crate::grid::Grid;
use crate::memory::{Output, Scratch};
use crate::rules::{LAST_NEED, Need, Rules, to_output};
use crate::schedule::Engine;
use layers::{Choices, Level};

const MAX_CHOICE_WORDS_ON_STACK: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mended {
    pub(crate) wall_count: usize,
    pub(crate) min_health: i64,
}

/// Fills `moves`, unless opening every wall would not do. With no `start`, any start health that
/// the cap allows will do.
pub(crate) fn find(
    grid: &Grid,
    rules: &Rules,
    engine: &Engine,
    start: Option<i64>,
    moves: &mut Output<u8>,
) -> Result<Option<Mended>> {
    let start = start.map_or(Ok(rules.max_health()), |start| checked_start(start, rules))?;
    if first_need(grid, rules, LAST_NEED, engine)? <= start {
        let min_health = route::find(grid, rules, engine, moves)?;
        return Ok(Some(Mended { wall_count: 0, min_health }));
    }
    if rules.wall.is_none() {
        return Ok(None);
    }

    let level = Level::new(grid, rules)?;
    let mut layers = 1;
    loop {
        let mut words = Scratch::<u64, MAX_CHOICE_WORDS_ON_STACK>::new();
        let bits = grid.area().checked_mul(layers).ok_or(Error::OutOfMemory)?;
        let mut choices = Choices { words: words.fill(bits.div_ceil(64), 0)?, layers };
        if let Some((wall_count, need)) = level.fewest_walls(start, &mut choices)? {
            return write_route(&level, &choices, wall_count, need, moves).map(Some);
        }
        if layers == 1 && !level.is_passable_with_every_wall_open(start)? {
            return Ok(None);
        }
        // No route has more walls than cells, so this many layers hold every route.
        require(layers < grid.rows() + grid.cols(), Error::Internal)?;
        layers *= 2;
    }
}

fn write_route(
    level: &Level,
    choices: &Choices,
    wall_count: usize,
    need: Need,
    moves: &mut Output<u8>,
) -> Result<Mended> {
    let Level { grid, rules, is_transposed, .. } = level;
    let min_health = to_output(need)?;
    let (mut row, mut walls_left) = (0, wall_count);
    for (step, letter) in moves.iter_mut().enumerate() {
        let col = step - row;
        walls_left -= usize::from(rules.is_wall(grid.value(row, col)));
        let is_down = choices.is_down(grid, row, col, walls_left);
        letter.write(if is_down != *is_transposed { DOWN } else { RIGHT });
        row += usize::from(is_down);
    }
    Ok(Mended { wall_count, min_health })
}
