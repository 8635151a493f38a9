//! The route, without a table of needs. The kernel records the better move from each cell in one
//! bit, its *choice*, and a *walk* from the first cell follows those. Each file here has one way of
//! finding room for the choices.

mod diagonals;
mod one_sweep;
mod one_tile;
mod thin;
mod two_sweeps;

use super::forward::checked_start;
use super::proof;
use crate::direction::Direction;
use crate::error::Result;
use crate::grid::Grid;
use crate::kernel::{self, Choices, Kernel, Plan, Question, Size, Tile};
use crate::memory::Output;
use crate::rules::{LAST_NEED, Need, Rules, UNREACHABLE, UNREACHABLE_NEED, to_output};
use crate::schedule::{Engine, Purpose, Tiling};
use std::cell::Cell;

pub(crate) const RIGHT: u8 = b'R';
pub(crate) const DOWN: u8 = b'D';

/// Returns the least health and fills `moves`, which stays untouched where there is no route.
#[inline(always)]
pub(crate) fn find(
    grid: &Grid,
    rules: &Rules,
    engine: &Engine,
    moves: &mut Output<u8>,
) -> Result<i64> {
    search(grid, rules, LAST_NEED, engine, moves)
}

/// Returns the most health that he can finish with, and fills `moves` with a route that leaves him
/// that. Where he cannot make it, returns 0 and leaves `moves` untouched.
#[inline(never)]
pub(crate) fn to_best_exit(
    grid: &Grid,
    rules: &Rules,
    engine: &Engine,
    start: i64,
    moves: &mut Output<u8>,
) -> Result<i64> {
    checked_start(start, rules)?;
    // This walk goes from the exit back, and prefers the cell above. In the transpose that is the
    // move to the right, which wins ties.
    let (turned, exit) = Direction::turn_forward(grid, start);
    let health = search(&turned.transposed(), &rules.forward(), exit, engine, moves)?;
    if health == UNREACHABLE {
        return Ok(0);
    }
    // SAFETY: where there is a route, the search writes every move.
    let moves = unsafe { moves.assume_init_mut() };
    moves.reverse();
    moves.iter_mut().for_each(|step| *step ^= RIGHT ^ DOWN);
    Ok(health)
}

#[inline(always)]
fn search(
    grid: &Grid,
    rules: &Rules,
    exit: Need,
    engine: &Engine,
    moves: &mut Output<u8>,
) -> Result<i64> {
    match Plan::if_tiny(grid, Question::Route, rules) {
        Some(plan) => small(grid, rules, exit, plan, moves),
        None => beyond_tiny(*grid, *rules, exit, *engine, moves),
    }
}

#[inline(always)]
fn small(
    grid: &Grid,
    rules: &Rules,
    exit: Need,
    plan: Plan,
    moves: &mut Output<u8>,
) -> Result<i64> {
    let (grid, rules) = (plan.view(grid), *rules);
    match plan.is_transposed {
        false => Search::<false> { grid, rules, exit }.small(moves),
        true => Search::<true> { grid, rules, exit }.small(moves),
    }
}

#[inline(never)]
fn beyond_tiny(
    grid: Grid,
    rules: Rules,
    exit: Need,
    engine: Engine,
    moves: &mut Output<u8>,
) -> Result<i64> {
    let first = match engine.by_diagonals(&grid, Question::Route, &rules) {
        Some(false) => diagonals::find::<false>(&grid, &rules, exit, engine.isa, moves),
        Some(true) => diagonals::find::<true>(&grid.transposed(), &rules, exit, engine.isa, moves),
        None => None,
    };
    match (first, Plan::if_small(&grid, Question::Route, &rules)) {
        (Some(first), _) => health_of(first, &rules),
        (_, Some(plan)) => small(&grid, &rules, exit, plan, moves),
        _ => in_tiles(grid, rules, exit, engine, moves),
    }
}

#[inline(never)]
fn in_tiles(
    grid: Grid,
    rules: Rules,
    exit: Need,
    engine: Engine,
    moves: &mut Output<u8>,
) -> Result<i64> {
    if rules.direction == Direction::Backward && proof::is_start_shut_in(&grid, &rules, &engine)? {
        return Ok(UNREACHABLE);
    }
    let plan = Plan::new(&grid, Question::Route, &rules, engine.isa);
    let grid = plan.view(&grid);
    match plan.is_transposed {
        false => Search::<false> { grid, rules, exit }.in_tiles(plan, &engine, moves),
        true => Search::<true> { grid, rules, exit }.in_tiles(plan, &engine, moves),
    }
}

/// The caller's move to the right wins ties. In a transposed view, that is the kernel's move down.
#[derive(Clone, Copy)]
struct Search<'a, const IS_TRANSPOSED: bool> {
    grid: Grid<'a>,
    rules: Rules,
    /// The need beyond the last cell.
    exit: Need,
}

impl<const IS_TRANSPOSED: bool> Search<'_, IS_TRANSPOSED> {
    #[inline(always)]
    fn small(self, moves: &mut Output<u8>) -> Result<i64> {
        self.in_one_tile(
            Kernel::Scalar64,
            moves,
            #[inline(always)]
            |choices| kernel::solve_small(&self.grid, &self.rules, self.exit, choices),
        )
    }

    fn in_tiles(self, plan: Plan, engine: &Engine, moves: &mut Output<u8>) -> Result<i64> {
        let tiling = Tiling::new(&self.grid, plan.size, Purpose::Choices, engine);
        if tiling.is_one_tile() {
            let tile = &mut Tile::whole(self.grid, self.exit);
            self.in_one_tile(plan.kernel, moves, |choices| {
                kernel::solve(plan.kernel, tile, &self.rules, choices)
            })
        } else if plan.size == Size::Thin {
            self.thin(tiling, engine, moves)
        } else if one_sweep::bytes(plan.kernel, &tiling) <= engine.limits.route_bytes {
            self.in_one_sweep(plan.kernel, tiling, moves)
        } else {
            let tiling =
                Tiling::new(&self.grid, plan.size, Purpose::SaveEdges(plan.kernel), engine);
            self.in_two_sweeps(plan.kernel, tiling, moves)
        }
    }
}

/// What the first cell's need means to the caller, or `UNREACHABLE` in either direction.
#[inline(always)]
fn health_of(first: Need, rules: &Rules) -> Result<i64> {
    to_output(if first == UNREACHABLE_NEED { first } else { rules.direction.to_caller(first) })
}

/// The row and column of each cell on a route.
pub(crate) fn cells_on(moves: &[u8]) -> impl Iterator<Item = (usize, usize)> {
    (0..=moves.len()).scan(0, |row, step| {
        let cell = (*row, step - *row);
        *row += usize::from(moves.get(step) == Some(&DOWN));
        Some(cell)
    })
}

/// The caller's move for a choice.
fn letter(choice: u8) -> u8 {
    RIGHT - choice * (RIGHT - DOWN)
}

fn shared(bytes: &mut [u8]) -> &[Cell<u8>] {
    Cell::from_mut(bytes).as_slice_of_cells()
}

/// Writes the moves through a tile of `rows` rows, whose choices `kernel` recorded, from the cell
/// `from` until he leaves it. `moves` begins with the move from the tile's first cell. Returns the
/// row and column that he reaches.
#[inline(always)]
fn write_moves<const IS_TRANSPOSED: bool>(
    choices: &Choices<IS_TRANSPOSED>,
    kernel: Kernel,
    rows: usize,
    from: (usize, usize),
    moves: &mut Output<u8>,
) -> (usize, usize) {
    choices.follow(kernel, rows, from, moves.len(), |number, choice| {
        _ = moves[number].write(letter(choice))
    })
}
