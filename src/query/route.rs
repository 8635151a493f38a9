//! The route, without a table of needs: the kernel notes the better move from each cell in a bit.
//!
//! On a large grid, the sweep only saves the edges between tiles. The walk then solves again each
//! tile that it enters, this time with those bits.

use super::answer::first_need;
use crate::error::{Error, Result};
use crate::grid::Grid;
use crate::kernel::{self, Choices, Kernel, MAX_ON_STACK, Nothing, Plan, Shape, Tile};
use crate::memory::{Output, Scratch, fill_start, initialise};
use crate::rules::{LAST_NEED, Need, Rules, UNREACHABLE, to_output};
use crate::schedule::sync::Lock;
use crate::schedule::{Cuts, Engine, Place, Sweep};
use std::cell::Cell;
use std::mem::MaybeUninit;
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
    let plan = Plan::new(Shape::Grid(grid), rules, engine.isa);
    let search = Search { grid: plan.view(grid), rules: *rules, is_transposed: plan.is_transposed };
    match plan.is_small {
        true if search.grid.cols() <= MAX_ON_STACK => search.small(moves),
        true => search.long_and_thin(*engine, moves),
        false => search.in_tiles(plan.kernel, *engine, moves),
    }
}

#[derive(Clone, Copy)]
struct Search<'a> {
    grid: Grid<'a>,
    rules: Rules,
    /// If so, the caller's right, which wins ties, is down here.
    is_transposed: bool,
}

fn shared(bytes: &mut [u8]) -> &[Cell<u8>] {
    Cell::from_mut(bytes).as_slice_of_cells()
}

impl Search<'_> {
    #[inline(always)]
    fn small(self, moves: &mut Output<u8>) -> Result<i64> {
        let (rows, cols) = (self.grid.rows(), self.grid.cols());
        let mut bytes = [MaybeUninit::uninit(); 2 * MAX_ON_STACK];
        let bytes =
            shared(fill_start(&mut bytes, Choices::bytes_for(Kernel::Scalar64, rows, cols), 0));
        let choices = Choices::new(bytes, cols, self.is_transposed);
        let health = to_output(kernel::solve_small(&self.grid, &self.rules, LAST_NEED, choices)?)?;
        if health != i64::MAX {
            self.write_moves(choices, Kernel::Scalar64, rows, moves);
        }
        Ok(health)
    }

    fn whole(self, kernel: Kernel, moves: &mut Output<u8>) -> Result<i64> {
        let (rows, cols) = (self.grid.rows(), self.grid.cols());
        let mut bytes = Scratch::<u8, MAX_CHOICE_BYTES_ON_STACK>::new();
        let bytes = shared(bytes.fill(Choices::bytes_for(kernel, rows, cols), 0)?);
        let choices = Choices::new(bytes, cols, self.is_transposed);
        let solution =
            kernel::solve(kernel, Tile::whole(self.grid, LAST_NEED), &self.rules, choices)?;
        let health = to_output(solution.first)?;
        if health != i64::MAX {
            self.write_moves(choices, solution.kernel, rows, moves);
        }
        Ok(health)
    }

    /// A thin grid has a byte of choices for each column, and `moves` has room for them. They lie
    /// so far ahead that, until he is in the last row, a move overwrites only those he has passed.
    #[inline(never)]
    fn long_and_thin(self, engine: Engine, moves: &mut Output<u8>) -> Result<i64> {
        let (rows, cols) = (self.grid.rows(), self.grid.cols());
        // `moves` must stay untouched unless there is a route. One row has no choices, nor room.
        if self.rules.can_block() || rows == 1 {
            let health = to_output(first_need(&self.grid, &self.rules, LAST_NEED, &engine)?)?;
            if health == i64::MAX {
                return Ok(health);
            }
            if rows == 1 {
                initialise(moves, || self.letter(false));
                return Ok(health);
            }
        }
        let moves = shared(initialise(moves, || 0));
        let choices = Choices::new(&moves[rows - 2..], cols, self.is_transposed);
        let tile = Tile::whole(self.grid, LAST_NEED);
        let solution = kernel::solve(Kernel::Scalar64, tile, &self.rules, choices)?;
        let take = |number: usize, down| moves[number].set(self.letter(down));
        let (row, col) = choices.follow(solution.kernel, rows - 1, moves.len(), take);
        moves[row + col..].iter().for_each(|step| step.set(self.letter(false)));
        to_output(solution.first)
    }

    #[inline(never)]
    fn in_tiles(self, kernel: Kernel, engine: Engine, moves: &mut Output<u8>) -> Result<i64> {
        let engine = Engine { tile: tile_shape(&self.grid, kernel, &engine), ..engine };
        let sweep = Sweep::new(self.grid, LAST_NEED, &engine);
        if sweep.is_one_tile() {
            return self.whole(kernel, moves);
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
            if !place.holds_start() {
                kernel::solve(kernel, tile, &self.rules, Nothing)?;
            }
            Ok(())
        })?;

        let below = below.fill(sweep.cols.piece, UNREACHABLE)?;
        let right = right.fill(sweep.rows.piece, UNREACHABLE)?;
        let mut bytes = Scratch::<u8, 0>::new();
        let bytes = shared(bytes.fill(Choices::bytes_for(kernel, right.len(), below.len()), 0)?);
        let (mut top, mut left, mut health) = (0, 0, 0);
        while top + left < moves.len() {
            // What lies above or left of the knight no longer matters.
            let rows = top..sweep.rows.range(top / sweep.rows.piece).end;
            let cols = left..sweep.cols.range(left / sweep.cols.piece).end;
            let (below, right) = (&mut below[..cols.len()], &mut right[..rows.len()]);
            belows.with(rows.end, &cols, |saved| below.copy_from_slice(saved));
            rights.with(cols.end, &rows, |saved| right.copy_from_slice(saved));
            let (choices, place) =
                (Choices::new(bytes, cols.len(), self.is_transposed), Place { rows, cols });
            let mut tile = sweep.tile(&place, below, right);
            (tile.below.is_wanted, tile.right.is_wanted) = (false, false);
            let solution = kernel::solve(kernel, tile, &self.rules, choices)?;
            if place.holds_start() {
                health = to_output(solution.first)?;
                if health == i64::MAX {
                    break;
                }
            }
            let (row, col) = self.write_moves(
                choices,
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
        choices: Choices,
        kernel: Kernel,
        rows: usize,
        moves: &mut Output<u8>,
    ) -> (usize, usize) {
        choices.follow(kernel, rows, moves.len(), |number, down| {
            _ = moves[number].write(self.letter(down))
        })
    }

    #[inline(always)]
    fn letter(&self, goes_down: bool) -> u8 {
        std::hint::select_unpredictable(goes_down == self.is_transposed, RIGHT, DOWN)
    }
}

/// Small tiles leave the walk little to solve again, but have more edges to save. They grow
/// until the edges fit a budget, or one tile's choices would outweigh them.
fn tile_shape(grid: &Grid, kernel: Kernel, engine: &Engine) -> (usize, usize) {
    const EDGE_BUDGET_BYTES: usize = 32 << 20;
    let (mut rows, mut cols) = (engine.tile.0.min(1024), engine.tile.1.min(2048));
    loop {
        let needs = grid.rows() / rows * grid.cols() + grid.cols() / cols * grid.rows();
        let choice_bytes = Choices::bytes_for(kernel, rows.min(grid.rows()), cols.min(grid.cols()));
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
