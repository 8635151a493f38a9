//! The recurrence one cell at a time, in 64- or 128-bit words. The vector kernel is its twin.
//!
//! Each cell waits for its right neighbour, so one row alone leaves the processor mostly idle.
//! A *band* of rows is solved together, each row a column behind the one below it.

use super::attempt::Task;
use super::record::{Nothing, Recorder};
use super::window::{Window, Word};
use crate::cell::{Cell, CellType, with_cell};
use crate::grid::Grid;
use crate::rules::{Need, Rules};
use std::hint::select_unpredictable as select;

/// The rows of a band. More would not fit in registers.
pub(super) const BAND: usize = 4;

/// The step, and a memory of whether any result has left the window.
/// It may be `PLAIN` only where [`is_plain`] says so.
struct Step<W, const PLAIN: bool> {
    window: Window<W>,
    wall: Option<i64>,
    sign: W,
    strays: W,
}

impl<W: Word, const PLAIN: bool> Step<W, PLAIN> {
    #[inline(always)]
    fn new(window: Window<W>, rules: &Rules) -> Self {
        let sign = W::wrap(if rules.costs { -1 } else { 1 });
        Self { window, wall: rules.wall, sign, strays: W::ZERO }
    }

    #[inline(always)]
    fn need<C: Cell>(&mut self, below: Option<W>, right: W, cell: i64) -> W {
        let next = below.map_or(right, |below| right.lesser(below));
        if PLAIN {
            let need = next.minus(W::wrap(cell.into()));
            if C::TYPE == CellType::I64 {
                self.strays |= need;
            }
            return need.greater(self.window.floor);
        }
        let need = next.minus(W::wrap(cell.into()).times(self.sign));
        let is_blocked = (next == W::UNREACHABLE) | (Some(cell) == self.wall);
        self.strays |= select(is_blocked, W::ZERO, need);
        let is_lost = is_blocked | (need > self.window.limit);
        select(is_lost, W::UNREACHABLE, need.greater(self.window.floor))
    }

    /// Solves the `N` rows of `cells` from `top` down, rewriting `edge` and `right`. With no
    /// `edge`, all below is unreachable. Returns whether all needs so far were in the window.
    #[inline(always)]
    fn band<C: Cell, const N: usize>(
        &mut self,
        cells: &Grid,
        top: usize,
        edge: Option<&mut [W]>,
        right: &mut [W; N],
        recorder: impl Recorder,
    ) -> bool {
        // Checked here, the compiler leaves it out of the loop.
        assert!(cells.cell_type() == C::TYPE);
        let (cells, cols) = (cells.region(top..top + N, 0..cells.cols()), cells.cols());
        let mut band = Band { cells, top, edge: edge.map(|edge| &mut edge[..cols]), needs: *right };
        for extra in (0..N - 1).rev() {
            band.ramp::<C, PLAIN>(self, cols.max(N - 1) + extra, recorder);
        }
        for bottom_col in (0..cols.saturating_sub(N - 1)).rev() {
            for row in 0..N {
                let col = bottom_col + (N - 1 - row);
                // SAFETY: `bottom_col` stops `N - 1` short of `cols`.
                unsafe { std::hint::assert_unchecked(col < cols) };
                band.solve::<C, PLAIN>(self, row, col, recorder);
            }
        }
        for top_col in (0..N - 1).rev() {
            band.ramp::<C, PLAIN>(self, top_col, recorder);
        }
        *right = band.needs;
        !self.strays.is_outside()
    }
}

struct Band<'a, W, const N: usize> {
    cells: Grid<'a>,
    top: usize,
    edge: Option<&'a mut [W]>,
    /// Each row's latest need: right of its own next cell, and below that of the row above.
    needs: [W; N],
}

impl<W: Word, const N: usize> Band<'_, W, N> {
    #[inline(always)]
    fn solve<C: Cell, const PLAIN: bool>(
        &mut self,
        step: &mut Step<W, PLAIN>,
        row: usize,
        col: usize,
        recorder: impl Recorder,
    ) {
        let below = self.needs.get(row + 1).copied().or_else(|| Some(self.edge.as_ref()?[col]));
        let right = self.needs[row];
        let need = step.need::<C>(below, right, self.cells.get::<C>(row, col));
        recorder.cell(
            self.top + row,
            col,
            [need, below.unwrap_or(W::UNREACHABLE), right],
            &step.window,
        );
        self.needs[row] = need;
        if let (0, Some(edge)) = (row, &mut self.edge) {
            edge[col] = need;
        }
    }

    /// Solves a diagonal of which some cells are outside the band.
    #[inline(always)]
    fn ramp<C: Cell, const PLAIN: bool>(
        &mut self,
        step: &mut Step<W, PLAIN>,
        top_col: usize,
        recorder: impl Recorder,
    ) {
        for row in 0..N {
            let col = top_col.wrapping_sub(row);
            if col < self.cells.cols() {
                self.solve::<C, PLAIN>(step, row, col, recorder);
            }
        }
    }
}

/// Whether the short step will do: no rules, and so much room that no route of 32-bit cells can
/// leave the window. Every cell has a route to `exit`, the need beyond the last, and so needs no
/// more than that route does. 128-bit words are too rare to be worth a second step.
#[inline(always)]
fn is_plain<W: Word>(cells: &Grid, rules: &Rules, window: &Window<W>, exit: W) -> bool {
    const LARGEST_CELL: Need = 1 << 31;
    let longest_route = (cells.rows() + cells.cols()) as Need;
    W::BITS == 64
        && !rules.costs
        && window.floor.to_need() >= LARGEST_CELL
        && exit.to_need() + longest_route * LARGEST_CELL <= Window::<W>::LARGEST
}

/// Returns whether the words were wide enough.
pub(super) fn solve<W: Word, R: Recorder>(task: Task<W, R>) -> bool {
    #[cfg(test)]
    crate::tests::probe::kernel_ran(
        if W::BITS == 64 { "scalar64" } else { "scalar128" },
        task.cells,
    );
    let exit = task.below[task.cells.cols() - 1].min(task.right[task.cells.rows() - 1]);
    let is_plain = !task.can_block && is_plain(task.cells, task.rules, &task.window, exit);
    with_cell!(task.cells.cell_type(), C => {
        if is_plain { tile::<C, W, R, true>(task) } else { tile::<C, W, R, false>(task) }
    })
}

#[inline(never)]
fn tile<C: Cell, W: Word, R: Recorder, const PLAIN: bool>(task: Task<W, R>) -> bool {
    let Task { cells: &cells, rules, window, below, right, recorder, .. } = task;
    let mut step = Step::<W, PLAIN>::new(window, rules);
    let (bands, rest) = right.as_chunks_mut::<BAND>();
    for (index, right) in rest.as_chunks_mut::<1>().0.iter_mut().enumerate().rev() {
        if !step.band::<C, 1>(&cells, bands.len() * BAND + index, Some(below), right, recorder) {
            return false;
        }
    }
    for (index, right) in bands.iter_mut().enumerate().rev() {
        if !step.band::<C, BAND>(&cells, index * BAND, Some(below), right, recorder) {
            return false;
        }
    }
    true
}

/// The first need of a whole grid that is one band thick, and so needs no edge in memory.
/// `None` where 64 bits are too few.
#[inline(always)]
pub(super) fn solve_thin(grid: &Grid, rules: &Rules, exit: Need) -> Option<Need> {
    #[cfg(test)]
    crate::tests::probe::kernel_ran("thin", grid);
    let grid = if grid.rows() > grid.cols() { grid.transposed() } else { *grid };
    let window = Window::<u64>::around(exit, rules);
    let exit = window.narrow(exit)?;
    let is_plain = !rules.can_block() && is_plain(&grid, rules, &window, exit);
    let first = with_cell!(grid.cell_type(), C => if is_plain {
        thin::<C, true>(&grid, Step::new(window, rules), exit)
    } else {
        thin::<C, false>(&grid, Step::new(window, rules), exit)
    });
    Some(window.widen(first?))
}

#[inline(never)]
fn thin<C: Cell, const PLAIN: bool>(grid: &Grid, step: Step<u64, PLAIN>, exit: u64) -> Option<u64> {
    match grid.rows() {
        1 => only_band::<C, PLAIN, 1>(grid, step, exit),
        2 => only_band::<C, PLAIN, 2>(grid, step, exit),
        3 => only_band::<C, PLAIN, 3>(grid, step, exit),
        BAND => only_band::<C, PLAIN, BAND>(grid, step, exit),
        _ => unreachable!("the grid is not thin"),
    }
}

#[inline(always)]
fn only_band<C: Cell, const PLAIN: bool, const N: usize>(
    grid: &Grid,
    mut step: Step<u64, PLAIN>,
    exit: u64,
) -> Option<u64> {
    let mut right = [u64::UNREACHABLE; N];
    right[N - 1] = exit;
    step.band::<C, N>(grid, 0, None, &mut right, Nothing).then_some(right[0])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Stack;

    /// Solving such a grid would take a minute, so this asks only which step it gets.
    #[test]
    fn a_route_long_enough_to_leave_the_window_gets_the_checked_step() {
        let (cell, rules) = (i32::MIN, Rules::new(None, None, false));
        let window = Window::<u64>::around(1, &rules);
        let is_plain_at = |cols: usize| {
            // SAFETY: with strides of 0, every cell is `cell`.
            let stack = unsafe {
                Stack::new((&raw const cell).cast(), CellType::I32, [1, 1, cols], Some([0; 3]))
            };
            is_plain(&stack.unwrap().grid(0), &rules, &window, window.narrow(1).unwrap())
        };
        assert!(is_plain_at(1 << 30) && !is_plain_at((1 << 31) + 1));
    }
}
