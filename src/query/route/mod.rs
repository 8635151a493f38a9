//! The route, without a table of needs. The kernel records the better move from each cell in one
//! bit, its *choice*, and a *walk* from the first cell follows those. Each file here has one way of
//! finding room for the choices.

mod one_sweep;
mod one_tile;
mod thin;
mod two_sweeps;

use super::proof;
use crate::error::Result;
use crate::grid::Grid;
use crate::kernel::{self, Choices, Kernel, Plan, Question, Size, Tile};
use crate::memory::Output;
use crate::rules::{LAST_NEED, Rules, UNREACHABLE};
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
    let Some(plan) = Plan::if_small(grid, Question::Route, rules) else {
        return in_tiles(*grid, *rules, *engine, moves);
    };
    let (grid, rules) = (plan.view(grid), *rules);
    match plan.is_transposed {
        false => Search::<false> { grid, rules }.small(moves),
        true => Search::<true> { grid, rules }.small(moves),
    }
}

#[inline(never)]
fn in_tiles(grid: Grid, rules: Rules, engine: Engine, moves: &mut Output<u8>) -> Result<i64> {
    if proof::is_start_shut_in(&grid, &rules, &engine)? {
        return Ok(UNREACHABLE);
    }
    let plan = Plan::new(&grid, Question::Route, &rules, engine.isa);
    let grid = plan.view(&grid);
    match plan.is_transposed {
        false => Search::<false> { grid, rules }.in_tiles(plan, &engine, moves),
        true => Search::<true> { grid, rules }.in_tiles(plan, &engine, moves),
    }
}

/// The caller's move to the right wins ties. In a transposed view, that is the kernel's move down.
#[derive(Clone, Copy)]
struct Search<'a, const IS_TRANSPOSED: bool> {
    grid: Grid<'a>,
    rules: Rules,
}

impl<const IS_TRANSPOSED: bool> Search<'_, IS_TRANSPOSED> {
    #[inline(always)]
    fn small(self, moves: &mut Output<u8>) -> Result<i64> {
        self.in_one_tile(
            Kernel::Scalar64,
            moves,
            #[inline(always)]
            |choices| kernel::solve_small(&self.grid, &self.rules, LAST_NEED, choices),
        )
    }

    fn in_tiles(self, plan: Plan, engine: &Engine, moves: &mut Output<u8>) -> Result<i64> {
        let tiling = Tiling::new(&self.grid, plan.size, Purpose::Choices, engine);
        if tiling.is_one_tile() {
            let tile = &mut Tile::whole(self.grid, LAST_NEED);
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
