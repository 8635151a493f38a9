//! The route, without a table of needs: the kernel notes the better move from each cell in a bit.
//!
//! On a large grid, the sweep only saves the edges between tiles. The walk then solves again each
//! tile that it enters, this time with those bits.

use super::answer::first_need;
use crate::error::{Error, Result};
use crate::grid::Grid;
use crate::kernel::{
    self, Choices, Kernel, MAX_ON_STACK, Nothing, Plan, Question, Size, Solution, Tile,
    choice_bytes,
};
use crate::memory::{Output, Scratch, initialise};
use crate::rules::{LAST_NEED, Need, Rules, UNREACHABLE, to_output};
use crate::schedule::sync::Lock;
use crate::schedule::{Cuts, Engine, Place, Sweep};
use std::cell::Cell;
use std::ops::Range;

pub(crate) const RIGHT: u8 = b'R';
pub(crate) const DOWN: u8 = b'D';

const MAX_CHOICE_BYTES_ON_STACK: usize = 2048;

/// Returns the least health and fills `moves`, which stays untouched where there is no route.
#[inline(always)]
pub(crate) fn find(
    grid: &Grid,
    rules: &Rules,
    engine: &Engine,
    moves: &mut Output<u8>,
) -> Result<i64> {
    let plan = Plan::new(grid, Question::Route, rules, engine.isa);
    let (grid, rules) = (plan.view(grid), *rules);
    match plan.is_transposed {
        false => Search::<false> { grid, rules }.run(plan, engine, moves),
        true => Search::<true> { grid, rules }.run(plan, engine, moves),
    }
}

/// In a transposed view, the caller's right, which wins ties, is down.
#[derive(Clone, Copy)]
struct Search<'a, const IS_TRANSPOSED: bool> {
    grid: Grid<'a>,
    rules: Rules,
}

/// The move for a bit of [`Choices`].
fn letter(loses_ties: u8) -> u8 {
    RIGHT - loses_ties * (RIGHT - DOWN)
}

fn shared(bytes: &mut [u8]) -> &[Cell<u8>] {
    Cell::from_mut(bytes).as_slice_of_cells()
}

impl<const IS_TRANSPOSED: bool> Search<'_, IS_TRANSPOSED> {
    /// The move along a row of the view.
    const ALONG: u8 = if IS_TRANSPOSED { DOWN } else { RIGHT };

    #[inline(always)]
    fn run(self, plan: Plan, engine: &Engine, moves: &mut Output<u8>) -> Result<i64> {
        match plan.size {
            Size::Small => self.whole(
                Kernel::Scalar64,
                moves,
                #[inline(always)]
                |choices| kernel::solve_small(&self.grid, &self.rules, LAST_NEED, choices),
            ),
            Size::Thin => self.thin(engine.for_size(Size::Thin), moves),
            Size::Large => self.in_tiles(plan.kernel, *engine, moves),
        }
    }

    /// For a grid that is one tile, which `solve` begins with `kernel`.
    #[inline(always)]
    fn whole(
        &self,
        kernel: Kernel,
        moves: &mut Output<u8>,
        solve: impl FnOnce(&Choices<IS_TRANSPOSED>) -> Result<Solution>,
    ) -> Result<i64> {
        let (rows, cols) = (self.grid.rows(), self.grid.cols());
        let mut bytes = Scratch::<u8, MAX_CHOICE_BYTES_ON_STACK>::new();
        let bytes = shared(bytes.fill(choice_bytes(kernel, rows, cols), 0)?);
        let choices = Choices::<IS_TRANSPOSED> { bytes, cols };
        let solution = solve(&choices)?;
        let health = to_output(solution.first)?;
        if health != i64::MAX {
            self.write_moves(&choices, solution.kernel, rows, moves);
        }
        Ok(health)
    }

    /// A thin grid has a byte of choices for each column, and `moves` has room for them. They lie
    /// so far ahead that, until he is in the last row, a move overwrites only those he has passed.
    #[inline(never)]
    fn thin(self, engine: Engine, moves: &mut Output<u8>) -> Result<i64> {
        let (rows, cols) = (self.grid.rows(), self.grid.cols());
        if cols <= MAX_ON_STACK.1 {
            return self.in_tiles(Kernel::Scalar64, engine, moves);
        }
        // `moves` must stay untouched unless there is a route. One row has no choices, nor room.
        if self.rules.can_block() || rows == 1 {
            let health = to_output(first_need(&self.grid, &self.rules, LAST_NEED, &engine)?)?;
            if health == i64::MAX {
                return Ok(health);
            }
            if rows == 1 {
                initialise(moves, || Self::ALONG);
                return Ok(health);
            }
        }
        let room = Lock::new(initialise(moves, || 0));
        let sweep = Sweep::new(self.grid, LAST_NEED, &engine);
        let first = sweep.run(&|place, tile| {
            room.with(|moves| {
                let bytes = shared(&mut moves[rows - 2..][place.cols.clone()]);
                let choices = Choices::<IS_TRANSPOSED> { bytes, cols: bytes.len() };
                Ok(kernel::solve(Kernel::Scalar64, tile, &self.rules, &choices)?.first)
            })
        })?;
        let moves = shared(room.with(std::mem::take));
        let choices = Choices::<IS_TRANSPOSED> { bytes: &moves[rows - 2..], cols };
        let take = |number: usize, bit| moves[number].set(letter(bit));
        let (row, col) = choices.follow(Kernel::Scalar64, rows - 1, moves.len(), take);
        moves[row + col..].iter().for_each(|step| step.set(Self::ALONG));
        to_output(first)
    }

    #[inline(never)]
    fn in_tiles(self, kernel: Kernel, engine: Engine, moves: &mut Output<u8>) -> Result<i64> {
        let engine = Engine { tile: tile_shape(&self.grid, kernel, &engine), ..engine };
        let sweep = Sweep::new(self.grid, LAST_NEED, &engine);
        if sweep.is_one_tile() {
            let tile = Tile::whole(self.grid, LAST_NEED);
            return self
                .whole(kernel, moves, |choices| kernel::solve(kernel, tile, &self.rules, choices));
        }
        let [mut belows, mut rights, mut below, mut right] = [(); 4].map(|()| Scratch::new());
        let belows = SavedEdges::new(sweep.rows, self.grid.cols(), &mut belows)?;
        let rights = SavedEdges::new(sweep.cols, self.grid.rows(), &mut rights)?;
        sweep.run(&|place, tile| {
            belows
                .with(place.rows.end, &place.cols, |saved| saved.copy_from_slice(tile.below.needs));
            rights
                .with(place.cols.end, &place.rows, |saved| saved.copy_from_slice(tile.right.needs));
            // No tile depends on the first, and the walk is about to solve it.
            if place.holds_start() {
                return Ok(UNREACHABLE);
            }
            Ok(kernel::solve(kernel, tile, &self.rules, &Nothing)?.first)
        })?;

        let below = below.fill(sweep.cols.piece, UNREACHABLE)?;
        let right = right.fill(sweep.rows.piece, UNREACHABLE)?;
        let mut bytes = Scratch::<u8, 0>::new();
        let bytes = shared(bytes.fill(choice_bytes(kernel, right.len(), below.len()), 0)?);
        let (mut top, mut left, mut health) = (0, 0, 0);
        while top + left < moves.len() {
            // What lies above or left of the knight no longer matters.
            let rows = top..sweep.rows.range(top / sweep.rows.piece).end;
            let cols = left..sweep.cols.range(left / sweep.cols.piece).end;
            let (below, right) = (&mut below[..cols.len()], &mut right[..rows.len()]);
            belows.with(rows.end, &cols, |saved| below.copy_from_slice(saved));
            rights.with(cols.end, &rows, |saved| right.copy_from_slice(saved));
            let (choices, place) =
                (Choices::<IS_TRANSPOSED> { bytes, cols: cols.len() }, Place { rows, cols });
            let mut tile = sweep.tile(&place, below, right);
            (tile.below.is_wanted, tile.right.is_wanted) = (false, false);
            let solution = kernel::solve(kernel, tile, &self.rules, &choices)?;
            if place.holds_start() {
                health = to_output(solution.first)?;
                if health == i64::MAX {
                    break;
                }
            }
            let (row, col) = self.write_moves(
                &choices,
                solution.kernel,
                place.rows.len(),
                &mut moves[top + left..],
            );
            (top, left) = (top + row, left + col);
        }
        Ok(health)
    }

    /// Writes the moves through one tile, and returns the rows and columns crossed.
    #[inline(always)]
    fn write_moves(
        &self,
        choices: &Choices<IS_TRANSPOSED>,
        kernel: Kernel,
        rows: usize,
        moves: &mut Output<u8>,
    ) -> (usize, usize) {
        choices
            .follow(kernel, rows, moves.len(), |number, bit| _ = moves[number].write(letter(bit)))
    }
}

/// Small tiles leave the walk little to solve again, but have more edges to save. They grow
/// until the edges fit a budget, or one tile's choices would outweigh them.
fn tile_shape(grid: &Grid, kernel: Kernel, engine: &Engine) -> (usize, usize) {
    const EDGE_BUDGET_BYTES: usize = 32 << 20;
    let (mut rows, mut cols) = (engine.tile.0.min(1024), engine.tile.1.min(2048));
    loop {
        let needs = grid.rows() / rows * grid.cols() + grid.cols() / cols * grid.rows();
        let choice_bytes = choice_bytes(kernel, rows.min(grid.rows()), cols.min(grid.cols()));
        if needs <= EDGE_BUDGET_BYTES.max(choice_bytes) / size_of::<Need>() {
            return (rows, cols);
        }
        (rows, cols) = (2 * rows, 2 * cols);
    }
}

/// The needs along each inner cut of one side: whole rows, or whole columns.
struct SavedEdges<'a> {
    cuts: Cuts,
    edge_len: usize,
    needs: Lock<&'a mut [Need]>,
}

impl<'a> SavedEdges<'a> {
    fn new(cuts: Cuts, edge_len: usize, room: &'a mut Scratch<Need, 0>) -> Result<Self> {
        let total = (cuts.count() - 1).checked_mul(edge_len).ok_or(Error::OutOfMemory)?;
        Ok(Self { cuts, edge_len, needs: Lock::new(room.fill(total, UNREACHABLE)?) })
    }

    /// Hands `part` of the edge at `cut` to `visit`, unless that is the grid's own border.
    fn with(&self, cut: usize, part: &Range<usize>, visit: impl FnOnce(&mut [Need])) {
        if cut < self.cuts.len {
            let start = (cut / self.cuts.piece - 1) * self.edge_len;
            self.needs.with(|needs| visit(&mut needs[start..][part.clone()]));
        }
    }
}
