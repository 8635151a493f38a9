//! The recurrence one cell at a time, in 64- or 128-bit words. The vector kernel is its twin.

use super::Task;
use super::record::{Nothing, Recorder};
use super::window::{Window, Word};
use crate::cell::{Cell, with_cell};
use crate::grid::Grid;
use crate::rules::{Need, Rules};
use std::hint::select_unpredictable as select;

/// The step, and a memory of whether any result has left the window.
struct Step<W, const CAN_BLOCK: bool> {
    window: Window<W>,
    wall: Option<i64>,
    sign: W,
    strays: W,
}

impl<W: Word, const CAN_BLOCK: bool> Step<W, CAN_BLOCK> {
    #[inline(always)]
    fn new(window: Window<W>, rules: &Rules) -> Self {
        let sign = W::wrap(if rules.costs { -1 } else { 1 });
        Self { window, wall: rules.wall, sign, strays: W::ZERO }
    }

    #[inline(always)]
    fn need(&mut self, below: W, right: W, cell: i64) -> W {
        let next = select(below < right, below, right);
        let need = next.minus(W::wrap(cell.into()).times(self.sign));
        let blocked = CAN_BLOCK && (next == W::UNREACHABLE) | (Some(cell) == self.wall);
        self.strays |= select(blocked, W::ZERO, need);
        let over_limit = CAN_BLOCK && need > self.window.limit;
        let need = select(need < self.window.floor, self.window.floor, need);
        select(blocked | over_limit, W::UNREACHABLE, need)
    }

    /// Solves `N` rows from `top` down. Each cell waits for its right neighbour, so two rows side
    /// by side take little longer than one.
    #[inline(always)]
    fn rows<C: Cell, const N: usize>(
        &mut self,
        cells: &Grid,
        top: usize,
        below: &mut [W],
        mut right: [W; N],
        recorder: &mut impl Recorder,
    ) -> [W; N] {
        let band = cells.region(top..top + N, 0..cells.cols());
        for (col, below) in below[..band.cols()].iter_mut().enumerate().rev() {
            for row in (0..N).rev() {
                let need = self.need(*below, right[row], band.get::<C>(row, col));
                recorder.cell(top + row, col, [need, *below, right[row]], &self.window);
                (*below, right[row]) = (need, need);
            }
        }
        right
    }
}

/// Returns whether the words were wide enough.
pub(super) fn solve<W: Word, R: Recorder>(task: Task<W, R>) -> bool {
    #[cfg(test)]
    crate::tests::probe::kernel_ran(
        if W::BITS == 64 { "scalar64" } else { "scalar128" },
        task.cells,
    );
    with_cell!(task.cells.cell_type(), C => {
        // 128-bit words are too rare to be worth a second form of the step.
        if task.can_block || W::BITS > 64 { tile::<C, W, R, true>(task) } else { tile::<C, W, R, false>(task) }
    })
}

#[inline(never)]
fn tile<C: Cell, W: Word, R: Recorder, const CAN_BLOCK: bool>(task: Task<W, R>) -> bool {
    let Task { cells, rules, window, below, right, recorder, .. } = task;
    let mut step = Step::<W, CAN_BLOCK>::new(window, rules);
    let (pairs, odd) = right.as_chunks_mut::<2>();
    if let [last] = odd {
        [*last] = step.rows::<C, 1>(cells, cells.rows() - 1, below, [*last], recorder);
    }
    pairs.iter_mut().enumerate().rev().all(|(index, pair)| {
        *pair = step.rows::<C, 2>(cells, 2 * index, below, *pair, recorder);
        !step.strays.is_outside()
    }) && !step.strays.is_outside()
}

/// The longest rolling row that [`solve_slim`] keeps on the stack.
pub(super) const MOST_SLIM_SIDE: usize = 20;

/// The first need of a whole grid with one short side, or `None` where 64 bits are too few.
#[inline(always)]
pub(super) fn solve_slim(grid: &Grid, rules: &Rules, exit: Need) -> Option<Need> {
    #[cfg(test)]
    crate::tests::probe::kernel_ran("slim", grid);
    let grid = if grid.cols() > grid.rows() { grid.transposed() } else { *grid };
    with_cell!(grid.cell_type(), C => {
        if rules.can_block() { slim::<C, true>(&grid, rules, exit) } else { slim::<C, false>(&grid, rules, exit) }
    })
}

#[inline(always)]
fn slim<C: Cell, const CAN_BLOCK: bool>(grid: &Grid, rules: &Rules, exit: Need) -> Option<Need> {
    let window = Window::<u64>::around(exit, rules);
    let mut step = Step::<u64, CAN_BLOCK>::new(window, rules);
    let mut below = [u64::UNREACHABLE; MOST_SLIM_SIDE];
    below[grid.cols() - 1] = window.narrow(exit)?;
    if grid.rows() % 2 == 1 {
        step.rows::<C, 1>(grid, grid.rows() - 1, &mut below, [u64::UNREACHABLE], &mut Nothing);
    }
    for pair in (0..grid.rows() / 2).rev() {
        step.rows::<C, 2>(grid, 2 * pair, &mut below, [u64::UNREACHABLE; 2], &mut Nothing);
    }
    (!step.strays.is_outside()).then(|| window.widen(below[0]))
}
